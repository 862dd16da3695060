import gzip
import json

import pytest

from mjtui import api
from mjtui.entry.position_line import position_line
from mjtui.queries.moment import read_moment
from mjtui.queries.request import Request
from mjtui.store.config import Config

HAND = ["2m", "3m", "4p", "5p", "6p", "9p", "9p", "3s", "4s", "7s", "9m", "C", "C"]
DEAL = {
    "type": "start_kyoku",
    "bakaze": "E",
    "kyoku": 1,
    "honba": 0,
    "kyotaku": 0,
    "oya": 0,
    "dora_marker": "9s",
    "scores": [25000] * 4,
    "tehais": [["?"] * 13, HAND, ["?"] * 13, ["?"] * 13],
}


def turn(actor, tile):
    return [{"type": "tsumo", "actor": actor, "pai": "?"}, {"type": "dahai", "actor": actor, "pai": tile}]


DRAWN, THROWN = turn(0, "4s")
AGAINST_RIICHI = [
    DEAL,
    DRAWN,
    {"type": "reach", "actor": 0},
    THROWN,
    {"type": "reach_accepted", "actor": 0},
    {"type": "tsumo", "actor": 1, "pai": "N"},
]


def test_danger_gives_every_kind_for_every_opponent(cli_json):
    reads = cli_json("danger", "--events", json.dumps(AGAINST_RIICHI))["opponents"]
    assert [read["seat"] for read in reads] == [2, 3, 0]
    assert all(len(read["deal_in"]) == 34 for read in reads)
    dealer = reads[-1]
    assert (dealer["tenpai"], dealer["safe"], dealer["deal_in"]["4s"]) == (1, ["4s"], 0)
    assert dealer["why"]["7s"] == "suji of riichi tile"


def test_advise_says_why_a_winning_tile_cannot_be_taken(cli):
    ponds = "--discards", "9s", "--right", "3s", "--across", "6s"
    assert "No ron on 6s: furiten" in cli("advise", "123456789m11p45s", "--seat", "E", *ponds)[1]


def test_advise_rates_each_tile_once_best_first(cli_json):
    rows = cli_json("advise", "--events", json.dumps(AGAINST_RIICHI))["discards"]
    assert sorted(row["tile"] for row in rows) == sorted({*HAND, "7z", "4z"} - {"C"})
    for figures in ([row["weight"] for row in rows], [row["outcome"]["worth"] for row in rows]):
        assert figures == sorted(figures, reverse=True)


def test_a_tile_has_one_row_with_the_better_of_riichi_and_dama(cli_json):
    found = cli_json("advise", "123456789m1123p9s")
    best, riichi = found["discards"][0], found["riichi"]
    assert [row["tile"] for row in found["discards"]].count("9s") == 1
    assert best["outcome"]["worth"] == max(riichi[key]["worth"] for key in ("outcome", "quiet_outcome"))
    assert riichi["declare"] is (riichi["weight"] > 0.5) is (found["events"][0]["type"] == "reach")
    assert (best["riichi"], best["value"], riichi["quiet_value"]) == (riichi["weight"], 7700, 3900)


def test_no_table_stands_under_a_win(cli):
    out = cli("advise", "123456789m11234p")[1]
    assert ("Tsumo for " in out, "Behind" in out) == (True, False)


def test_a_call_is_set_beside_the_pass(cli):
    _, out, _ = cli("advise", "--events", json.dumps([DEAL, *turn(0, "C")]))
    assert " pon, cut " in out
    assert " pass " in out


def test_a_round_in_play_reads_the_same_from_a_saved_file(cli_json, tmp_path):
    path = tmp_path / "round.jsonl.gz"
    path.write_bytes(gzip.compress("\r\n".join(map(json.dumps, AGAINST_RIICHI)).encode("utf-8-sig")))
    assert cli_json("advise", path) == cli_json("advise", "--events", json.dumps(AGAINST_RIICHI))


@pytest.mark.parametrize("typed", ["23m456p3478s99m77z5z", "２３９９Ｍ 456p, 3478s 中中白", "2399萬456p3478s RdRdWh"])
def test_a_typed_hand_is_advised_on(cli_json, typed):
    found = cli_json("advise", typed, "--seen", "555z", "--turn", 5, "--seat", "W")
    assert (found["hand"], found["discards"][0]["tile"]) == ("2399m456p3478s577z", "5z")


