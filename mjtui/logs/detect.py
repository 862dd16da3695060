"""Telling the formats apart by content, and the games within one file."""

import base64
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from mjtui.core.errors import LogError
from mjtui.logs import fields
from mjtui.logs.json_values import Damage, json_values
from mjtui.logs.log import Log, unnamed
from mjtui.logs.majiang import is_majiang, read_majiang
from mjtui.logs.majsoul.game import is_majsoul_dump, read_majsoul_json, read_majsoul_protobuf
from mjtui.logs.mjai.game import read_mjai
from mjtui.logs.saved_table import is_saved_table, read_saved_table
from mjtui.logs.source import MAX_BYTES, TOO_LARGE, as_text, file_label, read_bytes, unpack
from mjtui.logs.tenhou.json_game import continues, read_tenhou_json
from mjtui.logs.tenhou.links import date_of_id, id_in_name, seat_in_link, tenhou_id
from mjtui.logs.tenhou.xml_game import read_tenhou_xml

MAX_LINK_LENGTH = 1_000_000
MAX_GAMES = 2000
JSON_LINK = re.compile(r"(?:https?://|tenhou\.net/)[^\s#]{0,200}#json=")
NUMBERED = re.compile(r"(.+)#([1-9][0-9]{0,3})", re.DOTALL)
"""A file with several games, and which of them."""

_NOT_A_REPLAY = "not a replay: expected Tenhou XML or JSON, mjai, Majiang JSON or a Mahjong Soul record"
_Reader = Callable[[], Log]


def read_log(path: Path | str, number: int | None = None) -> Log:
    """That game of a file, or else its first. Raises LogError, naming the file, if no round of it can be read."""
    label = file_label(str(path))
    try:
        readers = _readers(read_bytes(Path(path)))
        if number and number > len(readers):
            raise LogError(f"it has no game {number}, only {len(readers)}")
        log = _checked(readers[number - 1]) if number else _first(readers, label)
    except LogError as error:
        raise LogError(f"{label}: {error}") from None
    return named(log, label) if (number or 1) == 1 else log


def read_games(path: str) -> Iterator[tuple[str, Log | LogError]]:
    """Every game in a file, each with the source that opens it alone."""
    try:
        readers = _readers(read_bytes(Path(path)))
    except LogError as error:
        yield path, error
        return
    for number, reader in enumerate(readers, 1):
        source = f"{path}#{number}" if readers[1:] else path
        try:
            yield source, named(_checked(reader), file_label(path)) if number == 1 else _checked(reader)
        except LogError as error:
            yield source, error


def parse_log(data: bytes) -> Log:
    return _first(_readers(data), "FILE")


def no_rounds(log: Log) -> str:
    return "no whole round" + (f": {log.problems[0]}" if log.problems else "")


def named(log: Log, name: str) -> Log:
    """Add what a file name or link says of the game: its id, its date and whose it is."""
    game_id, seat = log.game_id or id_in_name(name), seat_in_link(name)
    if log.seat is not None or (seat is not None and seat >= log.rules.players):
        seat = log.seat
    return replace(log, game_id=game_id, date=log.date or date_of_id(game_id or ""), seat=seat)


def _first(readers: list[_Reader], label: str) -> Log:
    log = _checked(readers[0])
    more = f"the file holds {len(readers):,} games and this is the first: open the next as {label}#2"
    return replace(log, problems=(*log.problems, more), more_games=len(readers) - 1) if readers[1:] else log


def _checked(reader: _Reader) -> Log:
    log = reader()
    # A wall can still be checked when every round is forged beyond replaying.
    if not (log.rounds or log.sheet or log.walls or log.unfinished):
        raise LogError(no_rounds(log))
    if not any("\ufffd" in name for name in log.names):
        return log
    # Different players' names would all read the same.
    names = tuple(unnamed(seat) if "\ufffd" in name else name for seat, name in enumerate(log.names))
    return replace(log, names=names, problems=(*log.problems, "some names cannot be decoded, as they are not UTF-8"))


def _readers(data: bytes) -> list[_Reader]:
    if len(data) > MAX_BYTES:
        raise LogError(TOO_LARGE)
    readers = _by_format(unpack(data))
    if len(readers) > MAX_GAMES:
        raise LogError(f"more than {MAX_GAMES:,} games, the limit for one file")
    return readers


def _by_format(data: bytes) -> list[_Reader]:
    text = as_text(data).lstrip()
    if text.startswith(("{", "[")):
        return _json_games(json_values(text))
    if JSON_LINK.match(text):
        if len(text) > MAX_LINK_LENGTH:
            raise LogError(f"the link is longer than {MAX_LINK_LENGTH:,} characters, which is the limit")
        # A link may carry options after its object, and the editor saves one link a hand.
        objects = [unquote(part).rpartition("}")[0] + "}" for part in JSON_LINK.split(text)[1:]]
        return _json_games(json_values("\n".join(objects)))
    if data.startswith(b"PK\x03\x04"):
        raise LogError("a zip archive is read only if its name ends in .zip, and not inside another")
    if "<mjloggm" in text:
        return [partial(read_tenhou_xml, part) for part in text.split("<mjloggm", MAX_GAMES + 1)[1:]]
    if b".lq." in (record := _from_text(text) or data) or data.startswith(b"\x03"):
        return [partial(read_majsoul_protobuf, record)]
    if text and tenhou_id(text[:1000].split()[0]):
        raise LogError("it holds Tenhou links, not games: give each link in place of the file, and it is downloaded")
    raise LogError(_NOT_A_REPLAY if text else "the file is empty")


def _from_text(text: str) -> bytes | None:
    """A browser's network panel copies a binary message as hex or as base64."""
    with suppress(ValueError):
        return bytes.fromhex(text)
    with suppress(ValueError):
        return base64.b64decode("".join(text.split()), validate=True)
    return None


def _json_games(values: list[object]) -> list[_Reader]:
    if is_saved_table(values[0]):
        return [partial(read_saved_table, values)]
    games: list[tuple[Callable[[list[object]], Log], list[object]]] = []
    before: list[object] = []
    for value in (one for top in values for one in (top if isinstance(top, list) else [top])):
        reader, so_far = games[-1] if games else (None, before)
        if opening := _opens_game(value, reader, so_far):
            games.append((opening, [*before, value] if opening is read_mjai and not games else [value]))
        else:
            so_far.append(value)
    if not games:
        damage = next((value for value in values if isinstance(value, Damage)), None)
        raise LogError(f"not a replay: {damage}" if damage else _NOT_A_REPLAY)
    if games[0][0] is not read_mjai:
        games[0][1].extend(value for value in before if isinstance(value, Damage))
    return [partial(read, own) for read, own in games]


def _opens_game(value: object, reader: object, so_far: list[object]) -> Callable[[list[object]], Log] | None:
    """The reader of the game that the value begins, if it begins one."""
    if not isinstance(value, dict):
        return None
    if "type" in value and "log" not in value:
        ended = reader is not read_mjai or fields.dig(so_far[-1], "type") == "end_game"
        return read_mjai if value["type"] == "start_game" or (value["type"] == "start_kyoku" and ended) else None
    if is_majsoul_dump(value):
        return read_majsoul_json
    if is_majiang(value):
        return read_majiang
    if isinstance(value.get("log"), list) and not (reader is read_tenhou_json and continues(so_far[0], value)):
        return read_tenhou_json
    return None
