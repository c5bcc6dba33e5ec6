"""The columns that have no role, as far as they could name people, clusters or the cells of a tally."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.tables.gaps import GAPS_AMONG_NUMBERS
from priorwise.tables.hints import hints_of, is_statement
from priorwise.tables.labels import is_non_answer, order_labels
from priorwise.tables.numbers import to_number
from priorwise.tables.roles import count_of, crossed, repeats
from priorwise.tables.selection import Selection
from priorwise.tables.table import Rows, Table

_PROBE = 3000  # rows that are enough to rule a column out
_MOST_STEPS = 11  # of a rating scale
_WHOLE = re.compile(r"[-+]?\d{1,15}(?:[.,]0+)?")
_FRACTION = re.compile(r"[-+]?\d*[.,]\d+(?:[eE][-+]?\d+)?")


@dataclass(frozen=True, eq=False)
class Spare:
    """One such column, on the selected rows."""

    index: int
    name: str
    hints: frozenset[str]
    labels: list[str]
    codes: Rows  # into `labels`; -1 is a gap

    @cached_property
    def has_fractions(self) -> bool:
        first = self.labels[:200]
        return sum(bool(_FRACTION.fullmatch(x)) and not _WHOLE.fullmatch(x) for x in first) > len(first) / 5

    @cached_property
    def whole_numbers(self) -> Floats | None:
        """Each row's value, if all are whole."""
        if not all(map(_WHOLE.fullmatch, self.labels)):
            return None
        numbers = [float(re.split("[.,]", label)[0]) for label in self.labels]
        values: Floats = np.array([*numbers, np.nan])[self.codes]
        return values

    @property
    def is_named_as_unit(self) -> bool:
        """Like "class" or "pupil_id", and unlike "class size". A class may be called 3.1."""
        if "measure" in self.hints or not self.hints & {"cluster", "person"} or self._is_rating:
            return False
        return not self.has_fractions or ("cluster" in self.hints and max(map(len, self.labels)) <= 5)

    @cached_property
    def _is_rating(self) -> bool:
        """As the answers to "My teacher explains things clearly" are."""
        if len(self.labels) > _MOST_STEPS:
            return False
        if any(label[:1].isdigit() for label in self.labels):
            return is_statement(self.name)
        answers = [label for label in self.labels if not is_non_answer(label)]
        return any(len(label) > 2 for label in answers) and order_labels(answers)[1]

    def numbers(self) -> Floats:
        convention = "comma" if any("," in label for label in self.labels) else "point"
        values: Floats = np.array([*(to_number(x, convention) for x in self.labels), np.nan])[self.codes]
        return values


def read_spare(table: Table, index: int, rows: Rows) -> Spare:
    cells = table.cells_at(index, rows)
    places: dict[str, int] = {}
    lookup = {
        cell: -1
        if (key := cell.strip().casefold()) in GAPS_AMONG_NUMBERS
        else places.setdefault(key, len(places))
        for cell in dict.fromkeys(cells)
    }
    codes = np.fromiter(map(lookup.__getitem__, cells), np.intp, len(cells))
    return Spare(index, table.names[index], hints_of(table, index), list(places), codes)


def probe_of(selection: Selection) -> Rows:
    """Some positions from the whole length of the rows."""
    return np.arange(0, selection.rows.size, (selection.rows.size // _PROBE) | 1)


_found: WeakKeyDictionary[Table, tuple[Rows, Rows, dict[int, Spare | None]]] = WeakKeyDictionary()


def possible_units(selection: Selection, used: Collection[int]) -> list[Spare]:
    """The columns that could name people or clusters. They are kept while the rows stay the same."""
    table, rows, groups = selection.table, selection.rows, selection.codes
    kept = _found.get(table)
    if not (kept and np.array_equal(kept[0], rows) and np.array_equal(kept[1], groups)):
        kept = _found[table] = rows, groups, {}
    read, probe = kept[2], probe_of(selection)
    spare = [index for index in range(len(table.names)) if index not in used]
    for index in spare:
        if index not in read:
            column = read_spare(table, index, rows[probe])
            is_whole = probe.size == rows.size
            is_possible = _could_be_units(column, groups[probe], is_whole)
            if is_possible and not is_whole and len(column.labels) > 0.9 * probe.size:
                is_possible = _has_repeats(selection, index)
            read[index] = None if not is_possible else column if is_whole else read_spare(table, index, rows)
    return [each for index in spare if (each := read[index])]


def _has_repeats(selection: Selection, index: int) -> bool:
    """Enough to link a quarter of one group's rows to others. Most IDs fail this, for a tenth of the work."""
    cells = chain.from_iterable(block.casefold().split("\0") for block in selection.table.blocks[index])
    keys = np.sort(np.fromiter(map(hash, map(str.strip, cells)), np.int64))
    return bool(np.sum(keys[1:] == keys[:-1]) >= selection.rows.size / (4 * len(selection.names)))


def _could_be_units(column: Spare, groups: Rows, is_whole: bool) -> bool:
    count = len(column.labels)
    if count < 2 or (column.has_fractions and not is_whole and not column.is_named_as_unit):
        return False
    is_nested = count_of(crossed(column.codes, groups)) <= 1.2 * count
    return column.is_named_as_unit or is_nested or repeats(column.codes, groups).size <= groups.size / 10
