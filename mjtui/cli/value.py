"""`mjtui value`: the chance of tenpai, the chance of a win and the expected points of each discard."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from mjtui.analysis.discards import analyse
from mjtui.analysis.search import Outlook
from mjtui.cli.command import Subcommand
from mjtui.queries.pointer import with_advice
from mjtui.queries.position import read_position
from mjtui.queries.request import Request
from mjtui.queries.value import ValueKeys, run, to_json
from mjtui.render.advice import advice_lines
from mjtui.render.hand import advice_note, headline
from mjtui.render.look import Look
from mjtui.render.outlook import outlook_notes, outlook_table


def _to_text(request: Request, outlook: Outlook, look: Look) -> Iterator[RenderableType]:
    position = read_position(request)
    analysis, decision = with_advice(request, analyse(position))
    yield Text.assemble(f"{position.hand}  ", headline(analysis, look))
    yield Text()
    yield from (outlook_table(outlook, analysis, decision, look), Text())
    if decision:
        yield from advice_lines(decision, look)
        yield advice_note(decision, look)
    yield from outlook_notes(outlook, look)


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
