import contextlib
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from priorwise import InputError
from priorwise.api.files import read_source
from priorwise.tables.choice import choice_of
from priorwise.tables.frames import table_of
from priorwise.tables.membership import default_order
from priorwise.tables.proposals import propose
from priorwise.tables.samples import Events
from tests.tables.files import plain
from tests.tables.studies import ROLES, classrooms, study_of

SMALL = {
    "arm": ["b", "a", "c", "a", "b", "c", "a", "b"],
    "grade": [3, 3, 3, 4, 4, 4, 3, 3],
    "score": [1.125, 2, 3, 4, 5, 6, 7.5, 8],
}


def values(study):
    dataset = study.dataset
    return {name: each.with_gaps.tolist() for name, each in zip(dataset.names, dataset.samples, strict=True)}


@pytest.mark.parametrize(
    "labels",
    [["low", "high", "placebo"], ["2", "10", "1"], ["App", "No homework", "Control"], ["Postwt", "Prewt"]],
)
def test_all_groups_come_in_their_order_with_the_control_last(labels):
    assert default_order(labels[::-1])[-1] == labels[-1]
    assert default_order(labels[::-1]) == default_order(labels)


def test_a_mapping_and_its_file_are_read_alike():
    rows = zip(*([name, *column] for name, column in SMALL.items()), strict=True)
    file = io.StringIO("".join(",".join(map(str, row)) + "\n" for row in rows))
    study = study_of(SMALL, **ROLES)
    assert values(study) == {"b": [1.125, 5, 8], "c": [3, 6], "a": [2, 4, 7.5]}
    assert study == study_of(file, **ROLES) == study_of({k: np.array(v) for k, v in SMALL.items()}, **ROLES)
    assert (study.dataset.outcome.name, study.dataset.group.name) == ("score", "arm")


@given(st.lists(st.none() | st.floats(-1e15, 1e15) | st.integers(-9999, 9999).map(lambda n: n / 1000)))
def test_every_float_survives_as_a_column(numbers):
    column = np.array([1.5, 2.5, *numbers], float)
    found = study_of({"a": column, "b": [1, 2]}, columns=["a", "b"], paired=False, missing="none")
    kept = found.dataset.samples[0]
    assert kept.with_gaps[kept.is_kept].tolist() == column[~np.isnan(column)].tolist()


def test_where_keeps_rows_and_says_which():
    study = study_of(SMALL, **ROLES, where={"grade": 3.0, "ARM": ["a", "B"]})
    assert values(study) == {"b": [1.125, 8], "a": [2, 7.5]}
    assert (
        "Left out 4 of 8 rows, keeping those in which “grade” is “3” and “arm” is “a” or “b”." in study.notes
    )


def test_covariates_and_clusters_stay_with_their_rows():
    columns = classrooms()
    dataset = study_of(columns, **ROLES, adjust=["pretest", "sex"], cluster="class").dataset
    rows = np.argsort(columns["arm"], kind="stable")
    pretest, sex = dataset.covariates
    assert pretest.values.tolist() == columns["pretest"][rows].tolist()
    assert plain(sex) == columns["sex"][rows].tolist()
    assert len(set(zip(dataset.clusters[0].values, np.array(columns["class"])[rows], strict=True))) == 20
    assert set(dataset.clusters[0].values) == set(range(1, 21))


def test_a_row_without_a_covariate_is_counted_and_keeps_no_values():
    dataset = study_of(SMALL | {"pre": [None, 1, 2, 3, 4, 5, 6, 7]}, **ROLES, adjust="pre").dataset
    assert [(each.n, each.dropped) for each in dataset.samples] == [(2, 1), (2, 0), (3, 0)]
    assert 1.125 not in dataset.outcome.values


@pytest.mark.parametrize(
    ("cells", "options", "labels"),
    [
        (["0", "1", "2", "3+"] * 2, {}, ("0", "1", "2", "3+")),
        ([1, 2, 3, 4] * 2, {"categorical": "x"}, ("1", "2", "3", "4")),
        (["12 kg", "13 kg"] * 4, {}, None),
        (["yes", "no", "?!", "no"] * 2, {"missing": "?!"}, ("no", "yes")),
    ],
)
def test_a_covariate_is_numbers_or_categories(cells, options, labels):
    study = study_of(SMALL | {"x": cells}, **ROLES, adjust="x", cluster="none", **options)
    assert study.dataset.covariates[0].labels == labels


