"""A decision at a table as a question: which tile to cut, whether to call, or whether to declare riichi."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mjtui.analysis.cancel import Stop
from mjtui.analysis.decision import Option
from mjtui.analysis.explanation import Explanation, explain
from mjtui.core.errors import MjtuiError
from mjtui.core.game.view import TableView
from mjtui.core.text import folded
from mjtui.core.tiles import Tile
from mjtui.study.practice.drill import Drill
from mjtui.study.practice.efficiency import thrown_tile
from mjtui.study.practice.topics import RightAnswer, safest_discards
from mjtui.study.review.grades import Grade, grade_of
from mjtui.study.review.rating import DAMA, Kind, Rating, answer_name


@dataclass(frozen=True, slots=True)
class Problem:
    rating: Rating
    """It gives the question and its best answer. If it rates another answer, that was the player's in a game."""
    push_and_fold: tuple[Option, Option] | None = None
    """The two discards to choose between, if that is the question."""
    asks_safest: bool = False
    """Only the risk of a tile counts."""
    key: str | None = None
    """What to store, if the key that it was asked by may one day give another question."""

    @property
    def view(self) -> TableView:
        return self.rating.decision.view

    @property
    def mistake(self) -> Option | None:
        """What the player chose in the game, if the problem comes from a mistake."""
        return None if self.rating.option is self.rating.advised else self.rating.option

    @property
    def takes_a_tile(self) -> bool:
        return self.rating.kind is Kind.DISCARD and self.push_and_fold is None

    @property
    def answers(self) -> dict[Tile | str, Option]:
        """By tile or by name, in an order that gives nothing away. Passing is always last."""
        if self.push_and_fold:
            return dict(zip((RightAnswer.PUSH.value, RightAnswer.FOLD.value), self.push_and_fold, strict=True))
        named = {answer_name(self.rating.kind, option): option for option in self.rating.answers}
        order = sorted(named, key=lambda name: (name == RightAnswer.PASS, str(name)))
        spoken = {DAMA: "dama", RightAnswer.PASS: "discard" if self.view.must_discard else "pass"}
        return {spoken.get(str(name), name): named[name] for name in order}

    def mark(self, answer: str) -> "MarkedDecision":
        """Any answer close to the best is right, apart from the mistake. Raises MjtuiError for text that is none."""
        rating = replace(self.rating, option=self._option_for(answer))
        if self.asks_safest:
            return MarkedDecision(self, rating, rating.option in safest_discards(rating.decision))
        is_close = grade_of(rating.gap, rating.decision.goal) is Grade.TASTE
        return MarkedDecision(self, rating, is_close and rating.option is not self.mistake)

    def _option_for(self, answer: str) -> Option:
        answers = self.answers
        if self.takes_a_tile:
            tile = thrown_tile(self.view.position(), answer)
            if tile not in answers:
                raise MjtuiError(f"you cannot cut {tile.label} here")
            return answers[tile]
        meant = [option for name, option in answers.items() if folded(str(name)).startswith(folded(answer))]
        if len(meant) != 1:
            raise MjtuiError(f"choose one of these: {', '.join(map(str, answers))}")
        return meant[0]


@dataclass(frozen=True, slots=True)
class MarkedDecision:
    problem: Problem
    given: Rating
    """For its answer and its reason. The grade and the losses are those of `problem`."""
    right: bool
    then: None = None

    @property
    def why(self) -> Explanation:
        """A right push is set against the fold, and a right fold against the push."""
        given, pair = self.given, self.problem.push_and_fold
        if pair and given.option is given.advised:
            return explain(given.decision, given.option, next(one for one in pair if one is not given.option))
        return given.why


def problem_stages(drill: Drill[Problem, MarkedDecision], key: str, *, stop: Stop) -> Iterator[Problem]:
    """A job for the worker, since asking takes the adviser."""
    yield drill.ask(key)
