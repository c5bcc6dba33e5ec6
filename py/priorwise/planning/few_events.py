"""A small yes/no study's chances, summed over every table that it could give.

So few tables are possible that the chance of settling is a sawtooth in the size, several points deep, of
which the closed form gives only the trend.
"""

import math
from dataclasses import replace

import numpy as np

from priorwise.families.priors import Normal, StudentT
from priorwise.families.quantities import SETTLED
from priorwise.numerics.arrays import Floats
from priorwise.planning.forecast import Forecast, true_effects
from priorwise.planning.outcomes import YesNo
from priorwise.planning.request import Request

_MOST_VARIANCE = 30  # of a group's count; beyond it the teeth are shallow
_MOST_NODES = 250
_NODES_PER_SD = 2.5
_LEVEL_PRIOR = StudentT(3, 0, 2)  # the binary family's, on the average log odds


def refined(request: Request, sizes: tuple[int, int], trend: Forecast) -> Forecast:
    """`trend` itself for any other study. Loss, clusters and a pretest each smooth the teeth away."""
    outcome, design = request.outcome, request.design
    if not isinstance(outcome, YesNo) or design.is_clustered or design.has_pretest or design.loss:
        return trend
    variance = min(n * p * (1 - p) for n, p in zip(sizes, (outcome.middle, outcome.reference), strict=True))
    if variance > _MOST_VARIANCE:
        return trend
    effect, weight = (
        each.ravel() for each in true_effects(outcome, np.full((1, 1, 1), (2 / variance) ** 0.5))
    )
    effect, weight = effect[weight > 1e-5], weight[weight > 1e-5]
    chances = outcome.first_mean(effect), np.array([outcome.reference])
    # On the arcsine scale every table's posterior is about as wide, so an even grid serves them all.
    reaches = [
        np.arcsin(np.sqrt(p)) + np.array([[-4], [4]]) / math.sqrt(n)
        for n, p in zip(sizes, chances, strict=True)
    ]
    low, high = (
        max(min(each.min() for each in reaches), 0),
        min(max(each.max() for each in reaches), np.pi / 2),
    )
    nodes = max(math.ceil((high - low) * 2 * math.sqrt(max(sizes)) * _NODES_PER_SD), 60)
    is_prior_resolved = request.prior_sd > 2 * (high - low) / nodes / math.sqrt(variance / max(sizes))
    if nodes > _MOST_NODES or not is_prior_resolved:
        return trend
    angles = low + (high - low) * (np.arange(nodes) + 0.5) / nodes
    counts = [_likely_counts(n, p) for n, p in zip(sizes, chances, strict=True)]
    higher = _probability_higher(counts, sizes, angles, request.prior_sd)
    first, second = (_binomial(k, n, p) for k, n, p in zip(counts, sizes, chances, strict=True))
    up, down = (weight * (first.T @ (side >= SETTLED) @ second)[:, 0] for side in (higher, 1 - higher))
    return replace(
        trend,
        higher=np.array([up[effect > 0].sum()]),
        lower=np.array([down[effect < 0].sum()]),
        wrong=np.array([up[effect <= 0].sum() + down[effect >= 0].sum()]),
    )


def _likely_counts(n: int, chances: Floats) -> Floats:
    reach = 4.5 * np.sqrt(n * chances * (1 - chances)) + 2
    return np.arange(max(int(np.min(n * chances - reach)), 0), min(int(np.max(n * chances + reach)), n) + 1.0)


def _binomial(counts: Floats, n: int, chances: Floats) -> Floats:
    """A row for each count and a column for each chance."""
    ways = np.array([[math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)] for k in counts])
    return np.asarray(
        np.exp(ways + np.outer(counts, np.log(chances)) + np.outer(n - counts, np.log1p(-chances)))
    )


def _probability_higher(
    counts: list[Floats], sizes: tuple[int, int], angles: Floats, prior_sd: float
) -> Floats:
    """The posterior probability that group 1 is the higher, for every pair of counts."""
    log_odds = 2 * np.log(np.tan(angles))
    log_prior = (
        Normal(prior_sd).log_density(log_odds[:, None] - log_odds)[0]
        + _LEVEL_PRIOR.log_density((log_odds[:, None] + log_odds) / 2)[0]
    )
    prior = np.exp(log_prior)
    first, second = (
        _binomial(k, n, np.sin(angles) ** 2) / np.sin(2 * angles) for k, n in zip(counts, sizes, strict=True)
    )
    above = np.tril(prior) - np.diag(np.diag(prior)) / 2
    higher, lower = first @ above @ second.T, first @ above.T @ second.T
    return np.asarray((higher + 1e-300) / (higher + lower + 2e-300))
