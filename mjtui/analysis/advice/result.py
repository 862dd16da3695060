"""What a piece of advice holds.

`usual` is the share of strong players expected to make a choice. `weight` is the verdict: that share, tilted by worth.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from mjtui.analysis.advice.prospect import Prospect
from mjtui.analysis.advice.reasons import CallReason, DiscardReason, RiichiReason
from mjtui.analysis.danger import Danger
from mjtui.analysis.outcome.result import Expected, Goal
from mjtui.core.game.choices import move_events
from mjtui.core.game.events import Call, Event, North
from mjtui.core.game.moves import Winning
from mjtui.core.tiles import Tile

AS_SAFE, SAFER = 0.003, 0.015
"""The gaps in the chance of dealing in that count as none, and as a real one."""
_NOTICEABLE = 0.001
"""Of the stake: some 70 points early in a game."""


@dataclass(frozen=True, slots=True)
class RiichiAdvice:
    """Riichi or stay quiet, with one discard."""

    tile: Tile
    declare: bool
    """False too when the advice is to throw another tile."""
    weight: float
    usual: float
    value: int
    quiet_value: int
    """A ron without riichi, averaged over the waits; 0 with no yaku."""
    outcome: Expected
    quiet_outcome: Expected
    why: RiichiReason


@dataclass(frozen=True, slots=True)
class DiscardAdvice:
    tile: Tile
    weight: float
    usual: float
    prospect: Prospect
    outcome: Expected
    """With riichi, if that is advised with this tile."""
    deal_in: float
    cost: float
    """The points that it is expected to lose by dealing in."""
    with_riichi: RiichiAdvice | None
    why: DiscardReason
    """What separates it from the best discard or, for the best, from the runner-up."""

    @property
    def riichi(self) -> float | None:
        """The weight of declaring with this tile, against staying quiet; None where riichi is not open."""
        return self.with_riichi.weight if self.with_riichi else None

    @property
    def shanten(self) -> int:
        return self.prospect.shanten

    @property
    def live(self) -> int:
        return self.prospect.live

    @property
    def value(self) -> int:
        return self.prospect.value


@dataclass(frozen=True, slots=True)
class CallAdvice:
    """A chi, pon, kan or north; or, with no `move`, letting the chance go."""

    move: Call | North | None
    weight: float
    usual: float
    prospect: Prospect
    """After the move and `discard`."""
    outcome: Expected
    discard: Tile | None
    """What to throw after a chi or pon."""
    why: CallReason

    @property
    def name(self) -> str:
        """pass, north, chi, pon, open kan, closed kan or added kan"""
        if self.move is None:
            return "pass"
        return "north" if isinstance(self.move, North) else self.move.meld.kind.value

    @property
    def no_yaku(self) -> bool:
        """The warning: an open hand with no yaku in sight."""
        return self.prospect.no_yaku


@dataclass(frozen=True, slots=True)
class WinAdvice:
    declare: bool
    place: int
    """Just after the win, with no ura dora."""
    ends_game: bool
    outcome: Expected
    playing_on: Expected
    in_riichi: bool
    """A win that is passed up then leaves the hand furiten for good."""
    then_riichi: bool
    """Playing on after a ron is let go means riichi on the next turn."""

    @property
    def seals_last(self) -> bool:
        return self.ends_game and self.place == len(self.outcome.places)

    @property
    def ura_lifts(self) -> float:
        """The chance that ura dora make a win that ends the game end it in a better place."""
        return sum(self.outcome.places[: self.place - 1]) * self.ends_game

    @property
    def doubtful(self) -> bool:
        return self.seals_last or not self.declare


@dataclass(frozen=True, slots=True)
class AbortAdvice:
    """Nine terminals."""

    declare: bool
    weight: float
    kinds: int
    """Of terminals and honours held."""
    outcome: Expected


@dataclass(frozen=True, slots=True)
class Advice:
    """Each list is best first, and empty where that choice is not open."""

    seat: int
    danger: Danger
    goal: Goal
    last_round: bool
    """And the scores are known."""
    drawn: Tile | None = None
    win: Winning | None = None
    """A tsumo or ron that can be declared."""
    taking: WinAdvice | None = None
    """Whether to declare it. If so, it comes before everything else."""
    abort: AbortAdvice | None = None
    discards: tuple[DiscardAdvice, ...] = ()
    """One for each legal tile: a red five held beside a plain one has its own."""
    riichi: RiichiAdvice | None = None
    """For the best discard that allows it."""
    calls: tuple[CallAdvice, ...] = ()
    """With the pass: chi, pon and kan on an offer, or own kans and north before a discard."""
    worth_calling: tuple[CallAdvice, ...] = ()
    """Between turns: for each tile that should be called if it comes, its call. The tile is `move.meld.called`."""
    folding: bool = False

    def rating(self, tile: Tile) -> DiscardAdvice | None:
        return next((row for row in self.discards if row.tile == tile), None)

    @property
    def wins(self) -> bool:
        return bool(self.taking and self.taking.declare)

    @property
    def aborts(self) -> bool:
        return bool(self.abort and self.abort.declare)

    def by_habit(self, rows: Sequence[DiscardAdvice | CallAdvice]) -> bool:
        """The first of them leads by being usual, and another is worth more."""
        enough = rows[0].outcome.worth + _NOTICEABLE * self.goal.stake
        return any(row.outcome.worth > enough and row.usual < rows[0].usual for row in rows)

    @property
    def widest(self) -> DiscardAdvice | None:
        """The discard with the least shanten and most tiles, where the best one is not that."""
        found = min(self.discards, key=lambda row: (row.shanten, -row.live), default=None)
        return None if not found or found is self.discards[0] else found

    @property
    def push_and_fold(self) -> tuple[DiscardAdvice, DiscardAdvice] | None:
        """Against a threat: the best discard that keeps the hand's speed, and the safest one, if it is safer."""
        if not (self.discards and (self.danger.threats or self.danger.liability(self.discards[0].tile.kind))):
            return None
        push = min(self.discards, key=lambda row: row.shanten)
        safest = min(row.deal_in for row in self.discards)
        fold = next(row for row in self.discards if row.deal_in <= safest + AS_SAFE)
        return (push, fold) if push.deal_in - fold.deal_in >= SAFER else None

    @property
    def events(self) -> tuple[Event, ...]:
        """The advised move, a win or an abort aside. Empty for a pass."""
        if self.calls and self.calls[0].move:
            return (self.calls[0].move,)
        if not self.discards:
            return ()
        declare = bool(self.riichi and self.riichi.declare)
        return move_events(self.seat, self.discards[0].tile, self.drawn, riichi=declare)
