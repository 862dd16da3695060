"""What an explanation can say, as values. render/explanation.py has a sentence for each Point."""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from mjtui.core.game.choices import Choice


class Point(IntEnum):
    """A fact in favour of the better of two moves. Of several that hold, the earliest here decides."""

    WINS_NOW = auto()
    IN_RIICHI = auto()
    ONLY_MOVE = auto()
    WIN_ENDS_GAME = auto()
    NOT_LIABLE = auto()

    # What decides where there is no model
    DROPPED_SUIT = auto()
    MORE_POINTS_ALONE = auto()
    NO_WAY_TO_FAN = auto()
    NEARER_WITH_FAN = auto()

    # Dama against riichi with the same tile
    FIRST_ANYWAY = auto()
    FURITEN_RIICHI = auto()
    DEAD_RIICHI = auto()
    WAIT_IN_POND = auto()
    DEAR_ALREADY = auto()
    FEW_DRAWS = auto()
    FREE_TO_FOLD = auto()
    LEADING = auto()
    NARROW_WAIT = auto()

    HAS_YAKU = auto()
    YAKU_IN_SIGHT = auto()
    NOT_FURITEN = auto()
    NOT_DEAD = auto()
    TENPAI_FOR_THE_DRAW = auto()
    NEARER = auto()
    SAFE_IN_POND = auto()
    SAFE_PASSED = auto()
    SAFER = auto()
    NO_DISCARD = auto()
    YAKU_ON_EVERY_WAIT = auto()
    WAIT_LACKS_YAKU = auto()
    VALUE_PAIR = auto()
    EXTRA_DRAW = auto()
    KAN_HELPS_THREAT = auto()
    TILES_TO_DEFEND = auto()
    NO_NEARER = auto()
    STAYS_CLOSED = auto()
    MORE_WINNING_TILES = auto()
    MORE_TILES = auto()
    MORE_ON_A_DISCARD = auto()
    MORE_DORA = auto()
    PAYS_MORE = auto()
    RIICHI_HAN = auto()
    FREE_TO_CHANGE = auto()
    KAN_TOO_EARLY = auto()
    VALUE_TILE = auto()
    HARDER_TO_PAIR = auto()
    LONE_HONOUR = auto()
    SPARE_SAFE_TILE = auto()

    # Estimates, for where no plain fact favours it
    BETTER_FOR_YAKU = auto()
    MORE_WAYS = auto()
    LESS_OFTEN_LAST = auto()
    MORE_OFTEN_FIRST = auto()
    SELDOM_WINS = auto()
    PLAYS_ON = auto()
    WINS_MORE = auto()
    DEALS_IN_LESS = auto()
    BIGGER_HAND = auto()
    AS_WIDE = auto()
    EITHER = auto()
    USUAL = auto()
    ESTIMATED = auto()

    # Notes on the hand that one move leaves
    LIABLE = auto()
    FURITEN = auto()
    FURITEN_FOR_A_TURN = auto()
    DEAD_WAIT = auto()
    NO_RON = auto()
    NO_RON_ON = auto()
    TSUMO_YAKUMAN = auto()
    HEADING_FOR = auto()
    NO_YAKU_IN_SIGHT = auto()


class Reason(NamedTuple):
    """A point, with whatever its sentence names."""

    point: Point
    ours: float = 0
    """The figure of the better move."""
    theirs: float = 0
    """The same figure of the worse."""
    kinds: tuple[int, ...] = ()
    wind: int = 0
    """An opponent's."""
    place: int = 1
    yaku: tuple[str, ...] = ()
    slight: bool = False
    """The gap is real but small, so any other plain fact comes first."""


class RonPrice(NamedTuple):
    """The live waits that pay the same by the same yaku."""

    points: int
    yaku: tuple[str, ...]
    kinds: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why one move is worth more than another. It holds no estimate, so rules that have no model can use it too."""

    better: Choice
    worse: Choice
    """The same as `better` where there is no other move."""
    reason: Reason
    prices: tuple[RonPrice, ...] = ()
    """Of the better move's waits, the dearest first."""
    notes: tuple[Reason, ...] = ()
    """What else to know of the better move."""
