"""Chains that start as exact draws must stay exact draws, however badly the sampler is tuned.

They are independent, so the standard errors here owe nothing to the diagnostics.
"""

import numpy as np
import pytest

from priorwise.sampling import hmc, nuts
from priorwise.sampling.integrator import State, Tuning
from tests.sampling.targets import MOST_STANDARD_ERRORS, Funnel, Skewed, Walled, worst_error

CHAINS = 20_000
both_kernels = pytest.mark.parametrize("kernel", [hmc.transition, nuts.transition], ids=["hmc", "nuts"])


def move(kernel, target, step_size, chains, moves):
    rng = np.random.default_rng(0)
    first = target.exact(rng, chains)
    state = State(first, *target.log_density(first))
    tuning = Tuning(step_size, np.eye(target.size) + 0.3 * np.tri(target.size, k=-1))
    with np.errstate(all="ignore"):
        for _ in range(moves):
            transition = kernel(target.log_density, state, tuning, rng)
            state = transition.state
    return first, transition


@pytest.mark.parametrize(
    "kernel", [hmc.quarter_turn, hmc.transition, nuts.transition], ids=["turn", "hmc", "nuts"]
)
@pytest.mark.parametrize("step_size", [0.5, 1.1])
@pytest.mark.parametrize("target", [Skewed(), Funnel(2, 1), Walled()], ids=lambda each: type(each).__name__)
def test_the_target_is_left_unchanged(kernel, target, step_size):
    first, (state, *_) = move(kernel, target, step_size, CHAINS, moves=6)
    assert np.mean(state.position != first) > 0.6
    for values in target.standardised(state.position):
        assert worst_error(values, CHAINS) < MOST_STANDARD_ERRORS
    for kept, fresh in zip(state[1:], target.log_density(state.position), strict=True):
        np.testing.assert_allclose(kept, fresh, rtol=1e-12)


@both_kernels
def test_far_too_long_a_step_diverges_and_a_short_one_does_not(kernel):
    wild, calm = (move(kernel, Skewed(), step_size, 200, moves=1)[1] for step_size in (100, 0.05))
    assert wild.is_divergent.mean() > 0.9
    assert wild.acceptance.mean() < 0.05
    assert np.isfinite(wild.state.log_density).all()
    assert not calm.is_divergent.any()
    assert calm.acceptance.mean() > 0.99


def test_nuts_stops_at_its_depth_limit():
    assert move(nuts.transition, Skewed(), 1e-6, 4, moves=1)[1].gradients == 2**nuts.MAX_DEPTH - 1
