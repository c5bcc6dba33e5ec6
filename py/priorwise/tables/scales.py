"""A scale score: the mean or sum of several items, some perhaps reversed."""

import math
from collections.abc import Sequence

import numpy as np

from priorwise.errors import InputError, Remedy
from priorwise.formatting import format_count, format_exact
from priorwise.numerics.arrays import Floats
from priorwise.quoting import joined, listing, quote
from priorwise.tables.choice import NONE
from priorwise.tables.column import Column
from priorwise.tables.labels import order_labels
from priorwise.tables.numbers import read_number
from priorwise.tables.selection import Selection
from priorwise.tables.variables import check_codes

SCALES = ("mean", "sum")
_LEAST_SHARE = 0.8  # of the items, that a row must answer
_FEWEST_COMPLETE = 10  # rows, to judge how the items go together
_CLEARLY = 2.5  # standard errors of a correlation


def scale_score(selection: Selection, columns: Sequence[int]) -> Column:
    table, choice = selection.table, selection.choice
    if choice.scale not in SCALES:
        raise InputError(f"scale must be “mean” or “sum”, not {quote(choice.scale)}.", "scale")
    if len(columns) < 2:
        raise InputError("A scale score needs two items or more. Give them all as the outcome.", "outcome")
    names = [table.names[index] for index in columns]
    items, notes = _read_items(selection, columns)
    low, high = _ends(selection, items, names)
    reversed_ = [table.names[table.find(name, "reverse")] for name in choice.named("reverse")]
    if strays := [name for name in reversed_ if name not in names]:
        raise InputError(f"{quote(strays[0])} is to be reversed, but is not one of the items.", "reverse")
    items = np.where(np.isin(names, reversed_)[:, None], low + high - items, items)
    answered, least = (~np.isnan(items)).sum(axis=0), _least_items(selection, len(names))
    total = np.where(answered >= least, np.nansum(items, axis=0), math.nan)
    score = (
        total / np.maximum(answered, 1) if choice.scale == "mean" else total * (len(names) / answered.clip(1))
    )

    notes.append(f"The score is the {choice.scale} of {listing(names, limit=40)}.")
    if reversed_:
        ends = f"from {format_exact(low)} to {format_exact(high)}"
        notes.append(f"Reversed first, on a scale {ends}: {listing(reversed_, limit=40)}.")
    notes.append(_rule_for_gaps(answered, least, len(names)))
    complete = items[:, answered == len(names)]
    notes += _alpha(complete)
    if against := [names[place] for place in _running_against(complete)]:
        if NONE not in (choice.reverse or ()):
            raise _question_of_direction(against, reversed_, names)
        notes.append(f"Running against the other items, and left so: {listing(against, limit=40)}.")
    return Column(score, None, tuple(notes), name=f"{len(names)}-item score")


def _read_items(selection: Selection, columns: Sequence[int]) -> tuple[Floats, list[str]]:
    """An item in each row. They are read together, so that a word has one score in all of them."""
    read = selection.read([(index, selection.rows) for index in columns], "outcome", words=True)
    for index, item in zip(columns, read, strict=True):
        check_codes(selection.table, [index], [item], selection.choice.missing)
    items, first = np.array([item.values for item in read]), read[0]
    if not first.labels:
        return items, list(first.notes)
    if not (first.is_ordered or order_labels(first.labels)[1]):
        raise InputError(
            f"The items are words whose order is not evident: {listing(first.labels, limit=8)}. "
            "Write them as numbers, or treat as missing those that are no step of the scale.",
            "outcome",
        )
    scores = first.scores or tuple(range(1, len(first.labels) + 1))
    scoring = [f"{quote(label)} {score:g}" for label, score in zip(first.labels, scores, strict=True)]
    positions = np.nan_to_num(items, nan=-1).astype(np.intp)
    return np.array([*scores, math.nan])[positions], [*first.notes, f"Answers score {joined(scoring)}."]


def _ends(selection: Selection, items: Floats, names: Sequence[str]) -> tuple[float, float]:
    if empty := [name for name, item in zip(names, items, strict=True) if np.isnan(item).all()]:
        raise InputError(f"The item {quote(empty[0])} has no values. Leave it out.", "outcome")
    given = selection.choice.item_range
    if not given:
        return float(np.nanmin(items)), float(np.nanmax(items))
    ends = [read_number(end, "item_range", decimal=selection.choice.decimal) for end in given]
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise InputError("Give an item's lowest and highest possible answers, such as 1 and 5.", "item_range")
    for item, position in np.argwhere((items < ends[0]) | (items > ends[1]))[:1]:
        raise InputError(
            f"{quote(names[item])} is {format_exact(items[item, position])} in {selection.place(position)}, "
            f"outside {given[0]} to {given[1]}. Correct it or the range, or treat it as missing.",
            "item_range",
        )
    return ends[0], ends[1]


def _least_items(selection: Selection, count: int) -> int:
    if (given := selection.choice.least_items) is None:
        return math.ceil(_LEAST_SHARE * count)
    if (least := read_number(given, "least_items", whole=True)) not in range(1, count + 1):
        raise InputError(f"The fewest items must be a whole number from 1 to {count}.", "least_items")
    return int(least)


def _rule_for_gaps(answered: np.ndarray, least: int, count: int) -> str:
    needed = f"all {count} items" if least == count else f"at least {least} of the {count} items"
    short, filled = int((answered < least).sum()), int(((answered >= least) & (answered < count)).sum())
    lacking = f": {format_count(short, 'row has', 'rows have')} fewer, and no score" if short else ""
    gaps = f" A gap counts as the mean of the row's other items ({format_count(filled, 'row')})."
    return f"A score needs {needed}{lacking}.{gaps if filled else ''}"


def _alpha(items: Floats) -> list[str]:
    total, count = items.sum(axis=0), len(items)
    if total.size < _FEWEST_COMPLETE or not total.var():
        return []
    alpha = count / (count - 1) * (1 - items.var(axis=1).sum() / total.var())
    return [f"Cronbach's alpha is {alpha:.2f}.".replace("-", "−")]


def _running_against(items: Floats) -> list[int]:
    """The smaller side of the first principal component. The sum of all items would be no guide, since in a
    scale with half its items worded backwards they cancel."""
    if items.shape[1] < _FEWEST_COMPLETE:
        return []
    spreads = items.std(axis=1, keepdims=True)
    scores = (items - items.mean(axis=1, keepdims=True)) / np.where(spreads > 0, spreads, 1)
    sides = np.sign(np.linalg.eigh(scores @ scores.T)[1][:, -1]) * (spreads[:, 0] > 0)
    sides *= np.sign(sides.sum()) or sides[np.argmax(sides != 0)]
    forward = scores[sides > 0].sum(axis=0)
    if not forward.any():
        return []
    agreement = scores @ forward / (forward.size * forward.std())
    return np.flatnonzero((sides < 0) & (agreement < -_CLEARLY / math.sqrt(forward.size))).tolist()


def _question_of_direction(against: list[str], reversed_: list[str], names: Sequence[str]) -> InputError:
    turned = [name for name in names if (name in against) != (name in reversed_)]
    is_list_above = len(turned) > 2 and turned == against
    which = f"these {len(turned)} items" if is_list_above else listing(turned) if turned else "none"
    return InputError(
        f"Those who score high on the other items score low on {listing(against)}. An item that is worded "
        "the other way round cancels the rest, unless it is reversed. Say which to reverse.",
        "reverse",
        [
            Remedy(f"Reverse {which}", "reverse", turned or NONE),
            Remedy("Leave them as they are", "reverse", [*reversed_, NONE]),
        ],
    )
