"""Tenhou's rank and room tables. If Tenhou changes them, this is the only file to edit."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Rank:
    name: str
    title: str
    kanji: str
    start: int
    promotion: int
    fourth: int
    """What a 4th place costs in an East game."""
    can_drop: bool = False


@dataclass(frozen=True, slots=True)
class Length:
    name: str
    title: str
    factor: Fraction
    minutes: int


@dataclass(frozen=True, slots=True)
class Room:
    name: str
    kanji: str
    first: int
    second: int
    """Both as paid in an East game."""
    who: str
    least_rank: str = "newcomer"
    least_rating: int = 0
    closed_by: str | None = None
    """A player who qualifies for that room may no longer sit in this one."""
    falls_to: str | None = None
    """Where the journey plays while its rank is too low for this room."""

    @property
    def title(self) -> str:
        return self.name.title()


def _kyu(number: int, promotion: int, fourth: int = 0) -> Rank:
    return Rank(f"{number}k", f"{number} kyu", f"{number}級", 0, promotion, fourth)


def _dan(number: int) -> Rank:
    kanji = "初二三四五六七八九十"[number - 1] + "段"
    return Rank(f"{number}d", f"{number} dan", kanji, 200 * number, 400 * number, 20 + 10 * number, can_drop=True)


RANKS = (
    Rank("newcomer", "newcomer", "新人", 0, 20, 0),
    *(_kyu(9, 20), _kyu(8, 20), _kyu(7, 20), _kyu(6, 40), _kyu(5, 60), _kyu(4, 80), _kyu(3, 100)),
    *(_kyu(2, 100, 10), _kyu(1, 100, 20)),
    *map(_dan, range(1, 11)),
    Rank("tenhoui", "Tenhoui", "天鳳位", 0, 0, 0),
)
"""A rank's place here is its level, which is also its number in Tenhou's logs. The last is final."""
LEVELS = {rank.name: level for level, rank in enumerate(RANKS)}
TOP = len(RANKS) - 1

ROOMS = {
    room.name: room
    for room in (
        Room("ippan", "一般", 20, 10, "anyone", closed_by="tokujou"),
        Room("joukyuu", "上級", 40, 10, "1 kyu", "1k", closed_by="houou"),
        Room("tokujou", "特上", 50, 20, "4 dan R1800", "4d", 1800, falls_to="joukyuu"),
        Room("houou", "鳳凰", 60, 30, "7 dan R2000 paid", "7d", 2000, falls_to="tokujou"),
    )
}
FOOTNOTE = "Joukyuu is open below 1 kyu to an account with 60 paid days left."
LENGTHS = {
    length.name: length
    for length in (Length("east", "East", Fraction(1), 15), Length("hanchan", "hanchan", Fraction(3, 2), 25))
}

RATING_BY_PLACE = (30, 10, -10, -30)
RATING_SPREAD = 40
"""A table this much stronger than the player adds one point to each result."""
START_RATING = 1500
"""Also the least that a table's mean counts as."""


def rating_weight(played: int) -> Fraction:
    return max(1 - Fraction(played, 500), Fraction(1, 5))


def dan_that_pays(fourth: float) -> float:
    """The dan, as a real number, at which a 4th place costs this much in an East game."""
    first, second = (RANKS[LEVELS[name]].fourth for name in ("1d", "2d"))
    return 1 + (fourth - first) / (second - first)


def pays(level: int, room: Room, length: Length) -> tuple[int, ...]:
    """The change of points for each place.

    >>> pays(LEVELS["4d"], ROOMS["tokujou"], LENGTHS["hanchan"])
    (75, 30, 0, -90)
    """
    return tuple(int(points * length.factor) for points in (room.first, room.second, 0, -RANKS[level].fourth))


def room_played(level: int, chosen: Room) -> Room:
    if chosen.falls_to and level < LEVELS[chosen.least_rank]:
        return room_played(level, ROOMS[chosen.falls_to])
    return chosen


class Entry(Enum):
    """Whether a player may sit in a room."""

    OPEN = "open"
    BY_RATING = "by R"
    RANK_TOO_LOW = "rank low"
    RATING_TOO_LOW = "R low"
    OUTGROWN = "outgrown"


def entry(room: Room, level: int, rating: Fraction | None) -> Entry:
    if level < LEVELS[room.least_rank]:
        return Entry.RANK_TOO_LOW
    above = entry(ROOMS[room.closed_by], level, rating) if room.closed_by else None
    if above is Entry.OPEN:
        return Entry.OUTGROWN
    if rating is None:
        return Entry.BY_RATING if room.least_rating or above is Entry.BY_RATING else Entry.OPEN
    return Entry.OPEN if rating >= room.least_rating else Entry.RATING_TOO_LOW


def best_room(level: int, rating: Fraction | None) -> Room:
    return [room for room in ROOMS.values() if entry(room, level, rating) in (Entry.OPEN, Entry.BY_RATING)][-1]
