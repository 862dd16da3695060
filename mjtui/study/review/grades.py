"""From the worth lost to a grade. scripts/calibrate_review.py shows how often Houou players get each."""

from bisect import bisect_right
from enum import IntEnum

from mjtui.analysis.decision import Goal

_FROM = (0.007, 0.012, 0.016)
"""Where an inaccuracy, a mistake and a blunder begin, as shares of the gap between first place and last."""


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


def grade_of(worth_lost: float, goal: Goal) -> Grade:
    """For any choice but the advised one."""
    return Grade(Grade.TASTE + bisect_right(_FROM, worth_lost / goal.stake))
