"""The posterior of a family under a design: where it lies, and its density at the least cost."""

from functools import cached_property

import numpy as np

from priorwise.designs.design import Design
from priorwise.designs.spreads import Spreads
from priorwise.families.likelihood import Likelihood
from priorwise.numerics.arrays import Floats
from priorwise.progress import Progress, quietly
from priorwise.regression.marginal import Marginal
from priorwise.regression.normal import NormalMarginal
from priorwise.regression.parameters import Parameters
from priorwise.regression.quadrature import Quadrature
from priorwise.regression.reduction import Reduction
from priorwise.regression.rough import fit_roughly
from priorwise.regression.rows import RowMarginal
from priorwise.regression.sandwich import find_power
from priorwise.regression.search import Peak, climb, measured
from priorwise.sampling.integrator import LogDensity

_WIDE_EFFECT_SD = 2.3  # on the link's scale: a prior that leaves the effect to the data
_WIDEST_LOG = 1.8
_CHEAP = 100_000  # passes over one number, which may go on further probes


class Posterior:
    """Costly work waits until it is asked for, so that a form can check a design at once."""

    def __init__(self, design: Design, likelihood: Likelihood) -> None:
        self.design, self.likelihood = design, likelihood
        self.rough = fit_roughly(design, likelihood)
        self.spreads = Spreads(design.levels, design.group, self.rough.information, likelihood.widest_sd)
        self.parameters = Parameters(design, likelihood, self.spreads, self.rough)
        self.progress: Progress = quietly
        links = self.rough.coefficients[: design.groups]
        self._wide_sd = max(self.parameters.effect_sd, _WIDE_EFFECT_SD, float(np.ptp(links)))
        # The variance of clusters that lie within groups takes up whatever the rows' shape misses.
        is_taken_up = any(level.is_within_groups for level in design.levels)
        self._correction = None if is_taken_up else likelihood.correction()

    @cached_property
    def marginal(self) -> Marginal:
        given = self.design, self.likelihood, self.spreads
        if self.likelihood.is_normal:
            return NormalMarginal(*given)
        return Quadrature(*given, self.rough) if self.design.levels else RowMarginal(*given)

    @cached_property
    @np.errstate(all="ignore")
    def of_data(self) -> Peak:
        """Under a wide prior on the effects."""
        peak = self._climb(Peak(self.parameters.start, self.parameters.covariance), self._wide_sd)
        while self._sharpen(peak):
            peak = self._climb(peak, self._wide_sd)
        self.parameters.open_funnel(peak.centre)
        peak = self._measured(peak, self._wide_sd)
        if not self._correction:
            return peak
        self.parameters.power = power = find_power(self, peak, self._correction)
        peak = self._climb(peak._replace(covariance=peak.covariance / power), self._wide_sd)
        return self._measured(peak, self._wide_sd)

    @cached_property
    @np.errstate(all="ignore")
    def peaks(self) -> list[Peak]:
        """Under the user's prior, highest first.

        A prior in conflict can be met by the groups moving together while their spreads grow.
        """
        parameters, (centre, covariance, _) = self.parameters, self.of_data
        if parameters.effect_sd == self._wide_sd:
            return [self.of_data]
        added = parameters.prior_precision(parameters.effect_sd) - parameters.prior_precision(self._wide_sd)
        added = np.pad(added, (0, centre.size - parameters.linear))
        covariance = np.asarray(np.linalg.solve(np.eye(centre.size) + covariance @ added, covariance), float)
        distance = centre - np.pad(parameters.centres[:, 0], (0, centre.size - parameters.linear))
        move = covariance @ added @ distance
        peak = self._climb(Peak(centre - move, (covariance + covariance.T) / 2), parameters.effect_sd)
        if distance @ added @ (distance - move) < 4:
            return [peak]
        found = [peak, self._climb(self._giving_way(peak), parameters.effect_sd)]
        found.sort(key=lambda each: -each.log_density)
        gap = np.linalg.solve(found[0].whitening, found[1].centre - found[0].centre)
        is_rival = gap @ gap > 4 and found[1].log_density > found[0].log_density - 12
        # Climbing again brings the quadrature's nodes back to the highest.
        found[0] = self._climb(found[0], parameters.effect_sd)
        return [self._measured(each) for each in found[: 1 + bool(is_rival)]]

    @cached_property
    @np.errstate(all="ignore")
    def reduction(self) -> Reduction:
        found = Reduction(self.marginal, self.parameters, self.peaks[0], self.progress)
        if len(self.peaks) > 1:
            found.give_up()
        return found

    def log_density(self, position: Floats) -> tuple[Floats, Floats]:
        return self.reduction.log_density(position)

    @property
    def power(self) -> float | None:
        """Of the likelihood, where the design calls for one. It is found on the way to the peak."""
        return self.parameters.power if self._correction and self.of_data else None

    def exact(self, effect_sd: float | None = None) -> LogDensity:
        """On all the rows."""
        return self.parameters.posterior(self.parameters.unstretched(self.marginal), effect_sd)

    def refine(self, position: Floats) -> bool:
        if not self.reduction.is_exact:
            return self.reduction.refine(position)
        natural = self.parameters.stretched(self.parameters.natural(position))
        probes = natural[:, :: max(natural.shape[1] // 8, 1)]
        return self.marginal.sharpen(probes, Peak(natural[:, 0], np.cov(natural)).whitening)

    def _climb(self, start: Peak, effect_sd: float) -> Peak:
        steps = 0

        def after_step() -> None:
            nonlocal steps
            steps += 1
            self.marginal.stay()
            self.progress("Finding the best fit", steps / (steps + 12))

        return climb(
            self.parameters.posterior(self.parameters.unstretched(self.marginal.explore), effect_sd),
            start,
            after_step,
        )

    def _measured(self, peak: Peak, effect_sd: float | None = None) -> Peak:
        """A spread that the data barely show has a flat top beside a cliff, which its curvature hides."""
        peak = measured(self.exact(effect_sd), peak)
        sds = np.sqrt(np.diag(peak.covariance))
        most = np.maximum(_WIDEST_LOG, peak.centre / 3)
        scales = np.where(np.arange(sds.size) < self.parameters.linear, 1, np.minimum(most / sds, 1))
        return peak._replace(covariance=peak.covariance * scales * scales[:, None])

    def _sharpen(self, peak: Peak) -> bool:
        """At clusters that vary somewhat more than at the peak, where they are harder to integrate over."""
        whitening = peak.whitening
        wider = peak.centre + whitening[:, self.parameters.last :].sum(axis=1)
        natural = self.parameters.natural(wider[:, None] + np.pad(whitening, ((0, 0), (1, 0))))
        natural = self.parameters.stretched(natural)
        return self.marginal.sharpen(
            natural[:, : 1 + int(_CHEAP / self.marginal.cost)], natural[:, 1:] - natural[:, :1]
        )

    def _giving_way(self, peak: Peak) -> Peak:
        """The groups where the prior expects them, and the outermost clusters spread out to cover the gap."""
        parameters, centre = self.parameters, self.of_data.centre.copy()
        gaps = centre[: parameters.groups] - parameters.centres[: parameters.groups, 0]
        centre[: parameters.groups] -= gaps - gaps.mean()
        if self.design.levels:
            slots = self.design.levels[0].own_slots
            wide, _ = self.spreads.guess(np.full(self.spreads.count, gaps.var()))
            centre[parameters.last + slots] = wide[slots]
        return Peak(centre, peak.covariance)
