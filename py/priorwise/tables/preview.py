"""What the form shows of a table: its columns in their roles, and the values to choose among."""

import os
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from priorwise.errors import InputError
from priorwise.formatting import format_count
from priorwise.tables.choice import Choice
from priorwise.tables.column import has_mostly_words
from priorwise.tables.gaps import NO_CODES, fold
from priorwise.tables.membership import Membership, filled_down, read_membership, read_names
from priorwise.tables.table import Table
from priorwise.tables.variables import read_parts

Options = list[tuple[str, str]]  # each a value and its label

_FIRST_ROWS, _LAST_ROWS, _GRID_COLUMNS, _OPTIONS = 6, 6, 30, 300
_ROLE_WORDS = {
    "outcome": "Outcome",
    "counts_of": "Outcome",
    "columns": "Group",
    "events": "Events",
    "trials": "Trials",
    "group": "Group",
    "adjust": "Beforehand",
    "cluster": "Cluster",
    "id": "Person",
    "frequency": "Cases",
    "exposure": "Exposure",
}


def shape(table: Table) -> str:
    return f"{format_count(len(table.row_numbers), 'row')}, {format_count(len(table.names), 'column')}"


def column_options(table: Table) -> Options:
    questions = [details[0] if details else "" for details in table.details]
    named = zip(table.names, _cut_apart(table.names, 70), _cut_apart(questions, 70), strict=True)
    return [(name, f"{short}: {question}" if question else short) for name, short, question in named]


def row_options(table: Table) -> Options:
    numbers = table.row_numbers[:_OPTIONS]
    rows = zip(numbers, table.cells_at(0, np.arange(len(numbers))), strict=True)
    return [(str(number), f"Row {number}: {_cut(cell, 60)}") for number, cell in rows]


def level_options(table: Table, choice: Choice) -> dict[str, Options]:
    """Of the group column and of each filter's. One that cannot be read has none, and an error elsewhere."""
    found = {}
    for name in filter(None, (choice.group, *dict(choice.where))):
        try:
            index = table.find(name, "where")
            is_group = name == choice.group
            read = (
                read_membership(table, index, choice.missing)
                if is_group
                else filled_down(read_names(table, index))
            )
            found[name] = _levels(read)
        except InputError:
            found[name] = []
    return found


def _levels(membership: Membership) -> Options:
    labels = membership.labels[:_OPTIONS]
    sized = zip(labels, _cut_apart(labels, 40), membership.sizes, strict=False)
    return [(label, f"{short} ({size:,})") for label, short, size in sized]


def answer_options(table: Table, choice: Choice) -> list[tuple[str, list[str], bool]]:
    """An outcome's words, each with the items of `missing` that leave it out, and whether they do."""
    names = choice.named("columns") if choice.layout == "wide" else choice.outcomes
    try:
        indices = [table.find(name, "outcome") for name in names[:_GRID_COLUMNS]]
        if not indices or not has_mostly_words(table.sample(indices[0])):
            return []
        parts = [(index, np.arange(len(table.row_numbers))) for index in indices]
        every = read_parts(table, parts, "outcome", words=True)[0].labels or ()
    except InputError:
        return []
    options = []
    for label, short in zip(every, _cut_apart(every, 40), strict=True):
        # Capitalised, "none" is a code.
        codes = [f"{name}={label.capitalize() if label == NO_CODES else label}" for name in names]
        keys = set(map(fold, (label, *codes)))
        given = [
            item for item in choice.missing or () if fold(item) in keys and item.split("=")[-1] != NO_CODES
        ]
        options.append((short, given or codes, bool(given)))
    return options


def grid(table: Table, choice: Choice) -> tuple[list[int], list[tuple[str, str | None, list[str]]]]:
    """The numbers of the first and last rows; and each column's name, role and cells, those in use first."""
    roles = {name: word for role, word in _ROLE_WORDS.items() for name in choice.named(role)}
    roles |= {name: "Filter" for name, _ in choice.where if name not in roles}
    if choice.scale:
        roles |= {name: "Reversed" if name in (choice.reverse or ()) else "Item" for name in choice.outcomes}
    places = {name: place for place, name in enumerate(roles)}
    shown = sorted(range(len(table.names)), key=lambda index: places.get(table.names[index], len(places)))
    size = len(table.row_numbers)
    ends = np.r_[: min(_FIRST_ROWS, size), max(_FIRST_ROWS, size - _LAST_ROWS) : size]

    def cells(index: int) -> list[str]:
        return [_cut(cell, 60) for cell in table.cells_at(index, ends)]

    numbers = [table.row_numbers[row] for row in ends.tolist()]
    return numbers, [(table.names[i], roles.get(table.names[i]), cells(i)) for i in shown[:_GRID_COLUMNS]]


def _cut_apart(texts: Sequence[str], length: int) -> list[str]:
    """Long texts that begin alike, as a survey's questions do, lose their middles and keep what differs."""
    shared = dict.fromkeys(texts, 0)
    for one, other in pairwise(sorted(shared)):
        size = len(os.path.commonprefix([one, other]))  # noqa: RUF071
        shared[one], shared[other] = max(shared[one], size), size
    opening = length // 3

    def cut(text: str) -> str:
        if len(text) <= length or shared[text] < length * 2 // 3:
            return _cut(text, length)
        start = min(text.rfind(" ", 0, shared[text]) + 1, len(text) - length + opening + 1)
        start = start if start > shared[text] - opening * 2 else shared[text] - opening
        return _cut(f"{text[:opening]}…{text[start:]}" if start > opening else text, length)

    return [cut(text) for text in texts]


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
