"""One moment of a review, as the hand widgets show it."""

from dataclasses import dataclass

from rich.console import RenderableType
from rich.text import Text

from mjtui.core.game.events import Discard
from mjtui.core.tiles import Tile
from mjtui.render.advice import advice_lines, why_line
from mjtui.render.discards import Discards, Rows
from mjtui.render.faces import hand_faces
from mjtui.render.look import Look
from mjtui.render.moment import offer_words, place_lines, status_lines, tenpai_lines
from mjtui.render.options import Choices, OptionTable
from mjtui.render.ponds import dora_words, round_words, wall_words
from mjtui.render.review import deal_in_words, ending_lines, losses, reason_line, verdict
from mjtui.render.text import PENDING
from mjtui.study.moment import Tenpai
from mjtui.study.review import Game, Grade, Kind, Moment, Rated
from mjtui.study.review.summary import DealIn
from mjtui.tui.widgets.felt import HandState
from mjtui.tui.widgets.ponds import Board


def board_at(game: Game, moment: Moment, *, revealed: bool = False) -> Board:
    title = f"{round_words(moment.view)}, {'the end' if moment.ends_round else f'turn {moment.turn}'}"
    if revealed:
        return Board(moment.view, title, hands=game.hands_at(moment), footnote="ratings never use these hands")
    return Board(moment.view, title)


def surroundings(moment: Moment) -> list[Text]:
    return [Text(f"{wall_words(moment.view)}   {dora_words(moment.view)}".rstrip())]


@dataclass(frozen=True)
class ShownMoment:
    game: Game
    moment: Moment
    choices: Choices
    rated: Rated | None
    tenpai: Tenpai | None = None
    answer: Tile | None = None
    """In the quiz."""
    deal_in: DealIn | None = None

    @property
    def played(self) -> Tile | None:
        return self.moment.move.tile if isinstance(self.moment.move, Discard) else None

    @property
    def marks(self) -> dict[Tile, str]:
        decision = self.choices.decision
        best = decision.discards[:1] if decision and self.played and not decision.best.wins else ()
        words = {self.played: "game", self.answer: "you"} if self.answer else {self.played: "you"}
        return {one.move.tiles[0]: "best" for one in best} | {tile: word for tile, word in words.items() if tile}

    def hand(self, look: Look, heading: Text | None = None) -> HandState:
        """`heading` replaces the verdict as the title, which then opens the reasons."""
        view, status = self.moment.view, status_lines(self.choices, self.played, look)
        if view.offer and not self.moment.ends_round:
            status = [Text.assemble(offer_words(view, look), ", ", words) for words in status]
        faces = hand_faces(view.hand.concealed, view.hand.drawn, self.played, view.dora, self.marks)
        picked = self.answer or self.played
        return HandState(faces, view.hand.melds, status, surroundings(self.moment), self._why(look, heading), picked)

    def _why(self, look: Look, heading: Text | None) -> Discards:
        moment, rated = self.moment, self.rated
        if moment.ends_round:
            return Rows("Result", above=ending_lines(self.game, moment.round, look))
        waits = tenpai_lines(self.tenpai, self.played, look)
        dealt_in = [deal_in_words(self.deal_in, look)] if self.deal_in else []
        if rated and rated.worst is None and moment.claimed and rated.decision.win:
            return Rows("Win", above=list(advice_lines(rated.decision, look)))
        if not moment.is_choice or (rated and rated.worst is None):
            return Rows(
                "In riichi: nothing to decide" if moment.view.me.riichi else "Not rated", above=[*dealt_in, *waits]
            )
        if rated is None or rated.worst is None:
            return Rows("Why", above=[Text(PENDING, look.muted)])
        worst, decision = rated.worst, rated.decision
        title = verdict(worst, look)
        lead = Text.assemble(("In the game: ", look.muted), title, ". ") if heading else Text()
        above: list[RenderableType] = [lead + reason_line(worst, look)]
        played = decision.option_for(moment.played) or worst.option
        marks = {played.move: "game" if heading and self.answer != self.played else "you"}
        given = next((one for one in decision.discards if one.move.tiles[0] == self.answer), None)
        if given and self.answer != self.played:
            marks[given.move] = "you"
            if self.answer != worst.best:
                above.insert(0, why_line(decision, given, look))
        others = [
            Text.assemble(verdict(other, look), ". ", reason_line(other, look))
            for other in rated.ratings
            if other is not worst and (other.kind is Kind.RIICHI or other.grade > Grade.BEST)
        ]
        above += [*dealt_in, *others, *place_lines(self.tenpai, self.played, look)]
        lost = losses(worst)
        note = f"in the game: {lost}" if heading and lost else lost
        return OptionTable(self.choices, Rows(heading or title, note, above, below=waits), marks)
