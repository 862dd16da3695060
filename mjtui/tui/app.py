"""The app: one synchronous key handler in front of the pages.

Textual's bindings and Input are not used, because between them they reorder keys that arrive in
one write, which is what a stalled SSH link delivers.
"""

import gc
import time
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Container
from textual.geometry import Offset, Size
from textual.theme import Theme

from mjtui.core.errors import MjtuiError, printable
from mjtui.render.look import Look
from mjtui.render.text import fit, wrap
from mjtui.store.config import Config
from mjtui.tui import bars
from mjtui.tui.commands import Command, command_hints, matching, run_line
from mjtui.tui.line import Line
from mjtui.tui.page import Page, Prompt, Work
from mjtui.tui.paint import Painter
from mjtui.tui.screens.help import HelpPage
from mjtui.tui.tabs import TABS
from mjtui.tui.widgets.panel import Panel, Sheet
from mjtui.worker import Finished, Job, Worker

MAX_COMMAND_LENGTH = 100_000  # room for a seed, or a link that carries a whole game

FELT = Theme(
    "felt",
    primary="#f2cf66",
    background="#10191b",
    surface="#10191b",
    panel="#1a282b",
    foreground="#e3e8e4",
    variables={"felt": "#14423a"},
)
# Enter arrives as a line feed before the terminal is set up, and Backspace has two codes.
_KEY_ALIASES = {"ctrl+j": "enter", "ctrl+h": "backspace"}


