"""A figure over time, as a line."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.text import Text

from mjtui.render.look import Look


def line_chart(
    values: Sequence[float],
    top: float,
    bottom: float,
    label: Callable[[float], str],
    ends: Sequence[str],
    look: Look,
    width: int,
    height: int,
    *,
    middle: bool = True,
) -> list[Text]:
    """The last line is the time axis, with `ends` on it. With `middle`, a row that lies halfway is dotted."""
    if not values or height < 3:
        return []
    rows, room = height - 1, max(width - 5, 1)
    pitch, count = min(max(room // len(values), 1), 4), min(len(values), room)
    shown = [values[(len(values) - 1) * at // max(count - 1, 1)] for at in range(count)]
    levels, lines = [round((value - top) / (bottom - top) * (rows - 1)) for value in shown], []
    for level in range(rows):
        line = Text.assemble((f"{label(top + (bottom - top) * level / (rows - 1)):>4} ", look.muted))
        blank = "·" if middle and 2 * level == rows - 1 else " "
        for own, before in zip(levels, [levels[0], *levels], strict=False):
            mark = "•" if own == level else "│" if min(own, before) < level < max(own, before) else blank
            line.append(mark, look.accent if own == level else look.edge).append(blank * (pitch - 1), look.edge)
        lines.append(line)
    axis = ends[0]
    if count > 1:
        axis += ends[-1].rjust(min(max(count * pitch, 22), room) - cell_len(axis))
    return [*lines, Text.assemble(" " * 5, axis, style=look.muted)]
