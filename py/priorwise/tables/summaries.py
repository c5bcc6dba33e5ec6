"""A sum or mean under each group's values, known by arithmetic, whatever its label or language.

A value can equal the mean of those above it by luck. So each sign is given the rough chance that real
data would show it, and rows are left out only if all the signs together are far beyond luck.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.tables.footer import names_a_total
from priorwise.tables.memo import kept_with_table
from priorwise.tables.numbers import is_number
from priorwise.tables.summary_values import centres, landmarks, last_digit, shows, spreads
from priorwise.tables.table import Part, Table

_MOST_ROWS, _FEWEST_ABOVE, _SAMPLE = 12, 3, 200
_BEYOND_LUCK = 1e-5
# The least chance that one sign is given, and that of a value with more decimals than any above it.
_SURPRISING, _FINER = 1e-3, 0.03
# Each value that matches nothing, as a p-value would not, counts against the rest by this factor.
_UNMATCHED = 10
# A minimum or a median is no sign, and counts just enough against for a doubtful row to stay data.
_LANDMARK = 1.5


@kept_with_table
def find_summaries(table: Table, parts: Sequence[Part], values: Sequence[Floats]) -> list[int] | None:
    """Where the summary begins in each part's values, if every part ends in one."""
    found = [_likeliest_start(each) for each in values]
    chance = math.prod(chance for chance, _ in found)
    starts, columns = [start for _, start in found], {column for column, _ in parts}
    if chance < _BEYOND_LUCK / _SURPRISING**2:
        starts = [
            _with_labelled_landmarks(table, *each, columns)
            for each in zip(parts, values, starts, strict=True)
        ]
    if _BEYOND_LUCK <= chance < _BEYOND_LUCK / _SURPRISING**2:
        # Two columns may share a row, whose look then counts once.
        first_rows = {int(rows[start]) for (_, rows), start in zip(parts, starts, strict=True)}
        chance *= math.prod(_chance_of_look(table, row, columns) for row in first_rows)
    return starts if chance < _BEYOND_LUCK else None


def _likeliest_start(values: Floats) -> tuple[float, int]:
    places = np.flatnonzero(~np.isnan(values))
    known = values[places]
    starts = range(max(_FEWEST_ABOVE, known.size - _MOST_ROWS), known.size)
    # Every start has these above it, so they are sorted once.
    head = cache(lambda: np.sort(known[: starts.start]))

    def landmarks_above(start: int) -> list[float]:
        return landmarks(np.append(head(), known[starts.start : start]))

    with np.errstate(all="ignore"):
        chances = [(_chance_of_values(known, n, landmarks_above), int(places[n])) for n in starts]
    return min(chances, default=(math.inf, 0))


def _chance_of_values(known: Floats, start: int, landmarks_above: Callable[[int], list[float]]) -> float:
    """The chance that data would match statistics of those above so well; infinite if it is no summary."""
    above, below = known[:start], known[start:].tolist()
    leading = centres(above)
    opening = next((index for index, value in enumerate(below) if shows(value, leading)), None)
    if opening is None:
        return math.inf
    unused, plain = [*leading, *spreads(above)], landmarks_above(start)
    chance = 1.0
    for index, value in enumerate(below):
        if matched := shows(value, unused):
            unused = [each for each in unused if each not in matched]
            chance *= _chance_of_value(above[-_SAMPLE:], value)
        elif shows(value, plain):
            chance *= _LANDMARK
        elif index < opening:
            return math.inf
        else:
            chance *= _UNMATCHED
    return chance


def _with_labelled_landmarks(table: Table, part: Part, values: Floats, start: int, columns: set[int]) -> int:
    """A rounded mean fits with or without the minimum and maximum above it. How their row looks decides."""
    for earlier in range(max(_FEWEST_ABOVE, start - 5), start):
        if _chance_of_look(table, int(part[1][earlier]), columns) > _SURPRISING:
            continue
        above = values[:earlier][~np.isnan(values[:earlier])]
        with np.errstate(all="ignore"):
            plain = landmarks(above) if above.size else []
        if all(shows(value, plain) for value in values[earlier:start].tolist()):
            return earlier
    return start


def _chance_of_value(above: Floats, value: float) -> float:
    """Roughly, how often one more value like those `above` would be written as `value`."""
    width = last_digit(value)
    distances = np.abs(above - value)
    if width < min(map(last_digit, set(above.tolist()))):
        chance = _FINER
    else:
        # Data that move in steps, such as round thousands, hit a given value more often.
        step = float(np.diff(np.unique(np.append(above, value))).min(initial=distances.max() + width))
        is_stepped = np.allclose(distances / step, np.round(distances / step), rtol=0, atol=0.03)
        chance, width = 1, max(width, step * is_stepped)
    chance *= width / (2 * float(np.median(distances)) + width)
    if value > 2 * above.max() > 0:  # a sum is an outlier besides
        chance *= (float(above.max()) / value) ** 2 / above.size
    return max(chance, float(np.mean(distances == 0)), _SURPRISING)


def _chance_of_look(table: Table, row: int, columns: set[int]) -> float:
    """Small if a row follows a blank one, or has a label or a gap where those above it have none."""
    chances, first = [1.0], max(row - _SAMPLE, 0)
    *steps, last_step = np.diff(table.row_numbers[first : row + 1])
    if last_step > max(steps, default=1):
        chances.append(_SURPRISING)
    for index in {0, 1, min(columns) - 1, max(columns) + 1} & set(range(len(table.names))) - columns:
        *above, cell = (each.strip() for each in table.cells_at(index, np.arange(first, row + 1)))
        is_word = bool(cell) and not is_number(cell)
        if names_a_total(cell):
            chances.append(_SURPRISING**2 if above.count(cell) <= 1 else 1)
        elif index == 0 and all(map(is_number if is_word else bool, above)) and not is_number(cell):
            chances.append(_SURPRISING)  # where the IDs end
        elif is_word and not any(above):
            chances.append(math.sqrt(_SURPRISING))  # a label, or only a remark
    return min(chances)
