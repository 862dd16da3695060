from dataclasses import replace

import numpy as np
import pytest

from mjtui.analysis.advice import advise
from mjtui.analysis.advice.reasons import Declares, Folds, Keeps
from mjtui.analysis.advice.verdict import situation, weigh_discards
from mjtui.analysis.danger.reading import read_opponents
from mjtui.analysis.outcome.endings import POINTS
from mjtui.analysis.outcome.placement import places_after
from mjtui.analysis.outcome.result import goal_of
from mjtui.analysis.outcome.sizes import SIZES, spread
from mjtui.analysis.outcome.worth import Valuer
from mjtui.core.game.apply import apply
from mjtui.core.game.events import Riichi
from mjtui.core.game.settlement import Standings
from mjtui.core.notation import parse_tile
from mjtui.core.rules import TENHOU, TENHOU3, WRC2025
from mjtui.core.scoring.payments import payment
from mjtui.render.advice import verdict_lines
from mjtui.render.look import MONO
from mjtui.render.reasons import reason_words
from tests.analysis.test_advice import QUIET, RIICHI, after, offered
from tests.analysis.test_danger import pon
from tests.core.scenes import dealt, draw, play, throw
from tests.entry.test_keyboard import view_after

PINFU = "123m456p23789s99m"


def in_last_round(view, *scores):
    """The scores start with the player's own. The seat on the left deals."""
    players = tuple(replace(player, score=score) for player, score in zip(view.players, scores, strict=True))
    return replace(view, players=players, round_wind=1, dealer=3)


def test_places_are_exact_once_the_game_is_over_and_estimated_before():
    last = Standings(TENHOU, (20000, 31000, 27000, 22000), dealer=3)
    mangan = payment(2000, TENHOU, dealer=False, tsumo=False)
    over, early = places_after([one.after_win(0, 3, mangan) for one in (last, replace(last, round_wind=0))], 0)
    assert over.tolist() == [0, 1, 0, 0]
    assert early.sum() == pytest.approx(1)
    assert 0.03 < early[3] < early[0] < 0.5


def test_a_shared_tie_splits_the_places():
    drawn = Standings(WRC2025, (35000, 35000, 30000, 20000), dealer=3).after_draw((False,) * 4)
    assert places_after([drawn], 1).tolist() == [[0.5, 0.5, 0, 0]]


def test_a_price_is_spread_over_sizes_without_changing_its_mean():
    bases = np.array([300, 1300, 2500, 8000])
    assert spread(bases) @ SIZES == pytest.approx(bases, rel=0.02)


@pytest.mark.parametrize(("rules", "hand"), [(TENHOU, "23m456p78p3467s99m"), (TENHOU3, "19m23456p11789s7z")])
def test_the_chances_add_up_and_the_ladder_weighs_the_places(rules, hand):
    for row in advise(draw(dealt(hand, rules=rules), "6z"), "tenhou 4d tokujou").discards:
        one, pays = row.outcome, (75, 30, 0, -90) if rules is TENHOU else (105, 0, -90)
        assert sum(one.places) == pytest.approx(1)
        assert 0 < one.win + one.deal_in < 1
        assert one.worth == pytest.approx(np.dot(one.places, pays))


@pytest.mark.filterwarnings("error")
def test_an_empty_slot_throws_no_tile():
    """Only 1m is in any danger, and the slots past the legal choices are numbered as it is."""
    now = situation([view := after("23m456p78p3467s99m", "7z")], read_opponents(view))
    now.danger.wins[:] = np.arange(34) == 0
    assert np.isfinite(weigh_discards(now, Valuer(view, goal_of(None, 4, east_only=False))).weight).all()


def test_a_push_wins_more_and_deals_in_more_than_the_fold():
    push, fold = advise(after("340m067p23445s88m", "6m", RIICHI)).push_and_fold
    assert (push.shanten, str(fold.tile)) in ((0, "4s"), (1, "4s"))
    assert push.outcome.deal_in > fold.outcome.deal_in


def test_a_fold_that_is_not_the_safest_tile_names_the_safest():
    advice = advise(after("147m258p3457s567z", "9m", RIICHI))
    why, safest = advice.discards[0].why, min(advice.discards, key=lambda row: row.deal_in)
    assert isinstance(why, Folds)
    assert why.safer or why.risk <= safest.deal_in + 0.003


