"""The plain figures of the hand that a choice leaves."""

from dataclasses import dataclass

THIRTEEN_ORPHANS = "thirteen orphans"


@dataclass(frozen=True, slots=True)
class Prospect:
    """The plain figures of a hand of 3n+1 tiles."""

    shanten: int
    accepts: int
    """The mask of kinds that lower shanten."""
    live: int
    """Their unseen copies."""
    dora: int
    """Dora, red fives and pulled norths."""
    yaku: tuple[str, ...]
    """In tenpai, those of the best wait; before, those that the hand is heading for. Riichi if it is closed."""
    value: int
    """Points for a ron, with riichi if the hand is closed: exact in tenpai, averaged over the waits; else estimated."""
    furiten: bool = False
    no_yaku_on: int = 0
    """In tenpai with an open hand, the mask of waits that cannot win."""
    long_shot: bool = False
    """The hand is open, and few of its ways to finish have the yaku named."""
    tsumo_yakuman: bool = False
    """In tenpai, every wait is a yakuman if it is drawn, though not by ron."""

    @property
    def no_yaku(self) -> bool:
        return not self.yaku
