"""The mjai format, in both directions. A hidden tile, `?`, is None."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, assert_never

from mjtui.core.errors import HandError, LogError, quoted
from mjtui.core.game.events import (
    Call,
    Deal,
    Discard,
    Draw,
    Event,
    NewDora,
    North,
    NoWin,
    NoWinReason,
    Pour,
    Retype,
    Riichi,
    RiichiStick,
    Win,
)
from mjtui.core.hand import Meld, MeldKind, source_of, without
from mjtui.core.rules import TENHOU, TENHOU3
from mjtui.core.scoring.payments import STICK
from mjtui.core.tiles import BY_NAME, EAST, WIND_LETTERS, Tile
from mjtui.logs import fields
from mjtui.logs.infer import added_kan, last_tile, no_win
from mjtui.logs.log import deal_of, scores_after
from mjtui.logs.rounds import MAX_EVENTS

Record = dict[str, Any]
HIDDEN = "?"


def tile_name(tile: Tile | None) -> str:
    """
    >>> tile_name(Tile(4, red=True)), tile_name(Tile(33)), tile_name(None)
    ('5mr', 'C', '?')
    """
    if tile is None:
        return HIDDEN
    return "ESWNPFC"[tile.kind - EAST] if tile.kind >= EAST else f"5{str(tile)[1]}r" if tile.red else str(tile)


_TILES = {tile_name(tile): tile for tile in BY_NAME.values()}
_WINDS = {letter: wind for wind, letter in enumerate(WIND_LETTERS)}
_CALL_NAMES = {
    MeldKind.CHI: "chi",
    MeldKind.PON: "pon",
    MeldKind.OPEN_KAN: "daiminkan",
    MeldKind.CLOSED_KAN: "ankan",
    MeldKind.ADDED_KAN: "kakan",
}
_CALLS = {name: kind for kind, name in _CALL_NAMES.items()}
_REASON_NAMES = {
    NoWinReason.EXHAUSTED: "fanpai",
    NoWinReason.NAGASHI_MANGAN: "nagashimangan",
    NoWinReason.NINE_TERMINALS: "kyushukyuhai",
    NoWinReason.FOUR_WINDS: "sufonrenta",
    NoWinReason.FOUR_RIICHI: "suchareach",
    NoWinReason.FOUR_KANS: "sukaikan",
    NoWinReason.TRIPLE_RON: "sanchaho",
}
_FRAMING = ("start_game", "end_kyoku", "end_game", "none")


def events_from_mjai(records: object) -> tuple[Event, ...]:
    """One round, finished or not, from a list of mjai objects. The first event is its Deal.

    Only the form is checked here: `core.game.apply.replay` judges the play.
    """
    records = fields.listed(records, "events")
    if len(records) > MAX_EVENTS:
        raise LogError(f"{len(records):,} events: one round has {MAX_EVENTS} at most")
    events = tuple(decode_round(records))
    if not events:
        raise LogError("the events hold no start_kyoku")
    return events


def decode_round(records: Sequence[object], carried: Deal | None = None, first: int = 1) -> Iterator[Event]:
    """`carried` supplies the scores and sticks that start_kyoku leaves out; `first` numbers the events in messages."""
    events: list[Event] = []
    for number, record in enumerate(records, first):
        try:
            record = fields.mapping(record, "the event")
            if record.get("type") in _FRAMING:
                continue
            if (record.get("type") == "start_kyoku") == bool(events):
                raise LogError("a second start_kyoku: give one round" if events else "a round opens with start_kyoku")
            decoded = [_decode(record, events)] if events else _opening(record, carried)
        except (LogError, HandError) as error:
            raise LogError(f"event {number}: {error}") from None
        events += decoded
        yield from decoded


def players_in(start: Record) -> int:
    """The table's size, from a start_kyoku. With three players there may be an empty or hidden fourth slot."""
    hands, scores = fields.listed(start.get("tehais"), "tehais", 3), start.get("scores")
    if len(hands) == 3 or not hands[3]:
        return 3
    if hands[3] == [HIDDEN] * 13 and isinstance(scores, list) and scores[3:] in ([], [0]):
        sticks = fields.integer(start.get("kyotaku", 0), "kyotaku", 0, fields.MAX_COUNT)
        if sum(fields.scores(scores, "scores", 3)) + sticks * STICK == 3 * TENHOU3.start_points:
            return 3
    return 4


