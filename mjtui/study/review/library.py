"""The review of many games: how a player rates over time, where worth is lost, and which mistakes come back."""

import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, partial
from hashlib import sha256
from heapq import nlargest
from pathlib import Path
from typing import NamedTuple

from mjtui.analysis.cancel import Stop
from mjtui.analysis.decision import goal_of
from mjtui.analysis.model import WEIGHTS
from mjtui.core.errors import MjtuiError
from mjtui.core.ladders import EAST_ONLY, LadderChoice, Standing, parse_standing
from mjtui.logs import open_log
from mjtui.logs.locate import source_label
from mjtui.study.pool import Progress, cores, mapped
from mjtui.study.review.game import open_game
from mjtui.study.review.grades import Grade
from mjtui.study.review.rating import RIICHI, Area, Kind, Lean, Rated, Rating, rate, summed
from mjtui.study.review.summary import Review
from mjtui.study.stats.gather import ask_library
from mjtui.study.stats.ledger import Entry, Faults, Ledger
from mjtui.study.stats.query import Query
from mjtui.study.stats.report import Report, report, settled

KEPT_A_HABIT = 100
GAMES_A_WORKER = 2
SHOW_EVERY_SECONDS = 2
UNASKED_GAMES = 100
"""Stats rates this many of the latest games by itself, and older ones only when it is asked to."""
_MOMENTS_AT_ONCE = 32


class Habit(StrEnum):
    """The way in which a decision went wrong."""

    OVER_PUSH = "over-push"
    OVER_FOLD = "over-fold"
    LESS_SAFE = "less safe"
    SLOWER = "slower"
    NARROWER = "narrower"
    WRONG_PLAN = "wrong plan"
    RASH_RIICHI = "rash riichi"
    MISSED_RIICHI = "missed riichi"
    RASH_CALL = "rash call"
    MISSED_CALL = "missed call"
    MISSED_WIN = "missed win"
    RASH_WIN = "rash win"
    WRONG_ABORT = "wrong abort"


class Slip(NamedTuple):
    """A decision graded an inaccuracy or worse."""

    worth_lost: float
    habit: str
    area: str
    grade: int
    moment: int
    round: str
    turn: int
    played: str
    best: str
    key: str


class Case(NamedTuple):
    slip: Slip
    game: Entry
    ladder: str


class GameRating(NamedTuple):
    source: str
    date: str | None
    rounds: int
    discards: int
    agreed: int
    worth_lost: float
    ladder: str


class GameLosses(NamedTuple):
    """What `leaks` needs of a game."""

    rounds: int
    stake: float
    """How much more first place brings than last, on its ladder."""
    by_habit: Mapping[Habit, float]


@dataclass(frozen=True, slots=True)
class Loss:
    slips: int
    games: int
    """In which there was one."""
    worth_lost: float


@dataclass(frozen=True, eq=False)
class LibraryReview:
    """It may be partial: the newest games are reviewed first."""

    query: Query
    games: tuple[GameRating, ...]
    """Oldest first."""
    losses: tuple[GameLosses, ...]
    """Of the same games."""
    total: int
    unasked: int
    """Older games that are left unrated."""
    areas: dict[Area, Loss]
    habits: dict[Habit, Loss]
    """The costliest first."""
    cases: dict[Habit, list[Case]]
    """The costliest of each."""
    skipped: Faults
    damaged: Faults
    """Games that a foul or a damaged round leaves reviewed in part."""

    @property
    def agreement(self) -> float | None:
        discards = sum(game.discards for game in self.games)
        return sum(game.agreed for game in self.games) / discards if discards else None

    @property
    def standings(self) -> list[Standing]:
        """What the games were rated for, the newest first."""
        return [parse_standing(ladder) for ladder in dict.fromkeys(game.ladder for game in reversed(self.games))]

    def costliest(self, habit: Habit | None = None, most: int | None = KEPT_A_HABIT) -> list[Case]:
        cases = (case for one, cases in self.cases.items() if habit in (None, one) for case in cases)
        return sorted(cases, key=_cost, reverse=True)[:most]


