"""`mjtui hand`: shanten, waits and the discard table."""

from collections.abc import Iterator
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from mjtui.analysis.discards import Analysis
from mjtui.analysis.stages import detail_of, lesson_of, wins_of
from mjtui.cli.command import Subcommand
from mjtui.core.errors import printable
from mjtui.core.notation import parse_tiles
from mjtui.core.position import USUAL_TURN
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten.distance import COMPLETE
from mjtui.launch import Launch, OpenHand
from mjtui.queries.hand import AnalyseKeys, run, to_json
from mjtui.queries.pointer import with_advice
from mjtui.queries.position import hand_text, read_position
from mjtui.queries.request import Request
from mjtui.render.hand import (
    PRINTED_WIDTH,
    advice_note,
    headline,
    no_discard_note,
    no_win_note,
    step_back_note,
    wait_counts,
    warning_line,
    why_lines,
)
from mjtui.render.look import Look
from mjtui.render.lookahead import lookahead_lines, lookahead_summary
from mjtui.render.options import OptionTable, PrintedOptions, cut, discard_rows, hand_columns
from mjtui.render.score import wait_table
from mjtui.render.teach.aims import aim_line, calls_table, reach_table, void_line, void_table
from mjtui.render.teach.blocks import split_note, split_table
from mjtui.render.teach.points import fan_waits_table
from mjtui.render.tiles import label
from mjtui.study.practice.sheet import worksheet_of

MOST_REACH = 5


def _launch(request: Request) -> Launch:
    position = read_position(request)
    claimed = request.whole("claimed", 0, 4) if "claimed" in request else None
    sheet = worksheet_of(position, own=len(parse_tiles(request.text("discards", ""), position.rules)))
    sheet = replace(sheet, text=printable(hand_text(request)), claimed=claimed, turn=USUAL_TURN)
    return Launch(opening=OpenHand(sheet))


def _to_text(request: Request, analysis: Analysis, look: Look) -> Iterator[RenderableType]:
    analysis, decision = with_advice(request, analysis)
    position, best, rules = analysis.position, analysis.best, analysis.position.rules
    look = look.under(rules)
    yield Text.assemble(f"{position.hand}  ", headline(analysis, look))
    if analysis.shanten == COMPLETE:
        last = position.hand.drawn or position.hand.concealed[-1]
        if not position.can_score or (wins := wins_of(position, WinConditions(last))).may_be_declared(drawn=False):
            return
        yield no_win_note(wins, rules, look)
    detail, lesson = detail_of(position, best), lesson_of(position)
    if best.tile is None:
        yield wait_counts(position, best.aimed, look)
    else:
        columns = hand_columns(position, advised=decision is not None)
        table = OptionTable(analysis, discard_rows(analysis.rows, decision), columns, decision)
        if note := no_discard_note(decision, look):
            yield note
        yield from (Text(), PrintedOptions(table, cut(best.tile), look, PRINTED_WIDTH))
    if analysis.by_legal_wins:
        yield aim_line(best.legal, position, look)
    yield from why_lines(analysis, decision, best, look)
    if decision:
        yield advice_note(decision, look)
    else:
        yield from filter(None, (step_back_note(analysis, look), warning_line(best, rules, look)))
    if lesson.voids:
        yield from (Text(), void_line(lesson.voids, read_position(request).void), void_table(lesson.voids, rules, look))
    yield from (Text(), Text(f"After {label(best.tile, look)}" if best.tile else "The hand", "bold"))
    yield from filter(None, (split_table(detail.split, look), split_note(detail.split)))
    if detail.waits:
        yield from (Text(), wait_table(detail.waits, look))
    if detail.fan_waits:
        yield from (Text(), fan_waits_table(detail.fan_waits, look))
    if detail.ahead.advances or detail.ahead.widens:
        yield from (
            Text(),
            Text.assemble(
                ("Next, fan aside  " if analysis.by_legal_wins else "Next  ", "bold"), lookahead_summary(detail.ahead)
            ),
        )
        yield from lookahead_lines(detail.ahead, {}, look, PRINTED_WIDTH)
    if lesson.calls:
        yield from (Text(), calls_table(lesson.calls, position, look))
    if lesson.reach:
        yield from (Text(), reach_table(lesson.reach[:MOST_REACH], position, look))


COMMAND = Subcommand(
    keys=AnalyseKeys,
    examples=(
        "hand 23406m345p468s77z8s",
        "hand 123456789m1123p --seen 114p",
        "hand '1123p(234p0)(p5p1)(k2z)' --json",
        "hand 4466m335668888p --rules sichuan --void s",
    ),
    run=run,
    to_json=to_json,
    to_text=_to_text,
    launch=_launch,
)
