"""What the three drills have in common. They share one state file, each writing only its own key."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.reactive import var

from mjtui.analysis.stages import OutlookStage
from mjtui.core.errors import MjtuiError, SettingsError
from mjtui.core.numbers import MAX_TEXT, parse_choice, parse_whole
from mjtui.core.position import Position
from mjtui.core.rules import Rules
from mjtui.core.tiles import Tile
from mjtui.entry.worksheet import Worksheet
from mjtui.launch import OpenHand
from mjtui.render.faces import hand_faces
from mjtui.render.look import Look
from mjtui.render.teach.drills import record_line
from mjtui.render.teach.reference import reference_pages
from mjtui.render.text import clickable, glossary
from mjtui.render.words import words_for
from mjtui.store.practice import load_records, save_answers
from mjtui.store.state import update_state
from mjtui.study.practice.drill import MAX_SEED, Drill, Marked, Run, start
from mjtui.study.practice.efficiency import Marks
from mjtui.study.practice.record import Answered, Record, Records, with_answers
from mjtui.tui.commands import PAGING, command
from mjtui.tui.line import Line
from mjtui.tui.screens.base import EVERYWHERE, TabScreen
from mjtui.tui.screens.dialogs.menu import Menu
from mjtui.tui.widgets.felt import Felt, HandState
from mjtui.tui.widgets.prompt import Prompt, PromptBar
from mjtui.tui.widgets.readout import Readout
from mjtui.tui.widgets.tab_bar import PageTabs, TabBar

Q = TypeVar("Q")
M = TypeVar("M", bound=Marked)

DRILLS = ("efficiency", "waits", "scoring")


class Choice(NamedTuple):
    """One value of a drill's option."""

    short: str
    meaning: str


@dataclass(frozen=True, eq=False)
class Practising(Generic[Q, M]):
    rules: Rules
    options: Mapping[str, str]
    run: Run[Q, M]
    picked: Tile | None = None
    waiting: str = ""
    """An answer that cannot be marked until the search is done."""


@dataclass(frozen=True, eq=False)
class Card:
    key: str
    """Of the question, so that a new one starts at the top."""
    title: str
    footnote: str
    parts: Sequence[RenderableType]


class DrillOptions(Readout[Mapping[str, str]]):
    def draw(self, options: Mapping[str, str]) -> Iterable[RenderableType]:
        set_to = Text("  ").join(
            clickable(words, f"screen.option({name!r})", self.look.muted) for name, words in options.items()
        )
        yield Text.assemble(" " * (self.room.width - set_to.cell_len), set_to)


class QuestionCard(Readout[Card]):
    _key = ""

    def draw(self, card: Card) -> Iterable[RenderableType]:
        self.entitle(card.title, card.footnote)
        return card.parts

    def settle(self) -> None:
        if self.value and self.value.key != self._key:
            self._key, self.scroll_y = self.value.key, 0


