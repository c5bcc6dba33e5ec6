"""What a study of a given size will show, before it is run. docs/planning.md derives it.

Arrays have an axis for each of: the sizes, the true effect, and the spread that the study will find.
"""

from dataclasses import dataclass, replace

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.planning import margins
from priorwise.planning.design import Design
from priorwise.planning.outcomes import Count, Outcome, YesNo

_LEGENDRE_NODES, _LEGENDRE_WEIGHTS = np.polynomial.legendre.leggauss(10)


@dataclass(frozen=True)
class Forecast:
    """One value for each size."""

    higher: Floats  # the chance of rightly settling that group 1 is the higher
    lower: Floats
    wrong: Floats
    width: Floats  # of the 95% interval for the difference, on average

    @property
    def settled(self) -> Floats:
        return self.higher + self.lower


def forecast(
    outcome: Outcome, design: Design, prior_sd: float, units: Floats, cluster_size: Floats
) -> Forecast:
    units, cluster_size = (each[:, None, None] for each in np.broadcast_arrays(units, cluster_size))
    worth = _worth(outcome, design, units, cluster_size)
    found = _findings(outcome, design, units, cluster_size)
    reference = np.array(outcome.reference)
    null_error = np.sqrt(outcome.effect_variance(reference) * (1 / worth[0] + 1 / worth[1]))
    effect, effect_weight = true_effects(outcome, null_error)
    means = outcome.first_mean(effect), reference
    pooled = (worth[0] * means[0] + worth[1] * means[1]) / (worth[0] + worth[1])

    error = np.sqrt(outcome.effect_variance(pooled) * (1 / worth[0] + 1 / worth[1]))
    # The prior narrows the posterior by this factor, and draws its centre in by the square.
    narrowing = np.hypot(1, found.error * error / prior_sd)
    strength = np.sign(effect) * _evidence(outcome, means, pooled, worth)
    up, down = (margins.cdf(sign * strength - found.margin * narrowing) for sign in (1, -1))

    reaches = (
        outcome.reach(mean, found.margin * np.sqrt(outcome.variance(mean) / size) / narrowing)
        for mean, size in zip(means, worth, strict=True)
    )

    def average(values: Floats) -> Floats:
        return np.asarray((effect_weight * found.weight * values).sum(axis=(1, 2)))

    return Forecast(
        higher=average(up * (effect > 0)),
        lower=average(down * (effect < 0)),
        wrong=average(up * (effect <= 0) + down * (effect >= 0)),
        width=average(2 * np.hypot(*reaches)),
    )


def _worth(outcome: Outcome, design: Design, units: Floats, cluster_size: Floats) -> tuple[Floats, Floats]:
    if not isinstance(outcome, Count):
        return design.worth(units, cluster_size)
    if design.is_clustered:
        return replace(design, icc=outcome.between_log_rates(design.icc)).worth(units, cluster_size)
    first, second = replace(design, r2=outcome.removed_by_pretest(design.r2)).worth(units, cluster_size)
    # The log of a mean of few skewed rates varies more than its first-order error says: by a trigamma.
    loss = outcome.dispersion**2 / 2
    return first / (1 + loss / first), second / (1 + loss / second)


def _findings(outcome: Outcome, design: Design, units: Floats, cluster_size: Floats) -> margins.Findings:
    freedoms = design.degrees_of_freedom(units)
    if design.paired:
        return margins.with_one_spread(freedoms[0])
    if design.is_clustered:
        variation = margins.of_clusters(*design.unit_variances(cluster_size))
    elif isinstance(outcome, YesNo):
        return margins.with_known_spread(units)
    elif isinstance(outcome, Count):
        mean = np.full_like(units, (outcome.middle + outcome.reference) / 2)
        variation = margins.of_counts(mean, outcome.dispersion)
        first, second = outcome.spread_information
        freedoms = np.maximum(first * freedoms[0], 1), np.maximum(second * freedoms[1], 1)
    else:
        variation = margins.of_measurements(units)
    sizes = design.units_by_group(units)
    return margins.with_two_spreads(
        freedoms, sizes[1] / (sizes[0] + sizes[1]), variation, design.slope_share(units)
    )


def _evidence(
    outcome: Outcome, means: tuple[Floats, Floats], pooled: Floats, worth: tuple[Floats, Floats]
) -> Floats:
    """The root of the expected deviance of "no difference". For a measurement it is effect / error."""
    first, second = (size * outcome.divergence(mean, pooled) for size, mean in zip(worth, means, strict=True))
    return np.sqrt(np.maximum(2 * (first + second), 0))


def true_effects(outcome: Outcome, error: Floats) -> tuple[Floats, Floats]:
    """Nodes and weights over the hoped-for range, in panels that break where the chance turns sharply."""
    centre, sd = outcome.effect, outcome.effect_sd
    if not outcome.is_range:
        return np.full_like(error, centre), np.ones_like(error)
    ends = np.broadcast_to(np.array([[-5.0], [0], [5]]), (len(error), 3, 1))
    turns = np.clip((np.array([[-6.0], [0], [6]]) * error - centre) / sd, -5, 5)
    edges = np.sort(np.concatenate([ends, turns], axis=1), axis=1)
    half = np.diff(edges, axis=1) / 2
    z = edges[:, :-1] + half * (1 + _LEGENDRE_NODES)
    z, weight = (
        each.reshape(len(error), -1, 1) for each in (z, half * _LEGENDRE_WEIGHTS * np.exp(-z * z / 2))
    )
    return centre + sd * z, weight / weight.sum(axis=1, keepdims=True)
