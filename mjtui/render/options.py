"""The one table of options. Each screen and subcommand gives it rows, in an order, and a list of columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from mjtui.analysis.decision import Decision, Option
from mjtui.analysis.discards import Acceptance, Analysis, needs_fan
from mjtui.analysis.search import Depth, Outlook
from mjtui.core.game.choices import ABORT, Choice
from mjtui.core.position import Position
from mjtui.core.rules import Rules
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.tiles import Tile, labels, mask_of
from mjtui.render.clues import CLUE_WIDTH
from mjtui.render.danger import chance_cell, clue_text
from mjtui.render.fitting import shortened
from mjtui.render.look import Look
from mjtui.render.rows import GAP, Column, header, pointed, row
from mjtui.render.standing import ladder_points
from mjtui.render.text import PENDING, percent
from mjtui.render.tiles import chip, useful_kinds, with_chips
from mjtui.render.words import words_for

OPTION_TERMS = (
    ("Behind", "the ladder points that a move is estimated to give up, beside the best one"),
    ("Win", "the estimated chance to win this round after that move"),
    ("Risk", "the chance that the tile deals in now, also shown under it; safe is said only when it is certain"),
    ("fold", "give up the hand, and throw safe tiles"),
)
_ANY_WIDTH = 1000
_MOVES = {
    "cut": "{tiles}",
    "riichi": "{tiles} riichi",
    "chi": "chi {tiles}",
    "pon": "pon",
    "kan": "kan {tiles}",
    "north": "pull north",
}


class OptionRow(NamedTuple):
    move: Choice
    after: Acceptance | None = None
    """The hand that the move leaves, unless it ends the round."""
    option: Option | None = None
    """None until the advice arrives, and for a hand that gets none."""


class OptionColumn(NamedTuple):
    title: str
    cell: Callable[["OptionTable", OptionRow, Look, int], Text]
    """It is given the column's width."""
    width: int | None
    """None for that of its widest cell."""
    need: int
    """Where room is short, the columns with the lowest numbers get it."""
    least: int | None = None
    """A column of words takes what is left, down to this. One of figures is whole, or else left out."""


@dataclass(frozen=True, eq=False)
class OptionTable:
    analysis: Analysis
    rows: Sequence[OptionRow]
    columns: Sequence[OptionColumn]
    decision: Decision | None = None
    outlook: Outlook | None = None
    pending: bool = False
    """The figures that are missing are on their way."""
    marks: Mapping[Choice, str] = field(default_factory=dict)
    """A word beside some moves."""

    def laid_out(self, look: Look, width: int) -> tuple[Text, dict[Choice, list[Text]]]:
        """The heading, and the lines of each move."""
        widths = self._widths(look, width)
        shown = [(column, widths[column]) for column in self.columns if column in widths]
        columns = [Column(one.title, given, right=one.width is not None and not one.least) for one, given in shown]
        lines = {
            one.move: row(columns, [column.cell(self, one, look, given) for column, given in shown])
            for one in self.rows
        }
        return header(columns, look), lines

    def _widths(self, look: Look, room: int) -> dict[OptionColumn, int]:
        widths: dict[OptionColumn, int] = {}
        for column in sorted(self.columns, key=lambda column: column.need):
            wanted = column.width or max(
                len(column.title), *(column.cell(self, one, look, room).cell_len for one in self.rows)
            )
            given = min(wanted, room - GAP) if widths else wanted
            if given >= (column.least or wanted):
                widths[column], room = given, room - given - GAP
        return widths


@dataclass(frozen=True)
class PrintedOptions:
    """A table for the console, with the pointer on one move."""

    table: OptionTable
    pointer: Choice
    look: Look
    widest: int = _ANY_WIDTH

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        heading, by_move = self.table.laid_out(self.look, min(options.max_width, self.widest))
        yield heading
        for move, lines in by_move.items():
            yield from pointed(lines, self.look) if move == self.pointer else lines


