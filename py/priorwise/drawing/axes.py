"""Round numbers, and the axes that several figures share."""

import math
from collections.abc import Sequence
from os.path import commonprefix

import numpy as np

from priorwise.drawing.spec import Axis, Role
from priorwise.formatting import format_number
from priorwise.numerics.arrays import Floats

_LONGEST_TICK = 40
_FENCE = 6  # spans of the quartiles
_SQUEEZE = 4


def group_role(row: int) -> Role:
    """Groups lie in labelled rows, so two colours in turn are enough for any number of them."""
    return "group2" if row % 2 else "group1"


def round_step(at_most: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more than `at_most`."""
    power = 10.0 ** math.floor(math.log10(at_most))
    return max(factor * power for factor in (1, 2, 5) if factor == 1 or factor * power <= at_most)


def multiples(low: float, high: float, step: float) -> Floats:
    """The multiples of `step` from `low` to `high`, free of rounding error."""
    return np.array(
        [float(f"{k * step:.15g}") for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    )


def padded(low: float, high: float, share: float = 0.04) -> list[float]:
    margin = share * (high - low) or max(abs(low) / 10, 1e-100) * (1 if low else 1e100)
    return [low - margin, high + margin]


def rows_axis(labels: Sequence[str], label: str = "", longest: int = _LONGEST_TICK) -> Axis:
    """A row for each label, the first on top, at y = 0, −1, −2 and so on."""
    return {
        "label": label,
        "domain": [0.45 - len(labels), 0.55],
        "ticks": [{"value": -row, "label": text} for row, text in enumerate(shortened(labels, longest))],
    }


def hidden_axis(top: float, label: str = "") -> Axis:
    return {"label": label, "domain": [0, top], "ticks": []}


def shortened(labels: Sequence[str], longest: int = _LONGEST_TICK) -> list[str]:
    """Labels cut to fit an axis. Where that would make two alike, they lose their shared opening instead."""
    cuts = [_cut(label, longest) for label in labels]
    short = []
    for label, cut in zip(labels, cuts, strict=True):
        alike = {other for other, its_cut in zip(labels, cuts, strict=True) if its_cut == cut}
        shared = commonprefix(list(alike))  # noqa: RUF071 (labels, not paths)
        # The last shared word stays, where there is room: "cohort 2023" says more than "2023".
        words = shared[: shared.rfind(" ")].rfind(" ") + 1
        start = words if len(shared) - words < longest - 8 else len(shared) - 8
        short.append(_cut("…" + label[start:], longest) if len(alike) > 1 else cut)
    return short


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def range_to_show(groups: Sequence[Floats]) -> tuple[float, float]:
    """The ends of these ascending values, less any stray ones that would squeeze the rest into a sliver."""
    least, most = min(each[0] for each in groups), max(each[-1] for each in groups)
    lower = min(each[each.size // 4] for each in groups)
    upper = max(each[-1 - each.size // 4] for each in groups)
    reach = _FENCE * (upper - lower)
    low = min(each[each.searchsorted(lower - reach)] for each in groups)
    high = max(each[each.searchsorted(upper + reach, "right") - 1] for each in groups)
    is_squeezed = 0 < _SQUEEZE * (high - low) < most - least
    return (float(low), float(high)) if is_squeezed else (float(least), float(most))


def ratio_axis(label: str, low: float, high: float) -> Axis:
    """A log axis with a handful of round ticks."""
    decades = math.log10(high / low)
    if decades < 0.7:
        values = multiples(low, high, round_step((high - low) / 3)).tolist()
    else:
        factors = (1, 2, 5) if decades < 2.4 else (1,)
        stride = math.ceil(decades / 6)
        powers = range(math.floor(math.log10(low) / stride) * stride, math.ceil(math.log10(high)) + 1, stride)
        values = [f * 10.0**power for power in powers for f in factors if low <= f * 10.0**power <= high]
    ticks = [{"value": value, "label": format_number(value, 8)} for value in values]
    return {"label": label, "domain": [low, high], "scale": "log", "ticks": ticks}  # type: ignore[typeddict-item]
