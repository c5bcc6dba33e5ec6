"""The outcome of a table with a row for each case, or with a column for each group."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from priorwise.errors import InputError
from priorwise.formatting import format_count
from priorwise.quoting import listing, quote
from priorwise.tables.choice import Choice
from priorwise.tables.column import Column
from priorwise.tables.dataset import LeftOut
from priorwise.tables.roles import as_frequency
from priorwise.tables.samples import MOST_GROUPS
from priorwise.tables.scales import scale_score
from priorwise.tables.selection import Selection, by_group, kept_rows, stacked
from priorwise.tables.summaries import find_summaries
from priorwise.tables.table import Part, Rows, Table
from priorwise.tables.variables import check_codes


def read_long(table: Table, choice: Choice) -> tuple[Selection, Column]:
    if not choice.outcomes:
        raise InputError(f"Choose the outcome column. The columns are {listing(table.names)}.", "outcome")
    selection = by_group(table, choice)
    columns = [table.find(name, "outcome") for name in choice.outcomes]
    selection, parts = _without_summaries(selection, selection.parts(columns[0]), "outcome")
    if choice.scale:
        outcome = scale_score(selection, columns)
    else:
        check_codes(table, columns, parts, choice.missing)
        outcome = stacked(parts, table.names[columns[0]])
    group = table.names[table.find(choice.group or "", "group")]
    subject = subject_note(choice.outcome_name or outcome.name, group)
    return replace(selection, notes=(subject, *selection.notes)), outcome


def subject_note(outcome: str, group: str) -> str:
    return f"The outcome is {quote(outcome)}, and the groups are in {quote(group)}."


def read_crosstab(table: Table, choice: Choice) -> tuple[Selection, Column, Column]:
    """A row for each outcome, and a column of frequencies for each group. It gives both."""
    columns, (rows, notes) = _group_columns(table, choice), kept_rows(table, choice)
    selection = Selection(
        table, choice, [table.names[i] for i in columns], [rows] * len(columns), tuple(notes)
    )
    index = table.find(choice.counts_of or "", "counts_of")
    outcome = selection.column(index, "counts_of", words=True)
    check_codes(table, [index], [outcome], choice.missing)
    counts = stacked(selection.read([(each, rows) for each in columns], "columns", whole=True))
    return (
        selection,
        outcome,
        as_frequency(selection, counts, f"The columns count the cases by {quote(outcome.name)}"),
    )


def read_wide(table: Table, choice: Choice) -> tuple[Selection, Column]:
    columns = _group_columns(table, choice)
    rows, notes = kept_rows(table, choice)
    is_filled = np.array([[bool(cell.strip()) for cell in table.cells(index)] for index in columns])
    members = [_to_last(rows, filled) for filled in is_filled]
    if choice.is_paired:
        notes.append("The values in each row are paired.")
    elif is_filled[:, rows].sum(axis=0).max() == 1:
        # A survey that shows each person one condition saves it so. The blanks are no lost answers.
        members = [rows[filled[rows]] for filled in is_filled]
        notes.append("Each row has a value in one column only, and is in that group.")
        if unanswered := rows.size - sum(each.size for each in members):
            notes.append(LeftOut.of(f"{format_count(unanswered, 'row')} with no value for any group"))
    selection = Selection(table, choice, [table.names[index] for index in columns], members, tuple(notes))
    whole, parts = _without_summaries(selection, list(zip(columns, members, strict=True)), "columns")
    check_codes(table, columns, parts, choice.missing)
    # Below the end of a shorter column nothing is missing, unless the rows are pairs.
    members = [_to_last(each, filled) for each, filled in zip(whole.members, is_filled, strict=True)]
    if choice.is_paired:
        members = [rows if whole is selection else max(whole.members, key=len)] * len(columns)
    parts = [_resized(part, each.size) for part, each in zip(parts, members, strict=True)]
    return whole.narrowed(members), stacked(parts)


def _group_columns(table: Table, choice: Choice) -> list[int]:
    columns = [table.find(name, "columns") for name in choice.named("columns")]
    if not 2 <= len(columns) <= MOST_GROUPS:
        raise InputError(f"Choose two different columns or more, up to {MOST_GROUPS}.", "columns")
    return columns


def _without_summaries(
    selection: Selection, parts: Sequence[Part], field: str
) -> tuple[Selection, list[Column]]:
    """Each part's values, as far as any summary under them."""
    table, columns = selection.table, selection.read(parts, field, words=True)
    ends = None if columns[0].labels else find_summaries(table, parts, [each.values for each in columns])
    if ends is None:
        return selection, columns
    starts = sorted({table.row_numbers[rows[end]] for (_, rows), end in zip(parts, ends, strict=True)})
    where = " and from ".join(f"row {number:,}" for number in starts)
    note = f"Left out the summary under each group, from {where}: it has the values' sum or mean."
    members = [rows[:end] for (_, rows), end in zip(parts, ends, strict=True)]
    return selection.narrowed(members, note), list(map(_resized, columns, ends))


def _to_last(rows: Rows, is_filled: np.ndarray) -> Rows:
    return rows[: np.flatnonzero(is_filled[rows]).max(initial=-1) + 1]


def _resized(column: Column, size: int) -> Column:
    gaps = np.full(max(size - column.values.size, 0), math.nan)
    return replace(column, values=np.append(column.values[:size], gaps))
