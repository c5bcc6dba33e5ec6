"""Tune the step size, and learn a dense metric from the chains themselves."""

import math
from collections.abc import Callable

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.sampling.diagnostics import nested_rhat
from priorwise.sampling.integrator import State, Transition, Tuning
from priorwise.sampling.start import GROUPS

Step = Callable[[State, Tuning], Transition]
# With the last window's later positions, of shape (parameters, iterations, chains).
Warmed = tuple[State, Tuning, Floats]
Schedule = Callable[[Step, State, Tuning], Warmed]

# Two such steps make HMC's quarter turn; longer ones gain nothing in a whitened space.
LONGEST_STEP = 0.9
_MOST_WINDOWS = 10


def until_chains_agree(step: Step, state: State, tuning: Tuning, acceptance: float, window: int) -> Warmed:
    """Warm up many chains until the groups agree with each other, and one window with the last."""
    size, chains = state.position.shape
    # Scatter that two windows of a settled ensemble would show by chance, with room to spare.
    noise = 4 / math.sqrt(chains)
    previous = None
    for _ in range(_MOST_WINDOWS):
        state, tuning, positions = _window(step, state, tuning, acceptance, window)
        tuning = _learn_metric(tuning, positions)
        flat = positions.reshape(size, -1)
        mean, sd = flat.mean(axis=1), flat.std(axis=1)
        by_group = positions.transpose(0, 2, 1).reshape(size, GROUPS, chains // GROUPS, -1)
        if previous is not None and nested_rhat(by_group).max() < 1 + noise**2 / 2:
            drift = np.maximum(np.abs(mean - previous[0]), np.abs(sd - previous[1])) / sd
            if drift.max() < noise:
                if tuning.step_size == LONGEST_STEP:  # the last window would have no step size to settle
                    return state, tuning, positions
                break
        previous = mean, sd
    return _window(step, state, tuning, acceptance, window)


def for_iterations(step: Step, state: State, tuning: Tuning, acceptance: float, iterations: int) -> Warmed:
    """Warm up a few chains for a set time, in windows that double, then settle the step size."""
    windows = [iterations // 8, iterations // 4, iterations // 2]
    for length in windows:
        state, tuning, positions = _window(step, state, tuning, acceptance, length)
        tuning = _learn_metric(tuning, positions)
    return _window(step, state, tuning, acceptance, iterations - sum(windows))


def _window(step: Step, state: State, tuning: Tuning, acceptance: float, length: int) -> Warmed:
    """Move the chains while adapting the step size."""
    positions = []
    for iteration in range(length):
        state, accepted, _, _ = step(state, tuning._replace(is_warming_up=True))
        positions.append(state.position)
        # Rejections grow as the step size squared. The gain falls as evidence builds (Robbins-Monro).
        shortfall = max(1 - (1 - float(accepted.mean())) / (1 - acceptance), -3)
        gain = 0.4 * min(1, math.sqrt(accepted.size / 64)) / math.sqrt(1 + iteration / 2)
        step_size = tuning.step_size * math.exp(gain * shortfall)
        tuning = tuning._replace(step_size=min(step_size, LONGEST_STEP))
    return state, tuning, np.stack(positions[length // 4 :], axis=1)


def _learn_metric(tuning: Tuning, positions: Floats) -> Tuning:
    size = positions.shape[0]
    flat = positions.reshape(size, -1)
    whitened = np.linalg.inv(tuning.whitening) @ (flat - flat.mean(axis=1, keepdims=True))
    # The old metric counts as a few draws, which keeps the new one well conditioned.
    old_weight = 2.0 * size
    covariance = (whitened @ whitened.T + old_weight * np.eye(size)) / (flat.shape[1] + old_weight)
    return tuning._replace(whitening=tuning.whitening @ np.linalg.cholesky(covariance))