# Rows


def cut(tile: Tile | None) -> Choice:
    """The move of a row of `discard_rows`."""
    assert tile
    return Choice("cut", (tile,))


def discard_rows(order: Iterable[Acceptance], decision: Decision | None) -> list[OptionRow]:
    """One for each of a hand's discards, in the order given. It stands for the better of riichi and dama."""
    return [OptionRow(cut(one.tile), one, decision.discard_of(one.tile) if decision else None) for one in order]


def option_rows(decision: Decision) -> Iterator[OptionRow]:
    """One for each move at a table, by worth."""
    for option in decision.options:
        facts = option.facts
        no_yaku = facts.accepts & ~mask_of(wait.kind for wait in facts.waits if wait.score) if facts.waits else 0
        after = Acceptance(facts.discard, facts.shanten, facts.accepts, facts.live, no_yaku, no_yaku, facts.furiten)
        yield OptionRow(option.move, None if option.wins or option.move == ABORT else after, option)


# Cells


def _unknown(table: OptionTable, look: Look) -> Text:
    return Text(PENDING if table.pending else "-", look.muted)


def _style(table: OptionTable, after: Acceptance, look: Look) -> str:
    """A step back is muted."""
    return look.muted if after.aimed.shanten > table.analysis.rows[0].aimed.shanten else ""


