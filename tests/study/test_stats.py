import csv
import io
import json
import random
import re
import zipfile

import pytest

from mjtui.analysis.cancel import new_stop
from mjtui.core.errors import MjtuiError
from mjtui.core.game.events import Discard, Draw
from mjtui.core.rules import TENHOU
from mjtui.entry.timeline import Timeline
from mjtui.logs import open_log
from mjtui.logs.saved_table import dump_table
from mjtui.store.paths import cache_dir
from mjtui.study.stats import Query, gather, reading, stats_job
from mjtui.study.stats.figures import gaps, mean, rate
from mjtui.study.stats.ledger import library_file
from tests.logs.games import FORMS, game, mjai_lines, ranked, saved, tenhou_json, xml


def stages(folder, **query):
    return list(stats_job((str(folder),), cache_dir(), Query(**query), stop=new_stop()))


@pytest.fixture(autouse=True)
def home_apart(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MJTUI_HOME", str(tmp_path_factory.mktemp("home")))


def stats(folder, **query):
    return stages(folder, **query)[-1]


@pytest.fixture
def folder(tmp_path):
    """`Me` comes 3rd in Houou, then 1st in a Tokujou East game, and plays once with three."""
    folder = tmp_path / "replays"
    (folder / "older").mkdir(parents=True)
    (folder / "older" / "2024010100gm-00a9-0000-00000001.xml").write_text(ranked("four", ["Me", "B", "C", "D"]))
    (folder / "2024020100gm-0021-0000-00000002.xml").write_text(ranked("demo", ["E", "F", "G", "Me"], 33))
    (folder / "sanma.xml").write_text(ranked("three", ["H", "Me", "I"]))
    return folder


def test_one_game_counted_from_its_result_tags(tmp_path):
    (tmp_path / "game").write_text(xml())
    report = stats(tmp_path / "game", seat=3)
    assert report.places == (1, 0, 0, 0)
    assert [report.counts[name] for name in ("rounds", "wins", "tsumo", "deal_ins")] == [9, 4, 1, 3]
    assert report.counts["riichi"] == xml().count('<REACH who="3" step="1"')
    assert report.figures["mean_won"].value == (18000 + 5000 + 3300 + 14000) / 4
    assert report.figures["mean_paid"].value == pytest.approx((8000 + 2000 + 1600 + 3900) / 3)
    assert [report.streaks[name] for name in ("wins", "deal_ins", "without_win")] == [2, 1, 3]


def test_the_player_in_most_games_with_table_sizes_apart(folder):
    report = stats(folder)
    assert (report.query.player, report.places, report.games_by_size) == ("Me", (1, 0, 1, 0), {3: 1, 4: 2})
    assert [point.place for point in report.trend] == [3, 1]
    assert (report.games[0].rank, report.games[0].room, report.counts["draws"]) == ("7d", "tokujou", 2)
    assert stats(folder, players=3).places == (0, 1, 0)


def test_filters_and_names(folder):
    assert stats(folder, room="houou", player="ｍｅ ", players=4).places == (0, 0, 1, 0)
    assert stats(folder, length="east", player="Me").places == (1, 0, 0, 0)
    assert stats(folder, room="ippan").counts["games"] == 0
    with pytest.raises(MjtuiError, match="no player called 'You': those in most games are 'Me'"):
        stats(folder, player="You")


def test_the_same_game_counts_once_in_whatever_form(tmp_path):
    (tmp_path / "a cut copy").write_bytes(saved("xml")[:9000])
    for form in FORMS:
        (tmp_path / form).write_bytes(saved(form))
    report = stats(tmp_path)
    assert (report.counts["games"], report.counts["rounds"], report.duplicates) == (1, 9, 5)


def test_bad_files_are_listed_and_the_rest_go_on(folder):
    (folder / "notes.txt").write_text("hello")
    (folder / "sanma.xml").write_text(ranked("three", ["H", "Me", "I"])[:9000])
    report = stats(folder, players=3)
    assert report.skipped.listed[0].startswith("notes.txt: not a replay")
    assert report.damaged.listed[0].startswith("sanma.xml: round")
    assert (report.counts["games"], report.places) == (1, (0, 0, 0))


def test_many_processes_count_as_one_does(folder, monkeypatch):
    alone = stats(folder)
    library_file(cache_dir()).unlink()
    monkeypatch.setattr(gather, "FILES_A_WORKER", 1)
    monkeypatch.setattr(gather, "cores", lambda: 2)
    *progress, report = stages(folder)
    assert [(one.done, one.total) for one in progress] == [(0, 3), (1, 3), (2, 3)]
    assert (report.counts, report.trend) == (alone.counts, alone.trend)


def test_intervals_agree_with_the_textbook():
    assert rate(0, 10).interval == pytest.approx((0, 0.2775), abs=1e-4)
    assert rate(50, 100).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert mean(10, 55, 385, 0, 100).interval == pytest.approx((3.334, 7.666), abs=2e-3)
    assert mean(2, 3, 5, 1, 4).interval is None


def test_every_figure_has_a_houou_average(folder):
    for players in (3, 4):
        assert stats(folder, players=players).figures.keys() <= stats(folder, players=players).houou.keys()


def test_the_detail_agrees_with_the_yaku_and_results_that_the_log_lists(tmp_path):
    (tmp_path / "game").write_text(xml())
    for seat in range(4):
        counts, tags = stats(tmp_path, seat=seat).counts, re.findall(f'<AGARI[^>]* who="{seat}"[^>]*>', xml())
        yaku = [list(map(int, re.search(r'yaku="([^"]*)', tag)[1].split(","))) for tag in tags]
        han = [dict(zip(one[::2], one[1::2], strict=True)) for one in yaku]
        for name, number in {"riichi_wins": 1, "ippatsu_wins": 2, "pinfu": 7, "tanyao": 8, "ura_wins": 53}.items():
            assert counts[name] == sum(bool(one.get(number)) for one in han), name
        assert counts["dora_sum"] == sum(one.get(number, 0) for one in han for number in (52, 53, 54))
        assert counts["dealer_rounds"] == len(re.findall(f'<INIT[^>]* oya="{seat}"', xml()))
        assert counts["net_sum"] == game().final_scores[seat] - 25000
        assert counts["riichi_wins"] + counts["called_wins"] + counts["dama_wins"] == len(tags)


def test_only_new_and_changed_files_are_read(folder, monkeypatch):
    stats(folder)
    read, real = [], reading.read_games
    monkeypatch.setattr(reading, "read_games", lambda path: read.append(path) or real(path))
    assert (stats(folder, room="houou", players=4).places, read) == ((0, 0, 1, 0), [])
    (folder / "sanma.xml").write_text(ranked("three", ["Me", "Hal", "I"]))
    (folder / "2024020100gm-0021-0000-00000002.xml").unlink()
    report = stats(folder, players=3)
    assert (report.games_by_size, report.games[0].seat, read) == ({3: 1, 4: 1}, 0, [str(folder / "sanma.xml")])
    assert stats(folder / "older").games_by_size == {4: 1}


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 99, lambda data: data[:9000], lambda data: b""])
def test_a_damaged_library_is_made_again(damage, folder):
    before, path = stats(folder), library_file(cache_dir())
    path.write_bytes(damage(path.read_bytes()))
    assert stats(folder) == before and stages(folder) == [before]


