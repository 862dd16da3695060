"""What the danger networks are shown of one opponent. Every function takes a batch."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mjtui.analysis.danger.shapes import BY_ROLE, ROLES, ways_to_hold
from mjtui.analysis.models.snapshot import (
    CHI,
    CLOSED_KAN,
    DEPTH,
    FROM_DRAW,
    FROM_HAND,
    IS_HONOUR,
    IS_ORPHAN,
    NO_KIND,
    POURED,
    SLOTS,
    SUIT,
    UNMARKED,
    Array,
    bits,
    columns,
    melded,
    neighbours,
    one_hot,
    padded,
    yakuhai,
)
from mjtui.analysis.models.standing import standing
from mjtui.core.tiles import EAST, KINDS, NORTH

_SLOT = np.arange(SLOTS)
_LATEST = 7
_NEVER = np.int16(999)
_DEPTH = np.append(DEPTH, -1)
_SUJI = neighbours(range(-3, 4, 6))
_IN_SUIT = one_hot(SUIT, 4).astype(np.float32)


class Signs(NamedTuple):
    """The inputs for a batch of opponents."""

    overall: Array
    nearby: Array
    """By kind: what matters to its neighbours too."""
    own: Array
    """By kind: what matters to it alone."""
    ways: Array
    """By wait shape."""


@dataclass(frozen=True)
class Opponents:
    """One opponent of each table, with their pond by slot."""

    tables: Array
    places: Array
    state: Array
    pond: Array
    melds: Array
    kinds: Array
    """NO_KIND for gaps and empty slots."""
    free: Array
    """The slots filled while they still had a choice: up to the riichi discard."""
    from_hand: Array
    melded: Array
    yakuhai: Array
    first_thrown: Array
    """By seat and kind, the order of its first discard."""

    @property
    def meld_count(self) -> Array:
        count: Array = (self.melds["type"] > 0).sum(1)
        return count

    def at_slots(self, by_kind: Array) -> Array:
        return np.take_along_axis(padded(by_kind), self.kinds, axis=1)


def opponents(tables: Array, places: Array) -> Opponents:
    rows = np.arange(len(tables))
    state, pond, melds = (tables[field][rows, places] for field in ("seats", "ponds", "melds"))
    filled = state["discards"][:, None] > _SLOT
    free = filled & (np.cumsum(pond["riichi"], axis=1) - pond["riichi"] == 0)
    return Opponents(
        tables,
        places,
        state,
        pond,
        melds,
        kinds=np.where(filled, pond["kind"], NO_KIND).astype(np.intp),
        free=free,
        from_hand=free & (pond["mark"] == FROM_HAND),
        melded=melded(melds),
        yakuhai=yakuhai(tables["round"]["wind"], state["wind"]),
        first_thrown=_thrown_at(tables, np.ones((1, 1, 1), bool)),
    )


def signs(them: Opponents) -> Signs:
    ways = ways_to_hold(them.tables["unseen"], bits(them.state["safe"]), them.meld_count)
    return Signs(overall(them), _nearby(them), _own(them, ways), ways)


def overall(them: Opponents) -> Array:
    """The story of the pond, the melds and the table."""
    state, tables, rows = them.state, them.tables, np.arange(len(them.tables))
    story = _story(them)
    latest = them.free.sum(1)[:, None] - 1 - np.arange(_LATEST)
    by_suit = one_hot(np.where(them.kinds == NO_KIND, -1, them.kinds // 9), 3) & them.free[..., None]
    others = (tables["seats"]["riichi"].sum(1) - state["riichi"], (tables["melds"]["type"] > 0).sum((1, 2)) / 4)
    return columns(
        (len(tables),),
        (story[rows[:, None], latest] * (latest >= 0)[..., None]).reshape(len(tables), -1),
        story.sum(1) / 4,
        (story * them.from_hand[..., None]).sum(1) / 3,
        story[:, :3].sum(1) / 2,
        story[:, :6].sum(1) / 3,
        np.sort(by_suit.sum(1), axis=1) / 3,
        np.sort(by_suit[:, :6].sum(1), axis=1) / 2,
        (them.free & (_later(them.from_hand) == 0) & (them.pond["mark"] == FROM_DRAW)).sum(1) / 3,
        one_hot(state["discards"] // 2, 9),
        state["discards"] / 9,
        them.free.sum(1) / 9,
        tables["round"]["wall"] / 35,
        tables["round"]["wall"] < 8,
        state["riichi"],
        state["ippatsu"],
        state["norths"] / 2,
        state["norths"] * tables["dora"][:, NORTH] / 2,
        tables["dora"].sum(1) / 2,
        *others,
        _meld_summary(them),
        standing(tables, them.places),
    )


def _story(them: Opponents) -> Array:
    """Each free discard: what it was, where it came from, and whether it was pushed through a riichi."""
    pond, kinds = them.pond, them.kinds
    repeats = ((kinds[:, :, None] == kinds[:, None, :]) & (_SLOT[:, None] > _SLOT)).any(2) & (kinds != NO_KIND)
    story = columns(
        kinds.shape,
        one_hot(_DEPTH[kinds], 6),
        kinds == NO_KIND,
        pond["mark"] == FROM_HAND,
        pond["mark"] == FROM_DRAW,
        them.at_slots(them.tables["dora"]) + pond["red"],
        them.at_slots(them.yakuhai),
        them.at_slots(IS_HONOUR * (them.tables["unseen"] + them.tables["hand"] >= 3)),
        them.at_slots(_flush_suit(them)),
        repeats,
        _after_call(them),
        *_pushes(them),
    )
    chosen: Array = story * them.free[..., None]
    return chosen


def _pushes(them: Opponents) -> tuple[Array, Array, Array]:
    """Of the discards made against somebody's riichi: the safe ones, the suji and honours, and the rest."""
    ponds, rows = them.tables["ponds"], np.arange(len(them.tables))
    declared = np.where(ponds["riichi"], ponds["order"], _NEVER).min(2)
    declared[rows, them.places] = _NEVER
    first, since = declared.argmin(1), declared.min(1)
    passed = _thrown_at(them.tables, ponds["order"] > since[:, None, None]).min(1)
    safe_from = np.minimum(passed, them.first_thrown[rows, first])
    suji_from = padded(safe_from)[:, _SUJI].max(2)
    order = them.pond["order"]
    against = (order > since[:, None]) & (them.kinds != NO_KIND)
    safe, suji = them.at_slots(safe_from) < order, them.at_slots(suji_from) < order
    return against & safe, against & ~safe & suji, against & ~safe & ~suji


