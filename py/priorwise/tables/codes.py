"""Values that probably stand for "no answer", such as -99, a 9 on a scale to 7, and "Don't know"."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from priorwise.errors import InputError, Remedy
from priorwise.formatting import format_count, format_exact
from priorwise.numerics.arrays import Floats
from priorwise.quoting import joined, listing, quote
from priorwise.tables.column import Column
from priorwise.tables.gaps import NO_CODES, Missing, as_list
from priorwise.tables.labels import is_non_answer, order_labels
from priorwise.tables.numbers import is_number, to_number

_NINES = re.compile(r"-?99+(\.9+)?")
# Surveys tell "refused" from "don't know" with 98 and 97, or 88 and 77.
_LIKE_NINES = re.compile(r"-?(9+[78]|88+|77+)")
#: How many different values at each end of a column may be codes.
_OUTERMOST = 5

#: The likely codes, how many values they are, and what the other values do.
_Suspects = tuple[list[str], int, str]


def check_missing_codes(columns: Sequence[Column], missing: Missing, names: Sequence[str] = ()) -> None:
    """Ask about likely codes in the groups of one outcome, read with `missing` from the columns `names`."""
    declared = as_list(missing)
    if NO_CODES in declared:
        return
    suspects = _among_numbers([each for each in columns if each.labels is None]) or _among_words(columns)
    if suspects is None:
        return
    codes, count, others = suspects
    listed = joined([code if is_number(code) else quote(code) for code in codes])
    it = "it" if len(codes) == 1 else "them"
    where = f" in {listing(list(dict.fromkeys(names)))}" if names else ""
    raise InputError(
        f"{listed} ({format_count(count, 'value')}{where}) may stand for a missing answer: the other values "
        f"{others}. Say how to treat {it}.",
        "missing",
        [
            Remedy(f"Treat {listed} as missing", "missing", [*declared, *codes]),
            Remedy(f"Keep {it} as data", "missing", [*declared, NO_CODES]),
        ],
    )


def _among_numbers(columns: Sequence[Column]) -> _Suspects | None:
    values = np.concatenate([[], *(column.values for column in columns)])
    values = values[~np.isnan(values)]
    codes = _likely_codes(values)
    if not codes:
        return None
    rest = values[~np.isin(values, codes)]
    others = f"run from {format_exact(rest.min())} to {format_exact(rest.max())}"
    return [f"{code:.12g}" for code in codes], values.size - rest.size, others


def _among_words(columns: Sequence[Column]) -> _Suspects | None:
    """A rating typed as words, among which are codes or refusals to answer."""
    counts: Counter[str] = Counter()
    for column in columns:
        for index, label in enumerate(column.labels or ()):
            counts[label] += int(np.count_nonzero(column.values == index))
    counts = +counts
    numbers = sorted(filter(is_number, counts))
    # A 9 among words may be the end of a scale, or a count beside "none" and "many".
    values = [to_number(number, "point") for number in numbers]
    if numbers and all(value < 0 or _looks_made_up(value) for value in values):
        return numbers, sum(counts[number] for number in numbers), "are words"
    refusals = sorted(filter(is_non_answer, counts))
    # "Not sure" is a step of the scale between "no" and "yes".
    if refusals and len(counts) - len(refusals) >= 2 and not order_labels(counts)[1]:
        return refusals, sum(counts[label] for label in refusals), "are answers"
    return None


def _looks_made_up(value: float) -> bool:
    return any(pattern.fullmatch(f"{value:.12g}") for pattern in (_NINES, _LIKE_NINES))


def _could_be_code(value: float) -> bool:
    return value != 0 and (value % 1 == 0 or bool(_NINES.fullmatch(f"{value:.12g}")))


def _likely_codes(values: Floats) -> list[float]:
    # If both ends are data, so is all that lies between, and nothing need be sorted.
    if not values.size or not (_could_be_code(values.min()) or _could_be_code(values.max())):
        return []
    distinct, counts = np.unique(values, return_counts=True)
    places = np.arange(distinct.size)
    outermost = places[(places < _OUTERMOST) | (places >= distinct.size - _OUTERMOST)].tolist()
    is_data = np.ones(distinct.size, bool)
    is_data[outermost] = False
    if not is_data.any():
        plain = [place for place in outermost if distinct[place] >= 0 and not _looks_made_up(distinct[place])]
        plain = plain or [place for place in outermost if not _looks_made_up(distinct[place])]
        if not plain:
            return []
        is_data[plain[(len(plain) - 1) // 2]] = True
    centre = float(distinct[is_data][0])
    suspects = [place for place in outermost if not is_data[place]]
    suspects.sort(key=lambda place: abs(float(distinct[place]) - centre))
    # Each value that proves ordinary widens the range that the others must stand apart from.
    while True:
        rest = distinct[is_data], counts[is_data]
        ordinary = (p for p in suspects if not _stands_apart(float(distinct[p]), int(counts[p]), *rest))
        if (place := next(ordinary, None)) is None:
            return distinct[~is_data].tolist()  # type: ignore[no-any-return]
        is_data[place] = True
        suspects.remove(place)


def _stands_apart(value: float, count: int, rest: Floats, counts: NDArray[np.intp]) -> bool:
    """Whether a value that occurs `count` times is no part of the sorted values `rest`, with their counts.

    The signs are a gap, the wrong sign, repeats and a made-up look. The weaker one is, the more it takes.
    """
    low, high, size = float(rest[0]), float(rest[-1]), int(counts.sum())
    gap, spread = max(low - value, value - high), high - low
    is_whole, is_nines = value % 1 == 0, bool(_NINES.fullmatch(f"{value:.12g}"))
    if gap <= 0 or size < 2 or not _could_be_code(value):
        return False
    if not is_whole and value > 0:
        is_price = bool(np.isclose(rest % 1, value % 1).any()) and f"{value:.12g}".endswith(".99")
        return not is_price and value > high and gap > (2 if count > 1 else 5) * max(spread, high / 2)
    if _looks_made_up(value):
        if value < 0 <= low:
            return True
        if 0 < value < low:
            return is_nines and value >= 999 and low > 5 * value and size >= 10
        if gap > spread and abs(value) > (1.5 if is_nines else 5) * max(abs(low), abs(high)):
            return True
    if size < 10 or spread == 0:
        return False
    if value < 0 <= low:
        is_clear = gap >= 2 and (count >= 3 or (gap > spread / 4 and (count == 2 or value % 100 == 0)))
        return is_clear or gap > spread
    if value in (8, 9) and low >= 0 and high <= value - 2 and not (rest % 1).any():
        # A rating starts at 1 and stops short at its last step, where a count tails away.
        if 1 <= low <= count and high >= 4 and counts[-1] * count >= 2 and size * count >= 15:
            return value == 9 or high <= 5 or count >= 3
        return count >= 3 and size >= 20 and high <= 5
    return rest.size >= 5 and 2 <= count < size and gap > spread * (1 if count >= 3 else 3)
