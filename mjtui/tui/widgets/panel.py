"""The widget that every screen is drawn with: lines of text, of which only the changed cells are sent."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from mjtui.render.look import Look
from mjtui.render.text import fit, joined, padded
from mjtui.tui.paint import Cell, Painter


@dataclass(frozen=True, eq=False)
class Sheet:
    """What a panel shows. The title and footnote go in its frame."""

    lines: Sequence[Text] = ()
    title: Text | str = ""
    footnote: Text | str = ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and self._content() == other._content()

    def _content(self) -> list[object]:
        """Texts compare equal whatever their own styles."""
        return [(part, getattr(part, "style", "")) for part in (self.title, self.footnote, *self.lines)]


def scrolled(sheet: Sheet, top: int, room: Size) -> tuple[Sheet, int]:
    """The sheet from line `top` on, saying how much is below, and `top` brought into range."""
    top = max(min(top, len(sheet.lines) - room.height), 0)
    below = len(sheet.lines) - top - room.height
    more = f"{'   ' if sheet.footnote else ''}+{below} pgdn" if below > 0 else ""
    return Sheet(sheet.lines[top:], sheet.title, joined(sheet.footnote, more)), top


class Panel(Widget):
    """`draw` is given the room inside the frame. It is called after every change, so it must be quick.

    The frame is drawn here, not by CSS: a CSS border repaints the whole widget whenever its title changes.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = "Panel { height: 1fr; }"

    def __init__(
        self,
        draw: Callable[[Size], Sheet],
        look: Look,
        *,
        id: str,
        framed: bool = True,
        clicked: Callable[[Offset, int], None] | None = None,
    ) -> None:
        """`clicked` is given the place inside the frame, and the mouse button."""
        super().__init__(id=id)
        self._draw, self._look, self._framed, self.clicked = draw, look, framed, clicked
        self._shown: tuple[Sheet | None, Size] = (None, Size())
        self._lines: list[Text] = []
        self._base = ""
        self._cells: dict[int, list[Cell]] = {}

    @property
    def margin(self) -> Offset:
        return Offset(2, 1) if self._framed else Offset(0, 0)

    def on_resize(self, _: events.Resize) -> None:
        self.redraw()

    def on_show(self, _: events.Show) -> None:
        self.redraw()

    def redraw(self, painter: Painter | None = None) -> None:
        """With a painter, what changed goes to that. Otherwise Textual sends the whole panel."""
        region = self.region
        room = Size(region.width - 2 * self.margin.x, region.height - 2 * self.margin.y)
        sheet = self._draw(room) if room.width > 0 and room.height > 0 else None
        if painter and (sheet, region.size) == self._shown:
            return
        old, resized = self._lines, region.size != self._shown[1]
        self._lines = [self._in_look(line) for line in self._compose_lines(sheet, room)] if sheet else []
        self._shown = (sheet, region.size)
        if painter is None or resized:
            self._cells, self._base = {}, str(self.rich_style)
            self.refresh()
            return
        base = self._base
        for y, (before, line) in enumerate(zip(old, self._lines, strict=True)):
            if line != before:
                cells = self._cells.get(y) or painter.cells(before, base, region.width)
                self._cells[y] = painter.cells(line, base, region.width)
                painter.change(region.x, region.y + y, cells, self._cells[y])

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's cache, which knows nothing of what a painter has sent."""
        base, console = self.rich_style, self.app.console
        lines = (self._lines[y] if y < len(self._lines) else Text() for y in crop.line_range)
        strips = (Strip(line.render(console)).apply_style(base) for line in lines)
        return [strip.crop_extend(crop.x, crop.right, base).simplify() for strip in strips]

    def _compose_lines(self, sheet: Sheet, room: Size) -> Iterator[Text]:
        body = [*sheet.lines[: room.height], *[Text()] * (room.height - len(sheet.lines))]
        if not self._framed:
            yield from (joined(line) for line in body)
            return
        edge = self._look.edge
        title, footnote = (
            _caption(sheet.title, "bold", room.width),
            _caption(sheet.footnote, self._look.muted, room.width),
        )
        yield joined(("╭─", edge), title, ("─" * (room.width + 1 - title.cell_len) + "╮", edge))
        for line in body:
            yield joined(("│ ", edge), *padded(line, room.width), (" │", edge))
        yield joined(("╰" + "─" * (room.width + 1 - footnote.cell_len), edge), footnote, ("─╯", edge))

    def _in_look(self, line: Text) -> Text:
        if self._look.ascii:
            line.plain = self._look.plain(line.plain)
        return line


def _caption(text: Text | str, style: str, width: int) -> Text:
    caption = Text.assemble(" ", text, " ", style=style) if text else Text()
    return fit(caption, width) if caption.cell_len > width else caption
