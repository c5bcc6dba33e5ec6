"""Which rows belong to which group, and in which order the groups come."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from priorwise.errors import InputError, Remedy
from priorwise.formatting import format_count
from priorwise.quoting import listing, quote
from priorwise.tables.dataset import LeftOut
from priorwise.tables.gaps import GAPS, fold
from priorwise.tables.hints import is_earlier_measure, is_name_of_people
from priorwise.tables.labels import order_labels, success_label
from priorwise.tables.samples import MOST_GROUPS
from priorwise.tables.table import Rows, Table
from priorwise.tables.variables import find_label, read_categories

# The likelier first: beside "control", "no homework" is a treatment.
_REFERENCES = [
    re.compile(rf"(?<![a-z])({words})(?![a-z])")
    for words in (
        r"controls?|ctrl|ctl|cont|placebo|sham|baseline|before|pre|pretest|untreated|unexposed|usual|bau|tau|"
        r"comparison|reference|wait ?list|vehicle",
        r"standard|conventional|traditional|regular|wild ?type|wt|none|no|not|non|without",
    )
]
# These can be names too: North America, sodium, Nat, a null mutant.
_WORDS = {"na", "nan", "nat", "null"}
_GAP_SPELLINGS = {"NA", "na", "NaN", "nan", "NAN", "NaT", "NULL"}
_MOST_LABELS = 10_000  # of which `groups` may name a few


@dataclass(frozen=True)
class Membership:
    table: Table
    column: int
    labels: tuple[str, ...]
    #: Each row's index in `labels`, or -1.
    codes: Rows
    notes: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.table.names[self.column]

    @property
    def sizes(self) -> list[int]:
        return [int(size) for size in np.bincount(self.codes + 1, minlength=len(self.labels) + 1)[1:]]

    @property
    def usual_labels(self) -> list[str]:
        """Without NA, which is a group only when it is asked for."""
        return [label for label in self.labels if label not in _GAP_SPELLINGS]

    @property
    def names_people(self) -> bool:
        """Notes and labels are saved and shared, and so must not hold these. "Tutor: yes" names nobody."""
        return is_name_of_people(self.name) and not success_label(self.labels[:3])

    def find(self, label: str, field: str) -> int:
        if (index := find_label(self.table, self.column, self.labels, label)) is None:
            noun = "group" if field == "groups" else "value"
            held = listing(self.labels) if self.labels else "only blanks"
            raise InputError(
                f"The column {quote(self.name)} has no {noun} {quote(label)}. It has {held}.", field
            )
        return index

    def choose(self, groups: Sequence[str] | None, rows: Rows) -> tuple[list[str], list[Rows], list[str]]:
        """Among these rows: the groups' names, the rows of each, and notes on the rows left out."""
        among = replace(self, codes=self.codes[rows])
        sizes = dict(zip(self.labels, among.sizes, strict=True))
        usual = [label for label in self.usual_labels if sizes[label]]
        names = [self.labels[self.find(label, "groups")] for label in groups or ()] or self._all(usual)
        if not 2 <= len(set(names)) == len(names) <= MOST_GROUPS:
            raise InputError(f"Choose two different groups or more, up to {MOST_GROUPS}.", "groups")
        if empty := [name for name in names if not sizes[name]]:
            raise InputError(f"None of the rows kept by “where” is in the group {quote(empty[0])}.", "where")
        notes = list(self.notes)
        if others := [label for label in usual if label not in names]:
            count = format_count(sum(map(sizes.__getitem__, others)), "row")
            # More than an analysis can have are no arms of a study, and may be people.
            is_named = len(usual) <= MOST_GROUPS and not self.names_people
            whose = listing(others, limit=5) if is_named else format_count(len(others), "other group")
            notes.append(LeftOut.of(f"{count} from {whose}"))
        if blank := rows.size - sum(sizes[label] for label in (*names, *others)):
            notes.append(LeftOut.of(f"{format_count(blank, 'row')} with no value for {quote(self.name)}"))
        return names, [rows[among.codes == self.labels.index(name)] for name in names], notes

    def _all(self, usual: list[str]) -> list[str]:
        if len(usual) < 2:
            held = f"only {quote(usual[0])}" if usual else "no labels"
            if len(self.usual_labels) > len(usual):
                held += " in the rows kept by “where”"
            if gaps := [label for label in self.labels if label in _GAP_SPELLINGS]:
                held += f", as {quote(gaps[0])} is taken as missing"
            message = f"The column {quote(self.name)} has {held}. Choose one that names two groups or more."
            is_other_a_gap = bool(gaps) and len(self.labels) == 2
            remedies = [Remedy("if both are groups", "groups", self.labels)] if is_other_a_gap else []
            raise InputError(" ".join((message, *self.notes)), "group", remedies)
        if len(usual) > MOST_GROUPS:
            raise InputError(
                f"The column {quote(self.name)} has {len(usual):,} groups, and the limit is {MOST_GROUPS}. "
                f"Choose another column, or name some with the “groups” option: {listing(usual, limit=8)}.",
                "groups",
            )
        return default_order(usual, self.column in self.table.value_labels)


def read_membership(table: Table, column: int, missing: tuple[str, ...] | None = None) -> Membership:
    return filled_down(read_names(table, column, missing, GAPS - _WORDS, _MOST_LABELS))


def read_names(
    table: Table,
    column: int,
    missing: Sequence[str] | None = None,
    gaps: frozenset[str] = GAPS,
    most: int | None = None,
    is_sorted: bool = True,
) -> Membership:
    read = read_categories(table, column, missing=missing, gaps=gaps, most=most, is_sorted=is_sorted)
    codes = np.nan_to_num(read.values, nan=-1).astype(np.intp)
    return Membership(table, column, read.labels or (), codes, read.notes)


def filled_down(membership: Membership) -> Membership:
    """Merged cells, and tables typed for the eye, name each group only on its first row."""
    labels = membership.usual_labels
    kept = [index for index, label in enumerate(membership.labels) if label not in _GAP_SPELLINGS]
    is_named = np.isin(membership.codes, kept)
    named = np.flatnonzero(is_named)
    runs = np.diff(np.append(named, is_named.size))
    if len(labels) < 2 or named[0] > 0 or runs.min() < 2:
        return membership
    # Names that recur, as under each week, could as well be the few answers in a column of gaps.
    if len(labels) < named.size and runs.min() < runs.max():
        return membership
    codes = np.searchsorted(kept, membership.codes[named])[np.cumsum(is_named) - 1]
    note = f"Each name in {quote(membership.name)} is applied to the unnamed rows below it."
    return replace(membership, labels=tuple(labels), codes=codes, notes=(note,))


def is_reference(label: str) -> bool:
    """Such as "control" or "none"."""
    return any(pattern.search(fold(label)) for pattern in _REFERENCES)


def default_order(labels: Sequence[str], is_ordered: bool = False) -> list[str]:
    """In their natural order, but with the reference last: a control if one is evident, or else the first."""
    ordered = labels if is_ordered else order_labels(labels)[0]
    controls = [label for pattern in _REFERENCES for label in ordered if pattern.search(fold(label))]
    earlier = [one for one in ordered if any(is_earlier_measure(one, other) for other in ordered)]
    reference = (controls or earlier or ordered)[0]
    return [*(label for label in ordered if label != reference), reference]
