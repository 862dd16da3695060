"""Where each wait and each way of winning would leave a tenpai hand in the last round."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from mjtui.analysis.waits import after_discard, ron_and_tsumo, winning_tiles
from mjtui.core.game import moves
from mjtui.core.game.settlement import Outcome, Standings, standings_of
from mjtui.core.game.view import TableView
from mjtui.core.scoring.payments import base_points, payment
from mjtui.core.scoring.riichi import Score
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import Tile


@dataclass(frozen=True, slots=True)
class Finish:
    score: Score
    outcome: Outcome
    place: int
    lucky_place: int
    """With one han more, as from ura dora or ippatsu."""


@dataclass(frozen=True, slots=True)
class WaitStakes:
    tile: Tile
    live: int
    riichi: bool
    by_payer: Mapping[int, Finish | None]
    """The own seat stands for tsumo. None where there is no yaku, and for a ron in furiten."""


@dataclass(frozen=True, slots=True)
class Stakes:
    standings: Standings
    seat: int
    waits: tuple[WaitStakes, ...]
    """Quiet ones first. Only those in riichi once it is declared, and none in riichi where it is not allowed."""
    furiten: bool

    @property
    def place(self) -> int:
        """Before the win."""
        return self.standings.place(self.seat)

    @property
    def live(self) -> int:
        """Unseen winning tiles."""
        return sum({wait.tile: wait.live for wait in self.waits}.values())


def is_last_round(view: TableView) -> bool:
    """Only with the scores known, since nothing can be said of places otherwise."""
    return view.rules.scored and view.scores_known and standings_of(view).rounds_left <= 0


def stakes_of(view: TableView, discard: Tile | None = None) -> Stakes | None:
    """For the hand as it stands or after `discard`. None unless that is a tenpai hand of 3n+1 tiles."""
    position = after_discard(view.position(), discard) if discard else view.position()
    waiting = 0 if position.hand.must_discard else waits(position.hand, view.rules)
    if not waiting:
        return None
    standings, furiten = standings_of(view), bool(waiting & position.passed)
    found = []
    for riichi in _riichi_choices(view, discard, standings):
        for tile, live in winning_tiles(position):
            ron, tsumo = ron_and_tsumo(replace(position, riichi=riichi), tile)
            scores = {view.seat: tsumo, **dict.fromkeys(standings.opponents(view.seat), None if furiten else ron)}
            by_payer = {payer: _finish(standings, view.seat, payer, won) for payer, won in scores.items()}
            found.append(WaitStakes(tile, live, riichi, by_payer))
    return Stakes(standings, view.seat, tuple(found), furiten)


def stakes_by_discard(view: TableView) -> dict[Tile | None, Stakes]:
    """For each legal discard that leaves tenpai or, between turns, under None."""
    tiles: list[Tile | None] = [*moves.discards(view)] or [None]
    return {tile: found for tile in tiles if (found := stakes_of(view, tile))}


def widest(stakes: Mapping[Tile | None, Stakes]) -> Tile | None:
    """The discard that leaves the most winning tiles, and a plain five before the red one."""
    return max(stakes, key=lambda tile: (stakes[tile].live, not (tile and tile.red)))


def _riichi_choices(view: TableView, discard: Tile | None, standings: Standings) -> tuple[bool, ...]:
    if view.me.riichi:
        return (True,)
    later = view.me.is_closed and standings.can_riichi(view.seat) and view.draws_left > 1
    return (False, True) if (discard in moves.riichi_discards(view) if discard else later) else (False,)


def _finish(standings: Standings, seat: int, payer: int, won: Score | None) -> Finish | None:
    if won is None:
        return None
    # A winner takes their own riichi stick back, so one that is not yet paid can be left out.
    rules, outcome = standings.rules, standings.after_win(seat, payer, won.payment)
    lucky_base = max(won.base, base_points(won.han + 1, won.fu, rules))
    lucky = payment(lucky_base, rules, dealer=seat == standings.dealer, tsumo=payer == seat)
    return Finish(won, outcome, outcome.place(seat), standings.after_win(seat, payer, lucky).place(seat))
