"""Figures for the checks: the model's fit, other priors, and other percentiles."""

from collections.abc import Sequence

import numpy as np

from priorwise.comparison.checks.predictive import Replication
from priorwise.comparison.checks.profile import Profile
from priorwise.comparison.checks.sensitivity import Alternative
from priorwise.comparison.figures.axes import effect_axis, interval_label, value_label
from priorwise.comparison.figures.raw_data import level_rows
from priorwise.comparison.fit import Fit
from priorwise.drawing import spec
from priorwise.drawing.axes import group_role, padded, range_to_show, round_step, rows_axis, shortened
from priorwise.drawing.spec import Figure, Layer, Panel
from priorwise.families.model import Model
from priorwise.formatting import format_exact, format_probability
from priorwise.numerics.arrays import Floats
from priorwise.tables.samples import Events, Values

_RANGE_LABEL = "Simulated from the model (95% range)"
_FIT_BINS = 14


def fit_figure(model: Model, replications: Sequence[Replication], verdict: str) -> Figure:
    caption = "Where the model fits, nearly every bar ends within its line."
    if isinstance(model.samples[0], Values):
        axis, panels = _histograms(model, replications)
        low, high = axis["domain"]
        if beyond := sum(np.count_nonzero((r.observed < low) | (r.observed > high)) for r in replications):
            caption += (
                " The most extreme value is off the scale."
                if beyond == 1
                else " The most extreme values are off the scale."
            )
    else:
        axis, panels = _shares(model, replications)
    return {
        "name": "fit",
        "title": "The data beside data simulated from the model",
        "alt": f"The data's shares, each with the range that the fitted model gives it. {verdict}",
        "x": axis,
        "panels": panels,
        "caption": caption,
    }


