"""Scores on a scale with two ends: beta regression (Smithson and Verkuilen 2006).

A position holds each group's logit mean and log precision for values inside the scale. The recommended
form adds, for each end that a group reaches, the log odds of that end against the inside.
"""

import math

import numpy as np

from priorwise.families.continuous import require_believable
from priorwise.families.family import Family
from priorwise.families.model import Model
from priorwise.families.priors import (
    LinearPriors,
    Normal,
    difference_formula,
    level_formula,
    level_weights,
    on_differences,
)
from priorwise.families.recording import find_recording
from priorwise.formatting import format_exact
from priorwise.numerics.arrays import Floats
from priorwise.numerics.special import digamma, expit, logit, stirling_remainder
from priorwise.tables.samples import raw

_TYPICAL_PRECISION = 10.0
_LOG_PRECISION_PRIOR = Normal(3, math.log(_TYPICAL_PRECISION))
_END_PRIOR = 0.5  # Jeffreys' count for each end reached, and for the inside


class BoundedGroups(Model):
    def __init__(self, family: Family) -> None:
        super().__init__(family)
        self.low, self.high = self.answers["bounds"]
        self.width, values = self.high - self.low, raw(self.samples)
        self.count, self.step = len(values), find_recording(values).step
        require_believable(family, max(sample.sd for sample in values))
        self.title = "beta regression" if self.published else "zero-one inflated beta regression"
        self.sources = ("smithson2006",) if self.published else ("ospina2012", "smithson2006")
        fractions = [(sample.ascending - self.low) / self.width for sample in values]
        if self.published and any(f[0] == 0 or f[-1] == 1 for f in fractions):
            total = sum(sample.n for sample in values)
            fractions = [(f * (total - 1) + 0.5) / total for f in fractions]
            self.notes.append("As published, all values are squeezed away from the ends of the scale.")
        inside = [f[(f > 0) & (f < 1)] for f in fractions]
        self.inside_sizes = np.array([[float(f.size)] for f in inside])
        self.moments = np.array([self._moments(f) for f in inside]).T
        log_sums = np.array([self._log_sums(f, *m) for f, m in zip(inside, self.moments.T, strict=True)]).T
        # What multiplies each group's log Γ(x), x and log x, where x is the beta's two shapes and their sum.
        # Besides the data, they hold the mean's Jacobian and the published Gamma(2, 0.1).
        self.gamma_powers = np.kron([[-1], [-1], [1]], self.inside_sizes)
        self.linear = np.append(log_sums, np.full(self.count, -0.1 * self.published))[:, None]
        self.shape_powers = np.repeat([1.0, 1.0, 0.0 if self.published else -2.0], self.count)[:, None]
        # Indexed by end (top, bottom), then by group.
        at_ends = np.array([[np.count_nonzero(f == end) for f in fractions] for end in (1, 0)], dtype=float)
        self.reached = np.nonzero(at_ends)
        self.end_counts = at_ends[self.reached][:, None] + _END_PRIOR
        self.all_counts = (
            self.inside_sizes + (at_ends + _END_PRIOR * (at_ends > 0)).sum(axis=0)[:, None] + _END_PRIOR
        )
        prior = Normal(family.prior_sd / self.width)
        self.difference_prior = LinearPriors(
            [on_differences(np.eye(self.count), -family.prior_centres / self.width, prior)]
        )
        self.intercept = level_weights(self.count, self.published)

    def guess(self) -> tuple[Floats, Floats]:
        (mean, precision), sizes = self.moments, self.inside_sizes[:, 0] + _END_PRIOR
        ends, inside = self.end_counts[:, 0], sizes[self.reached[1]]
        errors = [
            (sizes * mean * (1 - mean) * (1 + precision)) ** -0.5,
            np.sqrt(2 / sizes),
            np.sqrt(1 / ends + 1 / inside),
        ]
        return np.concatenate([logit(mean), np.log(precision), np.log(ends / inside)]), np.concatenate(errors)

    def giving_way(self, row: int) -> tuple[Floats, Floats]:
        (centre, spread), mean = self.guess(), self.moments[0]
        others, precision = np.delete(mean, row).mean(), self.count + row
        centre[row] = logit(others)
        centre[precision] = min(centre[precision], math.log(0.2 / max((mean[row] - others) ** 2, 1e-12)))
        return centre, spread

    def log_density(self, position: Floats) -> tuple[Floats, Floats]:
        count = self.count
        raised, log_precision = np.exp(position[: 2 * count]), position[count : 2 * count]
        rest, precision = np.reciprocal(raised[:count] + 1.0), raised[count:]
        inside, log_second = raised[:count] * rest, np.log(rest) + log_precision
        shapes = np.concatenate([inside * precision, rest * precision, precision])
        logs = np.concatenate([position[:count] + log_second, log_second, log_precision])
        # Of each log Γ(x) = x log x − x + remainder, the three −x cancel, and so do their slopes.
        remainders, remainder_slopes = stirling_remainder(logs)
        terms = shapes * (self.gamma_powers * logs + self.linear)
        value = np.add.reduce(terms) + self.gamma_powers[:, 0] @ remainders + self.shape_powers[:, 0] @ logs
        slopes = terms + self.gamma_powers * remainder_slopes + self.shape_powers
        first, second, of_sum = slopes[:count], slopes[count : 2 * count], slopes[2 * count :]
        if not self.published:
            prior, prior_slope = _LOG_PRECISION_PRIOR.log_density(log_precision)
            value += np.add.reduce(prior)
            of_sum += prior_slope
        prior, pull, end_slopes = self._means_and_ends(position, inside)
        mean_slope = (first + pull * inside) * rest - second * inside
        return value + prior, np.concatenate([mean_slope, first + second + of_sum, end_slopes])

    def _means_and_ends(self, position: Floats, inside: Floats) -> tuple[Floats, Floats, Floats]:
        """The prior on the means and the counts at the ends, with slopes in `inside` and the ends' odds."""
        if not self.end_counts.size:
            return *self._means_prior(inside), position[2 * self.count :]
        odds, total, mean = self._ends(position, inside)
        value, pull = self._means_prior(mean)
        value += np.add.reduce(self.end_counts * position[2 * self.count :]) - np.add.reduce(
            self.all_counts * np.log(total)
        )
        slopes = odds * (np.array([1.0 - mean, -mean]) * pull - self.all_counts) / total
        return value, pull / total, self.end_counts + slopes[self.reached]

    def by_group(self, position: Floats) -> dict[str, Floats]:
        mean = inside = expit(position[: self.count])
        variance = inside * (1 - inside) / (1 + np.exp(position[self.count : 2 * self.count]))
        if self.end_counts.size:
            odds, total, mean = self._ends(position, inside)
            variance = (
                variance + (inside - mean) ** 2 + odds[0] * (1 - mean) ** 2 + odds[1] * mean**2
            ) / total
        link = self.width * mean
        return {"link": link, "mean": self.low + link, "sd": self.width * np.sqrt(variance)}

    def simulate(self, position: Floats, sample: int, size: int, rng: np.random.Generator) -> Floats:
        insides, precisions = expit(position[: self.count]), np.exp(position[self.count : 2 * self.count])
        inside, precision, odds, total, _ = (
            part[..., sample, :, None] for part in (insides, precisions, *self._ends(position, insides))
        )
        fractions = rng.beta(inside * precision, (1 - inside) * precision, (len(inside), size))
        lots = total * rng.random(fractions.shape)
        fractions = np.where(lots < odds[0], 1, np.where(lots < odds[0] + odds[1], 0, fractions))
        result: Floats = self.low + self.width * fractions
        return result

    def checked_features(self) -> tuple[str, ...]:
        return "skew", "modes", "pile", "spread"

    def statement(self) -> list[tuple[str, str]]:
        shape = 1 if self.answers["extreme"] else 2
        scaled = (
            f"u = (y − {format_exact(self.low)}) / {format_exact(self.width)}",
            "each value, as a fraction",
        )
        effect = (
            f"{format_exact(self.width)} ({difference_formula('m', self.count)}) ~ "
            f"{Normal(self.family.prior_sd, self.prior_centre)}",
            "the difference",
        )
        if self.published:
            return [
                scaled,
                ("u ~ Beta(mean mᵢ, precision κᵢ)", "in group i"),
                effect,
                (f"m₂ ~ Beta({shape}, {shape})", "the overall level"),
                ("κᵢ ~ Gamma(shape 2, rate 0.1)", "each precision"),
            ]
        return [
            scaled,
            ("u = 1, 0 or inside, with probabilities πᵢ ~ Dirichlet(½)", "for the ends that group i reaches"),
            (
                "u inside ~ Beta(mean μᵢ, precision κᵢ), μᵢ ~ Uniform(0, 1)",
                "matched to the mean and variance",
            ),
            ("mᵢ = πᵢ(1) + πᵢ(inside) μᵢ", "the mean, ends included"),
            effect,
            (f"{level_formula('m', self.count)} ~ Beta({shape}, {shape})", "the overall level"),
            (f"log κᵢ ~ {_LOG_PRECISION_PRIOR}", "each precision"),
        ]

    def departures(self) -> list[str]:
        matched = "For values inside the scale, the beta likelihood was matched to their mean and variance."
        return [] if self.published else [matched]

    def other_priors(self) -> str:
        return f"The ends of the scale limited the prior on the difference further. {super().other_priors()}"

    def _ends(self, position: Floats, inside: Floats) -> tuple[Floats, Floats, Floats]:
        """The ends' odds against the inside, one plus their sum, and the mean with the ends included."""
        odds = np.zeros((2, self.count, position.shape[1]))
        odds[self.reached] = np.exp(position[2 * self.count :])
        total = odds[0] + odds[1] + 1.0
        return odds, total, (inside + odds[0]) / total

    def _means_prior(self, mean: Floats) -> tuple[Floats, Floats]:
        value, slope = self.difference_prior.log_density(mean)
        if self.answers["extreme"]:
            return value, slope
        level = self.intercept @ mean
        rest = 1.0 - level
        variance = level * rest
        return value + np.log(variance), slope + self.intercept[:, None] * ((rest - level) / variance)

    def _moments(self, inside: Floats) -> tuple[float, float]:
        """The mean and precision of the beta that matches these values, no tighter than rounding allows."""
        if inside.size == 0:
            return 0.5, 2.0
        mean = float(inside.mean())
        if inside.size == 1:  # one value shows no spread, which is no sign that there is none
            return mean, _TYPICAL_PRECISION
        most = mean * (1 - mean)
        rounding = min(max((self.step / self.width) ** 2 / 12, 1e-10 * most), most / 3)
        return mean, max(most / max(float(inside.var()), rounding) - 1, 1e-3)

    def _log_sums(self, inside: Floats, mean: float, precision: float) -> Floats:
        """Σ log u and Σ log(1 − u), which are all that a beta likelihood needs."""
        if self.published:
            return np.array([np.log(inside).sum(), np.log1p(-inside).sum()])
        # The real sums are ruled by values close to an end, and bias the mean unless the shape is truly beta.
        return inside.size * (digamma(precision * np.array([mean, 1 - mean])) - digamma(precision))
