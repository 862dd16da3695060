"""Check that a gap in worth is really lost: play seeded rounds to their end both with the advice and with another move.

It prints what came as a share of what was promised. `worth.GAP_SCALE` is right when this is 1.
"""

import argparse
import random
from collections.abc import Iterator, Sequence

import numpy as np

from mjtui.analysis.adviser.endings import FIRST, figures_after
from mjtui.analysis.decision import Decision
from mjtui.analysis.model.layers import load
from mjtui.core.game.play import Play, dealt, shuffled, step
from mjtui.core.game.settlement import Standings
from mjtui.core.rules import TENHOU
from mjtui.study.play.advisers import Step, side_by_side

_TRIALS_A_ROUND = 6
_PLAUSIBLE = 0.01
"""The other move is one that strong players make at least this often."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    ends, steps = play_out([dealt(_standings(rng), shuffled(TENHOU, rng)) for _ in range(options.rounds)])
    trials = [(number, *fork) for number, own in enumerate(steps) for fork in _forks(own, rng)]
    others, _ = play_out([play for _, play, _, _ in trials])
    promised, came, squares = np.zeros((3, options.rounds))
    for (number, _, decision, gap), other in zip(trials, others, strict=True):
        advised, tried = (_ladder_points(end, decision) for end in (ends[number], other))
        promised[number] += gap
        squares[number] += gap * gap
        came[number] += gap * (advised - tried)
    # The trials of one round share its wall, so the error is counted by round.
    share = came.sum() / squares.sum()
    error = np.sqrt(((came - share * squares) ** 2).sum()) / squares.sum()
    print(f"{len(trials):,} trials promised {promised.sum() / len(trials):.2f} ladder points each")
    print(f"What came was {share:.2f} ± {error:.2f} of that")


def play_out(plays: Sequence[Play]) -> tuple[list[Play], list[list[Step]]]:
    """Each round at its end, and its steps on the way."""
    ends, steps = list(plays), [list[Step]() for _ in plays]
    for one in side_by_side(plays):
        ends[one.number] = one.after
        steps[one.number].append(one)
    return ends, steps


def _forks(steps: Sequence[Step], rng: random.Random) -> Iterator[tuple[Play, Decision, float]]:
    """Larger gaps are tried more often, since they tell more."""
    rivals = [
        (one, decision, option)
        for one in steps
        for decision in one.decisions
        for option in decision.options[1:]
        if option.estimate.policy >= _PLAUSIBLE
    ]
    gaps = [decision.behind(option) for _, decision, option in rivals]
    picked = rng.choices(range(len(rivals)), [gap * gap for gap in gaps], k=_TRIALS_A_ROUND) if rivals else []
    for index in sorted(set(picked)):
        one, decision, option = rivals[index]
        yield step(one.before, one.made | {decision.view.seat: option.move}), decision, gaps[index]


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
