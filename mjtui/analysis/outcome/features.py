"""What the outcome network is shown: the hand that a choice leaves, and the table.

It sees neither the drawn tile nor the one thrown, so a hand is judged the same however it came about.
"""

from typing import NamedTuple

import numpy as np

from mjtui.analysis.choices.situation import Situation
from mjtui.analysis.choices.ways import Aim
from mjtui.analysis.danger.model import TYPICAL_POINTS
from mjtui.analysis.models.network import Tensor
from mjtui.analysis.models.snapshot import (
    DEPTH,
    IS_HONOUR,
    IS_ORPHAN,
    KIND,
    NO_KIND,
    Array,
    bits,
    columns,
    melded,
    neighbours,
    one_hot,
    padded,
)
from mjtui.analysis.models.standing import standing
from mjtui.analysis.outcome.sizes import SIZES, base_of, nearest
from mjtui.core.tiles import FIVES, KINDS

REPLACEMENT, OWN_DISCARD = 0, 4
"""What has just happened. Between them come the places of those whose discard was let go."""
RIICHI_COLUMNS = len(SIZES) + 2
"""The last columns of `figures`, which change when riichi is declared. The very last says whether the seat is in it."""

_SUJI = neighbours(range(-3, 4, 6))
_SAFEST = 4
_USUAL_RON = 3900


class OutcomeInputs(NamedTuple):
    figures: Tensor
    anchors: Tensor
    """By seat and size, side by side: the chances of what a ron of theirs would be as things stand."""
    possible: Tensor
    """Whether the own ron, the own tsumo and a later riichi can happen, and whether there is a fourth player."""


class _Left(NamedTuple):
    """By table and slot, the hand that is left."""

    choice: Array
    hand: Array
    pond: Array
    riichi: Array
    accepts: Array
    """The unseen copies of each useful kind."""

    @property
    def live(self) -> Array:
        live: Array = self.accepts.sum(2)
        return live

    @property
    def tenpai(self) -> Array:
        tenpai: Array = self.choice["shanten"] == 0
        return tenpai

    @property
    def furiten(self) -> Array:
        furiten: Array = self.tenpai & (bits(self.choice["accepts"]) & self.pond).any(2)
        return furiten


def outcome_inputs(now: Situation, slots: Array, declares: Array, latest: Array) -> OutcomeInputs:
    """`slots` picks some choices of each table and `declares` adds riichi to them. `latest` is by table."""
    tables, choice = now.tables, now.choices[now.rows, slots]
    thrown = one_hot(choice["kind"], KINDS) & choice["legal"][..., None]
    riichi = declares | tables["seats"]["riichi"][:, :1]
    accepts = (bits(choice["accepts"]) * tables["unseen"][:, None]).astype(np.float32)
    left = _Left(choice, tables["hand"][:, None] - thrown, now.own_pond[:, None] | thrown, riichi, accepts)
    latest = np.where(choice["kind"] == NO_KIND, latest[:, None], OWN_DISCARD)
    table = columns((len(tables),), *_opponents(now), *_table(now))[:, None]
    own = (*_speed(now, slots, left), *_value(now, slots, left), *_wait(now, left), *_defence(now, left))
    dealer = tables["seats"]["wind"] == 0
    sizes = _own_sizes(left, dealer[:, :1])
    with_riichi = (sizes * left.tenpai[..., None], declares, riichi)
    figures = columns(slots.shape, *own, one_hot(latest, OWN_DISCARD), table, *with_riichi)

    theirs = one_hot(nearest(base_of(_prices(now), dealer[:, 1:])), len(SIZES))
    anchors = columns(slots.shape, sizes, theirs.reshape(len(tables), 1, -1))
    dead, closed = riichi & (left.live == 0), ~now.is_open[:, None]
    four = (tables["round"]["players"] == 4)[:, None]
    return OutcomeInputs(
        figures, anchors, columns(slots.shape, ~dead & ~(riichi & left.furiten), ~dead, closed & ~riichi, four)
    )


