"""A stand-in for the likelihood whose cost does not grow with the rows, held against the real one.

Each attempt is fitted to the real gradient at some draws, and judged on the real value at fresh ones. If it
errs too much, the next attempt is made, on more draws. The last is the real likelihood.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.progress import Progress
from priorwise.regression.marginal import Marginal
from priorwise.regression.parameters import Parameters
from priorwise.regression.polynomial import Polynomial
from priorwise.regression.search import Peak
from priorwise.sampling.integrator import LogDensity

# The SD of the error in log density. No posterior mean moves by more SDs than this, and as a fit leaves an
# error that is nearly uncorrelated with any one parameter, the move is nearer this over √(draws fitted).
TOLERATED_ERROR = 0.1
_LATER_ATTEMPTS = ((96, TOLERATED_ERROR), (256, TOLERATED_ERROR), (512, 0.15), (1024, 0.3))
_PLENTY, _MOST_DRAWS = 256, _LATER_ATTEMPTS[-1][0]
_MARGIN = 0.75  # fresh draws will show somewhat more error, and failing on those costs a second warm-up
# Costs, in passes over one number. Below the first the real likelihood is as quick as a stand-in, and below
# the second a closed form is quicker than a second attempt.
_CHEAP, _BEARABLE = 1500, 30_000
_AFFORDABLE = 10_000_000  # for the first attempt's draws
_HEADROOM = 3.0  # in log density, over the highest real one that has been seen
_FEWEST_CLUSTERS = 25  # for a polynomial alone: with fewer, the likelihood is far from quadratic


class Attempt(NamedTuple):
    draws: int
    tolerance: float


class StandIn(NamedTuple):
    log_likelihood: LogDensity
    cost: float


class Reduction:
    def __init__(self, marginal: Marginal, parameters: Parameters, peak: Peak, progress: Progress) -> None:
        self.marginal, self.parameters = marginal, parameters
        report = partial(progress, "Summarising the rows")
        self._real = parameters.unstretched(partial(marginal, report=report))
        self._density = parameters.posterior(lambda natural: self.log_likelihood(natural))
        self._highest = peak.log_density, peak.centre[:, None]
        self._attempts: list[Attempt]
        self.give_up()
        outline, size = marginal.outline(), peak.centre.size
        self._is_quadratic = marginal.clusters >= _FEWEST_CLUSTERS or not marginal.nesting
        # What a polynomial may be added to.
        self._bases: list[LogDensity | None] = [parameters.unstretched(outline)] if outline else []
        self._bases += [None] * self._is_quadratic
        # Fewer than one draw in a thousand of a normal posterior lies this far below its peak.
        self._least_density = peak.log_density - (size / 2 + 2.2 * size**0.5 + 3.5)
        self._points, self._values, self._gradients = np.empty((size, 0)), np.empty(0), np.empty((size, 0))
        if self._bases and marginal.cost > _CHEAP:
            first = max(3 * size // 2 + 10, min(int(_AFFORDABLE / marginal.cost), _PLENTY))
            later = [Attempt(*each) for each in _LATER_ATTEMPTS if each[0] > 1.3 * first]
            self._attempts = [
                Attempt(first, TOLERATED_ERROR),
                *later * bool(outline or marginal.cost > _BEARABLE),
            ]
            noise = np.random.default_rng(0).standard_normal((size, _MOST_DRAWS))
            self._fit(peak.centre[:, None] + peak.whitening @ noise, are_rough=True)

    @property
    def is_exact(self) -> bool:
        return not self._attempts

    def log_density(self, position: Floats) -> tuple[Floats, Floats]:
        """Far from its draws a stand-in can soar, and a chain that leapt there would never come back."""
        value, gradient = self._density(position)
        value[value > self._ceiling] = -np.inf
        return value, gradient

    def give_up(self) -> None:
        self._attempts, self.error, self._ceiling = [], 0.0, np.inf
        self.log_likelihood, self.cost = self.parameters.unstretched(self.marginal), self.marginal.cost

    def refine(self, positions: Floats) -> bool:
        """Make the next attempt if these draws show a need, and say whether they did."""
        positions = positions[:, np.random.default_rng(0).permutation(positions.shape[1])]
        edge, known = positions.shape[1] // 50, self._values.size
        ends = np.argsort(positions[self.parameters.by_interaction[:4]], axis=1)[:, [edge, -1 - edge]].ravel()
        fresh = np.column_stack([positions[:, -max(self._attempts[0].draws // 4, 8) :], positions[:, ends]])
        self._evaluate(fresh)
        is_finite = self._values.size - known == fresh.shape[1]
        self.error = self._error(self.log_likelihood, known) if is_finite else np.inf
        if self.error <= self._attempts[0].tolerance:
            self._set_ceiling()
            return False
        del self._attempts[0]
        self._fit(_enlarged(positions, _MOST_DRAWS))
        return True

    def _fit(self, positions: Floats, are_rough: bool = False) -> None:
        """Settle on the first attempt that is not wrong even at the draws that it was fitted to.

        Rough draws, from a normal approximation, are no grounds for going on to the longest attempts.
        """
        cloud, used = self.parameters.natural(positions), 0
        while self._attempts:
            draws, tolerance = self._attempts[0]
            while (wanted := draws - self._values.size) > draws // 10 and used < positions.shape[1]:
                self._evaluate(positions[:, used : used + wanted], self._least_density)
                used += wanted
            if self._values.size < len(cloud) + 6:
                break
            tried = []
            for base in self._bases:
                stand_in = self._fitted(base, cloud)
                tried.append((self._error(stand_in.log_likelihood), stand_in, base))
                if tried[-1][0] <= _MARGIN * tolerance:
                    break
            error, stand_in, base = min(tried, key=lambda each: each[0])
            is_provisional = are_rough and len(self._attempts) > 1 and error < 1
            is_worth_a_try = draws >= _PLENTY and (is_provisional or error <= tolerance)
            if error <= _MARGIN * tolerance or is_worth_a_try:
                if base and self._is_quadratic:
                    stand_in = self._simplified(stand_in, cloud, _MARGIN * tolerance)
                self.log_likelihood, self.cost = stand_in
                self._set_ceiling()
                return
            self._bases = [base for own, _, base in tried if not own > 1.5 * error]
            del self._attempts[0]
        self.give_up()

    def _set_ceiling(self) -> None:
        self._ceiling = float(self._density(self._highest[1])[0][0]) + _HEADROOM

    def _fitted(self, base: LogDensity | None, cloud: Floats) -> StandIn:
        order, nesting = self.parameters.by_interaction, self.marginal.nesting
        if not (base and nesting):
            polynomial = Polynomial(cloud, self._points, self._gradients, order)
            return StandIn(polynomial, polynomial.cost)
        last = self.parameters.last
        points, speeds = _saturated(self._points, last)
        gradients = (self._gradients - base(self._points)[1]) / speeds
        correction = Polynomial(_saturated(cloud, last)[0], points, gradients, order)

        def corrected(natural: Floats) -> tuple[Floats, Floats]:
            (value, gradient), (places, speeds) = base(natural), _saturated(natural, last)
            more, slopes = correction(places)
            return value + more, gradient + slopes * speeds

        return StandIn(corrected, correction.cost + 2 * nesting.cost)

    def _simplified(self, stand_in: StandIn, cloud: Floats, tolerance: float) -> StandIn:
        """A polynomial alone, if one will do. It is fitted to the stand-in, whose draws are cheap."""
        points = cloud[:, -(48 * min(len(cloud), 12) + 64) :]
        values, gradients = stand_in.log_likelihood(points)
        order = self.parameters.by_interaction
        polynomial = Polynomial(cloud, points[:, 64:], gradients[:, 64:], order)
        added = self.parameters.power * float(np.std(polynomial(points[:, :64])[0] - values[:64]))
        is_good = np.hypot(added, self._error(stand_in.log_likelihood)) <= tolerance
        return (
            StandIn(polynomial, polynomial.cost) if is_good and polynomial.cost < stand_in.cost else stand_in
        )

    def _evaluate(self, positions: Floats, least_density: float = -np.inf) -> None:
        """Add the real likelihood at these positions to what is known, but for any too improbable."""
        points = self.parameters.natural(positions)
        values, gradients = self._real(points)
        densities = self.parameters.posterior(lambda _: (values, gradients.copy()))(positions)[0]
        is_kept = (densities > least_density) & np.isfinite(densities + gradients.sum(axis=0))
        if is_kept.any() and densities[is_kept].max() > self._highest[0]:
            best = np.where(is_kept, densities, -np.inf).argmax()
            self._highest = densities[best], positions[:, [best]]
        self._points = np.column_stack([self._points, points[:, is_kept]])
        self._values = np.concatenate([self._values, values[is_kept]])
        self._gradients = np.column_stack([self._gradients, gradients[:, is_kept]])

    def _error(self, function: LogDensity, first: int = 0) -> float:
        return self.parameters.power * float(
            np.std(function(self._points[:, first:])[0] - self._values[first:])
        )


def _enlarged(draws: Floats, count: int) -> Floats:
    """With more points near them, of the same mean and covariance."""
    first, second = np.random.default_rng(0).integers(0, draws.shape[1], (2, max(count - draws.shape[1], 0)))
    centre = draws.mean(axis=1, keepdims=True)
    more = 0.96 * (draws[:, first] - centre) + 0.28 * (draws[:, second] - centre)
    return np.column_stack([draws, centre + more])


def _saturated(natural: Floats, first: int) -> tuple[Floats, Floats]:
    """With bounded variances, since an outline errs alike at all large ones; and each coordinate's slope."""
    places, speeds = natural.copy(), np.ones(natural.shape)
    speeds[first:] = np.exp(-natural[first:] / 2)
    places[first:] = -2 * speeds[first:]
    return places, speeds
