"""A file's table: named columns of text, without its titles, blank rows and totals."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, islice, zip_longest

import numpy as np
from numpy.typing import NDArray

from priorwise.errors import InputError, Remedy
from priorwise.formatting import format_count
from priorwise.quoting import listing, quote
from priorwise.tables.delimited import Delimited, LooseQuotes
from priorwise.tables.exclusions import Exclusions, check_answer
from priorwise.tables.footer import find_footer
from priorwise.tables.formats import is_workbook, refuse_other_formats
from priorwise.tables.gaps import GAPS, fold
from priorwise.tables.header import Header, Row, find_header
from priorwise.tables.labels import is_non_answer
from priorwise.tables.limits import check_bytes, check_shape
from priorwise.tables.sav import SIGNATURES, Sav
from priorwise.tables.workbook import Workbook

#: The options of `read_table` that a user may set, in any door.
READING_OPTIONS = (
    *("sheet", "separator", "encoding", "header_row"),
    *("hidden_rows", "test_responses", "skip_rows", "spellings"),
)

_HEAD, _TAIL, _SAMPLE = 100, 16, 500
# Few enough rows at a time that the garbage collector is seldom set off, which would double the time.
_BLOCK = 200

#: Some of a table's data rows, by index; and those rows of one column.
Rows = NDArray[np.intp]
Part = tuple[int, Rows]


@dataclass(frozen=True, eq=False)
class Table:
    """Columns are kept as blocks of NUL-joined cells, so a table takes about as much memory as its file."""

    names: tuple[str, ...]
    #: For each column, what the other header rows say: a survey's question, a unit.
    details: tuple[tuple[str, ...], ...]
    blocks: tuple[list[str], ...]
    #: Each data row's number, as a spreadsheet shows it.
    row_numbers: Sequence[int]
    #: The file's first rows that are not blank, titles and header included.
    head: Sequence[Row]
    #: None where the columns have no names, and 0 where the names stand in no row.
    header_row: int | None
    notes: tuple[str, ...]
    separator: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    #: For each column whose cells show labels for stored numbers: each label's number, lowest first.
    value_labels: Mapping[int, dict[str, str]] = field(default_factory=dict)
    #: The columns that are declared to be categories, even if they hold numbers.
    categorical: frozenset[int] = frozenset()
    #: What to tell whoever uses a column, such as the values that the file declares missing.
    column_notes: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    #: The column that the file says its rows are weighted by.
    weight: str | None = None
    #: Whether names that differ in case are to "merge" or stay "separate". None is to ask.
    spellings: str | None = None

    def cells(self, column: int) -> list[str]:
        return "\0".join(self.blocks[column]).split("\0")[: len(self.row_numbers)]

    def cells_at(self, column: int, rows: Rows) -> list[str]:
        """Only the blocks that hold these rows are split."""
        sizes = self._block_sizes[column]
        homes = np.repeat(np.arange(sizes.size), sizes)[rows]
        is_wanted = np.bincount(homes, minlength=sizes.size) > 0
        cells = "\0".join(compress(self.blocks[column], is_wanted.tolist())).split("\0")
        return [cells[place] for place in (rows - np.cumsum(sizes * ~is_wanted)[homes]).tolist()]

    @cached_property
    def _block_sizes(self) -> list[Rows]:
        return [np.array([block.count("\0") + 1 for block in blocks]) for blocks in self.blocks]

    def codes(self, column: int, rows: Rows) -> list[str]:
        """The cells, with the stored numbers in place of any labels. "Don't know" has none worth using."""
        labels = {
            label: code
            for label, code in self.value_labels.get(column, {}).items()
            if not is_non_answer(label) and fold(label) not in GAPS
        }
        cells = self.cells_at(column, rows)
        return [labels.get(cell, cell) for cell in cells] if labels else cells

    def sample(self, column: int) -> list[str]:
        """Stripped cells from the whole length of a column, since files are often sorted by group."""
        blocks, size = self.blocks[column], len(self.row_numbers)
        if size <= 10 * _SAMPLE:
            cells = self.cells(column)
            # An odd step, because rows often alternate between two groups.
            return [cell.strip() for cell in cells[:: (size // _SAMPLE) | 1]]
        spread = blocks[:: len(blocks) // 20 + 1]
        each = _SAMPLE // len(spread)
        return [cell.strip() for block in spread for cell in block.split("\0", each)[:each]]

    def find(self, name: str, field: str) -> int:
        """The column of this name, whatever its case; failing that, of this question text or number."""
        if name in self.names:
            return self.names.index(name)
        key = fold(name)
        for aliases in ([(each,) for each in self.names], self.details):
            found = [index for index, each in enumerate(aliases) if key in map(fold, each)]
            if len(found) == 1:
                return found[0]
            if found:
                raise InputError(
                    f"{quote(name)} could mean {listing([self.names[i] for i in found], 'or')}.", field
                )
        if key in map(str, range(1, len(self.names) + 1)):
            return int(key) - 1
        rows = [number for number, cells in self.head[:30] if key in map(fold, cells)]
        raise InputError(
            f"There is no column {quote(name)}. The columns are {listing(self.names)}.",
            field,
            [
                Remedy(f"if the column names are in row {row}", "header_row", row)
                for row in rows
                if len(rows) == 1
            ],
        )


def read_table(
    data: bytes | str,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
    hidden_rows: str | None = None,
    test_responses: str | None = None,
    skip_rows: Iterable[int | str] | int | str | None = None,
    spellings: str | None = None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Table:
    """The table in a file's bytes, or in text pasted from a spreadsheet."""
    check_bytes(len(data))
    check_answer("spellings", spellings, ("merge", "separate"))
    hidden: set[int] = set()
    if isinstance(data, bytes):
        refuse_other_formats(data)
    if isinstance(data, bytes) and data.startswith(SIGNATURES):
        for option, value in (("sheet", sheet), ("separator", separator), ("header_row", header_row)):
            if value is not None:
                raise InputError(
                    f"The “{option}” option does not apply to an SPSS file. Leave it out.", option
                )
        table = _from_spss(Sav(data, encoding), progress)
    elif isinstance(data, bytes) and is_workbook(data):
        book = Workbook(data, sheet, progress)
        table, hidden = _build(book, book.rows(), header_row, progress), book.hidden_rows
    else:
        text = Delimited(data, separator, encoding)
        try:
            table = _build(text, text.rows(), header_row, progress)
        except LooseQuotes:
            table = _build(text, text.rows(strict=False), header_row, progress)
    exclusions = Exclusions(table.row_numbers)
    exclusions.skip(skip_rows)
    exclusions.settle_hidden(hidden, hidden_rows)
    exclusions.settle_tests(table.names, table.cells, test_responses)
    if not exclusions.kept.all():
        table = _with_rows(table, exclusions.kept.tolist())
    return replace(table, notes=(*table.notes, *exclusions.notes), spellings=spellings)


