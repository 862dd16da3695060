"""What an option means for the hand: whether it folds, and which yaku it heads for."""

from mjtui.analysis.decision import Decision, Option
from mjtui.core.game.events import Call
from mjtui.core.game.view import TableView
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.shanten.shapes import thirteen_orphans
from mjtui.core.tiles import ORPHANS, count_kinds

AS_SAFE = 0.003
"""A gap in the chance of dealing in that counts as none."""
SAFER = 0.015
"""One that counts as real."""
THIRTEEN_ORPHANS = "thirteen orphans"

_ORPHANS_WITHIN = 4
_LIKELY = 0.3
"""The share of the ways to finish from which a yaku is named."""
_IN_SIGHT = 0.02
"""An open hand steers for its yaku, so this small a share is enough for it."""
_WIDER = 1.1


def folds(decision: Decision, option: Option) -> bool:
    """Whether the option gives up the hand: against a threat, it throws about the safest tile in place of a faster one.

    A narrower discard counts only if the hand is far from tenpai. Nearer than that, it takes a step back.
    """
    facts, risk = option.facts, option.estimate.risk
    if not (decision.danger.threats and option.move.discards) or facts.shanten == TENPAI:
        return False
    discards = decision.discards
    if risk >= min(one.estimate.risk for one in discards) + SAFER:
        return False
    faster = [one for one in discards if one.facts.shanten < facts.shanten]
    if not faster and facts.shanten > TENPAI + 1:
        faster = [
            one for one in discards if one.facts.shanten == facts.shanten and one.facts.live > _WIDER * facts.live
        ]
    return any(one.estimate.risk >= risk + SAFER for one in faster)


def push_and_fold(decision: Decision) -> tuple[Option, Option] | None:
    """Against a threat: the best discard that keeps the hand's shanten, and the safest one, if that is safer."""
    discards, danger = decision.discards, decision.danger
    if not (discards and (danger.threats or danger.liability(discards[0].move.tiles[0].kind))):
        return None
    push = min(discards, key=lambda one: one.facts.shanten)
    least = min(one.estimate.risk for one in discards)
    fold = next(one for one in discards if one.estimate.risk <= least + AS_SAFE)
    return (push, fold) if push.estimate.risk - fold.estimate.risk >= SAFER else None


def heading_for(view: TableView, option: Option) -> tuple[str, ...]:
    """The yaku of the hand that the option leaves, with riichi if it is closed. Empty if none is in sight.

    In tenpai they are those of the dearest wait, and exact. Short of it, they are those that many ways to finish have.
    """
    facts = option.facts
    if facts.shanten <= TENPAI:
        winners = [wait for wait in facts.waits if wait.score]
        dearest = max(winners, key=lambda wait: (view.unseen[wait.kind] > 0, wait.points(riichi=True)), default=None)
        return dearest.yaku(riichi=True) if dearest else ()
    counts = kinds_left(view, option)
    if facts.closed and not view.hand.melds and _nearest_is_orphans(counts, facts.shanten):
        return (THIRTEEN_ORPHANS,)
    shares = dict(option.estimate.yaku_shares)
    if all(counts[kind] < 2 for kind in view.value_kinds_of(view.seat)):
        del shares["yakuhai"]  # a lone honour is no yaku to open a hand for
    likely = tuple(name for name, share in shares.items() if share >= _LIKELY)
    if facts.closed:
        return ("riichi", *likely)
    return likely or tuple(name for name, share in shares.items() if share >= _IN_SIGHT)[:1]


def kinds_left(view: TableView, option: Option) -> list[int]:
    """The copies of each kind in the hand that the option leaves, melds included."""
    counts = count_kinds(view.hand.tiles)
    for event in option.move.events:
        if isinstance(event, Call) and event.target is not None and event.meld.called:
            counts[event.meld.called.kind] += 1
    if option.facts.discard:
        counts[option.facts.discard.kind] -= 1
    return counts


def _nearest_is_orphans(counts: list[int], shanten: int) -> bool:
    if shanten > _ORPHANS_WITHIN or sum(counts[kind] > 0 for kind in ORPHANS) < len(ORPHANS) - 1 - shanten:
        return False
    return thirteen_orphans(counts)[0] - 1 == shanten
