"""The encoder's part for the ponds and melds: what they say of each opponent."""

from typing import NamedTuple

import numpy as np

from mjtui.analysis.model.arrays import (
    DEPTH,
    IN_SUIT,
    IS_FIVE,
    IS_HONOUR,
    IS_ORPHAN,
    NO_KIND,
    SUIT,
    VALUE_HAN,
    Array,
    bits,
    columns,
    neighbours,
    one_hot,
    padded,
)
from mjtui.analysis.model.shapes import ways_to_hold
from mjtui.analysis.model.snapshot import FROM_DRAW, FROM_HAND, PLACES, POURED, SLOTS, Verb, melded
from mjtui.core.tiles import EAST, KINDS, NORTH

SUJI = neighbours(range(-3, 4, 6))[:KINDS]
THROWN, EARLY, RECENT, FROM_HAND_LATELY = range(4)
"""The first planes of `PondInputs.planes`."""

_SLOT = np.arange(SLOTS)
_LATEST = 7
_NEVER = np.int16(999)
_DEPTH = np.append(DEPTH, -1).astype(np.int8)
_HALVING = np.float32(0.5) ** np.arange(SLOTS + 1, dtype=np.float32)
_FAR = 40_000.0


class PondInputs(NamedTuple):
    """What several parts of the encoder need, by table and place."""

    planes: Array
    """By kind, measures of how it was thrown."""
    melded: Array
    safe: Array
    yakuhai: Array
    standing: Array


class Signs(NamedTuple):
    """The network's inputs for reading opponents, by table and opponent."""

    overall: Array
    suits: Array
    """By suit, rank and plane. The honours are a fourth suit."""
    suit_facts: Array
    mirrored: Array
    """By suit: it is read from nine down, so that ponds which mirror each other are read alike."""
    ways: Array
    """By wait shape."""


class _Slots(NamedTuple):
    """The ponds by table, place and slot."""

    kind: Array
    order: Array
    red: Array
    riichi: Array
    free: Array
    """Thrown while the player still had a choice: up to the riichi discard."""
    from_hand: Array
    from_draw: Array
    after_call: Array
    cell: Array
    """The discard's index in a flat array by table, place and kind or NO_KIND."""

    def at(self, by_kind: Array) -> Array:
        """From a figure by table, place and kind, that of each discard."""
        spread: Array = np.broadcast_to(padded(by_kind), (*self.kind.shape[:2], KINDS + 1))
        return spread.take(self.cell)

    def first_thrown(self, counted: Array) -> Array:
        """By table, place and kind, the order of its first discard among those counted."""
        first = np.full((*self.kind.shape[:2], KINDS + 1), _NEVER)
        np.minimum.at(first.reshape(-1), self.cell.ravel(), np.where(counted, self.order, _NEVER).ravel())
        return first[..., :KINDS]


def encode_ponds(tables: Array) -> tuple[PondInputs, Signs]:
    slots, seats = _slots(tables), tables["seats"]
    value_tiles = VALUE_HAN[seats["wind"], tables["round"]["wind"][:, None]]
    ponds = PondInputs(_planes(slots), melded(tables["melds"]), bits(seats["safe"]), value_tiles, _standing(tables))
    meld_count = (tables["melds"]["verb"] > 0).sum(2)
    by_suit = ponds.melded[..., :EAST].reshape(-1, PLACES, 3, 9).any(3)
    flush_suit = padded(by_suit & (by_suit.sum(2, keepdims=True) == 1))
    overall = columns(
        seats.shape,
        *_pond_summary(tables, slots, _story(tables, slots, ponds, flush_suit[..., SUIT])),
        *_meld_summary(tables, slots, ponds, meld_count, flush_suit),
        ponds.standing,
    )
    suits = _suits(tables, slots, ponds)
    no_runs = (np.arange(4) == 0) & (tables["round"]["players"] == 3)[:, None, None]
    flush = (flush_suit * meld_count[..., None] / 2)[:, 1:]
    suit_facts = columns(flush.shape, (np.arange(4) == 3)[None, None], no_runs, flush)
    mirrored = (suits[..., THROWN] + suits[..., EARLY]) @ np.arange(-4, 5, dtype=np.float32) > 0.01
    ways = ways_to_hold(tables["unseen"], ponds.safe[:, 1:], meld_count[:, 1:])
    return ponds, Signs(np.ascontiguousarray(overall[:, 1:]), suits, suit_facts, mirrored & (np.arange(4) < 3), ways)


