"""One column of data, and how cells of text become its numbers or labels."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Number

import numpy as np

from priorwise.errors import InputError, Remedy
from priorwise.numerics.arrays import Floats
from priorwise.quoting import quote
from priorwise.tables.durations import is_duration, read_durations
from priorwise.tables.gaps import (
    GAPS,
    GAPS_AMONG_NUMBERS,
    NO_CODES,
    as_list,
    code_notes,
    count_codes,
    declared_codes,
    fold,
    tidy,
)
from priorwise.tables.labels import is_non_answer, order_labels, success_label
from priorwise.tables.numbers import (
    UNIT,
    NotANumber,
    check_decimal,
    is_number,
    read_numbers,
    to_number,
    unit_in,
)

MAX_LEVELS = 50
_SAMPLE, _MOST_STEPS = 200, 120
_WITH_UNIT = re.compile(r"(.*\d)\s*((?:°|[^\W\d_])\D{0,11}|/ ?\d{1,3}(?:\.0+)?)")
# Excel's accounting formats write zero as a dash.
_ZERO_AMOUNT = re.compile(rf"{UNIT} *-|- +{UNIT}")
_PADDED_AMOUNT = re.compile(r" ?(-   |\S*\d[.,]\d\d[ )])")
# A step of a scale with its meaning: "7 - Extremely", "1 (not at all)", "Extremely 7".
_MEANING = r"(?:\s*[-–—=:.)(\n]\s*[^\W\d_]| +[A-Z][a-z])\D*"
_LABELLED_STEP = re.compile(rf"([-−+]?\d{{1,3}}){_MEANING}|[^\W\d_a-z]\D+?[\s(=]([-−+]?\d{{1,3}})\)?")
_INEXACT = re.compile(r"(?i)\b(about|around|approx\w*|over|under|than|least|up to|or (more|less|fewer))\b")
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_FORMULA = re.compile(r"=[^\s<>=].")
_DATE_OR_TIME = re.compile(r"\d+([-/.])\d+\1\d+([ T].*)?|\d+(:\d\d){1,2}([.,]\d+)?( ?[AaPp][Mm])?")


@dataclass(frozen=True, eq=False)
class Column:
    """Values with NaN for each gap, in place, so that pairs and exposures stay aligned.

    Where the data are words, `values` index `labels`, which stand in their natural order.
    `is_ordered` marks an order that came with the data, as an ordered pandas category's does.
    `scores` are the numbers that an SPSS file stores for the labels.
    """

    values: Floats
    labels: tuple[str, ...] | None = None
    notes: tuple[str, ...] = ()
    is_ordered: bool = False
    name: str = ""
    scores: tuple[float, ...] | None = None
    unit: str = ""  # as the cells wrote it, such as "kg" or "%"

    @property
    def dropped(self) -> int:
        return int(np.isnan(self.values).sum())

    @property
    def n(self) -> int:
        return self.values.size - self.dropped


def read_cells(
    cells: Sequence[str],
    field: str | None,
    place: Callable[[int], str],
    *,
    decimal: str | None = None,
    missing: Sequence[str] | None = None,
    words: bool = False,
) -> Column:
    """Cells of text as numbers or, if `words` allows and most are words, as labels."""
    check_decimal(decimal)
    gaps = GAPS_AMONG_NUMBERS | {fold(code) for code in declared_codes(missing)}
    stripped, zeros = [cell.strip() for cell in cells], _accounting_zeros(cells)
    for index in zeros:
        stripped[index] = "0"
    blanked = ["" if cell.casefold() in gaps else cell for cell in stripped]
    coded = count_codes(stripped, missing)
    if not any(blanked):
        return Column(np.full(len(cells), math.nan), None, code_notes(coded))
    if steps := _labelled_steps(blanked):
        blanked = [steps.get(cell, cell) for cell in blanked]
    if unit := _shared_unit(blanked):
        blanked = [cell.removesuffix(unit).rstrip() for cell in blanked]
    elif words and has_mostly_words(blanked):
        return _read_levels(stripped, field, place, missing)
    first = list(islice(filter(None, blanked), _SAMPLE))
    is_timed = sum(map(is_duration, first)) > len(first) / 2
    try:
        values, notes = read_durations(blanked) if is_timed else read_numbers(blanked, field, decimal, place)
    except NotANumber as error:
        raise _not_a_number(blanked[error.index], place(error.index), field, missing, is_timed) from None
    notes += [f"{quote(cell)} is read as {number}." for cell, number in steps.items()]
    if zeros:
        notes.append("Dashes in a spreadsheet's accounting format are read as 0.")
    if unit:
        notes.append(f"Every value ends in {quote(unit)}, which is taken as its unit.")
    return replace(_without_codes(values, missing, coded, notes), unit=unit or unit_in(first))


def _accounting_zeros(cells: Sequence[str]) -> list[int]:
    """A dash is a gap, unless it has a currency sign or the exact padding of an accounting format."""
    if not any(cell.endswith(" ") for cell in cells[:_SAMPLE]):
        return []
    # Pasted text loses the padding at its two ends.
    is_padded = all(_PADDED_AMOUNT.fullmatch(cell) for cell in cells[:_SAMPLE][1:-1] if cell)
    return [
        index
        for index, cell in enumerate(cells)
        if "-" in cell and ((is_padded and cell.lstrip() == "-   ") or _ZERO_AMOUNT.fullmatch(cell.strip()))
    ]


def _labelled_steps(cells: Sequence[str]) -> dict[str, str]:
    """The numbers in a rating of which only the ends, and perhaps the middle, are labelled."""
    if len(set(cells[:1000])) > _MOST_STEPS or len(distinct := set(cells)) > _MOST_STEPS:
        return {}
    bare = {to_number(cell, "point") for cell in distinct if is_number(cell)}
    found = (_LABELLED_STEP.fullmatch(cell[:200]) for cell in sorted(distinct) if not is_non_answer(cell))
    steps = {each.string: each[1] or each[2] for each in found if each and not _INEXACT.search(each.string)}
    numbers = {to_number(number, "point") for number in steps.values()}
    if not bare or len(numbers) < len(steps) or numbers & bare:
        return {}
    # A code such as -99 may stand beside the scale, but a scale has no more than a few labels inside it.
    return steps if sum(min(bare) < number < max(bare) for number in numbers) <= 3 and len(bare) > 1 else {}


def _shared_unit(cells: Sequence[str]) -> str | None:
    """The "kg" of a column in which every cell is like "12 kg", or the "/ 10" of a quiz's "7 / 10"."""
    found = _WITH_UNIT.fullmatch(next(filter(None, cells))[:60])
    if not found or not is_number(found[1]):
        return None
    unit = found[2]
    return unit if all(cell.endswith(unit) and cell != unit for cell in cells if cell) else None


