"""The rows of one analysis: typed columns in row order, each in its role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from priorwise.errors import InputError
from priorwise.numerics.arrays import Floats
from priorwise.tables.column import Column
from priorwise.tables.samples import Entry, Events, Group, Moments, Tallies, Values, raw

MOST_VALUES = 5_000_000  # in a group
MOST_OUTCOMES = 200
Rows = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Dataset:
    """`entry` says what a row is.

    values: a case, or `frequency` equal cases.
    successes: `outcome` events out of `trials`.
    summary: a group of `frequency` cases, with the mean `outcome` and this `sd`.
    levels: the `frequency` of a group's cases at the level `outcome`, counted from 0.
    """

    outcome: Column
    #: Its labels are the groups' names, with the reference last. Every row has a group.
    group: Column
    entry: Entry = "values"
    exposure: Column | None = None
    frequency: Column | None = None
    trials: Column | None = None
    sd: Column | None = None
    #: Whose row it is, at most once in each group. Without it, paired rows go by their order in each group.
    person: Column | None = None
    covariates: tuple[Column, ...] = ()
    #: Numbers that tell the clusters apart, the outer level first.
    clusters: tuple[Column, ...] = ()
    #: The name of a column whose rows are alike enough to matter, but which the user chose to leave out.
    ignored_cluster: str = ""
    #: The name of a column of classes or the like, where some group is all in one that no other group is in.
    lone_cluster: str = ""

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Dataset) and _is_same(vars(self), vars(other)))

    __hash__ = object.__hash__

    @property
    def names(self) -> tuple[str, ...]:
        return self.group.labels or ()

    @property
    def has_rows(self) -> bool:
        """Whether it can have covariates, clusters and pairs, as a summary or counts by level cannot."""
        return self.entry in ("values", "successes")

    @property
    def has_design(self) -> bool:
        """Whether rows of one group can differ in location. Several rows of trials in a group can."""
        has_rows_of_trials = self.trials is not None and self.group.values.size > len(self.names)
        return bool(self.covariates or self.clusters) or has_rows_of_trials

    @cached_property
    def rows(self) -> list[Rows]:
        """Each group's rows."""
        return [np.flatnonzero(self.group.values == code) for code in range(len(self.names))]

    @cached_property
    def is_complete(self) -> NDArray[np.bool_]:
        """The rows that can be analysed. The rest are left out, and counted by group."""
        needed = self.outcome, self.exposure, self.trials, *self.covariates, *self.clusters
        complete: NDArray[np.bool_] = ~np.logical_or.reduce([np.isnan(c.values) for c in needed if c])
        return complete

    @cached_property
    def cases(self) -> "Dataset":
        """With a row for each case, where a row of values stood for several."""
        if self.frequency is None or self.entry != "values":
            return self
        if max(self.frequency.values[rows].sum() for rows in self.rows) > MOST_VALUES:
            raise InputError(
                f"The frequencies come to more than {MOST_VALUES:,} cases in a group. Give such large counts "
                "as successes and trials, or as counts by level.",
                "frequency",
            )
        rows = np.repeat(np.arange(self.group.values.size), self.frequency.values.astype(np.intp))
        return replace(self, frequency=None).taken(rows)

    @cached_property
    def samples(self) -> tuple[Group, ...]:
        """Each group's outcomes, whatever the covariates and clusters."""
        return tuple(self._samples()) if self.cases is self else self.cases.samples

    def taken(self, rows: Rows) -> "Dataset":
        def take(held: Any) -> Any:
            if isinstance(held, tuple):
                return tuple(map(take, held))
            return replace(held, values=held.values[rows]) if isinstance(held, Column) else held

        return replace(self, **{role: take(getattr(self, role)) for role in self.__dataclass_fields__})

    def of_groups(self, order: Sequence[int]) -> "Dataset":
        """With these groups alone, and the rows of one after those of another."""
        codes = np.repeat(np.arange(float(len(order))), [self.rows[index].size for index in order])
        group = replace(self.group, values=codes, labels=tuple(self.names[index] for index in order))
        return replace(self.taken(np.concatenate([self.rows[index] for index in order])), group=group)

    def _samples(self) -> Iterator[Group]:
        outcome = np.where(self.is_complete, self.outcome.values, np.nan)
        for rows in self.rows:
            values = outcome[rows]
            if self.trials:
                is_kept = self.is_complete[rows]
                yield Events(int(values[is_kept].sum()), int(self.trials.values[rows][is_kept].sum()))
            elif self.sd and self.frequency:
                yield Moments(
                    values.item(), self.sd.values[rows].item(), int(self.frequency.values[rows].item())
                )
            elif self.frequency:
                counts = np.bincount(values.astype(np.intp), self.frequency.values[rows])
                yield Tallies(tuple(map(int, counts)))
            else:
                exposure = self._in_line(self.exposure.values[rows], rows) if self.exposure else None
                yield Values(self._in_line(values, rows), self.outcome.labels, exposure)

    def _in_line(self, values: Floats, rows: Rows) -> Floats:
        """Each person's value at the same place in every group, with a gap where there is none."""
        if self.person is None:
            return values
        places = self._people
        in_line = np.full(places.max() + 1, np.nan)
        in_line[places[rows]] = values
        return in_line

    @cached_property
    def _people(self) -> Rows:
        assert self.person
        # A row that names nobody is a person of its own.
        return np.unique(self.person.values, return_inverse=True, equal_nan=False)[1]


