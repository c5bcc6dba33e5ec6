"""Numbers as people spell them.

A column follows one convention, decimal point or decimal comma. Its cells are matched as one text,
a cell a line, because one pass of a pattern is many times quicker than a million calls.
"""

import math
import re
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from priorwise.errors import InputError, Remedy
from priorwise.numerics.arrays import Floats
from priorwise.quoting import quote

CONVENTIONS = ("point", "comma")
UNIT = r"(?:(?:US|AU?|CA?|NZ|HK|R)?\$|[%€£¥￥₹₩₽₺₪₫₦₱฿]|USD|EUR|GBP|CHF|CAD|AUD|SEK|NOK|DKK|PLN|kr|zł|Kč)"
_SYNONYMS = (
    dict.fromkeys("−–‐‑－", "-")
    | dict.fromkeys("\xa0\u202f\u2009\u2007", " ")
    | {"’": "'", "％": "%", "．": "."}
)
_TWO_WAYS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![\d.,eE])")
_DECIMAL_LABEL = re.compile(r"\s*-?\d{1,15}(?=[.,eE])(?:[.,]\d*)?(?:[eE][-+]\d\d)?\s*")


class AmbiguousNumbers(InputError):
    """Cells that read two ways. `mark` is the point or comma in doubt."""

    def __init__(self, cell: str, place: str, field: str | None) -> None:
        self.mark = "," if "," in cell else "."
        point, comma = (f"{to_number(cell, convention):.10g}" for convention in CONVENTIONS)
        super().__init__(
            f"{quote(cell)}{place} could mean {point} or {comma}: the "
            f"{'comma' if self.mark == ',' else 'point'} may mark thousands or decimals. Say which.",
            field,
            [
                Remedy(f"It means {point}", "decimal", "point"),
                Remedy(f"It means {comma}", "decimal", "comma"),
            ],
        )


class NotANumber(Exception):
    """The cell at `index` is not a finite number. The caller knows where that is, and what to advise."""

    def __init__(self, index: int) -> None:
        self.index = index


def _spelling(convention: str) -> str:
    mark, group = (r"\.", ",") if convention == "point" else (",", r"\.")
    whole = rf"\d++|[1-9]\d{{0,2}}(?:(?:{group}\d{{3}})++|(?: \d{{3}})++|(?:'\d{{3}})++|(?:,\d\d)+,\d{{3}})"
    digits = rf"(?:(?:{whole})(?:{mark}\d*+)?|{mark}\d++)(?:[eE][-+]?\d++)?"
    unsigned = rf"(?:{digits}(?: ?{UNIT})?|{UNIT} *+{digits})"
    # Accountants write a negative amount in brackets.
    return rf"(?:[-+]?{unsigned}|{UNIT} *+(?:[-+]{digits}|\({digits}\))|\({unsigned}\))"


@cache
def _misfit(conventions: tuple[str, ...]) -> re.Pattern[str]:
    """Matches the first line that is neither empty nor a number by one of `conventions`."""
    return re.compile(rf"^(?!(?:{'|'.join(map(_spelling, conventions))})?$)", re.MULTILINE)


def _joined(cells: Sequence[str]) -> str:
    text = "\n".join(cells)
    if text.count("\n") >= len(cells):
        text = "\n".join(cell.replace("\n", "\\") for cell in cells)
    if not text.isascii():
        for synonym, usual in _SYNONYMS.items():
            text = text.replace(synonym, usual)
    return text


def _first_misfit(text: str, *conventions: str) -> int | None:
    found = _misfit(conventions).search(text)
    return text.count("\n", 0, found.start()) if found else None


def _converted(text: str, convention: str) -> Floats:
    text = text.replace(",", "") if convention == "point" else text.replace(".", "").replace(",", ".")
    for unit in sorted(_units(text), key=len, reverse=True):
        text = text.replace(unit, "")
    for old, new in ((" ", ""), ("'", ""), ("(", "-"), (")", "")):
        text = text.replace(old, new)
    return _floats(text.split("\n"))


def _floats(cells: Sequence[str]) -> Floats:
    filled = cells if all(cells) else [cell or "nan" for cell in cells]
    return np.fromiter(map(float, filled), np.float64, len(cells))


def _units(text: str) -> set[str]:
    return set(re.findall(UNIT, text)) if re.search(r"[^-+\d.,\n eE]", text) else set()


def unit_in(cells: Sequence[str]) -> str:
    """The percent or currency sign that these numbers carry, if any."""
    return min(_units(_joined(cells)), default="")


def is_number(cell: str) -> bool:
    """Whether a stripped cell is a number by either convention."""
    return bool(cell) and _first_misfit(_joined([cell]), *CONVENTIONS) is None


def to_number(cell: str, convention: str) -> float:
    """A stripped cell's value by one convention, or NaN."""
    text = _joined([cell])
    return float(_converted(text, convention)[0]) if _first_misfit(text, convention) is None else math.nan


def evident_convention(cells: Sequence[str]) -> str | None:
    """The convention that some of these cells can only follow, if the others do not contradict it."""
    text = _joined([cell for cell in cells if ("." in cell or "," in cell) and is_number(cell)])
    fitting = [convention for convention in CONVENTIONS if _first_misfit(text, convention) is None]
    return fitting[0] if len(fitting) == 1 else None


def check_decimal(decimal: str | None) -> None:
    if decimal and decimal not in CONVENTIONS:
        raise InputError(f"decimal must be “point” or “comma”, not {quote(decimal)}.", "decimal")


