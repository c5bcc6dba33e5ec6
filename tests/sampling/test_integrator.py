import numpy as np
import pytest

from priorwise.sampling.integrator import State, energy, leapfrog
from tests.sampling.targets import CorrelatedNormal, Skewed

WHITENING = np.array([[1.0, 0, 0], [0.4, 0.8, 0], [-0.3, 0.2, 1.1]])
both_drifts = pytest.mark.parametrize("exact", [False, True])


def start(target, chains=16):
    rng = np.random.default_rng(0)
    position = target.exact(rng, chains)
    return State(position, *target.log_density(position)), rng.standard_normal(position.shape)


def test_a_whitened_normal_turns_in_a_circle():
    target = CorrelatedNormal(6)
    state, momentum = start(target)
    angles = np.linspace(-2, 2, 16)
    end, end_momentum = leapfrog(target.log_density, state, momentum, target.root, angles / 1000, 1000)
    before, after = (target.inverse_root @ (each.position - target.mean) for each in (state, end))
    np.testing.assert_allclose(after, before * np.cos(angles) + momentum * np.sin(angles), atol=1e-5)
    np.testing.assert_allclose(end_momentum, momentum * np.cos(angles) - before * np.sin(angles), atol=1e-5)


def test_with_the_shorter_drift_long_steps_turn_it_exactly():
    target, sizes = CorrelatedNormal(6), np.linspace(-3, 3, 16)
    state, momentum = start(target)
    end, end_momentum = leapfrog(target.log_density, state, momentum, target.root, sizes, 3, True)
    before, after = (target.inverse_root @ (each.position - target.mean) for each in (state, end))
    angles = 3 * 2 * np.arctan(sizes / 2)
    np.testing.assert_allclose(after, before * np.cos(angles) + momentum * np.sin(angles), atol=1e-9)
    np.testing.assert_allclose(energy(end, end_momentum), energy(state, momentum), atol=1e-9)


@both_drifts
def test_it_is_reversible_and_leaves_its_arguments_alone(exact):
    target, sizes = Skewed(), np.linspace(0.05, 0.4, 16)
    state, momentum = start(target)
    there, turned = leapfrog(target.log_density, state, momentum, WHITENING, sizes, 7, exact)
    back, returned = leapfrog(target.log_density, there, -turned, WHITENING, sizes, 7, exact)
    for found, expected in zip((*back, -returned), (*state, momentum), strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-11)
    np.testing.assert_array_equal(momentum, start(target)[1])
    np.testing.assert_array_equal(state.position, start(target)[0].position)


@both_drifts
def test_it_keeps_volume(exact):
    target, nudge = Skewed(), 1e-5
    points = np.linspace(-1, 0.8, 6)[:, None] + nudge * np.hstack([np.eye(6), -np.eye(6)])
    state = State(points[:3], *target.log_density(points[:3]))
    end, momentum = leapfrog(target.log_density, state, points[3:], WHITENING, np.full(12, 0.4), 5, exact)
    ends = np.vstack([end.position, momentum])
    assert np.linalg.det((ends[:, :6] - ends[:, 6:]) / (2 * nudge)) == pytest.approx(1, abs=1e-7)


def test_halving_the_step_quarters_the_energy_error():
    target = Skewed()
    state, momentum = start(target)
    coarse, fine = (
        energy(*leapfrog(target.log_density, state, momentum, WHITENING, np.full(16, 1 / steps), steps))
        - energy(state, momentum)
        for steps in (100, 200)
    )
    np.testing.assert_allclose(coarse / fine, 4, rtol=0.01)


def test_an_undefined_density_has_infinite_energy():
    state = State(np.zeros((1, 4)), np.array([np.nan, -np.inf, np.inf, -1]), np.zeros((1, 4)))
    assert energy(state, np.full((1, 4), 2.0)).tolist() == [np.inf, np.inf, np.inf, 3]
