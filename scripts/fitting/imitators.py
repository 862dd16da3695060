"""Many rounds played out side by side, each seat making the most usual choice. Batches are several times quicker."""

from collections.abc import Iterator, Sequence

import numpy as np

from mjtui.analysis.advice.model import DISCARD_MODEL, RIICHI_MODEL, discard_inputs, discard_logits, riichi_logits
from mjtui.analysis.advice.options import Move, options
from mjtui.analysis.advice.verdict import Decision, usual_calls
from mjtui.analysis.choices.situation import Situation
from mjtui.analysis.choices.survey import survey
from mjtui.analysis.danger.model import Estimate, estimate
from mjtui.analysis.models.network import load
from mjtui.analysis.models.snapshot import snapshot
from mjtui.analysis.outcome.features import outcome_inputs
from mjtui.core.game import moves
from mjtui.core.game.choices import PASS, RON, TSUMO, Choice, discard_choice, open_choices
from mjtui.core.game.play import Play, step
from mjtui.core.game.view import TableView

Made = dict[int, Choice]
"""By seat."""


def play_out(plays: Sequence[Play]) -> Iterator[tuple[int, Play, Made]]:
    """The moments of each round, by its index, with what was chosen in them. The last is the round's end."""
    going = dict(enumerate(plays))
    while going:
        moments = {index: _until_asked(play) for index, play in going.items()}
        asked = [(play.views[seat], made) for play, made, seats in moments.values() for seat in seats]
        for (view, made), choice in zip(asked, _usual([view for view, _ in asked]), strict=True):
            made[view.seat] = choice
        yield from ((index, play, made) for index, (play, made, _) in moments.items())
        going = {index: step(play, made) for index, (play, made, _) in moments.items() if not play.over}


def seen(views: Sequence[TableView]) -> Situation:
    tables = np.concatenate([snapshot(view) for view in views])
    return Situation(tables, np.concatenate([survey(view) for view in views]), estimate(tables))


def seen_after(decisions: Sequence[Decision]) -> Situation:
    """The outcomes of each decision, with the danger of its pass."""
    views, counts = [view for one in decisions for view in one.outcomes], [len(one.moves) for one in decisions]
    tables = np.concatenate([snapshot(view) for view in views])
    read = Estimate(*(part.repeat(counts, axis=0) for part in estimate(tables[np.cumsum(counts) - counts])))
    return Situation(tables, np.concatenate([survey(view) for view in views]), read)


def throwing(view: TableView, kind: int, *, riichi: bool) -> Choice:
    tile = max(tile for tile in moves.discards(view) if tile.kind == kind)
    return discard_choice(view, tile, riichi=riichi)


def calling(view: TableView, move: Move) -> Choice:
    return next(one for one in open_choices(view) if one.events == (move,)) if move else PASS


def _until_asked(play: Play) -> tuple[Play, Made, list[int]]:
    """The next moment with something to weigh, its forced choices, and the seats that are asked."""
    while not play.over:
        found = {view.seat: choices for view in play.views if (choices := open_choices(view))}
        made = {seat: one[0] for seat, one in found.items() if len(one) == 1 or one[0] in (RON, TSUMO)}
        if len(made) < len(found):
            return play, made, [seat for seat in found if seat not in made]
        play = step(play, made)
    return play, {}, []


def _usual(views: Sequence[TableView]) -> list[Choice]:
    chosen = [PASS] * len(views)
    if decisions := {row: Decision(view, found) for row, view in enumerate(views) if (found := options(view))}:
        picks = usual_calls(list(decisions.values()), seen_after(list(decisions.values()))).argmax(1)
        for (row, decision), pick in zip(decisions.items(), picks, strict=True):
            chosen[row] = calling(decision.view, decision.moves[pick])
    if rows := [row for row, view in enumerate(views) if view.must_discard and chosen[row] is PASS]:
        now = seen([views[row] for row in rows])
        slots = discard_logits(load(DISCARD_MODEL), discard_inputs(now)).argmax(1)[:, None]
        best, declares = now.choices[now.rows, slots][:, 0], np.zeros(slots.shape, bool)
        if best["may_riichi"].any():
            figures = outcome_inputs(now, slots, declares, np.zeros(len(rows))).figures
            declares = load(RIICHI_MODEL).mean(lambda member: (riichi_logits(member, figures),))[0] > 0
        for row, one, declare in zip(rows, best, declares[:, 0], strict=True):
            chosen[row] = throwing(views[row], one["kind"], riichi=bool(declare and one["may_riichi"]))
    return chosen