def test_the_length_and_the_ladder_set_the_worth(cli_json):
    outcome = cli_json("advise", "--events", json.dumps(AGAINST_RIICHI), "--length", "east", "--ladder", "4d")
    places, worth = (outcome["discards"][0]["outcome"][key] for key in ("places", "worth"))
    assert outcome["ladder"] == "tenhou 4d tokujou"
    assert worth == pytest.approx(50 * places[0] + 20 * places[1] - 60 * places[3])


@pytest.mark.parametrize(("own", "move", "place"), [(9000, "none", 4), (21000, "hora", 3)])
def test_the_events_take_a_win_or_pass_it_up(cli_json, own, move, place):
    hand = ["1m", "2m", "3m", "4p", "5p", "6p", "2s", "3s", "7s", "8s", "9s", "9m", "9m"]
    last = {"kyoku": 4, "oya": 3, "dora_marker": "E", "scores": [35000, own, 43500 - own // 2, 21500]}
    events = [DEAL | last | {"tehais": [["?"] * 13, hand, ["?"] * 13, ["?"] * 13]}, *turn(3, "N"), *turn(0, "4s")]
    found = cli_json("advise", "--events", json.dumps(events), "--length", "east")
    assert (found["events"][0]["type"], found["win"]["place"], "warning" in found["win"]) == (move, place, place == 4)


@pytest.mark.parametrize("name", ["E1", "east 1", "e1-0", "１", "01"])
def test_a_round_can_be_named(cli_json, name):
    assert cli_json("advise", "demo", "--seat", 0, "--round", name) == cli_json(
        "advise", "demo", "--seat", 0, "--round", 1
    )


@pytest.mark.parametrize("command", ["danger", "advise"])
def test_the_text_fits_80_columns_in_plain_ascii(cli, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "80")
    for number in (2, 6, 9):
        code, out, _ = cli(command, "demo", "--seat", 0, "--round", 1, "--turn", number, "--look", "ascii")
        assert (code, out.isascii()) == (0, True)
        assert f"turn {number}" in out
        assert max(len(line.rstrip()) for line in out.splitlines()) <= 80


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((), "give a hand, a file or events"),
        (("123m456p",), "hand: "),
        (("123m456p2378s", "--hand", "1z"), "give only one of"),
        (("demo", "--seat", 0, "--dora", "1z"), "dora goes with a typed hand"),
        (("demo", "--seat", 0, "--ladder", "gold star"), "ladder: a ladder reads like"),
        (("demo", "--seat", 0, "--length", "long"), "length must be one of"),
        (("demo", "--seat", 0, "--round", "W4"), "no round 'W4': give 1 to"),
        (("demo",), "seat is missing: give 0 to 3"),
        (("demo", "--seat", 0, "--turn", 39), "turn 39: this seat's last in the round is"),
        (("demo", "--seat", 0, "--rules", "mcr"), "riichi rules"),
        (("--events", json.dumps(AGAINST_RIICHI)[:-9]), "the JSON is cut short at line 1"),
        (("--events", json.dumps(AGAINST_RIICHI), "--seat", 2), "does not show 13 tiles for seat 2"),
        (("--events", json.dumps([DEAL, *turn(2, "1m")])), "event 2: "),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, complaint):
    code, out, err = cli("advise", *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


def test_the_table_can_be_given_beside_a_hand(cli_json):
    table = ("23406m345p468s77z8s", "--across", "4z 6z 8sr", "--left-melds", "(p1z2)", "--scores", "31 24 25 19")
    risks = {row["tile"]: row["deal_in"] for row in cli_json("advise", *table)["discards"]}
    assert risks["8s"] < 0.01 < risks["4s"]
    reads = cli_json("danger", *table)["opponents"]
    assert [(read["riichi"], "8s" in read["safe"]) for read in reads] == [(False, False), (True, True), (False, False)]


def test_a_copied_position_is_advised_on_as_its_replay_is_and_options_change_it(cli_json):
    moment = {"file": "demo", "seat": 0, "round": 2, "turn": 9, "ladder": "majsoul"}
    line = position_line(*read_moment(Request(moment, Config())))
    assert cli_json("advise", line) == {"version": 1, **api.advise(moment.pop("file"), **moment)}
    assert (
        api.advise(line, ladder="4d", scores=[40000, 20000, 20000, 20000], riichi="")["ladder"] == "tenhou 4d tokujou"
    )


def test_a_wall_that_is_given_is_no_estimate(cli_json):
    found = cli_json("advise", "234567m234p4588s7z", "--turn", "18", "--wall", "0")
    assert max(row["outcome"]["win"] for row in found["discards"]) < 1e-9