def _opening(record: Record, carried: Deal | None) -> list[Event]:
    players = players_in(record)
    dealer = fields.seat(record.get("oya"), "oya", players)
    hands = [[_maybe(name, "tehais") for name in fields.listed(hand, "tehais")] for hand in record["tehais"][:players]]
    # One converter from Mahjong Soul deals the first draw with the hand.
    first_draw = [Draw(dealer, hands[dealer].pop())] if len(hands[dealer]) == 14 else []
    scores = list(carried.scores) if carried else [(TENHOU3 if players == 3 else TENHOU).start_points] * players
    deal = Deal(
        round_wind=fields.choice(record.get("bakaze"), "bakaze", _WINDS, "a wind"),
        dealer=dealer,
        honba=fields.integer(record.get("honba", 0), "honba", 0, fields.MAX_COUNT),
        sticks=fields.integer(record.get("kyotaku", carried.sticks if carried else 0), "kyotaku", 0, fields.MAX_COUNT),
        scores=fields.scores(record.get("scores") or scores, "scores", players),
        indicator=_maybe(record.get("dora_marker"), "dora_marker"),
        hands=tuple(tuple(filter(None, hand)) if all(hand) else None for hand in hands),
        scores_known=record.get("scores_known") is not False,
    )
    return [deal, *first_draw]


def _decode(record: Record, events: list[Event]) -> Event:
    kind, players = record.get("type"), len(deal_of(events).scores)
    if kind == "dora":
        return NewDora(_tile(record.get("dora_marker"), "dora_marker"))
    if kind == "ryukyoku":
        return _no_win(record, events, players)
    if kind not in ("tsumo", "dahai", "reach", "reach_accepted", "nukidora", "kita", "hora", *_CALLS):
        raise LogError(f"{quoted(kind)} is no mjai event type")
    seat = fields.seat(record.get("actor"), "actor", players)
    match kind:
        case "tsumo":
            return Draw(seat, _maybe(record.get("pai"), "pai"), after_skip=record.get("after_skip") is True)
        case "dahai":
            from_draw = record.get("tsumogiri")
            return Discard(seat, _maybe(record.get("pai"), "pai"), from_draw if type(from_draw) is bool else None)
        case "reach":
            return Riichi(seat)
        case "reach_accepted":
            return RiichiStick(seat)
        case "nukidora" | "kita":
            return North(seat)
        case "hora":
            return _win(record, seat, events, players)
        case _:
            return _call(record, seat, events, players)


def _call(record: Record, seat: int, events: list[Event], players: int) -> Call:
    kind = _CALLS[record["type"]]
    if kind is MeldKind.ADDED_KAN:
        return added_kan(events, seat, _tile(record.get("pai"), "pai"))
    own = _tiles(record.get("consumed"), "consumed")
    if kind is MeldKind.CLOSED_KAN:
        return Call(seat, Meld(kind, own))
    called, target = _tile(record.get("pai"), "pai"), fields.seat(record.get("target"), "target", players)
    return Call(seat, Meld(kind, (*own, called), called, source_of(seat, target, players)), target)


def _win(record: Record, seat: int, events: list[Event], players: int) -> Win:
    points = record.get("hora_points")
    return Win(
        seat=seat,
        payer=fields.seat(record.get("target"), "target", players),
        deltas=_deltas(record, events, players),
        tile=_maybe(record.get("pai") or HIDDEN, "pai") or last_tile(events),
        ura=_tiles(record.get("ura_markers") or record.get("uradora_markers") or [], "ura_markers"),
        points=None if points is None else fields.integer(points, "hora_points", 0, fields.MAX_SCORE),
    )


