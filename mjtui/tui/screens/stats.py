"""The Stats screen: one player's figures over a folder of replays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Offset, Size

from mjtui.core.errors import MjtuiError
from mjtui.core.numbers import parse_choice, parse_whole
from mjtui.logs.locate import source_label
from mjtui.logs.log import LENGTHS, ROOMS
from mjtui.render import stats as render
from mjtui.render.text import PENDING, Column, row, window, wrap
from mjtui.store.paths import cache_dir
from mjtui.store.recent import MAX_SOURCE_LENGTH
from mjtui.study.stats import Progress, Query, Report, stats_job
from mjtui.tui.commands import Command
from mjtui.tui.line import Line
from mjtui.tui.page import Page, Prompt
from mjtui.tui.screens.help import ReadingPage
from mjtui.tui.screens.picker import MAX_LENGTH, open_command, open_source
from mjtui.tui.widgets.panel import Sheet
from mjtui.worker import Finished, Job

if TYPE_CHECKING:
    from mjtui.tui.app import Workbench

ANY = "any"
_WELCOME = (
    "Your placements, and how often you win, deal in, declare riichi and call, beside the Houou room's averages.",
    "",
    "Press Ctrl+L or Enter to pick a folder of replays, or paste its path. The demo game is in the list too.",
)


class StatsPage(Page):
    NAME = "stats"
    DEFAULT_CSS = """
    StatsPage #headline { height: 1; }
    StatsPage #upper { height: 11; }
    StatsPage #rates { width: 50; }
    StatsPage #places, StatsPage #trend { width: 1fr; }
    StatsPage #welcome, StatsPage #regulars, StatsPage.-blank #figures { display: none; }
    StatsPage.-blank #welcome, .-wide StatsPage #regulars { display: block; }
    StatsPage #side { width: 30; }
    .-wide StatsPage #streaks { height: 8; }
    .-tiny StatsPage #side { display: none; }
    """
    TERMS = (
        ("95% interval", "Where your long-run figure lies, given this many games. It narrows as you play more."),
        ("high, low", "Your whole interval lies above, or below, the Houou average."),
        ("rates", "Win, deal-in, riichi and call are shares of the rounds played. A closed kan is no call."),
        (
            "won, paid",
            "The change of score on a win or a deal-in, with honba, and with the sticks that a win collects.",
        ),
        ("draw tenpai", "How often you were tenpai when the wall ran out."),
    )

    def __init__(self, workbench: "Workbench") -> None:
        super().__init__(workbench)
        self._sources, self._query = self._kept = self.restore(_decode) or ((), Query())
        self._reading = 0
        self._latest: Report | None = None
        """For the players and rooms to choose from, while another report is on its way. Never drawn."""
        self._regulars_shown = range(0)

    def compose(self) -> ComposeResult:
        yield self.panel(self._draw_headline, id="headline", framed=False)
        yield self.panel(self._draw_welcome, id="welcome")
        with Vertical(id="figures"):
            with Horizontal(id="upper"):
                yield self.panel(self._drawing(self._draw_rates), id="rates")
                yield self.panel(self._drawing(self._draw_places), id="places")
            with Horizontal():
                yield self.panel(self._drawing(self._draw_trend), id="trend")
                with Vertical(id="side"):
                    yield self.panel(self._drawing(self._draw_streaks), id="streaks")
                    yield self.panel(self._drawing(self._draw_regulars), id="regulars", clicked=self._click_regular)

    def set_layout(self) -> None:
        report = self.result(Report)
        refiltering = self._latest is not None and self.working and self.result(Progress) is None
        self.set_class(not (report.counts["games"] if report else refiltering), "-blank")

    @property
    def selection(self) -> tuple[tuple[str, ...], Query]:
        """The replays that were last counted, and for whom."""
        return self._kept

    # Input

    def commands(self) -> Sequence[Command]:
        return (
            open_command(self.workbench, self._open, folders=True, title="Open a folder of replays"),
            Command("previous", "the player in more games", partial(self._step, -1), "up", hint="player"),
            Command("next", "the player in fewer games", partial(self._step, 1), "down", hint="player"),
            Command("player", "pick the player by name", self._set_player, "p", "NAME"),
            Command("seat", "one seat of every game, 0 dealing first", self._set_seat, argument="0-3"),
            Command("room", "only one room's games", self._set_room, "r", "[ROOM|any]", hint="room"),
            Command("length", "only one length", self._set_length, "l", "[east|hanchan|any]", hint="length"),
            Command("players", "three- or four-player games", self._set_players, "t", "[3|4]", hint="3p/4p"),
            Command("files", "the files that were skipped or damaged", self._show_faults, "f", hint="files"),
            Command("add", "count another file or folder too", self._add, "a", "FILE"),
            Command("reread", "read the files again, for new games", self._reread, "ctrl+r"),
        )

    def press(self, key: str) -> None:
        if key == "enter":
            self.commands()[0].call()

    def paste(self, text: str) -> None:
        self.workbench.ask(Line.of("open ").insert(text.strip(), MAX_LENGTH).text)

    def _open(self, source: str) -> None:
        self._sources, self._query = (source,), Query()
        self._reread()

    def _add(self, text: str) -> None:
        def extend(source: str) -> None:
            self._sources, self._latest = tuple(dict.fromkeys((*self._sources, source))), None

        open_source(text, extend, folders=True)

    def _reread(self) -> None:
        self._reading, self._latest = self._reading + 1, None

    def _step(self, step: int) -> None:
        if self._latest:
            names = [name for name, _ in self._latest.regulars]
            current = self._query.player if self._query.player in names else self._latest.query.player
            self._set_player(names[max(min(names.index(current) + step, len(names) - 1), 0) if current in names else 0])

    def _click_regular(self, at: Offset, _: int) -> None:
        if self._latest and 0 <= at.y < len(self._regulars_shown):
            self._set_player(self._latest.regulars[self._regulars_shown[at.y]][0])

    def _set_player(self, name: str) -> None:
        self._query = replace(self._query, player=name or None, seat=None)

    def _set_seat(self, text: str) -> None:
        self._query = replace(self._query, player=None, seat=parse_whole(text, "seat", 0, 3))

    def _pinned(self) -> Query:
        """A filter must not change whose figures these are."""
        query = self._query
        unnamed = query.player is None and query.seat is None
        return replace(query, player=self._latest.query.player) if unnamed and self._latest else query

    def _set_room(self, text: str) -> None:
        room = _choose(text, "room", ROOMS, self._latest.rooms if self._latest else ROOMS, self._query.room)
        self._query = replace(self._pinned(), room=room)

    def _set_length(self, text: str) -> None:
        self._query = replace(self._pinned(), length=_choose(text, "length", LENGTHS, LENGTHS, self._query.length))

    def _set_players(self, text: str) -> None:
        shown = self._query.players or (self._latest.players if self._latest else 4)
        self._query = replace(self._pinned(), players=parse_whole(text, "players", 3, 4) if text else 7 - shown)

    def _show_faults(self) -> None:
        report = self.result(Report)
        if report is None or not (report.skipped.count or report.damaged.count):
            raise MjtuiError("no file was skipped or damaged" if report else "no files have been read")
        self.workbench.open_overlay(FaultsPage(self.workbench, report))

    # Slow work and saved state

    def job(self) -> Job | None:
        return Job(stats_job, (self._sources, cache_dir(), self._query, self._reading)) if self._sources else None

    def receive(self, stage: object) -> None:
        if isinstance(stage, Report):
            self._latest = stage
            self._kept = tuple(source for source in self._sources if len(source) <= MAX_SOURCE_LENGTH), self._query

    def saved(self) -> Mapping[str, object] | None:
        sources, query = self._kept
        return {"sources": list(sources), **asdict(query)} if sources else None

    # Output

    def prompt(self) -> Prompt:
        report = self.result(Report)
        read = ", ".join(map(source_label, self._sources))
        return Prompt(note=", ".join((read, *render.remarks(report))) if report else read)

    def _draw_headline(self, room: Size) -> Sheet:
        report = self.result(Report)
        return Sheet([Text.assemble(" ", render.headline(report, self.look))] if report else ())

    def _draw_welcome(self, room: Size) -> Sheet:
        finished, progress = self.result(Finished), self.result(Progress)
        paragraphs: Sequence[Text | str] = _WELCOME
        if self.result(Report):
            paragraphs = ["No game fits. The keys r, l and t change the room, the length and the table size."]
        elif finished and finished.error:
            paragraphs = [Text(finished.error, self.look.bad), "", _WELCOME[-1]]
        elif self.working:
            paragraphs = [
                f"Reading{PENDING}",
                "",
                render.progress_line(progress, self.look, room.width) if progress else "",
            ]
        return Sheet([line for text in paragraphs for line in wrap(text, room.width)], "Stats")

    def _drawing(self, draw: Callable[[Report, Size], Sheet]) -> Callable[[Size], Sheet]:
        return lambda room: draw(report, room) if (report := self.result(Report)) else Sheet([Text(PENDING)])

    def _draw_rates(self, report: Report, room: Size) -> Sheet:
        return Sheet(render.rate_lines(report, self.look), "Rates", f"Houou: {report.houou_games:,} games")

    def _draw_places(self, report: Report, room: Size) -> Sheet:
        return Sheet(render.place_lines(report, self.look, room.width), "Places")

    def _draw_trend(self, report: Report, room: Size) -> Sheet:
        return Sheet(render.trend_lines(report, self.look, *room), render.trend_title(report))

    def _draw_streaks(self, report: Report, room: Size) -> Sheet:
        return Sheet(render.streak_lines(report, room.width), "Longest streaks")

    def _draw_regulars(self, report: Report, room: Size) -> Sheet:
        names, player = [name for name, _ in report.regulars], report.query.player
        columns = (Column("", room.width - 10), Column("", 6, right=True))
        self._regulars_shown = window(len(names), names.index(player) if player in names else 0, room.height)
        shown = (report.regulars[at] for at in self._regulars_shown)
        lines = [row(columns, (name, f"{games:,}"), self.look, picked=name == player) for name, games in shown]
        return Sheet(lines, "Players", "games")


class FaultsPage(ReadingPage):
    def __init__(self, workbench: "Workbench", report: Report) -> None:
        super().__init__(workbench)
        self._report = report
        self._wrapped: dict[int, list[Text]] = {}

    def sheet(self, width: int) -> Sheet:
        if width not in self._wrapped:
            self._wrapped[width] = [
                part for line in render.fault_lines(self._report, self.look) for part in wrap(line, width)
            ]
        return Sheet(self._wrapped[width], "Files")


def _choose(text: str, name: str, known: Sequence[str], offered: Sequence[str], current: str | None) -> str | None:
    """What was typed, or else the next of those offered, going round through no filter at all."""
    if text:
        choice = parse_choice(text, name, (*known, ANY))
        return None if choice == ANY else choice
    cycle = [None, *offered]
    return cycle[(cycle.index(current) + 1) % len(cycle)] if current in cycle else None


def _decode(data: dict[str, Any]) -> tuple[tuple[str, ...], Query]:
    player, seat, players, room, length = (data[key] for key in ("player", "seat", "players", "room", "length"))
    query = Query(
        player=None if player is None else str(player),
        seat=None if seat is None else parse_whole(seat, "seat", 0, 3),
        players=None if players is None else parse_whole(players, "players", 3, 4),
        room=None if room is None else parse_choice(room, "room", ROOMS),
        length=None if length is None else parse_choice(length, "length", LENGTHS),
    )
    return tuple(map(str, data["sources"])), query
