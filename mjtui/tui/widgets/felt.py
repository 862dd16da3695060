"""The player's own hand on the felt: a line about it, over its tiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.cache import LRUCache
from textual.containers import Horizontal, Vertical
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive, var
from textual.strip import Strip

from mjtui.core.hand import Meld
from mjtui.core.tiles import Tile
from mjtui.render.discards import Discards
from mjtui.render.faces import Face, face_lines
from mjtui.render.tiles import meld_chips
from mjtui.tui.widgets.plate import Plate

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


class StatusLine(Plate):
    hand: var[HandState] = var(HandState)
    _shown: object = None

    def watch_hand(self, hand: HandState) -> None:
        if (hand.status, hand.context) != self._shown:
            self._shown = (hand.status, hand.context)
            self.refresh()

    def draw(self, room: Size) -> Sequence[Text]:
        width = room.width
        pairs = [(status, context) for status in self.hand.status for context in self.hand.context]
        status, context = next((pair for pair in pairs if pair[0].cell_len + pair[1].cell_len + 4 <= width), pairs[-1])
        spare = width - status.cell_len - context.cell_len
        margin = min(max((spare - 2) // 2, 0), 4)  # as far in as the tiles, while there is room
        return [Text.assemble(" " * margin, status, " " * max(spare - 2 * margin, 1), context)]


class TileFace(Plate):
    """A widget of its own, so that moving the pick repaints two tiles and not the row."""

    face: reactive[Face | None] = reactive(None)
    _painted: ClassVar = LRUCache[object, list[Strip]](512)

    @dataclass
    class Clicked(Message):
        tile: Tile
        left_button: bool

    def draw(self, room: Size) -> Sequence[Text]:
        return face_lines(self.face, self.app.look_on(self.screen), room.height) if self.face else ()

    def strips(self, crop: Region) -> list[Strip]:
        """A sorted hand shifts its tiles from slot to slot, so the slots share what they have drawn."""
        key = (self.face, self.app.look_on(self.screen), self.outer_size, crop, self.visual_style.rich_style)
        if key not in self._painted:
            self._painted[key] = super().strips(crop)
        return self._painted[key]

    def on_click(self, event: events.Click) -> None:
        if self.face:
            self.post_message(self.Clicked(self.face.tile, event.button == 1))


class Melds(Plate):
    melds: reactive[Sequence[Meld]] = reactive((), layout=True)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return meld_chips(self.melds, self.app.look_on(self.screen)).cell_len

    def draw(self, room: Size) -> Sequence[Text]:
        return [meld_chips(self.melds, self.app.look_on(self.screen))]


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