def _with_rows(table: Table, kept: list[bool]) -> Table:
    blocks = tuple(_packed(list(compress(table.cells(index), kept))) for index in range(len(table.names)))
    return replace(table, blocks=blocks, row_numbers=array("i", compress(table.row_numbers, kept)))


def _packed(cells: list[str]) -> list[str]:
    return ["\0".join(cells[start : start + _BLOCK]) for start in range(0, len(cells), _BLOCK)]


def _from_spss(file: Sav, progress: Callable[[float], None]) -> Table:
    """Its rows are numbered as its cases are."""
    if not file.length:
        raise InputError("There are variables here, but no cases.", "file")
    columns, blocks = [], []
    for column in file.columns():
        blocks.append(_packed(column.cells))
        columns.append(replace(column, cells=[]))
        progress(len(columns) / file.width)
    names = _distinct([each.name or f"Column {position}" for position, each in enumerate(columns, 1)])
    return Table(
        names=names,
        details=tuple((each.label,) if each.label not in ("", each.name) else () for each in columns),
        blocks=tuple(blocks),
        row_numbers=range(1, file.length + 1),
        head=(),
        header_row=0,
        notes=(),
        value_labels={index: each.value_labels for index, each in enumerate(columns) if each.value_labels},
        column_notes={index: each.notes for index, each in enumerate(columns) if each.notes},
        weight=next((name for name, each in zip(names, columns, strict=True) if each.is_weight), None),
    )


