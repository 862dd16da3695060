"""The layout of discard tables. They change on every key, which a Rich table is ten times too slow for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple, Protocol

from rich.console import Console, RenderableType
from rich.text import Span, Text

from mjtui.core.game.choices import Choice
from mjtui.core.tiles import Tile
from mjtui.render.look import Look

RowKey = Tile | Choice
"""A tile, or the move of a row that no tile stands for."""

_WRAPPER = Console()


class Column(NamedTuple):
    title: str
    width: int
    right: bool = False


@dataclass(frozen=True, eq=False)
class Rows:
    """Lines for each discard, with what stands around them."""

    title: Text | str = ""
    footnote: Text | str = ""
    above: Sequence[RenderableType] = ()
    by_tile: Mapping[RowKey, list[Text]] = field(default_factory=dict)
    below: Sequence[RenderableType] = ()

    def rows(self, look: Look, width: int) -> "Rows":
        return self

    def parts(self, picked: RowKey | None, look: Look) -> Iterator[RenderableType]:
        yield from self.above
        for tile, lines in self.by_tile.items():
            yield from pointed(lines, look) if tile == picked else lines
        yield from self.below


class Discards(Protocol):
    def rows(self, look: Look, width: int) -> Rows: ...


def room_left(columns: Iterable[Column], width: int) -> int:
    """For one more column."""
    return max(width - sum(column.width + 2 for column in columns) - 2, 8)


def header(columns: Sequence[Column], look: Look) -> Text:
    titles = (title.rjust(width) if right else title.ljust(width) for title, width, right in columns)
    return Text.assemble("  ", ("  ".join(titles).rstrip(), look.header))


def row(columns: Sequence[Column], cells: Sequence[Text]) -> list[Text]:
    """Two columns for the pointer, then the cells. One that is too long goes on under itself."""
    plain, spans = "", list[Span]()
    for (_, width, right), cell in zip(columns, cells, strict=True):
        if (spare := width - cell.cell_len) < 0:
            wrapped = (one.wrap(_WRAPPER, column.width) for column, one in zip(columns, cells, strict=True))
            return [row(columns, parts)[0] for parts in zip_longest(*wrapped, fillvalue=Text())]
        at = len(plain := plain + "  " + " " * spare * right)
        spans += [Span(at, at + len(cell), cell.style)] if cell.style else []
        spans += [Span(at + start, at + end, style) for start, end, style in cell.spans]
        plain += cell.plain + " " * spare * (not right)
    return [Text(plain, spans=spans)]


def pointed(lines: Sequence[Text], look: Look) -> list[Text]:
    first = Text(">" + lines[0].plain[1:], spans=[Span(0, 1, look.accent), *lines[0].spans])
    return [Text.assemble(line, style=look.picked) for line in (first, *lines[1:])]