def _tile(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    return chip(row.move.tiles[0], look)


def _move(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    move, option = row.move, row.option
    words = _MOVES.get(move.verb, move.verb).format(tiles=labels(move.tiles))
    if option and move.verb in ("chi", "pon") and option.facts.discard:
        words = f"{words}, cut {option.facts.discard.label}"
    elif option and move.verb == "cut" and table.decision and table.decision.twin_of(option):
        words = f"{words} dama"
    name = with_chips(words, look)
    return name.append(f" {table.marks[move]}", look.accent) if move in table.marks else name


def _behind(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    if (decision := table.decision) is None:
        return _unknown(table, look)
    if row.option is None:  # a riichi or a call rules the discard out
        return Text("-", look.muted)
    if row.option is decision.best:
        return Text("best", look.good)
    return Text(ladder_points(decision.behind(row.option), decision.goal.standing))


def _shanten(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    after, words = row.after, words_for(table.analysis.position.rules)
    if after is None:
        return Text()
    if after.shanten > TENPAI:
        return Text(str(after.shanten), _style(table, after, look))
    if after.no_yaku:
        return Text(words.cannot_win, look.bad)
    return Text("furiten", look.bad) if after.furiten else Text(words.ready, _style(table, after, look))


def away(row: Acceptance, rules: Rules) -> str:
    """The distance to play by, for a cell. `~` marks an estimate."""
    if row.legal and not row.legal.exact:
        return f"~{row.legal.shanten}"
    return str(row.aimed.shanten or words_for(rules).ready)


def _with_fan(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    if row.after and row.after.legal:
        return Text(away(row.after, table.analysis.position.rules), _style(table, row.after, look))
    return Text("-", look.muted) if table.analysis.by_legal_wins else _unknown(table, look)


def _live(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    if (after := row.after) is None:
        return Text()
    return Text("dead", look.bad) if after.aimed.dead else Text(str(after.aimed.live), _style(table, after, look))


def _accepts(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    """The useful tiles, and what limits a win on them."""
    if (after := row.after) is None:
        return Text()
    position = table.analysis.position
    limit = _limit(after, position)
    listed = useful_kinds(after.aimed.kinds, look, width - len(limit), unseen=position.unseen)
    return listed.append(limit, look.bad) if limit else listed


def _limit(after: Acceptance, position: Position) -> str:
    tsumo_only = f"  {words_for(position.rules).tsumo} only"
    if after.legal and after.legal.aim.self_draw_only:
        return tsumo_only
    if after.no_yaku or after.furiten:  # said in place of tenpai
        return ""
    if after.no_ron == after.mask != 0:
        return tsumo_only
    return "  some cannot win" if after.no_tsumo else ""


def _accepts_in_one_line(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    listed = _accepts(table, row, look, width)
    if row.after and listed.cell_len > width:
        return Text(f"{len(row.after.kinds)} kinds", look.muted)
    return listed


def _win(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    return Text(percent(row.option.estimate.win, 0)) if row.option else _unknown(table, look)


def _risk(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    if table.decision is None or row.option is None:
        return _unknown(table, look)
    if (tile := row.option.facts.discard) is None:
        return Text()
    return chance_cell(row.option.estimate.risk, look, safe=bool(table.decision.danger.safe >> tile.kind & 1))


def _danger(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
    decision, tile = table.decision, row.option.facts.discard if row.option else None
    return shortened(clue_text(decision.view, decision.danger, tile.kind, look), width) if decision and tile else Text()


def solo_figures(outlook: Outlook | None, tile: Tile | None, *, pending: bool) -> tuple[str, str, str]:
    """Playing alone: the chance of tenpai, that of a win, and the expected points. `~` marks a provisional figure."""
    found = next((one for one in outlook.rows if one.tile == tile), None) if outlook else None
    if outlook is None or found is None:
        unknown = PENDING if pending else "-"
        return unknown, unknown, unknown
    points = f"~{found.points:,.0f}" if outlook.depth is Depth.QUICK else f"{found.points:,.0f}"
    return percent(found.tenpai, 0), percent(found.win), points


def _solo_column(title: str, width: int, at: int) -> OptionColumn:
    def cell(table: OptionTable, row: OptionRow, look: Look, width: int) -> Text:
        assert row.after
        if table.decision and row.option is None:
            return _behind(table, row, look, width)
        figures = solo_figures(table.outlook, row.after.tile, pending=table.pending)
        return Text(figures[at], _style(table, row.after, look))

    return OptionColumn(title, cell, width, need=9 - at)


# Columns

MOVE = OptionColumn("Move", _move, None, need=0)
_CUT = OptionColumn("Cut", _tile, 3, need=0, least=3)
_BEHIND = OptionColumn("Behind", _behind, 6, need=1)
_RISK = OptionColumn("Risk", _risk, 5, need=2)
_TILES = OptionColumn("Tiles", _live, 5, need=4)
_WIN = OptionColumn("Win", _win, 4, need=5)
_DANGER = OptionColumn("Danger", _danger, len("North: ") + CLUE_WIDTH, need=6, least=14)
_ALONE = (_solo_column("Tenpai", 6, 0), _solo_column("Win", 6, 1), _solo_column("EV alone", 8, 2))
_ACCEPTS = OptionColumn("Accepts", _accepts, _ANY_WIDTH, need=10, least=8)


def _shanten_column(position: Position) -> OptionColumn:
    words = words_for(position.rules)
    return OptionColumn(words.away, _shanten, max(len(words.away), len(words.cannot_win)), need=3)


def hand_columns(position: Position, *, advised: bool, searched: bool = False) -> list[OptionColumn]:
    """For a hand that has no table around it."""
    columns = [_CUT, _BEHIND] if advised else [_CUT]
    columns.append(_shanten_column(position))
    if needs_fan(position):
        title = f"With {position.rules.minimum_fan} fan"
        columns.append(OptionColumn(title, _with_fan, len(title), need=2))
    columns += [_TILES, _ACCEPTS]
    return [*columns, *_ALONE] if searched else columns


def table_columns(position: Position, *, threatened: bool) -> list[OptionColumn]:
    """For a seat at a table. No row takes more than one line."""
    columns = [MOVE, _BEHIND, _shanten_column(position), _TILES, _WIN, _RISK]
    if threatened:
        columns.append(_DANGER)
    return [*columns, _ACCEPTS._replace(cell=_accepts_in_one_line, least=14)]
