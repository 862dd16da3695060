"""The Wall screen: each round's rebuilt wall, beside what the log shows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Offset, Size

from mjtui.core.errors import MjtuiError
from mjtui.core.numbers import parse_whole
from mjtui.logs.locate import is_remote, local_path, source_label
from mjtui.logs.rounds import MAX_ROUNDS
from mjtui.render import wall as render
from mjtui.render.text import PENDING, Column, row, spread, window, wrap
from mjtui.store.paths import cache_dir
from mjtui.store.recent import MAX_SOURCE_LENGTH
from mjtui.study.wall import RoundWall, WallAnswer, WallRequest, wall_job
from mjtui.study.wall.hashes import read_hash_list
from mjtui.study.wall.shuffle import looks_like_seed, parse_seed
from mjtui.tui.commands import Command
from mjtui.tui.line import Line
from mjtui.tui.page import Page, Prompt
from mjtui.tui.screens.help import ReadingPage
from mjtui.tui.screens.picker import MAX_LENGTH, PickerPage, open_command, open_source
from mjtui.tui.widgets.panel import Sheet
from mjtui.worker import Finished, Job

if TYPE_CHECKING:
    from mjtui.tui.app import Workbench

SEED_ROUNDS = 20
_WELCOME = (
    "Was the wall honest? Tenhou puts each game's seed in its log, so every wall can be rebuilt and held against "
    "every tile that was played. Mahjong Soul records the wall itself, with a digest.",
    "",
    "Paste a replay's path, a Tenhou link or a seed below, or press Ctrl+L to pick a file.",
    "Type demo and press Enter to try it.",
)


class WallPage(Page):
    NAME = "wall"
    DEFAULT_CSS = """
    WallPage #verdict { height: 1; }
    WallPage #hands, WallPage #live { height: 6; }
    WallPage #dead { height: 4; }
    WallPage #rounds { width: 36; }
    WallPage #rounds, WallPage #stacks, WallPage #welcome, WallPage.-blank #round { display: none; }
    WallPage.-blank #welcome, .-wide WallPage #rounds, .-tall WallPage #stacks { display: block; }
    WallPage #stacks { height: 2fr; min-height: 10; max-height: 13; }
    .-tiny WallPage #live { height: 8; }
    """
    TERMS = (
        ("typing", "A replay's path, a Tenhou link or id, demo, or a seed. Enter opens it."),
        ("!", "A tile that the log contradicts."),
        ("|", "Where the drawing stopped. Tiles that the log never shows are dimmed, and cannot be checked."),
        ("next", "What that seat would have drawn next, had the round gone on with no further call."),
        ("a match", "Shows that the tiles follow from the seed, not when or how the seed was chosen."),
        ("hash list", "Tenhou posts hashes of coming games. One saved before the game shows that its seed was fixed."),
    )

    def __init__(self, workbench: "Workbench") -> None:
        super().__init__(workbench)
        self._request = self._kept = self.restore(_decode) or WallRequest(rounds=SEED_ROUNDS)
        self._line, self._typed = Line(), ""
        self._reading = self._round = 0
        self._numbers, self._is_new = False, True
        self._rounds_shown = range(0)

    def compose(self) -> ComposeResult:
        yield self.panel(self._draw_verdict, id="verdict", framed=False)
        yield self.panel(self._draw_welcome, id="welcome")
        with Horizontal(id="round"):
            with Vertical():
                yield self.panel(self._draw_hands, id="hands")
                yield self.panel(self._draw_live, id="live")
                yield self.panel(self._draw_dead, id="dead")
                yield self.panel(self._draw_stacks, id="stacks")
                yield self.panel(self._draw_check, id="check")
            yield self.panel(self._draw_rounds, id="rounds", clicked=self._click_round)

    def set_layout(self) -> None:
        self.set_class(self._wall is None, "-blank")

    # Input

    def commands(self) -> Sequence[Command]:
        return (
            Command("up", "the round before", partial(self._step, -1), "up", hint="round"),
            Command("down", "the next round", partial(self._step, 1), "down", hint="round"),
            open_command(self.workbench, self._open),
            Command("numbers", "show Tenhou's tile ids, or tiles again", self._toggle_numbers, "ctrl+t", hint="ids"),
            Command("stages", "the hash, and each stage of the shuffle", self._show_stages, "ctrl+g", hint="stages"),
            Command("hashes", "look in a saved pre-game hash list", self._hashes, "ctrl+k", "[FILE]", hint="hash list"),
            Command("mismatch", "the next round that differs", self._next_mismatch, "ctrl+n"),
            Command("round", "go to a round, counting from 1", self._go_to, argument="NUMBER"),
            Command("seed", "rebuild walls from a seed alone", self._use_seed, argument="SEED"),
            Command("players", "the table size for a seed", self._set_players, argument="3|4"),
        )

    def claims(self, key: str) -> bool:
        return len(key) == 1 and bool(self._line.text)

    def press(self, key: str) -> None:
        if key == "enter" and (text := self._line.text.strip()):
            if looks_like_seed(text) and not local_path(text):
                self._use_seed(text)
            else:
                open_source(text, self._open)
            self._line, self._typed = Line(), text
        elif key in ("left", "right") and not self._line.text:
            self._step(1 if key == "right" else -1)
        else:
            self._line = Line() if key == "escape" else self._line.press(key, MAX_LENGTH)

    def paste(self, text: str) -> None:
        self._line = self._line.insert(text.strip(), MAX_LENGTH)

    def _open(self, source: str) -> None:
        self._ask(replace(self._request, source=source, seed=""))

    def _use_seed(self, text: str) -> None:
        parse_seed(text)
        self._ask(replace(self._request, source="", seed=text))

    def _ask(self, request: WallRequest) -> None:
        self._request, self._reading, self._is_new, self._typed = request, self._reading + 1, True, ""

    def _set_players(self, text: str) -> None:
        self._request = replace(self._request, players=parse_whole(text, "players", 3, 4))

    def _hashes(self, text: str) -> None:
        if not text:
            self.workbench.open_overlay(PickerPage(self.workbench, self._hashes, "Open a hash list", replays=False))
        else:
            self._request = replace(self._request, hashes=read_hash_list(text))
            self.workbench.say(f"the list holds {len(self._request.hashes or ()):,} hashes")

    def _toggle_numbers(self) -> None:
        self._numbers = not self._numbers

    def _step(self, step: int) -> None:
        self._round, self._is_new = max(min(self._round + step, len(self._walls or range(MAX_ROUNDS)) - 1), 0), False

    def _go_to(self, text: str) -> None:
        self._round, self._is_new = parse_whole(text, "round", 1, len(self._walls) or MAX_ROUNDS) - 1, False

    def _next_mismatch(self) -> None:
        wrong = [index for index, wall in enumerate(self._walls) if wall.matches is False]
        if not wrong:
            raise MjtuiError("no round differs")
        self._round = next((index for index in wrong if index > self._round), wrong[0])

    def _click_round(self, at: Offset, _: int) -> None:
        if 0 <= at.y < len(self._rounds_shown):
            self._round = self._rounds_shown[at.y]

    def _show_stages(self) -> None:
        answer, wall = self.result(WallAnswer), self._wall
        if answer is None or wall is None or wall.shuffle is None:
            raise MjtuiError("only a wall rebuilt from a Tenhou seed has stages")
        self.workbench.open_overlay(StagesPage(self.workbench, answer, wall))

    # Slow work and saved state

    def job(self) -> Job | None:
        asked = self._request
        return Job(wall_job, (asked, cache_dir(), self._reading)) if asked.source or asked.seed else None

    def receive(self, stage: object) -> None:
        if isinstance(stage, WallAnswer):
            start = (stage.check.first_mismatch or 0) if self._is_new else self._round
            self._round, self._is_new = max(min(start, len(stage.check.rounds) - 1), 0), False
            if len(stage.request.source) <= MAX_SOURCE_LENGTH:
                self._kept = replace(stage.request, hashes=None)
        elif isinstance(stage, Finished) and stage.error and not self._line.text:
            self._line = Line.of(self._typed)

    def saved(self) -> Mapping[str, object] | None:
        """Only what opened well is kept, so that a failed download is not tried again unasked."""
        kept = self._kept
        return {"source": kept.source, "seed": kept.seed, "players": kept.players} if kept.source or kept.seed else None

    # Output

    @property
    def _walls(self) -> tuple[RoundWall, ...]:
        answer = self.result(WallAnswer)
        return answer.check.rounds if answer and any(wall.layout for wall in answer.check.rounds) else ()

    @property
    def _wall(self) -> RoundWall | None:
        return self._walls[self._round] if self._round < len(self._walls) else None

    @property
    def _pen(self) -> render.WallPen:
        return render.WallPen(self._wall or RoundWall(name=""), self.look, self._numbers)

    def prompt(self) -> Prompt:
        source = self._request.source
        return Prompt(self._line, "" if self._line.text else source_label(source) or "paste a path, a link or a seed")

    def _draw_verdict(self, room: Size) -> Sheet:
        answer = self.result(WallAnswer)
        line = Text.assemble(" ", render.verdict_line(answer.check, self.look)) if answer and self._walls else Text()
        return Sheet([spread(line, "", room.width)])

    def _draw_welcome(self, room: Size) -> Sheet:
        answer, finished = self.result(WallAnswer), self.result(Finished)
        paragraphs: Sequence[Text | str] = _WELCOME
        if answer:
            paragraphs = [render.verdict_line(answer.check, self.look), "", *answer.check.problems]
        elif finished and finished.error:
            paragraphs = [Text(finished.error, self.look.bad), "", *_WELCOME[2:]]
        elif self.working:
            paragraphs = [("Fetching the game" if is_remote(self._request.source) else "Reading") + PENDING]
        return Sheet([line for text in paragraphs for line in wrap(text, min(room.width, 90))], "Wall")

    def _draw_hands(self, room: Size) -> Sheet:
        answer, pen = self.result(WallAnswer), self._pen
        title = f"{self._round + 1}/{len(self._walls)}  {render.round_title(pen.wall)}"
        status = render.round_status(pen.wall, self.look)
        return Sheet(pen.hands(answer.check.names if answer else (), room.width), title, status)

    def _draw_live(self, room: Size) -> Sheet:
        wall = self._pen.wall
        marks = [*["! differs"] * bool(wall.differing), *["| not drawn from here"] * bool(wall.shown)]
        return Sheet(self._pen.live(room.width), "Live wall, in drawing order", "   ".join(marks))

    def _draw_dead(self, room: Size) -> Sheet:
        return Sheet(self._pen.dead() if self._pen.wall.layout else (), "Dead wall")

    def _draw_stacks(self, room: Size) -> Sheet:
        return Sheet(self._pen.stacks(room.height), "As it stood", "from the first tile dealt to the dead wall")

    def _draw_check(self, room: Size) -> Sheet:
        answer = self.result(WallAnswer)
        if answer is None:
            return Sheet()
        lines = [
            line for text in render.check_notes(answer, self._pen.wall, self.look) for line in wrap(text, room.width)
        ]
        if len(lines) + len(digest := render.digest_lines(answer)) <= room.height:
            lines += digest
        more = "more under ^g" if len(lines) > room.height and self._pen.wall.shuffle else ""
        return Sheet(lines, "Check", more)

    def _draw_rounds(self, room: Size) -> Sheet:
        columns = (Column("", 11), Column("", room.width - 15, right=True))
        self._rounds_shown = window(len(self._walls), self._round, room.height)
        walls = [(self._walls[at], at == self._round) for at in self._rounds_shown]
        cells = (((wall.name, render.round_status(wall, self.look)), picked) for wall, picked in walls)
        return Sheet([row(columns, texts, self.look, picked=picked) for texts, picked in cells], "Rounds")


class StagesPage(ReadingPage):
    def __init__(self, workbench: "Workbench", answer: WallAnswer, wall: RoundWall) -> None:
        super().__init__(workbench)
        self._answer, self._wall = answer, wall

    def sheet(self, width: int) -> Sheet:
        shuffle, look = self._wall.shuffle, self.look
        assert shuffle
        notes = [line for text in render.check_notes(self._answer, self._wall, look) for line in wrap(text, width)]
        parts = (
            render.stage_summary(shuffle, look),
            render.digest_lines(self._answer),
            notes,
            render.stage_lines(shuffle, look, width),
        )
        return Sheet(
            [line for part in map(list, parts) if part for line in (*part, Text())], render.round_title(self._wall)
        )


def _decode(data: dict[str, Any]) -> WallRequest:
    players = parse_whole(data["players"], "players", 3, 4)
    return WallRequest(str(data["source"]), str(data["seed"]), SEED_ROUNDS, players)
