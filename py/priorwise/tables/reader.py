"""From a table and a choice of roles to a dataset, for the page, the command and the API alike."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from priorwise.errors import InputError
from priorwise.quoting import listing, one_line, quote
from priorwise.tables.choice import Choice
from priorwise.tables.column import Column
from priorwise.tables.counts import read_counts
from priorwise.tables.dataset import MOST_OUTCOMES, MOST_VALUES, Dataset, Study
from priorwise.tables.groupings import ask_about_clusters
from priorwise.tables.guess import guess_choice, profile_columns
from priorwise.tables.layouts import read_crosstab, read_long, read_wide
from priorwise.tables.lone_clusters import ask_about_lone_cluster, find_lone_clusters
from priorwise.tables.pairs import ask_about_pairs, column_that_pairs
from priorwise.tables.roles import read_clusters, read_covariates, read_exposure, read_frequency, read_people
from priorwise.tables.selection import Selection, columns_in_roles
from priorwise.tables.table import Table
from priorwise.tables.tallies import ask_about_tallies

_OF_A_SCALE = ("reverse", "item_range", "least_items")
# For each layout: the option that chooses it, and those that it has no use for.
_UNUSED = {
    "long": ("outcome", ("row", "pool", "counts_of")),
    "wide": ("columns", ("outcome", "group", "groups", "id", "exposure", "row", "pool", "scale")),
    "counts": ("events", ("outcome", "columns", "counts_of", "exposure", "frequency", "scale")),
}


def read_studies(table: Table, choice: Choice) -> list[Study]:
    """One for each outcome. Raises InputError, with remedies, wherever the table could mean more."""
    if len(choice.outcomes) > MOST_OUTCOMES:
        raise InputError(f"Choose at most {MOST_OUTCOMES} outcomes, not {len(choice.outcomes):,}.", "outcome")
    if choice.has_many_outcomes and len(choice.outcomes) > 1 and choice.outcome_name:
        raise InputError("Several outcomes keep their own names. Leave outcome_name out.", "outcome_name")
    _check_layout(table, choice := _with_events(choice))
    used, studies = columns_in_roles(table, choice), []
    for each in (
        [replace(choice, outcome=o) for o in choice.outcomes] if choice.has_many_outcomes else [choice]
    ):
        selection, study = read_unasked(table, each, used)
        ask_about_tallies(selection, used)
        ask_about_pairs(selection, used, study.dataset.outcome)
        lone = find_lone_clusters(selection, used)
        if ignored := ask_about_clusters(selection, [*used, *(c.index for c in lone)], study.dataset):
            note = (
                f"Rows that share a value of {quote(ignored.name)} are alike, but are taken as independent."
            )
            dataset = replace(study.dataset, ignored_cluster=ignored.name)
            study = replace(study, dataset=dataset, notes=(*study.notes, note))
        for column in lone[:1]:  # asked last, since its answer would decline any other clusters too
            ask_about_lone_cluster(selection, column)
            study = replace(study, dataset=replace(study.dataset, lone_cluster=column.name))
        studies.append(_pooled(study) if choice.pool else study)
    return studies


def read_unasked(table: Table, choice: Choice, used: dict[int, str]) -> tuple[Selection, Study]:
    """The study as chosen, with a row for each of the selection's."""
    _check_layout(table, choice := _with_events(choice))
    roles: dict[str, Any] = {}
    if choice.layout == "counts":
        selection, outcome, roles["trials"] = read_counts(table, choice)
    elif choice.counts_of:
        selection, outcome, roles["frequency"] = read_crosstab(table, choice)
    else:
        selection, outcome = (read_wide if choice.layout == "wide" else read_long)(table, choice)
    for name in choice.named("frequency"):
        roles["frequency"] = read_frequency(selection, table.find(name, "frequency"))
    notes = []
    if choice.is_paired and "frequency" in roles:
        notes += roles["frequency"].notes
        selection, outcome = _with_pairs_repeated(selection, outcome, roles.pop("frequency"))
    for name in choice.named("exposure"):
        roles["exposure"] = read_exposure(selection, table.find(name, "exposure"), outcome)
    covariates, clusters = read_covariates(selection), read_clusters(selection)
    if choice.is_paired and choice.layout != "wide":
        named = choice.named("id")
        others = [index for index, role in used.items() if role != "cluster"]
        if (person := table.find(named[0], "id") if named else column_that_pairs(selection, others)) is None:
            notes.append("With no ID column, rows are paired in the order that they stand in each group.")
        else:
            clusters = [each for each in clusters if each.name != table.names[person]]
            roles["person"] = read_people(selection, person, clusters)

    notes += [note for column in (outcome, *roles.values()) for note in column.notes]
    declared = {note for own in table.column_notes.values() for note in own}  # these name their column
    notes += [n if n in declared else f"{quote(each.name)}: {n}" for each in covariates for n in each.notes]
    notes += [note for each in clusters for note in each.notes]
    group_name = table.names[table.find(choice.group, "group")] if choice.group else ""
    dataset = Dataset(
        replace(outcome, name=one_line(choice.outcome_name or outcome.name)[:200]),
        Column(selection.codes.astype(float), tuple(selection.names), name=group_name),
        "successes" if choice.layout == "counts" else "values",
        covariates=tuple(covariates),
        clusters=tuple(clusters),
        **roles,
    )
    _require_values(dataset)
    told = dict.fromkeys((*selection.notes, *table.notes, *notes))
    return selection, Study(_without_unused_values(dataset), tuple(told), choice.is_paired)


