"""The analysis flags of `compare` and `run`, which come from the models' questions."""

import argparse
from typing import Any

from priorwise.comparison.options import ALL_QUESTIONS, questions_of
from priorwise.families import FAMILIES

_FLAG_SHAPES: dict[str, dict[str, Any]] = {
    "number": {"metavar": "X"},
    "integer": {"metavar": "N"},
    "flag": {"action": "store_true", "default": None},
    "range": {"nargs": 2, "metavar": ("LOW", "HIGH")},
    "order": {"nargs": "+", "metavar": "LEVEL"},
    "label": {"metavar": "VALUE"},
}


def add_options(parser: argparse.ArgumentParser, default_model: str) -> None:
    add = parser.add_argument_group("the analysis").add_argument
    add("--model", help=f"{', '.join(FAMILIES)} (default: {default_model})")
    for question in reversed(ALL_QUESTIONS.values()):
        users = [
            name for name, model in FAMILIES.items() if question.name in {q.name for q in questions_of(model)}
        ]
        scope = "" if len(users) == len(FAMILIES) else f" [{', '.join(users)}]"
        shape = _FLAG_SHAPES.get(question.kind) or {"choices": [value for value, _ in question.choices]}
        if question.name == "paired":  # a table may ask, and "no" is an answer
            shape = {"action": argparse.BooleanOptionalAction}
        elif set(shape.get("choices", ())) == {"yes", "no"}:
            shape |= {"nargs": "?", "const": "yes"}
            add(
                f"--no-{question.name}",
                dest=question.name,
                action="store_const",
                const="no",
                help=f"the same as --{question.name} no",
            )
        text = f"{question.label}{'.' * (question.label[-1] != '?')} {question.help}{scope}".replace(
            "%", "%%"
        )
        add(f"--{question.name.replace('_', '-')}", help=text, **shape)


def options_of(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("model", *ALL_QUESTIONS)}
