"""Shanten and useful draws under any rules."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum

from xiangting import PlayerCount, calculate_necessary_tiles

from mjtui.core.hand import Hand
from mjtui.core.rules import Rules
from mjtui.core.shanten import shapes
from mjtui.core.shanten.shapes import Distance
from mjtui.core.tiles import count_kinds, mask_of

COMPLETE, TENPAI = -1, 0

Measure = Callable[[list[int]], Distance]
"""From concealed counts to the tiles missing (shanten + 1) and the mask of useful draws."""


class Shape(StrEnum):
    REGULAR = "regular"
    SEVEN_PAIRS = "seven_pairs"
    THIRTEEN_ORPHANS = "thirteen_orphans"
    KNITTED_STRAIGHT = "knitted_straight"
    HONOURS_AND_KNITTED = "honours_and_knitted"


def measure_for(hand: Hand, rules: Rules, void: int | None = None) -> Measure:
    """The quickest right way to measure hands that have these melds."""
    all_caps = caps_for(hand, rules, void)

    def by_tables(counts: list[int]) -> Distance:
        return shapes.nearest(found for caps in all_caps for _, found in _distances(counts, caps, rules))

    if rules.void_suit or rules.seven_pairs == "off" or not rules.thirteen_orphans:
        return by_tables
    players = PlayerCount.THREE if rules.players == 3 else PlayerCount.FOUR
    melded = mask_of(tile.kind for meld in hand.melds for tile in meld.tiles) if rules.melds_block_waits else 0
    more_shapes = rules.knitted or rules.seven_pairs == "quads"

    def by_library(counts: list[int]) -> Distance:
        found = calculate_necessary_tiles(counts, players)
        if found[1] & melded:  # xiangting does not see melds, so it may be counting on their tiles
            return by_tables(counts)
        if more_shapes:
            others = _special_distances(counts, all_caps[0], rules, within=found[0])
            return shapes.nearest([found, *(distance for _, distance in others)])
        return found

    return by_library


def shanten(hand: Hand, rules: Rules, void: int | None = None) -> int:
    """-1 for a complete hand, 0 for tenpai.

    >>> from mjtui.core.notation import parse_hand
    >>> from mjtui.core.rules import TENHOU
    >>> shanten(parse_hand("1111m2255p3377s1z"), TENHOU)
    2
    """
    return measure_for(hand, rules, void)(count_kinds(hand.concealed))[0] - 1


def waits(hand: Hand, rules: Rules) -> int:
    """The mask of kinds that complete a hand of 3n+1 tiles; 0 unless it is tenpai."""
    missing, mask = measure_for(hand, rules)(count_kinds(hand.concealed))
    return mask if missing == 1 else 0


def shanten_by_shape(hand: Hand, rules: Rules, void: int | None = None) -> dict[Shape, int]:
    """Shanten to each shape that the rules and the melds allow."""
    counts, all_caps = count_kinds(hand.concealed), caps_for(hand, rules, void)
    found: dict[Shape, int] = {}
    for caps in all_caps:
        for shape, (missing, _) in _special_distances(counts, caps, rules):
            found[shape] = min(missing - 1, found.get(shape, missing))
    least = shanten(hand, rules, void)
    if least in found.values():  # only then can the regular shape be further than the nearest
        least = min(shapes.regular(counts, caps, len(hand.concealed) // 3)[0] for caps in all_caps) - 1
    return {Shape.REGULAR: least, **found}


def caps_for(hand: Hand, rules: Rules, void: int | None) -> list[list[int]]:
    """The copies that a winning hand may conceal: one list for each suit that could be void."""
    caps = list(rules.copies)
    melded = [tile.kind for meld in hand.melds for tile in meld.tiles]
    if rules.melds_block_waits:
        for kind in melded:
            caps[kind] -= 1
    if not rules.void_suit:
        return [caps]
    voids = {0, 1, 2} - {kind // 9 for kind in melded} if void is None else {void}
    return [[0 if kind // 9 == suit else cap for kind, cap in enumerate(caps)] for suit in voids]


def _distances(counts: Sequence[int], caps: Sequence[int], rules: Rules) -> Iterator[tuple[Shape, Distance]]:
    yield Shape.REGULAR, shapes.regular(counts, caps, sum(counts) // 3)
    yield from _special_distances(counts, caps, rules)


def _special_distances(
    counts: Sequence[int], caps: Sequence[int], rules: Rules, within: int = 14
) -> Iterator[tuple[Shape, Distance]]:
    """The shapes beside the regular one. Any that plainly lacks more tiles than `within` may be left out."""
    sets, kinds = sum(counts) // 3, len(counts) - counts.count(0)
    if sets == 4 and rules.seven_pairs != "off" and kinds - 7 <= within:
        yield Shape.SEVEN_PAIRS, shapes.seven_pairs(counts, caps, quads=rules.seven_pairs == "quads")
    if sets == 4 and rules.thirteen_orphans and 13 - kinds <= within:
        yield Shape.THIRTEEN_ORPHANS, shapes.thirteen_orphans(counts)
    if sets >= 3 and rules.knitted:
        yield Shape.KNITTED_STRAIGHT, shapes.knitted_straight(counts, caps, sets, within)
    if sets == 4 and rules.knitted and 14 - kinds <= within:
        yield Shape.HONOURS_AND_KNITTED, shapes.honours_and_knitted(counts)
