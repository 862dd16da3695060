"""The scoring drill: say what a win is worth, then see the sum."""

from collections.abc import Mapping
from typing import ClassVar

from rich.columns import Columns
from rich.text import Text
from textual.binding import BindingType

from mjtui.core.errors import MjtuiError
from mjtui.core.rules import Rules
from mjtui.entry.worksheet import Worksheet
from mjtui.render.teach.drills import score_hint, score_question, score_verdict, win_story
from mjtui.render.text import clickable
from mjtui.study.practice.scoring import MarkedScore, Scoring, WonHand
from mjtui.study.practice.sheet import worksheet_of
from mjtui.tui.commands import command
from mjtui.tui.screens.practice.shared import Choice, DrillScreen
from mjtui.tui.widgets.felt import HandState
from mjtui.tui.widgets.prompt import Prompt

_RARE_FAN = Choice("any fan", "Any of the 81 fan, the rare ones too")


class ScoringScreen(DrillScreen[WonHand, MarkedScore]):
    DRILL = "scoring"
    OPTIONS: ClassVar = {
        "level": {
            "usual": Choice("usual hands", "The hands that are common in play"),
            "hard": Choice("hard fu", "Hands of 50 fu or more, where the fu decide the points"),
        }
    }
    TERMS = (
        ("( ) and [ ]", "Sets in round brackets were called, and are open. Four in square brackets are concealed."),
        ("answering", "Type your answer, or click it. The next pages have all that you need to work it out."),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        command("answer [VALUE]", "check your answer; then go on", "enter", "check"),
        command("level [LEVEL]", "usual or hard; alone, the other", "ctrl+l", run="option('level')"),
        *DrillScreen.SHARED,
    ]

    def drill_for(self, rules: Rules, options: Mapping[str, str]) -> Scoring:
        return Scoring(rules, hard=options["level"] == "hard")

    def choices_of(self, name: str, rules: Rules) -> Mapping[str, Choice]:
        return self.OPTIONS[name] if rules.scored else {**self.OPTIONS[name], "hard": _RARE_FAN}

    def worksheet(self) -> Worksheet:
        question = self.state.run.question
        return worksheet_of(question.position, question.win)

    def derive(self) -> None:
        super().derive()
        run, look = self.state.run, self.look
        try:
            question = run.question
        except MjtuiError as unscored:
            self.hand = HandState()
            choose = clickable("[Choose other rules]", "screen.options", look.accent)
            return self.show_card("Scoring", f"{unscored}.", "", choose, record=False)
        self.show_hand(question.position, score_question(question))
        if run.answered:
            return self.show_card("Scoring", score_verdict(run.marks[-1], look))
        choices = [clickable(f"[{one}]", f"screen.answer({one!r})") for one in question.choices]
        return self.show_card(
            "Scoring", win_story(question, look), Text(), Columns(choices, padding=(0, 2), equal=True)
        )

    def own_prompt(self) -> Prompt:
        try:
            return self.prompt_with(score_hint(self.state.run.question))
        except MjtuiError:
            return Prompt()
