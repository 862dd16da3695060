"""The ways in which one discard beats another: in speed, in value and in safety."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import log

from mjtui.analysis.advice import reasons
from mjtui.analysis.advice.prospect import THIRTEEN_ORPHANS, Prospect
from mjtui.analysis.advice.why.figures import YAKU
from mjtui.analysis.choices.ways import Aim
from mjtui.analysis.danger import Danger
from mjtui.analysis.outcome.result import Expected
from mjtui.core.game.view import TableView
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.tiles import COPIES, EAST, ORPHANS, Tile, count_kinds, kinds_in

# An edge is sized as the log of how much better it makes the hand, roughly, so that unlike figures can be ranked.
_STEP, _HAN, _FURITEN, _NO_YAKU, _SLIGHT = 0.7, 0.45, 0.8, 2.0, 0.04
_POINTS_OF_RISK, _POINTS_UNDER_THREAT = 700, 350
_LEAST_RISK, _LEAST_WAYS, _LEAST_VALUE = 0.004, 1.05, 1.1
_LEAST_SHARE, _SHARE_FOR_A_STEP, _LEAST_GAP = 0.12, 0.35, 0.05
_LEAST_CHANCE, _LEAST_PLACE = 0.015, 0.002
_SAFE_LATER, _LEAST_LATER_RISK = 0.03, 0.01


@dataclass(frozen=True, slots=True)
class Candidate:
    """A discard, with the figures behind its Prospect."""

    tile: Tile
    weight: float
    usual: float
    prospect: Prospect
    outcome: Expected
    ways: float
    shares: Mapping[Aim, float]
    later_risk: float
    """The chance that a tenpai opponent would win on it."""
    is_value_tile: bool


@dataclass(frozen=True, slots=True)
class Lead:
    edge: reasons.Edge
    size: float

    @property
    def is_safety(self) -> bool:
        return isinstance(self.edge, reasons.Safer)


def leads(view: TableView, danger: Danger, better: Candidate, worse: Candidate) -> list[Lead]:
    return [
        *_speed(view, better, worse),
        *_value(better, worse),
        *_honours(view, better, worse),
        *_safety(view, danger, better, worse),
        *_safety_later(view, danger, better, worse),
        *_chances(view, better, worse),
    ]


def is_lone(view: TableView, tile: Tile) -> bool:
    """It is part of no shape."""
    reach = 0 if tile.kind >= EAST else 2
    near = sum(own.kind // 9 == tile.kind // 9 and abs(own.kind - tile.kind) <= reach for own in view.hand.concealed)
    return near == 1


def live_kinds(view: TableView, kinds: int) -> tuple[int, ...]:
    """Those of a mask of kinds that can still come."""
    return tuple(kind for kind in kinds_in(kinds) if view.unseen[kind])


def _speed(view: TableView, better: Candidate, worse: Candidate) -> Iterator[Lead]:
    ours, theirs = better.prospect, worse.prospect
    ways = (better.ways + 1e-30) / (worse.ways + 1e-30)
    if ours.shanten < theirs.shanten:
        yield Lead(reasons.Nearer(ours.shanten, theirs.shanten, live_kinds(view, ours.accepts)), _STEP)
    elif ours.live > theirs.live and (ours.shanten == theirs.shanten or (theirs.shanten, theirs.live) == (TENPAI, 0)):
        size = log((ours.live + 1) / (theirs.live + 1))
        if theirs.shanten == TENPAI:
            yield Lead(reasons.WiderWait(ours.live, theirs.live), size)
        else:
            lost = live_kinds(view, ours.accepts & ~theirs.accepts)
            yield Lead(reasons.MoreTiles(ours.live - theirs.live, lost), max(size, log(ways) / 2))
    elif ways >= _LEAST_WAYS and ours.shanten > TENPAI and THIRTEEN_ORPHANS not in ours.yaku:
        yield Lead(reasons.BetterShape(1 - 1 / ways), log(ways) / 2)


def _value(better: Candidate, worse: Candidate) -> Iterator[Lead]:
    ours, theirs = better.prospect, worse.prospect
    if theirs.no_yaku and not (ours.no_yaku or ours.long_shot):
        yield Lead(reasons.KeepsYaku(ours.yaku[0]), _NO_YAKU)
    if theirs.furiten and not ours.furiten:
        yield Lead(reasons.Keeps.OUT_OF_FURITEN, _FURITEN)
    if ours.dora > theirs.dora:
        yield Lead(reasons.Keeps.DORA, _HAN * (ours.dora - theirs.dora))
    elif ours.shanten == theirs.shanten == TENPAI and ours.value >= _LEAST_VALUE * theirs.value > 0:
        yield Lead(reasons.Dearer(ours.value, theirs.value), log(ours.value / theirs.value))
    if ours.shanten > TENPAI and not ours.no_yaku and THIRTEEN_ORPHANS not in ours.yaku:
        yield from _yaku(better, worse)


def _yaku(better: Candidate, worse: Candidate) -> Iterator[Lead]:
    least = _SHARE_FOR_A_STEP if better.prospect.shanten > worse.prospect.shanten else _LEAST_SHARE
    for aim, (name, han, _) in YAKU.items():
        # A share also rises when other ways are lost, so the ways through the yaku must be more as well.
        share, gap = better.shares[aim], better.shares[aim] - worse.shares[aim]
        if share >= least and gap >= _LEAST_GAP and share * better.ways > 1.2 * worse.shares[aim] * worse.ways:
            yield Lead(reasons.BetterFor(name), _HAN * han * gap**0.5)


def _honours(view: TableView, better: Candidate, worse: Candidate) -> Iterator[Lead]:
    """Between two lone honours, the one to keep is worth a han or has more copies left."""
    held, ours, theirs = count_kinds(view.hand.concealed), better.tile.kind, worse.tile.kind
    if min(ours, theirs) < EAST or held[ours] > 1 or held[theirs] > 1:
        return
    left, kept = view.unseen[ours], view.unseen[theirs]
    if worse.is_value_tile and not better.is_value_tile and kept > 1:
        yield Lead(reasons.Keeps.VALUE_TILE, 2 * _SLIGHT)
    elif kept > left and kept == COPIES - 1:
        yield Lead(reasons.Keeps.LIKELIER_PAIR, _SLIGHT)


def _safety(view: TableView, danger: Danger, better: Candidate, worse: Candidate) -> Iterator[Lead]:
    kind, rival = better.tile.kind, worse.tile.kind
    ours, theirs = danger.deal_in[kind], danger.deal_in[rival]
    if theirs - ours < _LEAST_RISK:
        return
    saved = max(danger.cost[rival] - danger.cost[kind], 0)
    read = max(danger.opponents, key=lambda read: read.deal_in[rival] - read.deal_in[kind])
    wind, threat = view.wind_of(read.seat), read in danger.threats
    edge = reasons.Safer(wind, threat, read.is_safe(kind), read.reasons[kind], read.reasons[rival], ours, theirs)
    yield Lead(edge, saved / (_POINTS_UNDER_THREAT if danger.threats else _POINTS_OF_RISK))


def _safety_later(view: TableView, danger: Danger, better: Candidate, worse: Candidate) -> Iterator[Lead]:
    """A tile that the hand needs, as its wait or in a shape, is not there to be thrown later."""
    waited_on = better.prospect.shanten == TENPAI or better.shares[Aim.SEVEN_PAIRS] > _LEAST_SHARE
    if waited_on and better.prospect.accepts >> worse.tile.kind & 1:
        return
    if not (worse.tile.kind >= EAST or danger.threats or is_lone(view, worse.tile)):
        return
    gap = better.later_risk - worse.later_risk
    no_riskier = danger.deal_in[better.tile.kind] < danger.deal_in[worse.tile.kind] + _LEAST_RISK
    if (
        (no_riskier if danger.threats else worse.tile.kind in ORPHANS)
        and worse.later_risk <= _SAFE_LATER
        and gap >= _LEAST_LATER_RISK
    ):
        yield Lead(reasons.Keeps.SAFE_TILE, min(gap, 2 * _SLIGHT))


def _chances(view: TableView, better: Candidate, worse: Candidate) -> Iterator[Lead]:
    """What the outcome model sees. It is sized to speak only where no plain figure does."""
    ours, theirs = better.outcome, worse.outcome
    if ours.win - theirs.win >= _LEAST_CHANCE:
        yield Lead(reasons.LikelierWin(ours.win, theirs.win), _SLIGHT / 2)
    elif ours.worth > theirs.worth:
        gains = {1: ours.places[0] - theirs.places[0], len(view.players): theirs.places[-1] - ours.places[-1]}
        place = max(gains, key=gains.__getitem__)
        if gains[place] >= _LEAST_PLACE or better.usual < worse.usual:
            yield Lead(reasons.BetterPlaces(place, ours.places[place - 1], theirs.places[place - 1]), _SLIGHT / 4)
