"""What one seat knows of a round. `apply` is the only way it changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, TypeVar

from mjtui.core.game.events import Call, Event, North, PondTile
from mjtui.core.hand import Hand, Meld
from mjtui.core.position import Position
from mjtui.core.rules import Rules
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import NORTH, PLAIN, WIND_NAMES, Tile, dora_after, mask_of, value_kinds


class Phase(Enum):
    DRAW = "draw"
    """`turn` draws next, unless somebody claims the tile on offer."""
    DISCARD = "discard"
    """`turn` holds one tile too many."""
    OVER = "over"


def riichi_index(pond: Sequence[PondTile]) -> int:
    """The index of the riichi tile, or the pond's length if it has none."""
    return next((index for index, entry in enumerate(pond) if entry.riichi), len(pond))


class Aside(NamedTuple):
    """A closed or added kan, or a pulled north: a move that leaves no trace in a pond."""

    turn: int
    """The length of the pond then."""
    kan: Tile | None
    """The tile that was added, or one of a closed kan. None for a north."""


@dataclass(frozen=True)
class Player:
    """What everybody can see of one seat."""

    score: int
    pond: tuple[PondTile, ...] = ()
    melds: tuple[Meld, ...] = ()
    meld_turns: tuple[int, ...] = ()
    """The length of the pond when each meld was made."""
    norths: int = 0
    asides: tuple[Aside, ...] = ()
    riichi: bool = False
    double_riichi: bool = False
    ippatsu: bool = False
    passed: int = 0
    """The mask of kinds let go by since riichi or, without riichi, since this seat last moved."""

    @property
    def safe(self) -> int:
        """The mask of kinds that this seat surely cannot ron."""
        return self.passed | mask_of(entry.tile.kind for entry in self.pond if entry.tile)

    @property
    def missing(self) -> int:
        """Discards that were not entered."""
        return sum(entry.tile is None for entry in self.pond)

    @property
    def is_closed(self) -> bool:
        return not any(meld.is_open for meld in self.melds)

    @property
    def declaring(self) -> bool:
        """Riichi is said and its discard is not yet made."""
        return self.riichi and not any(entry.riichi for entry in self.pond)


@dataclass(frozen=True)
class TableView:
    rules: Rules
    seat: int
    hand: Hand
    players: tuple[Player, ...]
    round_wind: int
    dealer: int
    honba: int
    sticks: int
    indicators: tuple[Tile, ...]
    wall: int
    """Draws left."""
    turn: int
    phase: Phase
    last: Event
    """The latest deal, draw, discard, call, north or result."""
    unseen: tuple[int, ...]
    seen_reds: int
    """The mask of kinds whose red five has shown."""
    offer: tuple[int, Tile] | None = None
    """The seat and tile of a discard, added kan or north that can still be claimed."""
    forbidden: int = 0
    """The mask of kinds that `turn` may not discard, having just called."""
    replacement: bool = False
    """The latest draw followed a kan or a north."""
    east_only: bool = False
    scores_known: bool = True
    wall_given: bool = False
    """The wall is known otherwise than by counting the discards."""

    @property
    def me(self) -> Player:
        return self.players[self.seat]

    @property
    def opponents(self) -> tuple[int, ...]:
        """The other seats in turn order: right, across, left."""
        return tuple((self.seat + step) % len(self.players) for step in range(1, len(self.players)))

    @property
    def must_discard(self) -> bool:
        return self.phase is Phase.DISCARD and self.turn == self.seat

    @property
    def dora(self) -> tuple[int, ...]:
        return tuple(dora_after(indicator.kind, self.rules.players) for indicator in self.indicators)

    @property
    def missing(self) -> int:
        return sum(player.missing for player in self.players)

    @property
    def kans(self) -> int:
        return sum(meld.is_kan for player in self.players for meld in player.melds)

    @property
    def wall_is_estimate(self) -> bool:
        """Discards are missing, and unseen calls skip draws."""
        return not self.wall_given and self.missing > 0

    @property
    def wall_remains(self) -> bool:
        """An estimate of an empty wall is not taken on trust."""
        return self.wall > 0 or self.wall_is_estimate

    @property
    def uninterrupted(self) -> bool:
        """Nobody has called or pulled a north, so first-turn yaku are still open."""
        return not any(player.melds or player.norths for player in self.players)

    def is_first_turn(self, seat: int) -> bool:
        """The seat has yet to discard, and nothing has interrupted the first go-around."""
        return not self.players[seat].pond and self.uninterrupted

    @property
    def riichi_is_double(self) -> bool:
        """Of the own riichi, or of one made with the discard that is due."""
        return self.me.double_riichi or (self.must_discard and self.is_first_turn(self.seat))

    @property
    def furiten(self) -> bool:
        return not self.hand.must_discard and bool(waits(self.hand, self.rules) & self.me.safe)

    @property
    def draws_left(self) -> int:
        """Own draws to come if nobody calls."""
        players = len(self.players)
        next_to_draw = self.turn if self.phase is Phase.DRAW else self.turn + 1
        return max(0, -(-(self.wall - (self.seat - next_to_draw) % players) // players))

    @property
    def replacement_due(self) -> bool:
        return isinstance(self.last, North) or (isinstance(self.last, Call) and self.last.meld.is_kan)

    def wind_of(self, seat: int) -> int:
        return (seat - self.dealer) % len(self.players)

    def value_kinds_of(self, seat: int) -> tuple[int, ...]:
        return value_kinds(self.wind_of(seat), self.round_wind)

    def name_of(self, seat: int) -> str:
        return "You" if seat == self.seat else WIND_NAMES[self.wind_of(seat)]

    @property
    def seen(self) -> tuple[Tile, ...]:
        """Every visible tile but the indicators and this seat's hand, melds and norths."""
        tiles = [entry.tile for player in self.players for entry in player.pond if entry.tile and not entry.called]
        for seat in self.opponents:
            tiles += [tile for meld in self.players[seat].melds for tile in meld.tiles]
            tiles += [PLAIN[NORTH]] * self.players[seat].norths
        return tuple(tiles)

    def position(self) -> Position:
        """The own hand, counted against everything seen."""
        me = self.me
        return Position(
            self.hand,
            self.rules,
            self.seen,
            self.indicators,
            seat_wind=self.wind_of(self.seat),
            round_wind=self.round_wind,
            turn=max(1, len(me.pond) + self.hand.must_discard),
            draws_left=self.draws_left,
            riichi=me.riichi and not me.declaring,
            norths=me.norths,
            honba=self.honba,
            sticks=self.sticks,
            passed=me.safe,
            dealer=self.dealer,
            just_called=bool(self.forbidden),
            double_riichi=self.riichi_is_double,
        )


_State = TypeVar("_State", Player, TableView)


def changed(state: _State, **changes: object) -> _State:
    """As `dataclasses.replace`, which is ten times as slow and would take half the time of replaying a round."""
    after = object.__new__(type(state))
    vars(after).update(vars(state), **changes)
    return after
