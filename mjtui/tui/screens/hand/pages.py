"""What Hand's main pane makes of the findings."""

from rich.console import RenderableType
from rich.text import Text

from mjtui.analysis.discards import Acceptance
from mjtui.analysis.search import Depth, Outlook
from mjtui.analysis.stages import Compiling, Lesson, NoScore, Wins, can_search
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.text import counted
from mjtui.render.hand import no_discard_note, no_win_note, step_back_note, wait_counts, worth_line
from mjtui.render.look import Look
from mjtui.render.page import Page
from mjtui.render.score import wait_table
from mjtui.render.teach.aims import aim_line, calls_table
from mjtui.render.teach.points import fan_waits_table, wins_table
from mjtui.render.text import PENDING
from mjtui.render.words import words_for
from mjtui.tui.screens.hand.findings import Findings


def discards(findings: Findings, look: Look) -> Page:
    """For a hand that has no discard to make, its useful draws."""
    analysis, wins = findings.analysis, findings.work.latest(Wins)
    if not analysis.position.hand.must_discard:
        return _waiting(findings, look)
    note = no_discard_note(findings.decision, look) if findings.advised else step_back_note(analysis, look)
    if wins and not wins.may_be_declared(drawn=True):
        note = no_win_note(wins, findings.sheet.rules, look)
    title = "Discards, by EV alone" if findings.by_points else "Discards"
    return Page(title, _footnote(findings), [note] if note else [], findings.table)


def win(findings: Findings, look: Look) -> Page:
    sheet, wins, rules = findings.sheet, findings.work.latest(Wins), findings.sheet.rules
    if not (rules.scored or rules.minimum_fan):
        why = f"A winning shape. {rules.title} hands are not scored here: their scoring differs from table to table."
        return Page("Complete", lead=[Text(why, look.muted)])
    title = f"{words_for(rules).tsumo.capitalize()} on {sheet.win.tile.label}" if sheet.win.tsumo else "Complete"
    parts: list[RenderableType] = [wins_table(wins, rules, look) if wins else Text(PENDING, look.muted)]
    if wins and isinstance(wins.ron, NoScore) and wins.ron.furiten:
        parts.append(Text(wins.ron.reason, look.bad))
    return Page(title, "the tile typed last is the winning one", below=parts)


def waits(findings: Findings, row: Acceptance, look: Look) -> RenderableType:
    """Each wait's value or, until that is known, its copies."""
    detail = findings.detail(row)
    if detail and detail.waits:
        return wait_table(detail.waits, look)
    if detail and detail.fan_waits:
        return fan_waits_table(detail.fan_waits, look)
    return wait_counts(findings.analysis.position, row, look)


def _waiting(findings: Findings, look: Look) -> Page:
    analysis, work = findings.analysis, findings.work
    row, position, lesson = analysis.best, analysis.position, work.latest(Lesson)
    parts: list[RenderableType] = [wait_counts(position, row.aimed, look)]
    if analysis.by_legal_wins:
        parts.append(aim_line(row.legal, position, look))
    if can_search(position):
        parts.append(worth_line(work.latest(Outlook), look, pending=work.pending))
    if (detail := findings.detail(row)) and (detail.waits or detail.fan_waits):
        parts.append(waits(findings, row, look))
    if lesson and lesson.calls:
        parts.append(calls_table(lesson.calls, position, look))
    return Page("Waits" if row.aimed.shanten == TENPAI else "Useful draws", _footnote(findings), below=parts)


def _footnote(findings: Findings) -> str:
    analysis, work = findings.analysis, findings.work
    found, hand = work.latest(Outlook), analysis.position.hand
    if hand.unnamed_sets:
        return f"{counted(hand.unnamed_sets, 'set', 'sets')} taken as claimed"
    if analysis.by_legal_wins:
        note = f"only the tiles that lead to {findings.sheet.rules.minimum_fan} fan"
        estimated = any(row.legal and not row.legal.exact for row in analysis.rows)
        return f"{note}; ~ is an estimate" if estimated else note
    if found is None:
        compiling = work.pending and work.latest(Compiling) is not None
        return "first run: compiling the search" if compiling else ""
    lead = "~ provisional" if found.depth is Depth.QUICK else "Playing alone"
    if found.left_out:
        return f"{lead}: {counted(found.draws, 'draw', 'draws')}; skips {found.left_out}"
    return f"{lead}: {found.assumptions}"