class DrillScreen(TabScreen[Practising[Q, M], OutlookStage | Marks, None], Generic[Q, M]):
    NAME = "practice"
    DRILL: ClassVar[str]
    OPTIONS: ClassVar[Mapping[str, Mapping[str, Choice]]]
    """Each option's values, the usual one first."""
    SHARED: ClassVar[list[BindingType]] = [
        command("new", "skip to another question", "ctrl+n", "skip"),
        command("send", "study this question on the Hand screen", "ctrl+t", "to Hand"),
        command("options", "choose this drill's options and rules", "ctrl+o", "options"),
        command("mode", "go to the next drill", "tab", "drill"),
        *(command(drill, f"the {drill} drill", run=f"app.show('practice.{drill}')") for drill in DRILLS),
        command("seed NUMBER", "go to that question: it is the same for anyone with the same rules and options"),
        command("rules [NAME]", "this drill's rule set; alone, the next one", "ctrl+r"),
        *PAGING,
        *EVERYWHERE,
    ]

    bar: var[Mapping[str, str] | None] = var(None)
    hand: var[HandState] = var(HandState)
    card: var[Card | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self._records: Records = {}
        self._unsaved: list[Answered] = []

    def drill_for(self, rules: Rules, options: Mapping[str, str]) -> Drill[Q, M]:
        raise NotImplementedError

    def worksheet(self) -> Worksheet:
        """The question, for the Hand screen."""
        raise NotImplementedError

    def choices_of(self, name: str, rules: Rules) -> Mapping[str, Choice]:
        """The values that an option has under these rules."""
        return self.OPTIONS[name]

    def marks_in_worker(self, state: Practising[Q, M]) -> bool:
        """Whether an answer needs a search to be marked."""
        return False

    # State

    def first_state(self) -> Practising[Q, M]:
        try:
            self._records = load_records()
        except SettingsError as error:
            self.app.warn(str(error))
        return self.restore(self._decode) or self._fresh(self.app.config.rules, {})

    def _fresh(self, rules: Rules, wanted: Mapping[str, str], seed: int | None = None) -> Practising[Q, M]:
        choices = {name: self.choices_of(name, rules) for name in self.OPTIONS}
        options = {name: wanted[name] if wanted.get(name) in one else next(iter(one)) for name, one in choices.items()}
        return Practising(rules, options, start(self.drill_for(rules, options), seed or random.randint(1, MAX_SEED)))

    def _decode(self, data: dict[str, Any]) -> Practising[Q, M] | None:
        if not (kept := data.get(self.DRILL)):
            return None
        rules, seed = self.app.config.stored_rules(kept["rules"]), parse_whole(kept["seed"], "seed", 1, MAX_SEED)
        state = self._fresh(rules, kept["options"], seed)
        if kept["drill"] != state.run.drill.name:
            return state
        if not self.marks_in_worker(state):
            return replace(state, run=state.run.resumed(kept["key"]))
        state.run.drill.ask(kept["key"])  # refuses a key that names no question
        return replace(state, run=replace(state.run, key=kept["key"]))

    def saved(self) -> Mapping[str, object]:
        state = self.state
        run = state.run.next(Record()) if state.run.answered or state.run.again else state.run
        place = {"drill": run.drill.name, "seed": run.seed, "key": run.key}
        return {self.DRILL: {"rules": self.app.config.stored_name(state.rules), "options": state.options, **place}}

    def save(self) -> None:
        if self._unsaved:
            self._records, self._unsaved = save_answers(self._unsaved), []
        super().save()

    def write(self, data: Mapping[str, object]) -> None:
        update_state(self.NAME, lambda kept: {**kept, **data, **({"mode": self.DRILL} if self.is_current else {})})

    def on_mount(self) -> None:
        self.app.rules_chosen.subscribe(self, self._set_rules, immediate=True)

    def on_screen_resume(self) -> None:
        with self.app.reporting():
            self.write({})

    @property
    def record(self) -> Record:
        return self._records.get(self.state.run.drill.name, Record())

    # Drawing

    @property
    def look(self) -> Look:
        return self.app.look.under(self.state.rules)

    def compose(self) -> ComposeResult:
        yield TabBar()
        with Horizontal(classes="pages"):
            yield PageTabs({name.title(): f"app.show('practice.{name}')" for name in DRILLS}, DRILLS.index(self.DRILL))
            yield DrillOptions(classes="-line").data_bind(value=DrillScreen.bar)
        yield Felt().data_bind(DrillScreen.hand)
        yield QuestionCard().data_bind(value=DrillScreen.card)
        yield PromptBar().data_bind(DrillScreen.prompt)

    def derive(self) -> None:
        state = self.state
        choices = {name: self.choices_of(name, state.rules) for name in state.options}
        self.bar = {name: one[state.options[name]].short for name, one in choices.items() if len(one) > 1}

    def show_hand(self, position: Position, status: str, *notes: str) -> None:
        hand, run, rules = position.hand, self.state.run, position.rules
        faces = hand_faces(hand.concealed, hand.drawn, self.state.picked, position.dora, words=words_for(rules))
        seed = clickable(f"seed {run.key.split()[0]}", "screen.ask('seed')")
        context = [
            Text(gap).join([clickable(title, "screen.options"), seed, *map(Text, notes)])
            for title, gap in ((rules.title, "   "), (rules.name, "  "))
        ]
        self.hand = HandState(faces, hand.melds, [Text(status, self.app.look.accent)], context)

    def show_card(self, title: str, *parts: RenderableType, record: bool = True) -> None:
        run = self.state.run
        title = f"{title} (you missed this one before)" if run.again and not run.answered else title
        self.card = Card(f"{run.key} {run.answered}", title, record_line(self.record) if record else "", parts)

    def prompt_with(self, hint: str, *buttons: tuple[str, str]) -> Prompt:
        """`hint` shows until something is typed. Each button is its words and its action."""
        look, answered = self.app.look, self.state.run.answered
        shown = [*([("Next", "answer")] if answered else buttons), ("Open in Hand", "send")]
        row = Text(" ").join(clickable(f"[{words}]", f"screen.{action}", look.accent) for words, action in shown)
        return Prompt(
            None if answered else self.line, Text.assemble("" if answered or self.line.text else f"{hint}  ", row)
        )

    def help_pages(self) -> Mapping[str, Sequence[RenderableType]]:
        pages = {title: [page] for title, page in reference_pages(self.state.rules, self.app.look).items()}
        return {"This drill": [glossary([*self.TERMS, *_TERMS], self.app.look)], **pages}

    # Answering

    def typed(self, key: str) -> None:
        if not self.state.run.answered:
            self.line = Line() if key == "escape" else self.line.press(key, MAX_TEXT)

    def pasted(self, text: str) -> None:
        if not self.state.run.answered:
            self.line = self.line.insert(text.strip(), MAX_TEXT)

    def action_answer(self, text: str = "") -> None:
        if self.state.run.answered:
            self._go_on()
        else:
            self.give(*self.state.run.answer(text or self.line.text))

    def give(self, run: Run[Q, M], answered: Answered) -> None:
        self._unsaved.append(answered)
        self._records = with_answers(self._records, [answered])
        self.line = Line()
        self.state = replace(self.state, run=run.next(self.record) if run.following else run, picked=None, waiting="")

    def _go_on(self) -> None:
        self._begin(replace(self.state, run=self.state.run.next(self.record), picked=None, waiting=""))

    def _begin(self, state: Practising[Q, M]) -> None:
        self.line, self.state = Line(), state

    def action_new(self) -> None:
        self._begin(self._fresh(self.state.rules, self.state.options, self.state.run.seed % MAX_SEED + 1))

    def action_seed(self, text: str) -> None:
        self._begin(self._fresh(self.state.rules, self.state.options, parse_whole(text, "a seed", 1, MAX_SEED)))

    async def action_send(self) -> None:
        await self.app.open(OpenHand(self.worksheet()))

    # Options

    async def action_mode(self) -> None:
        await self.app.show(f"practice.{DRILLS[(DRILLS.index(self.DRILL) + 1) % len(DRILLS)]}")

    def action_option(self, name: str, text: str = "") -> None:
        state = self.state
        if len(values := list(self.choices_of(name, state.rules))) == 1:
            raise MjtuiError(f"{state.rules.title} rules leave no choice of {name}")
        following = values[(values.index(state.options[name]) + 1) % len(values)]
        self._set_up(state.rules, {**state.options, name: parse_choice(text, name, values) if text else following})

    def action_rules(self, name: str = "") -> None:
        config = self.app.config
        self._set_rules(config.find_rules(name) if name else config.rules_after(self.state.rules))

    def _set_rules(self, rules: Rules) -> None:
        self._set_up(rules, self.state.options)

    def _set_up(self, rules: Rules, options: Mapping[str, str]) -> None:
        """A question that is under way is not asked afresh, since its answer may have been shown."""
        run = self.state.run
        fresh = self._fresh(rules, options, run.seed % MAX_SEED + 1 if run.marks or run.again else run.seed)
        self._begin(replace(self.state, options=fresh.options) if fresh.run.drill == run.drill else fresh)

    async def action_options(self) -> None:
        state, look = self.state, self.app.look

        def row(name: str, words: str, *, chosen: bool) -> Text:
            return Text.assemble(
                (f"{name.title():<9}", look.muted), (f"({'*' if chosen else ' '}) {words}", look.accent * chosen)
            )

        options = [
            (row(name, choice.meaning, chosen=value == state.options[name]), partial(self.action_option, name, value))
            for name in state.options
            if len(choices := self.choices_of(name, state.rules)) > 1
            for value, choice in choices.items()
        ]
        rules = [
            (
                row("rules", f"{one.title}, {one.players} players", chosen=one == state.rules),
                partial(self._set_rules, one),
            )
            for one in self.app.config.rule_sets.values()
        ]
        await self.app.push_screen(Menu("Options", [*options, *rules]))


_TERMS = (
    ("seed", "The question's number. Give it to a friend, who types :seed and the number, with the same options."),
    ("to ask again", "A question that you got wrong comes back after three others, until you get it right."),
)
