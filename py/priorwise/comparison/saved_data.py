"""The data of a saved analysis: a dataset as JSON values, and back."""

import re
from dataclasses import asdict, replace
from typing import Any, TypeVar

import numpy as np

from priorwise.comparison.analysis import join_groups, name_groups
from priorwise.comparison.entries import check_values, from_column, from_summary
from priorwise.errors import InputError
from priorwise.numerics.arrays import Floats
from priorwise.tables.column import Column
from priorwise.tables.dataset import Dataset
from priorwise.tables.limits import MAX_ROWS
from priorwise.tables.samples import FIELDS, MOST_GROUPS, MOST_TRIALS, Group

LONGEST_TEXT, _MOST_TEXTS = 2000, 1000
# The roles of which a dataset has one column at most, and those of which it has several.
_SINGLE = ("outcome", "exposure", "frequency", "trials", "person")
_SEVERAL = {"covariate": "covariates", "cluster": "clusters"}
_CLASHES = (("trials", "exposure"), ("trials", "frequency"), ("person", "frequency"))

_Kind = TypeVar("_Kind")


def write_dataset(dataset: Dataset) -> dict[str, Any]:
    names = {"outcome_name": dataset.outcome.name, "group_name": dataset.group.name}
    names |= {key: name for key in ("ignored_cluster", "lone_cluster") if (name := getattr(dataset, key))}
    if not dataset.has_rows:
        return names | {
            "groups": [
                {"name": n, **_summary(g)} for n, g in zip(dataset.names, dataset.samples, strict=True)
            ]
        }
    rows = np.concatenate(dataset.rows)
    roles = [(role, column) for role in _SINGLE if (column := getattr(dataset, role))]
    roles += [(role, column) for role, holder in _SEVERAL.items() for column in getattr(dataset, holder)]
    return names | {
        "groups": [
            {"name": n, "rows": each.size} for n, each in zip(dataset.names, dataset.rows, strict=True)
        ],
        "columns": [
            {
                "role": role,
                **({"name": column.name} if role != "outcome" else {}),
                **({"labels": column.labels} if column.labels else {}),
                "values": _listed(column.values[rows]),
            }
            for role, column in roles
        ],
    }


def read_dataset(saved: dict[str, Any]) -> Dataset:
    groups = field(saved, "groups", list)
    if not 2 <= len(groups) <= MOST_GROUPS or not all(isinstance(group, dict) for group in groups):
        raise unreadable("groups")
    names = name_groups(*(field(group, "name", str) for group in groups))
    # In version 1, each group held its own values.
    dataset = (
        _from_columns(saved, names)
        if "columns" in saved
        else join_groups([*map(_read_group, groups, names, FIELDS)], names)
    )
    outcome, group = (text(saved, key) for key in ("outcome_name", "group_name"))
    return replace(
        dataset,
        outcome=replace(dataset.outcome, name=outcome),
        group=replace(dataset.group, name=group),
        ignored_cluster=text(saved, "ignored_cluster"),
        lone_cluster=text(saved, "lone_cluster"),
    )


def _summary(group: Group) -> dict[str, Any]:
    return {key: value for key, value in asdict(group).items() if key != "unit"}


def _from_columns(saved: dict[str, Any], names: tuple[str, ...]) -> Dataset:
    sizes = [field(group, "rows", int) for group in saved["groups"]]
    roles: dict[str, Any] = {}
    for given in field(saved, "columns", list):
        role = field(given, "role", str) if isinstance(given, dict) else ""
        if role in roles or role not in (*_SINGLE, *_SEVERAL):
            raise unreadable("role")
        column = _read_column(given, takes_labels=role in ("outcome", "covariate"))
        if column.values.size != sum(sizes) or min(sizes) < 1:
            raise unreadable("rows")
        roles |= (
            {_SEVERAL[role]: (*roles.get(_SEVERAL[role], ()), column)} if role in _SEVERAL else {role: column}
        )
    if (
        "outcome" not in roles
        or any(set(pair) <= roles.keys() for pair in _CLASHES)
        or len(roles.get("clusters", ())) > 2
    ):
        raise unreadable("columns")
    group = Column(np.repeat(np.arange(float(len(sizes))), sizes), names)
    dataset = Dataset(group=group, entry="successes" if "trials" in roles else "values", **roles)
    _check_roles(dataset)
    check_values(dataset)
    return dataset


