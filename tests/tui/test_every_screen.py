"""What must hold on all seven screens."""

import os
from random import Random

import pytest

from mjtui.render.look import LOOKS
from mjtui.tui.tabs import TABS
from tests.tui.driver import playing

KEY_COUNT = int(os.environ.get("MJTUI_RANDOM_KEYS", 300))
SEED = int(os.environ.get("MJTUI_RANDOM_SEED", 1))
OPENINGS = {
    "hand": ["hand 23406m345p468s77z8s"],
    "table": ["enter 23406m345p468s77z3p9m9m"],
    "review": ["open demo"],
    "stats": ["open demo"],
    "wall": ["open demo"],
    "south4": [],
    "rank": [],
}
NAMED = ["up", "down", "left", "right", "enter", "tab", "backspace", "escape", "delete", "pagedown", "pageup", "home"]
CONTROL = [f"ctrl+{letter}" for letter in "eglnortyzk"]
CHARACTERS = "0123456789mpsz.rhjklocdgtvqw<>=,;-+/*%()[]?$# HKL東５\x1b"
ARGUMENTS = ["", "0", "3", "-1", "1e9", "S", "5m", "tenhou3", "mcr", "S4-1", "[/]", "demo", "25 25 25 25", "x" * 300]
SIZES = [(80, 24), (80, 23), (120, 40), (60, 20), (20, 6), (200, 60)]


def random_keys(random, page):
    if random.random() < 0.1:
        return [
            "escape",
            ":",
            *f"{random.choice(page.every_command()).name} {random.choice(ARGUMENTS)}",
            "enter",
            "escape",
        ]
    if random.random() < 0.3:
        return [random.choice("1234567890"), random.choice("mpsz")]
    return [random.choice(random.choice([NAMED, NAMED, CONTROL, CHARACTERS, CHARACTERS]))]


@pytest.mark.parametrize("screen", TABS)
async def test_fuzz_random_keys_clicks_and_sizes_never_crash(screen, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # reports are saved in the working folder
    random = Random(f"{screen} {SEED}")
    async with playing(screen, look=random.choice(list(LOOKS.values())), commands=OPENINGS[screen]) as player:
        await player.finish()
        for _ in range(KEY_COUNT // 10):
            for _ in range(10):
                for key in random_keys(random, player.app.page):
                    player.post(key)
            await player.click(random.randrange(80), random.randrange(1, 24), random.choice([1, 3]))
            if random.random() < 0.2:
                await player.pilot.resize_terminal(*random.choice(SIZES))
            if random.random() < 0.3:
                await player.burst("escape", "escape", TABS[screen].key)
            assert "internal error" not in player.screen
            assert "\x1b" not in player.screen


@pytest.mark.parametrize("screen", TABS)
async def test_help_lists_every_command_and_the_ascii_look_sends_only_ascii(screen):
    async with playing(screen, size=(120, 100), look=LOOKS["ascii"], commands=OPENINGS[screen]) as player:
        await player.finish()
        assert player.screen.isascii()
        names = [command.name for command in player.app.page.every_command()]
        await player.press("?")
        assert all(f":{name}" in player.screen for name in names)
