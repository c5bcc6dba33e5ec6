"""Work to hand in: one text file that a person can read and that Priorwise can open again."""

import json
import re
import textwrap
import zlib

from priorwise.labs.activity.marking import Mark, Marks, mark_work
from priorwise.labs.activity.model import Activity, Question
from priorwise.labs.activity.work import Answer, Work

_VERDICTS = {"right": "Right.", "wrong": "Not right.", "unchecked": "Not checked."}
_UNFINISHED = {"unchecked": "Not counted until you press Check", "blank": "Not answered"}


def hand_in_text(activity: Activity, work: Work) -> str:
    marks, numbers = mark_work(activity, work), question_numbers(activity)
    blocks = [f"{activity.title}\nName: {work.name.strip() or '(not given)'}\n{marks.summary}"]
    for part_number, part in enumerate(activity.parts, 1):
        heading = f"Part {part_number}. {part.title}"
        blocks.append(f"{heading}\n{'=' * len(heading)}")
        for question in part.questions:
            prompt = f"{numbers[question.id]} {plain_prompt(question)}{' (Optional.)' * question.is_optional}"
            answer, mark = work.answers.get(question.id, Answer()), marks.by_question[question.id]
            blocks.append("\n".join([textwrap.fill(prompt, 88), *_answer_lines(question, answer, mark)]))
    blocks.append("Priorwise reads the line below to open or mark this work again. Leave it as it is.")
    stored = work.to_dict() | {"edition": edition_of(activity)}
    # Spaces are escaped, so that nothing is lost if a mail program wraps the line.
    blocks.append(json.dumps(stored, separators=(",", ":")).replace(" ", "\\u0020"))
    return "\n\n".join(blocks) + "\n"


def edition_of(activity: Activity) -> str:
    """A checksum of what students are asked, since an edited copy of an activity may keep its id."""
    asked = [
        [part.text, *([each.id, each.prompt, each.labels, each.choices] for each in part.questions)]
        for part in activity.parts
    ]
    return f"{zlib.crc32(json.dumps(asked).encode()):08x}"


def question_numbers(activity: Activity) -> dict[str, str]:
    return {
        question.id: f"{part_number}.{number}"
        for part_number, part in enumerate(activity.parts, 1)
        for number, question in enumerate(part.questions, 1)
    }


def plain_prompt(question: Question) -> str:
    return re.sub(r"\*\*(.+?)\*\*", r"\1", " ".join(question.prompt.split()))


def entered_text(question: Question, answer: Answer) -> str:
    """What the student typed or picked, in words."""
    if question.kind == "text":
        return "\n".join(answer.given).strip()
    if question.kind == "number":
        return "\n".join(
            f"{label}: {text}" for label, text in zip(question.labels, answer.given, strict=False)
        )
    choices = {str(index): choice for index, choice in enumerate(question.choices)}
    return ", then ".join(choices.get(value, "?") for value in answer.given)


def left_to_do(activity: Activity, marks: Marks) -> list[str]:
    """Sentences that name the required questions which do not count as answered yet."""
    found: dict[str, list[str]] = {status: [] for status in _UNFINISHED}
    questions = activity.questions
    for key, number in question_numbers(activity).items():
        status = marks.by_question[key].status
        if status in found and not questions[key].is_optional:
            found[status].append(number)
    return [f"{_UNFINISHED[status]}: {', '.join(numbers)}." for status, numbers in found.items() if numbers]


def _answer_lines(question: Question, answer: Answer, mark: Mark) -> list[str]:
    if mark.status == "blank":
        return ["    No answer."]
    entered = entered_text(question, answer).splitlines()
    # The bar sets the student's words apart from the marks.
    lines = [f"  | {line}" for text in entered for line in textwrap.wrap(text, 84) or [""]]
    return lines + (
        [f"    {_VERDICTS[mark.status]} {mark.basis()}".rstrip()] if mark.status in _VERDICTS else []
    )
