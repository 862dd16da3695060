import re

import pytest
from textual.widgets import Tabs

from mjtui import api
from mjtui.core.rules import HONG_KONG, MAJSOUL, MCR, SICHUAN
from mjtui.render.look import LOOKS, MONO
from mjtui.render.text import printed
from mjtui.store.config import Config
from mjtui.tui.screens.hand import screen as hand_screen
from scripts.pilot import playing
from tests.hands import seeded_hands

pytestmark = pytest.mark.usefixtures("shared_worker")

HAND = "23406m345p468s77z8s"


def words(player):
    """The screen as running text, whatever the line breaks."""
    return " ".join(re.sub("[│▁-█]", " ", player.screen).split())


async def test_the_answer_comes_with_the_last_key_and_the_search_follows():
    async with playing() as player:
        await player.press(*HAND[:5])
        assert "!" not in player.screen
        await player.type(HAND[5:])
        assert "1-shanten" in player.screen
        await player.finish()
        assert "Playing alone: riichi" in player.screen
        assert "..." not in player.screen


async def test_figures_of_the_last_hand_never_show_for_the_next():
    async with playing() as player:
        await player.play([HAND])
        screen = player.app.screen
        screen.typed("backspace")
        assert screen.hand.findings.order and not screen.work.stages


def advised(hand, **options):
    return api.advise(hand=hand, **options)["discards"][0]["tile"]


async def test_the_pointer_is_the_advice_and_neither_it_nor_a_row_ever_moves():
    async with playing(commands=["dora 3p"]) as player:
        screen, shown, advice = player.app.screen, [], advised(HAND, dora="3p")
        screen.watch(screen, "hand", lambda hand: shown.append(hand) if screen.sheet.text == HAND else None)
        await player.play([HAND])
        assert {str(hand.picked) for hand in shown} == {"None", advice}
        assert len({tuple(row.tile for row in hand.findings.order) for hand in shown}) == 1
        assert re.search(r"> \w\w +best ", player.screen) and "South seat   turn 6" in player.screen
        assert "12 draws" in player.screen
        await player.play(["ctrl+o"])
        assert str(screen.hand.picked) == advice and "by EV alone" in player.screen
        await player.burst("ctrl+n", *":dora 3p", "enter", *HAND, "enter")
        assert [str(tile) for tile in screen.sheet.discards] == [advice]


async def test_hand_weighs_each_discard_as_advise_does_whether_or_not_the_turn_is_set():
    async with playing() as player:
        for hand, turn in zip(seeded_hands(3), ({}, {"turn": 1}, {"turn": 12}), strict=True):
            await player.paste(hand)
            await player.burst(
                *(key for number in turn.values() for key in (*f":turn {number}", "enter")), "down", "up"
            )
            shown, expected = player.app.screen.hand, api.advise(hand=hand, **turn)["discards"]
            assert str(shown.picked) == expected[0]["tile"]
            worths = [option.estimate.worth for option in shown.findings.decision.discards]
            assert worths == pytest.approx([row["outcome"]["worth"] for row in expected])


async def test_the_deal_in_the_top_line_is_the_one_advised_for_and_goes_to_a_new_table():
    async with playing(commands=["round S4"]) as player:
        await player.play([HAND])
        worths = [option.estimate.worth for option in player.app.screen.hand.findings.decision.discards]
        expected = api.advise(hand=HAND, round="S4")["discards"]
        assert worths == pytest.approx([row["outcome"]["worth"] for row in expected])
        await player.play(["ctrl+t"])
        view = player.app.screen.timeline.view
        assert (view.round_wind, view.dealer, view.wind_of(view.seat)) == (1, 3, 1)


async def test_straight_after_a_call_neither_a_swap_call_nor_a_kan_is_advised():
    async with playing() as player:
        for hand, call, barred in (("234m567p22s456s77z", "chi 345s", "6s"), ("234m567p278s1777z", "pon 7z", "7z")):
            await player.paste(hand)
            await player.play([f":{call}"])
            options = player.app.screen.hand.findings.decision.options
            assert all(one.move.discards and str(one.move.tiles[0]) != barred for one in options)
        await player.finish()
        assert re.search(r"Rd +- .* - +- +-\s*│", player.screen)
        await player.play(["1z", "9m"])
        assert "kan" in {one.move.verb for one in player.app.screen.hand.findings.decision.options}


async def test_advice_that_is_no_discard_stands_above_the_discards():
    async with playing(commands=["rules tenhou3"]) as player:
        await player.play(["19m123456p23468s4z"])
        assert "Pull the north. If you discard instead," in player.screen


