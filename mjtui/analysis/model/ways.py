"""Counting the ways to finish a hand, overall and through each common yaku.

A winning hand counts once for every choice of unseen copies that would complete it, times a small factor for each
tile it lacks. The sum sees what acceptance cannot: the width of every later step, and the draws that only improve.
It factors over the kinds, so one pass along them and one back give it for every discard at once.

Arrays here have the hands as their last axis, which keeps NumPy's inner loops long.
"""

from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from mjtui.analysis.model.arrays import DEPTH, IS_FIVE, IS_HONOUR, IS_ORPHAN, SUIT, VALUE_HAN, Array, bits
from mjtui.analysis.model.snapshot import Verb, is_open, melded
from mjtui.core.shanten.shapes import RUN_STARTS
from mjtui.core.tiles import EAST, KINDS


class Route(IntEnum):
    """Which winning hands are counted."""

    ANY = 0
    NEAREST = 1
    """Any, with each missing tile weighing far more."""
    VALUE = 2
    """Any, each han from dora and value tiles counting HAN_FACTOR times."""
    YAKUHAI = 3
    TANYAO = 4
    FLUSH = 5
    CHANTA = 6
    TOITOI = 7
    SANSHOKU = 8
    ITTSU = 9
    SEVEN_PAIRS = 10


YAKU_NAMES = ("yakuhai", "tanyao", "a flush", "chanta", "toitoi", "sanshoku", "ittsu", "seven pairs")
"""Of each Route from YAKUHAI on."""


class Ways(NamedTuple):
    after: Array
    """By table, the kind discarded or NO_KIND, and Route."""
    uses: Array
    """By table and kind, the share of the VALUE hands that hold one, two or three of it."""


class Transitions(NamedTuple):
    """The moves that one kind allows between states, and matrices that sum them by each of their ends."""

    sources: Array
    targets: Array
    copies: Array
    by_source: Array
    by_target: Array
    by_copies: Array


Slopes = Callable[[Array, Array], Array]

HAN_FACTOR = 1.7
_COPIES = np.arange(5)
_DRAW_FACTOR, _NEAREST_DRAW_FACTOR = 0.02, 0.002
_PON_FACTOR = 2.5
"""A pair of value tiles can be completed by a call."""
_FURITEN_FACTOR = 0.6
_PAIRS_FACTOR = 0.3
"""Seven pairs can neither call nor widen, which a count of missing tiles does not see."""
_LEAST_YAKUHAI = 1e-5
"""That share is a difference of two counts. Below this it would show their rounding, which varies with the batch."""

# A state is (copies owed to open runs, those owed by the next kind, sets, pairs). Seven pairs count in a row apart.
_State = tuple[int, int, int, int]
_PAIRS_ROW = -1
_STARTS = tuple((0, 0, sets, 0) for sets in (*range(5), _PAIRS_ROW))
_ENDS = {(0, 0, 4, 1), (0, 0, _PAIRS_ROW, 7)}

_RUNS = {
    Route.SANSHOKU: np.array([[low, low + 9, low + 18] for low in range(7)]),
    Route.ITTSU: np.array([[one, one + 3, one + 6] for one in range(0, EAST, 9)]),
}


def slopes(weights: Array, start: Array) -> Array:
    """For each number of copies and kind, the weight of all the rest of the winning hands that hold so many."""
    # Only the states are kept for the way back: holding on to every move would take twice as long, in fresh memory.
    states = [start]
    for kind, step in enumerate(STEPS):
        arriving = states[kind].take(step.sources, axis=0)
        arriving *= weights[:, kind].take(step.copies, axis=0)
        states.append(step.by_target.dot(arriving))
    state, found = np.ones_like(states[KINDS]), np.empty_like(weights)
    for kind, step in reversed(list(enumerate(STEPS))):
        arriving, leaving = states[kind].take(step.sources, axis=0), state.take(step.targets, axis=0)
        arriving *= leaving
        found[:, kind] = step.by_copies.dot(arriving)
        leaving *= weights[:, kind].take(step.copies, axis=0)
        state = step.by_source.dot(leaving)
    return found


