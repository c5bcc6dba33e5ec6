"""Hamiltonian Monte Carlo with a short, jittered trajectory."""

import math

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.sampling.integrator import (
    DIVERGENT_ENERGY_ERROR,
    LogDensity,
    State,
    Transition,
    Tuning,
    choose,
    energy,
    leapfrog,
)

# A quarter turn (pi/2) carries a whitened normal to an independent point. A little more offsets rejections.
QUARTER_TURN = 1.8
_MOST_STEPS = 64


def quarter_turn(
    log_density: LogDensity, state: State, tuning: Tuning, rng: np.random.Generator
) -> Transition:
    """For a posterior that is not far from normal. The step size is an angle."""
    steps = _steps(QUARTER_TURN, tuning, rng)
    step_size = _jittered(2 * math.tan(tuning.step_size / 2), 0.15, state, rng)
    if tuning.is_warming_up:
        # Some far shorter steps free the chains that began against a wall, where the usual ones all fail.
        step_size *= 1.1 - 0.7 * rng.random(step_size.size) ** 4
    return _move(log_density, state, tuning.whitening, step_size, steps, rng, exact_for_normal=True)


def transition(
    log_density: LogDensity,
    state: State,
    tuning: Tuning,
    rng: np.random.Generator,
    length: float = QUARTER_TURN,
) -> Transition:
    """With the textbook's leapfrog steps."""
    steps = _steps(length, tuning, rng)
    return _move(
        log_density, state, tuning.whitening, _jittered(tuning.step_size, 0.3, state, rng), steps, rng
    )


def _steps(length: float, tuning: Tuning, rng: np.random.Generator) -> int:
    return int(min(max(length / tuning.step_size + rng.random(), 1), _MOST_STEPS))


def _jittered(step_size: float, share: float, state: State, rng: np.random.Generator) -> Floats:
    """A chain's own step size breaks resonances, and frees a chain from a corner too tight for the rest."""
    return rng.random(state.log_density.size) * (2 * share * step_size) + (1 - share) * step_size


def _move(
    log_density: LogDensity,
    state: State,
    whitening: Floats,
    step_size: Floats,
    steps: int,
    rng: np.random.Generator,
    exact_for_normal: bool = False,
) -> Transition:
    momentum = rng.standard_normal(state.position.shape)
    proposal, final_momentum = leapfrog(
        log_density, state, momentum, whitening, step_size, steps, exact_for_normal
    )
    error = energy(proposal, final_momentum) - energy(state, momentum)
    acceptance = np.exp(-np.fmax(error, 0.0))
    is_accepted = rng.random(step_size.size) < acceptance
    return Transition(choose(is_accepted, proposal, state), acceptance, error > DIVERGENT_ENERGY_ERROR, steps)