def test_riichi_is_judged_the_same_after_a_quiet_turn():
    kept = after(PINFU, "7z")
    fresh = replace(kept, hand=replace(kept.hand, drawn=parse_tile("2m")))
    assert advise(kept).riichi.weight == pytest.approx(advise(fresh).riichi.weight)
    assert advise(kept).riichi.declare


def test_the_first_turn_counts_a_double_riichi():
    first, later = (
        advise(view).riichi for view in (draw(dealt(PINFU, dora="8p"), "7z"), after(PINFU, "7z", dora="8p"))
    )
    assert (first.value, first.quiet_value, later.value, later.quiet_value) == (5800, 1500, 2900, 1500)


def test_saying_riichi_leaves_its_outcome_as_foreseen():
    view = after(PINFU, "7z")
    assert advise(apply(view, Riichi(0))).discards[0].outcome.points == pytest.approx(
        advise(view).riichi.outcome.points, abs=100
    )


def test_the_leader_of_the_last_round_stays_quiet_and_a_trailer_declares():
    view = after(PINFU, "7z", dora="8p")
    assert advise(in_last_round(view, 31000, 30500, 19500, 19000)).riichi.weight < 0.1
    assert advise(in_last_round(view, 18000, 35000, 25500, 21500)).riichi.declare


@pytest.mark.parametrize(("own", "place", "declare"), [(10000, 4, False), (21500, 3, True)])
def test_a_win_that_seals_last_place_is_passed_up_and_one_that_escapes_it_is_not(own, place, declare):
    taking = advise(in_last_round(offered(PINFU, "4s", dora="8p"), own, 35000, 30000, 22000)).taking
    assert (taking.place, taking.declare, taking.seals_last) == (place, declare, not declare)


def test_a_win_out_of_last_place_is_taken_though_a_better_one_is_near():
    taking = advise(in_last_round(offered(PINFU, "4s", dora="8p"), 20500, 36000, 22500, 21000)).taking
    assert taking.playing_on.worth > taking.outcome.worth + 5
    assert (taking.place, taking.declare, taking.doubtful) == (3, True, False)


def test_a_ron_is_passed_up_for_riichi_where_only_a_better_place_is_in_play():
    view = offered(PINFU, "4s", dora="8p")
    near, far = (advise(in_last_round(view, 40000, first, 9000, 4000)) for first in (43500, 90000))
    assert (near.wins, near.taking.then_riichi, far.wins) == (False, True, True)
    assert near.taking.playing_on.places[0] > 0.25
    said = [line.plain for advice in (near, far) for line in verdict_lines(advice, MONO)]
    assert said[0].startswith("Pass up the ron: it ends the game in 2nd place; riichi next turn ends higher")
    assert said[1].endswith("ladder points, and the win +45.0")
    assert said[-1] == "Ron for 1,000, and you finish 2nd"


def test_a_win_that_does_not_end_the_game_is_taken_and_says_so():
    advice = advise(in_last_round(offered(PINFU, "4s", dora="8p"), 25000, 28000, 24000, 23000))
    assert next(verdict_lines(advice, MONO)).plain == "Ron for 1,000, and play goes on with you 2nd"


def test_a_furiten_riichi_wins_no_more_often_than_its_tile_can_be_drawn():
    view = draw(play(dealt("123567m234p1399s", dora="8p"), "2s", "2s", "2s", "1z"), "7z")
    row = advise(view).rating(parse_tile("7z"))
    assert (row.live, row.prospect.furiten) == (1, True)
    assert 0.03 < row.with_riichi.outcome.win < view.draws_left / sum(view.unseen)
    assert "tsumo only" in reason_words(Declares(row.prospect, 0))


def test_a_lone_dora_adds_far_less_than_one_in_a_run():
    def points(indicator):
        return advise(draw(dealt("12345m3469p459s3z", dora=indicator), "9s")).rating(parse_tile("9p")).outcome.points

    none, lone, in_run = map(points, ("6z", "2z", "1m"))
    assert lone - none < (in_run - none) / 3


def test_the_size_of_a_tenpai_hand_decides_its_places():
    def escapes(gap):
        view = in_last_round(after("234567m234p3488s", "7z", dora="6m"), 15000, 38000, 32000, 15000 + gap)
        quiet = advise(view).riichi.quiet_outcome
        return (1 - quiet.places[3]) / quiet.win

    assert escapes(3800) > 0.95
    assert escapes(20000) < 0.3


