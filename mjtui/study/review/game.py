"""A replay as one seat lived it: each moment of choice, and each round's end."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

from mjtui.core.errors import IllegalEvent, MjtuiError, quoted
from mjtui.core.game import moves
from mjtui.core.game.apply import replay
from mjtui.core.game.choices import ABORT, PASS, RON, TSUMO, Choice, call_choice
from mjtui.core.game.events import Call, Discard, Draw, Event, North, NoWin, NoWinReason, Riichi, Win
from mjtui.core.game.view import Phase, TableView
from mjtui.core.hand import Hand
from mjtui.core.ladders import EAST_ONLY
from mjtui.core.scoring.riichi import Score
from mjtui.logs.infer import hand_after, last_tile
from mjtui.logs.log import Log, Round, deal_of, name_of
from mjtui.logs.wins import score_win


@dataclass(frozen=True, slots=True)
class Moment:
    """`view` holds only what the seat could see, and nothing else is used to rate the move."""

    round: int
    after: int
    """How many of the round's events have happened."""
    view: TableView
    move: Discard | Call | North | None = None
    """None for a call or a ron that was let go, for a win or an abort, and at a round's end."""
    declared: bool = False
    ends_round: bool = False
    claimed: Choice | None = None
    """The win or the abort that the seat declared here."""

    @property
    def played(self) -> Choice:
        """What the seat did, as one of the moment's choices."""
        move = self.move
        if isinstance(move, Discard):
            return Choice("riichi" if self.declared else "cut", (move.tile,) if move.tile else ())
        if isinstance(move, Call):
            return call_choice(move)
        return Choice("north", (), (move,)) if move else self.claimed or PASS

    @property
    def turn(self) -> int:
        """That of the seat's coming discard."""
        return len(self.view.me.pond) + 1

    @property
    def is_choice(self) -> bool:
        view = self.view
        return not self.ends_round and bool(not view.me.riichi or moves.kans(view) or moves.winning(view))

    @property
    def key(self) -> str:
        """Names the moment within its game, whatever format that was read from."""
        return (
            f"{self.round}.{self.turn}.{sum(len(one.pond) + len(one.melds) + one.norths for one in self.view.players)}"
        )


@dataclass(frozen=True, slots=True)
class RoundEnd:
    """How a round ended. A win has its hand and score wherever the log shows the winner's tiles."""

    result: Win | NoWin
    hand: Hand | None = None
    score: Score | None = None


@dataclass(frozen=True, eq=False)
class Game:
    log: Log
    seat: int
    moments: tuple[Moment, ...]
    endings: tuple[tuple[RoundEnd, ...], ...]
    """For each round: none if it is unfinished, and several after a multiple ron."""

    @cached_property
    def key(self) -> str:
        """The same for the same seat of the same game, also once more rounds are added."""
        return sha256(f"{self.seat}{self.moments[0].view.hand}{self.moments[0].view.dora}".encode()).hexdigest()[:16]

    def key_of(self, index: int, kind: str) -> str:
        """Of one kind of question at a moment. It is the same from any copy of the game."""
        return f"{self.key} {self.moments[index].key}.{kind}"

    def round_name(self, number: int) -> str:
        return name_of(deal_of(self.log.rounds[number]))

    def last_moves(self) -> Iterator[tuple[int, Moment]]:
        """The seat's last move in each round, with its index. A round has none if that move came after a foul."""
        moves_made = {one.round: (index, one) for index, one in enumerate(self.moments) if one.move}
        for end in self.moments:
            if end.ends_round and end.round in moves_made:
                unfollowed = self.log.rounds[end.round][end.after :]
                if not any(isinstance(one, Discard | Call | North) and one.seat == self.seat for one in unfollowed):
                    yield moves_made[end.round]

    def hands_at(self, moment: Moment) -> dict[int, Hand]:
        """Every hand that the log shows, hidden or not. For display only."""
        events = self.log.rounds[moment.round][: moment.after]
        return {seat: hand for seat in range(len(self.log.names)) if (hand := hand_after(events, seat))}


