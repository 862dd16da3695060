"""Why one discard beats another."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from mjtui.analysis.discards import Acceptance, Analysis, chances_to_win, is_void, legal_rank
from mjtui.analysis.search import Outlook
from mjtui.core.position import Position
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.tiles import Tile, kinds_in

Points = Mapping[Tile | None, float]
"""Expected points by discard."""


class Edge(Enum):
    """The first thing that tells two discards apart, in the order that they are looked for."""

    VOID = auto()
    """Only the better one throws a tile of the void suit."""
    NEARER_FAN = auto()
    """The other is further from a win that has the minimum fan."""
    ON_DISCARD = auto()
    """The better one has no more useful tiles, but more of them lead to a win that needs no self-draw."""
    CAN_WIN = auto()
    """The other is tenpai, but fewer of its waits have a yaku, or enough fan."""
    NEAR_YAKU = auto()
    """The better one cannot win either, but needs the fewest changes to."""
    NOT_FURITEN = auto()
    ALIVE = auto()
    """Every tile that the other needs is gone."""
    NEARER = auto()
    MORE_TILES = auto()
    MORE_POINTS = auto()
    KEEPS_DORA = auto()
    EQUAL = auto()


@dataclass(frozen=True, slots=True)
class Comparison:
    better: Acceptance
    worse: Acceptance
    edge: Edge
    gains: tuple[tuple[int, int], ...]
    """The live kinds that only the better one accepts, with their copies."""
    losses: tuple[tuple[int, int], ...]
    """Those that only the worse one does."""
    points: tuple[int, int] | None
    """The expected points of each, if known."""


def points_of(outlook: Outlook | None) -> Points:
    return {row.tile: row.points for row in outlook.rows} if outlook else {}


def runner_up(analysis: Analysis) -> Acceptance | None:
    """The first row but the best."""
    return next((row for row in analysis.rows if row != analysis.best), None)


def compare(position: Position, better: Acceptance, worse: Acceptance, points: Points) -> Comparison:
    def only_in(one: Acceptance, other: Acceptance) -> tuple[tuple[int, int], ...]:
        kinds = kinds_in(one.aimed.mask & ~other.aimed.mask) if one.aimed.shanten == other.aimed.shanten else []
        return tuple((kind, position.unseen[kind]) for kind in kinds if position.unseen[kind])

    def dora(row: Acceptance) -> int:
        return row.tile.red * position.rules.red_fives + position.dora.count(row.tile.kind) if row.tile else 0

    if better.legal:
        return Comparison(
            better, worse, _legal_edge(better, worse), only_in(better, worse), only_in(worse, better), None
        )
    known = better.tile in points and worse.tile in points
    both = (round(points[better.tile]), round(points[worse.tile])) if known else None
    outranked = worse.shanten == TENPAI and (worse.shanten, -worse.live) <= (better.shanten, -better.live)
    edges = {
        Edge.VOID: is_void(better, position) and not is_void(worse, position),
        Edge.CAN_WIN: outranked and worse.no_yaku and not better.no_yaku,
        Edge.NEAR_YAKU: better.no_yaku and not (both and both[0] > both[1]),
        Edge.NOT_FURITEN: outranked and worse.furiten and not better.furiten,
        Edge.ALIVE: worse.dead and not better.dead,
        Edge.NEARER: better.shanten < worse.shanten,
        Edge.MORE_TILES: better.shanten == worse.shanten and better.live > worse.live,
        Edge.MORE_POINTS: both is not None and both[0] > both[1],
        Edge.KEEPS_DORA: dora(worse) > dora(better),
    }
    if outranked and not edges[Edge.NOT_FURITEN] and worse.no_ron:
        wins = chances_to_win(position, better) if better.shanten == TENPAI else 1
        edges[Edge.CAN_WIN] |= wins > chances_to_win(position, worse) and not worse.dead
    edge = next((edge for edge, holds in edges.items() if holds), Edge.EQUAL)
    return Comparison(better, worse, edge, only_in(better, worse), only_in(worse, better), both)


def _legal_edge(better: Acceptance, worse: Acceptance) -> Edge:
    if legal_rank(better) == legal_rank(worse):
        return Edge.EQUAL
    if legal_rank(better)[0] < legal_rank(worse)[0]:
        return Edge.NEARER_FAN
    return Edge.MORE_TILES if better.aimed.live > worse.aimed.live else Edge.ON_DISCARD