class Workbench(App[None]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-tiny"), (76, "-narrow"), (120, "-wide")]  # noqa: RUF012
    # tmux's status line takes a row from a terminal of 24.
    VERTICAL_BREAKPOINTS = [(0, "-short"), (23, "-low"), (34, "-tall")]  # noqa: RUF012

    def __init__(self, look: Look, config: Config, screen: str = "hand", commands: Sequence[str] = ()) -> None:
        # Decided here, not by the theme: NO_COLOR otherwise paints black on black.
        super().__init__(ansi_color=not look.inks)
        self.register_theme(FELT)
        self.theme = "felt" if look.inks else "ansi-dark"
        self.animation_level = "none"
        self.look, self.config = look, config
        self.global_commands = (
            *(
                Command(tab.name, f"the {tab.title} screen", partial(self.show, tab.name), tab.key)
                for tab in TABS.values()
            ),
            Command("help", "keys, commands and terms", self._show_help, "?", hint="help"),
            Command("quit", "leave; everything is saved", self.exit, "ctrl+q", hint="quit"),
        )
        self._pages: dict[str, Page] = {}
        self._overlays: list[Page] = []
        self._tab = screen
        self._first_commands = commands
        self._command_line: Line | None = None
        self._message = Text()
        self._has_focus = True
        self._settling = False
        self._worker: Worker | None = None
        self._running_work = Work()
        self._stage = Container(id="pages")
        self._key_bar = Panel(self._draw_keys, look, id="keys", framed=False)

    # What pages may ask of the app

    @property
    def page(self) -> Page:
        """The page in front."""
        return self._overlays[-1] if self._overlays else self.tab_page(self._tab)

    def tab_page(self, name: str) -> Page:
        if name not in self._pages:
            self._pages[name] = TABS[name].page_class()(self)
        return self._pages[name]

    def show(self, name: str) -> None:
        """Bring a tab to the front."""
        self._overlays.clear()
        self._tab = name
        self.page.entered()

    def send(self, parcel: object, name: str) -> None:
        """Hand something to another tab, and go there unless it is refused."""
        self.tab_page(name).take(parcel)
        self.show(name)

    def open_overlay(self, page: Page) -> None:
        self._overlays.append(page)
        page.entered()

    def close_overlay(self) -> None:
        self._overlays.pop()

    def ask(self, command_line: str) -> None:
        """Open the `:` line with this much typed."""
        self._command_line = Line.of(command_line)

    def say(self, message: str) -> None:
        """One line of news, shown until the next key."""
        self._message = Text(printable(message), self.look.accent)

    def warn(self, message: str) -> None:
        self._message = Text(f"! {printable(message)}", self.look.bad)

    def act(self, action: Callable[[], object]) -> None:
        """Change some state, showing any refusal in one line, and bring the screen up to date."""
        try:
            action()
        except MjtuiError as error:
            self.warn(str(error))
        self.settle_soon()

    def settle_soon(self) -> None:
        """Save, start work and redraw, once the keys that have already arrived are dealt with."""
        if not self._settling:
            self._settling = self.call_later(self._settle)

    def with_keys(self, commands: Iterable[Command], screen: str = "") -> list[Command]:
        """The commands, with the keys that the config gives them."""
        keys = self.config.keys
        if not keys:
            return list(commands)
        return [replace(one, key=keys.get(f"{screen}.{one.name}", keys.get(one.name, one.key))) for one in commands]

    # Input

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            key = event.character if event.is_printable and event.character else event.key
            self._take_input(partial(self.press, _KEY_ALIASES.get(key, key)))
        elif isinstance(event, events.Paste):
            self._take_input(partial(self._paste, event.text))
        elif isinstance(event, events.MouseDown):
            self._take_input(partial(self._click, event.screen_offset, event.button))
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self._take_input(partial(self.press, "up" if isinstance(event, events.MouseScrollUp) else "down"))
        elif isinstance(event, events.AppFocus | events.AppBlur):
            self._has_focus = isinstance(event, events.AppFocus)
            self.settle_soon()
        elif not isinstance(event, events.MouseEvent):
            await super().on_event(event)

    def _take_input(self, action: Callable[[], None]) -> None:
        self._message, self._has_focus = Text(), True
        self.act(action)

    def _commands(self) -> list[Command]:
        return self.with_keys(self.page.commands(), self.page.NAME) + self.with_keys(self.global_commands)

    def press(self, key: str) -> None:
        """The one key handler. `key` is a character, or a name such as `enter`."""
        page, narrow = self.page, unicodedata.normalize("NFKC", key)
        command = next((command for command in self._commands() if command.key == narrow), None)
        if self._command_line is not None and not (command and command.name == "quit"):
            self._edit_command(self._command_line, key)
        elif page.claims(key):
            page.press(key)
        elif command and command.needs_argument:
            self.ask(f"{command.name} {command.current() if command.current else ''}")
        elif command:
            command.call()
        elif narrow == ":":
            self.ask("")
        elif key == "ctrl+c":
            self.say("Ctrl+Q or :quit leaves")
        else:
            page.press(key)

    def _edit_command(self, line: Line, key: str) -> None:
        if key in ("escape", "ctrl+c") or (key == "backspace" and not line.text):
            self._command_line = None
        elif key == "tab":
            if len(found := matching(self._commands(), line.text)) == 1:
                self.ask(found[0].name + " " * bool(found[0].argument))
        elif key == "enter":
            self._command_line = None
            try:
                run_line(self._commands(), line.text)
            except MjtuiError:
                self._command_line = line  # what was typed stays, to be mended
                raise
        else:
            self._command_line = line.press(key, MAX_COMMAND_LENGTH)

    def _paste(self, text: str) -> None:
        if self._command_line is None:
            self.page.paste(text)
        else:
            self._command_line = self._command_line.insert(text, MAX_COMMAND_LENGTH)

    def _click(self, at: Offset, button: int) -> None:
        for widget, region in self.screen.get_widgets_at(*at):
            if isinstance(widget, Panel) and widget.clicked:
                widget.clicked(at - region.offset - widget.margin, button)
                return

    def _click_tab(self, at: Offset, _: int) -> None:
        for name, columns in self._tab_line(self.size.width)[1].items():
            if at.x in columns:
                self.show(name)

    def _show_help(self) -> None:
        self.open_overlay(HelpPage(self, self.page))

    # Keeping the screen, the worker and the disk up to date

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"felt": "ansi_default"}

    def compose(self) -> ComposeResult:
        self.act(self.page.entered)
        for line in self._first_commands:
            self.act(lambda line=line: run_line(self._commands(), line))  # type: ignore[misc]
        yield Panel(self._draw_tabs, self.look, id="tabs", framed=False, clicked=self._click_tab)
        with self._stage:
            yield self.page
        yield Panel(self._draw_prompt, self.look, id="prompt", framed=False)
        yield self._key_bar

    def on_ready(self) -> None:
        # After the first frame, which the worker's start-up would otherwise slow down.
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        self._worker = Worker(self._stage_arrived)
        self._worker.submit(None)
        self.settle_soon()

    def on_unmount(self) -> None:
        self._save()
        if self._worker:
            self._worker.close()

    async def _settle(self) -> None:
        self._settling = False
        page = self.page
        if not self._stage.is_mounted:
            return
        await self._bring_to_front(page)
        page.set_layout()
        self._paint(page)
        self._start_work(page)
        if not self._save():
            self._paint(page)

    def _paint(self, page: Page) -> None:
        self._key_bar.styles.height = max(len(self._long_message(self.size.width)), 1)
        painter = Painter(self.console.color_system)
        for panel in (*self.screen.children, *page.walk_children(Panel)):
            if isinstance(panel, Panel):
                panel.redraw(painter)
        if (frame := painter.frame()) and self._driver:
            self._driver.write(frame)
            time.sleep(0)  # a thread does the writing, and should not wait for the saving that follows

    async def _bring_to_front(self, page: Page) -> None:
        if page.parent is None:
            await self._stage.mount(page)
        for other in list(self._stage.children):
            if other in self._pages.values() or other in self._overlays:
                other.display = other is page
            else:
                await other.remove()

    def _save(self) -> bool:
        saved = True
        for page in self._pages.values():
            try:
                page.save()
            except MjtuiError as error:
                self.warn(str(error))
                saved = False
        return saved

    def _start_work(self, page: Page) -> None:
        job = page.job()
        finished = Finished in page.work.stages
        if self._worker is None or (job == page.work.job and (finished or page.work is self._running_work)):
            return
        if job is None and page in self._overlays:  # reading the help should not stop the work beneath it
            return
        page.work = self._running_work = Work(job)
        self._worker.submit(job)

    def _stage_arrived(self, job: Job, stage: object) -> None:
        """On the worker's thread."""
        with suppress(RuntimeError):  # the app has just closed
            self.call_later(self.act, partial(self._take_stage, job, stage))

    def _take_stage(self, job: Job, stage: object) -> None:
        for page in (*self._pages.values(), *self._overlays):
            if page.work is self._running_work and page.work.job is job and page.job() == job:
                page.work.stages[type(stage)] = stage
                page.receive(stage)
                if isinstance(stage, Finished) and stage.error:
                    self.warn(stage.error)

    # The frame

    def _tab_line(self, width: int) -> tuple[Text, dict[str, range]]:
        return bars.tab_line(self._tab, dict(self.config.keys), self.look, width)

    def _draw_tabs(self, room: Size) -> Sheet:
        if self._has_focus:
            return Sheet([self._tab_line(room.width)[0]])
        return Sheet(
            [Text("NO KEYBOARD FOCUS: click here before typing".center(room.width), f"reverse {self.look.bad}")]
        )

    def _prompt(self) -> Prompt:
        return self.page.prompt() if self._command_line is None else Prompt(self._command_line, label=":")

    def _notice(self, prompt: Prompt) -> Text:
        return self._message or Text(prompt.problem and f"! {prompt.problem}", self.look.bad)

    def _long_message(self, width: int) -> list[Text]:
        """A message too long to stand beside the prompt, which takes over the key bar instead."""
        prompt = self._prompt()
        notice = self._notice(prompt)
        if not notice or bars.typed_text(prompt, self.look, width).cell_len + notice.cell_len + 2 <= width:
            return []
        return [Text.assemble(" ", line) for line in wrap(notice, width - 1)[:4]]

    def _draw_prompt(self, room: Size) -> Sheet:
        prompt = self._prompt()
        note = "" if self._long_message(room.width) else self._notice(prompt) or prompt.note
        return Sheet([bars.prompt_line(bars.typed_text(prompt, self.look, room.width), note, self.look, room.width)])

    def _draw_keys(self, room: Size) -> Sheet:
        if message := self._long_message(room.width):
            return Sheet(message)
        if self._command_line is not None:
            word = self._command_line.text.strip().partition(" ")[0]
            offered = bars.completion_line(matching(self._commands(), word), self.look)
            leave = bars.key_line([("esc", "cancel")], self.look, room.width)
            return Sheet([Text.assemble(fit(offered, room.width - leave.cell_len), leave)])
        hints = [*self.page.hints(), *command_hints(self.with_keys(self.global_commands))]
        return Sheet([bars.key_line(hints, self.look, room.width)])
