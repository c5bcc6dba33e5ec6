import json
import textwrap
from pathlib import Path

import pytest

from priorwise.errors import InputError
from priorwise.labs.activity.hand_in import hand_in_text, left_to_do
from priorwise.labs.activity.marking import basis_for, lab_difference, mark_answer, mark_work
from priorwise.labs.activity.reading import read_activity
from priorwise.labs.activity.work import Answer, Work, read_handed_in, read_work
from priorwise.labs.proportion.declaration import LAB
from priorwise.labs.proportion.settings import Settings

HERE = Path(__file__).parent
SEEDS = read_activity((HERE / "version-1.toml").read_text(encoding="utf-8"))
STORED = json.loads((HERE / "work-version-1.json").read_text(encoding="utf-8"))
QUESTIONS = read_activity(LAB.activity_source).questions


def check(key, *given, **lab):
    question = QUESTIONS[key]
    return mark_answer(question, Answer(given, tuple(basis_for(question, given, Settings(lab)))))


@pytest.mark.parametrize(
    ("key", "given", "lab", "status"),
    [
        ("update", ("12.5", "1,5"), {}, "right"),
        ("update", ("12.5", "1.5"), {"a": 8, "b": 2}, "wrong"),
        ("update", ("20", "3"), {"prior": "mean", "mean": 0.8, "size": 10}, "right"),
        ("update", ("12.5", "1.5"), {"data": "dog"}, "right"),
        ("moments", ("89.3%", "0.0064"), {}, "right"),
        ("moments", ("25/28", "6.38e-3"), {}, "right"),
        ("moments", ("0.89", "0.006"), {}, "wrong"),
        ("moments", ("0.9", "0.0064"), {}, "wrong"),
        ("hpd", ("0.78", "1.00"), {}, "right"),
        ("hpd", ("0.782", "1.000"), {}, "right"),
        ("wald", ("0.796", "1.044"), {"a": 0}, "right"),
        ("wald", ("0.80", "1"), {}, "wrong"),
        ("order", ("2", "0", "1"), {}, "right"),
        ("order", ("2", "0", "1"), {"a": 99, "b": 1}, "wrong"),
        ("order", ("1", "0", "2"), {"a": 99, "b": 1}, "right"),
        ("order", ("0", "2", "1"), {"a": 12, "b": 1}, "right"),
        ("spread", ("0",), {}, "right"),
        ("spread", ("1",), {}, "wrong"),
        ("spread", ("2",), {"a": 1, "b": 50}, "right"),
        ("catch", ("0",), {}, "right"),
        ("catch", ("1",), {"a": 2, "b": 10}, "right"),
        ("gloom", ("0.167", "0.0107"), {"a": 8}, "right"),
    ],
)
def test_answers_are_checked_against_the_students_own_prior(key, given, lab, status):
    assert check(key, *given, **lab).status == status


@pytest.mark.parametrize(
    ("key", "given", "words"),
    [
        ("hpd", ("0.7359", "0.9992"), "equal-tailed interval’s lower end"),
        ("moments", ("0.923", "0.0064"), "the sample mean"),
        ("moments", ("89.3", "0.0064"), "% sign"),
        ("moments", ("0.9", "0.0064"), "more digits"),
        ("double", ("0",), "2a and 2b"),
    ],
)
def test_common_slips_are_recognised(key, given, words):
    assert words in check(key, *given).feedback


@pytest.mark.parametrize(
    ("key", "given"), [("update", ("1", "")), ("rate", ("high",)), ("order", ("0", "0", "1"))]
)
def test_an_unfinished_answer_is_not_marked_wrong(key, given):
    with pytest.raises(InputError):
        check(key, *given)


def test_a_lab_set_otherwise_than_the_question_is_pointed_out():
    assert "90% intervals, but the lab is set to 95%" in lab_difference(QUESTIONS["hpd"], Settings({}))
    assert "13 successes in 15 trials, but" in lab_difference(QUESTIONS["post2"], Settings({}))
    assert lab_difference(QUESTIONS["hpd"], Settings({"interval": 90})) == ""


def test_work_of_version_1_is_marked_from_what_it_stores():
    marks = mark_work(SEEDS, read_work(STORED, SEEDS))
    statuses = [mark.status for mark in marks.by_question.values()]
    assert statuses == ["right", "right", "right", "wrong", "right", "unchecked", "written"]
    assert (marks.score, marks.is_complete) == (4 / 6, False)
    assert marks.by_question["own"].basis().endswith("Beta(2, 2), and your data, 3 successes in 10 trials.")


def test_work_to_hand_in_can_be_read_and_opened_again():
    work = read_work(STORED, SEEDS)
    text = hand_in_text(SEEDS, work)
    assert "  | Sample mean, then Posterior mean, then Prior mean\n    Right. Checked with your prior" in text
    assert "  | less doubt: p̂ settles." in text
    mailed = "\r\n".join(textwrap.wrap(text, 60)) + "\r\nSent from my phone"
    assert read_handed_in(text, SEEDS) == read_handed_in(mailed, SEEDS) == work


@pytest.mark.parametrize(
    ("change", "words"),
    [({"activity": "other"}, "“other”"), ({"version": 2}, "newer"), ({"answers": {"mean": [1]}}, "No saved")],
)
def test_other_work_is_refused(change, words):
    with pytest.raises(InputError, match=words):
        read_work(STORED | change, SEEDS)


def test_an_answer_that_no_longer_fits_its_question_waits_for_a_new_check():
    answers = {"mean": [["1"], [2, 2]], "more": [["7"], []], "own": [["5"], [2]], "gone": [["x"]]}
    marks = mark_work(SEEDS, read_work(STORED | {"answers": answers}, SEEDS))
    assert [marks.by_question[key].status for key in ("mean", "more", "own")] == ["unchecked"] * 3


@pytest.mark.parametrize("given", [("0.80", "1"), ("0.78", "1.04")])
def test_feedback_never_rests_on_a_prior_that_the_student_does_not_have(given):
    # 0.78 and 1 are the HPD interval's ends with the lab's starting prior, and not with this one.
    mark = check("wald", *given, a=8, b=2)
    assert (mark.status, "credible" in mark.feedback) == ("wrong", False)


def test_handing_in_names_what_does_not_count_yet():
    activity = read_activity(LAB.activity_source)
    answers = {key: Answer(("Words",)) for key, question in QUESTIONS.items() if question.kind == "text"}
    answers |= {"rate": Answer(("0.92",)), "double": Answer(("0",), ()), "flat": Answer(("2",))}
    unchecked, blank = left_to_do(activity, mark_work(activity, Work(activity.id, "", answers)))
    assert unchecked == "Not counted until you press Check: 2.1."
    assert blank.startswith("Not answered: 1.2, 2.2, 2.3, 3.1")
    assert blank.endswith("5.3.")
