"""Why a choice is advised or not, as values. render/reasons.py has the words."""

from dataclasses import dataclass
from enum import Enum, auto

from mjtui.analysis.advice.prospect import Prospect
from mjtui.analysis.danger import TileClue
from mjtui.core.game.events import Call, North
from mjtui.core.tiles import Tile


@dataclass(frozen=True, slots=True)
class Nearer:
    shanten: int
    instead_of: int
    useful: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class WiderWait:
    live: int
    instead_of: int


@dataclass(frozen=True, slots=True)
class MoreTiles:
    more: int
    kinds: tuple[int, ...]
    """Those that only the better discard accepts."""


@dataclass(frozen=True, slots=True)
class BetterShape:
    ways_lost: float
    """The share of the ways to finish that the worse discard gives up."""


@dataclass(frozen=True, slots=True)
class KeepsYaku:
    yaku: str


@dataclass(frozen=True, slots=True)
class BetterFor:
    yaku: str


@dataclass(frozen=True, slots=True)
class Dearer:
    value: int
    instead_of: int


@dataclass(frozen=True, slots=True)
class Safer:
    """Against the opponent who makes most of the difference. The risks are against everybody."""

    wind: int
    is_threat: bool
    surely_safe: bool
    clue: TileClue
    rival_clue: TileClue
    risk: float
    rival_risk: float


@dataclass(frozen=True, slots=True)
class LikelierWin:
    win: float
    instead_of: float


@dataclass(frozen=True, slots=True)
class BetterPlaces:
    """The place whose chance differs most in its favour: a better one gained, or last place avoided."""

    place: int
    chance: float
    instead_of: float


class Keeps(Enum):
    """The edges that need no figure."""

    OUT_OF_FURITEN = auto()
    DORA = auto()
    VALUE_TILE = auto()
    LIKELIER_PAIR = auto()
    SAFE_TILE = auto()


Edge = (
    Nearer
    | WiderWait
    | MoreTiles
    | BetterShape
    | KeepsYaku
    | BetterFor
    | Dearer
    | Safer
    | LikelierWin
    | BetterPlaces
    | Keeps
)
"""One way in which a discard beats another."""


@dataclass(frozen=True, slots=True)
class SafeAgainst:
    """The threats that surely cannot ron a tile, by their winds. `clue` is against the first."""

    winds: tuple[int, ...]
    clue: TileClue


@dataclass(frozen=True, slots=True)
class Forced:
    in_riichi: bool


@dataclass(frozen=True, slots=True)
class Folds:
    safe: SafeAgainst | None
    wind: int
    clue: TileClue
    """Against the opponent of that wind."""
    risk: float
    safer: tuple[Tile, float] | None
    """The safest tile held and its risk, if that is another."""
    copies: int
    """Those held. Once one has passed, the rest are safe for a turn each."""


@dataclass(frozen=True, slots=True)
class FeedsYakuman:
    """It is the last dragon or wind that this opponent needs, and whoever lets them call it is liable."""

    wind: int
    advised: bool = False


@dataclass(frozen=True, slots=True)
class Preferred:
    """The best discard, set against the runner-up."""

    tile: Tile
    rival: Tile
    edge: Edge | None
    conceded: Edge | None = None
    """What the rival has in its favour, if that is worth saying."""
    safe: SafeAgainst | None = None
    is_lone: bool = False
    is_close: bool = False


class Match(Enum):
    """How a discard stands beside the best one, the deciding edge aside."""

    ABOUT_AS_GOOD = auto()
    AS_SAFE = auto()
    MUCH_THE_SAME = auto()
    MUCH_WIDER = auto()
    AS_MANY_TILES = auto()
    SAME_SPEED = auto()


@dataclass(frozen=True, slots=True)
class Outdone:
    """Any other discard, set against the best. With no `edge` against it, the best is only more usual."""

    tile: Tile
    best: Tile
    edge: Edge | None
    granted: Edge | Match | None = None
    step_back: Nearer | None = None
    """Where it is slower as well as riskier."""


DiscardReason = Forced | Folds | FeedsYakuman | Preferred | Outdone


class Caution(Enum):
    """What speaks against riichi, the weightiest first."""

    FURITEN = auto()
    FIRST_ANYWAY = auto()
    DEAR_ALREADY = auto()
    FEW_DRAWS = auto()
    LEADING = auto()
    DEAD_WAIT = auto()
    THREAT = auto()
    NARROW_WAIT = auto()
    HAS_YAKU = auto()
    MAY_CHANGE = auto()


@dataclass(frozen=True, slots=True)
class Declares:
    hand: Prospect
    quiet_value: int


@dataclass(frozen=True, slots=True)
class StaysQuiet:
    hand: Prospect
    quiet_value: int
    cautions: tuple[Caution, ...]


@dataclass(frozen=True, slots=True)
class OtherTile:
    """The best discard does not leave tenpai."""

    best: Tile


RiichiReason = Declares | StaysQuiet | OtherTile


class Point(Enum):
    """What matters most about a call, a kan or a north."""

    GAINS = auto()
    TENPAI_FOR_THE_DRAW = auto()
    NO_YAKU = auto()
    NO_YAKU_ON = auto()
    YAKU_FAR_OFF = auto()
    FURITEN = auto()
    CHEAPER = auto()
    SLOWER = auto()
    NO_RIICHI = auto()
    NO_NEARER = auto()
    TOO_FAR_TO_FIGHT = auto()
    DEFENCE = auto()
    NO_HURRY = auto()


@dataclass(frozen=True, slots=True)
class CallReason:
    """A move set against passing. The pass has one too, about the best of the moves."""

    move: Call | North
    point: Point
    after: Prospect
    passing: Prospect
    for_pass: bool = False
    kinds: tuple[int, ...] = ()
    """The live waits that have no yaku."""


@dataclass(frozen=True, slots=True)
class WinsNow:
    points: int


Reason = WinsNow | DiscardReason | RiichiReason | CallReason
