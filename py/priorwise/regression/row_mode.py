"""The rows as the fit sees them, with the coefficients and the innermost clusters' effects at their mode."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from priorwise.numerics.arrays import Floats

if TYPE_CHECKING:
    from priorwise.regression.posterior import Posterior

_ROUNDS, _NUDGE = 6, 0.3


@dataclass(frozen=True)
class RowMode:
    """Each has a value for each row."""

    columns: Floats  # each group's indicator, and then the terms
    effects: Floats
    between: Floats  # the variance of the row's clusters
    scores: Floats
    information: Floats


def find_row_mode(posterior: "Posterior", position: Floats) -> RowMode:
    design, likelihood = posterior.design, posterior.likelihood
    members = (design.group == np.arange(design.groups)[:, None]).astype(float)
    columns = np.concatenate([members, design.columns])
    coefficients, shape, variances = posterior.marginal.split(posterior.parameters.natural(position[:, None]))
    link = coefficients[:, 0] @ columns
    between = (posterior.spreads.totals @ variances)[design.group, 0]
    effects = np.zeros(link.size)
    for done in range(_ROUNDS + 1):
        nudged = (link + effects + np.array([[0], [-_NUDGE], [_NUDGE]]))[:, None]
        scores, below, above = likelihood.log_likelihood(likelihood.rows, nudged, shape).slope[:, 0]
        # A far outlier's curvature is negative under heavy tails.
        information = np.maximum((below - above) / (2 * _NUDGE), 0.05 * posterior.rough.information)
        if done == _ROUNDS:
            break
        if design.levels and done % 2 == 0:
            inner = design.levels[-1].units
            total, pull = (np.bincount(inner, each)[inner] for each in (information, scores))
            effects += np.clip((between * pull - effects) / (between * total + 1), -2, 2)
        else:
            step = np.linalg.pinv((columns * information) @ columns.T) @ (columns @ scores)
            link += np.clip(step @ columns, -2, 2)
    return RowMode(columns, effects, between, scores, information)
