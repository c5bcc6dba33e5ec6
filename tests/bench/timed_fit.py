"""A bridge module that only the benchmark ships: it times `fit` in the worker, and gives the draws."""

import base64
import time
from dataclasses import replace

import numpy as np

from priorwise.comparison.analysis import make_analysis
from priorwise.comparison.entries import from_summary
from priorwise.comparison.fit import fit
from priorwise.tables.column import Column
from priorwise.tables.dataset import Dataset, dataset_of
from priorwise.tables.samples import Values

_runs = []


def dataset(given):
    """From a list of groups, or from the columns of a study with clusters."""
    if isinstance(given, dict):
        y, group, cluster, *covariates = (
            Column(np.array(values), name=name) for name, values in given.items()
        )
        named = replace(group, labels=("Group 1", "Group 2"))
        return Dataset(y, named, covariates=tuple(covariates), clusters=(cluster,))
    groups = tuple(
        from_summary(each, "", "", None) if isinstance(each, dict) else Values(np.array(each, dtype=float))
        for each in given
    )
    return dataset_of(groups, ("Group 1", "Group 2"))


def time_fit(call):
    analysis = make_analysis(dataset(call.payload["groups"]), call.payload["options"])
    started = time.perf_counter()
    result = fit(analysis).run
    seconds = time.perf_counter() - started
    _runs.append(result)
    return seconds


def take(call):
    """The oldest run. Kept apart from `time_fit`, so that a fit's processor time can be read off alone."""
    result = _runs.pop(0)
    draws = np.array([each.values for each in result.quantities.values()])
    return {
        "names": list(result.quantities),
        "rows": draws.shape[1],
        "draws": base64.b64encode(draws.tobytes()).decode(),
    }


CALLS = {"run": time_fit, "take": take}