def test_the_outer_clusters_come_first_and_a_group_may_have_none():
    columns = classrooms()
    columns["school"] = [int(room[5:]) // 2 for room in columns["class"]]
    clusters = study_of(columns, **ROLES, cluster=["class", "school"]).dataset.clusters
    assert [each.name for each in clusters] == ["school", "class"]
    columns["class"] = np.where(columns["arm"] == "usual", "", columns["class"])
    dataset = study_of(columns, **ROLES, cluster=["class", "none"]).dataset
    assert dataset.is_complete.all()
    assert np.unique(dataset.clusters[0].values).size == 10 + 200


def test_ids_that_start_again_in_each_class_are_different_people():
    columns = {"class": [*"aabb"] * 2, "no": [1, 2, 1, 2, 2, 1, 2, 1], "arm": ["pre"] * 4 + ["post"] * 4}
    study = study_of(columns | {"score": [1, 2, 3, 4, 20, 10, 40, 30]}, **ROLES, id="no", cluster="class")
    assert values(study) == {"post": [10, 20, 30, 40], "pre": [1, 2, 3, 4]}


def test_frequencies_stand_for_cases():
    tally = {"arm": [*"aabb"], "score": [1, 0, 1, 0], "n": [3, 1, None, 2]}
    assert values(study_of(tally, **ROLES, frequency="n")) == {"b": [0, 0], "a": [1, 1, 1, 0]}
    pairs = {"before": [0, 0, 1], "after": [0, 1, 1], "n": [1, 2, 1]}
    study = study_of(pairs, columns=["after", "before"], frequency="n", paired=True)
    assert values(study) == {"after": [0, 1, 1, 1], "before": [0, 0, 0, 1]}


def test_rows_of_trials_stay_rows_unless_pooled():
    columns = {"arm": [*"aabb"], "right": [30, 10, 22, None], "of": [40, 40, 30, 40]}
    dataset = study_of(columns, outcome="right", trials="of", group="arm").dataset
    assert (dataset.has_design, dataset.trials.values.size) == (True, 4)
    pooled = study_of(columns, events="right", trials="of", group="arm", pool=True).dataset
    assert (pooled.has_design, pooled.samples) == (False, (Events(22, 30), Events(40, 80)))


def test_one_condition_for_each_person_leaves_nothing_missing():
    columns = {"A": [1, None, None, 4, None], "B": [None, 2, None, None, 5], "C": [None, None, 3, None, None]}
    assert values(study_of(columns, columns=["A", "B", "C"])) == {"A": [1, 4], "B": [2, 5], "C": [3]}


ITEMS = {
    "arm": [*"aabb"],
    "q1": [1, 4, None, 5],
    "q2": [2, 4, 3, None],
    "q3": [5, 1, 2, None],
}
SCALE = {"outcome": ["q1", "q2", "q3"], "group": "arm", "groups": ["a", "b"], "reverse": "q3"}


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({"scale": "mean", "least_items": 2}, [4 / 3, 13 / 3, 3.5, None]),
        ({"scale": "sum", "least_items": 1}, [4, 13, 10.5, 15]),
        ({"scale": "sum", "least_items": 2, "item_range": [0, 10]}, [8, 17, 16.5, None]),
    ],
)
def test_a_scale_score_reverses_items_and_fills_gaps_by_the_stated_rule(options, scores):
    study = study_of(ITEMS, **SCALE, **options)
    assert plain(study.dataset.outcome) == pytest.approx(scores)
    assert any(f"at least {options['least_items']} of the 3 items" in note for note in study.notes)


def test_a_scale_of_words_is_scored_alike_in_every_item():
    columns = {"arm": [*"ab"], "q1": ["Agree", "Neutral"], "q2": ["Strongly agree", "Disagree"]}
    study = study_of(columns, outcome=["q1", "q2"], group="arm", scale="sum", outcome_name="Attitude")
    assert (values(study), study.dataset.outcome.name) == ({"b": [3], "a": [7]}, "Attitude")


