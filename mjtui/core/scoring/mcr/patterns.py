"""The fan that tiles and sets show, before any is ruled out by another."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise

from mjtui.core.scoring.mcr.fan import Fan
from mjtui.core.shanten.readings import Group
from mjtui.core.tiles import EAST, GREEN, HONOUR_MASK, ORPHAN_MASK, SUIT_MASKS, WHITE, mask_of, ranks

WIND_MASK = mask_of(range(EAST, WHITE))
FAMILIES = (*SUIT_MASKS, WIND_MASK, HONOUR_MASK & ~WIND_MASK)
_, _DOTS, _BAMBOO = SUIT_MASKS

ONLY = {
    Fan.ALL_GREEN: ranks(2, 3, 4, 6, 8) & _BAMBOO | 1 << GREEN,
    Fan.ALL_TERMINALS: ranks(1, 9),
    Fan.ALL_HONOURS: HONOUR_MASK,
    Fan.ALL_TERMINALS_AND_HONOURS: ORPHAN_MASK,
    Fan.UPPER_TILES: ranks(7, 8, 9),
    Fan.MIDDLE_TILES: ranks(4, 5, 6),
    Fan.LOWER_TILES: ranks(1, 2, 3),
    Fan.UPPER_FOUR: ranks(6, 7, 8, 9),
    Fan.LOWER_FOUR: ranks(1, 2, 3, 4),
    Fan.REVERSIBLE_TILES: ranks(1, 2, 3, 4, 5, 8, 9) & _DOTS | ranks(2, 4, 5, 6, 8, 9) & _BAMBOO | 1 << WHITE,
    Fan.ALL_SIMPLES: ranks(*range(2, 9)),
    Fan.NO_HONOURS: ranks(*range(1, 10)),
}
"""The fan for holding no kind outside a mask."""

_FIVES, _EVENS = ranks(5), ranks(2, 4, 6, 8)

# By the number of suits that the sets are in, and the steps between their lowest numbers.
_CHOW_PATTERNS = {
    (1, 0, 0, 0): Fan.QUADRUPLE_CHOW,
    (1, 1, 1, 1): Fan.FOUR_PURE_SHIFTED_CHOWS,
    (1, 2, 2, 2): Fan.FOUR_PURE_SHIFTED_CHOWS,
    (1, 0, 0): Fan.PURE_TRIPLE_CHOW,
    (1, 3, 3): Fan.PURE_STRAIGHT,
    (1, 1, 1): Fan.PURE_SHIFTED_CHOWS,
    (1, 2, 2): Fan.PURE_SHIFTED_CHOWS,
    (3, 3, 3): Fan.MIXED_STRAIGHT,
    (3, 0, 0): Fan.MIXED_TRIPLE_CHOW,
    (3, 1, 1): Fan.MIXED_SHIFTED_CHOWS,
    (1, 0): Fan.PURE_DOUBLE_CHOW,
    (2, 0): Fan.MIXED_DOUBLE_CHOW,
    (1, 3): Fan.SHORT_STRAIGHT,
    (1, 6): Fan.TWO_TERMINAL_CHOWS,
}
_PUNG_PATTERNS = {
    (1, 1, 1, 1): Fan.FOUR_PURE_SHIFTED_PUNGS,
    (1, 1, 1): Fan.PURE_SHIFTED_PUNGS,
    (3, 0, 0): Fan.TRIPLE_PUNG,
    (3, 1, 1): Fan.MIXED_SHIFTED_PUNGS,
    (2, 0): Fan.DOUBLE_PUNG,
}
_ORDER = {fan: place for place, fan in enumerate(Fan)}


def of_tiles(kinds: int) -> Iterator[Fan]:
    """From the mask of kinds held."""
    yield from (fan for fan, allowed in ONLY.items() if not kinds & ~allowed)
    suits = sum(bool(kinds & suit) for suit in SUIT_MASKS)
    if suits == 1:
        yield Fan.HALF_FLUSH if kinds & HONOUR_MASK else Fan.FULL_FLUSH
    elif suits == 2:
        yield Fan.ONE_VOIDED_SUIT
    elif all(kinds & family for family in FAMILIES):
        yield Fan.ALL_TYPES


def of_sets(sets: Sequence[Group], pair: int, seat_wind: int, round_wind: int) -> Iterator[Fan]:
    """A knitted straight's three sets are left out of `sets`, and pass for chows in All Chows alone."""
    chows = [group[0] for group in sets if group[0] != group[1]]
    pungs = [group[0] for group in sets if group[0] == group[1]]
    if not pungs and pair < EAST:
        yield Fan.ALL_CHOWS
    if len(sets) == 4:
        if not chows:
            yield Fan.ALL_PUNGS
        yield from _suited_to((pair, pair)).intersection(*map(_suited_to, sets))
    yield from _terminal_chows(sorted(chows), pair) or _of_chows(tuple(chows))
    if pungs:
        yield from _combined([kind for kind in pungs if kind < EAST], _PUNG_PATTERNS)
        yield from _of_outer_pungs(pungs, pair, EAST + seat_wind, EAST + round_wind)


