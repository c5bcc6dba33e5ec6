"""A first look at each group of counts, at its rough rate: its dispersion, extra zeros and weight."""

import math
from dataclasses import dataclass

import numpy as np

from priorwise.families.correction import Correction
from priorwise.families.priors import jeffreys_share
from priorwise.families.shortcuts.compressed import Nodes
from priorwise.families.shortcuts.negative_binomial import Likelihood, NegativeBinomial, overall_dispersion
from priorwise.numerics.arrays import Floats
from priorwise.numerics.special import expit, logit, softplus
from priorwise.sampling.start import approximate

_LARGEST_DISPERSION_SOUGHT = 20
_LARGEST_WEIGHT = 3
# The rise in log likelihood that earns a group extra zeros. A plain group reaches it about 1 time in 40.
# With more than two groups it rises, so that one of them reaches it by chance no more often.
_EVIDENCE_FOR_ZEROS = 2.0
_FEWEST_ABOVE_ZERO = 3  # fewer cannot show how the other rows vary


@dataclass(frozen=True)
class CountShape:
    """Each array has a value for each group."""

    dispersions: Floats
    zero_log_odds: Floats  # minus infinity for a group without extra zeros
    weights: Floats


def find_shape(likelihood: NegativeBinomial, rates: Floats, least_dispersions: Floats) -> CountShape:
    nodes, log_rates = likelihood.compress(1.0), np.log(rates)[:, None]
    plain = _likeliest_dispersions(likelihood, nodes, log_rates, least_dispersions)
    dispersions, zero_log_odds = plain, np.full(plain.shape, -np.inf)
    without = _at_overall_rate(likelihood, nodes, log_rates, plain, np.full(plain.shape, -30.0))
    above_zero = np.array([[np.count_nonzero(counts)] for counts in likelihood.counts])
    is_candidate = (without.zero_log_odds > 0) & (above_zero >= _FEWEST_ABOVE_ZERO)
    if is_candidate.any():
        among_the_rest, log_odds = _likeliest_with_zeros(likelihood, nodes, log_rates, plain)
        inflated = _at_overall_rate(likelihood, nodes, log_rates, among_the_rest, log_odds)
        needed = _EVIDENCE_FOR_ZEROS + math.log(rates.size / 2)
        has_zeros = is_candidate & (inflated.value - without.value > needed)
        dispersions = np.where(has_zeros, among_the_rest, plain)
        zero_log_odds = np.where(has_zeros, log_odds, -np.inf)
    overall = overall_dispersion(dispersions, zero_log_odds)[:, 0]
    weights = [
        _weight(likelihood.counts[row], rates[row] * likelihood.exposures[row], overall[row])
        for row in range(rates.size)
    ]
    return CountShape(dispersions[:, 0], zero_log_odds[:, 0], np.array(weights))


def _likeliest_dispersions(
    likelihood: NegativeBinomial, nodes: Nodes, log_rates: Floats, least: Floats
) -> Floats:
    """By a search on a grid that closes in twice."""
    places = np.linspace(-1, 1, 33)
    low, high = np.log(least), math.log(_LARGEST_DISPERSION_SOUGHT)
    centre, reach = (low + high) / 2, (high - low) / 2
    for _ in range(3):
        grid = centre + reach * places
        value = likelihood.log_likelihood(nodes, log_rates, np.exp(grid)).value - np.exp(grid)
        centre, reach = np.take_along_axis(grid, value.argmax(axis=1)[:, None], axis=1), reach / 16
    result: Floats = np.exp(centre)
    return result


@np.errstate(all="ignore")  # Newton's method tries steps that overflow, and refuses them
def _likeliest_with_zeros(
    likelihood: NegativeBinomial, nodes: Nodes, log_rates: Floats, plain: Floats
) -> tuple[Floats, Floats]:
    """The dispersions and the log odds of an extra zero. Their priors keep both finite."""

    def log_density(position: Floats) -> tuple[Floats, Floats]:
        log_dispersion, log_odds = np.split(position, 2)
        dispersion = np.exp(log_dispersion)
        found = _at_overall_rate(likelihood, nodes, log_rates, dispersion, log_odds)
        prior, prior_slope = jeffreys_share(log_odds)
        value = found.value + log_dispersion - dispersion + prior
        slopes = [1 + dispersion * (found.dispersion - 1), found.zero_log_odds + prior_slope]
        return np.add.reduce(value), np.concatenate(slopes)

    shares = np.array([(np.sum(counts == 0) + 0.5) / (counts.size + 1) for counts in likelihood.counts])
    guess = np.concatenate([np.log(plain[:, 0] / 2), logit(0.8 * shares)])
    centre = approximate(log_density, guess, np.full(guess.size, 0.3))[0][:, None]
    return np.exp(centre[: shares.size]), centre[shares.size :]


def _at_overall_rate(
    likelihood: NegativeBinomial, nodes: Nodes, log_rates: Floats, dispersion: Floats, log_odds: Floats
) -> Likelihood:
    """With the rate over all rows held still, so that more extra zeros mean a higher rate in the rest."""
    found = likelihood.log_likelihood(nodes, log_rates + softplus(log_odds), dispersion, log_odds)
    return found._replace(zero_log_odds=found.zero_log_odds + expit(log_odds) * found.log_rate)


def _weight(counts: Floats, means: Floats, dispersion: float) -> float:
    """The power of a group's likelihood that gives its rate the right standard error.

    A negative binomial learns its dispersion mostly from the small counts, and cannot vary less than a
    Poisson. A long or a short tail then misstates the variance. The sandwich estimate corrects it.
    """
    damping = 1 / (1 + dispersion**2 * means)
    scores, expected = (counts - means) * damping, means @ damping
    return count_correction(counts.sum()).power(float(expected), float(scores @ scores), counts.size)


def count_correction(events: float) -> Correction:
    """Counts that barely vary, or a group's handful of events, must not pass for great precision."""
    return Correction(steadying=1, least=0, most=min(_LARGEST_WEIGHT, 1 + float(events) / 20))
