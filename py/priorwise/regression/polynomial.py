"""A function of the parameters that is nearly quadratic, fitted to its gradient at some posterior draws.

To the quadratic are added cubes and fourth powers along a few directions, chosen one by one for what they
explain. They level off far from the draws, and a wall there keeps the chains from straying.
"""

import math
from itertools import combinations, product

import numpy as np

from priorwise.numerics.arrays import Floats, Indices
from priorwise.regression.search import Peak

_LEVELS_OFF = 10.0  # SDs from the centre
_NEAREST_WALL = 7.0
_MOST_COMBINED = 10  # coordinates whose sums and differences are directions too
_MANY_DRAWS = 200  # enough for triples of them
_MOST_POWERS = 80
_WORTH_A_POWER = 2e-4  # of mean squared gradient


class Polynomial:
    def __init__(self, cloud: Floats, points: Floats, gradients: Floats, order: Indices) -> None:
        """`cloud` shows where the posterior is. `order` puts the coordinates that interact most first."""
        size, count = points.shape
        self.centre = cloud.mean(axis=1, keepdims=True)
        whitening = Peak(self.centre, np.cov(cloud)).whitening
        self.inverse = np.linalg.inv(whitening)
        places, slopes = self.inverse @ (points - self.centre), whitening.T @ gradients
        reach = np.abs(self.inverse @ (cloud - self.centre)).max(axis=1, keepdims=True)
        self.wall = np.maximum(1.3 * reach, _NEAREST_WALL)
        basis = np.vstack([np.ones(count), places])
        projection = np.linalg.solve(basis @ basis.T, basis).T

        is_rich = count >= _MANY_DRAWS or size <= 6
        directions = _directions(whitening, order[:_MOST_COMBINED], 3 if is_rich else 2)
        rest = slopes - slopes @ projection @ basis
        if size > _MOST_COMBINED:
            directions = np.vstack([directions, _telling_pairs(rest, places)])
        along, speed = levelled(directions @ places)
        cubes = along * along * speed
        every, candidates = np.concatenate([cubes, cubes * along]), np.tile(directions, (2, 1))
        left = every - every @ projection @ basis
        chosen, weights = _choose(
            candidates, left, rest, min(max(_MOST_POWERS, 4 * size), (count - size - 1) * size // 6)
        )
        linear = (slopes - (candidates[chosen].T * weights) @ every[chosen]) @ projection

        used, place = np.unique(chosen % len(directions), return_inverse=True)
        self.directions, self.weights = directions[used], np.zeros((2, used.size, 1))
        self.weights[chosen // len(directions), place, 0] = weights
        self.slope, self.curvature = linear[:, :1], (linear[:, 1:] + linear[:, 1:].T) / 2
        # The higher powers may lower the density, but not raise it into a peak that no draw has seen.
        self.ceiling = 1 + 1.5 * float(self._higher(places)[0].max())
        self.steepness = 0.5 + 2 * max(float(np.linalg.eigvalsh(self.curvature)[-1]), 0)
        self.cost = 3 * size * size + used.size * (2 * size + 20)

    def __call__(self, natural: Floats) -> tuple[Floats, Floats]:
        place = self.inverse @ (natural - self.centre)
        slope = self.slope + self.curvature @ place
        value = 0.5 * np.add.reduce(place * (slope + self.slope))
        if self.directions.size:
            higher, higher_slope = self._higher(place)
            value += np.minimum(higher, self.ceiling)
            slope += higher_slope * (higher < self.ceiling)
        if not np.abs(place).max() < _NEAREST_WALL:
            beyond = place - place.clip(-self.wall, self.wall)
            value -= self.steepness * np.add.reduce(beyond * beyond)
            slope -= 2 * self.steepness * beyond
        return value, self.inverse.T @ slope

    def _higher(self, place: Floats) -> tuple[Floats, Floats]:
        along, speed = levelled(self.directions @ place)
        square, (cube, fourth) = along * along, self.weights
        value = np.add.reduce(square * along * (cube / 3 + fourth / 4 * along))
        return value, self.directions.T @ (square * speed * (cube + fourth * along))


def levelled(along: Floats, limit: float = _LEVELS_OFF) -> tuple[Floats, Floats]:
    """Nearly the same near 0, but never beyond the limit. With its slope."""
    squeeze = limit**2 / (limit**2 + along * along)
    root = np.sqrt(squeeze)
    return along * root, squeeze * root


def _directions(whitening: Floats, combined: Indices, most: int) -> Floats:
    """Each parameter, each whitened coordinate, and sums and differences of up to `most` of some of those."""
    axes = np.eye(len(whitening))
    found = [whitening / np.linalg.norm(whitening, axis=1, keepdims=True), axes]
    for count in range(2, min(most, combined.size) + 1):
        signs = np.array([(1, *rest) for rest in product((1, -1), repeat=count - 1)]) / math.sqrt(count)
        found.append(np.vstack(signs @ axes[np.array(list(combinations(combined.tolist(), count)))]))
    return np.vstack(found)


def _telling_pairs(slopes: Floats, places: Floats) -> Floats:
    """Sums and differences of the coordinates in which one's slope most follows the other's square."""
    size = len(places)
    strength = np.abs(slopes @ (places * places).T) * (1 - np.eye(size))
    first, second = np.eye(size)[np.array(np.divmod(np.argsort(-strength, axis=None)[: 2 * size], size))]
    result: Floats = np.vstack([first + second, first - second]) / math.sqrt(2)
    return result


def _choose(directions: Floats, shapes: Floats, slopes: Floats, most: int) -> tuple[Indices, Floats]:
    """Forward selection by least squares. A candidate's gradient is its direction times its shape."""
    fit = np.vecdot(directions @ slopes, shapes)
    first_fit, sizes = fit.copy(), np.vecdot(shapes, shapes)
    left, chosen = sizes.copy(), []
    factors = np.zeros((max(most, 0), len(shapes)))
    for step in range(most):
        gains = np.where(left > 0.005 * sizes, fit * fit / np.maximum(left, 1e-300), 0)
        best = int(gains.argmax())
        if not gains[best] > _WORTH_A_POWER * shapes.shape[1]:
            break
        products = (directions @ directions[best]) * np.vecdot(shapes, shapes[best])
        factors[step] = (products - factors[:step, best] @ factors[:step]) / np.sqrt(left[best])
        fit -= factors[step] * (fit[best] / np.sqrt(left[best]))
        left -= factors[step] ** 2
        chosen.append(best)
    root = factors[: len(chosen), chosen]
    return np.array(chosen, np.intp), np.linalg.solve(root.T @ root, first_fit[chosen])