def _build(
    source: Delimited | Workbook,
    lines: Iterator[list[str]],
    header_row: int | None,
    progress: Callable[[float], None],
) -> Table:
    rows = ((number, cells) for number, cells in enumerate(lines, 1) if "".join(cells).strip())
    head = list(islice(rows, _HEAD))
    if not head:
        raise InputError("There are no data here: the file or sheet is empty.", "file")
    check_shape(len(head), max(len(cells) for _, cells in head))
    head = _with_row_names_titled(head)
    header = find_header(head, header_row)
    width = next((len(cells) for number, cells in head if number == header.row), None)
    columns: list[list[str]] = []
    numbers = array("i")
    tail: list[Row] = []
    for count, (block_numbers, block) in enumerate(_blocks(head, header.start, lines)):
        if isinstance(source, Delimited) and width and max(map(len, block)) > width:
            _check_width(zip(block_numbers, block, strict=True), width)
        _append(columns, len(numbers), block)
        numbers.extend(block_numbers)
        tail = [*tail, *zip(block_numbers[-_TAIL:], block[-_TAIL:], strict=True)][-_TAIL:]
        if count % 20 == 0:
            progress(source.fraction_read())
    if isinstance(source, Delimited) and source.separator == "\t":
        _check_not_swallowed(columns, numbers)
    footer = find_footer(tail, columns, len(numbers))
    del numbers[len(numbers) - len(footer) :]
    if not numbers:
        raise InputError("There are column names here, but no rows of data below them.", "file")

    titles = header.names + [""] * (len(columns) - len(header.names))
    columns += [[] for _ in range(len(titles) - len(columns))]
    kept = [i for i, blocks in enumerate(columns) if titles[i] or any(block.strip("\0 ") for block in blocks)]
    book = source if isinstance(source, Workbook) else None
    return Table(
        names=_distinct([titles[index] or f"Column {position}" for position, index in enumerate(kept, 1)]),
        details=tuple(tuple(header.details[index]) if index < len(header.details) else () for index in kept),
        blocks=tuple(columns[index] or ["\0" * (len(numbers) - 1)] for index in kept),
        row_numbers=numbers,
        head=head,
        header_row=header.row,
        notes=(*source.notes, *_skipped_notes(head, header, footer)),
        separator=source.separator if isinstance(source, Delimited) else None,
        sheets=book.sheets if book else (),
        sheet=book.sheet if book else None,
    )


def _blocks(
    head: list[Row], start: int, lines: Iterator[list[str]]
) -> Iterator[tuple[Sequence[int], list[list[str]]]]:
    """The numbers and cells of the data rows that are not blank, without a Python step for each row."""
    if head[start:]:
        yield [number for number, _ in head[start:]], [cells for _, cells in head[start:]]
    first = head[-1][0] + 1
    while block := list(islice(lines, _BLOCK)):
        filled = list(map(str.strip, map("".join, block)))
        if any(filled):
            yield list(compress(range(first, first + len(block)), filled)), list(compress(block, filled))
        first += len(block)


def _append(columns: list[list[str]], length: int, rows: list[list[str]]) -> None:
    width = max(map(len, rows))
    check_shape(length + len(rows), max(width, len(columns)))
    columns += [["\0" * (length - 1)] if length else [] for _ in range(width - len(columns))]
    for blocks, cells in zip_longest(columns, zip_longest(*rows, fillvalue="")):
        blocks.append("\0".join(cells) if cells else "\0" * (len(rows) - 1))


def _with_row_names_titled(head: list[Row]) -> list[Row]:
    """R's write.table numbers the rows, and gives that column no place in the header."""
    (number, first), *rest = head
    if len(rest) > 2 and all(
        len(cells) == len(first) + 1 and cells[0] == str(n) for n, (_, cells) in enumerate(rest, 1)
    ):
        return [(number, ["", *first]), *rest] if len(first) > 1 else head
    return head


def _check_width(block: Iterable[Row], width: int) -> None:
    for number, cells in block:
        if len(cells) > width and "".join(cells[width:]).strip():
            raise InputError(
                f"Row {number:,} has {len(cells)} cells, but the header has {width}. A cell may hold the "
                "separator, as 1,250 holds a comma. Put quotation marks around such cells, or name the "
                "extra column.",
                "header_row",
            )


def _check_not_swallowed(columns: list[list[str]], numbers: Sequence[int]) -> None:
    """Copied cells come with their quotation marks bare, so two ditto marks enclose the rows between them."""
    for blocks in columns:
        if any("\t" in block for block in blocks):
            for number, cell in zip(numbers, "\0".join(blocks).split("\0"), strict=False):
                if 0 < cell.count("\t") == cell.count("\n") * (len(columns) - 1):
                    raise InputError(
                        f"A quotation mark in row {number:,} joins the rows below it into one cell. "
                        "Remove it, or save the sheet as a file and use that.",
                        "file",
                    )


def _skipped_notes(head: list[Row], header: Header, footer: list[Row]) -> list[str]:
    def describe(rows: list[Row], where: str) -> str:
        # Notes are saved and shared, and a title may name a person, so no cell is quoted.
        return f"Left out {format_count(len(rows), 'row')} {where}, from row {rows[0][0]:,}."

    top = head[: header.start]
    parts = (
        ([row for row in top if header.row is None or row[0] < header.row], "above the table"),
        ([row for row in top if header.row is not None and row[0] > header.row], "of further headings"),
        (footer, "of totals or notes below the data"),
    )
    notes = [describe(rows, where) for rows, where in parts if rows]
    if header.row is None:
        notes.append(f"No row is taken as column names: the data begin in row {head[header.start][0]:,}.")
    return notes


def _distinct(names: list[str]) -> tuple[str, ...]:
    counts = Counter(names)
    return tuple(name if counts[name] == 1 else f"{name} (column {n})" for n, name in enumerate(names, 1))