def _slots(tables: Array) -> _Slots:
    ponds, melds = tables["ponds"], tables["melds"]
    kind, mark, riichi = (np.ascontiguousarray(ponds[name]) for name in ("kind", "mark", "riichi"))
    declared = np.where(riichi.any(2), riichi.argmax(2), SLOTS)
    free = np.minimum(tables["seats"]["discards"], declared + 1)[..., None] > _SLOT
    last_call = np.where(melds["verb"][..., 0] > 0, melds["turn"].max(2), -1)
    return _Slots(
        kind,
        ponds["order"].astype(np.int16),
        ponds["red"] & free,
        riichi,
        free,
        from_hand=free & (mark == FROM_HAND),
        from_draw=free & (mark == FROM_DRAW),
        after_call=free & (last_call[..., None] == _SLOT),
        cell=np.arange(len(tables) * PLACES).reshape(-1, PLACES, 1) * (KINDS + 1) + kind,
    )


def _planes(slots: _Slots) -> Array:
    free, depth = slots.free, _DEPTH.take(slots.kind)
    maybe_from_hand = free & ~slots.from_draw
    middles = np.cumsum(free & (depth >= 2) & (depth < 5), axis=2, dtype=np.int8)
    spare = maybe_from_hand & ((depth == 0) | (depth == 5))
    by_slot = columns(
        free.shape,
        free,
        free * np.exp(-_SLOT / 5, dtype=np.float32),
        free * np.sqrt(_HALVING).take(_later(free)),
        slots.from_hand * _HALVING.take(_later(slots.from_hand)),
        slots.from_hand,
        maybe_from_hand * np.minimum(middles, 4) * np.float32(1 / 4),
        free * np.minimum(_later(spare), 3) * np.float32(1 / 3),
        (slots.riichi & maybe_from_hand) | slots.after_call,
        slots.red,
    )
    thrown = np.zeros((*free.shape[:2], KINDS + 1, SLOTS), np.float32)
    thrown.reshape(-1)[slots.cell * SLOTS + _SLOT] = 1
    planes: Array = thrown[:, :, :KINDS] @ by_slot
    return planes


def _suits(tables: Array, slots: _Slots, ponds: PondInputs) -> Array:
    unseen, safe = tables["unseen"][:, None], ponds.safe[:, 1:]
    changed = slots.free & ~slots.from_draw
    last_change = np.where(changed, np.where(slots.order == POURED, _NEVER, slots.order), 0).max(2)
    last_thrown = -slots._replace(order=-slots.order).first_thrown(slots.kind != NO_KIND).min(1)
    planes = columns(
        safe.shape,
        ponds.planes[:, 1:],
        unseen * np.float32(1 / 4),
        unseen <= 1,
        tables["hand"][:, None] * np.float32(1 / 2),
        safe,
        last_thrown[:, None] > last_change[:, 1:, None],  # it has passed since the hand last may have changed
        last_thrown[:, None] > -_NEVER,
        ponds.melded[:, 1:] > 0,
        tables["dora"][:, None],
        ponds.yakuhai[:, 1:] + (~bits(tables["round"]["seen_reds"]) & IS_FIVE)[:, None],
    )
    suits = np.zeros((*safe.shape[:2], 36, planes.shape[-1]), np.float32)
    suits[:, :, :KINDS] = planes
    return suits.reshape(*safe.shape[:2], 4, 9, -1)


def _story(tables: Array, slots: _Slots, ponds: PondInputs, in_flush_suit: Array) -> Array:
    """Each discard: what it was, where it came from, and whether it was pushed through a riichi."""
    known = slots.kind != NO_KIND
    first = slots.first_thrown(known)
    live_honour = IS_HONOUR & (tables["unseen"] + tables["hand"] >= 3)
    return columns(
        known.shape,
        one_hot(_DEPTH.take(slots.kind), 6),
        ~known,
        slots.from_hand,
        slots.from_draw,
        slots.at(tables["dora"][:, None]) + slots.red,
        slots.at(ponds.yakuhai),
        slots.at(live_honour[:, None]),
        slots.at(in_flush_suit),
        known & (slots.at(first) < slots.order),
        slots.after_call,
        *_pushes(slots, first, known),
    )


def _pushes(slots: _Slots, first: Array, known: Array) -> tuple[Array, Array, Array]:
    """Of the discards made against the first riichi: the safe ones, the suji and honours, and the rest."""
    declared = np.where(slots.riichi, slots.order, _NEVER).min(2)
    against = known & (slots.order > declared.min(1)[:, None, None])
    safe_from = np.minimum(slots.first_thrown(against).min(1), first[np.arange(len(first)), declared.argmin(1)])
    suji_from = padded(safe_from)[:, SUJI].max(2)
    safe, suji = (slots.at(since[:, None]) < slots.order for since in (safe_from, suji_from))
    return against & safe, against & ~safe & suji, against & ~safe & ~suji


