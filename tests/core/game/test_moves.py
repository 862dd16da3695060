import random
from dataclasses import replace

import pytest

from mjtui.core.errors import IllegalEvent
from mjtui.core.game import moves
from mjtui.core.game.apply import apply
from mjtui.core.game.events import Discard, Draw, North, Riichi
from mjtui.core.hand import format_tiles
from mjtui.core.notation import parse_tile
from mjtui.core.rules import EMA2025, HONG_KONG, MLEAGUE, TENHOU, TENHOU3, WRC2025
from tests.core.scenes import dealt, draw, play, self_play, throw


def claims(view):
    return sorted(str(call.meld) for call in moves.claims(view))


def yaku(view):
    return {name for name, _ in moves.winning(view).score.yaku}


def test_chi_is_only_from_the_left_and_a_red_five_makes_its_own():
    hand = "344056m123p1199s"
    assert claims(throw(dealt(hand, dealer=2), "4m")) == ["(p4m2)"]
    assert claims(throw(dealt(hand, dealer=3), "4m")) == ["(340m1)", "(345m1)", "(406m0)", "(456m0)", "(p4m3)"]


def test_three_alike_offer_pon_and_kan():
    assert claims(throw(dealt("111z123456m1289p", dealer=1), "1z")) == ["(k1z1)", "(p1z1)"]


def test_a_call_that_leaves_only_swap_discards_is_not_offered():
    view = dealt("1234m112233z999p", dealer=3)
    for honour, spare in (("1z", "9p"), ("2z", "9p"), ("3z", "9p")):
        view = throw(view, honour)
        view = throw(apply(view, moves.claims(view)[0]), spare)
        view = play(view, "-", "-")
    assert claims(throw(view, "1m")) == []
    assert claims(throw(view, "2m")) == ["(123m1)", "(234m0)"]


def test_swap_call_discards_are_left_out():
    view = throw(dealt("1234m456p789s112z", dealer=3), "1m")
    assert format_tiles(moves.discards(apply(view, moves.claims(view)[0]))) == "456p789s12z"


def test_riichi_needs_tenpai_a_stick_and_a_draw_unless_the_rules_say_otherwise():
    hand = "123m456p789s1145s"
    ready = draw(dealt(hand, dora="1z"), "7z")
    assert format_tiles(moves.riichi_discards(ready)) == "7z"
    assert not moves.riichi_discards(replace(ready, wall=3))
    assert moves.riichi_discards(replace(ready, wall=3, rules=MLEAGUE))
    assert not moves.riichi_discards(draw(dealt(hand, scores=(900, 30000, 30000, 39100)), "7z"))
    assert format_tiles(moves.discards(apply(ready, Riichi(0)))) == "7z"


def test_in_riichi_a_kan_must_keep_the_wait():
    def kans_after(hand, tile):
        return [str(call.meld) for call in moves.kans(draw(play(dealt(hand), "7zr", "-", "-", "-"), tile))]

    assert kans_after("111m456p789s1145s", "1m") == ["(k1m)"]
    assert kans_after("1112m456p123789s", "1m") == []


def test_a_pon_can_be_added_to():
    view = throw(dealt("55m123p456s11789s", dealer=3), "5m")
    view = play(throw(apply(view, moves.claims(view)[0]), "1s"), "-", "-", "-")
    (kan,) = moves.kans(draw(view, "0m"))
    assert (str(kan.meld), str(kan.added)) == ("(s0m3)", "0m")


def test_ron_needs_a_yaku_and_no_furiten():
    opening = ("7z", "6z", "6z", "6z")
    pinfu = play(dealt("123m456p78999s45s", dora="1z"), *opening)
    assert yaku(play(pinfu, "5z", "3s")) == {"pinfu"}
    assert moves.winning(play(pinfu, "5z", "3s", "6s")) is None
    assert moves.winning(play(pinfu, "6s", "3s")) is None
    assert moves.winning(play(dealt("123m456p78999s46s", dora="1z"), "7z", "5s")) is None


