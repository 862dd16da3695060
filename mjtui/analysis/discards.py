"""The plain discard table: shanten and live useful tiles after each discard."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from mjtui.analysis.reach import FURTHEST, LegalDistance, goal_distance, legal_distances, within_reach
from mjtui.analysis.waits import after_discard, fan_waits, wait_values
from mjtui.core.hand import without
from mjtui.core.position import Position
from mjtui.core.shanten.distance import TENPAI, Shape, measure_for, shanten_by_shape
from mjtui.core.shanten.shapes import nearest
from mjtui.core.tiles import EAST, KINDS, Tile, count_kinds, kinds_in, mask_of

# Among equal discards, honours go first and middle tiles last.
_KEEP = tuple(0 if kind >= EAST else 1 + min(kind % 9, 8 - kind % 9) for kind in range(KINDS))
_DORA_KEEP, _VOID_KEEP = 10, -10
_FAR_WIDER = 2.5


class Acceptance(NamedTuple):
    """A hand of 3n+1 tiles: what is left after discarding `tile`, or the hand as it stands."""

    tile: Tile | None
    shanten: int
    mask: int
    """The kinds that lower shanten, including those that are all gone."""
    live: int
    """Their unseen copies."""
    no_ron: int = 0
    """In tenpai, the mask of waits that cannot win on a discard. A closed hand is taken to declare riichi."""
    no_tsumo: int = 0
    """Those that can win neither on a discard nor when drawn, for want of a yaku or of fan."""
    furiten: bool = False
    legal: LegalDistance | None = None
    """The distance to a win with the minimum fan, once `with_legal_wins` has found one."""

    @property
    def aimed(self) -> "Acceptance | LegalDistance":
        """The distance and the useful tiles to play by."""
        return self.legal or self

    @property
    def kinds(self) -> list[int]:
        return kinds_in(self.mask)

    @property
    def dead(self) -> bool:
        return self.live == 0

    @property
    def no_yaku(self) -> bool:
        """Tenpai, and no wait can win."""
        return self.mask == self.no_tsumo != 0


@dataclass(frozen=True, slots=True)
class Analysis:
    position: Position
    shanten: int
    by_shape: dict[Shape, int]
    rows: tuple[Acceptance, ...]
    """One for each kind that can be discarded, by shanten and then acceptance; a single row for 3n+1 tiles."""
    best: Acceptance
    """The first row that is not dead; in tenpai, the likeliest to win or, if none can, the nearest to a yaku."""
    by_legal_wins: bool = False
    """The rows, and `best`, go by their `legal` distances instead."""

    @property
    def shapes(self) -> list[Shape]:
        """The nearest shapes."""
        return [shape for shape, shanten in self.by_shape.items() if shanten == self.shanten]

    @property
    def step_back(self) -> Acceptance | None:
        """A discard that gives up a step for a far wider hand than the best one keeps."""
        best = self.best
        if self.by_legal_wins or best.shanten > self.rows[0].shanten:
            return None
        wider = next((row for row in self.rows if row.shanten == best.shanten + 1), None)
        # A step further out always accepts more, so it takes a narrow hand and a wide margin to be worth a word.
        narrow = best.live <= (2, 8, 12)[best.shanten] if best.shanten <= 2 else False
        return wider if wider and narrow and wider.live >= max(_FAR_WIDER * best.live, best.live + 20) else None


class LiveCounter:
    """Sums the unseen copies of a mask's kinds with one bit count for each binary digit."""

    __slots__ = ("_fours", "_ones", "_twos")

    def __init__(self, unseen: Sequence[int]) -> None:
        digits = bytes(unseen[::-1])
        self._ones = int(digits.translate(_ONES), 2)
        self._twos = int(digits.translate(_TWOS), 2)
        self._fours = int(digits.translate(_FOURS), 2)

    def count(self, mask: int) -> int:
        ones, twos, fours = mask & self._ones, mask & self._twos, mask & self._fours
        return ones.bit_count() + 2 * twos.bit_count() + 4 * fours.bit_count()


_ONES, _TWOS, _FOURS = (bytes.maketrans(bytes(range(5)), digits) for digits in (b"01010", b"00110", b"00001"))


