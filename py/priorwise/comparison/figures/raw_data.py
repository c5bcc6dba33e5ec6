"""The data as they were understood, in the figure that suits their form."""

from collections.abc import Sequence

import numpy as np

from priorwise.comparison.checks.design import assigned_clusters, regression_of
from priorwise.comparison.figures.axes import case_axis
from priorwise.drawing import spec
from priorwise.drawing.axes import group_role, padded, range_to_show, rows_axis, shortened
from priorwise.drawing.spec import Figure, Layer, Panel
from priorwise.families.model import Model
from priorwise.formatting import format_count, format_number
from priorwise.numerics.arrays import Floats
from priorwise.tables.samples import Counted, Events, Group, Moments, Tallies, Values, raw

MOST_POINTS = 360
_FEWEST_FOR_BOX = 5
_MOST_PAIRS, _MOST_CLUSTERS = 120, 60
_STRAY_ROOM = 0.2
_GOLDEN_FRACTION = 0.6180339887


def data_figure(model: Model, groups: Sequence[Group]) -> Figure:
    means = _cluster_means(model)
    if means and not isinstance(model.samples[0], Values):
        figure = values_figure(dict(enumerate(means)), model.family.names)
        figure["x"] = case_axis(model, *figure["x"]["domain"])
        figure["alt"] = f"The clusters’ averages. {figure['alt']}"
        figure["caption"] = (
            "Each dot is one cluster’s average. A box spans the middle half of a group’s clusters."
        )
        return figure
    figure = _cases_figure(model, groups)
    for row, each in enumerate(means):
        shown = evenly_ranked(each.ascending, _MOST_CLUSTERS)
        style: spec.Style = {"symbol": "diamond", "size": 3.2, "opacity": 0.75}
        figure["panels"][0]["layers"].append(
            spec.points(shown, jitter(shown.size, 0.12) - row, "ink", **style)
        )
    if means:
        figure["caption"] += " Each diamond is one cluster’s mean."
    return figure


def _cluster_means(model: Model) -> list[Values]:
    regression = regression_of(model)
    if regression is None or not regression.design.clusters:
        return []
    design, likelihood, means = regression.design, regression.likelihood, []
    units = assigned_clusters(design).units
    for row in range(design.groups):
        is_own = design.group == row
        clusters = np.unique(units[is_own], return_inverse=True)[1]
        sizes = likelihood.rows.size[is_own]
        means.append(
            Values(np.bincount(clusters, likelihood.observed[is_own] * sizes) / np.bincount(clusters, sizes))
        )
    # Where each cluster has one row in a group, its mean is that row.
    return means if sum(each.n for each in means) < design.group.size else []


def _cases_figure(model: Model, groups: Sequence[Group]) -> Figure:
    family, outcome = model.family, model.family.dataset.outcome.name or "Outcome"
    first, counted = family.samples[0], [s for s in family.samples if isinstance(s, Counted)]
    if isinstance(first, Events):
        return _events_figure(counted, family.names)
    if isinstance(first, Tallies):
        return _levels_figure(counted, family.names, family.labels)
    if isinstance(first, Moments):
        return _moments_figure([s for s in groups if isinstance(s, Moments)], family.names, outcome)
    if model.answers.get("paired") and len(groups) == 2:
        return _pairs_figure(raw(groups), family.names, outcome)
    if rates := [Values(g.with_gaps / g.exposure) for g in raw(groups) if g.exposure is not None]:
        label = f"{family.dataset.outcome.name or 'Count'} for each unit of exposure"
        return values_figure(dict(enumerate(rates)), family.names, label=label)
    bounds = model.answers.get("bounds") or ()
    return values_figure(dict(enumerate(raw(groups))), family.names, bounds, outcome)


def values_figure(
    groups: dict[int, Values], names: Sequence[str], bounds: Sequence[float] = (), label: str = "Outcome"
) -> Figure:
    """Points with a box plot, for the groups present, by their row."""
    layers = [spec.vertical_rules(bounds, "muted", dash="dashed")] if bounds else []
    low, high = _shown_range([group.ascending for group in groups.values()], bounds)
    most = 2 * MOST_POINTS // max(len(names), 2)
    for row, group in groups.items():
        layers += _stray_labels(group.ascending, low, high, 0.42 - row)
        first, last = group.ascending.searchsorted(low), group.ascending.searchsorted(high, "right")
        shown = evenly_ranked(group.ascending[first:last], most)
        size, opacity = (2.2, 0.45) if shown.size > 100 else (3.0, 0.65)
        layers.append(
            spec.points(shown, jitter(shown.size, 0.28) - row, group_role(row), size=size, opacity=opacity)
        )
        layers += _box(group, -row) if group.n >= _FEWEST_FOR_BOX else []
    caption = "Each dot is a value."
    if any(group.n >= _FEWEST_FOR_BOX for group in groups.values()):
        caption += " The box spans the middle half, and the line inside it is the median."
    if any(group.n > most for group in groups.values()):
        caption += f" A large group shows {most} values, evenly spaced by rank."
    caption += _stray_caption([group.ascending for group in groups.values()], low, high)
    return {
        "name": "data",
        "title": "The data",
        "alt": " ".join(_describe(group, names[row]) for row, group in groups.items()),
        "x": {"label": label, "domain": padded(low, high)},
        "panels": [{"y": rows_axis(names), "height": _height(names, 65), "layers": layers}],
        "caption": caption,
    }


