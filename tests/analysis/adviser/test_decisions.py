"""What holds of every Decision, whatever the weights."""

import pickle
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from mjtui.analysis.adviser import advise, worth
from mjtui.analysis.adviser.endings import FIRST, RESULTS, SCORE, figures_after, settled
from mjtui.analysis.facts import call_key
from mjtui.analysis.model.layers import load
from mjtui.analysis.model.sizes import SIZES, spread
from mjtui.analysis.model.snapshot import MOVE, PLACES, Verb
from mjtui.core.game.apply import apply
from mjtui.core.game.choices import open_choices
from mjtui.core.game.events import Riichi
from mjtui.core.game.play import dealt as dealt_round
from mjtui.core.game.play import play_on, shuffled
from mjtui.core.game.settlement import Standings
from mjtui.core.hand import source_of
from mjtui.core.notation import parse_hand, parse_tile
from mjtui.core.rules import EMA2025, TENHOU, TENHOU3, WRC2025
from mjtui.core.scoring.payments import payment
from tests.analysis.adviser.positions import PINFU, after, decided, in_last_round, offered, option
from tests.core.scenes import dealt, draw, play


@pytest.mark.parametrize("rules", [TENHOU, TENHOU3, EMA2025], ids=lambda rules: rules.name)
def test_self_play_is_legal_and_in_order_of_worth_and_a_batch_gives_the_same(rules):
    made = []

    def decide(view, choices):
        made.append(decided(view))
        assert {call_key(one.move) for one in made[-1].options} == set(map(call_key, choices))
        return made[-1].best.move

    assert play_on(dealt_round(Standings.opening(rules), shuffled(rules, Random(3))), decide).over
    for alone, together in zip(made, advise([one.view for one in made]), strict=True):
        estimates = [one.estimate for one in alone.options]
        worths = [one.worth for one in estimates]
        assert (
            worths
            == sorted(worths, reverse=True)
            == pytest.approx([one.estimate.worth for one in together.options], abs=0.01)
        )
        assert estimates[0].worth == pytest.approx(np.dot(estimates[0].places, alone.goal.by_place))
        assert all(sum(one.places) == pytest.approx(1) and one.win + one.deal_in <= 1 + 1e-6 for one in estimates)
    assert pickle.loads(pickle.dumps(made[-1])) == made[-1]


def test_a_view_with_nothing_to_decide_has_only_its_danger():
    waiting = play(dealt(PINFU), "7z")
    alone, (beside, other) = decided(waiting), advise([waiting, after(PINFU, "7z")])
    assert not open_choices(waiting) and not alone.options and not beside.options and other.options
    assert alone.danger.deal_in == pytest.approx(beside.danger.deal_in, abs=1e-6)


def evidence(*rows):
    """Each row is a verb, a tile's kind, its policy and its risk."""
    moves = np.zeros(len(rows), MOVE)
    moves["verb"], moves["discard"], policy, risks = map(np.array, zip(*rows, strict=True))
    return worth.evidence(moves, policy, risks)


def test_a_vote_does_not_lose_by_being_split():
    folds = [(Verb.CUT, kind, share, 0.01) for kind, share in enumerate((0.2, 0.25, 0.15))]
    assert evidence(*folds, (Verb.CUT, 9, 0.4, 0.12)) == pytest.approx([0.8, 1, 0.6, 0.4 / 0.6])
    assert evidence(*folds, (Verb.CUT, 9, 0.4, 0.02)).argmax() == 3
    assert evidence((Verb.CUT, 0, 0.4, 0), (Verb.CUT, 1, 0.25, 0), (Verb.RIICHI, 1, 0.35, 0)).argmax() == 2
    assert evidence((Verb.PASS, 34, 0.4, 0), (Verb.CHI, 1, 0.35, 0), (Verb.PON, 1, 0.25, 0)).argmax() == 1


def test_habit_decides_between_close_moves_and_never_outweighs_a_large_gap():
    usual = np.array([1, 1e-9])
    assert worth.worths(np.array([0.0, 1.0]), usual, doubt=90).best == 0
    assert worth.worths(np.array([0.0, 30.0]), usual, doubt=90).best == 1


