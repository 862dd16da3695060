"""Counting the ways to finish a hand, overall and through each common yaku.

A winning hand counts once for every choice of unseen copies that would complete it, times a small factor for each
tile it lacks. The sum sees what acceptance cannot: the width of every later step, and the draws that only improve.
It factors over the kinds, so one pass along them and one back give it for every discard at once.
"""

from enum import IntEnum
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from mjtui.analysis.models.snapshot import CHI, DEPTH, IS_HONOUR, IS_ORPHAN, KIND, SUIT, Array, bits, melded, yakuhai
from mjtui.core.tiles import EAST, FIVES, KINDS


class Aim(IntEnum):
    """Which winning hands are counted."""

    ANY = 0
    NEAREST = 1
    """Any, with each missing tile weighing far more."""
    VALUE = 2
    """Any, the dearer ones counting more."""
    YAKUHAI = 3
    TANYAO = 4
    FLUSH = 5
    CHANTA = 6
    TOITOI = 7
    SANSHOKU = 8
    ITTSU = 9
    SEVEN_PAIRS = 10


class Ways(NamedTuple):
    whole: Array
    """By table and Aim, for the hand as it stands."""
    after: Array
    """By table, Aim and the kind discarded."""
    uses: Array
    """By table and kind, the share of the VALUE hands that hold one, two or three of it."""
    han: Array
    """By table and the kind discarded, then for none: the han that concealed dora and value tiles are likely to add.
    A lone dora counts for little, since few winning hands hold it."""


class _Step(NamedTuple):
    """The moves that one kind allows between states, and matrices that sum them by each of their ends."""

    sources: Array
    targets: Array
    copies: Array
    by_source: Array
    by_target: Array
    by_copies: Array


_COPIES = np.arange(5)
_DEARER = len(Aim)
"""One count more: ANY, the dearer hands counting more. It differs from ANY in nothing else, so their ratio is value."""
_COUNTS = _DEARER + 1
_DRAW_FACTORS: dict[int, float] = {Aim.NEAREST: 0.002, Aim.VALUE: 0.03}
_DRAW_FACTOR = 0.015
_HAN_FACTOR, _PON_FACTOR, _FURITEN_FACTOR = 1.7, 2.5, 0.6
_PAIRS_FACTOR = 0.3
"""Seven pairs can neither call nor widen, which a count of missing tiles does not see."""
_TABLES_AT_ONCE = 32

# A state is (copies owed to open runs, those owed by the next kind, sets, pairs). Seven pairs count in a row apart.
_PAIRS_ROW = -1
_State = tuple[int, int, int, int]
_STATES = [
    (owed, later, *built) for owed in range(3) for later in range(owed + 1) for built in product(range(5), (0, 1))
]
_STATES += [(0, 0, _PAIRS_ROW, pairs) for pairs in range(8)]
_INDEX = {state: index for index, state in enumerate(_STATES)}
_STARTS = np.array([_INDEX[0, 0, sets, 0] for sets in range(5)])
_ENDS = [_INDEX[0, 0, 4, 1], _INDEX[0, 0, _PAIRS_ROW, 7]]

_RUNS = {
    Aim.SANSHOKU: np.array([[low, low + 9, low + 18] for low in range(7)]),
    Aim.ITTSU: np.array([[one, one + 3, one + 6] for one in range(0, EAST, 9)]),
}


def count_ways(tables: Array) -> Ways:
    parts = [_count(tables[start : start + _TABLES_AT_ONCE]) for start in range(0, len(tables), _TABLES_AT_ONCE)]
    return Ways(*map(np.concatenate, zip(*parts, strict=True)))


def _count(tables: Array) -> Ways:
    rules, forced, start = _aims(tables)
    hand = tables["hand"]
    kept, thrown = (_weights(tables, counts, rules, forced) for counts in (hand, np.maximum(hand - 1, 0)))
    slopes = _slopes(kept, start)
    through = slopes * kept
    whole, after = through[:, :, 0].sum(-1), np.einsum("takc,takc->tak", slopes, thrown)
    uses = through[:, Aim.VALUE, :, 1:4] / np.maximum(whole[:, Aim.VALUE, None, None], 1e-30)
    # What was counted under YAKUHAI is the hands without one.
    for ways in (whole, after):
        ways[:, Aim.YAKUHAI] = np.maximum(ways[:, Aim.ANY] - ways[:, Aim.YAKUHAI], 0)
    both = np.concatenate([after, whole[..., None]], axis=2) + 1e-30
    han = np.log(both[:, _DEARER] / both[:, Aim.ANY]) / np.log(_HAN_FACTOR)
    return Ways(whole[:, :_DEARER], after[:, :_DEARER], uses, han.astype(np.float32))


