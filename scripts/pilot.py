"""Driving the real app without a terminal, for the tests and the screenshots."""

import asyncio
import html
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.keys import Keys
from textual.pilot import Pilot

from mjtui.launch import Launch, Opening
from mjtui.store.config import Config
from mjtui.tui.app import Workbench
from mjtui.tui.screens.base import BaseScreen

KEY_NAMES = {key.value for key in Keys if len(key.value) > 1}
PATIENCE_SECONDS = 240
# Rich's SVG export, which is Textual's public way to read the screen.
CELL_WIDTH = 12.2
TEXT_RUN = re.compile(r'<text class="(?P<style>[^"]+)" x="(?P<x>[\d.]+)" y="(?P<y>[\d.]+)"[^>]*>(?P<text>[^<]*)</text>')


@dataclass
class Player:
    app: Workbench
    pilot: Pilot[None]

    def post(self, key: str) -> None:
        """A character, or a name such as `enter`."""
        name = {",": "comma", " ": "space"}.get(key) or next(iter(Binding.make_bindings([(key, "")]))).key
        self.app.post_message(events.Key(name, key if len(key) == 1 else None))

    def post_click(self, x: int, y: int, button: int = 1) -> None:
        for event in (events.MouseDown, events.MouseUp):
            self.app.post_message(event(None, x, y, 0, 0, button, False, False, False))

    async def burst(self, *keys: str) -> None:
        """All at once, as from a link that stalled."""
        for key in keys:
            self.post(key)
        await self.settle()

    async def press(self, *keys: str) -> None:
        """One at a time."""
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text: str) -> None:
        await self.burst(*text)

    async def command(self, line: str) -> None:
        await self.burst(":", *line, "enter")

    async def paste(self, text: str) -> None:
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, x: int, y: int, button: int = 1) -> None:
        self.post_click(x, y, button)
        await self.settle()

    async def play(self, steps: Sequence[str]) -> None:
        """Each step is a key's name, a `:` command or text to type, and is followed by its slow work."""
        await self.finish()
        for step in steps:
            await self.burst(*([step] if step in KEY_NAMES else [*step, "enter"] if step.startswith(":") else step))
            await self.finish()

    async def settle(self) -> None:
        """Wait until every message is dealt with, painted and saved. A key goes to the screen and back."""
        quiet = 0
        while quiet < 3 and self.app.is_running:
            reached = asyncio.Event()
            if not self.app.call_later(reached.set):
                return
            await asyncio.wait_for(reached.wait(), PATIENCE_SECONDS)
            busy = any(node.message_queue_size for node in (self.app, *self.app.screen.walk_children(with_self=True)))
            quiet = 0 if busy or getattr(self.app.screen, "catching_up", False) else quiet + 1
            if quiet == 2:
                await self._painted()

    async def _painted(self) -> None:
        painted = asyncio.Event()
        if self.app.screen.call_after_refresh(painted.set):
            with suppress(TimeoutError):  # the screen may be closing
                await asyncio.wait_for(painted.wait(), 1)

    async def finish(self) -> None:
        """Wait for the worker, which must not have died."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self.settle()
            while isinstance(screen := self.app.screen, BaseScreen) and screen.work.pending:
                await asyncio.sleep(0.02)
        await self.settle()
        assert not self.app.worker.deaths, "the worker died"

    @property
    def screen(self) -> str:
        """The whole screen as text."""
        rows: dict[str, str] = {}
        for run in TEXT_RUN.finditer(self.app.export_screenshot(simplify=True)):
            if not run["style"].endswith("title"):
                row, column = rows.get(run["y"], ""), round(float(run["x"]) / CELL_WIDTH)
                rows[run["y"]] = row + " " * (column - cell_len(row)) + html.unescape(run["text"]).replace("\xa0", " ")
        return "\n".join(row.rstrip("\n") for row in rows.values())

    def find(self, text: str, below: int = 0) -> tuple[int, int]:
        """The column and line where `text` first stands, from line `below` down."""
        lines = enumerate(self.screen.splitlines())
        return next((cell_len(line[: line.index(text)]), y) for y, line in lines if y >= below and text in line)


@asynccontextmanager
async def playing(
    start: str | Opening | None = "hand",
    size: tuple[int, int] = (80, 24),
    look: str | None = "full",
    config: Config | None = None,
    commands: Sequence[str] = (),
) -> AsyncIterator[Player]:
    launch = Launch(start, look=look) if start is None or isinstance(start, str) else Launch(None, start, look)
    app = Workbench(config or Config(), launch)
    async with app.run_test(size=size) as pilot:
        player = Player(app, pilot)
        await player.settle()
        for line in commands:
            await player.command(line)
        yield player