def _own_sizes(left: _Left, dealer: Array) -> Array:
    """The cheapest wait and the dearest, in the shares that give their mean. A hand with no yaku will need riichi."""
    choice = left.choice
    quiet = ~left.riichi & (choice["quiet_value"] > 0)
    mean = np.where(quiet, choice["quiet_value"], choice["value"])
    ends = np.where(quiet[..., None], choice["quiet_range"], choice["range"])
    dear = ((mean - ends[..., 0]) / np.maximum(ends[..., 1] - ends[..., 0], 1))[..., None]
    sizes = one_hot(nearest(base_of(np.where(ends > 0, ends, _USUAL_RON), dealer[..., None])), len(SIZES))
    mixed: Array = sizes[..., 0, :] * (1 - dear) + sizes[..., 1, :] * dear
    return mixed


def _speed(now: Situation, slots: Array, left: _Left) -> list[Array]:
    shanten, live, tables = left.choice["shanten"], left.live, now.tables
    ways, steps = now.ways_after[now.rows, slots], one_hot(np.minimum(shanten, 4), 5)
    log_ways = np.log(ways[..., : Aim.YAKUHAI] + 1e-12) / 4 + 1.5
    free = 1 - np.minimum(now.danger.holds.sum(1) / np.maximum(tables["unseen"], 1), 1)
    draws = (tables["round"]["wall"] / tables["round"]["players"])[:, None]
    return [
        steps,
        steps[..., :3] * np.log1p(live)[..., None] / 2,
        steps[..., :3] * -np.expm1(-live * draws / 100)[..., None] * 2,
        steps[..., 1:3] * log_ways[..., :1],
        live / 30,
        np.log1p((left.accepts * free[:, None]).sum(2)) / 2,
        (left.accepts * (left.hand == 2)).sum(2) / 4,
        (left.accepts * left.pond).sum(2) / (live + 1),
        log_ways,
        (left.hand >= 2).sum(2) / 3,
        (left.hand * IS_ORPHAN).sum(2) / 5,
        ((left.hand > 0) & IS_ORPHAN).sum(2) > 9,
    ]


def _value(now: Situation, slots: Array, left: _Left) -> list[Array]:
    """Dora count by how likely they are to be in the winning hand, and not by how many are held."""
    ways, han = now.ways_after[now.rows, slots] + 1e-30, now.likely_han[now.rows, slots]
    shares, melds = now.shares[now.rows, slots][..., Aim.YAKUHAI :], now.tables["melds"][:, 0]
    tiles, value_tiles, is_open = left.hand + melded(melds)[:, None], now.yakuhai[:, None], now.is_open[:, None]
    with_yaku = np.minimum(shares.sum(2), 1)
    return [
        np.sqrt(shares),
        shares**2,
        is_open * np.log(with_yaku + 1e-3) / 3,
        np.log(ways[..., Aim.ANY] * np.where(is_open, with_yaku, 1) + 1e-12) / 4 + 1.5,
        np.log(ways[..., Aim.VALUE] / ways[..., Aim.ANY]).clip(-2, 10) / 3,
        (han[..., None] - np.arange(5)).clip(0, 1),
        han / 3,
        (left.accepts * now.tables["dora"][:, None]).sum(2) / (left.live + 1) * 2,
        ((tiles >= 3) * value_tiles).sum(2),
        ((tiles == 2) * value_tiles * now.tables["unseen"][:, None]).sum(2) / 2,
        ((tiles == 1) * value_tiles * (now.tables["unseen"][:, None] > 1)).sum(2) / 2,
        is_open,
        one_hot((melds["type"] > 0).sum(1) - 1, 4)[:, None],
    ]


