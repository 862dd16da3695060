"""The fewest bytes that turn one line of the screen into another.

Textual resends a changed line from its widget's left edge, with both colours before every run of text. Moving the
pick cost 10 kB that way, which a slow SSH link shows.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from rich.cells import split_graphemes
from rich.color import Color, ColorSystem
from rich.style import Style
from rich.text import Text

_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_SHOW_ON_SPACES = frozenset("479")
_SYSTEMS = {"256": ColorSystem.EIGHT_BIT, "truecolor": ColorSystem.TRUECOLOR}


class Ink(NamedTuple):
    """A style as the parameters of an SGR sequence."""

    attributes: str
    foreground: str
    background: str


Layers = tuple[str | Style, ...]
Cell = tuple[str, Ink]
"""The second cell of a wide character holds no text."""

_RESET = Ink("", "39", "49")


class Painter:
    """Collects one frame."""

    def __init__(self, color_system: str | None) -> None:
        self._system = _SYSTEMS.get(color_system or "", ColorSystem.STANDARD)
        self._parts: list[str] = []
        self._ink = _RESET

    def cells(self, line: Text, base: str, width: int) -> list[Cell]:
        """Exactly `width` of them. This is the hot loop of every key, so it does without Rich's segments."""
        text, spans = line.plain, line.spans
        edges = sorted({0, len(text), *(span[0] for span in spans), *(span[1] for span in spans)})
        place = {edge: index for index, edge in enumerate(edges)}
        layers: list[Layers] = [(line.style,)] * len(edges)
        for start, end, style in spans:
            for index in range(place[start], place[end]):
                layers[index] += (style,)
        cells: list[Cell] = []
        for start, end, styles in zip(edges, edges[1:], layers, strict=False):
            cells += _cells(text[start:end], base, styles, self._system)
        return (cells + list(_cells(" ", base, (), self._system)) * (width - len(cells)))[:width]

    def change(self, x: int, y: int, old: Sequence[Cell], new: Sequence[Cell]) -> None:
        """Add the cells that differ, for a line that starts at that place on the screen."""
        parts, cursor, wanted = self._parts, -1, None
        for column in compress(count(), map(ne, new, old)):
            text, ink = new[column]
            if not text:
                continue
            if cursor < 0:
                parts.append(f"\x1b[{y + 1};{x + column + 1}H")
            elif cursor != column and (cursor + 1 != column or new[cursor][0]):  # unless past a wide character
                parts.append(f"\x1b[{x + column + 1}G")
            if ink is not wanted:
                self._ink, sequence = _dip(self._ink, wanted := ink)
                parts.append(sequence)
            parts.append(text)
            cursor = column + 1

    def frame(self) -> str:
        """Ending as Textual's own frames do, with no style set and the cursor in the corner."""
        return "".join(self._parts) + "\x1b[0m\x1b[1;1H" if self._parts else ""


@lru_cache(maxsize=4096)
def _dip(now: Ink, ink: Ink) -> tuple[Ink, str]:
    """The ink that the terminal then has, and the sequence that sets it."""
    codes = []
    if not ink.foreground:  # a space, which needs only its background
        keeps = _SHOW_ON_SPACES.isdisjoint(now.attributes)
        ink = Ink(now.attributes * keeps, now.foreground, ink.background)
    if ink.attributes != now.attributes:
        if now.attributes == "1":
            codes.append("22")
        elif now.attributes:
            now, codes = _RESET, ["0"]
        codes += ink.attributes
    codes += [code for code, before in zip(ink[1:], now[1:], strict=True) if code != before]
    return ink, f"\x1b[{';'.join(codes)}m" if codes else ""


@lru_cache(maxsize=512)  # a few frames' worth: an entry can take 5 kB
def _cells(text: str, base: str, layers: Layers, system: ColorSystem) -> tuple[Cell, ...]:
    ink = _ink(base, layers, system)
    blank = Ink("", "", ink.background) if _SHOW_ON_SPACES.isdisjoint(ink.attributes) else ink
    shown = ((text[start:end], size) for start, end, size in split_graphemes(text)[0])
    return tuple(cell for one, size in shown for cell in ((one, blank if one == " " else ink), ("", ink))[:size])


@lru_cache(maxsize=1024)
def _ink(base: str, layers: Layers, system: ColorSystem) -> Ink:
    style = Style.chain(*(Style.parse(one) if isinstance(one, str) else one for one in (base, *layers)))
    foreground, background = (
        ";".join((color or Color.default()).downgrade(system).get_ansi_codes(foreground=in_front))
        for color, in_front in ((style.color, True), (style.bgcolor, False))
    )
    return Ink("".join(code for name, code in _ATTRIBUTES.items() if getattr(style, name)), foreground, background)
