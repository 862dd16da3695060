"""The keys that name one moment of a round, shared by `danger` and `advise`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeAlias, TypedDict

from mjtui.core.errors import IllegalEvent, LogError, MjtuiError
from mjtui.core.game.apply import MAX_POND, replay
from mjtui.core.game.events import Event
from mjtui.core.game.view import Phase, TableView
from mjtui.core.ladders import EAST_ONLY, LENGTHS, LadderChoice, parse_length, parse_standing
from mjtui.core.notation import parse_tiles, scan_before_fault
from mjtui.core.rules import TENHOU, TENHOU3, Rules
from mjtui.entry.typed_table import USUAL_TURN, table_for
from mjtui.logs import fields
from mjtui.logs.detect import no_rounds
from mjtui.logs.infer import only_seat_shown
from mjtui.logs.json_values import Damage, json_values
from mjtui.logs.locate import is_remote, local_path, open_log, source_label
from mjtui.logs.log import Log, cannot_follow, deal_of, find_round
from mjtui.logs.mjai.events import events_from_mjai
from mjtui.logs.source import as_text, read_bytes, unpack
from mjtui.queries.position import NO_TILES, read_position
from mjtui.queries.request import Key, Request, RulesKey

HAND_KEYS = ("dora", "seen", "discards")
_Round = tuple[Sequence[Event], Rules, int | None, Log | None]
"""With the seat, where the source tells it, and the replay that the round is from."""
_FEWEST_TILES, _LONGEST_HAND = 3, 200
_RESULTS = ("hora", "ryukyoku")

LadderKey: TypeAlias = Annotated[
    str, Key("what you play for, such as 'majsoul master1' (default: your setting, or the replay's own)")
]


class RoundKeys(TypedDict, total=False):
    events: Annotated[str | list[dict[str, Any]], Key("the round so far as mjai JSON, with unseen tiles as ?")]
    length: Annotated[str, Key("east or hanchan (default: the file's own, or hanchan)", LENGTHS)]
    rules: RulesKey


def read_moment(request: Request) -> tuple[TableView, Log | None]:
    """The view, and the replay that it is from. Of a finished round, the latest moment is the seat's last discard."""
    if typed := _typed_hand(request):
        return _typed_view(typed), None
    if stray := [name for name in HAND_KEYS if name in request]:
        raise MjtuiError(f"{stray[0]} goes with a typed hand, and a round has its own")
    events, rules, known_seat, log = _read_round(request)
    if "rules" in request:
        rules = request.rules()
    if known_seat is None and "seat" not in request:
        raise MjtuiError(f"seat is missing: give 0 to {rules.players - 1}")
    seat = request.whole("seat", 0, rules.players - 1, known_seat)
    return _asked_view(request, _views(events, seat, rules, _is_east(request, log.length if log else None))), log


def _asked_view(request: Request, views: list[TableView]) -> TableView:
    to_discard = [view for view in views if view.must_discard and not view.me.declaring]
    if "turn" in request:
        turn = request.whole("turn", 1, MAX_POND)
        if not (that_turn := [view for view in to_discard if len(view.me.pond) == turn - 1]):
            raise MjtuiError(f"turn {turn}: this seat's last in the round is {len(views[-1].me.pond)}")
        return that_turn[-1]
    return to_discard[-1] if views[-1].phase is Phase.OVER and to_discard else views[-1]


def read_ladder(request: Request) -> LadderChoice:
    """The request's ladder or else that of the settings, checked, and the service of their rules."""
    chosen = request.text("ladder") if "ladder" in request else request.config.ladder or None
    if chosen is not None:
        replace(request, values={"ladder": chosen}).parsed("ladder", parse_standing, None)
    return LadderChoice(chosen, request.rules().service)


def _is_east(request: Request, length: str | None = None) -> bool:
    return request.parsed("length", parse_length, length) == EAST_ONLY


def _typed_hand(request: Request) -> Request | None:
    """The request with its `hand`. What stands for the file is one if it looks like tiles and names nothing else."""
    if "hand" in request:
        if "file" in request or "events" in request:
            raise MjtuiError("give only one of a hand, a file and events")
        return request
    text = request.text("file", "")
    is_hand = (
        scan_before_fault(text[:_LONGEST_HAND]).size >= _FEWEST_TILES and not local_path(text) and not is_remote(text)
    )
    return replace(request, values={**request.values, "hand": text}) if is_hand and "events" not in request else None


def _typed_view(request: Request) -> TableView:
    """The first turn has yaku of its own, so it is assumed only if it is asked for."""
    return table_for(
        read_position(replace(request, values={"turn": USUAL_TURN, **request.values})),
        request.parsed("discards", parse_tiles, NO_TILES),
        east_only=_is_east(request),
    )


def _read_round(request: Request) -> _Round:
    if ("events" in request) == ("file" in request):
        raise MjtuiError("give a hand, a file or events")
    if "events" in request:
        given = request.value("events")
        return _from_mjai(_intact(_records(given)) if isinstance(given, str) else given, request)
    source = request.text("file")
    try:
        if "round" not in request and (records := _round_in_play(source)):
            return _from_mjai(records, request)
    except LogError as error:
        raise LogError(f"{source_label(source)}: {error}") from None
    log = open_log(source, need_rounds=False)
    if not (rounds := [*log.rounds, *filter(None, [log.unfinished])]):
        raise LogError(f"{source_label(source)}: {no_rounds(log)}")
    if log.unknown_rules and "rules" not in request:
        advice = f"give --rules {log.rules.name} to price its hands by the usual ones"
        raise LogError(f"{source_label(source)}: {cannot_follow(log.unknown_rules)}: {advice}")
    return rounds[find_round(rounds, str(request.values.get("round", len(rounds))))], log.rules, log.seat, log


def _from_mjai(records: object, request: Request) -> _Round:
    """mjai names no rules, so the usual ones serve if they are for that many players."""
    events, usual = events_from_mjai(records), request.config.rules
    players = len(deal_of(events).scores)
    rules = usual if usual.scored and usual.players == players else TENHOU3 if players == 3 else TENHOU
    return events, rules, only_seat_shown([events]), None


def _round_in_play(source: str) -> list[object]:
    """The last round of an mjai file, if it has no result yet. A replay reader would leave it out."""
    path = local_path(source)
    text = as_text(unpack(read_bytes(path))).lstrip() if path and path.is_file() else ""
    records = _records(text) if text.startswith(("[", "{")) else []
    types = [fields.dig(record, "type") for record in records]
    start = max((at for at, name in enumerate(types) if name == "start_kyoku"), default=len(types))
    return [] if any(name in _RESULTS for name in types[start:]) else _intact(records[start:])


def _intact(records: list[object]) -> list[object]:
    """Advice on a round with a piece missing would be advice on another round."""
    if damage := next((record for record in records if isinstance(record, Damage)), None):
        raise LogError(str(damage))
    return records


def _records(text: str) -> list[object]:
    """A JSON list, or one object after another."""
    return [record for value in json_values(text) for record in (value if isinstance(value, list) else [value])]


def _views(events: Sequence[Event], seat: int, rules: Rules, east_only: bool) -> list[TableView]:
    views: list[TableView] = []
    try:
        for view in replay(events, seat, rules, east_only=east_only):
            views.append(view)
    except IllegalEvent as error:
        raise IllegalEvent(f"event {len(views) + 1}: {error}") from None
    return views
