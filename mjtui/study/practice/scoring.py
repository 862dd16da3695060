"""The scoring drill: say what a winning hand pays or, under Chinese Official rules, how many fan it has."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from mjtui.core.chance import pick
from mjtui.core.errors import HandError
from mjtui.core.game.values import hand_values
from mjtui.core.numbers import parse_whole
from mjtui.core.position import Position
from mjtui.core.rules import Rules
from mjtui.core.scoring.mcr.score import FanScore, score_fan
from mjtui.core.scoring.riichi import Score, score
from mjtui.core.scoring.win import WinConditions
from mjtui.core.text import folded
from mjtui.entry.values import parse_value
from mjtui.study.practice.wins import fan_wins, riichi_wins

_FAN_CHOICES, _MOST_FAN = 12, 400


@dataclass(frozen=True, slots=True)
class WonHand:
    position: Position
    win: WinConditions
    score: Score | FanScore
    choices: tuple[str, ...]
    """Answers to pick from, the right one among them."""


@dataclass(frozen=True, slots=True)
class MarkedScore:
    question: WonHand
    given: str
    """As `choices` would write it."""
    wanted: str
    then: None = None

    @property
    def right(self) -> bool:
        return self.given == self.wanted


@dataclass(frozen=True, slots=True)
class Scoring:
    rules: Rules
    hard: bool = False
    """Hands whose fu decide the points, and are 50 or more; or any of the 81 fan."""
    listed = None

    @property
    def name(self) -> str:
        return f"scoring {self.rules.name} {'hard' if self.hard else 'usual'}"

    def ask(self, key: str) -> WonHand:
        return _won_hand(self, key)

    def mark(self, key: str, answer: str) -> MarkedScore:
        question = self.ask(key)
        if isinstance(question.score, FanScore):
            fan = parse_whole(folded(answer).removesuffix("fan").removesuffix("番"), "the fan", 0, _MOST_FAN)
            return MarkedScore(question, str(fan), str(question.score.fan))
        value = parse_value(answer, self.rules, dealer=question.position.seat_wind == 0, tsumo=question.win.tsumo)
        return MarkedScore(question, str(value.payment), str(question.score.payment))


@lru_cache(maxsize=8)
def _won_hand(drill: Scoring, key: str) -> WonHand:
    rng, rules = Random(f"scoring {drill.hard} {key}"), drill.rules
    if not (rules.scored or rules.minimum_fan):
        raise HandError(f"{rules.title} rules are not scored, as their scoring differs from table to table")
    for position, win in (riichi_wins if rules.scored else fan_wins)(rng, rules, hard=drill.hard):
        with suppress(HandError):
            if not rules.scored:
                if (fan := score_fan(position, win)).enough:
                    least = max(fan.fan - pick(rng, range(_FAN_CHOICES)), rules.minimum_fan)
                    return WonHand(position, win, fan, tuple(map(str, range(least, least + _FAN_CHOICES))))
                continue
            won, values = score(position, win), hand_values(rules, dealer=position.seat_wind == 0, tsumo=win.tsumo)
            choices = tuple(str(value.payment) for value in values)
            if str(won.payment) in choices and (not drill.hard or (won.fu >= 50 and not won.limit)):
                return WonHand(position, win, won, choices)
    raise AssertionError("the tries are endless")
