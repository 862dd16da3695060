"""The quiz: three typed answers on each table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rich.text import Text
from textual.containers import Horizontal
from textual.geometry import Size
from textual.widget import Widget

from mjtui.core.errors import MjtuiError
from mjtui.core.numbers import parse_choice
from mjtui.core.rules import Rules
from mjtui.render.south4 import round_title, standings_lines, tie_words, value_words
from mjtui.render.south4_quiz import answer_lines, goal_line, record_words, working_lines
from mjtui.render.stakes import way_name
from mjtui.render.text import wrap
from mjtui.study.south4.quiz import Grade, Level, Quiz
from mjtui.study.south4.record import Record
from mjtui.study.south4.values import ORDINARY_FU
from mjtui.tui.commands import Command
from mjtui.tui.line import Line
from mjtui.tui.page import Prompt
from mjtui.tui.screens.south4.mode import Mode, any_number
from mjtui.tui.widgets.panel import Sheet

if TYPE_CHECKING:
    from mjtui.tui.screens.south4.page import South4Page

_HOW = (
    "Give the hand's own value, before honba and sticks: han and fu as 3/30, points as 3900, a tsumo as 1000/2000 "
    "or 2000 all, or a limit as mangan. The sums appear here."
)
_TO_THE_END = 99


class QuizMode(Mode):
    TITLE = "Quiz"

    def __init__(self, page: "South4Page", quiz: Quiz, records: Mapping[Level, Record]) -> None:
        super().__init__(page)
        self.quiz, self.records = quiz, records

    @property
    def rules(self) -> Rules:
        return self.quiz.rules

    @property
    def _record(self) -> Record:
        return self.records.get(self.quiz.level, Record())

    def set_rules(self, rules: Rules) -> None:
        self.start(replace(self.quiz, rules=rules))

    def commands(self) -> Sequence[Command]:
        word = "next" if self.quiz.asking is None else "answer"
        return (
            Command("answer", "give what is typed; after the third, go on", self._answer, "enter", "[VALUE]", word),
            Command("new", "skip to another table", lambda: self.start(self.quiz), "ctrl+n", hint="new"),
            Command("level", "easy, normal or hard; alone, the next", self._set_level, "ctrl+l", "[LEVEL]", "level"),
        )

    def start(self, like: Quiz, number: int | None = None) -> None:
        self.quiz, self.line, self.top = replace(like, number=number or any_number(), answers=()), Line(), 0

    def _set_level(self, named: str) -> None:
        levels = list(Level)
        following = levels[(levels.index(self.quiz.level) + 1) % len(levels)]
        self.start(replace(self.quiz, level=Level(parse_choice(named, "level", levels)) if named else following))

    def _answer(self, text: str) -> None:
        if self.quiz.asking is None:
            self.start(self.quiz)
            return
        self.quiz = self.quiz.answered(text or self.line.text)
        record = self._record.after(right=self.quiz.marked[-1].grade is Grade.RIGHT)
        self.records, self.line, self.top = {**self.records, self.quiz.level: record}, Line(), _TO_THE_END

    def prompt(self) -> Prompt:
        quiz, situation = self.quiz, self.quiz.situation
        if quiz.asking is None:
            return Prompt(self.line, "Enter for the next table")
        try:
            note = f"reads as {value_words(quiz.read(self.line.text, quiz.asking))}"
        except MjtuiError:
            note = "as 3/30 or in points"
        return Prompt(self.line, note, f"{way_name(situation.standings, situation.seat, quiz.asking)}?")

    def compose(self) -> Iterator[Widget]:
        table, answers = (
            self.page.panel(self._draw_table, id="table"),
            self.page.panel(self._draw_answers, id="answers"),
        )
        yield Horizontal(table, answers, classes="upper")
        yield self.page.panel(self._draw_working, id="working")

    def _draw_table(self, _: Size) -> Sheet:
        situation = self.quiz.situation
        standings = situation.standings
        lines = standings_lines(standings, situation.seat, self.look, gaps=self.quiz.level is not Level.HARD)
        return Sheet(
            [*lines, Text(), goal_line(situation.goal, self.look)], round_title(standings), tie_words(standings)
        )

    def _draw_answers(self, _: Size) -> Sheet:
        record = Text(f"{self.quiz.level.capitalize()}: {record_words(self._record, 'right')}", self.look.muted)
        lines = [*answer_lines(self.quiz, self.look), Text(), record]
        return Sheet(lines, "The cheapest win that does it", f"table {self.quiz.number}, up to {ORDINARY_FU} fu")

    def _draw_working(self, room: Size) -> Sheet:
        lines: list[Text] = []
        for marked in self.quiz.marked:
            gap = [Text()] if lines and room.height > 15 else []
            lines += [*gap, *working_lines(self.quiz.situation, marked, self.look)]
        sheet = Sheet(
            lines or wrap(Text(_HOW, self.look.muted), room.width), "The sums", "score + hand + honba + sticks"
        )
        return self.scrolled(sheet, room)
