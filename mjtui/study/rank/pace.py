"""What one game is worth on average. Sums are exact, so that a level player gains 0 and not 1e-16."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, prod, sqrt
from statistics import NormalDist

from mjtui.study.rank import ladder
from mjtui.study.rank.ladder import LENGTHS, ROOMS, Entry, Room
from mjtui.study.rank.setup import Course, Setup

VETERAN_GAMES = 400
"""Assumed where the games played are not given. R moves no slower after that many."""


@dataclass(frozen=True, slots=True)
class Pace:
    pays: tuple[int, ...]
    points_per_game: Fraction
    break_even_fourth: Fraction | None
    margin: Fraction | None
    """How far the 4th rate lies under break-even."""
    games_to_promote: int | None
    table_minutes: int | None
    stable_dan: float | None


@dataclass(frozen=True, slots=True)
class RatingTrend:
    per_game: Fraction
    settles_at: Fraction
    at_horizon: float


@dataclass(frozen=True, slots=True)
class RoomRow:
    room: Room
    entry: Entry
    paces: dict[str, Pace]
    """By length."""


def pace_of(course: Course) -> Pace:
    pays, (first, second, _, fourth) = ladder.pays(course.level, course.room, course.length), course.rates
    gain = first * pays[0] + second * pays[1]
    mean, even = gain + fourth * pays[3], gain / -pays[3] if pays[3] else None
    games = ceil((course.rank.promotion - course.points) / mean) if mean > 0 else None
    return Pace(
        pays=pays,
        points_per_game=mean,
        break_even_fourth=even,
        margin=None if even is None else even - fourth,
        games_to_promote=games,
        table_minutes=games and games * course.length.minutes,
        stable_dan=ladder.dan_that_pays(float(gain / course.length.factor / fourth)) if fourth else None,
    )


def calendar_days(setup: Setup) -> Fraction | None:
    games = pace_of(setup.course).games_to_promote
    return games / setup.per_day if games else None


def stable_dan_interval(setup: Setup) -> tuple[float, float | None] | None:
    """95%, for rates counted over `sample` games. With under four 4th places there is no upper end.

    Fieller's method: the costs of a 4th at which the sample's mean points pass a score test for zero.
    """
    room, (first, second, _, fourth) = setup.course.room, map(float, setup.course.rates)
    gain, square = first * room.first + second * room.second, first * room.first**2 + second * room.second**2
    if not setup.sample or not fourth:
        return None
    slack = NormalDist().inv_cdf(0.975) ** 2 / setup.sample
    quadratic, linear, constant = fourth * (fourth - slack), gain * fourth, gain**2 - slack * square
    root = linear + sqrt(max(linear**2 - quadratic * constant, 0))
    low = ladder.dan_that_pays(constant / root if constant > 0 else 0)
    return low, ladder.dan_that_pays(root / quadratic) if quadratic > 0 else None


def rating_trend(setup: Setup) -> RatingTrend | None:
    """Without a table R, the table is taken to have the player's present one."""
    if setup.rating is None:
        return None
    played = VETERAN_GAMES if setup.played is None else setup.played
    result = sum(rate * change for rate, change in zip(setup.course.rates, ladder.RATING_BY_PLACE, strict=True))
    settles_at = max(setup.table_rating or setup.rating, Fraction(ladder.START_RATING)) + ladder.RATING_SPREAD * result
    gap, horizon = settles_at - setup.rating, setup.course.horizon
    pulls = [
        float(ladder.rating_weight(played + game)) / ladder.RATING_SPREAD
        for game in range(min(horizon, VETERAN_GAMES + 1))
    ]
    left = prod(1 - pull for pull in pulls) * (1 - pulls[-1]) ** (horizon - len(pulls))
    return RatingTrend(ladder.rating_weight(played) * gap / ladder.RATING_SPREAD, settles_at, settles_at - gap * left)


def room_rows(setup: Setup) -> list[RoomRow]:
    course = setup.course
    return [
        RoomRow(
            room,
            ladder.entry(room, course.level, setup.rating),
            {name: pace_of(replace(course, room=room, length=length)) for name, length in LENGTHS.items()},
        )
        for room in ROOMS.values()
    ]


def room_warning(setup: Setup) -> str | None:
    room, level = setup.course.room, setup.course.level
    match ladder.entry(room, level, setup.rating):
        case Entry.RANK_TOO_LOW:
            instead = ladder.room_played(level, room)
            until = f"so the journey starts in {instead.title}" if instead != room else "or paid days"
            return f"{room.title} needs {ladder.RANKS[ladder.LEVELS[room.least_rank]].title}, {until}"
        case Entry.RATING_TOO_LOW:
            return f"{room.title} needs R{room.least_rating}"
        case Entry.OUTGROWN | Entry.BY_RATING if room.closed_by:
            return f"{room.title} is closed at this rank from R{ROOMS[room.closed_by].least_rating}"
    return None


def with_fewer_fourths(course: Course) -> Course | None:
    """One point of the 4th rate turned into 3rd places, which is the least that it can be worth."""
    first, second, third, fourth = course.rates
    point = Fraction(1, 100)
    return replace(course, rates=(first, second, third + point, fourth - point)) if fourth >= point else None
