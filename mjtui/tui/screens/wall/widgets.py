"""The panes of the Wall tab."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import RenderableType
from rich.text import Text

from mjtui.logs.locate import is_remote
from mjtui.render import wall as render
from mjtui.render.look import Look
from mjtui.render.stats import progress_line
from mjtui.render.text import PENDING
from mjtui.study.pool import Progress
from mjtui.study.wall import RoundWall, WallAnswer, WallRequest, WallStage
from mjtui.study.wall.folder import CheckedGame, FolderCheck
from mjtui.tui.widgets.pick_list import PickList
from mjtui.tui.widgets.readout import Readout
from mjtui.tui.work import Work

_ABOUT = (
    "Was the wall honest? Tenhou puts each game's seed in its log, so every wall can be rebuilt and held against "
    "every tile that was played. Mahjong Soul records the wall itself, with a digest."
)
_HOW = (
    "Paste a replay's path, a folder, a Tenhou link or a seed below, or press Ctrl+L to pick a file.",
    "Type demo and press Enter to try it.",
)


@dataclass(frozen=True, eq=False)
class ShownWall:
    answer: WallAnswer
    number: int
    as_ids: bool

    @property
    def wall(self) -> RoundWall:
        return self.answer.check.rounds[self.number]

    def pen(self, look: Look) -> render.WallPen:
        return render.WallPen(self.wall, look, self.as_ids)


class WallWelcome(Readout[Work[WallStage]]):
    """What there is to say while there is no wall."""

    BORDER_TITLE = "Wall"

    def draw(self, work: Work[WallStage]) -> Iterable[RenderableType]:
        if work.error:
            return [Text(work.error, self.look.bad), "", *_HOW]
        if progress := work.latest(Progress):
            return [f"Checking{PENDING}", "", progress_line(progress, self.look, 70)]
        if answer := work.latest(WallAnswer):
            return [render.verdict_line(answer.check, self.look), "", *answer.check.problems]
        if work.job and work.pending:
            request = work.job.arguments[0]
            assert isinstance(request, WallRequest)
            return [f"Fetching the game{PENDING}" if is_remote(request.source) else f"Reading{PENDING}"]
        return [_ABOUT, "", *_HOW]


class FolderVerdict(Readout[FolderCheck]):
    def draw(self, folder: FolderCheck) -> Iterable[RenderableType]:
        yield render.folder_line(folder, self.look)


class CheckedGames(PickList):
    BORDER_TITLE = "Games"

    def row(self, game: CheckedGame) -> Text:
        return render.game_line(game, self.app.look)


class RoundList(PickList):
    BORDER_TITLE = "Rounds"

    def row(self, wall: RoundWall) -> Text:
        return Text.assemble(f"{wall.name:<12}", render.round_status(wall, self.app.look))


class VerdictLine(Readout[ShownWall]):
    def draw(self, shown: ShownWall) -> Iterable[RenderableType]:
        yield render.verdict_line(shown.answer.check, self.look)


class StartingHands(Readout[ShownWall]):
    def draw(self, shown: ShownWall) -> Iterable[RenderableType]:
        check, wall = shown.answer.check, shown.wall
        title = f"{shown.number + 1}/{len(check.rounds)}  {render.round_title(wall)}"
        self.entitle(title, render.round_status(wall, self.look))
        return shown.pen(self.look).hands(check.names, self.room.width)


class LiveWall(Readout[ShownWall]):
    def draw(self, shown: ShownWall) -> Iterable[RenderableType]:
        marks = []
        if shown.wall.differing:
            marks.append("! differs")
        if shown.wall.shown:
            marks.append("| not drawn from here")
        self.entitle("Live wall, in drawing order", "   ".join(marks))
        return shown.pen(self.look).live(self.room.width)


class DeadWall(Readout[ShownWall]):
    BORDER_TITLE = "Dead wall"

    def draw(self, shown: ShownWall) -> Iterable[RenderableType]:
        return shown.pen(self.look).dead()


class Stacks(Readout[ShownWall]):
    BORDER_TITLE, BORDER_SUBTITLE = "As it stood", "from the first tile dealt to the dead wall"

    def draw(self, shown: ShownWall) -> Iterable[RenderableType]:
        return shown.pen(self.look).stacks(self.room.height)


class CheckNotes(Readout[ShownWall]):
    BORDER_TITLE = "Check"

    def draw(self, shown: ShownWall) -> Iterable[RenderableType]:
        return [*render.check_notes(shown.answer, shown.wall, self.look), *render.digest_lines(shown.answer)]
