"""Rounds and games with tiles. The wall stays here: each seat sees only its own view."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from random import Random

from mjtui.core.chance import mixed
from mjtui.core.game import endings
from mjtui.core.game.apply import apply, deal
from mjtui.core.game.choices import ABORT, RON, TSUMO, Choice, open_choices
from mjtui.core.game.events import Call, Discard, Draw, Event, NewDora, NoWin, NoWinReason, RiichiStick, Win
from mjtui.core.game.moves import Winning, winning
from mjtui.core.game.settlement import Outcome, Standings, settle, standings_of
from mjtui.core.game.view import Phase, TableView
from mjtui.core.hand import MeldKind, without
from mjtui.core.position import MAX_INDICATORS
from mjtui.core.rules import Rules
from mjtui.core.tiles import FIVES, Tile

Decide = Callable[[TableView, Sequence[Choice]], Choice | None]
_DEALT = 13


@dataclass(frozen=True, slots=True)
class Play:
    """A round in progress, or over."""

    views: tuple[TableView, ...]
    events: tuple[Event, ...]
    wall: tuple[Tile, ...]
    """Draws come from its front and replacements from its back."""
    indicators: tuple[Tile, ...]
    ura: tuple[Tile, ...]
    wins: tuple[tuple[int, Winning], ...] = ()

    @property
    def table(self) -> TableView:
        """For what every seat knows."""
        return self.views[0]

    @property
    def over(self) -> bool:
        return self.table.phase is Phase.OVER

    @property
    def outcome(self) -> Outcome:
        """Once the round is over."""
        return settle(self.events, self.table.rules, east_only=self.table.east_only)


def shuffled(rules: Rules, rng: Random) -> list[Tile]:
    tiles = [
        Tile(kind, red=rules.red_fives and kind in FIVES and not copy)
        for kind, copies in enumerate(rules.copies)
        for copy in range(copies)
    ]
    return mixed(rng, tiles)


def stacked(tiles: Sequence[Tile], seat: int, hand: Sequence[Tile], indicator: Tile) -> list[Tile]:
    """The same wall, but dealing that hand to that seat under that indicator."""
    rest = list(without(tiles, [*hand, indicator]))
    rest[_DEALT * seat : _DEALT * seat] = hand
    rest.insert(1 - 2 * MAX_INDICATORS, indicator)
    return rest


def dealt(standings: Standings, tiles: Sequence[Tile]) -> Play:
    """Thirteen tiles to each seat in order, then the draws. The last ten are the indicators and their ura."""
    hands = tuple(tuple(sorted(tiles[_DEALT * seat : _DEALT * (seat + 1)])) for seat in standings.seats)
    wall, dead = tiles[_DEALT * len(hands) : -2 * MAX_INDICATORS], tuple(tiles[-2 * MAX_INDICATORS :])
    start = standings.deal(dead[0], hands)
    views = tuple(deal(start, seat, standings.rules, east_only=standings.east_only) for seat in standings.seats)
    return Play(views, (start,), tuple(wall), dead[:MAX_INDICATORS], dead[MAX_INDICATORS:])


def play_on(play: Play, decide: Decide, first: int = 0) -> Play:
    """Until the round is over or `decide` gives None. Only seats with a real choice are asked, `first` first."""
    while not play.over:
        made = {}
        for view in sorted(play.views, key=lambda view: view.seat != first):
            if found := open_choices(view):
                if (choice := decide(view, found) if found[1:] else found[0]) is None:
                    return play
                made[view.seat] = choice
        play = step(play, made)
    return play


def play_game(standings: Standings, walls: Callable[[Standings], Sequence[Tile]], decide: Decide) -> Iterator[Play]:
    """Each round to the game's end, or to where `decide` stops."""
    while True:
        yield (play := play_on(dealt(standings, walls(standings)), decide))
        if not (play.over and play.outcome.goes_on):
            return
        standings = play.outcome.following


def step(play: Play, made: Mapping[int, Choice]) -> Play:
    """The next moment, given the choice of each seat that had one."""
    table = play.table
    if table.phase is Phase.DISCARD:
        return _take_turn(play, made[table.turn])
    if rons := [seat for seat, choice in made.items() if choice == RON]:
        return _won(play, rons)
    last = table.last
    if isinstance(last, Discard) and table.players[last.seat].pond[-1].riichi:
        play = _told(play, [RiichiStick(last.seat)])
    if reason := endings.abortion(table):
        return _void(play, reason)
    if claims := [choice for choice in made.values() if choice.events]:
        return _told(play, min(claims, key=lambda choice: choice.verb == "chi").events)
    return _draw(play) if table.wall else _told(play, [endings.exhaustion(play.views)])


def _take_turn(play: Play, choice: Choice) -> Play:
    if choice == TSUMO:
        return _won(play, [play.table.turn])
    if choice == ABORT:
        return _void(play, NoWinReason.NINE_TERMINALS)
    play = _told(play, choice.events)
    return _turn_dora(play) if choice.discards else play


def _draw(play: Play) -> Play:
    table, last = play.table, play.table.last
    if not table.replacement_due:
        return _told(replace(play, wall=play.wall[1:]), [Draw(table.turn, play.wall[0])])
    open_kan = isinstance(last, Call) and last.meld.kind is not MeldKind.CLOSED_KAN
    play = _turn_dora(play, but_last=open_kan and not table.rules.open_kan_dora_at_once)
    return _told(replace(play, wall=play.wall[:-1]), [Draw(table.turn, play.wall[-1])])


def _turn_dora(play: Play, *, but_last: bool = False) -> Play:
    return _told(play, map(NewDora, play.indicators[len(play.table.indicators) : 1 + play.table.kans - but_last]))


def _won(play: Play, seats: list[int]) -> Play:
    ura = play.ura[: len(play.table.indicators)]
    wins = {seat: won for seat in seats if (won := winning(play.views[seat], ura))}
    claims = [endings.claim_of(play.views[seat], won) for seat, won in wins.items()]
    for result in endings.paid_wins(standings_of(play.table), claims):
        if isinstance(result, Win):
            won = wins[result.seat]
            result = replace(result, tile=won.conditions.tile, ura=won.conditions.ura)
            play = replace(play, wins=(*play.wins, (result.seat, won)))
        play = _told(play, [result])
    return play


def _void(play: Play, reason: NoWinReason) -> Play:
    return _told(play, [NoWin(reason, (0,) * len(play.views))])


def _told(play: Play, events: Iterable[Event]) -> Play:
    """Every seat hears of the events, and so every seat checks them."""
    news = tuple(events)
    return replace(play, views=tuple(reduce(apply, news, view) for view in play.views), events=play.events + news)
