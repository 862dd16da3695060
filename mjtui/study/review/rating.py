"""One moment's move, held against the advice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from mjtui.analysis.adviser import advise
from mjtui.analysis.decision import Decision, Option
from mjtui.analysis.explanation import Explanation, explain
from mjtui.analysis.plans import SAFER, folds
from mjtui.core.game.choices import Choice
from mjtui.core.tiles import Tile
from mjtui.study.review.game import Moment
from mjtui.study.review.grades import Grade, grade_of

RIICHI = "riichi"
DAMA = "quiet"
"""As the JSON has always written it."""


class Kind(StrEnum):
    DISCARD = "discard"
    RIICHI = "riichi"
    CALL = "call"


class Area(StrEnum):
    EFFICIENCY = "efficiency"
    DEFENCE = "defence"
    RIICHI = "riichi"
    CALLS = "calls"
    WINS = "wins"


class Lean(StrEnum):
    """Which way a discard under threat erred."""

    PUSH = "over-push"
    """The advice was to fold."""
    FOLD = "over-fold"
    """The move was a fold, and the advice was not."""


@dataclass(frozen=True, slots=True)
class Rating:
    """One question that a move answered: whether to call, which tile to throw, or whether to declare riichi."""

    kind: Kind
    area: Area
    decision: Decision
    option: Option
    """The answer given."""
    advised: Option
    """The best answer. The same option, where it was given."""
    grade: Grade = Grade.BEST
    worth_lost: float = 0
    """How far the whole move is behind, to the decimals shown. Only one rating of a move carries it."""
    points_lost: int = 0
    """Of the round's expected points. Negative where the best choice gives up points for a place."""
    barred_riichi: bool = False
    """A riichi that the rules taken for the log would not allow. It is listed, but cannot be weighed."""

    @property
    def played(self) -> Tile | str:
        return RIICHI if self.barred_riichi else answer_name(self.kind, self.option)

    @property
    def best(self) -> Tile | str:
        return RIICHI if self.barred_riichi else answer_name(self.kind, self.advised)

    @property
    def answers(self) -> list[Option]:
        """Every answer to the question, by worth."""
        return _answers(self.decision, self.kind, self.option)

    @property
    def weight(self) -> float:
        """For riichi or dama, its share of the two."""
        weight = self.option.estimate.weight
        if self.kind is Kind.RIICHI and (both := sum(one.estimate.weight for one in self.answers)):
            return weight / both
        return weight

    @property
    def why(self) -> Explanation:
        """Against the best answer or, if it is the best, against the next."""
        if self.option is not self.advised:
            return explain(self.decision, self.option, self.advised)
        if self.kind is Kind.DISCARD and self.option is self.decision.best and not self.decision.twin_of(self.option):
            return explain(self.decision, self.option)
        return explain(self.decision, self.option, next(iter(self.answers[1:]), None))

    @property
    def gap(self) -> float:
        """The worth that this answer alone gives up."""
        return self.advised.estimate.worth - self.option.estimate.worth

    @property
    def is_fine(self) -> bool:
        """Not so for a costly answer, even if another of the same move carries the charge."""
        return max(self.grade, grade_of(self.gap, self.decision.goal)) <= Grade.TASTE

    @property
    def loss(self) -> int:
        return max(self.points_lost, 0)

    @property
    def shanten_lost(self) -> int:
        return self.option.facts.shanten - self.advised.facts.shanten if self._between_tiles else 0

    @property
    def tiles_lost(self) -> int:
        """Of acceptance, where shanten is the same."""
        return self.advised.facts.live - self.option.facts.live if self._between_tiles and not self.shanten_lost else 0

    @property
    def danger_added(self) -> float:
        return self.option.estimate.risk - self.advised.estimate.risk if self._between_tiles else 0

    @property
    def lean(self) -> Lean | None:
        if abs(self.danger_added) < SAFER:
            return None
        folded, should_fold = folds(self.decision, self.option), folds(self.decision, self.decision.best)
        if should_fold and not folded and self.danger_added > 0:
            return Lean.PUSH
        return Lean.FOLD if folded and not should_fold and self.danger_added < 0 else None

    @property
    def _between_tiles(self) -> bool:
        return self.area in (Area.EFFICIENCY, Area.DEFENCE)


