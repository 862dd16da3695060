"""What a choice is expected to bring, and what the player's ladder makes of that."""

from dataclasses import dataclass
from functools import lru_cache

from mjtui.core.ladders import EAST_ONLY, HANCHAN, parse_standing

_FIRST_TO_LAST = 32
"""The usual gap between the first and the last score, in thousands."""


@dataclass(frozen=True, slots=True)
class Expected:
    """For making a choice and then playing on as strong players do."""

    win: float
    deal_in: float
    """The chances by the end of the round."""
    points: float
    """The mean change of score over the round, with the own riichi stick."""
    places: tuple[float, ...]
    worth: float
    """In the ladder's points."""


@dataclass(frozen=True, slots=True)
class Goal:
    """What the player is playing for."""

    ladder: str
    by_place: tuple[int, ...]
    per_thousand: int
    """What the ladder pays for each 1,000 of the final score."""

    @property
    def stake(self) -> float:
        """How much more first place brings than last."""
        return self.by_place[0] - self.by_place[-1] + _FIRST_TO_LAST * self.per_thousand


@lru_cache
def goal_of(ladder: str | None, players: int, *, east_only: bool) -> Goal:
    """
    >>> goal_of(None, 4, east_only=False)
    Goal(ladder='tenhou 7d houou', by_place=(90, 45, 0, -135), per_thousand=0)
    """
    standing = parse_standing(ladder or "tenhou", players)
    return Goal(str(standing), standing.pays(EAST_ONLY if east_only else HANCHAN), standing.per_thousand)