def test_conditions_come_from_the_table():
    hand = "123m456p78999s46s"
    assert yaku(draw(dealt(hand, dora="1z"), "5s")) == {"tenhou"}
    declared = play(dealt(hand, dora="1z"), "7zr", "5s")
    assert yaku(declared) == {"double riichi", "ippatsu"}
    assert moves.winning(declared).payer == 1
    last = replace(play(dealt(hand, dora="1z"), "7z", "5s"), wall=0)
    assert yaku(last) == {"houtei"}
    assert moves.claims(replace(throw(dealt(hand, dealer=3), "5s"), wall=0)) == ()
    assert moves.winning(draw(dealt(hand, rules=HONG_KONG), "5s")) is None


def test_north_is_for_three_players():
    hand = "19m123456p1189s4z"
    assert moves.can_pull_north(draw(dealt(hand, rules=TENHOU3), "7z"))
    assert not moves.can_pull_north(draw(dealt(hand), "7z"))


@pytest.mark.parametrize("rules", [TENHOU, TENHOU3], ids=lambda rules: rules.name)
def test_the_table_accepts_every_move_listed_and_no_other_discard(rules):
    rng, calls = random.Random(1), 0

    def decide(view):
        discards = moves.discards(view)
        found = [*moves.claims(view), *moves.kans(view), *[North(view.seat)] * moves.can_pull_north(view)]
        for event in (*found, *(Discard(view.seat, tile) for tile in discards)):
            apply(view, event)
        for tile in set(view.hand.concealed) - set(discards):
            with pytest.raises(IllegalEvent):
                apply(view, Discard(view.seat, tile))
        return [rng.choice(found) if found else Discard(view.seat, rng.choice(discards))]

    for seed in range(3):
        *_, views = self_play(rules, seed, decide)
        calls += sum(len(player.melds) for player in views[0].players)
    assert calls > 5


@pytest.mark.parametrize(("rules", "least"), [(TENHOU, 4), (MLEAGUE, 1), (EMA2025, 1), (WRC2025, 0)])
def test_how_late_riichi_may_be_declared(rules, least):
    view = draw(dealt("123456m34p77799s", rules=rules), "1z")
    assert [wall for wall in range(5) if moves.riichi_discards(replace(view, wall=wall))] == [*range(least, 5)]


@pytest.mark.parametrize(("rules", "allowed"), [(TENHOU, True), (WRC2025, False), (EMA2025, False), (MLEAGUE, False)])
def test_a_kan_in_riichi_keeps_every_reading_under_league_rules(rules, allowed):
    def kans(hand):
        return moves.kans(draw(play(dealt(hand, rules=rules), "1zr", "2z", "3z", "4z"), "1m"))

    assert bool(kans("111222333m78p99s")) == allowed
    assert kans("111234567m78p99s")


def test_passing_a_pulled_north_is_furiten():
    view = play(dealt("123456789p1144z", rules=TENHOU3), "7zr")
    view = apply(apply(view, Draw(1, None)), North(1))
    assert moves.winning(view)
    assert not moves.winning(play(view, "1z"))


@pytest.mark.parametrize(
    ("ponds", "cause"),
    [
        (("3s", "1z", "6s"), moves.FuritenKind.OWN_DISCARD),
        (("7z", "3s", "6s"), moves.FuritenKind.TEMPORARY),
        (("7zr 2z", "3s 6s", "1z", "1z"), moves.FuritenKind.RIICHI),
    ],
)
def test_a_refused_ron_says_which_furiten_and_what_a_tsumo_would_pay(ponds, cause):
    view = play(dealt("123m567m234p4599s", dora="1z"), *ponds)
    refused = moves.refused_ron(view)
    assert moves.winning(view) is None
    assert (str(refused.tile), refused.kind, refused.waits) == ("6s", cause, 1 << parse_tile("3s").kind)
    assert refused.tsumo.points == (7800 if view.me.riichi else 2100)
    assert moves.refused_ron(play(dealt("123m567m234p4599s"), "7z", "6s")) is None


def test_a_replacement_tile_is_never_the_last_tile():
    view = replace(draw(play(dealt("111m456p78999s46s", dora="1z"), "7z", "7z", "6z", "6z"), "1m"), wall=1)
    (kan,) = moves.kans(view)
    won = draw(apply(view, kan), "5s")
    assert won.wall == 0 and yaku(won) == {"rinshan", "menzen tsumo"}
