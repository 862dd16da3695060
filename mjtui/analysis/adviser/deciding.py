"""From views to Decisions: list the moves, ask the network, settle each ending, and rank by worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter

import numpy as np

from mjtui.analysis.adviser import worth
from mjtui.analysis.adviser.endings import (
    DEAL_IN,
    FIRST,
    RESULTS,
    SCORE,
    WIN,
    chances,
    figures_of_win,
    mean_figures,
    settled,
)
from mjtui.analysis.danger.bounds import liabilities
from mjtui.analysis.danger.reading import danger_of, read_tables
from mjtui.analysis.decision import Decision, Estimate, Goal, Option, goal_of
from mjtui.analysis.facts import Facts, moves_with_facts, standing_facts
from mjtui.analysis.model.arrays import Array, padded
from mjtui.analysis.model.encoder import Encoded, encode_moves
from mjtui.analysis.model.layers import load, one_thread, softmax
from mjtui.analysis.model.network import HandOdds, OutcomeInputs, forecast, policy_logits
from mjtui.analysis.model.sizes import SIZES, base_of
from mjtui.analysis.model.snapshot import Verb, move_records, played_for
from mjtui.analysis.model.ways import YAKU_NAMES, Route, yaku_shares
from mjtui.core.game import moves
from mjtui.core.game.apply import MAX_POND, apply
from mjtui.core.game.choices import PASS, Choice
from mjtui.core.game.events import Discard
from mjtui.core.game.view import Phase, TableView
from mjtui.core.scoring.payments import STICK
from mjtui.core.tiles import KINDS, PLAIN

_VIEWS_AT_ONCE = 32
_CLAIMS = ("chi", "pon")
_Moves = list[tuple[Choice, Facts]]


@dataclass
class _Weighed:
    """One view's moves, with arrays by move."""

    view: TableView
    goal: Goal
    reading: HandOdds
    moves: _Moves
    records: Array
    policy: Array
    risks: Array
    ron_values: Array
    ways: Array
    figures: Array

    @property
    def can_win(self) -> bool:
        """A win is the first of the moves."""
        return bool(self.moves) and self.records["verb"][0] == Verb.WIN

    @property
    def places(self) -> Array:
        return self.figures[:, FIRST : FIRST + len(self.goal.by_place)]

    @cached_property
    def expected(self) -> Array:
        """In ladder points. Later rounds are taken to leave the mean score as it is."""
        gained = (self.figures[:, SCORE] - self.view.rules.start_points) / 1000
        expected: Array = self.places @ self.goal.by_place + self.goal.per_thousand * gained
        return expected

    @cached_property
    def worths(self) -> worth.Worths:
        evidence = worth.evidence(self.records, self.policy, self.risks)
        return worth.worths(self.expected, evidence, worth.in_doubt(self.goal, self.places), first_wins=self.can_win)


def decide(views: Sequence[TableView], ladder: str | None) -> list[Decision]:
    batches = (views[first : first + _VIEWS_AT_ONCE] for first in range(0, len(views), _VIEWS_AT_ONCE))
    return [_decision(one) for batch in batches for one in _weigh_with_claims(batch, ladder)]


def decide_on_offers(view: TableView, ladder: str | None) -> list[Decision]:
    weighed = _weigh_with_claims(list(_possible_offers(view)), ladder)
    return [_decision(one) for one in weighed if one.moves[one.worths.best][0] != PASS]


def _possible_offers(view: TableView) -> Iterator[TableView]:
    """Each tile that could be called and not won on, as if the player on the left threw it now.

    To save time, a closed hand is offered only the tiles that bring it nearer and the value tiles.
    """
    left = view.opponents[-1]
    if view.hand.must_discard or view.phase is Phase.OVER or len(view.players[left].pond) >= MAX_POND:
        return
    ready = replace(view, turn=left, phase=Phase.DISCARD, offer=None, forbidden=0)
    facts, value_tiles = standing_facts(view), view.value_kinds_of(view.seat)
    for kind in range(KINDS):
        of_use = not facts.closed or facts.accepts >> kind & 1 or kind in value_tiles
        if of_use and view.unseen[kind] and moves.claims_on(view, left, PLAIN[kind]):
            offered = apply(ready, Discard(left, PLAIN[kind]))
            if not moves.winning(offered):
                yield offered


def _weigh_with_claims(views: Sequence[TableView], ladder: str | None) -> list[_Weighed]:
    """A chi or pon is worth what the hand is after it and its best discard."""
    listed = [(view, moves_with_facts(view)) for view in views]
    claims = [
        (index, row, apply(view, move.events[0]))
        for index, (view, found) in enumerate(listed)
        for row, (move, _) in enumerate(found)
        if move.verb in _CLAIMS
    ]
    with one_thread():
        weighed = _weigh([*listed, *((after, moves_with_facts(after)) for _, _, after in claims)], ladder)
    for (index, row, _), then in zip(claims, weighed[len(listed) :], strict=True):
        one, best = weighed[index], then.worths.best
        one.moves[row] = one.moves[row][0], then.moves[best][1]
        one.risks[row], one.ron_values[row] = then.risks[best], then.ron_values[best]
        one.ways[row], one.figures[row] = then.ways[best], then.figures[best]
    return weighed[: len(listed)]


