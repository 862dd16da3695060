"""Lining up styled text, and the words for common figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console
from rich.text import Span, Text

from mjtui.render.look import Look

PENDING = "..."
"""Stands for a figure that is still being computed."""

_WRAPPER = Console(width=200)


@dataclass(frozen=True)
class Column:
    title: str
    width: int
    right: bool = False


def joined(*parts: Text | str | tuple[str, str]) -> Text:
    """`Text.assemble` in half the time, for the lines that every key redraws."""
    pieces, spans, at = [], [], 0
    for part in parts:
        if isinstance(part, Text):
            plain, style, inner = part.plain, part.style, part.spans
        else:
            plain, style, inner = (part, "", []) if isinstance(part, str) else (*part, [])
        if style and plain:
            spans.append(Span(at, at + len(plain), style))
        if inner:
            spans += [Span(start + at, end + at, one) for start, end, one in inner] if at else inner
        pieces.append(plain)
        at += len(plain)
    return Text("".join(pieces), spans=spans)


def fit(text: Text | str, width: int, *, right: bool = False) -> Text:
    """Exactly `width` cells: padded, or cut short with an ellipsis."""
    return joined(*padded(text, width, right=right))


def padded(text: Text | str, width: int, *, right: bool = False) -> tuple[Text | str, ...]:
    """The parts of `fit`, for `joined`."""
    plain = text if isinstance(text, str) else text.plain
    spare = width - cell_len(plain)
    if spare >= 0:
        return (" " * spare, text) if right else (text, " " * spare)
    cut = joined(text)
    cut.truncate(max(width, 0), overflow="ellipsis" if 0 < width < cell_len(plain.rstrip()) else "crop")
    return (cut,)


def spread(left: Text | str, right: Text | str, width: int) -> Text:
    """One text at each end of a line. The right one gives way first."""
    line = Text.assemble(left)
    return line.append_text(fit(right, width - line.cell_len, right=True)) if line.cell_len < width else line


def wrap(text: Text | str, width: int) -> list[Text]:
    return list(Text.assemble(text).wrap(_WRAPPER, max(width, 8)))


def header(columns: Sequence[Column], look: Look) -> Text:
    """The titles of a table whose rows come from `row`."""
    return row(columns, [Text(column.title, look.header) for column in columns], look)


def row(columns: Sequence[Column], cells: Iterable[Text | str], look: Look, *, picked: bool = False) -> Text:
    """Two columns for the pointer, then the cells two spaces apart."""
    parts: list[Text | str] = []
    for column, cell in zip(columns, cells, strict=True):
        parts += ("  ", *padded(cell, column.width, right=column.right))
    line = joined(("> ", look.accent) if picked else "  ", *parts[1:])
    if picked:
        line.stylize_before(look.picked)
    return line


def row_width(columns: Sequence[Column]) -> int:
    return sum(column.width + 2 for column in columns)


def window(count: int, picked: int, height: int) -> range:
    """Which of `count` rows to show in `height` lines. It turns a page at a time, which repaints least."""
    height = max(height, 1)
    first = max(min(picked // height * height, count - height), 0)
    return range(first, min(first + height, count))


def percent(chance: float, digits: int = 1) -> str:
    """A chance that never rounds to certainty.

    >>> percent(0.3125), percent(0.99999), percent(0)
    ('31.3%', '>99.9%', '0%')
    """
    if chance <= 0 or chance >= 1:
        return f"{chance:.0%}"
    step = 10.0**-digits
    rounded = int(chance * 100 / step + 0.5 + 1e-9) * step
    if rounded < step / 2:
        return f"<{step:.{digits}f}%"
    return f">{100 - step:.{digits}f}%" if rounded > 100 - step / 2 else f"{rounded:.{digits}f}%"


def progress_bar(done: int, total: int, look: Look, width: int) -> Text:
    filled = width * done // max(total, 1)
    return Text.assemble(("█" * filled, look.good), ("░" * (width - filled), look.edge))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ordinal(place: int) -> str:
    return ("1st", "2nd", "3rd", "4th")[place - 1]


def shanten_words(shanten: int) -> str:
    return {-1: "complete", 0: "tenpai"}.get(shanten, f"{shanten}-shanten")
