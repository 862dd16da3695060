"""The yaku or fan that a hand can still reach."""

from mjtui.analysis.reach.legal import FURTHEST, Aim, LegalDistance, legal_distances
from mjtui.analysis.reach.nearest import Reach, goal_distance, reach_after, within_reach

__all__ = [
    "FURTHEST",
    "Aim",
    "LegalDistance",
    "Reach",
    "goal_distance",
    "legal_distances",
    "reach_after",
    "within_reach",
]
