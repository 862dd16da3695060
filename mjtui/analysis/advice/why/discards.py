"""What separates two discards. The weights come from networks; these are the plain figures that differ."""

from collections.abc import Sequence

from mjtui.analysis.advice import reasons
from mjtui.analysis.advice.reasons import (
    DiscardReason,
    FeedsYakuman,
    Folds,
    Forced,
    Match,
    Nearer,
    Outdone,
    Preferred,
    SafeAgainst,
)
from mjtui.analysis.advice.result import AS_SAFE, SAFER
from mjtui.analysis.advice.why.edges import Candidate, Lead, is_lone, leads
from mjtui.analysis.danger import Danger
from mjtui.core.game import moves
from mjtui.core.game.view import TableView
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.tiles import Tile, count_kinds

_WORTH_CONCEDING = 0.12
_CLOSE, _A_RIVAL, _PLAINLY_LIKELIER = 0.25, 0.05, 0.04
_A_PUSH, _SAFE_ENOUGH, _SLIGHT_RISK = 0.03, 0.02, 0.01


def is_folding(view: TableView, danger: Danger, ranked: Sequence[Candidate]) -> bool:
    """Under threat, the advice gives up a step for safety, or throws a safe tile from a hand far from tenpai."""
    if not danger.threats or view.me.riichi:
        return False
    best, risk = ranked[0], danger.deal_in[ranked[0].tile.kind]
    least = min(one.prospect.shanten for one in ranked)
    if best.prospect.shanten > least:
        pushing = min(danger.deal_in[one.tile.kind] for one in ranked if one.prospect.shanten == least)
        if pushing - risk >= SAFER:
            return True
    safest = min(danger.deal_in[one.tile.kind] for one in ranked)
    return best.prospect.shanten > TENPAI + 1 and risk <= safest + _SAFE_ENOUGH


def why_best(
    view: TableView, danger: Danger, best: Candidate, second: Candidate | None, *, folding: bool
) -> DiscardReason:
    tile, risk = best.tile, danger.deal_in[best.tile.kind]
    if second is None:
        return Forced(view.me.riichi)
    if liable := danger.liability(tile.kind):
        return FeedsYakuman(view.wind_of(liable.seat), advised=True)
    if folding:
        safest = min(moves.discards(view), key=lambda own: danger.deal_in[own.kind])
        safer = (safest, danger.deal_in[safest.kind]) if danger.deal_in[safest.kind] < risk - AS_SAFE else None
        wind = view.wind_of(danger.main_risk(tile.kind).seat)
        copies = count_kinds(view.hand.concealed)[tile.kind]
        return Folds(_safe_now(view, danger, tile), wind, danger.reason(tile.kind), risk, safer, copies)
    pro, con, lone = _largest(view, danger, best, second), _largest(view, danger, second, best), is_lone(view, tile)
    if pro is None:
        return Preferred(tile, second.tile, None, is_lone=lone, is_close=_as_good(second, best))
    pushing = con and con.is_safety and risk >= _A_PUSH
    safe = _safe_now(view, danger, tile)
    if con and not safe and con.size >= _WORTH_CONCEDING and (pushing or second.weight >= _A_RIVAL * best.weight):
        return Preferred(tile, second.tile, pro.edge, con.edge)
    if pro.is_safety:
        return Preferred(tile, second.tile, pro.edge)
    return Preferred(tile, second.tile, pro.edge, safe=safe, is_lone=lone)


def why_not(view: TableView, danger: Danger, other: Candidate, best: Candidate, *, folding: bool) -> DiscardReason:
    if liable := danger.liability(other.tile.kind):
        return FeedsYakuman(view.wind_of(liable.seat))
    pro, con = _largest(view, danger, other, best, folding), _largest(view, danger, best, other, folding)
    if folding and pro and not isinstance(pro.edge, Nearer | reasons.Safer):
        pro = None
    tiles, weighty = (other.tile, best.tile), pro and pro.size >= _WORTH_CONCEDING
    if con is None:
        if _as_good(other, best) and not weighty:
            return Outdone(*tiles, None, Match.ABOUT_AS_GOOD)
        return Outdone(*tiles, None, pro.edge if pro else Match.AS_SAFE if folding else Match.MUCH_THE_SAME)
    if pro and weighty:
        return Outdone(*tiles, con.edge, pro.edge)
    ours, theirs = other.prospect, best.prospect
    if isinstance(con.edge, Nearer) and _close(other, best) and ours.live > 2 * theirs.live and not folding:
        return Outdone(*tiles, con.edge, Match.MUCH_WIDER)
    if con.is_safety and ours.shanten > theirs.shanten:
        return Outdone(*tiles, con.edge, step_back=Nearer(theirs.shanten, ours.shanten, ()))
    if folding and not con.is_safety:
        return Outdone(*tiles, con.edge, Match.AS_SAFE)
    if (ours.shanten, ours.live) != (theirs.shanten, theirs.live):
        return Outdone(*tiles, con.edge)
    shape = isinstance(con.edge, reasons.BetterShape)
    return Outdone(*tiles, con.edge, Match.AS_MANY_TILES if shape else Match.SAME_SPEED)


def _close(other: Candidate, best: Candidate) -> bool:
    return other.weight >= _CLOSE * best.weight


def _as_good(other: Candidate, best: Candidate) -> bool:
    return _close(other, best) and abs(other.outcome.win - best.outcome.win) < _PLAINLY_LIKELIER


def _largest(
    view: TableView, danger: Danger, better: Candidate, worse: Candidate, folding: bool = False
) -> Lead | None:
    """In a fold, safety comes before anything else."""
    found = leads(view, danger, better, worse)
    return max(found, key=lambda lead: (folding and lead.is_safety, lead.size), default=None)


def _safe_now(view: TableView, danger: Danger, tile: Tile) -> SafeAgainst | None:
    """Whom a tile is certainly safe against; nothing unless that settles the threats."""
    safe_from = [read for read in danger.threats if read.is_safe(tile.kind)]
    slight = _SAFE_ENOUGH if len(safe_from) == len(danger.threats) else _SLIGHT_RISK
    if not safe_from or danger.deal_in[tile.kind] >= slight:
        return None
    return SafeAgainst(tuple(view.wind_of(read.seat) for read in safe_from), safe_from[0].reasons[tile.kind])
