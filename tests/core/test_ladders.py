from itertools import product

import pytest

from mjtui.core.errors import MjtuiError
from mjtui.core.ladders import HANCHAN, LADDERS, LadderChoice, majsoul_level, parse_length, parse_room, parse_standing


@pytest.mark.parametrize(
    ("name", "room", "ids", "scores", "changes"),
    [
        ("majsoul", "jade", (10401, 10402, 10401, 10402), (40500, 39500, 23600, -3600), [141, 75, -6, -223]),
        ("majsoul", "gold", (10303, 10303, 10302, 10303), (44200, 38900, 18600, -1700), [115, 59, -11, -161]),
        ("majsoul3", "jade", (20403,), (76900, 20000, 8100), [217]),
        ("majsoul", "throne", (10701, 10503, 10702, 10720), (40000, 30000, 20000, 10000), [50, 70, -20, -50]),
    ],
)
def test_mahjong_soul_results(name, room, ids, scores, changes):
    ladder = LADDERS[name]
    paid = [ladder.pays(majsoul_level(one), ladder.find_room(room), HANCHAN, scores)[at] for at, one in enumerate(ids)]
    assert paid == changes


def test_tenhou_with_three_pays_only_first():
    assert parse_standing("tenhou3 7d").pays("hanchan") == (135, 0, -135)
    assert parse_standing("tenhou 1k ippan", 3).pays("east") == (30, 0, -20)


@pytest.mark.parametrize(
    ("text", "standing"),
    [
        ("Tenhou", "tenhou 7d houou"),
        ("tenhou 3 dan", "tenhou 3d joukyuu"),
        ("tenhou 3p 一級 一般卓", "tenhou3 1k ippan"),
        ("tokujou", "tenhou 4d tokujou"),
        ("初段", "tenhou 1d joukyuu"),
        ("雀豪★2 金の間", "majsoul master2 gold"),
        ("雀杰三", "majsoul expert3 gold"),
        ("majsoul3 Saint III", "majsoul3 saint3 throne"),
        ("魂天 Lv.4", "majsoul celestial4 throne"),
    ],
)
def test_a_standing_as_people_type_it(text, standing):
    assert str(parse_standing(text)) == str(parse_standing(standing)) == standing


@pytest.mark.parametrize("text", ["tenhou master1", "4d jade", "11d", "riichi city"])
def test_what_is_on_no_ladder_is_refused(text):
    with pytest.raises(MjtuiError, match="a ladder reads like"):
        parse_standing(text)


def test_rooms_and_lengths_as_people_type_them():
    assert list(map(parse_room, ("特上卓", "上級", "Gold Room", "王座の間"))) == [
        "tokujou",
        "joukyuu",
        "gold",
        "throne",
    ]
    assert list(map(parse_length, ("東風戦", "East only", "south", "東南戦"))) == ["east", "east", "hanchan", "hanchan"]


def test_every_rank_and_room_that_a_log_can_name_gives_its_own_standing():
    for ladder in LADDERS.values():
        for rank, room in product(ladder.ranks[:-1], ladder.rooms):
            standing = parse_standing(LadderChoice().for_game(None, rank.name, room.name), ladder.players)
            assert (standing.ladder.name, standing.rank, standing.room) == (ladder.name, rank, room)
    assert str(parse_standing(LadderChoice().for_game("tenhou", "tenhoui", "houou"))) == "tenhou 10d houou"
    assert str(parse_standing(LadderChoice().for_game("tenhou", "adept1", "houou"))) == "tenhou 7d houou"


def test_only_a_table_of_celestials_pays_double():
    soul = LADDERS["majsoul"]
    assert [soul.multiplier(["celestial1"] * 3 + [last]) for last in ("celestial9", "saint3", None)] == [2, 1, 1]
