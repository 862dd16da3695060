"""The Table tab: following a live game. Keys go to `entry.keyboard`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.reactive import var

from mjtui.analysis.decision import Decision
from mjtui.analysis.discards import analyse
from mjtui.core.errors import MjtuiError, printable
from mjtui.core.game import moves
from mjtui.core.game.settlement import standings_of
from mjtui.core.game.view import TableView
from mjtui.core.notation import parse_wind
from mjtui.core.rules import TENHOU, Rules
from mjtui.core.tiles import WIND_NAMES, Tile
from mjtui.entry import keyboard, setup
from mjtui.entry.keyboard import Keyboard, Mode
from mjtui.entry.timeline import Timeline
from mjtui.entry.transfer import with_position
from mjtui.entry.worksheet import worksheet_at
from mjtui.launch import OpenHand, OpenReview, OpenTable
from mjtui.logs.saved_table import as_log
from mjtui.render.discards import Discards, Rows
from mjtui.render.faces import hand_faces
from mjtui.render.moment import between_turns, danger_lines, discard_turn, status_lines
from mjtui.render.options import Choices
from mjtui.render.ponds import dora_words, round_words, wall_words
from mjtui.render.results import furiten_line
from mjtui.render.standing import ladder_words
from mjtui.render.text import PENDING, plural
from mjtui.store.paths import tables_dir
from mjtui.store.tables import TableFile
from mjtui.study.moment import MomentStage, Tenpai, WorthCalling, moment_stages, prepare
from mjtui.tui.commands import PAGING, command, pair
from mjtui.tui.keymap import TILE_KEYS
from mjtui.tui.line import Line
from mjtui.tui.screens.base import EVERYWHERE, TabScreen
from mjtui.tui.screens.dialogs.picker import pick_source
from mjtui.tui.screens.table import words
from mjtui.tui.screens.table.widgets import Entries, Opponents, Seats
from mjtui.tui.widgets.discard_table import DiscardTable
from mjtui.tui.widgets.felt import Felt, HandState, TileFace
from mjtui.tui.widgets.ponds import Board, Ponds
from mjtui.tui.widgets.prompt import Prompt, PromptBar
from mjtui.tui.widgets.tab_bar import TabBar
from mjtui.worker import Job

MAX_PASTE = 2000
_SETTERS = {
    "round": setup.with_round,
    "scores": setup.with_scores,
    "honba": setup.with_honba,
    "sticks": setup.with_sticks,
    "length": setup.with_length,
}


@dataclass(frozen=True, eq=False)
class Following:
    board: Keyboard
    picked: Tile | None = None
    against: int | None = None
    """While danger is shown: which opponent's, counting from 1, or 0 for all."""


