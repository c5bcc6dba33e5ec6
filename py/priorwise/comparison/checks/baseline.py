"""How alike the groups were beforehand, and how many rows each lost.

The standardised gaps are those of the What Works Clearinghouse: Hedges' g, and Cox's index for a share.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from priorwise.families.effect_sizes import small_sample_correction
from priorwise.families.model import Model
from priorwise.formatting import format_exact
from priorwise.numerics.arrays import Floats
from priorwise.tables.column import Column
from priorwise.tables.dataset import Dataset
from priorwise.tables.samples import Group

SMALL_GAP, LARGE_GAP = 0.05, 0.25
COX_DIVISOR = 1.65  # brings a log odds ratio to the scale of g


@dataclass(frozen=True)
class Balance:
    """One measure taken beforehand, in the rows analysed. Gaps are each other group's from the reference."""

    column: str
    level: str | None  # where the means are shares of rows at this level
    means: list[float]
    sds: list[float]
    gaps: list[float]
    lacks_overlap: list[bool]

    @property
    def label(self) -> str:
        return self.column if self.level is None else f"{self.column}: {self.level}"


@dataclass(frozen=True)
class Attrition:
    assigned: list[int]
    analysed: list[int]

    @property
    def lost(self) -> list[int]:
        return [before - after for before, after in zip(self.assigned, self.analysed, strict=True)]

    @property
    def shares(self) -> list[float]:
        return [lost / assigned for lost, assigned in zip(self.lost, self.assigned, strict=True)]

    @property
    def overall(self) -> float:
        return sum(self.lost) / sum(self.assigned)

    @property
    def differential(self) -> float:
        """The widest gap between two groups' shares lost."""
        return max(self.shares) - min(self.shares)


def attrition(model: Model) -> Attrition:
    dataset = model.family.dataset
    if dataset.trials and dataset.has_design:
        analysed = [int(dataset.is_complete[rows].sum()) for rows in dataset.rows]
        return Attrition([rows.size for rows in dataset.rows], analysed)
    samples = analysed_groups(model)
    return Attrition([each.n + each.dropped for each in samples], [each.n for each in samples])


def analysed_groups(model: Model) -> Sequence[Group]:
    """For their sizes and gaps. A pair with a gap is lost to both groups."""
    return [model.samples[0]] * 2 if len(model.samples) == 1 else model.family.dataset.samples


def balances(dataset: Dataset) -> list[Balance]:
    cases = dataset.cases
    rows = [each[cases.is_complete[each]] for each in cases.rows]
    return [
        _balance(column.name, level, [values[each] for each in rows])
        for column in cases.covariates
        for level, values in _terms(column, cases.is_complete)
    ]


def _terms(column: Column, is_analysed: np.ndarray) -> Iterator[tuple[str | None, Floats]]:
    distinct = np.unique(column.values[is_analysed]).tolist()
    if column.labels is None and len(distinct) > 2:
        yield None, column.values
        return
    # Of two levels, one says all.
    for value in distinct[len(distinct) == 2 :]:
        level = column.labels[int(value)] if column.labels else format_exact(value)
        yield level, (column.values == value).astype(float)


def _balance(name: str, level: str | None, groups: Sequence[Floats]) -> Balance:
    *others, reference = groups
    gap = hedges_g if level is None else cox_index
    gaps = [gap(each, reference) for each in others]
    is_apart = _are_numbers_apart if level is None else _are_shares_apart
    return Balance(
        name,
        level,
        [float(each.mean()) for each in groups],
        [float(each.std(ddof=1)) if each.size > 1 else 0.0 for each in groups],
        gaps,
        [abs(size) > 1 and is_apart(each, reference) for each, size in zip(others, gaps, strict=True)],
    )


def hedges_g(first: Floats, second: Floats) -> float:
    squares = float(first.var() * first.size + second.var() * second.size)
    difference = float(first.mean() - second.mean())
    if not squares:
        return math.copysign(math.inf, difference) if difference else 0.0
    return (
        small_sample_correction(first.size + second.size - 2)
        * difference
        / math.sqrt(squares / (first.size + second.size - 2))
    )


def cox_index(first: Floats, second: Floats) -> float:
    cells = np.array([[each.sum(), each.size - each.sum()] for each in (first, second)])
    if not cells.sum(axis=0).all():
        return 0.0
    cells += 0.5 * (not cells.all())  # an empty cell would make the index infinite
    log_odds = np.log(cells[:, 0] / cells[:, 1])
    return (
        small_sample_correction(first.size + second.size - 2) * float(log_odds[0] - log_odds[1]) / COX_DIVISOR
    )


def _are_numbers_apart(first: Floats, second: Floats) -> bool:
    """Whether most of one group lies beyond all of the other."""
    pairs = (first, second), (second, first)
    return any(np.mean((one < other.min()) | (one > other.max())) > 0.5 for one, other in pairs)


def _are_shares_apart(first: Floats, second: Floats) -> bool:
    """Whether a quarter of one group is of a kind that the other, by more than chance, lacks."""
    pairs = [*((first, second), (second, first)), *((1 - first, 1 - second), (1 - second, 1 - first))]
    return any(not other.any() and one.mean() > max(0.25, 5 / other.size) for one, other in pairs)
