"""The exact figures of every discard: shanten, useful tiles and, in tenpai, what the waits pay."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

import numpy as np

from mjtui.analysis.models.snapshot import NO_KIND, Array
from mjtui.core.game import moves
from mjtui.core.game.view import TableView
from mjtui.core.hand import Hand
from mjtui.core.position import Position
from mjtui.core.rules import Rules
from mjtui.core.scoring.payments import base_points, payment
from mjtui.core.scoring.riichi import Score, score_wait
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten.distance import measure_for
from mjtui.core.tiles import COPIES, PLAIN, Tile, count_kinds, kinds_in

CHOICES = 14
CHOICE = np.dtype(
    [
        ("legal", "?"),
        ("kind", "i1"),
        ("shanten", "i1"),
        ("accepts", "i8"),
        ("may_riichi", "?"),
        ("with_yaku", "i8"),
        ("quiet_value", "f4"),
        ("value", "f4"),
        ("quiet_range", "f4", (2,)),
        ("range", "f4", (2,)),
        ("tsumo_yakuman", "?"),
    ]
)
"""One discard. `with_yaku` masks the waits that win by ron without riichi. The values are means over the live waits,
and the ranges hold the least and the most of them. `tsumo_yakuman` says that every wait is one if it is drawn."""

BONUSES = frozenset({"dora", "red five", "north", "ura dora"})
_RIICHI = ("riichi", "double riichi")


@dataclass(frozen=True, slots=True)
class Payout:
    """A ron on one wait."""

    kind: int
    score: Score | None
    """With riichi if the hand is closed."""
    quiet: int
    tsumo_yakuman: bool

    @property
    def points(self) -> int:
        return self.score.points if self.score else 0


def survey(view: TableView) -> Array:
    """One row of CHOICES, the legal ones first. A hand of 3n+1 tiles has a single choice: NO_KIND."""
    hand = view.hand
    counts, measure = count_kinds(hand.concealed), measure_for(hand, view.rules)
    kinds = dict.fromkeys(tile.kind for tile in moves.discards(view)) or [NO_KIND]
    rows, declarable = list[tuple[object, ...]](), None
    for kind in kinds:
        left = counts.copy()
        if kind != NO_KIND:
            left[kind] -= 1
        missing, accepts = measure(left)
        if missing > 1:
            rows.append((True, kind, missing - 1, accepts, False, 0, 0.0, 0.0, (0.0, 0.0), (0.0, 0.0), False))
            continue
        if declarable is None:
            declarable = {tile.kind for tile in moves.riichi_discards(view)}
        after = hand if kind == NO_KIND else hand.discard(hand.held(kind))
        rows.append((True, kind, 0, accepts, kind in declarable, *_values(view, payouts(view, after, accepts))))
    choices = np.zeros((1, CHOICES), CHOICE)
    choices[0, : len(rows)] = rows
    return choices


def payouts(view: TableView, hand: Hand, waits: int) -> tuple[Payout, ...]:
    """What each wait of a tenpai hand pays the view's seat."""
    me, winds = view.me, (view.wind_of(view.seat), view.round_wind)
    double = me.double_riichi or (view.must_discard and not me.pond and view.uninterrupted)
    return _payouts(hand, waits, view.rules, view.indicators, winds, me.norths, double)


def mean_points(view: TableView, paid: tuple[Payout, ...]) -> float:
    return fmean(_by_copy(view, paid, quiet=False))


def _by_copy(view: TableView, paid: tuple[Payout, ...], *, quiet: bool) -> list[int]:
    """What each live copy of the waits that can win pays; what each of their kinds does if none is left."""
    winners = {one.kind: points for one in paid if (points := one.quiet if quiet else one.points)}
    live = [points for kind, points in winners.items() for _ in range(view.unseen[kind])]
    return live or list(winners.values()) or [0]


def _values(view: TableView, paid: tuple[Payout, ...]) -> tuple[object, ...]:
    with_yaku = sum(1 << one.kind for one in paid if one.quiet)
    both = [_by_copy(view, paid, quiet=quiet) for quiet in (True, False)]
    ranges = ((min(points), max(points)) for points in both)
    return with_yaku, *map(fmean, both), *ranges, bool(paid) and all(one.tsumo_yakuman for one in paid)


@lru_cache(maxsize=512)
def _payouts(
    hand: Hand,
    waits: int,
    rules: Rules,
    indicators: tuple[Tile, ...],
    winds: tuple[int, int],
    norths: int,
    double: bool,
) -> tuple[Payout, ...]:
    position = Position(hand, rules, (), indicators, *winds, riichi=hand.is_closed, norths=norths)
    # A wait whose four copies are all in the hand or among the indicators cannot be scored.
    shown = count_kinds(position.visible)
    return tuple(_payout(position, kind, double=double) for kind in kinds_in(waits) if shown[kind] < COPIES)


def _payout(position: Position, kind: int, *, double: bool) -> Payout:
    ron, tsumo = (
        score_wait(position, WinConditions(PLAIN[kind], tsumo=drawn, double_riichi=double)) for drawn in (False, True)
    )
    return Payout(kind, ron, _quiet_points(position, ron), bool(tsumo and tsumo.yakuman))


def _quiet_points(position: Position, score: Score | None) -> int:
    if score is None:
        return 0
    if score.yakuman or not position.riichi:
        return score.points
    if sum(han for name, han in score.yaku if name not in BONUSES and name not in _RIICHI) < position.rules.minimum_han:
        return 0
    base = base_points(sum(han for name, han in score.yaku if name not in _RIICHI), score.fu, position.rules)
    return payment(base, position.rules, dealer=position.seat_wind == 0, tsumo=False).points
