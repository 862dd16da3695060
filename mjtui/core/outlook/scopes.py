"""How much of the game a search covers, and what it gives up to stay within its node budget."""

from dataclasses import dataclass

from mjtui.core.outlook.results import Depth

NODE_BUDGET = {Depth.QUICK: 150_000, Depth.FULL: 1_000_000}
_NEVER = 99


@dataclass(frozen=True, slots=True)
class Scope:
    shanten_back: bool = False
    hand_change: bool = False
    narrow_from: int = _NEVER
    """From this shanten up, later turns try only their most obvious discard."""

    def left_out(self, depth: Depth) -> str | None:
        if self.narrow_from != _NEVER:
            return "detours, some later discards" if depth is Depth.FULL else "some later discards"
        if depth is Depth.QUICK or (self.shanten_back and self.hand_change):
            return None
        return "hand changes" if self.shanten_back else "shanten-back, hand changes"


def scopes_for(shanten: int, depth: Depth) -> list[Scope]:
    """The scopes to try in turn, widest first. Those that seldom fit at this shanten are not tried."""
    scopes = [Scope(), Scope(narrow_from=3), Scope(narrow_from=2), Scope(narrow_from=0)]
    if depth is Depth.FULL and shanten <= 4:
        scopes.insert(0, Scope(shanten_back=True))
    if depth is Depth.FULL and shanten <= 3:
        scopes.insert(0, Scope(shanten_back=True, hand_change=True))
    return scopes
