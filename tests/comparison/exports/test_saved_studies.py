import contextlib
import io
import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import priorwise
from priorwise import InputError
from priorwise.api.table import read_analyses
from priorwise.cli import main
from priorwise.comparison import saved
from priorwise.comparison.exports.script import script
from priorwise.comparison.fit import fit
from priorwise.comparison.wording.summary import as_dict
from tests.tables.studies import ROLES, classrooms

SAMPLES = Path(__file__).with_name("samples")


def test_the_version_2_file_opens_whole():
    analysis = saved.load((SAMPLES / "version-2.json").read_bytes())
    dataset = analysis.dataset
    assert (analysis.model, analysis.names) == ("means", ("Tutor", "Äpp", "Usual"))
    assert (dataset.outcome.name, dataset.group.name, analysis.answers["randomised"]) == (
        "reading",
        "arm",
        "yes",
    )
    assert [(each.name, each.labels) for each in dataset.covariates] == [
        ("pretest", None),
        ("lunch", ("no", "yes")),
    ]
    assert [(each.n, each.dropped) for each in analysis.groups] == [(12, 0), (11, 1), (12, 0)]
    assert dataset.clusters[0].values[:5].tolist() == [4, 4, 4, 4, 5]
    assert dataset.outcome.values[13] == 1 / 3


def test_the_version_2_link_opens_whole():
    found = priorwise.load((SAMPLES / "version-2-link.txt").read_text()).to_dict()["outcomes"]
    assert [(each["outcome"], each["options"]["paired"]) for each in found] == [
        ("speed", True),
        ("errors", True),
    ]
    assert [each["groups"][0]["n"] for each in found] == [5, 4]


STUDIES = {
    "design": (classrooms(), {**ROLES, "adjust": ["pretest", "sex"], "cluster": "class"}),
    "pairs": ({"x": [*"abccba"], "arm": [*"000111"], "score": [1, 2, 4, 7, 3, None]}, {**ROLES, "id": "x"}),
    "tally": ({"arm": [*"aabb"], "score": [1, 0] * 2, "n": [8, 1, 5, 4]}, {**ROLES, "frequency": "n"}),
    "trials": ({"arm": [*"aaabbb"], "score": [1, 0, 4] * 2, "n": [8, 3, 5] * 2}, {**ROLES, "trials": "n"}),
}


def saved_study(name):
    (analysis,) = read_analyses(*STUDIES[name])
    return analysis, saved.save(analysis)


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_comes_back_as_it_was(name):
    analysis, content = saved_study(name)
    assert (saved.load(content), saved.load(content).notes) == (analysis, analysis.notes)


@pytest.mark.parametrize("name", STUDIES)
@given(data=st.data())
def test_no_edit_of_a_column_gives_anything_but_an_analysis_or_a_message(name, data):
    value = json.loads(saved_study(name)[1])
    values = data.draw(st.sampled_from(value["columns"]))["values"]
    values[data.draw(st.integers(0, 3))] = data.draw(st.sampled_from([None, -1, 0, 0.5, 2, 1e30, 1e999]))
    with contextlib.suppress(InputError):
        assert saved.load(json.dumps(value).encode()).build_model().names


def test_nothing_else_of_a_gradebook_is_saved():
    columns = classrooms() | {"remark": ["Secret-remark"] * 400, "year": [3, 3, 3, 4] * 100}
    columns["class"][0] = columns["class"][0].lower()
    columns["sex"] = np.where(np.array(columns["year"]) == 4, "Secret-answer", columns["sex"])
    columns["score"][3] = 77.123
    lines = [",".join(map(str, row)) for row in zip(*([k, *v] for k, v in columns.items()), strict=True)]
    file = io.StringIO("\n".join(["Secret-teacher", *lines, "Secret-footnote"]))
    keep = {"year": 3, "name": columns["name"][:390]}
    (analysis,) = read_analyses(file, {**ROLES, "adjust": "sex", "cluster": "class", "where": keep})
    content = saved.save(analysis).decode().lower()
    assert not [
        word for word in ("secret", "pupil-", "room-", "pretest", "remark", "77.123") if word in content
    ]
    assert "“year” is “3” and “name” is one of 390 chosen values" in content


@pytest.mark.parametrize(
    "options",
    [
        {"adjust": "Teacher"},
        {"where": {"Teacher": ["Secret-a", "Kept"]}},
        {"group": "Teacher", "groups": ["Kept", "Shown"]},
    ],
)
def test_no_role_saves_the_names_of_other_people(options):
    columns = classrooms() | {"Teacher": ["Secret-a", "Secret-b", "Kept", "Shown"] * 100}
    (analysis,) = read_analyses(columns, {**ROLES, "cluster": "none", **options})
    assert "Secret" not in saved.save(analysis).decode()


def test_a_reopened_paper_tells_who_was_left_out_and_what_is_confounded(tmp_path):
    columns = classrooms(classes=3, arms=("app", "tutored", "usual"))
    options = {"groups": ["app", "usual"], "where": {"sex": "girl"}, "cluster": "none", "randomised": True}
    priorwise.compare_table(columns, **ROLES, **options).save(tmp_path / "saved.json")
    result = priorwise.load(tmp_path / "saved.json")
    (sample,) = (each for each in result.paragraphs().splitlines() if "left out" in each.lower())
    girls = columns["sex"] == "girl"
    assert sample.startswith("We compared")
    assert f"we left out {60 - girls.sum()} of 60 rows, keeping those in which “sex” is “girl”." in sample
    assert f"We also left out {(girls & (columns['arm'] == 'tutored')).sum()} rows from “tutored”." in sample
    assert "group and cluster were confounded" in sample
    assert "causal" not in result.to_dict()["answer"]
    assert result.checks()["design"]["status"] == "warning"


def test_a_design_runs_again_from_its_file_and_its_script(tmp_path, capsys):
    options = {"adjust": ["pretest", "sex"], "cluster": "class", "randomised": True}
    columns = classrooms(classes=12, size=8, arms=("app", "tutored", "usual"))
    (analysis,) = read_analyses(columns, ROLES | options)
    result = fit(analysis)
    (tmp_path / "analysis.json").write_bytes(saved.save(analysis))
    (tmp_path / "reproduce.py").write_bytes(script([result], "analysis.json"))
    assert runpy.run_path(str(tmp_path / "reproduce.py"))["result"].to_dict() == as_dict(result)
    capsys.readouterr()
    assert main(["run", str(tmp_path / "analysis.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == as_dict(result)
