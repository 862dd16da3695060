"""The reasons that follow from two hands' exact facts and the unseen tiles. They need no model and no table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mjtui.analysis.explanation.reasons import Point, Reason, RonPrice
from mjtui.analysis.facts import Facts, mean_price
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.tiles import kinds_in

_CLEARLY_MORE = 1.25
_SLIGHTLY_MORE = 1.05


def exact_reasons(
    ours: Facts, theirs: Facts, unseen: Sequence[int], margin: float = _SLIGHTLY_MORE
) -> Iterator[Reason]:
    """Every way in which the first hand beats the second. More tiles count only above `margin` times as many."""
    if ours.live and not theirs.live:
        yield Reason(Point.NOT_DEAD)
    if ours.shanten < theirs.shanten:
        yield Reason(Point.NEARER, ours.shanten, theirs.shanten)
    if ours.dora > theirs.dora:
        yield Reason(Point.MORE_DORA, ours.dora, theirs.dora)
    if ours.closed and not theirs.closed:
        yield Reason(Point.STAYS_CLOSED)
    if theirs.furiten and not ours.furiten and (ours.shanten > TENPAI or ours.accepts & ~ours.no_ron):
        yield Reason(Point.NOT_FURITEN)
    if ours.shanten == theirs.shanten and ours.live > margin * theirs.live:
        slight = ours.live < _CLEARLY_MORE * theirs.live
        if ours.shanten > TENPAI:
            yield Reason(Point.MORE_TILES, ours.live, theirs.live, slight=slight)
        elif ours.closed or not lacking_yaku(ours, unseen):
            yield Reason(Point.MORE_WINNING_TILES, ours.live, theirs.live, slight=slight)
    if ours.shanten == theirs.shanten == TENPAI:
        yield from _between_waits(ours, theirs, unseen)
    elif not theirs.closed and (lacking := lacking_yaku(theirs, unseen)):
        yield Reason(Point.WAIT_LACKS_YAKU, kinds=lacking)


def ron_prices(facts: Facts, unseen: Sequence[int]) -> tuple[RonPrice, ...]:
    """What each live wait pays, the dearest first. Empty if no ron is possible."""
    alike = defaultdict(list)
    for wait in facts.waits:
        if unseen[wait.kind] and not facts.furiten and (points := wait.points(riichi=facts.riichi)):
            alike[points, wait.yaku(riichi=facts.riichi)].append(wait.kind)
    return tuple(RonPrice(*price, tuple(kinds)) for price, kinds in sorted(alike.items(), reverse=True))


def lacking_yaku(facts: Facts, unseen: Sequence[int]) -> tuple[int, ...]:
    """The live waits that have no yaku by ron."""
    return tuple(kind for kind in kinds_in(facts.no_ron) if unseen[kind])


def wait_notes(facts: Facts, unseen: Sequence[int]) -> Iterator[Reason]:
    """What the prices of a tenpai hand's waits leave unsaid."""
    live = [wait for wait in facts.waits if unseen[wait.kind]]
    if not live:
        yield Reason(Point.DEAD_WAIT)
    elif facts.furiten:
        yield Reason(Point.FURITEN)
    elif lacking := lacking_yaku(facts, unseen):
        yield Reason(Point.NO_RON if len(lacking) == len(live) else Point.NO_RON_ON, kinds=lacking)
    if drawn := tuple(wait.kind for wait in live if wait.tsumo_yakuman and not (wait.score and wait.score.yakuman)):
        yield Reason(Point.TSUMO_YAKUMAN, kinds=drawn)


def _between_waits(ours: Facts, theirs: Facts, unseen: Sequence[int]) -> Iterator[Reason]:
    our_prices, their_prices = ron_prices(ours, unseen), ron_prices(theirs, unseen)
    if not our_prices:
        return
    lacking = lacking_yaku(theirs, unseen)
    if lacking and not (their_prices or theirs.furiten):
        yield Reason(Point.HAS_YAKU)
    elif lacking and not lacking_yaku(ours, unseen):
        yield Reason(Point.YAKU_ON_EVERY_WAIT, kinds=lacking)
    if their_prices and our_prices[0].points >= _CLEARLY_MORE * their_prices[0].points:
        our_mean, their_mean = (mean_price(one.waits, unseen, riichi=one.riichi) for one in (ours, theirs))
        if our_mean > their_mean:
            yield Reason(Point.PAYS_MORE, our_prices[0].points, their_prices[0].points)
