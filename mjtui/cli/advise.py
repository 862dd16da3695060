"""`mjtui advise`: what to discard, call or declare, and why."""

from collections.abc import Iterator
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from mjtui.analysis.advice import Advice
from mjtui.cli import options
from mjtui.cli.command import Option, Subcommand
from mjtui.core.game.view import TableView
from mjtui.queries.advise import run, to_json
from mjtui.render.advice import call_table, discard_table, legend, verdict_lines, worth_calling_table
from mjtui.render.danger import missing_note, moment_line
from mjtui.render.look import Look
from mjtui.render.south4 import need_lines
from mjtui.render.standing import ladder_words
from mjtui.study.moment import last_round_plan

_FOR_A_HAND = {
    "file": "a hand, mjai events of a round so far, any replay, a Tenhou link, or demo",
    "seat": "whose view, 0 to 3 (default: the only seat whose tiles show); for a hand, your wind (default S)",
    "round": "which round of a replay, as 3 or S4 (default: the last); for a hand, the round wind (default E)",
    "turn": "stop before this discard of the seat (default: the latest moment); for a hand, the turn (default 6)",
}
_OPTIONS = (
    *(replace(one, help=_FOR_A_HAND.get(one.name, one.help)) for one in options.MOMENT),
    Option("hand", "a hand, which can also stand in place of the file"),
    *(options.DORA, options.SEEN, options.DISCARDS, options.LADDER),
)


def _to_text(result: tuple[TableView, Advice], look: Look) -> Iterator[RenderableType]:
    view, advice = result
    yield moment_line(view, look)
    yield from verdict_lines(advice, look)
    if plan := last_round_plan(view):
        yield from (Text(), *need_lines(plan, look))
    tables = [
        *[call_table(advice, look)] * bool(advice.calls),
        *[discard_table(advice, look)] * bool(advice.discards),
        *[worth_calling_table(advice, look)] * bool(advice.worth_calling),
    ]
    for table in tables:
        yield from (Text(), table)
    if tables:
        yield Text()
        yield legend(advice, look)
    yield Text(f"This advice plays for {ladder_words(advice.goal.ladder)}.", look.muted)
    if advice.danger.missing:
        yield missing_note(advice.danger, look)


COMMAND = Subcommand(
    options=_OPTIONS,
    examples=(
        "advise demo --seat 0 --round 1 --turn 9",
        "advise round.jsonl --json",
        "advise 23406m345p468s77z8s --dora 3p --turn 6",
    ),
    run=run,
    to_json=to_json,
    to_text=_to_text,
)
