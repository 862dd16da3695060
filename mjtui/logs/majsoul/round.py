"""One Mahjong Soul round, from its actions. A number that is left out is zero."""

from collections.abc import Callable, Iterator
from typing import Any

from mjtui.core.errors import LogError, quoted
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
    Riichi,
    RiichiStick,
    Win,
)
from mjtui.core.hand import Meld, MeldKind, source_of
from mjtui.core.tiles import BY_NAME, Tile
from mjtui.logs import fields
from mjtui.logs.infer import added_kan, concealed_tiles, last_tile
from mjtui.logs.log import deal_of

Action = tuple[str, object]
Fields = dict[str, Any]

_CLAIMS = {0: MeldKind.CHI, 1: MeldKind.PON, 2: MeldKind.OPEN_KAN}
_OWN_KANS = {2: MeldKind.ADDED_KAN, 3: MeldKind.CLOSED_KAN}
_ABORTS = {
    1: NoWinReason.NINE_TERMINALS,
    2: NoWinReason.FOUR_WINDS,
    3: NoWinReason.FOUR_KANS,
    4: NoWinReason.FOUR_RIICHI,
}


def decode_round(actions: list[Action], players: int) -> Iterator[Event]:
    """The first action is the RecordNewRound."""
    events = _opening(_fields(*actions[0]), players)
    yield from events
    for name, data in actions[1:]:
        if name not in _DECODERS:
            raise LogError(f"{quoted(name)} is no action of a standard game")
        action = _fields(name, data)
        moves, turned = _DECODERS[name](action, events, players), _new_indicators(action, events)
        lays_tiles = name in ("RecordAnGangAddGang", "RecordBaBei")
        decoded = [*_stick(action, players), *(moves + turned if lays_tiles else turned + moves)]
        events += decoded
        yield from decoded


def _fields(name: str, data: object) -> Fields:
    if not isinstance(data, dict):
        raise LogError(f"a {name} is damaged")
    return data


def _opening(action: Fields, players: int) -> list[Event]:
    dealer = _seat(action, players, "ju")
    hands = [_tiles(action, f"tiles{seat}") for seat in range(players)]
    if len(hands[dealer]) != 14:
        raise LogError("the dealer does not start with 14 tiles")
    first_draw = hands[dealer].pop()
    indicator, *more_indicators = _tiles(action, "doras") or [_tile(action, "dora")]
    deal = Deal(
        round_wind=fields.integer(action.get("chang", 0), "chang", 0, 3),
        dealer=dealer,
        honba=fields.integer(action.get("ben", 0), "ben", 0, fields.MAX_COUNT),
        sticks=fields.integer(action.get("liqibang", 0), "liqibang", 0, fields.MAX_COUNT),
        scores=fields.scores(action.get("scores"), "scores", players),
        indicator=indicator,
        hands=tuple(map(tuple, hands)),
    )
    return [deal, *map(NewDora, more_indicators), Draw(dealer, first_draw)]


def _stick(action: Fields, players: int) -> list[Event]:
    """The riichi payment rides on the action after the declaring discard."""
    stick = action.get("liqi")
    return [RiichiStick(_seat(stick, players))] if stick and isinstance(stick, dict) and not stick.get("failed") else []


def _new_indicators(action: Fields, events: list[Event]) -> list[Event]:
    if not action.get("doras"):
        return []
    return [NewDora(tile) for tile in _tiles(action, "doras")[1 + sum(type(one) is NewDora for one in events) :]]


def _draw(action: Fields, events: list[Event], players: int) -> list[Event]:
    return [Draw(_seat(action, players), _tile(action, "tile"))]


def _discard(action: Fields, events: list[Event], players: int) -> list[Event]:
    seat, tile = _seat(action, players), _tile(action, "tile")
    # The record does not say which of the dealer's 14 tiles came last, so its flag can name another tile.
    discard = Discard(seat, tile, bool(action.get("moqie")) and tile == last_tile(events))
    return [Riichi(seat), discard] if action.get("isliqi") or action.get("iswliqi") else [discard]


def _claim(action: Fields, events: list[Event], players: int) -> list[Event]:
    seat, tiles = _seat(action, players), _tiles(action, "tiles")
    owners = [fields.seat(owner, "froms", players) for owner in fields.listed(action.get("froms"), "froms")]
    taken = [(owner, tile) for owner, tile in zip(owners, tiles, strict=False) if owner != seat]
    if len(taken) != 1:
        raise LogError(f"a call of seat {seat} does not take exactly one tile")
    target, called = taken[0]
    kind = fields.choice(action.get("type", 0), "type", _CLAIMS, "a kind of call")
    return [Call(seat, Meld(kind, tuple(tiles), called, source_of(seat, target, players)), target)]


