"""The bottom of every screen: any message, the line being typed, and the footer."""

from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.text import Text
from textual import getters
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.reactive import reactive, var
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Footer, Static

from mjtui.render.fitting import shortened
from mjtui.tui.app import Workbench
from mjtui.tui.line import Line
from mjtui.tui.widgets.readout import strip_of


@dataclass(frozen=True)
class Prompt:
    """Without a `line` there is no caret, only the note."""

    line: Line | None = None
    note: Text | str = ""
    label: str = ">"
    fault: int | None = None
    """The index of a character to point at."""
    problem: str = ""
    """What is wrong with the line, shown for as long as it lasts."""
    above: Text = field(default_factory=Text)


class TileEntry(Widget):
    """Where tiles, and anything else, are typed. It draws the screen's line: a focused Input would reorder keys."""

    app = getters.app(Workbench)
    prompt: reactive[Prompt] = reactive(Prompt)

    def on_mount(self) -> None:
        self.auto_links = False
        self.watch(self.app, "look", lambda: self.mutate_reactive(TileEntry.prompt), init=False)

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        line, note = self._typed(width), Text.assemble(self.prompt.note, " ", style=self.app.look.muted)
        if (spare := width - line.cell_len - note.cell_len) > 0:
            line = Text.assemble(line, " " * spare, note)
        return strip_of(shortened(line, width), self, width)

    def _typed(self, width: int) -> Text:
        """The label and the line with its cursor, scrolled so that the cursor shows."""
        prompt, look = self.prompt, self.app.look
        if prompt.line is None:
            return Text()
        text, cursor = prompt.line.text + " ", prompt.line.cursor
        room = max(width - len(prompt.label) - 4, 4)
        first = max(cursor - room, 0)
        while cell_len(text[first:cursor]) > room:
            first += 1
        shown = Text(text[first : first + room + 1])
        if prompt.fault is not None and prompt.fault >= first:
            shown.stylize(f"underline {look.bad}", prompt.fault - first, prompt.fault - first + 1)
        shown.stylize("reverse", cursor - first, cursor - first + 1)
        return Text.assemble((f" {prompt.label} ", look.accent), shown)


class Notice(Static):
    """Messages, laid over the pane above the prompt. None hides another."""

    app = getters.app(Workbench)
    prompt: var[Prompt] = var(Prompt)
    _said = Text()

    def on_mount(self) -> None:
        for name in ("news", "unsaved"):
            self.watch(self.app, name, self.watch_prompt)

    def watch_prompt(self) -> None:
        problems = (*dict.fromkeys(f"{why}; trying again" for why in self.app.unsaved.values()), self.prompt.problem)
        warnings = (Text(f"! {problem}", self.app.look.bad) for problem in problems if problem)
        said = Text("\n").join(filter(None, (*warnings, self.app.news, self.prompt.above)))
        if said != self._said:
            self._said, self.display = said, bool(said)
            self.update(said)


class PromptBar(Vertical):
    BLANK = True
    app = getters.app(Workbench)
    prompt: var[Prompt] = var(Prompt)

    def compose(self) -> ComposeResult:
        yield Notice().data_bind(PromptBar.prompt)
        yield TileEntry().data_bind(PromptBar.prompt)

    def on_mount(self) -> None:
        self.app.once_painted(self, self._add_footer)  # its keys would come after the first frame anyway

    async def _add_footer(self) -> None:
        await self.mount(Footer(show_command_palette=False, compact=True))
        self.screen.refresh_bindings()
