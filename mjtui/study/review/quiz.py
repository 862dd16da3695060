"""A player's own mistakes, asked again."""

from collections.abc import Mapping
from dataclasses import dataclass

from mjtui.analysis.decision import Option
from mjtui.core.tiles import Tile
from mjtui.study.review.grades import Grade, grade_of
from mjtui.study.review.rating import Area, Kind, answer_name
from mjtui.study.review.summary import RatedMove, Review

MAX_GAMES = 200

Record = Mapping[str, Mapping[str, int]]
"""For each game's key, its questions' keys: 0 if last answered rightly, or else how often in a row wrongly."""


@dataclass(frozen=True, slots=True)
class Question:
    move: RatedMove

    @property
    def key(self) -> str:
        return f"{self.move.moment.key}.{self.move.rating.kind}"

    @property
    def answers(self) -> dict[Tile | str, Option]:
        """In an order that gives nothing away."""
        kind, options = self.move.rating.kind, self.move.rating.answers
        if kind is Kind.DISCARD:
            options.sort(key=lambda option: option.move.tiles)
        else:
            options.sort(key=lambda option: str(answer_name(kind, option)), reverse=kind is Kind.RIICHI)
        return {answer_name(kind, option): option for option in options}

    def is_right(self, answer: Tile | str) -> bool:
        """Any answer close to the best, apart from the one that the review marked down."""
        rating = self.move.rating
        gap = rating.advised.estimate.worth - self.answers[answer].estimate.worth
        return answer != rating.played and grade_of(gap, rating.decision.goal) is Grade.TASTE


def questions(review: Review, record: Record, *, solved_too: bool = False) -> list[Question]:
    """Those still answered wrongly come first, then the costliest. A missed win is a slip, and no question."""
    misses = record.get(review.game.key, {})
    found = [Question(one) for one in review.costliest if one.rating.area is not Area.WINS]
    unsolved = (one for one in found if solved_too or misses.get(one.key) != 0)
    return sorted(unsolved, key=lambda one: not misses.get(one.key))


def noted(record: Record, game_key: str, question: Question, *, right: bool) -> Record:
    """Only the latest MAX_GAMES games are remembered."""
    misses = record.get(game_key, {})
    others = [(key, value) for key, value in record.items() if key != game_key][1 - MAX_GAMES :]
    return {**dict(others), game_key: {**misses, question.key: 0 if right else misses.get(question.key, 0) + 1}}