@pytest.mark.parametrize(
    "standings",
    [
        Standings(TENHOU, (20000, 31000, 27000, 21000), dealer=3, honba=2, sticks=1),
        Standings(TENHOU, (2000, 41000, 27000, 30000), dealer=1, round_wind=0),
        Standings(TENHOU3, (20000, 45000, 40000), dealer=2, honba=1),
        Standings(WRC2025, (35000, 35000, 30000, 20000), dealer=3),
    ],
)
def test_every_result_is_settled_as_the_rules_settle_it(standings):
    seat, players = 1, len(standings.scores)
    place = {other: source_of(seat, other, players) if other != seat else 0 for other in standings.seats}
    for stick, before in enumerate((standings, standings.with_riichi(seat))):
        outcomes = {
            RESULTS - 2: before.after_draw((True,) * players),
            RESULTS - 17: before.after_draw((False,) * players),
        }
        for winner, payer, size in np.ndindex(players, players, len(SIZES)):
            paid = payment(int(SIZES[size]), before.rules, dealer=winner == before.dealer, tsumo=winner == payer)
            outcomes[(place[winner] * PLACES + place[payer]) * len(SIZES) + size] = before.after_win(
                winner, payer, paid
            )
        found = settled(load(), standings, seat)[np.array(list(outcomes)) + stick * RESULTS]
        assert found[:, SCORE:] == pytest.approx(
            figures_after(load(), list(outcomes.values()), seat)[:, SCORE:], abs=1e-4
        )
        for row, outcome in zip(found, outcomes.values(), strict=True):
            assert outcome.goes_on or row[FIRST + outcome.place(seat) - 1] == 1 / _sharing(outcome, seat)


def _sharing(outcome, seat):
    return outcome.scores.count(outcome.scores[seat]) if outcome.shares(seat) else 1


def test_a_price_is_spread_over_sizes_without_changing_its_mean():
    bases = np.array([300, 1300, 2500, 8000])
    assert spread(bases) @ SIZES == pytest.approx(bases, rel=0.02)


def test_riichi_is_judged_the_same_after_a_turn_in_dama():
    kept = after(PINFU, "7z")
    fresh = replace(kept, hand=replace(kept.hand, drawn=parse_tile("2m")))
    assert decided(kept).best.estimate == decided(fresh).best.estimate


def test_saying_riichi_leaves_its_outcome_as_foreseen():
    view = after(PINFU, "7z")
    (said,) = decided(apply(view, Riichi(0))).options
    assert said.estimate.points == pytest.approx(option(decided(view), "riichi 7z").estimate.points, abs=10)


def test_each_wait_has_its_price_and_the_first_turn_counts_a_double_riichi():
    first, later = (decided(view) for view in (draw(dealt(PINFU, dora="8p"), "7z"), after(PINFU, "7z", dora="8p")))
    prices = [
        (wait.points(riichi=True), wait.dama) for one in (first, later) for wait in option(one, "cut 7z").facts.waits
    ]
    assert prices == [(5800, 1500)] * 2 + [(2900, 1500)] * 2


def test_a_call_has_the_facts_of_the_discard_that_is_then_advised():
    view = offered("2345m234567p55s7z", "2m")
    chi = next(one for one in decided(view).options if one.move.verb == "chi")
    then = decided(apply(view, chi.move.events[0]))
    assert chi.facts == then.best.facts and chi.estimate.win == pytest.approx(then.best.estimate.win, abs=1e-4)


def test_a_riichi_on_a_dead_wait_never_wins():
    decision = decided(draw(play(dealt("123456789s555z6z", dora="8p"), "9m", "6z", "6z", "6z"), "4m"))
    assert option(decision, "riichi 4m").estimate.win < 1e-6 < option(decision, "riichi 6z").estimate.win


def test_a_yakuman_by_tsumo_is_priced():
    four, three = (option(decided(after(hand, "7z")), "cut 7z") for hand in ("222m444p888s3366p", "222m444p888s3345p"))
    assert [one.facts.waits[0].tsumo_yakuman for one in (four, three)] == [True, False]
    assert four.estimate.points / four.estimate.win > 15_000


def test_throwing_a_win_away_costs_all_that_it_was_expected_to_bring():
    decision = decided(after("111m333p555s7799m", "9m"))
    assert decision.best.wins
    for other in decision.options[1:]:
        lost = decision.best.estimate.expected - other.estimate.expected
        assert decision.behind(other) == pytest.approx(lost, rel=0.02)


def test_assumed_scores_never_pass_up_a_win():
    view = in_last_round(offered(PINFU, "4s", dora="8p"), 17000, 35000, 26000, 22000)
    assert decided(view).after_win.place(0) == 4
    assert decided(replace(view, scores_known=False)).best.move.verb == "ron"


def test_feeding_the_last_dragon_costs_more_than_its_chance_of_a_ron(monkeypatch):
    view = after("234567m345p34s88s", "7z", dora="8p")
    dragons = parse_hand("2345678m(p5z1)(p6z1)").melds
    across = replace(view.players[2], melds=dragons, meld_turns=(1, 2))
    view = replace(view, players=(*view.players[:2], across, view.players[3]))
    priced = option(decided(view), "cut 7z").estimate.points
    monkeypatch.setattr("mjtui.analysis.danger.bounds._HOLDS_PAIR", 0)
    assert option(decided(view), "cut 7z").estimate.points - priced == pytest.approx(0.02 * 3 * 0.3 * 32000, rel=0.25)
