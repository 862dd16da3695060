"""Hypothesis strategies that several test modules share."""

from hypothesis import strategies as st

from mjtui.core.hand import Hand
from mjtui.core.tiles import FIVES, KINDS, Tile

WALL = [Tile(kind, not copy and kind in FIVES) for kind in range(KINDS) for copy in range(4)]


def hands(sizes=(13, 14)):
    """Half are drawn from one suit and the winds, where shapes overlap and copies run out."""
    narrow = WALL[:36] + WALL[108:124]
    return st.builds(
        lambda random, wall, size: Hand(tuple(random.sample(wall, size))),
        st.randoms(use_true_random=False),
        st.sampled_from([WALL, narrow]),
        st.sampled_from(sizes),
    )
