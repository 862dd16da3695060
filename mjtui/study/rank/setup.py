"""What the calculator is given."""

from dataclasses import dataclass
from fractions import Fraction

from mjtui.study.rank.ladder import RANKS, Length, Rank, Room


@dataclass(frozen=True, slots=True)
class Course:
    """All that the journey depends on."""

    level: int
    points: int
    room: Room
    length: Length
    rates: tuple[Fraction, ...]
    """Of each place, as shares of 1."""
    target: int
    horizon: int

    @property
    def rank(self) -> Rank:
        return RANKS[self.level]


@dataclass(frozen=True, slots=True)
class Setup:
    course: Course
    per_day: Fraction
    rating: Fraction | None = None
    played: int | None = None
    table_rating: Fraction | None = None
    sample: int | None = None
    """How many games the rates were counted over."""
