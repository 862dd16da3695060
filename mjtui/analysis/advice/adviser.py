"""From the verdict's weights to an Advice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log

import numpy as np

from mjtui.analysis.advice.options import options
from mjtui.analysis.advice.reasons import Declares, OtherTile, RiichiReason
from mjtui.analysis.advice.result import (
    AbortAdvice,
    Advice,
    CallAdvice,
    DiscardAdvice,
    RiichiAdvice,
    WinAdvice,
)
from mjtui.analysis.advice.verdict import (
    EVEN,
    Decision,
    boldness,
    situation,
    usual_calls,
    weigh_calls,
    weigh_discards,
)
from mjtui.analysis.advice.why.calls import why_call, why_pass, why_quiet
from mjtui.analysis.advice.why.discards import is_folding, why_best, why_not
from mjtui.analysis.advice.why.edges import Candidate
from mjtui.analysis.advice.why.figures import prospect
from mjtui.analysis.choices.ways import Aim
from mjtui.analysis.danger import Danger
from mjtui.analysis.danger.model import Estimate
from mjtui.analysis.danger.reading import danger_of, read_opponents
from mjtui.analysis.models.network import one_thread, sigmoid
from mjtui.analysis.models.snapshot import NO_KIND, place_of
from mjtui.analysis.outcome.endings import chances
from mjtui.analysis.outcome.result import Expected, goal_of
from mjtui.analysis.outcome.worth import Valuer, in_doubt
from mjtui.core.game import moves
from mjtui.core.game.apply import MAX_POND, apply
from mjtui.core.game.choices import move_events
from mjtui.core.game.events import Discard, Event
from mjtui.core.game.view import Phase, TableView
from mjtui.core.tiles import KINDS, PLAIN, Tile

_RED_SHARE = 0.01
"""Of a five's weight, what goes to the red one when a plain one is held too."""
_UNHEARD_OF = log(0.05)
"""Between turns, a call with lower odds than this among strong players is not looked into."""
_USUAL_ABORT = {9: 2.2, 10: 0.5}
_SELDOM_ABORTS = -4.0
"""Log odds of aborting, by the kinds of terminals and honours held."""
_WORTH_WAITING, _WORTH_ESCAPING = 0.02, 0.002
"""The share of the stake that playing on must gain over a win that ends the game, and one that seals last place."""


def advise_view(view: TableView, ladder: str | None, *, look_for_calls: bool) -> Advice:
    with one_thread():
        read, valuer = read_opponents(view), _valuer(view, ladder)
        last_round = valuer.standings.rounds_left <= 0
        advice = Advice(view.seat, danger_of(view, read), valuer.goal, last_round, view.hand.drawn, moves.winning(view))
        if found := options(view):
            (rated,) = _rate_calls([Decision(view, found)], read, advice.danger, valuer)
            advice = replace(advice, calls=rated)
        if view.must_discard:
            advice = _with_discards(advice, read, valuer)
        if advice.win:
            return replace(advice, taking=_taking(advice, advice.win, read, valuer))
        if moves.can_abort(view):
            return replace(advice, abort=_abort(advice, valuer))
        if look_for_calls and not found and not view.must_discard and view.phase is not Phase.OVER:
            offers = _rate_calls(list(_possible_offers(view)), read, advice.danger, valuer, calls_only=True)
            return replace(advice, worth_calling=tuple(rated[0] for rated in offers))
        return advice


def choose_events(view: TableView) -> tuple[Event, ...]:
    decision, tiles = Decision(view, options(view)), moves.discards(view)
    if not decision.moves and (not tiles or (view.me.riichi and len(tiles) == 1)):
        return move_events(view.seat, tiles[0], view.hand.drawn, riichi=False) if tiles else ()
    with one_thread():
        read, valuer = read_opponents(view), _valuer(view, None)
        if decision.moves:
            after = situation(decision.outcomes, read)
            (calls,) = weigh_calls([decision], after, usual_calls([decision], after), valuer)
            if move := decision.moves[int(calls.weight.argmax())]:
                return (move,)
        if not tiles:
            return ()
        now = situation([view], read)
        weighed = weigh_discards(now, valuer)
    best = weighed.weight[0].argmax()
    tile = max(tile for tile in tiles if tile.kind == now.choices["kind"][0, best])
    return move_events(view.seat, tile, view.hand.drawn, riichi=weighed.riichi[0, best] > EVEN)


