"""`mjtui value`: the chance of tenpai, the chance of a win and the expected points of each discard."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from mjtui.analysis.discards import analyse
from mjtui.analysis.search import Depth, Outlook, points_of
from mjtui.cli.command import Subcommand
from mjtui.queries.pointer import with_advice
from mjtui.queries.position import read_position
from mjtui.queries.request import Request
from mjtui.queries.value import ValueKeys, run, to_json
from mjtui.render.advice import advice_lines
from mjtui.render.hand import PRINTED_WIDTH, advice_note, by_points, headline, no_discard_note, wait_counts, worth_line
from mjtui.render.look import Look
from mjtui.render.options import OptionTable, PrintedOptions, cut, discard_rows, hand_columns


def _to_text(request: Request, outlook: Outlook, look: Look) -> Iterator[RenderableType]:
    position = read_position(request)
    analysis, decision = with_advice(request, analyse(position))
    yield Text.assemble(f"{position.hand}  ", headline(analysis, look))
    if note := no_discard_note(decision, look):
        yield note
    yield Text()
    if position.hand.must_discard:
        rows = discard_rows(by_points(analysis.rows, points_of(outlook)), decision)
        columns = hand_columns(position, advised=decision is not None, searched=True)
        table = OptionTable(analysis, rows, columns, decision, outlook)
        yield PrintedOptions(table, cut(analysis.best.tile), look, PRINTED_WIDTH)
    else:
        yield from (wait_counts(position, analysis.best, look), worth_line(outlook, look))
    yield Text()
    if decision:
        yield from (*advice_lines(decision, look), advice_note(decision, look))
    quick = "; no shanten-back or hand change" if outlook.depth is Depth.QUICK else ""
    yield Text(
        f"Tenpai, Win and EV are for playing alone from turn {position.turn}: {outlook.assumptions}{quick}.", look.muted
    )
    if outlook.left_out:
        yield Text(f"Left out to save time: {outlook.left_out}.", look.muted)


COMMAND = Subcommand(
    keys=ValueKeys,
    examples=(
        "value 23406m345p468s77z8s --dora 3p --turn 6",
        "value '2346m345p688s(p7z1)' --seat E --json",
        "value 23406m345p468s77z8s --model simulator --depth quick",
    ),
    run=run,
    to_json=to_json,
    to_text=_to_text,
)