def _height(names: Sequence[str], each: int) -> int:
    """Rows are thinner where there are many."""
    return 2 * each + min(each, 34) * (len(names) - 2)


def _shown_range(groups: Sequence[Floats], bounds: Sequence[float] = ()) -> tuple[float, float]:
    """With room for a label on any side that has stray values."""
    low, high = range_to_show(groups)
    least, most = min(float(each[0]) for each in groups), max(float(each[-1]) for each in groups)
    room = _STRAY_ROOM * (high - low)
    return min([max(low - room, least), *bounds]), max([min(high + room, most), *bounds])


def _stray_labels(ascending: Floats, low: float, high: float, y: float) -> list[Layer]:
    def words(beyond: Floats, end: int) -> str:
        furthest = format_number(float(beyond[end]), 4)
        return furthest if beyond.size == 1 else f"{beyond.size:,} more, to {furthest}"

    below, above = ascending[ascending < low], ascending[ascending > high]
    return [
        *([spec.text(low, y, [f"← {words(below, 0)}"], "ink", anchor="start")] if below.size else []),
        *([spec.text(high, y, [f"{words(above, -1)} →"], "ink", anchor="end")] if above.size else []),
    ]


def _stray_caption(groups: Sequence[Floats], low: float, high: float) -> str:
    strays = sum(int(np.count_nonzero((each < low) | (each > high))) for each in groups)
    return (
        f" {format_count(strays, 'value lies', 'values lie')} far off the scale, at the arrow."
        if strays
        else ""
    )


def evenly_ranked(ascending: Floats, most: int) -> Floats:
    places = np.linspace(0, ascending.size - 1, min(most, ascending.size)).round()
    result: Floats = ascending[places.astype(np.intp)]
    return result


def jitter(count: int, reach: float) -> Floats:
    """Offsets that keep neighbours apart, and stay put from one keystroke to the next."""
    result: Floats = reach * (2 * ((0.5 + _GOLDEN_FRACTION * np.arange(count)) % 1) - 1)
    return result


def _box(group: Values, y: float) -> list[Layer]:
    low, middle, high = (group.quantile(p) for p in (0.25, 0.5, 0.75))
    reach = 1.5 * (high - low)
    first = min(float(group.ascending[np.searchsorted(group.ascending, low - reach)]), low)
    last = max(float(group.ascending[np.searchsorted(group.ascending, high + reach, "right") - 1]), high)
    top, bottom = y + 0.34, y - 0.34
    return [
        spec.segments(
            [first, high, low, low, low, high],
            [low, last, high, high, low, high],
            [y, y, top, bottom, bottom, bottom],
            [y, y, top, bottom, top, top],
            "ink",
            size=1,
        ),
        spec.segments(middle, middle, bottom, top, "ink", size=2.5),
    ]


def _describe(group: Values, name: str) -> str:
    low, middle, high = (format_number(group.quantile(p), 4) for p in (0, 0.5, 1))
    return f"{name}: {format_count(group.n, 'value')} from {low} to {high}, with median {middle}."


