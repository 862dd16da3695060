import re
from dataclasses import replace

import pytest
from textual.widgets import Tabs

from mjtui.analysis.discards import discard_table
from mjtui.analysis.reach import legal
from mjtui.core.errors import SettingsError
from mjtui.core.rules import HONG_KONG, MCR, PRESETS, TENHOU
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import PLAIN, kinds_in
from mjtui.render.look import FULL
from mjtui.render.small_tiles import TileSize, meld_runs
from mjtui.store import practice as store
from mjtui.store.config import Config
from mjtui.store.mistakes import add_mistakes, load_mistakes
from mjtui.store.practice import load_records, save_answers
from mjtui.study.practice.decision import Problem
from mjtui.study.practice.efficiency import Efficiency
from mjtui.study.practice.mistakes import Mistake
from mjtui.study.practice.record import Answered
from mjtui.study.south4.needs import need_for
from scripts.pilot import playing
from tests.render.test_teach import JAPANESE

pytestmark = pytest.mark.usefixtures("shared_worker")

CARD = 10
"""The first line under the hand."""


def question(player):
    return player.app.screen.state.run.question


def best(player):
    return next(row for row in discard_table(question(player)) if not row.dead).tile


def best_next(player):
    run = player.app.screen.state.run
    return next(row for row in discard_table(run.drill.ask(run.following)) if not row.dead).tile


def shown_hand(player):
    return sorted(player.app.screen.hand.rack.tiles)


async def click_on(player, text, below=0):
    assert text in player.screen, player.screen
    await player.click(*player.find(text, below))


async def test_a_deal_is_played_to_tenpai_by_keys_and_each_discard_is_explained():
    async with playing("practice", commands=["seed 7"]) as player:
        await player.type("1m")
        assert "Not quite. Cutting We leaves more useful tiles than cutting 1m: 98 against" in player.screen
        assert "cutting No or 1p." in player.screen and "turn 1" in player.screen
        assert shown_hand(player) == sorted(Efficiency(TENHOU).ask("7").hand.concealed)
        while player.app.screen.state.run.following:
            await player.burst("enter", *best_next(player).label)
            assert "Right." in player.screen
        turns = question(player).turn
        assert f"after {turns} discards: {turns - 1} of {turns} were right" in player.screen
        await player.press("right")
        assert "You threw 1m" in player.screen and "Not quite." in player.screen
        assert shown_hand(player) == sorted(Efficiency(TENHOU).ask("7").hand.concealed)
        await player.press("enter")
        assert "you missed this one before" in player.screen and "turn 1" in player.screen
        await player.press(*["left"] * 2, "enter")  # from the draw to the last of the sorted tiles
        await player.press("enter")
        assert "seed 8" in player.screen


async def test_three_questions_of_each_drill_by_mouse_alone():
    async with playing("hand") as player:
        await click_on(player, "Practice")
        await player.command("seed 1")
        for _ in range(3):
            if player.app.screen.state.run.answered:
                await click_on(player, "[Next]")
            await click_on(player, f" {best(player).label} ", below=5)
        assert "3 of 3 right" in player.screen
        await click_on(player, "Waits")
        await player.command("seed 1")
        for _ in range(3):
            for kind in kinds_in(waits(question(player).hand, TENHOU)):
                await click_on(player, PLAIN[kind].label, CARD)
            await click_on(player, "[Check]")
            await click_on(player, "[Next]")
        assert "3 of 3 right" in player.screen
        await click_on(player, "Scoring")
        await player.command("seed 1")
        for _ in range(3):
            for meld in meld_runs(question(player).position.hand.melds, FULL, TileSize.WIDE):
                assert meld.names.plain.strip() in player.screen
            await click_on(player, f"[{question(player).score.payment}]", CARD)
            await click_on(player, "[Next]")
        assert "3 of 3 right" in player.screen


async def test_withheld_answers_give_nothing_away():
    async with playing("practice", commands=["answers later", "seed 7"]) as player:
        await player.type("1m")
        assert "turn 2" in player.screen and not re.search("Not quite|beats|of 1 right", player.screen)


async def test_by_points_an_answer_waits_for_the_search():
    async with playing("practice", commands=["suits 2", "honours off", "grade points", "seed 3"]) as player:
        await player.type(".")
        await player.finish()
        assert "Points" in player.screen and "turn 1" in player.screen


async def test_the_search_for_8_fan_is_left_to_the_worker_even_for_a_resumed_deal(monkeypatch):
    monkeypatch.setattr(legal, "_Search", None)  # in this process alone
    async with playing("practice", config=Config(MCR), commands=["seed 895563"]) as player:
        for answer in (".", "7z"):
            await player.type(answer)
            await player.finish()
            assert "With 8 fan" in player.screen
            await player.press("enter")
        before = player.screen
        assert "turn 3" in before
    async with playing("practice", config=Config(MCR)) as player:
        await player.finish()
        assert player.screen == before and len(player.app.screen.state.run.marks) == 2


async def test_a_slip_is_refused_and_not_marked():
    async with playing("practice", commands=["seed 7"]) as player:
        await player.type("3m")
        assert "there is no 3m in the hand" in player.screen and not load_records()
        await player.command("scoring")
        await player.burst("enter")
        assert "give an answer first" in player.screen
        await player.burst(*"1234", "enter")
        assert "> 1234" in player.screen and not load_records()


