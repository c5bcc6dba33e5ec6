"""Read the form's table in the roles that the user picked, with a guess for the rest."""

from dataclasses import asdict, replace
from functools import cache, cached_property
from typing import Any, cast, get_origin, get_type_hints

import numpy as np

from priorwise.bridge.data import Data
from priorwise.bridge.holding import content_of
from priorwise.bridge.latest import Latest
from priorwise.bridge.messages import Draft, HeldFile, Option, Picks, TableView
from priorwise.errors import InputError
from priorwise.formatting import format_count
from priorwise.progress import Progress
from priorwise.quoting import joined, quote
from priorwise.tables import preview
from priorwise.tables.choice import NONE, Choice, choice_of
from priorwise.tables.dataset import Dataset, Study
from priorwise.tables.guess import Profile, guess_choice, profile_columns
from priorwise.tables.limits import check_bytes
from priorwise.tables.proposals import Proposals, propose
from priorwise.tables.reader import read_studies
from priorwise.tables.table import Table, read_table

LIST_PICKS = [name for name, kind in get_type_hints(Picks).items() if get_origin(kind) is list]
_MAIN_ROLES = ("outcome", "group", "columns", "events", "trials")
_MOST_CODES, _LONGEST_LABEL = 30, 50


class Loaded:
    """A table, with what is known of it whatever its roles."""

    def __init__(self, table: Table) -> None:
        self.table, self.proposals = table, Latest[Proposals]()

    @cached_property
    def profiles(self) -> list[Profile]:
        return profile_columns(self.table)


_loaded = Latest[Loaded]()


def load(file: HeldFile, reading: dict[str, Any], progress: Progress) -> Loaded:
    def read() -> Loaded:
        check_bytes(file["size"])  # before the page has read a byte
        content = content_of(file)
        text = content.decode() if file["kind"] == "pasted" else content
        return Loaded(read_table(text, **options, progress=lambda fraction: progress("Reading", fraction)))

    options = {name: value for name, value in reading.items() if value is not None}
    return _loaded.of((file, options), read)


def read_roles(draft: Draft, loaded: Loaded) -> Data:
    data, assumed = Data(), {}
    choice = _choice(draft, loaded)
    with data.problems.noting(lambda error: error.field == "where" and not all(dict(choice.where).values())):
        _require_main_roles(draft["picks"])
        try:
            studies = read_studies(loaded.table, choice)
        except InputError as question:
            remedy = next(iter(question.remedies), None)
            if question.field != "cluster" or choice.cluster or not remedy or remedy.option != "cluster":
                raise
            if remedy.value == NONE:  # to go on without clusters is for the user to say
                raise
            choice = replace(choice, cluster=tuple(remedy.value))
            assumed["cluster"] = (
                f"We chose {joined([*map(quote, choice.named('cluster'))])}: rows that share one are not "
                "independent, and ignoring that would make the answer too sure."
            )
            studies = read_studies(loaded.table, choice)
        data.take(studies)
    data.view = cache(lambda: view_of(draft, loaded, choice, data.studies[:1], assumed))
    return data


def _require_main_roles(picks: Picks) -> None:
    if picks.get("layout") == "wide" and "columns" in picks and len(picks["columns"]) < 2:
        raise InputError("Choose two columns or more to compare.", "columns")


def _choice(draft: Draft, loaded: Loaded) -> Choice:
    """A pick that names a column which the table no longer has, as on another sheet, is guessed afresh."""
    picks: dict[str, Any] = dict(draft["picks"])
    layout = picks.pop("layout", None)
    named = [name for role in _MAIN_ROLES for name in np.atleast_1d(picks.get(role) or []).tolist()]
    if not set(named) <= set(loaded.table.names):
        layout, picks = None, {}
    guess = asdict(guess_choice(loaded.table, loaded.profiles, layout) if loaded.profiles else Choice())
    said = {role: value for role, value in picks.items() if value is not None and value != []}
    if len(said.get("outcome", ())) == 1:
        said["outcome"] = said["outcome"][0]
    typed = {name: draft["answers"].get(name) for name in ("decimal", "missing", "outcome_name")}
    choice = choice_of(guess | said | typed)
    return choice if choice.outcome_name else replace(choice, outcome_name=_label(loaded.table, choice))


