"""What a table suggests for the roles that the user has not filled, for a form to offer."""

from dataclasses import dataclass, replace

import numpy as np

from priorwise.errors import InputError
from priorwise.tables.choice import Choice
from priorwise.tables.dataset import Dataset
from priorwise.tables.groupings import Grouping, find_groupings
from priorwise.tables.hints import hints_of, is_earlier_measure, is_pretest
from priorwise.tables.pairs import likely_identifier
from priorwise.tables.reader import read_unasked
from priorwise.tables.selection import Selection, columns_in_roles
from priorwise.tables.spare import probe_of, read_spare
from priorwise.tables.table import Table

_MOST_COLUMNS, _MOST_PRETESTS, _PRETEST_ROWS = 150, 5, 500


@dataclass(frozen=True)
class Proposals:
    id: str | None = None
    clusters: tuple[Grouping, ...] = ()
    pretests: tuple[str, ...] = ()


def propose(table: Table, choice: Choice) -> Proposals:
    """Whatever the user has said of clusters, covariates or pairs, so that an offer outlasts its answer."""
    bare = replace(choice, cluster=None, adjust=None, categorical=None)
    try:
        used = columns_in_roles(table, bare)
        first = replace(bare, outcome=bare.outcomes[0]) if bare.has_many_outcomes else bare
        selection, study = read_unasked(table, first, used)
    except InputError:
        return Proposals()
    dataset, is_wide = study.dataset, choice.layout == "wide"
    groupings = find_groupings(selection, used, dataset)
    identifier = None if is_wide else likely_identifier(selection, [i for i in used if used[i] != "id"])
    groupings = [each for each in groupings if not identifier or each.name != identifier.name]
    taken = {*used, *(table.names.index(each.name) for each in groupings)}
    return Proposals(
        identifier.name if identifier else None, tuple(groupings), _pretests(selection, taken, dataset)
    )


def _pretests(selection: Selection, used: set[int], dataset: Dataset) -> tuple[str, ...]:
    """Columns of numbers, the outcome's own earlier measure first."""
    table, probe, outcome = selection.table, probe_of(selection), dataset.outcome.name
    rows, found = selection.rows[probe[:: probe.size // _PRETEST_ROWS + 1]], []
    for index, name in enumerate(table.names[:_MOST_COLUMNS]):
        hints = hints_of(table, index)
        if index not in used and is_pretest(name, hints, outcome):
            column = read_spare(table, index, rows)
            if len(column.labels) > 1 and np.isfinite(column.numbers()).sum() >= max(5, rows.size / 4):
                found.append(name)
    return tuple(sorted(found, key=lambda name: not is_earlier_measure(name, outcome))[:_MOST_PRETESTS])
