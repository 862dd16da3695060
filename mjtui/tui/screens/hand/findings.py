"""What is known of the hand on show."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from mjtui.analysis.decision import Decision
from mjtui.analysis.discards import Acceptance, Analysis, analyse, needs_fan, pointing_at
from mjtui.analysis.reach import Reach
from mjtui.analysis.search import Depth, Outlook, Points, points_of
from mjtui.analysis.stages import Detail, Details, HandStage, ReachLeft, Wins, can_search
from mjtui.analysis.voids import with_void
from mjtui.core.position import Position
from mjtui.core.shanten.distance import COMPLETE
from mjtui.core.tiles import Tile
from mjtui.entry.worksheet import Worksheet
from mjtui.render.hand import by_points
from mjtui.render.options import OptionTable, discard_rows, hand_columns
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
        if self.analysis.shanten != COMPLETE or self.analysis.position.just_called:
            return False
        return not wins or wins.may_be_declared(drawn=bool(self.sheet.thrown))

    def row(self, tile: Tile | None) -> Acceptance:
        return next((row for row in self.order if row.tile == tile), self.analysis.best)

    def detail(self, row: Acceptance) -> Detail | None:
        details = self.work.latest(Details)
        return details.by_discard.get(row.tile) if details else None

    def reach(self, row: Acceptance) -> tuple[Reach, ...] | None:
        left = self.work.latest(ReachLeft)
        return left.by_discard.get(row.tile) if left else None

    @cached_property
    def table(self) -> OptionTable:
        position = self.analysis.position
        columns = hand_columns(position, advised=self.advised, searched=can_search(position))
        rows = discard_rows(self.order, self.decision)
        return OptionTable(self.analysis, rows, columns, self.decision, self.work.latest(Outlook), self.work.pending)
