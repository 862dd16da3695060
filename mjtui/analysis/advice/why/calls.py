"""The reasons for staying quiet, and for each call or the pass."""

from mjtui.analysis.advice.prospect import Prospect
from mjtui.analysis.advice.reasons import CallReason, Caution, Point, StaysQuiet
from mjtui.analysis.advice.why.edges import live_kinds
from mjtui.analysis.choices.survey import payouts
from mjtui.analysis.danger import Danger
from mjtui.analysis.outcome.worth import ron_ends_first
from mjtui.core.game.events import Call, North
from mjtui.core.game.settlement import standings_of
from mjtui.core.game.view import TableView
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.tiles import Tile

_ENOUGH = 5200
_NARROW = 4
_FEW_DRAWS = 2
_LAST_DRAWS = 4
_MUCH_CHEAPER = 0.7


def why_quiet(view: TableView, danger: Danger, tile: Tile, hand: Prospect, quiet_value: int) -> StaysQuiet:
    """The two weightiest facts that speak against riichi."""
    leading = view.scores_known and all(view.me.score > view.players[seat].score for seat in view.opponents)
    facts = {
        Caution.FURITEN: hand.furiten,
        Caution.FIRST_ANYWAY: _quiet_ron_ends_first(view, tile, hand),
        Caution.DEAR_ALREADY: quiet_value >= _ENOUGH,
        Caution.FEW_DRAWS: view.draws_left <= _FEW_DRAWS,
        Caution.LEADING: leading and standings_of(view).rounds_left < len(view.players),
        Caution.DEAD_WAIT: not hand.live,
        Caution.THREAT: danger.threats,
        Caution.NARROW_WAIT: 0 < hand.live <= _NARROW,
        Caution.HAS_YAKU: 0 < quiet_value < _ENOUGH,
    }
    against = [caution for caution, holds in facts.items() if holds] or [Caution.MAY_CHANGE]
    return StaysQuiet(hand, quiet_value, tuple(against[:2]))


def why_call(view: TableView, move: Call | North, after: Prospect, passing: Prospect, *, best: bool) -> CallReason:
    """`view` follows the move. The advised call gives its gain; the others, what speaks against them."""
    dead = live_kinds(view, after.no_yaku_on)
    formal = after.shanten < min(passing.shanten, TENPAI + 2) and view.draws_left <= _LAST_DRAWS + after.shanten
    facts: dict[Point, object] = {Point.TENPAI_FOR_THE_DRAW: after.no_yaku and formal, Point.NO_YAKU: after.no_yaku}
    if _draws_again(move):
        facts |= {Point.NO_RIICHI: _gives_up_riichi(after, passing), Point.SLOWER: _speed(after) < _speed(passing)}
    else:
        facts |= {
            Point.FURITEN: after.furiten,
            Point.NO_YAKU_ON: dead,
            Point.YAKU_FAR_OFF: after.long_shot,
            Point.CHEAPER: not best and after.value < _MUCH_CHEAPER * passing.value,
        }
    return CallReason(move, _first(facts, Point.GAINS), after, passing, kinds=dead)


def why_pass(
    view: TableView, danger: Danger, passing: Prospect, move: Call | North, call: Prospect, *, best: bool
) -> CallReason:
    """Set against the best of the calls."""
    facts: dict[Point, object]
    if not best:
        facts = {Point.GAINS: True}
    elif _draws_again(move):
        facts = {
            Point.SLOWER: _speed(call) < _speed(passing),
            Point.NO_RIICHI: _gives_up_riichi(call, passing),
            Point.DEFENCE: danger.threats,
        }
    else:
        slower = _speed(call) <= _speed(passing)
        facts = {
            Point.NO_YAKU: call.no_yaku and not (passing.no_yaku and slower),
            Point.SLOWER: slower,
            Point.FURITEN: call.furiten,
            Point.TOO_FAR_TO_FIGHT: danger.threats and call.shanten > TENPAI,
            Point.YAKU_FAR_OFF: call.long_shot or live_kinds(view, call.no_yaku_on),
            Point.CHEAPER: call.value < passing.value,
            Point.NO_NEARER: call.shanten == passing.shanten,
            Point.DEFENCE: danger.threats,
        }
    return CallReason(move, _first(facts, Point.NO_HURRY), call, passing, for_pass=True)


def _quiet_ron_ends_first(view: TableView, tile: Tile, hand: Prospect) -> bool:
    """On every wait."""
    paid = payouts(view, view.hand.discard(tile), hand.accepts)
    return ron_ends_first(view, min((one.quiet for one in paid), default=0))


def _first(facts: dict[Point, object], otherwise: Point) -> Point:
    return next((point for point, holds in facts.items() if holds), otherwise)


def _draws_again(move: Call | North) -> bool:
    return isinstance(move, North) or move.meld.is_kan


def _gives_up_riichi(after: Prospect, passing: Prospect) -> bool:
    return "riichi" in passing.yaku and "riichi" not in after.yaku


def _speed(prospect: Prospect) -> tuple[int, int]:
    return -prospect.shanten, prospect.live
