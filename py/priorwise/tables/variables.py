"""A table's columns as numbers or labels, with what the file and the user have declared of each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

import numpy as np

from priorwise.errors import InputError, Remedy
from priorwise.quoting import quote
from priorwise.tables.codes import check_missing_codes
from priorwise.tables.column import (
    Column,
    check_short_codes,
    has_mostly_words,
    in_order,
    read_cells,
    read_labels,
)
from priorwise.tables.gaps import GAPS, Missing, as_list, fold, tidy
from priorwise.tables.memo import kept_with_table
from priorwise.tables.numbers import AmbiguousNumbers, evident_convention, plain_label
from priorwise.tables.table import Part, Table


@kept_with_table
def read_parts(
    table: Table,
    parts: Sequence[Part],
    field: str,
    *,
    decimal: str | None = None,
    missing: Missing = None,
    words: bool = False,
    whole: bool = False,
) -> list[Column]:
    """Parts read as one column, so that they share a decimal convention and their labels.

    `words` allows labels. `whole` says that the numbers are counts, so that 1,200 has one reading.
    """
    indices = sorted({index for index, _ in parts})
    labelled = [table.value_labels.get(index, {}) for index in indices]
    order = labelled[0] if words and all(each == labelled[0] for each in labelled) else {}
    cells: list[str] = []
    for index, own in groupby(parts, key=lambda part: part[0]):
        cells += (table.cells_at if order else table.codes)(index, np.concatenate([rows for _, rows in own]))
    ends = np.cumsum([rows.size for _, rows in parts])
    codes = _codes_for(table, indices, missing)

    def place(position: int) -> str:
        index, rows = parts[part := int(np.searchsorted(ends, position, side="right"))]
        return f" in row {table.row_numbers[rows[position - ends[part]]]:,} of {quote(table.names[index])}"

    def read(decimal: str | None) -> Column:
        if order:
            return _with_scores(in_order(cells, list(order), codes), order)
        return read_cells(cells, field, place, decimal=decimal, missing=codes, words=words)

    with _remedies_for(table, indices, missing):
        try:
            column = read(decimal)
        except AmbiguousNumbers as doubt:
            if (convention := _settle(table, doubt.mark, whole)) is None:
                raise
            column = read(convention)
    if column.labels and table.spellings != "merge":
        check_short_codes(cells, column.labels)
    notes = (*(note for index in indices for note in table.column_notes.get(index, ())), *column.notes)
    return [replace(column, values=values, notes=notes) for values in np.split(column.values, ends[:-1])]


def check_codes(table: Table, indices: Sequence[int], columns: Sequence[Column], missing: Missing) -> None:
    """Ask about values that may stand for no answer in `columns`, which were read from `indices`."""
    with _remedies_for(table, indices, missing):
        check_missing_codes(columns, _codes_for(table, indices, missing), [table.names[i] for i in indices])


@kept_with_table
def read_categories(
    table: Table,
    column: int,
    *,
    missing: Missing = None,
    gaps: frozenset[str] = GAPS,
    most: int | None = None,
    is_sorted: bool = True,
) -> Column:
    """A column that names groups, clusters or people, of which there may be `most`.

    Only codes given for this very column are gaps: that 99 is no score says nothing of school 99.
    """
    cells = table.cells(column)
    distinct = set(cells)
    # Spellings may yet merge, but not so many.
    if most is not None and len(distinct) > 10 * most:
        raise _too_many(table.names[column], len(distinct), most)
    codes = _codes_for(table, [column], missing, with_shared=False)
    if order := table.value_labels.get(column):
        read = _with_scores(in_order(cells, list(order), codes, gaps, table.spellings), order)
    else:
        plain = {cell: label for cell in distinct if (label := plain_label(cell)) != cell}
        cells = [plain.get(cell, cell) for cell in cells] if plain else cells
        read = read_labels(cells, codes, gaps, table.spellings, is_sorted)
    if most is not None and len(read.labels or ()) > most:
        raise _too_many(table.names[column], len(read.labels or ()), most)
    return replace(read, notes=(*table.column_notes.get(column, ()), *read.notes))


def find_label(table: Table, column: int, labels: Sequence[str], text: str) -> int | None:
    """Which of a column's labels is meant: the one spelled so, or in another case, or with this code."""
    text = plain_label(text)
    coded = [label for label, code in table.value_labels.get(column, {}).items() if code == text]
    for wanted in (text, *coded):
        for key in (tidy, fold):
            keys = [key(label) for label in labels]
            if keys.count(key(wanted)) == 1:
                return keys.index(key(wanted))
    return None


def _too_many(name: str, count: int, most: int) -> InputError:
    return InputError(
        f"The column {quote(name)} has {count:,} different values, as an ID or a measurement would. "
        f"Choose one that names at most {most:,} groups.",
        "group",
    )


def _with_scores(column: Column, codes: dict[str, str]) -> Column:
    by_key = {fold(label): code for label, code in codes.items()}
    return replace(column, scores=tuple(float(by_key[fold(label)]) for label in column.labels or ()))


def _codes_for(table: Table, indices: Sequence[int], missing: Missing, with_shared: bool = True) -> list[str]:
    """The items of `missing` that hold for these columns, without the columns' names."""
    codes: list[str] = []
    for item in as_list(missing):
        try:
            column, code = _scope(table, item)
        except InputError as error:
            rest = [other for other in as_list(missing) if other != item]
            raise InputError(
                str(error), "missing", [Remedy(f"Drop {quote(item)}", "missing", rest)]
            ) from None
        if column in indices or (column is None and with_shared):
            # A code stands for its label too, and the label for its code.
            pairs = [pair for index in indices for pair in table.value_labels.get(index, {}).items()]
            codes += next((pair for pair in pairs if fold(code) in map(fold, pair)), [code])
    return list(dict.fromkeys(codes))


def _scope(table: Table, item: str) -> tuple[int | None, str]:
    """The column that "score=-99" is about, and the code. A cell such as "9=refused" is a code itself."""
    cuts = [place for place, character in enumerate(item) if character == "=" and place]
    for cut in cuts:
        if item[:cut] in table.names:
            return table.names.index(item[:cut]), item[cut + 1 :]
    if not cuts or any(
        fold(item) in fold(block) for blocks in table.blocks for block in blocks if "=" in block
    ):
        return None, item
    return table.find(item[: cuts[0]], "missing"), item[cuts[0] + 1 :]


@contextmanager
def _remedies_for(table: Table, indices: Sequence[int], missing: Missing) -> Iterator[None]:
    """Makes each answer about a missing value hold for these columns alone."""
    try:
        yield
    except InputError as error:
        known = _codes_for(table, indices, missing)
        names = [table.names[index] for index in dict.fromkeys(indices)]

        def scoped(codes: list[str]) -> list[str]:
            return [*as_list(missing), *(f"{n}={code}" for n in names for code in codes if code not in known)]

        error.remedies = tuple(
            replace(each, value=scoped(each.value)) if each.option == "missing" else each
            for each in error.remedies
        )
        raise


def _settle(table: Table, mark: str, whole: bool) -> str | None:
    """Where a column's numbers read two ways, the rest of the file may show which is meant."""
    if whole:
        return "point" if mark == "," else "comma"
    samples = (table.sample(index) for index in range(min(len(table.names), 100)))
    evident = evident_convention([cell for cells in samples if not has_mostly_words(cells) for cell in cells])
    # Commas between cells go with decimal points. Semicolons seldom do: there, 1.2 may be a code or a date.
    if mark == "." and table.separator == ",":
        return evident or "point"
    return None if (evident, table.separator) == ("point", ";") else evident
