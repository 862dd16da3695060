"""What every reader returns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta, timezone

from mjtui.core.errors import LogError, MjtuiError, quoted
from mjtui.core.game.events import Deal, Event, NoWin, RiichiStick, Win
from mjtui.core.ladders import LadderChoice
from mjtui.core.rules import Rules
from mjtui.core.scoring.payments import STICK
from mjtui.core.text import folded
from mjtui.core.tiles import WIND_NAMES

Round = tuple[Event, ...]
"""Starts with its Deal."""

JAPAN = timezone(timedelta(hours=9), "JST")
_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class TenhouRound:
    """A round's XML as it stood. Only the wall check needs its tile numbers, so they are read there."""

    markup: str


@dataclass(frozen=True, slots=True)
class MajsoulRound:
    """The wall that Mahjong Soul recorded for a round, its digests, and the round as far as it could be read."""

    events: Round
    tiles: str
    md5: str = ""
    sha256: str = ""
    salt: str = ""
    salt_sha256: str = ""
    fault: str | None = None
    """Why the round could not be replayed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Log:
    """One game. What its format does not record is None or empty."""

    format: str
    rules: Rules
    names: tuple[str, ...]
    """One for each seat, safe to print, and never empty."""
    rounds: tuple[Round, ...]
    """The rounds that could be read whole."""
    sheet: tuple[Round, ...] = ()
    """Of a saved table: `rounds`, and in their places those entered as a result alone, whose Deal shows no hand."""
    unfinished: Round | None = None
    """A last round that stops in mid-play, as a position from an editor does. Its play has not been checked."""
    problems: tuple[str, ...] = ()
    """What was lost, a line each."""
    final_scores: tuple[int, ...] | None = None
    """None if the log stops before the game did."""
    final_points: tuple[float, ...] = ()
    """Each seat's result in thousands, with its bonus for the place, where the log records it."""
    unknown_rules: tuple[str, ...] = ()
    """The room's switches that `rules` does not follow. With any, only the recorded payments can be trusted."""
    wall_seed: str | None = None
    walls: tuple[TenhouRound | MajsoulRound, ...] = ()
    """Evidence for the wall check: one for every deal, also those left out of `rounds`."""
    ranks: tuple[str | None, ...] = ()
    """By their names on the service's ladder, as the game began."""
    rates: tuple[float, ...] = ()
    """Tenhou's R."""
    points: tuple[int, ...] = ()
    """Mahjong Soul's rank points."""
    room: str | None = None
    """None also in private lobbies and against the computer."""
    lobby: int = 0
    """The number of a private lobby on Tenhou."""
    sexes: tuple[str, ...] = ()
    """Tenhou's letter for each seat's voice: M, F, or C for the computer."""
    length: str | None = None
    date: datetime | None = None
    """In Japan's time, as Tenhou's ids give it."""
    game_id: str | None = None
    more_games: int = 0
    """Beside this one in its file or folder, those that cannot be read included."""
    seat: int | None = None
    """Whose game it is: the seat that a link's or file name's `tw=` gives, or the only one whose tiles show."""

    @property
    def events(self) -> Iterator[Event]:
        return (event for events in self.rounds for event in events)

    @property
    def when(self) -> str | None:
        """The date, and the time if it is known. A Mahjong Soul id gives only the day."""
        day_only = self.date and self.date.time() == time() and "gm-" not in (self.game_id or "")
        return self.date.strftime("%Y-%m-%d" if day_only else "%Y-%m-%d %H:%M") if self.date else None

    @property
    def service(self) -> str | None:
        """None for a format that names no rules, whose games are read under Tenhou's wherever they were played."""
        return None if self.format in ("mjai", "Majiang") else self.rules.service

    def ladder_for(self, seat: int, choice: LadderChoice) -> str:
        """What that seat's decisions are rated for."""
        return choice.for_game(self.service, self.ranks[seat] if self.ranks else None, self.room)

    def player_at(self, seat: int) -> str | None:
        """None where `names` only holds a place."""
        return None if self.names[seat] == unnamed(seat) else self.names[seat]

    def seat_of(self, name: str) -> int | None:
        """For a name in any case or width. Raises LogError if two seats have it."""
        seats = [seat for seat, own in enumerate(self.names) if own == name]
        seats = seats or [seat for seat, own in enumerate(self.names) if folded(own) == folded(name)]
        if seats[1:]:
            raise LogError(f"{quoted(name)} is the name of seats {' and '.join(map(str, seats))}: give a seat")
        return seats[0] if seats else None


def unnamed(seat: int) -> str:
    return f"Seat {seat}"


def cannot_follow(switches: Sequence[str]) -> str:
    return f"this room has rules that mjtui cannot follow ({', '.join(switches)})"


def deal_of(events: Sequence[Event]) -> Deal:
    deal = events[0]
    assert isinstance(deal, Deal)
    return deal


def round_name(round_wind: int, dealer: int, honba: int) -> str:
    """
    >>> round_name(1, 3, 0), round_name(0, 0, 2)
    ('South 4', 'East 1-2')
    """
    return f"{WIND_NAMES[round_wind]} {dealer + 1}" + (f"-{honba}" if honba else "")


def name_of(deal: Deal) -> str:
    return round_name(deal.round_wind, deal.dealer, deal.honba)


def find_round(rounds: Sequence[Round], text: str) -> int:
    """The index of a round, given by its number in the game or by its name: `3`, `S2`, `east 1-2`."""
    wanted, names = _round_key(text), [name_of(deal_of(one)) for one in rounds]
    for index, key in enumerate(map(_round_key, names)):
        if wanted in (str(index + 1), key, key.partition("-")[0]):
            return index
    raise MjtuiError(f"no round {quoted(text)}: give 1 to {len(rounds)}, or a name such as {names[-1]}")


def _round_key(text: str) -> str:
    return re.sub(r"\s|(?<=[eswn])[a-z]+|[-.]0$|^0+", "", folded(text[:_LONGEST_NAME]))


def scores_after(events: Sequence[Event]) -> tuple[int, ...]:
    """Each seat's score once the round's sticks and payments are counted."""
    scores = list(deal_of(events).scores)
    for event in events:
        if type(event) is RiichiStick:
            scores[event.seat] -= STICK
        elif type(event) is Win or type(event) is NoWin:
            scores = [score + delta for score, delta in zip(scores, event.deltas, strict=True)]
    return tuple(scores)
