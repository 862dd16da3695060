"""The one figure: what the outcome model expects of a move, joined with the evidence of what strong players choose.

The outcome model alone is noisy between close tiles, and hopeful about moves that nobody makes.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from mjtui.analysis.decision import Goal
from mjtui.analysis.model.arrays import Array
from mjtui.analysis.model.layers import softmax
from mjtui.analysis.model.snapshot import Verb

TEMPERATURE = 0.025
"""Of what is in doubt, the worth that a move loses for being e times less usual."""
FLOOR = 0.01
"""No move counts as less usual than this, so that habit cannot outweigh a large gap."""
GAP_SCALE = 0.33
"""Of a gap in the joined figure, the share that is shown and charged. scripts/check_worth.py measures what is lost."""

_ALWAYS_IN_DOUBT = 0.035
"""Of the stake. Where the places are all but settled, what is left of worth is rare events, which are roughly known."""
_SAFER_BY = 0.03
_DISCARDS, _CLAIMS = (Verb.CUT, Verb.RIICHI), (Verb.CHI, Verb.PON, Verb.OPEN_KAN)


class Worths(NamedTuple):
    """By move."""

    points: Array
    """The best move's worth is what is expected of it, in ladder points."""
    weights: Array
    best: int


def worths(expected: Array, evidence: Array, doubt: float, *, first_wins: bool = False) -> Worths:
    temperature = TEMPERATURE * doubt
    joined = expected + temperature * np.log(evidence + FLOOR)
    best = int(joined.argmax())
    gaps = joined[best] - joined
    behind = GAP_SCALE * gaps
    if first_wins and best == 0:
        # What a win brings is known, so all of the gap that habit cannot account for is really lost.
        behind = np.maximum(behind, gaps + temperature * np.log(FLOOR))
    return Worths(expected[best] - behind, softmax(joined / temperature), best)


def in_doubt(goal: Goal, places: Array) -> float:
    """The standard deviation of what the final place will pay, after the move that leaves it most open.

    The errors of the outcome model grow and shrink with it.
    """
    pays = np.array(goal.by_place)
    variance = (places * (pays - (places @ pays)[:, None]) ** 2).sum(1)
    return float(np.sqrt(variance.max())) + _ALWAYS_IN_DOUBT * goal.stake


def evidence(moves: Array, policy: Array, risks: Array) -> Array:
    """How usual each move is, with 1 for the most usual.

    A player first settles on the kind of move, then on folding or not, then on the tile and last on riichi. Each step
    is judged by its whole vote, so that folding or calling does not lose by being split over many ways to do it.
    """
    usual = risks[policy.argmax()]
    folds = (risks <= min(usual - _SAFER_BY, usual / 2)).tolist()
    paths: list[tuple[Hashable, ...]] = []
    for index, (verb, kind, red) in enumerate(moves[["verb", "discard", "red_discard"]].tolist()):
        if verb in _DISCARDS:
            paths.append((Verb.CUT, folds[index], (kind, red), verb))
        else:
            paths.append((Verb.CHI if verb in _CLAIMS else verb, index))
    return np.array(_by_steps(paths, policy.tolist()))


def _by_steps(paths: Sequence[tuple[Hashable, ...]], votes: Sequence[float]) -> list[float]:
    """For each path, the product over its steps of that step's vote as a share of the most popular one's there."""
    branches: dict[tuple[Hashable, ...], dict[Hashable, float]] = defaultdict(lambda: defaultdict(lambda: 1e-30))
    for path, vote in zip(paths, votes, strict=True):
        for depth, step in enumerate(path):
            branches[path[:depth]][step] += vote
    most = {branch: max(beside.values()) for branch, beside in branches.items()}
    return [prod(branches[path[:at]][step] / most[path[:at]] for at, step in enumerate(path)) for path in paths]
