"""The quiz on the mistakes of one game or of several, in front of the Review tab."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.reactive import var

from mjtui.analysis.discards import analyse
from mjtui.core.errors import MjtuiError
from mjtui.core.notation import scan
from mjtui.core.tiles import Tile
from mjtui.render.discards import Rows
from mjtui.render.faces import hand_faces
from mjtui.render.moment import offer_words
from mjtui.render.options import Choices
from mjtui.render.review import choice_text
from mjtui.render.text import clickable, plural
from mjtui.render.tiles import chip
from mjtui.store.state import load_state, update_state
from mjtui.study.review import Kind, Review
from mjtui.study.review.quiz import Question, Record, noted, questions
from mjtui.tui.commands import PAGING, command, pair
from mjtui.tui.line import Line
from mjtui.tui.screens.base import EVERYWHERE, Dialog
from mjtui.tui.screens.review.moment import ShownMoment, board_at, surroundings
from mjtui.tui.widgets.discard_table import DiscardTable
from mjtui.tui.widgets.felt import Felt, HandState, TileFace
from mjtui.tui.widgets.ponds import Board, Ponds
from mjtui.tui.widgets.prompt import Prompt, PromptBar
from mjtui.tui.widgets.tab_bar import TabBar


@dataclass(frozen=True)
class Asking:
    at: int = 0
    pick: int = 0
    answer: Tile | str | None = None
    right: int = 0


class MistakeQuiz(Dialog[Asking, None]):
    TERMS = (
        ("answering", "type or click a tile, or pick with left and right and press Enter"),
        ("right", "any choice that the review passes as the best or as fine"),
        ("the record", "a question comes back, first in line, until you get it right"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("pick", ("left", "the answer before", "left"), ("right", "the next answer", "right"), "move"),
        command("answer", "give the picked answer", "enter", "answer"),
        command("next", "the next question", "enter", "next"),
        command("close", "back to the review", "q,escape", "close"),
        *PAGING,
        *EVERYWHERE,
    ]

    board: var[Board | None] = var(None)
    hand: var[HandState] = var(HandState)

    def __init__(self, *reviews: Review) -> None:
        record = quiz_record()
        unsolved = _questions_in(reviews, record)
        if not (asked := unsolved or _questions_in(reviews, record, solved_too=True)):
            raise MjtuiError("this game has no mistake to ask about")
        super().__init__()
        self._reviews, self._record, self._questions = reviews, record, asked
        if not unsolved:
            self.app.say("you have solved all of these: once more from the top")

    def first_state(self) -> Asking:
        return Asking()

    def compose(self) -> ComposeResult:
        yield TabBar()
        yield Ponds(id="board").data_bind(value=MistakeQuiz.board)
        yield Felt().data_bind(MistakeQuiz.hand)
        yield DiscardTable().data_bind(value=MistakeQuiz.hand)
        yield PromptBar().data_bind(MistakeQuiz.prompt)

    @property
    def _question(self) -> Question:
        return self._questions[self.state.at][1]

    @property
    def _review(self) -> Review:
        return self._questions[self.state.at][0]

    def derive(self) -> None:
        question, answer, look = self._question, self.state.answer, self.app.look
        decision, view = question.move, question.move.moment.view
        rated = replace(self._review.rated[decision.index], ratings=(decision.rating,))
        choices = Choices(view, analyse(view.position()), rated.decision)
        tile = answer if isinstance(answer, Tile) else None
        shown = ShownMoment(self._review.game, decision.moment, choices, rated, answer=tile)
        self.board = board_at(self._review.game, decision.moment)
        if answer is None:
            picked = [*question.answers][self.state.pick]
            faces = hand_faces(
                view.hand.concealed, view.hand.drawn, picked if isinstance(picked, Tile) else None, view.dora
            )
            status = [offer_words(view, look)]
            self.hand = HandState(
                faces, view.hand.melds, status, surroundings(decision.moment), self._asked(shown.played)
            )
        else:
            grade = (" is right", look.good) if question.is_right(answer) else (" is wrong", look.bad)
            best = Text.assemble(". Best is to cut " if tile else ". Best is ", choice_text(decision.rating.best, look))
            others = [best] * (answer != decision.rating.best)
            self.hand = shown.hand(look, Text.assemble(choice_text(answer, look), grade, *others))

    def _asked(self, played: Tile | None) -> Rows:
        question, look, kind = self._question, self.app.look, self._question.move.rating.kind
        misses = self._record.get(self._review.game.key, {}).get(question.key)
        note = f"wrong {plural(misses, 'time')} so far" if misses else ""
        if kind is Kind.DISCARD:
            return Rows("Quiz", note, ["Which tile do you cut? Type it, click it, or pick it and press Enter."])
        lead = Text.assemble("You cut ", chip(played, look), ". ") if kind is Kind.RIICHI and played else Text()
        marked = ((at, one, at == self.state.pick) for at, one in enumerate(question.answers))
        options = (
            clickable(f"{'>' if on else ' '} {choice_text(one, look)}", f"screen.answer({at})", look.accent * on)
            for at, one, on in marked
        )
        return Rows("Quiz", note, [lead + "What do you do?", "", Text("    ").join(options)])

    def own_prompt(self) -> Prompt:
        return Prompt(self.line, f"question {self.state.at + 1} of {len(self._questions)}, {self.state.right} right")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        answered = self.state.answer is not None
        return {"move": not answered, "answer": not answered, "next": answered}.get(action, True)

    def typed(self, key: str) -> None:
        if self.state.answer is None and self._question.move.rating.kind is Kind.DISCARD:
            line, self.line = self.line.press(key, 8), Line()
            if tiles := scan(line.text).tiles:
                self._give(tiles[0])
            else:
                self.line = line

    def on_tile_face_clicked(self, event: TileFace.Clicked) -> None:
        with self.app.reporting():
            if self.state.answer is None:
                self._give(event.tile)

    def action_move(self, step: int) -> None:
        self.state = replace(self.state, pick=(self.state.pick + step) % len(self._question.answers))

    def action_answer(self, at: int | None = None) -> None:
        self._give([*self._question.answers][self.state.pick if at is None else at])

    def _give(self, answer: Tile | str) -> None:
        question, key = self._question, self._review.game.key
        if answer not in question.answers:
            raise MjtuiError(f"you cannot cut {choice_text(answer, self.app.look)} here")
        right = question.is_right(answer)
        self.state, self.line = replace(self.state, answer=answer, right=self.state.right + right), Line()
        self.refresh_bindings()
        self._record = noted(self._record, key, question, right=right)

        def save() -> None:
            """Onto the file as it is now, so that another mjtui's answers stay."""
            on_disk = quiz_record()
            update_state("review", lambda kept: {**kept, "quiz": noted(on_disk, key, question, right=right)})

        self.app.try_saving(save)

    async def action_next(self) -> None:
        state, total = self.state, len(self._questions)
        if state.at + 1 < total:
            self.state = Asking(state.at + 1, right=state.right)
            self.refresh_bindings()
        else:
            await self.action_close()
            left = len(_questions_in(self._reviews, self._record))
            self.app.say(f"{state.right} of {total} right; {left or 'none'} still to get right")


def quiz_record() -> Record:
    return load_state("review", _record_in) or {}


def _questions_in(
    reviews: Sequence[Review], record: Record, *, solved_too: bool = False
) -> list[tuple[Review, Question]]:
    return [(review, one) for review in reviews for one in questions(review, record, solved_too=solved_too)]


def _record_in(data: dict[str, Any]) -> Record:
    return {game: {key: int(count) for key, count in asked.items()} for game, asked in data["quiz"].items()}
