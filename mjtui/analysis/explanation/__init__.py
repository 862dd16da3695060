"""Why one option of a decision is worth more than another.

A reason is not read out of the network. It is the weightiest fact that favours the better option, so it may not be all
that the figures rest on. `explain_rows` serves the hands and rules that have no model.
"""

from collections.abc import Iterator

from mjtui.analysis.decision import Decision, Option
from mjtui.analysis.explanation.estimated import estimated_reasons
from mjtui.analysis.explanation.exact import exact_reasons, ron_prices, wait_notes
from mjtui.analysis.explanation.reasons import Explanation, Point, Reason, RonPrice
from mjtui.analysis.explanation.rows import explain_rows
from mjtui.analysis.explanation.table import liability, table_reasons
from mjtui.analysis.plans import SAFER, THIRTEEN_ORPHANS, folds, heading_for, push_and_fold
from mjtui.core.game.choices import ABORT, PASS
from mjtui.core.shanten.distance import TENPAI

__all__ = ["Explanation", "Point", "Reason", "RonPrice", "explain", "explain_rows", "rival_of"]

_OF_SAFETY = (Point.NOT_LIABLE, Point.SAFE_IN_POND, Point.SAFE_PASSED, Point.SAFER)


def explain(decision: Decision, option: Option, rival: Option | None = None) -> Explanation:
    """What favours the better of the two, whichever that is. The rival is `rival_of` the option, unless one is given.

    Waits and notes are given only where the option is the better, so that nothing is said in favour of the worse.
    """
    rival = rival or rival_of(decision, option)
    if _rank(decision, rival) < _rank(decision, option):
        return Explanation(rival.move, option.move, _deciding(decision, rival, option))
    reason = _deciding(decision, option, rival)
    if option.wins or option.move == ABORT:
        return Explanation(option.move, rival.move, reason)
    if option.move == PASS and decision.win:
        furiten = Point.FURITEN if decision.view.me.riichi else Point.FURITEN_FOR_A_TURN
        return Explanation(option.move, rival.move, reason, notes=(Reason(furiten),))
    prices = ron_prices(option.facts, decision.view.unseen)
    return Explanation(option.move, rival.move, reason, prices, tuple(_notes(decision, option, reason)))


def rival_of(decision: Decision, option: Option) -> Option:
    """The advice or, for the advice itself, the option that a player would most likely weigh against it."""
    if option is not decision.best:
        return decision.best
    others = decision.options[1:]
    if win := next((one for one in others if one.wins), None):
        return win
    if not option.move.discards:
        return next((one for one in others if one.move.verb != option.move.verb), option)
    if other_kind := next((one for one in others if not one.move.discards), None) or decision.twin_of(option):
        return other_kind
    if decision.danger.threats and (other_way := _other_way(decision, option)):
        return other_way
    if (fastest := min(decision.discards, key=lambda one: one.facts.shanten)).facts.shanten < option.facts.shanten:
        return fastest
    kind = option.move.tiles[0].kind
    return next((one for one in others if one.move.tiles[0].kind != kind), decision.options[-1])


def _other_way(decision: Decision, option: Option) -> Option | None:
    """Under threat: against a push, the safest discard; against a safe tile, the fastest push."""
    least_risk, shanten = option.estimate.risk + SAFER, option.facts.shanten
    pushes = [one for one in decision.discards if one.estimate.risk >= least_risk and one.facts.shanten <= shanten]
    both = push_and_fold(decision)
    if both and both[0] is option:
        return both[1]
    return min(pushes, key=lambda one: (one.facts.shanten, -one.facts.live), default=None)


def _rank(decision: Decision, option: Option) -> int:
    return next(rank for rank, one in enumerate(decision.options) if one is option)


def _deciding(decision: Decision, better: Option, worse: Option) -> Reason:
    if better.wins and decision.win:
        return Reason(Point.WINS_NOW, decision.win.score.points)
    if better is worse:
        return Reason(Point.IN_RIICHI if decision.view.me.riichi else Point.ONLY_MOVE)
    if worse.wins and decision.win_ends_game and decision.place_after_win > 1:
        return Reason(Point.WIN_ENDS_GAME, place=decision.place_after_win)
    plain: list[Reason] = []
    if not (worse.wins or ABORT in (better.move, worse.move)):
        plain += exact_reasons(better.facts, worse.facts, decision.view.unseen)
        plain += table_reasons(decision, better, worse)
    # In a fold, safety comes before anything that the hand keeps.
    if (safety := [reason for reason in plain if reason.point in _OF_SAFETY]) and folds(decision, better):
        plain = safety
    elif not decision.danger.threats:  # a sliver of risk is then the last thing to go by
        plain = [reason for reason in plain if not (reason in safety and reason.slight)] or plain
    return min(plain or estimated_reasons(decision, better, worse), key=lambda reason: (reason.slight, reason.point))


def _notes(decision: Decision, option: Option, reason: Reason) -> Iterator[Reason]:
    view, facts = decision.view, option.facts
    if liable := liability(decision, option, Point.LIABLE):
        yield liable
    if facts.shanten == TENPAI:
        if reason.point not in (Point.FURITEN_RIICHI, Point.DEAD_RIICHI):
            yield from wait_notes(facts, view.unseen)
    elif reason.point is not Point.BETTER_FOR_YAKU and not folds(decision, option):
        yaku = heading_for(view, option)
        if not yaku:
            yield Reason(Point.NO_YAKU_IN_SIGHT)
        elif yaku == (THIRTEEN_ORPHANS,) or (not facts.closed and (option.move.verb != "cut" or "yakuhai" not in yaku)):
            yield Reason(Point.HEADING_FOR, yaku=yaku[:2])
