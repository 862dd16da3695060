"""Advice as text: the verdict in a line, then every discard and call with its figures and reason."""

from collections.abc import Sequence

from rich.text import Text

from mjtui.core.advice import Advice, CallAdvice, DiscardAdvice, Prospect, RiichiAdvice
from mjtui.core.events import Call
from mjtui.render.danger import chance_cell
from mjtui.render.look import Look
from mjtui.render.text import Column, header, percent, row
from mjtui.render.tiles import chip, chips

_FIGURES = (
    Column("Weight", 6, right=True),
    Column("Shanten", 7, right=True),
    Column("Tiles", 5, right=True),
    Column("Value", 7, right=True),
)


def verdict_line(advice: Advice, look: Look) -> Text:
    """The one thing to do now."""
    if advice.win:
        name = "Tsumo" if advice.win.conditions.tsumo else "Ron"
        return Text.assemble((name, look.accent), f" for {advice.win.score.points:,}")
    if advice.calls and (advice.calls[0].move or not advice.discards):
        call = advice.calls[0]
        return Text.assemble(call_words(call, look, verdict=True), f": {call.why}")
    if not advice.discards:
        return Text("Nothing to decide now", look.muted)
    best = advice.discards[0]
    verb = "Riichi with " if advice.riichi and advice.riichi.declare else "Cut "
    return Text.assemble((verb, look.accent), chip(best.tile, look), f": {best.why}")


def riichi_line(riichi: RiichiAdvice, look: Look) -> Text:
    name = "Declare" if riichi.declare else "Stay quiet"
    return Text.assemble((name, look.accent), (f" (riichi {percent(riichi.weight, 0)})", look.muted), f": {riichi.why}")


def call_words(call: CallAdvice, look: Look, *, verdict: bool = False) -> Text:
    """`chi 3m 5m, cut 9p`: the move, the tiles it takes from the hand, and the discard after it."""
    text = Text.assemble((call.name.capitalize(), look.accent) if verdict else call.name)
    if isinstance(call.move, Call):
        meld = call.move.meld
        text.append(" ").append_text(chips(meld.tiles[:1] if meld.is_kan else meld.own_tiles, look))
    if call.discard:
        text.append(", cut ").append_text(chip(call.discard, look))
    return text


def value_cell(prospect: Prospect, look: Look) -> Text:
    """`~` marks an estimate, which every value short of tenpai is."""
    if prospect.no_yaku:
        return Text("no yaku", look.bad)
    return Text(f"{'~' if prospect.shanten else ''}{prospect.value:,}")


def discard_lines(rows: Sequence[DiscardAdvice], look: Look) -> list[Text]:
    """A header and a line for each, with its reason in full; nothing if there are none."""
    if not rows:
        return []
    columns = [Column("Cut", 3), *_FIGURES, Column("Deal-in", 7, right=True), _why_column(rows)]
    lines = [header(columns, look)]
    for one in rows:
        cells = [chip(one.tile, look), *_figure_cells(one, look), chance_cell(one.deal_in, look), Text(one.why)]
        lines.append(row(columns, cells, look, picked=one is rows[0]))
    return lines


def call_lines(calls: Sequence[CallAdvice], look: Look) -> list[Text]:
    if not calls:
        return []
    columns = [Column("Call", 17), *_FIGURES, _why_column(calls)]
    cells = ([call_words(call, look), *_figure_cells(call, look), Text(call.why)] for call in calls)
    return [header(columns, look), *(row(columns, line, look, picked=not at) for at, line in enumerate(cells))]


def worth_calling_lines(calls: Sequence[CallAdvice], look: Look) -> list[Text]:
    if not calls:
        return []
    columns = [Column("On", 2), Column("Worth calling", 17), *_FIGURES, _why_column(calls)]
    return [header(columns, look)] + [
        row(columns, [_called(call, look), call_words(call, look), *_figure_cells(call, look), Text(call.why)], look)
        for call in calls
    ]


def _called(call: CallAdvice, look: Look) -> Text:
    return chip(call.move.meld.called, look) if isinstance(call.move, Call) and call.move.meld.called else Text()


def _figure_cells(choice: DiscardAdvice | CallAdvice, look: Look) -> list[Text]:
    prospect = choice.prospect
    return [
        Text(percent(choice.weight, 0)),
        Text("furiten", look.bad) if prospect.furiten else Text(str(prospect.shanten or "tenpai")),
        Text(str(prospect.live)),
        value_cell(prospect, look),
    ]


def _why_column(choices: Sequence[DiscardAdvice] | Sequence[CallAdvice]) -> Column:
    return Column("Why", max(len(choice.why) for choice in choices))