def _own_kan(action: Fields, events: list[Event], players: int) -> list[Event]:
    seat, named = _seat(action, players), _tile(action, "tiles")
    held = tuple(tile for tile in concealed_tiles(events, seat) or () if tile.kind == named.kind)
    if fields.choice(action.get("type"), "type", _OWN_KANS, "a kind of kan") is MeldKind.CLOSED_KAN:
        return [Call(seat, Meld(MeldKind.CLOSED_KAN, held))]
    return [added_kan(events, seat, held[0] if held else named)]


def _north(action: Fields, events: list[Event], players: int) -> list[Event]:
    return [North(_seat(action, players))]


def _wins(action: Fields, events: list[Event], players: int) -> list[Event]:
    mover = next(event.seat for event in reversed(events) if isinstance(event, Draw | Discard | Call | North))
    hules = [fields.mapping(hule, "hules") for hule in fields.listed(action.get("hules"), "hules", 1)[:players]]
    hules.sort(key=lambda hule: (_seat(hule, players) - mover) % players)
    seats = [_seat(hule, players) for hule in hules]
    shares = _share_out(fields.scores(action.get("deltascores"), "delta_scores", players), seats, mover)
    dealer = deal_of(events).dealer
    return [
        Win(seat, mover, deltas, last_tile(events), tuple(_tiles(hule, "lidoras")), _points(hule, dealer, players))
        for hule, seat, deltas in zip(hules, seats, shares, strict=True)
    ]


def _share_out(combined: tuple[int, ...], winners: list[int], payer: int) -> list[tuple[int, ...]]:
    """The record sums up a multiple ron. The first winner keeps what the others leave, the sticks included."""
    first, later = list(combined), []
    for seat in winners[1:]:
        share = [0] * len(combined)
        share[seat], share[payer] = combined[seat], -combined[seat]
        first = [total - part for total, part in zip(first, share, strict=True)]
        later.append(tuple(share))
    return [tuple(first), *later]


def _points(hule: Fields, dealer: int, players: int) -> int | None:
    ron, from_dealer, from_each = (
        fields.integer(hule.get(key, 0), key, 0, fields.MAX_SCORE)
        for key in ("pointrong", "pointzimoqin", "pointzimoxian")
    )
    if not hule.get("zimo"):
        return ron or None
    return from_each * (players - 2) + (from_each if _seat(hule, players) == dealer else from_dealer) or None


def _exhausted(action: Fields, events: list[Event], players: int) -> list[Event]:
    payments = [fields.dig(entry, "deltascores") for entry in fields.listed(action.get("scores", []), "scores")]
    rows = [fields.scores(row, "delta_scores", players) for row in payments[:players] if row]
    ready = [bool(fields.dig(one, "tingpai")) for one in fields.listed(action.get("players"), "players", players)]
    reason = NoWinReason.NAGASHI_MANGAN if action.get("liujumanguan") else NoWinReason.EXHAUSTED
    return [NoWin(reason, tuple(sum(row[seat] for row in rows) for seat in range(players)), tuple(ready[:players]))]


def _aborted(action: Fields, events: list[Event], players: int) -> list[Event]:
    return [NoWin(_ABORTS.get(fields.integer(action.get("type"), "type", 1, 99), NoWinReason.UNKNOWN), (0,) * players)]


_DECODERS: dict[str, Callable[[Fields, list[Event], int], list[Event]]] = {
    "RecordDealTile": _draw,
    "RecordDiscardTile": _discard,
    "RecordChiPengGang": _claim,
    "RecordAnGangAddGang": _own_kan,
    "RecordBaBei": _north,
    "RecordHule": _wins,
    "RecordNoTile": _exhausted,
    "RecordLiuJu": _aborted,
}


def _seat(action: Fields, players: int, key: str = "seat") -> int:
    return fields.seat(action.get(key, 0), key, players)


def _tile(action: Fields, key: str) -> Tile:
    return fields.choice(action.get(key), key, BY_NAME, "a tile")


def _tiles(action: Fields, key: str) -> list[Tile]:
    return [fields.choice(name, key, BY_NAME, "a tile") for name in fields.listed(action.get(key) or [], key)]