def _valuer(view: TableView, ladder: str | None) -> Valuer:
    return Valuer(view, goal_of(ladder, view.rules.players, east_only=view.east_only))


def _with_discards(advice: Advice, read: Estimate, valuer: Valuer) -> Advice:
    view, danger = valuer.view, advice.danger
    now, tiles = situation([view], read), moves.discards(view)
    weighed, later_risk = weigh_discards(now, valuer), read.wins[0].sum(0) / len(view.opponents)
    slots = {int(choice["kind"]): slot for slot, choice in enumerate(now.choices[0]) if choice["legal"]}
    figures, best_kind = weighed.figures[0], now.choices["kind"][0, weighed.weight[0].argmax()]

    def candidate(tile: Tile) -> Candidate:
        slot, both_fives = slots[tile.kind], Tile(tile.kind, not tile.red) in tiles
        share, row = (_RED_SHARE if tile.red else 1 - _RED_SHARE) if both_fives else 1, figures[slot]
        if both_fives and tile.red:
            without = situation([_without_red(view, tile)], read)
            row = weigh_discards(without, valuer).figures[0, slot]
        return Candidate(
            tile,
            float(weighed.weight[0, slot]) * share,
            float(weighed.usual[0, slot]) * share,
            prospect(view, now, 0, slot, view.hand.discard(tile)),
            valuer.expected(row),
            float(now.ways_after[0, slot, Aim.ANY]),
            dict(zip(Aim, now.shares[0, slot].tolist(), strict=True)),
            later_risk[tile.kind],
            bool(now.yakuhai[0, tile.kind]),
        )

    first = max(tile for tile in tiles if tile.kind == best_kind)
    ranked = sorted(map(candidate, tiles), key=lambda one: (one.tile != first, -one.weight))
    best, folding = ranked[0], is_folding(view, danger, ranked)
    second = next((one for one in ranked if one.tile.kind != best.tile.kind), None)
    rows = []
    for one in ranked:
        kind, slot, riichi = one.tile.kind, slots[one.tile.kind], None
        if one is best:
            why = why_best(view, danger, best, second, folding=folding)
        else:
            why = why_not(view, danger, one, best, folding=folding)
        if now.choices["may_riichi"][0, slot]:
            both = valuer.expected(weighed.declared[0, slot]), valuer.expected(weighed.quiet[0, slot])
            weights = float(weighed.riichi[0, slot]), float(weighed.usual_riichi[0, slot])
            riichi = _riichi(view, danger, one, weights, both, int(round(now.choices["quiet_value"][0, slot], -2)))
        risk = danger.deal_in[kind], danger.cost[kind]
        rows.append(DiscardAdvice(one.tile, one.weight, one.usual, one.prospect, one.outcome, *risk, riichi, why))
    riichi = next((row.with_riichi for row in rows if row.with_riichi), None)
    if riichi and riichi.tile != best.tile:
        riichi = replace(riichi, declare=False, why=OtherTile(best.tile))
    return replace(advice, discards=tuple(rows), riichi=riichi, folding=folding)


def _without_red(view: TableView, red: Tile) -> TableView:
    """Throwing a red five beside a plain one leaves the hand that two plain ones would."""
    plain = tuple(PLAIN[red.kind] if tile == red else tile for tile in view.hand.concealed)
    drawn = PLAIN[red.kind] if view.hand.drawn == red else view.hand.drawn
    return replace(view, hand=replace(view.hand, concealed=plain, drawn=drawn))


def _riichi(
    view: TableView,
    danger: Danger,
    one: Candidate,
    weights: tuple[float, float],
    outcomes: tuple[Expected, Expected],
    quiet_value: int,
) -> RiichiAdvice:
    declare, hand = weights[0] > EVEN, one.prospect
    why: RiichiReason = Declares(hand, quiet_value) if declare else why_quiet(view, danger, one.tile, hand, quiet_value)
    return RiichiAdvice(one.tile, declare, *weights, hand.value, quiet_value, *outcomes, why)


def _taking(advice: Advice, win: moves.Winning, read: Estimate, valuer: Valuer) -> WinAdvice:
    """Only a win that ends the game is ever passed up, since only then is it known what taking it is worth."""
    view, outcome, taken = valuer.view, valuer.after_win(win)[0], valuer.expected(valuer.of_win(win))
    playing_on, then_riichi = (advice.discards[0].outcome, False) if advice.discards else _ron_let_go(win, read, valuer)
    place, ends_game = outcome.place(view.seat), view.scores_known and not outcome.goes_on
    enough = (_WORTH_ESCAPING if place == len(view.players) else _WORTH_WAITING) * valuer.goal.stake
    escapes_last = place < valuer.standings.place(view.seat) == len(view.players)
    declare = not ends_game or place == 1 or escapes_last or playing_on.worth < taken.worth + enough
    return WinAdvice(declare, place, ends_game, taken, playing_on, view.me.riichi, then_riichi)


