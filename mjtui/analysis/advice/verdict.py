"""The one verdict: how usual a choice is among strong players, times a factor that grows with its worth.

Worth alone would be rash, since it was fitted on the moves that were played and knows little of the others.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from mjtui.analysis.advice.model import (
    CALL_MODEL,
    DISCARD_MODEL,
    RIICHI_MODEL,
    CallInputs,
    call_logits,
    discard_inputs,
    discard_logits,
    option_inputs,
    riichi_logits,
)
from mjtui.analysis.advice.options import MOST_OPTIONS, Move, describe, latest
from mjtui.analysis.choices.situation import Situation
from mjtui.analysis.choices.survey import survey
from mjtui.analysis.danger.model import Estimate
from mjtui.analysis.models.network import load, sigmoid, softmax
from mjtui.analysis.models.snapshot import Array, snapshot
from mjtui.analysis.outcome.endings import chances
from mjtui.analysis.outcome.worth import Valuer, ron_ends_first
from mjtui.core.game.apply import apply
from mjtui.core.game.view import TableView

EVEN = 0.5
_RULED_OUT = -1e4
_AS_RISKY = 0.01
_LEADER_DECLARES = log(22 / 418)
"""The odds that the leader of the last round declares with a hand that has a yaku, counted in the fitting games.

Such hands are too few for the network, which lets a good wait outweigh a place that riichi cannot better.
"""


class Boldness(NamedTuple):
    """By kind of decision, the log odds that a gain of all that is in doubt brings. See scripts/tune_verdict.py."""

    discard: float
    riichi: float
    call: float


_IN_LAST_ROUND, _EARLIER = Boldness(discard=40, riichi=120, call=150), Boldness(discard=10, riichi=80, call=40)
_PLAIN_GAP, _STEEPER = 0.06, 100
"""Beyond this share of what is in doubt, a discard's shortfall costs so much more: no habit should outweigh it."""


@dataclass(frozen=True)
class Decision:
    """A view and the moves open in it, the pass first."""

    view: TableView
    moves: Sequence[Move]

    @property
    def outcomes(self) -> list[TableView]:
        return [apply(self.view, move) if move else self.view for move in self.moves]


class Discards(NamedTuple):
    """By table and choice."""

    usual: Array
    weight: Array
    usual_riichi: Array
    riichi: Array
    """The weight of declaring with that tile."""
    quiet: Array
    declared: Array
    """Rows of figures, without riichi and with it."""

    @property
    def figures(self) -> Array:
        """With riichi where that is advised."""
        return np.where(self.riichi[..., None] > EVEN, self.declared, self.quiet)


class Calls(NamedTuple):
    """By move, the pass first."""

    usual: Array
    weight: Array
    slots: Array
    """The discard that follows."""
    figures: Array


def situation(views: Sequence[TableView], danger: Estimate) -> Situation:
    """Positions at one table, which share one reading of it."""
    tables = np.concatenate([snapshot(view) for view in views])
    shared = Estimate(*(np.repeat(part[:1], len(views), axis=0) for part in danger))
    return Situation(tables, np.concatenate([survey(view) for view in views]), shared, views[0].rules.open_tanyao)


def boldness(valuer: Valuer) -> Boldness:
    """Habit is formed on the rounds in which points are all that matter, so it counts for less in the last."""
    return _IN_LAST_ROUND if valuer.standings.rounds_left <= 0 else _EARLIER


