import gzip
import json

import pytest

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


def test_advise_rates_each_tile_once_best_first(cli_json):
    rows = cli_json("advise", "--events", json.dumps(AGAINST_RIICHI))["discards"]
    assert sorted(row["tile"] for row in rows) == sorted({*HAND, "7z", "4z"} - {"C"})
    assert [row["weight"] for row in rows] == sorted((row["weight"] for row in rows), reverse=True)


def test_a_call_is_set_beside_the_pass(cli):
    _, out, _ = cli("advise", "--events", json.dumps([DEAL, *turn(0, "C")]))
    assert out.splitlines()[1].startswith("Pon Rd Rd, cut ")
    assert "  pass " in out


def test_a_round_in_play_reads_the_same_from_a_saved_file(cli_json, tmp_path):
    path = tmp_path / "round.jsonl.gz"
    path.write_bytes(gzip.compress("\r\n".join(map(json.dumps, AGAINST_RIICHI)).encode("utf-8-sig")))
    assert cli_json("advise", path) == cli_json("advise", "--events", json.dumps(AGAINST_RIICHI))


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
        ((), "give either a file or events"),
        (("demo",), "seat is missing: give 0 to 3"),
        (("demo", "--seat", 0, "--turn", 39), "turn 39: this seat's last in the round is"),
        (("demo", "--seat", 0, "--rules", "mcr"), "shape only"),
        (("--events", json.dumps(AGAINST_RIICHI)[:-9]), "the JSON is cut short at line 1"),
        (("--events", json.dumps(AGAINST_RIICHI), "--seat", 2), "does not show 13 tiles for seat 2"),
        (("--events", json.dumps([DEAL, *turn(2, "1m")])), "event 2: "),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, complaint):
    code, out, err = cli("advise", *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert complaint in err
