import pytest

from mjtui.core.rules import MAJSOUL
from mjtui.render.look import LOOKS
from mjtui.store.config import Config
from tests.tui.driver import playing

HAND = "23406m345p468s77z8s"


async def test_the_answer_comes_with_the_last_key_and_the_search_follows():
    async with playing() as player:
        await player.press(*HAND[:5])
        assert "!" not in player.screen
        await player.press(*HAND[5:])
        assert "1-shanten" in player.screen
        assert "> 8s" in player.screen
        await player.finish()
        assert "Win, EV: riichi" in player.screen
        assert "..." not in player.screen


async def test_figures_of_the_last_hand_never_show_for_the_next():
    async with playing() as player:
        await player.type(HAND)
        await player.finish()
        player.app.press("backspace")
        assert player.app.page.rows
        assert player.app.page._slow().outlook is None


async def test_cut_draw_undo_redo_and_restart():
    async with playing() as player:
        await player.burst(*HAND, "down", "enter", *"7s")
        assert "tenpai" in player.screen
        assert "1 seen" in player.screen
        await player.press("ctrl+z", "ctrl+z")
        assert HAND in player.screen
        await player.press("ctrl+y", "ctrl+y")
    async with playing() as player:
        assert "23406m345p688s77z7s" in player.screen
        assert "1 seen" in player.screen


async def test_a_burst_does_what_slow_typing_does():
    keys = [*HAND, "down", "enter", *"5m", "backspace", "s", "enter", "d", *"3p", "enter", "ctrl+z", "w"]
    sheets = []
    for send in ("press", "burst"):
        async with playing(commands=["new", "seat S"]) as player:
            await getattr(player, send)(*keys)
            sheets.append(player.app.page.sheet)
    assert sheets[0] == sheets[1]
    assert len(sheets[0].discards) == 2


@pytest.mark.parametrize(
    ("typed", "message"), [("11111m", "fifth 1m"), ("123m8z", "column 5"), ("1m(135m0)", "column 3")]
)
async def test_bad_input_gets_one_line_and_stays(typed, message):
    async with playing() as player:
        await player.type(typed)
        assert f"> {typed}" in player.screen
        assert message in player.screen


async def test_a_paste_replaces_the_hand_and_a_huge_one_changes_nothing():
    async with playing() as player:
        await player.type("19m")
        await player.paste("123456789m 1123p\r\n")
        await player.paste("1m" * 50_000)
        assert "tenpai" in player.screen
        assert "100,000 characters" in player.screen


async def test_the_palette_and_the_text_follow_each_other():
    async with playing() as player:
        await player.press("tab", "enter", "right", "enter", "down", "enter", "delete")
        assert player.app.page.sheet.text == "12m"
        await player.click(*player.find("7p"))
        assert "> 12m7p" in player.screen


async def test_a_complete_hand_shows_its_score_but_not_under_chinese_rules():
    async with playing() as player:
        await player.type("234567m234p5688s4srt")
        await player.finish()
        assert "complete" in player.screen
        assert "5,200 points" in player.screen
        await player.command("rules hk")
        await player.finish()
        assert "points" not in player.screen


@pytest.mark.parametrize("look", LOOKS)
async def test_each_look_survives_resizing(look):
    async with playing(look=LOOKS[look]) as player:
        await player.type(HAND)
        for size, wide in (((120, 40), True), ((40, 12), False), ((80, 24), False)):
            await player.pilot.resize_terminal(*size)
            await player.burst()
            assert "1-shanten" in player.screen
            assert ("Unseen tiles" in player.screen) == wide
            assert player.screen.isascii() or look != "ascii"


async def test_help_commands_configured_keys_and_quitting():
    async with playing(config=Config(keys={"hand.new": "f9"})) as player:
        await player.type(HAND + "?")
        assert "useful draws still needed" in player.screen
        await player.press("escape")
        await player.command("nonsense")
        assert "no command 'nonsense'" in player.screen
        await player.press("escape", "f9")
        assert "Type a hand" in player.screen
        await player.press("ctrl+q")
    assert player.app.return_code == 0


async def test_the_screen_follows_the_configs_rules_until_others_are_chosen():
    async with playing() as player:
        await player.type(HAND)
    async with playing(config=Config(MAJSOUL)) as player:
        assert "Mahjong Soul" in player.screen
        await player.command("rules mleague")
    async with playing() as player:
        assert "M.League" in player.screen


async def test_a_corrupt_state_file_is_set_aside_with_a_message(home):
    (home / "state").mkdir()
    (home / "state" / "hand.json").write_text('{"version": 1, "text"')
    async with playing() as player:
        assert "cannot use hand.json" in player.screen
    assert (home / "state" / "hand.json.unread").exists()


async def test_a_home_that_cannot_be_written_costs_a_message_not_the_hand(home):
    (home / "state").write_text("a file where the folder should be")
    async with playing() as player:
        await player.type(HAND)
        assert "cannot save hand.json" in player.screen
        assert "1-shanten" in player.screen
