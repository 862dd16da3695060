import json
import shlex
import subprocess
import sys

import pytest

from mjtui import __version__
from mjtui.analysis.discards import analyse
from mjtui.cli.parser import SHELLS, SUMMARIES, build_parser, load_subcommand
from mjtui.cli.run import run


def mjtui(*arguments, stdin="", flags=()):
    command = [sys.executable, *flags, "-m", "mjtui", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, encoding="utf-8", check=False)


def test_hand_prints_the_discards_widest_first(cli):
    code, out, _ = cli("hand", "23406m", "345p", "4688s77z")
    lines = out.splitlines()
    assert (code, lines[0]) == (0, "23406m345p4688s77z  1-shanten")
    assert lines[3][2:].split()[0] == "8s" and lines[3][2:].split()[2:4] == ["1", "19"]


def test_json_keeps_waits_that_are_all_gone(cli_json):
    found = cli_json("hand", "123456789m1123p", "--seen", "11p")
    assert (found["version"], found["shanten"], found["accepts"]) == (1, 0, {"1p": 0, "4p": 4})


def test_a_batch_answers_every_line_and_goes_on_past_bad_ones():
    good = '{"hand": "1123p"}'
    lines = ["\ufeff" + good, "{", "[]", '{"hand": 5}', '{"hand": "1p", "sen": "2p"}', "[" * 100_000, "x" * 1_100_000]
    done = mjtui("hand", "--batch", stdin="\r\n".join([*lines, "", good]))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert ["error" in answer for answer in answers] == [False, *[True] * 6, False]
    assert "'sen'" in answers[4]["error"]
    assert (done.returncode, done.stderr) == (0, "")


def test_a_subcommand_loads_neither_textual_nor_numpy():
    imported = mjtui("hand", "1123p", "--json", flags=("-X", "importtime")).stderr
    assert "xiangting" in imported
    assert "textual" not in imported
    assert "numpy" not in imported


def test_without_a_terminal_the_app_points_to_the_subcommands():
    done = mjtui()
    assert done.returncode == 2
    assert "needs a terminal" in done.stderr
    assert "mjtui --help" in done.stderr


def test_version():
    assert mjtui("--version").stdout == f"mjtui {__version__}\n"


@pytest.mark.parametrize("arguments", [["hand", "\x1b[31m1m"], ["hand"], ["hnad"], ["hand", "1m", "--rules", "x"]])
def test_bad_input_is_one_plain_line_and_exit_2(cli, arguments):
    code, out, err = cli(*arguments)
    assert (code, out) == (2, "")
    assert err.removesuffix("\n").isprintable()


@pytest.mark.parametrize("name", SUMMARIES)
def test_the_help_examples_are_valid_command_lines(name):
    for example in load_subcommand(name).examples:
        words = shlex.split(example.partition("  ")[0].partition(" > ")[0].partition(" | ")[0])
        assert build_parser([name]).parse_args(words).subcommand == name


@pytest.mark.parametrize("shell", SHELLS)
def test_completion_knows_subcommands_and_options(cli, shell):
    script = cli("--completion", shell)[1]
    assert all(word in script for word in (*SUMMARIES, "double-riichi", "wrc2025"))


@pytest.mark.parametrize("typed", ["-1,200", "-1.2k", "-1200"])
def test_a_negative_score_is_no_option(cli_json, typed):
    answer = cli_json("south4", "47400", "24900", typed, "28900", "--seat", "W")
    assert answer == cli_json("south4", "47400 24900 -1200 28900", "--seat", "W")


def test_open_takes_the_winds_and_the_discards_along():
    sheet = run(
        ["hand", "123m456p789s1145s", "--seat", "W", "--seen", "1z", "--discards", "3s", "--open"]
    ).opening.sheet
    assert (sheet.seat_wind, len(sheet.seen), analyse(sheet.position).best.furiten) == (2, 1, True)


def test_chinese_arguments_are_read_in_an_ascii_locale(cli_json):
    as_python_gets_them = [word.encode().decode("ascii", "surrogateescape") for word in ("123万东", "国标")]
    answer = cli_json("hand", as_python_gets_them[0], "--rules", as_python_gets_them[1])
    assert answer["hand"] == "123m1z" and "plays_for" in answer


def test_a_wait_that_has_8_fan_only_on_a_discard_can_win(cli, cli_json):
    melded_hand = ("hand", "[123m][456p][789m][222s]5s", "--rules", "mcr")
    answer = cli_json(*melded_hand)
    assert (answer["no_yaku"], answer["cannot_win"]) == (False, [])
    assert "cannot win" not in cli(*melded_hand)[1]


def test_the_plan_of_a_ready_hand_names_its_other_waits(cli):
    assert "needs 1s. It can also win on 4s." in cli("hand", "123m456p789s23s55m", "--rules", "mcr")[1]
    assert "also win" not in cli("hand", "234m456p789s23s99m", "--rules", "mcr", "--seen", "444s")[1]


def test_one_tile_is_not_called_tiles(cli):
    assert "1 tile beside 1 claimed set" in cli("hand", "[345m]1p")[2]
