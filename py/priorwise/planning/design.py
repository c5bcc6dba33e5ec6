"""Who is studied, and how much independent information they give."""

import math
from dataclasses import dataclass

import numpy as np

from priorwise.numerics.arrays import Floats


@dataclass(frozen=True)
class Design:
    """A unit is what is assigned to a group: a cluster if there are clusters, and otherwise a participant."""

    is_clustered: bool = False
    icc: float = 0.0
    r2: float = 0.0
    r2_between: float = 0.0
    allocation: float = 1.0  # group 1's units for each of group 2's
    loss: float = 0.0
    paired: bool = False

    @property
    def has_pretest(self) -> bool:
        return self.r2 > 0 or self.r2_between > 0

    @property
    def fewest_units(self) -> int:
        """In group 2, so that each group keeps enough to show its spread."""
        each = 2 + (self.has_pretest or self.paired)
        return math.ceil(each / min(self.allocation, 1) / (1 if self.is_clustered else 1 - self.loss) - 1e-9)

    def units_by_group(self, units: Floats) -> tuple[Floats, Floats]:
        return np.ceil(self.allocation * units - 1e-9), units

    def unit_variances(self, cluster_size: Floats) -> tuple[float, Floats]:
        """A unit's mean varies between units and by its members' own noise. Both are shares of the whole."""
        within = (1 - self.icc) * (1 - self.r2) / (cluster_size * (1 - self.loss))
        return self.icc * (1 - self.r2_between), within

    def worth(self, units: Floats, cluster_size: Floats) -> tuple[Floats, Floats]:
        """Each group's size in independent participants without a pretest."""
        # The SD of paired data is that of the differences, to which both groups contribute.
        variance = np.add(*self.unit_variances(cluster_size)) / (2 if self.paired else 1)
        variance = variance / (1 - self.slope_share(units))
        first, second = self.units_by_group(units)
        return first / variance, second / variance

    def slope_share(self, units: Floats) -> Floats:
        """Of the effect's variance. The groups differ on a pretest by chance, and its slope is uncertain."""
        return np.asarray(self.has_pretest / (np.add(*self.degrees_of_freedom(units)) + 1))

    def degrees_of_freedom(self, units: Floats) -> tuple[Floats, Floats]:
        """Of each group's spread. They share the cost of a pretest's slope."""
        kept = 1 if self.is_clustered else 1 - self.loss
        first, second = (kept * each - 1 - self.has_pretest / 2 for each in self.units_by_group(units))
        return first, second
