"""Every shape that a hand can wait with, and how many ways an opponent could hold each."""

from dataclasses import dataclass

import numpy as np

from mjtui.analysis.model.arrays import NO_KIND, Array
from mjtui.core.tiles import EAST, KINDS, ORPHANS

SINGLE, PAIR, CLOSED, EDGE, TWO_SIDED, THIRTEEN_ORPHANS = "single", "pair", "closed", "edge", "two-sided", "orphans"
ROLES = (SINGLE, PAIR, CLOSED, EDGE, TWO_SIDED, THIRTEEN_ORPHANS)


@dataclass(frozen=True, slots=True)
class WaitShape:
    name: str
    held: tuple[int, ...]
    waits: tuple[int, ...]


def _all_shapes() -> tuple[WaitShape, ...]:
    shapes = [WaitShape(SINGLE, (kind,), (kind,)) for kind in range(KINDS)]
    shapes += [WaitShape(PAIR, (kind, kind), (kind,)) for kind in range(KINDS)]
    shapes += [WaitShape(THIRTEEN_ORPHANS, (), (kind,)) for kind in ORPHANS]
    for one in range(0, EAST, 9):
        shapes += [WaitShape(CLOSED, (kind - 1, kind + 1), (kind,)) for kind in range(one + 1, one + 8)]
        shapes += [WaitShape(EDGE, (one, one + 1), (one + 2,)), WaitShape(EDGE, (one + 7, one + 8), (one + 6,))]
        shapes += [WaitShape(TWO_SIDED, (low + 1, low + 2), (low, low + 3)) for low in range(one, one + 6)]
    return tuple(shapes)


SHAPES = _all_shapes()
WAITS = np.array([[kind in shape.waits for kind in range(KINDS)] for shape in SHAPES], np.float32)
"""Shape by kind."""
_NAMES = np.array([shape.name for shape in SHAPES])
BY_ROLE = (WAITS[:, :, None] * (_NAMES[:, None, None] == ROLES)).reshape(len(SHAPES), -1)
"""Shape by kind and role."""
HANDS = np.array([0.5 if shape.name == PAIR else 1 for shape in SHAPES], np.float32)
"""The share of a hand that each shape is: a hand waiting on a pair always waits on two."""

_FIRST, _SECOND = np.array([(*shape.held, NO_KIND, NO_KIND)[:2] for shape in SHAPES]).T
_IS_PAIR = (_NAMES == PAIR).astype(np.float32)
_FITS = np.array(
    [(_NAMES == SINGLE) | (melds < 4) & ((_NAMES != THIRTEEN_ORPHANS) | (melds == 0)) for melds in range(5)]
)


def ways_to_hold(unseen: Array, safe: Array, melds: Array) -> Array:
    """By table, opponent and shape, the combinations of unseen tiles; 0 where it would be furiten or cannot fit."""
    copies = np.concatenate([unseen, np.ones_like(unseen[:, :1])], axis=1).astype(np.float32)
    ways = copies[:, _FIRST] * (copies[:, _SECOND] - _IS_PAIR) / (1 + _IS_PAIR)
    furiten = (safe.reshape(-1, KINDS).astype(np.float32) @ WAITS.T).reshape(*melds.shape, -1) > 0
    possible: Array = np.abs(ways[:, None]) * (_FITS[melds] & ~furiten)
    return possible