def pick_seat(log: Log, who: str | int | None, usual: str | None = None) -> int | None:
    """The seat with that player's name or that number, or else the log's own, or else the `usual` player's."""
    if not isinstance(who, str):
        if who is not None and who >= len(log.names):
            raise MjtuiError(f"this game has seats 0 to {len(log.names) - 1}")
        known = log.seat if who is None else who
        return log.seat_of(usual) if known is None and usual else known
    if (seat := log.seat_of(who)) is not None:
        return seat
    raise MjtuiError(f"no player called {quoted(who)}: they are {', '.join(map(quoted, log.names))}")


def open_game(log: Log, seat: int) -> Game:
    """A foul joins the log's problems, and the seat is followed through that round for as far as its view is legal."""
    shown = [number for number, events in enumerate(log.rounds) if deal_of(events).hands[seat]]
    if not shown:
        raise MjtuiError(f"this log does not show the tiles of {log.names[seat]}")
    moments, problems = list[Moment](), list(log.problems)
    for number in shown:
        events = log.rounds[number]
        # A foul with riichi shows only in the view of the seat that declared it.
        seats = {seat, *(one.seat for one in events if type(one) is Riichi and deal_of(events).hands[one.seat])}
        followed = {one: _follow(events, one, log) for one in seats}
        moments += _moments(events, number, followed[seat][0])
        views, foul = min(followed.values(), key=lambda one: len(one[0]))
        if foul:
            culprit = getattr(events[len(views)], "seat", views[-1].turn)
            name = log.player_at(culprit)
            who = f"seat {culprit} ({name})" if name else f"seat {culprit}"
            problems.append(f"{name_of(deal_of(events))} has a foul by {who}: {foul}")
    endings = tuple(tuple(_endings(events, log)) for events in log.rounds)
    return Game(replace(log, problems=tuple(dict.fromkeys(problems))), seat, tuple(moments), endings)


def _follow(events: Round, seat: int, log: Log) -> tuple[list[TableView], IllegalEvent | None]:
    """The view after each event up to the first foul, and that foul."""
    views: list[TableView] = []
    try:
        views.extend(replay(events, seat, log.rules, east_only=log.length == EAST_ONLY))
    except IllegalEvent as foul:
        if not views:
            raise
        return views, foul
    return views, None


def _moments(events: Round, number: int, views: list[TableView]) -> Iterator[Moment]:
    seat = views[0].seat
    for at, event in enumerate(events[1 : len(views)], 1):
        before = views[at - 1]
        if isinstance(event, Discard | Call | North) and event.seat == seat:
            declared = before.me.declaring
            yield Moment(number, at - declared, views[at - 1 - declared], event, declared)
        elif before.phase is not Phase.OVER and (claimed := _claimed(before, events[at:])):
            yield Moment(number, at, before, claimed=claimed)
        elif before.phase is Phase.DRAW and _was_let_go(before, event):
            yield Moment(number, at, before)
    yield Moment(number, len(views), views[-1], ends_round=True)


def _claimed(view: TableView, following: Round) -> Choice | None:
    """The seat's own win or abort, if the results begin here. Its ron may be the second of two."""
    first = following[0]
    if isinstance(first, NoWin) and first.reason is NoWinReason.NINE_TERMINALS and moves.can_abort(view):
        return ABORT
    if isinstance(first, Win) and any(isinstance(one, Win) and one.seat == view.seat for one in following):
        return TSUMO if view.must_discard else RON
    return None


def _was_let_go(view: TableView, following: Event) -> bool:
    """Another seat's call may have overruled a claim, but not a ron."""
    if isinstance(following, Draw) and moves.claims(view):
        return True
    exhausted = isinstance(following, NoWin) and not following.reason.aborts
    return (exhausted or isinstance(following, Draw | Call)) and moves.winning(view) is not None


def _endings(events: Round, log: Log) -> Iterator[RoundEnd]:
    for result in events:
        if isinstance(result, NoWin):
            yield RoundEnd(result)
        elif isinstance(result, Win):
            hand, tile = hand_after(events, result.seat), result.tile or last_tile(events)
            score = None if log.unknown_rules else score_win(events, result, log.rules)
            if hand and tile and score and result.payer != result.seat:
                hand = hand.draw(tile)
            yield RoundEnd(result, hand, score)