def _histograms(model: Model, replications: Sequence[Replication]) -> tuple[spec.Axis, list[Panel]]:
    pooled = np.concatenate([each.observed for each in replications])
    low, high = range_to_show([each.observed for each in replications])
    pooled = pooled[(pooled >= low) & (pooled <= high)]
    low, high = padded(float(np.quantile(pooled, 0.005)), float(np.quantile(pooled, 0.995)), share=0.1)
    step = model.step if model.step > (high - low) / 200 else 0
    # Bins hold a whole number of recording steps, or rounding would make them look ragged.
    width = (
        step * max(round((high - low) / _FIT_BINS / step), 1)
        if step
        else round_step(1.5 * (high - low) / _FIT_BINS)
    )
    origin = float(pooled.min() if pooled.min() > low else np.sort(pooled)[pooled.size // 2]) - step / 2
    edges = origin + width * np.arange(np.floor((low - origin) / width), np.ceil((high - origin) / width) + 1)
    panels: list[Panel] = []
    for row, each in enumerate(replications):
        counts = np.diff([values.searchsorted(edges) for values in (each.observed, *each.replicates)])
        observed, (lower, upper) = counts[0] / each.observed.size, _range(counts[1:] / each.observed.size)
        middles = edges[1:] - width / 2
        layers = [
            spec.bars(edges[:-1], edges[1:], 0, observed, group_role(row), opacity=0.55),
            spec.segments(middles, middles, lower, upper, "ink", **_range_style(row)),
        ]
        top = 1.05 * float(max(observed.max(), upper.max()))
        panels.append(
            {
                "title": model.sample_names[each.sample],
                "y": {"label": "", "domain": [0, top], "format": "percent"},
                "height": 100 if len(replications) <= 3 else 60,
                "layers": layers,
            }
        )
    return {"label": value_label(model), "domain": [float(edges[0]), float(edges[-1])]}, panels


def _shares(model: Model, replications: Sequence[Replication]) -> tuple[spec.Axis, list[Panel]]:
    is_events = isinstance(model.samples[0], Events)
    names = [model.sample_names[each.sample] for each in replications]
    y, shared = level_rows(names if is_events else model.family.labels)
    is_shared = is_events or len(names) == 2
    panels = [shared] if is_shared else []
    for row, each in enumerate(replications):
        style: spec.Style = {"opacity": 0.55}
        if is_events:
            middle, half = y[row : row + 1], 0.3
        elif is_shared:
            middle, half, style["label"] = y + 0.19 * (1 - 2 * row), 0.19, shortened(names)[row]
        else:
            middle, half = y, 0.38
            panels.append({**shared, "title": names[row], "height": 18 * y.size, "layers": []})
        panels[-1]["layers"] += [
            spec.bars(0, each.observed, middle - half, middle + half, group_role(row), **style),
            spec.segments(
                *_range(each.replicates), middle, middle, "ink", **_range_style(len(names) - 1 - row)
            ),
        ]
    top = max(
        max(float(each.observed.max()), float(_range(each.replicates)[1].max())) for each in replications
    )
    label = "Share with the event" if is_events else "Share of the group"
    return {"label": label, "format": "percent", "domain": [0, 1.05 * top or 1]}, panels


def _range(replicates: Floats) -> tuple[Floats, Floats]:
    lower, upper = np.quantile(replicates, [0.025, 0.975], axis=0)
    return lower, upper


def _range_style(row: int) -> spec.Style:
    return {"size": 1.5} if row else {"size": 1.5, "label": _RANGE_LABEL}


def prior_label(model: Model, found: Alternative) -> str:
    """The largest believable effect, or the believable range."""
    return " to ".join(map(format_exact, [found.largest] if found.largest else model.family.believable_ends))


def sensitivity_figure(result: Fit, found: Sequence[Alternative], verdict: str) -> Figure:
    model, quantity = result.model, result.estimates[result.model.family.effect].quantity
    ends = np.array(
        [
            min(quantity.no_effect, *(a.estimate.lower for a in found)),
            max(quantity.no_effect, *(a.estimate.upper for a in found)),
        ]
    )
    low, high = np.log(ends).tolist() if model.family.is_ratio else ends.tolist()
    place = np.array([low - 0.04 * (high - low), high + 0.45 * (high - low)])
    low, high = (np.exp(place) if model.family.is_ratio else place).tolist()
    layers: list[Layer] = [spec.vertical_rules(quantity.no_effect, "muted", dash="dotted")]
    for row, each in enumerate(found):
        role: spec.Role = "posterior" if each.is_own else "muted"
        layers.append(spec.segments(each.estimate.lower, each.estimate.upper, -row, -row, role, size=2.5))
        layers.append(spec.points(each.estimate.median, -row, role, size=4.5))
    chances = [format_probability(each.probability_higher) for each in found]
    layers.append(spec.text(high, -np.arange(len(found)), chances, "ink", anchor="end"))
    labels = [prior_label(model, each) + " (used)" * each.is_own for each in found]
    return {
        "name": "sensitivity",
        "title": "The answer under other priors",
        "alt": f"The estimate and its interval under {len(found)} priors. {verdict}",
        "x": effect_axis(quantity, model.names, low, high),
        "panels": [
            {"y": rows_axis(labels, "Largest believable"), "height": 26 * len(found), "layers": layers}
        ],
        "caption": "Each row is one answer to the prior question, from sceptical to wide, "
        "with its estimate and "
        f"interval. On the right is the probability that it is above {quantity.no_effect:g}.",
    }


def profile_figure(result: Fit, profile: Profile, verdict: str) -> Figure:
    x, estimates = list(profile.differences), profile.differences.values()
    lower, middle, upper = ([getattr(e, key) for e in estimates] for key in ("lower", "median", "upper"))
    layers = [
        spec.area(
            x,
            lower,
            upper,
            "posterior",
            opacity=0.2,
            label=interval_label(result.answers),
        ),
        spec.horizontal_rules(0, "muted", dash="dotted"),
        spec.line(x, middle, "posterior"),
        spec.points(x, middle, "posterior", size=3.5, label="Estimate"),
    ]
    y: spec.Axis = {
        "label": " minus ".join(shortened(result.model.names)),
        "domain": padded(min(0, *lower), max(0, *upper)),
    }
    return {
        "name": "profile",
        "title": "The difference at each percentile",
        "alt": f"The difference between the groups across percentiles. {verdict}",
        "x": {
            "label": "Percentile",
            "domain": [5, 95],
            "ticks": [{"value": p, "label": str(p)} for p in (10, 25, 50, 75, 90)],
        },
        "panels": [{"y": y, "height": 200, "layers": layers}],
        "caption": "A level line means that one group is simply shifted; a slope, that their spreads or "
        "shapes differ. Each percentile has its own fit and interval, so the band is no test of the slope.",
    }