class TableScreen(TabScreen[Following, MomentStage, OpenTable]):
    NAME = "table"
    CSS_PATH = "table.tcss"
    TERMS = words.TERMS
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("pick", ("up", "pick the row above", "up"), ("down", "pick the row below", "down"), "move"),
        Binding("backspace", "type('backspace')", "undo"),
        command("danger", "each opponent and the danger of every tile, or the advice", "tab", "danger"),
        command("result", "enter the round's result, and go on to the next", "slash", "result", run="type('/')"),
        command("next", "the next round, with no result: the dealer moves on", ">", run="type('>')"),
        command("repeat", "the next round, with no result: the dealer stays", "<", run="type('<')"),
        command("resync", "the tile typed last is your draw", "exclamation_mark", run="type('!')"),
        command("follow", "enter everyone's discards, or only your own", "v", "follow", run="type('v')"),
        command("undo", "take back a key or an entry, as Backspace does", "ctrl+z", run="type('backspace')"),
        command("redo", "enter it again, as = does", "ctrl+y"),
        command("enter KEYS", "type these keys at the table"),
        command("marks", "whether a discard without . surely came from the hand"),
        command("send", "take this hand to the Hand screen", "ctrl+t", "to Hand"),
        command("replay", "open this game in Review", "ctrl+e"),
        command("seat WIND", "your seat wind in this round"),
        command("round ROUND", "the round, as E2 or S4-1", run="set('round')"),
        command("scores SCORES", "all scores, East first", run="set('scores')"),
        command("honba N", "repeat counters", run="set('honba')"),
        command("sticks N", "riichi sticks from earlier rounds", run="set('sticks')"),
        command("length LENGTH", "east or hanchan, which says what the last round is", run="set('length')"),
        command("rules [NAME]", "start a game under these rules; alone, the next set", "ctrl+r"),
        command("new", "start a new game; this one stays saved", "ctrl+n"),
        command("open [FILE]", "go on with a saved table", "ctrl+l"),
        *PAGING,
        *EVERYWHERE,
    ]

    keys: var[Keyboard | None] = var(None, always_update=True)
    seats: var[Timeline | None] = var(None)
    board: var[Board | None] = var(None)
    hand: var[HandState] = var(HandState)
    choices: var[Choices | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self._file = TableFile()

    def first_state(self) -> Following:
        return Following(self.restore(self._decode) or Keyboard.at(Timeline.fresh(_scored(self.app.config.rules))))

    def compose(self) -> ComposeResult:
        yield TabBar()
        with Horizontal(id="board"):
            yield Seats(id="welcome").data_bind(value=TableScreen.seats)
            yield Ponds(id="content").data_bind(value=TableScreen.board)
            yield Entries().data_bind(value=TableScreen.keys)
        yield Felt().data_bind(TableScreen.hand)
        with Horizontal():
            yield DiscardTable().data_bind(value=TableScreen.hand)
            yield Opponents().data_bind(value=TableScreen.choices)
        yield PromptBar().data_bind(TableScreen.prompt)

    def on_mount(self) -> None:
        self.app.rules_chosen.subscribe(self, self._follow_rules, immediate=True)

    @property
    def timeline(self) -> Timeline:
        return self.state.board.timeline

    def derive(self) -> None:
        board, view, work, look = self.state.board, self.timeline.view, self.work, self.app.look
        self.keys = board
        if self.is_current:
            begun = (view or self.timeline.earlier) and self.timeline.setting.known
            standings = standings_of(view) if view else self.timeline.setting
            self.app.scores_on_show = (standings, self.timeline.seat) if begun else None
        self.query_one("#board").set_class(view is None, "-blank")
        guide = words.result_guide(board, look) if board.pending.startswith("/") else None
        if view is None:
            setting, faces = self.timeline.setting, hand_faces(board.typed_hand)
            name = round_words(setting)
            length = ", East game" * self.timeline.setting.east_only
            place = f"   {name}   {WIND_NAMES[self.timeline.wind]} seat" * (not self.timeline.ending)
            context = Text(f"{self.timeline.rules.title}{length}{place}")
            self.choices, self.seats = None, self.timeline
            self.hand = HandState(
                faces,
                (),
                [Text(f"{len(faces)} of 13 tiles", look.muted)],
                [context],
                guide or words.Sheet(self.timeline),
            )
            return
        analysis = self.choices.analysis if self.choices and self.choices.view is view else analyse(view.position())
        self.choices = choices = Choices(view, analysis, work.latest(Decision), work.pending)
        self.board = Board(view, words.title(board, view), board.pointer if board.editing is None else None, keys=True)
        picked = self.state.picked if self.state.picked in choices.tiles else next(iter(choices.tiles), None)
        faces = (
            hand_faces(board.typed_hand)
            if board.typing_hand
            else hand_faces(view.hand.concealed, view.hand.drawn, picked, view.dora)
        )
        missing = board.indicator_missing and not board.wants_indicator
        lead = ("d adds the indicator", look.bad) if missing else wall_words(view)
        context = Text.assemble(lead, f"   {dora_words(view)}".rstrip())
        status, discards = status_lines(choices, picked, look), guide or self._advice(choices, picked)
        self.hand = HandState(faces, view.hand.melds, status, [context], discards, picked)

    def _advice(self, choices: Choices, picked: Tile | None) -> Discards:
        view, against, look, tenpai = choices.view, self.state.against, self.app.look, self.work.latest(Tenpai)
        missing = f", {plural(view.missing, 'discard')} missing" if view.missing else ""
        note = f"deal-in is an estimate{missing}"
        if against is not None and choices.decision is None:
            return Rows("Danger", above=[Text(PENDING * choices.pending, look.muted)])
        if against is not None and choices.decision:
            read = choices.decision.danger.opponents[against - 1] if against else None
            title = f"Deal-in % to {view.name_of(read.seat) if read else 'anybody'}"
            return Rows(
                title, f"up and down pick a seat; {note}", danger_lines(view, choices.decision.danger, read, look)
            )
        if choices.decision:
            note = f"estimates for {ladder_words(choices.decision.goal.ladder)}{missing}"
        if picked is None:
            furiten = [furiten_line(refused, look)] if (refused := moves.refused_ron(view)) else []
            calling = self.work.latest(WorthCalling)
            offers = calling.offers if calling else ()
            return between_turns(choices, tenpai, offers, look, Rows("Between turns", note, furiten))
        return discard_turn(choices, picked, tenpai, look, note)

    def own_prompt(self) -> Prompt:
        board = self.state.board
        label = words.asking(board)
        decision, room = self.work.latest(Decision), self.app.size.width - len(label) - len(board.pending) - 7
        note = words.hint(board, decision) or words.last_entries(board, self.app.look, room)
        return Prompt(Line.of(board.pending), note, label, problem=board.problem or board.warning)

    def job(self) -> Job[MomentStage]:
        ladder = self.app.config.ladder or self.timeline.rules.service
        return Job(moment_stages, (self.timeline.view, ladder)) if self.timeline.view else Job(prepare)

    # Saving

    def save(self) -> None:
        # Keys that arrive together can end a game and begin the next before anything is saved.
        for timeline in self.state.board.history.last_of_each(lambda timeline: timeline.game):
            self._file.save(timeline)
        super().save()

    def saved(self) -> Mapping[str, object]:
        board, path = self.state.board, self._file.path
        return {
            "file": path.name if path else None,
            "rules": self.app.config.stored_name(board.timeline.rules),
            "seat": board.timeline.seat,
            "pending": board.pending if board.editing is None else "",
            "mode": board.mode.name.lower(),
            "marks": board.marks,
            "east_only": board.timeline.setting.east_only,
        }

    def _decode(self, data: dict[str, Any]) -> Keyboard:
        if data["file"] and (path := tables_dir().absolute() / data["file"]).exists():
            timeline = self._opened(path)
        else:
            timeline = Timeline.fresh(_scored(self.app.config.stored_rules(data["rules"])), int(data["seat"]))
        if data["east_only"] and not timeline.setting.east_only:
            timeline = setup.with_length(timeline, "east")
        board = replace(Keyboard.at(timeline), mode=Mode[data["mode"].upper()], marks=bool(data["marks"]))
        return replace(board, pending=printable(data["pending"])[: keyboard.MAX_PENDING])

    def _opened(self, path: Path) -> Timeline:
        timeline = self._file.open(path)
        if self._file.problems:
            self.app.warn(self._file.problems[0])
        return timeline

    # Input

    def _go_to(self, board: Keyboard) -> None:
        self.state = replace(
            self.state, board=board, picked=self.state.picked if board.timeline is self.timeline else None
        )

    def _change(self, timeline: Timeline) -> None:
        """A new setting keeps a half-typed deal."""
        board = self.state.board
        self._go_to(replace(board.commit(timeline), pending="" if self.timeline.view else board.pending))

    def _start_game(self, timeline: Timeline) -> None:
        """It can be undone, but not before the last game is safely on disk."""
        self.save()
        board = self.state.board
        self._go_to(replace(board.commit(timeline), mode=Mode.ALL if board.mode is Mode.ALL else Mode.AUTO))

    def claims(self, key: str) -> bool:
        return key in TILE_KEYS or (len(key) == 1 and bool(self.state.board.pending) and key not in ":?")

    def typed(self, key: str) -> None:
        board, timeline = self.state.board, self.timeline
        if key in ("left", "right") and not timeline.steps:
            self._change(
                setup.with_wind(timeline, (timeline.wind + (1 if key == "right" else -1)) % timeline.rules.players)
            )
        elif key == "enter" and self.hand.picked and self.state.picked and not board.pending and board.editing is None:
            # Only a tile that the player picked: an Enter typed out of habit must not throw one.
            self._cut(self.state.picked)
        elif key == "enter" and self.hand.picked and not (board.pending or board.warning) and board.editing is None:
            self.app.say("type the discard, or pick it with up and down and then press Enter")
        else:
            try:
                self._go_to(keyboard.press(board, key))
            except MjtuiError as error:
                self._go_to(refused := board.after_refusal(key, error))
                self.app.bell()
                if refused.warning == board.warning:  # a new warning already says why
                    raise

    def pasted(self, text: str) -> None:
        """As if typed, a line's end standing for Enter. It stops at the first key that is refused."""
        if len(text) > MAX_PASTE:
            raise MjtuiError(f"{len(text):,} characters: a paste here holds {MAX_PASTE:,} at most")
        board = self.state.board
        try:
            for column, key in enumerate(text.lstrip("\ufeff") + "\n", 1):  # noqa: B007
                if key not in "\r\n":
                    board = keyboard.press(board, key)
                elif board.pouring or board.pending.startswith(("/", "$")):
                    board = keyboard.press(board, "enter")
        except MjtuiError as error:
            board = board.after_refusal(key, error)
            raise MjtuiError(f"stopped at character {column}: {error}") from None
        finally:
            self._go_to(board)

    def action_type(self, key: str) -> None:
        self.typed(key)

    def action_enter(self, text: str) -> None:
        self.pasted(text)

    def action_redo(self) -> None:
        self._go_to(keyboard.redo(self.state.board))

    def _cut(self, tile: Tile) -> None:
        self._go_to(self.state.board.commit(self.timeline.push(str(tile))))

    def on_tile_face_clicked(self, event: TileFace.Clicked | DiscardTable.Clicked) -> None:
        with self.app.reporting():
            if event.left_button and self.timeline.view and self.timeline.view.must_discard:
                self._cut(event.tile)
            else:
                self.state = replace(self.state, picked=event.tile)

    on_discard_table_clicked = on_tile_face_clicked

    def action_move(self, step: int) -> None:
        state, tiles = self.state, self.choices.tiles if self.choices else []
        if state.against is not None:
            self.state = replace(state, against=(state.against + step) % self.timeline.rules.players)
        elif self.hand.picked:
            self.state = replace(state, picked=tiles[(tiles.index(self.hand.picked) + step) % len(tiles)])
        else:
            self.query_one(DiscardTable).scroll_relative(y=step, animate=False)

    def action_danger(self) -> None:
        self.state = replace(self.state, against=0 if self.state.against is None else None)

    def action_marks(self) -> None:
        self._go_to(board := replace(self.state.board, marks=not self.state.board.marks))
        self.app.say(f"a discard without . {'came from the hand' if board.marks else 'is taken as unnoted'}")

    def action_seat(self, text: str) -> None:
        self._change(setup.with_wind(self.timeline, parse_wind(text)))

    def action_set(self, name: str, text: str) -> None:
        self._change(_SETTERS[name](self.timeline, text))

    def action_rules(self, name: str = "") -> None:
        if self.timeline.view and not name:
            raise MjtuiError("other rules start a new game: Ctrl+N first, or name them, as in :rules majsoul")
        config = self.app.config
        self.action_new(config.find_rules(name) if name else config.rules_after(self.timeline.rules, scored=True))

    def _follow_rules(self, rules: Rules) -> None:
        if not (self.timeline.steps or self.timeline.earlier):
            self._change(Timeline.fresh(_scored(rules), self.timeline.wind))

    def action_new(self, rules: Rules | None = None) -> None:
        before = self.timeline
        self._start_game(Timeline.fresh(rules or before.rules, before.wind if rules else 0))
        if before.steps or before.earlier:
            self.app.say("the last game is saved: Backspace or Ctrl+L goes back to it")

    async def action_open(self, text: str = "") -> None:
        def resume(source: str) -> None:
            self.save()
            self._start_game(self._opened(Path(source)))

        await pick_source(self.app, text, resume, "Go on with a table")

    async def open(self, opening: OpenTable) -> None:
        before, sheet = self.timeline, opening.sheet
        assert sheet.position
        timeline = with_position(before, sheet.position, sheet.discards)
        if not (before.steps or before.earlier):
            self.app.say(words.BAN_NOTICE)
        elif timeline.game != before.game or timeline.earlier != before.earlier:
            self.app.say("dealt afresh; what was here is saved, and Backspace goes back to it")
        self._start_game(timeline)

    async def action_send(self) -> None:
        await self.app.open(OpenHand(worksheet_at(self._view())))

    async def action_replay(self) -> None:
        if not (log := as_log(self.timeline)).rounds:
            raise MjtuiError("there is nothing to review yet")
        await self.app.open(OpenReview(log))

    def _view(self) -> TableView:
        if self.timeline.view is None:
            raise MjtuiError("type the deal first")
        return self.timeline.view


def _scored(rules: Rules) -> Rules:
    """The config may name rules that are not riichi's."""
    return rules if rules.scored else TENHOU
