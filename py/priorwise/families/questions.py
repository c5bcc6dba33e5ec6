"""What the user is asked. The page's form, the command's flags and validation all come from these."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

Answers = Mapping[str, Any]


@dataclass(frozen=True)
class Question:
    name: str
    label: str
    help: str
    kind: Literal["number", "integer", "flag", "choice", "range", "order", "list", "label"]
    section: Literal["design", "study", "prior", "report", "sampler"]
    default: Any = None  # None where the model works one out from the data, or needs none
    above: float = -math.inf  # a number must lie strictly between `above` and `below`
    below: float = math.inf
    advice: str = ""  # the remedy for a number outside them
    choices: tuple[tuple[str, str], ...] = ()  # (value, label)
    presets: tuple[tuple[str, str], ...] = ()
    is_asked: Callable[[Answers], bool] = lambda answers: True
    is_ratio: bool = False  # whether a number is one thing over another
    subject: str = ""  # what a prior is on, such as "odds ratio". Such a question has a curve

    @property
    def affects_draws(self) -> bool:
        return self.section not in ("study", "report")


def _is_unpaired(answers: Answers) -> bool:
    return not answers.get("paired")


def _has_no_range(answers: Answers) -> bool:
    ends = answers.get("believable_range")  # which a form may hold as two empty boxes
    return not (any(end != "" for end in ends) if isinstance(ends, list | tuple) else ends is not None)


MAX_DIFFERENCE = Question(
    "max_difference",
    "Largest believable difference",
    "Before seeing these data, how far apart could the two groups plausibly be, in either direction? "
    "Answer in the data's own units. You are saying that you were 95% sure the difference is smaller.",
    "number",
    "prior",
    above=0,
    advice="Give the size of the difference, without a sign, or leave it out for a wide default.",
    is_asked=_has_no_range,
    subject="difference",
)
MAX_SCALE_RATIO = Question(
    "max_scale_ratio",
    "Largest believable ratio of spreads",
    "How many times more spread out could one group plausibly be than the other? Give a small number "
    "only if you know the spreads to be alike: a small group then borrows its spread from the other.",
    "number",
    "prior",
    above=1,
    advice="Give the larger spread over the smaller: 2 means twice as spread out.",
    is_ratio=True,
    is_asked=_is_unpaired,
    subject="ratio of spreads",
)
PAIRED = Question(
    "paired",
    "The values are paired",
    "The same people or things were measured twice, and both lists are in the same order.",
    "flag",
    "design",
    default=False,
)
PUBLISHED = Question(
    "published",
    "Use the model exactly as Uanhoro published it",
    "For reproducing results from that app. Its answers can depend on the units and the order of the groups.",
    "flag",
    "sampler",
    default=False,
    is_asked=_is_unpaired,
)
WIDE_RATIO = 100.0
USUAL_SPREAD_RATIO = 3.0  # the published models' default


def max_ratio(ratio: str, meaning: str) -> Question:
    return Question(
        "max_ratio",
        f"Largest believable {ratio}",
        f"Before seeing these data, how many times higher could {meaning} plausibly be in either group than "
        "in the other? You are saying that you were 95% sure the ratio is smaller.",
        "number",
        "prior",
        default=WIDE_RATIO,
        above=1,
        advice="Give the higher group over the lower: 2 also allows for a half.",
        presets=(("2", "Hard to change, or disputed: 2"), ("10", "An obvious difference: 10")),
        is_ratio=True,
        is_asked=_has_no_range,
        subject=ratio,
    )


def believable_range(is_ratio: bool) -> Question:
    effect, example = ("ratio", "1.2 and 3") if is_ratio else ("difference", "−1 and 8")
    return Question(
        "believable_range",
        "Believable range from earlier work",
        f"If an earlier study points to one side, give the ends that you are 95% sure the {effect} lies "
        f"between, such as {example}. It is for each group against the last one, and replaces the largest "
        "believable answer.",
        "range",
        "prior",
        above=0 if is_ratio else -math.inf,
        advice="A ratio is one group over the other: 0.5 means half, and 1 no difference.",
        is_ratio=is_ratio,
        is_asked=lambda answers: not answers.get("published"),
        subject=effect,
    )


def believable_ends(answers: Answers, largest: str, is_ratio: bool) -> tuple[float, float]:
    """From the range if there is one, and otherwise from the answer to the question named `largest`."""
    edge: Any = answers.get(largest)
    low, high = answers.get("believable_range") or (1 / edge if is_ratio else -edge, edge)
    return float(low), float(high)


def extreme(label: str, help: str) -> Question:
    return Question("extreme", label, help, "flag", "prior", default=False)


def smallest_effect(is_ratio: bool) -> Question:
    return Question(
        "smallest_effect",
        f"Smallest {'ratio' if is_ratio else 'difference'} that would matter",
        "Anything closer to no difference than this, in either direction, is too small to matter in "
        "practice.",
        "number",
        "report",
        above=1 if is_ratio else 0,
        advice="1.2 also allows for 1/1.2." if is_ratio else "Give its size, without a sign.",
        is_ratio=is_ratio,
    )


# Asked whatever the model.
COMMON = (
    Question(
        "randomised",
        "Were the groups assigned at random?",
        "Only then does a difference between them show what the treatment caused.",
        "choice",
        "study",
        choices=(("yes", "Yes"), ("no", "No")),
    ),
    Question(
        "interval",
        "Credible interval (%)",
        "The probability that the interval holds the true value, given the data, the model and your prior.",
        "number",
        "report",
        default=95.0,
        above=1,
        below=99.95,
        advice="Give it as a percentage, such as 95.",
    ),
    Question(
        "interval_type",
        "Kind of interval",
        "An equal-tailed interval leaves the same probability on each side. The highest-density interval "
        "is the shortest one.",
        "choice",
        "report",
        default="quantile",
        choices=(("quantile", "Equal-tailed"), ("hdi", "Highest density (HDI)")),
    ),
    Question(
        "sampler",
        "Sampler",
        "Left to itself, Priorwise uses many-chain HMC, and moves to NUTS if that struggles.",
        "choice",
        "sampler",
        choices=(("hmc", "HMC"), ("nuts", "NUTS")),
    ),
    Question(
        "iterations",
        "Iterations",
        "Run 4 chains of this many iterations, half of them warm-up (Uanhoro's app takes 1,000 to 2,000). "
        "Without it, sampling goes on until every quantity has 10,000 effective draws, which is faster.",
        "integer",
        "sampler",
        above=199,
        below=50_001,
    ),
    Question(
        "seed",
        "Random seed",
        "The same data, answers and seed give the same numbers.",
        "integer",
        "sampler",
        default=1,
        above=-1,
        below=2**53,
    ),
)
