"""Unit-free measures of a difference."""

import numpy as np

from priorwise.families.observed import Observed
from priorwise.families.quantities import Quantity
from priorwise.numerics.arrays import Floats
from priorwise.numerics.special import normal_cdf

HEDGES_G = Quantity(
    "hedges_g",
    "Hedges’ g",
    "The difference between the averages, over the total SD of the outcome within a group.",
)


def hedges_g(
    observed: Observed, difference: Floats, total_sd: Floats | None, rng: np.random.Generator
) -> Floats:
    """From draws of the difference between the means and, where the model has its own, of the SD."""
    if total_sd is None:
        log_sd = observed.log_sd.alongside(observed.difference, difference, rng)
        # With two or three values, a t's tails would overflow.
        total_sd = np.exp(log_sd.clip(observed.log_sd.value - 30, observed.log_sd.value + 30))
    return difference / total_sd * small_sample_correction(observed.degrees)


def small_sample_correction(degrees: float) -> float:
    return 1 - 3 / max(4 * degrees - 1, 4)


def chance_of_superiority(observed: Observed, difference: Floats, rng: np.random.Generator) -> Floats:
    """From the data's ranks, so that it holds whatever their shape."""
    return normal_cdf(observed.superiority.alongside(observed.difference, difference, rng))


def superiority(names: tuple[str, str], paired: bool = False, noun: str = "the values") -> Quantity:
    first, second = names
    meaning = (
        f"{first} is the higher in a new pair"
        if paired
        else f"one picked at random from {first} is higher than one from {second}, ties counting half"
    )
    help = f"The chance that {meaning}. 50% means no difference."
    return Quantity(
        "prob_superiority",
        "Probability of superiority",
        help,
        "superiority",
        noun,
        is_fraction=True,
        is_plural=True,
    )