def _slopes(weights: Array, start: Array) -> Array:
    """For each kind and number of copies, the weight of all the rest of the hands that hold so many."""
    by_kind = np.ascontiguousarray(weights.reshape(-1, KINDS, len(_COPIES)).transpose(1, 2, 0))
    state, passed = np.ascontiguousarray(start.reshape(-1, len(_STATES)).T), []
    for step, weight in zip(_STEPS, by_kind, strict=True):
        arriving, by_move = state.take(step.sources, axis=0), weight.take(step.copies, axis=0)
        passed.append((step, arriving, weight))
        by_move *= arriving
        state = step.by_target.dot(by_move)
    state = np.zeros_like(state)
    state[_ENDS] = 1
    slopes = np.empty_like(by_kind)
    for kind, (step, arriving, weight) in reversed(list(enumerate(passed))):
        leaving = state.take(step.targets, axis=0)
        arriving *= leaving
        slopes[kind] = step.by_copies.dot(arriving)
        leaving *= weight.take(step.copies, axis=0)
        state = step.by_source.dot(leaving)
    return slopes.transpose(2, 0, 1).reshape(weights.shape)


def _weights(tables: Array, counts: Array, rules: Array, forced: Array) -> Array:
    """By table, Aim, kind and copies in the winning hand. A `forced` kind needs one copy more, for its fixed run."""
    weights: Array = _DRAWS[np.arange(_COUNTS)[:, None], tables["unseen"][:, None], counts[:, None], forced] * rules
    value_tile = yakuhai(tables["round"]["wind"], tables["seats"]["wind"][:, 0]) > 0
    weights[..., 3] *= np.where(value_tile & (counts == 2), _PON_FACTOR, 1)[:, None]
    lacking = np.greater(_COPIES, counts[..., None])
    weights[:, Aim.VALUE][lacking & bits(tables["seats"]["safe"][:, 0])[..., None]] *= _FURITEN_FACTOR
    red_held = (bits(tables["held_reds"]) & (counts > 0))[..., None] & (_COPIES > 0)
    red_drawn = lacking & (~bits(tables["seen_reds"]) & np.isin(KIND, FIVES))[..., None]
    reds = np.where(red_held, _HAN_FACTOR, np.where(red_drawn, 1 + (_HAN_FACTOR - 1) / 3, 1))
    weights[:, [Aim.VALUE, _DEARER]] *= reds[:, None]
    return weights


