"""The journey as a Markov chain over (rank, points), stepped one game at a time.

Each question fences the ladder differently: a journey that crosses a fence stops there and is counted. The four
fenced copies lie end to end in one vector, so that a game is a handful of array operations.
"""

from dataclasses import dataclass
from math import gcd

import numpy as np
from numpy.typing import NDArray

from mjtui.study.rank.journey import Journey, uncertain
from mjtui.study.rank.ladder import RANKS, TOP, pays, room_played
from mjtui.study.rank.setup import Course

Indexes = NDArray[np.intp]
Masses = NDArray[np.float64]

# What is possible must never round to nothing. So the mass starts huge, and now and then the least of it is raised
# to a floor, which is too small a share of the whole to show in any float.
_WHOLE, _FLOOR, _FLOOR_EVERY = 2.0**960, 2.0**-200, 10


@dataclass(frozen=True)
class _Ladder:
    """The states that can occur, in order of rank."""

    levels: Indexes
    moves: Indexes
    """For a 1st, a 2nd and a 4th place, the state that each state leads to."""
    start: int


@dataclass(frozen=True)
class _Copy:
    """A fenced part of the ladder. Its first state holds all that fell out, and its last all that rose out."""

    span: slice
    moves: Indexes
    start: int


def solve(course: Course) -> Journey:
    ladder, copies = _ladder(course), list[_Copy]()
    for low, high in ((0, TOP), (0, course.target), (course.level, course.target), (course.level, TOP)):
        copies.append(_fenced(ladder, low, high, copies[-1].span.stop if copies else 0))
    free, to_target, to_either, to_drop = copies
    demoting = 1 + np.flatnonzero(ladder.levels[ladder.moves[2]] < ladder.levels)
    mass, arrived, at_risk = _play(course, copies, to_target.span.stop - 1, demoting)
    by_level = np.bincount(ladder.levels, mass[free.span][1:]).astype(float)
    reach = _chance(mass[to_target.span], -1)
    counted = arrived[-1] / _WHOLE > 0
    return Journey(
        reach=reach,
        median_games=_games_until(arrived, 0.5) if counted else None,
        p90_games=_games_until(arrived, 0.9) if counted else None,
        drop_first=_chance(mass[to_either.span], 0),
        drop_ever=_chance(mass[to_drop.span], 0),
        demotions=float(course.rates[3]) * at_risk / _WHOLE,
        final={level: _chance(by_level, level) for level in np.flatnonzero(by_level).tolist()},
        arrived=tuple(np.minimum(arrived / _WHOLE, reach).tolist()),
    )


def _play(course: Course, copies: list[_Copy], target: int, demoting: Indexes) -> tuple[Masses, Masses, float]:
    """The last game's masses, the mass on `target` after each game, and the total that stood on `demoting`."""
    first, second, third, fourth = map(float, course.rates)
    rates, moves = np.array([[first], [second], [fourth]]), np.hstack([copy.moves for copy in copies]).ravel()
    mass, arrived, at_risk = np.zeros(copies[-1].span.stop), np.empty(course.horizon), np.zeros(len(demoting))
    mass[[copy.start for copy in copies]] = _WHOLE
    for game in range(course.horizon):
        at_risk += mass[demoting]
        moving = (rates * mass).ravel()
        mass *= third
        np.add.at(mass, moves, moving)
        arrived[game] = mass[target]
        if game % _FLOOR_EVERY == 0:
            np.maximum(mass, _FLOOR * (mass > 0), out=mass)
    return mass, arrived, float(at_risk.sum())


def _ladder(course: Course) -> _Ladder:
    """Points move in steps, so a rank only has those in step with its start, or with the player's own."""
    lowest = max(level for level in range(course.level + 1) if not RANKS[level].can_drop)
    stride, keys, moves = max(rank.promotion for rank in RANKS), [], []
    for level in range(lowest, TOP):
        rank, (first, second, _, fourth) = RANKS[level], pays(level, room_played(level, course.room), course.length)
        step = gcd(first, second, fourth)
        offsets = {rank.start % step, course.points % step} if level == course.level else {rank.start % step}
        points = np.sort(np.concatenate([np.arange(offset, rank.promotion, step) for offset in offsets]))
        after = points + np.array([[first], [second], [fourth]])
        up = (level + 1) * stride + RANKS[level + 1].start
        down = (level - 1) * stride + RANKS[level - 1].start if rank.can_drop else level * stride
        keys.append(level * stride + points)
        moves.append(np.where(after >= rank.promotion, up, np.where(after < 0, down, level * stride + after)))
    states = np.concatenate([*keys, [TOP * stride]])
    targets = np.searchsorted(states, np.hstack([*moves, [[TOP * stride]] * 3]))
    return _Ladder(states // stride, targets, int(np.searchsorted(states, course.level * stride + course.points)))


def _fenced(ladder: _Ladder, low: int, high: int, offset: int) -> _Copy:
    """The levels from `low` to just under `high`, numbered from `offset`."""
    first, stop = map(int, np.searchsorted(ladder.levels, [low, high]))
    inner = ladder.moves[:, first:stop].clip(first - 1, stop)
    shift = offset + 1 - first
    moves = np.hstack([[[first - 1]] * 3, inner, [[stop]] * 3]) + shift
    return _Copy(slice(offset, stop + shift + 1), moves, ladder.start + shift)


def _chance(masses: Masses, at: int) -> float:
    if not masses[at] or np.count_nonzero(masses) == 1:
        return float(masses[at] > 0)
    return uncertain(float(masses[at]) / _WHOLE)


def _games_until(arrived: Masses, share: float) -> int:
    """An exact tie counts as enough, whichever way it was rounded."""
    return 1 + int(np.argmax(arrived >= share * arrived[-1] * (1 - 1e-12)))
