"""Rounds in which every seat follows the advice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mjtui.analysis.adviser import advise
from mjtui.analysis.decision import Decision
from mjtui.core.game.choices import Choice, open_choices
from mjtui.core.game.play import Play, play_on, step


class Step(NamedTuple):
    """From one moment of choice in a round to the next, or to its end."""

    number: int
    """Of the round, among those that were given."""
    before: Play
    decisions: list[Decision]
    """Of the seats that had more than one choice."""
    made: dict[int, Choice]
    after: Play


def side_by_side(plays: Sequence[Play], ladder: str | None = None) -> Iterator[Step]:
    """Play the rounds to their ends together, since the adviser takes less time over many views at once."""
    going = dict(enumerate(plays))
    while going := {number: play for number, play in going.items() if not play.over}:
        offered = [(number, view, open_choices(view)) for number, play in going.items() for view in play.views]
        decided = iter(advise([view for _, view, choices in offered if len(choices) > 1], ladder))
        decisions: dict[int, list[Decision]] = defaultdict(list)
        made: dict[int, dict[int, Choice]] = defaultdict(dict)
        for number, view, choices in offered:
            if len(choices) > 1:
                decisions[number].append(decision := next(decided))
                made[number][view.seat] = decision.best.move
            elif choices:
                made[number][view.seat] = choices[0]
        for number, before in going.items():
            going[number] = play_on(step(before, made[number]), lambda view, choices: None)
            yield Step(number, before, decisions[number], made[number], going[number])
