"""The likelihood if each leaf's were normal in its effect: cheap, and right in how it bends."""

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.regression.marginal import Marginal
from priorwise.regression.polynomial import levelled

NUDGE = 1e-4
# Of a shape parameter. Carried further, the leaves' exponential growth would make a false peak.
_FURTHEST_CHANGE = 1.5
_STEEPEST = 3.0  # of a leaf's log precision in a shape parameter. One with hardly any can seem steeper


class Outline:
    def __init__(
        self,
        marginal: Marginal,
        mean: Floats,
        precisions: Floats,
        slopes: Floats,
        lean: Floats,
        anchor: Floats,
    ) -> None:
        """At the parameters `anchor`, each leaf's log likelihood has a curvature and a slope at its `mean`.

        Their first columns hold those, and the others what they become when each shape parameter is nudged.
        """
        assert marginal.nesting
        self.marginal, self.nesting, self.mean, self.lean = marginal, marginal.nesting, mean, lean
        self.coefficients, self.shape, _ = marginal.split(anchor)
        self.precision, self.slope = np.maximum(precisions[:, :1], 0), slopes[:, :1]
        growth = (precisions[:, 1:] - precisions[:, :1]) / NUDGE / np.maximum(self.precision, 1e-9)
        self.growth = growth.clip(-_STEEPEST, _STEEPEST) * (self.precision > 0)
        self.drift = (slopes[:, 1:] - self.slope) / NUDGE - self.growth * self.slope

    def __call__(self, natural: Floats) -> tuple[Floats, Floats]:
        coefficients, shape, variances = self.marginal.split(natural)
        copies, (change, speed) = self.nesting.copies, levelled(shape - self.shape, _FURTHEST_CHANGE)
        centre = self.mean - self.lean @ (coefficients - self.coefficients)
        precision, slope = np.broadcast_to(self.precision, centre.shape), self.slope
        if change.size:
            scale = np.exp(self.growth @ change)
            precision, slope = precision * scale, (slope + self.drift @ change) * scale
        found = self.nesting.integrate(precision, slope + precision * centre, variances)
        distance, in_shape = found.mean - centre, change
        pull = (slope - precision * distance) * copies[:, None]
        if change.size:
            expected = slope * distance - 0.5 * precision * (distance * distance + found.variance)
            in_shape = (self.growth.T * copies) @ expected + (self.drift.T * copies) @ (scale * distance)
        slopes = [
            self.lean.T @ pull,
            in_shape * speed,
            self.marginal.spreads.natural_slopes(variances, found.slopes),
        ]
        return found.log_value - copies @ (centre * (slope + 0.5 * precision * centre)), np.concatenate(
            slopes
        )
