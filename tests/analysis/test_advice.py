import pickle
from dataclasses import replace

import pytest

from mjtui.analysis.advice import advise, choose
from mjtui.core.game import moves
from mjtui.core.game.apply import apply
from mjtui.core.game.events import Discard, North, PondTile, Pour, Riichi
from mjtui.core.notation import parse_tile, parse_tiles
from mjtui.core.rules import TENHOU, TENHOU3
from mjtui.render.reasons import reason_words
from tests.core.scenes import dealt, draw, kind, play, self_play, throw

QUIET = ("1z 2z 3z 4z", "1z 2z 3z 4z", "1z 2z 3z 4z", "1z 2z 3z 4z")
RIICHI = ("1z 2z 3z 4z 1p 1p", "1z 2z 3z 9p 1s 4sr", "1z 2z 3z 4z 1p 9p", "1z 2z 3z 4z 1s 9p")


def after(hand, tile, ponds=QUIET, **table):
    return draw(play(dealt(hand, **table), *ponds), tile)


def offered(hand, tile, **table):
    """The player on the left throws `tile` on the fifth turn."""
    return throw(play(play(dealt(hand, **table), *QUIET), "9p", "9p", "9p"), tile)


def why(advice, tile):
    return reason_words(advice.rating(parse_tile(tile)).why)


def test_a_lone_honour_goes_before_a_shape_and_the_figures_are_those_of_the_hand():
    advice = advise(after("23m456p78p3467s99m", "7z"))
    best = advice.discards[0]
    assert (str(best.tile), best.shanten, best.live) == ("7z", 2, 31)
    assert sum(row.weight for row in advice.discards) == pytest.approx(1)
    assert reason_words(best.why).startswith("lone honour")
    assert why(advice, "2m") == "8 fewer tiles: loses 1m 4m"
    assert why(advice, "9m") == "back to 3-shanten"
    assert not advice.folding
    assert advice.events == (Discard(0, best.tile, True),)


def test_the_plain_five_goes_before_the_red():
    advice = advise(after("123m789m340p1145s", "5p", dora="7z"))
    assert str(advice.discards[0].tile) == "5p"
    assert why(advice, "0p") == "same speed, but gives up the red five"
    assert advice.rating(parse_tile("0p")).value < advice.discards[0].value


def test_a_far_hand_folds_to_a_riichi_and_a_good_one_fights():
    folding = advise(after("147m258p3457s567z", "9m", RIICHI))
    assert folding.folding
    assert reason_words(folding.discards[0].why) == "folding: in South's pond"
    assert str(folding.discards[0].tile) == "4s"
    fighting = advise(after("340m067p23445s88m", "8p", RIICHI))
    assert not fighting.folding
    assert fighting.discards[0].shanten == 0


def test_safety_decides_between_equals():
    advice = advise(after("234567m11m468s77z", "7z", RIICHI, dora="4z"))
    assert str(advice.discards[0].tile) == "4s"
    assert why(advice, "8s") == "same speed, but risks 8.3%"


def test_an_early_two_sided_wait_with_no_yaku_is_declared():
    view = after("111m456p789s45s99m", "7z", dora="6p")
    advice = advise(view)
    assert (advice.riichi.declare, advice.riichi.quiet_value, advice.riichi.value) == (True, 0, 2000)
    assert reason_words(advice.riichi.why) == "no yaku without it; 2,000 on 8 tiles"
    assert advice.events[0] == Riichi(0)
    assert [str(row.tile) for row in advise(apply(view, Riichi(0))).discards] == ["7z"]


def test_a_closed_flush_stays_quiet():
    advice = advise(after("1112345567799m", "7z"))
    assert not advice.riichi.declare
    assert reason_words(advice.riichi.why).startswith("already worth")


