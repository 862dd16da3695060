"""Hands dealt from seeded walls."""

from random import Random

from mjtui.core.game.play import shuffled
from mjtui.core.hand import format_tiles
from mjtui.core.rules import TENHOU


def seeded_hands(count):
    """Fourteen tiles each, from two suits and the honours, so that the search of one is quick."""
    walls = ([tile for tile in shuffled(TENHOU, Random(seed)) if tile.kind >= 9] for seed in range(count))
    return [format_tiles(wall[:14]) for wall in walls]
