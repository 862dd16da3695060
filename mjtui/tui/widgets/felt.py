"""The player's own hand on the felt: a line about it, over its tiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from rich.text import Text
from textual import events, getters
from textual.app import ComposeResult
from textual.cache import LRUCache
from textual.containers import Horizontal, Vertical
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive, var
from textual.strip import Strip
from textual.widget import Widget

from mjtui.core.hand import Meld
from mjtui.core.tiles import Tile
from mjtui.render.discards import Discards
from mjtui.render.faces import Face, face_lines
from mjtui.render.fitting import shortened
from mjtui.render.tiles import meld_chips
from mjtui.tui.app import Workbench
from mjtui.tui.widgets.readout import strip_of

SLOTS = 14


@dataclass(frozen=True, eq=False)
class HandState:
    """A hand as every screen shows it."""

    faces: Sequence[Face] = ()
    melds: Sequence[Meld] = ()
    status: Sequence[Text] = (Text(),)
    """How far the hand is, in ever fewer words: the first that fits is shown."""
    context: Sequence[Text] = (Text(),)
    """Its surroundings, likewise."""
    discards: Discards | None = None
    picked: Tile | None = None


class StatusLine(Widget):
    hand: var[HandState] = var(HandState)
    _shown: object = None

    def watch_hand(self, hand: HandState) -> None:
        if (hand.status, hand.context) != self._shown:
            self._shown = (hand.status, hand.context)
            self.refresh()

    def on_mount(self) -> None:
        self.auto_links = False

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        pairs = [(status, context) for status in self.hand.status for context in self.hand.context]
        status, context = next((pair for pair in pairs if pair[0].cell_len + pair[1].cell_len + 4 <= width), pairs[-1])
        spare = width - status.cell_len - context.cell_len
        margin = min(max((spare - 2) // 2, 0), 4)  # as far in as the tiles, while there is room
        line = Text.assemble(" " * margin, status, " " * max(spare - 2 * margin, 1), context)
        return strip_of(shortened(line, width), self, width)


class TileFace(Widget):
    """A widget of its own, so that moving the pick repaints two tiles and not the row."""

    app = getters.app(Workbench)
    face: reactive[Face | None] = reactive(None)
    _painted: ClassVar = LRUCache[object, list[Strip]](512)
    _kept: tuple[Region, list[Strip]] | None = None

    @dataclass
    class Clicked(Message):
        tile: Tile
        left_button: bool

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._kept = None
        return super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks all fourteen slots for their lines on every key, and its own paint path is too slow for that."""
        if self._kept is None or self._kept[0] != crop:
            self._kept = (crop, self._strips(crop))
        return self._kept[1]

    def _strips(self, crop: Region) -> list[Strip]:
        """A sorted hand shifts its tiles from slot to slot, so the slots share what they have drawn."""
        look, style, (width, height) = self.app.look_on(self.screen), self.visual_style, self.outer_size
        key = (self.face, look, width, height, crop, style.background, style.foreground)
        if (strips := self._painted.get(key)) is None:
            lines = dict(enumerate(face_lines(self.face, look, height))) if self.face else {}
            strips = [strip_of(lines.get(y, Text()), self, width).crop(*crop.column_span) for y in crop.line_range]
            for line_filter in self.get_line_filters():
                strips = [strip.apply_filter(line_filter, self.background_colors[1]) for strip in strips]
            self._painted[key] = strips
        return strips

    def on_click(self, event: events.Click) -> None:
        if self.face:
            self.post_message(self.Clicked(self.face.tile, event.button == 1))


class Melds(Widget):
    app = getters.app(Workbench)
    melds: reactive[Sequence[Meld]] = reactive((), layout=True)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return meld_chips(self.melds, self.app.look_on(self.screen)).cell_len

    def render_line(self, y: int) -> Strip:
        chips = meld_chips(self.melds, self.app.look_on(self.screen))
        return strip_of(shortened(chips, self.size.width), self, self.size.width)


class TileRow(Horizontal):
    """A slot for each concealed tile, the last set apart for the draw, and then the melds."""

    BLANK = True
    hand: var[HandState] = var(HandState)

    def __init__(self) -> None:
        super().__init__()
        self._slots, self._melds = [TileFace() for _ in range(SLOTS)], Melds()
        self._count, self._faces = 0, list[Face | None]([None] * SLOTS)

    def compose(self) -> ComposeResult:
        yield from (*self._slots, self._melds)

    def watch_hand(self, hand: HandState) -> None:
        count = max(SLOTS - 3 * len(hand.melds), len(hand.faces))
        for at, slot in enumerate(self._slots):
            if (face := hand.faces[at] if at < len(hand.faces) else None) != self._faces[at]:
                slot.face = self._faces[at] = face
            if count != self._count:
                slot.display = at < count
                slot.set_class(at == count - 1, "-drawn")
        self._count, self._melds.melds = count, tuple(hand.melds)


class Felt(Vertical):
    BLANK = True
    hand: var[HandState] = var(HandState)

    def compose(self) -> ComposeResult:
        yield StatusLine().data_bind(Felt.hand)
        yield TileRow().data_bind(Felt.hand)

    def on_mount(self) -> None:
        self.watch(self.app, "look", self._redraw, init=False)

    def _redraw(self) -> None:
        self.query("*").refresh()
