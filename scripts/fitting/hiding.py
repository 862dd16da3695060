"""Snapshots as they would be had less of the table been entered, which is the usual case in a live game."""

from enum import IntEnum

import numpy as np

from mjtui.analysis.model.arrays import KIND, NO_KIND, Array, one_hot
from mjtui.analysis.model.snapshot import FROM_HAND, PLACES, POURED, SLOTS, UNMARKED, melded
from mjtui.core.rules import TENHOU, TENHOU3
from mjtui.core.tiles import COPIES, KINDS, NORTH

_NEVER = 127
_GAP_RATE = 0.2
_PARTIAL_SHARES = (0.06, 0.14, 0.08, 0.1, 0.22, 0.12, 0.28)
_OPPONENT = np.arange(4) > 0


class Entry(IntEnum):
    """How much of the table was typed in."""

    EVERYTHING = 0
    DRAWN_MARKS_ONLY = 1
    NO_MARKS = 2
    GAPS = 3
    ONE_POND = 4
    """No marks, and nothing of two opponents."""
    FOLLOWED_FROM_RIICHI = 5
    """Only the own hand until a riichi; then that pond is poured in and everybody is followed."""
    RIICHI_PONDS = 6
    """Only the own hand and the poured ponds of those in riichi."""
    TYPED_HAND = 7
    """Not even the own pond or the drawn tile. It stands for a quiet table, so under a riichi it is RIICHI_PONDS."""


def hide(tables: Array, entries: Array, rng: np.random.Generator) -> Array:
    """Copies of `tables` under each one's Entry."""
    tables, entry = tables.take(np.arange(len(tables))), entries[:, None, None]
    kept_places = rng.integers(1, PLACES, len(tables))
    ponds, seats = tables["ponds"], tables["seats"]
    order, in_riichi = ponds["order"], seats["riichi"][..., None]
    filled = seats["discards"][..., None] > np.arange(SLOTS)
    declared = np.where(ponds["riichi"], order, _NEVER).min(2)
    followed = (entry == Entry.FOLLOWED_FROM_RIICHI) & (order > declared[:, 1:].min(1)[:, None, None])
    live = entry >= Entry.FOLLOWED_FROM_RIICHI
    ignored = _OPPONENT & (entries == Entry.ONE_POND)[:, None] & (np.arange(4) != kept_places[:, None])
    gaps = (entry == Entry.GAPS) & (rng.random(order.shape) < _GAP_RATE) & ~ponds["riichi"]
    hidden = filled & _OPPONENT[:, None] & (gaps | ignored[..., None] | (live & ~in_riichi & ~followed))
    poured = filled & _OPPONENT[:, None] & live & in_riichi & ~followed

    _forget_passes(tables, filled & ~hidden, poured, declared)
    _forget_melds(tables, ignored | (_OPPONENT & live[..., 0]))
    tables["unseen"] += _count(ponds["kind"], hidden & ~ponds["called"]).sum(1, dtype=np.int8)
    unmarked = (entry > Entry.DRAWN_MARKS_ONLY) | ((entry > Entry.EVERYTHING) & (ponds["mark"] == FROM_HAND))
    ponds["mark"][unmarked & _OPPONENT[:, None]] = UNMARKED
    ponds["kind"][hidden], ponds["red"][hidden], ponds["order"][poured] = NO_KIND, False, POURED
    seats["ippatsu"][poured.any(2)] = False
    _count_turns(tables, _OPPONENT & seats["present"] & live[..., 0] & (hidden == filled).all(2))
    _forget_own_turns(tables, (entries == Entry.TYPED_HAND) & ~seats["riichi"].any(1))
    tables["unseen"] = np.minimum(tables["unseen"], COPIES - tables["hand"])
    return tables


def partial_entries(count: int, rng: np.random.Generator) -> Array:
    """Most are a typed hand, and the two ways of following a live game."""
    return rng.choice(np.arange(1, len(Entry)), count, p=_PARTIAL_SHARES)


def _forget_own_turns(tables: Array, typed: Array) -> None:
    own = tables["ponds"][:, 0]
    tables["unseen"] += _count(own["kind"][:, None], (typed[:, None] & ~own["called"])[:, None])[:, 0]
    own["kind"][typed], own["mark"][typed], own["red"][typed] = NO_KIND, UNMARKED, False
    tables["ponds"]["order"][typed] = POURED
    tables["seats"]["safe"][typed] = 0
    tables["round"]["drawn"][typed] = NO_KIND


def _count_turns(tables: Array, unwatched: Array) -> None:
    """Seats never watched get one gap a turn, since the true length of a pond would give unseen calls away."""
    seats, now = tables["seats"], tables["round"]
    turns = seats["discards"][:, :1] + (seats["wind"] < seats["wind"][:, :1])
    seats["discards"] = np.where(unwatched, np.minimum(turns, SLOTS), seats["discards"])
    tables["ponds"]["kind"][unwatched] = NO_KIND
    tables["unseen"][:, NORTH] += (seats["norths"] * unwatched).sum(1, dtype=np.int8)
    seats["norths"][unwatched] = 0
    taken = seats["discards"].sum(1) + seats["norths"].sum(1) + 1
    counted = np.where(now["players"] == 3, TENHOU3.live_wall, TENHOU.live_wall) - taken
    now["wall"] = np.where(unwatched.any(1), np.maximum(counted, 0), now["wall"])


def _forget_passes(tables: Array, known: Array, poured: Array, declared: Array) -> None:
    """A safe tile stays safe only if it is in that pond or was seen to pass."""
    ponds, seats = tables["ponds"], tables["seats"]
    since = np.where(seats["riichi"], declared, ponds["order"].max(2))
    for place in (1, 2, 3):
        shown = known & ~poured & (ponds["order"] > since[:, place, None, None])
        shown[:, place] = known[:, place]
        proven = (_count(ponds["kind"], shown).any(1) << KIND).sum(1)
        complete = (known.sum(2) == seats["discards"]).all(1) & ~poured.any((1, 2))
        seats["safe"][:, place] &= np.where(complete, -1, proven)


def _forget_melds(tables: Array, seats: Array) -> None:
    tables["unseen"] += (melded(tables["melds"]) * seats[..., None]).sum(1, dtype=np.int8)
    tables["melds"][seats] = 0


def _count(kinds: Array, slots: Array) -> Array:
    counts: Array = one_hot(np.where(slots, kinds, NO_KIND), KINDS).sum(2, dtype=np.int8)
    return counts
