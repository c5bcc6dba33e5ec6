"""Vectorised special functions, written for few NumPy calls. SciPy is not available in the page."""

import math
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from priorwise.numerics.arrays import Floats

Z_95 = 1.959963984540054

# Stirling's series in 1/z^2, highest power first (DLMF 5.11.1 and 5.11.2). Good to 1e-12 from z = 8.
_LOG_GAMMA_SERIES = (1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12)
_DIGAMMA_SERIES = (1 / 132, -1 / 240, 1 / 252, -1 / 120, 1 / 12)
_HALF_STEP_SERIES = (17 / 14336, -1 / 640, 1 / 192, -1 / 8)
_HALF_STEP_SLOPE_SERIES = (-17 / 2048, 1 / 128, -1 / 64, 1 / 8)
_LOG_ROOT_TWO_PI = 0.5 * math.log(2 * math.pi)
_QUANTILE_TABLE_EDGE = 8.5
# In log x. Beyond the edge, the remainder of Stirling's formula is a straight line.
_REMAINDER_EDGE, _REMAINDER_CELLS_A_UNIT = 28, 128


def log_gamma_and_digamma(x: ArrayLike) -> tuple[Floats, Floats]:
    """log Γ(x) and its derivative, for 0 < x < 1e38."""
    z, log_z, value, slope = _stirling(np.asarray(x, dtype=float))
    return value + ((z - 0.5) * log_z - z + _LOG_ROOT_TWO_PI), slope + log_z


def stirling_remainder(log_x: Floats) -> tuple[Floats, Floats]:
    """log Γ(x) − x log x + x − log √(2π), to 1e-9, and its derivative in log x, to 1e-6.

    A table of parabolas gives it in a quarter of the time that log Γ takes.
    """
    cells = ((log_x + _REMAINDER_EDGE) * _REMAINDER_CELLS_A_UNIT).astype(np.intp)
    parabolas = _remainder_table().take(cells, axis=0, mode="clip")
    bend = parabolas[..., 2] * log_x
    rise = parabolas[..., 1] + bend
    return parabolas[..., 0] + rise * log_x, rise + bend


def log_rising_factorial(x: Floats, steps: Floats) -> tuple[Floats, Floats]:
    """log Γ(x + steps) − log Γ(x) and its derivative in x, without the cancellation of two large logs.

    `steps` varies along axis 1, where `x` has length 1, and its first must be 0.
    """
    z, log_z, value, slope = _stirling(x + steps)
    rise = np.log1p(steps / z[:, :1])
    value += (z[:, :1] - 0.5) * rise - value[:, :1] + steps * (log_z - 1.0)
    return value, slope - slope[:, :1] + rise


def digamma(x: ArrayLike) -> Floats:
    return log_gamma_and_digamma(x)[1]


def log_gamma_half_step(x: Floats) -> tuple[Floats, Floats]:
    """log Γ(x + ½) − log Γ(x) and its derivative, to 1e-8, without the cancellation of two large logs."""
    # Paired from the ends inwards, x...(x+3) is u(u+2), and (x+½)...(x+3½) is v(v+2).
    u = x * (x + 3.0)
    v = u + x + 1.75
    lower, upper = u * (u + 2.0), v * (v + 2.0)
    z = x + 4.0
    inverse = np.reciprocal(z)
    inverse_squared = inverse * inverse
    value = np.log(np.sqrt(z) * lower / upper) + inverse * _polynomial(_HALF_STEP_SERIES, inverse_squared)
    slope = 4.0 * ((u + 1.0) * (x + 1.5) / lower - (v + 1.0) * (x + 2.0) / upper) + 0.5 * inverse
    return value, slope + inverse_squared * _polynomial(_HALF_STEP_SLOPE_SERIES, inverse_squared)


def expit(x: ArrayLike) -> Floats:
    """The logistic function 1 / (1 + exp(-x))."""
    result: Floats = np.reciprocal(1.0 + np.exp(np.minimum(np.negative(x, dtype=float), 709.0)))
    return result


def logit(p: ArrayLike) -> Floats:
    p = np.asarray(p, dtype=float)
    result: Floats = np.log(p / (1 - p))
    return result


def softplus(x: ArrayLike) -> Floats:
    """log(1 + exp(x))."""
    result: Floats = np.logaddexp(0.0, x)
    return result


def normal_cdf(x: ArrayLike) -> Floats:
    erfc = np.frompyfunc(math.erfc, 1, 1)
    return np.asarray(0.5 * erfc(np.asarray(x, dtype=float) / -math.sqrt(2)), dtype=float)


def normal_quantile(p: ArrayLike) -> Floats:
    """The inverse of `normal_cdf`, to 1e-12 for p from 1e-16 to 1 - 1e-16."""
    p = np.asarray(p, dtype=float)
    tail = np.minimum(p, 1 - p)
    grid, cdf, density = _normal_table()
    nearest = np.minimum(np.searchsorted(cdf, tail), grid.size - 1)
    # The quantile function's Taylor series about the nearest tabulated point.
    z, step = grid[nearest], (tail - cdf[nearest]) / density[nearest]
    zz = z * z
    quintic = (7 + zz * (46 + 24 * zz)) / 120
    series = z / 2 + step * ((1 + 2 * zz) / 6 + step * (z * (7 + 6 * zz) / 24 + step * quintic))
    result: Floats = np.copysign(z + step * (1 + step * series), p - 0.5)
    return result


def _stirling(x: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """z = x + 8, log z, and what log Γ(x) and its derivative add to their leading terms in z."""
    # x(x+1)...(x+7), paired from the ends inwards, is u(u+12) × (u+6)(u+10).
    z = x + 8.0
    u = x * (z - 1.0)
    middle = u + 6.0
    outer, inner = u * (u + 12.0), middle * (u + 10.0)
    inverse = np.reciprocal(z)
    inverse_squared = inverse * inverse
    value = inverse * _polynomial(_LOG_GAMMA_SERIES, inverse_squared) - np.log(outer * inner)
    slope = inverse * (-0.5 - inverse * _polynomial(_DIGAMMA_SERIES, inverse_squared))
    slope -= (4.0 * x + 14.0) * (middle / outer + (u + 8.0) / inner)
    return z, np.log(z), value, slope


@cache
def _remainder_table() -> Floats:
    """Each cell's parabola through its ends and its middle, as coefficients of 1, log x and its square."""
    half = 0.5 / _REMAINDER_CELLS_A_UNIT
    grid = np.arange(-_REMAINDER_EDGE, _REMAINDER_EDGE + half, half)
    x = np.exp(grid)
    _, log_z, value, _ = _stirling(x)
    remainder = value + (x - 0.5) * np.log1p(8 / x) + 8 * (log_z - 1) - grid / 2
    left, middle, right, centres = remainder[:-2:2], remainder[1::2], remainder[2::2], grid[1::2]
    slope, bend = (right - left) / (2 * half), (right + left - 2 * middle) / (2 * half**2)
    bend[[0, -1]] = 0
    return np.column_stack([middle - centres * (slope - bend * centres), slope - 2 * bend * centres, bend])


@cache
def _normal_table() -> tuple[Floats, Floats, Floats]:
    grid = np.linspace(-_QUANTILE_TABLE_EDGE, 0, 4096)
    return grid, normal_cdf(grid), np.exp(-0.5 * grid * grid - _LOG_ROOT_TWO_PI)


def _polynomial(coefficients: tuple[float, ...], x: Floats) -> Floats:
    total = coefficients[0] * x
    for coefficient in coefficients[1:-1]:
        total += coefficient
        total *= x
    total += coefficients[-1]
    return total