def _no_win(record: Record, events: list[Event], players: int) -> NoWin:
    rules = TENHOU3 if players == 3 else TENHOU
    result = no_win(str(record.get("reason")), events, _deltas(record, events, players), rules)
    if record.get("tenpais") is None or result.reason not in (NoWinReason.EXHAUSTED, NoWinReason.NAGASHI_MANGAN):
        return result
    return replace(result, tenpai=tuple(map(bool, fields.listed(record["tenpais"], "tenpais", players)[:players])))


def _deltas(record: Record, events: list[Event], players: int) -> tuple[int, ...]:
    if record.get("deltas"):
        return fields.scores(record["deltas"], "deltas", players)
    if record.get("scores"):
        after = fields.scores(record["scores"], "scores", players)
        return tuple(new - old for new, old in zip(after, scores_after(events), strict=True))
    return (0,) * players


def _tile(name: object, what: str) -> Tile:
    return fields.choice(name, what, _TILES, "a tile")


def _maybe(name: object, what: str) -> Tile | None:
    return None if name == HIDDEN else _tile(name, what)


def _tiles(names: object, what: str) -> tuple[Tile, ...]:
    return tuple(_tile(name, what) for name in fields.listed(names, what))


def event_to_mjai(event: Event) -> Record:
    """Raises LogError for the two events of live entry, which mjai has no words for."""
    match event:
        case Deal():
            return _deal_record(event) | ({} if event.scores_known else {"scores_known": False})
        case Draw():
            skipped = {"after_skip": event.after_skip or None}
            return {"type": "tsumo", "actor": event.seat, "pai": tile_name(event.tile)} | _present(skipped)
        case Discard(seat, tile, from_draw):
            return {"type": "dahai", "actor": seat, "pai": tile_name(tile), "tsumogiri": bool(from_draw)}
        case Call():
            return _call_record(event)
        case Riichi():
            return {"type": "reach", "actor": event.seat}
        case RiichiStick():
            return {"type": "reach_accepted", "actor": event.seat}
        case NewDora():
            return {"type": "dora", "dora_marker": tile_name(event.indicator)}
        case North():
            return {"type": "nukidora", "actor": event.seat, "pai": "N"}
        case Win():
            record = {"type": "hora", "actor": event.seat, "target": event.payer, "deltas": list(event.deltas)}
            known = {"pai": event.tile and tile_name(event.tile), "hora_points": event.points}
            return record | _present(known) | {"ura_markers": _names(event.ura)}
        case NoWin():
            found = {"reason": _REASON_NAMES.get(event.reason), "tenpais": event.tenpai and list(event.tenpai)}
            return {"type": "ryukyoku", "deltas": list(event.deltas)} | _present(found)
        case Pour() | Retype():
            raise LogError("mjai cannot express a pond poured in late or a retyped hand")
        case _:
            assert_never(event)


def _deal_record(deal: Deal) -> Record:
    return {
        "type": "start_kyoku",
        "bakaze": WIND_LETTERS[deal.round_wind],
        "kyoku": deal.dealer + 1,
        "honba": deal.honba,
        "kyotaku": deal.sticks,
        "oya": deal.dealer,
        "dora_marker": tile_name(deal.indicator),
        "scores": list(deal.scores),
        "tehais": [[HIDDEN] * 13 if hand is None else _names(hand) for hand in deal.hands],
    }


def _call_record(call: Call) -> Record:
    meld = call.meld
    record: Record = {"type": _CALL_NAMES[meld.kind], "actor": call.seat}
    if call.added:
        return record | {"pai": tile_name(call.added), "consumed": _names(without(meld.tiles, [call.added]))}
    if call.target is not None:
        record |= {"target": call.target, "pai": tile_name(meld.called)}
    return record | {"consumed": _names(meld.own_tiles)}


def _names(tiles: Iterable[Tile]) -> list[str]:
    return [tile_name(tile) for tile in tiles]


def _present(optional: Record) -> Record:
    return {key: value for key, value in optional.items() if value is not None}
