"""Counts of events, with an optional exposure for each row."""

from collections.abc import Mapping

import numpy as np

from priorwise.errors import InputError
from priorwise.families import questions
from priorwise.families.caution import Caution
from priorwise.families.correction import Correction
from priorwise.families.family import Brms, Family, GroupDraws
from priorwise.families.likelihood import Constrained, Likelihood, Rows, Terms, sum_by
from priorwise.families.population import Population
from priorwise.families.quantities import Estimate, Measure, Quantity, difference_in, ratio_of
from priorwise.families.questions import Answers
from priorwise.families.shortcuts.count import LARGEST_COUNT
from priorwise.families.shortcuts.count_shape import count_correction
from priorwise.families.shortcuts.negative_binomial import LEAST_EXTRA_VARIANCE
from priorwise.families.shortcuts.totals import count_model
from priorwise.formatting import format_exact
from priorwise.numerics.arrays import Floats
from priorwise.numerics.special import log_rising_factorial, softplus
from priorwise.tables.dataset import Dataset
from priorwise.tables.samples import FIELDS, Values, raw

LARGEST_TOTAL = 1e11  # past this, rounding error shows in the likelihood


class NegativeBinomialRows(Likelihood):
    """With c a group's dispersion and m its mean count, the shape holds log(1 + m c²) for each group.

    Its free coordinate gives c as a unit times softplus: near Poisson, log c would be far from normal.
    """

    title = "negative binomial regression"
    features = "zeros", "spread", "tails", "modes"
    link_name = "log rate"
    cost = 35

    def __init__(self, family: Family, cases: Dataset) -> None:
        super().__init__(family, cases)
        self.step, group = 1.0, self.rows.group
        self.sizes, self.exposures = np.bincount(group), np.bincount(group, self.rows.size)
        self.means = ((np.bincount(group, self.rows.outcome) + 0.5) / self.sizes)[:, None]
        self.tallies = [
            np.unique(np.append(0, self.rows.outcome[group == g]), return_counts=True)
            for g in range(self.groups)
        ]
        faint = 0.4 * np.minimum(2 / (self.sizes[:, None] * self.means**2), 1) ** 0.25
        self.dispersion_unit = np.maximum(faint, (2 / np.maximum(self.sizes[:, None], 2)) ** 2)

    def rough_links(self) -> Floats:
        group, means = self.rows.group, self.means[:, 0]
        rates = means * self.sizes / self.exposures
        logs = np.log((self.rows.outcome + 1) / (rates[group] * self.rows.size + 1))
        logs -= (np.bincount(group, logs) / self.sizes / (1 + means))[group]
        result: Floats = np.log(rates)[group] + logs * (1 + 1 / means)[group]
        return result

    def start(self, left_over: Floats) -> Floats:
        chance = 1 / self.means[:, 0]
        self.dispersions = np.sqrt(np.clip(left_over - chance, 0, 4))
        return super().start(chance + self.dispersions**2)

    def guess(self) -> tuple[Floats, Floats]:
        rise = np.maximum(self.dispersions / self.dispersion_unit[:, 0], 1)
        return rise + np.log(-np.expm1(-rise)), 1 + rise / np.sqrt(self.sizes)

    def constrain(self, free: Floats) -> Constrained:
        rise = softplus(free)
        dispersion, speed = self.dispersion_unit * rise, np.exp(free - rise)
        extra = self.means * dispersion * dispersion

        def back(slopes: Floats) -> Floats:
            in_dispersion = 2 * slopes * self.means * dispersion / (1 + extra) - 1
            result: Floats = 1 + speed * (self.dispersion_unit * in_dispersion - 1)
            return result

        return Constrained(np.log1p(extra), np.add.reduce(free - rise - dispersion), back)

    def log_likelihood(self, rows: Rows, link: Floats, shape: Floats) -> Terms:
        gamma_shape, speed = self._gamma_shape(shape)
        own = gamma_shape.T.take(rows.group, axis=1)
        relative = np.exp(link)
        relative *= rows.size / own
        logs = np.log1p(relative)
        relative /= 1 + relative
        relative *= rows.outcome + own

        def shape_slopes(weights: Floats) -> Floats:
            by_row = np.add.reduce(weights * relative) / own - np.add.reduce(weights * logs)
            return speed * sum_by(rows.group, self.groups, by_row)

        return Terms(rows.outcome * link - (rows.outcome + own) * logs, rows.outcome - relative, shape_slopes)

    def constant(self, shape: Floats) -> tuple[Floats, Floats]:
        gamma_shape, speed = self._gamma_shape(shape)
        value, slopes = np.zeros(shape.shape[1]), np.empty(shape.shape)
        for row, (own, (counts, times)) in enumerate(zip(gamma_shape, self.tallies, strict=True)):
            rising, slope = log_rising_factorial(own[None, None], counts[None, :, None])
            value += times @ (rising[0] - counts[:, None] * np.log(own))
            slopes[row] = times @ (slope[0] - counts[:, None] / own)
        return value, speed * slopes

    def correction(self) -> Correction:
        return count_correction(np.bincount(self.rows.group, self.rows.outcome).min())

    def row_constants(self, shape: Floats) -> Floats:
        own, counts = self._gamma_shape(shape)[0][self.rows.group, 0], self.rows.outcome
        rising = log_rising_factorial(own[:, None], np.column_stack([np.zeros(counts.size), counts]))[0]
        return np.asarray(rising[:, 1] - counts * np.log(own))

    def _gamma_shape(self, shape: Floats) -> tuple[Floats, Floats]:
        """φ, the shape of the gamma distribution of rates, and its slope."""
        found = 1 / (np.expm1(shape) / self.means + LEAST_EXTRA_VARIANCE / (1 + self.means))
        return found, -found * found * np.exp(shape) / self.means

    def simulate(self, rows: Rows, link: Floats, shape: Floats, rng: np.random.Generator) -> Floats:
        own = self._gamma_shape(shape)[0].T[:, rows.group]
        means = rng.gamma(own, rows.size * np.exp(link) / own)
        return rng.poisson(np.minimum(means, 2 * LARGEST_COUNT)).astype(float)

    def measures(self, population: Population, shape: Floats) -> dict[str, Floats]:
        return {"rate": population.mean_exp, "dispersion": np.sqrt(np.expm1(shape) / self.means)}

    def noise(self, population: Population, shape: Floats) -> Floats:
        """The log-normal approximation of Nakagawa, Johnson and Schielzeth (2017)."""
        result: Floats = np.log1p(np.exp(shape) / self.means)
        return result

    def statement(self) -> list[tuple[str, str]]:
        mean = "exp(η) × exposure" if self.family.dataset.exposure else "exp(η)"
        return [
            (f"y ~ NegativeBinomial(mean m = {mean}, variance m + (cᵢ² + eᵢ) m²)", "each count in group i"),
            (f"eᵢ = {LEAST_EXTRA_VARIANCE} / (1 + the mean count)", "a negligible floor"),
            ("cᵢ ~ Exponential(1)", "each dispersion"),
        ]

    def departures(self) -> list[str]:
        return [
            "The rate ratio is conditional: it compares rows with the same covariates and cluster effects."
        ]


