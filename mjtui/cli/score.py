"""`mjtui score`: the value of a complete hand, or of each wait of a tenpai one."""

from collections.abc import Iterator

from rich.console import RenderableType

from mjtui.analysis.waits import WaitValues
from mjtui.cli.command import Subcommand
from mjtui.queries.request import Request
from mjtui.queries.score import LookedUp, ScoredHand, ScoreKeys, run, to_json
from mjtui.render.look import Look
from mjtui.render.score import wait_table
from mjtui.render.teach.points import base_line, fan_waits_table, payments_table, score_sheet, setting_line


def _to_text(request: Request, found: ScoredHand | LookedUp, look: Look) -> Iterator[RenderableType]:
    if isinstance(found, LookedUp):
        yield base_line(found.han, found.fu, found.base, look)
        yield payments_table(found.payments, look)
        return
    look = look.under(found.position.rules)
    if isinstance(found.value, WaitValues):
        yield wait_table(found.value, look)
    elif isinstance(found.value, tuple):
        yield fan_waits_table(found.value, look)
    else:
        yield score_sheet(found.value, found.position, look)
    yield setting_line(found.position, found.win, look)


COMMAND = Subcommand(
    keys=ScoreKeys,
    examples=(
        "score 234567m234p45688s --win 4s --riichi --dora 6m",
        "score '234m678s222p11z(p5z1)' --win 8s --tsumo --seat E --honba 2",
        "score 234567m234p5688s --rules wrc2025    # each wait of a tenpai hand",
        "score --han 3 --fu 40                     # the payments alone",
        "score '33z789s(123m0)(456p0)(p8m1)' --rules mcr --flowers 2",
    ),
    run=run,
    to_json=to_json,
    to_text=_to_text,
)