def test_a_scale_gives_its_alpha_and_asks_about_an_item_that_runs_backwards():
    rng = np.random.default_rng(0)
    items = rng.normal(0, 1, 400) + rng.normal(0, 1, (4, 400))
    columns = {"arm": [*"ab"] * 200, "q1": items[0], "q2": items[1], "q3": items[2], "q4": -items[3]}
    options = {"outcome": ["q1", "q2", "q3", "q4"], "group": "arm", "scale": "mean"}
    assert study_of(columns, **options, reverse="none").notes[-1].endswith("left so: “q4”.")
    # With half of the items backwards, each runs against the sum of the rest.
    for changed, named, advised in [
        ({}, [], ["q4"]),
        ({"q2": -items[1]}, [], ["q2", "q4"]),
        ({"q2": -items[1]}, ["q2"], ["q2", "q4"]),
    ]:
        with pytest.raises(InputError, match="Say which to reverse") as caught:
            study_of(columns | changed, **options, reverse=named)
        accept, decline = caught.value.remedies
        assert accept.value == advised
        assert "alpha" in study_of(columns | changed, **options, reverse=accept.value).notes[-1]
        assert "left so" in study_of(columns | changed, **options, reverse=decline.value).notes[-1]
    covariance = np.cov(items)
    alpha = 4 / 3 * (1 - np.trace(covariance) / covariance.sum())
    assert study_of(columns, **options, reverse="q4").notes[-1] == f"Cronbach's alpha is {alpha:.2f}."


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": {"grade": 5}}, "no value “5”"),
        ({"where": {"grade": 4, "score": 2}}, "no row in which"),
        ({"where": {"arm": "a"}}, "only “a” in the rows kept"),
        ({"where": "grade=3"}, "such as"),
        ({"adjust": "score"}, "chosen twice"),
        ({"adjust": "x"}, "“refused” in row 2"),
        ({"categorical": "grade"}, "not adjusted for"),
        ({"frequency": "half"}, "whole number of cases, but “half” is 0.5 in row 1"),
        ({"exposure": "zero"}, "above 0, but “zero” is 0"),
        ({"cluster": ["grade", "half", "zero"]}, "one column of clusters, or two"),
        ({"reverse": "grade"}, "for a scale score"),
        ({"scale": "mean"}, "two items or more"),
        ({"outcome": ["score", "grade"], "scale": "sum", "item_range": [1, 5]}, "outside 1 to 5"),
        ({"pool": True}, "does not go with"),
        ({"paired": "yes"}, "True or False"),
        ({"sheet": 1}, "for reading a file"),
    ],
)
def test_what_cannot_be_used_is_refused_by_name(options, message):
    columns = SMALL | {"x": [1, "refused", 2, 3, 1, 2, 3, 1], "half": [0.5] * 8, "zero": [0] * 8}
    with pytest.raises(InputError, match=message):
        study_of(columns, **ROLES | options)


def test_columns_of_unequal_length_are_not_matched_up():
    with pytest.raises(InputError, match="differ in length"):
        study_of(SMALL | {"score": [1, 2, 3]}, **ROLES)


def test_more_than_thirty_groups_must_be_narrowed():
    columns = {"arm": list(range(31)) * 2, "score": list(range(62))}
    with pytest.raises(InputError, match="31 groups, and the limit is 30"):
        study_of(columns, **ROLES)
    assert len(study_of(columns, **ROLES, groups=range(30)).dataset.names) == 30


NAMES = ["arm", "score", "class", "id", "count", "pre"]
CELLS = st.sampled_from(
    [["a", "b"], ["a", "b", "c", ""], [0, 1, 2, 3], [1, 2, 3, 4, 5, 6, None], [0.5, 2.25, 7], [1]]
)
NAME, SOME = st.sampled_from(NAMES), st.lists(st.sampled_from(NAMES), min_size=1, max_size=3, unique=True)
LAYOUTS = [
    ROLES,
    {"columns": ["score", "pre"]},
    {"columns": ["score", "pre"], "counts_of": "arm"},
    {"group": "arm", "events": "score", "trials": "count"},
    {"group": "arm", "outcome": ["score", "pre"]},
    {"group": "arm", "outcome": ["score", "pre"], "scale": "sum", "reverse": "pre", "least_items": 1},
]
EXTRAS = {
    "adjust": SOME,
    "cluster": SOME,
    "id": NAME,
    "frequency": NAME,
    "exposure": NAME,
    "paired": st.booleans(),
}
EXTRAS |= {"pool": st.booleans(), "where": st.dictionaries(NAME, st.sampled_from([1, "a", None]), max_size=1)}


@given(st.data())
def test_any_roles_in_any_table_give_a_study_or_a_message(data):
    size = data.draw(st.integers(1, 24))
    rng = np.random.default_rng(data.draw(st.integers(0, 999)))
    columns = {name: rng.choice(np.array(data.draw(CELLS), object), size).tolist() for name in NAMES}
    extras = data.draw(st.lists(st.sampled_from(sorted(EXTRAS)), max_size=2))
    options = data.draw(st.sampled_from(LAYOUTS)) | {name: data.draw(EXTRAS[name]) for name in extras}
    propose(table_of(columns), choice_of(options))
    with contextlib.suppress(InputError):
        for study in read_source(columns, options):
            assert all(each.n > 0 for each in study.dataset.samples)
