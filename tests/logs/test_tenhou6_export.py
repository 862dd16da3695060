"""What other programs need of `convert --to tenhou6`."""

import json
import re
from dataclasses import replace

import pytest

from mjtui.core.game.events import Deal, Discard, Draw, Win
from mjtui.core.notation import parse_tile, parse_tiles
from mjtui.core.rules import MAJSOUL, TENHOU
from mjtui.logs import parse_log
from mjtui.logs.tenhou.json_writer import log_to_tenhou_json
from tests.logs import games


@pytest.mark.parametrize("rules", [TENHOU, MAJSOUL])
@pytest.mark.parametrize(
    ("hand", "tile", "name"),
    [
        ("111m222p333s777z9m", "9m", "四暗刻単騎"),
        ("19m19p19s1234567z", "9m", "国士無双１３面"),
        ("1112345678999m", "9m", "純正九蓮宝燈"),
        ("11m19p19s1234567z", "9m", "国士無双"),
        ("1112234567899m", "9m", "九蓮宝燈"),
    ],
)
def test_a_yakuman_is_named_by_its_wait(hand, tile, name, rules):
    filler, tile = parse_tiles("445566778p4456s"), parse_tile(tile)
    deal = Deal(0, 0, 0, 0, (25000,) * 4, parse_tile("8s"), (filler, parse_tiles(hand), filler, filler))
    events = (deal, Draw(0, tile), Discard(0, tile, True), Win(1, 0, (-32000, 32000, 0, 0), tile))
    exported = log_to_tenhou_json(replace(games.game(), rules=rules, rounds=(events,)))
    assert exported["log"][0][-1][2][4:] == [f"{name}(役満)"]


def test_the_recorded_result_lobby_and_players_are_kept():
    text = re.sub(r'owari="[^"]*"', 'owari="400,50.0,300,10.0,200,-20.0,100,-40.5"', games.xml())
    text = text.replace('sx="C,C,C,C"', 'sx="M,F,M,C"').replace(' lobby="0"', "").replace("<GO ", '<GO lobby="1234" ')
    exported = log_to_tenhou_json(parse_log(text.encode()))
    assert exported["sc"] == [40000, 50, 30000, 10, 20000, -20, 10000, -40.5]
    assert (exported["ratingc"], exported["lobby"], exported["sx"]) == ("PF4", 1234, ["M", "F", "M", "C"])
    assert log_to_tenhou_json(parse_log(json.dumps(exported).encode())) == exported


def test_mahjong_souls_own_result_is_kept():
    head = games.majsoul_head(games.game())
    for seat, player in enumerate(head["result"]["players"]):
        player["total_point"] = 1100 * seat - 1650
    log = parse_log(json.dumps(games.majsoul_dump(head, games.majsoul_actions(games.game()))).encode())
    assert log_to_tenhou_json(log)["sc"][1::2] == [-1.65, -0.55, 0.55, 1.65]


def test_a_log_that_names_no_ranks_still_has_every_key():
    exported = log_to_tenhou_json(parse_log(games.saved("mjai", "three")))
    assert [len(exported[key]) for key in ("dan", "rate", "sx", "name")] == [4] * 4
    assert (exported["ratingc"], exported["lobby"]) == ("PF3", 0)
