"""The reasons that follow from the table: the opponents, the winds, the wall and the scores."""

from collections.abc import Iterator

from mjtui.analysis.danger import Clue
from mjtui.analysis.decision import Decision, Option
from mjtui.analysis.explanation.exact import lacking_yaku, ron_prices
from mjtui.analysis.explanation.reasons import Point, Reason
from mjtui.analysis.plans import SAFER, heading_for
from mjtui.core.game.choices import PASS
from mjtui.core.game.settlement import standings_of
from mjtui.core.game.view import TableView
from mjtui.core.scoring.payments import Payment
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.tiles import EAST, FIVES, Tile, count_kinds

_SLIGHTLY_SAFER = 0.005
_DEAR = 5200
_FEW_DRAWS = 2
_DRAW_IS_NEAR = 4
_NARROW = 4


def table_reasons(decision: Decision, better: Option, worse: Option) -> Iterator[Reason]:
    """Every such way in which the first option beats the second."""
    view, ours, theirs = decision.view, better.facts, worse.facts
    if theirs.shanten > TENPAI == ours.shanten and view.draws_left <= _DRAW_IS_NEAR:
        yield Reason(Point.TENPAI_FOR_THE_DRAW)
    if not theirs.closed and not heading_for(view, worse) and heading_for(view, better):
        yield Reason(Point.YAKU_IN_SIGHT)
    yield from _safety(decision, better, worse)
    if not (better.move.discards and worse.move.discards):
        yield from _about_calls(decision, better, worse)
    elif better.move.tiles != worse.move.tiles:
        yield from _about_honours(view, better.move.tiles[0], worse.move.tiles[0])
    elif worse.move.verb == "riichi":
        yield from _for_dama(decision, better)
    elif not all(wait.score and wait.score.yakuman for wait in ours.waits):
        yield Reason(Point.RIICHI_HAN)


def liability(decision: Decision, option: Option, point: Point) -> Reason | None:
    """If the option throws the tile that completes the sets of an opponent's yakuman."""
    tile = option.facts.discard
    if tile and (read := decision.danger.liability(tile.kind)):
        return Reason(point, kinds=(tile.kind,), wind=decision.view.wind_of(read.seat))
    return None


def _safety(decision: Decision, better: Option, worse: Option) -> Iterator[Reason]:
    ours, theirs = better.facts.discard, worse.facts.discard
    risk, their_risk = better.estimate.risk, worse.estimate.risk
    if (liable := liability(decision, worse, Point.NOT_LIABLE)) and not liability(decision, better, Point.LIABLE):
        yield liable
    slight = their_risk - risk < SAFER
    if theirs is None or (slight and (their_risk - risk < _SLIGHTLY_SAFER or their_risk < 2 * risk)):
        return
    if ours is None:
        if better.move == PASS and not slight:
            yield Reason(Point.NO_DISCARD, risk, their_risk, (theirs.kind,))
        return
    read = max(decision.danger.opponents, key=lambda read: read.deal_in[theirs.kind] - read.deal_in[ours.kind])
    point = Point.SAFER
    if read.is_safe(ours.kind) and risk < SAFER:
        point = Point.SAFE_IN_POND if read.reasons[ours.kind].clue is Clue.IN_POND else Point.SAFE_PASSED
    yield Reason(point, risk, their_risk, (ours.kind,), decision.view.wind_of(read.seat), slight=slight)


def _about_calls(decision: Decision, better: Option, worse: Option) -> Iterator[Reason]:
    view, ours, theirs, threats = decision.view, better.facts, worse.facts, decision.danger.threats
    if better.move.verb in ("kan", "north") and worse.move.verb not in ("kan", "north"):
        if ours.shanten <= theirs.shanten:
            yield Reason(Point.EXTRA_DRAW)
    elif worse.move.verb == "kan" and better.move.verb != "kan":
        if threats:
            yield Reason(Point.KAN_HELPS_THREAT, wind=view.wind_of(threats[0].seat))
        elif theirs.shanten > TENPAI:
            yield Reason(Point.KAN_TOO_EARLY)
    elif better.move == PASS and theirs.shanten > TENPAI:
        if threats:
            yield Reason(Point.TILES_TO_DEFEND, wind=view.wind_of(threats[0].seat))
        if theirs.shanten == ours.shanten:
            yield Reason(Point.NO_NEARER)


