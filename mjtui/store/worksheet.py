"""The Hand screen's state as JSON data."""

from typing import Any

from mjtui.core.errors import printable
from mjtui.core.hand import format_tiles
from mjtui.core.notation import parse_tiles
from mjtui.core.numbers import parse_choice, parse_whole
from mjtui.core.position import LAST_TURN, MAX_COUNTERS, MAX_FLOWERS
from mjtui.core.scoring.win import WIN_FLAGS
from mjtui.entry.worksheet import TILE_LISTS, Worksheet
from mjtui.store.config import Config

_RANGES = {
    "claimed": (0, 4),
    "void": (0, 2),
    "seat_wind": (0, 3),
    "round_wind": (0, 3),
    "dealer": (0, 3),
    "flowers": (0, MAX_FLOWERS),
    "turn": (1, LAST_TURN),
    "norths": (0, 4),
    "honba": (0, MAX_COUNTERS),
    "sticks": (0, MAX_COUNTERS),
}


def encode_worksheet(sheet: Worksheet, config: Config) -> dict[str, object]:
    return {
        "text": sheet.text,
        "rules": config.stored_name(sheet.rules),
        "thrown": sheet.thrown,
        "just_called": sheet.just_called,
        "riichi": sheet.riichi,
        "was_whole": sheet.was_whole,
        "flags": sorted(sheet.flags),
        **{name: format_tiles(getattr(sheet, name)) for name in TILE_LISTS.values()},
        **{name: getattr(sheet, name) for name in _RANGES},
    }


def decode_worksheet(data: dict[str, Any], config: Config) -> Worksheet:
    fields: dict[str, Any] = {name: parse_tiles(data[name]) for name in TILE_LISTS.values()}
    fields |= {name: parse_whole(data[name], name, *_RANGES[name]) for name in _RANGES if data.get(name) is not None}
    fields |= {name: bool(data.get(name)) for name in ("was_whole", "just_called")}
    flags = frozenset(parse_choice(flag, "flags", (*WIN_FLAGS, "last_copy")) for flag in data["flags"])
    sheet = Worksheet(
        printable(data["text"]), thrown=bool(data["thrown"]), riichi=bool(data["riichi"]), flags=flags, **fields
    )
    return sheet.under(config.stored_rules(data["rules"]))
