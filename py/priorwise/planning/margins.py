"""The margin of error that the fit will report, over the spreads that a study might find.

It is not a t interval's. The fit gives each group a spread of its own, and knows that clusters and counts
vary at least by chance. So this follows its posterior of the two groups' variances, by quadrature.

Variances are in units of the true one, and margins in true standard errors. Arrays have an axis for the
sizes, one of length 1, and one for what the study finds.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from priorwise.designs.spreads import KNEE, LOG_RATIO_SD
from priorwise.families.quantities import SETTLED
from priorwise.numerics.arrays import Floats
from priorwise.numerics.special import Z_95, normal_cdf

Pair = tuple[Floats, Floats]

_CDF_EDGE, _CDF_STEPS_A_UNIT = 8, 250
_CDF = normal_cdf(np.linspace(-_CDF_EDGE, _CDF_EDGE, 2 * _CDF_EDGE * _CDF_STEPS_A_UNIT + 1))
_CDF_RISES = np.diff(_CDF, append=1)
_SPREAD_STEPS = np.linspace(0, 1, 40)
# The margin is dear and smooth, so it is found at these spreads and interpolated.
_KNOTS = [0, 12, 20, 25, 29, 32, 35, 39]
_MIDPOINTS = (np.arange(16)[:, None] + 0.5) / 16
_RATIO_STEPS = np.linspace(-3.9, 3.9, 7)  # in posterior SDs
_WIDEST_CLUSTER_SD = 3.0  # in the outcome's SDs
_NO_NOISE = 1e-12


@dataclass(frozen=True)
class Variation:
    """A unit's variance is `noise`, which the fit knows, and an excess, which it learns."""

    noise: Floats
    # Of the logs of the two groups' excesses, given the excesses and the noise.
    log_prior: Callable[[Pair, Floats], Floats]
    is_scale_free: bool = False
    is_sandwiched: bool = False  # whether the fit scales its likelihood to the variance that it finds


def of_measurements(units: Floats) -> Variation:
    """The default prior on the ratio of spreads follows the data. It is about as wide as the clusters'."""
    return Variation(np.full_like(units, _NO_NOISE), lambda excess, _: _unequal(excess), is_scale_free=True)


def of_clusters(between: float, within: Floats) -> Variation:
    """With the prior of designs/spreads.py. The arguments are shares of the outcome's variance."""
    whole = _spread_out(between + within)

    def log_prior(excess: Pair, noise: Floats) -> Floats:
        knees = np.log(excess[0] * excess[1] / (excess[0] + KNEE**2 * noise) / (excess[1] + KNEE**2 * noise))
        return _unequal(excess) + knees / 4 - (excess[0] + excess[1]) * whole / (4 * _WIDEST_CLUSTER_SD**2)

    return Variation(within / (between + within), log_prior)


def of_counts(mean: Floats, dispersion: float) -> Variation:
    """Each group's dispersion is Exponential(1)."""
    whole = 1 / mean + dispersion**2

    def log_prior(excess: Pair, _: Floats) -> Floats:
        first, second = (np.sqrt(each * _spread_out(whole)) for each in excess)
        return np.asarray(np.log(first * second) - first - second)

    return Variation(1 / mean / whole, log_prior, is_sandwiched=True)


@dataclass(frozen=True)
class Findings:
    margin: Floats  # half the 95% interval
    error: Floats  # the estimated standard error
    weight: Floats


def with_known_spread(units: Floats) -> Findings:
    return Findings(np.full_like(units, Z_95), np.ones_like(units), np.ones_like(units))


def with_one_spread(freedom: Floats) -> Findings:
    """A t interval."""
    spread, weight = _found_spreads(freedom)
    return Findings(_mixture_quantile(1 / spread, weight) * spread, spread, weight)


def with_two_spreads(
    freedoms: Pair, first_share: Floats, variation: Variation, slope_share: Floats
) -> Findings:
    """The shares are of the variance of the difference: group 1's, and that from a pretest's slope."""
    spread, weight = _found_spreads(freedoms[0] + freedoms[1])
    # Where one spread serves for all, more ratios can be afforded.
    knots, ratios = ([_KNOTS[-3]], 4) if variation.is_scale_free else (_KNOTS, 2)
    from_knots = np.array(
        [np.interp(np.arange(_SPREAD_STEPS.size), knots, row) for row in np.eye(len(knots))]
    )
    found = []
    for (first, second), chance in _found_inequalities(freedoms, ratios):
        pooled = spread[..., knots]
        margin = _margin(
            (first * pooled**2, second * pooled**2), freedoms, first_share, variation, slope_share
        )
        error = np.sqrt(first_share * first + (1 - first_share) * second) * spread
        found.append((np.exp(np.log(margin / pooled) @ from_knots) * spread, error, chance * weight))
    return Findings(*(np.concatenate(each, axis=-1) for each in zip(*found, strict=True)))


def cdf(x: Floats) -> Floats:
    """The normal's, to 1e-6."""
    place = (np.clip(x, -_CDF_EDGE, _CDF_EDGE) + _CDF_EDGE) * _CDF_STEPS_A_UNIT
    below = place.astype(np.intp)
    return np.asarray(_CDF[below] + _CDF_RISES[below] * (place - below))


