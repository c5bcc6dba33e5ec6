"""What a paper says of one fit, before it is worded."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from priorwise.comparison.checks.baseline import COX_DIVISOR
from priorwise.comparison.checks.design import assigned_clusters
from priorwise.comparison.checks.pairs import Pair, all_pairs
from priorwise.comparison.checks.practical import effect_sizes
from priorwise.comparison.fit import Fit
from priorwise.comparison.wording.comparison import Comparison
from priorwise.comparison.wording.study import is_causal
from priorwise.families.effect_sizes import HEDGES_G
from priorwise.families.quantities import Estimate, Quantity
from priorwise.numerics.special import logit, normal_cdf
from priorwise.quoting import quote
from priorwise.tables.dataset import LeftOut
from priorwise.tables.layouts import subject_note
from priorwise.tables.samples import Events, Group, Values, raw

COX_INDEX = Quantity("cox_index", "Cox’s index", "The log odds ratio of the groups’ chances, over 1.65.")
IMPROVEMENT = Quantity(
    "improvement_index",
    "Improvement index",
    "How many percentile points the first group’s average case stands above the second’s.",
)


@dataclass(frozen=True)
class Effects:
    """All the ways in which one pair of groups is compared."""

    fit: Fit

    @cached_property
    def own(self) -> list[Estimate]:
        """The model's own. The first is the headline."""
        fit = self.fit
        return [fit.estimate(q, fit.run.quantities[q.name]) for q in fit.model.reported() if q.contrast]

    @cached_property
    def sizes(self) -> list[Estimate]:
        """Those without units, which the model does not give."""
        fit, given = self.fit, {each.quantity.name for each in self.own}
        found = [each for each in effect_sizes(fit) if each.quantity.name not in given]
        if isinstance(fit.model.samples[0], Events):
            # From the chances averaged over clusters, as g is on the total SD.
            chances = fit.model.family.overall(fit.by_group)[1][list(fit.model.pair)]
            first, second = logit(chances.clip(1e-300, 1 - 1e-16))
            found.append(fit.estimate(COX_INDEX, fit.as_draws((first - second) / COX_DIVISOR)))
        standard = next((each for each in found if each.quantity in (HEDGES_G, COX_INDEX)), None)
        if standard and not fit.answers.get("paired"):
            found.insert(found.index(standard) + 1, _improvement(standard))
        return found

    @property
    def all(self) -> list[Estimate]:
        return [*self.own, *self.sizes]

    @property
    def probability_higher(self) -> float:
        return self.fit.probability_higher(self.own[0].quantity)


def _improvement(size: Estimate) -> Estimate:
    def index(value: float) -> float:
        return 100 * float(normal_cdf(np.array([value]))[0]) - 50

    ends = {end: index(getattr(size, end)) for end in ("mean", "median", "lower", "upper")}
    return replace(size, quantity=IMPROVEMENT, **ends)


class Facts:
    def __init__(self, comparison: Comparison, notes: tuple[str, ...]) -> None:
        """`notes` say how the data were read."""
        self.comparison, self.fit, self.notes = comparison, comparison.fit, notes
        self.model, self.answers, self.dataset = self.fit.model, self.fit.answers, self.fit.analysis.dataset
        self.names, self.design = self.model.family.names, self.model.design
        self.is_paired = bool(self.answers.get("paired"))
        self.is_causal = is_causal(self.fit)
        # A shortcut for pairs models each one's difference.
        self.differences = raw(self.model.samples)[0] if len(self.model.samples) == 1 else None
        name = self.dataset.outcome.name
        self.outcome, self.outcome_in_title = [quote(name)] * 2 if name else ["the outcome", "the Outcome"]

    @cached_property
    def groups(self) -> list[Group]:
        """As they were analysed: categories counted, and a pair with a gap left out of both."""
        if self.differences is None:
            return list(self.model.family.samples)
        is_kept = self.differences.is_kept
        return [Values(np.where(is_kept, each.with_gaps, np.nan)) for each in raw(self.dataset.samples)]

    @cached_property
    def pairs(self) -> dict[Pair, Effects]:
        """Every pair, unless one has been picked out."""
        if not self.fit.is_overview:
            return {self.model.pair: Effects(self.fit)}
        return {pair: Effects(self.fit.for_pair(pair)) for pair in all_pairs(len(self.names))}

    @cached_property
    def parameters(self) -> list[Estimate]:
        """What the model has beside the groups' own: slopes, variation between clusters and the like."""
        return [self.fit.estimates[each.name] for each, _ in self.model.others(self.fit.positions(1))]

    @cached_property
    def preparation(self) -> list[str]:
        """The notes, without those that the paper puts in its own words."""
        named = subject_note(self.dataset.outcome.name, self.dataset.group.name)
        notes = (*self.notes, *(self.design.notes if self.design else []))
        return [note for note in notes if note != named and not isinstance(note, LeftOut)]

    @cached_property
    def left_out(self) -> list[str]:
        """Which rows were set aside before any were counted as missing."""
        return [note.rows for note in self.notes if isinstance(note, LeftOut)]

    @cached_property
    def clusters(self) -> dict[str, list[int]]:
        """For each cluster column, how many each group has cases in: 0 if its cases all stand alone."""
        if self.design is None:
            return {}
        shared = (each for each in self.design.clusters if np.bincount(each.units).max() > 1)
        found = {each.name: np.array(self.design.count_by_group(each)) for each in shared}
        for level in self.design.levels:
            if level.column in found and not level.is_cell:
                found[level.column] *= level.slots >= 0
        return {name: counts.tolist() for name, counts in found.items()}

    @cached_property
    def assigned(self) -> str:
        """The cluster column whose losses are told, if there is one."""
        if not (self.design and self.clusters):
            return ""
        name = assigned_clusters(self.design).name
        return name if name in self.clusters else next(iter(self.clusters))

    @cached_property
    def clusters_lost(self) -> list[int]:
        """For each group, those clusters that have rows in the data but none in the analysis."""
        if not (column := self.assigned):
            return []
        counts = self.clusters[column]
        units = next(each.values for each in self.dataset.clusters if each.name == column)
        is_known, is_complete = ~np.isnan(units), self.dataset.is_complete
        return [
            np.setdiff1d(units[rows][is_known[rows]], units[rows][is_complete[rows]]).size * (count > 0)
            for rows, count in zip(self.dataset.rows, counts, strict=True)
        ]

    @cached_property
    def plain_icc(self) -> float | None:
        """Without the covariates, by analysis of variance, for numbers in one level of assigned clusters."""
        design = self.design
        if not (design and len(design.levels) == 1 and design.terms and not self.model.family.is_ratio):
            return None
        (level,), values, groups = design.levels, design.cases.outcome.values, design.groups
        if not level.is_within_groups or level.slots.min() < 0 or level.count <= groups:
            return None
        sizes, group_sizes = np.bincount(level.units), np.bincount(design.group)
        means = (np.bincount(level.units, values) / sizes)[level.units]
        group_means = (np.bincount(design.group, values) / group_sizes)[design.group]
        within = np.sum((values - means) ** 2) / (values.size - level.count)
        between = np.sum((means - group_means) ** 2) / (level.count - groups)
        usual_size = (values.size - np.sum(sizes[level.units] / group_sizes[design.group])) / (
            level.count - groups
        )
        return max(float((between - within) / (between + (usual_size - 1) * within)), 0.0)

    @property
    def counts_trials(self) -> bool:
        """Whether a group's size is its trials, which several rows share."""
        return bool(self.dataset.trials and self.dataset.has_design)
