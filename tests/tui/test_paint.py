import pyte
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console
from rich.text import Text

from mjtui.render.text import fit
from mjtui.tui.paint import Painter

WIDTH = 12
BASE = "#e3e8e4 on #10191b"
STYLES = ["", "bold", "reverse", "underline #ff0000", "bold #00ff00 on #0000ff", "strike", "on #123456"]
pieces = st.tuples(st.text("ab 萬▲", max_size=4), st.sampled_from(STYLES))
lines = st.lists(pieces, max_size=5).map(lambda parts: fit(Text.assemble(*parts), WIDTH))


def seen(output):
    """What a viewer can tell apart: a plain space has only its background."""
    screen = pyte.Screen(WIDTH + 1, 1)
    pyte.Stream(screen).feed(output)
    cells = [screen.buffer[0][x] for x in range(WIDTH)]
    marked = [cell.reverse or cell.underscore or cell.strikethrough for cell in cells]
    return [
        cell.bg if cell.data == " " and not mark else cell
        for cell, mark in zip(cells, marked, strict=True)
        if cell.data
    ]


def whole(line):
    console = Console(force_terminal=True, color_system="truecolor", no_color=False, width=80)
    with console.capture() as capture:
        console.print(Text.assemble(line, style=BASE), end="")
    return capture.get()


@given(lines, lines)
def test_the_changed_cells_turn_the_old_line_into_the_new(old, new):
    painter = Painter("truecolor")
    painter.change(0, 0, painter.cells(old, BASE, WIDTH), painter.cells(new, BASE, WIDTH))
    assert seen(whole(old) + painter.frame()) == seen(whole(new))
    assert old != new or not painter.frame()
