"""`mjtui advise`: what to discard, call or declare, and why."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from mjtui.cli.command import Subcommand
from mjtui.core.game.moves import refused_ron
from mjtui.queries.advise import Advised, AdviseKeys, run, to_json
from mjtui.queries.moment import launch
from mjtui.queries.request import Request
from mjtui.render.advice import advice_lines, offer_line
from mjtui.render.board import BoardState
from mjtui.render.danger import missing_note, moment_line
from mjtui.render.look import Look
from mjtui.render.options import PrintedOptions
from mjtui.render.results import furiten_line
from mjtui.render.south4 import need_lines
from mjtui.render.standing import ladder_words
from mjtui.study.moment import last_round_plan


def _to_text(request: Request, advised: Advised, look: Look) -> Iterator[RenderableType]:
    decision, view = advised.decision, advised.decision.view
    yield moment_line(view, look)
    if refused := refused_ron(view):
        yield furiten_line(refused, look)
    yield from advice_lines(decision, look)
    yield from (offer_line(offered, look) for offered in advised.offers)
    if not (decision.options and decision.best.wins):
        if plan := last_round_plan(view):
            yield from (Text(), *need_lines(plan, look))
        if table := BoardState(view, decision).table:
            yield from (Text(), PrintedOptions(table, decision.best.move, look), Text())
            yield Text("Behind is in ladder points. Win is for the round, and Risk for that tile.", look.muted)
    yield Text(f"This advice plays for {ladder_words(decision.goal.ladder)}.", look.muted)
    if decision.danger.missing:
        yield missing_note(decision.danger, look)


COMMAND = Subcommand(
    keys=AdviseKeys,
    examples=(
        "advise demo --seat 0 --round 1 --turn 9",
        "advise round.jsonl --json",
        "advise 23406m345p468s77z8s --dora 3p --turn 6",
        "advise 23406m345p468s77z8s --across '1z 9m 2p 7sr' --round S4 --scores '31 24 25 19'",
    ),
    run=run,
    to_json=to_json,
    to_text=_to_text,
    launch=launch,
)