def _read_levels(
    cells: Sequence[str], field: str | None, place: Callable[[int], str], missing: Sequence[str] | None
) -> Column:
    for index, cell in enumerate(cells[:20]):
        if _DATE_OR_TIME.fullmatch(cell) or _FORMULA.match(cell):
            raise _not_a_number(cell, place(index), field, missing)
    levels = {fold(cell) for cell in islice(set(cells), 10 * MAX_LEVELS)}
    # Levels repeat. Amounts that seldom do are measurements in mixed units, such as "12 kg" and "900 g".
    units = Counter(
        found[2] for level in levels if (found := _WITH_UNIT.fullmatch(level[:60])) and is_number(found[1])
    )
    if len(levels) > MAX_LEVELS or sum(n for n in units.values() if n > 2) > max(5, len(cells) / 2):
        index = next(i for i, c in enumerate(cells) if fold(c) not in GAPS_AMONG_NUMBERS and not is_number(c))
        raise InputError(
            f"{quote(cells[index])}{place(index)} is not a number, and there are too many different entries "
            "for them to be levels of a rating. Write plain numbers, or choose another outcome.",
            field,
        )
    return read_labels(cells, missing)


def has_mostly_words(cells: Sequence[str]) -> bool:
    """Judged on stripped cells from the whole length of the column."""
    spread = cells[:: len(cells) // 500 + 1]
    known = [cell for cell in spread if cell.casefold() not in GAPS_AMONG_NUMBERS]
    if len(known) < 50 and len(spread) < len(cells):
        known = [cell for cell in cells if cell and cell.casefold() not in GAPS_AMONG_NUMBERS][:500]
    numbers = sum(n for c, n in Counter(known).items() if is_number(c) or is_duration(c) or _is_infinite(c))
    return numbers < len(known) / 2


def read_labels(
    cells: Sequence[str],
    missing: Sequence[str] | None = None,
    gaps: frozenset[str] = GAPS,
    spellings: str | None = "merge",
    is_sorted: bool = True,
) -> Column:
    """Cells as labels. Spellings that differ in case, spacing or a final stop are one, under the commonest.

    With `spellings` "separate", case tells labels apart. With None, that is asked if two cases are common.
    Labels that will only be numbered, as IDs are, need not be sorted.
    """
    gaps |= {fold(code) for code in declared_codes(missing)}
    key_of = tidy if spellings == "separate" else _loosely
    counts = Counter(cells)
    keys = {cell: key_of(cell) for cell in counts}
    variants: dict[str, dict[str, int]] = {}
    for cell, count in counts.items():
        if fold(cell) not in gaps:
            variants.setdefault(keys[cell], {})[cell] = count
    merged = [variants[key] for key in sorted(key for key, seen in variants.items() if len(seen) > 1)]
    if spellings is None:
        for seen in merged:
            _check_one_case_is_stray(seen)
    key_by_label = {_commonest(seen): key for key, seen in variants.items()}
    labels = order_labels(key_by_label)[0] if is_sorted else tuple(key_by_label)
    positions = {key_by_label[label]: float(index) for index, label in enumerate(labels)}
    lookup = {cell: positions.get(key, math.nan) for cell, key in keys.items()}
    difference = "spacing" if spellings == "separate" else "case, spacing or punctuation"
    notes = [
        f"Labels that differ from {quote(_commonest(seen))} only in {difference} are counted with it."
        for seen in merged[:5]
    ]
    return Column(
        np.fromiter(map(lookup.__getitem__, cells), np.float64, len(cells)),
        labels,
        (*notes, *code_notes(count_codes(cells, missing))),
    )


def _loosely(label: str) -> str:
    key = fold(label)
    return key.rstrip(".,; ") or key


def check_short_codes(cells: Sequence[str], labels: Sequence[str]) -> None:
    """An outcome's levels never differ by case alone. In a code such as "Bb", the case may be meant."""
    codes = {_loosely(label): Counter[str]() for label in labels if len(label) <= 2}
    if not codes or success_label(labels) or (len(labels) > 1 and order_labels(labels)[1]):
        return
    for cell, count in Counter(cells).items():
        codes.get(_loosely(cell), Counter())[cell] += count
    for seen in codes.values():
        if rivals := _rival_cases(seen):
            raise InputError(
                f"{rivals} differ only in case, which does not tell an outcome’s levels apart. If they are "
                "different, give them different names.",
                "spellings",
                [Remedy("They are the same", "spellings", "merge")],
            )


def _check_one_case_is_stray(seen: Mapping[str, int]) -> None:
    if rivals := _rival_cases(seen):
        raise InputError(
            f"{rivals} are spelled almost alike. Say whether they are the same.",
            "spellings",
            [
                Remedy("They are different", "spellings", "separate"),
                Remedy("They are the same", "spellings", "merge"),
            ],
        )


def _rival_cases(seen: Mapping[str, int]) -> str:
    """The two commonest spellings in words, if neither is a stray."""
    cases: Counter[str] = Counter()
    for cell, count in seen.items():
        cases[tidy(cell)] += count
    if len(cases) < 2:
        return ""
    (first, most), (second, next_most) = cases.most_common(2)
    is_common = next_most >= max(3, most / 5)
    return f"{quote(first)} ({most:,} rows) and {quote(second)} ({next_most:,} rows)" * is_common


def in_order(
    cells: Sequence[str],
    levels: Sequence[str],
    missing: Sequence[str] | None,
    gaps: frozenset[str] = GAPS,
    spellings: str | None = "merge",
) -> Column:
    """Cells as labels that stand in the order of `levels`, which came with the data and has them all."""
    column = read_labels(cells, missing, gaps, spellings)
    ranks = {fold(level): rank for rank, level in reversed(list(enumerate(levels)))}
    labels = column.labels or ()
    order = sorted(range(len(labels)), key=lambda index: ranks[fold(labels[index])])
    positions = np.append(np.argsort(order).astype(np.float64), math.nan)
    indices = np.nan_to_num(column.values, nan=len(order)).astype(np.intp)
    return Column(positions[indices], tuple(labels[index] for index in order), column.notes, True)


def _commonest(spellings: Mapping[str, int]) -> str:
    spelling = min(spellings, key=lambda each: (-spellings[each], each.strip()))
    return unicodedata.normalize("NFC", " ".join(spelling.split()))


def cell_text(value: object) -> str:
    """A Python value as a cell. A number is spelled so that it has only one reading."""
    if isinstance(value, float):
        text = repr(float(value)).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." and _LIKE_THOUSANDS.fullmatch(text) else text
    if isinstance(value, str):
        return value
    if value is None or type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    if not isinstance(value, Number) or isinstance(value, int | complex):
        return str(value)
    return cell_text(float(value))  # type: ignore[arg-type]


def from_numbers(
    numbers: Floats, field: str | None, place: Callable[[int], str], missing: Sequence[str] | None
) -> Column:
    if np.isinf(numbers).any():
        index = int(np.isinf(numbers).argmax())
        raise _not_a_number(str(numbers[index]), place(index), field, missing)
    return _without_codes(numbers, missing, Counter())


def _without_codes(
    values: Floats, missing: Sequence[str] | None, coded: Counter[str], notes: Sequence[str] = ()
) -> Column:
    """`coded` counts the codes already found as text. Those spelled another way, as -99.0, are found here."""
    for code in declared_codes(missing):
        number = to_number(code.strip(), "point")
        # Stata and SPSS may have stored 999.9 in single precision.
        is_code = np.isin(values, [number, float(np.float32(number)) if abs(number) < 1e6 else number])
        values = np.where(is_code, math.nan, values)
        coded = coded + Counter({code: int(is_code.sum())})
    return Column(values, None, (*notes, *code_notes(coded)))


def _is_infinite(cell: str) -> bool:
    return cell.lstrip("+-−").casefold() in ("inf", "infinity", "∞")


def _not_a_number(
    cell: str, place: str, field: str | None, missing: Sequence[str] | None, is_timed: bool = False
) -> InputError:
    if is_timed and is_number(cell):
        return InputError(
            f"{quote(cell)}{place} is a plain number among times. Write it as they are, such as 12:00.", field
        )
    if _is_infinite(cell) or is_number(cell):
        return InputError(
            f"{quote(cell)}{place} is infinite, or too large to use. Correct or remove it.", field
        )
    if _FORMULA.match(cell):
        return InputError(
            f"{quote(cell)}{place} is a formula whose value is not saved. Open the file in a spreadsheet, "
            "and save it again.",
            field,
        )
    if _DATE_OR_TIME.fullmatch(cell):
        return InputError(
            f"{quote(cell)}{place} looks like a date or a time. Correct it, or convert such values to "
            "numbers, such as days or seconds.",
            field,
        )
    code = cell.capitalize() if cell == NO_CODES else cell
    return InputError(
        f"{quote(cell)}{place} is not a number. Correct it, remove it or treat it as missing.",
        field,
        [Remedy(f"Treat {quote(cell)} as missing", "missing", [*as_list(missing), code])]
        if len(cell) <= 60
        else [],
    )
