"""The waits drill: name every tile that completes a hand."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from random import Random

from mjtui.analysis.blocks import Split, split
from mjtui.core.chance import pick
from mjtui.core.errors import NotationError
from mjtui.core.hand import Hand
from mjtui.core.notation import parse_tiles
from mjtui.core.position import Position
from mjtui.core.rules import TENHOU, Rules
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import COPIES, HONOUR_MASK, PLAIN, SUIT_MASKS, count_kinds, kinds_in, mask_of
from mjtui.study.practice.hands import random_groups

_QUADS = 0.15
"""The share of hands with four alike that are kept: chance makes far more of them than play does."""


class WaitLevel(StrEnum):
    SIMPLE = "simple"
    """One or two waits."""
    MANY = "many"
    """Three or more, in a hand of several suits."""
    FLUSH = "flush"


@dataclass(frozen=True, slots=True)
class MarkedWaits:
    position: Position
    given: int
    waits: int
    """Both are masks of kinds."""
    readings: tuple[tuple[int, Split], ...]
    """Each wait, with the complete hand that it makes."""
    then: None = None

    @property
    def right(self) -> bool:
        return self.given == self.waits


@dataclass(frozen=True, slots=True)
class Waits:
    rules: Rules
    level: WaitLevel = WaitLevel.SIMPLE
    listed = None

    @property
    def name(self) -> str:
        return f"waits {self.rules.name} {self.level}"

    def ask(self, key: str) -> Position:
        return _ready_hand(self, key)

    def mark(self, key: str, answer: str) -> MarkedWaits:
        position, given = self.ask(key), mask_of(tile.kind for tile in parse_tiles(answer, self.rules))
        if not given:
            raise NotationError("name the waits first, as in 147m")
        mask = waits(position.hand, self.rules)
        readings = tuple(
            (kind, split(replace(position, hand=position.hand.draw(PLAIN[kind])))) for kind in kinds_in(mask)
        )
        return MarkedWaits(position, given, mask, readings)


@lru_cache(maxsize=8)
def _ready_hand(drill: Waits, key: str) -> Position:
    rng, rules, level = Random(f"waits {drill.level} {key}"), drill.rules, drill.level
    suits = [mask for mask in SUIT_MASKS if all(rules.copies[kind] for kind in kinds_in(mask))]
    # Decided first, or the hands that are easiest to hit upon would crowd out the others.
    wanted = pick(
        rng,
        {WaitLevel.SIMPLE: (1, 2, 2), WaitLevel.MANY: (3, 3, 3, 4, 5), WaitLevel.FLUSH: (1, 2, 2, 3, 3, 3, 4, 4, 5)}[
            level
        ],
    )
    while True:
        main, other = pick(rng, suits), pick(rng, suits)
        kinds = main if level is WaitLevel.FLUSH else main | other | HONOUR_MASK
        if level is WaitLevel.SIMPLE and not rules.void_suit:
            kinds |= sum(SUIT_MASKS)
        if not (groups := random_groups(rng, rules, runs=0.75, kinds=kinds)):
            continue
        tiles = tuple(PLAIN[kind] for kind in sum(groups, ()))
        hand = Hand(tiles).discard(pick(rng, tiles))
        if COPIES in count_kinds(hand.concealed) and rng.random() > _QUADS:
            continue
        one_suit = len({tile.kind // 9 for tile in hand.concealed}) == 1
        # Tenhou's waits are much the quickest to count, and near enough to set the level.
        if min(waits(hand, TENHOU).bit_count(), 5) == wanted and one_suit == (level is WaitLevel.FLUSH):
            return Position(hand, rules)
