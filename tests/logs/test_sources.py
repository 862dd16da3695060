"""Folders, archives, patterns, and files with more or less than one game."""

import json
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from mjtui.core.errors import LogError
from mjtui.logs import open_log, parse_log
from mjtui.logs.detect import read_games
from mjtui.logs.source import find_files
from tests.logs.games import FORMS, game, play, saved, tenhou_json


def names_in(source):
    return [str(one) if isinstance(one, LogError) else Path(one.path).name for one in find_files(str(source))]


@pytest.mark.parametrize("form", FORMS[:-1])
def test_two_games_in_one_file_stay_two(form, tmp_path):
    path = tmp_path / "both"
    path.write_bytes(saved(form) + b"\n" + saved(form, "demo"))
    first = open_log(str(path))
    assert play(first) == play(game()) and first.final_scores == game().final_scores
    assert first.problems == ("the file holds 2 games and this is the first: open the next as both#2",)
    assert play(open_log(f"{path}#2")) == play(game("demo"))
    assert [log.problems for _, log in read_games(str(path))] == [(), ()]
    with pytest.raises(LogError, match="no game 3"):
        open_log(f"{path}#3")


def test_linked_folders_are_followed_once(tmp_path):
    for name in ("games", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "elsewhere" / "one").touch()
    for name, target in {"link": "elsewhere", "again": "elsewhere", "loop": "games", "lost": "gone"}.items():
        (tmp_path / "games" / name).symlink_to(tmp_path / target)
    assert names_in(tmp_path / "games") == ["one", "lost: no such file or directory"]


def test_folders_nest_past_pythons_recursion_limit(tmp_path):
    folders = [tmp_path.joinpath(*"d" * depth) for depth in range(1, 1101)]
    for folder in folders:
        folder.mkdir()
    (folders[-1] / "deep").touch()
    try:
        assert names_in(folders[0]) == ["deep"]
    finally:
        (folders[-1] / "deep").unlink()
        for folder in reversed(folders):
            folder.rmdir()


def test_a_pattern_that_the_shell_left_alone(tmp_path):
    for name in ("[a].mjlog", "b.xml", "c.xml"):
        (tmp_path / name).write_bytes(saved("xml"))
    assert names_in(tmp_path / "*.xml") == ["b.xml", "c.xml"]
    assert open_log(str(tmp_path / "*.mjlog")).rounds == game().rounds


def test_a_zip_archive_is_a_folder(tmp_path):
    path = tmp_path / "games.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("2024/one.xml", saved("xml"))
        archive.writestr("__MACOSX/._one.xml", b"junk")
        archive.writestr("two.json", saved("mjai", "demo"))
    assert names_in(tmp_path) == ["one.xml", "two.json"]
    assert open_log(f"{path}/2024/one.xml").rounds == game().rounds
    for source, cause in ((path, r"several games: name one, such as .*/2024/one\.xml"), (path / "x", "no such file")):
        with pytest.raises(LogError, match=cause):
            open_log(str(source))
    (tmp_path / "cut.zip").write_bytes(path.read_bytes()[:-40])
    with pytest.raises(LogError, match=r"cut\.zip: the zip archive is damaged"):
        open_log(str(tmp_path / "cut.zip"))


def test_a_round_a_file_is_joined_in_the_order_of_play(tmp_path):
    record, folder = tenhou_json(game()), tmp_path / "rounds"
    folder.mkdir()
    for number, hand in enumerate([*record["log"], record["log"][3]]):
        (folder / f"{-number}.json").write_text(json.dumps(record | {"log": [hand]}))
    log = open_log(str(folder))
    assert (play(log), log.final_scores, log.problems) == (play(game()), game().final_scores, ())
    (folder / "-8.json").unlink()
    assert open_log(str(folder)).final_scores is None


@pytest.mark.parametrize("ending", [[{"type": "end_game"}], []])
def test_a_last_win_without_its_payment_places_nobody(ending):
    *records, win, _, _ = map(json.loads, saved("mjai").splitlines())
    log = parse_log(json.dumps([*records, {key: win[key] for key in ("type", "actor", "target")}, *ending]).encode())
    assert log.final_scores is None and "does not record what was paid" in log.problems[-1]


def test_every_member_of_an_archive_is_read_however_it_is_named(tmp_path):
    path = tmp_path / "games.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name in ("./a.xml", "/b.xml", "../c.xml", "old//d.xml", "a.xml", "./.hidden"):
            archive.writestr(name, saved("xml"))
    assert names_in(path) == ["a.xml", "a.xml (2)", "b.xml", "c.xml", "d.xml"]
    assert all(open_log(file.path).rounds == game().rounds for file in find_files(str(path)))


@pytest.mark.parametrize("packing", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_member_costs_only_itself(packing, tmp_path):
    path = tmp_path / "games.zip"
    with zipfile.ZipFile(path, "w", packing) as archive:
        archive.writestr("a.xml", saved("xml"))
        archive.writestr("b.xml", saved("xml"))
    data = bytearray(path.read_bytes())
    data[60:90] = bytes(range(30))
    path.write_bytes(data)
    (_, damaged), (_, whole) = (found for file in find_files(str(path)) for found in read_games(file.path))
    assert isinstance(damaged, LogError) and whole.rounds == game().rounds


@pytest.mark.parametrize("packing", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_small_member_is_not_unpacked_past_the_limit(packing, tmp_path, monkeypatch):
    monkeypatch.setattr("mjtui.logs.source.MAX_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / "games.zip", "w", packing) as archive:
        archive.writestr("huge", bytes(40_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(LogError, match="the limit for one game"):
            open_log(str(tmp_path / "games.zip" / "huge"))
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()
