"""What Ctrl+Q asks while something cannot be saved."""

from collections.abc import Sequence

from rich.text import Text

from mjtui.tui.screens.dialogs.menu import Menu, Option
from mjtui.tui.widgets.prompt import Prompt


class UnsavedScreen(Menu):
    def __init__(self) -> None:
        super().__init__("Your latest work could not be saved")

    def options(self) -> Sequence[Option]:
        return [(Text("Stay, and keep trying to save"), lambda: None), (Text("Leave without saving"), self.app.exit)]

    def own_prompt(self) -> Prompt:
        return Prompt(note="Ctrl+Q tries again, and leaves once everything is saved.")
