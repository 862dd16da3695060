"""The self-made games, and writers that put them in each format as the real programs do.

The two XML files come from scripts/make_demo.py. The writers share no code with the readers that they test.
"""

import base64
import hashlib
import json
import random
from functools import cache
from pathlib import Path

from mjtui.core.game.events import Call, Discard, Draw, NewDora, North, NoWin, NoWinReason, Riichi, RiichiStick, Win
from mjtui.core.hand import MeldKind
from mjtui.logs import parse_log
from mjtui.logs.mjai.game import log_to_mjai
from mjtui.study.wall import check_log

ROOT = Path(__file__).parent.parent.parent
PATHS = {
    "four": ROOT / "tests" / "data" / "four-players.xml",
    "three": ROOT / "tests" / "data" / "three-players.xml",
    "demo": ROOT / "mjtui" / "logs" / "demo.xml",
}
GAME_ID = "2024010203gm-00a9-0000-0123abcd"
SEED = "mt19937ar-sha512-n288-base64," + base64.b64encode(random.Random(1).randbytes(2496)).decode()


def xml(name="four"):
    return PATHS[name].read_text()


@cache
def game(name="four"):
    return parse_log(xml(name).encode())


def ranked(name="four", names=("A", "B", "C", "D"), table_type=169):
    """The game as if people had played it in a public room. Names are written as given, so percent-encode them."""
    text = xml(name).replace('type="8"', f'type="{table_type}"').replace('type="24"', f'type="{table_type | 16}"')
    for seat, player in enumerate(names):
        text = text.replace(f"Seat%20{seat}", player)
    return text.replace('sx="C,C,C,C"', 'dan="16,16,16,16" rate="2100.5,2000,2000,2000"')


def mjai_lines(log):
    return "".join(json.dumps(record) + "\n" for record in log_to_mjai(log))


def tenhou_json(log):
    rule = {"disp": "三" * (log.rules.players == 3) + "鳳南喰赤", "aka": 1}
    scores = [value for score in log.final_scores for value in (score, 0)]
    return {"name": list(log.names), "rule": rule, "log": [_hand(events) for events in log.rounds], "sc": scores}


def _code(tile):
    digit, suit = str(tile)
    return 51 + "mps".index(suit) if digit == "0" else 10 * ("mpsz".index(suit) + 1) + int(digit)


def _lettered(call, letter, last):
    own = [str(_code(tile)) for tile in call.meld.own_tiles]
    own.insert({3: 0, 2: 1, 1: last}[(call.target - call.seat) % 4], f"{letter}{_code(call.meld.called)}")
    return "".join(own)