class Count(Family):
    name = "count"
    label = "A count of events"
    examples = "Days absent, errors made, visits to a doctor."
    questions = (questions.PAIRED, questions.max_ratio("rate ratio", "the average count"))
    takes_exposure = True
    effect, is_ratio = "rate_ratio", True
    compares_averages = True
    likelihood, shortcut = NegativeBinomialRows, count_model
    brms = Brms("negbinomial", "shape")

    def __init__(self, dataset: Dataset, answers: Answers) -> None:
        super().__init__(dataset, answers)
        self.has_exposure = dataset.exposure is not None
        for sample, name, field in zip(raw(self.samples), self.names, FIELDS, strict=False):
            _require_counts(sample, name, field)
        if not any(sample.mean for sample in raw(self.samples)):
            self.warnings.append(
                Caution("no_events", "Every count is 0, so the rate ratio mostly repeats your prior.")
            )

    def effects(self, names: tuple[str, str]) -> list[Quantity]:
        noun = self.of_outcome("the rate" if self.has_exposure else "the average count")
        return [
            ratio_of("rate_ratio", noun, "Rate ratio", names),
            difference_in(noun, "Difference in rate", names),
        ]

    def measures(self) -> list[Measure]:
        rate = "Events for each unit of exposure." if self.has_exposure else "The average count for each row."
        dispersion = "How much the rate varies between rows, relative to its size. 0 means by chance alone."
        return [Measure("rate", "Rate", rate), Measure("dispersion", "Dispersion", dispersion)]

    def contrast(self, first: GroupDraws, second: GroupDraws) -> dict[str, Floats]:
        return super().contrast(first, second) | {"difference": first["rate"] - second["rate"]}

    def remarks(self, estimates: Mapping[str, Estimate], pair: tuple[int, int]) -> list[str]:
        subject = "The rate for each unit of exposure" if self.has_exposure else "The average count"
        rates = ((estimates[f"rate{row + 1}"], self.names[row]) for row in pair)
        first, second = (f"{rate.format(rate.median)} for {name}" for rate, name in rates)
        return [f"{subject} is about {first} and {second}."]

    def departures(self) -> list[str]:
        return ["Each count was modelled as a rate over its own exposure."] if self.has_exposure else []


def _require_counts(sample: Values, name: str, field: str) -> None:
    values = sample.distinct.values
    for is_wrong, fault in (
        (values < 0, "is negative, and a count cannot be. Correct it, or choose a measurement"),
        (
            values % 1 != 0,
            "is not a whole number. Give counts, with an exposure for rates, or choose a measurement",
        ),
        (values > LARGEST_COUNT, f"is above the largest count, {LARGEST_COUNT:,.0f}. Use “means” instead"),
    ):
        if is_wrong.any():
            raise InputError(f"{format_exact(values[is_wrong][0])} in {name} {fault}.", field)
    if sample.n * sample.mean > LARGEST_TOTAL:
        raise InputError(
            f"The counts of {name} add up to more than {LARGEST_TOTAL:,.0f}. Use “means” instead.", field
        )
