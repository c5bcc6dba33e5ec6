"""The priors that the robust, means and quantile twins share, in the data's own units."""

import math

import jax.numpy as jnp
import numpy as np
import numpyro.distributions as dist

from tests.reference.priors import (
    effect_prior,
    free,
    level,
    prior,
    report,
    report_each,
    spread_ratio,
    spreads_prior,
)


def samples(case):
    """The groups, or the differences within complete pairs."""
    groups = [np.array(group, dtype=float) for group in case.groups]
    return [y[~np.isnan(y)] for y in ([groups[0] - groups[1]] if case.options.get("paired") else groups)]


def locations_and_scales(case, ours, location_name="location", scale_name="scale"):
    count, floor = len(samples(case)), 0 if case.published else ours.floor * ours.unit
    location = free("location", (count,))
    log_scale = free("log_scale", (count,), above=math.log(floor) if floor else None)
    scale = jnp.exp(log_scale)
    links = location if count > 1 else jnp.append(location, 0)
    difference = links[0] - links[-1]
    effect_prior(case, links)
    spread = (0, 1) if case.published else (ours.scale_prior.centre, 2.5)
    prior("spread", dist.StudentT(3, *spread), level(case, log_scale) if count > 1 else log_scale)
    shown = scale
    if getattr(ours, "tail_factors", None) is not None:
        shown = ours.central_sds[:, 0] * (scale / ours.central_sds[:, 0]) ** ours.tail_factors[:, 0]
    if count == 1:
        report(difference=difference, **{scale_name: shown[0]})
        return location, scale
    centre, width = (0, 5) if case.published else (ours.location_prior.centre, ours.location_prior.scale)
    prior("level", dist.Cauchy(centre, width), level(case, location))
    spreads_prior(spread_ratio(case, ours), log_scale)
    report(difference=difference, **{f"{scale_name}_ratio": shown[0] / shown[-1]})
    report_each(location_name, location)
    report_each(scale_name, shown)
    return location, scale


def parameters(case, ours, position):
    count = len(samples(case))
    return {
        "location": ours.centres[:, 0] + ours.unit * position[:count],
        "log_scale": jnp.log(ours.unit * (ours.floor + jnp.exp(position[count : 2 * count]))),
    }
