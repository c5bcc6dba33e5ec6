"""What `priorwise.compare_table` returns for a list of outcomes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from priorwise.api.exporting import Exporting
from priorwise.api.result import Result
from priorwise.comparison.analysis import Analysis
from priorwise.comparison.exports.contents import Contents
from priorwise.comparison.exports.many_outcomes import ManyOutcomes
from priorwise.comparison.fit import fit
from priorwise.comparison.survey import plain, showing
from priorwise.comparison.survey.survey import Survey
from priorwise.progress import Progress, quietly

if TYPE_CHECKING:
    import matplotlib.figure


class SurveyResult(Exporting):
    """Many outcomes. Printing it gives the summary and the table, and `result["q1"]` is one in full."""

    def __init__(self, survey: Survey, progress: Progress = quietly) -> None:
        self._survey, self._progress = survey, progress

    @property
    def outcomes(self) -> list[str]:
        return list(self._survey.names)

    def __getitem__(self, outcome: str) -> Result:
        return Result(self._survey.opened(self._survey.find(str(outcome))), self._progress)

    # Python would otherwise iterate by asking for outcome 0.
    __iter__ = None

    def to_dict(self) -> dict[str, Any]:
        """The `answer`, and in `outcomes` each one's own values, with `outcome` and `is_settled`."""
        return showing.as_dict(self._survey)

    def plot(self) -> "matplotlib.figure.Figure":
        """The forest figure."""
        from priorwise.drawing.drawer import draw

        return draw(showing.forest_figure(self._survey))

    def table(self, name: str = "outcomes", format: str = "markdown") -> str:
        """A table of the report or the paper as "markdown", "latex", "html" or tab-separated "text"."""
        return self._table(name, format)

    def _make_contents(self) -> Contents:
        return ManyOutcomes(self._survey, self._progress)

    def __repr__(self) -> str:
        return plain.as_text(self._survey)

    def _repr_html_(self) -> str:
        return plain.as_html(self._survey)


def result_of(analyses: Sequence[Analysis], progress: Progress | None, is_list: bool = False) -> Any:
    """A `SurveyResult` for a list of outcomes, and otherwise a `Result`."""
    progress = progress or quietly
    if is_list or len(analyses) > 1:
        return SurveyResult(Survey(analyses, progress), progress)
    return Result(fit(analyses[0], progress), progress)
