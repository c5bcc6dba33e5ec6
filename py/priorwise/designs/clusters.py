"""Read the cluster columns and the pairing as units that lie one within another, or say why they do not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from priorwise.designs import units
from priorwise.errors import InputError, Remedy
from priorwise.formatting import format_count
from priorwise.numerics.arrays import Floats, Indices
from priorwise.quoting import quote
from priorwise.tables.choice import NONE
from priorwise.tables.dataset import Dataset
from priorwise.tables.samples import FIELDS

MOST_CLUSTERS = 100_000
# Classes numbered afresh in each school use no more labels than this, or else use the lowest ones.
_FEW_LABELS = 12
_NAMED_AS_INNER = re.compile("class|klass|room|section|teacher|period|ward", re.IGNORECASE)
_PLAIN_EFFECT = 8.0  # an F ratio that chance seldom reaches


@dataclass(frozen=True, eq=False)
class Grouping:
    name: str
    units: Indices
    is_person: bool = False

    @property
    def count(self) -> int:
        return units.count(self.units)


def read_clusters(cases: Dataset, group: Indices, notes: list[str]) -> list[Grouping]:
    """The cluster columns, outer first."""
    if len(cases.clusters) > 2:
        raise InputError(
            f"Give one cluster column, or two that are nested, not {len(cases.clusters)}. Keep the two "
            "outermost: the others' variation then counts within them.",
            "cluster",
        )
    found = [Grouping(column.name or "cluster", units.numbered(column.values)) for column in cases.clusters]
    for grouping in found:
        _require_several(grouping, [other.name for other in found if other is not grouping])
    if len(found) == 2:
        found = _nested(found[0], found[1], group, cases.outcome.values, notes)
    for grouping in found:
        _require_replication(grouping, group, cases.names, [g.name for g in found if g is not grouping])
    return found


def read_people(dataset: Dataset) -> Floats:
    """A number for each row's person: by the identifier, or else by the order in each group."""
    if dataset.person is not None:
        return np.unique(dataset.person.values, return_inverse=True, equal_nan=False)[1].astype(float)
    people, sizes = np.empty(dataset.group.values.size), [rows.size for rows in dataset.rows]
    shortest, longest = int(np.argmin(sizes)), int(np.argmax(sizes))
    if sizes[shortest] < sizes[longest]:
        first, second = sorted((shortest, longest))
        raise InputError(
            f"Paired lists must be equally long, but {dataset.names[first]} has "
            f"{format_count(sizes[first], 'value')} and {dataset.names[second]} has {sizes[second]:,}. "
            "Put NA where a value is missing, so that the pairs stay in line.",
            FIELDS[shortest],
        )
    for rows in dataset.rows:
        people[rows] = np.arange(rows.size)
    return people


def with_people(clusters: Sequence[Grouping], people: Grouping) -> list[Grouping]:
    """The people as the innermost level."""
    if np.count_nonzero(np.bincount(people.units) > 1) < 2:
        raise InputError(
            "Fewer than 2 people have a value in more than one group. Give at least 2.", "paired"
        )
    for cluster in clusters:
        if not units.lies_within(people.units, cluster.units):
            raise InputError(
                f"Some people are in one {quote(cluster.name)} for one group and in another for the next, so "
                "people and clusters cross. Give each person the one cluster that they started in.",
                "cluster",
            )
    return [*clusters, people]


def _require_several(grouping: Grouping, others: list[str]) -> None:
    if units.count(grouping.units) == 1:
        raise InputError(
            f"Every row has the same {quote(grouping.name)}, so there are no clusters to compare. Leave it "
            "out: the answer is then about that one alone.",
            "cluster",
            [Remedy(f"Leave out {quote(grouping.name)}", "cluster", others or NONE)],
        )