def test_with_no_place_for_a_library_the_games_are_still_counted(folder):
    cache_dir().touch()
    assert stats(folder).places == (1, 0, 1, 0)


def test_archives_several_games_a_file_and_a_round_a_file(tmp_path):
    record = tenhou_json(game())
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("two", xml("demo") + xml("three"))
        for number, hand in enumerate(record["log"]):
            archive.writestr(f"{number}.json", json.dumps(record | {"log": [hand]}))
    report = stats(tmp_path, seat=3, players=4)
    assert (report.counts["games"], sum(report.places), report.duplicates, report.skipped.count) == (2, 2, 0, 0)
    assert {open_log(one.source).final_scores for one in report.games} == {
        game().final_scores,
        game("demo").final_scores,
    }


def test_a_name_at_two_seats_or_at_none(tmp_path):
    (tmp_path / "once").write_text(ranked("demo", ["NoName", "B", "C", "D"]))
    (tmp_path / "twice").write_text(ranked("four", ["NoName", "NoName", "E", "F"]))
    for number in range(3):
        (tmp_path / f"nameless{number}").write_text(xml("three").replace('ten="350,', f'ten="35{number},', 1))
    report = stats(tmp_path, player="NoName")
    assert report.counts["games"] == 1 and report.skipped.listed[0].startswith("twice: two seats are called")
    assert not stats(tmp_path).query.player.startswith("Seat")
    assert stats(tmp_path / "nameless0").query == Query(seat=0, players=3)