def count_ways(tables: Array, find_slopes: Slopes = slopes) -> Ways:
    """For the own hand of each snapshot. The fit passes a compiled twin of `slopes`."""
    hand, value_han = tables["hand"].T, VALUE_HAN[tables["seats"]["wind"][:, 0], tables["round"]["wind"]].T
    factors, forced, start = _routes(tables, value_han)
    furiten, nearest = bits(tables["seats"]["safe"][:, 0]).T, np.arange(len(Route))[:, None] == Route.NEAREST
    case = np.ravel_multi_index((0, 0, furiten, value_han > 0, tables["unseen"].T, 0), _DRAWS.shape[1:])
    case = case[:, None] + np.ravel_multi_index((nearest, forced, 0, 0, 0, 0), _DRAWS.shape[1:])
    kept, thrown = (
        _DRAWS.reshape(len(_COPIES), -1).take(case + counts[:, None], axis=1) * factors
        for counts in (hand, np.maximum(hand - 1, 0))
    )
    _price_red_fives(tables, kept, hand)
    _price_red_fives(tables, thrown, np.maximum(hand - 1, 0))
    found, is_open_to = np.zeros_like(kept), start.any(0)
    found[:, :, is_open_to] = find_slopes(*(np.ascontiguousarray(part[..., is_open_to]) for part in (kept, start)))
    whole = (found[:, 0] * kept[:, 0]).sum(0)
    after = np.concatenate([np.einsum("ckat,ckat->kat", found, thrown), whole[None]])
    # What was counted under YAKUHAI is the hands without one.
    with_yakuhai = after[:, Route.ANY] - after[:, Route.YAKUHAI]
    after[:, Route.YAKUHAI] = np.maximum(with_yakuhai, _LEAST_YAKUHAI * after[:, Route.ANY])
    uses = found[1:4, :, Route.VALUE] * kept[1:4, :, Route.VALUE] / np.maximum(whole[Route.VALUE], 1e-30)
    return Ways(np.ascontiguousarray(after.transpose(2, 0, 1)), np.ascontiguousarray(uses.T))


def yaku_shares(ways: Array) -> Array:
    """From ways with a last axis of Routes, the share through each of YAKU_NAMES."""
    shares: Array = np.minimum(ways[..., Route.YAKUHAI :] / ways[..., :1], 1)
    return shares


def _price_red_fives(tables: Array, weights: Array, counts: Array) -> None:
    held, seen = (bits(tables["round"][name]).T[IS_FIVE] for name in ("held_reds", "seen_reds"))
    copies, fives = _COPIES[:, None, None], counts[IS_FIVE]
    if_drawn = np.where((copies > fives) & ~seen, 1 + (HAN_FACTOR - 1) / 3, 1)
    weights[:, IS_FIVE, Route.VALUE] *= np.where(held & (fives > 0) & (copies > 0), HAN_FACTOR, if_drawn)


def _routes(tables: Array, value_han: Array) -> tuple[Array, Array, Array]:
    """For each Route: a factor by copies and kind, the kinds in its fixed runs, and the states it may start from."""
    melds = tables["melds"][:, 0]
    shown, made, is_chi = melded(melds), melds["verb"] > 0, melds["verb"] == Verb.CHI
    held = (tables["hand"] + 9 * shown)[:, :EAST].reshape(-1, 3, 9).sum(2)
    off_suit = (held.argmax(1)[:, None] != SUIT) & ~IS_HONOUR

    factors, copies = np.ones((len(_COPIES), KINDS, len(Route), len(tables)), np.float32), _COPIES[:, None, None]
    factors[:, :, Route.VALUE] = _BY_HAN.take(tables["dora"].T * copies + value_han * (copies >= 3))
    factors[3, :, Route.YAKUHAI] = value_han == 0
    factors[1:, IS_ORPHAN, Route.TANYAO] = 0
    factors[1:, :, Route.FLUSH] = ~off_suit.T
    factors[2:, ~IS_ORPHAN, Route.CHANTA] = 0
    factors[1:, ~IS_HONOUR & (DEPTH > 2), Route.CHANTA] = 0
    factors[1::3, :, Route.TOITOI] = 0

    open_to = np.ones((len(Route), len(tables)), bool)
    open_to[Route.YAKUHAI] = ~(shown * value_han.T).any(1)
    open_to[Route.TANYAO] = ~(shown * IS_ORPHAN).any(1) & (tables["round"]["open_tanyao"] | ~is_open(melds))
    open_to[Route.FLUSH] = ~(shown * off_suit).any(1)
    open_to[Route.CHANTA] = ~(made & ~IS_ORPHAN[melds["low"]] & ~(is_chi & (melds["low"] % 9 == 6))).any(1)
    open_to[Route.TOITOI] = ~is_chi.any(1)
    open_to[Route.SEVEN_PAIRS] = False

    sets = np.tile(made.sum(1), (len(Route), 1))
    forced = np.zeros((KINDS, len(Route), len(tables)), np.intp)
    for route, targets in _RUNS.items():
        forced[:, route] = _likeliest_runs(tables["hand"], np.where(is_chi, melds["low"], -1), targets).T
        sets[route] += forced[:, route].sum(0) // 3
    start = np.empty((len(_STARTS), *sets.shape), np.float32)
    start[:-1] = (sets == np.arange(5)[:, None, None]) & open_to
    start[-1] = (sets == 0) * (np.arange(len(Route)) != Route.TOITOI)[:, None] * _PAIRS_FACTOR
    return factors, forced, start


