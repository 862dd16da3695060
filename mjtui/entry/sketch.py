"""A position as it is described: what lies on the table, which need not be all that happened there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from mjtui.core.errors import MjtuiError
from mjtui.core.game.view import Phase, Player, TableView
from mjtui.core.hand import Meld, target_of, without
from mjtui.core.position import Position
from mjtui.core.rules import Rules
from mjtui.core.tiles import Tile


@dataclass(frozen=True, slots=True)
class Thrown:
    """One discard, or a gap if its tile is not known."""

    tile: Tile | None = None
    from_draw: bool = False
    riichi: bool = False
    called: bool = False
    untimed: bool = False
    """Its place in the order of play is in doubt, so it is safe only against its thrower."""


@dataclass(frozen=True, slots=True)
class SetAside:
    """A closed or added kan of that tile or, with none, a pulled north."""

    kan: Tile | None = None


class Marks(StrEnum):
    """Whose discards from the draw are all marked, even if a pond has none."""

    ON = "on"
    MINE = "mine"
    OFF = "off"


Pond = tuple[Thrown | SetAside, ...]
GAP = Thrown()
SKIPPED = Thrown(untimed=True)
"""A turn that was lost to a call which is not shown. It leaves nothing in the pond."""


@dataclass(frozen=True, slots=True)
class Side:
    """One player's part of the table."""

    score: int
    pond: Pond = ()
    melds: tuple[Meld, ...] = ()

    @property
    def discards(self) -> list[Thrown]:
        return [one for one in self.pond if isinstance(one, Thrown)]

    @property
    def riichi(self) -> bool:
        return any(one.riichi for one in self.discards)


@dataclass(frozen=True, slots=True)
class Sketch:
    """Scores and sticks are those on show, with this round's riichi paid."""

    rules: Rules
    sides: tuple[Side, ...]
    """In turn order from the own one."""
    tiles: tuple[Tile, ...] = ()
    """The concealed hand but for `draw`, in the order typed."""
    draw: Tile | None = None
    indicators: tuple[Tile, ...] = ()
    seen: tuple[Tile, ...] = ()
    """Visible tiles whose place is not given."""
    seat_wind: int = 1
    round_wind: int = 0
    dealer: int = 0
    honba: int = 0
    sticks: int = 0
    scores_known: bool = False
    east_only: bool = False
    turn: int | None = None
    """The earliest that it may be. Ponds that are too short for it get gaps."""
    wall: int | None = None
    """None is what the ponds leave of it."""
    marks: Marks = Marks.OFF
    ladder: str = ""
    """What the advice plays for, or "" to leave that to the settings."""

    @classmethod
    def blank(cls, rules: Rules) -> "Sketch":
        return cls(rules, (Side(rules.start_points),) * rules.players)

    @property
    def concealed(self) -> tuple[Tile, ...]:
        return (*self.tiles, self.draw) if self.draw else self.tiles

    def seat_of(self, side: int) -> int:
        return (self.dealer + self.seat_wind + side) % len(self.sides)

    def is_marked(self, side: int) -> bool:
        """Whether that side's unmarked discards came from the hand. A mark after a riichi says nothing of the rest."""
        discards = self.sides[side].discards
        declared = next((at for at, one in enumerate(discards) if one.riichi), len(discards))
        is_said = self.marks is Marks.ON or (self.marks is Marks.MINE and side == 0)
        return is_said or any(one.from_draw for one in discards[: declared + 1])

    def with_side(self, at: int, side: Side) -> "Sketch":
        return replace(self, sides=(*self.sides[:at], side, *self.sides[at + 1 :]))


def side_name(side: int, players: int) -> str:
    """
    >>> side_name(2, 4), side_name(2, 3)
    ('across', 'left')
    """
    return "left" if side == players - 1 else ("me", "right", "across")[side]


def sketch_of(view: TableView, ladder: str | None = None) -> Sketch:
    """All that the seat knows. For a round that was seen whole, `view_of` gives the same view back."""
    if view.phase is Phase.OVER:
        raise MjtuiError("this round is over: go to a moment before its end")
    return Sketch(
        view.rules,
        tuple(_side_of(view.players[seat]) for seat in (view.seat, *view.opponents)),
        view.hand.before_draw.concealed,
        view.hand.drawn,
        view.indicators,
        seat_wind=view.wind_of(view.seat),
        round_wind=view.round_wind,
        dealer=view.dealer,
        honba=view.honba,
        sticks=view.sticks,
        scores_known=view.scores_known,
        east_only=view.east_only,
        turn=len(view.me.pond) + 1,
        wall=view.wall if view.wall_given else None,
        marks=_marks_of(view),
        ladder=ladder or "",
    )


def _marks_of(view: TableView) -> Marks:
    def are_marked(players: Sequence[Player]) -> bool:
        thrown = [entry for player in players for entry in player.pond if entry.tile and entry.order is not None]
        return bool(thrown) and all(entry.from_draw is not None for entry in thrown)

    return Marks.ON if are_marked(view.players) else Marks.MINE if are_marked([view.me]) else Marks.OFF


def _side_of(player: Player) -> Side:
    pond: list[Thrown | SetAside] = [
        Thrown(one.tile, bool(one.from_draw), one.riichi, one.called, one.tile is not None and one.order is None)
        for one in player.pond
    ]
    kans = {meld.tiles[0].kind for meld in player.melds if meld.is_kan}
    for aside in reversed(player.asides):
        if aside.kan is None or aside.kan.kind in kans:  # a live table may have replaced the kan since
            pond.insert(aside.turn, SetAside(aside.kan))
    return Side(player.score, tuple(pond), player.melds)


def sketch_for(position: Position, discards: Sequence[Tile] = ()) -> Sketch:
    """A hand that was typed alone. `discards` are the own pond, and are among the position's seen tiles."""
    hand, blank = position.hand, Sketch.blank(position.rules)
    pond: Pond = (*[SetAside()] * position.norths, *map(Thrown, discards))
    last = [hand.drawn] if hand.drawn else []
    sketch = replace(
        blank.with_side(0, replace(blank.sides[0], pond=pond, melds=hand.melds)),
        tiles=(*without(hand.concealed, last), *last),
        indicators=position.indicators,
        seen=without(position.seen, discards),
        seat_wind=position.seat_wind,
        round_wind=position.round_wind,
        dealer=position.dealer,
        honba=position.honba,
        sticks=position.sticks,
        turn=position.turn,
    )
    return _ending_in_call(sketch, max(position.turn - 1, len(discards))) if position.just_called else sketch


def _ending_in_call(sketch: Sketch, own_discards: int) -> Sketch:
    """With the last meld's called tile in its pond, as the latest discard."""
    meld, players = sketch.sides[0].melds[-1], len(sketch.sides)
    side = target_of(0, meld.source, players)
    plays_earlier = (sketch.seat_wind + side) % players < sketch.seat_wind
    pond = (*[GAP] * (own_discards + plays_earlier - 1), Thrown(meld.called, called=True))
    return sketch.with_side(side, replace(sketch.sides[side], pond=pond))
