"""How finely the data were recorded, and whether they pile up on one value. Neither depends on the units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from priorwise.numerics.arrays import Floats
from priorwise.numerics.compression import Weighted
from priorwise.tables.samples import Values

_OFF_GRID = 0.04  # of a step: enough for thirds that were written with two decimals
_STRAYS = 0.15
_MOST_LOOKED_AT = 2000


@dataclass(frozen=True)
class Recording:
    step: float  # 0 for untied values on no grid
    is_grid: bool


@dataclass(frozen=True)
class Pile:
    value: float
    count: int
    share: float


def find_recording(groups: Sequence[Values]) -> Recording:
    """The coarsest grid that holds nearly all values. Failing one, the usual gap beside a tied value."""
    tallies = [_thinned(group.distinct) for group in groups]
    modes = np.array([_mode(tally) for tally in tallies])
    # Each group is measured from its own mode, and the distance between the modes has one vote.
    offsets = np.abs(
        np.concatenate([t.values - m for t, m in zip(tallies, modes, strict=True)] + [np.diff(modes)])
    )
    votes = np.concatenate([tally.weights for tally in tallies] + [np.ones(modes.size - 1)])
    offsets, votes = offsets[offsets > 0], votes[offsets > 0]
    if offsets.size == 0:
        return Recording(0.0, is_grid=False)
    gaps = np.concatenate([np.diff(tally.values) for tally in tallies] + [offsets.min(keepdims=True)])
    ascending, places = np.sort(offsets, kind="stable"), [0, gaps.size // 4, gaps.size // 2]
    nearest = ascending[np.diff(ascending, prepend=0) > 0][:8]
    candidates = np.concatenate([nearest, np.partition(gaps, places)[places]])
    multiples = offsets / candidates[:, None]
    is_stray = np.abs(multiples - np.maximum(np.rint(multiples), 1)) > _OFF_GRID
    fits = is_stray @ votes <= max(_STRAYS * votes.sum(), float(votes.sum() >= 5))
    step = float(candidates[fits].max()) if fits.any() else _gap_beside_ties(tallies)
    # A group that varies within one step was plainly recorded more finely.
    ranges = [float(np.ptp(tally.values)) for tally in tallies if tally.values.size > 2]
    return Recording(min([step, *ranges]), is_grid=bool(fits.any()))


def find_pile(group: Values, recording: Recording) -> Pile | None:
    """A value that many share while the rest are spread far from it, as zeros are among earnings."""
    values, counts = group.distinct.values, group.distinct.weights
    top = int(counts.argmax())
    others = Weighted(np.abs(np.delete(values, top) - values[top]), np.delete(counts, top))
    if others.values.size < 2 or counts[top] < max(4, 3 * others.weights.max(), 0.1 * group.n):
        return None
    if (
        recording.is_grid
        and others.weights[others.values <= 3.5 * recording.step].sum() >= others.weights.sum() / 2
    ):
        return None
    return Pile(float(values[top]), int(counts[top]), float(counts[top]) / group.n)


def _thinned(tally: Weighted) -> Weighted:
    """A long tally cut to the stretch around its mode, where ties and gaps are best seen."""
    first = max(int(np.searchsorted(tally.values, _mode(tally))) - _MOST_LOOKED_AT // 2, 0)
    return Weighted(
        tally.values[first : first + _MOST_LOOKED_AT], tally.weights[first : first + _MOST_LOOKED_AT]
    )


def _mode(tally: Weighted) -> float:
    commonest = tally.values[tally.weights == tally.weights.max()]
    return float(commonest[commonest.size // 2])


def _gap_beside_ties(tallies: Sequence[Weighted]) -> float:
    ties = np.concatenate([tally.weights - 1 for tally in tallies])
    if not ties.any():
        return 0.0
    everything = np.unique(np.concatenate([tally.values for tally in tallies]))
    gaps = np.diff(everything, prepend=-np.inf, append=np.inf)
    nearest: Floats = np.minimum(gaps[:-1], gaps[1:])
    beside = np.concatenate([nearest[np.searchsorted(everything, tally.values)] for tally in tallies])
    order = np.argsort(beside)
    return float(beside[order][np.searchsorted(np.cumsum(ties[order]), ties.sum() / 2)])
