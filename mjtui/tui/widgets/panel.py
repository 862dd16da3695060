"""The widget that every screen is drawn with: lines of text, of which only the changed cells are sent."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from mjtui.render.look import Look
from mjtui.render.text import fit


@dataclass(frozen=True)
class Sheet:
    """What a panel shows. The title and footnote go in its frame."""

    lines: Sequence[Text] = ()
    title: Text | str = ""
    footnote: Text | str = ""


def scrolled(sheet: Sheet, top: int, room: Size) -> tuple[Sheet, int]:
    """The sheet from line `top` on, saying how much is below, and `top` brought into range."""
    top = max(min(top, len(sheet.lines) - room.height), 0)
    below = len(sheet.lines) - top - room.height
    more = f"{'   ' if sheet.footnote else ''}+{below} pgdn" if below > 0 else ""
    return Sheet(sheet.lines[top:], sheet.title, Text.assemble(sheet.footnote, more)), top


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
        self._lines: list[tuple[Text, Strip]] = []

    @property
    def margin(self) -> Offset:
        return Offset(2, 1) if self._framed else Offset(0, 0)

    @property
    def text(self) -> str:
        """What is on show, without styles."""
        return "\n".join(strip.text for _, strip in self._lines)

    def on_resize(self, _: events.Resize) -> None:
        self._lines = []
        self.redraw()

    def on_show(self, _: events.Show) -> None:
        self.redraw()

    def redraw(self) -> None:
        width, height = self.size
        room = Size(width - 2 * self.margin.x, height - 2 * self.margin.y)
        if room.width <= 0 or room.height <= 0:
            self._lines = []
            return
        old, self._lines, changed = self._lines, [], []
        for y, line in enumerate(self._compose_lines(self._draw(room), room)):
            if y < len(old) and old[y][0] == line:
                self._lines.append(old[y])
                continue
            strip = self._strip(line, width)
            self._lines.append((line, strip))
            changed += _changed_cells(old[y][1], strip, y) if y < len(old) else [Region(0, y, width, 1)]
        if changed:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        return self._lines[y][1] if y < len(self._lines) else Strip.blank(self.size.width, self.rich_style)

    def _compose_lines(self, sheet: Sheet, room: Size) -> Iterator[Text]:
        body = [*sheet.lines[: room.height], *[Text()] * (room.height - len(sheet.lines))]
        if not self._framed:
            yield from (Text.assemble(line) for line in body)
            return
        edge = self._look.edge
        title, footnote = (
            _caption(sheet.title, "bold", room.width),
            _caption(sheet.footnote, self._look.muted, room.width),
        )
        yield Text.assemble(("╭─", edge), title, ("─" * (room.width + 1 - title.cell_len) + "╮", edge))
        for line in body:
            yield Text.assemble(("│ ", edge), fit(line, room.width), (" │", edge))
        yield Text.assemble(("╰" + "─" * (room.width + 1 - footnote.cell_len), edge), footnote, ("─╯", edge))

    def _strip(self, line: Text, width: int) -> Strip:
        shown = line.copy()
        shown.plain = self._look.plain(shown.plain)
        base = self.rich_style
        return Strip(shown.render(self.app.console)).apply_style(base).adjust_cell_length(width, base).simplify()


def _caption(text: Text | str, style: str, width: int) -> Text:
    caption = Text.assemble(" ", text, " ", style=style) if text else Text()
    return fit(caption, width) if caption.cell_len > width else caption


def _changed_cells(old: Strip, new: Strip, y: int) -> list[Region]:
    def placed(strip: Strip) -> Iterator[tuple[int, int, object]]:
        x = 0
        for segment in strip:
            yield x, segment.cell_length, segment
            x += segment.cell_length

    kept = set(placed(old))
    return [Region(x, y, width, 1) for x, width, segment in placed(new) if (x, width, segment) not in kept]
