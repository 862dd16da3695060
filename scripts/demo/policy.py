"""How the scripted players play."""

from collections.abc import Sequence

from mjtui.analysis.discards import analyse
from mjtui.core.game.apply import apply
from mjtui.core.game.choices import PASS, RON, Choice
from mjtui.core.game.events import Call
from mjtui.core.game.view import TableView
from mjtui.core.hand import MeldKind
from mjtui.core.shanten.distance import shanten
from mjtui.core.tiles import ORPHANS, Tile


def decide(view: TableView, choices: Sequence[Choice]) -> Choice:
    """Any win, north, useful call or riichi, and otherwise the widest hand."""
    calls = {choice: event for choice in choices for event in choice.events if isinstance(event, Call)}
    if not view.must_discard and choices[0] != RON:
        return next((choice for choice, call in calls.items() if _worth_calling(view, call)), PASS)
    eager = [choice for choice in choices if choice.verb in ("ron", "tsumo", "north")]
    eager += [choice for choice, kan in calls.items() if _shanten_after(view, kan) <= shanten(view.hand, view.rules)]
    if eager:
        return eager[0]
    verb = "riichi" if any(choice.verb == "riichi" for choice in choices) else "cut"
    throws = {choice.tiles[0]: choice for choice in choices if choice.verb == verb}
    return throws[_discard(view, tuple(throws))]


def _discard(view: TableView, legal: tuple[Tile, ...]) -> Tile:
    """The widest hand, but a safe tile against riichi unless it is tenpai."""
    analysis = analyse(view.position())
    rows = {row.tile.kind: (row.shanten, -row.live) for row in analysis.rows if row.tile}
    threats = [view.players[seat] for seat in view.opponents if view.players[seat].riichi and analysis.shanten > 0]

    def cost(tile: Tile) -> tuple[object, ...]:
        unsafe = sum(not threat.safe >> tile.kind & 1 for threat in threats)
        return unsafe, rows[tile.kind], tile.red or tile.kind in view.dora, tile.kind not in ORPHANS, -tile.kind

    return min(legal, key=cost)


def _worth_calling(view: TableView, call: Call) -> bool:
    """Only with a yaku in sight: a set of value tiles, or all simples."""
    valued = set(view.value_kinds_of(view.seat))
    melds = (*view.hand.melds, call.meld)
    has_value = any(meld.tiles[0].kind in valued for meld in melds)
    all_simples = not any(tile.kind in ORPHANS for tile in (*view.hand.tiles, *call.meld.tiles))
    gain = shanten(view.hand, view.rules) - _shanten_after(view, call)
    keeps_pace = gain >= 0 and call.meld.kind is MeldKind.OPEN_KAN and not view.hand.is_closed
    return (has_value or all_simples) and (gain > 0 or keeps_pace)


def _shanten_after(view: TableView, call: Call) -> int:
    return shanten(apply(view, call).hand, view.rules)
