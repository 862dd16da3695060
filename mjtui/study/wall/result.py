"""What a wall check finds."""

from dataclasses import dataclass
from enum import StrEnum

from mjtui.core.tiles import Tile
from mjtui.study.wall.layout import Layout
from mjtui.study.wall.shuffle import Seed, Shuffle


class Verdict(StrEnum):
    VERIFIED = "verified"
    MISMATCH = "mismatch"
    UNVERIFIABLE = "unverifiable"


@dataclass(frozen=True, slots=True)
class Difference:
    """The first thing in a round that its wall contradicts."""

    text: str
    index: int | None = None
    """The place in the wall, if it is a tile."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundWall:
    name: str
    dealer: int = 0
    tiles: tuple[Tile, ...] = ()
    """The whole wall. Empty if it could not be rebuilt, and `note` says why."""
    layout: Layout | None = None
    shuffle: Shuffle | None = None
    """Tenhou's only."""
    digest: str | None = None
    """Which of Mahjong Soul's digests was checked."""
    matches: bool | None = None
    """None if there was nothing, or not everything, to compare."""
    shown: frozenset[int] = frozenset()
    """The places whose tiles the log shows."""
    differing: frozenset[int] = frozenset()
    difference: Difference | None = None
    next_draws: tuple[tuple[int, int], ...] = ()
    """The wind and the wall's place of each draw that was still to come, had nobody called."""
    note: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class WallCheck:
    verdict: Verdict
    summary: str
    """The verdict as a sentence."""
    rounds: tuple[RoundWall, ...] = ()
    players: int = 4
    seed: Seed | None = None
    """The game's seed, if one serves all its rounds."""
    names: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    from_log: bool = True

    @property
    def first_mismatch(self) -> int | None:
        return next((index for index, one in enumerate(self.rounds) if one.matches is False), None)