@dataclass(frozen=True, slots=True)
class Rated:
    """The ratings of the game's moment at `index`."""

    index: int
    decision: Decision
    ratings: tuple[Rating, ...]

    @property
    def worst(self) -> Rating | None:
        return worst_of(self.ratings)


def rate(moments: Sequence[tuple[int, Moment]], ladder: str | None = None) -> list[Rated]:
    """Each moment comes with its index in the game."""
    decisions = advise([moment.view for _, moment in moments], ladder)
    return [
        Rated(index, decision, ratings_of(decision, moment.played))
        for (index, moment), decision in zip(moments, decisions, strict=True)
    ]


def ratings_of(decision: Decision, move: Choice) -> tuple[Rating, ...]:
    """All that the move is behind is charged once, to the question on which it lost most."""
    played = decision.option_for(move)
    if played is None:
        dama = decision.option_for(Choice("cut", move.tiles)) if move.verb == RIICHI else None
        if dama is None:
            return ()
        barred = Rating(Kind.RIICHI, Area.RIICHI, decision, dama, dama, barred_riichi=True)
        return (*ratings_of(decision, dama.move), barred)
    ratings = list(_questions(decision, played))
    erred = [at for at, rating in enumerate(ratings) if rating.option is not rating.advised]
    if not erred:
        return tuple(ratings)
    for at in erred:
        ratings[at] = replace(ratings[at], grade=Grade.TASTE)
    worst = max(erred, key=lambda at: ratings[at].gap)
    behind, goal = decision.behind(played), decision.goal
    ratings[worst] = replace(
        ratings[worst],
        grade=grade_of(behind, goal),
        worth_lost=round(behind, goal.standing.rank.decimals + 1),
        points_lost=round(decision.best.estimate.points - played.estimate.points),
    )
    return tuple(ratings)


def worst_of(ratings: Iterable[Rating]) -> Rating | None:
    return max(ratings, key=lambda rating: (rating.grade, rating.worth_lost), default=None)


def answer_name(kind: Kind, option: Option) -> Tile | str:
    """A tile, RIICHI, DAMA, `pass`, `north`, `abort`, `ron`, `tsumo`, or a call such as `pon Rd` and `chi 3m5m`."""
    move = option.move
    if move.discards:
        if kind is Kind.RIICHI:
            return RIICHI if move.verb == RIICHI else DAMA
        return move.tiles[0] if kind is Kind.DISCARD else "pass"
    tiles = move.tiles if move.verb == "chi" else move.tiles[-1:]
    return f"{move.verb} {''.join(tile.label for tile in tiles)}".rstrip()


def summed(losses: Iterable[float]) -> float:
    """The sum of some `worth_lost`, without the digits that floating point adds."""
    return round(sum(losses, 0.0), 3)


def _answers(decision: Decision, kind: Kind, given: Option) -> list[Option]:
    """On the seat's own turn, the best discard stands for making no call."""
    if kind is Kind.DISCARD:
        return decision.discards
    if kind is Kind.RIICHI:
        return [one for one in decision.options if one.move.discards and one.move.tiles == given.move.tiles]
    no_call = next((one for one in decision.options if one.move.discards), None)
    return [one for one in decision.options if one is no_call or not one.move.discards]


def _questions(decision: Decision, played: Option) -> Iterator[Rating]:
    """Ungraded. A win that was rightly taken asks none."""
    best, discards = decision.best, decision.discards
    if best.wins or played.wins:
        if played is not best:
            yield Rating(Kind.DISCARD if played.move.discards else Kind.CALL, Area.WINS, decision, played, best)
        return
    if not all(one.move.discards for one in decision.options):
        yield Rating(Kind.CALL, Area.CALLS, decision, discards[0] if played.move.discards else played, best)
    if not played.move.discards or decision.view.me.riichi:
        return
    thrown = next(one for one in discards if one.move.tiles == played.move.tiles)
    threatened = decision.danger.threats or abs(thrown.estimate.risk - discards[0].estimate.risk) >= 2 * SAFER
    yield Rating(Kind.DISCARD, Area.DEFENCE if threatened else Area.EFFICIENCY, decision, thrown, discards[0])
    if decision.twin_of(played):
        yield Rating(Kind.RIICHI, Area.RIICHI, decision, played, thrown)
