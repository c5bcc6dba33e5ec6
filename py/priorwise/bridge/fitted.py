"""The last fits are kept, so that a change in how they are reported needs no sampling."""

from priorwise.bridge.draft import Form
from priorwise.bridge.messages import Draft
from priorwise.comparison.analysis import Analysis
from priorwise.comparison.fit import Fit, fit
from priorwise.comparison.survey.survey import Survey
from priorwise.comparison.wording.comparison import Comparison
from priorwise.errors import InputError
from priorwise.progress import Progress


class Fitted:
    def __init__(self, analyses: list[Analysis], fits: list[Fit], progress: Progress) -> None:
        self.survey = Survey(analyses, progress, fits) if len(analyses) > 1 else None
        self.fits = self.survey.fits if self.survey else fits or [fit(analyses[0], progress)]
        shown = map(self.survey.opened, range(len(analyses))) if self.survey else self.fits
        self.comparisons = [Comparison(each) for each in shown]


_latest: list[Fitted] = []  # at most one


def fitted(draft: Draft, progress: Progress) -> Fitted:
    form = Form(draft, progress)
    try:
        analyses = form.analyses()
        fits = _reused(analyses)
        if not fits or any(new is not old for new, old in zip(fits, _latest[0].fits, strict=True)):
            _latest.clear()
            _latest.append(Fitted(analyses, fits, progress))
    except InputError as error:
        raise form.in_form(error) from None
    return _latest[0]


def _reused(analyses: list[Analysis]) -> list[Fit]:
    """A fit for each, or none."""
    old = _latest[0].fits if _latest else []
    fits = [found for each, new in zip(old, analyses, strict=False) if (found := each.reused_for(new))]
    return fits if len(fits) == len(old) == len(analyses) else []


def comparison_for(
    draft: Draft, progress: Progress, outcome: int | None = None, pair: list[int] | None = None
) -> Comparison:
    comparison = fitted(draft, progress).comparisons[outcome or 0]
    if pair:
        comparison = comparison.for_pair((pair[0], pair[1]))
    comparison.progress = progress
    return comparison
