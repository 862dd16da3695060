"""What each wait of a tenpai hand is worth."""

from dataclasses import dataclass, replace

from mjtui.core.position import Position
from mjtui.core.scoring.mcr.score import FanScore, score_fan_wait
from mjtui.core.scoring.riichi import Score, score_wait
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import PLAIN, Tile, count_kinds, kinds_in


@dataclass(frozen=True, slots=True)
class WaitValue:
    """A score is None where the win has no yaku, or where riichi cannot be declared."""

    tile: Tile
    live: int
    ron: Score | None
    tsumo: Score | None
    riichi_ron: Score | None
    riichi_tsumo: Score | None


@dataclass(frozen=True, slots=True)
class WaitValues:
    waits: tuple[WaitValue, ...]
    """An unseen red five has an entry of its own."""
    furiten: bool
    can_riichi: bool


@dataclass(frozen=True, slots=True)
class FanWait:
    """A wait under Chinese Official rules."""

    tile: Tile
    live: int
    ron: FanScore
    tsumo: FanScore


def after_discard(position: Position, tile: Tile) -> Position:
    passed = position.passed | 1 << tile.kind
    return replace(position, hand=position.hand.discard(tile), seen=(*position.seen, tile), passed=passed)


def winning_tiles(position: Position) -> list[tuple[Tile, int]]:
    """The tiles that complete a hand of 3n+1, with their unseen copies. One that cannot exist is left out."""
    accounted = count_kinds(replace(position, seen=()).visible)
    found = []
    for kind in kinds_in(waits(position.hand, position.rules)):
        red = kind in position.unseen_reds
        if accounted[kind] < 4 and (position.unseen[kind] > red or not red):
            found.append((PLAIN[kind], position.unseen[kind] - red))
        if red:
            found.append((Tile(kind, red=True), 1))
    return found


def wait_values(position: Position) -> WaitValues:
    """Each wait by ron and tsumo, as the hand stands and after a riichi still open. No luck is counted."""
    can_riichi = position.hand.is_closed and not position.riichi
    declared = replace(position, riichi=can_riichi)
    values = []
    for tile, live in winning_tiles(position):
        with_riichi = ron_and_tsumo(declared, tile) if can_riichi else (None, None)
        values.append(WaitValue(tile, live, *ron_and_tsumo(position, tile), *with_riichi))
    return WaitValues(tuple(values), bool(waits(position.hand, position.rules) & position.passed), can_riichi)


def ron_and_tsumo(position: Position, tile: Tile) -> tuple[Score | None, Score | None]:
    """What the wait scores each way, with no luck."""
    ron = WinConditions(tile, double_riichi=position.riichi and position.double_riichi)
    return score_wait(position, ron), score_wait(position, replace(ron, tsumo=True))


def fan_waits(position: Position) -> tuple[FanWait, ...]:
    """Each wait on a discard and by self-draw, whether or not it has enough fan."""
    return tuple(
        FanWait(tile, live, *(score_fan_wait(position, WinConditions(tile, tsumo)) for tsumo in (False, True)))
        for tile, live in winning_tiles(position)
    )


def mean_tsumo_points(position: Position) -> int | None:
    """The mean take over the live waits, to the nearest 100, with riichi if the hand is closed."""
    declared = replace(position, riichi=position.hand.is_closed)
    total = copies = 0
    for tile, live in winning_tiles(position):
        won = score_wait(declared, WinConditions(tile, tsumo=True)) if live else None
        total, copies = total + live * (won.points if won else 0), copies + live
    return int(round(total / copies, -2)) if copies else None