@pytest.mark.parametrize("rules", [TENHOU, MCR], ids=["tenhou", "mcr"])
async def test_every_question_opens_in_hand(rules):
    async with playing("practice", config=Config(rules), commands=["seed 5"]) as player:
        for _ in range(2):
            await player.play([".", "enter"])
        for drill in ("efficiency", "waits", "scoring"):
            await player.command(drill)
            if drill != "efficiency":
                await player.command("seed 5")
            asked = question(player)
            await player.press("ctrl+t")
            is_first_discard = (rules, drill) == (TENHOU, "scoring")  # a closed hand of 14 on turn 1
            wanted = replace(getattr(asked, "position", asked), double_riichi=is_first_discard)
            assert player.app.screen.sheet.position == wanted
            assert drill != "scoring" or player.app.screen.sheet.win == asked.win
            await player.press("f9")


async def test_the_place_and_the_record_outlive_the_app():
    async with playing("practice", commands=["suits 2", "seed 7"]) as player:
        await player.burst(".", "enter", ".", "enter")
        before = player.screen
    async with playing("practice") as player:
        assert player.screen == before
        await player.command("waits")
    async with playing("practice") as player:
        assert player.app.screen.query_one(Tabs).active_tab.label_text == "Waits"


async def test_an_answer_that_could_not_be_saved_is_saved_with_the_next(monkeypatch):
    def full(*_):
        raise SettingsError("cannot save drills.json")

    async with playing("practice", commands=["seed 7"]) as player:
        with monkeypatch.context() as patch:
            patch.setattr(store, "save_state", full)
            await player.type(".")
            assert "cannot save" in player.screen
        await player.burst("enter", ".")
    assert [record.tried for record in load_records().values()] == [2]


async def test_the_options_are_in_a_menu():
    async with playing("practice") as player:
        await player.press("ctrl+o")
        await click_on(player, "Tenhou 3p")
        assert player.app.screen.state.rules.players == 3
        await click_on(player, "3 suits")
        assert all(tile.kind >= 9 for tile in question(player).hand.concealed)


@pytest.mark.parametrize("name", ["mcr", "sichuan"])
async def test_chinese_rules_get_no_japanese_word(name):
    async with playing("practice", config=Config(PRESETS[name]), commands=["seed 4"]) as player:
        shown = player.screen
        for step in (".", "\t", "1p\n", "\t", "8\n"):
            await player.burst(*({"\t": "tab", "\n": "enter"}.get(key, key) for key in step))
            await player.finish()
            shown += player.screen
        assert not JAPANESE.findall(shown)


async def test_unscored_rules_say_why():
    async with playing("practice", config=Config(HONG_KONG), commands=["scoring"]) as player:
        assert "Hong Kong rules are not scored" in player.screen


async def test_the_last_round_drill_hints_grades_and_shares_its_record_with_another_instance():
    async with playing("play.calculator", commands=["quiz", "level normal", "seed 7"]) as player:
        asked = question(player)
        situation = asked.situation
        right = need_for(situation.standings, situation.seat, asked.payer, situation.goal).ordinary.value
        await player.burst(*"plenty", "enter")
        assert "write 3/30" in player.screen and not load_records()
        save_answers([Answered("last-round tenhou normal", "1", right=True)])
        await player.burst("escape", *right.name, "enter")
        assert "Right." in player.screen and "cheapest ron" in player.screen
        await player.burst("enter", *"yakuman", "enter")
        assert "more than you need" in player.screen
        await player.press("escape")
        assert player.app.current_mode == "play.calculator"
    async with playing("practice") as player:
        assert "2 of 3 right, streak 0 (best 2), 1 to ask again" in player.screen and "cheapest tsumo" in player.screen


async def test_the_mistakes_drill_says_where_its_questions_come_from():
    async with playing("practice.mistakes") as player:
        await player.burst("enter", "right", "1", "m", "ctrl+n", "ctrl+t")
        assert "open a game in Review" in player.screen and not load_records()


async def test_a_missed_position_is_stored_as_itself_and_a_lost_mistake_is_left_out(tmp_path):
    add_mistakes([Mistake("game 1.2.3.call", str(tmp_path / "gone"), 0, 0, "tenhou", "pass")])
    async with playing("practice.calls") as player:
        await player.finish()
        assert "a stored question is left out" in player.screen and not load_mistakes()
        await player.play([":seed 1"])
        assert "Calls  Riichi  Last round  My mistakes" in player.screen and "Behind" not in player.screen
        problem = player.app.screen.work.latest(Problem)
        await player.burst(*next(one for one in problem.answers if not problem.mark(one).right), "enter")
        assert "Not quite." in player.screen and "Behind" in player.screen
        assert list(load_records()["calls tenhou"].missed) == [problem.key]
        await player.play(["enter"])
        asked = player.app.screen.work.latest(Problem)
    async with playing("practice") as player:
        await player.finish()
        assert player.app.screen.state.run.key == asked.key and player.app.screen.board.view == asked.view


async def test_a_drill_mixes_in_only_the_mistakes_of_its_table_size():
    ladders = ("tenhou 4d tokujou", "tenhou3 4d tokujou")
    add_mistakes(Mistake(f"{ladder} 1.2.3.call", "demo", 0, 0, ladder, "call") for ladder in ladders)
    async with playing("practice.calls") as player:
        assert [one.ladder for one in player.app.screen.state.run.drill.own] == [ladders[0]]


async def test_chinese_rules_are_not_offered_defence_calls_or_riichi():
    async with playing("practice.scoring") as player:
        await player.press("tab")
        assert player.app.current_mode == "practice.defence"
        await player.burst("f12", "left", "escape")
        assert not player.app.config.rules.scored and player.app.current_mode == "practice.efficiency"
    async with playing("practice", config=Config(MCR), commands=["scoring"]) as player:
        assert "Scoring  Last round" in player.screen
        await player.press("tab")
        await player.command("defence")
        assert player.app.current_mode != "practice.defence"
