"""Trying out the choices that worth prefers to the usual one: the round is played to its end both ways, on one wall."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mjtui.analysis.advice.options import options
from mjtui.analysis.advice.verdict import EVEN, Decision, usual_calls, weigh_calls, weigh_discards
from mjtui.analysis.models.snapshot import Array
from mjtui.analysis.outcome.endings import FIRST
from mjtui.analysis.outcome.placement import places_after
from mjtui.analysis.outcome.result import goal_of
from mjtui.analysis.outcome.worth import Valuer, in_doubt
from mjtui.core.game.choices import PASS, Choice
from mjtui.core.game.play import Play, dealt, shuffled, step
from mjtui.core.game.settlement import Standings, standings_of
from scripts.fitting.imitators import Made, calling, play_out, seen, seen_after, throwing

KINDS = ("discard", "riichi", "call")
GRID = np.array([10, 20, 35, 50, 80, 120, 200])
"""The boldnesses that are tried."""
GOAL = goal_of(None, 4, east_only=False)
TRIAL = np.dtype(
    [
        ("round", "i8"),
        ("kind", "i1"),
        ("usual", "f4"),
        ("doubt", "f4"),
        ("foreseen", "f4", (4,)),
        ("gained", "f4", (4,)),
        ("chosen", "?", GRID.shape),
        ("stands_for", "f4"),
    ]
)
"""Each figure is the other choice's less the usual one's: its log chance among strong players, and the chances of each
place as foreseen and as they came out. `chosen` says at which boldnesses it leads, and `doubt` is the usual one's."""

_ALWAYS_TRIED = 0.05
"""A choice that promises less of what is in doubt than this is tried only so often, and then stands for the rest."""


class Fork(NamedTuple):
    """One seat's choices at one moment."""

    play: Play
    made: Made
    seat: int
    kind: str
    choices: Sequence[Choice]
    usual: Array
    figures: Array


def run_trials(starts: dict[int, Standings]) -> Array:
    """One round from each start, on a wall shuffled by its number."""
    moments = defaultdict(list)
    deals = [dealt(start, shuffled(start.rules, random.Random(number))) for number, start in starts.items()]
    for index, play, made in play_out(deals):
        moments[index].append((play, made))
    rows, others, before = [], [], []
    for index, number in enumerate(starts):
        *played, (end, _) = moments[index]
        rng = random.Random(number)
        for fork in _forks(played):
            usual, odds = fork.choices.index(fork.made[fork.seat]), np.log(fork.usual + 1e-12)
            doubt = in_doubt(GOAL, fork.figures[usual])
            worth = fork.figures[:, FIRST:] @ GOAL.by_place / doubt
            picks = (odds + GRID[:, None] * worth).argmax(1)
            for pick in set(picks.tolist()) - {usual}:
                if rng.random() < (chance := min(1, (worth[pick] - worth[usual]) / _ALWAYS_TRIED)):
                    foreseen = (fork.figures[pick] - fork.figures[usual])[FIRST:]
                    kind, less_usual = KINDS.index(fork.kind), odds[pick] - odds[usual]
                    rows.append((number, kind, less_usual, doubt, foreseen, 0, picks == pick, 1 / chance))
                    others.append(step(fork.play, fork.made | {fork.seat: fork.choices[pick]}))
                    before.append((end, fork.seat))
    trials = np.array(rows, TRIAL)
    for index, play, _ in play_out(others):
        if play.over:
            end, seat = before[index]
            places = places_after([play.outcome, end.outcome], seat)
            trials["gained"][index] = places[0] - places[1]
    return trials


def _forks(played: Sequence[tuple[Play, Made]]) -> Iterator[Fork]:
    """A seat's moments are weighed together for as long as the scores stand still."""
    groups = defaultdict(list)
    for play, made in played:
        for seat, choice in made.items():
            view = play.views[seat]
            if not view.me.riichi and (choice.discards if view.must_discard else choice is PASS or choice.events):
                groups[seat, standings_of(view), view.must_discard].append((play, made))
    for (seat, _, discards), moments in groups.items():
        valuer = Valuer(moments[0][0].views[seat], GOAL)
        yield from (_discard_forks if discards else _call_forks)(moments, seat, valuer)


def _discard_forks(moments: Sequence[tuple[Play, Made]], seat: int, valuer: Valuer) -> Iterator[Fork]:
    now = seen([play.views[seat] for play, _ in moments])
    weighed, had_chance = weigh_discards(now, valuer), False
    for row, (play, made) in enumerate(moments):
        view, kinds = play.views[seat], now.choices["kind"][row, now.legal[row]].tolist()
        slots, thrown = slice(len(kinds)), kinds.index(made[seat].tiles[0].kind)
        declares = weighed.usual_riichi[row, slots] > EVEN
        declares[thrown] = made[seat].verb == "riichi"
        choices = [throwing(view, kind, riichi=one) for kind, one in zip(kinds, declares.tolist(), strict=True)]
        figures = np.where(declares[:, None], weighed.declared[row, slots], weighed.quiet[row, slots])
        yield Fork(play, made, seat, "discard", choices, weighed.usual[row, slots], figures)
        if now.choices["may_riichi"][row, thrown] and not had_chance:
            had_chance = True  # a hand that stays quiet is asked again on every turn, but can declare only once
            choices, share = [throwing(view, kinds[thrown], riichi=one) for one in (False, True)], weighed.usual_riichi
            usual = np.array([1 - share[row, thrown], share[row, thrown]])
            figures = np.stack([weighed.quiet[row, thrown], weighed.declared[row, thrown]])
            yield Fork(play, made, seat, "riichi", choices, usual, figures)


def _call_forks(moments: Sequence[tuple[Play, Made]], seat: int, valuer: Valuer) -> Iterator[Fork]:
    decisions = [Decision(play.views[seat], options(play.views[seat])) for play, _ in moments]
    after = seen_after(decisions)
    weighed = weigh_calls(decisions, after, usual_calls(decisions, after), valuer)
    for (play, made), decision, calls in zip(moments, decisions, weighed, strict=True):
        choices = [calling(decision.view, move) for move in decision.moves]
        yield Fork(play, made, seat, "call", choices, calls.usual, calls.figures)