def test_assumed_scores_never_pass_up_a_win():
    view = in_last_round(offered(PINFU, "4s", dora="8p"), 10000, 35000, 30000, 22000)
    assert advise(replace(view, scores_known=False)).wins


def test_a_dead_wait_ranks_below_a_live_one():
    advice = advise(draw(play(dealt("123456789s555z6z", dora="8p"), "9m", "6z", "6z", "6z"), "4m"))
    live, dead = (advice.rating(parse_tile(tile)) for tile in ("6z", "4m"))
    assert live is advice.discards[0]
    assert (dead.live, dead.outcome.win < live.outcome.win) == (0, True)


@pytest.mark.parametrize(("hand", "declare"), [("1258m149p169s123z", True), ("19m19p19s123456z5m", False)])
def test_nine_terminals_is_offered(hand, declare):
    assert advise(draw(dealt(hand), "1z" if not declare else "7z")).aborts is declare


def test_the_wait_is_not_called_a_safe_tile():
    best = advise(after("1144m2277p3388s5m", "3z", ("1z", "2z", "4z", "1z"))).discards[0]
    assert str(best.tile) == "5m"
    assert Keeps.SAFE_TILE not in (best.why.edge, best.why.conceded)


def test_a_hand_that_is_not_the_widest_says_which_is():
    assert advise(after("23m456p78p3467s99m", "7z", QUIET)).widest is None
    assert advise(after("147m258p3457s567z", "9m", RIICHI)).widest is not None


def test_feeding_the_last_dragon_costs_more_than_its_chance_of_a_ron():
    view = pon(throw(play(dealt("234567m345p34s88s", dora="8p"), "1z"), "5z"), 2, "9m")
    view = pon(throw(view, "6z"), 2, "1m")
    view = draw(throw(view, "9p"), "7z")
    read, valuer = read_opponents(view), Valuer(view, goal_of(None, 4, east_only=False))
    now, unpriced = (situation([view], one) for one in (read, read._replace(liable=0 * read.liable)))
    lost = (weigh_discards(unpriced, valuer).quiet - weigh_discards(now, valuer).quiet)[0, now.legal[0], POINTS]
    assert (lost[:-1] == 0).all()
    assert lost[-1] == pytest.approx(0.02 * 3 * 0.3 * 32000, rel=0.25)


def test_habit_does_not_favour_throwing_the_last_dragon():
    two_dragons = "234m456p23678s99m 1p v b lo 1m 9p f lo 2p 1p 1m "
    view = view_after(two_dragons + "n. 5s 9s 2p u. 6m 9s 1p e. 3s. 1s. 8p w. 7p. n. 8p lo 4m 1p 9p x")
    dragon, *others = sorted(advise(view).discards, key=lambda row: str(row.tile) != "7z")
    rival = max(others, key=lambda row: row.usual)
    assert dragon.usual > 5 * rival.usual
    assert dragon.weight < 2 * rival.weight


@pytest.mark.parametrize(
    ("turn", "line"), [(3, "Cut 1s: gives up tenpai, but avoids a dead wait"), (16, "Cut 9m: the wait is dead, but")]
)
def test_a_dead_wait_is_broken_up_early_and_kept_for_the_draw(cli, turn, line):
    assert line in cli("advise", "123m456p789s13s55z9m", "--seen", "2222s", "--turn", str(turn))[1]


def test_a_yakuman_by_tsumo_is_priced_and_named():
    four, mangan = (advise(after(hand, "7z", QUIET)) for hand in ("222m444p888s3366p", "234m067p34055s46m"))
    assert four.riichi.quiet_value == 12000
    assert four.riichi.quiet_outcome.points > mangan.discards[0].outcome.points + 2000
    assert ["a tsumo is a yakuman" in reason_words(one.riichi.why) for one in (four, mangan)] == [True, False]


def test_a_choice_that_wins_far_more_often_is_not_called_about_as_good(cli):
    assert "about as good" not in cli("advise", "123m456p789s1113s9m", "--seen", "2222s")[1]


def test_thirteen_orphans_is_named_and_no_lesser_yaku_is():
    advice = advise(draw(dealt("19m19p19s123456z2m"), "5m"))
    lines = " ".join(line.plain for line in verdict_lines(advice, MONO))
    assert ("thirteen orphans wins" in lines, "chanta" in lines) == (True, False)
