"""Sample an analysis, and summarise the draws."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from priorwise.comparison.analysis import Analysis
from priorwise.comparison.checks.pairs import Pair, all_pairs, settled_pairs
from priorwise.comparison.intervals import interval_ends
from priorwise.comparison.options import questions_of
from priorwise.errors import InputError
from priorwise.families.model import Model
from priorwise.families.quantities import SETTLED, Estimate, Quantity
from priorwise.families.questions import Answers
from priorwise.numerics.arrays import Floats
from priorwise.progress import Progress, quietly
from priorwise.sampling.diagnostics import Draws
from priorwise.sampling.sampler import TARGET_ESS, Run, sample, sample_fixed
from priorwise.sampling.start import GROUPS
from priorwise.tables.dataset import dataset_of


@dataclass(frozen=True)
class Contrast:
    """The headline effect for one pair of groups."""

    pair: Pair
    names: tuple[str, str]
    estimate: Estimate
    probability_higher: float
    is_settled: bool

    @property
    def is_higher(self) -> bool:
        return self.probability_higher >= 0.5

    @property
    def label(self) -> str:
        return " against ".join(self.names)


@dataclass(frozen=True)
class Among:
    """The outcomes that were compared, of which a fit is one."""

    outcomes: int = 1
    unsettled: tuple[Pair, ...] = ()  # settled alone, but not once all the outcomes are allowed for
    is_steadied: bool = False  # whether any of those was judged by a more cautious probability than its own


@dataclass(frozen=True)
class Fit:
    analysis: Analysis
    model: Model
    run: Run
    whole: "Fit | None" = None  # where this is that fit, seen for another pair of groups
    among: Among = Among()

    @cached_property
    def by_group(self) -> dict[str, Floats]:
        return self.whole.by_group if self.whole else self.model.by_group(self.run.positions)

    def for_pair(self, pair: Pair) -> "Fit":
        """The same draws, with the effects of these two groups, counted from 0."""
        if pair == self.model.pair and not self.is_overview:
            return self
        model = self.model.for_pair(pair)
        effects = {name: self.as_draws(values) for name, values in model.contrast(self.by_group).items()}
        run = replace(self.run, quantities=self.run.quantities | effects)
        return Fit(self.analysis, model, run, self.whole or self, self.among)

    def as_draws(self, values: Floats) -> Draws:
        """For a value at each of the run's positions."""
        return Draws(values.reshape(GROUPS, -1), self.run.chains // GROUPS)

    @property
    def is_overview(self) -> bool:
        """Whether there are more than two groups, and no pair has been picked out."""
        return self.whole is None and len(self.analysis.names) > 2

    @property
    def is_settled(self) -> bool:
        """Whether the pair's direction holds, once all the pairs are allowed for."""
        higher = self.probability_higher(self.headline.quantity)
        is_one_of_many = len(self.analysis.names) > 2
        return max(higher, 1 - higher) >= SETTLED and not (
            is_one_of_many and tuple(sorted(self.model.pair)) not in self._settled_pairs
        )

    @cached_property
    def _settled_pairs(self) -> set[Pair]:
        return self.whole._settled_pairs if self.whole else settled_pairs(self.by_group["link"])

    @cached_property
    def contrasts(self) -> list[Contrast]:
        found = []
        for pair in all_pairs(len(self.analysis.names)):
            model = self.model.for_pair(pair)
            quantity = model.reported()[0]
            draws = self.as_draws(model.contrast(self.by_group)[quantity.name])
            higher = draws.probability_above(quantity.no_effect)
            is_settled = pair in self._settled_pairs and max(higher, 1 - higher) >= SETTLED
            found.append(Contrast(pair, model.names, self.estimate(quantity, draws), higher, is_settled))
        return found

    @cached_property
    def group_estimates(self) -> list[Estimate]:
        measure, by_group = self.model.family.overall(self.by_group)
        quantity = Quantity(measure.name, measure.label, measure.help, is_fraction=measure.is_fraction)
        return [self.estimate(quantity, self.as_draws(values)) for values in by_group]

    @cached_property
    def unadjusted(self) -> dict[str, float]:
        """With covariates, the pair's effects in the plain data. An interval would ignore the design."""
        groups = (self.whole or self)._plain_groups
        return {name: float(each[0]) for name, each in self.model.contrast(groups).items()} if groups else {}

    @cached_property
    def _plain_groups(self) -> dict[str, Floats]:
        dataset = self.analysis.dataset
        if not dataset.covariates:
            return {}
        plain = replace(self.analysis, dataset=dataset_of(dataset.samples, dataset.names))
        try:
            model = plain.with_answers(paired=False).build_model()
        except InputError:  # as for a group of one row, which has no spread of its own
            return {}
        return model.by_group(model.guess()[0][:, None])

    @cached_property
    def under_other_models(self) -> dict[tuple[str, int], "Fit"]:
        """Where the checks keep such fits, by model and ESS, so that all the pairs share one."""
        return self.whole.under_other_models if self.whole else {}

    def refitted(self, ess: int = TARGET_ESS, **answers: Any) -> "Fit":
        """The same pair's fit under other answers."""
        changed = self.analysis.with_answers(**answers, sampler=None, iterations=None)
        whole = fit(changed, ess=ess)
        return whole if self.is_overview else whole.for_pair(self.model.pair)

    @cached_property
    def answers(self) -> Answers:
        return self.analysis.answers_in_force(self.model)

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        return {q.name: self.estimate(q, self.run.quantities[q.name]) for q in self.model.reported()}

    @cached_property
    def headline(self) -> Estimate:
        quantity = self.model.reported()[0]
        return self.estimate(quantity, self.run.quantities[quantity.name])

    def estimate(self, quantity: Quantity, draws: Draws) -> Estimate:
        low, high = interval_ends(draws.ascending, self.answers)
        median = draws.quantile(0.5)
        centred = draws.ascending - median
        return Estimate(
            quantity,
            mean=median + float(centred.mean()),
            median=median,
            sd=float(centred.std(ddof=1)),
            lower=draws.quantile(low),
            upper=draws.quantile(high),
            mcse=draws.mcse_quantile(0.5),
            mcse_lower=draws.mcse_quantile(low),
            mcse_upper=draws.mcse_quantile(high),
        )

    def probability_higher(self, quantity: Quantity) -> float:
        """The probability that group 1 is the higher on this effect."""
        return self.run.quantities[quantity.name].probability_above(quantity.no_effect)

    def positions(self, count: int) -> Floats:
        """`count` draws of the parameters, spread evenly over the run."""
        return self.run.positions[:, np.linspace(0, self.run.draws - 1, count).astype(np.intp)]

    def rng(self, stream: int = 1) -> np.random.Generator:
        """Randomness for a check: apart from the sampler's, and the same whatever was asked for before."""
        return np.random.default_rng([self.answers["seed"], stream])

    def reused_for(self, analysis: Analysis) -> "Fit | None":
        """These draws as the fit of `analysis`, if it differs only in how they are reported."""
        reporting = {q.name for q in questions_of(type(self.model.family)) if not q.affects_draws}
        old, new = (
            replace(each, answers={k: v for k, v in each.answers.items() if k not in reporting})
            for each in (self.analysis, analysis)
        )
        if old != new:
            return None
        is_told_alike = (analysis.notes, analysis.reason) == (self.analysis.notes, self.analysis.reason)
        return self if analysis == self.analysis and is_told_alike else replace(self, analysis=analysis)


def fit(analysis: Analysis, progress: Progress = quietly, ess: int = TARGET_ESS) -> Fit:
    """Raises InputError, rather than return draws that cannot be trusted."""
    model = analysis.build_model()
    seed, sampler, iterations = (model.answers[name] for name in ("seed", "sampler", "iterations"))
    if iterations:
        run = sample_fixed(model, seed, sampler or "nuts", iterations, progress)
    else:
        run = sample(model, seed, sampler, ess, progress)
    if run.faults:
        advice = "Give more iterations, or leave them out. " if iterations else ""
        raise InputError(
            f"No trustworthy answer could be reached: {' and '.join(run.faults)}. "
            f"{advice}{model.failure_advice()}"
        )
    return Fit(analysis, model, run)
