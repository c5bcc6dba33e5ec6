"""The moving chains, and the count of what they have done."""

import math
from typing import Protocol

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.progress import Progress
from priorwise.sampling.diagnostics import Draws
from priorwise.sampling.integrator import Kernel, State, Transition, Tuning
from priorwise.sampling.start import GROUPS, disperse
from priorwise.sampling.warmup import LONGEST_STEP, Schedule

_GRADIENTS_BETWEEN_REPORTS = 50
# In passes over one number. Gradients so costly that they pass the second get a smaller budget.
_WORK_BETWEEN_REPORTS, _MOST_WORK = 1e8, 1e10
# An approximate density that was out by this much has left chains, and a metric, where they do not belong.
_LED_ASTRAY = 20.0


class Target(Protocol):
    def guess(self) -> tuple[Floats, Floats]:
        """A rough centre and standard deviation for each parameter."""

    def rival_guesses(self) -> list[tuple[Floats, Floats]]:
        """More guesses, where there is reason to expect more than one mode."""
        return []

    def starting_guesses(self) -> list[tuple[Floats, Floats]]:
        """In place of its standard deviations, a guess may have a square root of its covariance."""
        return [self.guess(), *self.rival_guesses()]

    def prepare(self, progress: Progress) -> float:
        """Do any long work, and give the cost of one chain's gradient, in passes over one number."""
        return 0.0

    def ess_share(self, quantity: str | None) -> float:
        """The part of the usual effective sample size that this quantity needs. For None, the most."""
        return 1.0

    def log_density(self, position: Floats) -> tuple[Floats, Floats]: ...

    def quantities(self, position: Floats) -> dict[str, Floats]:
        """What is reported, and so what must be precise."""

    def refine(self, position: Floats) -> bool:
        """Make an approximate density more exact if these draws show a need, and say whether it changed."""
        return False


class Ensemble:
    def __init__(
        self, target: Target, centre: Floats, whitening: Floats, count: int, seed: int, progress: Progress
    ) -> None:
        self.target, self.count, self._progress = target, count, progress
        self._rng = np.random.Generator(np.random.SFC64(seed))
        self._centre, self._whitening = centre, whitening
        self.state, self.tuning = self._start()
        self.warmup = self.gradients = self._budget = 0
        self._work = self._work_of_a_gradient()

    def warm_up(self, kernel: Kernel, schedule: Schedule, expected: int, budget: int) -> None:
        """Tune for this kernel, forgetting any draws so far. `budget` is the gradients it may use in all."""
        self._kernel, self._budget = kernel, budget
        self._label = "Warming up again, with smaller steps" if self.warmup else "Warming up"
        self._positions: list[Floats] = []
        self._iterations = self._reported = self.gradients = self.divergences = 0
        while True:
            self._expected = self._iterations + expected
            self.state, self.tuning, positions = schedule(self._step, self.state, self.tuning)
            if not self.target.refine(self._parameters(positions.reshape(len(positions), -1))):
                break
            position, before, _ = self.state
            self.state = State(position, *self._log_density(position))
            if not np.ptp(self.state.log_density - before) < _LED_ASTRAY:
                self.state, self.tuning = self._start()
            self._reported = self.gradients = 0  # the budget is for gradients of the new cost
            self._work = self._work_of_a_gradient()
        self.warmup = self._iterations

    @property
    def kept(self) -> int:
        return len(self._positions)

    @property
    def is_spent(self) -> bool:
        return self.gradients > min(self._budget, max(_MOST_WORK / self._work, self._budget / 8))

    def draw(self, iterations: float) -> tuple[Floats, dict[str, Draws]]:
        """Go on until `iterations` are kept in all. Gives every position kept, and its quantities."""
        self._label, self._expected = "Drawing", self.warmup + math.ceil(iterations)
        while self.kept < 4 or (self.kept < iterations and not self.is_spent):
            self.state, _, is_divergent, _ = self._step(self.state, self.tuning)
            self._positions.append(self._parameters(self.state.position))
            self.divergences += int(np.count_nonzero(is_divergent))
        positions = np.array(self._positions).transpose(1, 2, 0).reshape(len(self.state.position), -1)
        quantities, per_group = self.target.quantities(positions), self.count // GROUPS
        return positions, {name: Draws(q.reshape(GROUPS, -1), per_group) for name, q in quantities.items()}

    def _start(self) -> tuple[State, Tuning]:
        state = disperse(self._log_density, self._centre, self._whitening, self.count, self._rng)
        return state, Tuning(min(LONGEST_STEP, 1.1 * self._centre.size**-0.25), self._whitening)

    def _work_of_a_gradient(self) -> float:
        return max(self.count * self.target.prepare(self._progress), 1)

    def _parameters(self, position: Floats) -> Floats:
        """The target's parameters, at a position in the space that the chains move in."""
        return position

    def _log_density(self, position: Floats) -> tuple[Floats, Floats]:
        return self.target.log_density(position)

    def _step(self, state: State, tuning: Tuning) -> Transition:
        if self.is_spent:  # standing still lets a warm-up schedule run out at once
            return Transition(state, np.ones(self.count), np.zeros(self.count, dtype=bool), 0)
        transition = self._kernel(self._log_density, state, tuning, self._rng)
        self._iterations += 1
        self.gradients += transition.gradients
        if self.gradients >= self._reported + min(
            _GRADIENTS_BETWEEN_REPORTS, _WORK_BETWEEN_REPORTS / self._work
        ):
            self._reported = self.gradients
            self._progress(self._label, min(self._iterations / self._expected, 1))
        return transition
