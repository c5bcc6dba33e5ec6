"""An analysis as one versioned JSON value. `docs/saved-analyses.md` gives the format."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from priorwise.comparison.analysis import Analysis, make_analysis
from priorwise.comparison.options import is_blank
from priorwise.comparison.saved_data import (
    LONGEST_TEXT,
    field,
    read_dataset,
    text,
    texts,
    unreadable,
    write_dataset,
)
from priorwise.errors import InputError
from priorwise.families.model import Model
from priorwise.families.questions import Answers
from priorwise.tables.dataset import MOST_OUTCOMES, LeftOut
from priorwise.version import __version__

FORMAT = "priorwise-analysis"
VERSION = 2
MOST_BYTES = 300_000_000  # holds two groups of the largest size, with exposures
_MOST_NOTES = 100


def save(analysis: Analysis, model: Model | None = None) -> bytes:
    """The analysis with every default worked out. Passing its `model` saves building that again."""
    return save_all([analysis], [model])


def save_all(analyses: Sequence[Analysis], models: Sequence[Model | None] = ()) -> bytes:
    """One analysis, or one for each of several outcomes."""
    each = list(map(_write, analyses, models or [None] * len(analyses)))
    head = {"format": FORMAT, "version": VERSION, "made_with": __version__}
    return f"{_laid_out(head | (each[0] if len(each) == 1 else {'outcomes': each}))}\n".encode(
        errors="replace"
    )


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"This file is over {MOST_BYTES // 10**6} MB, too large to be a saved analysis. Check that it is "
            "the right file.",
            "file",
        )


def load(content: bytes, changes: Answers | None = None, what: str = "file") -> Analysis:
    """The saved analysis, with any `changes` to its options. `what` is its name in messages."""
    first, *others = load_all(content, changes, what)
    if others:
        raise InputError(f"This {what} holds {len(others) + 1} outcomes, where one is needed.", "file")
    return first


def load_all(content: bytes, changes: Answers | None = None, what: str = "file") -> list[Analysis]:
    """An analysis for each outcome."""
    saved = _parse(content, what)
    try:
        if field(saved, "version", int) < 1:
            raise unreadable("version")
        parts = field(saved, "outcomes", list) if "outcomes" in saved else [saved]
        if not 1 <= len(parts) <= MOST_OUTCOMES or not all(isinstance(part, dict) for part in parts):
            raise unreadable("outcomes")
        analyses = list(map(_read, parts))
        if len({each.names for each in analyses}) > 1:
            raise unreadable("groups")
    except InputError as error:
        raise InputError(
            f"This {what} is damaged, or was edited. {error} Save or share the analysis again.", "file"
        ) from None
    return [
        _changed(each, part["answers"], changes or {}) for each, part in zip(analyses, parts, strict=True)
    ]


def _write(analysis: Analysis, model: Model | None) -> dict[str, Any]:
    answers = analysis.answers_in_force(model)
    left_out = [note.rows for note in analysis.notes[:_MOST_NOTES] if isinstance(note, LeftOut)]
    return {
        "model": analysis.model,
        "reason": analysis.reason,
        "answers": answers,
        "defaulted": [name for name in answers if name not in analysis.answers],
        "notes": [note[:LONGEST_TEXT] for note in analysis.notes[:_MOST_NOTES]],
        **({"left_out": left_out} if left_out else {}),
        **write_dataset(analysis.dataset),
    }


def _laid_out(fields: dict[str, Any], margin: str = "") -> str:
    """A line for each field, group and column: `indent` would give one to each value."""

    def written(key: str, value: Any) -> str:
        if key not in ("outcomes", "groups", "columns"):
            return json.dumps(value, ensure_ascii=False)
        inner = f"{margin}    "
        items = (
            _laid_out(item, inner)
            if key == "outcomes"
            else json.dumps(item, ensure_ascii=False, separators=(",", ":"))
            for item in value
        )
        return "[\n" + ",\n".join(inner + item for item in items) + f"\n{margin}  ]"

    lines = (f'{margin}  "{key}": {written(key, value)}' for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + f"\n{margin}}}"


def _changed(analysis: Analysis, answers: Answers, changes: Answers) -> Analysis:
    stated = {**answers, "model": analysis.model}
    changed = {name: value for name, value in changes.items() if not _is_same(value, stated.get(name))}
    if not changed:
        return analysis
    options = {"model": analysis.model, **analysis.answers, **changed}
    dataset = analysis.dataset if options.get("paired") else replace(analysis.dataset, person=None)
    altered = make_analysis(dataset, options, analysis.notes)
    return altered if "model" in changed else replace(altered, reason=analysis.reason)


def _is_same(given: Any, saved: Any) -> bool:
    return type(given) is type(saved) and given == saved


def _parse(content: bytes, what: str) -> dict[str, Any]:
    check_size(len(content))
    try:
        # An analysis has a few long lists. Millions of short ones would take 25 times their size in memory.
        saved = json.loads(content) if content.count(b"[") + content.count(b"{") < 1_000_000 else None
    except (ValueError, RecursionError):
        if FORMAT.encode() in content[:200]:
            raise InputError(
                f"This {what} is damaged: it was cut short or edited. Save or share the analysis again.",
                "file",
            ) from None
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError(
            f"This {what} is not a saved Priorwise analysis. That is a .json file from “Save analysis”, or "
            "analysis.json among the unzipped results.",
            "file",
        )
    version = saved.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"This {what} was made by a newer Priorwise than this one ({__version__}). Reload the page, or "
            "update Priorwise, and open it again.",
            "file",
        )
    return saved


def _read(saved: dict[str, Any]) -> Analysis:
    dataset, answers = read_dataset(saved), field(saved, "answers", dict)
    model, defaulted = field(saved, "model", str), texts(saved, "defaulted")
    left_out: dict[str, str] = {note: note for note in map(LeftOut.of, texts(saved, "left_out"))}
    notes, reason = [left_out.get(note, note) for note in texts(saved, "notes")], text(saved, "reason")
    if is_blank(model):
        raise unreadable("model")
    for name, answer in answers.items():
        items = answer if isinstance(answer, list) else [answer]
        if any(isinstance(item, list | dict) for item in items):
            raise unreadable(name[:60])

    if dataset.trials:  # version 1 took this answer, and had no use for it
        answers = {**answers, "success": None} if "success" in answers else answers

    def analysis_with(options: Answers) -> Analysis:
        return replace(make_analysis(dataset, {**options, "model": model}, notes), reason=reason)

    # An answer that was left to its default stays so, for the report to say, while that default still holds.
    pinned = analysis_with(answers)
    kept = {name: answer for name, answer in answers.items() if name not in defaulted}
    try:
        loose = analysis_with(kept)
        today = {} if loose == pinned else loose.answers_in_force()
    except InputError:
        return pinned
    outdated = {n: a for n, a in pinned.answers.items() if n not in loose.answers and today.get(n) != a}
    return analysis_with(kept | outdated) if outdated else loose
