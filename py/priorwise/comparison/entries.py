"""Turn what the user gave for each group into the data that a model takes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import Any

import numpy as np

from priorwise.comparison.options import has_percent, is_blank, read_typed
from priorwise.errors import InputError
from priorwise.formatting import format_count, format_exact
from priorwise.quoting import quote
from priorwise.tables.column import Column
from priorwise.tables.dataset import MOST_VALUES, Dataset
from priorwise.tables.gaps import fold
from priorwise.tables.numbers import unit_in
from priorwise.tables.samples import FIELDS, MOST_TRIALS, Events, Group, Moments, Tallies, Values, raw

# Squares of values in this range, and their sums, fit a float.
_SMALLEST, _LARGEST = 1e-100, 1e100
FORMS = ({"successes", "trials"}, {"mean", "sd", "n"}, {"counts"})


def from_column(column: Column, exposure: Column | None, name: str, field: str) -> Values:
    if column.values.size > MOST_VALUES:
        raise InputError(
            f"{name} has {column.values.size:,} values; the limit is {MOST_VALUES:,}. Use a random sample.",
            field,
        )
    if exposure is not None:
        _check_exposure(exposure, column, name, f"{field}.exposure")
    group = Values(column.values, column.labels, None if exposure is None else exposure.values, column.unit)
    if group.n == 0:
        found = f"only missing values ({group.dropped:,})" if group.dropped else "no values"
        raise InputError(f"{name} has {found}. Give its values, at least 2.", field)
    kept = group.with_gaps[group.is_kept]
    extreme = float(max(kept.min(), kept.max(), key=abs))
    if extreme and not _SMALLEST < abs(extreme) < _LARGEST:
        size = "large" if abs(extreme) > 1 else "small"
        raise InputError(
            f"{extreme:g} in {name} is too {size} to use. Correct it, or change the units.", field
        )
    return group


def check_values(dataset: Dataset) -> None:
    """The limits of `from_column`, for values that came as a table."""
    for group, name, field in zip(raw(dataset.samples), dataset.names, FIELDS, strict=False):
        from_column(
            Column(group.with_gaps), None if group.exposure is None else Column(group.exposure), name, field
        )


def from_summary(given: Mapping[str, Any], name: str, field: str, decimal: str | None = None) -> Group:
    """Successes and trials; a mean, SD and n; or counts by level. The numbers may be text."""
    if set(given) not in FORMS:
        forms = "; or ".join(", ".join(sorted(form)) for form in FORMS)
        raise InputError(f"{name} has the keys {', '.join(map(str, given))}. Give {forms}.", field)

    def number(key: str, answer: Any, least: float | None) -> float:
        place, what = f"{field}.{key}", {"sd": "the SD", "n": "n", "counts": "a count"}.get(key, f"the {key}")
        if is_blank(answer):
            raise InputError(f"Give {what} of {name}.", place)
        if least is not None and has_percent(answer):
            raise InputError(
                f"For {name}, {what} must be a number of cases, not {quote(answer)}. A percentage does not "
                "say how many there were.",
                place,
            )
        value = read_typed(answer, place, decimal, whole=least is not None)
        if least is not None and not least <= value <= MOST_TRIALS:
            raise InputError(
                f"For {name}, {what} must be from {least:g} to {MOST_TRIALS:,}, not {format_exact(value)}.",
                place,
            )
        return value

    if "trials" in given:
        if has_percent(given["successes"]):
            trials = int(number("trials", given["trials"], 1))
            return Events(_share_of(given["successes"], trials, name, f"{field}.successes"), trials)
        events = Events(
            int(number("successes", given["successes"], 0)), int(number("trials", given["trials"], 1))
        )
        if events.successes > events.trials:
            raise InputError(
                f"{name} has {events.successes:,} successes in only {format_count(events.trials, 'trial')}. "
                "Trials are all the cases, successes included.",
                f"{field}.successes",
            )
        return events
    if "mean" in given:
        moments = Moments(
            number("mean", given["mean"], None),
            number("sd", given["sd"], None),
            int(number("n", given["n"], 2)),
            unit_in([str(given["mean"]), str(given["sd"])]),
        )
        if has_percent(given["sd"]) != has_percent(given["mean"]) and (
            has_percent(given["sd"]) or moments.sd < 1
        ):
            raise InputError(
                f"Of the mean and the SD of {name}, only one is a percentage. Write both in the same units.",
                f"{field}.sd",
            )
        if not _SMALLEST < moments.sd < _LARGEST:
            raise InputError(
                f"The SD of {name} must be above 0, not {format_exact(moments.sd)}.", f"{field}.sd"
            )
        return moments
    counts = given["counts"]
    if isinstance(counts, str | Mapping) or not isinstance(counts, Iterable):
        raise InputError(f"The counts of {name} must be a list, lowest level first.", f"{field}.counts")
    tallies = Tallies(tuple(0 if is_blank(count) else int(number("counts", count, 0)) for count in counts))
    if tallies.n == 0:
        raise InputError(f"{name} has no answers. Give how many chose each level.", f"{field}.counts")
    return tallies


def check_units(groups: Sequence[Group], names: Sequence[str]) -> None:
    """Groups that were typed apart can be written in different units."""
    measured = [
        (g, n, f) for g, n, f in zip(groups, names, FIELDS, strict=False) if isinstance(g, Values | Moments)
    ]
    for (one, name, _), (other, other_name, field) in permutations(measured, 2):
        if one.unit and other.unit and fold(one.unit) != fold(other.unit):
            clash = f"{other_name} in {quote(other.unit)}"
        elif one.unit == "%" and not other.unit and 0 < _largest(other) <= 1 < _largest(one):
            clash = f"{other_name} seems to be in shares of 1"
        else:
            continue
        raise InputError(f"{name} is in {quote(one.unit)}, and {clash}. Use one unit for all.", field)


def _largest(group: Values | Moments) -> float:
    return group.mean if isinstance(group, Moments) else float(group.ascending[-1])


def _share_of(typed: str, trials: int, name: str, field: str) -> int:
    """The successes that a percentage stands for, if it leaves too little doubt to matter."""
    written = typed.strip().strip("%％ ").replace(",", ".")
    percent = read_typed(written, field, "point")
    if not 0 <= percent <= 100:
        raise InputError(f"{quote(typed)} in {name} is not from 0% to 100%. Correct it.", field)
    exact, leeway = percent * trials / 100, 0.5 * 10.0 ** -len(written.partition(".")[2]) * trials / 100
    fewest, most = max(math.ceil(exact - leeway - 1e-9), 0), min(math.floor(exact + leeway + 1e-9), trials)
    # Rounding may hide a third of a standard error.
    if fewest == most or (fewest < most and leeway <= math.sqrt(exact * (1 - percent / 100)) / 3):
        return min(max(round(exact), fewest), most)
    doubt = (
        f"could be anything from {fewest:,} to {most:,}"
        if fewest < most
        else f"is {exact:.6g}, not a whole number"
    )
    raise InputError(
        f"For {name}, {typed.strip()} of {trials:,} {doubt}. Give the number of successes.", field
    )


def _check_exposure(exposure: Column, column: Column, name: str, field: str) -> None:
    if exposure.values.size != column.values.size:
        raise InputError(
            f"{name} has {format_count(column.values.size, 'count')} but "
            f"{format_count(exposure.values.size, 'exposure')}. Give one exposure for each count.",
            field,
        )
    is_wrong = ((exposure.values < _SMALLEST) | (exposure.values > _LARGEST)) & ~np.isnan(column.values)
    if is_wrong.any():
        index = int(is_wrong.argmax())
        raise InputError(
            f"An exposure must be above 0, but {name} has {format_exact(exposure.values[index])} "
            f"(value {index + 1:,}). Correct it, or remove that row.",
            field,
        )
