"""The fewest bytes that turn one line of the screen into another.

Textual resends a changed line from its widget's left edge, with both colours before every run of text. Moving the
pick cost 10 kB that way, which a slow SSH link shows.
"""

from collections.abc import Sequence
from functools import lru_cache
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

    def cells(self, line: Text, base: Style, width: int) -> list[Cell]:
        """Exactly `width` of them. This is the hot loop of every key, so it does without Rich's segments."""
        text = line.plain + " " * (width - line.cell_len)
        layers: list[Layers] = [(line.style,)] * len(text)
        for start, end, style in line.spans:
            layers[start:end] = [(*under, style) for under in layers[start:end]]
        inks = {layer: _inks(base, layer, self._system) for layer in set(layers)}
        cells = []
        for start, end, size in _graphemes(text):
            shown = text[start:end]
            cells.append((shown, inks[layers[start]][shown == " "]))
            if size != 1:
                cells[-1:] = [cells[-1], ("", _RESET)][:size]
        return cells[:width]

    def change(self, x: int, y: int, old: Sequence[Cell], new: Sequence[Cell]) -> None:
        """Add the cells that differ, for a line that starts at that place on the screen."""
        cursor = None
        for column, (cell, before) in enumerate(zip(new, old, strict=True)):
            text, ink = cell
            if cell == before or not text:
                continue
            if cursor is None:
                self._parts.append(f"\x1b[{y + 1};{x + column + 1}H")
            elif cursor != column:
                self._parts.append(f"\x1b[{x + column + 1}G")
            if ink != self._ink:
                self._dip(ink)
            self._parts.append(text)
            cursor = column + 1 + (column + 1 < len(new) and not new[column + 1][0])

    def frame(self) -> str:
        """Ending as Textual's own frames do, with no style set and the cursor in the corner."""
        return "".join(self._parts) + "\x1b[0m\x1b[1;1H" if self._parts else ""

    def _dip(self, ink: Ink) -> None:
        now, codes = self._ink, []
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
        self._ink = ink
        if codes:
            self._parts.append(f"\x1b[{';'.join(codes)}m")


@lru_cache(maxsize=1024)
def _inks(base: Style, layers: Layers, system: ColorSystem) -> tuple[Ink, Ink]:
    """For text, and for a space."""
    style = Style.chain(base, *(Style.parse(one) if isinstance(one, str) else one for one in layers))
    foreground, background = (
        ";".join((color or Color.default()).downgrade(system).get_ansi_codes(foreground=in_front))
        for color, in_front in ((style.color, True), (style.bgcolor, False))
    )
    ink = Ink("".join(code for name, code in _ATTRIBUTES.items() if getattr(style, name)), foreground, background)
    return ink, Ink("", "", background) if _SHOW_ON_SPACES.isdisjoint(ink.attributes) else ink


@lru_cache(maxsize=512)
def _graphemes(text: str) -> list[tuple[int, int, int]]:
    return split_graphemes(text)[0]
