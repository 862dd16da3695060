"""From a position to its outlook: load the kernel, find the widest scope that fits, and rank the rows."""

from contextlib import suppress
from functools import cache
from threading import Lock
from typing import Any, cast

from mjtui.analysis.cancel import Stop, new_stop
from mjtui.analysis.search.build import checked_build
from mjtui.analysis.search.results import Depth, Model, Outlook, Prospect
from mjtui.analysis.search.scopes import NODE_BUDGET, Scope, scopes_for
from mjtui.core.errors import HandError
from mjtui.core.hand import Hand
from mjtui.core.position import Position
from mjtui.core.shanten.distance import TENPAI, shanten
from mjtui.core.tiles import PLAIN, count_kinds, value_kinds

_kernel_in_use = Lock()
"""Searches share one workspace, and none may start before the kernel is loaded."""
_POLL_SECONDS = 0.005


def search(
    position: Position, depth: Depth = Depth.FULL, model: Model = Model.TABLE, stop: Stop | None = None
) -> Outlook | None:
    """The outlook of each discard, or None if another thread sets `stop`. Raises HandError if nothing can be scored."""
    if not position.rules.scored:
        raise HandError("expected points are worked out only for riichi rules")
    if position.hand.unnamed_sets:
        raise HandError("expected points need every meld written out, as in (p1z1)")
    stop = stop or new_stop()
    while not _kernel_in_use.acquire(timeout=_POLL_SECONDS):
        if stop[0]:
            return None
    try:
        _load_kernel()
        return _search_widest_scope(position, depth, model, stop)
    finally:
        _kernel_in_use.release()


def warm_up() -> None:
    """Compile the kernel, or load it from the cache."""
    with _kernel_in_use:
        _load_kernel()


def _search_widest_scope(position: Position, depth: Depth, model: Model, stop: Stop) -> Outlook | None:
    from mjtui.analysis.search.run import run_kernel

    lacks_yaku = model is Model.TABLE and _may_lack_yaku(position)
    for scope in scopes_for(shanten(position.hand, position.rules), depth, lacks_yaku=lacks_yaku):
        solution = run_kernel(position, model, scope, NODE_BUDGET[depth], stop)
        if stop[0]:
            return None
        if solution:
            rows = tuple(sorted(_allowed(solution.rows, position), key=_best_first))
            assumptions = _assumptions(position, solution.draws)
            return Outlook(rows, depth, solution.draws, solution.nodes, assumptions, scope.left_out(depth))
    raise HandError(f"the hand has too many ways forward for a search of {NODE_BUDGET[depth]:,} nodes")


def _may_lack_yaku(position: Position) -> bool:
    """An open hand with no set of dragons or of its own winds, or any hand where one han is too few."""
    if position.rules.minimum_han > 1:
        return True
    counts, valued = count_kinds(position.hand.tiles), value_kinds(position.seat_wind, position.round_wind)
    return not position.hand.is_closed and all(counts[kind] < 3 for kind in valued)


@cache
def _load_kernel() -> None:
    from mjtui.analysis.search.kernel.solve import solve
    from mjtui.analysis.search.run import run_kernel

    # A full disk loses the cached build, not the one in memory.
    with checked_build(cast(Any, solve).stats.cache_path), suppress(OSError):
        run_kernel(Position(Hand(PLAIN[:13])), Model.TABLE, Scope(), NODE_BUDGET[Depth.QUICK], new_stop())


def _allowed(rows: list[Prospect], position: Position) -> list[Prospect]:
    """In riichi the tile drawn has to go or, if that is not known, one that leaves the hand tenpai."""
    hand = position.hand
    if not position.riichi:
        return rows
    ready = [row for row in rows if row.tile and shanten(hand.discard(row.tile), position.rules) == TENPAI]
    return [row for row in ready if row.tile == hand.drawn] or ready or rows


def _best_first(row: Prospect) -> tuple[object, ...]:
    # Rounded, so that the order of equal rows does not hang on the order of additions.
    return -round(row.points, 6), -round(row.win, 9), -round(row.tenpai, 9), bool(row.tile and row.tile.red), row.tile


def _assumptions(position: Position, draws: int) -> str:
    return f"{'riichi' if position.hand.is_closed else 'no calls'}, self-draw, {draws} draw{'' if draws == 1 else 's'}"
