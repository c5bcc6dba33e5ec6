"""Rows that may be no part of the study: hidden ones, a survey's trial runs, and any that the user names."""

import re
from collections.abc import Callable, Iterable, Sequence, Set

import numpy as np
from numpy.typing import NDArray

from priorwise.errors import InputError, Remedy
from priorwise.formatting import format_count
from priorwise.quoting import joined, quote
from priorwise.tables.dataset import LeftOut
from priorwise.tables.gaps import fold

Mask = NDArray[np.bool_]
RowNumbers = NDArray[np.int64]

# Qualtrics' kinds of response, which it exports as words or as numbers.
_TEST_KINDS = {"survey preview", "survey test", "spam", "survey preview spam", "imported spam"}
_TEST_CODES = {"1", "2", "8", "9", "12"}
_QUESTIONS = {
    "hidden_rows": (
        "The sheet hides {count} of its {total} rows, as a filter does. Say whether to use them.",
        "that the sheet hides",
    ),
    "test_responses": (
        "The survey marks {count} of its {total} responses as previews, tests or spam. "
        "Say whether to use them.",
        "that the survey marks as previews, tests or spam",
    ),
}


class Exclusions:
    """Which rows are kept, and the notes that say so."""

    def __init__(self, row_numbers: Sequence[int]) -> None:
        self._numbers: RowNumbers = np.array(row_numbers, np.int64)
        self.kept: Mask = np.ones(self._numbers.size, bool)
        self.notes: list[str] = []

    def skip(self, rows: Iterable[int | str] | int | str | None) -> None:
        """Leave out rows given by number, or as "25-31"."""
        is_named = np.zeros_like(self.kept)
        items = (
            [rows] if rows is not None and (isinstance(rows, str) or not isinstance(rows, Iterable)) else rows
        )
        for item in items if items is not None else ():
            for first, last in _spans(str(item)):
                if first > last or last < self._numbers[0] or first > self._numbers[-1]:
                    raise InputError(
                        f"{quote(item)} names no row of data. They are rows {self._numbers[0]:,} to "
                        f"{self._numbers[-1]:,}.",
                        "skip_rows",
                    )
                is_named[np.searchsorted(self._numbers, first) : np.searchsorted(self._numbers, last + 1)] = (
                    True
                )
        if is_named.all():
            raise InputError("That leaves out every row. Name fewer.", "skip_rows")
        if is_named.any():
            self.kept &= ~is_named
            count = format_count(int(is_named.sum()), "row")
            self.notes.append(LeftOut.of(f"{count} of the sheet ({_runs(self._numbers[is_named])})"))

    def settle_hidden(self, hidden: Set[int], answer: str | None) -> None:
        self._settle(np.isin(self._numbers, list(hidden)), "hidden_rows", answer)

    def settle_tests(
        self, names: Sequence[str], cells: Callable[[int], list[str]], answer: str | None
    ) -> None:
        keys = [fold(name).replace(" ", "") for name in names]
        is_qualtrics = {"responseid", "recordeddate", "distributionchannel"} & set(keys)
        is_qualtrics = is_qualtrics if "startdate" in keys or "progress" in keys else set()
        kinds = _TEST_KINDS - {"spam"} if not is_qualtrics else _TEST_KINDS | _TEST_CODES
        marks = {"status": kinds, "responsetype": kinds, "distributionchannel": {"preview", "test"}}
        is_test = np.zeros_like(self.kept)
        for index, key in enumerate(keys):
            if key in marks:
                column = cells(index)
                tests = {cell for cell in set(column) if fold(cell) in marks[key]}
                is_test |= np.fromiter(map(tests.__contains__, column), bool, len(column))
        self._settle(is_test, "test_responses", answer)

    def _settle(self, is_doubtful: Mask, option: str, answer: str | None) -> None:
        check_answer(option, answer, ("skip", "keep"))
        count, total = int((is_doubtful & self.kept).sum()), int(self.kept.sum())
        if not count:
            return
        question, which = _QUESTIONS[option]
        if answer is None or (answer == "skip" and count == total):
            skip = (
                [Remedy(f"Leave them out, and use {total - count:,}", option, "skip")]
                if count < total
                else []
            )
            raise InputError(
                question.format(count=f"{count:,}", total=f"{total:,}"),
                option,
                [*skip, Remedy(f"Use all {total:,}", option, "keep")],
            )
        if answer == "skip":
            self.kept &= ~is_doubtful
        rows = f"{format_count(count, 'row')} {which}"
        self.notes.append(LeftOut.of(rows) if answer == "skip" else f"The data include {rows}.")


def check_answer(option: str, answer: str | None, allowed: tuple[str, str]) -> None:
    if answer is not None and answer not in allowed:
        raise InputError(f"{option} must be “{allowed[0]}” or “{allowed[1]}”, not {quote(answer)}.", option)


def _spans(text: str) -> Iterable[tuple[int, int]]:
    for part in re.split(r"[\s,;]+", re.sub(r"\s*(?:[-–:]|to)\s*", "-", text[:100_000])):
        if found := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part):
            yield int(found[1]), int(found[2] or found[1])
        elif part:
            raise InputError(f"{quote(part)} is not a row's number. Write them as 7 or 25-31.", "skip_rows")


def _runs(numbers: RowNumbers) -> str:
    """Such as "7 and 25 to 31"."""
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1)[:10] + 1)
    texts = [f"{run[0]} to {run[-1]}" if run.size > 1 else str(run[0]) for run in runs[:10]]
    return joined([*texts, *(["others"] if runs[10:] else [])])
