"""A table in the form: guessed roles, the user's picks, and the page's part in holding it."""

import json

import numpy as np
import pytest

from priorwise.bridge import handle
from priorwise.bridge.draft import Form
from tests.bridge.page import FILES, call, held, problems, settled_by, table
from tests.tables.files import SCORES, as_text


def classrooms():
    rng = np.random.default_rng(3)
    rows = [
        f"Pupil {20 * room + n},room {room},{'new' if room % 2 else 'control'},{3 + n % 2},"
        f"{(before := rng.normal(50, 5)):.1f},{before + shift + rng.normal():.1f}\n"
        for room, shift in enumerate(rng.normal(0, 6, 12))
        for n in range(20)
    ]
    return "name,class,arm,grade,pretest,posttest\n" + "".join(rows)


def view(draft):
    return call("compare.preview", draft)["table"]


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        (
            as_text(SCORES),
            {"outcome": ["score"], "group": "arm", "groups": ["drug", "placebo"], "paired": False},
        ),
        ("g,y\na,1\na,7\nb,2\nb,3\nc,4\nc,5\nc,6\n", {"outcome": ["y"], "groups": ["b", "c", "a"]}),
        ("read,arm,class\n41,a,7\n44,a,12\n52,b,3\n47,b,9\n", {"outcome": ["read"]}),
        ("Postwt,Treat,Prewt\n80,a,70\n82,a,75\n79,b,71\n85,b,77\n", {"outcome": ["Postwt"]}),
        ("passed,arm,lagscore\n1,a,70\n0,a,75\n0,b,71\n1,b,77\n", {"outcome": ["passed"]}),
        ("group,correct,trials\na,7,10\na,5,9\nb,3,10\nb,4,12\n", {"events": ["correct"]}),
        ("treat,pay\n1,10.5\n0,12\n1,9\n0,14\n", {"outcome": ["pay"], "group": "treat"}),
        (
            "Age,Sex,Relief\n30,F,None\n41,M,Some\n52,F,Marked\n33,M,None\n",
            {"outcome": ["Relief"], "group": "Sex"},
        ),
        ("arm,falls,person_years\na,1,2.5\nb,0,3\na,2,1\nb,4,2\n", {"outcome": ["falls"], "exposure": None}),
        ("Control,Drug\n1.5,2.5\n3,4\n5,6\n7,\n", {"columns": ["Drug", "Control"], "paired": False}),
        ("Old,New\n1,2\n2,3\n3,3\n2,1\n1,2\n3,3\n", {"columns": ["Old", "New"]}),
        ("Old,New\nyes,no\nno,no\nyes,yes\nno,yes\n", {"columns": ["Old", "New"]}),
        ("id,pre,post\n1,5,7\n2,6,9\n3,4,4\n4,8,9.5\n", {"columns": ["post", "pre"], "paired": True}),
        ("5\t7\n6\t9\n4\t4", {"columns": ["Column 1", "Column 2"]}),
        ("variant,conversions,visitors\nA,5,100\nB,9,110\n", {"events": ["conversions"], "group": "variant"}),
    ],
)
def test_first_guess(text, guess):
    picks = view(table(text))["picks"]
    assert {key: picks[key] for key in guess} == guess


def test_ticking_paired_uses_the_identifier_and_unticking_unsays_it():
    rows = [
        (n + 0.1 * (n % 3) + (time == "after"), time, f"P{n}")
        for time in ("before", "after")
        for n in range(9)
    ]
    draft = table("y,time,pupil\n" + "".join(f"{y},{t},{p}\n" for y, t, p in rows[:9] + rows[:8:-1]))
    assert problems(draft)[0]["field"] in ("id", "paired")

    draft["picks"] = {"paired": True, "id": None}
    assert view(draft)["picks"]["id"] == "pupil"
    after, before = Form(draft).analysis().groups
    assert after.with_gaps - before.with_gaps == pytest.approx(1)

    draft["picks"] = {"paired": False, "id": "none"}
    analysis = Form(draft).analysis()
    assert "paired" not in analysis.answers
    assert not any("pair" in note for note in analysis.notes)


def test_a_cluster_that_matters_is_chosen_until_the_user_says_otherwise():
    draft = table(classrooms(), layout="long", outcome=["posttest"], group="arm")
    shown = view(draft)
    assert shown["picks"]["cluster"] == ["class"]
    assert "“class”" in shown["assumed"]["cluster"]
    assert shown["pretests"][0]["value"] == "pretest"
    assert [(each["name"], each["role"]) for each in shown["grid"]["columns"][:3]] == [
        ("posttest", "Outcome"),
        ("arm", "Group"),
        ("class", "Cluster"),
    ]
    assert [each.name for each in Form(draft).analysis().dataset.clusters] == ["class"]

    draft["picks"] |= {"cluster": ["none"], "where": {"grade": ["3"]}}
    assert [each["value"] for each in view(draft)["clusters"]] == ["class"]
    dataset = Form(draft).analysis().dataset
    assert (dataset.clusters, dataset.outcome.n) == ((), 120)