def _check_roles(dataset: Dataset) -> None:
    def are_counts(values: Floats, most: Floats | float = MOST_TRIALS) -> bool:
        return bool(np.all((values >= 0) & (values <= most) & (values == np.rint(values))))

    kept, trials, person = dataset.is_complete, dataset.trials, dataset.person
    if dataset.frequency and not are_counts(dataset.frequency.values):
        raise unreadable("frequency")
    if trials and not (
        are_counts(trials.values[kept] - 1)
        and are_counts(dataset.outcome.values[kept], trials.values[kept])
        and all(kept[rows].any() for rows in dataset.rows)
    ):
        raise unreadable("trials")
    if person and any(np.unique(person.values[r], equal_nan=False).size < r.size for r in dataset.rows):
        raise unreadable("person")
    for role, columns in (("cluster", dataset.clusters), ("covariate", dataset.covariates)):
        if any(np.isinf(each.values).any() for each in columns):
            raise unreadable(role)
    if not all(are_counts(each.values[kept], MAX_ROWS) for each in dataset.clusters):
        raise unreadable("cluster")


def _read_group(given: dict[str, Any], name: str, place: str) -> Group:
    if "values" not in given:
        return from_summary({key: value for key, value in given.items() if key != "name"}, name, place)
    exposure = Column(_numbers(given, "exposure")) if "exposure" in given else None
    return from_column(_read_column(given, takes_labels=True), exposure, name, place)


def _read_column(given: dict[str, Any], takes_labels: bool) -> Column:
    values, labels = _numbers(given, "values"), tuple(texts(given, "labels")) or None
    if labels and not (takes_labels and np.all(np.isin(values, np.arange(len(labels))) | np.isnan(values))):
        raise unreadable("labels")
    return Column(values, labels, name=text(given, "name"))


def _listed(values: Floats) -> list[float | None]:
    """Exact, with None for each gap, and without ".0" where all are whole."""
    is_gap = np.isnan(values)
    filled = np.where(is_gap, 0.0, values)
    is_whole = bool(np.all((filled == np.rint(filled)) & (np.abs(filled) < 2.0**53)))
    items: list[float | None] = (filled.astype(np.int64) if is_whole else filled).tolist()
    for index in np.flatnonzero(is_gap).tolist():
        items[index] = None
    return items


def _numbers(holder: dict[str, Any], key: str) -> Floats:
    items = field(holder, key, list)
    if not set(map(type, items)) <= {int, float, type(None)}:
        raise unreadable(key)
    try:
        return np.array(items, np.float64)
    except OverflowError:
        raise unreadable(key) from None


def text(holder: dict[str, Any], key: str) -> str:
    return _printable(field({key: "", **holder}, key, str))


def texts(holder: dict[str, Any], key: str) -> list[str]:
    items = field({key: [], **holder}, key, list)
    if len(items) > _MOST_TEXTS or not all(isinstance(item, str) for item in items):
        raise unreadable(key)
    return list(map(_printable, items))


def field(holder: dict[str, Any], key: str, kind: type[_Kind]) -> _Kind:
    value = holder.get(key)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise unreadable(key)
    return value


def unreadable(key: str) -> InputError:
    return InputError(f"Its “{_printable(key)}” cannot be read.")


def _printable(words: str) -> str:
    """Without control characters, which would act on a terminal, or half characters, which it cannot show."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", words[:LONGEST_TEXT])