def _meld_summary(them: Opponents) -> Array:
    melds, tiles, count = them.melds, them.melded, them.meld_count
    since = np.where(count > 0, them.state["discards"] - melds["turn"].max(1), -1)
    after_last = (melds["turn"].max(1)[:, None] < _SLOT) & (count > 0)[:, None]
    called = np.where(melds["type"] == CHI, melds["called"] - melds["low"], -1)
    two_sided = ((called == 0) & (melds["low"] % 9 < 6)) | ((called == 2) & (melds["low"] % 9 > 0))
    return columns(
        (len(melds),),
        one_hot(count - 1, 4),
        one_hot(melds["type"] - 1, CLOSED_KAN).sum(1),
        two_sided.sum(1),
        one_hot(since, 4),
        np.maximum(since, 0) / 5,
        melds["turn"][:, 0] / 6,
        melds["turn"].max(1) / 6,
        (after_last & them.from_hand).sum(1) / 2,
        ((tiles >= 3) * them.yakuhai).sum(1),
        ((tiles >= 3) & IS_HONOUR & (them.yakuhai == 0)).sum(1),
        ((tiles * them.tables["dora"]).sum(1) + melds["red"].sum(1)) / 2,
        (count > 0) & ~(tiles * IS_ORPHAN).any(1),
        _flush_suit(them).any(1) * count / 2,
    )