def read_numbers(
    cells: Sequence[str], field: str | None, decimal: str | None, place: Callable[[int], str]
) -> tuple[Floats, list[str]]:
    """The values of stripped cells, NaN for the empty ones, and notes on how they were read.

    `decimal` settles cells that read two ways. `place(index)` is such as " on line 3".
    """
    text = _joined(cells)
    values = _plain_values(cells, text) if decimal != "comma" else None
    notes: list[str] = []
    if values is None:
        convention = _convention(cells, text, field, decimal, place)
        values = _converted(text, convention)
        notes = _unit_notes(cells, text, values, field, place)
        if (found := re.search(r"," if convention == "comma" else r"\d,\d", text)) is not None:
            index = text.count("\n", 0, found.start())
            role = "decimals" if convention == "comma" else "thousands"
            notes.append(f"Commas mark {role}: {quote(cells[index])} is read as {values[index]:.12g}.")
    if np.isinf(values).any():
        raise NotANumber(int(np.isinf(values).argmax()))
    return values, notes


def _plain_values(cells: Sequence[str], text: str) -> Floats | None:
    """The usual case, at full speed: what `float` reads, unless every point might mark thousands."""
    if any(mark in text for mark in "_nN,"):  # float() also reads 1_000, nan and inf
        return None
    if "." in text and all(_TWO_WAYS.search(cell) for cell in cells if "." in cell):
        return None
    try:
        return _floats(cells)
    except ValueError:
        return None


def _convention(
    cells: Sequence[str], text: str, field: str | None, decimal: str | None, place: Callable[[int], str]
) -> str:
    misfits = {convention: _first_misfit(text, convention) for convention in CONVENTIONS}
    point, comma = misfits.values()
    if point is not None and comma is not None:
        if (index := _first_misfit(text, *CONVENTIONS)) is not None:
            raise NotANumber(index)
        raise InputError(
            f"{quote(cells[comma])}{place(comma)} is written for decimal points, and {quote(cells[point])}"
            f"{place(point)} for decimal commas. Write every number the same way.",
            field,
        )
    doubtful = _TWO_WAYS.search(text)
    if point is not None or comma is not None or doubtful is None:
        evident = "point" if point is None else "comma"
        if doubtful and decimal and (index := misfits[decimal]) is not None:
            raise InputError(
                f"{quote(cells[index])}{place(index)} is not a number with a decimal {decimal}.",
                field,
                [Remedy(f"The numbers have decimal {evident}s", "decimal", evident)],
            )
        return evident
    if decimal:
        return decimal
    if doubtful[1] == "," and _commas_mark_thousands(text):
        return "point"
    index = text.count("\n", 0, doubtful.start())
    raise AmbiguousNumbers(cells[index], place(index), field)


def _commas_mark_thousands(text: str) -> bool:
    # Dollars and pounds have no decimal comma. And whatever pads 1.25 to 1,250 would pad 950 to 950,000.
    return bool(
        re.search(r"^[-(]?[$£]", text, re.MULTILINE)
        or (re.search(r"^-?\d{3}$", text, re.MULTILINE) and re.search(r",\d\d0$", text, re.MULTILINE))
    )


def _unit_notes(
    cells: Sequence[str],
    text: str,
    values: Floats,
    field: str | None,
    place: Callable[[int], str],
) -> list[str]:
    units = sorted(_units(text))
    if not units:
        return []
    examples = [text.count("\n", 0, text.index(unit)) for unit in units]
    if units == ["%"]:  # 0.5 beside 45% may well be 50%
        examples += [
            i for i in np.flatnonzero((values > 0) & (values < 1)).tolist() if cells[i][-1] not in "%％"
        ][:1]
    if len(examples) > 1:
        first, second = (f"{quote(cells[index])}{place(index)}" for index in examples[:2])
        raise InputError(
            f"{first} and {second} seem to be in different units. Use one unit throughout.", field
        )
    return [f"{quote(cells[examples[0]])} is read as {values[examples[0]]:.12g}, and the rest likewise."]


def read_number(text: str, field: str | None, *, decimal: str | None = None, whole: bool = False) -> float:
    """One typed answer. `whole` says that a count is expected, so that 18,198 has only one reading."""
    check_decimal(decimal)
    cell = text.strip()
    point, comma = (to_number(cell, convention) for convention in CONVENTIONS)
    readings = {value for value in (point, comma) if math.isfinite(value)}
    if not readings:
        problem = f"{quote(cell)} is not a finite number" if cell else "This is empty"
        raise InputError(f"{problem}. Type a number, such as 12 or 0.5.", field)
    if len(readings) == 1:
        return readings.pop()
    thousands = max(readings, key=abs)
    # Nobody types a decimal with two idle zeros, so 50,000 is clear and 50.000 is suspect.
    is_round = thousands % 100 == 0
    if whole or ("," in cell and (is_round or cell[0] in "$£")):
        return thousands
    if decimal == "comma" and "," in cell:
        return comma
    if not is_round and (decimal == "point" or ("." in cell and not decimal)):
        return point
    small = min(readings, key=abs)
    spelled = f"{small:g}0" if _TWO_WAYS.search(f"{small:g}") else f"{small:g}"
    raise InputError(
        f"{quote(cell)} could mean {thousands:g} or {small:g}. Type {thousands:g} or {spelled}.", field
    )


def plain_label(label: str) -> str:
    """1.0 and 1e0 as 1, and 0,5 as 0.5, so that the program that saved a file does not rename its groups."""
    if not _DECIMAL_LABEL.fullmatch(label):
        return label
    value = float(label.replace(",", "."))
    # Version 1.10 is not version 1.1, and 1,000 may be a thousand.
    if re.search(r"[1-9][.,]\d{3}\s*$|\.[1-9]0\s*$", label) or not math.isfinite(value):
        return label
    return f"{value:.15g}"