def weigh_discards(now: Situation, valuer: Valuer, just_happened: Array | None = None) -> Discards:
    """`just_happened` matters to a hand with nothing to throw."""
    may_riichi, tables, width = now.choices["may_riichi"], len(now.tables), now.legal.shape[1]
    again = np.flatnonzero(may_riichi.any(0))
    slots = np.tile(np.concatenate([np.arange(width), again]), (tables, 1))
    declares = np.broadcast_to((np.arange(slots.shape[1]) >= width) | valuer.view.me.declaring, slots.shape)
    shown, results = chances(now, slots, declares, np.zeros(tables) if just_happened is None else just_happened)
    figures = valuer.of_results(results)
    quiet, declared, usual_riichi = figures[:, :width], figures[:, :width].copy(), np.full((tables, width), _RULED_OUT)
    if again.size:
        declared[:, again] = figures[:, width:]
        (logits,) = load(RIICHI_MODEL).mean(lambda member: (riichi_logits(member, shown.figures[:, again]),))
        usual_riichi[:, again] = np.where(may_riichi[:, again], logits, _RULED_OUT)
        needless = _first_without_riichi(now, valuer.view)
        usual_riichi = np.where(needless, np.minimum(usual_riichi, _LEADER_DECLARES), usual_riichi)
    usual = discard_logits(load(DISCARD_MODEL), discard_inputs(now))
    beside = quiet[now.rows, usual.argmax(1)[:, None]]
    with_riichi, without = valuer.share(declared, beside), valuer.share(quiet, beside)
    riichi = sigmoid(usual_riichi + boldness(valuer).riichi * (with_riichi - without))
    shares = riichi * with_riichi + (1 - riichi) * without + _RULED_OUT * (~now.legal | _needlessly_dead(now))
    short = shares.max(1, keepdims=True) - shares
    against = boldness(valuer).discard * short + _STEEPER * np.maximum(short - _PLAIN_GAP, 0)
    weight = softmax(_trusted(usual, now) - against)
    return Discards(softmax(usual), weight, sigmoid(usual_riichi), riichi, quiet, declared)


def usual_calls(decisions: Sequence[Decision], after: Situation) -> Array:
    """By decision and move, as logits. `after` holds their outcomes, in order."""
    counts = np.array([len(decision.moves) for decision in decisions])
    legal = np.arange(max(MOST_OPTIONS, counts.max())) < counts[:, None]
    slots = (np.cumsum(counts) - counts)[:, None] + np.arange(legal.shape[1]) * legal
    hands, made = option_inputs(after, np.concatenate([describe(decision.moves) for decision in decisions]))
    logits: Array = call_logits(load(CALL_MODEL), CallInputs(hands[slots], made[slots], legal))
    return logits


def weigh_calls(decisions: Sequence[Decision], after: Situation, usual: Array, valuer: Valuer) -> list[Calls]:
    """A move is worth what the hand is after it and its best discard."""
    then = weigh_discards(after, valuer, np.concatenate([latest(describe(one.moves)) for one in decisions]))
    slots = then.weight.argmax(1)
    figures = then.figures[np.arange(len(slots)), slots]
    weighed, first = [], 0
    for decision, padded in zip(decisions, usual, strict=True):
        rows, logits = slice(first, first := first + len(decision.moves)), padded[: len(decision.moves)]
        weight = softmax(logits + boldness(valuer).call * valuer.share(figures[rows], figures[rows][logits.argmax()]))
        weighed.append(Calls(softmax(logits), weight, slots[rows], figures[rows]))
    return weighed


def _first_without_riichi(now: Situation, view: TableView) -> Array:
    """The choices after which any ron would end the game in first place."""
    least = now.choices["quiet_range"][..., 0] * (now.choices["with_yaku"] == now.choices["accepts"])
    return np.isin(least, [points for points in np.unique(least) if ron_ends_first(view, int(points))])


def _trusted(usual: Array, now: Situation) -> Array:
    """Habit never favours a dead wait, or a tile that makes its thrower liable. The logs hold too few of either."""
    rare = (now.shanten == 0) & (now.live == 0) | (now.at(now.danger.liable.sum(1)) > 0)
    capped: Array = np.minimum(usual, np.where(rare, _RULED_OUT, usual).max(1, keepdims=True))
    return capped


def _needlessly_dead(now: Situation) -> Array:
    """The choices that wait on nothing, where a live wait can be had for no more risk."""
    tenpai = now.shanten == 0
    least = np.where(tenpai & (now.live > 0), now.deal_in, np.inf).min(1, keepdims=True)
    dead: Array = tenpai & (now.live == 0) & (least <= now.deal_in + _AS_RISKY)
    return dead
