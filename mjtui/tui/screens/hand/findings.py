"""What is known of the hand on show, and what the main pane makes of it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from rich.console import RenderableType
from rich.text import Text

from mjtui.analysis.decision import Decision
from mjtui.analysis.discards import Acceptance, Analysis, analyse, needs_fan, pointing_at
from mjtui.analysis.reach import Reach
from mjtui.analysis.search import Depth, Outlook, Points, points_of
from mjtui.analysis.stages import Compiling, Detail, Details, HandStage, Lesson, NoScore, ReachLeft, Wins, can_search
from mjtui.analysis.voids import with_void
from mjtui.core.position import Position
from mjtui.core.shanten.distance import COMPLETE, TENPAI
from mjtui.core.tiles import Tile
from mjtui.entry.typed_table import USUAL_TURN
from mjtui.entry.worksheet import Worksheet
from mjtui.render.discards import Discards, Rows
from mjtui.render.hand import Ranking, by_points, headline, no_win_note, step_back_note, wait_counts, worth_line
from mjtui.render.look import Look
from mjtui.render.score import wait_table
from mjtui.render.teach.aims import aim_line, calls_table
from mjtui.render.teach.points import fan_waits_table, wins_table
from mjtui.render.text import PENDING, plural
from mjtui.render.words import words_for
from mjtui.tui.work import Work


@lru_cache(maxsize=4)
def _analysed(position: Position) -> Analysis:
    return analyse(with_void(position))


@dataclass(frozen=True)
class Findings:
    """For a worksheet that spells a hand. It lasts while only the pointer moves."""

    sheet: Worksheet
    advised: bool
    """The work includes the advice."""
    work: Work[HandStage]
    by_points: bool
    look: Look

    @cached_property
    def points(self) -> Points:
        """Only the full search's, so that rows change places once at most."""
        outlook = self.work.latest(Outlook)
        return points_of(outlook) if outlook and outlook.depth is Depth.FULL else {}

    @cached_property
    def analysis(self) -> Analysis:
        assert self.sheet.position
        analysis = self.work.latest(Analysis) or _analysed(self.sheet.position)
        return pointing_at(analysis, self.decision.best_discard) if self.decision else analysis

    @property
    def decision(self) -> Decision | None:
        return self.work.latest(Decision)

    @cached_property
    def status(self) -> list[Text]:
        distance = words_for(self.sheet.rules).distance(self.analysis.shanten)
        return [headline(self.analysis, self.look), Text(distance, self.look.accent)]

    @cached_property
    def order(self) -> list[Acceptance]:
        rows = self.analysis.rows
        return by_points(rows, self.points) if self.by_points else list(rows)

    @property
    def undecided(self) -> bool:
        """The worker is about to say which discard is best. Until then there is no pointer that could move."""
        if needs_fan(self.analysis.position):
            return self.work.pending and not self.analysis.by_legal_wins
        return self.work.pending and self.advised and self.decision is None

    @property
    def is_win(self) -> bool:
        """A complete hand shows what it wins, unless it cannot win in the way that it was completed."""
        wins = self.work.latest(Wins)
        return self.analysis.shanten == COMPLETE and (not wins or wins.may_be_declared(drawn=bool(self.sheet.thrown)))

    def row(self, tile: Tile | None) -> Acceptance:
        return next((row for row in self.order if row.tile == tile), self.analysis.best)

    def detail(self, row: Acceptance) -> Detail | None:
        details = self.work.latest(Details)
        return details.by_discard.get(row.tile) if details else None

    def reach(self, row: Acceptance) -> tuple[Reach, ...] | None:
        left = self.work.latest(ReachLeft)
        return left.by_discard.get(row.tile) if left else None

    def waits(self, row: Acceptance) -> RenderableType:
        """Each wait's value or, until that is known, its copies."""
        detail = self.detail(row)
        if detail and detail.waits:
            return wait_table(detail.waits, self.look)
        if detail and detail.fan_waits:
            return fan_waits_table(detail.fan_waits, self.look)
        return wait_counts(self.analysis.position, row, self.look)

    @cached_property
    def discards(self) -> Discards:
        analysis, outlook, wins = self.analysis, self.work.latest(Outlook), self.work.latest(Wins)
        if not analysis.position.hand.must_discard:
            return self._waiting()
        notes = [] if self.advised else [step_back_note(analysis, self.look)]
        if wins and not wins.may_be_declared(drawn=True):
            notes = [no_win_note(wins, self.sheet.rules, self.look)]
        searched = can_search(analysis.position)
        ranking = Ranking(analysis, self.order, self.advised, self.decision, searched, outlook, self.work.pending)
        title = "Discards, by EV alone" if self.by_points else "Discards"
        if self.advised and not self.sheet.turn_known:
            title = f"{title} (advice for turn {USUAL_TURN} until you set the turn)"
        return replace(ranking, title=title, footnote=self._footnote(), notes=[note for note in notes if note])

    @cached_property
    def win(self) -> Rows:
        sheet, wins, rules = self.sheet, self.work.latest(Wins), self.sheet.rules
        if not (rules.scored or rules.minimum_fan):
            why = (
                f"A winning shape. {rules.title} hands are not scored here: their scoring differs from table to table."
            )
            return Rows("Complete", above=[Text(why, self.look.muted)])
        title = f"{words_for(rules).tsumo.capitalize()} on {sheet.win.tile.label}" if sheet.win.tsumo else "Complete"
        refusals = (
            [Text(wins.ron.reason, self.look.bad)]
            if wins and isinstance(wins.ron, NoScore) and wins.ron.furiten
            else []
        )
        table = wins_table(wins, rules, self.look) if wins else Text(PENDING, self.look.muted)
        return Rows(title, "the tile typed last is the winning one", [table, *refusals])

    def _waiting(self) -> Rows:
        row, position, look, lesson = self.analysis.best, self.analysis.position, self.look, self.work.latest(Lesson)
        parts: list[RenderableType] = [wait_counts(position, row.aimed, look)]
        if self.analysis.by_legal_wins:
            parts.append(aim_line(row.legal, position, look))
        if can_search(position):
            parts.append(worth_line(self.work.latest(Outlook), look, pending=self.work.pending))
        if (detail := self.detail(row)) and (detail.waits or detail.fan_waits):
            parts.append(self.waits(row))
        if lesson and lesson.calls:
            parts.append(calls_table(lesson.calls, position, look))
        return Rows("Waits" if row.aimed.shanten == TENPAI else "Useful draws", self._footnote(), parts)

    def _footnote(self) -> str:
        found, hand = self.work.latest(Outlook), self.analysis.position.hand
        if hand.unnamed_sets:
            return f"{plural(hand.unnamed_sets, 'set')} taken as claimed"
        if self.analysis.by_legal_wins:
            note = f"only the tiles that lead to {self.sheet.rules.minimum_fan} fan"
            estimated = any(row.legal and not row.legal.exact for row in self.analysis.rows)
            return f"{note}; ~ is an estimate" if estimated else note
        if found is None:
            compiling = self.work.pending and self.work.latest(Compiling) is not None
            return "first run: compiling the search" if compiling else ""
        lead = "~ provisional" if found.depth is Depth.QUICK else "Playing alone"
        if found.left_out:
            return f"{lead}: {plural(found.draws, 'draw')}; skips {found.left_out}"
        return f"{lead}: {found.assumptions}"
