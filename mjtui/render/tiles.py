"""Tiles as text: two-cell chips everywhere, and faces for the player's own hand."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.text import Text

from mjtui.core.hand import Meld
from mjtui.core.tiles import EAST, GREEN, PLAIN, RED, Tile
from mjtui.render.look import Look
from mjtui.render.text import joined

_IVORY, _AMBER, _GOLD, _CRIMSON = "#f4efe1", "#c98f2c", "#f9dc7c", "#b3261e"
_RED_FIVE = 4  # its place in a look's chips and inks
_DRAGON_INKS = {GREEN: 2, RED: 0}


def label(tile: Tile | int) -> str:
    """Two letters for a tile or a kind: `5m`, `0p`, `Ea`."""
    return (PLAIN[tile] if isinstance(tile, int) else tile).label


def chip_style(tile: Tile | int, look: Look) -> str:
    return look.chips[tile // 9 if isinstance(tile, int) else _RED_FIVE if tile.red else tile.kind // 9]


def chip(tile: Tile | int, look: Look) -> Text:
    return joined((label(tile), chip_style(tile, look)))


def counted_chip(tile: Tile | int, copies: int, look: Look) -> Text:
    return joined((label(tile), chip_style(tile, look)), (f"×{copies}", look.muted))


def chips(tiles: Iterable[Tile | int], look: Look, width: int | None = None, gone: Collection[int] = ()) -> Text:
    """Chips with a space between. Past `width` the rest become `+3`; kinds in `gone` are struck out."""
    listed = list(tiles)
    fitting = len(listed) if width is None or 3 * len(listed) - 1 <= width else max((width - 3) // 3, 0)
    parts: list[str | tuple[str, str]] = []
    for tile in listed[:fitting]:
        parts += (" ", (label(tile), f"strike {look.muted}" if tile in gone else chip_style(tile, look)))
    if fitting < len(listed):
        parts += (" ", (f"+{len(listed) - fitting}", look.muted))
    return joined(*parts[1:])


def meld_chips(melds: Iterable[Meld], look: Look) -> Text:
    """Open melds in round brackets and closed kans in square ones."""
    text = Text()
    for meld in melds:
        opening, closing = "()" if meld.is_open else "[]"
        text.append(opening, look.muted)
        for tile in meld.tiles:
            text.append(label(tile), chip_style(tile, look))
        text.append(closing, look.muted)
    return text


@dataclass(frozen=True)
class Face:
    """One tile of a hand as drawn. `mark` is up to four letters set under it."""

    tile: Tile
    picked: bool = False
    mark: str = ""
    apart: bool = False
    """Set off to the right, as the drawn tile is."""


def hand_faces(
    tiles: Sequence[Tile],
    drawn: Tile | None = None,
    picked: Tile | None = None,
    dora: Collection[int] = (),
    marks: dict[Tile, str] | None = None,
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
        mark = mark or ("dora" if tile.kind in dora else "")
        faces.append(Face(tile, first and tile == picked, mark, apart=bool(drawn) and index == len(order) - 1))
    return faces


def face_pitch(look: Look, *, big: bool) -> int:
    """Columns from one face to the next."""
    return 7 if big and look.inks else 5


def face_lines(faces: Sequence[Face], look: Look, *, big: bool = False) -> list[Text]:
    """Five lines, or six when big: the faces, then their marks."""
    big = big and bool(look.inks)
    lines: list[list[str | tuple[str, str]]] = [[] for _ in range(5 + big)]
    width = face_pitch(look, big=big) - 1
    for index, face in enumerate(faces):
        gap = " " * (3 if face.apart and index else min(index, 1))
        for line, pieces in zip(lines, _face(face, look, width), strict=True):
            line += (gap, *pieces)
    return [joined(*line) for line in lines]


@lru_cache(maxsize=512)
def _face(face: Face, look: Look, width: int) -> list[list[tuple[str, str]]]:
    mark = face.mark if face.mark not in ("", "dora") or not face.picked else "▲▲"
    body = _painted(face, look, width) if look.inks else _outlined(face, look)
    return [*body, [(mark.center(width), look.muted if mark == "dora" else look.accent)]]


def _art(kind: int, look: Look) -> str:
    if look.ascii:
        return ("##", "()", "//")[kind // 9] if kind < EAST else str(PLAIN[kind])
    return "萬筒索"[kind // 9] if kind < EAST else "東南西北白發中"[kind - EAST]


def _painted(face: Face, look: Look, width: int) -> list[list[tuple[str, str]]]:
    tile, pad = face.tile, " " * (width // 2 - 1)
    paper = _CRIMSON if tile.red else _GOLD if face.picked else _IVORY
    ink = look.inks[_RED_FIVE if tile.red else _DRAGON_INKS.get(tile.kind, tile.kind // 9)]
    rows = (label(tile), "  ", _art(tile.kind, look)) if width > 4 else (label(tile), _art(tile.kind, look))
    body = [[(pad + row + pad, f"bold {ink} on {paper}")] for row in rows]
    return [[("▄" * width, paper)], *body, [("▀" * width, _AMBER)]]


def _outlined(face: Face, look: Look) -> list[list[tuple[str, str]]]:
    top, side, base = (".--.", "|", "'--'") if look.ascii else ("╭──╮", "│", "╰──╯")
    tile = face.tile
    return [
        [(top, "")],
        [(side, ""), (label(tile), chip_style(tile, look)), (side, "")],
        [(side, ""), (_art(tile.kind, look), chip_style(tile.kind, look)), (side, "")],
        [(base, "")],
    ]
