"""Columns that group the rows into classes, schools or people, and whether ignoring one would mislead.

A column is judged by the design effect: the variance of the groups' differences when its levels are the
independent units (the cluster-robust variance), over that variance as the analysis would take it.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from priorwise.errors import InputError, Remedy
from priorwise.numerics.arrays import Floats
from priorwise.quoting import listing, quote
from priorwise.tables.choice import NONE
from priorwise.tables.column import Column
from priorwise.tables.dataset import Dataset
from priorwise.tables.hints import is_name_of_clusters
from priorwise.tables.memo import kept_with_table
from priorwise.tables.pairs import likely_identifier
from priorwise.tables.roles import codes_of, count_of, crossed, firsts_of, lies_within
from priorwise.tables.selection import Selection
from priorwise.tables.spare import Spare, possible_units
from priorwise.tables.table import Rows, Table

_MATTERS = 1.25  # a design effect at which 95% intervals miss 8% of the time
_GRAVE = 2  # and 17% of the time
# Standard errors by which it must exceed 1. Lying within the groups is itself a sign of clusters.
_SOME_EVIDENCE, _CLEAR_EVIDENCE = 1.28, 2.33
_FEW = 6  # so few clusters cannot show that they do not matter
_MOST_COMBINED = 4
_STRAYS = 0.03  # the share of rows that may lie outside their cluster's group


@dataclass(frozen=True)
class Grouping:
    name: str
    count: int
    is_nested: bool  # whether each level lies within one group
    is_named: bool  # like a class, a school or a person
    is_person: bool
    matters: bool
    must_ask: bool  # sites that differ only in level matter too, but ignoring them errs on the safe side
    design_effect: float
    codes: Rows = field(repr=False, compare=False)
    within: str | None = None  # the column in whose every level its labels start again


def ask_about_clusters(selection: Selection, used: Collection[int], dataset: Dataset) -> Grouping | None:
    """If the user has declined, returns any clusters that would have widened the interval by much."""
    # Whether an identifier pairs the rows is a question of its own, and has had its answer.
    identifier = likely_identifier(selection, used)
    # Adjusting for sites allows for their levels, but not for gaps that vary between them.
    sites = [each.name for each in dataset.covariates if each.labels and is_name_of_clusters(each.name)]
    settled = [index for index in used if selection.table.names[index] not in sites]
    groupings = find_groupings(selection, [*settled, *([identifier.index] if identifier else [])], dataset)
    if (found := next((each for each in groupings if each.must_ask), None)) is None:
        return None
    if NONE in (selection.choice.cluster or ()):
        return found if found.design_effect >= _GRAVE else None
    name, named = quote(found.name), [each.name for each in dataset.clusters]
    if found.within:
        name += f" within {quote(found.within)}"
    if found.is_person:
        cause = (
            f"The rows repeat {found.count:,} values of {name}, as when people are measured more than once"
        )
    elif found.is_nested:
        cause = (
            f"Each of the {found.count:,} values of {name} lies within one group, as classes or schools do"
        )
    else:
        cause = f"The gap between the groups varies over the {found.count:,} values of {name}"
    if found.design_effect >= _MATTERS:
        harm = (
            ", and rows that share one are alike. Taken as independent, they would give an interval about "
            f"{1 - found.design_effect**-0.5:.0%} too narrow."
        )
    else:
        harm = ". Rows that share one may be alike, and then are not independent."
    wanted = clusters_to_use(found, groupings, dataset)
    if found.name not in sites and not found.within:
        wanted = [each for each in wanted if each not in sites]
    advice, remedy = "Say whether to allow for it.", Remedy(f"Allow for {name}", "cluster", wanted)
    if adjusted := [each for each in wanted if each in sites]:
        advice = f"Give {listing(adjusted)} as clusters, in place of adjusting."
        others = [each.name for each in dataset.covariates if each.name not in adjusted]
        remedy = Remedy(f"Do not adjust for {listing(adjusted)}", "adjust", others)
    raise InputError(
        f"{cause}{harm} {advice}",
        "cluster",
        [
            remedy,
            Remedy(f"Ignore {name}", "cluster", [*named, NONE])
            if named
            else Remedy("The rows are independent", "cluster", NONE),
        ],
    )


def clusters_to_use(found: Grouping, groupings: list[Grouping], dataset: Dataset) -> list[str]:
    """This column, with a level above or below it if one is named or matters. The outer one is first."""
    if found.within:
        return [found.within, found.name]
    others = [(each.name, codes_of(each.values)) for each in dataset.clusters]
    for name, codes in others + [
        (each.name, each.codes) for each in groupings if each.matters and each.is_named
    ]:
        is_inner, is_outer = lies_within(codes, found.codes), lies_within(found.codes, codes)
        if is_inner != is_outer:
            return [found.name, name] if is_inner else [name, found.name]
    return [found.name]


def find_groupings(selection: Selection, used: Collection[int], dataset: Dataset) -> list[Grouping]:
    """Those that the dataset does not allow for yet, the most pressing first."""
    if selection.choice.is_paired and not dataset.person:  # by row, or in order
        places = np.concatenate([np.arange(float(each.size)) for each in selection.members])
        dataset = replace(dataset, person=Column(places))
    # Whatever the outcome is called, the question is the same.
    unnamed = replace(dataset, outcome=Column(dataset.outcome.values))
    return _groupings_among(selection.table, possible_units(selection, used), unnamed)


@kept_with_table
def _groupings_among(table: Table, columns: list[Spare], dataset: Dataset) -> list[Grouping]:
    rows = _Rows(dataset)
    found = {column.name: each for column in columns if (each := _judged(column, rows))}
    # Class 1 of one school is not class 1 of the next, and may lie within a group though neither column does.
    shared = [c for c in columns if "cluster" in c.hints and c.name in found and not found[c.name].is_nested]
    for outer, inner in combinations(sorted(shared[:_MOST_COMBINED], key=lambda c: "class" in c.hints), 2):
        both = _judged(replace(inner, codes=crossed(outer.codes, inner.codes)), rows)
        if both and both.is_nested:
            found[inner.name] = replace(both, within=outer.name)
    return sorted(
        found.values(),
        key=lambda g: (not g.must_ask, not g.matters, not g.is_named, not g.within, -g.design_effect),
    )


class _Rows:
    """The complete rows, with each one's part in its group's mean."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        weights = dataset.frequency.values if dataset.frequency else np.ones(dataset.group.values.size)
        self.is_kept = dataset.is_complete & (weights > 0)
        self.groups, self.weights = codes_of(dataset.group.values)[self.is_kept], weights[self.is_kept]
        self.sizes = np.bincount(self.groups, self.weights, len(dataset.names)).clip(1)

    @cached_property
    def residuals(self) -> Floats:
        """Of ranks, so that one wild value hides nothing."""
        per = self.dataset.trials or self.dataset.exposure
        return self._ranks(
            self.dataset.outcome.values[self.is_kept] / (per.values[self.is_kept] if per else 1)
        )

    @cached_property
    def adjusted_residuals(self) -> Floats:
        """Roughly what the covariates leave: the numbers' slopes are taken out, then each category's mean."""
        left, covariates = self.residuals, self.dataset.covariates
        if ranks := [self._ranks(each.values[self.is_kept]) for each in covariates if not each.labels]:
            terms = np.array(ranks)
            weighted = terms * self.weights
            left = left - np.linalg.lstsq(weighted @ terms.T, weighted @ left)[0] @ terms
        for codes in (codes_of(each.values[self.is_kept]) for each in covariates if each.labels):
            totals = np.bincount(codes, self.weights * left)
            left = left - (totals / np.bincount(codes, self.weights).clip(1))[codes]
        return self.centred(left)

    def _ranks(self, values: Floats) -> Floats:
        places = np.unique(values, return_inverse=True)[1]
        ties = np.bincount(places, self.weights)
        return self.centred((np.cumsum(ties) - ties / 2)[places])

    def centred(self, values: Floats) -> Floats:
        means = np.bincount(self.groups, self.weights * values, self.sizes.size) / self.sizes
        centred: Floats = values - means[self.groups]
        return centred

    def variances(self, residuals: Floats, units: Rows | None) -> tuple[float, float, Floats]:
        """With these units independent: the variance of the groups' differences, that of their sum, and
        each group's degrees of freedom. With no units, every case is one."""
        count, parts = self.sizes.size, self.weights * residuals / self.sizes[self.groups]
        if units is None:
            total = float(np.sum(parts**2 / self.weights / (1 - 1 / self.sizes.clip(2))[self.groups]))
            return (count - 1) * total, total, self.sizes - 1
        cells = crossed(units, self.groups)
        firsts = firsts_of(cells)
        groups = self.groups[firsts]
        shares = np.bincount(cells, self.weights) / self.sizes[groups]
        concentration = np.bincount(groups, shares**2, count).clip(1e-12, 1 - 1e-9)
        # Residuals are measured from a mean that their own cluster pulled towards them.
        sums = np.bincount(cells, parts) / np.sqrt(1 - concentration)[groups]
        of_sum = float(np.sum(np.bincount(units[firsts], sums) ** 2))
        return count * float(np.sum(sums**2)) - of_sum, of_sum, 1 / concentration - 1