def test_a_value_pair_is_called():
    advice = advise(offered("2378m11456p46s77z", "7z"))
    pon, passing = advice.calls
    assert (pon.name, pon.prospect.shanten, passing.prospect.shanten) == ("pon", 1, 2)
    assert reason_words(pon.why).startswith("reaches 1-shanten with yakuhai")
    assert pon.discard in moves.discards(apply(offered("2378m11456p46s77z", "7z"), pon.move))


def test_a_call_that_leaves_no_yaku_is_warned_of_and_passed():
    advice = advise(offered("23m11456p789s45s7z", "1m"))
    passing, chi = advice.calls
    assert (passing.move, reason_words(passing.why)) == (None, "calling leaves no yaku")
    assert chi.no_yaku
    assert reason_words(chi.why).endswith(", but leaves no yaku")
    assert advice.events == ()


def test_a_lone_value_tile_is_no_yaku_to_open_for():
    _, chi = advise(offered("68m111p789p11s45s7z", "7m")).calls
    assert chi.no_yaku


def test_a_wait_that_has_no_yaku_is_named():
    chi = next(call for call in advise(offered("46m234567p23s55s7z", "5m")).calls if call.move)
    assert (reason_words(chi.why), chi.prospect.no_yaku_on) == ("reaches tenpai, but no yaku on 1s", 1 << kind("1s"))


def test_the_swap_tiles_are_never_thrown_after_a_chi():
    view = offered("2345m234567p55s7z", "2m")
    chi = next(call for call in advise(view).calls if call.move)
    called = advise(apply(view, chi.move))
    assert {"2m", "5m"}.isdisjoint(str(row.tile) for row in called.discards)
    assert chi.discard == called.discards[0].tile


def test_open_tanyao_counts_only_where_the_rules_have_it():
    def chi(rules):
        return next(call for call in advise(offered("35m22468p4556s88s", "4m", rules=rules)).calls if call.move)

    assert chi(TENHOU).prospect.yaku == ("tanyao",)
    assert "tanyao" not in chi(replace(TENHOU, open_tanyao=False)).prospect.yaku


def test_between_turns_the_tiles_worth_calling_are_listed():
    advice = advise(throw(play(dealt("2378m11456p46s77z"), *QUIET), "9p"))
    assert "7z" in [str(call.move.meld.called) for call in advice.worth_calling]
    assert not advice.discards


def test_a_north_is_pulled_and_a_win_is_named():
    assert choose(draw(dealt("19m23456p11789s7z", rules=TENHOU3), "4z")) == (North(0),)
    assert advise(after("123m456p78999s45s", "3s", dora="7z")).win.conditions.tsumo


def test_it_works_with_only_the_own_hand_entered():
    ponds = ("1z 2z 3z 4z", *["- - - -"] * 3)
    assert str(advise(after("23m456p78p3467s99m", "7z", ponds, dora=None)).discards[0].tile) == "7z"


def test_a_far_hand_folds_to_a_poured_riichi():
    view = play(dealt("147m258p3457s567z", dora=None), "1z 2z 3z 4z 1p 1p", *["- - - - - -"] * 3)
    pond = tuple(PondTile(tile, riichi=str(tile) == "4s") for tile in parse_tiles("1z9p2z1s8m4s"))
    advice = advise(draw(apply(view, Pour(2, pond)), "3m"))
    assert (str(advice.discards[0].tile), reason_words(advice.discards[0].why)) == ("4s", "folding: in West's pond")


@pytest.mark.parametrize("rules", [TENHOU, TENHOU3], ids=lambda rules: rules.name)
def test_self_play_is_legal_and_agrees_with_the_full_advice(rules):
    def decide(view):
        advice = advise(view)
        assert advice.events == choose(view)
        assert sorted(row.tile for row in advice.discards) == list(moves.discards(view))
        assert all(reason_words(row.why) for row in (*advice.discards, *advice.calls))
        assert b"numpy" not in pickle.dumps(advice)
        return advice.events

    *_, views = self_play(rules, 5, decide)
    assert any(player.riichi or player.melds for player in views[0].players)
