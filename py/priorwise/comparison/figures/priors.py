"""What the user's answers about the prior mean: the curve, and studies simulated from it."""

from collections.abc import Iterable, Sequence

import numpy as np

from priorwise.comparison.checks.predictive import simulate_from_prior
from priorwise.comparison.figures.axes import value_label
from priorwise.comparison.figures.raw_data import jitter
from priorwise.drawing import spec
from priorwise.drawing.axes import group_role, hidden_axis, padded, rows_axis, shortened
from priorwise.drawing.spec import Axis, Figure
from priorwise.families.model import Model
from priorwise.families.questions import Answers, Question
from priorwise.formatting import format_exact, format_number, to_two_digits
from priorwise.numerics.special import Z_95
from priorwise.tables.samples import Events, Tallies

_REACH = 1.6  # of the largest believable value, to each side


def prior_figures(questions: Iterable[Question], answers: Answers) -> dict[str, Figure]:
    """The bell that each answer stands for, by its question's name."""
    return {
        question.name: _prior_figure(question, answers[question.name])
        for question in questions
        if question.subject and answers.get(question.name) and question.is_asked(answers)
    }


def _prior_figure(question: Question, answer: float | Sequence[float]) -> Figure:
    is_ratio, none = question.is_ratio, float(question.is_ratio)
    if isinstance(answer, Sequence):
        ends, centred = list(answer), ""
        labels = [format_exact(end) + "×" * is_ratio for end in ends]
    else:
        ends, centred = [1 / answer if is_ratio else -answer, answer], " centred on no difference,"
        text = format_exact(answer)
        labels = [f"1/{text}", f"{text}×"] if is_ratio else [format_exact(-answer), f"+{text}"]
    low, high = np.log(ends) if is_ratio else ends
    middle, half = (low + high) / 2, (high - low) / 2
    # No difference is always on the axis, however far to one side the belief lies.
    zero = -middle / half
    places = np.union1d(np.linspace(-_REACH, _REACH, 65), [1.15 * zero] * bool(abs(1.15 * zero) > _REACH))
    x = np.exp(middle + places * half) if is_ratio else middle + places * half
    height, is_inside = np.exp(-0.5 * (Z_95 * places) ** 2), np.abs(places) <= 1 + 1e-9
    ticks = dict(zip(ends, labels, strict=True))
    if centred:
        ticks[none] = "same" if is_ratio else "no difference"
    axis: Axis = {
        "label": question.subject.capitalize(),
        "domain": [float(x[0]), float(x[-1])],
        "ticks": [{"value": value, "label": ticks[value]} for value in sorted(ticks)],
    }
    if is_ratio:
        axis["scale"] = "log"
    layers = [
        spec.area(x[is_inside], 0, height[is_inside], "prior", opacity=0.22),
        spec.line(x, height, "prior"),
        *(
            []
            if centred
            else [
                spec.vertical_rules(none, "muted", dash="dotted"),
                spec.text(none, 0.9, [" no difference "], "muted", anchor="start" if zero < 0 else "end"),
            ]
        ),
        spec.text(x[height.argmax()], 0.35, ["95% of your belief"], "ink", anchor="middle"),
    ]
    return {
        "name": f"prior-{question.name.removeprefix('max_').replace('_', '-')}",
        "title": f"Prior for the {question.subject}",
        "alt": f"A bell curve{centred} with 95% of its area between {labels[0]} and {labels[1]}.",
        "x": axis,
        "panels": [{"y": hidden_axis(1.08), "height": 70, "layers": layers}],
    }


def prior_data_figure(model: Model) -> Figure | None:
    """None where the prior is so wide that its studies cannot be drawn."""
    with np.errstate(all="ignore"):
        try:
            effects, by_sample = simulate_from_prior(model)
        except ValueError:  # NumPy's generators refuse infinite parameters
            return None
    samples, names = list(by_sample.values()), [model.sample_names[row] for row in by_sample]
    axis: Axis = {"label": value_label(model)}
    if isinstance(model.samples[0], Tallies):
        samples = [rows @ np.arange(1.0, len(model.family.labels) + 1)[:, None] for rows in samples]
        axis = {
            "label": "Average level",
            "ticks": [
                {"value": k, "label": shortened(model.family.labels)[k - 1]}
                for k in (1, len(model.family.labels))
            ],
        }
        axis["domain"] = padded(1, len(model.family.labels))
    elif isinstance(model.samples[0], Events):
        axis = {"label": "Share with the event", "format": "percent"}
    if not all(np.isfinite(each).all() for each in (effects, *samples)):
        return None
    axis.setdefault(
        "domain", padded(min(float(s.min()) for s in samples), max(float(s.max()) for s in samples))
    )
    is_one_each = len(samples) == 2 and samples[0].shape[1] == 1
    rows_y = -np.arange(float(effects.size))
    layers = (
        [spec.segments(samples[0][:, 0], samples[1][:, 0], rows_y, rows_y, "muted")] if is_one_each else []
    )
    for row, (rows, name) in enumerate(zip(samples, shortened(names), strict=True)):
        apart = (0.17 - 0.34 * row) * (len(samples) == 2 and not is_one_each)
        y, size = rows_y[:, None] + apart + jitter(rows.shape[1], 0.1), 5 if is_one_each else 2.2
        style: spec.Style = {
            "size": size,
            "opacity": 0.7,
            "label": name,
            "symbol": "square" if row else "circle",
        }
        layers.append(spec.points(rows.ravel(), y.ravel(), group_role(row), **style))
    effect = next(quantity for quantity in model.reported() if quantity.name == model.family.effect)
    tiny = 1e-6 * float(np.ptp(effects)) * (not model.family.is_ratio)
    labels = [format_number(to_two_digits(value) * (abs(value) > tiny)) for value in effects.tolist()]
    return {
        "name": "prior-data",
        "title": "Studies that your prior finds believable",
        "alt": f"Five simulated studies, in which the {effect.label.lower()} runs from {labels[-1]} to "
        f"{labels[0]}.",
        "x": axis,
        "panels": [{"y": rows_axis(labels, effect.label), "height": 170, "layers": layers}],
        "caption": "Each row is a made-up study like yours, but with the difference on the left. The top and "
        "bottom rows are near the edges of the prior. If they look absurd, narrow your answer.",
    }
