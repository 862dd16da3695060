"""What the screen's three modes have in common."""

import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.geometry import Size
from textual.widget import Widget

from mjtui.core.rules import Rules
from mjtui.study.south4.situations import MAX_NUMBER
from mjtui.study.south4.typed import MAX_TEXT
from mjtui.tui.commands import Command
from mjtui.tui.line import Line
from mjtui.tui.page import Prompt
from mjtui.tui.widgets.panel import Sheet, scrolled

if TYPE_CHECKING:
    from mjtui.tui.screens.south4.page import South4Page


def any_number() -> int:
    return random.randint(1, MAX_NUMBER)


class Mode:
    """Each has its own rules, its own typed line, and one panel that scrolls."""

    TITLE: ClassVar[str]

    def __init__(self, page: "South4Page") -> None:
        self.page, self.look = page, page.look
        self.line = Line()
        self.top = 0

    @property
    def rules(self) -> Rules:
        raise NotImplementedError

    def set_rules(self, rules: Rules) -> None:
        raise NotImplementedError

    def compose(self) -> Iterator[Widget]:
        raise NotImplementedError

    def commands(self) -> Sequence[Command]:
        raise NotImplementedError

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def press(self, key: str) -> None:
        self.line = Line() if key == "escape" else self.line.press(key, MAX_TEXT)

    def scroll(self, lines: int) -> None:
        self.top = max(self.top + lines, 0)

    def scrolled(self, sheet: Sheet, room: Size) -> Sheet:
        sheet, self.top = scrolled(sheet, self.top, room)
        return sheet
