"""The discards, ranked."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rich.console import RenderableType
from textual import events
from textual.message import Message

from mjtui.core.tiles import Tile
from mjtui.render.discards import Rows, pointed
from mjtui.tui.widgets.felt import HandState
from mjtui.tui.widgets.readout import Readout

_LEAST_ROWS = 2


class DiscardTable(Readout[HandState]):
    """It changes on every key, so its rows are laid out once for each hand and only the pointer moves."""

    @dataclass
    class Clicked(Message):
        tile: Tile
        left_button: bool

    _laid_out: tuple[object, Rows] = (None, Rows())
    _tiles: list[Tile | None] = []  # noqa: RUF012
    """Whose row each line belongs to."""
    _followed: object = None

    def draw(self, hand: HandState) -> Iterable[RenderableType]:
        if (key := (hand.discards, self.look, self.room)) != self._laid_out[0]:
            rows = hand.discards.rows(self.look, self.room.width) if hand.discards else Rows()
            self._laid_out = (key, self._fitted(rows))
        rows = self._laid_out[1]
        self.entitle(rows.title, rows.footnote)
        self._tiles = [None for part in rows.above for _ in self.lines_of(part)]
        self.pinned = len(self._tiles) if len(self._tiles) + _LEAST_ROWS <= self.room.height and rows.by_tile else 0
        yield from rows.above
        for tile, lines in rows.by_tile.items():
            self._tiles += [tile if isinstance(tile, Tile) else None] * len(lines)
            yield from pointed(lines, self.look) if tile == hand.picked else lines
        yield from rows.below

    def _fitted(self, rows: Rows) -> Rows:
        """What would crowd the rows out goes below them, but for the verdict and the column heads."""
        above, below = list(rows.above), list(rows.below)
        heights = [len(list(self.lines_of(part))) for part in above]
        first_rows = sum(map(len, [*rows.by_tile.values()][:_LEAST_ROWS]))
        while rows.by_tile and above[2:] and sum(heights) + first_rows > self.room.height:
            below.insert(0, above.pop(-2))
            del heights[-2]
        return replace(rows, above=above, below=below)

    def settle(self) -> None:
        """Turn to the pointer's page, which repaints less than scrolling a line at a time."""
        if self.value is None:
            return
        picked, page = self.value.picked, max(self.room.height - self.pinned, 1)
        if (followed := (picked, self._tiles)) == self._followed:
            return
        self._followed = followed
        # The first row is the advice, and what stands above it matters more than the pointer.
        if picked not in [*self._laid_out[1].by_tile][1:]:
            self.scroll_y = 0
            return
        first = self._tiles.index(picked) - self.pinned
        last = first + self._tiles.count(picked) - 1
        if last < page or not self.scroll_y <= first <= last < self.scroll_y + page:
            self.scroll_y = 0 if last < page else first if first > self.scroll_y else last - page + 1

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) and at.y >= self.pinned:
            line = at.y + self.scroll_offset.y
            if line < len(self._tiles) and (tile := self._tiles[line]):
                self.post_message(self.Clicked(tile, event.button == 1))
