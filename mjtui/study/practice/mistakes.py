"""The drill on the player's own mistakes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mjtui.core.errors import MjtuiError
from mjtui.core.ladders import find_ladder
from mjtui.logs import Log, open_log
from mjtui.study.practice.decision import MarkedDecision, Problem
from mjtui.study.practice.record import MISTAKES
from mjtui.study.practice.topics import answer_to
from mjtui.study.review import Area, Rating, Review, open_game, rate
from mjtui.study.review.library import Case, Habit, habit_of


class Mistake(NamedTuple):
    """Where to find one. It is rated again each time that it is asked."""

    key: str
    """From `Game.key_of`."""
    source: str | Log
    seat: int
    moment: int
    ladder: str
    answer: str = ""
    """Its `RightAnswer`, if a topic covers the mistake."""

    @property
    def players(self) -> int:
        ladder = find_ladder(self.ladder.partition(" ")[0])
        return ladder.players if ladder else 4


@dataclass(frozen=True, slots=True)
class Mistakes:
    found: tuple[Mistake, ...] = ()

    @property
    def name(self) -> str:
        return MISTAKES

    @property
    def listed(self) -> list[str]:
        return [one.key for one in self.found]

    def ask(self, key: str) -> Problem:
        """Slow: it reads the game and asks the adviser."""
        mistake = self.find(key)
        game = open_game(open_log(mistake.source) if isinstance(mistake.source, str) else mistake.source, mistake.seat)
        if mistake.moment < len(game.moments):
            (rated,) = rate([(mistake.moment, game.moments[mistake.moment])], mistake.ladder)
            for rating in rated.ratings:
                if game.key_of(mistake.moment, rating.kind) == key:
                    return Problem(rating)
        raise MjtuiError("this mistake's replay has changed since it was reviewed")

    def mark(self, key: str, answer: str) -> MarkedDecision:
        return self.ask(key).mark(answer)

    def find(self, key: str) -> Mistake:
        for mistake in self.found:
            if mistake.key == key:
                return mistake
        raise MjtuiError("there is no mistake to ask about")


def mistakes_in(review: Review, source: str | Log) -> tuple[Mistake, ...]:
    """The costliest first. A missed win is a slip of the hand, and no question."""
    game, ladder = review.game, str(review.standing)
    return tuple(
        Mistake(game.key_of(one.index, one.rating.kind), source, game.seat, one.index, ladder, answer_of(one.rating))
        for one in review.costliest
        if one.rating.area is not Area.WINS
    )


def mistakes_among(cases: Iterable[Case]) -> tuple[Mistake, ...]:
    """The same for the review of many games."""
    return tuple(
        Mistake(
            key=slip.key,
            source=game.source,
            seat=game.seat,
            moment=slip.moment,
            ladder=ladder,
            answer=answer_to(Habit(slip.habit), slip.best) or "",
        )
        for slip, game, ladder in cases
        if slip.area != Area.WINS
    )


def answer_of(rating: Rating) -> str:
    """As a `Mistake` holds it."""
    return answer_to(habit_of(rating), str(rating.best)) or ""
