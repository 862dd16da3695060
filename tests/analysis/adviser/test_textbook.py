"""Positions with one plainly right move. They are model-labelled, and no fit has seen them."""

from dataclasses import replace

import pytest

from mjtui.analysis.adviser import calls_worth_making
from mjtui.core.game.apply import apply
from mjtui.core.game.events import PondTile, Pour
from mjtui.core.notation import parse_hand, parse_tiles
from mjtui.core.position import Position
from mjtui.core.rules import TENHOU3
from mjtui.entry.sketch import sketch_for
from mjtui.entry.typed_table import view_of
from tests.analysis.adviser.positions import PINFU, QUIET, RIICHI, after, decided, in_last_round, offered, option
from tests.core.scenes import dealt, draw, play, throw

TEXTBOOK = {
    "a lone honour goes before a shape": (lambda: after("23m456p78p3467s99m", "7z"), "cut 7z"),
    "the plain five goes before the red": (lambda: after("123m789m340p1145s", "5p", dora="7z"), "5p"),
    "a two-sided wait is taken over a closed one": (lambda: after("123m789m11p567p34s", "6s", dora="6z"), "riichi 6s"),
    "a far hand folds with the riichi's own tile": (lambda: after("147m258p3457s567z", "9m", RIICHI), "cut 4s"),
    "a dear two-sided wait fights a riichi": (lambda: after("340m067p23445s88m", "8p", RIICHI), "8p"),
    "an early two-sided wait with no yaku is declared": (
        lambda: after("111m456p789s45s99m", "7z", dora="6p"),
        "riichi 7z",
    ),
    "a closed flush stays dama": (lambda: after("1112345567799m", "7z"), "cut 7z"),
    "a value pair is called": (lambda: offered("2378m11456p46s77z", "7z"), "pon 77z"),
    "a call that leaves no yaku is passed": (lambda: offered("23m11456p789s45s7z", "1m"), "pass"),
    "a north is pulled": (lambda: draw(dealt("19m23456p11789s7z", rules=TENHOU3), "4z"), "north"),
    "a tsumo is taken": (lambda: after("123m456p78999s45s", "3s", dora="7z"), "tsumo"),
    "a ron is taken": (lambda: offered(PINFU, "4s", dora="8p"), "ron"),
    "a dead wait is left for a live one": (
        lambda: draw(play(dealt("123456789s555z6z", dora="8p"), "9m", "6z", "6z", "6z"), "4m"),
        "6z",
    ),
    "nine poor kinds abort the round": (lambda: draw(dealt("1258m149p169s123z"), "7z"), "abort"),
    "twelve kinds play for thirteen orphans": (lambda: draw(dealt("19m19p19s123456z5m"), "1z"), "cut 5m"),
    "the leader of the last round stays dama": (
        lambda: in_last_round(after(PINFU, "7z", dora="8p"), 34000, 30500, 18500, 17000),
        "cut 7z",
    ),
    "the last of the last round declares": (
        lambda: in_last_round(after(PINFU, "7z", dora="8p"), 18000, 35000, 25500, 21500),
        "riichi 7z",
    ),
    "a ron that seals last place is passed up": (
        lambda: in_last_round(offered(PINFU, "4s", dora="8p"), 17000, 35000, 26000, 22000),
        "pass",
    ),
    "a ron out of last place is taken": (
        lambda: in_last_round(offered(PINFU, "4s", dora="8p"), 21500, 35000, 30000, 22000),
        "ron",
    ),
}


@pytest.mark.parametrize("name", TEXTBOOK)
def test_the_advice_is_the_textbook_move(name):
    make, move = TEXTBOOK[name]
    assert str(decided(make()).best.move).endswith(move)


@pytest.mark.parametrize(
    ("hand", "tiles"),
    [
        ("33347m1144p17s167z", "1z 6z 7z 1s 7s 7m"),
        ("14m119p12347s3467z", "1m 4m 9p 7s 3z 4z 6z 7z"),
        ("2346m45p3467s99s3z9m", "3z 9m"),
    ],
)
def test_a_typed_hand_throws_a_tile_that_is_part_of_nothing(hand, tiles):
    assert str(decided(view_of(sketch_for(Position(parse_hand(hand), turn=2)))).best.facts.discard) in tiles.split()


def test_a_far_hand_folds_to_a_poured_riichi():
    view = play(dealt("147m258p3457s567z", dora=None), "1z 2z 3z 4z 1p 1p", *["- - - - - -"] * 3)
    pond = tuple(PondTile(tile, riichi=str(tile) == "4s") for tile in parse_tiles("1z9p2z1s8m4s"))
    assert str(decided(draw(apply(view, Pour(2, pond)), "3m")).best.move) == "cut 4s"


def test_between_turns_the_tiles_worth_calling_are_listed():
    found = calls_worth_making(throw(play(dealt("2378m11456p46s77z"), *QUIET), "9p"))
    assert "pon 77z" in [str(decision.best.move) for decision in found]
    assert all(decision.best.move.verb != "pass" for decision in found)


def test_a_push_wins_more_and_deals_in_more_than_the_fold():
    decision = decided(after("340m067p23445s88m", "6m", RIICHI))
    push, fold = (option(decision, move).estimate for move in ("riichi 6m", "cut 4s"))
    assert push.deal_in > fold.deal_in and push.risk > fold.risk + 0.03


def test_a_lone_dora_adds_far_less_than_one_in_a_run():
    def value(indicator):
        return option(decided(draw(dealt("12345m3469p459s3z", dora=indicator), "9s")), "cut 9p").estimate.value

    none, lone, in_run = map(value, ("6z", "2z", "1m"))
    assert lone - none < (in_run - none) / 2


def test_the_size_of_a_tenpai_hand_decides_its_places():
    def escapes(gap):
        view = in_last_round(after("234567m234p3488s", "7z", dora="6m"), 15000, 38000, 32000, 15000 + gap)
        dama = option(decided(view), "cut 7z").estimate
        return (1 - dama.places[3]) / dama.win

    assert escapes(3800) > 0.9 and escapes(20000) < 0.4


def test_no_win_is_promised_after_the_last_discard():
    decision = decided(replace(after(PINFU, "7z", dora="8p"), wall=0))
    assert max(one.estimate.win for one in decision.options) < 1e-9
