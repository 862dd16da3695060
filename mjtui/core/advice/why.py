"""One line on what separates two discards. The weights come from a network; these are the figures that differ."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import log

from mjtui.core.advice.prospect import YAKU
from mjtui.core.advice.result import Prospect
from mjtui.core.advice.ways import Aim
from mjtui.core.danger import Danger
from mjtui.core.danger.reasons import IN_POND
from mjtui.core.shanten import TENPAI
from mjtui.core.tiles import WIND_NAMES, Tile
from mjtui.core.view import TableView

# An edge is sized as the log of how much better it makes the hand, roughly, so that unlike figures can be ranked.
_STEP, _HAN, _FURITEN, _NO_YAKU = 0.7, 0.45, 0.8, 2.0
_POINTS_OF_RISK = 250
_LEAST_RISK, _LEAST_LATER_RISK, _LEAST_SHARE, _LEAST_WAYS = 0.003, 0.012, 0.015, 1.02
_WORTH_CONCEDING = 0.1
_CLOSE = 0.25


@dataclass(frozen=True, slots=True)
class Candidate:
    """A discard, with the figures behind its Prospect."""

    tile: Tile
    weight: float
    prospect: Prospect
    ways: float
    shares: Mapping[Aim, float]
    later_risk: float
    """The chance that a tenpai opponent would win on it."""


@dataclass(frozen=True, slots=True)
class _Edge:
    """One way in which a discard beats another, as said of the better and of the worse."""

    size: float
    gain: str
    loss: str
    is_speed: bool = False


def why_best(view: TableView, danger: Danger, best: Candidate, second: Candidate | None, *, folding: bool) -> str:
    if second is None:
        return "in riichi" if view.me.riichi else "the only legal discard"
    if folding:
        return f"folding: {_safety(view, danger, best.tile)}"
    pro, con = _largest(view, danger, best, second), _largest(view, danger, second, best)
    if pro is None:
        return (
            f"little to choose between it and {second.tile.label}" if _close(second, best) else "the usual choice here"
        )
    return f"{con.loss}, but {pro.gain}" if con and con.size >= _WORTH_CONCEDING else pro.gain


def why_not(view: TableView, danger: Danger, other: Candidate, best: Candidate) -> str:
    pro, con = _largest(view, danger, other, best), _largest(view, danger, best, other)
    if con is None:
        verdict = f"about as good as {best.tile.label}" if _close(other, best) else f"{best.tile.label} is more usual"
        return f"{pro.gain}, but {best.tile.label} is more usual" if pro else verdict
    if pro and pro.size >= _WORTH_CONCEDING:
        return f"{pro.gain}, but {con.loss}"
    ours, theirs = other.prospect, best.prospect
    same_speed = (ours.shanten, ours.live) == (theirs.shanten, theirs.live)
    return f"same {'tiles' if con.is_speed else 'speed'}, but {con.loss}" if same_speed else con.loss


def shanten_words(shanten: int) -> str:
    return "tenpai" if shanten == TENPAI else f"{shanten}-shanten"


def tile_count(count: int, word: str = "") -> str:
    """
    >>> tile_count(1, "more"), tile_count(8)
    ('1 more tile', '8 tiles')
    """
    return " ".join(filter(None, (str(count), word, "tile" if count == 1 else "tiles")))


def _close(other: Candidate, best: Candidate) -> bool:
    return other.weight >= _CLOSE * best.weight


def _largest(view: TableView, danger: Danger, better: Candidate, worse: Candidate) -> _Edge | None:
    edges = (*_speed(better, worse), *_value(better, worse), *_defence(view, danger, better, worse))
    return max(edges, key=lambda edge: edge.size, default=None)


def _speed(better: Candidate, worse: Candidate) -> Iterator[_Edge]:
    ours, theirs = better.prospect, worse.prospect
    ways = (better.ways + 1e-30) / (worse.ways + 1e-30)
    if ours.shanten < theirs.shanten:
        loss = "gives up tenpai" if ours.shanten == TENPAI else f"back to {shanten_words(theirs.shanten)}"
        yield _Edge(_STEP, f"keeps {shanten_words(ours.shanten)}", loss, is_speed=True)
    elif ours.shanten == theirs.shanten and ours.live > theirs.live:
        size, more = log((ours.live + 1) / (theirs.live + 1)), ours.live - theirs.live
        gain = f"{tile_count(more, 'more')} than {worse.tile.label}"
        yield _Edge(max(size, log(ways) / 2), gain, tile_count(more, "fewer"), is_speed=True)
    elif ways >= _LEAST_WAYS:
        loss = f"{min(1 - 1 / ways, 0.99):.0%} fewer ways to finish"
        yield _Edge(log(ways) / 2, f"leaves a better shape than {worse.tile.label}", loss, is_speed=True)


def _value(better: Candidate, worse: Candidate) -> Iterator[_Edge]:
    ours, theirs = better.prospect, worse.prospect
    if theirs.no_yaku and not ours.no_yaku:
        yield _Edge(_NO_YAKU, f"keeps {ours.yaku[0]}", "leaves no yaku")
    if ours.dora > theirs.dora:
        name = "the red five" if worse.tile.red else "a dora"
        yield _Edge(_HAN * (ours.dora - theirs.dora), f"keeps {name}", f"gives up {name}")
    if ours.shanten == theirs.shanten == TENPAI:
        if theirs.furiten and not ours.furiten:
            yield _Edge(_FURITEN, "avoids furiten", "furiten")
        if ours.value > theirs.value > 0:
            gain, loss = f"worth {ours.value:,}, not {theirs.value:,}", f"worth {theirs.value:,}, not {ours.value:,}"
            yield _Edge(log(ours.value / theirs.value), gain, loss)
        return
    if theirs.furiten:
        yield _Edge(_FURITEN, "avoids furiten", "furiten")
    for aim, (name, han, _) in YAKU.items():
        # A share also rises when other ways are lost, so the ways through the yaku must be more as well.
        gap = better.shares[aim] - worse.shares[aim]
        if gap >= _LEAST_SHARE and better.shares[aim] * better.ways > 1.2 * worse.shares[aim] * worse.ways:
            yield _Edge(_HAN * han * gap**0.5, f"better for {name}", f"worse for {name}")


def _defence(view: TableView, danger: Danger, better: Candidate, worse: Candidate) -> Iterator[_Edge]:
    ours, theirs = danger.deal_in[better.tile.kind], danger.deal_in[worse.tile.kind]
    if theirs - ours >= _LEAST_RISK:
        size = max(danger.cost[worse.tile.kind] - danger.cost[better.tile.kind], 0) / _POINTS_OF_RISK
        read = max(danger.opponents, key=lambda read: read.deal_in[worse.tile.kind] - read.deal_in[better.tile.kind])
        if read.is_safe(better.tile.kind):
            words = _against(view, read.seat, read.reasons[better.tile.kind])
            yield _Edge(size, words, f"{better.tile.label} is {words}")
        else:
            loss = f"deals in {theirs:.1%} ({read.reasons[worse.tile.kind]}) to {better.tile.label}'s {ours:.1%}"
            yield _Edge(size, f"safer than {worse.tile.label} ({read.reasons[better.tile.kind]})", loss)
    elif ours - theirs < _LEAST_RISK and better.later_risk - worse.later_risk >= _LEAST_LATER_RISK:
        gain = f"keeps {worse.tile.label}, the safer tile for later"
        yield _Edge(better.later_risk - worse.later_risk, gain, "it is the safer tile to keep")


def _safety(view: TableView, danger: Danger, tile: Tile) -> str:
    read = danger.main_risk(tile.kind)
    if read.is_safe(tile.kind):
        return _against(view, read.seat, read.reasons[tile.kind])
    return f"{read.reasons[tile.kind]}, {danger.deal_in[tile.kind]:.1%} to deal in"


def _against(view: TableView, seat: int, reason: str) -> str:
    name = WIND_NAMES[view.wind_of(seat)]
    return f"in {name}'s pond" if reason == IN_POND else f"safe against {name}"
