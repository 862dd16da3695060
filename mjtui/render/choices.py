"""The discard table at a real table: the advice's weight, acceptance, outcome and danger, side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rich.text import Text

from mjtui.analysis.advice import Advice
from mjtui.analysis.discards import Acceptance, Analysis
from mjtui.core.game.view import TableView
from mjtui.core.tiles import Tile
from mjtui.render.danger import chance_cell, clue_text
from mjtui.render.discards import Column, Rows, header, room_left, row
from mjtui.render.hand import live_cell, useful_chips
from mjtui.render.look import Look
from mjtui.render.outcome import gain
from mjtui.render.text import PENDING, percent
from mjtui.render.tiles import chip
from mjtui.study.south4.stakes import is_last_round

CHOICE_TERMS = (
    ("Weight", "how strongly the advice backs a choice, from how usual it is among strong players and its worth"),
    ("Win, Points", "the chance to win this round, and the change of score expected from it"),
    ("Worth", "the ladder points that the game is expected to bring; shown in the last round, or on a wide screen"),
    ("Risk", "the chance that this tile deals in now; safe is said only when it is certain"),
)
_WIDTHS = {"Weight": 6, "Shanten": 7, "Tiles": 5, "Win": 4, "Points": 7, "Worth": 6, "Risk": 5}
_ROOM_FOR_ALL = 100
_DANGER_WIDTH, _ROOM_FOR_BOTH = 27, 23


@dataclass(frozen=True, eq=False)
class Choices:
    """One moment of a round, with as much as is known of it so far."""

    view: TableView
    analysis: Analysis
    advice: Advice | None = None
    pending: bool = False

    @property
    def tiles(self) -> list[Tile]:
        """What may be thrown: in the advice's order once there is any, and until then by acceptance."""
        if self.advice:
            return [one.tile for one in self.advice.discards]
        view = self.view
        if view.me.riichi and view.hand.drawn:
            return [view.hand.drawn]
        return [one.tile for one in self.analysis.rows if one.tile and not view.forbidden >> one.tile.kind & 1]

    def after(self, tile: Tile | None) -> Acceptance:
        """The hand without that tile or, between turns, as it stands."""
        return next(one for one in self.analysis.rows if one.tile is None or not tile or one.tile.kind == tile.kind)


@dataclass(frozen=True, eq=False)
class ChoiceTable:
    """The rows of `choices`, set within `frame`, the marked first. The last column is danger or acceptance."""

    choices: Choices
    frame: Rows
    marks: Mapping[Tile, str] = field(default_factory=dict)

    def rows(self, look: Look, width: int) -> Rows:
        choices, view, advice = self.choices, self.choices.view, self.choices.advice
        titles = _titles(choices, width)
        columns = [Column("Cut", 7 if self.marks else 3), *(Column(one, _WIDTHS[one], right=True) for one in titles)]
        threatened = any(view.players[seat].riichi for seat in view.opponents) or bool(advice and advice.danger.threats)
        if threatened:
            columns.append(Column("Danger", min(room_left(columns, width), _DANGER_WIDTH)))
        if accepts := (room := room_left(columns, width)) >= _ROOM_FOR_BOTH or not threatened:
            columns.append(Column("Accepts", room))
        by_tile = {}
        for tile in sorted(choices.tiles, key=lambda tile: tile not in self.marks):
            figures = _figures(choices, tile, look)
            cells = [chip(tile, look), *(figures[title] for title in titles)]
            if tile in self.marks:
                cells[0].append(f" {self.marks[tile]}", look.accent)
            if threatened:
                cells.append(clue_text(view, advice.danger, tile.kind, look) if advice else Text())
            if accepts:
                cells.append(useful_chips(choices.analysis.position, choices.after(tile), look, room))
            by_tile[tile] = row(columns, cells)
        return replace(self.frame, above=[*self.frame.above, header(columns, look)], by_tile=by_tile)


def _titles(choices: Choices, width: int) -> list[str]:
    """A narrow table has the points or, in the last round, the worth."""
    left_out = "" if width >= _ROOM_FOR_ALL else "Points" if is_last_round(choices.view) else "Worth"
    return [title for title in _WIDTHS if title != left_out]


def _figures(choices: Choices, tile: Tile, look: Look) -> dict[str, Text]:
    after, advice = choices.after(tile), choices.advice
    style = look.muted if after.shanten > choices.analysis.rows[0].shanten else ""
    flaw = "no yaku" if after.no_yaku else "furiten" * after.furiten
    cells = dict.fromkeys(_WIDTHS, Text(PENDING if choices.pending else "-", look.muted)) | {
        "Shanten": Text(flaw, look.bad) if flaw else Text(str(after.shanten or "tenpai"), style),
        "Tiles": live_cell(after, style, look),
    }
    if advice is None or (rating := advice.rating(tile)) is None:
        return cells
    return cells | {
        "Weight": Text(percent(rating.weight, 0)),
        "Win": Text(percent(rating.outcome.win, 0)),
        "Points": Text(gain(advice, rating.outcome, by_place=False)),
        "Worth": Text(gain(advice, rating.outcome, by_place=True)),
        "Risk": chance_cell(rating.deal_in, look, safe=bool(advice.danger.safe >> tile.kind & 1)),
    }