@pytest.mark.parametrize(
    ("options", "places"),
    [
        ("--since 2024/2", [1, 0, 0, 0]),
        ("--until 2024-01", [0, 0, 1, 0]),
        ("--since 20240101 --until 2024年1月1日", [0, 0, 1, 0]),
        ("--until 2023", [0, 0, 0, 0]),
        ("--last 1", [1, 0, 0, 0]),
        ("--room 特上卓 --length 東風戦", [1, 0, 0, 0]),
        ("--length south", [0, 0, 1, 0]),
    ],
)
def test_filters_as_typed(options, places, folder, cli_json):
    assert cli_json("stats", folder, "--players", 4, *options.split())["places"] == places


def test_two_players_or_two_periods_side_by_side(folder):
    for split in ("1", "2024-02"):
        report = stats(folder, split=split)
        assert (report.places, report.beside.figures["mean_place"].value) == ((1, 0, 0, 0), 3)
    assert stats(folder, versus="b").beside.figures["mean_place"].value == 4


def test_the_settings_say_who_and_where(folder, cli_json):
    (cache_dir().parent / "config.toml").write_text(f"player = 'b'\nlogs = ['{folder}']")
    assert cli_json("stats")["places"] == [0, 0, 0, 1]
    assert cli_json("stats", "demo")["seat"] == 0


def test_no_cell_of_the_csv_is_a_formula(tmp_path, cli):
    (tmp_path / "=cmd").write_text(ranked("four", ["B", "%3D1%2B1,%22", "C", "D"]).replace(",14,-48.6", ",-14,-48.6"))
    (row,) = csv.DictReader(io.StringIO(cli("stats", tmp_path, "--player", '=1+1,"', "--csv")[1]))
    assert (row["player"], row["score"], row["place"], row["rank_points"]) == ("'=1+1,\"", "-1400", "4", "-135")


def test_a_real_gap_is_found_and_luck_seldom_is():
    generator, usual = random.Random(1), {f"rate{number}": rate(20_000, 100_000) for number in range(40)}

    def lucky():
        return {name: rate(sum(generator.random() < 0.2 for _ in range(300)), 300) for name in usual}

    assert sum(bool(gaps(lucky(), usual)) for _ in range(60)) <= 7
    assert [gap.figure for gap in gaps(usual | {"rate7": rate(90, 300)}, usual)] == ["rate7"]


def test_too_few_games_claim_nothing(folder, cli):
    out = cli("stats", folder, "--last", 1, "--split", 1)[1]
    assert "the last four-player game" in out and "too few games to look for gaps" in out and "Stable" not in out


def test_numbered_bots_are_nobody_and_a_day_has_no_time(tmp_path):
    ref = "240102-00000000-0000-4000-8000-00000000000a"
    (tmp_path / "game").write_text(json.dumps(tenhou_json(game()) | {"name": list("0123"), "ref": ref}))
    (tmp_path / "links").write_text("https://tenhou.net/0/?log=2024010203gm-00a9-0000-0123abcd\n" * 2)
    report = stats(tmp_path)
    assert (report.query.player, report.games[0].date) == (None, "2024-01-02")
    assert "holds Tenhou links" in report.skipped.listed[0]


