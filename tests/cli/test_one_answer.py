"""`hand` and `value` mark the tile that `advise` names."""

import re

import pytest

from mjtui import api
from mjtui.analysis.discards import analyse, pointing_at
from mjtui.core.notation import parse_hand, parse_tile
from mjtui.core.position import Position
from tests.hands import seeded_hands

HAND = "23406m345p468s77z8s"


def advised(hand, **options):
    return api.advise(hand=hand, **options)["discards"][0]["tile"]


@pytest.mark.parametrize("options", [{}, {"seat": "E", "round": "S", "dora": "9m", "seen": "11m"}])
def test_the_three_name_one_tile(options):
    for hand in seeded_hands(8):
        expected = advised(hand, **options)
        assert api.analyse(hand, details=True, **options)["advice"] == expected
        assert api.value(hand, details=True, depth="quick", **options)["advice"] == expected


@pytest.mark.parametrize(
    ("command", "options"),
    [("hand", []), ("hand", ["--discards", "7s1z"]), ("value", []), ("value", ["--turn", "1"])],
)
def test_the_text_marks_it_and_every_row_is_as_far_behind(cli, cli_json, command, options):
    rows = cli_json("advise", HAND, *options)["discards"]
    labels, best = [parse_tile(row["tile"]).label for row in rows], rows[0]["outcome"]["worth"]
    behind = ["best", *(f"{best - row['outcome']['worth']:.1f}" for row in rows[1:])]
    text = cli(command, HAND, *options)[1]
    assert re.findall(r"^> (\w\w)", text, re.MULTILINE) == labels[:1]
    assert dict(re.findall(r"^[> ] (\w\w) +(best|\d+\.\d) ", text, re.MULTILINE)) == dict(
        zip(labels, behind, strict=True)
    )
    assert cli_json(command, HAND, *options)["advice"] == rows[0]["tile"]


def test_a_batch_gives_the_advice_only_with_details():
    assert "advice" not in {**api.analyse(HAND), **api.value(HAND, depth="quick")}


@pytest.mark.parametrize(("hand", "rules"), [("1239m55p78s", "tenhou"), ("23456m345p468s77z8s", "hk")])
def test_where_there_is_no_model_the_advice_is_the_best_row(hand, rules):
    found = api.analyse(hand, rules=rules, details=True)
    assert found["advice"] == found["best"]


@pytest.mark.parametrize(("hand", "allowed"), [("123456789m11p2s5s4s", {"2s", "5s"}), ("123456789m11p45s2s", {"2s"})])
def test_in_riichi_the_advice_keeps_the_hand_tenpai(hand, allowed):
    assert api.value(hand, riichi=True, depth="quick", details=True)["advice"] in allowed


def test_a_red_five_that_is_advised_beside_a_plain_one_gets_a_row():
    analysis = pointing_at(analyse(Position(parse_hand("123m05p789s11223z4z"))), parse_tile("0p"))
    assert "5p 0p" in " ".join(str(row.tile) for row in analysis.rows) and str(analysis.best.tile) == "0p"


def test_value_names_the_turn_of_each_figure(cli):
    out = cli("value", "123456789m1123p9s", "--depth", "quick")[1]
    assert "on turn 6" in out and "alone from turn 1" in out


def test_a_win_is_said_before_the_discard_that_is_marked(cli):
    out = cli("value", "123456789m1123p4p", "--depth", "quick")[1]
    assert out.index("Tsumo for") < out.index("\n> ")


def test_a_complete_hand_with_no_yaku_is_told_so_and_gets_a_discard(cli):
    out = cli("hand", "123m567p22s34s(456m0)5s")[1]
    assert "yaku" in out.splitlines()[1] and "\n> " in out
