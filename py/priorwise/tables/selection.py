"""The rows of a table that an analysis uses, group by group."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from priorwise.errors import InputError
from priorwise.formatting import format_count
from priorwise.quoting import joined, listing, quote
from priorwise.tables.choice import ROLES, Choice
from priorwise.tables.column import Column
from priorwise.tables.dataset import LeftOut
from priorwise.tables.hints import hints_of
from priorwise.tables.membership import filled_down, read_membership, read_names
from priorwise.tables.table import Part, Rows, Table
from priorwise.tables.variables import read_parts


@dataclass(frozen=True, eq=False)
class Selection:
    table: Table
    choice: Choice
    names: Sequence[str]
    members: Sequence[Rows]  # of each group
    notes: tuple[str, ...] = ()

    @cached_property
    def rows(self) -> Rows:
        return np.concatenate(self.members)

    @cached_property
    def codes(self) -> Rows:
        """The group of each of `rows`."""
        return np.repeat(np.arange(len(self.names)), [each.size for each in self.members])

    def parts(self, column: int) -> list[Part]:
        return [(column, rows) for rows in self.members]

    def read(
        self, parts: Sequence[Part], field: str, words: bool = False, whole: bool = False
    ) -> list[Column]:
        decimal, missing = self.choice.decimal, self.choice.missing
        return read_parts(
            self.table, parts, field, decimal=decimal, missing=missing, words=words, whole=whole
        )

    def column(self, index: int, field: str, words: bool = False, whole: bool = False) -> Column:
        """One of the table's columns, for `rows`."""
        (read,) = self.read([(index, self.rows)], field, words, whole)
        return replace(read, name=self.table.names[index])

    def place(self, position: int) -> str:
        return f"row {self.table.row_numbers[self.rows[position]]:,}"

    def narrowed(self, members: Sequence[Rows], *notes: str) -> "Selection":
        return replace(self, members=members, notes=(*self.notes, *notes))


def columns_in_roles(table: Table, choice: Choice) -> dict[int, str]:
    """Each column that has a role, with that role."""
    found: dict[int, str] = {}
    for role in ROLES:
        for name in choice.named(role):
            index = table.find(name, role)
            # Groups of one size may share their trials, and the person is a fair name for the cluster.
            if index in found and (found[index], role) not in (("trials", "trials"), ("id", "cluster")):
                raise InputError(
                    f"{quote(name)} is chosen twice. Choose a different column for each part.", role
                )
            found[index] = role
    return found


def by_group(table: Table, choice: Choice) -> Selection:
    """The rows that `where` keeps, parted by the group column."""
    if not choice.group:
        raise InputError(f"Choose the group column. The columns are {listing(table.names)}.", "group")
    rows, notes = kept_rows(table, choice)
    membership = read_membership(table, table.find(choice.group, "group"), choice.missing)
    names, members, left_out = membership.choose(choice.groups, rows)
    return Selection(table, choice, names, members, (*notes, *left_out))


def kept_rows(table: Table, choice: Choice) -> tuple[Rows, list[str]]:
    is_kept, conditions = np.ones(len(table.row_numbers), bool), []
    for name, values in choice.where:
        column = filled_down(read_names(table, table.find(name, "where")))
        if not values:
            raise InputError(f"Say which values of {quote(column.name)} to keep.", "where")
        codes = list(dict.fromkeys(column.find(value, "where") if value.strip() else -1 for value in values))
        is_kept &= np.isin(column.codes, codes)
        shown = [quote(column.labels[code]) if code >= 0 else "blank" for code in codes]
        # Notes are saved and shared, and so must not name people.
        units = [table.find(each, role) for role in ("id", "cluster") for each in choice.named(role)]
        is_named_so = "id" in hints_of(table, column.column) and len(column.labels) > min(
            10, is_kept.size / 4
        )
        names_people = column.names_people or is_named_so or len(column.labels) > max(10, is_kept.size / 4)
        if names_people or column.column in units or len(shown) > 12:
            shown = [f"one of {format_count(len(shown), 'chosen value')}"]
        conditions.append(f"{quote(column.name)} is {joined(shown, 'or')}")
    rows = np.flatnonzero(is_kept)
    if not conditions:
        return rows, []
    if not rows.size:
        raise InputError(f"There is no row in which {joined(conditions)}.", "where")
    if rows.size == is_kept.size:
        return rows, [f"In every row, {joined(conditions)}."]
    others = f"{is_kept.size - rows.size:,} of {is_kept.size:,} rows"
    return rows, [LeftOut.of(f"{others}, keeping those in which {joined(conditions)}")]


def stacked(columns: Sequence[Column], name: str = "") -> Column:
    """The groups' parts of one variable, end to end."""
    return replace(columns[0], values=np.concatenate([each.values for each in columns]), name=name)