LibraryStage = Progress | LibraryReview
OverviewStage = Progress | Report | LibraryReview


def library_job(
    sources: tuple[str, ...],
    cache_dir: Path,
    query: Query,
    choice: LadderChoice,
    *,
    stop: Stop,
    workers: int | None = None,
) -> Iterator[LibraryStage]:
    """Each game is reviewed once, and the result kept in the library until it, its ladder or the models change."""

    def question(ledger: Ledger) -> Iterator[LibraryStage]:
        for stage in _review_all(ledger, query, choice, stop, workers or cores()):
            if isinstance(stage, LibraryReview) and not stage.games:
                why = f"no game could be reviewed: {stage.skipped.listed[-1]}" if stage.total else "no game fits"
                raise MjtuiError(why)
            yield stage

    return ask_library(sources, cache_dir, question, stop, workers)


def overview_job(
    sources: tuple[str, ...],
    cache_dir: Path,
    query: Query,
    choice: LadderChoice,
    every_game: bool,
    reading: int = 0,
    *,
    stop: Stop,
) -> Iterator[OverviewStage]:
    """The player's figures, and then the review of the same games. That may be of none, if none can be reviewed.

    `reading` only tells two jobs apart, so that the folders can be looked at again.
    """

    def question(ledger: Ledger) -> Iterator[OverviewStage]:
        yield report(ledger, query)
        alone = replace(query, versus=None, split=None)
        yield from _review_all(ledger, alone, choice, stop, cores(), None if every_game else UNASKED_GAMES)

    return ask_library(sources, cache_dir, question, stop)


def habit_of(rating: Rating) -> Habit:
    if rating.area is Area.WINS:
        return Habit.RASH_WIN if rating.option.wins else Habit.MISSED_WIN
    if "abort" in (rating.played, rating.best):
        return Habit.WRONG_ABORT
    if rating.kind is Kind.RIICHI:
        return Habit.RASH_RIICHI if rating.played == RIICHI else Habit.MISSED_RIICHI
    if rating.kind is Kind.CALL:
        return Habit.MISSED_CALL if rating.played == "pass" else Habit.RASH_CALL
    if rating.area is Area.DEFENCE:
        return {Lean.PUSH: Habit.OVER_PUSH, Lean.FOLD: Habit.OVER_FOLD, None: Habit.LESS_SAFE}[rating.lean]
    return Habit.SLOWER if rating.shanten_lost > 0 else Habit.NARROWER if rating.tiles_lost > 0 else Habit.WRONG_PLAN


