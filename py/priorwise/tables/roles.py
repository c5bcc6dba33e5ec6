"""The columns beside the outcome: exposures, frequencies, covariates, clusters and people.

The names of clusters and people go no further than this. They become numbers, and no note holds one.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from priorwise.errors import InputError
from priorwise.formatting import format_count, format_exact
from priorwise.numerics.arrays import Floats
from priorwise.quoting import quote
from priorwise.tables.column import MAX_LEVELS, Column, has_mostly_words
from priorwise.tables.gaps import GAPS_AMONG_NUMBERS
from priorwise.tables.hints import is_name_of_clusters
from priorwise.tables.membership import filled_down, read_names
from priorwise.tables.numbers import AmbiguousNumbers
from priorwise.tables.samples import MOST_TRIALS
from priorwise.tables.selection import Selection
from priorwise.tables.table import Rows
from priorwise.tables.variables import check_codes


def read_exposure(selection: Selection, index: int, outcome: Column) -> Column:
    exposure = selection.column(index, "exposure")
    check_codes(selection.table, [index], [exposure], selection.choice.missing)
    is_wrong = (exposure.values <= 0) & ~np.isnan(outcome.values)
    _refuse_first(selection, exposure, is_wrong, "An exposure must be above 0", "exposure")
    return exposure


def read_frequency(selection: Selection, index: int) -> Column:
    frequency = selection.column(index, "frequency", whole=True)
    return as_frequency(
        selection, frequency, f"Each row stands for as many cases as {quote(frequency.name)} says"
    )


def as_frequency(selection: Selection, frequency: Column, meaning: str) -> Column:
    counts = np.nan_to_num(frequency.values)
    is_wrong = (counts < 0) | (counts % 1 != 0) | (counts > MOST_TRIALS)
    _refuse_first(selection, frequency, is_wrong, "A frequency is a whole number of cases", "frequency")
    notes = [
        f"{meaning}: {counts.sum():,.0f} in all.",
        *[f"A blank there counts as 0 ({format_count(frequency.dropped, 'row')})."] * bool(frequency.dropped),
    ]
    return replace(frequency, values=counts, notes=(*frequency.notes, *notes))


def read_covariates(selection: Selection) -> list[Column]:
    table, choice = selection.table, selection.choice
    columns = [table.find(name, "adjust") for name in choice.named("adjust")]
    coded = [table.find(name, "categorical") for name in choice.named("categorical")]
    for index in set(coded) - set(columns):
        raise InputError(
            f"{quote(table.names[index])} is said to be categorical, but is not adjusted for.", "categorical"
        )
    covariates = []
    for index in columns:
        is_coded = index in coded or index in table.value_labels or index in table.categorical
        covariate = _categories(selection, index) if is_coded else _numbers_or_categories(selection, index)
        check_codes(table, [index], [covariate], choice.missing)
        if not covariate.n:
            raise InputError(f"{quote(covariate.name)} has no values in these rows. Leave it out.", "adjust")
        covariates.append(covariate)
    return covariates


def read_clusters(selection: Selection) -> list[Column]:
    table, names = selection.table, selection.choice.named("cluster")
    if len(names) > 2:
        raise InputError("Give one column of clusters, or two of which one lies within the other.", "cluster")
    clusters = [_cluster(selection, table.find(name, "cluster")) for name in names]
    if len(clusters) == 2 and lies_within(*(codes_of(each.values) for each in clusters)):
        clusters.reverse()
    return clusters


def read_people(selection: Selection, index: int, clusters: Sequence[Column]) -> Column:
    people = read_names(selection.table, index, selection.choice.missing, is_sorted=False)
    codes, groups = people.codes[selection.rows], selection.codes
    by = quote(people.name)
    if clusters and repeats(codes, groups).size:
        # Pupil 1 of one class is not pupil 1 of the next.
        for cluster in clusters:
            codes = crossed(codes, codes_of(cluster.values))
        by += f" within {quote(clusters[-1].name)}"
    for position in repeats(codes, groups)[:1]:
        label = people.labels[people.codes[selection.rows[position]]]
        first, second = np.flatnonzero((codes == codes[position]) & (groups == groups[position]))[:2]
        raise InputError(
            f"{quote(people.name)} is {quote(label)} more than "
            f"once in the group {quote(selection.names[groups[position]])} ({selection.place(first)} and "
            f"{selection.place(second)}). Pairs need one row for each ID in each group. If people were "
            "measured more often, give this column as the “cluster” instead.",
            "id",
        )
    rows_each = np.bincount(codes + 1)[codes + 1]
    alone = int(((codes < 0) | (rows_each == 1)).sum())
    if alone == codes.size:
        where = "both groups" if len(selection.names) == 2 else "two groups"
        raise InputError(f"No value of {quote(people.name)} occurs in {where}, so there are no pairs.", "id")
    note = f"Rows are paired by {by}." + f" {format_count(alone, 'row has', 'rows have')} no partner." * bool(
        alone
    )
    return Column(_numbered(codes, selection.rows), None, (note,), name=people.name)


def codes_of(values: Floats) -> Rows:
    """Whole numbers from 0, with -1 for a gap."""
    return np.nan_to_num(values, nan=-1).astype(np.intp)


def crossed(first: Rows, second: Rows) -> Rows:
    """A code for each combination, or -1 where either is."""
    keys = first.astype(np.int64) * (int(second.max()) + 2) + second
    return np.where((first < 0) | (second < 0), -1, _places(keys - keys.min())).astype(np.intp)


def _places(keys: NDArray[np.int64]) -> Rows:
    """Each key's place among the distinct ones. Where they are dense, marking is far quicker than sorting."""
    if keys.max() > 4 * keys.size:
        return np.unique(keys, return_inverse=True)[1]
    is_present = np.zeros(keys.max() + 1, bool)
    is_present[keys] = True
    places: Rows = np.cumsum(is_present)[keys] - 1
    return places


