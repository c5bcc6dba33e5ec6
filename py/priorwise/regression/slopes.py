"""Score tests of what the design assumes of each numeric covariate: one straight slope for every group."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from priorwise.designs import units
from priorwise.numerics.arrays import Floats
from priorwise.numerics.special import normal_quantile
from priorwise.regression.posterior import Posterior
from priorwise.regression.row_mode import find_row_mode

_FALSE_ALARMS = 0.05  # about, over all the tests together
_FEWEST_FOR_SANDWICH = 30  # clusters
_NOTABLE_SHARE = 0.004  # of a row's variance. In a large study, less than this is detected but harmless


@dataclass(frozen=True)
class SlopeFault:
    column: str
    kind: Literal["differs", "bends"]


def slope_faults(posterior: Posterior) -> list[SlopeFault]:
    design = posterior.design
    numeric = [t for t in design.terms if t.category is None and not t.averaged_over]
    if not numeric:
        return []
    mode = find_row_mode(posterior, posterior.of_data.centre)
    columns, scores, information = mode.columns, mode.scores, mode.information
    inverse = np.linalg.pinv((columns * information) @ columns.T)
    inner = design.levels[-1].units if design.levels else None
    summed_over = inner if inner is not None and units.count(inner) >= _FEWEST_FOR_SANDWICH else None
    tested = columns[: 1 if design.groups == 2 else design.groups]  # each group against the rest
    threshold = float(normal_quantile(1 - _FALSE_ALARMS / 2 / (len(numeric) * (len(tested) + 1)))) ** 2

    def is_missed(term: Floats) -> bool:
        term = term - (inverse @ (columns @ (term * information))) @ columns
        parts = term * scores if summed_over is None else np.bincount(summed_over, term * scores)
        weight = float(term * term @ information)
        least = max(threshold * float(parts @ parts), _NOTABLE_SHARE * weight * term.size)
        return weight > 1e-9 * information.sum() and float(parts.sum()) ** 2 > least

    faults = []
    for term in numeric:
        if any(is_missed(member * term.values) for member in tested):
            faults.append(SlopeFault(term.column, "differs"))
        elif is_missed(term.values**2):
            faults.append(SlopeFault(term.column, "bends"))
    return faults
