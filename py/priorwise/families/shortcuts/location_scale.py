"""What the robust, means and quantile models share: a location and a scale for each sample.

A position holds each sample's location, then each one's log excess of scale over the floor, then
anything else that the model needs. Locations are measured from each sample's own centre, and both they
and the scales are in a common `unit`, so the sampler never meets the data's magnitude.
"""

import math
from collections.abc import Sequence

import numpy as np

from priorwise.families.continuous import (
    pair_differences,
    require_believable,
    require_spread,
    wide_difference,
)
from priorwise.families.family import Family
from priorwise.families.model import Model
from priorwise.families.priors import (
    LinearPriors,
    Normal,
    StudentT,
    Term,
    difference_formula,
    level_formula,
    on_differences,
    on_level,
    spread_ratio_prior,
)
from priorwise.families.quantities import Quantity
from priorwise.families.recording import Recording, find_recording
from priorwise.formatting import format_count, format_number
from priorwise.numerics.arrays import Floats
from priorwise.tables.samples import Moments, Values, raw


class LocationScale(Model):
    def __init__(self, family: Family) -> None:
        super().__init__(family)
        groups, names = family.samples, family.names
        self.paired = bool(self.answers.get("paired"))
        self.values = raw(groups)
        if self.paired:
            self.samples = self.values = [pair_differences(self.values[0], self.values[1], names)]
            self.sample_names = (f"{names[0]} minus {names[1]}",)
            if dropped := self.values[0].dropped:
                self.notes.append(f"{format_count(dropped, 'pair')} with a missing value left out.")
        elif len(self.values) == len(groups):
            require_spread(self.values, names)
        self.recording = find_recording(self.values) if self.values else Recording(0.0, is_grid=False)
        self.step = self.recording.step
        self.measured = [sample for sample in self.samples if isinstance(sample, Values | Moments)]
        self.count = len(self.samples)
        self.sizes = np.array([[float(sample.n)] for sample in self.samples])
        if self.answers.get("max_difference") is None:
            self.answers["max_difference"] = wide_difference(self.measured)

    def standardise(self, centres: Sequence[float], scales: Sequence[float], floor: float) -> None:
        """Set the units and the priors, from a rough location and scale for each sample."""
        self.unit = max(*scales, floor)
        self.centres = np.array(centres)[:, None]
        self.floor = 0.0 if self.published else floor / self.unit
        self.rough_scales = np.maximum(np.array(scales), max(1.2 * floor, 1e-12 * self.unit)) / self.unit
        # Each sample's centre from the reference's: for pairs' differences, from 0.
        self.gaps = self.centres - (0 if self.paired else centres[-1])
        if self.published:
            self.location_prior, self.scale_prior = StudentT(1, 0, 5), StudentT(3, 0, 1)
        else:
            reach = centres[0] if self.paired else max(centres) - min(centres)
            self.location_prior = StudentT(1, float(np.mean(centres)), 5 * math.hypot(self.unit, reach))
            self.scale_prior = StudentT(3, float(np.log(self.rough_scales * self.unit).mean()), 2.5)
        require_believable(self.family, self.unit)
        self.priors = self._priors_in_units()

    def _priors_in_units(self) -> LinearPriors:
        difference, log_unit = Normal(self.family.prior_sd / self.unit), math.log(self.unit)
        locations, log_scales = np.split(np.eye(2 * self.count), 2)
        gaps = (self.gaps[:, 0] - self.family.prior_centres[: self.count]) / self.unit
        spread = on_level(log_scales, log_unit, self.scale_prior, self.published)
        if self.paired:
            return LinearPriors([Term(locations, gaps, difference), spread])
        levels = (self.centres[:, 0] - self.location_prior.centre) / self.unit
        self.ratio_prior = spread_ratio_prior(self.answers["max_scale_ratio"], self.published)
        return LinearPriors(
            [
                on_differences(locations, gaps, difference),
                on_level(
                    locations, levels, StudentT(1, 0, self.location_prior.scale / self.unit), self.published
                ),
                on_differences(log_scales, 0, self.ratio_prior),
                spread,
            ]
        )

    def guess(self) -> tuple[Floats, Floats]:
        root_n, excess = np.sqrt(self.sizes[:, 0]), self.rough_scales - self.floor
        return (
            np.concatenate([np.zeros(self.count), np.log(excess)]),
            np.concatenate(
                [self.rough_scales / root_n, np.minimum(0.8 * self.rough_scales / excess / root_n, 1)]
            ),
        )

    def giving_way(self, row: int) -> tuple[Floats, Floats]:
        centre, spread = self.guess()
        others = 0 if self.paired else np.delete(self.gaps, row).mean()
        centre[row] = (others - self.gaps[row, 0]) / self.unit
        scale = math.hypot(self.rough_scales[row], centre[row])
        centre[self.count + row] = math.log(scale)
        spread[[row, self.count + row]] = np.array([scale, 1]) / math.sqrt(self.sizes[row, 0])
        spread[row] = min(
            spread[row], math.hypot(self.family.prior_sd / self.unit, spread[: self.count].min())
        )
        return centre, spread

    def unpack(self, position: Floats) -> tuple[Floats, Floats]:
        """Locations and scales, in the common unit."""
        return position[: self.count], np.exp(position[self.count : 2 * self.count]) + self.floor

    def with_priors(
        self, position: Floats, scale: Floats, log_scale: Floats, value: Floats, slopes: list[Floats]
    ) -> tuple[Floats, Floats]:
        """Complete a log likelihood, given its slopes in location, log scale and any other parameters."""
        first, last = self.count, 2 * self.count
        prior, prior_slopes = self.priors.log_density(np.concatenate([position[:first], log_scale]))
        gradient = np.concatenate(slopes)
        gradient[:last] += prior_slopes
        if not self.floor:
            return value + prior, gradient
        # The priors are on the whole scale, which is what is reported, so its excess needs a Jacobian.
        floor_share = self.floor / scale
        gradient[first:last] += floor_share * (1 - gradient[first:last])
        return value + prior + np.add.reduce(position[first:last] - log_scale), gradient

    def by_group(self, position: Floats) -> dict[str, Floats]:
        location = self.unit * position[: self.count]
        if self.paired:
            return {"link": np.concatenate([self.gaps + location, np.zeros_like(location)])}
        centre, spread = self.family.measures()
        scale = self.reported_scales(position)
        return {"link": self.gaps + location, centre.key: self.centres + location, spread.key: scale}

    def reported_scales(self, position: Floats) -> Floats:
        return self.unit * self.unpack(position)[1]

    def others(self, position: Floats) -> list[tuple[Quantity, Floats]]:
        if not self.paired:
            return []
        spread = self.family.measures()[1]
        return [
            (
                Quantity(spread.name, f"{spread.label} of the differences", spread.help),
                self.reported_scales(position)[0],
            )
        ]

    def other_priors(self) -> str:
        return "The other priors were weakly informative, and took their location and scale from the data."

    def in_data_units(self, position: Floats, sample: int, noise: Floats) -> Floats:
        """Standard noise, a row for each position, given that position's location and scale."""
        location, scale = (part[sample, :, None] for part in self.unpack(position))
        result: Floats = self.centres[sample] + self.unit * (location + scale * noise)
        return result

    def failure_advice(self) -> str:
        ratio = float(self.rough_scales.max() / self.rough_scales.min())
        if self.paired or ratio < 3 * self.answers["max_scale_ratio"]:
            return super().failure_advice()
        return (
            f"One group is about {format_number(ratio, 1)} times as spread out as the other. Check the data, "
            "or raise the largest believable ratio of spreads."
        )

    def prior_statement(self) -> list[tuple[str, str]]:
        effect = Normal(self.family.prior_sd, self.prior_centre)
        if self.paired:
            lines = [(f"μ ~ {effect}", "the difference"), (f"log σ ~ {self.scale_prior}", "the scale")]
        else:
            location, scale = (level_formula(symbol, self.count, self.published) for symbol in ("μ", "log σ"))
            lines = [
                (f"{difference_formula('μ', self.count)} ~ {effect}", "the difference"),
                (f"{difference_formula('log σ', self.count)} ~ {self.ratio_prior}", "the ratio of spreads"),
                (f"{location} ~ {self.location_prior}", "the overall level"),
                (f"{scale} ~ {self.scale_prior}", "the overall spread"),
            ]
        if self.floor and self.floor > 0.01 * self.rough_scales.min():
            gloss = f"the data were recorded in steps of about {format_number(self.step)}"
            lines.append((f"σ > {format_number(self.floor * self.unit)}", gloss))
        return lines