def _judged(column: Spare, rows: _Rows) -> Grouping | None:
    plain = _judge(column, rows, is_adjusted=False)
    # A pretest takes away what pupils differ by, and so classes may matter more beside it.
    adjusted = _judge(column, rows, is_adjusted=True) if plain and rows.dataset.covariates else None
    return adjusted if adjusted and adjusted.must_ask else plain


def _judge(column: Spare, rows: _Rows, is_adjusted: bool) -> Grouping | None:
    codes, is_named = column.codes[rows.is_kept], column.is_named_as_unit
    is_quantity = column.hints & {"measure", "cluster"} == {"measure"}  # unlike "grade 3 class"
    if not is_named and (column.has_fractions or is_quantity):
        return None
    count, known = count_of(codes), float(rows.weights[codes >= 0].sum())
    if count < 3 or (codes >= 0).sum() < 1.2 * count or known < rows.weights.sum() / 5:
        return None
    is_nested = _is_nested(codes, rows, is_named)
    if not (is_named if not is_nested else is_named or count >= 2 * rows.sizes.size):
        return None
    allowed_for = [each for each in (*rows.dataset.clusters[:1], rows.dataset.person) if each]
    levels = [_units(codes_of(each.values)[rows.is_kept], rows.groups) for each in allowed_for]
    units = _units(codes, rows.groups)
    if any(lies_within(units, level) for level in levels):
        return None
    below = next((level for level in levels if lies_within(level, units)), None)

    residuals = rows.adjusted_residuals if is_adjusted else rows.residuals
    if not is_named and (numbers := column.whole_numbers) is not None:
        # A quantity that the groups were cut from has a trend, which the numbers of classes do not.
        trend = rows.centred(np.nan_to_num(numbers[rows.is_kept]))
        slope = np.sum(rows.weights * trend * residuals) / (np.sum(rows.weights * trend**2) or 1)
        residuals = residuals - slope * trend
    apart, together, freedom = rows.variances(residuals, units)
    taken_apart, taken_together, _ = rows.variances(residuals, below)
    if not (taken_apart > 0 and taken_together > 0):
        return None
    effect, shared = max(apart, 0) / taken_apart, together / taken_together
    # Satterthwaite's, for a sum of the groups' variances. Crossed levels share their freedom.
    degrees = float(np.sum(1 / rows.sizes) ** 2 / np.sum(rows.sizes**-2.0 / freedom.clip(0.5)))
    degrees *= 1 if is_nested else 1 - 1 / rows.sizes.size
    degrees /= max(1 - count_of(units) / (rows.weights.sum() if below is None else count_of(below)), 0.05)

    is_person = is_named and "person" in column.hints and "cluster" not in column.hints
    if is_nested:
        is_too_few = is_named and count <= _FEW + rows.sizes.size - 2 and count > rows.sizes.size
        must_ask = matters = is_too_few or _exceeds(effect, degrees, _SOME_EVIDENCE)
    else:
        varies = _exceeds(effect, degrees, _CLEAR_EVIDENCE)
        matters = varies or _exceeds(shared, degrees, _CLEAR_EVIDENCE)
        # The gap varies if sites differ in it, or if class 1 of one group is not class 1 of the next.
        is_within_named = below is None and bool(rows.dataset.clusters)
        must_ask = not is_within_named and (varies or (is_person and matters and count > _FEW))
    return Grouping(
        column.name, count, is_nested, is_named, is_person, matters, must_ask, effect, column.codes
    )


