"""Mahjong Soul games, from protobuf or from any of the JSON dumps."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from mjtui.core.errors import LogError, printable
from mjtui.core.ladders import EAST_ONLY, HANCHAN, LADDERS, MAJSOUL_ROOMS, majsoul_level
from mjtui.core.rules import MAJSOUL, MAJSOUL3
from mjtui.logs import fields
from mjtui.logs.infer import with_reds_as_seen
from mjtui.logs.json_values import Damage
from mjtui.logs.log import JAPAN, Log, MajsoulRound, Round, cannot_follow
from mjtui.logs.majsoul.room import room_rules
from mjtui.logs.majsoul.round import Action, decode_round
from mjtui.logs.rounds import Rounds, length_played

_LENGTHS = {1: EAST_ONLY, 2: HANCHAN, 11: EAST_ONLY, 12: HANCHAN}
_EAST_MODE_IDS = (2, 5, 8, 11, 15, 17, 19, 21, 23, 25)
_ROOMS = {east + step: room for east, room in zip(_EAST_MODE_IDS, MAJSOUL_ROOMS * 2, strict=True) for step in (0, 1)}


def read_majsoul_protobuf(data: bytes) -> Log:
    # protobuf is slow to import, and most games do not need it.
    from mjtui.logs.majsoul.proto import decode_record

    return _game(*decode_record(data))


def is_majsoul_dump(value: dict[str, Any]) -> bool:
    return bool(_listed_actions(value)) or "mjslog" in value


def read_majsoul_json(values: list[object]) -> Log:
    dump = _plain_keys(values[0])
    if "mjslog" in dump:
        names = fields.listed(dump.get("mjsrecordtypes"), "mjsrecordtypes")
        pairs = list(zip(names, fields.listed(dump["mjslog"], "mjslog"), strict=False))
    else:
        wrappers = [fields.dig(entry, "result") or entry for entry in _listed_actions(dump)]
        pairs = [(one["name"], one.get("data", {})) for one in wrappers if fields.dig(one, "name")]
    actions = [(str(name).removeprefix(".lq."), data) for name, data in pairs]
    log = _game(dump.get("head") or dump.get("mjshead"), actions)
    return replace(log, problems=(*log.problems, *(str(value) for value in values if isinstance(value, Damage))))


def _listed_actions(dump: object) -> list[Any]:
    holders = (fields.dig(dump, "data", "data"), fields.dig(dump, "data"), dump)
    found = (fields.dig(holder, key) for holder in holders for key in ("actions", "records", "data"))
    return next((entries for entries in found if entries and isinstance(entries, list)), [])


def _plain_keys(value: Any) -> Any:
    """Dumps spell a key part_point_1 or partPoint1; both become partpoint1."""
    if isinstance(value, dict):
        return {key.replace("_", "").lower(): _plain_keys(inner) for key, inner in value.items()}
    return [_plain_keys(inner) for inner in value] if isinstance(value, list) else value


def _game(head: object, actions: list[Action]) -> Log:
    starts = [at for at, (name, _) in enumerate(actions) if name == "RecordNewRound"]
    if not starts:
        raise LogError("not a replay: it holds no Mahjong Soul round")
    usual = MAJSOUL if any(fields.dig(actions[at][1], "tiles3") for at in starts) else MAJSOUL3
    rules, unknown_rules = room_rules(fields.dig(head, "config", "mode", "detailrule"), usual)
    rounds, players, walls = Rounds(rules), rules.players, []
    if unknown_rules:
        rounds.problems.append(f"{cannot_follow(unknown_rules)}, so only the recorded payments are sure")
    for start, stop in zip(starts, [*starts[1:], len(actions)], strict=True):
        events = rounds.add(decode_round(actions[start:stop], players))
        walls.append(_wall(actions[start][1], events, rounds.fault))
    length = _LENGTHS.get(_number(head, "config", "mode", "mode"))
    final_scores = rounds.final_scores(_final_scores(head, players), length)
    started = _number(head, "starttime")
    levels = _by_seat(fields.dig(head, "accounts"), "level3" if players == 3 else "level", None, players)
    ranks = [majsoul_level(_number(level, "id")) for level in levels]
    return Log(
        format="Mahjong Soul",
        rules=with_reds_as_seen(rounds.rules, rounds.whole),
        names=fields.names(_by_seat(fields.dig(head, "accounts"), "nickname", "", players), players),
        rounds=tuple(rounds.whole),
        problems=tuple(rounds.problems),
        final_scores=final_scores,
        final_points=_final_points(head, players),
        unknown_rules=unknown_rules,
        walls=tuple(walls),
        ranks=tuple(None if at is None else LADDERS["majsoul"].ranks[at].name for at in ranks) if any(levels) else (),
        points=tuple(_number(level, "score") for level in levels) if any(levels) else (),
        room=_ROOMS.get(_number(head, "config", "meta", "modeid")),
        length=length or length_played(rounds.whole, final_scores),
        date=datetime.fromtimestamp(started, JAPAN) if started else None,
        game_id=printable(str(fields.dig(head, "uuid") or "")[: fields.MAX_NAME]) or None,
    )


def _wall(deal: object, events: Round, fault: str | None) -> MajsoulRound:
    texts = (fields.dig(deal, key) for key in ("paishan", "md5", "sha256", "salt", "saltsha256"))
    tiles, md5, sha256, salt, salt_sha256 = (text if isinstance(text, str) else "" for text in texts)
    return MajsoulRound(events, tiles, md5, sha256, salt, salt_sha256, fault)


def _final_scores(head: object, players: int) -> tuple[int, ...] | None:
    standings = fields.dig(head, "result", "players")
    with suppress(LogError):
        fields.listed(standings, "the result", players)
        return fields.scores(_by_seat(standings, "partpoint1", 0, players), "the result", players)
    return None


def _final_points(head: object, players: int) -> tuple[float, ...]:
    totals = fields.final_points(_by_seat(fields.dig(head, "result", "players"), "totalpoint", 0, players), players)
    return tuple(total / 1000 for total in totals) if any(totals) else ()


def _by_seat(entries: object, key: str, default: object, players: int) -> list[object]:
    listed = entries if isinstance(entries, list) else []
    found = {_number(entry, "seat"): fields.dig(entry, key) for entry in listed}
    return [found.get(seat) or default for seat in range(players)]


def _number(value: object, *keys: str) -> int:
    found = fields.dig(value, *keys)
    return found if type(found) is int and 0 <= found < 1 << 32 else 0