def _likeliest_runs(hand: Array, chi_lows: Array, targets: Array) -> Array:
    """Of the triples of runs, the one most in hand; as the kinds of its runs that are not melded."""
    done = (targets[..., None] == chi_lows[:, None, None]).any(-1)
    kinds = targets[..., None] + np.arange(3)
    held = np.where(done, 9, (hand[:, kinds] > 0).sum(-1)).sum(-1)
    best, rows = held.argmax(1), np.arange(len(hand))
    forced = np.zeros_like(hand)
    forced[rows[:, None, None], kinds[best]] = ~done[rows, best][..., None]
    return forced


def _moves(state: _State, *, may_start_runs: bool) -> list[tuple[_State, int]]:
    """The states that one kind can lead to, each with the copies of it that this takes."""
    owed, later, sets, pairs = state
    if sets == _PAIRS_ROW:
        return [(state, 0), ((0, 0, sets, pairs + 1), 2)] if pairs < 7 else [(state, 0)]
    return [
        ((later + runs, runs, sets + runs + triplet, pairs + pair), copies)
        for runs in range(3 - later if may_start_runs else 1)
        for triplet, pair in ((0, 0), (1, 0), (0, 1))
        if sets + runs + triplet <= 4 and pairs + pair <= 1 and (copies := owed + runs + 3 * triplet + 2 * pair) <= 4
    ]


@cache
def _step(states: tuple[_State, ...], *, may_start_runs: bool, is_last: bool) -> tuple[Transitions, tuple[_State, ...]]:
    """And the states reached. Most kinds share theirs, which keeps the matrices in the processor's cache."""
    moves = [
        (source, target, copies)
        for source, state in enumerate(states)
        for target, copies in _moves(state, may_start_runs=may_start_runs)
        if target in _ENDS or not is_last
    ]
    reached = {target: index for index, target in enumerate(sorted({target for _, target, _ in moves}))}
    ends = np.array([(source, reached[target], copies) for source, target, copies in moves]).T.copy()
    sizes = (len(states), len(reached), len(_COPIES))
    sums = [(np.arange(size)[:, None] == end).astype(np.float32) for size, end in zip(sizes, ends, strict=True)]
    return Transitions(*ends, *sums), tuple(reached)


def _steps() -> Iterator[Transitions]:
    states = _STARTS
    for kind in range(KINDS):
        step, states = _step(states, may_start_runs=bool(RUN_STARTS >> kind & 1), is_last=kind == KINDS - 1)
        yield step


def _draws() -> Array:
    """The weight of drawing what is lacking.

    By the copies wanted; whether the Route is NEAREST, a run is fixed on the kind, it is in the own pond and it is a
    value tile; and the copies unseen and held.
    """
    wanted, nearest, forced, furiten, is_value, unseen, held = np.indices((5, 2, 2, 2, 2, 5, 5))
    lacking = np.maximum(wanted + forced - held, 0)
    picks = np.array([comb(*pair) for pair in product(range(5), range(6))]).reshape(5, 6)[unseen, lacking]
    weights = picks * np.where(nearest, _NEAREST_DRAW_FACTOR, _DRAW_FACTOR) ** lacking
    weights *= np.where(is_value & (held == 2) & (wanted == 3), _PON_FACTOR, 1)
    weights *= np.where(furiten & (lacking > 0), _FURITEN_FACTOR, 1)
    table: Array = weights.astype(np.float32)
    return table


STEPS, _DRAWS = list(_steps()), _draws()
_BY_HAN = np.float32(HAN_FACTOR) ** np.arange(32, dtype=np.float32)
