"""What the design does to the answer: what its clusters cost."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import numpy as np

from priorwise.comparison.fit import Fit
from priorwise.families.model import Model

if TYPE_CHECKING:
    from priorwise.designs.clusters import Grouping
    from priorwise.designs.design import Design
    from priorwise.regression.model import Regression


@dataclass(frozen=True)
class Clustering:
    icc: float
    rows: int
    effective_rows: float | None  # None where no level lies within the groups, as with pairs


def regression_of(model: Model) -> "Regression | None":
    """Without importing it, since the page loads that part only for a study that needs it."""
    return cast("Regression", model) if model.design else None


def assigned_clusters(design: "Design") -> "Grouping":
    """The outermost that each lie in one group, as classes within schools may; or else the outermost."""
    within = (each for each in design.clusters if sum(design.count_by_group(each)) == each.count)
    return next(within, design.clusters[0])


def clustering(result: Fit) -> Clustering | None:
    """The effective rows are as many independent ones as would compare the groups as precisely."""
    model = regression_of(result.model)
    if model is None or not model.design.levels:
        return None
    levels, information = model.design.levels, model.posterior.rough.information
    variances = [
        (result.estimates[f"cluster_sd{place}"].median / model.likelihood.unit) ** 2
        for place in range(1, len(levels) + 1)
    ]
    cases = float(model.likelihood.rows.size.sum()) if model.design.cases.trials else information.size
    shares = information
    for level, variance in reversed(list(zip(levels, variances, strict=True))):
        if level.is_within_groups:
            own = variance * (level.slots[model.design.group] >= 0)
            shares = shares / (1 + own * np.bincount(level.units, shares)[level.units])
    effective = float(shares.sum() * (sum(variances) + cases / information.sum()))
    is_costly = any(level.is_within_groups for level in levels)
    return Clustering(result.estimates["icc"].median, int(cases), effective if is_costly else None)
