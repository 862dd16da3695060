"""The tile palette: a row for each suit, and a choice of where a tile goes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message

from mjtui.core.rules import TENHOU, Rules
from mjtui.core.tiles import FIVES, HONOURS, PLAIN, Tile
from mjtui.render.text import clickable
from mjtui.render.tiles import chip_style, label
from mjtui.render.words import words_for
from mjtui.tui.widgets.readout import Readout

_TARGETS_LEFT, _TARGETS_HEIGHT = 53, 3
_MOVES = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


@dataclass(frozen=True, slots=True)
class Palette:
    """It offers only what the rules have."""

    rules: Rules = TENHOU
    row: int = 0
    column: int = 0
    target: str = "hand"
    active: bool = False
    """The arrow keys move its cursor."""
    placed: Sequence[Tile] = ()
    """What the target holds."""

    @property
    def rows(self) -> list[list[Tile]]:
        suits = ([*PLAIN[five - 4 : five + 5], *[Tile(five, red=True)] * self.rules.red_fives] for five in FIVES)
        rows = ([tile for tile in row if self.rules.copies[tile.kind]] for row in (*suits, PLAIN[HONOURS[0] :]))
        return [row for row in rows if row]

    @property
    def targets(self) -> list[str]:
        return ["hand", "seen", *["dora"] * self.rules.scored, *["chi"] * self.rules.chi, "pon", "kan"]

    @property
    def tile(self) -> Tile:
        row = self.rows[self.row % len(self.rows)]
        return row[min(self.column, len(row) - 1)]

    def moved(self, arrow: str) -> "Palette":
        (down, right), rows = _MOVES[arrow], self.rows
        row = (self.row + down) % len(rows)
        return replace(self, row=row, column=(min(self.column, len(rows[row]) - 1) + right) % len(rows[row]))

    def next_target(self) -> "Palette":
        return replace(self, target=self.targets[(self.targets.index(self.target) + 1) % len(self.targets)])


class TilePalette(Readout[Palette]):
    @dataclass
    class Clicked(Message):
        tile: Tile
        left_button: bool

    def draw(self, palette: Palette) -> Iterable[Text]:
        self.entitle("Tiles", "choose the indicator" if palette.target == "dora" else "click adds, right-click removes")
        look, lines = self.look, [Text() for _ in range(_TARGETS_HEIGHT + 1)]
        for line, tiles in zip(lines, palette.rows, strict=False):
            for tile in tiles:
                here, count = palette.active and tile == palette.tile, palette.placed.count(tile)
                chip = (label(tile, look), chip_style(tile, look) + " underline" * here)
                cell = Text.assemble(
                    (">" if here else " ", look.accent), chip, (f"×{count}" if count else "  ", look.muted)
                )
                line.append_text(Text.assemble(cell, style=Style(meta={"tile": (tile.kind, tile.red)})))
        for y, line in enumerate(lines):
            line.align("left", _TARGETS_LEFT)
            line.append("" if y else "Tiles go to", look.muted)
            for target in palette.targets[y - 1 :: _TARGETS_HEIGHT] if y else ():
                chosen = target == palette.target
                words, style = (
                    f"({'*' if chosen else ' '}) {getattr(words_for(palette.rules), target, target):<5}",
                    look.accent if chosen else look.muted,
                )
                line.append_text(clickable(words, f"screen.aim({target!r})", style))
        return lines

    def on_click(self, event: events.Click) -> None:
        if tile := event.style.meta.get("tile"):
            self.post_message(self.Clicked(Tile(*tile), event.button == 1))
