"""The table of a moment's options, in order of worth."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from mjtui.analysis.decision import Decision, Option
from mjtui.analysis.discards import Acceptance, Analysis
from mjtui.analysis.facts import Facts, row_facts
from mjtui.core.game.choices import Choice
from mjtui.core.game.view import TableView
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.tiles import Tile, kinds_in, labels
from mjtui.render.danger import chance_cell, clue_text
from mjtui.render.discards import Column, RowKey, Rows, header, row
from mjtui.render.look import Look
from mjtui.render.standing import ladder_points
from mjtui.render.text import PENDING, percent
from mjtui.render.tiles import useful_kinds, with_chips

OPTION_TERMS = (
    ("Behind", "the ladder points that a move is estimated to give up, beside the best one"),
    ("Win", "the estimated chance to win this round after that move"),
    ("Risk", "the chance that the tile deals in now; safe is said only when it is certain"),
    ("fold", "give up the hand, and throw safe tiles"),
)
_DANGER_WIDTH = 27
_NARROWEST = 14
_FIRST_TO_GO = ("Win", "Tiles", "Shanten", "Risk")
_MOVES = {
    "cut": "{tiles}",
    "riichi": "{tiles} riichi",
    "chi": "chi {tiles}, cut {discard}",
    "pon": "pon, cut {discard}",
    "kan": "kan {tiles}",
    "north": "pull north",
}


@dataclass(frozen=True, eq=False)
class Choices:
    """One moment of a round, with as much as is known of it so far."""

    view: TableView
    analysis: Analysis
    decision: Decision | None = None
    pending: bool = False

    @property
    def tiles(self) -> list[Tile]:
        """What may be thrown: in the advice's order once there is any, and until then by acceptance."""
        if self.decision:
            return [one.move.tiles[0] for one in self.decision.discards]
        view = self.view
        if view.me.riichi and view.hand.drawn:
            return [view.hand.drawn]
        return [one.tile for one in self.analysis.rows if one.tile and not view.forbidden >> one.tile.kind & 1]

    def after(self, tile: Tile | None) -> Acceptance:
        """The hand without that tile or, between turns, as it stands."""
        return next(one for one in self.analysis.rows if one.tile is None or not tile or one.tile.kind == tile.kind)


class _Line(NamedTuple):
    """One row. It has no option until the advice arrives."""

    move: Choice
    facts: Facts
    option: Option | None = None


_Cell = Callable[[Choices, _Line, Look], Text]


@dataclass(frozen=True, eq=False)
class OptionTable:
    """The options of `choices`, set within `frame`. A tile is the key of its better option, or of the marked one."""

    choices: Choices
    frame: Rows = field(default_factory=Rows)
    marks: Mapping[Choice, str] = field(default_factory=dict)
    """A word beside some moves. The best row then stays in view, however far down they are."""

    def rows(self, look: Look, width: int) -> Rows:
        lines = list(_lines(self.choices))
        names = [self._name(line, look) for line in lines]
        first = Column("Move", max(len("Move"), *(name.cell_len for name in names)))
        shown = _columns(self.choices, first, width)
        columns = [first, *(column for column, _ in shown)]
        keys, by_tile = self._keys(lines), {}
        for line, name, key in zip(lines, names, keys, strict=True):
            cells = [cell(self.choices, line, look) for _, cell in shown]
            by_tile[key] = row(columns, [name, *cells])
        heading = header(columns, look)
        if self.marks and lines[0].move not in self.marks:
            heading = Text("\n").join([heading, *by_tile.pop(keys[0])])
        return replace(self.frame, above=[*self.frame.above, heading], by_tile=by_tile)

    def _name(self, line: _Line, look: Look) -> Text:
        move, discard, decision = line.move, line.facts.discard, self.choices.decision
        words = _MOVES.get(move.verb, move.verb)
        if move.verb == "cut" and decision and line.option and decision.twin_of(line.option):
            words = "{tiles} dama"
        name = with_chips(words.format(tiles=labels(move.tiles), discard=discard.label if discard else ""), look)
        return name.append(f" {self.marks[move]}", look.accent) if move in self.marks else name

    def _keys(self, lines: Sequence[_Line]) -> list[RowKey]:
        owners: dict[Tile, Choice] = {}
        for move in (*self.marks, *(line.move for line in lines)):
            if move.discards:
                owners.setdefault(move.tiles[0], move)
        return [line.move.tiles[0] if line.move in owners.values() else line.move for line in lines]


