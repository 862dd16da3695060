"""One line on what separates two discards. The weights come from a network; these are the figures that differ."""

from mjtui.core.advice.edges import Candidate, Edge, Side, edges, safe_words
from mjtui.core.advice.result import FOLDING
from mjtui.core.danger import Danger
from mjtui.core.danger.reasons import is_reassuring
from mjtui.core.tiles import EAST, ORPHANS, Tile
from mjtui.core.view import TableView

_WORTH_CONCEDING = 0.12
_CLOSE = 0.25
_SHORT = 42
"""The columns that an 80-column table leaves."""


def why_best(view: TableView, danger: Danger, best: Candidate, second: Candidate | None, *, folding: bool) -> str:
    if second is None:
        return "in riichi" if view.me.riichi else "the only legal discard"
    if folding:
        return FOLDING + _safety(view, danger, best.tile)
    pro, con, lone = _largest(view, danger, best, second), _largest(view, danger, second, best), _lone(view, best.tile)
    if pro is None:
        taste = f"{'about as good as' if _close(second, best) else 'more usual than'} {second.tile.label}"
        return f"{lone}; {taste}" if lone else taste
    if con and con.size >= _WORTH_CONCEDING:
        return _but(con.brief_loss or con.loss, pro.gain, pro.brief_gain)
    named = f"{lone}; {pro.gain}"
    return named if lone and pro.side is not Side.SAFETY and len(named) <= _SHORT else pro.gain


def why_not(view: TableView, danger: Danger, other: Candidate, best: Candidate, *, folding: bool) -> str:
    pro, con = _largest(view, danger, other, best, folding), _largest(view, danger, best, other, folding)
    if con is None:
        if _close(other, best) and not (pro and pro.size >= _WORTH_CONCEDING):
            return f"about as good as {best.tile.label}"
        usual = f"{best.tile.label} is more usual"
        return _but(pro.brief_gain or pro.gain, usual) if pro else f"much the same, but {usual}"
    if pro and pro.size >= _WORTH_CONCEDING and (not folding or pro.side in (Side.SHANTEN, Side.SAFETY)):
        return _but(pro.brief_gain or pro.gain, con.loss, con.brief_loss)
    ours, theirs = other.prospect, best.prospect
    if (ours.shanten, ours.live) != (theirs.shanten, theirs.live) or (folding and con.side is not Side.SAFETY):
        return con.loss
    return _but("as many tiles" if con.side is Side.WIDTH else "same speed", con.loss, con.brief_loss)


def _but(granted: str, decisive: str, brief: str = "") -> str:
    whole = f"{granted}, but {decisive}"
    return f"{granted}, but {brief}" if brief and len(whole) > _SHORT else whole


def _close(other: Candidate, best: Candidate) -> bool:
    return other.weight >= _CLOSE * best.weight


def _largest(
    view: TableView, danger: Danger, better: Candidate, worse: Candidate, folding: bool = False
) -> Edge | None:
    """In a fold, safety comes before anything else."""
    found = edges(view, danger, better, worse)
    return max(found, key=lambda edge: (folding and edge.side is Side.SAFETY, edge.size), default=None)


def _lone(view: TableView, tile: Tile) -> str:
    """What to call a tile that is part of no shape; nothing if it is."""
    reach = 0 if tile.kind >= EAST else 2
    near = sum(own.kind // 9 == tile.kind // 9 and abs(own.kind - tile.kind) <= reach for own in view.hand.concealed)
    if near > 1:
        return ""
    return "lone honour" if tile.kind >= EAST else "lone terminal" if tile.kind in ORPHANS else "isolated"


def _safety(view: TableView, danger: Danger, tile: Tile) -> str:
    read = danger.main_risk(tile.kind)
    if read.is_safe(tile.kind):
        several = len(danger.threats) > 1 and all(threat.is_safe(tile.kind) for threat in danger.threats)
        return "safe against every threat" if several else safe_words(view, read, tile.kind)
    risk = f"risks {danger.deal_in[tile.kind]:.1%}"
    return f"{read.reasons[tile.kind]}, {risk}" if is_reassuring(read.reasons[tile.kind]) else risk
