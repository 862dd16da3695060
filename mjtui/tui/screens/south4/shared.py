"""What the tab's three screens have in common. They share one state file, each writing only its own keys."""

import random
from collections.abc import Iterable, Mapping
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.reactive import var

from mjtui.core.numbers import MAX_TEXT, parse_whole
from mjtui.core.rules import Rules
from mjtui.launch import OpenDrill, OpenQuiz
from mjtui.render.text import clickable
from mjtui.store.state import update_state
from mjtui.study.south4.situations import MAX_NUMBER
from mjtui.study.south4.typed import check_scored
from mjtui.tui.commands import PAGING, command
from mjtui.tui.line import Line
from mjtui.tui.screens.base import EVERYWHERE, TabScreen
from mjtui.tui.widgets.readout import Readout
from mjtui.tui.widgets.tab_bar import PageTabs

State = TypeVar("State")
Stage = TypeVar("Stage")
Opening = TypeVar("Opening")

MODES = {"calculator": "Calculator", "quiz": "Quiz", "play": "Play it out"}


def any_number() -> int:
    return random.randint(1, MAX_NUMBER)


class RulesTitle(Readout[Rules]):
    def draw(self, rules: Rules) -> Iterable[RenderableType]:
        yield Text(" " * (self.room.width - cell_len(rules.title))) + clickable(
            rules.title, "screen.rules", self.look.muted
        )


class South4Screen(TabScreen[State, Stage, Opening], Generic[State, Stage, Opening]):
    NAME = "south4"
    CSS_PATH = "south4.tcss"
    MODE: ClassVar[str]
    TERMS = (
        ("3/30", "3 han 30 fu. Every figure is the hand's own value, before honba and sticks"),
        ("700/1300, 2000 all", "a tsumo: from each non-dealer and from the dealer, or from everyone"),
        ("→", "play goes on: the dealer repeats, or nobody has the target score and the game is extended"),
        ("end", "the cheapest win that reaches the place and also ends the game"),
        ("!", "a score falls below zero, which ends the game"),
        ("^", "ura dora or ippatsu would make it enough"),
        ("=2nd, tie", "a shared place, under rules that do not break ties by seat"),
        ("24900 or 24.9", "a score. Type all of them at once in the order of the form, the dealer's last"),
        ("climb, hold, escape", "in play: a last round in which to gain a place, keep a lead, or get out of last"),
        ("east, hanchan", "in play: a whole game. :play hanchan 4821 deals the same game to everybody"),
        ("3p, 3p*", "in play: cut 3p, or declare riichi with it"),
        ("pon, chi 46p, kan", "in play: calls. Also ron, tsumo, pass, north, and abort for nine terminals"),
    )
    SHARED: ClassVar[list[BindingType]] = [
        command("mode", "go to the next of the three", "tab", "mode"),
        command("calculator", "what the scores take", run="app.show('south4.calculator')"),
        command("quiz [NUMBER]", "practise the arithmetic; a number is always the same table"),
        command("play [GAME]", "climb, hold, escape, east or hanchan; a number is always the same deal"),
        command("rules [NAME]", "this screen's rule set; alone, the next one", "ctrl+r"),
        *PAGING,
        *EVERYWHERE,
    ]

    shown_rules: var[Rules | None] = var(None)

    @property
    def rules(self) -> Rules:
        raise NotImplementedError

    def set_rules(self, rules: Rules) -> None:
        raise NotImplementedError

    def mode_bar(self) -> Horizontal:
        tabs = PageTabs(
            {title: f"app.show('south4.{mode}')" for mode, title in MODES.items()}, [*MODES].index(self.MODE)
        )
        return Horizontal(tabs, RulesTitle(classes="-line").data_bind(value=South4Screen.shown_rules), classes="pages")

    def derive(self) -> None:
        self.shown_rules = self.rules

    def on_screen_resume(self) -> None:
        with self.app.reporting():
            self.write({})

    def write(self, data: Mapping[str, object]) -> None:
        update_state(self.NAME, lambda kept: {**kept, **data, **({"mode": self.MODE} if self.is_current else {})})

    def typed(self, key: str) -> None:
        self.line = Line() if key == "escape" else self.line.press(key, MAX_TEXT)

    def pasted(self, text: str) -> None:
        self.line = self.line.insert(text, MAX_TEXT)

    async def action_mode(self) -> None:
        modes = list(MODES)
        await self.app.show(f"south4.{modes[(modes.index(self.MODE) + 1) % len(modes)]}")

    async def action_quiz(self, number: str = "") -> None:
        await self.app.open(OpenQuiz(parse_whole(number, "a table's number", 1, MAX_NUMBER) if number else None))

    async def action_play(self, text: str = "") -> None:
        await self.app.open(OpenDrill(text))

    def action_rules(self, name: str = "") -> None:
        config = self.app.config
        self.set_rules(check_scored(config.find_rules(name)) if name else config.rules_after(self.rules, scored=True))