def _is_nested(codes: Rows, rows: _Rows, is_named: bool) -> bool:
    known = codes >= 0
    cells = crossed(codes[known], rows.groups[known])
    sizes = np.bincount(cells, rows.weights[known])
    largest = np.zeros(codes.max() + 1)
    np.maximum.at(largest, codes[known], sizes[cells])
    if largest.sum() < (1 - _STRAYS) * sizes.sum():
        return False
    # Where nearly all rows are in one group, any column lies within it.
    shares = rows.sizes / rows.sizes.sum()
    by_chance = np.logaddexp.reduce(np.log(shares)[:, None] * largest[largest > 0], axis=0).sum()
    has_strays = largest.sum() < sizes.sum()
    if has_strays and sizes.sum() - largest.sum() > (1 - shares.max()) * sizes.sum() / 5:
        return False
    return is_named or bool(by_chance < math.log(1e-4))


def _units(codes: Rows, groups: Rows) -> Rows:
    """A row with no cluster is its own. So is each row of a group that has one name for all, as "none"."""
    firsts = firsts_of(crossed(codes + 1, groups))
    is_alone = (codes < 0) | (np.bincount(groups[firsts]) == 1)[groups]
    return np.where(is_alone, codes.max() + 1 + np.arange(codes.size), codes)


def _exceeds(ratio: float, degrees: float, errors: float) -> bool:
    """By Wilson and Hilferty's normal approximation to a chi-square over its degrees of freedom."""
    variance = 2 / (9 * float(degrees))
    return ratio >= _MATTERS and ratio ** (1 / 3) > 1 - variance + errors * math.sqrt(variance)
