"""What `priorwise.compare` returns."""

from typing import TYPE_CHECKING, Any

from priorwise.api.exporting import Exporting
from priorwise.api.findings import ShownFinding, ShownFindings
from priorwise.comparison.exports.contents import Contents
from priorwise.comparison.exports.one_outcome import OneOutcome
from priorwise.comparison.fit import Fit
from priorwise.comparison.wording.comparison import Comparison
from priorwise.comparison.wording.plain import as_html, as_text
from priorwise.comparison.wording.summary import as_dict
from priorwise.errors import InputError
from priorwise.numerics.arrays import Floats
from priorwise.progress import Progress, quietly

if TYPE_CHECKING:
    import matplotlib.figure


class Result(Exporting):
    """A fitted comparison. Printing it gives the answer and the summary table."""

    def __init__(self, fit: Fit, progress: Progress = quietly) -> None:
        self._fit = fit
        self._comparison = Comparison(fit, progress)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, the same for the same request."""
        return as_dict(self._fit)

    def for_pair(self, first: object, second: object) -> "Result":
        """Two of the groups, by name, as a result of their own. It uses the same draws."""
        return Result(
            self._fit.for_pair(self._fit.analysis.find_pair(first, second)), self._comparison.progress
        )

    @property
    def draws(self) -> dict[str, Floats]:
        """Each quantity's draws, of shape (4, n): one row a group of chains, each chain's draws in order.

        For ArviZ: `az.from_dict({"posterior": result.draws})`.
        """
        return {name: draws.values.copy() for name, draws in self._fit.run.quantities.items()}

    def probability_above(self, threshold: float, quantity: str | None = None) -> float:
        """The probability that a quantity, by default the first, exceeds `threshold`."""
        quantities = self._fit.run.quantities
        if quantity is not None and quantity not in quantities:
            raise InputError(
                f"There is no quantity {quantity!r}. Choose from: {', '.join(quantities)}.", "quantity"
            )
        return quantities[quantity or self._fit.headline.quantity.name].probability_above(threshold)

    def checks(self) -> ShownFindings:
        """The checks "fit", "design", "prior", "practical" and "sampler": a status, verdict and tables."""
        return ShownFindings({each["name"]: ShownFinding(each) for each in self._comparison.checks()})

    def profile(self) -> ShownFinding:
        """For the quantile model, the difference at percentiles from 10 to 90."""
        return ShownFinding(self._comparison.finding("profile"))

    @property
    def figure_names(self) -> list[str]:
        return list(self._comparison.figures())

    def plot(self, name: str | None = None) -> "matplotlib.figure.Figure":
        """One of `figure_names` as a matplotlib figure; by default the main one."""
        from priorwise.drawing.drawer import draw

        return draw(self._comparison.figure(name or self._fit.headline.quantity.name))

    def table(self, name: str = "summary", format: str = "markdown") -> str:
        """A table of the report or the paper as "markdown", "latex", "html" or tab-separated "text"."""
        return self._table(name, format)

    def _make_contents(self) -> Contents:
        return OneOutcome(self._comparison)

    def __repr__(self) -> str:
        return as_text(self._fit)

    def _repr_html_(self) -> str:
        return as_html(self._fit)