def _label(table: Table, choice: Choice) -> str | None:
    """What the file itself calls a lone outcome, as in an SPSS label, if that would fit in a sentence."""
    if choice.layout != "long" or choice.outcome not in table.names:
        return None
    label, *_ = *table.details[table.names.index(str(choice.outcome))], ""
    return label if 0 < len(label) <= _LONGEST_LABEL else None


def picks_of(choice: Choice) -> Picks:
    picks = {role: getattr(choice, role, None) for role in Picks.__annotations__}
    lists = {role: list(choice.outcomes if role == "outcome" else picks[role] or ()) for role in LIST_PICKS}
    return cast(Picks, picks | lists | {"where": {name: list(values) for name, values in choice.where}})


def view_of(
    draft: Draft, loaded: Loaded, choice: Choice, studies: list[Study], assumed: dict[str, str]
) -> TableView:
    table, dataset = loaded.table, studies[0].dataset if studies else None
    bare = replace(choice, cluster=None, adjust=None, categorical=None, outcome_name=None)
    proposals = loaded.proposals.of(bare, lambda: propose(table, bare))
    picks, levels = picks_of(choice), preview.level_options(table, choice)
    if choice.group and not choice.groups:
        every = [label for label, _ in levels[choice.group]]
        picks["groups"] = list(dataset.names) if dataset else every if len(every) <= _MOST_CODES else []
    if choice.layout == "wide":
        picks["columns"] = (
            draft["picks"].get("columns", picks["columns"]) if not dataset else picks["columns"]
        )
    picks["paired"] = choice.is_paired
    if dataset and dataset.person and choice.layout == "long":
        picks["id"] = dataset.person.name
    if proposals.id and not choice.is_paired:
        assumed = assumed | {"paired": f"The same values of {quote(proposals.id)} occur in each group."}
    numbers, columns = preview.grid(table, replace(choice, id=picks["id"]))
    assert draft["file"]
    return {
        "id": draft["file"]["id"],
        "shape": preview.shape(table),
        "sheets": list(table.sheets),
        "sheet": table.sheet,
        "hasHeadings": bool(table.head),
        "grid": {
            "rowNumbers": numbers,
            "columns": [{"name": name, "role": role, "cells": cells} for name, role, cells in columns],
        },
        "picks": picks,
        "columns": as_options(preview.column_options(table)),
        "levels": {name: as_options(options) for name, options in levels.items()},
        "outcomeLevels": [
            {"label": label, "codes": codes, "isLeftOut": is_out}
            for label, codes, is_out in preview.answer_options(table, choice)
        ],
        "rows": as_options(preview.row_options(table)) if choice.row else [],
        "clusters": as_options(
            [(each.name, f"{each.name} ({format_count(each.count, 'value')})") for each in proposals.clusters]
        ),
        "pretests": as_options([(name, name) for name in proposals.pretests]),
        "codeLike": _code_like(choice, dataset),
        "assumed": assumed,
    }


def _code_like(choice: Choice, dataset: Dataset | None) -> list[str]:
    """With two values, numbers and categories come to the same."""
    found = list(choice.categorical or ())
    for column in dataset.covariates if dataset else ():
        values = np.unique(column.values[~np.isnan(column.values)])
        if not column.labels and 2 < values.size <= 12 and not (values % 1).any():
            found.append(column.name)
    return [name for name in choice.adjust or () if name in found]


def as_options(pairs: preview.Options | tuple[tuple[str, str], ...]) -> list[Option]:
    return [{"value": value, "label": label} for value, label in pairs]
