"""`mjtui score`: the value of a complete hand, or of each wait of a tenpai one."""

from collections.abc import Iterator

from rich.console import RenderableType

from mjtui.cli import options
from mjtui.cli.command import Option, Subcommand
from mjtui.core.scoring.win import WIN_FLAGS
from mjtui.queries.score import FanWaiting, LookedUp, Scored, Waiting, run, to_json
from mjtui.render.look import Look
from mjtui.render.score import wait_table
from mjtui.render.teach.points import base_line, fan_waits_table, payments_table, score_sheet, setting_line

_FLAG_HELP = {
    "tsumo": "won by self-draw (default: ron)",
    "double_riichi": "riichi on the first discard",
    "ippatsu": "won within a turn of riichi",
    "rinshan": "won on the tile drawn after a kan or a pulled north",
    "chankan": "won by robbing a kan",
    "last_tile": "won on the last draw or discard",
    "first_turn": "won before any discard of one's own, and any call",
}


def _to_text(result: Scored, look: Look) -> Iterator[RenderableType]:
    if not isinstance(result, LookedUp):
        look = look.under(result.position.rules)
    if isinstance(result, LookedUp):
        yield base_line(result.han, result.fu, result.base, look)
        yield payments_table(result.payments, look)
    elif isinstance(result, Waiting):
        yield from (wait_table(result.values, look), setting_line(result.position, None, look))
    elif isinstance(result, FanWaiting):
        yield from (fan_waits_table(result.waits, look), setting_line(result.position, None, look))
    else:
        yield from (score_sheet(result.score, result.position, look), setting_line(result.position, result.win, look))


COMMAND = Subcommand(
    options=(
        options.HAND,
        Option("win", "the winning tile, which the hand includes (default: the last one typed)"),
        options.RIICHI,
        *(Option(name, _FLAG_HELP[name], takes="nothing") for name in WIN_FLAGS),
        options.SEAT,
        options.ROUND,
        options.DORA,
        Option("ura", "the ura dora indicators"),
        options.NORTHS,
        options.HONBA,
        options.STICKS,
        options.SEEN,
        options.DISCARDS,
        options.RULES,
        Option("flowers", "flowers and seasons, under mcr"),
        Option("last_copy", "under mcr, the winning tile's other three copies are on show", takes="nothing"),
        Option("han", "in place of a hand: what so many han pay"),
        Option("fu", "the fu that go with --han"),
    ),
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
