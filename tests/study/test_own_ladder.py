"""Which ladder advice and reviews play for, and in what points they answer."""

import json
import re
from dataclasses import replace

import pytest

from mjtui import api
from tests.logs.games import game, majsoul_actions, majsoul_dump, majsoul_head, mjai_lines, ranked

HAND = "23406m345p468s77z8s"
IPPAN, SILVER, THRONE = 9, 6, 16


def tenhou_round(path, ranks="3,16,16,20", table_type=IPPAN, name="four"):
    text = ranked(name, ["Me", "B", "C", "D"], table_type).replace("16,16,16,16", ranks)
    path.write_text("\n".join(text.splitlines()[:6]))
    return path


def soul_round(path, level, mode):
    log = replace(game(), rounds=game().rounds[:1], walls=game().walls[:1])
    head = majsoul_head(log)
    head["config"]["meta"]["mode_id"] = mode
    head["accounts"][1]["level"] = {"id": level, "score": 1000}
    path.write_text(json.dumps(majsoul_dump(head, majsoul_actions(log))))
    return path


@pytest.mark.parametrize(
    ("config", "options", "ladder"),
    [
        ("", "--seat 0", "tenhou 7k ippan"),
        ("", "--seat 3", "tenhou 10d ippan"),
        ("rules = 'majsoul'", "--seat 0", "tenhou 7k ippan"),
        ("ladder = 'tenhou'", "--seat 0", "tenhou 7k ippan"),
        ("ladder = 'majsoul'", "--seat 0", "majsoul master1 jade"),
        ("ladder = '4d'", "--seat 0", "tenhou 4d tokujou"),
        ("ladder = '4d'", "--seat 0 --ladder expert2", "majsoul expert2 gold"),
    ],
)
def test_a_replay_is_rated_for_its_own_rank_and_room_unless_one_is_chosen(config, options, ladder, cli_json, home):
    (home / "config.toml").write_text(config)
    for command in ("advise", "review"):
        assert cli_json(command, tenhou_round(home / "game"), *options.split())["ladder"] == ladder


@pytest.mark.parametrize("config", ["rules = 'majsoul'", "rules = 'club'\n[house.club]\nbase = 'majsoul'"])
def test_what_names_no_service_follows_the_players(config, cli_json, home):
    (home / "config.toml").write_text(config)
    (home / "mjai").write_text(mjai_lines(replace(game(), rounds=game().rounds[:1], final_scores=None)))
    for asked in (("advise", HAND), ("advise", home / "mjai", "--seat", 0), ("review", home / "mjai", "--seat", 0)):
        assert cli_json(*asked)["ladder"] == "majsoul master1 jade"
    assert cli_json("advise", HAND, "--rules", "tenhou")["ladder"] == "tenhou 7d houou"
    assert cli_json("advise", "demo", "--seat", 0)["ladder"] == "tenhou 7d houou"
    assert cli_json("rank", "--tables")["ladder"] == "majsoul"


def test_every_answer_names_its_ladder(cli, home):
    path = soul_round(home / "game", 10202, SILVER)
    assert api.review(path, seat=1)["ladder"] == api.advise(path, seat=1)["ladder"] == "majsoul adept2 silver"
    for asked in (("advise", path), ("review", path), ("review", path, "--last", 1)):
        assert "Mahjong Soul Adept 2 in Silver" in " ".join(cli(*asked, "--seat", 1)[1].split())


def test_each_game_of_a_folder_has_its_own_ladder(cli_json, tmp_path):
    (folder := tmp_path / "replays").mkdir()
    paths = [tenhou_round(folder / "a", "3,3,3,3"), tenhou_round(folder / "b", "16,16,16,16", 169, "demo")]
    games = cli_json("review", folder, "--player", "B")["games"]
    assert [one["ladder"] for one in games] == ["tenhou 7k ippan", "tenhou 7d houou"]
    assert [one["worth_lost"] for one in games] == [cli_json("review", one, "--seat", 1)["worth_lost"] for one in paths]
    assert 0 < games[0]["worth_lost"] < cli_json("review", paths[0], "--seat", 1, "--ladder", "7d")["worth_lost"]


def test_a_celestials_points_are_those_that_the_game_shows(cli, cli_json, home):
    path = soul_round(home / "game", 10703, THRONE)
    best = cli_json("advise", path, "--seat", 1, "--turn", 1)["discards"][0]["outcome"]
    paid = zip(best["places"], (0.5, 0.2, -0.2, -0.5), strict=True)
    assert best["worth"] == pytest.approx(sum(chance * points for chance, points in paid), abs=1e-3)
    review = cli_json("review", path, "--seat", 1)
    faults = [row for row in review["discards"] if row["grade"] not in ("best", "taste")]
    assert faults and all(0.004 <= row["worth_lost"] < 1 for row in faults)
    assert cli_json("review", path, "--seat", 1, "--last", 1)["worth_lost"] == review["worth_lost"] < 1
    for more in ((), ("--last", 1)):
        assert f"{max(row['worth_lost'] for row in faults):.3f}" in cli("review", path, "--seat", 1, *more)[1]
    last_round = cli("advise", "demo", "--seat", 1, "--round", "S4", "--turn", 2, "--ladder", "celestial3")[1]
    assert re.search(r" 0\.[0-9]{3} ", last_round)
    assert cli_json("stats", path, "--seat", 1)["figures"]["mean_rank_points"]["value"] == -0.5
    assert cli("stats", path, "--seat", 1, "--csv")[1].rstrip().endswith(",-0.5")