def _pond_summary(tables: Array, slots: _Slots, story: Array) -> list[Array]:
    seats, now, free = tables["seats"], tables["round"], slots.free
    count = free.sum(2)
    sums = columns(
        free.shape,
        one_hot(count[..., None] - 1 - _SLOT, _LATEST),
        free / np.float32(4),
        slots.from_hand / np.float32(3),
        free * (_SLOT < 3) / np.float32(2),
        free * (_SLOT < 6) / np.float32(3),
    )
    by_suit = one_hot(np.where(free, slots.kind // 9, -1), 3)
    return [
        (sums.swapaxes(2, 3) @ story).reshape(*seats.shape, -1),
        np.sort(by_suit.sum(2, dtype=np.int8), axis=2) / 3,
        np.sort(by_suit[:, :, :6].sum(2, dtype=np.int8), axis=2) / 2,
        (slots.from_draw & (_later(slots.from_hand) == 0)).sum(2) / 3,
        one_hot(seats["discards"] // 2, 9),
        seats["discards"] / 9,
        count / 9,
        now["wall"][:, None] / 35,
        now["wall"][:, None] < 8,
        seats["riichi"],
        seats["ippatsu"],
        seats["norths"] / 2,
        seats["norths"] * tables["dora"][:, NORTH, None] / 2,
        np.maximum(tables["dora"].sum(1, keepdims=True) - 1, 0) / 2,
        (tables["dora"] * tables["unseen"]).sum(1, keepdims=True) / 4,
        seats["riichi"].sum(1, keepdims=True) - seats["riichi"],
        (tables["melds"]["verb"] > 0).sum((1, 2))[:, None] / 4,
    ]


def _meld_summary(tables: Array, slots: _Slots, ponds: PondInputs, count: Array, flush_suit: Array) -> list[Array]:
    melds, tiles = tables["melds"], ponds.melded
    last_call = melds["turn"].max(2)
    since = np.where(count > 0, tables["seats"]["discards"] - last_call, -1)
    after_last = (last_call[..., None] < _SLOT) & (count > 0)[..., None]
    called = np.where(melds["verb"] == Verb.CHI, melds["called"] - melds["low"], -1)
    two_sided = ((called == 0) & (melds["low"] % 9 < 6)) | ((called == 2) & (melds["low"] % 9 > 0))
    honour_sets, value_han = tiles[..., EAST:] >= 3, ponds.yakuhai[..., EAST:]
    return [
        one_hot(count - 1, 4),
        one_hot(melds["verb"] - 1, Verb.CLOSED_KAN).sum(2),
        two_sided.sum(2),
        one_hot(since, 4),
        np.maximum(since, 0) / 5,
        melds["turn"][..., 0] / 6,
        last_call / 6,
        (after_last & slots.from_hand).sum(2) / 2,
        (honour_sets * value_han).sum(2),
        (honour_sets & (value_han == 0)).sum(2),
        ((tiles * tables["dora"][:, None]).sum(2) + melds["red"].sum(2)) / 2,
        (count > 0) & ~tiles[..., IS_ORPHAN].any(2),
        flush_suit.any(2) * count / 2,
        ((ponds.planes[..., THROWN] @ IN_SUIT) * flush_suit).sum(2) / 2,
    ]


def _standing(tables: Array) -> Array:
    """By table and place: the rank by score, the gaps up and down, and how near the game is to its end."""
    seats, now = tables["seats"], tables["round"]
    scores = seats["score"] - seats["seat"]  # ties go to the earlier seat
    gaps = (scores[:, None] - scores[..., None]) * seats["present"][:, None]
    above, below = gaps > 0, gaps < 0
    margins = np.stack(
        [np.where(above, gaps, _FAR).min(2), np.where(below, -gaps, _FAR).min(2), gaps.max(2), -gaps.min(2)], axis=2
    )
    rank = one_hot(np.where(below.any(2), above.sum(2), PLACES - 1), PLACES)
    left = now["left"][:, None]
    urgency = (1 / (1 + left.astype(np.float32)))[..., None]
    return columns(
        seats.shape,
        rank,
        rank * urgency,
        np.tanh(margins / 20_000),
        np.exp(-margins / 5_000) * urgency,
        np.tanh(seats["score"] / 40_000),
        left / 7,
        left == 0,
        seats["wind"] == 0,
        now["players"][:, None] == 3,
        np.tanh(now["honba"][:, None] / 3),
        np.tanh(now["sticks"][:, None] / 2),
    )


def _later(slots: Array) -> Array:
    """For each slot, how many later ones are set."""
    so_far = np.cumsum(slots, axis=2, dtype=np.int8)
    later: Array = so_far[..., -1:] - so_far
    return later
