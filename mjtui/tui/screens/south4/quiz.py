"""The quiz: three typed answers on each table."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.reactive import var

from mjtui.core.errors import MjtuiError
from mjtui.core.game.values import ORDINARY_FU
from mjtui.core.numbers import parse_choice
from mjtui.core.rules import Rules
from mjtui.launch import OpenQuiz
from mjtui.render.ponds import round_words
from mjtui.render.south4 import standings_lines, tie_words, value_words
from mjtui.render.south4_quiz import answer_table, goal_line, record_words, working_lines
from mjtui.render.stakes import way_name
from mjtui.store.south4 import decode_quiz, decode_record, encode_quiz, usual_rules
from mjtui.store.state import update_state
from mjtui.study.south4.quiz import Grade, Level, Quiz
from mjtui.study.south4.record import Record
from mjtui.tui.commands import command
from mjtui.tui.line import Line
from mjtui.tui.screens.south4.shared import South4Screen, any_number
from mjtui.tui.widgets.prompt import Prompt, PromptBar
from mjtui.tui.widgets.readout import Readout
from mjtui.tui.widgets.tab_bar import TabBar

_HOW = (
    "Give the hand's own value, before honba and sticks: han and fu as 3/30, points as 3900, a tsumo as 1000/2000 "
    "or 2000 all, or a limit as mangan. The sums appear here."
)


@dataclass(frozen=True, eq=False)
class Quizzing:
    quiz: Quiz
    records: Mapping[Level, Record] = field(default_factory=dict)

    @property
    def record(self) -> Record:
        return self.records.get(self.quiz.level, Record())


class QuizTable(Readout[Quizzing]):
    def draw(self, state: Quizzing) -> Iterable[RenderableType]:
        situation = state.quiz.situation
        self.entitle(round_words(situation.standings), tie_words(situation.standings))
        yield from standings_lines(
            situation.standings, situation.seat, self.look, gaps=state.quiz.level is not Level.HARD
        )
        yield from ("", goal_line(situation.goal, self.look))


class Answers(Readout[Quizzing]):
    def draw(self, state: Quizzing) -> Iterable[RenderableType]:
        self.entitle("The cheapest win that does it", f"table {state.quiz.number}, up to {ORDINARY_FU} fu")
        record = Text(f"{state.quiz.level.capitalize()}: {record_words(state.record, 'right')}", self.look.muted)
        return [answer_table(state.quiz, self.look), "", record]


class Sums(Readout[Quizzing]):
    BORDER_TITLE, BORDER_SUBTITLE = "The sums", "score + hand + honba + sticks"

    def draw(self, state: Quizzing) -> Iterable[RenderableType]:
        quiz = state.quiz
        lines = [line for marked in quiz.marked for line in working_lines(quiz.situation, marked, self.look)]
        return lines or [Text(_HOW, self.look.muted)]

    def settle(self) -> None:
        self.scroll_y = self.max_scroll_y


class QuizScreen(South4Screen[Quizzing, None, OpenQuiz]):
    MODE = "quiz"
    BINDINGS: ClassVar[list[BindingType]] = [
        command("answer [VALUE]", "give what is typed; after the third, go on", "enter", "answer"),
        command("new", "skip to another table", "ctrl+n", "new"),
        command("level [LEVEL]", "easy, normal or hard; alone, the next", "ctrl+l", "level"),
        *South4Screen.SHARED,
    ]

    shown: var[Quizzing | None] = var(None)

    def derive(self) -> None:
        super().derive()
        self.shown = self.state

    def first_state(self) -> Quizzing:
        return self.restore(self._decode) or Quizzing(Quiz(usual_rules(self.app.config), Level.EASY, any_number()))

    def _decode(self, data: dict[str, Any]) -> Quizzing | None:
        return Quizzing(decode_quiz(data["quiz"], self.app.config), _records(data)) if "quiz" in data else None

    def compose(self) -> ComposeResult:
        yield TabBar()
        yield self.mode_bar()
        with Horizontal(id="upper"):
            yield from (pane.data_bind(value=QuizScreen.shown) for pane in (QuizTable(), Answers()))
        yield Sums().data_bind(value=QuizScreen.shown)
        yield PromptBar().data_bind(QuizScreen.prompt)

    @property
    def rules(self) -> Rules:
        return self.state.quiz.rules

    def own_prompt(self) -> Prompt:
        quiz, situation = self.state.quiz, self.state.quiz.situation
        if quiz.asking is None:
            return Prompt(self.line, "Enter for the next table")
        try:
            note = f"reads as {value_words(quiz.read(self.line.text, quiz.asking))}"
        except MjtuiError:
            note = "as 3/30 or in points"
        return Prompt(self.line, note, f"{way_name(situation.standings, situation.seat, quiz.asking)}?")

    def saved(self) -> Mapping[str, object]:
        return {"quiz": encode_quiz(self.state.quiz, self.app.config)}

    def _start(self, like: Quiz, number: int | None = None) -> None:
        self.line = Line()
        self.state = replace(self.state, quiz=replace(like, number=number or any_number(), answers=()))

    async def open(self, opening: OpenQuiz) -> None:
        if opening.number:
            self._start(self.state.quiz, opening.number)

    def set_rules(self, rules: Rules) -> None:
        self._start(replace(self.state.quiz, rules=rules))

    def action_new(self) -> None:
        self._start(self.state.quiz)

    def action_level(self, named: str = "") -> None:
        quiz, levels = self.state.quiz, list(Level)
        following = levels[(levels.index(quiz.level) + 1) % len(levels)]
        self._start(replace(quiz, level=Level(parse_choice(named, "level", levels)) if named else following))

    def action_answer(self, text: str = "") -> None:
        if self.state.quiz.asking is None:
            return self.action_new()
        quiz = self.state.quiz.answered(text or self.line.text)
        self.line, self.state = Line(), replace(self.state, quiz=quiz)

        def counted(kept: dict[str, Any]) -> dict[str, object]:
            """Onto the file as it is now, so that another mjtui's answers stay."""
            records = _records(kept)
            records[quiz.level] = records.get(quiz.level, Record()).after(right=quiz.marked[-1].grade is Grade.RIGHT)
            self.state = replace(self.state, records=records)
            return {**kept, "quiz_records": {level: asdict(record) for level, record in records.items()}}

        return self.app.try_saving(lambda: update_state(self.NAME, counted))


def _records(data: dict[str, Any]) -> dict[Level, Record]:
    return {Level(level): decode_record(record) for level, record in data.get("quiz_records", {}).items()}
