"""Prior densities with their gradients, and the wording of each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from priorwise.formatting import format_number
from priorwise.numerics.arrays import Floats
from priorwise.numerics.special import Z_95, softplus


class Prior(Protocol):
    def log_density(self, x: Floats) -> tuple[Floats, Floats]:
        """Up to a constant, with its slope."""


@dataclass(frozen=True)
class Normal:
    sd: float
    centre: float = 0.0

    def log_density(self, x: Floats) -> tuple[Floats, Floats]:
        distance = self.centre - x
        slope = distance * self.sd**-2
        return -0.5 * distance * slope, slope

    def __str__(self) -> str:
        return f"Normal({format_number(self.centre)}, {format_number(self.sd)})"


@dataclass(frozen=True)
class StudentT:
    df: float
    centre: float
    scale: float

    def log_density(self, x: Floats) -> tuple[Floats, Floats]:
        distance = self.centre - x
        base = distance * distance + self.df * self.scale**2
        return -0.5 * (self.df + 1) * np.log(base), (self.df + 1) * distance / base

    def __str__(self) -> str:
        arguments = f"{format_number(self.centre, 4)}, {format_number(self.scale)}"
        return f"Cauchy({arguments})" if self.df == 1 else f"Student-t({self.df:g}, {arguments})"


@dataclass(frozen=True)
class Yielding:
    """A normal with a 1% share five times as wide, so that blatant data can overrule it.

    Against a plain normal prior on the ratio of spreads, a large tight group drags a small wide one's
    spread down towards its own, and the interval for the difference becomes falsely narrow.
    """

    edge: float  # of the central 95%

    @property
    def sd(self) -> float:
        return self.edge / 2.0182

    def log_density(self, x: Floats) -> tuple[Floats, Floats]:
        pull = x * -(self.sd**-2)
        exponent = 0.5 * x * pull
        narrow = np.exp(24 / 25 * exponent) * (0.99 * 5 / 0.01)  # the narrow part's density over the wide's
        total = narrow + 1
        return exponent / 25 + np.log(total), pull * (narrow + 1 / 25) / total

    def __str__(self) -> str:
        return f"0.99 {Normal(self.sd)} + 0.01 {Normal(5 * self.sd)}"


def jeffreys_share(log_odds: Floats) -> tuple[Floats, Floats]:
    """The log density and slope, in its log odds, of a share that is Beta(½, ½)."""
    return log_odds / 2 - softplus(log_odds), -np.tanh(log_odds / 2) / 2


def believable(edge: float) -> Normal:
    """The prior under which `edge` is the largest believable value: the end of its 95% interval."""
    return Normal(edge / Z_95)


def spread_ratio_prior(largest: float, published: bool) -> Prior:
    return believable(math.log(largest)) if published else Yielding(math.log(largest))


@dataclass(frozen=True)
class Term:
    """A prior, raised to `power`, on each row of `weights` @ parameters + `offsets`."""

    weights: Floats
    offsets: Floats | float
    prior: Prior
    power: float = 1.0


def on_differences(values: Floats, offsets: Floats | float, prior: Prior) -> Term:
    """The groups' values are `values` @ parameters + `offsets`, and each pair's difference has this prior.

    It is put, at half strength, on twice each group's distance from their average. That treats the groups
    alike, is exact for a normal prior, and for two groups is simply the prior on their difference.
    """
    count = len(values)
    weights = np.array([[1.0, -1.0]]) if count == 2 else 2 * (np.eye(count) - 1 / count)
    return Term(weights @ values, weights @ np.broadcast_to(offsets, count), prior, 1 if count == 2 else 0.5)


def on_level(values: Floats, offsets: Floats | float, prior: Prior, published: bool = False) -> Term:
    weights = level_weights(len(values), published)[None]
    return Term(weights @ values, weights @ np.broadcast_to(offsets, len(values)), prior)


def level_weights(count: int, published: bool) -> Floats:
    """The paper's intercept is the last group. The average of the groups makes their order not matter."""
    return np.eye(count)[-1] if published else np.full(count, 1 / count)


def difference_formula(symbol: str, count: int) -> str:
    return f"{symbol}₁ − {symbol}₂" if count == 2 else f"{symbol}ᵢ − {symbol}ⱼ"


def level_formula(symbol: str, count: int, published: bool = False) -> str:
    if published:
        return f"{symbol}₂"
    return f"({symbol}₁ + {symbol}₂)/2" if count == 2 else f"the average of {symbol}ᵢ"


class LinearPriors:
    """Priors on linear functions of the parameters.

    Most are a normal or a t. Their rows are standardised, so that a few calls serve them all.
    """

    def __init__(self, terms: Sequence[Term]) -> None:
        ordered = sorted(terms, key=lambda term: not isinstance(term.prior, StudentT))
        weights, offsets, self._others = [], [], []
        factors: list[tuple[float, float]] = []  # of each row's value and slope
        for term in ordered:
            rows = slice(len(factors), len(factors) + len(term.weights))
            match term.prior:
                case StudentT(df, centre, scale):
                    width, of_value, of_slope = scale * math.sqrt(df), -(df + 1) / 2, -(df + 1)
                case Normal(width, centre):
                    of_value, of_slope = -0.5, -1
                case _:
                    centre, width, of_value, of_slope = 0, 1, 1, 1
                    self._others.append((rows, term.prior))
            weights.append(term.weights / width)
            offsets.append(np.broadcast_to((term.offsets - centre) / width, len(term.weights)))
            factors += [(term.power * of_value, term.power * of_slope)] * len(term.weights)
        self._weights, self._offsets = np.concatenate(weights), np.concatenate(offsets)[:, None]
        self._of_values, of_slopes = np.array(factors, dtype=float).T.copy()
        self._of_slopes = self._weights.T * of_slopes
        self._heavy = sum(len(term.weights) for term in terms if isinstance(term.prior, StudentT))

    def log_density(self, parameters: Floats) -> tuple[Floats, Floats]:
        z = self._weights @ parameters + self._offsets
        values = z * z
        if self._heavy:
            base = values[: self._heavy] + 1.0
            values[: self._heavy] = np.log(base)
            z[: self._heavy] /= base
        for rows, prior in self._others:
            values[rows], z[rows] = prior.log_density(z[rows])
        return self._of_values @ values, self._of_slopes @ z
