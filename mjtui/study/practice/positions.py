"""Positions from the adviser's own seeded rounds, and the keys that bring one back whatever the adviser now does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from mjtui.analysis.adviser import advise
from mjtui.analysis.decision import Decision
from mjtui.core.errors import MjtuiError
from mjtui.core.game.choices import Choice
from mjtui.core.game.play import Play, dealt, play_on, shuffled
from mjtui.core.game.view import TableView
from mjtui.core.rules import Rules
from mjtui.study.play.advisers import side_by_side
from mjtui.study.south4.situations import any_round

_SIDE_BY_SIDE = (1, 1, 2, 4, *[8] * 50)
"""How many rounds are played at once, in turn. One alone ends sooner, and several take less time each."""
_LEADS = 8


class Spot(NamedTuple):
    """One seat's view, after some moves of a seeded round."""

    deal: str
    """After a `+` comes the number of some other scores, at which `seat` leads."""
    seat: int
    moves: tuple[str, ...]
    """Every seat's, wherever it had more than one."""

    def __str__(self) -> str:
        return f"{self.deal}.{self.seat}.{','.join(self.moves)}"

    @classmethod
    def parse(cls, text: str) -> "Spot":
        """Raises ValueError for text that `str` did not make."""
        deal, seat, moves = text.split(".")
        return cls(deal, int(seat), tuple(filter(None, moves.split(","))))

    def view(self, rules: Rules) -> TableView:
        """Raises MjtuiError if these rules do not allow the moves."""
        left = list(self.moves)

        def decide(view: TableView, choices: Sequence[Choice]) -> Choice | None:
            choice = next((one for one in choices if left and _name(one) == left[0]), None)
            if choice:
                del left[0]
            return choice

        views = play_on(_dealt(rules, self.deal, self.seat), decide).views
        if left or not 0 <= self.seat < len(views):
            raise MjtuiError("its moves do not fit these rules")
        return views[self.seat]


def self_play(rules: Rules, seed: str) -> Iterator[tuple[Spot, Decision]]:
    """Every decision of a few hundred rounds between advisers. Slow: each is made when it is asked for."""
    played = 0
    for count in _SIDE_BY_SIDE:
        yield from _decisions(rules, [f"{seed}-{played + number}" for number in range(count)])
        played += count


def with_a_lead(rules: Rules, spot: Spot) -> Iterator[tuple[Spot, Decision]]:
    """The same tiles and moves at several other scores, with the seat in first place."""
    spots = [spot._replace(deal=f"{spot.deal}+{number}") for number in range(_LEADS)]
    return zip(spots, advise([one.view(rules) for one in spots], rules.service), strict=True)


def _decisions(rules: Rules, deals: Sequence[str]) -> Iterator[tuple[Spot, Decision]]:
    moves = [tuple[str, ...]() for _ in deals]
    for one in side_by_side([_dealt(rules, deal) for deal in deals], rules.service):
        for decision in one.decisions:
            yield Spot(deals[one.number], decision.view.seat, moves[one.number]), decision
        moves[one.number] += tuple(_name(decision.best.move) for decision in one.decisions)


def _dealt(rules: Rules, deal: str, seat: int = 0) -> Play:
    name, _, lead = deal.partition("+")
    rng = Random(f"position {name}")
    standings = any_round(rng, rules)
    if lead:
        other = any_round(Random(f"lead {deal}"), rules)
        scores = tuple(other.scores[(other.ranking[0] + at - seat) % rules.players] for at in other.seats)
        standings = replace(standings, scores=scores, sticks=other.sticks)
    return dealt(standings, shuffled(rules, rng))


def _name(choice: Choice) -> str:
    return str(choice).removeprefix("cut").replace(" ", "")
