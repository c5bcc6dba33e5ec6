"""What a plan needs to know of each kind of outcome.

An outcome is two groups' true means. Its effect is their difference on the scale that the analysis puts its
prior on: the data's own, the log odds or the log rate.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.numerics.special import Z_95, expit, logit

_WIDEST_LOG_RATE = 4  # half an interval, beyond which the priors hold it


@dataclass(frozen=True)
class Outcome(ABC):
    hoped: tuple[float, float]  # group 1's mean: a 95% range, or one value twice
    reference: float  # group 2's mean

    @abstractmethod
    def link(self, mean: float) -> float: ...

    @abstractmethod
    def first_mean(self, effect: Floats) -> Floats: ...

    @abstractmethod
    def variance(self, mean: Floats) -> Floats:
        """Of one observation."""

    @abstractmethod
    def effect_variance(self, mean: Floats) -> Floats:
        """Of one observation, on the effect's scale."""

    @abstractmethod
    def divergence(self, mean: Floats, other: Floats) -> Floats:
        """Kullback and Leibler's, for one observation."""

    def events_each(self) -> float:
        """How many of the rarer events one participant is expected to give."""
        return math.inf

    def reach(self, mean: Floats, margin: Floats) -> Floats:
        """Half the width of one group's interval, given what it would be if the posterior were normal."""
        return margin

    @property
    def is_range(self) -> bool:
        return self.hoped[0] != self.hoped[1]

    @property
    def effect(self) -> float:
        """The middle of the range."""
        return sum(map(self.link, self.hoped)) / 2 - self.link(self.reference)

    @property
    def effect_sd(self) -> float:
        return (self.link(self.hoped[1]) - self.link(self.hoped[0])) / (2 * Z_95)

    @property
    def middle(self) -> float:
        return float(self.first_mean(np.array(self.effect)))


@dataclass(frozen=True)
class Measurement(Outcome):
    sd: float

    def link(self, mean: float) -> float:
        return mean

    def first_mean(self, effect: Floats) -> Floats:
        return self.reference + effect

    def variance(self, mean: Floats) -> Floats:
        return np.full_like(mean, self.sd**2)

    def effect_variance(self, mean: Floats) -> Floats:
        return self.variance(mean)

    def divergence(self, mean: Floats, other: Floats) -> Floats:
        return 0.5 * ((mean - other) / self.sd) ** 2


@dataclass(frozen=True)
class YesNo(Outcome):
    def link(self, mean: float) -> float:
        return float(logit(mean))

    def first_mean(self, effect: Floats) -> Floats:
        return np.clip(expit(self.link(self.reference) + effect), 1e-15, 1 - 1e-15)

    def variance(self, mean: Floats) -> Floats:
        return mean * (1 - mean)

    def effect_variance(self, mean: Floats) -> Floats:
        return 1 / self.variance(mean)

    def divergence(self, mean: Floats, other: Floats) -> Floats:
        gap = mean - other
        return mean * np.log1p(gap / other) + (1 - mean) * np.log1p(-gap / (1 - other))

    def events_each(self) -> float:
        return min(self.middle, self.reference, 1 - self.middle, 1 - self.reference)


@dataclass(frozen=True)
class Count(Outcome):
    """Negative binomial. `dispersion` is the coefficient of variation of the rate between participants."""

    dispersion: float

    def link(self, mean: float) -> float:
        return math.log(mean)

    def first_mean(self, effect: Floats) -> Floats:
        return self.reference * np.exp(np.clip(effect, -30, 30))

    def variance(self, mean: Floats) -> Floats:
        return mean + (self.dispersion * mean) ** 2

    def effect_variance(self, mean: Floats) -> Floats:
        return self.variance(mean) / mean**2

    def divergence(self, mean: Floats, other: Floats) -> Floats:
        shape, gap = max(self.dispersion, 1e-6) ** -2, mean - other
        return mean * np.log1p(gap / other) - (mean + shape) * np.log1p(gap / (other + shape))

    def events_each(self) -> float:
        return min(self.middle, self.reference)

    @property
    def explicable(self) -> float:
        """The share of the variance that is not chance."""
        return self.dispersion**2 / self._relative_variance

    def removed_by_pretest(self, r2: float) -> float:
        """Of the effect's variance. It is over `r2`, as the pretest and the rates' other causes multiply."""
        share = min(r2, self.explicable)
        return share * (1 + self.dispersion**2) / (1 + share * self._relative_variance)

    def between_log_rates(self, icc: float) -> float:
        """The analysis compares the clusters' log rates, which vary less than the rates do."""
        return math.log1p(icc * self._relative_variance) / self._relative_variance

    def reach(self, mean: Floats, margin: Floats) -> Floats:
        return mean * np.sinh(np.minimum(margin / mean, _WIDEST_LOG_RATE))

    @cached_property
    def spread_information(self) -> tuple[float, float]:
        """What one count of each group tells of its variance, over what a normal value would."""
        shape = max(self.dispersion, 0.03) ** -2
        return _spread_information(self.middle, shape), _spread_information(self.reference, shape)

    @property
    def _relative_variance(self) -> float:
        return 2 / (self.middle + self.reference) + self.dispersion**2


def _spread_information(mean: float, shape: float) -> float:
    """From Fisher's information on a negative binomial's shape, a sum over the counts."""
    mean = min(max(mean, 0.1), 100)  # beyond these it hardly changes, or the plan is rough anyway
    counts = np.arange(60 + mean * (3 + 30 / shape))
    steps = np.log((shape + counts) / (counts + 1) * mean / (mean + shape))
    chances = np.exp(np.cumsum(steps) - shape * math.log1p(mean / shape))  # of 1, 2 and so on
    above = np.cumsum(chances[::-1])[::-1]
    information = float(above @ (shape + counts) ** -2) - mean / shape / (mean + shape)
    return 2 * information * (shape * shape / mean + shape) ** 2
