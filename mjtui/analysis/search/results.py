"""What a search is asked for, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from mjtui.core.tiles import Tile

Points = Mapping[Tile | None, float]
"""Expected points by discard."""


class Depth(StrEnum):
    QUICK = "quick"
    """Every step is towards a win."""
    FULL = "full"
    """One step may go back in shanten or change the hand."""


class Model(StrEnum):
    TABLE = "table"
    """Riichi is binding, and a row's three figures belong to the line of play that is worth most."""
    SIMULATOR = "simulator"
    """The model of mahjong-cpp's simulator, for comparing figures with it."""


@dataclass(frozen=True, slots=True)
class Prospect:
    """A hand of 3n+1 tiles by the end of the round: what is left after `tile`, or the hand as it stands."""

    tile: Tile | None
    tenpai: float
    win: float
    points: float


@dataclass(frozen=True, slots=True)
class Outlook:
    rows: tuple[Prospect, ...]
    """Best first. A discard that goes back in shanten has a row only if such steps were searched."""
    depth: Depth
    draws: int
    nodes: int
    assumptions: str
    left_out: str | None
    """What the node budget cut."""


def points_of(outlook: Outlook | None) -> Points:
    return {row.tile: row.points for row in outlook.rows} if outlook else {}
