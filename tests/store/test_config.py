import pytest

from mjtui.core.errors import SettingsError
from mjtui.store.config import load_config, parse_config
from mjtui.tui.keymap import check_keys


def test_a_house_rule_set_derives_from_a_preset(home, cli_json):
    text = '\ufeffrules = "Club"\r\n[house.club]\r\nbase = "wrc2025"\r\nkiriage = false\r\n'
    (home / "config.toml").write_bytes(text.encode())
    hand = ("score", "234567m234p45688s", "--win", "4s", "--riichi", "--dora", "6m")
    assert not load_config().rules.red_fives
    assert cli_json(*hand)["points"] == 7700
    assert cli_json(*hand, "--rules", "wrc2025")["points"] == 8000


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('rule = "tenhou"', "unknown key 'rule'"),
        ('look = "neon"', "no look called 'neon'"),
        ("[house.club]\nkiriag = true", "'kiriag' is not a switch"),
        ('[house.club]\nkiriage = "yes"', "kiriage must be true or false"),
        ("[house.tenhou]", "new name"),
        ("[keys]\nundo = 1", "keys.undo must be text"),
        ("version = 2", "version 1 only"),
        ("rules = ", "line 1|end of document"),
    ],
)
def test_a_fault_in_the_config_is_named(home, text, named):
    (home / "config.toml").write_text(text)
    with pytest.raises(SettingsError, match=named):
        load_config()


@pytest.mark.parametrize("name", ["hand.udno", "udno", "hnad.undo"])
def test_a_command_that_does_not_exist_is_named_in_a_notice(name):
    assert f"'{name}'" in check_keys({name: "x", "undo": "f1"})


def test_an_unknown_key_is_refused():
    with pytest.raises(SettingsError, match="ctl"):
        check_keys({"undo": "ctl+u"})


@pytest.mark.parametrize(
    ("keys", "named"), [({"undo": "f1", "quit": "f1"}, "hand.quit"), ({"hand.new": "m"}, "typing")]
)
def test_a_key_given_twice_or_needed_for_typing_is_refused(keys, named):
    with pytest.raises(SettingsError, match=named):
        check_keys(keys)
    assert not check_keys({"hand.new": "ctrl+z"})


@pytest.mark.parametrize("logs", ["~/replays", ["~/replays"]])
def test_the_player_and_their_replays_are_said_once(logs):
    config = parse_config({"player": "Aki", "logs": logs})
    assert (config.player, config.logs) == ("Aki", ("~/replays",))
