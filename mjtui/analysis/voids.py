"""Which suit to drop under Sichuan rules."""

from dataclasses import dataclass, replace

from mjtui.analysis.discards import Acceptance, discard_table
from mjtui.core.position import Position
from mjtui.core.tiles import Tile


@dataclass(frozen=True, slots=True)
class VoidChoice:
    suit: int
    drops: tuple[Tile, ...]
    then: Acceptance
    """The hand with that suit void, after its best discard if one is due."""


def with_void(position: Position) -> Position:
    """Until the player names the void suit, the one that is best to drop is taken to be void."""
    if position.void is not None or not position.rules.void_suit:
        return position
    return replace(position, void=compare_voids(position)[0].suit)


def compare_voids(position: Position) -> list[VoidChoice]:
    """Each suit that no meld is in, the best to drop first. Empty under other rules."""
    hand = position.hand
    suits = {0, 1, 2} - {meld.tiles[0].kind // 9 for meld in hand.melds} if position.rules.void_suit else set()
    choices = [
        VoidChoice(
            suit,
            tuple(tile for tile in hand.concealed if tile.kind // 9 == suit),
            discard_table(replace(position, void=suit))[0],
        )
        for suit in sorted(suits)
    ]
    return sorted(choices, key=lambda choice: (choice.then.shanten, -choice.then.live, len(choice.drops)))
