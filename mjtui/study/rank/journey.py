"""What the ladder holds over many games."""

import sys
from dataclasses import dataclass
from fractions import Fraction

RIICHI_RATE = 0.169
"""Of one Houou player, roughly."""
FOURTHS, NO_FIRST = "fourths", "no_first"


@dataclass(frozen=True, slots=True)
class Journey:
    """A chance is exactly 0 or 1 only if it is certain."""

    reach: float
    median_games: int | None
    p90_games: int | None
    drop_first: float
    drop_ever: float
    demotions: float
    keep: float | None
    """For a target that is already held: the chance of never falling below it."""
    finish_at_target: float
    """Or higher."""
    median_final: int
    """Half of the journeys finish at this level or higher."""
    final: dict[int, float]
    """By level, for those that can be the last."""
    arrived: tuple[float, ...]
    """The chance of having touched the target after 1 game, 2 games and so on."""


@dataclass(frozen=True, slots=True)
class Streak:
    kind: str
    games: int
    given: float
    """The chance that so many given games all go that way."""
    within_horizon: float


@dataclass(frozen=True, slots=True)
class WhatIf:
    streaks: tuple[Streak, ...]
    fewer_fourths: Journey | None
    moving_up: Journey | None
    """If a higher room opens on the way to the target, the journey of a player who moves there."""


def some_riichi(players: int) -> float:
    return 1 - (1 - RIICHI_RATE) ** (players - 1)


def uncertain(chance: float) -> float:
    """The chance, kept from rounding to 0 or 1."""
    return max(min(chance, 1 - sys.float_info.epsilon), sys.float_info.min)


def streak(kind: str, chance: Fraction, games: int, horizon: int) -> Streak:
    """
    >>> run = streak(FOURTHS, Fraction(1, 5), 3, 100)
    >>> round(run.given, 3), round(run.within_horizon, 2)
    (0.008, 0.47)
    """
    if chance in (0, 1):
        return Streak(kind, games, float(chance), float(chance) * (horizon >= games))
    given, broken = uncertain(float(chance) ** games), float(1 - chance)
    met = [0.0] * games + [given]
    for _ in range(horizon - games):
        # A first run ends here if none had come before the game that broke the last attempt.
        met.append(met[-1] + (1 - met[-games - 1]) * broken * given)
    return Streak(kind, games, given, uncertain(met[-1]) if horizon >= games else 0.0)
