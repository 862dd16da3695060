"""A hand as a record. A *tile* here is one of the 34 kinds or, from 34 on, the red five of a suit."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mjtui.core.outlook.kernel.jit import inlined
from mjtui.core.tiles import COPIES, FIVES, KINDS, SUITS

Record: TypeAlias = Any
"""One element of a structured array. Compiled code reads its fields as attributes, and changes it in place."""
Records: TypeAlias = NDArray[Any]

TILES = KINDS + len(FIVES)
KIND_OF = np.array([*range(KINDS), *FIVES])
SUIT_OF = KIND_OF // 9
RED_BIT = np.array([1 << kind // 9 if kind in FIVES else 0 for kind in KIND_OF])
"""For a five of either colour, its suit's bit in `reds`."""
ALL_KINDS, ALL_TILES = (1 << KINDS) - 1, (1 << TILES) - 1

HAND_FIELDS = [
    ("at_least", np.int64, (COPIES,)),  # masks of the kinds held once or more, twice or more, and so on
    ("codes", np.int32, (len(SUITS),)),  # each suit's place in the distance tables
    ("reds", np.uint8),
]


class Shapes(NamedTuple):
    """The distance tables, as they apply to hands with one set of melds."""

    profile: NDArray[np.uint16]
    merged: NDArray[np.uint16]
    missing: NDArray[np.uint8]
    digit: NDArray[np.int64]
    """What a copy of each kind adds to its suit's code."""
    no_melds: bool


@inlined
def copies_of_kind(hand: Record, kind: int) -> int:
    masks = hand.at_least
    copies: int = (masks[0] >> kind & 1) + (masks[1] >> kind & 1) + (masks[2] >> kind & 1) + (masks[3] >> kind & 1)
    return copies


@inlined
def copies_of_tile(hand: Record, tile: int) -> int:
    red = 1 if hand.reds & RED_BIT[tile] else 0
    return red if tile >= KINDS else copies_of_kind(hand, tile) - red


@inlined
def change(hand: Record, tile: int, step: int, shapes: Shapes) -> None:
    """Draw the tile if `step` is 1, and discard it if -1."""
    kind = KIND_OF[tile]
    hand.at_least[copies_of_kind(hand, kind) + min(step, 0)] ^= 1 << kind
    hand.codes[SUIT_OF[tile]] += step * shapes.digit[kind]
    if tile >= KINDS:
        hand.reds ^= RED_BIT[tile]


@inlined
def tiles_of(kinds: int) -> int:
    """A mask of kinds, with the red five added wherever it has the plain one."""
    return kinds | ((kinds >> FIVES[0] & 1) | (kinds >> FIVES[1] & 1) << 1 | (kinds >> FIVES[2] & 1) << 2) << KINDS