def _hand(events):
    deal, mark = events[0], ""
    takes, gives = [[], [], [], []], [[], [], [], []]
    for event in events:
        match event:
            case Draw(seat, tile):
                takes[seat].append(_code(tile))
            case Riichi():
                mark = "r"
            case Discard(seat, tile, from_draw):
                code = 60 if from_draw else _code(tile)
                gives[seat].append(f"r{code}" if mark else code)
                mark = ""
            case North(seat):
                gives[seat].append("f44")
            case Call(seat, meld, None, None):
                gives[seat].append("{}{}{}a{}".format(*map(_code, meld.tiles)))
            case Call(seat, meld, None, added):
                gives[seat].append(f"k{_code(added)}" + str(10 * (added.kind // 9 + 1) + added.kind % 9 + 1) * 3)
            case Call(seat, meld) if meld.is_kan:
                takes[seat].append(_lettered(event, "m", 3))
                gives[seat].append(0)
            case Call(seat, meld):
                takes[seat].append(_lettered(event, "c" if meld.kind is MeldKind.CHI else "p", 2))
    wins = [event for event in events if isinstance(event, Win)]
    parts = [part for win in wins for part in (list(win.deltas), [win.seat, win.payer, win.seat, f"{win.points}点"])]
    hands = [[_code(tile) for tile in hand] for hand in (*deal.hands, ())]
    return [
        [4 * deal.round_wind + deal.dealer, deal.honba, deal.sticks],
        list(deal.scores),
        [_code(deal.indicator), *(_code(event.indicator) for event in events if isinstance(event, NewDora))],
        [_code(tile) for tile in max((win.ura for win in wins), key=len, default=())],
        *(part for seat in range(4) for part in (hands[seat], takes[seat], gives[seat])),
        ["和了", *parts] if wins else ["流局", list(events[-1].deltas)],
    ]


def majsoul_actions(log, digest="sha256"):
    """Each action's name and fields. With `md5` the walls are of the older kind, without the dealt tiles."""
    walls = check_log(log).rounds
    return [one for events, wall in zip(log.rounds, walls, strict=True) for one in _actions(events, wall, digest)]


def _names(tiles):
    return [str(tile) for tile in tiles]


def _wall_fields(wall, digest):
    # Tenhou deals from the end and Mahjong Soul from the front, and their dead walls pair up the other way round.
    names = _names([*wall.tiles[:13:-1], *(wall.tiles[place ^ 1] for place in range(13, -1, -1))])
    if digest == "md5":
        text = "".join(names[13 * len(wall.layout.hands) + 1 :])
        return {"paishan": text, "md5": hashlib.md5(text.encode()).hexdigest().upper()}
    text, salt = "".join(names), "pepper"
    digests = (hashlib.sha256(one.encode()).hexdigest() for one in (text + salt, salt))
    return {"paishan": text, "salt": salt, "sha256": next(digests), "saltSha256": next(digests)}


def _actions(events, wall, digest):
    deal, first = events[:2]
    hands = {
        f"tiles{at}": _names(sorted(hand) + [first.tile] * (at == deal.dealer)) for at, hand in enumerate(deal.hands)
    }
    doras, carried, declaring = [str(deal.indicator)], {}, False
    counters = {"chang": deal.round_wind, "ju": deal.dealer, "ben": deal.honba, "liqibang": deal.sticks}
    yield (
        "RecordNewRound",
        counters | hands | {"scores": list(deal.scores), "doras": doras} | _wall_fields(wall, digest),
    )
    for event in events[2:]:
        match event:
            case Riichi():
                declaring = True
            case RiichiStick(seat):
                carried["liqi"] = {"seat": seat, "liqibang": 1}
            case NewDora(indicator):
                doras = carried["doras"] = [*doras, str(indicator)]
            case Win() | NoWin():
                break
            case _:
                name, fields = _move(event, declaring)
                yield name, fields | carried
                carried, declaring = {}, False
    name, fields = _result(events)
    yield name, fields | carried


def _move(event, declaring):
    match event:
        case Draw(seat, tile):
            return "RecordDealTile", {"seat": seat, "tile": str(tile)}
        case Discard(seat, tile, from_draw):
            return "RecordDiscardTile", {"seat": seat, "tile": str(tile), "moqie": from_draw, "is_liqi": declaring}
        case North(seat):
            return "RecordBaBei", {"seat": seat}
        case Call(seat, meld, None, added):
            return "RecordAnGangAddGang", {
                "seat": seat,
                "type": 2 if added else 3,
                "tiles": str(added or meld.tiles[-1]),
            }
        case Call(seat, meld, target):
            kind = [MeldKind.CHI, MeldKind.PON, MeldKind.OPEN_KAN].index(meld.kind)
            tiles, froms = _names([*meld.own_tiles, meld.called]), [seat] * len(meld.own_tiles) + [target]
            return "RecordChiPengGang", {"seat": seat, "type": kind, "tiles": tiles, "froms": froms}


def _result(events):
    last = events[-1]
    if isinstance(last, NoWin):
        players = [{"tingpai": ready} for ready in last.tenpai]
        nagashi = last.reason is NoWinReason.NAGASHI_MANGAN
        scores = [{"delta_scores": list(last.deltas)}]
        return "RecordNoTile", {"liujumanguan": nagashi, "players": players, "scores": scores}
    wins = [event for event in events if isinstance(event, Win)]
    hules = [{"seat": win.seat, "zimo": win.seat == win.payer, "li_doras": _names(win.ura)} for win in wins]
    combined = [sum(column) for column in zip(*(win.deltas for win in wins), strict=True)]
    return "RecordHule", {"hules": hules, "delta_scores": combined}


def majsoul_head(log):
    three = log.rules.players == 3
    return {
        "uuid": "240102-00000000-0000-0000-0000-000000000000",
        "start_time": 1_704_164_400,
        "config": {"mode": {"mode": 12 if three else 2}, "meta": {"mode_id": 24 if three else 12}},
        "accounts": [{"seat": seat, "nickname": name} for seat, name in enumerate(log.names)],
        "result": {"players": [{"seat": seat, "part_point_1": score} for seat, score in enumerate(log.final_scores)]},
    }


def majsoul_dump(head, actions, layout="bare"):
    bare = [{"name": name, "data": fields} for name, fields in actions]
    full = [{"name": f".lq.{name}", "data": fields} for name, fields in actions]
    return {
        "records": {"head": head, "data": {"name": ".lq.GameDetailRecords", "data": {"records": full}}},
        "actions": {"head": head, "data": {"data": {"actions": [{"type": 2}, *({"result": one} for one in full)]}}},
        "bare": {"head": head, "actions": bare},
        "list": {"head": head, "data": full},
        "converter": {
            "log": [],
            "mjshead": head,
            "mjslog": [fields for _, fields in actions],
            "mjsrecordtypes": [name for name, _ in actions],
        },
    }[layout]


_FIELD_NUMBERS = {
    "RecordNewRound": "chang ju ben dora scores liqibang tiles0 tiles1 tiles2 tiles3 - - md5 paishan - doras - - - - - "
    "sha256 - saltSha256 salt",
    "RecordDealTile": "seat tile - - liqi doras",
    "RecordDiscardTile": "seat tile is_liqi - moqie - - doras",
    "RecordChiPengGang": "seat type tiles froms liqi",
    "RecordAnGangAddGang": "seat type tiles - - doras",
    "RecordBaBei": "seat - - - - doras",
    "RecordHule": "hules - delta_scores - - - doras",
    "RecordNoTile": "liujumanguan players scores",
    "liqi": "seat score liqibang",
    "hules": "- - - seat zimo - - - li_doras",
    "scores": "- - delta_scores",
    "head": "uuid start_time - - config - - - - - accounts result",
    "config": "- mode meta",
    "mode": "mode - - - - detail_rule",
    "detail_rule": "- " * 4 + "init_point" + " -" * 35 + " fanfu" + " -" * 18 + " newer",
    "meta": "- mode_id",
    "accounts": "- seat nickname",
    "result": "players",
}


def _varint(number):
    number %= 1 << 64
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def delimited(number, data):
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _message(name, fields, packed=True):
    """Zeros are left out, as the game's own writer does."""
    order = _FIELD_NUMBERS.get(name) or ("- - tingpai" if "tingpai" in fields else "seat - part_point_1")
    data = b""
    for key, value in fields.items():
        number = order.split().index(key) + 1
        if packed and isinstance(value, list) and value and isinstance(value[0], int):
            data += delimited(number, b"".join(map(_varint, value)))
            continue
        for one in value if isinstance(value, list) else [value] * bool(value):
            if isinstance(one, int):
                data += _varint(number << 3) + _varint(one)
            else:
                data += delimited(number, one.encode() if isinstance(one, str) else _message(key, one, packed))
    return data


def _wrapper(name, data):
    return delimited(1, f".lq.{name}".encode()) + delimited(2, data)


def majsoul_protobuf(actions, layout="new", packed=True):
    wrappers = [_wrapper(name, _message(name, fields, packed)) for name, fields in actions]
    if layout == "old":
        return _wrapper("GameDetailRecords", b"".join(delimited(1, one) for one in wrappers))
    click = delimited(3, b"\x08\x05\x10\x02")
    listed = b"".join(click + delimited(3, b"\x10\x01" + delimited(3, one)) for one in wrappers)
    return _wrapper("GameDetailRecords", b"\x10" + _varint(210715) + listed)


def majsoul_reply(head, record):
    """As captured from the websocket."""
    return (
        b"\x03\x07\x00" + delimited(1, b"") + delimited(2, delimited(3, _message("head", head)) + delimited(4, record))
    )


@cache
def saved(form, name="four"):
    """The game's bytes in one of FORMS."""
    log = game(name)
    if form == "protobuf":
        return majsoul_reply(majsoul_head(log), majsoul_protobuf(majsoul_actions(log)))
    if form == "dump":
        return json.dumps(majsoul_dump(majsoul_head(log), majsoul_actions(log))).encode()
    if form == "tenhou6":
        return json.dumps(tenhou_json(log), ensure_ascii=False).encode()
    return (xml(name) if form == "xml" else mjai_lines(log)).encode()


FORMS = ("xml", "tenhou6", "mjai", "dump", "protobuf")


def play(log):
    """What happened, without what formats record differently: a hand's order, a value, when an indicator turned."""
    rounds = []
    for deal, *events in log.rounds:
        start = deal.round_wind, deal.dealer, deal.honba, deal.sticks, deal.scores, list(map(sorted, deal.hands))
        indicators = [deal.indicator, *(event.indicator for event in events if isinstance(event, NewDora))]
        moves = [
            (event.seat, event.payer, event.deltas, event.tile, event.ura) if isinstance(event, Win) else event
            for event in events
            if not isinstance(event, NewDora)
        ]
        rounds.append((start, indicators, moves))
    return rounds