@cache
def _suited_to(group: Group) -> frozenset[Fan]:
    """Of the fan that ask something of every set and of the pair, those that this group allows."""
    mask = mask_of(group)
    asked = {
        Fan.ALL_EVEN_PUNGS: not mask & ~_EVENS,
        Fan.OUTSIDE_HAND: mask & ORPHAN_MASK,
        Fan.ALL_FIVES: mask & _FIVES,
    }
    return frozenset(fan for fan, allowed in asked.items() if allowed)


@cache
def _of_chows(lowest: tuple[int, ...]) -> tuple[Fan, ...]:
    return tuple(_combined(lowest, _CHOW_PATTERNS))


def _terminal_chows(chows: list[int], pair: int) -> list[Fan]:
    if _FIVES >> pair & 1:
        if chows == [pair - 4, pair - 4, pair + 2, pair + 2]:
            return [Fan.PURE_TERMINAL_CHOWS]
        if chows == [first + rank for first in (0, 9, 18) if first != pair - 4 for rank in (0, 6)]:
            return [Fan.THREE_SUITED_TERMINAL_CHOWS]
    return []


def _combined(lowest: Sequence[int], patterns: dict[tuple[int, ...], Fan]) -> list[Fan]:
    """The dearest patterns first. Sets that are linked already, even through others, are not combined again."""
    found = []
    for size in range(2, len(lowest) + 1):
        for chosen in combinations(range(len(lowest)), size):
            numbers, suits = sorted(lowest[at] % 9 for at in chosen), {lowest[at] // 9 for at in chosen}
            if fan := patterns.get((len(suits), *(high - low for low, high in pairwise(numbers)))):
                found.append((_ORDER[fan], chosen, fan))
    links, counted = list(range(len(lowest))), []
    for _, chosen, fan in sorted(found):
        if len(joined := {links[at] for at in chosen}) == len(chosen):
            links = [min(joined) if link in joined else link for link in links]
            counted.append(fan)
    return counted


def _of_outer_pungs(pungs: list[int], pair: int, seat: int, prevalent: int) -> Iterator[Fan]:
    winds, dragons = [kind for kind in pungs if EAST <= kind < WHITE], sum(kind >= WHITE for kind in pungs)
    if len(winds) >= 3:
        little = Fan.LITTLE_FOUR_WINDS if WIND_MASK >> pair & 1 else Fan.BIG_THREE_WINDS
        yield Fan.BIG_FOUR_WINDS if len(winds) == 4 else little
    else:
        yield from (Fan.PUNG_OF_TERMINALS_OR_HONOURS for kind in winds if kind not in (seat, prevalent))
    yield from (Fan.PUNG_OF_TERMINALS_OR_HONOURS for kind in pungs if kind < EAST and kind % 9 in (0, 8))
    if prevalent in winds:
        yield Fan.PREVALENT_WIND
    if seat in winds:
        yield Fan.SEAT_WIND
    if dragons:
        two = Fan.LITTLE_THREE_DRAGONS if pair >= WHITE else Fan.TWO_DRAGON_PUNGS
        yield (Fan.DRAGON_PUNG, two, Fan.BIG_THREE_DRAGONS)[dragons - 1]