def _nearby(them: Opponents) -> Array:
    tables, pond, free = them.tables, them.pond, them.free
    maybe_from_hand = them.from_hand | (free & (pond["mark"] == UNMARKED))
    depth = _DEPTH[them.kinds]
    middles = np.cumsum(free & (depth >= 2) & (depth < 5), axis=1)
    spare = maybe_from_hand & ((depth == 0) | (depth == 5))
    by_slot = columns(
        free.shape,
        free,
        free * np.exp(-_SLOT / 5),
        free * np.exp(-_later(free) / 3),
        them.from_hand,
        them.from_hand * 0.5 ** _later(them.from_hand),
        maybe_from_hand * np.minimum(middles, 4) / 4,
        free * np.minimum(_later(spare), 3) / 3,
        (pond["riichi"] & maybe_from_hand) | _after_call(them),
        pond["red"] & free,
    )
    thrown = one_hot(them.kinds, KINDS).astype(np.float32).transpose(0, 2, 1) @ by_slot
    unseen = tables["unseen"]
    shown = (unseen / 4, tables["hand"] / 2, bits(them.state["safe"]), _passed_since_change(them))
    return columns(unseen.shape, thrown, *shown, them.melded > 0, tables["dora"], np.ones((1, 1)))


def _own(them: Opponents, ways: Array) -> Array:
    unseen = them.tables["unseen"]
    by_role = (ways @ BY_ROLE).reshape(-1, KINDS, ROLES)
    thrown = (one_hot(them.kinds, KINDS) & them.free[..., None]).sum(1, dtype=np.float32)
    return columns(
        unseen.shape,
        one_hot(DEPTH, 6)[None],
        one_hot(unseen, 4),
        np.log1p(by_role) / 2,
        them.yakuhai,
        (np.arange(KINDS) == NORTH) * (them.tables["round"]["players"] == 3)[:, None],
        (SUIT == 0) * (them.tables["round"]["players"] == 3)[:, None],
        ~bits(them.tables["seen_reds"])[:, np.minimum(SUIT, 2) * 9 + 4] & ~IS_HONOUR,
        (thrown @ _IN_SUIT)[:, SUIT] / 3,
        (them.melded @ _IN_SUIT)[:, SUIT] / 3,
        _flush_suit(them) * them.meld_count[:, None] / 2,
        them.first_thrown.min(1) < _NEVER,
    )


def _passed_since_change(them: Opponents) -> Array:
    """The kinds that others have thrown since this hand last may have changed."""
    pond = them.pond
    changed = them.free & (pond["mark"] != FROM_DRAW)
    since = np.where(changed, np.where(pond["order"] == POURED, _NEVER, pond["order"]), 0).max(1)
    passed: Array = _thrown_at(them.tables, them.tables["ponds"]["order"] > since[:, None, None]).min(1) < _NEVER
    return passed


def _thrown_at(tables: Array, counted: Array) -> Array:
    """By seat and kind, the order of its first discard among the counted slots."""
    ponds = tables["ponds"]
    kinds = np.where(counted & (tables["seats"]["discards"][..., None] > _SLOT), ponds["kind"], NO_KIND)
    first = np.full((len(tables), 4, KINDS + 1), _NEVER)
    np.minimum.at(first.reshape(-1), _cells(kinds), ponds["order"].astype(int).reshape(-1))  # slow if types differ
    return first[..., :KINDS]


def _cells(kinds: Array) -> Array:
    ponds = np.arange(kinds.size // SLOTS)[:, None]
    cells: Array = (ponds * (KINDS + 1) + kinds.reshape(-1, SLOTS)).reshape(-1)
    return cells


def _flush_suit(them: Opponents) -> Array:
    """The kinds of the one suit that all their numbered melds are in, if there is one."""
    suits = them.melded[:, :EAST].reshape(-1, 3, 9).any(2)
    only: Array = padded(suits & (suits.sum(1) == 1)[:, None])[:, SUIT]
    return only


def _after_call(them: Opponents) -> Array:
    after: Array = (them.melds["turn"].max(1)[:, None] == _SLOT) & (them.meld_count > 0)[:, None] & them.free
    return after


def _later(slots: Array) -> Array:
    """For each slot, how many later ones are set."""
    later: Array = (slots.sum(1)[:, None] - np.cumsum(slots, axis=1)).astype(np.float32)
    return later
