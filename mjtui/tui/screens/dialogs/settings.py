"""The rules and the look, for the whole app."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from mjtui.render.look import LOOKS
from mjtui.tui.screens.dialogs.menu import Menu, Option
from mjtui.tui.widgets.prompt import Prompt

_LOOKS = {
    "full": "ivory tiles on green felt, for 256 colours or more",
    "ansi": "outlined tiles in the terminal's own colours",
    "mono": "no colour",
    "ascii": "no special characters; cures boxes that come out too wide",
}


class SettingsScreen(Menu):
    def __init__(self) -> None:
        super().__init__("Settings")

    def first_state(self) -> int:
        return list(self.app.config.rule_sets).index(self.app.config.rules.name)

    def options(self) -> Sequence[Option]:
        app = self.app
        rules = (
            (
                self._row("Rules", one.title, one == app.config.rules, f"{one.players} players"),
                partial(app.choose_rules, one),
            )
            for one in app.config.rule_sets.values()
        )
        looks = (
            (self._row("Look", name, name == app.look.name, _LOOKS[name]), partial(app.choose_look, name))
            for name in LOOKS
        )
        return [*rules, *looks]

    def own_prompt(self) -> Prompt:
        return Prompt(note="What you choose here is kept until you change that line of config.toml.")

    def _row(self, kind: str, title: str, chosen: bool, note: str) -> Text:
        look = self.app.look
        name = (
            f"({'*' if chosen else ' '}) {title}".ljust(23 if kind == "Rules" else 11),
            look.accent if chosen else "",
        )
        return Text.assemble((f"{kind:<7}", look.muted), name, (note, look.muted))
