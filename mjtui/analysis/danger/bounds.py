"""What an opponent's melds make certain, and the yakuman that they threaten, which are too rare for the network."""

from math import comb

import numpy as np

from mjtui.analysis.danger.clues import last_wind, liable_kinds
from mjtui.analysis.model.arrays import Array
from mjtui.analysis.model.network import DISTANCES, HandOdds
from mjtui.analysis.model.snapshot import PLACES, place_of
from mjtui.core.game.view import TableView
from mjtui.core.hand import Hand
from mjtui.core.position import Position, count_dora
from mjtui.core.scoring.payments import MANGAN, YAKUMAN, base_points, payment
from mjtui.core.scoring.riichi import score_wait
from mjtui.core.scoring.win import WinConditions
from mjtui.core.tiles import KINDS, PLAIN, WHITE, count_kinds

_SETS = 4
_LEAST_FU = 30
_HOLDS_PAIR, _THEN_PAYS = 0.02, 0.3
"""Counted in the fitting games: the chance that two unseen copies of the last dragon are theirs and not their wait,
and the 40% that a hand like that wins once it is tenpai, of which the feeder pays about three quarters."""
_WAITS_ON_LAST_WIND = 0.12
"""For each unseen copy, given tenpai. Counted in the 60 rounds of those games in which a player melded three winds."""


def apply_bounds(read: HandOdds, index: int, view: TableView) -> None:
    """Change in place what `read` says of its table at `index`, which is that view."""
    for seat in view.opponents:
        player, at = view.players[seat], (index, place_of(view, seat) - 1)
        if len(player.melds) == _SETS:
            paid = _single_waits(view, seat)
            read.distance[at] = np.arange(DISTANCES) == 0
            # The last discard of all is a yaku by itself, and a wall with discards missing is only a guess.
            if view.wall > (3 * len(view.players) if view.wall_is_estimate else 1 - view.must_discard):
                read.wins[at] *= paid > 0
            read.points[at] = np.where((paid > 0) & (not player.riichi), paid, np.maximum(read.points[at], paid))
        elif player.melds or player.norths:
            read.points[at] = np.maximum(read.points[at], _least_prices(view, seat))
        for kind in last_wind(player):
            _raise_single_wait(read.wins[at], read.shapes[at], kind, _WAITS_ON_LAST_WIND * view.unseen[kind])


def liabilities(view: TableView) -> Array:
    """By opponent and kind, the chance that throwing it ends in paying for a yakuman that they call it for."""
    chances = np.zeros((PLACES - 1, KINDS))
    for seat in view.opponents:
        for kind in liable_kinds(view.players[seat]):
            chances[place_of(view, seat) - 1, kind] = _HOLDS_PAIR * comb(view.unseen[kind], 2) * _THEN_PAYS
    return chances


def _raise_single_wait(wins: Array, shapes: Array, kind: int, least: float) -> None:
    """Until a ron on the kind has that chance, at the cost of every other wait. A safe kind stays safe."""
    if 0 < wins[kind] < least:
        share = (least - wins[kind]) / (1 - wins[kind])
        for chances in (wins, shapes):  # the first shapes are the single waits, by kind
            chances *= 1 - share
            chances[kind] += share


def _least_prices(view: TableView, seat: int) -> Array:
    """By kind: the value tiles and dora on show, with one han for a yaku if they hold none."""
    player, dora = view.players[seat], view.dora
    tiles = [tile for meld in player.melds for tile in meld.tiles]
    counts = count_kinds(tiles)
    yaku = sum(counts[kind] >= 3 for kind in view.value_kinds_of(seat)) + player.riichi
    han = max(yaku, 1) + count_dora(tiles, dora, player.norths, view.rules)
    by_dora = [_ron(view, seat, base_points(han + more, _LEAST_FU, view.rules)) for more in range(len(dora) + 1)]
    prices: Array = np.array(by_dora, float)[np.bincount(np.array(dora, int), minlength=KINDS)]
    yakuman = _ron(view, seat, YAKUMAN)
    if min(counts[WHITE:]) >= 3:
        prices[:] = yakuman
    for kind in liable_kinds(player):
        # The last wind makes a yakuman either way. The last dragon does as a set, and is a mangan as the pair.
        as_set, as_pair = comb(view.unseen[kind], 2), view.unseen[kind]
        share = as_set / max(as_set + as_pair, 1) if kind >= WHITE else 1
        prices[kind] = share * yakuman + (1 - share) * max(prices[kind], _ron(view, seat, MANGAN))
    return prices


def _single_waits(view: TableView, seat: int) -> Array:
    """By kind, what a ron would pay a hand of four melds; 0 with no yaku."""
    player = view.players[seat]
    winds, paid = (view.wind_of(seat), view.round_wind), np.zeros(KINDS)
    shown = count_kinds([*(tile for meld in player.melds for tile in meld.tiles), *view.indicators])
    for kind in (kind for kind in range(KINDS) if shown[kind] + 2 <= view.rules.copies[kind]):
        hand = Hand((PLAIN[kind],), player.melds)
        position = Position(hand, view.rules, (), view.indicators, *winds, riichi=player.riichi, norths=player.norths)
        if score := score_wait(position, WinConditions(PLAIN[kind])):
            paid[kind] = score.points
    return paid


def _ron(view: TableView, seat: int, base: int) -> int:
    return payment(base, view.rules, dealer=seat == view.dealer, tsumo=False).points
