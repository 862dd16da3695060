"""What every tab is made of.

A page holds plain state, changes it synchronously in `press` and in its commands, and draws it
through panels. Its state never depends on its widgets, so keys work even before it is mounted.
A MjtuiError from any of these is shown in one line by the app.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from rich.text import Text
from textual.containers import Container
from textual.geometry import Offset, Size

from mjtui.core.errors import SettingsError
from mjtui.store.state import load_state, save_state
from mjtui.tui.commands import Command, command_hints
from mjtui.tui.line import Line
from mjtui.tui.widgets.panel import Panel, Sheet
from mjtui.worker import Finished, Job

if TYPE_CHECKING:
    from mjtui.tui.app import Workbench

T = TypeVar("T")


@dataclass(frozen=True)
class Prompt:
    """The line above the key bar. Without a `line` there is no caret, only the note."""

    line: Line | None = None
    note: Text | str = ""
    label: str = ">"
    fault: int | None = None
    """The index of a character to point at."""
    problem: str = ""
    """What is wrong with the line. It replaces the note for as long as that lasts."""


@dataclass
class Work:
    """A job and the latest stage of each type that it has yielded."""

    job: Job | None = None
    stages: dict[type, object] = field(default_factory=dict)


class Page(Container):
    NAME: ClassVar[str] = ""
    """Names the tab's state file and its keys in the config."""
    TERMS: ClassVar[Sequence[tuple[str, str]]] = ()
    """Terms and typed keys for `?`, each with its meaning. Commands are listed without this."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Textual does not inherit this. Scoped rules could not start with the screen's breakpoint classes.
        cls.SCOPED_CSS = False

    def __init__(self, workbench: "Workbench") -> None:
        super().__init__()
        self.workbench = workbench
        self.look = workbench.look
        self.config = workbench.config
        self.work = Work()
        self._last_saved: Mapping[str, object] | None = None

    # Input

    def commands(self) -> Sequence[Command]:
        """May vary with the page's mode."""
        return ()

    def every_command(self) -> Sequence[Command]:
        """Those of all modes, for `?` and for checking the config."""
        return self.commands()

    def claims(self, key: str) -> bool:
        """Whether `press` wants this key although a command has it, as a typed link wants `:` and `?`."""
        return False

    def press(self, key: str) -> None:
        """A key that no command took: a character, or a name such as `enter` or `ctrl+u`."""

    def paste(self, text: str) -> None:
        """Pasted text, of any length."""

    def entered(self) -> None:
        """The page has come to the front."""

    def take(self, parcel: object) -> None:
        """What another page sent with `Workbench.send`: a Worksheet for Hand and Table, a Log for Review."""
        raise NotImplementedError

    # Output

    def prompt(self) -> Prompt:
        return Prompt()

    def hints(self) -> Sequence[tuple[str, str]]:
        """Keys and their words for the key bar, most wanted first. Help and quit are added."""
        return command_hints(self.workbench.with_keys(self.commands(), self.NAME))

    def panel(
        self,
        draw: Callable[[Size], Sheet],
        *,
        id: str,
        framed: bool = True,
        clicked: Callable[[Offset, int], None] | None = None,
    ) -> Panel:
        return Panel(draw, self.look, id=id, framed=framed, clicked=clicked)

    def set_layout(self) -> None:
        """Called before each redraw, to set the classes that show or hide panels."""

    # Slow work

    def job(self) -> Job | None:
        """What the worker should be computing for the present state. The app starts and stops it."""
        return None

    def result(self, stage_type: type[T]) -> T | None:
        """The latest stage of that type. It is never one computed for another state."""
        stage = self.work.stages.get(stage_type)
        return stage if isinstance(stage, stage_type) and self.work.job == self.job() else None

    @property
    def working(self) -> bool:
        return self.job() is not None and self.result(Finished) is None

    def receive(self, stage: object) -> None:
        """Each stage as it arrives, for pages that keep more than the latest."""

    # Saved state

    def saved(self) -> Mapping[str, object] | None:
        """JSON data to keep for the next run. It is written whenever it changes."""
        return None

    def restore(self, decode: Callable[[dict[str, Any]], T]) -> T | None:
        """What `saved` last gave, decoded. If `decode` raises, the file is set aside and the player is told."""
        try:
            return load_state(self.NAME, decode)
        except SettingsError as error:
            self.workbench.warn(str(error))
            return None

    def save(self) -> None:
        data = self.saved()
        if data is not None and data != self._last_saved:
            self._last_saved = data
            save_state(self.NAME, data)
