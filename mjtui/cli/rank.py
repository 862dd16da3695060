"""`mjtui rank`: plan a climb on Tenhou's or Mahjong Soul's ladder."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from mjtui.cli.command import Subcommand
from mjtui.core.ladders import Ladder
from mjtui.launch import Launch, OpenRank
from mjtui.queries.rank import Climb, RankKeys, named_ladder, run, setup_of, to_json
from mjtui.queries.request import Request
from mjtui.render.ladders import ladder_lines, room_warning
from mjtui.render.look import Look
from mjtui.render.rank import report_lines
from mjtui.study.rank.form import command_line, form_of

WIDTH = 76


def _launch(request: Request) -> Launch:
    if not request.values:
        return Launch("rank")
    return Launch(opening=OpenRank(named_ladder(request) if request.flag("tables") else form_of(setup_of(request))))


def _to_text(request: Request, found: Climb | Ladder, look: Look) -> Iterator[RenderableType]:
    if isinstance(found, Ladder):
        yield from ladder_lines(found, look)
        return
    setup, journey, what_if = found
    if warning := room_warning(setup):
        yield Text(f"! {warning}", look.bad)
    yield from report_lines(setup, journey, what_if, look, WIDTH)
    yield from (Text(), Text(command_line(setup), look.muted))


COMMAND = Subcommand(
    keys=RankKeys,
    examples=(
        "rank --rank 4d --points 800 --room tokujou --rates 27 26 24 23",
        "rank --rank 6d --rates 28,26,24,22 --target 8d --horizon 2000 --rating 2050 --open",
        "rank --rank master1 --places 54 51 49 46",
        "rank --logs ~/replays --points 1045",
    ),
    run=run,
    to_json=to_json,
    to_text=_to_text,
    launch=_launch,
)