def _wait(now: Situation, left: _Left) -> list[Array]:
    choice, tables, danger = left.choice, now.tables, now.danger
    waits = left.accepts * left.tenpai[..., None]
    live, by_ron = waits.sum(2), waits * bits(choice["with_yaku"]) * ~left.furiten[..., None]
    suji = (padded(left.pond)[..., _SUJI] | (_SUJI == NO_KIND)).all(3)
    passes = (bits(tables["seats"]["safe"][:, 1:]) * danger.tenpai[..., None]).sum(1)
    reds = ~bits(tables["seen_reds"]) & np.isin(KIND, FIVES)
    by_table = (one[:, None] for one in (tables["dora"], passes, reds))
    types = (IS_HONOUR, IS_ORPHAN, DEPTH <= 1, DEPTH == 2, suji, *by_table)
    gaps = tables["seats"]["score"][:, 1:] - tables["seats"]["score"][:, :1]
    to_pass = np.where(tables["seats"]["present"][:, 1:] & (gaps >= 0), gaps, 50_000).min(1)[:, None]
    last = left.tenpai * (tables["round"]["left"] == 0)[:, None]
    return [
        np.minimum(live, 12) / 6,
        left.tenpai & (live == 0),
        left.furiten,
        np.log1p(by_ron.sum(2)) / 2,
        left.tenpai & (choice["value"] == 0),
        left.tenpai & (choice["quiet_value"] == 0),
        *(np.log1p(choice[name] / 1000) for name in ("value", "quiet_value")),
        *(last * np.tanh((choice[name] - to_pass) / 3000) for name in ("value", "quiet_value")),
        *((waits * wait_type).sum(2) / (live + 1e-3) for wait_type in types),
    ]


def _defence(now: Situation, left: _Left) -> list[Array]:
    """How long the hand could fold, and what pushing it would risk."""
    danger, held = now.danger, left.hand.astype(np.float32)
    risk, later = danger.deal_in.sum(1), danger.wins.mean(1)
    unneeded = (left.hand > 0) * (1 - now.ways.uses.sum(2))[:, None].clip(0)
    safe_held = np.minimum(held @ (danger.wins < 0.015).transpose(0, 2, 1), 4)
    unseen = now.tables["unseen"]
    return [
        *(np.sqrt(np.sort(np.where(held > 0, one[:, None], 0.3), axis=2)[..., :_SAFEST]) * 4 for one in (risk, later)),
        safe_held / 3,
        safe_held * danger.tenpai[:, None] / 2,
        *(np.sqrt((tiles * one[:, None]).sum(2)) * 2 for one in (risk, later) for tiles in (unneeded, held / 4)),
        np.sqrt((risk * unseen).sum(1) / (unseen.sum(1) + 1))[:, None] * 4,
    ]


def _prices(now: Situation) -> Array:
    wins = now.danger.wins + 1e-9
    prices: Array = (wins * now.danger.points).sum(2) / wins.sum(2)
    return prices


def _opponents(now: Situation) -> list[Array]:
    danger, them, unseen = now.danger, now.tables["seats"][:, 1:], now.tables["unseen"]
    return [
        *danger.distance[..., :3].transpose(2, 0, 1),
        np.sort(danger.tenpai, axis=1),
        them["riichi"],
        them["ippatsu"],
        np.log(_prices(now) / TYPICAL_POINTS + 1e-3).clip(-2, 2),
        danger.tenpai * (danger.wins * unseen[:, None]).sum(2) / 4,
        (now.tables["melds"]["type"][:, 1:] > 0).sum(2) / 2,
    ]


def _table(now: Situation) -> list[Array]:
    tables, seats, wall = now.tables, now.tables["seats"], now.tables["round"]["wall"]
    gaps = (seats["score"][:, 1:] - seats["score"][:, :1]) * seats["present"][:, 1:]
    return [
        wall / 35,
        *(np.exp(-wall / scale) for scale in (3, 8, 20)),
        wall < tables["round"]["players"],
        seats["ippatsu"][:, 0],
        tables["dora"].sum(1) / 2,
        standing(tables, np.zeros(len(tables), np.intp)),
        np.tanh(gaps / 15_000),
        one_hot(seats["wind"][:, 0] - 1, 3),
        (tables["ponds"]["kind"] == NO_KIND).sum((1, 2)) / (seats["discards"].sum(1) + 1),
    ]