def _ron_let_go(win: moves.Winning, read: Estimate, valuer: Valuer) -> tuple[Expected, bool]:
    """The better of staying as it is and of riichi on the next turn, and whether that is riichi."""
    view = valuer.view
    me = replace(view.me, passed=view.me.passed | 1 << win.conditions.tile.kind)
    passed = replace(view, players=tuple(me if one is view.me else one for one in view.players))
    # Without riichi the furiten lasts only until the next draw.
    now = situation([passed if me.riichi else view], read)
    may_riichi = (
        view.hand.is_closed and not me.riichi and view.draws_left > 1 and valuer.standings.can_riichi(view.seat)
    )
    declares = np.array([[False, may_riichi]])
    _, results = chances(now, np.zeros(declares.shape, int), declares, np.array([place_of(view, win.payer)]))
    quiet, declared = map(valuer.expected, valuer.of_results(results)[0])
    return (declared, True) if may_riichi and declared.worth > quiet.worth else (quiet, False)


def _abort(advice: Advice, valuer: Valuer) -> AbortAdvice:
    kinds, figures = moves.orphan_kinds(valuer.view), valuer.of_abort()
    ended = valuer.expected(figures)
    gain = (ended.worth - advice.discards[0].outcome.worth) / in_doubt(valuer.goal, figures)
    weight = float(sigmoid(_USUAL_ABORT.get(kinds, _SELDOM_ABORTS) + boldness(valuer).call * gain))
    return AbortAdvice(weight > EVEN, weight, kinds, ended)


def _rate_calls(
    decisions: Sequence[Decision], read: Estimate, danger: Danger, valuer: Valuer, *, calls_only: bool = False
) -> Iterator[tuple[CallAdvice, ...]]:
    """Each decision's moves, best first. With `calls_only`, those where passing is best are left out."""
    if not decisions:
        return
    views = [view for decision in decisions for view in decision.outcomes]
    after = situation(views, read)
    usual = usual_calls(decisions, after)
    if calls_only and not (likely := usual[:, 1:].max(1) > _UNHEARD_OF).all():
        kept = [decision for decision, keep in zip(decisions, likely, strict=True) if keep]
        yield from _rate_calls(kept, read, danger, valuer, calls_only=True)
        return
    first = 0
    for decision, weighed in zip(decisions, weigh_calls(decisions, after, usual, valuer), strict=True):
        rows = range(first, first := first + len(decision.moves))
        order = np.argsort(-weighed.weight, kind="stable").tolist()
        if calls_only and order[0] == 0:
            continue
        hands = [prospect(views[row], after, row, slot) for row, slot in zip(rows, weighed.slots, strict=True)]
        rival = order[0] or order[1]
        call = decision.moves[rival]
        assert call
        passing = why_pass(decision.view, danger, hands[0], call, hands[rival], best=not order[0])
        advice = []
        for index in order:
            move, view = decision.moves[index], views[rows[index]]
            kind = int(after.choices["kind"][rows[index], weighed.slots[index]])
            discard = view.hand.held(kind) if move and kind != NO_KIND else None
            why = why_call(view, move, hands[index], hands[0], best=index == order[0]) if move else passing
            weights, outcome = (float(weighed.weight[index]), float(weighed.usual[index])), weighed.figures[index]
            advice.append(CallAdvice(move, *weights, hands[index], valuer.expected(outcome), discard, why))
        yield tuple(advice)


def _possible_offers(view: TableView) -> Iterator[Decision]:
    """Each tile that could be called and not won on, as if the player on the left threw it now."""
    left = view.opponents[-1]
    if len(view.players[left].pond) >= MAX_POND:
        return
    ready = replace(view, turn=left, phase=Phase.DISCARD, offer=None, forbidden=0)
    for kind in range(KINDS):
        if view.unseen[kind] and moves.claims_on(view, left, PLAIN[kind]):
            offered = apply(ready, Discard(left, PLAIN[kind]))
            if not moves.winning(offered):
                yield Decision(offered, options(offered))
