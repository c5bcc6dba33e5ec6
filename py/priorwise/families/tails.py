"""A normal model is too sure of an SD when the values have long tails. Its draws are spread out to match."""

import math
from collections.abc import Sequence

import numpy as np

from priorwise.families.correction import Correction
from priorwise.numerics.arrays import Floats
from priorwise.tables.samples import Group, Values

DEPARTURE = "The intervals for the SDs and their ratio were widened to allow for the data’s kurtosis."
_NEGLIGIBLE = 1.1
_CORRECTION = Correction(steadying=8, least=0, most=1)


def tail_factors(samples: Sequence[Group]) -> Floats | None:
    """For each, the standard error of log SD over a normal sample's. None if all are near 1."""
    factors = np.array([[_factor(sample) if isinstance(sample, Values) else 1.0] for sample in samples])
    return factors if factors.max() > _NEGLIGIBLE else None


def widened(sds: Floats, centres: Floats, factors: Floats) -> Floats:
    result: Floats = centres * (sds / centres) ** factors
    return result


def _factor(sample: Values) -> float:
    """The fourth moment is taken about the median, since about the mean it is too small for skewed values."""
    if not sample.sd:
        return 1.0
    squares = np.square((sample.ascending - sample.median) / sample.sd)
    kurtosis = float(squares @ squares) * sample.n / (sample.n - 1) ** 2
    return 1 / math.sqrt(_CORRECTION.power(expected=2, seen=kurtosis - 1 + 3 / sample.n, rows=sample.n))
