"""The form, drawn: a row for each field, with the four rates sharing one."""

from dataclasses import dataclass

from rich.text import Text

from mjtui.core.ladders import LADDERS, ROOMS, Rank
from mjtui.render.ladders import LENGTH_TITLES, room_warning
from mjtui.render.look import Look
from mjtui.render.text import clickable, ordinal
from mjtui.study.rank.form import (
    DEFAULTS,
    MAX_HORIZON,
    NAMED,
    RATES,
    Fault,
    Form,
    Reading,
    fields_of,
    ladder_of,
    points_text,
)
from mjtui.study.rank.pace import VETERAN_GAMES

LABEL_WIDTH = 10
RATE_WIDTH = 5
_ARROWS = (("< ", -1), (" >", 1))


@dataclass(frozen=True)
class Row:
    name: str
    """Of its command."""
    label: str
    help: str
    unit: str = ""

    @property
    def fields(self) -> tuple[str, ...]:
        return RATES if self.name == "rates" else (self.name,)


ROWS = (
    Row("ladder", "Ladder", "Tenhou or Mahjong Soul, with four players or three"),
    Row("rank", "Rank", "your rank now"),
    Row("points", "Points", "your rank points now"),
    Row("room", "Room", "where you play"),
    Row("length", "Length", "East or hanchan"),
    Row("rates", "1st-{}", "percent of games in each place; space goes to the next"),
    Row("target", "Target", "the rank to reach, or one that you hold and want to keep"),
    Row("horizon", "Horizon", f"how many games to look ahead, up to {MAX_HORIZON:,}", "games"),
    Row("sample", "Sample", "optional: how many games the rates come from; few leave them uncertain", "games"),
    Row("higher_rates", "Higher", "optional: your rates in higher rooms, where you then play once you may"),
    Row("scores", "Scores", "optional: your mean final score in each place, such as 42 28 20 10"),
    Row("rating", "Rating", "optional: your R"),
    Row("played", "Played", f"optional: games so far; R moves faster in the first {VETERAN_GAMES}", "games"),
    Row("table_rating", "Table R", "optional: the mean R of your tables"),
    Row("per_day", "A day", "games a day, for the calendar time", "games"),
)
ROW_OF = {field: row for row in ROWS for field in row.fields}
_TITLES = {
    **{ladder.name: ladder.title for ladder in LADDERS.values()},
    **{rank.name: rank.title for ladder in LADDERS.values() for rank in ladder.ranks},
    **{room: room.title() for room in ROOMS},
    **LENGTH_TITLES,
}
SPACED = ("higher_rates", "scores")
"""Fields that hold several numbers, so that a space is typed."""


def rows_of(form: Form) -> list[Row]:
    return list(dict.fromkeys(ROW_OF[field] for field in fields_of(form)))


def fault_of(row: Row, reading: Reading) -> Fault | None:
    return next((reading.faults[name] for name in (*row.fields, row.name) if name in reading.faults), None)


def row_line(row: Row, form: Form, reading: Reading, focus: str, look: Look, width: int) -> Text:
    picked, fault, typed = focus in row.fields, fault_of(row, reading), Text()
    fields = [field for field in row.fields if field in fields_of(form)]
    for at, field in enumerate(fields):
        typed.pad_right(max(at * RATE_WIDTH - typed.cell_len, 1) if at else 0)
        typed.append_text(_value(field, form, look, focused=field == focus))
    label = clickable(row.label.format(ordinal(len(fields))).ljust(LABEL_WIDTH - 2), f"screen.go_to({row.fields[0]!r})")
    flag = Text(f"!{fault.wanted}", look.bad) if fault else _remark(row, form, reading, look)
    line = Text.assemble(
        ("> " if picked else "  ", look.accent), label, typed, " ", flag, style=look.picked if picked else ""
    )
    line.pad_right(max(width - line.cell_len, 0))
    return line


def _value(field: str, form: Form, look: Look, *, focused: bool) -> Text:
    text, go_to = form.get(field, ""), f"screen.go_to({field!r})"
    if field in NAMED:
        less, more = (clickable(arrow, f"screen.go_to({field!r}, {step})", look.muted) for arrow, step in _ARROWS)
        return Text.assemble(less, clickable(_TITLES[text], go_to, look.accent if focused else "bold"), more)
    if focused:
        return clickable(text or " ", go_to, "bold reverse")
    blank = points_text(_rank(form), _rank(form).start) if field == "points" else DEFAULTS.get(field, "-")
    return clickable(text or blank, go_to, "bold" if text else look.muted)


def _rank(form: Form) -> Rank:
    ladder = ladder_of(form)
    return ladder.ranks[ladder.find_level(form["rank"]) or 0]


def _remark(row: Row, form: Form, reading: Reading, look: Look) -> Text:
    if row.name == "room" and reading.setup and room_warning(reading.setup):
        return Text("! restricted", look.accent)
    if row.name == "points":
        return Text(f"of {points_text(_rank(form), _rank(form).promotion, ',')}", look.muted)
    if row.name == "rates":
        return Text("%", look.muted)
    return Text(row.unit if form.get(row.name) else "", look.muted)
