"""Convergence diagnostics. Equation numbers are those of Vehtari et al. (2021), Bayesian Analysis 16(2)."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from priorwise.numerics.arrays import Floats
from priorwise.numerics.order import sorted_quantile
from priorwise.numerics.special import normal_quantile

# Well-mixed chains need only a few lags, which are cheaper one by one than by Fourier transform.
_DIRECT_LAGS = 32


class Draws:
    """One quantity's draws, of shape (groups, n), and what they say about their own precision.

    A row holds `chains_per_group` chains end to end, and n is even. The draws are sorted once.
    """

    def __init__(self, values: Floats, chains_per_group: int = 1) -> None:
        self.values = values
        self.chains_per_group = chains_per_group
        self.ascending, self._order = _sort(values.ravel())

    def quantile(self, probability: float) -> float:
        return sorted_quantile(self.ascending, probability)

    def probability_above(self, threshold: float) -> float:
        return 1 - int(np.searchsorted(self.ascending, threshold, side="right")) / self.ascending.size

    def ranks(self) -> Floats:
        """Each draw's place among all of them, from 0 to 1."""
        ranks = np.empty(self._order.size)
        ranks[self._order] = (np.arange(ranks.size) + 0.5) / ranks.size
        return ranks.reshape(self.values.shape)

    @cached_property
    def ess_bulk(self) -> float:
        return effective_size(self._normalised)

    @cached_property
    def ess_tail(self) -> float:
        return min(effective_size((self.values <= self.quantile(p)).astype(float)) for p in (0.05, 0.95))

    @property
    def ess(self) -> float:
        return min(self.ess_bulk, self.ess_tail)

    @cached_property
    def rhat(self) -> float:
        """The larger of the rank-normalised split R-hats of the draws and of their spread (section 4.2)."""
        median = self.quantile(0.5)
        middle = int(self.ascending.searchsorted(median))
        # Outwards from the median on each side, so that sorting is a merge of two runs.
        distance = np.concatenate([median - self.ascending[:middle][::-1], self.ascending[middle:] - median])
        owners = np.concatenate([self._order[:middle][::-1], self._order[middle:]])
        merged = distance.argsort(kind="stable")
        folded = _normal_scores(distance[merged], owners[merged]).reshape(self.values.shape)
        return max(split_rhat(self._normalised), split_rhat(folded))

    @cached_property
    def nested_rhat(self) -> float:
        return float(nested_rhat(self._normalised.reshape(len(self.values), self.chains_per_group, -1)))

    def mcse_quantile(self, probability: float) -> float:
        """Half the distance between the quantiles one standard error either side (section 4.4).

        The smaller of the bulk and tail ESS stands in for the quantile's own.
        """
        probability = min(max(probability, 1 / self.ess), 1 - 1 / self.ess)
        error = math.sqrt(probability * (1 - probability) / self.ess)
        return (self.quantile(probability + error) - self.quantile(probability - error)) / 2

    @cached_property
    def _normalised(self) -> Floats:
        return _normal_scores(self.ascending, self._order).reshape(self.values.shape)


def effective_size(draws: Floats) -> float:
    """ESS of split chains, by Geyer's initial monotone sequence (equations 10 to 13)."""
    halves = draws.reshape(2 * len(draws), -1)
    length = halves.shape[1]
    means = np.add.reduce(halves, 1) / length
    covariances = _autocovariances(halves - means[:, None])
    variance = next(covariances)
    within, total = variance * length / (length - 1), variance + float(_means_and_variances(means)[1])
    if not total > 0:
        return 1.0
    correlations = (1 - (within - covariance) / total for covariance in covariances)
    time, smallest, even = -1.0, math.inf, 1.0
    for _ in range((length - 3) // 2):
        pair = even + next(correlations)
        if pair <= 0:
            break
        smallest = min(smallest, pair)
        time += 2 * smallest
        even = next(correlations)
    return halves.size / max(time + max(even, 0), 1 / math.log10(halves.size))


def split_rhat(draws: Floats) -> float:
    """Equations 1 to 4."""
    halves = draws.reshape(2 * len(draws), -1)
    length = halves.shape[1]
    means, variances = _means_and_variances(halves)
    within, between = float(variances.sum()) / len(halves), float(_means_and_variances(means)[1])
    return math.sqrt((length - 1) / length + between / within) if within > 0 else math.inf


def nested_rhat(draws: Floats) -> Floats:
    """For draws of shape (..., groups, chains, iterations): Margossian et al. (2024), equations 6 to 8."""
    chain_means, variances = _means_and_variances(draws)
    within = variances.mean(axis=-1)
    if draws.shape[-2] > 1:
        within += _means_and_variances(chain_means)[1]
    result: Floats = np.sqrt(1 + _means_and_variances(chain_means.mean(axis=-1))[1] / within.mean(axis=-1))
    return result


def _means_and_variances(draws: Floats) -> tuple[Floats, Floats]:
    """Along the last axis, in half the passes that `mean` and `var` would take."""
    means = np.add.reduce(draws, -1) / draws.shape[-1]
    centred = draws - means[..., None]
    return means, np.vecdot(centred, centred) / (draws.shape[-1] - 1)


def _sort(values: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """The values in order, and the place that each came from.

    A radix sort on 16-bit keys leaves the exact sort little to do. Without SIMD that is twice as quick.
    """
    sample = values[:: max(values.size // 200, 1)]
    low, high = sample.min(), sample.max()
    with np.errstate(all="ignore"):
        keys = ((values - low) * (60_000 / (high - low)) + 2768).clip(0, 65_535).astype(np.uint16)
    order = keys.argsort(kind="stable")
    rough = values[order]
    return np.sort(rough, kind="stable"), order[rough.argsort(kind="stable")]


def _autocovariances(centred: Floats) -> Iterator[float]:
    """The chains' mean autocovariance at lags 0, 1, 2 and so on."""
    length = centred.shape[1]
    for lag in range(min(_DIRECT_LAGS, length)):
        yield float(np.einsum("ij,ij", centred[:, : length - lag], centred[:, lag:])) / centred.size
    padded = 2 ** math.ceil(math.log2(2 * length))
    spectrum = np.fft.rfft(centred, padded)
    power = (spectrum.real**2 + spectrum.imag**2).sum(axis=0)
    yield from (np.fft.irfft(power)[_DIRECT_LAGS:length] / centred.size).tolist()


def _normal_scores(ascending: Floats, order: NDArray[np.intp]) -> Floats:
    """Equation 14, in the draws' own order. Ties, which every rejection makes, share their average rank."""
    (by_rank, by_half_rank), scores = _scores_of_ranks(ascending.size), np.empty(ascending.size)
    scores[order] = by_rank
    repeats = (ascending[1:] == ascending[:-1]).nonzero()[0]
    if repeats.size:
        breaks = (repeats[1:] != repeats[:-1] + 1).nonzero()[0] + 1
        starts, ends = np.append(0, breaks), np.append(breaks, repeats.size)
        shared = by_half_rank[repeats[starts] + repeats[ends - 1] + 1].repeat(ends - starts)
        scores[order[repeats]] = scores[order[repeats + 1]] = shared
    return scores


@lru_cache(maxsize=2)
def _scores_of_ranks(size: int) -> tuple[Floats, Floats]:
    """Of whole ranks, and with the halves between."""
    lower = normal_quantile((np.arange(size) / 2 + 5 / 8) / (size + 1 / 4))
    scores = np.concatenate([lower, -lower[-2::-1]])
    return scores[::2].copy(), scores