def _review_all(
    ledger: Ledger, query: Query, choice: LadderChoice, stop: Stop, workers: int, latest: int | None = None
) -> Iterator[LibraryStage]:
    """Games before the `latest` count only if their review is kept already."""
    query = settled(ledger, query)
    ledger.pick(query)
    entries, todo = [entry for entry, _ in ledger.entries()], []
    sums = _Sums(query, len(entries), ledger.skipped_for(query.player))
    for number, entry in reversed(list(enumerate(entries))):
        ladder = str(parse_standing(choice.for_game(entry.service, entry.rank, entry.room), query.players))
        if kept := ledger.review_of(entry, ladder, _models()):
            sums.add(number, entry, ladder, kept)
        elif latest is None or number >= len(entries) - latest:
            todo.append((number, entry, ladder))
        else:
            sums.unasked += 1
    workers, shown = min(workers, len(todo) // GAMES_A_WORKER), 0.0
    results = mapped(partial(_review_one, choice, stop), (entry for _, entry, _ in todo), workers, stop=stop)
    for done, (number, entry, ladder) in enumerate(todo):
        yield Progress(done, len(todo), "game")
        if sums.games and time.monotonic() > shown + SHOW_EVERY_SECONDS:
            shown = time.monotonic()
            yield sums.so_far()
        if (result := next(results, None)) is None:
            return
        if isinstance(result, MjtuiError):
            sums.skipped.add(f"{source_label(entry.source)}: {result}")
        else:
            ledger.keep_review(entry, ladder, _models(), result)
            sums.add(number, entry, ladder, result)
    yield sums.so_far()


def _review_one(choice: LadderChoice, stop: Stop, entry: Entry) -> str | MjtuiError | None:
    """As JSON, which is how it is kept. None if it was stopped, as it can be between any few moments."""
    rated: dict[int, Rated] = {}
    try:
        game = open_game(open_log(entry.source), entry.seat)
        ladder = game.log.ladder_for(game.seat, choice)
        todo = [(index, moment) for index, moment in enumerate(game.moments) if moment.is_choice]
        for first in range(0, len(todo), _MOMENTS_AT_ONCE):
            if stop[0]:
                return None
            rated |= {one.index: one for one in rate(todo[first : first + _MOMENTS_AT_ONCE], ladder)}
    except MjtuiError as error:
        return MjtuiError(str(error))
    found = Review(game, rated, ladder)
    slips = [
        Slip(
            *(one.rating.worth_lost, habit_of(one.rating), one.rating.area, one.rating.grade),
            *(one.index, game.round_name(one.moment.round), one.moment.turn),
            *(str(one.rating.played), str(one.rating.best), game.key_of(one.index, one.rating.kind)),
        )
        for one in found.costliest
    ]
    grades = [one.rating.grade for one in found.decisions(Kind.DISCARD)]
    return json.dumps([len(game.endings), len(grades), grades.count(Grade.BEST), slips, game.log.problems])


class _Sums:
    def __init__(self, query: Query, total: int, skipped: Faults) -> None:
        self.query, self.total, self.unasked = query, total, 0
        self.skipped, self.damaged = skipped, Faults(0, [])
        self.games: dict[int, GameRating] = {}
        self._losses: dict[int, GameLosses] = {}
        self._cases = defaultdict[Habit, list[Case]](list)
        self._slips, self._games, self._worth = Counter[str](), Counter[str](), defaultdict[str, float](float)

    def add(self, number: int, entry: Entry, ladder: str, kept: str) -> None:
        rounds, discards, agreed, rows, problems = json.loads(kept)
        if problems:
            self.damaged.add(f"{source_label(entry.source)}: {'; '.join(problems)}")
        slips = [Slip(*row) for row in rows]
        lost = summed(slip.worth_lost for slip in slips)
        self.games[number] = GameRating(entry.source, entry.date, rounds, discards, agreed, lost, ladder)
        stake = goal_of(ladder, self.query.players or 4, east_only=entry.length == EAST_ONLY).stake
        by_habit = defaultdict[Habit, float](float)
        self._losses[number] = GameLosses(rounds, stake, by_habit)
        self._games.update({name for slip in slips for name in (slip.area, slip.habit)})
        for slip in slips:
            by_habit[Habit(slip.habit)] += slip.worth_lost
            for name in (slip.area, slip.habit):
                self._slips[name] += 1
                self._worth[name] += slip.worth_lost
            cases = self._cases[Habit(slip.habit)]
            cases.append(Case(slip, entry, ladder))
            if len(cases) > 2 * KEPT_A_HABIT:
                cases[:] = nlargest(KEPT_A_HABIT, cases, key=_cost)

    def so_far(self) -> LibraryReview:
        def loss(name: str) -> Loss:
            return Loss(self._slips[name], self._games[name], summed([self._worth[name]]))

        habits = sorted(self._cases, key=lambda habit: -self._worth[habit])
        return LibraryReview(
            query=self.query,
            games=tuple(game for _, game in sorted(self.games.items())),
            losses=tuple(losses for _, losses in sorted(self._losses.items())),
            total=self.total,
            unasked=self.unasked,
            areas={area: loss(area) for area in Area},
            habits={habit: loss(habit) for habit in habits},
            cases={habit: nlargest(KEPT_A_HABIT, self._cases[habit], key=_cost) for habit in habits},
            skipped=self.skipped,
            damaged=self.damaged,
        )


def _cost(case: Case) -> float:
    return case.slip.worth_lost


@cache
def _models() -> str:
    """The library itself is begun afresh by each release."""
    return sha256(WEIGHTS.read_bytes()).hexdigest()[:16]
