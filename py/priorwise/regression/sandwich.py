"""The power of the likelihood that gives the effects their sandwich variance, whatever the rows' shape.

Move the parameters the way that the posterior does when an effect changes. The likelihood's curvature that
way is the variance that the model expects of its slope. The scatter of people's slopes is the real one.
"""

from typing import TYPE_CHECKING

import numpy as np

from priorwise.families.correction import Correction
from priorwise.numerics.arrays import Floats
from priorwise.numerics.quadrature import normal_rule
from priorwise.regression.row_mode import RowMode, find_row_mode
from priorwise.regression.search import Peak

if TYPE_CHECKING:
    from priorwise.regression.posterior import Posterior

_NUDGE = 0.1  # in posterior SDs
_NODES, _WIDENING = 15, 1.2


def find_power(posterior: "Posterior", peak: Peak, correction: Correction) -> float:
    """With more than two groups, it is right on average over the pairs."""
    design = posterior.design
    mode = find_row_mode(posterior, peak.centre) if design.levels else None
    contrasts = np.eye(1 if design.groups == 2 else design.groups, peak.centre.size)
    contrasts[:, : design.groups] -= 1 / design.groups
    middle, expected, seen = _by_person(posterior, peak.centre, mode), 0.0, 0.0
    for contrast in contrasts:
        way = peak.covariance @ contrast
        way *= _NUDGE / np.sqrt(contrast @ way)
        above, below = (_by_person(posterior, peak.centre + sign * way, mode) for sign in (1, -1))
        expected += float(np.sum(2 * middle - above - below))
        seen += float(np.var((above - below) / 2)) * middle.size
    rows = design.group.size
    seen *= rows / max(rows - len(design.terms), 1)
    return correction.power(expected, seen, rows / design.groups) if expected > 0 else 1.0


def _by_person(posterior: "Posterior", position: Floats, mode: RowMode | None) -> Floats:
    """Each one's log likelihood. With pairs, the effect that they share is integrated out around its mode."""
    design, likelihood = posterior.design, posterior.likelihood
    coefficients, shape, variances = posterior.marginal.split(posterior.parameters.natural(position[:, None]))
    link = coefficients[design.group, 0] + coefficients[design.groups :, 0] @ design.columns
    constants = likelihood.row_constants(shape)

    def at(links: Floats) -> Floats:
        terms = likelihood.log_likelihood(likelihood.rows, links[None, None], shape)
        return np.asarray(terms.value[0, 0] + constants)

    if mode is None:
        return at(link)
    people, variance = design.levels[-1].units, variances[-1, 0]
    centres = np.bincount(people, mode.effects) / np.bincount(people)
    sds = _WIDENING / np.sqrt(np.bincount(people, mode.information) + 1 / mode.between[0])
    found = []
    for node, log_weight in zip(*normal_rule(_NODES), strict=True):
        effects = centres + sds * node
        log_prior = -0.5 * (effects**2 / variance + np.log(variance))
        found.append(np.bincount(people, at(link + effects[people])) + log_prior + log_weight + node**2 / 2)
    result: Floats = np.logaddexp.reduce(found)
    return result
