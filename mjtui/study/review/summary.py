"""A game's ratings, summed up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from mjtui.analysis.plans import SAFER, folds
from mjtui.core.game.events import Call, Discard, Win
from mjtui.core.ladders import LadderChoice, Standing, parse_standing
from mjtui.core.tiles import NORTH, PLAIN, Tile
from mjtui.logs.log import deal_of, scores_after
from mjtui.study.review.game import Game, Moment
from mjtui.study.review.grades import Grade
from mjtui.study.review.rating import Area, Kind, Lean, Rated, Rating, rate, summed


@dataclass(frozen=True, slots=True)
class RatedMove:
    index: int
    moment: Moment
    rating: Rating


@dataclass(frozen=True, slots=True)
class Tally:
    """Of some decisions. The sums are over those graded an inaccuracy or worse."""

    grades: tuple[int, ...]
    """How many got each grade."""
    worth_lost: float
    loss: int

    @classmethod
    def of(cls, decisions: Iterable[RatedMove]) -> "Tally":
        ratings = [one.rating for one in decisions]
        faults = [rating for rating in ratings if rating.grade >= Grade.INACCURACY]
        grades = tuple(sum(rating.grade is grade for rating in ratings) for grade in Grade)
        return cls(grades, summed(one.worth_lost for one in faults), sum(one.loss for one in faults))

    @property
    def decisions(self) -> int:
        return sum(self.grades)

    @property
    def faults(self) -> int:
        return sum(self.grades[Grade.INACCURACY :])

    @property
    def worst(self) -> Grade:
        return max((grade for grade in Grade if self.grades[grade]), default=Grade.BEST)


class Blame(StrEnum):
    IN_RIICHI = "in riichi"
    NO_SIGN = "no sign"
    """Nobody looked ready, and the tile looked safe."""
    RIGHT_PUSH = "right push"
    BEST_TRY = "best try"
    """No safer tile was held."""
    CLOSE_CALL = "close call"
    """The advice was a safer tile, but by too little to count."""
    WRONG_PUSH = "wrong push"
    """The advice was to fold, or to win."""
    WRONG_TILE = "wrong tile"
    """The advice was another tile, but no fold."""
    ROBBED = "robbed"
    """The tile was a kan's or a north."""


@dataclass(frozen=True, slots=True)
class DealIn:
    index: int
    moment: Moment
    tile: Tile
    winners: tuple[int, ...]
    paid: int
    blame: Blame
    risk: float | None = None
    rating: Rating | None = None


@dataclass(frozen=True)
class Review:
    """It may be partial: `rated` is keyed by the index of each moment rated so far."""

    game: Game
    rated: Mapping[int, Rated]
    ladder: str
    """What it is rated for, as `parse_standing` takes it."""

    @property
    def standing(self) -> Standing:
        return parse_standing(self.ladder, self.game.log.rules.players)

    def decisions(self, kind: Kind | None = None) -> Iterator[RatedMove]:
        for index in sorted(self.rated):
            for rating in self.rated[index].ratings:
                if kind in (None, rating.kind):
                    yield RatedMove(index, self.game.moments[index], rating)

    @property
    def costliest(self) -> list[RatedMove]:
        """Every decision graded an inaccuracy or worse, by worth lost."""
        faults = (one for one in self.decisions() if one.rating.grade >= Grade.INACCURACY)
        return sorted(faults, key=lambda one: -one.rating.worth_lost)

    @property
    def agreement(self) -> float | None:
        """The share of discards that were the advice's first choice."""
        agreed = [one.rating.grade is Grade.BEST for one in self.decisions(Kind.DISCARD)]
        return sum(agreed) / len(agreed) if agreed else None

    @property
    def total(self) -> Tally:
        return Tally.of(self.decisions())

    @property
    def areas(self) -> dict[Area, Tally]:
        return {area: Tally.of(one for one in self.decisions() if one.rating.area is area) for area in Area}

    @property
    def leans(self) -> dict[Lean, Tally]:
        return {lean: Tally.of(one for one in self.decisions() if one.rating.lean is lean) for lean in Lean}

    @property
    def rounds(self) -> list[Tally]:
        decisions, numbers = list(self.decisions()), range(len(self.game.endings))
        return [Tally.of(one for one in decisions if one.moment.round == number) for number in numbers]

    @property
    def deal_ins(self) -> list[DealIn]:
        """Each one whose moment has been rated, or needs no rating."""
        game, found = self.game, []
        for index, moment in game.last_moves():
            wins = [one.result for one in game.endings[moment.round] if isinstance(one.result, Win)]
            wins = [win for win in wins if win.payer == game.seat != win.seat]
            if wins and (index in self.rated or not moment.is_choice):
                found.append(_deal_in(index, moment, wins, self.rated.get(index)))
        return found

    @property
    def scores(self) -> list[tuple[int, ...]]:
        """Every seat's score at the start, and after each round."""
        log = self.game.log
        after = [scores_after(events) for events in log.rounds]
        return [deal_of(log.rounds[0]).scores, *after[:-1], log.final_scores or after[-1]]


def review(game: Game, choice: LadderChoice | None = None) -> Review:
    ladder = game.log.ladder_for(game.seat, choice or LadderChoice())
    choices = [(index, moment) for index, moment in enumerate(game.moments) if moment.is_choice]
    return Review(game, {one.index: one for one in rate(choices, ladder)}, ladder)


def _deal_in(index: int, moment: Moment, wins: Sequence[Win], rated: Rated | None) -> DealIn:
    move, paid = moment.move, -sum(win.deltas[moment.view.seat] for win in wins)
    made = partial(DealIn, index, moment, winners=tuple(win.seat for win in wins), paid=paid)
    if not isinstance(move, Discard):
        return made(move.added or move.meld.tiles[0] if isinstance(move, Call) else PLAIN[NORTH], blame=Blame.ROBBED)
    assert move.tile
    rating = next((one for one in rated.ratings if one.kind is Kind.DISCARD), None) if rated else None
    if rated is None or rating is None:
        return made(move.tile, blame=Blame.IN_RIICHI)
    decision, risk = rated.decision, rating.option.estimate.risk
    safest = min(one.estimate.risk for one in decision.discards)
    erred, needless = not rating.is_fine, rating.danger_added >= SAFER
    if erred and (decision.best.wins or rating.lean is Lean.PUSH):
        blame = Blame.WRONG_PUSH
    elif erred and (needless or (risk - safest >= SAFER and not folds(decision, decision.best))):
        blame = Blame.WRONG_TILE
    elif needless or decision.best.wins:
        blame = Blame.CLOSE_CALL
    elif risk < SAFER and not decision.danger.threats:
        blame = Blame.NO_SIGN
    else:
        blame = Blame.RIGHT_PUSH if risk - safest >= SAFER else Blame.BEST_TRY
    return made(move.tile, blame=blame, risk=risk, rating=rating)
