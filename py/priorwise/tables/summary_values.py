"""The numbers that people put under a column, and whether a written value is one of them."""

import math

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.numerics.compression import tally
from priorwise.numerics.order import sorted_quantile


def centres(values: Floats) -> list[float]:
    """The mean and, where it is not a balance of signs, the sum."""
    total = float(values.sum())
    return [total / values.size, *([total] if values.min() >= 0 else [])]


def spreads(values: Floats) -> list[float]:
    """n, the SD of either kind, the variance and the standard error."""
    size, sd = values.size, float(values.std(ddof=1))
    return [size, sd, sd**2, sd / math.sqrt(size), sd * math.sqrt(1 - 1 / size)]


def landmarks(values: Floats) -> list[float]:
    """The ends, quartiles, mode and ranges. These look like the data, so a match says little."""
    ascending = np.sort(values, kind="stable")  # one pass, if all but a few are in order
    low, first, median, third, high = (sorted_quantile(ascending, quarter / 4) for quarter in range(5))
    distinct = tally(ascending)
    most = distinct.weights.max()
    modes = distinct.values[distinct.weights == most].tolist() if most > 1 else []
    return [low, first, median, third, high, high - low, third - first, *modes[:5]]


def last_digit(value: float) -> float:
    """The place of a value's last written digit, such as 0.01. Beyond nine figures is rounding error."""
    written = np.format_float_positional(value, precision=9, fractional=False, trim="-")
    return 10.0 ** -len(written.partition(".")[2][:100])


def shows(value: float, statistics: list[float]) -> list[float]:
    """Those of the statistics that could be written as `value`."""
    leeway = 0.501 * last_digit(value)
    return [each for each in statistics if abs(value - each) <= leeway]
