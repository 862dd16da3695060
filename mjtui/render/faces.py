"""The faces of the player's own tiles, in three sizes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from rich.text import Text

from mjtui.core.tiles import EAST, GREEN, PLAIN, RED, WHITE, Tile
from mjtui.render.look import Look
from mjtui.render.tiles import chip_style, label
from mjtui.render.words import JAPANESE, Words

SMALL, BIG = 5, 7
"""Heights, with the mark underneath. Less than SMALL is a chip."""

_IVORY, _AMBER, _GOLD, _CRIMSON = "#f4efe1", "#c98f2c", "#f9dc7c", "#b3261e"
_RED_FIVE = 4  # its place in a look's inks
_DRAGON_INKS = {GREEN: 2, RED: 0}
_PIPS = (
    *("     /  o  /     ", "  o  /     /  o  ", "o    /  o  /    o", "o   o/     /o   o", "o   o/  o  /o   o"),
    *("o   o/o   o/o   o", "o o o/o   o/o   o", "o o o/ o o /o o o", "o o o/o o o/o o o"),
)
_BAMBOO_PIPS = {2: "  o  /     /o   o", 5: "o o o/     /o o o", 6: "  o  /o o o/o o o"}
_Line = list[tuple[str, str]]


@dataclass(frozen=True)
class Face:
    """One tile of a hand as drawn. `mark` is up to four letters set under it."""

    tile: Tile
    picked: bool = False
    mark: str = ""
    signs: str = JAPANESE.signs


def hand_faces(
    tiles: Sequence[Tile],
    drawn: Tile | None = None,
    picked: Tile | None = None,
    dora: Collection[int] = (),
    marks: Mapping[Tile, str] | None = None,
    words: Words = JAPANESE,
) -> list[Face]:
    """Concealed tiles in the game's order: sorted, with the drawn one last."""
    order = sorted(tiles)
    if drawn:
        order.remove(drawn)
        order.append(drawn)
    faces: list[Face] = []
    for index, tile in enumerate(order):
        first = order.index(tile) == index
        mark = (marks or {}).get(tile, "") if first else ""
        usual = "red" if tile.red else "dora" if tile.kind in dora else ""
        faces.append(Face(tile, first and tile == picked, mark or usual, words.signs))
    return faces


@lru_cache(maxsize=512)
def face_lines(face: Face, look: Look, height: int) -> list[Text]:
    tile, big = face.tile, height >= BIG
    if height < SMALL:
        lines = [[(">" if face.picked else " ", look.accent), (label(tile, look), chip_style(tile, look))]]
    else:
        rows, width = [label(tile.kind), *_art(tile.kind, face.signs, look, big=big)], 7 if big else 4
        usual = face.mark in ("", "dora", "red")
        mark = "▲" * (width - 2) if face.picked and usual else face.mark
        body = _painted(face, rows, look, width) if look.inks else _outlined(face, rows, look, width)
        lines = [*body, [(mark.center(width), look.muted if usual and not face.picked else look.accent)]]
    return [Text.assemble(*line) for line in lines]


def _art(kind: int, signs: str, look: Look, *, big: bool) -> list[str]:
    suit, rank = divmod(kind, 9)
    if big and suit in (1, 2):
        pips = _BAMBOO_PIPS.get(rank, _PIPS[rank]) if suit == 2 else _PIPS[rank]
        return pips.replace("o", ("o|" if look.ascii else "●▮")[suit - 1]).split("/")
    if look.ascii:
        sign = ("##", "()", "//")[suit] if kind < EAST else str(PLAIN[kind])
    else:
        sign = signs[suit] if kind < EAST else signs[suit + rank]
    if not big:
        return [sign]
    if kind == WHITE and not look.ascii:
        return ["┌───┐", "│   │", "└───┘"]
    return ["", sign, ""] if kind >= EAST or look.ascii else ["一二三四五六七八九"[rank], "", sign]


def _centred(text: str, width: int) -> str:
    spare = width - cell_len(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


def _painted(face: Face, rows: list[str], look: Look, width: int) -> list[_Line]:
    tile = face.tile
    paper = _CRIMSON if tile.red else _GOLD if face.picked else _IVORY
    ink = look.inks[_RED_FIVE if tile.red else _DRAGON_INKS.get(tile.kind, tile.kind // 9)]
    body = [[(_centred(row, width), f"bold {ink} on {paper}")] for row in rows]
    return [[("▄" * width, paper)], *body, [("▀" * width, _AMBER)]]


def _outlined(face: Face, rows: list[str], look: Look, width: int) -> list[_Line]:
    styles = (chip_style(face.tile, look), *[chip_style(face.tile.kind, look)] * 3)
    body = [[("│", ""), (_centred(row, width - 2), style), ("│", "")] for row, style in zip(rows, styles, strict=False)]
    top, base = (".{}.", "'{}'") if look.ascii else ("╭{}╮", "╰{}╯")
    return [[(top.format("─" * (width - 2)), "")], *body, [(base.format("─" * (width - 2)), "")]]