def seen_by(seat, log):
    """As mjai, with the other seats' tiles hidden."""
    records = list(map(json.loads, mjai_lines(log).splitlines()))
    for record in records:
        if record["type"] == "start_kyoku":
            record["tehais"] = [hand if at == seat else ["?"] * 13 for at, hand in enumerate(record["tehais"])]
        elif record["type"] == "tsumo" and record["actor"] != seat:
            record["pai"] = "?"
    return "\n".join(map(json.dumps, records))


def excerpt(start, stop, **more):
    record = tenhou_json(game())
    return json.dumps({"name": record["name"], "rule": record["rule"], "log": record["log"][start:stop], **more})


def own_hand_only():
    """The first round as its dealer would enter it at the table."""
    deal, *events = game().rounds[0]
    own = [event for event in events if isinstance(event, Draw | Discard) and event.seat == 0]
    steps = [f"j{event.tile}" if isinstance(event, Draw) else str(event.tile) for event in own]
    return dump_table(Timeline.fresh(TENHOU).extend(["".join(map(str, deal.hands[0])), *steps[:12]]).with_result("a"))


@pytest.mark.parametrize(
    "part",
    [lambda: excerpt(3, 5), lambda: excerpt(8, 9), lambda: seen_by(2, game()), own_hand_only],
    ids=["two rounds", "the last round", "one seat's view", "a saved table"],
)
def test_a_part_of_a_game_is_no_other_game(part, tmp_path):
    (tmp_path / "part").write_text(part())
    (tmp_path / "whole").write_text(mjai_lines(game()))
    (tmp_path / "another").write_text(xml("demo"))
    report = stats(tmp_path, seat=0)
    assert (report.counts["games"], report.counts["rounds"], report.duplicates) == (2, 9 + 13, 1)
    assert str(tmp_path / "whole") in [one.source for one in report.games]


def test_parts_of_a_game_count_once_without_the_whole(tmp_path):
    ref = "2024010100gm-00a9-0000-00000001"
    parts = {"a": seen_by(1, game()), "b": seen_by(2, game()), "c": excerpt(1, 3, ref=ref), "d": excerpt(5, 7, ref=ref)}
    for name, text in parts.items():
        (tmp_path / name).write_text(text)
    assert (stats(tmp_path, seat=0).counts["games"], stats(tmp_path, seat=0).duplicates) == (1, 3)
    for view in "ab":
        (tmp_path / view).unlink()
    assert stats(tmp_path, seat=0).counts["games"] == 1


def score_sheet(*results):
    timeline = Timeline.fresh(TENHOU)
    for result in results:
        timeline = timeline.with_result(result)
    return dump_table(timeline)


def test_rounds_entered_as_results_alone_count_for_what_they_tell(tmp_path):
    (tmp_path / "a").write_text(score_sheet("jl120rj", "kj39", "-j", "jl320"))
    (tmp_path / "b").write_text(score_sheet("jl120rj", "kl39"))
    report = stats(tmp_path)
    assert [report.counts[name] for name in ("games", "rounds", "wins", "deal_ins", "riichi")] == [2, 6, 3, 1, 2]
    assert (report.places, report.figures["tenpai_at_draws"].value) == ((1, 0, 0, 0), 1)
    assert report.figures["mean_paid"].value == 3900 + 300
    assert not {"call_rate", "dama_win_share", "mean_win_turn", "first_riichi_share"} & report.figures.keys()


@pytest.mark.parametrize("command", [["stats"], ["review"], ["rank", "--logs"]])
def test_a_player_of_the_settings_who_is_in_no_game_gets_nobody_elses_figures(command, folder, cli):
    (cache_dir().parent / "config.toml").write_text("player = 'Mee'")
    code, out, err = cli(*command, folder)
    assert (code, out) == (2, "") and "'Mee'" in err and "'Me'" in err


def test_saved_tables_are_the_players_own_under_any_name(tmp_path):
    (tmp_path / "a").write_text(score_sheet("jl120"))
    assert stats(tmp_path, usual="Me").counts["wins"] == 1