def firsts_of(codes: Rows) -> Rows:
    """The position at which each code first stands, from the lowest code to the highest."""
    firsts = np.full(codes.max() + 2, codes.size)
    np.minimum.at(firsts, codes + 1, np.arange(codes.size))
    return firsts[firsts < codes.size]


def count_of(codes: Rows) -> int:
    return int(np.count_nonzero(np.bincount(codes + 1)[1:]))


def lies_within(inner: Rows, outer: Rows) -> bool:
    return count_of(crossed(inner, outer)) == count_of(np.where(outer < 0, -1, inner))


def repeats(codes: Rows, groups: Rows) -> Rows:
    """The positions whose code stands earlier in the same group."""
    is_repeat = codes >= 0
    is_repeat[firsts_of(crossed(codes, groups))] = False
    return np.flatnonzero(is_repeat)


def _numbers_or_categories(selection: Selection, index: int) -> Column:
    try:
        numbers = selection.column(index, "adjust")
    except InputError as error:
        cells = selection.table.sample(index)
        # 0, 1, 2 and 3+ are categories. Beside 0, 1 and 2, "refused" is a gap to ask about.
        entries = {cell for cell in cells if cell.casefold() not in GAPS_AMONG_NUMBERS}
        are_bands = len(entries) <= 12 and all(re.search(r"\d", cell) for cell in entries)
        if has_mostly_words(cells) or (are_bands and not isinstance(error, AmbiguousNumbers)):
            return _categories(selection, index)
        raise
    if not is_name_of_clusters(numbers.name) or np.nansum(numbers.values % 1):
        return numbers
    # A slope over the schools' numbers would adjust for nothing.
    codes = _categories(selection, index)
    return replace(codes, notes=(*codes.notes, "Its numbers are taken as names, not as amounts."))


def _categories(selection: Selection, index: int) -> Column:
    table, name = selection.table, selection.table.names[index]
    # Unlike a cluster's name, a covariate's answer may be a code that is missing in every column.
    missing = [*(codes := selection.choice.missing or ()), *(f"{name}={c}" for c in codes if "=" not in c)]
    read = read_names(table, index, missing)
    present, codes_among = np.unique(np.append(-1, read.codes[selection.rows]), return_inverse=True)
    if present.size - 1 > MAX_LEVELS:
        raise InputError(
            f"{quote(name)} has {present.size - 1:,} different values, too many to adjust for. If it names "
            "people, classes or schools, give it as the “cluster” instead.",
            "adjust",
        )
    if read.names_people and present.size > 1:
        numbers, note = (
            _numbered(codes_among[1:] - 1, selection.rows),
            "Its people are numbered in the table’s order, not named.",
        )
        return Column(numbers - 1, tuple(map(str, range(1, present.size))), (note,), name=name)
    values = np.where(codes_among[1:] == 0, math.nan, codes_among[1:] - 1.0)
    return Column(values, tuple(read.labels[code] for code in present[1:]), read.notes, name=name)


def _cluster(selection: Selection, index: int) -> Column:
    read = filled_down(read_names(selection.table, index, selection.choice.missing, is_sorted=False))
    codes, notes = read.codes[selection.rows], []
    if codes.max() < 0:
        raise InputError(f"{quote(read.name)} has no values in these rows. Leave it out.", "cluster")
    for group, name in enumerate(selection.names):
        if (codes[is_member := selection.codes == group] < 0).all():
            codes[is_member] = codes.max() + 1 + np.arange(is_member.sum())
            notes.append(f"No row of {quote(name)} has a value for {quote(read.name)}, so each stands alone.")
    return Column(_numbered(codes, selection.rows), None, tuple(notes), name=read.name)


def _numbered(codes: Rows, rows: Rows) -> Floats:
    """From 1, in the order that the table first has them, which tells nothing of their names."""
    firsts = np.full(codes.max() + 1, rows.max() + 1)
    np.minimum.at(firsts, codes[codes >= 0], rows[codes >= 0])
    numbers: Floats = np.append(np.argsort(np.argsort(firsts, kind="stable")) + 1.0, math.nan)[codes]
    return numbers


def _refuse_first(selection: Selection, column: Column, is_wrong: np.ndarray, rule: str, field: str) -> None:
    name = quote(column.name) if column.name else "one"
    for position in np.flatnonzero(is_wrong)[:1]:
        raise InputError(
            f"{rule}, but {name} is {format_exact(column.values[position])} in "
            f"{selection.place(position)}. Correct it, or remove that row.",
            field,
        )