async def test_enter_throws_nothing_while_no_tile_is_marked(monkeypatch):
    monkeypatch.setattr(hand_screen, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(hand_screen.HandScreen, "start_work", lambda _: None)
    async with playing() as player:
        await player.burst(*HAND, "enter")
        assert "no tile is marked yet" in player.screen and not player.app.screen.sheet.discards
        await player.burst("ctrl+n", *"1239m55p78s", "enter")
        assert [str(tile) for tile in player.app.screen.sheet.discards] == ["9m"]


async def test_cut_draw_undo_redo_and_restart():
    async with playing() as player:
        await player.burst(*HAND, *"4s", *"7s")
        assert "tenpai" in player.screen
        assert "1 seen" in player.screen
        await player.press("ctrl+z", "ctrl+z")
        assert HAND in player.screen
        await player.press("ctrl+y", "ctrl+y")
    async with playing() as player:
        assert "23406m345p688s77z7s" in player.screen
        assert "1 seen" in player.screen


@pytest.mark.parametrize(("keys", "thrown"), [("7z", "7z"), ("Rd", "7z"), ("5m", "0m"), (".", "8s")])
async def test_any_tile_is_thrown_in_two_keys(keys, thrown):
    async with playing() as player:
        await player.type(HAND + keys)
        assert [str(tile) for tile in player.app.screen.sheet.discards] == [thrown]


async def test_a_burst_does_what_slow_typing_does():
    keys = [*HAND, "enter", *"5m", "backspace", "s", "enter", "ctrl+d", *"3p", "enter", "ctrl+z", "@"]
    sheets = []
    for send in ("press", "burst"):
        async with playing(commands=["hand ", "seat S"]) as player:
            await getattr(player, send)(*keys)
            sheets.append(player.app.screen.sheet)
    assert sheets[0] == sheets[1]
    assert len(sheets[0].discards) == 2


@pytest.mark.parametrize(
    ("typed", "hand"),
    [
        ("234m345mr456p678s22p", "233440m22456p678s"),
        ("123m456p789s Ea Ea Rd Rd", "123m456p789s1177z"),
        ("123w456p789s1122z", None),
        ("123m456p1b2b3b1122z", None),
        (HAND + "9p", None),
    ],
)
async def test_typing_a_hand_gives_that_hand_or_a_refusal(typed, hand):
    async with playing() as player:
        await player.type(typed)
        sheet = player.app.screen.sheet
        assert (sheet.text, sheet.riichi, sheet.seat_wind) == (typed, False, 1)
        assert str(sheet.position.hand) == hand if hand else "! column" in player.screen


@pytest.mark.parametrize(
    ("typed", "message"), [("11111m", "fifth 1m"), ("123m8z", "column 5"), ("1m(135m0)", "column 3")]
)
async def test_bad_input_gets_one_line_and_stays(typed, message):
    async with playing() as player:
        await player.type(typed)
        assert f"> {typed}" in player.screen
        assert message in player.screen


async def test_a_paste_replaces_the_hand_and_a_huge_one_changes_nothing():
    async with playing(commands=["dora 3p"]) as player:
        await player.type("19m")
        await player.paste("123456789m 1123p\r\n")
        await player.paste("1m" * 50_000)
        assert "tenpai" in player.screen and "dora 4p" in player.screen
        assert "100,000 characters" in player.screen


async def test_the_next_hand_inherits_no_riichi_tsumo_or_dora_even_after_a_restart():
    async with playing(commands=["dora 3p", "seat W"]) as player:
        await player.type("234567m234p5688s4s*!")
    async with playing() as player:
        await player.paste(HAND)
        sheet = player.app.screen.sheet
        assert (sheet.riichi, sheet.flags, sheet.indicators, sheet.seat_wind) == (False, frozenset(), (), 2)
        await player.burst("ctrl+z", "ctrl+u", *"12m")
        assert not player.app.screen.sheet.riichi


async def test_a_whole_hand_shows_ron_and_tsumo_and_a_draw_is_a_tsumo():
    async with playing() as player:
        await player.play(["123m456p789s22z45s6s"])
        assert re.search(r"Ron.*Tsumo.*\n.*no yaku +1,\d00", player.screen)
        await player.play(["ctrl+n", "234567m234p56887s", ":cut 7s", "4s"])
        assert "Tsumo on 4s" in player.screen and re.search(r"furiten +2,700", player.screen)


async def test_a_row_that_cannot_win_says_so():
    async with playing(size=(120, 40)) as player:
        await player.play(["123m789p4599s1p(p3z3)"])
        assert re.search(r" 1p +\S+ +no yaku", player.screen)


async def test_a_second_ctrl_n_moves_on_to_the_next_round_and_seat():
    async with playing() as player:
        await player.press("ctrl+n")
        assert "East 1   South seat" in player.screen
    async with playing() as player:
        await player.burst(*HAND, "ctrl+n")
        assert "East 1   South seat" in player.screen
        await player.burst("ctrl+n", ">", ">", ">")
        assert "South 1   South seat" in player.screen


async def test_useful_tiles_are_listed_whole_or_else_counted():
    async with playing() as player:
        await player.play(["1347m2259p348s15z6p"])
        assert not re.search(r"\+\d\d|…", player.screen) and re.search(r"\d\d +2\d kinds", player.screen)
        await player.play(["ctrl+n", ":dora 9p", "1134m12577s3667z8p"])
        assert re.search(r"E(ast )?1 .*seat +turn 6 +dora 1p", player.screen)


async def test_thirteen_tiles_list_the_calls_that_help():
    async with playing() as player:
        await player.play(["234m567p3488s77z1z"])
        assert re.search(r"pon Rd.*red dragon", player.screen)


async def test_the_palette_and_the_text_follow_each_other():
    async with playing() as player:
        await player.press("tab", "enter", "right", "enter", "down", "enter", "delete")
        assert player.app.screen.sheet.text == "12m"
        await player.click(*player.find("7p"))
        assert "> 12m7p" in player.screen


async def test_the_mouse_plays_a_hand_to_its_win():
    async def add(*names):
        for name in names:
            await player.click(*player.find(f" {name}", below=17))

    async with playing() as player:
        await add(*["1p", "2p", "3p", "4m", "6m", "7p", "8p", "9p", "2s", "3s", "Ea", "Ea", "Wh"])
        await player.click(*player.find("South seat"))
        await player.click(10, 1)
        assert "West seat" in player.screen and "13 tiles" in player.screen
        await player.click(*player.find("chi", below=17))
        await add("5m")
        await player.finish()
        await player.click(*player.find("Wh"))
        assert player.app.screen.sheet.text == "123789p23s11z(456m1)" and "1 seen" in player.screen
        await add("9s")
        await player.finish()
        await player.click(*player.find("9s", below=8))
        await add("1s")
        await player.finish()
        assert "complete" in player.screen and "2 seen" in player.screen
        await player.click(*player.find("^z undo"))
        assert "complete" not in player.screen


async def test_a_chi_that_could_make_two_runs_asks_which():
    async with playing() as player:
        await player.type("12346m789p23s115z")
        await player.command("chi 5m")
        await player.press("down", "enter")
        assert player.app.screen.sheet.text.endswith("(456m1)")


async def test_the_first_start_asks_for_the_game_and_typing_skips_that(home):
    async with playing() as player:
        await player.press("k")
        assert "Hong Kong" in player.screen and "Which game" not in player.screen
    async with playing() as player:
        assert "Hong Kong" in player.screen and "Which game" not in player.screen


JAPANESE = re.compile(
    r"\b(riichi|dora|ura|furiten|tenpai|shanten|tsumo|ron|chi|pon|kan|yaku|han|fu|honba|ippatsu|rinshan|chankan)\b"
    r"|red five|\b0[mps]\b|索",
    re.IGNORECASE,
)


@pytest.mark.parametrize("rules", [HONG_KONG, MCR, SICHUAN], ids=lambda rules: rules.name)
async def test_chinese_rules_show_no_riichi_term_and_a_legal_example(rules, home):
    (home / "state").mkdir()
    async with playing(config=Config(rules), size=(120, 40)) as player:
        example, seen = re.search(r"Type a hand +(\S+)", player.screen)[1], [player.screen]
        for steps in ([example], ["enter"], ["ctrl+n", "123456789m2355p"], ["4p"], ["!"]):
            await player.play(steps)
            seen.append(player.screen)
            assert player.app.screen.sheet.position and "! " not in player.screen.splitlines()[-3]
        await player.press("?")
        for page in player.app.screen.pages.values():
            seen += (line.plain for line in printed(page, MONO, 120))
        assert not JAPANESE.findall("\n".join(seen))
        await player.burst("escape", *":dora 3p", "enter")
        assert "rules have no" in player.screen


@pytest.mark.parametrize("look", LOOKS)
async def test_each_look_survives_resizing(look):
    async with playing(look=look) as player:
        await player.type(HAND)
        for size, wide in (((120, 40), True), ((40, 12), False), ((80, 24), False)):
            await player.pilot.resize_terminal(*size)
            await player.settle()
            assert "1-shanten" in player.screen
            assert ("Unseen tiles" in player.screen) == wide
            assert player.screen.isascii() or look != "ascii"


async def test_help_commands_and_quitting():
    async with playing() as player:
        await player.type(HAND + "?")
        await player.press("right", "right")
        assert "riichi" in player.screen and player.app.screen.query_one(Tabs).active_tab.label_text == "Yaku"
        await player.press("escape")
        await player.command("nonsense")
        assert "no command 'nonsense'" in player.screen and ": nonsense" in player.screen
        await player.press("ctrl+q")
    assert player.app.return_code == 0


async def test_rules_chosen_on_the_screen_outlast_the_configs():
    async with playing(commands=["rules mleague"]):
        pass
    async with playing(config=Config(MAJSOUL)) as player:
        assert "M.League" in player.screen


async def test_a_corrupt_state_file_is_set_aside_with_a_message(home):
    (home / "state").mkdir()
    (home / "state" / "hand.json").write_text('{"version": 1, "text"')
    async with playing() as player:
        assert "cannot use hand.json" in player.screen
    assert (home / "state" / "hand.json.unread").exists()


async def test_a_failed_save_hides_no_message_and_is_tried_again(home, monkeypatch):
    monkeypatch.setattr("mjtui.tui.app.RETRY_SECONDS", 0.01)
    (home / "state").write_text("a file where the folder should be")
    async with playing() as player:
        await player.type(HAND)
        await player.command("nonsense")
        assert all(said in player.screen for said in ("cannot save hand.json", "no command", "1-shanten"))
        (home / "state").unlink()
        while player.app.unsaved:
            await player.pilot.pause(0.01)
        assert HAND in (home / "state" / "hand.json").read_text()


async def test_the_panels_of_a_complete_hand_describe_no_discard_until_one_is_picked():
    async with playing(size=(120, 40), commands=["hand 234567m234p5688s4s"]) as player:
        await player.finish()
        unseen = player.screen.partition("Unseen tiles")[2]
        assert "The hand is complete" in player.screen and not re.search(r"\+\d", unseen)
        assert "tenpai" not in player.screen.lower() and "Needs" not in player.screen
        await player.press("down")
        assert "The hand is complete" not in player.screen and "Needs" in player.screen
        assert re.search(r"\+\d", player.screen.partition("Unseen tiles")[2])


async def test_riichi_ends_with_a_discard_that_breaks_tenpai():
    async with playing() as player:
        await player.type("123m456p789s1122z*5m.")
        assert player.app.screen.sheet.riichi
        await player.type("5m1m")
        assert "riichi is off" in player.screen and not player.app.screen.sheet.riichi


async def test_under_chinese_official_rules_the_pointer_plays_for_eight_fan(home):
    (home / "state").mkdir()
    async with playing(config=Config(MCR)) as player:
        await player.paste("W1 W2 W3 W5 W5 W6 W7 W8 B4 B6 T3 T7 T9 J1")
        await player.finish()
        assert "Playing for mixed straight 花龙: needs 5p 8s." in player.screen
        assert re.search(r"> 中 +1 +1 +8 +5p 8s", player.screen)
        await player.press("enter", "f3")
        assert "Table is for riichi rules only" in player.screen


async def test_a_complete_shape_short_of_eight_fan_is_told_what_to_throw(cli):
    hand = "234m456p789s23s99m4s"
    assert all(words in cli("hand", hand, "--rules", "mcr")[1] for words in ("needs 8", "Playing for"))
    async with playing(config=Config(MCR)) as player:
        await player.paste(hand)
        await player.finish()
        assert "needs 8" in player.screen and "Playing for" in player.screen


async def test_every_wait_has_its_price_in_view():
    async with playing(commands=["hand 23m123789p11789s5z"]) as player:
        await player.finish()
        assert re.search(r"A ron pays [\d,]+ on 1m \(.*junchan\), [\d,]+ on 4m", words(player))


async def test_the_panels_are_named_before_there_is_a_hand():
    async with playing(size=(120, 40)) as player:
        await player.finish()
        assert "─ Why ─" in player.screen and "─ Next draw ─" in player.screen
