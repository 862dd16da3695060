import pytest
from rich.text import Text

from mjtui.render.fitting import shortened
from mjtui.render.look import MONO
from mjtui.render.text import printed, table


@pytest.mark.parametrize("width", range(20, 90))
def test_a_table_keeps_every_word_and_figure_at_any_width(width):
    titles = "Wait|Left>|Ron>|Riichi ron>|Riichi tsumo>|Why"
    rows = [
        ["6p", "4", "2,000", "3,900", "128,000", "it pays 12,000 more in 31.5% of games"],
        ["9p", "13", "no yaku", "96,000", "5,200", "2 han 30 fu"],
    ]
    lines = [line.plain for line in printed([table(MONO, titles, rows, picked=0)], MONO, width)]
    wanted = " ".join([titles.replace(">", "").replace("|", " "), *rows[0], *rows[1]]).split()
    assert set(wanted) <= set(" ".join(lines).split())
    assert max(map(len, lines)) <= width


def test_shortened_text_fits_and_ends_in_no_part_of_a_number():
    text = Text("東家 won 12,000 in 31.5% of 8")
    for width in range(1, text.cell_len):
        short = shortened(text, width)
        assert short.cell_len <= width and short.plain.endswith("…")
        assert not short.plain.removesuffix("…").rstrip(",.")[-1:].isdigit()
    assert shortened(text, text.cell_len) == text
