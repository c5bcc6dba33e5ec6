"""Tables that only a report needs: the model, and what it takes to run it again."""

import platform
import re
import sys
from collections.abc import Sequence

import numpy as np

from priorwise.comparison.fit import Fit
from priorwise.comparison.options import questions_of
from priorwise.drawing.markup import Captioned, captioned
from priorwise.drawing.table import Row, Table, row, table
from priorwise.families.questions import Question
from priorwise.formatting import format_exact
from priorwise.version import __version__

_NOTATION = {
    "μ": "μ is a location.",
    "σ": "σ is a scale.",
    "Normal(": "Normal takes a mean and an SD.",
    "Cauchy(": "Cauchy takes a location and a scale.",
    "Student-t(": "Student-t takes degrees of freedom, a location and a scale.",
}


def model_table(result: Fit) -> Table:
    # Between arguments, a comma in 25,511 would read as one more.
    rows = [
        row(str(place), re.sub(r"(?<=\d),(?=\d{3})", "\u202f", formula), [gloss])
        for place, (formula, gloss) in enumerate(result.model.statement())
    ]
    keys = [key for mark, key in _NOTATION.items() if any(mark in each["label"] for each in rows)]
    numbered = "; ".join(f"{place} = {name}" for place, name in enumerate(result.model.family.names, 1))
    note = " ".join([f"Groups: {numbered}.", *keys])
    return table("model", "The likelihood and the priors", ["Meaning"], rows, note, corner="Formula")


def quantities_table(result: Fit) -> Table:
    rows = [
        row(q.name, q.label, ["main" if place == 0 else "secondary" if q.contrast else "ancillary", q.help])
        for place, q in enumerate(result.model.reported())
    ]
    return table("quantities", "The quantities reported", ["Role", "Meaning"], rows, corner="Quantity")


def settings_table(results: Sequence[Fit]) -> Captioned:
    """Those that all the outcomes share."""
    first, *others = map(_settings, results)
    rows = [each for each in first if all(each in rest for rest in others)]
    note = "Settings that differ between outcomes are in the saved analysis." * (len(rows) < len(first))
    return captioned(
        table("settings", "The settings in force", ["Value", "Chosen by"], rows, note, corner="Setting")
    )


def _settings(result: Fit) -> list[Row]:
    analysis = result.analysis
    return [
        row("model", "Model", [analysis.model, "the data" if analysis.reason else "the analyst"]),
        *(
            row(
                q.name,
                q.label,
                [_answer_text(q, answer), "the analyst" if q.name in analysis.answers else "default"],
            )
            for q in questions_of(type(result.model.family))
            if (answer := result.answers.get(q.name)) is not None
        ),
    ]


def _answer_text(question: Question, answer: object) -> str:
    if isinstance(answer, list | tuple):
        return (" to " if question.kind == "range" else "; ").join(_answer_text(question, a) for a in answer)
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    if isinstance(answer, float):
        return format_exact(answer)
    return dict(question.choices).get(str(answer), str(answer))


def software() -> str:
    place = "in a web browser (Pyodide)" if sys.platform == "emscripten" else f"on {platform.system()}"
    libraries = f"Python {platform.python_version()} and NumPy {np.__version__}"
    return f"Priorwise {__version__}, with {libraries}, {place}"
