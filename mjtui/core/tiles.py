"""Tiles. A kind is 0-8 characters, 9-17 dots, 18-26 bamboo, 27-30 winds, 31-33 white, green and red."""

from collections.abc import Iterable
from dataclasses import dataclass

KINDS = 34
COPIES = 4
SUITS = "mpsz"
EAST, SOUTH, WEST, NORTH, WHITE, GREEN, RED = HONOURS = range(27, 34)
FIVES = (4, 13, 22)
ORPHANS = (0, 8, 9, 17, 18, 26, *HONOURS)
WIND_LETTERS = "ESWN"
WIND_NAMES = ("East", "South", "West", "North")
_HONOUR_LABELS = ("Ea", "So", "We", "No", "Wh", "Gr", "Rd")


@dataclass(frozen=True, slots=True)
class Tile:
    """One of the 34 kinds. A red five is written with a zero and sorts before the plain ones.

    >>> print(Tile(13, red=True))
    0p
    """

    kind: int
    red: bool = False

    def __str__(self) -> str:
        suit, offset = divmod(self.kind, 9)
        return f"{0 if self.red else offset + 1}{SUITS[suit]}"

    @property
    def label(self) -> str:
        """Two letters for people to read: `5m`, `0p`, `Ea`."""
        return _HONOUR_LABELS[self.kind - EAST] if self.kind >= EAST else str(self)

    def __lt__(self, other: "Tile") -> bool:
        return 2 * self.kind - self.red < 2 * other.kind - other.red


PLAIN = tuple(Tile(kind) for kind in range(KINDS))
"""The plain tile of each kind."""

BY_NAME = {str(tile): tile for tile in (*PLAIN, *(Tile(kind, red=True) for kind in FIVES))}
"""All 37 tiles by their mpsz names."""


def labels(tiles: Iterable[Tile]) -> str:
    """Tiles as a message names them.

    >>> labels([Tile(0), Tile(33)])
    '1m Rd'
    """
    return " ".join(tile.label for tile in tiles)


def value_kinds(seat_wind: int, round_wind: int) -> tuple[int, ...]:
    """The honours whose triplet is a yaku, once for each han that it brings."""
    return WHITE, GREEN, RED, EAST + seat_wind, EAST + round_wind


def count_kinds(tiles: Iterable[Tile]) -> list[int]:
    """How many of each of the 34 kinds."""
    counts = [0] * KINDS
    for tile in tiles:
        counts[tile.kind] += 1
    return counts


def mask_of(kinds: Iterable[int]) -> int:
    """A set of kinds as bits, the form that xiangting answers in."""
    return sum(1 << kind for kind in set(kinds))


def ranks(*numbers: int) -> int:
    """The mask of those numbers in all three suits."""
    return mask_of(first + number - 1 for first in range(0, EAST, 9) for number in numbers)


SUIT_MASKS = tuple(mask_of(range(first, first + 9)) for first in range(0, EAST, 9))
HONOUR_MASK, ORPHAN_MASK = mask_of(HONOURS), mask_of(ORPHANS)


def kinds_in(mask: int) -> list[int]:
    """The kinds of a mask, ascending.

    >>> kinds_in(mask_of([3, 0]))
    [0, 3]
    """
    kinds = []
    while mask:
        lowest = mask & -mask
        kinds.append(lowest.bit_length() - 1)
        mask ^= lowest
    return kinds


def dora_after(indicator: int, players: int = 4) -> int:
    """The kind that an indicator points to. With three players 1m points to 9m."""
    if players == 3 and indicator == 0:
        return 8
    first, size = (WHITE, 3) if indicator >= WHITE else (EAST, 4) if indicator >= EAST else (indicator // 9 * 9, 9)
    return first + (indicator - first + 1) % size