def test_one_class_in_each_group_is_not_passed_over_for_the_user():
    rows = "".join(f"{'new,3A' if n % 2 else 'usual,3B'},{n * n % 17}.5\n" for n in range(30))
    draft = table(f"arm,class,score\n{rows}", layout="long", outcome=["score"], group="arm")
    assert Form(settled_by(draft, "Compare just these ones")).analysis().dataset.lone_cluster == "class"


def test_a_tallied_table_is_asked_about():
    draft = table("arm,passed,count\nnew,yes,30\nnew,no,10\ncontrol,yes,15\ncontrol,no,25\n")
    (question,) = problems(draft)
    assert question["field"] == "frequency"
    model = Form(settled_by(draft, question["remedies"][0]["label"])).analysis().build_model()
    assert [(each.successes, each.trials) for each in model.samples] == [(30, 40), (15, 40)]


def test_missing_codes_are_put_to_the_user():
    draft = settled_by(table("g,y\na,1\na,2\nb,-99\nb,4\nb,5\n"), "-99 as missing")
    assert call("compare.preview", draft)["groups"][0]["summary"] == "2 values, 1 missing"


def test_picks_that_the_table_no_longer_has_are_guessed_afresh():
    assert view(table(as_text(SCORES), outcome=["gone"], group="arm"))["picks"]["outcome"] == ["score"]


def test_size_is_judged_before_the_content_is_asked_for():
    def opening(file):
        return json.loads(handle("tables.open", json.dumps(file), None, lambda *_: None)[0])

    file = held("a,b")
    assert opening(file) == {"wants": file["id"]}
    assert "the limit is 250 MB" in opening(file | {"size": 10**9})["problem"]["message"]


def test_a_file_that_the_page_lost_is_asked_for_by_name():
    draft = table(as_text(SCORES)) | {"file": held("a,b")}
    FILES.clear()
    (problem,) = problems(draft)
    assert (problem["field"], "“data.csv”" in problem["message"]) == ("file", True)


def survey():
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(40, 6))
    # Each item's gap is a set number of standard errors: 6 for the first, 2.3 for the second, then none.
    noise = np.tile((noise - noise.mean(axis=0)) / noise.std(axis=0), (2, 1))
    noise[:40, :2] += np.array([6, 2.3]) * np.sqrt(2 / 40)
    rows = (
        ",".join(["new" if n < 40 else "control", *(f"{x:.4f}" for x in row)]) for n, row in enumerate(noise)
    )
    return "arm,q1,q2,q3,q4,q5,q6\n" + "\n".join(rows)


def test_several_outcomes_give_a_forest_whose_rows_open_and_reopen():
    draft = table(
        survey(), {"model": "means"}, layout="long", outcome=[f"q{n}" for n in range(1, 7)], group="arm"
    )
    result = call("compare.run", draft)
    assert "1 of the 6" in result["headline"]
    assert [each["label"] for each in result["openings"]] == draft["picks"]["outcome"]
    warned = [
        call("compare.view", {"draft": draft, **each["focus"]})["warnings"] for each in result["openings"]
    ]
    assert [len(each) for each in warned] == [0, 1, 0, 0, 0, 0]

    content = call("exports.save", {"draft": draft, "source": []})
    reopened = call("exports.open", held(content, "saved"))["draft"]
    assert call("compare.run", reopened) == result
    reopened["picks"]["outcome"] = ["q2"]
    assert "“q2”" in call("compare.run", reopened)["headline"]


def test_a_saved_study_opens_as_its_own_dataset_and_can_be_rearranged():
    draft = table(classrooms(), layout="long", outcome=["posttest"], group="arm", adjust=["pretest", "grade"])
    analysis = Form(draft).analysis()
    reopened = call("exports.open", held(call("exports.save", {"draft": draft, "source": []}), "saved"))[
        "draft"
    ]
    assert Form(reopened).analysis() == analysis
    assert {each["value"] for each in view(reopened)["columns"]} == {
        "posttest",
        "arm",
        "class",
        "pretest",
        "grade",
    }

    reopened["picks"] |= {"adjust": ["pretest"], "groups": ["control", "new"]}
    dataset = Form(reopened).analysis().dataset
    assert (dataset.names, len(dataset.covariates), len(dataset.clusters)) == (("control", "new"), 1, 1)
    assert [each.mean for each in dataset.samples] == [each.mean for each in analysis.groups[::-1]]


def test_a_site_given_as_a_covariate_is_asked_about_and_the_pretest_stays_a_covariate():
    rng, site, arm = np.random.default_rng(0), np.repeat(np.arange(12), 60), np.arange(720) % 2
    pretest = rng.normal(size=720)
    score = pretest + rng.normal(0, 2, 12)[site] * arm + rng.normal(size=720)
    rows = [f"s{s},{'ab'[a]},{x:.2f},{y:.2f}" for s, a, x, y in zip(site, arm, pretest, score, strict=True)]
    text = "\n".join(["site,arm,pretest,score", *rows])
    draft = table(text, outcome=["score"], group="arm", adjust=["site", "pretest"])
    picks = call("compare.preview", settled_by(draft, "Do not adjust"))["table"]["picks"]
    assert (picks["cluster"], picks["adjust"]) == (["site"], ["pretest"])
