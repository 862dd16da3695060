"""The last round: what it takes to change places, a quiz on that, and the round as a game. See docs/south4.md."""

from mjtui.study.south4.stakes import Stakes, stakes_by_discard, stakes_of
from mjtui.study.south4.standings import is_last_round

__all__ = ["Stakes", "is_last_round", "stakes_by_discard", "stakes_of"]
