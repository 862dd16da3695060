"""Every decision of a recorded round, as its player saw it, with the move that was made."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import sub
from typing import NamedTuple

from mjtui.analysis.facts import Facts, call_key, moves_with_facts, standing_facts
from mjtui.core.game.apply import apply, deal
from mjtui.core.game.choices import ABORT, PASS, RON, TSUMO, Choice
from mjtui.core.game.events import (
    Call,
    Discard,
    Draw,
    Event,
    NewDora,
    North,
    NoWin,
    NoWinReason,
    Riichi,
    RiichiStick,
    Win,
)
from mjtui.core.game.view import TableView
from mjtui.core.hand import MeldKind
from mjtui.core.ladders import EAST_ONLY
from mjtui.core.tiles import EAST, count_kinds, mask_of
from mjtui.logs.log import Log, Round, deal_of


class Held(NamedTuple):
    """What a seat really holds between its turns."""

    view: TableView
    """Its own, from when the hand last changed."""
    counts: list[int]
    facts: Facts


class Made(NamedTuple):
    view: TableView
    moves: list[tuple[Choice, Facts]]
    played: int
    held: tuple[Held, ...]
    """By seat."""
    won_on: bool
    """The move was a discard that dealt in."""


def decisions(log: Log, events: Round) -> Iterator[Made]:
    """One view passes from seat to seat, which takes a quarter of the time of replaying the round for each."""
    views = [
        deal(deal_of(events), seat, log.rules, east_only=log.length == EAST_ONLY) for seat in range(log.rules.players)
    ]
    held = [Held(view, count_kinds(view.hand.concealed), standing_facts(view)) for view in views]
    view, acts = views[0], [event for event in events[1:] if not isinstance(event, NewDora | RiichiStick)]
    done, facts = 0, held[0].facts
    for event in events[1:]:
        if isinstance(event, NewDora | RiichiStick):
            view = apply(view, event)
            continue
        coming, done = acts[done : done + 3], done + 1
        if view.must_discard and not view.me.declaring:
            moves = moves_with_facts(view)
            if (played := _index(moves, _own_move(coming))) is not None:
                facts = moves[played][1]
                thrown = moves[played][0].discards and isinstance(coming[len(moves[played][0].events)], Win)
                yield Made(view, moves, played, tuple(held), thrown)
        if isinstance(event, Win | NoWin):
            return
        if event.seat != view.seat:
            view = _as_seen_by(view, held[event.seat])
        view = apply(view, event)
        if isinstance(event, Discard):
            held[event.seat] = Held(view, count_kinds(view.hand.concealed), facts)
            yield from _offers(view, held, acts[done:])
        elif isinstance(event, Call | North):
            held[event.seat] = Held(view, count_kinds(view.hand.concealed), held[event.seat].facts)


def _as_seen_by(view: TableView, other: Held) -> TableView:
    hand = other.view.hand
    unseen = map(sub, view.unseen, map(sub, other.counts, count_kinds(view.hand.concealed)))
    own_reds, their_reds = (mask_of([tile.kind for tile in one.concealed if tile.red]) for one in (view.hand, hand))
    seen_reds = view.seen_reds & ~own_reds | their_reds
    return replace(view, seat=other.view.seat, hand=hand, unseen=tuple(unseen), seen_reds=seen_reds)


def _offers(view: TableView, held: Sequence[Held], coming: Sequence[Event]) -> Iterator[Made]:
    assert view.offer
    kind = view.offer[1].kind
    for seat in view.opponents:
        if not _may_want(held[seat], kind, is_next=seat == view.turn) or not (move := _answer(seat, coming)):
            continue
        seen = _as_seen_by(view, held[seat])
        moves = moves_with_facts(seen)
        if (played := _index(moves, move)) is not None:
            yield Made(seen, moves, played, tuple(held), won_on=False)


def _may_want(one: Held, kind: int, *, is_next: bool) -> bool:
    """False only where the rules could offer nothing, to save asking them."""
    if one.facts.waits and one.facts.accepts >> kind & 1:
        return True
    if one.facts.riichi:
        return False
    if one.counts[kind] >= 2:
        return True
    if not is_next or kind >= EAST:
        return False
    near = [0 <= kind % 9 + step < 9 and one.counts[kind + step] for step in (-2, -1, 1, 2)]
    return any(near[first] and near[first + 1] for first in range(3))


def _own_move(coming: Sequence[Event]) -> Choice | None:
    match coming:
        case [Riichi(), Discard(tile=tile), *_] if tile:
            return Choice("riichi", (tile,))
        case [Discard(tile=tile), *_] if tile:
            return Choice("cut", (tile,))
        case [Call() as call, *_]:
            return Choice("kan", (), (call,))
        case [North(), *_]:
            return Choice("north")
        case [Win(), *_]:
            return TSUMO
        case [NoWin(reason=NoWinReason.NINE_TERMINALS), *_]:
            return ABORT
    return None


def _answer(seat: int, coming: Sequence[Event]) -> Choice | None:
    """What the seat did about a discard. None where another's claim came first, so that the log does not say."""
    first = coming[0]
    if isinstance(first, Win):
        return RON if any(isinstance(one, Win) and one.seat == seat for one in coming) else None
    if isinstance(first, Call) and first.seat == seat:
        return Choice("call", (), (first,))
    overruled = isinstance(first, Call) and first.meld.kind is not MeldKind.CHI
    return PASS if isinstance(first, Draw | Call) and not overruled else None


def _index(moves: Sequence[tuple[Choice, Facts]], played: Choice | None) -> int | None:
    wanted = played and call_key(played)
    return next((index for index, (move, _) in enumerate(moves) if call_key(move) == wanted), None)