def discard_table(position: Position) -> list[Acceptance]:
    """The rows of `Analysis`. The tile thrown stays seen."""
    hand = position.hand
    counts, live = count_kinds(hand.concealed), LiveCounter(position.unseen).count
    measure = measure_for(hand, position.rules, position.void)
    if not hand.must_discard:
        missing, mask = measure(counts)
        return [Acceptance(None, missing - 1, mask, live(mask))]
    dora, ranked = position.dora, []
    # Plain fives sort last, so they stand for their kind whenever one is held.
    for kind, tile in {tile.kind: tile for tile in hand.concealed}.items():
        counts[kind] -= 1
        missing, mask = measure(counts)
        counts[kind] += 1
        keep = _KEEP[kind] + _DORA_KEEP * (tile.red + dora.count(kind)) + _VOID_KEEP * (kind // 9 == position.void)
        ranked.append((missing, -live(mask), keep, kind, tile, mask))
    ranked.sort()
    return [Acceptance(tile, missing - 1, mask, -fewer) for missing, fewer, _, _, tile, mask in ranked]


def analyse(position: Position) -> Analysis:
    by_shape = shanten_by_shape(position.hand, position.rules, position.void)
    rows = rated_rows(position)
    return Analysis(position, min(by_shape.values()), by_shape, rows, best_of(position, rows))


def rated_rows(position: Position) -> tuple[Acceptance, ...]:
    """The discard table, with which waits of each tenpai row can win."""
    return tuple(_with_wins(position, row) if row.shanten == TENPAI else row for row in discard_table(position))


def pointing_at(analysis: Analysis, tile: Tile) -> Analysis:
    """With the discard of `tile` as the best. A red five held beside a plain one gets a row, under that one's."""
    rows = analysis.rows
    at = next(at for at, row in enumerate(rows) if row.tile and row.tile.kind == tile.kind)
    best = rows[at]._replace(tile=tile)
    if best != rows[at]:
        rows = (*rows[: at + 1], best, *rows[at + 1 :])
    return replace(analysis, rows=rows, best=best)


def needs_fan(position: Position) -> bool:
    """Whether `with_legal_wins` has anything to find."""
    return bool(position.rules.minimum_fan) and position.can_score


def with_legal_wins(analysis: Analysis) -> Analysis:
    """Where a win needs a minimum of fan, the rows ranked by their distance to one. That takes some milliseconds."""
    position = analysis.position
    if not needs_fan(position):
        return analysis
    rows = legal_rows(analysis.rows, legal_distances(position))
    return replace(analysis, rows=rows, best=rows[0], by_legal_wins=True)


def legal_rows(rows: Iterable[Acceptance], found: Mapping[int | None, LegalDistance]) -> tuple[Acceptance, ...]:
    """The rows with their distances, by `legal_rank`. Equals stay in their order."""
    measured = (row._replace(legal=found.get(row.tile.kind if row.tile else None)) for row in rows)
    return tuple(sorted(measured, key=legal_rank))


def legal_rank(row: Acceptance) -> tuple[int, int]:
    """Lower is better."""
    return (row.legal.shanten, -row.legal.chances) if row.legal else (FURTHEST + 1, 0)


def is_void(row: Acceptance, position: Position) -> bool:
    """Whether the row throws a tile of the void suit. While one is held, no other may be thrown."""
    return row.tile is not None and row.tile.kind // 9 == position.void


def chances_to_win(position: Position, row: Acceptance) -> int:
    """Ranks tenpai rows: a live wait that can also win on a discard counts three times."""
    live = LiveCounter(position.unseen).count
    return live(row.mask & ~row.no_tsumo) + 2 * live(row.mask & ~row.no_ron)


def _with_wins(position: Position, row: Acceptance) -> Acceptance:
    riichi_rules, wins = position.rules.scored, []
    if position.can_score and not (riichi_rules and position.hand.is_closed):
        after = after_discard(position, row.tile) if row.tile else position
        if riichi_rules:
            wins = [(wait.tile.kind, bool(wait.ron), bool(wait.tsumo)) for wait in wait_values(after).waits]
        else:
            wins = [(wait.tile.kind, wait.ron.enough, wait.tsumo.enough) for wait in fan_waits(after)]
        # A wait whose every copy is melded or an indicator has no value either.
        ron, tsumo = mask_of(kind for kind, won, _ in wins if won), mask_of(kind for kind, _, won in wins if won)
        row = row._replace(no_ron=row.mask & ~ron, no_tsumo=row.mask & ~(ron | tsumo)) if wins else row
    if riichi_rules and row.mask & (position.passed | (1 << row.tile.kind if row.tile else 0)):
        return row._replace(no_ron=row.mask, furiten=True)
    return row


def best_of(position: Position, rows: Sequence[Acceptance]) -> Acceptance:
    rows = [row for row in rows if is_void(row, position)] or rows
    ready = [row for row in rows if row.shanten == TENPAI and chances_to_win(position, row)]
    if ready:
        return max(ready, key=lambda row: chances_to_win(position, row))
    if position.rules.scored and position.hand.must_discard and any(row.no_tsumo for row in rows):
        return _nearest_to_a_yaku(position, rows)
    return next((row for row in rows if not row.dead), rows[0])


def _nearest_to_a_yaku(position: Position, rows: Sequence[Acceptance]) -> Acceptance:
    reach, live = within_reach(position, detour=0), LiveCounter(position.unseen).count
    goals = [one.goal for one in reach if one.shanten <= max(reach[0].shanten, TENPAI)]

    def distance(row: Acceptance) -> tuple[int, bool, int]:
        counts = count_kinds(without(position.hand.concealed, [row.tile] if row.tile else []))
        missing, mask = nearest(goal_distance(goal, counts, position) for goal in goals)
        return missing, row.no_yaku, -live(mask)

    return min(rows, key=distance)