def _aims(tables: Array) -> tuple[Array, Array, Array]:
    """For each Aim: a factor by kind and copies, the kinds in its fixed runs, and the states it may start from."""
    melds = tables["melds"][:, 0]
    shown, made = melded(melds), melds["type"] > 0
    han = yakuhai(tables["round"]["wind"], tables["seats"]["wind"][:, 0])
    held = (tables["hand"] + 9 * shown)[:, :EAST].reshape(-1, 3, 9).sum(2)
    off_suit = (held.argmax(1)[:, None] != SUIT) & ~IS_HONOUR

    rules = np.ones((len(tables), _COUNTS, KINDS, len(_COPIES)), np.float32)
    rules[:, Aim.VALUE] = _HAN_FACTOR ** (tables["dora"][..., None] * _COPIES + han[..., None] * (_COPIES >= 3))
    rules[:, _DEARER] = rules[:, Aim.VALUE]
    rules[:, Aim.YAKUHAI, :, 3] = han == 0
    rules[:, Aim.TANYAO, IS_ORPHAN, 1:] = 0
    rules[:, Aim.FLUSH, :, 1:] = ~off_suit[..., None]
    rules[:, Aim.CHANTA, ~IS_ORPHAN, 2:] = 0
    rules[:, Aim.CHANTA, ~IS_HONOUR & (DEPTH > 2), 1:] = 0
    rules[:, Aim.TOITOI, :, 1::3] = 0

    is_chi = melds["type"] == CHI
    open_to = np.ones((len(tables), _COUNTS), bool)
    open_to[:, Aim.YAKUHAI] = ~(shown * han).any(1)
    open_to[:, Aim.TANYAO] = ~(shown * IS_ORPHAN).any(1)
    open_to[:, Aim.FLUSH] = ~(shown * off_suit).any(1)
    open_to[:, Aim.CHANTA] = ~(made & ~IS_ORPHAN[melds["low"]] & ~(is_chi & (melds["low"] % 9 == 6))).any(1)
    open_to[:, Aim.TOITOI] = ~is_chi.any(1)
    open_to[:, Aim.SEVEN_PAIRS] = False

    sets = np.repeat(made.sum(1)[:, None], _COUNTS, axis=1)
    forced = np.zeros((len(tables), _COUNTS, KINDS), np.intp)
    for aim, targets in _RUNS.items():
        forced[:, aim] = _likeliest_runs(tables["hand"], np.where(is_chi, melds["low"], -1), targets)
        sets[:, aim] += forced[:, aim].sum(1) // 3
    start = np.zeros((len(tables), _COUNTS, len(_STATES)), np.float32)
    start[..., _STARTS] = (sets[..., None] == np.arange(5)) & open_to[..., None]
    start[..., _INDEX[0, 0, _PAIRS_ROW, 0]] = (sets == 0) * (np.arange(_COUNTS) != Aim.TOITOI) * _PAIRS_FACTOR
    return rules, forced, start


def _likeliest_runs(hand: Array, chi_lows: Array, targets: Array) -> Array:
    """Of the triples of runs, the one most in hand; as the kinds of its runs that are not melded."""
    done = (targets[..., None] == chi_lows[:, None, None]).any(-1)
    kinds = targets[..., None] + np.arange(3)
    held = np.where(done, 9, (hand[:, kinds] > 0).sum(-1)).sum(-1)
    best, rows = held.argmax(1), np.arange(len(hand))
    forced = np.zeros_like(hand)
    forced[rows[:, None, None], kinds[best]] = ~done[rows, best][..., None]
    return forced


def _moves(state: _State, kind: int) -> list[tuple[_State, int]]:
    """The states that one kind can lead to, each with the copies of it that this takes."""
    owed, later, sets, pairs = state
    if sets == _PAIRS_ROW:
        found = [(state, 0), ((0, 0, sets, pairs + 1), 2)]
    else:
        found = [
            ((later + runs, runs, sets + runs + triplet, pairs + pair), owed + runs + 3 * triplet + 2 * pair)
            for runs in range(3 if kind < EAST and kind % 9 < 7 else 1)
            for triplet, pair in ((0, 0), (1, 0), (0, 1))
        ]
    return [(target, copies) for target, copies in found if target in _INDEX and copies < len(_COPIES)]


def _steps() -> list[_Step]:
    steps, reached = [], {state for state in _STATES if state[0] == 0 and state[3] == 0}
    for kind in range(KINDS):
        moves = [(state, *move) for state in sorted(reached) for move in _moves(state, kind)]
        reached = {target for _, target, _ in moves}
        ends = np.array([(_INDEX[source], _INDEX[target], copies) for source, target, copies in moves]).T.copy()
        sizes = (len(_STATES), len(_STATES), len(_COPIES))
        sums = [(np.arange(size)[:, None] == end).astype(np.float32) for size, end in zip(sizes, ends, strict=True)]
        steps.append(_Step(*ends, *sums))
    return steps


def _draws() -> Array:
    """By Aim, unseen copies, copies held, a forced copy and copies wanted: the weight of drawing the difference."""
    table = np.zeros((_COUNTS, 5, 5, 2, len(_COPIES)), np.float32)
    for aim, unseen, held, forced, wanted in np.ndindex(table.shape):
        lacking = max(wanted + forced - held, 0)
        factor = _DRAW_FACTORS.get(aim, _DRAW_FACTOR)
        table[aim, unseen, held, forced, wanted] = comb(unseen, lacking) * factor**lacking
    return table


_STEPS, _DRAWS = _steps(), _draws()
