import shlex

import pytest

PINFU = "234567m234p45688s --win 4s"
ORPHANS = "119m19p19s1234567z --win 1m"
THIRTEEN_HAN = "11223344556677p --win 7p --riichi --tsumo --dora 6p"


@pytest.mark.parametrize(
    ("request_line", "han", "fu", "points"),
    [
        (PINFU, 2, 30, 2000),
        (f"{PINFU} --tsumo", 3, 20, 2700),
        (f"{PINFU} --riichi --dora 6m", 4, 30, 7700),
        (f"{PINFU} --riichi --dora 6m --rules wrc2025", 4, 30, 8000),
        (f"{PINFU} --riichi --dora 1z --ura 7s --seat E", 5, 30, 12000),
        ("1133m5577p99s1144z --win 4z", 2, 25, 1600),
        ("234m678s222p11z(p5z1) --win 8s --seat E --tsumo", 1, 40, 2100),
        ("234m678s222p11z(p5z1) --win 2m --seat E", 1, 40, 2000),
        ("234m345678s11z(p5z1) --win 2m --seat E --rules mleague", 1, 30, 1500),
        ("234567p234s45688s --win 4s --tsumo --norths 2 --rules tenhou3", 5, 20, 6000),
    ],
)
def test_han_fu_and_points(cli_json, request_line, han, fu, points):
    won = cli_json("score", *shlex.split(request_line))
    assert (won["han"], won["fu"], won["points"]) == (han, fu, points)


@pytest.mark.parametrize(
    ("request_line", "points"),
    [
        (ORPHANS, 32000),
        (f"{ORPHANS} --rules majsoul", 64000),
        ("11122555666777z --win 7z", 64000),
        ("11122555666777z --win 7z --rules ema2025", 32000),
        (THIRTEEN_HAN, 32000),
        (f"{THIRTEEN_HAN} --rules mleague", 24000),
        (f"{PINFU} --first-turn --rules ema2025", 8000),
    ],
)
def test_limit_hands_by_the_rules(cli_json, request_line, points):
    assert cli_json("score", *shlex.split(request_line))["points"] == points


def test_honba_and_sticks_go_on_top(cli_json):
    won = cli_json("score", *shlex.split(f"{PINFU} --tsumo --honba 2 --sticks 1"))
    assert won["payments"] == {"from_dealer": 1500, "from_each": 900}
    assert (won["points"], won["total"]) == (2700, 4300)


def test_a_tenpai_hand_shows_each_wait_with_no_yaku_and_furiten(cli_json):
    found = cli_json("score", "11123m456p789s99m", "--discards", "9m")
    assert found["furiten"]
    assert [(wait["tile"], wait["ron"], wait["tsumo"]["han"]) for wait in found["waits"]] == [
        ("1m", None, 1),
        ("4m", None, 1),
        ("9m", None, 1),
    ]


@pytest.mark.parametrize(
    ("request_line", "reason"),
    [
        ("234m678s222p11z(p5z1) --win 8s --riichi", "closed hand"),
        (f"{PINFU} --ippatsu", "ippatsu needs riichi"),
        ("234567m234p45688s --win 9p", "not among"),
        (f"{PINFU} --tsumo --rinshan", "needs a kan"),
        ("123m456p789s11z(p9m1) --win 1m", "no yaku"),
        ("234567m234p45689s --win 4s", "not complete"),
        (f"{PINFU} --rules mcr", "shape only"),
    ],
)
def test_an_impossible_win_gets_one_line(cli, request_line, reason):
    code, out, err = cli("score", *shlex.split(request_line))
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err
