"""Small array helpers, and facts of the 34 kinds as arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mjtui.core.tiles import EAST, FIVES, KINDS, ORPHANS, value_kinds

Array = NDArray[Any]

NO_KIND = KINDS
"""Stands for a tile that was not entered, or for none at all."""
KIND = np.arange(KINDS)
SUIT = KIND // 9
IS_HONOUR = KIND >= EAST
IS_ORPHAN = np.isin(KIND, ORPHANS)
IS_FIVE = np.isin(KIND, FIVES)
DEPTH = np.where(IS_HONOUR, 5, np.minimum(KIND % 9, 8 - KIND % 9))
"""0 for terminals up to 4 for fives, and 5 for honours."""
INWARD = np.where(KIND % 9 > 4, -1, 1)
IN_SUIT = (SUIT[:, None] == np.arange(4)).astype(np.float32)
"""By kind and suit."""
VALUE_HAN = np.array([[np.bincount(value_kinds(seat, wind)) for wind in range(4)] for seat in range(4)], np.int8)
"""By seat wind, round wind and kind, the han that a triplet is worth."""


def bits(masks: Array) -> Array:
    """Masks of kinds as a last axis of 34 booleans."""
    octets = np.ascontiguousarray(masks, "<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=KINDS, bitorder="little").view(bool)


def one_hot(values: Array, size: int) -> Array:
    """A new last axis; a value outside it sets nothing."""
    hot: Array = values[..., None] == np.arange(size, dtype=values.dtype)
    return hot


def neighbours(steps: range) -> Array:
    """For each kind and NO_KIND, the kinds that many steps toward the middle of its suit; NO_KIND past the ends.

    Counting inward makes 2 and 8 look alike to a model, so that what it learns of one holds for the other.
    """
    offsets = INWARD[:, None] * np.array(steps)
    ranks = KIND[:, None] % 9 + offsets
    inside = np.where(IS_HONOUR[:, None], offsets == 0, (ranks >= 0) & (ranks < 9))
    return np.pad(np.where(inside, KIND[:, None] + offsets, NO_KIND), ((0, 1), (0, 0)), constant_values=NO_KIND)


def padded(by_kind: Array) -> Array:
    """A last axis of 34, with a zero added for NO_KIND."""
    return np.concatenate([by_kind, np.zeros((*by_kind.shape[:-1], 1), by_kind.dtype)], axis=-1)


def columns(shape: tuple[int, ...], *parts: Array) -> Array:
    """Features side by side. Each part has `shape`, or one axis more for several columns; axes of one are spread."""
    blocks = [part if part.ndim > len(shape) else part[..., None] for part in parts]
    table = np.empty((*shape, sum(block.shape[-1] for block in blocks)), np.float32)
    start = 0
    for block in blocks:
        table[..., start : start + block.shape[-1]] = block
        start += block.shape[-1]
    return table
