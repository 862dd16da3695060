"""Which tiles give a reading the minimum fan. It adds up the scorer's own parts, quickly enough for a search."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from mjtui.core.position import Position
from mjtui.core.scoring.mcr import patterns
from mjtui.core.scoring.mcr.fan import Fan
from mjtui.core.scoring.mcr.score import is_only_wait, less_implied, of_concealed_pungs, of_hogs, of_melds, of_wait
from mjtui.core.shanten.distance import measure_for
from mjtui.core.shanten.readings import Group, group_of, readings
from mjtui.core.tiles import COPIES, KINDS, kinds_in, mask_of

Fans = tuple[Fan, ...]
_WAIT = Fan.SINGLE_WAIT.points


class Minimum:
    """Judges the concealed sets and pairs that could join one position's melds."""

    def __init__(self, position: Position) -> None:
        hand = position.hand
        self._minimum = position.rules.minimum_fan
        self._winds = position.seat_wind, position.round_wind
        self._melds = hand.melds
        self._melded = tuple(map(group_of, hand.melds))
        self._measure = measure_for(hand, position.rules)
        self._claimed = tuple(of_melds(hand, tsumo=False))
        self._drawn = tuple(of_melds(hand, tsumo=True))
        self._hogs = [tuple(of_hogs(fours, hand.melds)) for fours in range(COPIES + 1)]
        self._last_copies = mask_of(kind for kind, copies in enumerate(position.unseen) if copies == 1)
        self._sets: Sequence[Group] = ()
        self._all_sets = self._melded
        self._pungs = tuple(of_concealed_pungs(hand.melds, (), None))

    def wins(
        self, sets: tuple[Group, ...], pair: int, kinds: int, fours: int, among: int
    ) -> Iterator[tuple[int | None, bool]]:
        """Each kind of the mask `among` that wins, and whether it does so on a discard. None stands for every kind.

        The whole hand has the mask of `kinds`, and all four copies of `fours` of them. A hand wins if any of its
        readings does, so the caller asks about each.
        """
        if sets != self._sets:  # a search tries every pair with the same sets
            self._sets, self._all_sets = sets, tuple(sorted(sets + self._melded))
            self._pungs = tuple(of_concealed_pungs(self._melds, sets, None))
        fans = _of_sets(self._all_sets, pair, *self._winds) + _of_tiles(kinds) + self._hogs[fours]
        claimed = _points(fans + self._claimed)
        if claimed >= self._minimum:
            yield None, True
            return
        most = max(_points(fans + self._pungs + self._drawn), _points(fans + self._pungs + self._claimed))
        if claimed and most + _WAIT < self._minimum:
            among &= self._last_copies
        for tile in kinds_in(among):
            on_discard = self._wins_on(tile, sets, pair, fans)
            if on_discard is not None:
                yield tile, on_discard

    def _wins_on(self, tile: int, sets: Sequence[Group], pair: int, fans: Fans) -> bool | None:
        """True on a discard, False by self-draw only, and None if in neither way."""
        if self._last_copies >> tile & 1 and _counts(sets, pair)[tile] == 1:
            fans += (Fan.LAST_TILE,)
        pungs = tuple(of_concealed_pungs(self._melds, sets, tile)) if self._pungs else ()
        claimed, drawn = fans + pungs + self._claimed, fans + self._pungs + self._drawn
        if not claimed and self._is_chicken(tile, sets, pair):
            return True
        for on_discard, found in ((True, claimed), (False, drawn)):
            short = self._minimum - _points(found)
            if short == _WAIT:
                short = self._minimum - _points(found + self._of_wait(tile, sets, pair))
            if short <= 0:
                return on_discard
        return None

    def _of_wait(self, tile: int, sets: Sequence[Group], pair: int) -> Fans:
        if not (fans := of_wait(sets, pair, tile)):
            return ()
        counts = _counts(sets, pair)
        counts[tile] -= 1
        return tuple(fans) if is_only_wait(counts, tile, self._measure) else ()

    def _is_chicken(self, tile: int, sets: Sequence[Group], pair: int) -> bool:
        """Whether no reading has a fan, given that the tiles and the melds have none."""
        return not any(
            _of_sets(tuple(sorted(other_sets + self._melded)), other_pair, *self._winds)
            or of_concealed_pungs(self._melds, other_sets, tile)
            or self._of_wait(tile, other_sets, other_pair)
            for other_pair, other_sets in readings(_counts(sets, pair))
        )


def _counts(sets: Sequence[Group], pair: int) -> list[int]:
    counts = [0] * KINDS
    counts[pair] = 2
    for group in sets:
        for kind in group:
            counts[kind] += 1
    return counts


@lru_cache(maxsize=1 << 15)
def _of_sets(sets: tuple[Group, ...], pair: int, seat_wind: int, round_wind: int) -> Fans:
    return tuple(patterns.of_sets(sets, pair, seat_wind, round_wind))


@lru_cache(maxsize=1 << 14)
def _of_tiles(kinds: int) -> Fans:
    return tuple(patterns.of_tiles(kinds))


@lru_cache(maxsize=1 << 14)
def _points(fans: Fans) -> int:
    return sum(fan.points for fan in less_implied(fans))
