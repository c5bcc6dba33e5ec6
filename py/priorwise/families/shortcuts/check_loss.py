"""The loss that a percentile minimises, at a cost that does not grow with the data."""

import math

import numpy as np

from priorwise.numerics.arrays import Floats

_GRID = np.linspace(-8, 8, 321)


class CheckLoss:
    """Σ ρ(y − m), where ρ(r) = r (p − [r < 0]). It is straight between the data, so a table gives it."""

    def __init__(self, ascending: Floats, probability: float) -> None:
        self.knots, self.probability, self.n = ascending, probability, ascending.size
        lowest = min(int(self.n * probability), self.n - 1)
        rises = (np.arange(1.0, self.n) - self.n * probability) * np.diff(ascending)
        # Summed outwards from the minimum, so that a far outlier costs no digits near it.
        at_knots = np.concatenate([np.cumsum(-rises[:lowest][::-1])[::-1], [0], np.cumsum(rises[lowest:])])
        # Of the line that follows each number of knots, from none to all.
        slopes = np.arange(self.n + 1.0) - self.n * probability
        self._intercepts = np.append(at_knots[0], at_knots) - slopes * np.append(ascending[0], ascending)
        residuals = ascending - ascending[lowest]
        losses = residuals * (probability - (residuals < 0))
        self.minimiser = float(ascending[lowest])
        self.mean_loss, self.loss_variance = float(losses.mean()), float(losses.var())

    def excess(self, location: Floats) -> tuple[Floats, Floats]:
        """The loss above its minimum, and its slope."""
        below = self.knots.searchsorted(location)
        slope: Floats = np.subtract(below, self.n * self.probability)
        return self._intercepts[below] + slope * location, slope

    def calibrated_scale(self, start: float, tied_share: float) -> float:
        """The scale s at which exp(−loss / s) is as wide as the percentile's sampling distribution.

        Yang, Wang and He (2016) correct an asymmetric Laplace SD to √(n p (1 − p)) × variance / s.
        This finds the s that needs no correction. Tied values are spread regularly rather than at random,
        which takes about a third of their share off the variance.
        """
        variance = self.probability * (1 - self.probability)
        root_information = math.sqrt((self.n - 1) * variance * (1 - tied_share / 3))
        scale, centre = start, self.minimiser
        for _ in range(40):
            grid = centre + _GRID * (scale / root_information)
            excess = self.excess(grid)[0]
            weights = np.exp((excess.min() - excess) / scale)
            weights /= weights.sum()
            centre = float(weights @ grid)
            previous, scale = (
                scale,
                max(root_information * math.sqrt(weights @ (grid - centre) ** 2), scale / 20),
            )
            if abs(scale / previous - 1) < 1e-3:
                break
        return scale
