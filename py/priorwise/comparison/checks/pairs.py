"""Every pair of groups, and which directions hold once all of them have been looked at."""

from itertools import combinations

import numpy as np

from priorwise.families.quantities import SETTLED
from priorwise.numerics.arrays import Floats

Pair = tuple[int, int]


def all_pairs(count: int) -> list[Pair]:
    """Those against the reference, which is the last group, come first."""
    return [*((row, count - 1) for row in range(count - 1)), *combinations(range(count - 1), 2)]


def settled_pairs(links: Floats) -> set[Pair]:
    """From the draws of each group's location.

    As in Tukey's method, every pair's interval is widened by one factor, until all of them together hold 95%
    of the draws. A pair is settled if its interval still leaves out no difference.
    """
    distances = {}
    farthest = np.zeros(links.shape[1])
    for first, second in all_pairs(len(links)):
        draws = links[first] - links[second]
        centre, sd = float(draws.mean()), float(draws.std())
        np.maximum(farthest, np.abs(draws - centre) / sd, out=farthest)
        distances[first, second] = abs(centre) / sd
    reach = np.quantile(farthest, 2 * SETTLED - 1) if len(distances) > 1 else 0
    return {pair for pair, distance in distances.items() if distance >= reach}
