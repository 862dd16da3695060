"""Whose games are asked for, and which."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any

from mjtui.core.errors import MjtuiError, printable, quoted
from mjtui.core.ladders import parse_length, parse_room
from mjtui.core.numbers import parse_whole
from mjtui.core.text import folded

MAX_LAST = 1_000_000
_DATE = re.compile(r"((?:19|20)[0-9]{2})(?:[-/.年]([0-9]{1,2})(?:[-/.月]([0-9]{1,2}))?)?[年月日]?")
_COMPACT_DATE = re.compile(r"((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})")


@dataclass(frozen=True, slots=True)
class Query:
    """With neither a player nor a seat, it is the player in most games."""

    player: str | None = None
    seat: int | None = None
    players: int | None = None
    """None stands for the table size that the player has most games at."""
    room: str | None = None
    length: str | None = None
    since: str | None = None
    until: str | None = None
    """Both are a year, a month or a day, and include it."""
    last: int | None = None
    versus: str | None = None
    """Another player, to stand beside the first."""
    split: str | None = None
    """A date or a number of latest games. The games before it stand beside the rest."""
    usual: str | None = None
    """The player of the settings, who stands in for the one in most games."""


def parse_date(text: str) -> str:
    """A year, a month or a day, written so that it sorts.

    >>> parse_date("2024/3/5"), parse_date("２０２４年3月"), parse_date("2024")
    ('2024-03-05', '2024-03', '2024')
    """
    if found := _COMPACT_DATE.fullmatch(folded(text[:40])) or _DATE.fullmatch(folded(text[:40])):
        with suppress(ValueError):
            day = date(*(int(part or 1) for part in found.groups()))
            return "-".join(day.isoformat().split("-")[: found.lastindex])
    raise MjtuiError(f"a date reads like 2024-03-05, 2024-03 or 2024, with the year first, not {quoted(text)}")


def is_count(split: str) -> bool:
    return not _DATE.fullmatch(split)


def _parse_split(text: str) -> str:
    word = folded(text[:40])
    return str(parse_whole(word, "split", 1, 1899)) if word.isdecimal() and int(word) < 1900 else parse_date(text)


FILTERS: dict[str, Callable[[str], Any]] = {
    "player": lambda text: printable(text[:100]),
    "seat": partial(parse_whole, name="seat", low=0, high=3),
    "players": partial(parse_whole, name="players", low=3, high=4),
    "room": parse_room,
    "length": parse_length,
    "since": parse_date,
    "until": parse_date,
    "last": partial(parse_whole, name="last", low=1, high=MAX_LAST),
    "versus": lambda text: printable(text[:100]),
    "split": _parse_split,
}
RIVALS = {"player": "seat", "seat": "player", "versus": "split", "split": "versus"}
"""Filters that cannot both be set."""


def with_filter(query: Query, name: str, text: str | None) -> Query:
    """The query with that filter read from text, or lifted."""
    changes: dict[str, Any] = {name: None if text is None else FILTERS[name](text)}
    query = replace(query, **changes | ({RIVALS[name]: None} if name in RIVALS and text is not None else {}))
    if query.since and query.until and query.since[: len(query.until)] > query.until:
        raise MjtuiError(f"since {query.since} is later than until {query.until}")
    return query
