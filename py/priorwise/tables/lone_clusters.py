"""A group that is all one class or school, which no model can tell apart from it."""

from collections.abc import Collection

import numpy as np

from priorwise.errors import InputError, Remedy
from priorwise.quoting import quote
from priorwise.tables.choice import NONE
from priorwise.tables.gaps import fold
from priorwise.tables.labels import success_label
from priorwise.tables.membership import is_reference
from priorwise.tables.roles import lies_within
from priorwise.tables.selection import Selection
from priorwise.tables.spare import Spare, possible_units


def find_lone_clusters(selection: Selection, used: Collection[int]) -> list[Spare]:
    if selection.choice.is_paired:
        return []
    return [
        column
        for column in possible_units(selection, used)
        if "cluster" in column.hints and column.is_named_as_unit and _lone_groups(selection, column)
    ]


def ask_about_lone_cluster(selection: Selection, column: Spare) -> None:
    if NONE in (selection.choice.cluster or ()):
        return
    groups, name, named = (
        _lone_groups(selection, column),
        quote(column.name),
        selection.choice.named("cluster"),
    )
    who = "Each group" if len(groups) == len(selection.names) else f"The group {quote(groups[0])}"
    raise InputError(
        f"{who} is all in one {name}, so what the group did cannot be told from how that one differs anyway. "
        "That would take at least 2 in each group. The answer can only be about these particular ones.",
        "cluster",
        [Remedy("Compare just these ones", "cluster", [*named, NONE] if named else NONE)],
    )


def _lone_groups(selection: Selection, column: Spare) -> list[str]:
    # "Tutor: yes" or "class: small" is the group over again, and "none" is no class.
    if success_label(column.labels[:3]) or not lies_within(
        column.codes, np.where(column.codes < 0, -1, selection.codes)
    ):
        return []
    found = []
    for group, name in enumerate(selection.names):
        codes = column.codes[selection.codes == group]
        known = codes[codes >= 0]
        if known.size > codes.size / 2 and not np.ptp(known):
            label = column.labels[known[0]]
            found += [name] * (label not in ("0", fold(name)) and not is_reference(label))
    return found
