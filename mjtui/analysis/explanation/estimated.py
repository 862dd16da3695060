"""The reasons that rest on estimates. Each needs a gap that is too large to be noise."""

from collections.abc import Iterator

from mjtui.analysis.decision import Decision, Option
from mjtui.analysis.explanation.reasons import Point, Reason
from mjtui.analysis.plans import SAFER, heading_for
from mjtui.core.game.choices import ABORT
from mjtui.core.shanten.distance import TENPAI

_CLEAR_CHANCE = 0.03
_CLEAR_SHARE = 0.15
_CLEARLY_MORE = 1.2
_SELDOM = 0.2


def estimated_reasons(decision: Decision, better: Option, worse: Option) -> Iterator[Reason]:
    """Every such way in which the first option beats the second. There is always one."""
    ours, theirs = better.estimate, worse.estimate
    if theirs.places[-1] - ours.places[-1] >= _CLEAR_CHANCE and (decision.last_round or worse.wins):
        yield Reason(Point.LESS_OFTEN_LAST, ours.places[-1], theirs.places[-1])
    if ours.places[0] - theirs.places[0] >= _CLEAR_CHANCE and (decision.last_round or worse.wins):
        yield Reason(Point.MORE_OFTEN_FIRST, ours.places[0], theirs.places[0])
    if better.move == ABORT:
        if theirs.win < _SELDOM:
            yield Reason(Point.SELDOM_WINS, ours.win, theirs.win)
    elif worse.move == ABORT:
        yield Reason(Point.PLAYS_ON, ours.win, theirs.win)
    elif not worse.wins:
        yield from _about_the_round(decision, better, worse)
    if decision.goal.is_close(ours.worth - theirs.worth) and abs(ours.risk - theirs.risk) < SAFER:
        yield Reason(Point.EITHER)
    if ours.policy >= _CLEARLY_MORE * theirs.policy:
        yield Reason(Point.USUAL)
    yield Reason(Point.ESTIMATED)


def _about_the_round(decision: Decision, better: Option, worse: Option) -> Iterator[Reason]:
    ours, theirs = better.estimate, worse.estimate
    if ours.win - theirs.win >= _CLEAR_CHANCE:
        yield Reason(Point.WINS_MORE, ours.win, theirs.win)
    if theirs.deal_in - ours.deal_in >= _CLEAR_CHANCE:
        yield Reason(Point.DEALS_IN_LESS, ours.deal_in, theirs.deal_in)
    if better.facts.shanten == TENPAI:
        return
    for name in heading_for(decision.view, better):
        share, their_share = ours.yaku_shares.get(name, 0), theirs.yaku_shares.get(name, 0)
        if share - their_share >= _CLEAR_SHARE and share * ours.ways > their_share * theirs.ways:
            yield Reason(Point.BETTER_FOR_YAKU, yaku=(name,))
    if better.move.discards and worse.move.discards and ours.ways >= _CLEARLY_MORE * theirs.ways:
        yield Reason(Point.MORE_WAYS)
    if ours.value >= _CLEARLY_MORE * theirs.value > 0:
        yield Reason(Point.BIGGER_HAND)
