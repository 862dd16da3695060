"""A hand split into the parts of the nearest winning hand, so that what they lack adds up to its distance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import combinations
from typing import NamedTuple

from mjtui.core.hand import without
from mjtui.core.position import Position
from mjtui.core.shanten import shapes
from mjtui.core.shanten.distance import Shape, caps_for, shanten_by_shape
from mjtui.core.shanten.readings import Group, run
from mjtui.core.tiles import HONOURS, KINDS, ORPHANS, Tile, count_kinds, kinds_in

_SETS = (*((kind,) * 3 for kind in range(KINDS)), *map(run, kinds_in(shapes.RUN_STARTS)))
_SETS_WITH = tuple(tuple(group for group in _SETS if kind in group) for kind in range(KINDS))


class Role(Enum):
    SET = "set"
    PAIR = "pair"
    SINGLES = "singles"
    """The different tiles of thirteen orphans or of a knitted hand."""


class Part(NamedTuple):
    """The tiles held of one part of the winning hand."""

    role: Role
    tiles: tuple[Tile, ...]
    lacks: int


@dataclass(frozen=True, slots=True)
class Split:
    shape: Shape
    melded: int
    parts: tuple[Part, ...]
    spare: tuple[tuple[Tile, ...], ...]
    """Partial sets and pairs that the winning hand has no room for."""
    loose: tuple[Tile, ...]
    void: tuple[Tile, ...] = ()
    """The tiles of the void suit, which are part of nothing."""

    @property
    def missing(self) -> int:
        """The tiles to a win: one more than the shanten."""
        return sum(part.lacks for part in self.parts)

    @property
    def blocks(self) -> int:
        """Sets, partial sets and pairs, the spare and the melded ones too. A regular hand needs five."""
        return self.melded + len(self.spare) + sum(len(part.tiles) > 1 for part in self.parts)

    @property
    def has_pair(self) -> bool:
        return any(part.role is Role.PAIR and not part.lacks for part in self.parts)


_Plan = list[tuple[Role, Group, int]]
"""Parts, with kinds for tiles."""


def split(position: Position, discard: Tile | None = None) -> Split:
    """The hand as it stands, or after `discard`."""
    hand = position.hand.discard(discard) if discard else position.hand
    by_shape, counts = shanten_by_shape(hand, position.rules, position.void), count_kinds(hand.concealed)
    shape, sets = min(by_shape, key=by_shape.__getitem__), len(hand.concealed) // 3
    caps, plan = next(
        (caps, plan)
        for caps in caps_for(hand, position.rules, position.void)
        for plan in _plans(shape, counts, caps, sets, by_shape[shape] + 1, quads=position.rules.seven_pairs == "quads")
        if sum(lacks for _, _, lacks in plan) == by_shape[shape] + 1
    )
    left, parts = hand.concealed, []
    for role, kinds, lacks in plan:
        tiles: tuple[Tile, ...] = ()
        for kind in kinds:
            tiles += (next(tile for tile in without(left, tiles) if tile.kind == kind),)
        parts.append(Part(role, tiles, lacks))
        left = without(left, tiles)
    spare = []
    while shape is Shape.REGULAR and (block := _block_among([tile for tile in left if caps[tile.kind]])):
        spare.append(block)
        left = without(left, block)
    if shape is Shape.REGULAR and len(parts[-1].tiles) == 1 and all(len(part.tiles) > 1 for part in parts[:-1]):
        # With five blocks and no pair, the pair has to come out of a block unless a loose tile makes it.
        mates = (tile for tile in left if caps[tile.kind] and _block_among(sorted([tile, *parts[-1].tiles])))
        if mate := next(mates, None):
            parts[-1], left = Part(Role.PAIR, tuple(sorted([mate, *parts[-1].tiles])), 1), without(left, [mate])
    void = tuple(tile for tile in left if tile.kind // 9 == position.void)
    return Split(shape, 4 - sets, tuple(parts), tuple(spare), without(left, void), void)


def _block_among(tiles: Sequence[Tile]) -> tuple[Tile, ...]:
    return next((two for two in combinations(tiles, 2) if _completions((two[0].kind, two[1].kind))), ())


def _completions(held: Group) -> list[Group]:
    return [group for group in _SETS_WITH[held[0]] if all(group.count(kind) >= held.count(kind) for kind in held)]


def _plans(
    shape: Shape, counts: list[int], caps: list[int], sets: int, missing: int, *, quads: bool
) -> Iterator[_Plan]:
    usable = list(map(min, counts, caps))
    if shape is Shape.REGULAR:
        yield from _regular(usable, caps, sets, missing)
    elif shape is Shape.SEVEN_PAIRS:
        pairs = [(kind,) * min(usable[kind] - had, 2) for kind in range(KINDS) for had in (0, 2)[: 1 + quads]]
        yield [(Role.PAIR, kinds, 2 - len(kinds)) for kinds in sorted(pairs, key=len, reverse=True)[:7]]
    elif shape is Shape.THIRTEEN_ORPHANS:
        held = tuple(kind for kind in ORPHANS if counts[kind])
        second = next(((kind,) for kind in held if counts[kind] > 1), ())
        yield [(Role.SINGLES, tuple(sorted(held + second)), 14 - len(held + second))]
    else:
        for knit in shapes.KNITTED:
            held = tuple(kind for kind in knit if counts[kind])
            if shape is Shape.HONOURS_AND_KNITTED:
                held += tuple(kind for kind in HONOURS if counts[kind])
                yield [(Role.SINGLES, held, 14 - len(held))]
            else:
                rest = [count - (kind in held) for kind, count in enumerate(usable)]
                for plan in _regular(rest, caps, sets - 3, missing - 9 + len(held)):
                    yield [(Role.SINGLES, held, 9 - len(held)), *plan]


def _regular(counts: list[int], caps: list[int], sets: int, missing: int) -> Iterator[_Plan]:
    """The plans that lack so many tiles, those that a player would see first."""
    held = {
        part
        for group in _SETS
        if all(caps[kind] >= group.count(kind) for kind in group)
        for part in (group, *combinations(group, 2))
        if all(counts[kind] >= part.count(kind) for kind in part)
    }
    blocks, found = sorted(held, key=lambda block: (-len(block), block)), []
    for pair in ((), *((kind, kind) for kind in range(KINDS) if counts[kind] > 1)):
        # With a lone tile to start from, a set lacks two and the pair one.
        wanted = 2 * sets + 1 - missing - bool(pair)
        found += [(chosen, pair) for chosen in _choose(blocks, _less(counts, pair), sets, wanted)]
    for chosen, pair in sorted(found, key=_plainest_first):
        slots = [*((Role.SET, block) for block in chosen), *[(Role.SET, ())] * (sets - len(chosen)), (Role.PAIR, pair)]
        yield from _finished(slots, _less(counts, sum(chosen, pair)), caps, missing)


def _choose(blocks: Sequence[Group], counts: list[int], most: int, wanted: int) -> Iterator[tuple[Group, ...]]:
    """Up to `most` blocks that save `wanted` tiles or more: a set saves two, and a partial set one."""
    if wanted <= 0:
        yield ()
    for at, block in enumerate(blocks):
        if not most or most * (len(block) - 1) < wanted:
            return
        if min(rest := _less(counts, block)) >= 0:
            yield from ((block, *more) for more in _choose(blocks[at:], rest, most - 1, wanted - len(block) + 1))


def _plainest_first(choice: tuple[tuple[Group, ...], Group]) -> tuple[int, bool, int]:
    blocks, pair = choice
    ways = sum(len(_completions(block)) for block in blocks)
    return -sum(len(block) == 3 for block in blocks), not pair, -ways


def _finished(slots: list[tuple[Role, Group]], loose: list[int], caps: list[int], missing: int) -> Iterator[_Plan]:
    """Each empty slot given a loose tile where it can be, such that no slot needs a copy that does not exist."""
    if missing < sum((3 if role is Role.SET else 2) - max(len(held), 1) for role, held in slots):
        return
    if not slots:
        yield []
        return
    (role, held), size = slots[0], 3 if slots[0][0] is Role.SET else 2
    for start in [held] if held else _starts(loose, role):
        goals = [()] if not start else _completions(start) if role is Role.SET else [start[:1] * 2]
        for goal in goals:
            if min(rest := _less(caps, goal)) >= 0:
                others = _finished(slots[1:], loose if held else _less(loose, start), rest, missing - size + len(start))
                yield from ([(role, start, size - len(start)), *plan] for plan in others)


def _starts(loose: list[int], role: Role) -> list[Group]:
    """A set grows best from a middle tile. The pair is left to a tile that is in no spare block. Last, no tile."""
    kinds = [kind for kind in range(KINDS) if loose[kind]]
    if role is Role.SET:
        kinds.sort(key=lambda kind: -len(_SETS_WITH[kind]))
    else:
        kinds = sorted(
            kinds, key=lambda kind: sum(bool(_completions((kind, other))) for other in kinds if other != kind)
        )
    return [*((kind,) for kind in kinds), ()]


def _less(counts: Sequence[int], kinds: Group) -> list[int]:
    rest = list(counts)
    for kind in kinds:
        rest[kind] -= 1
    return rest