class LeftOut(str):
    """A note on cases that were set aside, which a paper tells in its account of the sample."""

    rows: str

    @classmethod
    def of(cls, rows: str) -> "LeftOut":
        note = cls(f"Left out {rows}.")
        note.rows = rows
        return note


@dataclass(frozen=True)
class Study:
    """What reading a table gives."""

    dataset: Dataset
    notes: tuple[str, ...]  # how it was read
    paired: bool


def dataset_of(groups: Sequence[Group], names: Sequence[str], outcome_name: str = "") -> Dataset:
    """Groups that were typed or passed one by one, all in the same form."""

    def joined(parts: Sequence[Any], labels: tuple[str, ...] | None = None, name: str = "") -> Column:
        return Column(np.concatenate([np.array(part, float, ndmin=1) for part in parts]), labels, name=name)

    def build(outcomes: Sequence[Any], labels: tuple[str, ...] | None = None, **roles: Any) -> Dataset:
        codes = np.repeat(np.arange(float(len(groups))), [np.size(each) for each in outcomes])
        others: dict[str, Any] = {role: joined(parts) for role, parts in roles.items() if parts}
        outcome = joined(outcomes, labels, outcome_name)
        return Dataset(outcome, Column(codes, tuple(names)), groups[0].entry, **others)

    if events := [group for group in groups if isinstance(group, Events)]:
        return build([g.successes for g in events], trials=[g.trials for g in events])
    if moments := [group for group in groups if isinstance(group, Moments)]:
        return build([g.mean for g in moments], sd=[g.sd for g in moments], frequency=[g.n for g in moments])
    if tallies := [group.counts for group in groups if isinstance(group, Tallies)]:
        return build([range(len(counts)) for counts in tallies], frequency=tallies)
    values = raw(groups)
    labels = tuple(dict.fromkeys(label for group in values for label in group.labels or ()))
    exposures = [group.exposure for group in values if group.exposure is not None]
    return build([_recoded(group, labels) for group in values], labels or None, exposure=exposures)


def _recoded(group: Values, labels: tuple[str, ...]) -> Floats:
    if not group.labels:
        return group.with_gaps
    codes = np.array([*map(labels.index, group.labels), np.nan])
    result: Floats = codes[np.nan_to_num(group.with_gaps, nan=-1).astype(np.intp)]
    return result


def _is_same(first: dict[str, Any], second: dict[str, Any]) -> bool:
    def is_equal(one: Any, other: Any) -> bool:
        if isinstance(one, tuple):
            return len(one) == len(other) and all(map(is_equal, one, other))
        if not (isinstance(one, Column) and isinstance(other, Column)):
            return bool(one == other)
        is_alike = (one.name, one.labels) == (other.name, other.labels)
        return is_alike and np.array_equal(one.values, other.values, equal_nan=True)

    return all(is_equal(first[role], second[role]) for role in Dataset.__dataclass_fields__)
