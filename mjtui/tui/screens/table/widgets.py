"""The Table tab's own panes."""

from collections.abc import Iterable
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from mjtui.core.game.settlement import final_points
from mjtui.entry.keyboard import Keyboard
from mjtui.entry.timeline import Timeline
from mjtui.render.danger import read_table
from mjtui.render.entries import entry_words
from mjtui.render.options import Choices
from mjtui.render.results import seat_names
from mjtui.render.stakes import place_words
from mjtui.render.text import PENDING, table
from mjtui.tui.widgets.readout import Readout


class Seats(Readout[Timeline]):
    """In place of the ponds, until the deal."""

    def draw(self, timeline: Timeline) -> Iterable[RenderableType]:
        ending, rules, known = timeline.ending, timeline.rules, timeline.setting.known
        standings = replace(timeline.setting, scores=ending.final_scores) if ending else timeline.setting
        points, rows = final_points(standings.scores, rules), []
        for seat, name in seat_names(timeline).items():
            placed = (place_words(standings, seat), f"{points[seat]:+.1f} with uma") if timeline.earlier else ()
            figures = (f"{standings.scores[seat]:,}", *placed) if known else ("?",)
            rows.append((name, "" if ending else standings.wind_name(seat), *figures))
        hint = "left and right change your seat" if known else "the scores are unknown: $ sets them"
        self.entitle("Game over" if ending else "Seats", "the next deal starts a new game" if ending else hint)
        yield table(self.look, "||>|>|>", rows, 0)


class Entries(Readout[Keyboard]):
    BORDER_TITLE, BORDER_SUBTITLE = "Entries", "left and right mend"

    def draw(self, board: Keyboard) -> Iterable[RenderableType]:
        """The latest, or those around the one being mended."""
        steps, look, height = board.timeline.steps, self.look, self.room.height
        last = len(steps) if board.editing is None else min(max(board.editing + 3, height), len(steps))
        for at in range(max(last - height, 0), last):
            lead = ("> " if at == board.editing else "  ", look.accent), (f"{at + 1:>3} ", look.muted)
            yield Text.assemble(*lead, entry_words(steps[at], look))


class Opponents(Readout[Choices]):
    BORDER_TITLE = "Opponents"

    def draw_nothing(self) -> Iterable[RenderableType]:
        return ()

    def draw(self, choices: Choices) -> Iterable[RenderableType]:
        if choices.decision is None:
            return [Text(PENDING * choices.pending, self.look.muted)]
        return [read_table(choices.view, read, self.look) for read in choices.decision.danger.opponents]
