"""The options that several subcommands share."""

from mjtui.cli.command import Option
from mjtui.core.ladders import LENGTHS
from mjtui.core.rules import PRESETS

RULES = Option("rules", f"{', '.join(PRESETS)}, or a house rule set", choices=tuple(PRESETS))
SEEN = Option("seen", "other visible tiles")
DISCARDS = Option("discards", "your own discards: also seen, and they make a wait furiten")
DORA = Option("dora", "the dora indicators, which also count as seen (riichi rules only)")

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
