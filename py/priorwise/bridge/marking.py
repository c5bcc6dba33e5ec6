"""The page's call that marks a class."""

from collections import Counter
from itertools import accumulate
from typing import TypedDict

from priorwise.bridge import Call
from priorwise.formatting import format_count
from priorwise.labs.activity.class_marks import Row, activity_for, class_csv, mark_class
from priorwise.labs.activity.hand_in import plain_prompt, question_numbers
from priorwise.labs.activity.marking import Marks, Status
from priorwise.labs.activity.model import Activity, Question
from priorwise.labs.activity.submissions import read_submissions


class Attachment(TypedDict):
    path: str
    size: int


class Collected(TypedDict):
    """The call's attachment is these files, end to end. Without a source, the activity is a built-in one."""

    files: list[Attachment]
    source: str | None


class QuestionResult(TypedDict):
    number: str
    prompt: str
    optional: bool
    share: float
    tally: str


class MarkedAnswer(TypedDict):
    status: Status
    text: str
    basis: str


class Student(TypedDict):
    file: str
    name: str
    flags: list[str]
    score: float
    tally: str
    summary: str
    answers: list[MarkedAnswer]


class Unmarked(TypedDict):
    file: str
    flags: list[str]


class MarkedClass(TypedDict):
    id: str
    title: str
    summary: str
    questions: list[QuestionResult]
    students: list[Student]
    unmarked: list[Unmarked]
    csv: str


def mark(call: Call[Collected]) -> MarkedClass:
    files, content = call.payload["files"], call.attachment or b""
    ends = accumulate(file["size"] for file in files)
    submissions = read_submissions(
        (file["path"], content[end - file["size"] : end]) for file, end in zip(files, ends, strict=True)
    )
    activity = activity_for(submissions, call.payload["source"])
    rows = mark_class(activity, submissions)
    marks = [row.marks for row in rows if row.marks]
    numbers = question_numbers(activity)
    return {
        "id": activity.id,
        "title": activity.title,
        "summary": _summary(marks),
        "questions": [_question(each, numbers[key], marks) for key, each in activity.questions.items()],
        "students": [_student(activity, row, row.marks) for row in rows if row.marks],
        "unmarked": [{"file": row.file, "flags": row.flags} for row in rows if not row.marks],
        "csv": class_csv(activity, rows),
    }


def _summary(marks: list[Marks]) -> str:
    if not marks:
        return "None of these files could be marked."
    mean = sum(each.score for each in marks) / len(marks)
    complete = sum(each.is_complete for each in marks)
    return (
        f"{format_count(len(marks), 'hand-in')} marked, {complete:,} complete. The mean score is {mean:.0%}."
    )


def _question(question: Question, number: str, marks: list[Marks]) -> QuestionResult:
    counts = Counter(each.by_question[question.id].status for each in marks)
    done = counts["right"] + counts["written"]
    return {
        "number": number,
        "prompt": plain_prompt(question),
        "optional": question.is_optional,
        "share": done / (len(marks) or 1),
        "tally": f"{done:,} of {len(marks):,} {'answered' if question.kind == 'text' else 'right'}",
    }


def _student(activity: Activity, row: Row, marks: Marks) -> Student:
    pairs = zip(activity.questions.values(), marks.by_question.values(), strict=True)
    return {
        "file": row.file,
        "name": row.name,
        "flags": row.flags,
        "score": marks.score,
        "tally": f"{marks.score:.0%}",
        "summary": marks.summary,
        "answers": [
            {"status": mark.status, "text": row.entered(question), "basis": mark.basis("their")}
            for question, mark in pairs
        ],
    }


CALLS = {"mark": mark}