def _require_replication(grouping: Grouping, group: Indices, names: Sequence[str], others: list[str]) -> None:
    sizes = np.bincount(grouping.units)
    if np.count_nonzero(sizes > 1) > MOST_CLUSTERS:
        raise InputError(
            f"{quote(grouping.name)} has {sizes.size:,} clusters, and at most {MOST_CLUSTERS:,} can be "
            "fitted. Analyse a random sample of them.",
            "cluster",
        )
    for code, name in enumerate(names):
        if np.ptp(grouping.units[group == code]) == 0:
            rest = f" Leaving it out for {quote(others[0])} compares just these ones." if others else ""
            raise InputError(
                f"All of {name} is in one {quote(grouping.name)}, so what the group did cannot be told from "
                f"how that one cluster differs anyway. Each group needs at least 2 clusters.{rest} If this "
                "group’s people were not in clusters, leave their cells in that column empty.",
                "cluster",
                [Remedy("Compare just these ones", "cluster", [*others, NONE])],
            )


def _nested(
    first: Grouping, second: Grouping, group: Indices, outcome: Floats, notes: list[str]
) -> list[Grouping]:
    for outer, inner in ((first, second), (second, first)):
        if units.lies_within(inner.units, outer.units):
            return [outer, inner]
    # Either the inner labels start afresh in each outer cluster, or the two cross.
    both = units.combined(first.units, second.units)
    mean = units.means(both, outcome - units.means(group, outcome)[group])
    sides = {each: units.for_each(both, each.units) for each in (first, second)}
    other = {first: second, second: first}
    strengths = _main_effects(mean, sides)
    possible = [each for each in sides if _starts_afresh(sides[other[each]], sides[each])]
    is_one_row_each = units.count(units.combined(both, group)) == both.size
    if not possible or is_one_row_each or min(strengths.values()) > _PLAIN_EFFECT:
        raise InputError(
            f"{quote(first.name)} and {quote(second.name)} cross: neither lies within the other. Priorwise "
            "fits nested clusters only. Keep the one by which the groups were assigned. If the same label "
            "means different clusters in different places, give each its own label.",
            "cluster",
            [Remedy(f"Use only {quote(each.name)}", "cluster", [each.name]) for each in sides],
        )

    def claim_to_be_outer(each: Grouping) -> tuple[bool, ...]:
        is_assigned = units.lies_within(each.units, group)
        is_the_group = is_assigned and units.count(each.units) == units.count(group)
        has_more = units.count(each.units) > 2 * units.count(other[each].units)
        is_plain = strengths[each] > max(2 * strengths[other[each]], _PLAIN_EFFECT / 2)
        is_named_inner = bool(_NAMED_AS_INNER.search(each.name))
        return not is_the_group, is_plain, not is_named_inner, has_more, is_assigned, each is first

    outer = max(possible, key=claim_to_be_outer)
    notes.append(
        f"The labels of {quote(other[outer].name)} repeat from one {quote(outer.name)} to the next. They are "
        f"taken as {units.count(both):,} different clusters."
    )
    return [outer, replace(other[outer], units=both)]


def _starts_afresh(inner: Indices, outer: Indices) -> bool:
    """Each has a value for every combination that occurs."""
    among_the_lowest = inner < np.bincount(outer)[outer] + 1
    return units.count(inner) <= _FEW_LABELS or bool(among_the_lowest.mean() > 0.8)


def _main_effects(mean: Floats, sides: dict[Grouping, Indices]) -> dict[Grouping, float]:
    """Roughly, each column's F ratio among the combinations' means. Reused labels have no effect."""
    effects = {each: units.means(side, mean - mean.mean())[side] for each, side in sides.items()}
    rest = mean - mean.mean() - sum(effects.values())
    freedom = mean.size + 1 - sum(map(units.count, sides.values()))
    if freedom < 6 or not rest.any():
        return dict.fromkeys(sides, 0.0)
    noise = float(rest @ rest) / freedom
    return {each: float(e @ e) / (units.count(each.units) - 1) / noise for each, e in effects.items()}
