"""`priorwise.compare`: probabilities about the differences between groups."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from priorwise.api.result import Result
from priorwise.comparison.analysis import (
    Analysis,
    analyse,
    implied_levels,
    join_groups,
    make_analysis,
    name_groups,
)
from priorwise.comparison.entries import from_column, from_summary
from priorwise.comparison.fit import fit
from priorwise.errors import InputError
from priorwise.families import FAMILIES
from priorwise.formatting import format_count
from priorwise.progress import Progress, quietly
from priorwise.quoting import listing
from priorwise.tables.choice import ROLE_OPTIONS
from priorwise.tables.codes import check_missing_codes
from priorwise.tables.column import Column
from priorwise.tables.dataset import LeftOut, Study
from priorwise.tables.named_group import NamedGroup
from priorwise.tables.samples import FIELDS, MOST_GROUPS, Group
from priorwise.tables.sequence import check_aligned, read_sequence


def compare(
    group1: Any,
    group2: Any,
    *more: Any,
    names: Sequence[str] | None = None,
    exposure: Sequence[Any] | None = None,
    decimal: str | None = None,
    missing: Sequence[Any] | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Result:
    """Compare two groups, or up to 30. Effects are the first minus, or over, the last.

    Args:
        group1, group2, *more: Values (a list, an array, a pandas Series, or a group from `read_groups`). Or
            `{"successes": 8, "trials": 18198}`, `{"mean": 51.5, "sd": 11.0, "n": 21}` or
            `{"counts": [4, 6, 0, 7, 3]}`.
        names: The groups' names.
        exposure: For counts, a sequence for each group: the time or size over which each count was made.
        decimal: "point" or "comma", for numbers given as text that reads two ways.
        missing: Values that mean missing, such as `[-99]`; or "none", to keep such values as data.
        progress: Called with a stage and the fraction of it that is done.
        **options: `model` (robust, means, quantile, bounded, binary, count or ordinal; chosen from the data
            if left out); the priors `max_difference`, `max_scale_ratio`, `max_ratio`,
            `believable_range` and `extreme`;
            `paired`, `percentile`, `bounds`, `levels` and `success`; `interval`, `interval_type` and
            `smallest_effect`; `published`, `sampler`, `iterations` and `seed`.

    Raises:
        InputError: The input cannot be used. The message gives the cause and the remedy.
    """
    analysis = read_analysis((group1, group2, *more), options, names, exposure, decimal, missing)
    return Result(fit(analysis, progress or quietly), progress or quietly)


def read_analysis(
    data: Sequence[Any],
    options: Mapping[str, Any],
    names: Sequence[str] | None = None,
    exposure: Sequence[Any] | None = None,
    decimal: str | None = None,
    missing: Sequence[Any] | None = None,
) -> Analysis:
    if len(data) > MOST_GROUPS:
        raise InputError(f"Give from 2 to {MOST_GROUPS} groups, not {len(data):,}.", "groups")
    for name in sorted(options.keys() & set(ROLE_OPTIONS) - {"paired"}):
        raise InputError(f"“{name}” is for a table. Give it to compare_table, or to read_groups.", name)
    read = [given for given in data if isinstance(given, NamedGroup)]
    if (
        missing is not None
        and str(missing) != "none"
        and all(isinstance(given, NamedGroup) or _is_summary(given) for given in data)
    ):
        remedy = "Give “missing” to read_groups instead." if read else "Leave “missing” out."
        raise InputError(f"These groups are already {'read' if read else 'summed up'}. {remedy}", "missing")
    is_one_study = len({each.index for each in read if each.study is read[0].study}) == len(data)
    if is_one_study and exposure is None:
        study = _with_groups(read[0].study, [each.index for each in read])
        return analyse(study if names is None else with_names(study, names), options, decimal)
    if any(each.study.dataset.has_design for each in read):
        raise InputError(
            "These groups were read with covariates, clusters or rows of trials, which link their rows. "
            "Compare groups from one call of read_groups, and give any exposure to that call.",
            "groups",
        )
    own_names = [given.name if isinstance(given, NamedGroup) else None for given in data]
    named = name_groups(*_one_each(own_names if names is None else names, len(data), "names"))
    model = FAMILIES.get(str(options.get("model")))
    groups: list[Group] = []
    columns: list[Column] = []
    notes = [note for each in read for note in each.notes]
    for first, second in pairwise(data if options.get("paired") else ()):
        check_aligned(first, second)
    exposures = _one_each(exposure, len(data), "exposure")
    for given, times, name, field in zip(data, exposures, named, FIELDS, strict=False):
        if times is not None and (_is_summary(given) or getattr(given, "exposure", None) is not None):
            raise InputError(f"{name} is summed up, or has its exposures. Leave “exposure” out.", "exposure")
        if _is_summary(given):
            _check_level_order(given.get("counts"), field)
            groups.append(from_summary(dict(given), name, field, decimal))
            continue
        each = None if times is None else read_sequence(times, "exposure", decimal=decimal)
        if isinstance(given, NamedGroup):
            column, each = given.column, each or given.exposure
        else:
            words = not model or model.takes_words
            column = read_sequence(given, field, decimal=decimal, missing=missing, words=words)
            notes += [f"{name}: {note}" for note in column.notes]
        columns.append(column)
        groups.append(from_column(column, each, name, field))
    # A file's reader has asked about codes already.
    if len(read) < len(data):
        check_missing_codes(columns, missing)
    implied = {key: value for column in columns for key, value in implied_levels(column, options).items()}
    implied |= {"paired": True} if any(each.paired for each in read) else {}
    stated = {name: value for name, value in options.items() if value is not None or name not in implied}
    return make_analysis(join_groups(groups, named), implied | stated, notes, decimal)


def with_names(study: Study, names: Sequence[str]) -> Study:
    group = study.dataset.group
    labels = name_groups(*_one_each(names, len(study.dataset.names), "names"))
    return replace(study, dataset=replace(study.dataset, group=replace(group, labels=labels)))


def _with_groups(study: Study, order: list[int]) -> Study:
    dataset = study.dataset
    others = [name for index, name in enumerate(dataset.names) if index not in order]
    left_out = sum(rows.size for index, rows in enumerate(dataset.rows) if index not in order)
    notes = [LeftOut.of(f"{format_count(left_out, 'row')} from {listing(others, limit=5)}")] if others else []
    return Study(dataset.of_groups(order), (*study.notes, *notes), study.paired)


def _is_summary(given: Any) -> bool:
    """A mapping, or a Series such as `agg` and `describe` give, whose statistics are not values."""
    is_small_series = hasattr(given, "iloc") and given.ndim == 1 and len(given) < 20
    return isinstance(given, Mapping) or (is_small_series and ("mean" in given or "trials" in given))


def _check_level_order(counts: Any, field: str) -> None:
    """pandas' `value_counts` puts the commonest level first, not the lowest."""
    is_counted = getattr(counts, "name", None) == "count" and hasattr(counts, "iloc")
    if is_counted and counts.is_monotonic_decreasing and not counts.index.is_monotonic_increasing:
        raise InputError(
            "These counts are in order of frequency. Give them as a list, lowest level first, or give the "
            "answers themselves.",
            field,
        )


def _one_each(items: Sequence[Any] | None, count: int, option: str) -> Sequence[Any]:
    if items is None:
        return [None] * count
    if isinstance(items, str | set | Mapping) or not hasattr(items, "__len__") or len(items) != count:
        raise InputError(f"{option} must be a list of {count}: one for each group.", option)
    return items
