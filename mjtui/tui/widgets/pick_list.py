"""A stock list that the screen's bindings and the mouse move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from rich.text import Text
from textual import getters
from textual.reactive import var
from textual.widgets import OptionList

from mjtui.render.fitting import shortened
from mjtui.tui.app import Workbench
from mjtui.tui.widgets.readout import border_label


@dataclass(frozen=True)
class Picks:
    rows: Sequence[Any] = ()
    """The values that the list's `row` draws."""
    picked: int | None = None
    footnote: str = ""


class PickList(OptionList, can_focus=False, inherit_bindings=False):
    """A click on a row posts `OptionList.OptionSelected`."""

    app = getters.app(Workbench)
    picks: var[Picks] = var(Picks)
    _shown = Picks()
    _fitted_to = 0

    def row(self, value: Any) -> Text:
        """A list of anything but text says here how to draw one of its values."""
        return Text.assemble(value)

    def on_mount(self) -> None:
        self.watch(self.app, "look", self._fit_rows, init=False)

    def watch_picks(self, picks: Picks) -> None:
        before, self._shown = self._shown, picks
        if picks.rows is not before.rows and picks.rows != before.rows:
            self._fit_rows()
        if picks.footnote != before.footnote:
            self.border_subtitle = border_label(picks.footnote, self)
        self.highlighted = picks.picked

    def on_resize(self) -> None:
        if self.outer_size.width != self._fitted_to:
            self._fit_rows()
            self.border_subtitle = border_label(self.picks.footnote, self)

    def _fit_rows(self) -> None:
        """Textual would cut a long row at any character."""
        rows, self._fitted_to = [self.row(value) for value in self.picks.rows], self.outer_size.width
        if width := self.scrollable_content_region.width:
            rows = [shortened(row, width) for row in rows]
        self.set_options(rows)
        self.highlighted = self.picks.picked

    def entitled(self, title: str) -> Self:
        self.border_title = Text(title)
        return self
