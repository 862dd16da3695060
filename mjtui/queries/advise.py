"""What to discard, call or declare, what it is worth, and why."""

from typing import NotRequired, TypedDict

from mjtui.analysis.advice import Advice, CallAdvice, DiscardAdvice, Prospect, RiichiAdvice, advise
from mjtui.analysis.advice.result import WinAdvice
from mjtui.analysis.outcome.result import Expected
from mjtui.core.game.events import Call
from mjtui.core.game.moves import Winning
from mjtui.core.game.view import TableView
from mjtui.core.ladders import Standing, parse_standing
from mjtui.core.tiles import PLAIN, kinds_in
from mjtui.logs.mjai.events import event_to_mjai, tile_name
from mjtui.queries.moment import read_ladder, read_moment
from mjtui.queries.request import Json, Request
from mjtui.render.reasons import reason_words, win_warning


class OutcomeJson(TypedDict):
    win: float
    deal_in: float
    points: float
    places: list[float]
    worth: float


class ProspectJson(TypedDict):
    shanten: int
    accepts: list[str]
    accept_count: int
    dora: int
    yaku: list[str]
    no_yaku: bool
    value: int
    no_yaku_on: list[str]
    furiten: bool


class ChoiceJson(TypedDict):
    weight: float
    usual: float
    why: str
    outcome: OutcomeJson


class DiscardJson(ChoiceJson, ProspectJson):
    tile: str
    deal_in: float
    cost: float
    riichi: float | None


class RiichiJson(ChoiceJson):
    tile: str
    declare: bool
    value: int
    quiet_value: int
    quiet_outcome: OutcomeJson


class CallJson(ChoiceJson, ProspectJson):
    call: str
    meld: str | None
    tile: str | None
    discard: str | None


class WinJson(TypedDict):
    tsumo: bool
    points: int
    declare: bool
    place: int
    outcome: OutcomeJson
    warning: NotRequired[str]


class AbortJson(TypedDict):
    declare: bool
    weight: float
    outcome: OutcomeJson


class AdviceJson(TypedDict):
    seat: int
    hand: str
    ladder: str
    discards: list[DiscardJson]
    folding: bool
    events: list[Json]
    win: NotRequired[WinJson]
    abort: NotRequired[AbortJson]
    riichi: NotRequired[RiichiJson]
    calls: NotRequired[list[CallJson]]
    worth_calling: NotRequired[list[CallJson]]
    push: NotRequired[str]
    fold: NotRequired[str]


def run(request: Request) -> tuple[TableView, Advice]:
    view, log = read_moment(request)
    choice = read_ladder(request)
    return view, advise(view, log.ladder_for(view.seat, choice) if log else choice.for_game())


def to_json(result: tuple[TableView, Advice]) -> AdviceJson:
    view, advice = result
    standing = parse_standing(advice.goal.ladder)
    found: AdviceJson = {
        "seat": view.seat,
        "hand": str(view.hand),
        "ladder": advice.goal.ladder,
        "discards": [_discard_json(row, standing) for row in advice.discards],
        "folding": advice.folding,
        "events": _events(advice),
    }
    if advice.win and advice.taking:
        found["win"] = _win_json(advice.win, advice.taking, standing)
    if abort := advice.abort:
        outcome = _outcome_json(abort.outcome, standing)
        found["abort"] = {"declare": abort.declare, "weight": abort.weight, "outcome": outcome}
    if advice.riichi:
        found["riichi"] = _riichi_json(advice.riichi, standing)
    if advice.calls:
        found["calls"] = [_call_json(call, standing) for call in advice.calls]
    if advice.worth_calling:
        found["worth_calling"] = [_call_json(call, standing) for call in advice.worth_calling]
    if both := advice.push_and_fold:
        found["push"], found["fold"] = (str(row.tile) for row in both)
    return found


def _events(advice: Advice) -> list[Json]:
    if advice.win and advice.wins:
        tile = tile_name(advice.win.conditions.tile)
        return [{"type": "hora", "actor": advice.seat, "target": advice.win.payer, "pai": tile}]
    if advice.aborts:
        return [{"type": "ryukyoku", "actor": advice.seat}]
    if advice.win and not advice.events:
        return [{"type": "none"}]
    return [event_to_mjai(event) for event in advice.events]


def _outcome_json(one: Expected, standing: Standing) -> OutcomeJson:
    worth = standing.shown(one.worth)
    return {"win": one.win, "deal_in": one.deal_in, "points": one.points, "places": [*one.places], "worth": worth}


def _choice_json(one: DiscardAdvice | RiichiAdvice | CallAdvice, standing: Standing) -> ChoiceJson:
    why, outcome = reason_words(one.why), _outcome_json(one.outcome, standing)
    return {"weight": one.weight, "usual": one.usual, "why": why, "outcome": outcome}


def _prospect_json(prospect: Prospect) -> ProspectJson:
    return {
        "shanten": prospect.shanten,
        "accepts": [str(PLAIN[kind]) for kind in kinds_in(prospect.accepts)],
        "accept_count": prospect.live,
        "dora": prospect.dora,
        "yaku": list(prospect.yaku),
        "no_yaku": prospect.no_yaku,
        "value": prospect.value,
        "no_yaku_on": [str(PLAIN[kind]) for kind in kinds_in(prospect.no_yaku_on)],
        "furiten": prospect.furiten,
    }


def _discard_json(row: DiscardAdvice, standing: Standing) -> DiscardJson:
    return {
        "tile": str(row.tile),
        **_choice_json(row, standing),
        **_prospect_json(row.prospect),
        "deal_in": row.deal_in,
        "cost": row.cost,
        "riichi": row.riichi,
    }


def _riichi_json(riichi: RiichiAdvice, standing: Standing) -> RiichiJson:
    return {
        "tile": str(riichi.tile),
        "declare": riichi.declare,
        **_choice_json(riichi, standing),
        "value": riichi.value,
        "quiet_value": riichi.quiet_value,
        "quiet_outcome": _outcome_json(riichi.quiet_outcome, standing),
    }


def _call_json(call: CallAdvice, standing: Standing) -> CallJson:
    meld = call.move.meld if isinstance(call.move, Call) else None
    return {
        "call": call.name,
        "meld": str(meld) if meld else None,
        "tile": str(meld.called) if meld and meld.called else None,
        **_choice_json(call, standing),
        "discard": str(call.discard) if call.discard else None,
        **_prospect_json(call.prospect),
    }


def _win_json(win: Winning, taking: WinAdvice, standing: Standing) -> WinJson:
    found: WinJson = {
        "tsumo": win.conditions.tsumo,
        "points": win.score.points,
        "declare": taking.declare,
        "place": taking.place,
        "outcome": _outcome_json(taking.outcome, standing),
    }
    if taking.doubtful:
        found["warning"] = win_warning(taking)
    return found
