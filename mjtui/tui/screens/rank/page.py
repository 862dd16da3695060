"""A form on the left, and every figure that follows from it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Offset, Size

from mjtui.core.errors import MjtuiError, printable
from mjtui.render import rank as render
from mjtui.render.stats import progress_line
from mjtui.render.text import PENDING, plural, window, wrap
from mjtui.store.paths import cache_dir
from mjtui.study.rank.edits import EXAMPLE, nudged, with_text
from mjtui.study.rank.form import (
    CHOICES,
    FIELDS,
    Form,
    command_line,
    parse_named,
    read_form,
    read_setup,
    split_rates,
)
from mjtui.study.rank.from_logs import Record, record_job
from mjtui.study.rank.journey import Journey, WhatIf, journey_job
from mjtui.study.rank.pace import room_warning
from mjtui.study.rank.setup import Setup
from mjtui.study.stats import Progress, Query
from mjtui.tui.commands import Command
from mjtui.tui.line import Line
from mjtui.tui.page import Page, Prompt
from mjtui.tui.screens.help import ReadingPage
from mjtui.tui.screens.picker import open_command
from mjtui.tui.screens.rank.fields import LABEL_WIDTH, RATE_WIDTH, ROW_OF, ROWS, Row, fault_of, row_line
from mjtui.tui.screens.stats import StatsPage
from mjtui.tui.widgets.panel import Sheet
from mjtui.worker import Finished, Job

if TYPE_CHECKING:
    from mjtui.tui.app import Workbench

MAX_FIELD_LENGTH = 24
VIEWS = ("journey", "rooms", "runs")


class RankPage(Page):
    NAME = "rank"
    DEFAULT_CSS = """
    RankPage #upper { height: 11; }
    RankPage #form { width: 40; }
    RankPage #game, RankPage #rooms, RankPage #runs { width: 1fr; }
    RankPage #journey, RankPage #lower, RankPage #rooms, RankPage #runs { display: none; }
    RankPage.-journey #journey, RankPage.-rooms #rooms, RankPage.-runs #runs { display: block; }
    RankPage.-rooms #lower, RankPage.-runs #lower { display: block; }
    .-tall RankPage #upper { height: 14; }
    .-wide.-tall RankPage #journey, .-wide.-tall RankPage #runs { display: block; }
    .-wide.-tall RankPage #lower { display: block; height: 11; }
    .-wide.-tall RankPage #rooms { display: block; width: 78; }
    """
    TERMS = (
        ("typing", "Replaces the picked number: 25, 25% and 25,0 are the same. Space or Enter goes on."),
        ("left, right", "Step the picked field. Stepping a rate keeps the sum at 100%, through 3rd place."),
        ("at this pace", "The points still needed over the mean of one game, as if there were no luck."),
        ("typically", "Half of the journeys that reach the target have done so by then. Luck is counted in."),
        ("stable dan", "The dan at which these rates would neither gain nor lose points in this room."),
        ("the journey", "Solved exactly, with fixed rates and ignoring R. Too low for a room, it plays one lower."),
        ("6 dan+, 2 dan-", "That rank or higher; that rank or lower."),
    )

    def __init__(self, workbench: "Workbench") -> None:
        super().__init__(workbench)
        self._form: Form = self.restore(_decode) or EXAMPLE
        self._focus, self._typing, self._view = FIELDS[0], False, VIEWS[0]
        self._filling: Job | None = None
        self._fills = 0
        self._rows_shown = range(0)

    def compose(self) -> ComposeResult:
        with Horizontal(id="upper"):
            yield self.panel(self._draw_form, id="form", clicked=self._click)
            yield self.panel(self._drawing(self._draw_game), id="game")
        yield self.panel(self._drawing(self._draw_journey), id="journey")
        with Horizontal(id="lower"):
            yield self.panel(self._drawing(self._draw_rooms), id="rooms")
            yield self.panel(self._drawing(self._draw_runs), id="runs")

    def set_layout(self) -> None:
        for view in VIEWS:
            self.set_class(view == self._view, f"-{view}")

    # Input

    def commands(self) -> Sequence[Command]:
        all_shown = self.is_mounted and self.screen.has_class("-wide", "-tall")
        return (
            Command("up", "the field before", partial(self._move, -1), "up"),
            Command("down", "the next field", partial(self._move, 1), "down"),
            Command("less", "step the field down", partial(self._nudge, -1), "left"),
            Command("more", "step the field up", partial(self._nudge, 1), "right"),
            Command(
                "view", "the journey, the rooms, or bad runs", self._next_view, "v", hint="" if all_shown else "view"
            ),
            Command("explain", "every figure, with what it means", self._explain, "e", hint="explain"),
            Command("logs", "fill in from the replays open in Stats", self._fill_from_stats, "ctrl+l", hint="my logs"),
            Command("copy", "copy a command line that reopens this setup", self._copy, "c", hint="copy"),
            Command("tables", "the rank and room tables", self._show_tables, "t", hint="tables"),
            Command("open", "fill in from other replays", self._pick_logs, "ctrl+o", "[FILE]"),
            Command("reset", "go back to the example", self._reset),
            *(Command(row.name, row.help, partial(self._set, row), argument="[VALUE]") for row in ROWS),
        )

    def hints(self) -> Sequence[tuple[str, str]]:
        return (("arrows", "edit"), *super().hints())

    def press(self, key: str) -> None:
        if key in ("enter", "tab", "shift+tab") or (key == " " and self._typing):
            self._move(-1 if key == "shift+tab" else 1)
        elif key == "escape":
            self._filling = None
        elif self._focus in CHOICES and len(key) == 1:
            raise MjtuiError(f"left and right change this, or type :{self._focus} and a name")
        elif self._focus not in CHOICES and key != " " and (len(key) == 1 or key in ("backspace", "delete", "ctrl+u")):
            kept = self._form.get(self._focus, "") if self._typing or key == "backspace" else ""
            self._form = with_text(self._form, self._focus, Line.of(kept).press(key, MAX_FIELD_LENGTH).text)
            self._typing = True

    def paste(self, text: str) -> None:
        """Four rates together go to their fields, wherever the focus is."""
        try:
            self._put("rates", text)
        except MjtuiError:
            self._put(self._focus, text)

    def _put(self, name: str, text: str) -> None:
        changes = split_rates([text]) if name == "rates" else {name: text.strip()}
        form = self._form
        for field, value in changes.items():
            form = with_text(form, field, Line().insert(value, MAX_FIELD_LENGTH).text)
        self._form, self._typing = form, False

    def _set(self, row: Row, text: str) -> None:
        """With no value, the command goes to its field."""
        if text:
            self._put(row.name, text)
        else:
            self._focus, self._typing = row.fields[0], False

    def _move(self, step: int) -> None:
        self._focus, self._typing = FIELDS[(FIELDS.index(self._focus) + step) % len(FIELDS)], False

    def _nudge(self, direction: int) -> None:
        self._form, self._typing = nudged(self._form, self._focus, direction), False

    def _click(self, at: Offset, _: int) -> None:
        if 0 <= at.y < len(self._rows_shown):
            fields = ROWS[self._rows_shown[at.y]].fields
            self._focus = fields[max(min((at.x - LABEL_WIDTH) // RATE_WIDTH, len(fields) - 1), 0)]
            self._typing = False

    def _reset(self) -> None:
        self._form, self._typing = EXAMPLE, False

    def _next_view(self) -> None:
        self._view = VIEWS[(VIEWS.index(self._view) + 1) % len(VIEWS)]

    def _copy(self) -> None:
        line = command_line(read_setup(self._form))
        self.workbench.copy_to_clipboard(line)
        self.workbench.say(f"Copied: {line}")

    def _show_tables(self) -> None:
        self.workbench.open_overlay(TablesPage(self.workbench))

    def _explain(self) -> None:
        self.workbench.open_overlay(ExplainedPage(self.workbench, read_setup(self._form)))

    def _fill_from_stats(self) -> None:
        stats = self.workbench.tab_page("stats")
        assert isinstance(stats, StatsPage)
        sources, who = stats.selection
        if sources:
            self._fill(sources, who)
        else:
            self._pick_logs("")

    def _pick_logs(self, text: str) -> None:
        def picked(source: str) -> None:
            self._fill((source,), Query())

        open_command(self.workbench, picked, folders=True, title="Fill in from a folder of replays").call(text)

    def _fill(self, sources: tuple[str, ...], who: Query) -> None:
        self._fills += 1
        self._filling = Job(record_job, (sources, cache_dir(), who, self._fills))

    # Slow work and saved state

    def job(self) -> Job | None:
        setup = read_form(self._form).setup
        return self._filling or (Job(journey_job, (setup.course,)) if setup else None)

    def receive(self, stage: object) -> None:
        if isinstance(stage, Record):
            self._form, self._focus, self._typing, self._filling = stage.onto(self._form), "points", False, None
            games = plural(int(stage.fields["sample"]), "game")
            lacking = "points" if "rank" in stage.fields else "rank or points"
            self.workbench.say(f"Filled in from {games} of {stage.player}. They hold no {lacking}: set yours.")
        elif isinstance(stage, Finished):
            self._filling = None

    def saved(self) -> Mapping[str, object]:
        return dict(self._form)

    # Output

    def prompt(self) -> Prompt:
        reading, row = read_form(self._form), ROW_OF[self._focus]
        if fault := fault_of(row, reading) or next(iter(reading.faults.values()), None):
            return Prompt(problem=fault.message)
        warning = reading.setup and room_warning(reading.setup)
        return Prompt(note=Text(warning, self.look.accent) if warning else row.help)

    def _draw_form(self, room: Size) -> Sheet:
        reading = read_form(self._form)
        self._rows_shown = shown = window(len(ROWS), ROWS.index(ROW_OF[self._focus]), room.height)
        lines = [row_line(ROWS[at], self._form, reading, self._focus, self.look, room.width) for at in shown]
        hidden = len(ROWS) - len(shown)
        return Sheet(lines, "Your numbers", f"{hidden} more {'above' if shown.start else 'below'}" * bool(hidden))

    def _drawing(self, draw: Callable[[Setup, Size], Sheet]) -> Callable[[Size], Sheet]:
        def sheet(room: Size) -> Sheet:
            if self._filling and draw == self._draw_game:
                progress = self.result(Progress)
                line = progress_line(progress, self.look, room.width) if progress else Text(PENDING)
                return Sheet([line], "Reading your logs", "esc stops")
            setup = read_form(self._form).setup
            waiting = wrap(Text("Waiting for the field marked !", self.look.muted), room.width)
            return draw(setup, room) if setup else Sheet(waiting)

        return sheet

    def _draw_game(self, setup: Setup, room: Size) -> Sheet:
        return Sheet(render.fact_lines(render.game_facts(setup), self.look, room.width), "One game")

    def _draw_journey(self, setup: Setup, room: Size) -> Sheet:
        course, journey, lines = setup.course, self.result(Journey), [Text(PENDING)]
        if journey:
            lines = [*render.journey_summary(course, journey, self.look, room.width), *[Text()] * (room.height > 8)]
            lines += render.chart_lines(course, journey, self.look, room.width, room.height - len(lines))
        return Sheet(lines, render.journey_title(course), "exact")

    def _draw_rooms(self, setup: Setup, room: Size) -> Sheet:
        return Sheet(render.room_lines(setup, self.look), "Rooms", render.SAME_RATES)

    def _draw_runs(self, setup: Setup, room: Size) -> Sheet:
        course, what_if = setup.course, self.result(WhatIf)
        facts = [*render.what_if_facts(course, self.result(Journey), what_if), *render.streak_facts(course, what_if)]
        return Sheet(render.fact_lines(facts, self.look, room.width), "One point less of 4ths, and bad runs")


class TablesPage(ReadingPage):
    def sheet(self, width: int) -> Sheet:
        return Sheet(list(render.ladder_lines(self.look, width)), "Tenhou's ladder")


class ExplainedPage(ReadingPage):
    def __init__(self, workbench: "Workbench", setup: Setup) -> None:
        super().__init__(workbench)
        self._setup = setup

    def job(self) -> Job:
        return Job(journey_job, (self._setup.course,))

    def sheet(self, width: int) -> Sheet:
        journey, what_if = self.result(Journey), self.result(WhatIf)
        lines = render.report_lines(self._setup, journey, what_if, self.look, width) if journey and what_if else None
        return Sheet(list(lines or [Text(PENDING)]), "What the figures mean")


def _decode(data: dict[str, Any]) -> Form:
    texts = {field: printable(data[field][:MAX_FIELD_LENGTH]) for field in FIELDS if field in data}
    return texts | {field: parse_named(field, texts[field]) for field in CHOICES}
