"""From how rarely strong players make a choice, and what it costs, to a grade.

A bad grade needs both: the weights alone would punish style, and the figures alone would punish judgement
that they do not capture. scripts/calibrate_review.py shows how often Houou players get each.
"""

from enum import IntEnum

TASTE_SHARE = 0.12
"""A choice with this share of the best one's weight is a matter of taste."""
TASTE_LOSS = 25
"""So is one that is as fast as the best and loses fewer points than this."""
MISTAKE_WEIGHT, MISTAKE_LOSS = 0.03, 150
BLUNDER_WEIGHT, BLUNDER_LOSS = 0.005, 600


class Grade(IntEnum):
    BEST = 0
    TASTE = 1
    INACCURACY = 2
    MISTAKE = 3
    BLUNDER = 4

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def mark(self) -> str:
        return ("", "", "?!", "?", "??")[self]


def is_acceptable(weight: float, best_weight: float) -> bool:
    return weight >= TASTE_SHARE * best_weight


def grade_discard(weight: float, best_weight: float, loss: float, *, as_fast: bool, sound_fold: bool) -> Grade:
    """For any but the best discard. `loss` is in points."""
    if is_acceptable(weight, best_weight) or (as_fast and loss < TASTE_LOSS):
        return Grade.TASTE
    if weight >= MISTAKE_WEIGHT or loss < MISTAKE_LOSS or sound_fold:
        return Grade.INACCURACY
    return Grade.BLUNDER if weight < BLUNDER_WEIGHT and loss >= BLUNDER_LOSS else Grade.MISTAKE


def grade_choice(weight: float, best_weight: float, *, kills_yaku: bool = False) -> Grade:
    """For riichi and calls, whose cost has no figure: a search by self-draw alone would always favour a closed hand."""
    if weight >= best_weight:
        return Grade.BEST
    if is_acceptable(weight, best_weight):
        return Grade.TASTE
    if weight >= MISTAKE_WEIGHT:
        return Grade.INACCURACY
    return Grade.BLUNDER if kills_yaku and weight < BLUNDER_WEIGHT else Grade.MISTAKE
