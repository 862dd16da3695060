"""`mjtui value`: the chance of tenpai, the chance of a win and the expected points of each discard."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from mjtui.analysis.discards import analyse
from mjtui.analysis.search import Outlook
from mjtui.cli.command import Subcommand
from mjtui.queries.position import read_position
from mjtui.queries.request import Request
from mjtui.queries.value import ValueKeys, run, to_json
from mjtui.render.hand import headline
from mjtui.render.look import Look
from mjtui.render.outlook import outlook_lines


def _to_text(request: Request, outlook: Outlook, look: Look) -> Iterator[RenderableType]:
    position = read_position(request)
    analysis = analyse(position)
    yield Text.assemble(f"{position.hand}  ", headline(analysis, look))
    yield Text()
    yield from outlook_lines(outlook, analysis, look)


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
