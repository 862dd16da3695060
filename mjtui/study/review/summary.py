"""A game's ratings, summed up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from mjtui.logs.log import deal_of, scores_after
from mjtui.study.review.game import Game, Moment
from mjtui.study.review.grades import Grade
from mjtui.study.review.rating import Area, Kind, Rated, Rating, rate


@dataclass(frozen=True, slots=True)
class Decision:
    index: int
    moment: Moment
    rating: Rating


@dataclass(frozen=True, slots=True)
class AreaSummary:
    grades: tuple[int, ...]
    """How many decisions got each grade."""
    loss: int
    """Of those graded an inaccuracy or worse."""

    @property
    def decisions(self) -> int:
        return sum(self.grades)


@dataclass(frozen=True)
class Review:
    """It may be partial: `rated` is keyed by the index of each moment rated so far."""

    game: Game
    rated: Mapping[int, Rated]

    def decisions(self, kind: Kind | None = None) -> Iterator[Decision]:
        for index in sorted(self.rated):
            for rating in self.rated[index].ratings:
                if kind in (None, rating.kind):
                    yield Decision(index, self.game.moments[index], rating)

    @property
    def costliest(self) -> list[Decision]:
        """Every decision graded an inaccuracy or worse: by grade, then by loss, then the rarest choice first."""
        faults = (one for one in self.decisions() if one.rating.grade >= Grade.INACCURACY)
        return sorted(faults, key=lambda one: (-one.rating.grade, -one.rating.loss, one.rating.weight))

    @property
    def agreement(self) -> float | None:
        """The share of discards that were the advice's first choice."""
        agreed = [one.rating.grade is Grade.BEST for one in self.decisions(Kind.DISCARD)]
        return sum(agreed) / len(agreed) if agreed else None

    @property
    def areas(self) -> dict[Area, AreaSummary]:
        ratings, found = [one.rating for one in self.decisions()], {}
        for area in Area:
            own = [rating for rating in ratings if rating.area is area]
            grades = tuple(sum(rating.grade is grade for rating in own) for grade in Grade)
            found[area] = AreaSummary(grades, sum(one.loss for one in own if one.grade >= Grade.INACCURACY))
        return found

    @property
    def scores(self) -> list[tuple[int, ...]]:
        """Every seat's score at the start, and after each round."""
        log = self.game.log
        after = [scores_after(events) for events in log.rounds]
        return [deal_of(log.rounds[0]).scores, *after[:-1], log.final_scores or after[-1]]


def review(game: Game) -> Review:
    choices = ((index, moment) for index, moment in enumerate(game.moments) if moment.is_choice)
    return Review(game, {index: rate(index, moment) for index, moment in choices})
