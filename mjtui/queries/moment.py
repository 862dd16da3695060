"""The keys that name one moment of a round, shared by `danger` and `advise`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeAlias, TypedDict

from mjtui.core.errors import IllegalEvent, LogError, MjtuiError
from mjtui.core.game.apply import MAX_POND, replay
from mjtui.core.game.events import Event
from mjtui.core.game.view import Phase, TableView
from mjtui.core.ladders import EAST_ONLY, LENGTHS, LadderChoice, parse_length, parse_standing
from mjtui.core.notation import scan_before_fault
from mjtui.core.rules import TENHOU, TENHOU3, Rules
from mjtui.entry.fields import FIELDS, edited, rules_text
from mjtui.entry.position_line import holds_position, read_line
from mjtui.entry.sketch import Marks, Sketch, sketch_of
from mjtui.entry.typed_table import view_of
from mjtui.launch import Launch, OpenWhatIf
from mjtui.logs import fields
from mjtui.logs.detect import no_rounds
from mjtui.logs.infer import only_seat_shown
from mjtui.logs.json_values import Damage, json_values
from mjtui.logs.locate import is_remote, local_path, open_log, source_label
from mjtui.logs.log import Log, cannot_follow, deal_of, find_round
from mjtui.logs.mjai.events import events_from_mjai
from mjtui.logs.source import as_text, read_bytes, unpack
from mjtui.queries.position import DoraKey, SeenKey
from mjtui.queries.request import Key, Request, RiichiRulesKey

_ROUND_FIELDS = ("seat", "round", "turn", "length", "rules", "ladder")
"""The fields that mean something beside a replay too."""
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
    rules: RiichiRulesKey


class MomentOptions(RoundKeys, total=False):
    seat: Annotated[
        int | str,
        Key("whose view, 0 to 3 (default: the only seat whose tiles show); for a hand, your wind (default S)"),
    ]
    round: Annotated[
        int | str, Key("which round of a replay, as 3 or S4 (default: the last); for a hand, as S or S4 (default E1)")
    ]
    turn: Annotated[
        int,
        Key(
            "stop before this discard of the seat (default: the latest); for a hand, the turn (default: by ponds, or 6)"
        ),
    ]
    hand: Annotated[str, Key("a hand with its melds, or a copied position; either can also stand in place of the file")]
    draw: Annotated[str, Key("the tile that you have just drawn")]
    dora: DoraKey
    seen: SeenKey
    discards: Annotated[str, Key("your own pond, written like the others'")]
    right: Annotated[str, Key("the pond on your right, as in '1z 9m. 5pr': . is from the draw, r riichi, - unknown")]
    across: Annotated[str, Key("the pond across from you")]
    left: Annotated[str, Key("the pond on your left")]
    right_melds: Annotated[str, Key("the melds on your right, as in '(p5z2) (456m0)'")]
    across_melds: Annotated[str, Key("the melds across from you")]
    left_melds: Annotated[str, Key("the melds on your left")]
    marks: Annotated[str, Key("on if a discard without . came from the hand, or mine if only yours did", tuple(Marks))]
    riichi: Annotated[str, Key("who is in riichi, and with which discard if not the latest, as in 'across 7, left'")]
    scores: Annotated[str | list[int], Key("the scores as shown now: yours, then right, across and left")]
    honba: Annotated[int, Key("repeat counters")]
    sticks: Annotated[int, Key("all riichi sticks on the table (default: one for each riichi)")]
    wall: Annotated[int, Key("the draws left in the wall (default: what the ponds leave)")]


class FileKey(TypedDict, total=False):
    file: Annotated[
        str,
        Key(
            "a hand, a copied position, mjai events of a round so far, any replay, a Tenhou link, or demo",
            positional=True,
            is_path=True,
        ),
    ]


def read_moment(request: Request) -> tuple[TableView, str]:
    """The view, and its ladder. Of a finished round, the latest moment is the seat's last discard."""
    if sketch := _read_sketch(request):
        return view_of(sketch), sketch.ladder or read_ladder(request).for_game()
    if stray := [name for name in FIELDS if name in request and name not in _ROUND_FIELDS]:
        raise MjtuiError(f"{stray[0]} goes with a typed hand, and a round has its own")
    events, rules, known_seat, log = _read_round(request)
    if "rules" in request:
        rules = request.rules()
    if known_seat is None and "seat" not in request:
        raise MjtuiError(f"seat is missing: give 0 to {rules.players - 1}")
    seat = request.whole("seat", 0, rules.players - 1, known_seat)
    view = _asked_view(request, _views(events, seat, rules, _is_east(request, log.length if log else None)))
    choice = read_ladder(request)
    return view, log.ladder_for(seat, choice) if log else choice.for_game()


def launch(request: Request) -> Launch:
    """The editor, on the request's table or, if it names none, on an empty one."""
    if not any(name in request for name in ("file", "events", "hand")):
        return Launch(opening=OpenWhatIf(edited(Sketch.blank(TENHOU), _field_texts(request, is_whole=False))))
    if sketch := _read_sketch(request):
        view_of(sketch)
    return Launch(opening=OpenWhatIf(sketch or sketch_of(*read_moment(request))))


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


def _read_sketch(request: Request) -> Sketch | None:
    """A typed hand or a copied position, changed by the keys beside it."""
    if (typed := _typed_hand(request)) is None:
        return None
    if not holds_position(typed.text("hand")):
        return edited(Sketch.blank(TENHOU), _field_texts(typed, is_whole=False))
    texts = _field_texts(typed, is_whole=True)
    return edited(read_line(texts.pop("hand")), texts)


def _field_texts(request: Request, *, is_whole: bool) -> dict[str, str]:
    """A whole position has rules of its own, where a hand takes those of the settings."""
    texts = {name: _field_text(request, name) for name in FIELDS if name in request}
    if "rules" in request or not is_whole:
        texts["rules"] = rules_text(request.rules())
    return texts


def _field_text(request: Request, name: str) -> str:
    value = request.value(name)
    if name == "scores" and isinstance(value, list):
        return " ".join(map(str, value))
    return str(value) if type(value) in (int, float) and not FIELDS[name].holds_tiles else request.text(name)


def _typed_hand(request: Request) -> Request | None:
    """The request with its `hand`. What stands for the file is one if it looks like tiles and names nothing else."""
    if "hand" in request:
        if "file" in request or "events" in request:
            raise MjtuiError("give only one of a hand, a file and events")
        return request
    text = request.text("file", "")
    is_hand = holds_position(text) or (
        scan_before_fault(text[:_LONGEST_HAND]).size >= _FEWEST_TILES and not local_path(text) and not is_remote(text)
    )
    return replace(request, values={**request.values, "hand": text}) if is_hand and "events" not in request else None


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