def complete(table: Table, choice: Choice) -> tuple[Choice, list[str]]:
    """Fill in only what is beyond doubt, for doors that show no preview. The notes say what that was."""
    if choice.layout != "long" or choice.outcome or choice.group or len(table.names) < 2:
        return choice, []
    # R and pandas save row names first, under no heading.
    has_index = len(table.names) == 3 and table.names[0] == "Column 1" and table.header_row is not None
    profiles = profile_columns(table) if len(table.names) <= 3 else []
    if has_index and profiles and len(profiles[0].counts) == profiles[0].counts.total():
        del profiles[0]
    elif len(table.names) > 2:
        raise InputError(
            "Say what to compare: the “outcome” and “group” columns or, with a column for each group, "
            f"the “columns”. The columns are {listing(table.names)}.",
            "outcome",
        )
    guess = guess_choice(table, profiles)
    notes = ["Each of the two columns is taken as a group."] if guess.columns else []
    return replace(choice, outcome=guess.outcome, group=guess.group, columns=guess.columns), notes


def _with_events(choice: Choice) -> Choice:
    """Beside trials, the outcome is the events."""
    if choice.trials and not choice.events and len(choice.outcomes) == 1:
        return replace(choice, outcome=None, events=choice.outcomes)
    return choice


def _check_layout(table: Table, choice: Choice) -> None:
    if len(table.names) < 2:
        raise InputError(
            f"Only one column was found, {quote(table.names[0])}. A comparison needs an outcome and a group "
            "column, or a column for each group.",
            "file",
        )
    chooser, unused = _UNUSED[choice.layout]
    clashes = [(option, chooser) for option in unused]
    clashes += [(option, "pool") for option in ("id", "paired", "adjust", "cluster") if choice.pool]
    clashes += [(option, "counts_of") for option in ("paired", "frequency") if choice.counts_of]
    if choice.layout == "long" and choice.is_paired:
        clashes.append(("frequency", "id" if choice.named("id") else "paired"))
    for option, other in clashes:
        if choice.named(option) if option in ("id", "frequency", "cluster") else getattr(choice, option):
            raise InputError(
                f"The “{option}” option does not go with “{other}”. Leave one of them out.", option
            )
    for option in _OF_A_SCALE:
        if getattr(choice, option) and not choice.scale:
            raise InputError(f"“{option}” is for a scale score. Give “scale” too, or leave it out.", option)


def _with_pairs_repeated(
    selection: Selection, outcome: Column, frequency: Column
) -> tuple[Selection, Column]:
    """Each pair needs a row of its own."""
    if frequency.values.sum() > MOST_VALUES:
        raise InputError(f"The frequencies come to more than {MOST_VALUES:,} paired values.", "frequency")
    times = frequency.values.astype(np.intp)
    rows = np.repeat(selection.members[0], times[: selection.members[0].size])
    repeated = replace(outcome, values=np.repeat(outcome.values, times))
    return selection.narrowed([rows] * len(selection.names)), repeated


def _require_values(dataset: Dataset) -> None:
    has_cases = dataset.frequency.values > 0 if dataset.frequency else True
    needed = [("outcome", dataset.outcome), ("exposure", dataset.exposure)]
    needed += [("adjust", each) for each in dataset.covariates] + [("cluster", c) for c in dataset.clusters]
    is_left = np.ones(dataset.group.values.size, bool) & has_cases
    for field, column in needed:
        is_left &= ~np.isnan(column.values) if column else True
        for name, rows in zip(dataset.names, dataset.rows, strict=True):
            if column and not is_left[rows].any():
                where = f" in {quote(column.name)}" if column.name else ""
                raise InputError(
                    f"The group {quote(name)} has no values{where}: every cell is blank or missing.", field
                )


def _without_unused_values(dataset: Dataset) -> Dataset:
    """A row that is left out is only counted, and so a saved analysis need not hold its values."""

    def blanked(column: Column) -> Column:
        return replace(column, values=np.where(dataset.is_complete, column.values, math.nan))

    if not (dataset.covariates or dataset.clusters) or dataset.is_complete.all():
        return dataset
    return replace(
        dataset, outcome=blanked(dataset.outcome), covariates=tuple(map(blanked, dataset.covariates))
    )


def _pooled(study: Study) -> Study:
    dataset = study.dataset
    assert dataset.trials

    def added(column: Column) -> Column:
        values = np.where(dataset.is_complete, column.values, 0)
        return replace(column, values=np.array([values[rows].sum() for rows in dataset.rows]))

    group = replace(dataset.group, values=np.arange(float(len(dataset.names))))
    pooled = replace(dataset, outcome=added(dataset.outcome), trials=added(dataset.trials), group=group)
    return Study(pooled, (*study.notes, "The counts in each group's rows are added up."), False)
