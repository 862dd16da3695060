"""`?`: the keys, commands and terms of the page underneath."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size

from mjtui.render.text import fit, wrap
from mjtui.tui.commands import Command, key_label
from mjtui.tui.page import Page
from mjtui.tui.widgets.panel import Sheet, scrolled

if TYPE_CHECKING:
    from mjtui.tui.app import Workbench

_PAGE = 15


class ReadingPage(Page):
    """An overlay of text that scrolls. Subclasses give `sheet`."""

    def __init__(self, workbench: "Workbench") -> None:
        super().__init__(workbench)
        self._top = 0

    def sheet(self, width: int) -> Sheet:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.panel(self._draw, id="reading")

    def commands(self) -> Sequence[Command]:
        return (
            Command("up", "scroll up", lambda: self._scroll(-1), "up", hint="scroll"),
            Command("down", "scroll down", lambda: self._scroll(1), "down", hint="scroll"),
            Command("more", "a page down", lambda: self._scroll(_PAGE), " ", hint="more"),
            Command("close", "go back", self.workbench.close_overlay, "enter", hint="close"),
        )

    def claims(self, key: str) -> bool:
        return key == "?"

    def press(self, key: str) -> None:
        if key in ("pageup", "pagedown"):
            self._scroll(_PAGE if key == "pagedown" else -_PAGE)
        elif key in ("escape", "q", "?", "backspace"):
            self.workbench.close_overlay()

    def _scroll(self, lines: int) -> None:
        self._top = max(self._top + lines, 0)

    def _draw(self, room: Size) -> Sheet:
        sheet, self._top = scrolled(self.sheet(room.width), self._top, room)
        return sheet


class HelpPage(ReadingPage):
    def __init__(self, workbench: "Workbench", about: Page) -> None:
        super().__init__(workbench)
        self._sections = {
            "Keys and commands": _usages(workbench.with_keys(about.every_command(), about.NAME)),
            "Everywhere": _usages(workbench.with_keys(workbench.global_commands)),
        }
        if about.TERMS:
            self._sections = {"Typing and terms": list(about.TERMS), **self._sections}

    def sheet(self, width: int) -> Sheet:
        lines: list[Text] = []
        for title, entries in self._sections.items():
            indent = min(max((len(term) for term, _ in entries), default=0), 28) + 2
            lines.append(Text(title, "bold underline"))
            for term, meaning in entries:
                if len(term) >= indent:
                    lines.append(Text(term, self.look.accent))
                for index, part in enumerate(wrap(meaning, width - indent)):
                    lead = term if index == 0 and len(term) < indent else ""
                    lines.append(Text.assemble(fit(Text(lead, self.look.accent), indent), part))
            lines.append(Text())
        return Sheet(lines[:-1], "Help")


def _usages(commands: Iterable[Command]) -> list[tuple[str, str]]:
    return [(f"{key_label(one.key):<6} :{one.name} {one.argument}".rstrip(), one.help) for one in commands]
