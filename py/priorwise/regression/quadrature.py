"""Rows of any family: each leaf's effect is integrated out numerically, at nodes that follow its posterior.

A normal stand-in for each leaf's likelihood, its site, says where that posterior lies. With one level the
result is adaptive Gauss-Hermite quadrature. With more, the leaves speak to each other through their sites,
which is expectation propagation (Minka 2001). Arrays over rows and leaves are (nodes, chains, rows).
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from priorwise.designs import units
from priorwise.designs.design import Design
from priorwise.designs.spreads import Spreads
from priorwise.families.likelihood import Likelihood
from priorwise.numerics.arrays import Floats
from priorwise.numerics.quadrature import focused_rule, normal_rule
from priorwise.regression.marginal import in_batches
from priorwise.regression.outline import NUDGE, Outline
from priorwise.regression.rough import RoughFit
from priorwise.regression.rows import RowMarginal
from priorwise.sampling.integrator import LogDensity

RULES = (3, 5, 9, 15, 25, 41, 71)  # nodes
# Beyond this, the likelihood is evidently a step beside the clusters' spread, and the nodes gather there.
_MOST_GAUSSIAN = 15
_ROWS_FOR_A_NORMAL_LEAF = 15
_TOLERATED_SHIFT = 0.04  # that a finer rule would give the posterior, in SDs
_MOST_SWEEPS, _MOST_SWEEPS_A_DRAW = 12, 4
_FEW_ROWS = 400


class Sites(NamedTuple):
    """With coefficients β, a leaf's site has this precision, and the pull `pull` − precision × `lean` @ β."""

    precision: Floats
    pull: Floats
    lean: Floats  # (leaves, coefficients)
    focus: Floats  # less `lean` @ β, the effect at which the likelihood's slope matters most
    anchor: Floats  # the parameters that they were found at

    def at(self, coefficients: Floats) -> tuple[Floats, Floats]:
        return self.precision, self.pull - self.precision * (self.lean @ coefficients)


class Sweep(NamedTuple):
    value: Floats
    gradient: Floats
    precision: Floats  # of the sites that match what the nodes found
    pull: Floats
    shift: Floats  # of each leaf's mean from where the nodes were centred, in SDs
    # These two are for the first chain, and only on request.
    curvatures: Floats | None  # of each row
    focus: Floats | None


