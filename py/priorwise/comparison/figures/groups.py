"""All the groups, and all their pairs, each as an estimate with its interval."""

from collections.abc import Sequence

from priorwise.comparison.figures.axes import interval_label
from priorwise.comparison.fit import Fit
from priorwise.drawing import spec
from priorwise.drawing.axes import group_role, padded, ratio_axis, rows_axis, shortened
from priorwise.drawing.spec import Axis, Figure, Layer, Panel, Role
from priorwise.families.quantities import Estimate

_MOST_PAIRS_DRAWN = 28
_ROW_HEIGHT = 26


def groups_figure(result: Fit) -> Figure:
    estimates, names = result.group_estimates, result.model.family.names
    quantity, outcome = estimates[0].quantity, result.analysis.dataset.outcome.name
    axis = estimates_axis(estimates, f"{quantity.label}: {outcome}" if outcome else quantity.label)
    adjusted = " They are averaged over the same covariates." * bool(result.analysis.dataset.covariates)
    return {
        "name": "groups",
        "title": "Each group",
        "alt": described(names, estimates),
        "x": axis,
        "panels": [
            forest_panel(
                names,
                [forest_row(place, each, group_role(place)) for place, each in enumerate(estimates)],
            )
        ],
        "caption": f"Each group’s estimate, with its {interval_label(result.answers)}; the reference is "
        f"last.{adjusted} Two groups can differ although their intervals overlap: see the pairs.",
    }


def pairs_figure(result: Fit) -> Figure:
    is_whole = len(result.contrasts) <= _MOST_PAIRS_DRAWN
    shown = result.contrasts[: None if is_whole else len(result.model.family.names) - 1]
    estimates, quantity = [each.estimate for each in shown], result.headline.quantity
    rows = [
        forest_row(place, each.estimate, "posterior" if each.is_settled else "muted")
        for place, each in enumerate(shown)
    ]
    # A long name may take the room that a short one leaves.
    labels = [" vs ".join(shortened(each.names, max(28, 56 - min(map(len, each.names))))) for each in shown]
    return {
        "name": "pairs",
        "title": "Each pair" if is_whole else "Each group against the reference",
        "alt": described([each.label for each in shown], estimates),
        "x": estimates_axis(estimates, quantity.label),
        "panels": [
            forest_panel(
                labels, [[spec.vertical_rules(quantity.no_effect, "muted", dash="dotted")], *rows], 60
            )
        ],
        "caption": f"Each pair’s estimate, with its own {interval_label(result.answers)}. A diamond marks a "
        "direction that is settled once all the pairs are allowed for. The dotted line is no difference.",
    }


def forest_row(place: int, estimate: Estimate, role: Role) -> list[Layer]:
    return [
        spec.segments(estimate.lower, estimate.upper, -place, -place, role, size=2.5),
        spec.points(
            estimate.median, -place, role, size=4.5, symbol="diamond" if role == "posterior" else "circle"
        ),
    ]


def forest_panel(labels: Sequence[str], rows: Sequence[list[Layer]], longest: int = 40) -> Panel:
    layers = [layer for row in rows for layer in row]
    return {
        "y": rows_axis(labels, longest=longest),
        "height": _ROW_HEIGHT * len(labels) + 10,
        "layers": layers,
    }


def estimates_axis(estimates: Sequence[Estimate], label: str) -> Axis:
    quantity = estimates[0].quantity
    ends = [end for each in estimates for end in (each.lower, each.upper)]
    ends += [quantity.no_effect] if quantity.contrast else []
    if quantity.contrast == "ratio":
        margin = (max(ends) / min(ends)) ** 0.04
        return ratio_axis(label, min(ends) / margin, max(ends) * margin)
    axis: Axis = {"label": label, "domain": padded(min(ends), max(ends))}
    if quantity.is_fraction:
        axis["format"] = "percent"
    return axis


def described(labels: Sequence[str], estimates: Sequence[Estimate]) -> str:
    return " ".join(
        f"{label}: {each.format(each.median)} ({each.interval})."
        for label, each in zip(labels, estimates, strict=True)
    )