def _weigh(listed: Sequence[tuple[TableView, _Moves]], ladder: str | None) -> list[_Weighed]:
    if not listed:
        return []
    views, all_moves = zip(*listed, strict=True)
    tables, ponds, reading = read_tables(views)
    goals = [goal_of(ladder, view.rules.players, east_only=view.east_only) for view in views]
    readings = [HandOdds(*(part[index : index + 1] for part in reading)) for index in range(len(views))]
    by_view = list(zip(views, goals, readings, all_moves, strict=True))
    if not any(all_moves):
        return [_Weighed(*one, *[np.empty(0)] * 6) for one in by_view]
    records = move_records(views, all_moves, max(map(len, all_moves)))
    legal = records["verb"] > 0
    # A view with nothing to decide is encoded as a pass, which is then dropped.
    records["verb"][~legal[:, 0], 0] = Verb.PASS
    shown = encode_moves(tables, records, ponds, reading)
    policy = softmax(policy_logits(load(), shown.policy).astype(float))[legal]
    results, risks, ron_values = _outcomes(views, tables, records, legal, shown, reading)
    weighed, ways, first = [], shown.left.ways[legal], 0
    for (view, goal, read, found), own in zip(by_view, records, strict=True):
        rows, first = slice(first, first + len(found)), first + len(found)
        figures = _figures(view, own[: len(found)], results[rows])
        by_move = policy[rows], risks[rows], ron_values[rows], ways[rows]
        weighed.append(_Weighed(view, goal, read, found, own[: len(found)], *by_move, figures))
    return weighed


def _outcomes(
    views: Sequence[TableView], tables: Array, records: Array, legal: Array, shown: Encoded, reading: HandOdds
) -> tuple[Array, Array, Array]:
    """By legal move: the chance of each result, that of dealing in at once, and what an own ron would pay."""
    owners, discards = np.nonzero(legal)[0], records["discard"][legal]
    inputs = OutcomeInputs(*(part[legal] for part in shown.outcome))
    ahead = forecast(load(), inputs.ending_now(np.array([not view.wall_remains for view in views])[owners]))
    liable = np.stack([liabilities(view) for view in views])
    rons, prices, fed = (padded(part)[owners, :, discards] for part in (reading.deal_in, reading.points, liable))
    dealers = tables["seats"]["wind"][owners] == 0
    results = chances(ahead, records["verb"][legal] == Verb.RIICHI, rons, base_of(prices, dealers[:, 1:]), fed)
    return (
        results,
        1 - (1 - rons.astype(float)).prod(1),
        ahead.sizes[:, 0, 0] @ SIZES / base_of(np.ones(1), dealers[:, 0]),
    )


def _figures(view: TableView, records: Array, results: Array) -> Array:
    """What a win or an abort brings is known, and needs no forecast."""
    if not len(records):
        return results
    net, standings = load(), played_for(view)
    figures = mean_figures(net, results, standings, view.seat)
    figures[records["verb"] == Verb.ABORT] = settled(net, standings, view.seat)[RESULTS - 1]
    if records["verb"][0] == Verb.WIN and (win := moves.winning(view)):
        figures[0] = figures_of_win(net, standings, view.seat, win, in_riichi=view.me.riichi)
    return figures


def _decision(one: _Weighed) -> Decision:
    view, standings = one.view, played_for(one.view)
    options = sorted(_options(one), key=lambda option: -option.estimate.worth) if one.moves else []
    win = moves.winning(view) if one.can_win else None
    after_win = standings.after_win(view.seat, win.payer, win.score.payment) if win else None
    danger = danger_of(view, one.reading)
    return Decision(view, tuple(options), danger, one.goal, standings.rounds_left <= 0, win, after_win)


def _options(one: _Weighed) -> Iterator[Option]:
    me, shares = one.view.me, yaku_shares(one.ways).tolist()
    at_deal = me.score + STICK if me.riichi and not me.declaring else me.score
    for row, ((move, facts), figures) in enumerate(zip(one.moves, one.figures.tolist(), strict=True)):
        estimate = Estimate(
            worth=one.worths.points.item(row),
            expected=one.expected.item(row),
            weight=one.worths.weights.item(row),
            policy=one.policy.item(row),
            win=figures[WIN],
            deal_in=figures[DEAL_IN],
            points=figures[SCORE] - at_deal,
            places=tuple(one.places[row].tolist()),
            risk=one.risks.item(row),
            value=100 * round(one.ron_values.item(row) / 100),
            ways=one.ways.item(row, Route.ANY),
            yaku_shares=dict(sorted(zip(YAKU_NAMES, shares[row], strict=True), key=itemgetter(1), reverse=True)),
        )
        yield Option(move, facts, estimate)
