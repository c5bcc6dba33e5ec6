"""Averages: a normal likelihood with its own spread for each group."""

import math
from functools import cached_property

import numpy as np

from priorwise.families import tails
from priorwise.families.continuous import dominant_values
from priorwise.families.family import Family
from priorwise.families.shortcuts.location_scale import LocationScale
from priorwise.numerics.arrays import Floats
from priorwise.sampling.start import approximate


class MeansGroups(LocationScale):
    title = "normal model"

    def __init__(self, family: Family) -> None:
        super().__init__(family)
        sds = [sample.sd for sample in self.measured]
        # Rounding alone has this SD, so a group of equal values still has a spread.
        floor = min([self.step / math.sqrt(12), *(sd / 2 for sd in sds if sd > 0)])
        self.standardise([sample.mean for sample in self.measured], sds, floor)
        self.warnings += dominant_values(self.values, self.sample_names)
        self.sum_of_squares = (self.sizes - 1) * (np.array(sds)[:, None] / self.unit) ** 2
        self.tail_factors = tails.tail_factors(self.samples)

    def log_density(self, position: Floats) -> tuple[Floats, Floats]:
        mean, sd = self.unpack(position)
        log_sd, precision, pull = np.log(sd), 1 / (sd * sd), -self.sizes * mean
        misfit = (self.sum_of_squares - pull * mean) * precision
        value = -np.add.reduce(self.sizes * log_sd + 0.5 * misfit)
        return self.with_priors(position, sd, log_sd, value, [pull * precision, misfit - self.sizes])

    def reported_scales(self, position: Floats) -> Floats:
        sds = super().reported_scales(position)
        return sds if self.tail_factors is None else tails.widened(sds, self.central_sds, self.tail_factors)

    @cached_property
    @np.errstate(all="ignore")
    def central_sds(self) -> Floats:
        return super().reported_scales(approximate(self.log_density, *self.guess())[0][:, None])

    def departures(self) -> list[str]:
        return [] if self.tail_factors is None else [tails.DEPARTURE]

    def simulate(self, position: Floats, sample: int, size: int, rng: np.random.Generator) -> Floats:
        return self.in_data_units(position, sample, rng.standard_normal((position.shape[1], size)))

    def checked_features(self) -> tuple[str, ...]:
        return "skew", "tails", "pile", "modes", "spread"

    def statement(self) -> list[tuple[str, str]]:
        if self.paired:
            return [("y₁ − y₂ ~ Normal(μ, σ)", "each pair"), *self.prior_statement()]
        return [("y ~ Normal(μᵢ, σᵢ)", "each value in group i"), *self.prior_statement()]
