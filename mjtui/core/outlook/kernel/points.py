"""What a self-drawn win pays, with ura dora averaged in."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mjtui.core.outlook.kernel.hands import Record, copies_of_kind
from mjtui.core.outlook.kernel.jit import bit_count, compiled, lowest_bit
from mjtui.core.outlook.kernel.yaku import Setting, best_value
from mjtui.core.tiles import COPIES

MAX_HAN = 13
"""More han than this pay no more."""
FU_STEP = 5


class Scoring(NamedTuple):
    setting: Setting
    by_han: NDArray[np.float64]
    """The winner's take by han and by fu over FU_STEP, honba and sticks included."""
    by_yakuman: NDArray[np.float64]
    dora: NDArray[np.int64]
    """The han of one copy of each kind."""
    laid_out_han: int
    """The dora, red fives and norths beside the hand."""
    laid_out: NDArray[np.int64]
    laid_out_kinds: int
    """The copies of each kind beside the hand, and the mask of those that have any."""
    ura_indicators: int
    indicator_of: NDArray[np.int64]
    supply: NDArray[np.int64]
    """The copies of each kind that are concealed or unseen."""
    unseen: int
    """How many of them a complete hand leaves unseen."""
    ura_ways: NDArray[np.float64]
    """Room for `ura_chances` to work in, by indicators turned and han gained."""


@compiled
def win_points(hand: Record, drawn: int, scoring: Scoring) -> float:
    """The mean take of a complete hand, or 0 if it has no yaku. Call `ura_chances` for the hand first."""
    yakuman, han, fu = best_value(hand, drawn, scoring.setting)
    points: float = 0.0
    if yakuman:
        points = scoring.by_yakuman[yakuman]
    elif han:
        han += scoring.laid_out_han + bit_count(hand.reds)
        kinds = hand.at_least[0]
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            han += scoring.dora[kind] * copies_of_kind(hand, kind)
        turned = scoring.ura_indicators
        for gain in range(COPIES * turned + 1):
            points += scoring.ura_ways[turned, gain] * scoring.by_han[min(han + gain, MAX_HAN), fu // FU_STEP]
    return points


@compiled
def ura_chances(hand: Record, scoring: Scoring) -> None:
    """Leave the chance of each number of ura dora in the last row of `ura_ways`."""
    ways, turned = scoring.ura_ways, scoring.ura_indicators
    for row in range(turned + 1):
        for gain in range(COPIES * turned + 1):
            ways[row, gain] = 0.0
    ways[0, 0] = 1.0
    # Count the ways to pick indicators that hit, one unseen tile at a time.
    misses, kinds = scoring.unseen, hand.at_least[0] | scoring.laid_out_kinds
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        indicator, worth = scoring.indicator_of[kind], copies_of_kind(hand, kind) + scoring.laid_out[kind]
        for _ in range(scoring.supply[indicator] - copies_of_kind(hand, indicator)):
            misses -= 1
            for hits in range(turned, 0, -1):
                for gain in range(COPIES * (hits - 1) + 1):
                    ways[hits, gain + worth] += ways[hits - 1, gain]
    # The other indicators miss.
    all_ways = _choose(scoring.unseen, turned)
    for gain in range(COPIES * turned + 1):
        total = 0.0
        for hits in range(turned + 1):
            total += ways[hits, gain] * _choose(misses, turned - hits)
        ways[turned, gain] = total / all_ways


@compiled
def _choose(pool: int, picks: int) -> float:
    ways = 1.0
    for pick in range(picks):
        ways *= (pool - pick) / (pick + 1)
    return ways