def _pairs_figure(groups: Sequence[Values], names: Sequence[str], label: str) -> Figure:
    complete = np.flatnonzero(groups[0].is_kept & groups[1].is_kept)
    shown = complete[:: complete.size // _MOST_PAIRS + 1]
    first, second = (group.with_gaps[shown] for group in groups)
    higher = int(np.count_nonzero(groups[0].with_gaps > groups[1].with_gaps))
    ascending = [np.sort(group.with_gaps[complete]) for group in groups]
    low, high = _shown_range(ascending)
    # A stray value's line ends at its arrow: the true one would run level through the other dots.
    layers = [
        spec.segments(first.clip(low, high), second.clip(low, high), 0, -1, "muted", size=1, opacity=0.6)
    ]
    for row, values in enumerate((first, second)):
        layers.append(spec.points(values, -row, group_role(row), size=3.2, opacity=0.8))
        layers += _stray_labels(ascending[row], low, high, 0.3 - 1.55 * row)
    return {
        "name": "data",
        "title": "The data",
        "alt": f"{format_count(complete.size, 'complete pair')}; {names[0]} is the higher in {higher:,} of "
        "them.",
        "x": {"label": label, "domain": padded(low, high)},
        "panels": [{"y": rows_axis(names), "height": _height(names, 65), "layers": layers}],
        "caption": "Each line joins a pair."
        + (f" {shown.size} of them are shown." if shown.size < complete.size else "")
        + _stray_caption(ascending, low, high),
    }


def _moments_figure(groups: Sequence[Moments], names: Sequence[str], label: str) -> Figure:
    layers = []
    for row, group in enumerate(groups):
        layers.append(
            spec.segments(group.mean - group.sd, group.mean + group.sd, -row, -row, group_role(row), size=3)
        )
        layers.append(spec.points(group.mean, -row, group_role(row), size=6))
    described = (
        f"{name}: mean {format_number(g.mean, 4)}, SD {format_number(g.sd)}, n {g.n:,}."
        for g, name in zip(groups, names, strict=True)
    )
    return {
        "name": "data",
        "title": "The data",
        "alt": " ".join(described),
        "x": {
            "label": label,
            "domain": padded(min(g.mean - g.sd for g in groups), max(g.mean + g.sd for g in groups)),
        },
        "panels": [{"y": rows_axis(names), "height": _height(names, 40), "layers": layers}],
        "caption": "Each mean, with one standard deviation on either side.",
    }


def _events_figure(groups: Sequence[Counted], names: Sequence[str]) -> Figure:
    rates = [float(group.shares[0]) for group in groups]
    labels = [f"{round(rate * g.n):,} of {g.n:,}" for rate, g in zip(rates, groups, strict=True)]
    top = max(rates) or 1.0
    layers = [spec.bars(0, rate, -row - 0.3, -row + 0.3, group_role(row)) for row, rate in enumerate(rates)]
    layers.append(
        spec.text(
            [rate + 0.02 * top for rate in rates], -np.arange(len(groups)), labels, "ink", anchor="start"
        )
    )
    axis: spec.Axis = {"label": "Share with the event", "domain": [0, 1.6 * top], "format": "percent"}
    if top > 0.6:
        axis["ticks"] = [{"value": share, "label": f"{share:.0%}"} for share in (0, 0.25, 0.5, 0.75, 1)]
    return {
        "name": "data",
        "title": "The data",
        "alt": " ".join(
            f"{name}: the event happened in {label}." for name, label in zip(names, labels, strict=True)
        ),
        "x": axis,
        "panels": [{"y": rows_axis(names), "height": _height(names, 40), "layers": layers}],
    }


def level_rows(labels: Sequence[str]) -> tuple[Floats, Panel]:
    """Each level's y, lowest level on top, and an empty panel for bars of the two groups beside each."""
    return -np.arange(float(len(labels))), {
        "y": rows_axis(labels),
        "height": min(30 * len(labels) + 10, 480),
        "layers": [],
    }


def _levels_figure(groups: Sequence[Counted], names: Sequence[str], labels: Sequence[str]) -> Figure:
    y, shared = level_rows(labels)
    described, panels = [], [shared] if len(groups) == 2 else []
    for row, (group, name) in enumerate(zip(groups, names, strict=True)):
        if len(groups) == 2:
            edge, legend = y + 0.38 * (1 - 2 * row), shortened(names)[row]
            shared["layers"].append(spec.bars(0, group.shares, y, edge, group_role(row), label=legend))
        else:
            bars = spec.bars(0, group.shares, y - 0.38, y + 0.38, group_role(row))
            panels.append({**shared, "title": name, "height": 18 * len(labels), "layers": [bars]})
        described.append(
            f"{name}: "
            + ", ".join(f"{label} {s:.0%}" for label, s in zip(labels, group.shares, strict=True))
            + "."
        )
    return {
        "name": "data",
        "title": "The data",
        "alt": " ".join(described),
        "x": {
            "label": "Share of the group",
            "format": "percent",
            "domain": [0, 1.05 * max(float(g.shares.max()) for g in groups)],
        },
        "panels": panels,
        "caption": f"At each level the upper bar is {names[0]} and the lower bar is {names[1]}."
        if len(groups) == 2
        else "Each group’s share at each level.",
    }
