"""A first look at groups of measurements under a Student t: its fit at each of several ν, and its power."""

from dataclasses import dataclass

import numpy as np

from priorwise.families.correction import Correction
from priorwise.numerics.arrays import Flags, Floats
from priorwise.numerics.special import log_gamma_half_step

NU_RATE = 0.1
_EXCESSES = np.geomspace(0.04, 40, 11)  # of ν over its least
_STEPS = 12
CORRECTION = Correction(steadying=8, least=0.1, most=1)


@dataclass(frozen=True)
class RobustShape:
    """`locations` and `scales` are by group and ν. Given ν ≥ 1 they are unique (Kent and Tyler 1991)."""

    excesses: Floats
    locations: Floats
    scales: Floats
    log_masses: Floats  # of each ν
    powers: Floats  # for each group, as a column


def find_shape(values: Floats, weights: Floats, start: Floats, floor: float, least_nu: float) -> RobustShape:
    """`values` and `weights` are by group and node, centred near 0, with `start` a rough scale for each."""
    nu, sizes = least_nu + _EXCESSES, weights.sum(axis=1)
    location, variance = np.zeros((len(values), nu.size)), start[:, None] ** 2 * np.ones(nu.size)
    least = np.maximum(floor, 1e-3 * start[:, None]) ** 2
    # The quicker form of EM, of Kent, Tyler and Vardi (1994).
    for _ in range(_STEPS):
        squares = (values - location[:, None]) ** 2
        pulls = weights / (squares + (nu * variance)[:, None])
        total = np.add.reduce(pulls, 1)
        location = np.add.reduce(pulls * values, 1) / total
        variance = np.maximum(np.add.reduce(pulls * squares, 1) / total, least)
    z = (values - location[:, None]) / np.sqrt(variance)[:, None]
    fits = sizes * (log_gamma_half_step(nu / 2)[0] - np.log(nu * variance) / 2)
    fits -= (nu + 1) / 2 * np.add.reduce(weights * np.log1p(z * z / nu), 1)
    # A wider scale leaves its location more room.
    log_masses = np.add.reduce(fits + np.log(variance) / 2) + np.log(_EXCESSES) - NU_RATE * _EXCESSES
    shares = np.exp(log_masses - log_masses.max())
    inflations = _inflations(z, weights, nu, variance > least) @ (shares / shares.sum())
    powers = np.clip(1 / inflations, CORRECTION.least, CORRECTION.most)
    return RobustShape(_EXCESSES, location, np.sqrt(variance), log_masses, powers[:, None])


def _inflations(z: Floats, weights: Floats, nu: Floats, is_scale_free: Flags) -> Floats:
    """The sandwich variance of each location, over the variance that the t itself would give it.

    On skewed data the location moves with the scale, so the scale's score is taken out of the location's.
    """
    share = z * z / (nu + z * z)
    pull = (nu + 1) / (nu + z * z)
    own, crossed, of_scale = (
        np.add.reduce(weights * each, 1)
        for each in (pull * (1 - 2 * share), 2 * pull * z * (1 - share), 2 * (nu + 1) * share * (1 - share))
    )
    slope = np.where(is_scale_free, crossed / np.maximum(of_scale, 1e-9), 0)
    scores = pull * z - slope[:, None] * ((nu + 1) * share - 1)
    steadying = CORRECTION.steadying * (nu + 1) / (nu + 3)
    information = np.maximum(own - slope * crossed, 0)
    result: Floats = (np.add.reduce(weights * scores**2, 1) + steadying) / (information + steadying)
    return result
