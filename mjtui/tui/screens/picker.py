"""The file picker: type or paste a path or link, or pick a recent file, a saved table, the demo or a folder's file."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Offset, Size

from mjtui.core.errors import MjtuiError
from mjtui.logs.locate import local_path, settled_source
from mjtui.render.text import Column, row, window
from mjtui.store.recent import remember
from mjtui.tui.choices import Choice, first_few, folder_choices, short, shortcuts
from mjtui.tui.commands import Command
from mjtui.tui.line import Line
from mjtui.tui.page import Page, Prompt
from mjtui.tui.widgets.panel import Sheet

if TYPE_CHECKING:
    from mjtui.tui.app import Workbench

MAX_LENGTH = 100_000
_PAGE = 15
_STEPS = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE}


def open_command(
    workbench: "Workbench", opened: Callable[[str], None], *, folders: bool = False, title: str = "Open a replay"
) -> Command:
    """`:open`, on Ctrl+L. `opened` gets a source for `open_log`, which is known to exist and is now a recent file."""

    def run(argument: str) -> None:
        if argument:
            open_source(argument, opened, folders=folders)
        else:
            pick = partial(open_source, opened=opened, folders=folders)
            workbench.open_overlay(PickerPage(workbench, pick, title, folders=folders))

    what = "a replay or a folder of them" if folders else "a replay"
    return Command("open", f"open {what}: a path, a Tenhou link or id, or demo", run, "ctrl+l", "[FILE]", hint="open")


def open_source(text: str, opened: Callable[[str], None], *, folders: bool = False) -> None:
    source = settled_source(text)
    if not folders and Path(source).is_absolute() and Path(source).is_dir():
        raise MjtuiError("that is a folder: Ctrl+L lists its files")
    opened(source)
    remember(source)


class PickerPage(Page):
    TERMS = (
        ("typing", "A path, a Tenhou link or id, or part of a name in the list. Tab completes a path."),
        ("backspace", "On an empty line, goes up one folder."),
    )

    def __init__(
        self,
        workbench: "Workbench",
        picked: Callable[[str], None],
        title: str,
        *,
        folders: bool = False,
        replays: bool = True,
    ) -> None:
        """If `picked` raises, the picker stays open. `folders` lets one be picked; `replays` lists recent ones."""
        super().__init__(workbench)
        self._picked, self._title, self._folders, self._replays = picked, title, folders, replays
        self._line, self._folder = Line(), Path(os.path.realpath("."))
        self._shortcuts: list[Choice] = []
        self._listing: tuple[Path | None, list[Choice]] = (None, [])
        self._choices: list[Choice] = []
        self._cursor, self._moved, self._shown = 0, False, range(0)

    def compose(self) -> ComposeResult:
        yield self.panel(self._draw, id="picker", clicked=self._click)

    def entered(self) -> None:
        try:
            self._shortcuts = shortcuts(folders=self._folders) if self._replays else []
        finally:
            self._type(self._line)

    def commands(self) -> Sequence[Command]:
        return (
            Command("close", "go back without opening anything", self.workbench.close_overlay, "escape", hint="close"),
        )

    def hints(self) -> Sequence[tuple[str, str]]:
        return (("up/down", "pick"), ("enter", "open"), ("tab", "complete"), ("backspace", "up"))

    def prompt(self) -> Prompt:
        return Prompt(self._line, "" if self._line.text else "type or paste a path" + " or a link" * self._replays)

    def claims(self, key: str) -> bool:
        return len(key) == 1 and bool(self._line.text)

    def press(self, key: str) -> None:
        if key in _STEPS:
            self._cursor, self._moved = max(min(self._cursor + _STEPS[key], len(self._choices) - 1), 0), True
        elif key == "enter":
            self._enter()
        elif key == "tab":
            self._complete()
        elif key == "backspace" and not self._line.text:
            self._look_into(self._folder.parent)
        else:
            self._type(self._line.press(key, MAX_LENGTH))

    def paste(self, text: str) -> None:
        self._type(self._line.insert(text.strip(), MAX_LENGTH))

    def _type(self, line: Line) -> None:
        self._line, self._cursor, self._moved = line, 0, False
        head, slash, part = line.text.strip().rpartition("/")
        folder = local_path(self._from_here(head + slash)) if slash else self._folder
        wanted = part.casefold()
        found = [] if slash else self._shortcuts if part else first_few(self._shortcuts)
        if folder and not part:
            found = [*found, *self._about(folder)]
        visible = [one for one in self._listed(folder) if part.startswith(".") or not one.label.startswith(".")]
        self._choices = [one for one in (*found, *visible) if wanted in one.label.casefold()]

    def _about(self, folder: Path) -> list[Choice]:
        whole = [Choice("Folder", "everything here", str(folder), "with the folders inside")] * self._folders
        return [*whole, Choice("Folder", "../", str(folder / ".."), enters=True)]

    def _listed(self, folder: Path | None) -> list[Choice]:
        if folder != self._listing[0]:
            self._listing = (folder, [])
            try:
                self._listing = (folder, folder_choices(folder) if folder else [])
            except MjtuiError as error:
                self.workbench.warn(str(error))
        return self._listing[1]

    def _from_here(self, text: str) -> str:
        """A relative path starts at the folder on show."""
        inside = str(self._folder / text)
        return inside if local_path(inside) else text

    def _enter(self) -> None:
        typed = self._from_here(self._line.text.strip()) if self._line.text.strip() else ""
        path = local_path(typed)
        if self._choices and (self._moved or not path):
            self._take(self._choices[self._cursor])
        elif path and path.is_dir() and not self._folders:
            self._look_into(path)
        else:
            self._finish(typed)

    def _take(self, choice: Choice) -> None:
        if choice.enters:
            self._look_into(Path(choice.source))
        else:
            self._finish(choice.source)

    def _finish(self, source: str) -> None:
        self._picked(source)
        if self.workbench.page is self:
            self.workbench.close_overlay()

    def _look_into(self, folder: Path) -> None:
        self._folder = Path(os.path.realpath(folder))
        self._type(Line())
        self._cursor = next(at for at, one in enumerate(self._choices) if one.section == "Folder")

    def _complete(self) -> None:
        head, slash, part = self._line.text.strip().rpartition("/")
        listed, picked = self._listing[1], self._choices[self._cursor] if self._choices and self._moved else None
        if picked and picked in listed:
            names = [picked.label]
        else:
            names = [one.label for one in listed if one.label.casefold().startswith(part.casefold())]
        if len(shared := os.path.commonprefix(names)) >= len(part):  # noqa: RUF071 (names, not paths)
            self._type(Line.of(head + slash + shared))

    def _click(self, at: Offset, _: int) -> None:
        if 0 <= at.y < len(self._shown) and self._shown[at.y] < len(self._choices):
            self._take(self._choices[self._shown[at.y]])

    def _draw(self, room: Size) -> Sheet:
        note = min(room.width // 3, 40)
        columns = (Column("", 6), Column("", max(room.width - note - 12, 8)), Column("", note, right=True))
        self._shown, lines, muted = window(len(self._choices), self._cursor, room.height), [], self.look.muted
        for at in self._shown:
            one = self._choices[at]
            opens_section = at == self._shown[0] or self._choices[at - 1].section != one.section
            label = Text(one.label, "bold" if one.enters else "")
            cells = (Text(one.section * opens_section, muted), label, Text(_tail(one.note, note), muted))
            lines.append(row(columns, cells, self.look, picked=at == self._cursor))
        folder = _tail(short(self._listing[0] or self._folder), room.width - 14)
        place = f"{self._cursor + 1}/{len(self._choices)}   {folder}" if self._choices else ""
        return Sheet(lines or [Text("No name here matches. Enter opens what is typed.", muted)], self._title, place)


def _tail(text: str, width: int) -> str:
    """The end of a path says more than its start."""
    return text if len(text) <= width else "…" + text[1 - width :]
