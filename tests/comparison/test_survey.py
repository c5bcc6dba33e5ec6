import json

import numpy as np
import pytest

from priorwise import InputError, compare_table, load
from priorwise.api.table import read_analyses
from priorwise.comparison.survey import showing
from priorwise.comparison.survey.survey import Survey
from tests.tables.studies import survey

ITEMS = {"outcome": [f"q{n}" for n in range(1, 7)], "group": "arm"}


def test_only_the_shifted_items_are_settled_and_each_opens_in_full(tmp_path):
    result = compare_table(survey(shifted=(2, 5)), **ITEMS)
    found = result.to_dict()
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    assert [each["outcome"] for each in found["outcomes"] if each["is_settled"]] == ["q2", "q5"]
    assert "“q2” and “q5” are higher for new than for control" in found["answer"]
    assert result["Q2"].to_dict()["quantities"] == found["outcomes"][1]["quantities"]
    assert load(result.save(tmp_path / "survey.json")).to_dict() == found
    with pytest.raises(InputError, match="no outcome “q9”"):
        result["q9"]


def test_what_would_pass_alone_does_not_among_many():
    base = np.linspace(-1, 1, 50) / np.linspace(-1, 1, 50).std(ddof=1)
    # A difference of 2.3 standard errors, and none at all.
    columns = {"arm": ["new"] * 50 + ["control"] * 50, "q1": [*(base + 0.46), *base]}
    columns |= {f"q{n}": [*base, *base] for n in range(2, 7)}
    alone = compare_table(columns, outcome=["q1"], group="arm", model="means", cluster="none").to_dict()
    result = compare_table(columns, **ITEMS, model="means")
    among = result.to_dict()
    for opened in (result["q1"], result["q1"].for_pair("control", "new")):
        assert "Among the 6 that you looked at" in opened.to_dict()["warnings"][0]
    assert not result["q2"].to_dict()["warnings"]
    assert alone["outcomes"][0]["is_settled"]
    assert not among["outcomes"][0]["is_settled"]
    assert not among["outcomes"][0]["contrasts"][0]["is_settled"]
    assert "on any of the 6 outcomes" in among["answer"]


def test_items_on_one_scale_share_a_model():
    columns = survey() | {"q1": [4, 4, 5, 5] * 30}
    assert {each.model for each in read_analyses(columns, ITEMS)} == {"ordinal"}


def test_outcomes_in_different_units_share_a_figure_without_units():
    rng = np.random.default_rng(0)
    columns = survey() | {"pay": rng.normal(3000, 400, 120), "passed": rng.integers(0, 2, 120)}
    fitted = Survey(read_analyses(columns, {"outcome": ["q1", "pay", "passed"], "group": "arm"}))
    figure = showing.forest_figure(fitted)
    drawn = [layer["x"][0] for layer in figure["panels"][0]["layers"] if layer["mark"] == "points"]
    for name, chance in zip(fitted.names, drawn, strict=True):
        gaps = np.subtract.outer(columns[name][::2], columns[name][1::2])
        assert chance == pytest.approx(np.mean(gaps > 0) + np.mean(gaps == 0) / 2, abs=0.025)
    assert showing.forest_table(fitted)["columns"][0]["label"] == "Quantity"


def test_with_more_groups_every_pair_counts_as_a_look():
    columns = survey(size=180, shifted=(1,), arms=("a", "b", "control"))
    fitted = Survey(read_analyses(columns, {"outcome": ["q1", "q2"], "group": "arm"}))
    rows = {row["key"]: row["cells"][-1] for row in showing.forest_table(fitted)["rows"]}
    assert fitted.looks == 6
    assert rows == {"0-0-2": "yes", "0-1-2": "no", "0-0-1": "yes", "1-0-2": "no", "1-1-2": "no"}


def test_an_outcome_that_cannot_be_compared_is_named():
    with pytest.raises(InputError, match="For “q3”"):
        compare_table(survey() | {"q3": [3] * 120}, outcome=["q1", "q3"], group="arm", model="ordinal")


@pytest.mark.parametrize("given", [{"smallest_effect": 2}, {"believable_range": (1, 3)}])
def test_one_number_is_not_both_a_difference_and_a_ratio(given):
    columns = {"arm": ["new", "old"] * 20, "score": np.sqrt(np.arange(40)), "passed": np.arange(40) % 3 > 0}
    with pytest.raises(InputError, match="“score” is compared by a difference and “passed” by a ratio"):
        read_analyses(columns, {"outcome": ["score", "passed"], "group": "arm", **given})


def test_the_table_uses_the_smallest_effect():
    result = compare_table(survey(), outcome=["q1", "q2"], group="arm", model="means", smallest_effect=0.3)
    inside = result.to_dict()["outcomes"][0]["practical"]["inside"]
    heading, first = (line for line in str(result).splitlines() if line.startswith(("  Outcome", "  q1")))
    assert heading.endswith("P(too small)")
    assert f"{inside:.2f}".removeprefix("0") in result.table("paper-effects")
    assert float(first.split()[-1].rstrip("%")) == pytest.approx(100 * inside, abs=0.5)