class Quadrature(RowMarginal):
    def __init__(self, design: Design, likelihood: Likelihood, spreads: Spreads, rough: RoughFit) -> None:
        super().__init__(design, likelihood, spreads)
        self.starts, self.lengths = units.starts(self.leaves), np.bincount(self.leaves)
        self.is_merged = bool(self.copies.max() > 1)
        self._cost_of_rows = self.cost
        information = rough.information[self.places] * self.copies
        is_large = np.add.reduce(self.copies) > _ROWS_FOR_A_NORMAL_LEAF * self.starts.size
        # Few rows leave a wide posterior, across which the first sweep only finds where the nodes belong.
        self.sweeps = 1 + (self.places.size < _FEW_ROWS)
        self.use_rule(0 if is_large else 2)
        precision, pull = (
            self._sums(information * part)[:, None] for part in (1, rough.residuals[self.places])
        )
        self.sites = self._explored = self._sites(
            precision, pull, pull / precision, information, rough.coefficients[:, None]
        )

    def use_rule(self, rule: int, more_sweeps: int = 0) -> None:
        assert self.nesting
        self.rule, self.sweeps = rule, self.sweeps + more_sweeps
        per_node = self.places.size * (self.likelihood.cost + 6) + 30 * self.starts.size
        self.cost = self.sweeps * (self._cost_of_rows + RULES[rule] * per_node + 2 * self.nesting.cost)

    def evaluate(self, natural: Floats) -> tuple[Floats, Floats]:
        precision, pull = self.sites.at(natural[: self.linear])
        for _ in range(self.sweeps):
            value, gradient, precision, pull, *_ = self._sweep(natural, precision, pull)
            precision, pull = self._usable(precision, pull)
        return value, gradient

    def explore(self, natural: Floats) -> tuple[Floats, Floats]:
        precision, pull = self.sites.at(natural[: self.linear])
        for _ in range(_MOST_SWEEPS):
            found = self._sweep(natural, precision, pull, is_exploring=True)
            precision, pull = self._usable(found.precision, found.pull)
            if not np.abs(found.shift).max() > 0.5:
                break
        assert found.curvatures is not None
        assert found.focus is not None
        self._explored = self._sites(precision, pull, found.focus, found.curvatures, natural)
        return found.value, found.gradient

    def stay(self) -> None:
        self.sites = self._explored

    def sharpen(self, natural: Floats, whitening: Floats) -> bool:
        tolerance = _TOLERATED_SHIFT / (4 if self.places.size < 20 else 1)  # there, a finer rule costs little
        first, coarse = self.cost, self(natural)[1]

        def is_needed(more_nodes: int, more_sweeps: int) -> bool:
            """Keep the change if it moves the posterior."""
            nonlocal coarse
            self.use_rule(self.rule + more_nodes, more_sweeps)
            fine = self(natural)[1]
            if np.abs(whitening.T @ (fine - coarse)).mean(axis=1).max() < tolerance:
                self.use_rule(self.rule - more_nodes, -more_sweeps)
                return False
            coarse = fine
            return True

        while self.rule + 1 < len(RULES) and is_needed(1, 0):
            pass
        # With several levels, the gradient is right only once the leaves have heard from each other.
        assert self.nesting
        while self.nesting.depth > 1 and self.sweeps < _MOST_SWEEPS_A_DRAW and is_needed(0, 1):
            pass
        return self.cost > first

    def outline(self) -> LogDensity:
        anchor, nesting = self.sites.anchor, self.nesting
        assert nesting
        precision, pull = self.sites.at(anchor[: self.linear])
        mean = nesting.integrate(precision, pull, self.split(anchor)[2]).mean
        nudges = NUDGE * np.eye(len(anchor))[self.linear : len(anchor) - self.spreads.count, :, None]
        found = [self._sweep(anchor + nudge, precision, pull) for nudge in (0, *nudges)]
        precisions = np.hstack([each.precision for each in found])
        pulls = np.hstack([each.pull for each in found])
        outline = Outline(self, mean, precisions, pulls - precisions * mean, self.sites.lean, anchor)
        return partial(in_batches, outline, nesting.cost)

    def _sweep(self, natural: Floats, precision: Floats, pull: Floats, is_exploring: bool = False) -> Sweep:
        nesting = self.nesting
        assert nesting
        coefficients, shape, variances = self.split(natural)
        precision = np.broadcast_to(precision, pull.shape)
        before = nesting.integrate(precision, pull, variances)
        mean, variance, precision, pull = (
            np.ascontiguousarray(part.T) for part in (*before[1:3], precision, pull)
        )
        sd = np.sqrt(variance + 1e-12)
        nodes, log_weights = self._nodes(coefficients, mean, sd, precision)
        effects = mean + sd * nodes
        link = effects.repeat(self.lengths, axis=-1)
        link += self.links(coefficients)
        terms = self.likelihood.log_likelihood(self.rows, link, shape)
        values, slopes = (self._sums(part * self.copies if self.is_merged else part) for part in terms[:2])
        values += log_weights - effects * (pull - 0.5 * precision * effects)
        peak = np.maximum.reduce(values)
        weights = np.exp(values - peak)
        total = np.add.reduce(weights)
        weights /= total

        # The new site is the line that best fits the slope. The trace of even weights makes it a secant
        # where one node has all the weight.
        traced = weights + 1e-9 * np.exp(log_weights)
        shift = np.add.reduce(traced * nodes)
        leverage = traced * (nodes - shift)
        leverage /= -sd * np.add.reduce(leverage * (nodes - shift))
        mean_slope = np.add.reduce(weights * slopes)
        # A leaf alone can bear a negative precision, but several in one cluster could have no integral.
        least = -0.95 * (nesting.depth == 1) / np.maximum.reduce(variances)
        new_precision = np.maximum(np.add.reduce(leverage * (slopes - mean_slope)), least[:, None])
        new_pull = mean_slope + new_precision * (mean + sd * shift)
        after = nesting.integrate(new_precision.T, new_pull.T, variances)
        # What the change of site adds to the integral of its own leaf is in `after` already.
        steeper, further = new_precision - precision, new_pull - pull
        narrowing = 1 + steeper * variance
        twice_gain = mean * (2 * further - steeper * mean) - np.log(narrowing)
        twice_gain += (further - steeper * mean) ** 2 * variance / narrowing
        constant, shape_slopes = self.likelihood.constant(shape)
        value = after.log_value + (peak + np.log(total) - 0.5 * twice_gain) @ nesting.copies + constant

        row_weights = (weights * nesting.copies).repeat(self.lengths, axis=-1)
        if self.is_merged:
            row_weights *= self.copies
        if terms.shape_slopes:
            shape_slopes = shape_slopes + terms.shape_slopes(row_weights)
        row_weights *= terms.slope
        gradient = [
            self.coefficient_slopes(np.add.reduce(row_weights)),
            np.broadcast_to(shape_slopes, shape.shape),
            self.spreads.natural_slopes(variances, after.slopes),
        ]
        curvatures = focus = None
        if is_exploring:
            steepness = weights[:, 0] * np.abs(slopes[:, 0]) + 1e-30 * traced[:, 0]
            focus = (np.add.reduce(steepness * effects[:, 0]) / np.add.reduce(steepness))[:, None]
            from_first = terms.slope[:, 0] - terms.slope[0, 0]
            curvatures = self.copies * np.add.reduce(
                leverage[:, 0].repeat(self.lengths, axis=-1) * from_first
            )
        return Sweep(value, np.concatenate(gradient), new_precision.T, new_pull.T, shift, curvatures, focus)

    def _nodes(
        self, coefficients: Floats, mean: Floats, sd: Floats, precision: Floats
    ) -> tuple[Floats, Floats]:
        """In SDs from the mean, with their log weights."""
        size = RULES[self.rule]
        if size <= _MOST_GAUSSIAN:
            nodes, log_weights = normal_rule(size)
            return nodes[:, None, None], log_weights[:, None, None]
        focus = (((self.sites.focus - self.sites.lean @ coefficients).T - mean) / sd).clip(-2, 2)
        without_site = np.maximum(1 - precision * sd * sd, 0.01) ** -0.5
        return focused_rule(size, focus, 2 / np.hypot(1, sd), np.abs(focus) + 7 * without_site)

    def _usable(self, precision: Floats, pull: Floats) -> tuple[Floats, Floats]:
        """A leaf whose rows disagree can have a negative precision, unsafe under other variances.

        One whose precision was raised to 0 keeps its pull, through which an outlier still moves its cluster.
        """
        return np.maximum(precision, 0), np.where(precision >= 0, pull, 0)

    def _sites(
        self, precision: Floats, pull: Floats, focus: Floats, curvatures: Floats, anchor: Floats
    ) -> Sites:
        weights = np.fmax(curvatures, 1e-12)
        by_group = np.bincount(
            self.leaves * self.groups + self.rows.group, weights, self.starts.size * self.groups
        )
        lean = np.column_stack([by_group.reshape(-1, self.groups), self._sums(self.columns * weights).T])
        lean /= self._sums(weights)[:, None]
        shift = lean @ anchor[: self.linear]
        return Sites(precision, pull + precision * shift, lean, focus + shift, anchor)

    def _sums(self, by_row: Floats) -> Floats:
        return np.add.reduceat(by_row, self.starts, axis=-1)
