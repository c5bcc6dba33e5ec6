"""Hamiltonian dynamics for many chains at once. Arrays have shape (parameters, chains)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from priorwise.numerics.arrays import Flags, Floats

# Takes positions; gives each chain's log density, up to a constant, and its gradient.
LogDensity = Callable[[Floats], tuple[Floats, Floats]]

# An energy error this large marks a divergence, as in Stan.
DIVERGENT_ENERGY_ERROR = 1000.0


class State(NamedTuple):
    position: Floats
    log_density: Floats
    gradient: Floats


class Tuning(NamedTuple):
    step_size: float
    # A square root of the posterior covariance. Momenta live in the space that it whitens.
    whitening: Floats
    is_warming_up: bool = False


class Transition(NamedTuple):
    state: State
    acceptance: Floats
    is_divergent: Flags
    gradients: int  # calls of the log density


Kernel = Callable[[LogDensity, State, Tuning, np.random.Generator], Transition]


def leapfrog(
    log_density: LogDensity,
    state: State,
    momentum: Floats,
    whitening: Floats,
    step_size: Floats,
    steps: int,
    exact_for_normal: bool = False,
) -> tuple[State, Floats]:
    """Take `steps` leapfrog steps, each chain with its own signed step size.

    With a slightly shorter drift, a step turns a whitened normal by exactly 2 atan(step_size / 2). Only
    the departure from a normal then makes an energy error.
    """
    half_step = 0.5 * step_size
    drift = step_size / (half_step * half_step + 1.0) if exact_for_normal else step_size
    momentum = momentum + half_step * (whitening.T @ state.gradient)
    for remaining in reversed(range(steps)):
        position = state.position + whitening @ (drift * momentum)
        state = State(position, *log_density(position))
        momentum += (step_size if remaining else half_step) * (whitening.T @ state.gradient)
    return state, momentum


def energy(state: State, momentum: Floats) -> Floats:
    """The Hamiltonian. Where the density is undefined it is infinite, so that the move is refused."""
    total: Floats = 0.5 * np.add.reduce(momentum * momentum) - state.log_density
    total[~np.isfinite(total)] = np.inf
    return total


def choose(is_taken: Flags, proposal: State, current: State) -> State:
    return State(*[np.where(is_taken, new, old) for new, old in zip(proposal, current, strict=True)])