@dataclass(frozen=True)
class PrintedOptions:
    """The table for a console of any width, with the pointer on the advice."""

    choices: Choices
    look: Look

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows = OptionTable(self.choices).rows(self.look, options.max_width)
        yield from rows.parts(next(iter(rows.by_tile)), self.look)


def _lines(choices: Choices) -> Iterator[_Line]:
    if choices.decision:
        yield from (_Line(option.move, option.facts, option) for option in choices.decision.options)
        return
    for tile in choices.tiles:
        yield _Line(
            Choice("cut", (tile,)), row_facts(choices.analysis.position, choices.after(tile)._replace(tile=tile))
        )


def _columns(choices: Choices, first: Column, width: int) -> list[tuple[Column, _Cell]]:
    """The figures that fit, then the danger if there is a threat, then the useful tiles if there is room."""
    shown = list(_FIGURES)

    def room() -> int:
        """For one more column. Each has two cells before it."""
        return width - sum(column.width + 2 for column in (first, *(column for column, _ in shown))) - 2

    for title in _FIRST_TO_GO:
        if room() < -2:
            shown = [(column, cell) for column, cell in shown if column.title != title]
    if _is_threatened(choices) and room() >= _NARROWEST:
        shown.append((Column("Danger", min(room(), _DANGER_WIDTH)), _danger))
    if (left := room()) >= _NARROWEST:
        shown.append((Column("Accepts", left), partial(_accepts, width=left)))
    return shown


def _is_threatened(choices: Choices) -> bool:
    view = choices.view
    if choices.decision is None:
        return any(view.players[seat].riichi for seat in view.opponents)
    danger = choices.decision.danger
    return bool(danger.threats) or any(danger.liability(tile.kind) for tile in view.hand.concealed)


def _unknown(choices: Choices, look: Look) -> Text:
    return Text(PENDING if choices.pending else "-", look.muted)


def _ends_round(line: _Line) -> bool:
    return line.move.verb in ("ron", "tsumo", "abort")


def _behind(choices: Choices, line: _Line, look: Look) -> Text:
    decision = choices.decision
    if decision is None or line.option is None:
        return _unknown(choices, look)
    return behind_text(decision, line.option, look)


def behind_text(decision: Decision, option: Option, look: Look) -> Text:
    if option is decision.best:
        return Text("best", look.good)
    return Text(ladder_points(decision.behind(option), decision.goal.standing))


def _shanten(choices: Choices, line: _Line, look: Look) -> Text:
    facts = line.facts
    if _ends_round(line):
        return Text()
    if facts.shanten > TENPAI:
        return Text(str(facts.shanten), _speed_style(choices, facts, look))
    if facts.waits and not any(wait.score for wait in facts.waits):
        return Text("no yaku", look.bad)
    return Text("furiten", look.bad) if facts.furiten else Text("tenpai")


def _tiles(choices: Choices, line: _Line, look: Look) -> Text:
    if _ends_round(line):
        return Text()
    live = line.facts.live
    return Text(str(live), _speed_style(choices, line.facts, look)) if live else Text("dead", look.bad)


def _speed_style(choices: Choices, facts: Facts, look: Look) -> str:
    return look.muted if facts.shanten > choices.analysis.rows[0].shanten else ""


def _win(choices: Choices, line: _Line, look: Look) -> Text:
    return Text(percent(line.option.estimate.win, 0)) if line.option else _unknown(choices, look)


def _risk(choices: Choices, line: _Line, look: Look) -> Text:
    if choices.decision is None or line.option is None:
        return _unknown(choices, look)
    if (tile := line.facts.discard) is None:
        return Text()
    return chance_cell(line.option.estimate.risk, look, safe=bool(choices.decision.danger.safe >> tile.kind & 1))


def _danger(choices: Choices, line: _Line, look: Look) -> Text:
    tile, decision = line.facts.discard, choices.decision
    return clue_text(choices.view, decision.danger, tile.kind, look) if decision and tile else Text()


def _accepts(choices: Choices, line: _Line, look: Look, width: int) -> Text:
    kinds = [] if _ends_round(line) else kinds_in(line.facts.accepts)
    listed = useful_kinds(kinds, look, width, gone=[kind for kind in kinds if not choices.view.unseen[kind]])
    return listed if listed.cell_len <= width else Text(f"{len(kinds)} kinds", look.muted)


_FIGURES: tuple[tuple[Column, _Cell], ...] = (
    (Column("Behind", 6, right=True), _behind),
    (Column("Shanten", 7, right=True), _shanten),
    (Column("Tiles", 5, right=True), _tiles),
    (Column("Win", 4, right=True), _win),
    (Column("Risk", 5, right=True), _risk),
)
