"""Measurements, compared by typical values that outliers do not move."""

import math

import numpy as np

from priorwise.families import questions
from priorwise.families.continuous import refuse_piles, robust_scale
from priorwise.families.correction import Correction
from priorwise.families.family import Brms, Family
from priorwise.families.likelihood import Constrained, Rows, Terms, sum_by
from priorwise.families.measurement import MeasuredRows, Measurement
from priorwise.families.population import Population
from priorwise.families.quantities import Measure, Quantity
from priorwise.families.shortcuts.robust import NORMALITY, RobustGroups
from priorwise.families.shortcuts.robust_shape import CORRECTION, NU_RATE
from priorwise.numerics.arrays import Floats
from priorwise.numerics.special import log_gamma_half_step
from priorwise.tables.dataset import Dataset
from priorwise.tables.samples import Values

# Below this, a small cluster's effect can settle on any one of its rows, and writes off the others.
LEAST_NU = 2


class StudentRows(MeasuredRows):
    """The shape is each group's log of σ (1 + 1/ν), which the data pin down whatever ν is, then 1/ν."""

    title = "robust Student-t regression"
    sources = ("kruschke2013",)
    features = "skew", "pile", "modes", "spread"
    floor_in_steps = 0.5  # without one, ties make the posterior improper

    def __init__(self, family: Family, cases: Dataset) -> None:
        super().__init__(family, cases)
        refuse_piles(self.values, family.names, self.recording)

    def centre_and_scale(self, sample: Values) -> tuple[float, float]:
        return sample.median, robust_scale(sample)

    def rough_links(self) -> Floats:
        centres = self.centres[self.rows.group]
        return self.rows.outcome.clip(centres - 5, centres + 5)

    def guess(self) -> tuple[Floats, Floats]:
        centre, spread = super().guess()
        return np.append(centre, math.log(6)), np.append(spread, min(8 / math.sqrt(self.sizes.sum()), 1))

    def constrain(self, free: Floats) -> Constrained:
        scales, excess = super().constrain(free[:-1]), np.exp(free[-1:])
        heaviness = 1 / (LEAST_NU + excess)

        def back(slopes: Floats) -> Floats:
            return np.concatenate(
                [scales.back(slopes[:-1]), 1 - excess * (NU_RATE + slopes[-1:] * heaviness**2)]
            )

        prior = scales.log_prior + free[-1] - NU_RATE * excess[0]
        return Constrained(np.concatenate([scales.shape, heaviness]), prior, back)

    def row_scales(self, shape: Floats) -> Floats:
        result: Floats = np.exp(shape[:-1]) / (1 + shape[-1])
        return result

    def log_likelihood(self, rows: Rows, link: Floats, shape: Floats) -> Terms:
        residual, power = rows.outcome - link, (1 + 1 / shape[-1])[:, None]
        slope = residual * (shape[-1] / self.row_scales(shape) ** 2).T.take(rows.group, axis=1)
        base = slope * residual
        base += 1
        slope /= base
        slope *= power
        value = np.log(base, out=base)
        value *= -0.5 * power

        def shape_slopes(weights: Floats) -> Floats:
            in_scales = sum_by(rows.group, self.groups, np.add.reduce(weights * slope * residual))
            in_nu = np.add.reduce(np.vecdot(weights, value)) / power[:, 0] + 0.5 * shape[-1] * np.add.reduce(
                in_scales
            )
            return self._in_shape(shape, in_scales, in_nu)

        return Terms(value, slope, shape_slopes)

    def constant(self, shape: Floats) -> tuple[Floats, Floats]:
        by_group, in_nu = self._normalisers(shape)
        in_scales = np.broadcast_to(-self.sizes, shape[:-1].shape)
        return np.add.reduce(self.sizes * by_group), self._in_shape(
            shape, in_scales, self.sizes.sum() * in_nu
        )

    def correction(self) -> Correction:
        return CORRECTION

    def row_constants(self, shape: Floats) -> Floats:
        return self._normalisers(shape)[0][:, 0].take(self.rows.group)

    def _normalisers(self, shape: Floats) -> tuple[Floats, Floats]:
        """The log of the constant in each group's density, and its slope in ν."""
        value, slope = log_gamma_half_step(0.5 / shape[-1])
        return value + 0.5 * np.log(shape[-1]) - np.log(self.row_scales(shape)), 0.5 * (slope - shape[-1])

    def _in_shape(self, shape: Floats, in_scales: Floats, in_nu: Floats) -> Floats:
        """From slopes in each log σ and in ν."""
        return np.vstack([in_scales, -in_nu / shape[-1] ** 2 - np.add.reduce(in_scales) / (1 + shape[-1])])

    def simulate(self, rows: Rows, link: Floats, shape: Floats, rng: np.random.Generator) -> Floats:
        noise = self.row_scales(shape).T[:, rows.group] * rng.standard_t(1 / shape[-1, :, None], link.shape)
        result: Floats = self.origin + self.unit * (link + noise)
        return result

    def noise(self, population: Population, shape: Floats) -> Floats:
        """A t's variance has no limit as ν falls to 2, so ν counts as at least 3."""
        result: Floats = self.row_scales(shape) ** 2 / (1 - 2 * np.minimum(shape[-1], 1 / 3))
        return result

    def total_sd(self, population: Population, shape: Floats) -> None:  # type: ignore[override]
        return None

    def others(self, shape: Floats) -> list[tuple[Quantity, Floats]]:
        return [*super().others(shape), (NORMALITY, 1 / shape[-1])]

    def statement(self) -> list[tuple[str, str]]:
        return [
            ("y ~ Student-t(ν, η, sᵢ ν / (ν + 1))", "each value in group i"),
            *self.scale_statement("s"),
            (f"ν − {LEAST_NU} ~ Gamma(shape 1, rate {NU_RATE})", "the weight of the tails"),
        ]

    def departures(self) -> list[str]:
        return ["Each group had its own residual scale."]


class Robust(Measurement):
    name = "robust"
    label = "A measurement: compare typical values"
    examples = "Times, weights, salaries, scores. Outliers do not sway the result."
    questions = (questions.PAIRED, questions.MAX_DIFFERENCE, questions.MAX_SCALE_RATIO, questions.PUBLISHED)
    likelihood, shortcut = StudentRows, RobustGroups
    shortcut_takes_pairs = True
    brms = Brms("student", "sigma")
    location = Measure(
        "location",
        "Typical value",
        "The centre of the bulk of the values. On skewed data it is not the mean.",
    )
    spread = Measure(
        "scale", "Scale", "How spread out the bulk is. It is somewhat less than the standard deviation."
    )
    spread_ratio_label = "Ratio of scales"
