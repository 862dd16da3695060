"""The last-round drill: three questions on one table, each the cheapest win that reaches a place."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import lru_cache
from random import Random

from mjtui.core.chance import pick
from mjtui.core.errors import MjtuiError
from mjtui.core.game.settlement import Outcome
from mjtui.core.game.values import HandValue, hand_values
from mjtui.core.rules import Rules
from mjtui.entry.values import parse_value
from mjtui.study.south4.needs import Need, Priced, need_for, priced_wins
from mjtui.study.south4.situations import Situation, situations
from mjtui.study.south4.typed import check_scored


class Level(StrEnum):
    EASY = "easy"
    """No honba or sticks, and you are not the dealer."""
    NORMAL = "normal"
    """Honba or sticks, from any seat."""
    HARD = "hard"
    """Any better place, with honba, and an answer that 100 points or a tie decides."""


class Fit(Enum):
    RIGHT = auto()
    TOO_MUCH = auto()
    NOT_ENOUGH = auto()


_MOST_HAN = {Level.EASY: 5, Level.NORMAL: 6, Level.HARD: 8}
_CLOSE = 100


@dataclass(frozen=True, slots=True)
class WinNeeded:
    """The question: what is the cheapest win off `payer`, or by tsumo if that is the own seat?"""

    situation: Situation
    payer: int

    @property
    def tsumo(self) -> bool:
        return self.payer == self.situation.seat

    @property
    def dealer(self) -> bool:
        return self.situation.seat == self.situation.standings.dealer

    @property
    def choices(self) -> list[str]:
        """Answers to pick from, a right one among them."""
        values = hand_values(self.situation.standings.rules, dealer=self.dealer, tsumo=self.tsumo)
        return [str(value.payment) for value in values if not value.rare]

    def read(self, text: str) -> HandValue:
        """Raises, with a hint, if the text is not a value that the win can have."""
        return parse_value(text, self.situation.standings.rules, dealer=self.dealer, tsumo=self.tsumo)


@dataclass(frozen=True, slots=True)
class MarkedWin:
    question: WinNeeded
    given: Priced
    fit: Fit
    need: Need
    contrast: Priced | None
    """The right answer or, beside a right one, the dearest ordinary win that falls short."""
    then: str | None = None

    @property
    def right(self) -> bool:
        return self.fit is Fit.RIGHT


@dataclass(frozen=True, slots=True)
class LastRound:
    """Each table asks for a ron off the player to pass, a ron off another, and a tsumo."""

    rules: Rules
    level: Level = Level.EASY
    listed = None

    @property
    def name(self) -> str:
        return f"last-round {self.rules.name} {self.level}"

    def ask(self, key: str) -> WinNeeded:
        seed, *answers = key.split()
        situation, payers = _questions(check_scored(self.rules), self.level, seed)
        if len(answers) >= len(payers):
            raise MjtuiError("this table has no more questions")
        return WinNeeded(situation, payers[len(answers)])

    def mark(self, key: str, answer: str) -> MarkedWin:
        question = self.ask(key)
        marked = mark_win(question, question.read(answer))
        paid = str(marked.given.value.payment).replace(" ", "")
        return marked if question.tsumo else replace(marked, then=f"{key} {paid}")


def mark_win(question: WinNeeded, value: HandValue) -> MarkedWin:
    """Anything from the cheapest win at rare fu to the cheapest at ordinary fu is right."""
    situation, payer = question.situation, question.payer
    standings, seat, goal = situation.standings, situation.seat, situation.goal
    given, need = Priced(value, standings.after_win(seat, payer, value.payment)), need_for(standings, seat, payer, goal)
    if given.outcome.place(seat) > goal:
        return MarkedWin(question, given, Fit.NOT_ENOUGH, need, need.ordinary)
    if need.ordinary and value.points > need.ordinary.value.points:
        return MarkedWin(question, given, Fit.TOO_MUCH, need, need.ordinary)
    return MarkedWin(question, given, Fit.RIGHT, need, _just_short(situation, payer))


def rival_in(outcome: Outcome, situation: Situation) -> int:
    """The opponent whose score decides whether the goal is met."""
    others = [seat for seat in situation.standings.seats if seat != situation.seat]
    return sorted(others, key=lambda seat: -outcome.scores[seat])[situation.goal - 1]


def _just_short(situation: Situation, payer: int) -> Priced | None:
    wins = reversed(priced_wins(situation.standings, situation.seat, payer))
    return next(
        (win for win in wins if not win.value.rare and win.outcome.place(situation.seat) > situation.goal), None
    )


@lru_cache
def _questions(rules: Rules, level: Level, seed: str) -> tuple[Situation, tuple[int, ...]]:
    rng = Random(f"quiz {level} {seed}")
    for situation in situations(rng, rules):
        standings, seat = situation.standings, situation.seat
        if level is Level.HARD:
            situation = replace(situation, goal=pick(rng, range(1, situation.goal + 1)))
        direct = standings.ranking[situation.goal - 1]
        payers = (direct, pick(rng, [other for other in standings.opponents(seat) if other != direct]), seat)
        if _suits(situation, payers, level):
            break
    return situation.under(rules), payers


def _suits(situation: Situation, payers: tuple[int, ...], level: Level) -> bool:
    standings, seat = situation.standings, situation.seat
    counters = bool(standings.honba or standings.sticks)
    if level is Level.EASY and (counters or seat == standings.dealer):
        return False
    if level is not Level.EASY and not (standings.honba if level is Level.HARD else counters):
        return False
    needed = [need_for(standings, seat, payer, situation.goal).ordinary for payer in payers]
    if not all(win and win.value.han <= _MOST_HAN[level] for win in needed):
        return False
    short = [_just_short(situation, payer) for payer in payers]
    outcomes = [win.outcome for win in needed + short if win]
    margins = [abs(outcome.scores[seat] - outcome.scores[rival_in(outcome, situation)]) for outcome in outcomes]
    return any(short) and (level is not Level.HARD or min(margins) <= _CLOSE)
