"""Whether a table's rows are tallies of cases, and not cases."""

import math
from collections.abc import Collection
from functools import reduce

import numpy as np

from priorwise.errors import InputError, Remedy
from priorwise.quoting import quote
from priorwise.tables.choice import NONE
from priorwise.tables.labels import order_labels
from priorwise.tables.memo import kept_with_table
from priorwise.tables.roles import count_of, crossed
from priorwise.tables.samples import MOST_GROUPS
from priorwise.tables.selection import Selection
from priorwise.tables.spare import Spare, read_spare
from priorwise.tables.table import Rows, Table

_MOST_ROWS, _MOST_COLUMNS, _MOST_LEVELS = 20_000, 12, 11
# Scores with more steps than a rating has are seldom tallied.
_MOST_STEPS = 12


def ask_about_tallies(selection: Selection, roles: dict[int, str]) -> None:
    table, choice = selection.table, selection.choice
    if choice.frequency or choice.counts_of or choice.layout == "counts":
        return
    decline = Remedy("Each row is one case", "frequency", NONE)
    if name := find_frequency(selection, roles):
        cause = (
            f"The file is weighted by {quote(name)}"
            if name == table.weight
            else f"This table looks tallied: each combination stands once, beside a number in {quote(name)}"
        )
        accept = Remedy(f"{quote(name)} says how many cases a row stands for", "frequency", name)
        raise InputError(
            f"{cause}. Say whether a row stands for several cases.", "frequency", [accept, decline]
        )
    if found := _outcome_that_is_tallied(selection, roles):
        raise InputError(
            f"This table looks tallied, with {quote(found[0])} as the number of cases for each "
            f"{quote(found[1])}. If so, the outcome is {quote(found[1])}.",
            "frequency",
            [Remedy(f"Compare {quote(found[1])}", "outcome", found[1]), decline],
        )
    if name := _levels_beside_counts(selection, roles):
        raise InputError(
            f"This table looks tallied: it has a row for each {quote(name)}, with whole numbers beside it. "
            "Say whether they count cases.",
            "frequency",
            [Remedy(f"They count the cases by {quote(name)}", "counts_of", name), decline],
        )


def find_frequency(selection: Selection, roles: dict[int, str]) -> str | None:
    """A column of whole numbers, beside which every combination of the others stands once."""
    table = selection.table
    if table.weight and table.names.index(table.weight) not in roles:
        return table.weight
    columns = _columns(selection)
    outcomes = [each for each in columns if roles.get(each.index) == "outcome"]
    if len(outcomes) != 1:
        return None
    counts = [each for each in columns if each.index not in roles and _holds_counts(each)]
    for count in sorted(counts, key=lambda each: "frequency" not in each.hints):
        factors = _factors(selection, columns, [count, *outcomes])
        fill = _fill([*factors, *outcomes])
        # Cases fill at most half of the grid, since each has one outcome. A tally may omit its zeros.
        doubts = ("frequency" not in count.hints) + (len(outcomes[0].labels) > _MOST_STEPS)
        least = (0.5, 0.7, 1)[doubts]
        if fill > least and not _fill(factors):
            return count.name
    return None


def _outcome_that_is_tallied(selection: Selection, roles: dict[int, str]) -> tuple[str, str] | None:
    """Where the frequencies were taken for the outcome: their name, and what they count."""
    columns = _columns(selection)
    for count in columns:
        if roles.get(count.index) == "outcome" and "frequency" in count.hints and _holds_counts(count):
            factors = _factors(selection, columns, [count])
            free = [each for each in factors if each.index not in roles]
            if (
                len(free) == 1
                and len(free[0].labels) <= 7
                and not free[0].is_named_as_unit
                and _fill(factors) > 0.7
            ):
                return count.name, free[0].name
    return None


def _levels_beside_counts(selection: Selection, roles: dict[int, str]) -> str | None:
    """The column of a cross-tabulation that lists the outcome's levels."""
    table, rows = selection.table, selection.members[0]
    if selection.choice.layout != "wide" or rows.size > _MOST_LEVELS or len(table.names) > 3 * MOST_GROUPS:
        return None
    columns = _every_column(table, rows)
    counts = [each.whole_numbers for each in columns if roles.get(each.index) == "columns"]
    if any(each is None or (each < 0).any() for each in counts):
        return None
    for each in columns:
        if each.index in roles or len(each.labels) < max(rows.size, 2) or "id" in each.hints:
            continue
        is_scale = each.whole_numbers is None and (order_labels(each.labels)[1] or rows.size == 2)
        if is_scale or "outcome" in each.hints:
            return each.name
    return None


def _columns(selection: Selection) -> list[Spare]:
    table, rows = selection.table, selection.rows
    if rows.size > _MOST_ROWS or len(table.names) > _MOST_COLUMNS or selection.choice.layout != "long":
        return []
    return _every_column(table, rows)


@kept_with_table
def _every_column(table: Table, rows: Rows) -> list[Spare]:
    return [read_spare(table, index, rows) for index in range(len(table.names))]


def _holds_counts(column: Spare) -> bool:
    values = column.whole_numbers
    if values is None or not column.labels or np.nanmin(values) < 0 or np.nanmax(values) < 2:
        return False
    if "frequency" in column.hints:
        return True
    is_serial = len(column.labels) == values.size == np.nanmax(values) - np.nanmin(values) + 1
    return not is_serial and len(column.labels) > 2


def _factors(selection: Selection, columns: list[Spare], apart: Collection[Spare]) -> list[Spare]:
    """The columns whose values recur, as those of a serial number or a percentage do not."""
    few = max(selection.rows.size / 2, len(selection.names))
    kept: list[Spare] = []
    for column in sorted(columns, key=lambda each: -len(each.labels)):
        # A code beside its label adds no combinations.
        is_implied = any(
            count_of(crossed(column.codes + 1, k.codes + 1)) == count_of(k.codes + 1) for k in kept
        )
        if column not in apart and len(column.labels) <= few and not is_implied:
            kept.append(column)
    return kept


def _fill(factors: list[Spare]) -> float:
    """The share of all combinations that occur, or 0 if any occurs twice."""
    codes = [each.codes + 1 for each in factors]
    if not codes or count_of(reduce(crossed, codes)) < codes[0].size:
        return 0
    return codes[0].size / math.prod(map(count_of, codes))
