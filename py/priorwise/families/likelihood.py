"""What a family says of one row, given its link. That is all that covariates and clusters need of it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from priorwise.families.caution import Caution
from priorwise.families.correction import Correction
from priorwise.families.population import Population
from priorwise.families.priors import StudentT
from priorwise.families.quantities import Quantity
from priorwise.numerics.arrays import Floats, Indices
from priorwise.tables.dataset import Dataset

if TYPE_CHECKING:
    from priorwise.families.family import Family


@dataclass(frozen=True)
class Rows:
    outcome: Floats
    group: Indices
    size: Floats  # the trials or the exposure, and otherwise 1

    def taken(self, places: Indices) -> "Rows":
        return Rows(self.outcome[places], self.group[places], self.size[places])


class Terms(NamedTuple):
    """Each row's log likelihood and its slope, in arrays like the link's: (nodes, chains, rows)."""

    value: Floats
    slope: Floats
    #: Given a weight for each of those values, the weighted sum's slope in each shape parameter, by chain.
    shape_slopes: Callable[[Floats], Floats] | None = None


class Constrained(NamedTuple):
    shape: Floats
    log_prior: Floats | float
    #: From the likelihood's slopes in the shape to the log posterior's in the free coordinates.
    back: Callable[[Floats], Floats]


class Likelihood(ABC):
    """A row's distribution depends on its link and on the shape: spreads, cut points and the like.

    The shape is an array of (parameters, chains). A family that has none need only fill in the abstract
    methods. It is best given in terms in which the log likelihood is nearly quadratic.
    """

    title: ClassVar[str]  # the model's technical name
    sources: ClassVar[tuple[str, ...]] = ()
    features: ClassVar[tuple[str, ...]] = ()  # that the fit is checked on
    link_name: ClassVar[str]  # the link's scale, such as "log odds"
    slope_sd: ClassVar[float] = 2.5  # of the prior, on the link's scale
    # The variance of a latent noise. Averaging over clusters then draws the link towards 0.
    latent_variance: ClassVar[float | None] = None
    # Whether a row is normal about its link, with each group's log SD as the shape. That has a closed form.
    is_normal: ClassVar[bool] = False
    cost: ClassVar[float] = 25  # of a row, in passes over one number

    def __init__(self, family: "Family", cases: Dataset) -> None:
        self.family, self.answers, self.groups = family, family.answers, len(cases.names)
        size = cases.trials or cases.exposure
        values = cases.outcome.values
        self.rows = Rows(
            values, cases.group.values.astype(np.intp), size.values if size else np.ones(values.size)
        )
        self.origin, self.unit = 0.0, 1.0  # of the link, in the terms that are reported
        self.step = 0.0  # that values were recorded in
        self.warnings: list[Caution] = []

    @abstractmethod
    def rough_links(self) -> Floats:
        """A noisy estimate of each row's link, from which least squares finds where to start."""

    @abstractmethod
    def log_likelihood(self, rows: Rows, link: Floats, shape: Floats) -> Terms:
        """Less anything that `constant` covers."""

    @abstractmethod
    def simulate(self, rows: Rows, link: Floats, shape: Floats, rng: np.random.Generator) -> Floats:
        """Outcomes in the data's units, for a link of shape (chains, rows)."""

    @abstractmethod
    def measures(self, population: Population, shape: Floats) -> dict[str, Floats]:
        """The family's measures by key, each of shape (groups, draws)."""

    @abstractmethod
    def noise(self, population: Population, shape: Floats) -> Floats | float:
        """The variance that a row adds on the link's scale, against which the clusters' is an ICC."""

    @abstractmethod
    def statement(self) -> list[tuple[str, str]]:
        """A row's distribution given its link η, and then the shape's priors, each with a gloss."""

    @property
    def observed(self) -> Floats:
        """Each row's outcome as a figure shows it: a value, a rate, a share, or a level counted from 0."""
        return self.origin + self.unit * self.rows.outcome / self.rows.size

    def start(self, left_over: Floats) -> Floats:
        """Each row's information on its link, from each group's variance of rough links within clusters."""
        result: Floats = 1 / left_over[self.rows.group]
        return result

    def level_prior(self, rough: float) -> StudentT:
        """On the average of the groups' links."""
        return StudentT(3, rough, 2.5)

    def widest_sd(self, error: Floats) -> Floats:
        """The scale of the taper on the clusters' SD, given the standard error of one cluster's link."""
        return np.full(error.shape, 3.0)

    def guess(self) -> tuple[Floats, Floats]:
        """The shape's free coordinates and their standard errors, roughly. It is called after `start`."""
        return np.empty(0), np.empty(0)

    def constrain(self, free: Floats) -> Constrained:
        return Constrained(free, 0.0, lambda slopes: slopes)

    def constant(self, shape: Floats) -> tuple[Floats | float, Floats | float]:
        """The part of all the rows' log likelihood that no link enters, with its slopes."""
        return 0.0, 0.0

    def correction(self) -> Correction | None:
        """Where data of another shape would make the model misjudge its own precision."""
        return None

    def row_constants(self, shape: Floats) -> Floats | float:
        """Each row's part of `constant`, for one chain. A family with a `correction` needs it."""
        return 0.0

    def others(self, shape: Floats) -> list[tuple[Quantity, Floats]]:
        return []

    def total_sd(self, population: Population, shape: Floats) -> Floats | None:
        """Of a measurement within a group, by draw."""
        return None

    def departures(self) -> list[str]:
        return []

    def level_ends(self) -> tuple[Floats, Floats] | None:
        """Where the outcome has a few ordered levels, the lowest and the highest of each row's trials."""
        return None


class LogitRows(Likelihood):
    link_name = "log odds"
    latent_variance = math.pi**2 / 3

    def widest_sd(self, error: Floats) -> Floats:
        """People who nearly all give the same answer twice differ far more than classes ever do."""
        return np.clip(15 * error, 4, 20)

    def noise(self, population: Population, shape: Floats) -> Floats | float:
        return self.latent_variance

    def departures(self) -> list[str]:
        return [
            "The odds ratio is conditional: it compares people with the same covariates and cluster effects."
        ]


def sum_by(kinds: Indices, count: int, values: Floats) -> Floats:
    """From (chains, rows) to (kinds, chains)."""
    chains = len(values)
    places = kinds * chains + np.arange(chains)[:, None]
    return np.bincount(places.ravel(), values.ravel(), count * chains).reshape(count, chains).astype(float)
