"""The options that several subcommands share."""

from mjtui.cli.command import Option
from mjtui.core.ladders import LENGTHS
from mjtui.core.position import LAST_TURN
from mjtui.core.rules import PRESETS
from mjtui.core.tiles import WIND_LETTERS

HAND = Option("hand", "tiles in mpsz, such as 23406m345p468s77z8s", takes="values", positional=True)
RULES = Option("rules", f"{', '.join(PRESETS)}, or a house rule set", choices=tuple(PRESETS))
SEEN = Option("seen", "other visible tiles")
DISCARDS = Option("discards", "your own discards: also seen, and they make a wait furiten")
DORA = Option("dora", "the dora indicators, which also count as seen")
CLAIMED = Option("claimed", "how many sets are claimed, if they are not written out")
VOID = Option("void", "the void suit in Sichuan rules", choices=("m", "p", "s"))
SEAT = Option("seat", "your seat wind (default S)", choices=tuple(WIND_LETTERS))
ROUND = Option("round", "the round wind (default E)", choices=tuple(WIND_LETTERS))
TURN = Option("turn", f"the turn, 1 to {LAST_TURN} (default 1)")
RIICHI = Option("riichi", "riichi is declared", takes="nothing")
NORTHS = Option("norths", "norths pulled, with three players")
HONBA = Option("honba", "repeat counters")
STICKS = Option("sticks", "riichi sticks on the table")

LADDER = Option("ladder", "what you play for, such as 'majsoul master1' (default: your setting, or the replay's own)")

MOMENT = (
    Option("file", "mjai events of a round so far, any replay, a Tenhou link, or demo", positional=True, is_path=True),
    Option("events", "the round so far as mjai JSON, with unseen tiles as ?"),
    Option("seat", "whose view, 0 to 3 (default: the only seat whose tiles show)"),
    Option("round", "which round of a replay, such as 3 or S4 (default: the last)"),
    Option("turn", "stop before this discard of the seat (default: the latest moment)"),
    Option("length", "east or hanchan (default: the file's own, or hanchan)", choices=LENGTHS),
    RULES,
)
"""One moment of a round."""
