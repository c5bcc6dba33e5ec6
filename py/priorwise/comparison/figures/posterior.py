"""The main figure: an effect's histogram above the probability that it exceeds each value."""

import math

import numpy as np

from priorwise.comparison.figures.axes import effect_axis, interval_label
from priorwise.comparison.fit import Fit
from priorwise.drawing import spec
from priorwise.drawing.axes import hidden_axis, multiples, padded, round_step
from priorwise.drawing.spec import Figure
from priorwise.families.quantities import Estimate, Quantity
from priorwise.formatting import format_probability
from priorwise.numerics.arrays import Floats
from priorwise.sampling.diagnostics import Draws

_BINS = 56
_STOPS = 100
_RANK_BINS = 20


def effect_range(draws: Draws, estimate: Estimate, plain: float | None = None) -> tuple[float, float]:
    """The interval and nearly all the draws, the point of no difference, and any unadjusted value."""
    quantity = estimate.quantity
    ends = np.array(
        [
            min(draws.quantile(0.001), estimate.lower),
            max(draws.quantile(0.999), estimate.upper),
            quantity.no_effect,
            quantity.no_effect if plain is None else plain,
        ]
    )
    ends = np.log(ends) if quantity.contrast == "ratio" else ends
    low, high = padded(float(ends.min()), float(ends.max()))
    if quantity.contrast == "ratio":
        return math.exp(low), math.exp(high)
    return (max(low, 0), min(high, 1)) if quantity.contrast == "superiority" else (low, high)


def round_thresholds(quantity: Quantity, low: float, high: float) -> Floats:
    """A hundred or two round values across the figure."""
    if quantity.contrast != "ratio" or high < 3 * low:
        return multiples(low, high, round_step((high - low) / _STOPS))
    digits = 3 if high < 10 * low else 2
    rounded = np.unique(
        [1.0, *(float(f"{value:.{digits}g}") for value in np.geomspace(low, high, 2 * _STOPS))]
    )
    return rounded[(rounded >= low) & (rounded <= high)]


def effect_figure(result: Fit, quantity: Quantity) -> Figure:
    draws, estimate = result.run.quantities[quantity.name], result.estimates[quantity.name]
    plain = result.unadjusted.get(quantity.name)
    low, high = effect_range(draws, estimate, plain)
    spaced = np.geomspace if quantity.contrast == "ratio" else np.linspace
    # The bins span the draws alone, which may fill little of an axis that reaches to no difference.
    first, last = max(draws.quantile(0.0001), low), min(draws.quantile(0.9999), high)
    edges, x = (
        spaced(first, last, _BINS + 1),
        np.concatenate([[low], spaced(first, last, 3 * _BINS + 1), [high]]),
    )
    heights = np.diff(np.searchsorted(draws.ascending, edges)).astype(float)
    heights /= max(heights.max(), 1)
    above = 1 - np.searchsorted(draws.ascending, x, side="right") / draws.ascending.size
    level = interval_label(result.answers)
    reference = (
        [spec.vertical_rules(quantity.no_effect, "muted", dash="dotted")]
        if low < quantity.no_effect < high
        else []
    )
    histogram = [
        spec.bars(edges[:-1], edges[1:], 0, heights, "posterior", opacity=0.75),
        *reference,
        spec.segments(estimate.lower, estimate.upper, -0.07, -0.07, "ink", size=2.5, label=level),
        spec.points(estimate.median, -0.07, "ink", size=4, label="Estimate (median)"),
    ]
    if plain is not None:
        histogram.append(spec.points(plain, -0.07, "accent", size=4.5, symbol="triangle", label="Unadjusted"))
    none = f"{quantity.no_effect:.0%}" if quantity.is_fraction else f"{quantity.no_effect:g}"
    chance = format_probability(result.probability_higher(quantity))
    return {
        "name": quantity.name,
        "title": quantity.label,
        "alt": f"Histogram of the {quantity.label.lower()}, centred on {estimate.format(estimate.median)}, "
        "with a "
        f"{level} from {estimate.interval}. The probability that it is above {none} is {chance}.",
        "x": effect_axis(quantity, result.model.names, low, high),
        "panels": [
            {"y": {**hidden_axis(1.05), "domain": [-0.14, 1.05]}, "height": 140, "layers": histogram},
            {
                "y": {"label": "Probability of a larger value", "domain": [0, 1], "format": "percent"},
                "height": 130,
                "layers": [*reference, spec.line(x, above, "posterior", size=2.2)],
            },
        ],
        "caption": "Above: the taller the bar, the more believable that value. Below: "
        "the probability that the true value is larger than each point on the axis.",
    }


def rank_figure(result: Fit, quantity: Quantity) -> Figure:
    """Vehtari et al. (2021): each group of chains should hold an even share of every rank."""
    ranks = result.run.quantities[quantity.name].ranks()
    counts = np.array(
        [np.bincount((row * _RANK_BINS).astype(np.intp), minlength=_RANK_BINS) for row in ranks]
    )
    relative = counts / counts.mean()
    unit = 0.85 / max(float(relative.max()), 1.3)
    edges, bases = np.linspace(0, 1, _RANK_BINS + 1), -np.arange(float(len(ranks)))
    noun = "Chain" if result.run.chains == len(ranks) else "Start"
    layers = [
        spec.bars(edges[:-1], edges[1:], base, base + unit * heights, "posterior", opacity=0.6)
        for base, heights in zip(bases, relative, strict=True)
    ]
    ticks: list[spec.Tick] = [
        {"value": base + 0.35, "label": f"{noun} {k}"} for k, base in enumerate(bases.tolist(), 1)
    ]
    return {
        "name": f"ranks-{quantity.name}",
        "title": f"Rank plot: {quantity.label}",
        "alt": f"Four histograms of ranks. No bar is more than {np.abs(relative - 1).max():.0%} from an even "
        "share.",
        "x": {"label": "Rank among all draws", "domain": [0, 1], "format": "percent"},
        "panels": [
            {
                "y": {"label": "", "domain": [bases[-1], 0.9], "ticks": ticks},
                "height": 150,
                "layers": [*layers, spec.horizontal_rules(bases + unit, "ink", dash="dashed", size=1)],
            }
        ],
        "caption": "Each row started from a different place. Flat rows mean that they all found the same "
        "answer.",
    }