def _found_spreads(freedom: Floats) -> Pair:
    """Nodes and weights for an estimated SD over the true one: the trapezoid rule in log χ²."""
    reach = _reach(freedom)
    log_variance = -reach + _SPREAD_STEPS * (reach + np.log1p(reach))
    weight = np.exp(freedom / 2 * (log_variance - np.expm1(log_variance)))
    return np.exp(log_variance / 2), weight / weight.sum(axis=-1, keepdims=True)


def _found_inequalities(freedoms: Pair, count: int) -> list[tuple[Pair, Floats]]:
    """Each group's found variance over the pooled one, and its weight, for an even `count` of cases.

    Group 1's part of the sum of squares has a beta distribution. This is its Gauss-Jacobi rule.
    """
    first, second = (each[..., None] / 2 for each in freedoms)
    total, mean, k = first + second, freedoms[0] / (freedoms[0] + freedoms[1]), np.arange(1, count)
    reach = 2 * k + total - 2
    centres = 0.5 + (first - second) * (total - 2) / (2 * reach * (reach + 2))
    # The last factor is 1 at the first step, where it could be 0 / 0.
    links = k * (k + first - 1) * (k + second - 1) / (reach**2 * (reach + 1))
    links[..., 1:] *= (k + total - 2)[..., 1:] / (reach - 1)[..., 1:]
    matrix = np.concatenate([mean[..., None], centres], axis=-1)[..., None] * np.eye(count)
    matrix[..., k, k - 1] = np.sqrt(links)
    parts, vectors = np.linalg.eigh(matrix)
    copies = 2 if np.array_equal(*freedoms) else 1  # equal groups mirror each other
    return [
        ((parts[..., i] / mean, (1 - parts[..., i]) / (1 - mean)), copies * vectors[..., 0, i] ** 2)
        for i in range(count // copies)
    ]


def _margin(
    found: Pair, freedoms: Pair, first_share: Floats, variation: Variation, slope_share: Floats
) -> Floats:
    """Two more axes hold the excesses' geometric mean, as designs/spreads.py's w, and their log ratio."""
    (found_1, found_2), (freedom_1, freedom_2) = (map(_spread_out, pair) for pair in (found, freedoms))
    noise, share = _spread_out(variation.noise), _spread_out(first_share)
    typical, freedom = np.sqrt(found_1 * found_2), 4 / (1 / freedom_1 + 1 / freedom_2)
    reach = _reach(freedom)
    ends = np.maximum(typical / (1 + reach) / noise, 1), np.maximum(typical / noise, 1) * np.exp(reach)
    low, high = (np.arccosh(np.sqrt(end)) for end in ends)
    w = low + (high - low) * _MIDPOINTS
    common = noise * np.sinh(w) ** 2
    felt = common / (common + noise)  # how much of a change in the excess shows in the variance
    precision = LOG_RATIO_SD**-2 + freedom / 2 * felt**2
    log_ratio = freedom / 4 * felt * np.log(found_1 / found_2) / precision + _RATIO_STEPS / np.sqrt(precision)
    excess = common * np.exp(log_ratio), common * np.exp(-log_ratio)
    first, second = noise + excess[0], noise + excess[1]
    misfit = freedom_1 * (np.log(first) + found_1 / first) + freedom_2 * (np.log(second) + found_2 / second)
    log_weight = variation.log_prior(excess, noise) - misfit / 2 - np.log(felt * precision) / 2
    if variation.is_sandwiched:
        first, second = first * np.minimum(found_1 / noise, 1), second * np.minimum(found_2 / noise, 1)
    variance = share * first + (1 - share) * second
    if slope_share.any():
        # The slope is learnt mostly from the less varied group, which gives up more of its freedom for it.
        of_slope = 1 / ((1 - share) / first + share / second)
        log_weight += np.log(of_slope / np.sqrt(first * second)) / 2
        variance += _spread_out(slope_share) * (of_slope - variance)
    log_weight, variance = (each.reshape(*each.shape[:3], -1) for each in (log_weight, variance))
    weight = np.exp(log_weight - log_weight.max(axis=-1, keepdims=True))
    return _mixture_quantile(np.sqrt(variance), weight / weight.sum(axis=-1, keepdims=True))[..., 0]


def _spread_out(values: Floats) -> Floats:
    return values[..., None, None]


def _unequal(excess: Pair) -> Floats:
    return np.asarray(-0.5 * (np.log(excess[0] / excess[1]) / (2 * LOG_RATIO_SD)) ** 2)


def _reach(freedom: Floats) -> Floats:
    """How far a log χ² stretches on its long side, before its density is negligible."""
    return 24 / freedom + np.sqrt(48 / freedom)


def _mixture_quantile(sd: Floats, weight: Floats) -> Floats:
    """Where a mixture of centred normals, along the last axis, reaches `SETTLED`. Newton's method."""
    x = Z_95 / (weight / sd).sum(axis=-1, keepdims=True)
    is_open = np.ones(x.shape, dtype=bool)  # so that no size's result depends on the others asked with it
    for _ in range(12):
        z = x / sd
        density = (weight * np.exp(-0.5 * z * z) / sd).sum(axis=-1, keepdims=True) / np.sqrt(2 * np.pi)
        step = (SETTLED - (weight * cdf(z)).sum(axis=-1, keepdims=True)) / density
        x = x + step * is_open
        is_open &= step > 1e-3 * x
        if not is_open.any():
            break
    return np.asarray(x)
