"""Run the chains: draw until precise, and escalate when they struggle."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.progress import Progress, quietly
from priorwise.sampling import hmc, nuts, warmup
from priorwise.sampling.diagnostics import Draws
from priorwise.sampling.ensemble import Ensemble, Target
from priorwise.sampling.integrator import Kernel
from priorwise.sampling.modes import HoppingEnsemble, find_modes
from priorwise.sampling.start import GROUPS

__all__ = ["TARGET_ESS", "Run", "Target", "sample", "sample_fixed"]

TARGET_ESS = 10_000
# A NumPy call costs as much as a thousand additions, so each call should serve many chains.
CHAINS = 768
# But every chain must be warmed up. So a costly gradient gets fewer.
_CHAINS_BY_COST = ((0, CHAINS), (5000, 256), (200_000, 128), (math.inf, 64))
# A region that one move in a thousand cannot enter shifts a tail probability by less than its own error.
TOLERATED_DIVERGENCE = 0.001
_FIRST_BATCH = 2.0  # draws for each effective draw wanted: a second batch means sorting them all again
# Bounds the time that a hopeless posterior can take by a count, so that results never depend on a clock.
_MOST_GRADIENTS_A_STAGE = 12_000
_MOST_GRADIENTS_AN_ITERATION = 64


@dataclass(frozen=True)
class Stage:
    sampler: str
    kernel: Kernel
    acceptance: float
    window: int  # warm-up iterations between looks at the chains
    most_draws: int  # for each effective draw wanted


STAGES = (
    Stage("hmc", hmc.quarter_turn, 0.8, 4, 8),
    Stage("hmc", partial(hmc.transition, length=2.2), 0.93, 8, 16),
    Stage("hmc", partial(hmc.transition, length=3.0), 0.985, 16, 24),
    Stage("nuts", nuts.transition, 0.9, 8, 8),
    Stage("nuts", nuts.transition, 0.98, 8, 16),
)


@dataclass(frozen=True)
class Run:
    positions: Floats  # (parameters, draws), ordered by group, then chain, then iteration
    quantities: dict[str, Draws]
    sampler: str
    chains: int
    warmup: int
    divergences: int
    escalations: int
    faults: tuple[str, ...]  # why the draws cannot be trusted; empty when they can

    @property
    def draws(self) -> int:
        return int(self.positions.shape[1])

    @property
    def least_ess(self) -> float:
        return min(draws.ess for draws in self.quantities.values())

    @property
    def largest_rhat(self) -> float:
        return max(draws.rhat for draws in self.quantities.values())


Outcome = tuple[Floats, dict[str, Draws], list[str]]
Attempt = Callable[[Ensemble, Stage], Outcome]


def sample(
    target: Target, seed: int, sampler: str | None = None, ess: int = TARGET_ESS, progress: Progress = quietly
) -> Run:
    """Draw until every quantity has a bulk and a tail ESS of its share of `ess`."""
    cost = target.prepare(progress)
    count = next(chains for most, chains in _CHAINS_BY_COST if cost <= most)
    return _run(target, count, seed, sampler, progress, partial(_until_precise, ess=ess))


def sample_fixed(
    target: Target, seed: int, sampler: str, iterations: int, progress: Progress = quietly
) -> Run:
    """Four chains of `iterations` each, half of them warm-up."""
    target.prepare(progress)
    return _run(target, GROUPS, seed, sampler, progress, partial(_for_iterations, iterations=iterations))


@np.errstate(all="ignore")  # chains do step where the density overflows; those moves are refused
def _run(
    target: Target, count: int, seed: int, sampler: str | None, progress: Progress, attempt: Attempt
) -> Run:
    mode, *rivals = modes = find_modes(target)
    if rivals:
        return _escalate(HoppingEnsemble(target, modes, count, seed, progress), sampler, attempt)
    return _escalate(Ensemble(target, mode.centre, mode.whitening, count, seed, progress), sampler, attempt)


def _escalate(chains: Ensemble, sampler: str | None, attempt: Attempt) -> Run:
    """Try each stage in turn. Each carries on from where the last one left the chains."""
    for escalations, stage in enumerate(s for s in STAGES if sampler in (None, s.sampler)):
        positions, quantities, faults = attempt(chains, stage)
        counts = chains.count, chains.warmup, chains.divergences, escalations
        run = Run(positions, quantities, stage.sampler, *counts, tuple(faults))
        if not faults:
            break
    return run


def _until_precise(chains: Ensemble, stage: Stage, ess: int) -> Outcome:
    schedule = partial(warmup.until_chains_agree, acceptance=stage.acceptance, window=stage.window)
    chains.warm_up(stage.kernel, schedule, expected=6 * stage.window, budget=_MOST_GRADIENTS_A_STAGE)
    share = chains.target.ess_share
    wanted, most = (factor * ess * share(None) / chains.count for factor in (_FIRST_BATCH, stage.most_draws))
    while True:
        positions, quantities = chains.draw(wanted)
        if faults := _divergence(chains, TOLERATED_DIVERGENCE):
            return positions, quantities, faults
        least = min(draws.ess / share(name) for name, draws in quantities.items())
        if least >= ess:
            for name, draws in quantities.items():
                # Groups that agree have a nested R-hat near 1 + 2 / ESS, and seldom ten times as far.
                limit = 1 + 20 / (ess * share(name))
                if faults := _disagreement([draws], limit, max(limit, 1.01)):
                    break
            return positions, quantities, faults
        wanted = chains.kept * max(1.12 * ess / least, 1.15)
        if wanted > 1.5 * most or chains.kept >= most or chains.is_spent:
            least = min(draws.ess for draws in quantities.values())
            return positions, quantities, [f"the chains gave an effective sample size of only {least:,.0f}"]


def _for_iterations(chains: Ensemble, stage: Stage, iterations: int) -> Outcome:
    kept = 2 * (iterations // 4)
    schedule = partial(warmup.for_iterations, acceptance=stage.acceptance, iterations=iterations - kept)
    chains.warm_up(
        stage.kernel, schedule, expected=iterations - kept, budget=_MOST_GRADIENTS_AN_ITERATION * iterations
    )
    positions, quantities = chains.draw(kept)
    if chains.is_spent:
        return positions, quantities, ["the chains could barely move"]
    faults = _divergence(chains, 5 * TOLERATED_DIVERGENCE) + _disagreement(
        quantities.values(), math.inf, 1.05
    )
    return positions, quantities, faults


def _divergence(chains: Ensemble, tolerated: float) -> list[str]:
    rate = chains.divergences / (chains.kept * chains.count)
    return [f"{rate:.1%} of the moves diverged"] if rate > tolerated else []


def _disagreement(quantities: Iterable[Draws], nested_limit: float, limit: float) -> list[str]:
    for draws in quantities:
        if not np.isfinite(draws.ascending[[0, -1]]).all():
            return ["some draws were infinite"]
        if not (draws.nested_rhat <= nested_limit and draws.rhat <= limit):
            return [f"the chains disagree (R-hat {max(draws.rhat, draws.nested_rhat):.3f})"]
    return []