def _about_honours(view: TableView, thrown: Tile, kept: Tile) -> Iterator[Reason]:
    held, unseen, valued = count_kinds(view.hand.concealed), view.unseen, view.value_kinds_of(view.seat)
    if kept.kind in valued and (held[kept.kind] == 3 or (held[kept.kind] == 2 and unseen[kept.kind])):
        if thrown.kind not in valued or held[thrown.kind] == 1:
            yield Reason(Point.VALUE_PAIR, kinds=(kept.kind,))
        return
    lone_honour = thrown.kind >= EAST and held[thrown.kind] == 1
    if kept.kind < EAST:
        if lone_honour and view.rules.copies[FIVES[kept.kind // 9]]:  # three players have no runs of characters
            yield Reason(Point.LONE_HONOUR, kinds=(thrown.kind,), slight=True)
    elif held[kept.kind] == 1:
        if kept.kind in valued and thrown.kind not in valued and unseen[kept.kind] >= 2:
            yield Reason(Point.VALUE_TILE, kinds=(kept.kind,), slight=True)
        if lone_honour and unseen[thrown.kind] < unseen[kept.kind]:
            yield Reason(Point.HARDER_TO_PAIR, unseen[thrown.kind], unseen[kept.kind], (thrown.kind,), slight=True)
        if unseen[kept.kind] <= 1 and (thrown.kind < EAST or unseen[thrown.kind] > 1):
            yield Reason(Point.SPARE_SAFE_TILE, kinds=(kept.kind,), slight=True)


def _for_dama(decision: Decision, dama: Option) -> Iterator[Reason]:
    view, facts, threats = decision.view, dama.facts, decision.danger.threats
    yield Reason(Point.FREE_TO_CHANGE)
    if not facts.live:
        yield Reason(Point.DEAD_RIICHI)
    elif facts.furiten:
        yield Reason(Point.FURITEN_RIICHI)
    elif facts.live <= _NARROW:
        yield Reason(Point.NARROW_WAIT, facts.live)
    if view.draws_left <= _FEW_DRAWS:
        yield Reason(Point.FEW_DRAWS)
    if threats:
        yield Reason(Point.FREE_TO_FOLD, wind=view.wind_of(threats[0].seat))
    if not (prices := ron_prices(facts, view.unseen)):
        return
    for read in threats:
        waits = (kind for price in prices for kind in price.kinds)
        if read.riichi and (thrown := sorted(kind for kind in waits if read.reasons[kind].clue is Clue.IN_POND)):
            yield Reason(Point.WAIT_IN_POND, kinds=tuple(thrown), wind=view.wind_of(read.seat))
    if lacking_yaku(facts, view.unseen):
        return
    least = prices[-1].points
    if least >= _DEAR:
        yield Reason(Point.DEAR_ALREADY, least)
    if decision.last_round and _ron_ends_first(view, least):
        yield Reason(Point.FIRST_ANYWAY)
    elif view.scores_known and _leads_alone(view):
        yield Reason(Point.LEADING)


def _leads_alone(view: TableView) -> bool:
    return all(view.me.score > view.players[seat].score for seat in view.opponents)


def _ron_ends_first(view: TableView, points: int) -> bool:
    standings = standings_of(view)
    outcomes = (standings.after_win(view.seat, payer, Payment(points, ron=points)) for payer in view.opponents)
    return all(not outcome.goes_on and outcome.place(view.seat) == 1 for outcome in outcomes)
