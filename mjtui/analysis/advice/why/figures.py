"""The plain figures of one choice."""

import numpy as np

from mjtui.analysis.advice.prospect import THIRTEEN_ORPHANS, Prospect
from mjtui.analysis.choices.situation import Situation
from mjtui.analysis.choices.survey import BONUSES, mean_points, payouts
from mjtui.analysis.choices.ways import Aim
from mjtui.analysis.models.snapshot import NO_KIND
from mjtui.core.game.view import TableView
from mjtui.core.hand import Hand
from mjtui.core.scoring.payments import YAKUMAN, base_points, payment
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.shanten.shapes import thirteen_orphans
from mjtui.core.tiles import count_kinds, mask_of

YAKU = {
    Aim.YAKUHAI: ("yakuhai", 1, 1),
    Aim.TANYAO: ("tanyao", 1, 1),
    Aim.FLUSH: ("a flush", 3, 2),
    Aim.CHANTA: ("chanta", 2, 1),
    Aim.TOITOI: ("toitoi", 2, 2),
    Aim.SANSHOKU: ("sanshoku", 2, 1),
    Aim.ITTSU: ("ittsu", 2, 1),
    Aim.SEVEN_PAIRS: ("seven pairs", 2, 0),
}
"""Each name, with its han closed and open."""

_LIKELY, _FAIR, _IN_SIGHT = 0.3, 0.15, 0.02
"""Shares of the ways to finish. An open hand steers for its yaku, so a small share is enough to name it."""
_UNCOUNTED_HAN = 0.3
"""Pinfu and iipeikou, which a closed hand picks up about that often."""


def prospect(view: TableView, now: Situation, row: int, slot: int, hand: Hand | None = None) -> Prospect:
    """`view` is that of `now`'s row. `hand` is what is left, if not that of the slot's usual tile."""
    choice = now.choices[row, slot]
    kind, shanten, accepts = int(choice["kind"]), int(choice["shanten"]), int(choice["accepts"])
    usual = view.hand if kind == NO_KIND else view.hand.discard(view.hand.held(kind))
    dora = int(now.dora_kept[row, slot]) - (hand is not None and hand != usual)
    hand, live = hand or usual, int(now.live[row, slot])
    if shanten == TENPAI:
        yaku, value, no_yaku_on = _exact(view, hand, accepts)
        furiten = bool(accepts & (view.me.safe | (0 if kind == NO_KIND else 1 << kind)))
        drawn = bool(choice["tsumo_yakuman"]) and value < _ron(view, han=13)
        return Prospect(shanten, accepts, live, dora, yaku, value, furiten, no_yaku_on, tsumo_yakuman=drawn)
    if len(hand.concealed) == 13 and thirteen_orphans(count_kinds(hand.concealed))[0] - 1 == shanten <= 3:
        return Prospect(shanten, accepts, live, dora, (THIRTEEN_ORPHANS,), _ron(view, han=13))
    shares = dict(zip(Aim, now.shares[row, slot].tolist(), strict=True))
    counts = np.array(count_kinds(hand.tiles))
    if not (hand.is_closed or now.yakuhai[row] @ (counts >= 2)):
        shares[Aim.YAKUHAI] = 0  # A lone honour is no yaku to open a hand for.
    value_han = int(now.yakuhai[row] @ (counts >= 3))
    yaku, value = _estimated(view, hand, shares, dora + max(value_han - 1, 0))
    long_shot = bool(yaku) and not hand.is_closed and sum(shares[aim] for aim in YAKU) < _FAIR
    return Prospect(shanten, accepts, live, dora, yaku, value, long_shot=long_shot)


def _exact(view: TableView, hand: Hand, waits: int) -> tuple[tuple[str, ...], int, int]:
    """The yaku of the best wait, the mean points, and the mask of waits with no yaku."""
    paid = payouts(view, hand, waits)
    best = max(paid, key=lambda one: (view.unseen[one.kind] > 0 and one.points > 0, one.points), default=None)
    if best is None or best.score is None:
        return (), 0, waits
    names = tuple(name for name, _ in best.score.yaku if name not in BONUSES)
    return names, _hundreds(mean_points(view, paid)), mask_of(one.kind for one in paid if not one.points)


def _estimated(view: TableView, hand: Hand, shares: dict[Aim, float], sure_han: int) -> tuple[tuple[str, ...], int]:
    """The likely yaku, and the points for the han that the ways to finish hold on average."""
    ranked = sorted(YAKU, key=lambda aim: -shares[aim])
    names = [YAKU[aim][0] for aim in ranked if shares[aim] >= _LIKELY]
    han = sum(shares[aim] * (closed if hand.is_closed else opened) for aim, (_, closed, opened) in YAKU.items())
    if hand.is_closed:
        names, han = ["riichi", *names], han + 1 + _UNCOUNTED_HAN
    elif shares[ranked[0]] < _IN_SIGHT:
        return (), 0
    else:
        names, han = names or [YAKU[ranked[0]][0]], max(han, YAKU[ranked[0]][2])
    whole, part = divmod(min(han + sure_han, 11), 1)
    return tuple(names), _hundreds((1 - part) * _ron(view, int(whole)) + part * _ron(view, int(whole) + 1))


def _ron(view: TableView, han: int) -> int:
    base = YAKUMAN if han >= 13 else base_points(han, 30, view.rules)
    return payment(base, view.rules, dealer=view.seat == view.dealer, tsumo=False).points


def _hundreds(points: float) -> int:
    return int(round(points, -2))
