"""Ctrl+P: the command palette.

Textual's own takes focus and searches in the background, so keys that arrive in one write would overtake its results.
"""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.fuzzy import Matcher
from textual.reactive import var

from mjtui.core.errors import MjtuiError, quoted
from mjtui.core.text import folded
from mjtui.tui.commands import Command, command, pair
from mjtui.tui.line import Line
from mjtui.tui.screens.base import EVERYWHERE, BaseScreen, Dialog
from mjtui.tui.widgets.pick_list import PickList, Picks
from mjtui.tui.widgets.prompt import Prompt, PromptBar
from mjtui.tui.widgets.tab_bar import TabBar

MAX_QUERY = 60


@dataclass(frozen=True, eq=False)
class Searching:
    matches: list[Command]
    picked: int = 0


def search(commands: list[Command], text: str) -> list[Command]:
    """Those whose names match, the closest first, and then those whose help holds the text."""
    query = folded(text).strip().removeprefix(":")
    if not query:
        return commands
    score = Matcher(query).match
    found = [one for one in commands if score(one.name) or query in one.tooltip.lower()]
    return sorted(found, key=lambda one: (one.name != query, -score(one.name)))


class CommandSearch(Dialog[Searching, None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("pick", ("up", "the row above", "up"), ("down", "the row below", "down"), "move"),
        *pair("", ("less", "a page up", "pageup"), ("more", "a page down", "pagedown"), "leap"),
        command("choose", "run the picked command", "enter", "run"),
        command("close", "go back", "escape", "close"),
        EVERYWHERE[-1],
    ]

    picks: var[Picks] = var(Picks)

    def __init__(self, about: BaseScreen[Any, Any]) -> None:
        super().__init__()
        self._about, self._offered = about, about.commands_in_force()

    def first_state(self) -> Searching:
        return Searching(self._offered)

    def compose(self) -> ComposeResult:
        yield TabBar()
        yield PickList().entitled("Commands").data_bind(CommandSearch.picks)
        yield PromptBar().data_bind(CommandSearch.prompt)

    def derive(self) -> None:
        muted = self.app.look.muted
        rows = [Text.assemble(f"{one.usage:<22} ", (one.tooltip, muted)) for one in self.state.matches]
        self.picks = Picks(rows, self.state.picked) if rows else Picks(footnote="no command matches")

    def own_prompt(self) -> Prompt:
        return Prompt(self.line, "" if self.line.text else "type to search the commands")

    def claims(self, key: str) -> bool:
        return len(key) == 1

    def typed(self, key: str) -> None:
        self._search(self.line.press(key, MAX_QUERY))

    def pasted(self, text: str) -> None:
        self._search(self.line.insert(text, MAX_QUERY))

    def _search(self, line: Line) -> None:
        if line.text != self.line.text:
            self.state = Searching(search(self._offered, line.text))
        self.line = line

    def action_move(self, step: int) -> None:
        last = len(self.state.matches) - 1
        self.state = replace(self.state, picked=max(min(self.state.picked + step, last), 0))

    def action_leap(self, step: int) -> None:
        self.action_move(step * self.query_one(PickList).size.height)

    async def action_choose(self) -> None:
        await self.action_close()
        if not self.state.matches:
            raise MjtuiError(f"no command matches {quoted(self.line.text)}")
        await self._about.run_action(self.state.matches[self.state.picked].action)

    async def on_option_list_option_selected(self, event: PickList.OptionSelected) -> None:
        self.action_move(event.option_index - self.state.picked)
        await self.run_action("choose")
