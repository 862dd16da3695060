"""The South 4 screen: a calculator, a quiz and the round as a game, one at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Offset, Size

from mjtui.core.numbers import parse_whole
from mjtui.render.text import spread
from mjtui.store.south4 import MODES, Practice, decode_practice, encode_practice, fresh_practice
from mjtui.study.south4.drill import Drill, Scene, drill_stages
from mjtui.study.south4.situations import MAX_NUMBER
from mjtui.study.south4.typed import MAX_TEXT, check_scored
from mjtui.tui.commands import Command
from mjtui.tui.page import Page, Prompt
from mjtui.tui.screens.south4.calculator import CalculatorMode
from mjtui.tui.screens.south4.mode import Mode, any_number
from mjtui.tui.screens.south4.play import PlayMode
from mjtui.tui.screens.south4.quiz import QuizMode
from mjtui.tui.widgets.panel import Sheet
from mjtui.worker import Job

if TYPE_CHECKING:
    from mjtui.tui.app import Workbench


class South4Page(Page):
    NAME = "south4"
    TERMS = (
        ("3/30", "3 han 30 fu. Every figure is the hand's own value, before honba and sticks"),
        ("700/1300, 2000 all", "a tsumo: from each non-dealer and from the dealer, or from everyone"),
        ("rare", "a cheaper win that takes more than 50 fu"),
        ("→", "play goes on: the dealer repeats, or nobody has the target score and the game is extended"),
        ("end", "the cheapest win that reaches the place and also ends the game"),
        ("!", "a score falls below zero, which ends the game"),
        ("^", "ura dora or ippatsu would make it enough"),
        ("=2nd, tie", "a shared place, under rules that do not break ties by seat"),
        ("24900 or 24.9", "a score. Type all of them at once in the order of the form, the dealer's last"),
        ("3p, 3p*", "in play: cut 3p, or declare riichi with it"),
        ("pon, chi 46p, kan", "in play: calls. Also ron, tsumo, pass, north, and abort for nine terminals"),
    )
    DEFAULT_CSS = """
    South4Page #modes { height: 1; }
    South4Page #calculator, South4Page #quiz, South4Page #play { display: none; }
    South4Page.-calculator #calculator, South4Page.-quiz #quiz, South4Page.-play #play { display: block; }
    South4Page .upper { height: 9; }
    South4Page #quiz .upper { height: 8; }
    South4Page #draws, South4Page #answers, South4Page #ponds, South4Page #moves { width: 1fr; }
    South4Page #form { width: 34; }
    South4Page #table, South4Page #scores-above, South4Page #scores-below { width: 36; }
    South4Page #cushion, South4Page #scores-above, South4Page.-enough #scores-below { display: none; }
    South4Page #board { height: 6; }
    .-tall South4Page #cushion { display: block; }
    .-wide.-tall South4Page #board { height: 13; }
    .-wide.-tall South4Page #scores-above { display: block; }
    .-wide.-tall South4Page #scores-below { display: none; }
    """

    def __init__(self, workbench: "Workbench") -> None:
        super().__init__(workbench)
        practice = self.restore(partial(decode_practice, config=self.config)) or fresh_practice(
            self.config, any_number()
        )
        self.calculator = CalculatorMode(self, practice.form)
        self.quiz = QuizMode(self, practice.quiz, practice.quiz_records)
        self.play = PlayMode(self, practice.drill, practice.drill_record, practice.finished)
        self._modes: dict[str, Mode] = dict(zip(MODES, (self.calculator, self.quiz, self.play), strict=True))
        self._showing = practice.mode

    @property
    def mode(self) -> Mode:
        return self._modes[self._showing]

    def saved(self) -> Mapping[str, object]:
        quiz, play, drill = self.quiz, self.play, self.play.drill_with_replies
        return encode_practice(
            Practice(self.calculator.form, quiz.quiz, drill, self._showing, quiz.records, play.record, play.finished)
        )

    def job(self) -> Job | None:
        return Job(drill_stages, (self.play.drill,)) if self.mode is self.play else None

    def receive(self, stage: object) -> None:
        if isinstance(stage, Scene):
            self.play.receive(stage)

    # Input

    def commands(self) -> Sequence[Command]:
        return (*self.mode.commands(), *self._shared_commands())

    def every_command(self) -> Sequence[Command]:
        own = [
            replace(one, help=f"{name}: {one.help}") for name, mode in self._modes.items() for one in mode.commands()
        ]
        return (*self._shared_commands(), *own)

    def _shared_commands(self) -> Sequence[Command]:
        return (
            Command("mode", "go to the next of the three", self._next_mode, "tab", hint="mode"),
            Command("calculator", "what the scores take", partial(self._show, "calculator")),
            Command(
                "quiz", "practise the arithmetic; a number is always the same table", self._show_quiz, "", "[NUMBER]"
            ),
            Command("play", "play the round out; a number is always the same deal", self._show_drill, "", "[NUMBER]"),
            Command("rules", "this mode's rule set; alone, the next one", self._set_rules, "ctrl+r", "[NAME]", "rules"),
            Command("more", "scroll the lower panel down", partial(self.mode.scroll, 4), "pagedown"),
            Command("less", "scroll the lower panel up", partial(self.mode.scroll, -4), "pageup"),
        )

    def claims(self, key: str) -> bool:
        return key in ("left", "right") and bool(self.mode.line.text)

    def press(self, key: str) -> None:
        self.mode.press(key)

    def paste(self, text: str) -> None:
        self.mode.line = self.mode.line.insert(text, MAX_TEXT)

    def _show(self, name: str) -> None:
        self._showing = name

    def _next_mode(self) -> None:
        self._show(MODES[(MODES.index(self._showing) + 1) % len(MODES)])

    def _show_quiz(self, number: str) -> None:
        if number:
            self.quiz.start(self.quiz.quiz, parse_whole(number, "a table's number", 1, MAX_NUMBER))
        self._show("quiz")

    def _show_drill(self, number: str) -> None:
        if number:
            self.play.start(Drill(self.play.rules, parse_whole(number, "a drill's number", 1, MAX_NUMBER)))
        self._show("play")

    def _set_rules(self, name: str) -> None:
        scored = [rules for rules in self.config.rule_sets.values() if rules.scored]
        following = scored[(scored.index(self.mode.rules) + 1) % len(scored)]
        self.mode.set_rules(check_scored(self.config.find_rules(name)) if name else following)

    def _click_mode(self, at: Offset, _: int) -> None:
        left = 1
        for name, mode in self._modes.items():
            if left <= at.x < (left := left + len(mode.TITLE) + 3):
                self._show(name)

    # Output

    def compose(self) -> ComposeResult:
        yield self.panel(self._draw_modes, id="modes", framed=False, clicked=self._click_mode)
        for name, mode in self._modes.items():
            yield Vertical(*mode.compose(), id=name)

    def set_layout(self) -> None:
        for name in MODES:
            self.set_class(name == self._showing, f"-{name}")
        self.set_class(self.play.wants_width, "-enough")

    def prompt(self) -> Prompt:
        return self.mode.prompt()

    def _draw_modes(self, room: Size) -> Sheet:
        line = Text(" ")
        for mode in self._modes.values():
            shown = mode is self.mode
            line.append(
                f"[{mode.TITLE}] " if shown else f" {mode.TITLE}  ", self.look.accent if shown else self.look.muted
            )
        return Sheet([spread(line, Text(f"{self.mode.rules.title} ", self.look.muted), room.width)])
