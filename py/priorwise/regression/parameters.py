"""The sampler's coordinates, their priors, and the natural parameters that they stand for.

A position holds each group's link, the slopes, the family's shape and the clusters' spreads.
"""

from collections.abc import Callable

import numpy as np

from priorwise.designs.design import Design
from priorwise.designs.spreads import Spreads
from priorwise.families.likelihood import Likelihood
from priorwise.numerics.arrays import Floats, Indices
from priorwise.regression.funnel import Funnel
from priorwise.regression.rough import RoughFit
from priorwise.sampling.integrator import LogDensity

# The slope between clusters may differ from that within. With few of them, this keeps it from using one up.
EXTRA_SLOPE_SD = 1.0
_CLUSTERS_FOR_NO_FUNNEL = 50


class Parameters:
    def __init__(self, design: Design, likelihood: Likelihood, spreads: Spreads, rough: RoughFit) -> None:
        self.likelihood, self.spreads, self.groups = likelihood, spreads, design.groups
        self.linear, self._design, self._information = rough.coefficients.size, design, rough.information
        self._funnel: Funnel | None = None
        self.power = 1.0  # of the likelihood
        self.level_prior = likelihood.level_prior(float(rough.coefficients[: self.groups].mean()))
        self.slope_sds = [EXTRA_SLOPE_SD if t.averaged_over else likelihood.slope_sd for t in design.terms]
        family = likelihood.family
        self.effect_sd = family.prior_sd / likelihood.unit
        self.centres = np.pad(family.prior_centres / likelihood.unit, (0, len(design.terms)))[:, None]
        shares = spreads.totals / np.maximum(spreads.totals.sum(axis=1, keepdims=True), 1)
        guesses = likelihood.guess(), spreads.guess(rough.between @ shares / spreads.totals.sum(axis=0))
        self.last = self.linear + guesses[0][0].size  # where the spreads begin
        self.start = np.concatenate([rough.coefficients, *(centre for centre, _ in guesses)])
        errors = np.concatenate([np.ones(self.linear), *(error for _, error in guesses)])
        self.covariance = np.diag(errors**2)
        precision = np.linalg.inv(rough.covariance) + self.prior_precision(np.inf)
        self.covariance[: self.linear, : self.linear] = np.linalg.inv(precision)
        # Log odds that hold within a cluster grow with the clusters' spread, along a curve on which chains
        # diverge. So a position has the overall level as it is over all clusters, and that has the prior.
        latent = likelihood.latent_variance
        self._stretch = spreads.totals.mean(axis=0) / latent if latent and spreads.count else None

    @property
    def by_interaction(self) -> Indices:
        """The coordinates, beginning with those that bend each other's posterior most."""
        groups, slopes, shape, spreads = np.split(
            np.arange(self.start.size), [self.groups, self.linear, self.last]
        )
        return np.concatenate([groups[[-1, 0]], spreads, groups[1:-1], shape, slopes[::-1]])

    def prior_precision(self, effect_sd: float) -> Floats:
        """Of the coefficients. Every pair of groups differs by `effect_sd`."""
        precision = np.diag([0.0] * self.groups + [sd**-2 for sd in self.slope_sds])
        precision[: self.groups, : self.groups] = 2 * (np.eye(self.groups) - 1 / self.groups) / effect_sd**2
        return precision

    def open_funnel(self, centre: Floats) -> None:
        """Change coordinates, if the clusters are few, in a way that leaves this position as it is."""
        levels, latent = self._design.levels, self.likelihood.latent_variance
        if levels and levels[0].count < _CLUSTERS_FOR_NO_FUNNEL:
            of_level = latent / levels[0].count if latent else self.level_prior.scale**2
            most = np.append(np.full(self.groups, self.effect_sd**2 / 2), of_level)
            funnel = Funnel(self._design, self.spreads, self._information, most)
            natural = self.natural(centre[:, None])
            funnel.centre_on(natural[: self.groups], self.spreads.variances(natural[self.last :]))
            self._funnel = funnel

    def narrowed(self, position: Floats) -> Floats:
        """The position that means now what this one did before `open_funnel`."""
        if not self._funnel:
            return position
        variances = self.spreads.variances(self.natural(position)[self.last :])
        return np.concatenate(
            [self._funnel.narrow(position[: self.groups], variances), position[self.groups :]]
        )

    def natural(self, position: Floats) -> Floats:
        return self._constrain(position)[0]

    def stretched(self, natural: Floats) -> Floats:
        """With each group's link as it is within a cluster."""
        if self._stretch is None:
            return natural
        stretch = np.sqrt(1 + self._stretch @ self.spreads.variances(natural[self.last :]))
        return np.concatenate(
            [natural[: self.groups] + (stretch - 1) * self._level(natural), natural[self.groups :]]
        )

    def unstretched(self, log_likelihood: LogDensity) -> LogDensity:
        """A function of `stretched` parameters as one of natural ones."""
        if (shares := self._stretch) is None:
            return log_likelihood

        def of_natural(natural: Floats) -> tuple[Floats, Floats]:
            value, slopes = log_likelihood(self.stretched(natural))
            variances = self.spreads.variances(natural[self.last :])
            stretch, total = np.sqrt(1 + shares @ variances), np.add.reduce(slopes[: self.groups])
            slopes[: self.groups] += total * (stretch - 1) / self.groups
            in_variances = shares[:, None] * (0.5 * total * self._level(natural) / stretch)
            slopes[self.last :] += self.spreads.natural_slopes(variances, in_variances)
            return value, slopes

        return of_natural

    def posterior(self, log_likelihood: LogDensity, effect_sd: float | None = None) -> LogDensity:
        precision = self.prior_precision(effect_sd or self.effect_sd)

        def log_density(position: Floats) -> tuple[Floats, Floats]:
            natural, value, back = self._constrain(position)
            likelihood, slopes = log_likelihood(natural)
            if self.power != 1:
                likelihood, slopes = self.power * likelihood, self.power * slopes
            distance = natural[: self.linear] - self.centres
            pull = precision @ distance
            level, level_slope = self.level_prior.log_density(self._level(natural))
            slopes[: self.linear] -= pull
            slopes[: self.groups] += level_slope / self.groups
            return value + likelihood + level - 0.5 * np.add.reduce(pull * distance), back(slopes)

        return log_density

    def _level(self, position: Floats) -> Floats:
        level: Floats = np.add.reduce(position[: self.groups]) / self.groups
        return level

    def _constrain(self, position: Floats) -> tuple[Floats, Floats | float, Callable[[Floats], Floats]]:
        """The natural parameters, the log prior of all but the coefficients, and the chain rule."""
        groups, linear, last = self.groups, self.linear, self.last
        shape, prior, back_from_shape = self.likelihood.constrain(position[linear:last])
        natural = position.copy()
        natural[linear:last] = shape
        if self.spreads.count:
            natural[last:], spread_prior, back_from_spreads = self.spreads.constrain(position[last:])
            prior = prior + spread_prior
        if self._funnel:
            variances = self.spreads.variances(natural[last:])
            natural[:groups], jacobian, back_from_links = self._funnel.widen(position[:groups], variances)
            prior = prior + jacobian

        def back(slopes: Floats) -> Floats:
            if self._funnel:
                slopes[:groups], in_variances = back_from_links(slopes[:groups])
                slopes[last:] += self.spreads.natural_slopes(variances, in_variances)
            slopes[linear:last] = back_from_shape(slopes[linear:last])
            if self.spreads.count:
                slopes[last:] = back_from_spreads(slopes[last:])
            return slopes

        return natural, prior, back
