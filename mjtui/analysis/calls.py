"""The chi and pon that would bring a waiting hand nearer, and what it could still win with."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from mjtui.analysis.discards import Acceptance, best_of, legal_rank, legal_rows, needs_fan, rated_rows
from mjtui.analysis.reach import FURTHEST, Reach, legal_distances, within_reach
from mjtui.analysis.waits import FanWait, WaitValue, after_discard, fan_waits, wait_values
from mjtui.core.errors import HandError
from mjtui.core.game.apply import swap_call_kinds
from mjtui.core.game.moves import melds_with
from mjtui.core.hand import LEFT, Hand, Meld, MeldKind, without
from mjtui.core.position import Position
from mjtui.core.shanten.distance import TENPAI, shanten
from mjtui.core.tiles import PLAIN


@dataclass(frozen=True, slots=True)
class HelpfulCall:
    meld: Meld
    live: int
    """Unseen copies of the tile to call."""
    then: Acceptance
    """The discard to make, and the hand that it leaves."""
    waits: tuple[WaitValue, ...] | tuple[FanWait, ...]
    """In tenpai, what each wait is worth."""
    reach: Reach | None
    """Short of tenpai, or with no wait that can win: the nearest yaku left. Fan are in `then.legal` instead."""


def helpful_calls(position: Position) -> list[HelpfulCall]:
    """For 3n+1 tiles: the calls that bring a legal win nearer. The nearest and widest come first."""
    if position.hand.must_discard or position.riichi:
        return []
    if needs_fan(position):
        return sorted(_calls_for_fan(position), key=lambda call: legal_rank(call.then))
    now, found = shanten(position.hand, position.rules, position.void), []
    for meld, called in _after_each_call(position):
        barred = swap_call_kinds(meld) if position.rules.scored else 0
        if shanten(called.hand, called.rules, called.void) < now:
            rows = [row for row in rated_rows(called) if row.tile and not barred >> row.tile.kind & 1]
            if rows := [row for row in rows if row.shanten < now]:
                found.append(_follow(position, called, meld, best_of(called, rows)))
    return sorted(found, key=lambda call: (call.then.shanten, call.then.no_yaku, -call.then.live))


def _calls_for_fan(position: Position) -> Iterator[HelpfulCall]:
    now = legal_distances(position).get(None)
    for meld, called in _after_each_call(position):
        if found := legal_distances(called, now.shanten - 1 if now else FURTHEST):
            yield _follow(position, called, meld, legal_rows(rated_rows(called), found)[0])


def _follow(position: Position, called: Position, meld: Meld, then: Acceptance) -> HelpfulCall:
    assert then.tile and meld.called
    after, live = after_discard(called, then.tile), position.unseen[meld.called.kind]
    waits: tuple[WaitValue, ...] | tuple[FanWait, ...] = ()
    if then.aimed.shanten == TENPAI and after.can_score:
        waits = wait_values(after).waits if after.rules.scored else fan_waits(after)
    reach = within_reach(after, detour=0) if not then.legal and (then.no_yaku or not waits) else []
    return HelpfulCall(meld, live, then, waits, next(iter(reach), None))


def _after_each_call(position: Position) -> Iterator[tuple[Meld, Position]]:
    """A pon before a chi, and of two that differ by a red five, the one that melds it."""
    hand = position.hand
    for tile in (tile for tile in PLAIN if position.unseen[tile.kind]):
        distinct: dict[tuple[bool, int], Meld] = {}
        for meld in melds_with(hand.concealed, tile, LEFT, may_chi=position.rules.chi):
            if not meld.is_kan:
                distinct.setdefault((meld.kind is MeldKind.CHI, meld.tiles[0].kind), meld)
        for _, meld in sorted(distinct.items()):
            with suppress(HandError):  # in the void suit
                yield meld, replace(position, hand=Hand(without(hand.concealed, meld.own_tiles), (*hand.melds, meld)))
