"""What screens and widgets may ask of the app."""

import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import App
from textual.reactive import var
from textual.signal import Signal
from textual.widget import Widget

from mjtui.core.errors import MjtuiError, printable
from mjtui.core.rules import Rules
from mjtui.launch import Opening
from mjtui.render.look import FULL, Look
from mjtui.store.config import Config
from mjtui.worker import Worker

if TYPE_CHECKING:  # the first frame does not need the game
    from mjtui.core.game.settlement import Standings

Save = Callable[[], None]


class Host(App[None], inherit_bindings=False):
    """The part of the app beneath the screens. `Workbench` builds on both, so that neither imports the other."""

    look: var[Look] = var(FULL, init=False)
    news: var[Text] = var(Text, init=False)
    """One message, shown until the next key or click."""
    unsaved: var[dict[Save, str]] = var(dict, init=False)
    """Each save that has yet to succeed, and why it failed."""

    painted: var[bool] = var(False, init=False)

    config: Config
    worker: Worker
    rules_chosen: Signal[Rules]
    leaving: Signal[None]
    """The player has asked to quit, so saves can be put off no longer."""
    first_start: bool
    scores_on_show: "tuple[Standings, int] | None" = None
    """The standings and the own seat that Table or Review showed last, for South 4 to open with."""

    async def show(self, screen: str) -> None:
        """Go to a tab, or to one screen of it."""
        raise NotImplementedError

    async def open(self, opening: Opening) -> None:
        """Hand something to another screen, and go there unless it is refused."""
        raise NotImplementedError

    def choose_rules(self, rules: Rules) -> None:
        raise NotImplementedError

    def look_on(self, screen: object) -> Look:
        """A screen that can play under Chinese rules has a `look` of its own."""
        return getattr(screen, "look", self.look)

    def choose_look(self, name: str) -> None:
        raise NotImplementedError

    def choose_ladder(self, text: str) -> None:
        """The ladder that advice plays for, or "" for none."""
        raise NotImplementedError

    def once_painted(self, widget: Widget, load: Callable[[], Awaitable[None]]) -> None:
        """For whatever the app's first frame can do without."""

        def load_if(painted: bool) -> None:
            if painted:
                widget.call_later(load)

        widget.watch(self, "painted", load_if)

    def try_saving(self, save: Save) -> None:
        """Call `save`. If it raises a MjtuiError, it is reported and kept for `retry_saving`."""
        try:
            save()
        except MjtuiError as error:
            self.unsaved = {**self.unsaved, save: str(error)}
        else:
            self.unsaved = {other: why for other, why in self.unsaved.items() if other != save}

    def retry_saving(self) -> None:
        for save in self.unsaved:
            self.try_saving(save)

    def say(self, message: str) -> None:
        self.news = Text.assemble((printable(message), self.look.accent))

    def warn(self, message: str) -> None:
        self.news = Text.assemble((f"! {printable(message)}", self.look.bad))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Around whatever the player asks for: a refusal becomes one line."""
        try:
            Path.cwd()
        except OSError:  # it has been deleted, which would break every relative path
            os.chdir(Path.home() if Path.home().is_dir() else os.sep)
        try:
            yield
        except MjtuiError as error:
            self.warn(str(error))
