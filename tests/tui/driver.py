"""Driving the real app with key presses."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

from textual import events
from textual.pilot import Pilot

from mjtui.render.look import FULL
from mjtui.store.config import Config
from mjtui.tui.app import Workbench


@dataclass
class Player:
    app: Workbench
    pilot: Pilot

    async def press(self, *keys):
        """One key at a time."""
        await self.pilot.press(*keys)
        await self.pilot.pause()

    def post(self, key):
        self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def burst(self, *keys):
        """All at once, as from a link that stalled."""
        for key in keys:
            self.post(key)
        await self.pilot.pause()
        await self.pilot.pause()

    async def type(self, text):
        await self.burst(*text)

    async def command(self, line):
        await self.burst(":", *line, "enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.burst()

    async def click(self, x, y, button=1):
        self.app.post_message(events.MouseDown(None, x, y, 0, 0, button, False, False, False))
        await self.burst()

    async def finish(self):
        """Wait for the worker."""
        async with asyncio.timeout(240):
            while self.app.page.working:
                await asyncio.sleep(0.02)
        await self.burst()

    @property
    def screen(self):
        """The whole screen as text."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def find(self, text):
        """The column and line where `text` first stands."""
        return next((line.index(text), y) for y, line in enumerate(self.screen.splitlines()) if text in line)


@asynccontextmanager
async def playing(screen="hand", size=(80, 24), look=FULL, config=None, commands=()):
    app = Workbench(look, config or Config(), screen, commands)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(app, pilot)
