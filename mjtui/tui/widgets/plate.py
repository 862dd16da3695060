"""The base of the small widgets that have no border."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import getters
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from mjtui.render.fitting import shortened
from mjtui.tui.app import Workbench

_BORDER_MARGINS = 6  # a corner, a dash and a space at each end


def segments_of(line: Text, console: Console) -> Iterable[Segment]:
    """`Text.render` leaves out the line's own style unless it has spans too."""
    return line.render(console) if line.spans else [Segment(line.plain, console.get_style(line.style))]


def filled(line: Iterable[Segment], base: Style, width: int) -> list[Segment]:
    return Segment.adjust_line_length(list(Segment.apply_style(line, base)), width, base)


def border_label(label: Text | str, widget: Widget) -> Text:
    """A title that fits the widget's border, and is not read as markup."""
    return shortened(Text.assemble(label), widget.outer_size.width - _BORDER_MARGINS)


class Plate(Widget):
    """Textual asks every widget near a change for its lines. These keep theirs until they are refreshed."""

    app = getters.app(Workbench)
    _kept: tuple[Region, list[Strip]] | None = None

    def draw(self, room: Size) -> Sequence[Text]:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.auto_links = False
        self.watch(self.app, "look", self.redraw, init=False)

    def redraw(self) -> None:
        self.refresh()

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._kept = None
        return super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._kept is None or self._kept[0] != crop:
            self._kept = (crop, self.strips(crop))
        return self._kept[1]

    def strips(self, crop: Region) -> list[Strip]:
        style, room, strips = self.visual_style, self.outer_size, []
        lines = [shortened(line, room.width) for line in self.draw(room)]
        for y in crop.line_range:
            line = filled(
                segments_of(lines[y], self.app.console) if y < len(lines) else (), style.rich_style, room.width
            )
            for line_filter in self.get_line_filters():
                line = line_filter.apply(line, style.background or self.styles.background)
            strips.append(Strip(line, room.width).crop(*crop.column_span))
        return strips
