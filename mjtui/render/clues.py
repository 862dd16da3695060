"""Why a tile is as safe or as dangerous as it is, in a few words."""

from mjtui.analysis.danger import Clue, TileClue
from mjtui.core.tiles import EAST

CLUE_TERMS = (
    ("suji", "their own discards rule out a two-sided wait on it; half suji rules out one of two"),
    ("no chance, one chance", "all four, or three, of a tile that a two-sided wait on it needs are in sight"),
    ("early outside", "it lies outside a tile that they threw early"),
)
CLUE_WIDTH = 20
_NUMBERS = ("none", "one", "two", "three")
_CLUES = {
    Clue.NOT_IN_PLAY: "not in play",
    Clue.IN_POND: "in their pond",
    Clue.PASSED_RIICHI: "passed since riichi",
    Clue.JUST_PASSED: "just passed",
    Clue.ALL_SEEN: "{name}all seen",
    Clue.SOME_HELD: "{name}{copies} held",
    Clue.SOME_SEEN: "{name}{copies} seen",
    Clue.RIICHI_SUJI: "suji{of_riichi}",
    Clue.DOUBLE_SUJI: "double suji",
    Clue.SUJI: "suji",
    Clue.NO_CHANCE: "no chance",
    Clue.ONE_CHANCE: "one chance",
    Clue.HALF_SUJI: "half suji",
    Clue.EARLY_OUTSIDE: "early outside",
    Clue.LIVE: "live {tile}",
    Clue.NO_SUJI: "no suji",
    Clue.POND_UNKNOWN: "pond not entered",
    Clue.THEIR_SUIT: "suit of their melds",
    Clue.SINGLE_WAIT: "four melds: any tile",
    Clue.NO_YAKU: "no yaku on it",
    Clue.YAKUMAN: "yakuman, liable",
    Clue.LAST_WIND: "yakuman: last wind",
}


def clue_words(found: TileClue) -> str:
    """In at most CLUE_WIDTH columns.

    >>> clue_words(TileClue(EAST, Clue.SOME_SEEN, 2)), clue_words(TileClue(EAST, Clue.SOME_SEEN, 2, dora=True))
    ('honour, two seen', 'dora, two seen')
    """
    tile = "honour" if found.kind >= EAST else "terminal"
    name, of_riichi = ("", "") if found.dora else (f"{tile}, ", " of riichi tile")
    words = _CLUES[found.clue].format(tile=tile, name=name, of_riichi=of_riichi, copies=_NUMBERS[found.copies])
    if not found.dora:
        return words
    return f"dora, {words}" if len(f"dora, {words}") <= CLUE_WIDTH else "dora"
