"""Values taken out of a file, each checked for its type and range before it is trusted."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from mjtui.core.errors import LogError, checked, printable, quoted
from mjtui.logs.log import unnamed

MAX_SCORE = 10_000_000
MAX_COUNT = 999
"""Of honba or riichi sticks."""
MAX_NAME = 64

T = TypeVar("T")


def integer(value: object, what: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise LogError(_fault(value, what, f"a number from {low:,} to {high:,}"))
    return value


def seat(value: object, what: str, players: int) -> int:
    return integer(value, what, 0, players - 1)


def listed(value: object, what: str, least: int = 0) -> list[Any]:
    if len(items := checked(value, list, what, LogError)) < least:
        raise LogError(_fault(value, what, f"a list of at least {least}"))
    return items


def mapping(value: object, what: str) -> dict[str, Any]:
    return checked(value, dict, what, LogError)


def scores(value: object, what: str, players: int) -> tuple[int, ...]:
    """One for each seat. Three-player lists often keep an empty fourth slot."""
    return tuple(integer(one, what, -MAX_SCORE, MAX_SCORE) for one in listed(value, what, players)[:players])


def choice(value: object, what: str, known: Mapping[Any, T], noun: str) -> T:
    if type(value) not in (str, int) or value not in known:
        raise LogError(_fault(value, what, noun))
    return known[value]


def dig(value: object, *keys: str) -> Any:
    """An optional nested value, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def names(given: object, players: int) -> tuple[str, ...]:
    """A printable name for each seat.

    >>> names(["a\\x1b[0m", ""], 3)
    ('a[0m', 'Seat 1', 'Seat 2')
    """
    texts: Sequence[object] = given[:players] if isinstance(given, list) else []
    cleaned = [printable(text[:MAX_NAME]).strip() if isinstance(text, str) else "" for text in texts]
    if cleaned == list(map(str, range(players))):  # as bots are numbered
        cleaned = []
    return tuple((cleaned[at] if at < len(cleaned) else "") or unnamed(at) for at in range(players))


def final_points(given: Sequence[object], players: int) -> tuple[float, ...]:
    """One number for each seat, or nothing if any is missing or absurd. Text is read as a number."""
    try:
        points = tuple(float(str(one)) for one in given[:players])
    except ValueError:
        return ()
    return points if len(points) == players and all(abs(one) < MAX_SCORE for one in points) else ()


def sexes(given: object, players: int) -> tuple[str, ...]:
    letters = tuple(given[:players]) if isinstance(given, list) else ()
    return letters if len(letters) == players and all(letter in ("M", "F", "C") for letter in letters) else ()


def _fault(value: object, what: str, wanted: str) -> str:
    return f"{what} is missing" if value is None else f"{what} has {quoted(value)}, which is not {wanted}"
