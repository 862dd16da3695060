"""A compiled twin of `ways.slopes`, which would take half of the fit's time. The app does without it."""

import numba
import numpy as np

from mjtui.analysis.model.arrays import Array
from mjtui.analysis.model.ways import STEPS

_LANES = 64
_MOVES = np.array([(kind, *move) for kind, step in enumerate(STEPS) for move in zip(*step[:3], strict=True)])
_MOST_STATES = max(len(step.by_target) for step in STEPS)


def compiled_slopes(weights: Array, start: Array) -> Array:
    return _slopes(weights, start, _MOVES, _MOST_STATES)


@numba.njit(fastmath=True)
def _slopes(weights: Array, start: Array, moves: Array, states: int) -> Array:
    """A few hands at a time, so that their states stay in the processor's cache."""
    found, (copies, kinds, count) = np.empty_like(weights), weights.shape
    ahead = np.empty((kinds + 1, states, _LANES), np.float32)
    behind = np.empty_like(ahead)
    weight = np.zeros((copies, kinds, _LANES), np.float32)
    slope = np.empty_like(weight)
    for first in range(0, count, _LANES):
        lanes = min(_LANES, count - first)
        ahead.fill(0)
        behind.fill(0)
        slope.fill(0)
        behind[kinds] = 1
        ahead[0, : len(start), :lanes] = start[:, first : first + lanes]
        for held, kind, lane in np.ndindex(copies, kinds, lanes):
            weight[held, kind, lane] = weights[held, kind, first + lane]
        for index in range(len(moves)):
            kind, source, target, held = moves[index, 0], moves[index, 1], moves[index, 2], moves[index, 3]
            _add_product(ahead[kind + 1, target], ahead[kind, source], weight[held, kind])
        for index in range(len(moves) - 1, -1, -1):
            kind, source, target, held = moves[index, 0], moves[index, 1], moves[index, 2], moves[index, 3]
            _add_product(behind[kind, source], behind[kind + 1, target], weight[held, kind])
            _add_product(slope[held, kind], behind[kind + 1, target], ahead[kind, source])
        for held, kind, lane in np.ndindex(copies, kinds, lanes):
            found[held, kind, first + lane] = slope[held, kind, lane]
    return found


@numba.njit(fastmath=True, inline="always")
def _add_product(total: Array, one: Array, other: Array) -> None:
    for lane in range(_LANES):
        total[lane] += one[lane] * other[lane]
