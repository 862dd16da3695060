"""The sizes that a winning hand is rounded to, in base points."""

import numpy as np

from mjtui.analysis.model.arrays import Array

SIZES = np.array([240, 320, 400, 480, 640, 800, 960, 1280, 1600, 2000, 3000, 4000, 6000, 8000])
"""Below mangan, one more han is three steps."""
URA_CHANCES = (0.68, 0.24, 0.06, 0.02)
"""Of no ura dora, one, two and three."""

_BETWEEN = np.sqrt(SIZES[1:] * SIZES[:-1])
_ROUGHLY = np.array([9, 6, 1, 14, 9, 2, 15, 9, 2, 25, 7, 1.2, 0.1, 0.1])
"""How common each size of ron is, in percent."""


def base_of(ron: Array, dealer: Array) -> Array:
    """The base points behind the price of a ron."""
    base: Array = ron / np.where(dealer, 6, 4)
    return base


def nearest(base: Array) -> Array:
    """Indices into SIZES."""
    return np.searchsorted(_BETWEEN, base)


def spread(base: Array) -> Array:
    """A new last axis: the usual chances of each size, tilted until they have that mean."""
    tilted: Array = _TILTED[np.searchsorted(_MEANS, base).clip(0, len(_MEANS) - 1)]
    return tilted


def _tilts() -> Array:
    weights = _ROUGHLY * (SIZES / 1000) ** np.sinh(np.linspace(-2.5, 4.5, 600))[:, None]
    chances: Array = weights / weights.sum(1, keepdims=True)
    return chances


_TILTED = _tilts()
_MEANS = _TILTED @ SIZES
