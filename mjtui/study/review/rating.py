"""One moment's move, held against the advice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from mjtui.analysis.advice import Advice, CallAdvice, DiscardAdvice, RiichiAdvice, advise
from mjtui.analysis.advice.reasons import Point, Reason, WinsNow
from mjtui.analysis.advice.result import SAFER
from mjtui.analysis.outcome.result import Expected
from mjtui.core.game.events import Call, Discard, North
from mjtui.core.ladders import parse_standing
from mjtui.core.tiles import Tile
from mjtui.study.review.game import Moment
from mjtui.study.review.grades import Grade, grade_of

RIICHI, QUIET = "riichi", "quiet"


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
    FOLD = "over-fold"


@dataclass(frozen=True, slots=True)
class Rating:
    """`played` and `best` are a tile, RIICHI or QUIET, a call as `call_name` writes it, `tsumo` or `ron`."""

    kind: Kind
    area: Area
    played: Tile | str
    best: Tile | str
    weight: float
    why: Reason
    grade: Grade = Grade.BEST
    worth_lost: float = 0
    """In the ladder's points, to a tenth or, for a Celestial, a thousandth. Never negative, it decides the grade."""
    points_lost: int = 0
    """Of the round's expected points. Negative where the best choice gives up points for a place."""
    shanten_lost: int = 0
    tiles_lost: int = 0
    """Of acceptance, where shanten is the same."""
    danger_added: float = 0
    lean: Lean | None = None

    @property
    def loss(self) -> int:
        return max(self.points_lost, 0)


@dataclass(frozen=True, slots=True)
class Rated:
    """The ratings of the game's moment at `index`."""

    index: int
    advice: Advice
    ratings: tuple[Rating, ...]

    @property
    def worst(self) -> Rating | None:
        return max(self.ratings, key=lambda rating: (rating.grade, rating.worth_lost), default=None)


def rate(index: int, moment: Moment, ladder: str | None = None) -> Rated:
    advice = advise(moment.view, ladder, look_for_calls=False)
    return Rated(index, advice, tuple(_ratings(moment, advice)))


def call_name(call: CallAdvice) -> str:
    """`pass`, `north`, `pon 5z`, or a chi with its own two tiles: `chi 3m5m`."""
    if not isinstance(call.move, Call):
        return call.name
    meld = call.move.meld
    tiles = meld.own_tiles if call.name == "chi" else meld.tiles[:1]
    return f"{call.name.split()[-1]} {''.join(tile.label for tile in tiles)}"


def worth_lost(best: Expected, played: Expected) -> float:
    return round(max(best.worth - played.worth, 0), 1)


def summed(losses: Iterable[float]) -> float:
    """The sum of some `worth_lost`, without the digits that floating point adds."""
    return round(sum(losses, 0.0), 3)


def _ratings(moment: Moment, advice: Advice) -> Iterator[Rating]:
    move = moment.move
    called = _call_made(advice, None if isinstance(move, Discard) else move)
    thrown = advice.rating(move.tile) if isinstance(move, Discard) and move.tile else None
    if advice.wins:
        yield _rate_missed_win(advice, thrown or called, declared=moment.declared)
        return
    if called:
        yield _once(_rate_call(called, advice), again=moment.puts_off)
    if thrown and not moment.view.me.riichi:
        yield _rate_discard(thrown, advice)
        if thrown.with_riichi or moment.declared:
            yield _once(_rate_riichi(thrown, advice, declared=moment.declared), again=moment.stays_dama)


def _once(rating: Rating, *, again: bool) -> Rating:
    """A choice that stands from turn to turn is charged when it is first made."""
    return replace(rating, grade=min(rating.grade, Grade.TASTE), worth_lost=0, points_lost=0) if again else rating


def _graded(rating: Rating, best: Expected, played: Expected, advice: Advice) -> Rating:
    if rating.played == rating.best:
        return rating
    lost, points = worth_lost(best, played), round(best.points - played.points)
    shown = summed([parse_standing(advice.goal.ladder).shown(lost)])
    return replace(rating, grade=grade_of(lost, advice.goal), worth_lost=shown, points_lost=points)


def _call_made(advice: Advice, move: Call | North | None) -> CallAdvice | None:
    """Calling with or without the red five is one decision."""

    def essence(one: Call | North | None) -> object:
        return (one.meld.kind, [tile.kind for tile in one.meld.tiles]) if isinstance(one, Call) else one

    return next((call for call in advice.calls if essence(call.move) == essence(move)), None)


def _rate_missed_win(advice: Advice, instead: DiscardAdvice | CallAdvice | None, *, declared: bool) -> Rating:
    assert advice.win
    assert advice.taking
    best, why = "tsumo" if advice.win.conditions.tsumo else "ron", WinsNow(advice.win.score.points)
    rating, outcome = Rating(Kind.CALL, Area.WINS, "pass", best, 0, why), advice.taking.playing_on
    if isinstance(instead, DiscardAdvice):
        rating, outcome = replace(rating, kind=Kind.DISCARD, played=instead.tile), instead.outcome
        if riichi := instead.with_riichi:
            outcome = riichi.outcome if declared else riichi.quiet_outcome
    elif instead and instead.move:
        rating, outcome = replace(rating, played=call_name(instead)), instead.outcome
    return _graded(rating, advice.taking.outcome, outcome, advice)


def _rate_call(played: CallAdvice, advice: Advice) -> Rating:
    best = advice.calls[0]
    # What a call breaks says more than the reason for passing.
    why = played.why if played.move and not best.move and played.why.point is not Point.GAINS else best.why
    rating = Rating(Kind.CALL, Area.CALLS, call_name(played), call_name(best), played.weight, why)
    return _graded(rating, best.outcome, played.outcome, advice)


def _rate_riichi(thrown: DiscardAdvice, advice: Advice, *, declared: bool) -> Rating:
    """A riichi that the rules taken for the log would not allow is listed, but cannot be weighed."""
    played = RIICHI if declared else QUIET
    riichi: RiichiAdvice | None = thrown.with_riichi
    if riichi is None:
        return Rating(Kind.RIICHI, Area.RIICHI, played, played, 1, thrown.why)
    weight, best = riichi.weight if declared else 1 - riichi.weight, RIICHI if riichi.declare else QUIET
    rating = Rating(Kind.RIICHI, Area.RIICHI, played, best, weight, riichi.why)
    return _graded(rating, thrown.outcome, riichi.outcome if declared else riichi.quiet_outcome, advice)


def _rate_discard(played: DiscardAdvice, advice: Advice) -> Rating:
    best, lean = advice.discards[0], None
    added = played.deal_in - best.deal_in
    threatened = bool(advice.danger.threats) or abs(added) >= 2 * SAFER
    if threatened and abs(added) >= SAFER:
        lean = Lean.PUSH if added > 0 else Lean.FOLD
    rating = Rating(
        Kind.DISCARD,
        Area.DEFENCE if threatened else Area.EFFICIENCY,
        played.tile,
        best.tile,
        played.weight,
        played.why,
        shanten_lost=played.shanten - best.shanten,
        tiles_lost=best.live - played.live if played.shanten == best.shanten else 0,
        danger_added=added,
        lean=lean,
    )
    return _graded(rating, best.outcome, played.outcome, advice)
