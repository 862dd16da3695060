"""Check that a gap in worth is really lost: play seeded rounds to their end both with the advice and with another move.

It prints what came as a share of what was promised, which should be 1. `worth.GAP_SCALE` sets the first figure.
"""

import argparse
import random
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from mjtui.analysis.adviser.endings import FIRST, figures_after
from mjtui.analysis.decision import Decision, Option
from mjtui.analysis.model.layers import load
from mjtui.core.game.play import Play, dealt, shuffled, step
from mjtui.core.game.settlement import Standings
from mjtui.core.rules import TENHOU
from mjtui.study.play.advisers import Step, side_by_side

_TRIALS_A_ROUND = 6
_PLAUSIBLE = 0.01
"""A usual move is one that strong players make at least this often."""


class Fork(NamedTuple):
    """A move other than the advice."""

    at: Step
    decision: Decision
    option: Option

    @property
    def gap(self) -> float:
        return self.decision.behind(self.option)

    @property
    def taken(self) -> Play:
        return step(self.at.before, self.at.made | {self.decision.view.seat: self.option.move})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    ends, steps = play_out([dealt(_standings(rng), shuffled(TENHOU, rng)) for _ in range(options.rounds)])
    for name, forks in (("Usual moves", partial(_usual_moves, rng=rng)), ("Wins let go", _wins_let_go)):
        print(f"{name}: {_tried(ends, [(number, fork) for number, own in enumerate(steps) for fork in forks(own)])}")


def _tried(ends: Sequence[Play], trials: Sequence[tuple[int, Fork]]) -> str:
    """Each trial comes with the number of its round."""
    others, _ = play_out([fork.taken for _, fork in trials])
    came, squares = np.zeros((2, len(ends)))
    for (number, fork), other in zip(trials, others, strict=True):
        advised, tried = (_ladder_points(end, fork.decision) for end in (ends[number], other))
        squares[number] += fork.gap**2
        came[number] += fork.gap * (advised - tried)
    # The trials of one round share its wall, so the error is counted by round.
    share = came.sum() / squares.sum()
    error = np.sqrt(((came - share * squares) ** 2).sum()) / squares.sum()
    promised = np.mean([fork.gap for _, fork in trials])
    return (
        f"{len(trials):,} trials promised {promised:.2f} ladder points each, and {share:.2f} ± {error:.2f} of it came"
    )


def play_out(plays: Sequence[Play]) -> tuple[list[Play], list[list[Step]]]:
    """Each round at its end, and its steps on the way."""
    ends, steps = list(plays), [list[Step]() for _ in plays]
    for one in side_by_side(plays):
        ends[one.number] = one.after
        steps[one.number].append(one)
    return ends, steps


def _usual_moves(steps: Sequence[Step], rng: random.Random) -> list[Fork]:
    """Larger gaps are tried more often, since they tell more."""
    forks = [
        Fork(one, decision, option)
        for one in steps
        for decision in one.decisions
        for option in decision.options[1:]
        if option.estimate.policy >= _PLAUSIBLE and not decision.best.wins
    ]
    picked = rng.choices(range(len(forks)), [fork.gap**2 for fork in forks], k=_TRIALS_A_ROUND) if forks else []
    return [forks[index] for index in sorted(set(picked))]


def _wins_let_go(steps: Sequence[Step]) -> list[Fork]:
    return [
        Fork(one, decision, decision.options[1]) for one in steps for decision in one.decisions if decision.best.wins
    ]


def _ladder_points(end: Play, decision: Decision) -> float:
    return float(figures_after(load(), [end.outcome], decision.view.seat)[0, FIRST:] @ decision.goal.by_place)


def _standings(rng: random.Random) -> Standings:
    """Some round of a hanchan, with scores that spread as it goes on."""
    number = rng.randrange(8)
    luck = [max(rng.gauss(0, 35 * number**0.5), -200) for _ in range(4)]
    scores = tuple(100 * round(250 + one - sum(luck) / 4) for one in luck)
    return Standings(TENHOU, tuple(max(score, 1000) for score in scores), number % 4, round_wind=number // 4)


if __name__ == "__main__":
    main()
