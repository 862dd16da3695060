"""The efficiency drill: throw a tile, see why it was or was not right, and draw again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from rich.console import RenderableType
from textual.binding import Binding, BindingType

from mjtui.analysis.search import Depth, Outlook, points_of
from mjtui.analysis.stages import Compiling, OutlookStage, outlook_stages
from mjtui.analysis.waits import after_discard
from mjtui.core.errors import MjtuiError
from mjtui.core.notation import may_go_on, scan
from mjtui.core.position import Position
from mjtui.core.rules import Rules
from mjtui.core.tiles import PLAIN, labels
from mjtui.entry.worksheet import Worksheet
from mjtui.launch import OpenHand
from mjtui.render.teach.drills import deal_summary, discard_verdict, efficiency_task
from mjtui.render.tiles import label
from mjtui.render.words import SUIT_NAMES, words_for
from mjtui.study.practice.efficiency import Efficiency, MarkedDiscard, Marks, marking_stages, thrown_tile
from mjtui.study.practice.sheet import worksheet_of
from mjtui.tui.commands import command, pair
from mjtui.tui.line import Line
from mjtui.tui.screens.practice.shared import Choice, DrillScreen, Practising
from mjtui.tui.widgets.felt import TileFace
from mjtui.tui.widgets.prompt import Prompt
from mjtui.worker import Finished, Job


class EfficiencyScreen(DrillScreen[Position, MarkedDiscard]):
    DRILL = "efficiency"
    OPTIONS: ClassVar = {
        "suits": {
            "3": Choice("3 suits", "All three suits"),
            "2": Choice("2 suits", "Dots and bamboo"),
            "1": Choice("1 suit", "Dots alone"),
        },
        "honours": {"on": Choice("honours", "With winds and dragons"), "off": Choice("no honours", "Without them")},
        "grade": {
            "tiles": Choice("by tiles", "The right discard leaves the most useful tiles"),
            "points": Choice("by points", "The right discard has the most expected points, playing alone"),
        },
        "answers": {
            "now": Choice("tell now", "After each discard"),
            "later": Choice("tell later", "Only when the hand is ready"),
        },
    }
    TERMS = (
        (
            "throwing a tile",
            "Click it, type it as in 3p or Ea, or pick it with the arrows. A full stop throws the draw.",
        ),
        ("Tiles, Accepts", "The draws that would bring the hand a step nearer, and how many of them are unseen."),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("pick", ("left", "pick the tile to the left", "left"), ("right", "pick the next", "right"), "move"),
        command(
            "cut [TILE]", "throw the picked tile, or the one named; at the end, go on", "enter", "cut", run="answer"
        ),
        Binding("full_stop", "cut_draw"),
        command("back", "study your last discard on the Hand screen", "ctrl+g"),
        command("suits [N]", "how many suits are dealt: 3, 2 or 1", run="option('suits')"),
        command("honours [on|off]", "whether winds and dragons are dealt", run="option('honours')"),
        command("grade [tiles|points]", "what makes a discard right", run="option('grade')"),
        command("answers [now|later]", "when you are told", run="option('answers')"),
        *DrillScreen.SHARED,
    ]

    def drill_for(self, rules: Rules, options: Mapping[str, str]) -> Efficiency:
        return Efficiency(rules, int(options["suits"]), options["honours"] == "on", options["grade"] == "points")

    def choices_of(self, name: str, rules: Rules) -> Mapping[str, Choice]:
        barred = {"on": not rules.honours, "points": not rules.scored}
        return {value: choice for value, choice in self.OPTIONS[name].items() if not barred.get(value)}

    @property
    def _by_points(self) -> bool:
        return self.state.options["grade"] == "points"

    @property
    def _withheld(self) -> bool:
        return self.state.options["answers"] == "later" and not self.state.run.answered

    def derive(self) -> None:
        super().derive()
        run, look = self.state.run, self.look
        position, status = run.question, "Which tile do you throw?"
        if run.answered and (last := run.marks[-1].given).tile:
            position, status = (
                after_discard(position, last.tile),
                words_for(position.rules).distance(last.aimed.shanten),
            )
        dora = [f"dora {labels(PLAIN[kind] for kind in position.dora)}"] * bool(position.dora)
        void = [] if position.void is None else [f"dropping {SUIT_NAMES[position.void]}"]
        self.show_hand(position, status, f"turn {position.turn}", *dora, *void)
        parts: list[RenderableType] = []
        if run.answered and not run.again:
            parts += [deal_summary(run.marks, look), ""]
        if run.marks and not self._withheld:
            parts.append(discard_verdict(run.marks[-1], look))
            thrown = run.marks[-1].given.tile
            assert thrown
            title = f"You threw {label(thrown, look)}"
        else:
            parts.append(efficiency_task(position.rules, by_points=self._by_points, withheld=self._withheld))
            title = "Efficiency"
        self.show_card("The deal" if run.answered and not run.again else title, *parts, record=not self._withheld)

    def own_prompt(self) -> Prompt:
        if self.state.waiting and not self._by_points:
            return Prompt(note="Marking your discard...")
        if self.state.waiting:
            first = " The search compiles once, in under a minute." if self.work.latest(Compiling) else ""
            return Prompt(note=f"Working out the expected points...{first}")
        back = [("Last in Hand", "back")] * bool(self.state.run.marks and not self._withheld)
        return self.prompt_with("type or click a tile", *back)

    def worksheet(self) -> Worksheet:
        position = self.state.run.question
        return worksheet_of(position, own=position.turn - 1)

    async def action_back(self) -> None:
        if not self.state.run.marks:
            raise MjtuiError("you have not thrown a tile yet")
        position = self.state.run.marks[-1].position
        await self.app.open(OpenHand(worksheet_of(position, own=position.turn - 1)))

    # Throwing

    def typed(self, key: str) -> None:
        """A tile is thrown as soon as it is spelt."""
        super().typed(key)
        try:
            found = scan(self.line.text, self.state.rules)
            if found.tiles and not found.unfinished and not may_go_on(self.line.text, self.state.rules):
                self._throw(self.line.text)
        except MjtuiError:
            self.line = Line()
            raise

    def action_move(self, step: int) -> None:
        if not self.state.run.answered:
            order, picked = list(dict.fromkeys(face.tile for face in self.hand.faces)), self.state.picked
            at = order.index(picked) + step if picked in order else min(step, 0)
            self.state = replace(self.state, picked=order[at % len(order)])

    def action_answer(self, text: str = "") -> None:
        if self.state.run.answered:
            super().action_answer()
        elif answer := text or self.line.text or str(self.state.picked or ""):
            self._throw(answer)
        else:
            raise MjtuiError("type a tile, click one, or pick one with the arrows")

    def action_cut_draw(self) -> None:
        if not self.state.run.answered:
            self._throw(str(self.state.run.question.hand.drawn))

    def on_tile_face_clicked(self, event: TileFace.Clicked) -> None:
        if not self.state.run.answered:
            with self.app.reporting():
                self._throw(str(event.tile))

    def _throw(self, answer: str) -> None:
        if self.state.waiting:
            raise MjtuiError("your last discard is still being marked")
        run = self.state.run
        tile = thrown_tile(run.question, answer)
        if marks := self.work.latest(Marks):
            self.give(*run.with_mark(marks.by_tile[tile]))
        elif (outlook := self.work.latest(Outlook)) or not self.marks_in_worker(self.state):
            self.give(*run.answer(answer, points_of(outlook)))
        elif self.work.pending:
            self.line, self.state = Line(), replace(self.state, waiting=answer)
        else:
            raise MjtuiError("the search failed on this hand: Ctrl+N skips it")

    def marks_in_worker(self, state: Practising[Position, MarkedDiscard]) -> bool:
        return state.options["grade"] == "points" or bool(state.rules.minimum_fan)

    def job(self) -> Job[OutlookStage | Marks] | None:
        run = self.state.run
        if self.state.rules.minimum_fan:
            return Job(marking_stages, (run.drill, run.key, not run.again))
        return Job(outlook_stages, (run.question, Depth.FULL)) if self._by_points else None

    def receive(self, stage: OutlookStage | Marks | Finished) -> None:
        if isinstance(stage, Marks) and stage.earlier and not self.state.run.marks:  # a deal that was resumed
            self.state = replace(self.state, run=replace(self.state.run, marks=stage.earlier))
        if answer := self.state.waiting:
            if isinstance(stage, Outlook | Marks):
                self.state = replace(self.state, waiting="")
                self._throw(answer)
            elif isinstance(stage, Finished) and stage.error:
                self.state = replace(self.state, waiting="")
