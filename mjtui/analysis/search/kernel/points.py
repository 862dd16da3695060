"""What a self-drawn win pays, with ura dora averaged in."""

import numpy as np

from mjtui.analysis.search.kernel.hands import copies_of_kind
from mjtui.analysis.search.kernel.jit import bit_count, compiled, lowest_bit
from mjtui.analysis.search.kernel.records import Record, record_type
from mjtui.analysis.search.kernel.yaku import SETTING, best_value
from mjtui.core.tiles import COPIES, KINDS

MAX_HAN = 13
"""More han than this pay no more."""
MAX_FU, FU_STEP = 170, 5
MAX_YAKUMAN = 6
_MAX_URA = 5

SCORING = record_type(
    setting=SETTING,
    by_han=(np.float64, (MAX_HAN + 1, MAX_FU // FU_STEP + 1)),  # the winner's take, honba and sticks included
    by_yakuman=(np.float64, MAX_YAKUMAN + 1),
    minimum_han=np.int64,
    dora=(np.int8, KINDS),  # the han of one copy
    laid_out=(np.int8, KINDS),  # the copies beside the hand: melds and pulled norths
    laid_out_kinds=np.int64,  # the mask of those that have any
    laid_out_han=np.int64,  # their dora, red fives and norths
    ura_indicators=np.int64,
    indicator_of=(np.int64, KINDS),
    supply=(np.int8, KINDS),  # the copies that are concealed or unseen
    unseen=np.int64,  # how many of them a complete hand leaves unseen
    ura_ways=(np.float64, (_MAX_URA + 1, COPIES * _MAX_URA + 1)),  # room to work in, by indicators and han gained
)


@compiled
def win_points(hand: Record, drawn: int, scoring: Record) -> float:
    """The mean take of a complete hand, or 0 if it has no yaku. Call `ura_chances` for the hand first."""
    yakuman, han, fu = best_value(hand, drawn, scoring.setting)
    points: float = 0.0
    if yakuman:
        points = scoring.by_yakuman[yakuman]
    elif han >= scoring.minimum_han:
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
def ura_chances(hand: Record, scoring: Record) -> None:
    """Leave the chance of each number of ura dora in `ura_ways[ura_indicators]`."""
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
