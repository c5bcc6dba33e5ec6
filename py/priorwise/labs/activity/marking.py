"""Marks answers against the prior and the data that the student had when asking for the check."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from priorwise.errors import InputError
from priorwise.labs.activity.judging import judge
from priorwise.labs.activity.model import Activity, Question
from priorwise.labs.activity.work import Answer, Work
from priorwise.labs.lab import AnyLab, Settings
from priorwise.labs.notation import format_level

Status = Literal["blank", "unchecked", "written", "right", "wrong"]


@dataclass(frozen=True)
class Mark:
    status: Status
    feedback: str = ""
    entries: tuple[bool, ...] = ()
    used: tuple[str, ...] = ()  # the prior and data of the student's own that it was checked with
    prior: str = ""  # that prior's name
    prior_settings: dict[str, str] = field(default_factory=dict)  # what puts it back in the lab

    def basis(self, whose: str = "your") -> str:
        return f"Checked with {', and '.join(f'{whose} {each}' for each in self.used)}." if self.used else ""


@dataclass(frozen=True)
class Marks:
    by_question: dict[str, Mark]
    right: int
    checkable: int
    answered: int
    required: int

    @property
    def score(self) -> float:
        """The share of checkable answers that are right or, with none to check, of answers given."""
        return self.right / self.checkable if self.checkable else self.answered / (self.required or 1)

    @property
    def is_complete(self) -> bool:
        return self.answered == self.required

    @property
    def summary(self) -> str:
        score = f"; score {self.right} of {self.checkable}" if self.checkable else ""
        return f"{self.answered} of {self.required} answered{score}"


def mark_work(activity: Activity, work: Work) -> Marks:
    questions = activity.questions
    marks = {
        key: mark_answer(question, work.answers.get(key, Answer())) for key, question in questions.items()
    }
    required = [key for key, question in questions.items() if not question.is_optional]
    return Marks(
        marks,
        right=sum(marks[key].status == "right" for key in required),
        checkable=sum(questions[key].kind != "text" for key in required),
        answered=sum(marks[key].status in ("written", "right", "wrong") for key in required),
        required=len(required),
    )


def mark_answer(question: Question, answer: Answer) -> Mark:
    if not any(value.strip() for value in answer.given):
        return Mark("blank")
    if question.kind == "text":
        return Mark("written")
    if answer.basis is None or len(answer.basis) != _basis_size(question):
        return Mark("unchecked")
    settings = _settings_for(question, answer.basis)
    try:
        entries, feedback = judge(question, answer.given, settings)
    except InputError:
        return Mark("unchecked")
    lab = question.in_lab
    prior = lab.prior.describe(settings) if question.uses_own_prior else ""
    used = [f"prior, {prior}"] if prior else []
    used += [f"data, {lab.data.describe(settings)}"] if question.uses_own_data else []
    own_prior = _own_prior(question, answer.basis)
    return Mark("right" if all(entries) else "wrong", feedback, tuple(entries), tuple(used), prior, own_prior)


def basis_for(question: Question, given: tuple[str, ...], settings: Settings) -> list[float]:
    """What a check takes from the student's lab. An answer that cannot be marked is an error."""
    lab = question.in_lab
    basis = lab.prior.numbers(settings) if question.uses_own_prior else []
    basis += lab.data.numbers(settings) if question.uses_own_data else []
    judge(question, given, _settings_for(question, tuple(basis)))
    return basis


def lab_difference(question: Question, settings: Settings) -> str:
    """A sentence on how the lab differs from what the question is about, if it does."""
    lab, fixed = question.in_lab, question.lab
    wanted = lab.settings(fixed)
    needs = {key for quantity in question.quantities.values() for key in quantity.needs}
    try:
        if "data" in fixed and lab.data.numbers(settings) != lab.data.numbers(wanted):
            about, shown = lab.data.describe(wanted), lab.data.describe(settings)
        elif "prior" in fixed and lab.prior.numbers(settings) != lab.prior.numbers(wanted):
            about, shown = f"a {lab.prior.describe(wanted)} prior", lab.prior.describe(settings)
        elif "interval" in needs and (read_level := lab.fixable["interval"])(settings) != read_level(wanted):
            about, shown = f"{format_level(read_level(wanted))} intervals", format_level(read_level(settings))
        elif question.view and any(settings.values[key] != fixed[key] for key in needs - {"interval"}):
            return "The lab is not set up for this question. Press “Show in the lab”."
        else:
            return ""
    except InputError:
        return ""
    return f"This question is about {about}, but the lab is set to {shown}." if question.quantities else ""


def _basis_size(question: Question) -> int:
    lab = question.in_lab
    return lab.prior.size * question.uses_own_prior + lab.data.size * question.uses_own_data


def _own_prior(question: Question, basis: tuple[float, ...]) -> dict[str, str]:
    prior = question.in_lab.prior
    return prior.settings_for(basis[: prior.size]) if question.uses_own_prior else {}


def _settings_for(question: Question, basis: tuple[float, ...]) -> Settings:
    data = question.in_lab.data
    own_data = data.settings_for(basis[-data.size :]) if question.uses_own_data else {}
    values = question.lab | _own_prior(question, basis) | own_data
    return _shared_settings(question.in_lab, tuple(values.items()))


@lru_cache(maxsize=64)
def _shared_settings(lab: AnyLab, values: tuple[tuple[str, str], ...]) -> Settings:
    """All of the work is marked again at each keystroke, so its intervals are kept."""
    settings: Settings = lab.settings(dict(values))
    return settings
