"""Any family under any design, as a `Model`."""

import math
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from priorwise.designs import units
from priorwise.designs.design import Design
from priorwise.errors import InputError
from priorwise.families import tails
from priorwise.families.family import Family
from priorwise.families.model import Model
from priorwise.families.population import Population, Strata
from priorwise.families.priors import Normal
from priorwise.families.quantities import Estimate, Quantity
from priorwise.numerics.arrays import Floats
from priorwise.progress import Progress
from priorwise.regression import wording
from priorwise.regression.posterior import Posterior
from priorwise.regression.separation import refuse_separation
from priorwise.regression.strata import find_strata
from priorwise.tables.samples import Events, Tallies

_NOTABLE_ICC = 0.2  # at which a log odds ratio within clusters is an eighth larger than that over them
_MOST_SIMULATED = 1000  # rows, for a share. It is then a little less sure than the real one


class Regression(Model):
    design: Design

    def __init__(self, family: Family) -> None:
        super().__init__(family)
        assert family.likelihood
        self.design = design = Design(family.dataset, bool(self.answers.get("paired")))
        self.likelihood = likelihood = family.likelihood(family, design.cases)
        self._require_variation()
        self.posterior = Posterior(design, likelihood)
        self.title = f"multilevel {likelihood.title}" if design.levels else likelihood.title
        self.sources, self.step = likelihood.sources, likelihood.step
        self.notes += design.notes
        self.warnings += likelihood.warnings
        if ends := likelihood.level_ends():
            refuse_separation(design, self.posterior.rough.coefficients[design.groups :], *ends)

    def prepare(self, progress: Progress) -> float:
        self.posterior.progress = progress
        return self.posterior.reduction.cost

    @property
    def is_simple(self) -> bool:
        return False

    def guess(self) -> tuple[Floats, Floats]:
        centre, covariance, _ = self.posterior.of_data
        return centre, np.sqrt(np.diag(covariance))

    def sketch(self, effects: Floats) -> Floats:
        """From least squares, since a form shows this at every keystroke."""
        position = np.repeat(self.posterior.parameters.start[:, None], effects.size, axis=1)
        first, second = self.pair
        change = effects / self.likelihood.unit - (position[first] - position[second])
        position[first] += change / 2
        position[second] -= change / 2
        return self.posterior.parameters.narrowed(position)

    def starting_guesses(self) -> list[tuple[Floats, Floats]]:
        return [(peak.centre, peak.whitening) for peak in self.posterior.peaks]

    def log_density(self, position: Floats) -> tuple[Floats, Floats]:
        return self.posterior.log_density(position)

    def refine(self, position: Floats) -> bool:
        return self.posterior.refine(position)

    def by_group(self, position: Floats) -> dict[str, Floats]:
        population, shape, _ = self._unpack(position)
        measures = self.likelihood.measures(population, shape)
        if self._tail_factors is not None:
            centres = self.likelihood.measures(*self._unpack(self.posterior.peaks[0].centre[:, None])[:2])
            measures["sd"] = tails.widened(measures["sd"], centres["sd"], self._tail_factors)
        return {"link": self.likelihood.unit * population.link, **measures}

    def others(self, position: Floats) -> list[tuple[Quantity, Floats]]:
        population, shape, variances = self._unpack(position)
        likelihood, found = self.likelihood, []
        if self.design.levels:
            is_clustered = self.posterior.spreads.totals.any(axis=1)
            shares = population.between / (population.between + likelihood.noise(population, shape))
            found.append((wording.ICC, shares[is_clustered].mean(axis=0)))
        for place, level in enumerate(self.design.levels, 1):
            sd = likelihood.unit * np.sqrt(variances[level.own_slots].mean(axis=0))
            found.append((wording.level_sd(place, level, likelihood.link_name), sd))
        for place, (term, slope) in enumerate(zip(self.design.terms, population.slopes, strict=True), 1):
            found.append(
                (wording.slope(place, term, likelihood.link_name), slope * (likelihood.unit / term.scale))
            )
        return found + likelihood.others(shape)

    def total_sd(self, position: Floats) -> Floats | None:
        return self.likelihood.total_sd(*self._unpack(position)[:2])

    def simulate(self, position: Floats, sample: int, size: int, rng: np.random.Generator) -> Floats:
        """For some of the group's own rows, in new clusters."""
        population, shape, variances = self._unpack(position)
        places, counted = np.flatnonzero(self.design.group == sample), self.samples[sample]
        size = min(places.size, _MOST_SIMULATED) if isinstance(counted, Events | Tallies) else size
        places = rng.choice(places, size, replace=size > places.size)
        link = population.link[sample, :, None] + population.slopes.T @ self.design.columns[:, places]
        for level in self.design.levels:
            if (slot := level.slots[sample]) >= 0:
                own = units.numbered(level.units[places])
                effects = rng.standard_normal((len(link), units.count(own)))
                link += (np.sqrt(variances[slot, :, None]) * effects)[:, own]
        rows = self.likelihood.rows.taken(places)
        outcomes = self.likelihood.simulate(rows, link, shape, rng)
        if isinstance(counted, Tallies):
            return np.stack([np.mean(outcomes == k, axis=1) for k in range(len(counted.counts))], axis=1)
        return (
            outcomes.sum(axis=1, keepdims=True) / rows.size.sum() if isinstance(counted, Events) else outcomes
        )

    def checked_features(self) -> tuple[str, ...]:
        return self.likelihood.features

    def statement(self) -> list[tuple[str, str]]:
        return wording.statement(self.posterior, Normal(self.family.prior_sd, self.prior_centre))

    def remarks(self, estimates: Mapping[str, Estimate]) -> list[str]:
        icc = estimates.get(wording.ICC.name)
        is_stretched = self.likelihood.latent_variance and icc and icc.median > _NOTABLE_ICC
        is_headline = self.reported()[0].name == self.family.effect
        caveat = [wording.within_clusters(self.design)] if is_stretched and is_headline else []
        return [*super().remarks(estimates), *caveat]

    def departures(self) -> list[str]:
        widening = [] if self._tail_factors is None else [tails.DEPARTURE]
        return [*self.likelihood.departures(), *wording.departures(self.posterior), *widening]

    def other_priors(self) -> str:
        clusters = (
            " The prior on each SD between clusters was flat in its logarithm, but flat in the SD itself "
            "near 0."
        )
        scaled = "The other priors were weakly informative, and were scaled to the data."
        return scaled + clusters * bool(self.design.levels)

    def failure_advice(self) -> str:
        return (
            "Check that the prior answers are in the data's units. Otherwise the data may be too few for "
            "this design: adjust for fewer covariates, or give just the outer clusters."
        )

    @property
    def rough_effect(self) -> tuple[float, float, Floats]:
        centre, covariance, _ = self.posterior.of_data
        weights = np.zeros(centre.size)
        weights[list(self.pair)] = self.likelihood.unit, -self.likelihood.unit
        return (
            float(weights @ centre),
            math.sqrt(weights @ covariance @ weights),
            weights / (weights @ weights),
        )

    @cached_property
    def _tail_factors(self) -> Floats | None:
        return tails.tail_factors(self.samples) if self.likelihood.is_normal else None

    @cached_property
    def _strata(self) -> Strata:
        return find_strata(self.design, self.posterior.rough.coefficients[self.design.groups :])

    def _unpack(self, position: Floats) -> tuple[Population, Floats, Floats]:
        """With the shape, and the levels' variances."""
        parameters = self.posterior.parameters
        natural = parameters.stretched(parameters.natural(position))
        coefficients, shape, variances = self.posterior.marginal.split(natural)
        links, slopes = np.split(coefficients, [self.design.groups])
        between = self.posterior.spreads.totals @ variances
        return Population(links, between, slopes, self._strata), shape, variances

    def _require_variation(self) -> None:
        """With no events, or nothing else, the link has no floor or ceiling for any effect to rest on."""
        cases, rows = self.design.cases, self.likelihood.rows
        if not np.ptp(rows.outcome / rows.size) and rows.outcome[0] in (0, rows.size[0]):
            raise InputError(
                "Every row has the same outcome, so the data cannot show how clusters, people or covariates "
                "matter. Check that this is the right outcome.",
                "cluster" if cases.clusters else "adjust" if cases.covariates else "group1",
            )
