"""The fits of many outcomes, and which directions hold once all of them have been looked at."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

import numpy as np

from priorwise.comparison.analysis import Analysis, analyse
from priorwise.comparison.fit import Among, Contrast, Fit, fit
from priorwise.comparison.options import is_blank
from priorwise.errors import InputError
from priorwise.families import FAMILIES
from priorwise.families.quantities import SETTLED
from priorwise.families.questions import Answers
from priorwise.progress import Progress, quietly
from priorwise.quoting import listing, quote
from priorwise.tables.dataset import Study
from priorwise.tables.gaps import fold

_ESS = 4000  # for each outcome
_MOST_STEPS = 11  # of a rating scale


class Survey:
    def __init__(
        self, analyses: Sequence[Analysis], progress: Progress = quietly, fits: Sequence[Fit] = ()
    ) -> None:
        """`fits` are those of the first analyses, where they are at hand."""
        self.names = [each.dataset.outcome.name for each in analyses]
        self.fits = list(fits)
        for done, (name, analysis) in list(enumerate(zip(self.names, analyses, strict=True)))[len(fits) :]:
            stage = f"Outcome {done + 1} of {len(analyses)}"

            def report(_: str, __: float, stage: str = stage, done: int = done) -> None:
                progress(stage, done / len(analyses))

            with _naming(name):
                self.fits.append(fit(analysis, report, _ESS))

    @property
    def looks(self) -> int:
        """How many comparisons there are."""
        return sum(len(each.contrasts) for each in self.fits)

    @property
    def needed(self) -> float:
        """The probability that settles a direction. By Bonferroni's bound, it holds however alike the
        outcomes are."""
        return 1 - (1 - SETTLED) / self.looks

    @cached_property
    def contrasts(self) -> list[list[Contrast]]:
        """Each outcome's pairs, settled only if they allow for all the outcomes too."""
        return [[self._among_all(each, pair) for pair in each.contrasts] for each in self.fits]

    def _among_all(self, result: Fit, pair: Contrast) -> Contrast:
        if not pair.is_settled or (doubt := _doubt(result, pair)) <= 1 - self.needed:
            return pair
        if max(pair.probability_higher, 1 - pair.probability_higher) >= self.needed:
            # A row shows the probability by which it was judged.
            pair = replace(pair, probability_higher=1 - doubt if pair.is_higher else doubt)
        return replace(pair, is_settled=False)

    @property
    def settled(self) -> list[bool]:
        """For each outcome, whether any of its pairs is."""
        return [any(pair.is_settled for pair in pairs) for pairs in self.contrasts]

    def opened(self, place: int) -> Fit:
        """One outcome to show in full, which must then say that it is one of many."""
        both = zip(self.fits[place].contrasts, self.contrasts[place], strict=True)
        lost = [(alone, among) for alone, among in both if alone.is_settled > among.is_settled]
        is_steadied = any(alone.probability_higher != among.probability_higher for alone, among in lost)
        return replace(
            self.fits[place], among=Among(len(self.fits), tuple(a.pair for a, _ in lost), is_steadied)
        )

    def find(self, outcome: str) -> int:
        for names, wanted in ((self.names, outcome), ([*map(fold, self.names)], fold(outcome))):
            if names.count(wanted) == 1:
                return names.index(wanted)
        raise InputError(
            f"There is no outcome {quote(outcome)}. Choose {listing(self.names, 'or')}.", "outcome"
        )


def analyse_all(studies: Sequence[Study], options: Answers, decimal: str | None = None) -> list[Analysis]:
    """Items on one scale share a model, so that their rows can be compared. Other outcomes get their own."""
    if len(studies) == 1:
        return [analyse(studies[0], options, decimal)]
    analyses = []
    for study in studies:
        with _naming(study.dataset.outcome.name):
            analyses.append(analyse(study, options, decimal))
    analyses = _with_one_model(analyses, studies, options, decimal)
    _check_one_meaning(analyses, options)
    return analyses


def _check_one_meaning(analyses: Sequence[Analysis], options: Answers) -> None:
    """A number that was given as a difference must not be taken for a ratio too."""
    named = {FAMILIES[each.model].is_ratio: quote(each.dataset.outcome.name) for each in reversed(analyses)}
    for option in ("smallest_effect", "believable_range"):
        if len(named) > 1 and not is_blank(options.get(option)):
            raise InputError(
                f"{named[False]} is compared by a difference and {named[True]} by a ratio, so one {option} "
                "cannot serve both. Leave it out, or compare each kind of outcome separately.",
                option,
            )


def _with_one_model(
    analyses: list[Analysis], studies: Sequence[Study], options: Answers, decimal: str | None
) -> list[Analysis]:
    models = Counter(each.model for each in analyses)
    if not is_blank(options.get("model")) or len(models) == 1 or not _share_a_scale(analyses):
        return analyses
    # An item on which two answers were given is no yes-or-no question.
    model = max(analyses, key=lambda each: (len(_answers(each)) > 2, models[each.model])).model
    reason = "The outcomes share one scale, and this model suits most of them."
    try:
        return [
            each
            if each.model == model
            else replace(analyse(study, {**options, "model": model}, decimal), reason=reason)
            for each, study in zip(analyses, studies, strict=True)
        ]
    except InputError:
        return analyses


def _share_a_scale(analyses: Sequence[Analysis]) -> bool:
    answers = list(map(_answers, analyses))
    widest = max(answers, key=len)
    return len(widest) <= _MOST_STEPS and all(each <= widest and each != {0, 1} for each in answers)


def _answers(analysis: Analysis) -> set[object]:
    outcome = analysis.dataset.outcome
    return set(outcome.labels or np.unique(outcome.values[~np.isnan(outcome.values)]).tolist())


def _doubt(result: Fit, pair: Contrast) -> float:
    """The probability of the other direction. Few draws lie so far out, and a normal's tail steadies it."""
    first, second = result.by_group["link"][list(pair.pair)]
    distance = abs(float(np.mean(first - second))) / float(np.std(first - second))
    return max(
        min(pair.probability_higher, 1 - pair.probability_higher), math.erfc(distance / math.sqrt(2)) / 2
    )


@contextmanager
def _naming(outcome: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"For {quote(outcome)}: {error}", error.field, error.remedies) from None
