"""The page's calls about a guided activity. Each brings the activity's text, so nothing is kept here."""

from dataclasses import asdict
from typing import Any

from priorwise.bridge import Call
from priorwise.labs.activity.hand_in import hand_in_text, left_to_do
from priorwise.labs.activity.marking import basis_for, lab_difference, mark_answer, mark_work
from priorwise.labs.activity.model import Question
from priorwise.labs.activity.reading import read_activity
from priorwise.labs.activity.work import Answer, read_handed_in, read_work
from priorwise.labs.catalogue import LAB_NAMES, find_lab


def outline(call: Call) -> dict[str, Any]:
    return _outline(call.payload["source"])


def check(call: Call) -> dict[str, Any]:
    question = read_activity(call.payload["source"]).questions[call.payload["question"]]
    given, earlier = tuple(call.payload["given"]), call.payload.get("basis")
    # A right answer stays right, whatever the lab has been set to since.
    if earlier is not None and mark_answer(question, Answer(given, tuple(earlier))).status == "right":
        return {"basis": earlier, "advice": ""}
    lab = question.in_lab.settings(call.payload["settings"])
    basis = basis_for(question, given, lab)
    return {"basis": basis, "advice": lab_difference(question, lab)}


def mark(call: Call) -> dict[str, Any]:
    activity = read_activity(call.payload["source"])
    marks = mark_work(activity, read_work(call.payload["work"], activity))
    return {
        "marks": {key: {**asdict(each), "basis": each.basis()} for key, each in marks.by_question.items()},
        "score": marks.score,
        "complete": marks.is_complete,
        "answered": marks.answered,
        "required": marks.required,
        "summary": marks.summary,
        "leftToDo": left_to_do(activity, marks),
    }


def hand_in(call: Call) -> str:
    activity = read_activity(call.payload["source"])
    return hand_in_text(activity, read_work(call.payload["work"], activity))


def reopen(call: Call) -> dict[str, Any]:
    return read_handed_in(call.payload["text"], read_activity(call.payload["source"])).to_dict()


def _outline(source: str) -> dict[str, Any]:
    activity = read_activity(source)
    parts = [
        {"title": part.title, "text": part.text, "questions": list(map(_question, part.questions))}
        for part in activity.parts
    ]
    words = {key: getattr(activity, key) for key in ("id", "title", "introduction", "outcomes", "credit")}
    return {**words, "lab": activity.in_lab.name, "parts": parts, "source": source}


def _question(question: Question) -> dict[str, Any]:
    keys = ("id", "kind", "prompt", "lab", "view", "hints", "explanation", "labels", "choices")
    flags = {"optional": question.is_optional, "usesOwnPrior": question.uses_own_prior}
    flags["fixesPrior"] = "prior" in question.lab
    return {key: getattr(question, key) for key in keys} | flags


CALLS = {"outline": outline, "check": check, "mark": mark, "hand_in": hand_in, "reopen": reopen}
PRECOMPUTED = {"built_in": lambda: {name: _outline(find_lab(name).activity_source) for name in LAB_NAMES}}
