"""The tile palette: a row for each suit, and a choice of where a tile goes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rich.text import Text
from textual.geometry import Offset

from mjtui.core.tiles import FIVES, HONOURS, PLAIN, Tile
from mjtui.render.look import Look
from mjtui.render.text import fit
from mjtui.render.tiles import chip_style, label

TARGETS = ("hand", "seen", "dora", "chi", "pon", "kan")

_ROWS = (
    *((*PLAIN[five - 4 : five + 5], Tile(five, red=True)) for five in FIVES),
    tuple(PLAIN[kind] for kind in HONOURS),
)
_PITCH = 5
_TARGETS_LEFT, _TARGET_WIDTH, _TARGETS_HEIGHT = 10 * _PITCH + 3, 9, 3
_MOVES = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


@dataclass(frozen=True, slots=True)
class Palette:
    row: int = 0
    column: int = 0
    target: str = TARGETS[0]

    @property
    def tile(self) -> Tile:
        return _ROWS[self.row][self.column]

    def moved(self, arrow: str) -> "Palette":
        down, right = _MOVES[arrow]
        row = (self.row + down) % len(_ROWS)
        return replace(self, row=row, column=(min(self.column, len(_ROWS[row]) - 1) + right) % len(_ROWS[row]))

    def next_target(self) -> "Palette":
        return replace(self, target=TARGETS[(TARGETS.index(self.target) + 1) % len(TARGETS)])

    def clicked(self, at: Offset) -> "tuple[Palette, bool]":
        """The palette after a click, and whether the click was on a tile."""
        if 0 <= at.y < len(_ROWS) and 0 <= at.x // _PITCH < len(_ROWS[at.y]):
            return replace(self, row=at.y, column=at.x // _PITCH), True
        index = (at.x - _TARGETS_LEFT) // _TARGET_WIDTH * _TARGETS_HEIGHT + at.y - 1
        on_target = at.x >= _TARGETS_LEFT and 1 <= at.y <= _TARGETS_HEIGHT and index < len(TARGETS)
        return replace(self, target=TARGETS[index]) if on_target else self, False

    def lines(self, placed: Sequence[Tile], look: Look, *, active: bool) -> list[Text]:
        """Each tile is followed by how many of it the target holds."""
        lines = []
        for y, tiles in enumerate(_ROWS):
            line = Text()
            for tile in tiles:
                here = active and tile == self.tile
                line.append(">" if here else " ", look.accent)
                line.append(label(tile), chip_style(tile, look) + " underline" * here)
                line.append(f"{f'×{placed.count(tile)}' if tile in placed else '':<2}", look.muted)
            line = fit(line, _TARGETS_LEFT)
            for target in TARGETS[y - 1 :: _TARGETS_HEIGHT] if y else ():
                chosen = target == self.target
                line.append(f"({'*' if chosen else ' '}) {target:<5}", look.accent if chosen else look.muted)
            lines.append(line if y else line.append("Tiles go to", look.muted))
        return lines
