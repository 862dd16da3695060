"""The slow part of a hand's analysis, in the order that a player wants it. The worker process runs these."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeAlias

from mjtui.analysis import search
from mjtui.analysis.adviser import advise
from mjtui.analysis.blocks import Split, split
from mjtui.analysis.calls import HelpfulCall, helpful_calls
from mjtui.analysis.cancel import Stop
from mjtui.analysis.decision import Decision
from mjtui.analysis.discards import Acceptance, Analysis, analyse, pointing_at, with_legal_wins
from mjtui.analysis.next_draw import Lookahead, look_ahead
from mjtui.analysis.reach import Reach, reach_after, within_reach
from mjtui.analysis.voids import VoidChoice, compare_voids, with_void
from mjtui.analysis.waits import FanWait, WaitValues, after_discard, fan_waits, mean_tsumo_points, wait_values
from mjtui.core.errors import HandError
from mjtui.core.game.view import TableView
from mjtui.core.position import Position
from mjtui.core.scoring.mcr.score import FanScore, score_fan
from mjtui.core.scoring.riichi import Furiten, NoYaku, Score, score
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten.distance import COMPLETE, TENPAI
from mjtui.core.tiles import PLAIN, Tile

_POLL_SECONDS = 0.005


@dataclass(frozen=True, slots=True)
class Detail:
    """What follows one row of the discard table."""

    ahead: Lookahead
    points: Mapping[int, int]
    """For each draw that leaves the hand tenpai, its mean value by tsumo."""
    waits: WaitValues | None
    fan_waits: tuple[FanWait, ...]
    """In place of `waits`, under Chinese Official rules."""
    split: Split


@dataclass(frozen=True, slots=True)
class Details:
    by_discard: Mapping[Tile | None, Detail]


@dataclass(frozen=True, slots=True)
class NoScore:
    """Why a complete hand cannot win as set."""

    reason: str
    no_yaku: bool = False
    furiten: bool = False


@dataclass(frozen=True, slots=True)
class Wins:
    """A complete hand, won on `tile` in either way."""

    tile: Tile
    ron: Score | FanScore | NoScore
    tsumo: Score | FanScore | NoScore

    def may_be_declared(self, *, drawn: bool) -> bool:
        """By tsumo or, unless the tile is known to be `drawn`, by ron."""
        ways = (self.tsumo,) if drawn else (self.ron, self.tsumo)
        return any(way.enough if isinstance(way, FanScore) else not isinstance(way, NoScore) for way in ways)


@dataclass(frozen=True, slots=True)
class Lesson:
    """What a hand could aim for, whichever row is picked. Each is empty where it does not apply."""

    reach: tuple[Reach, ...]
    calls: tuple[HelpfulCall, ...]
    voids: tuple[VoidChoice, ...]


@dataclass(frozen=True, slots=True)
class ReachLeft:
    """What each discard leaves of a Lesson's reach."""

    by_discard: Mapping[Tile | None, tuple[Reach, ...]]


@dataclass(frozen=True, slots=True)
class Compiling:
    """The search is being compiled, which happens once for each install."""


OutlookStage: TypeAlias = Compiling | search.Outlook
HandStage: TypeAlias = (
    Analysis | Wins | Score | FanScore | NoScore | Decision | Details | Lesson | ReachLeft | OutlookStage
)


def hand_stages(
    position: Position, win: WinConditions, table: TableView | None = None, ladder: str | None = None, *, stop: Stop
) -> Iterator[HandStage]:
    """A complete hand's Wins and the one that `win` sets; then Details, a Lesson, and a quick and a full Outlook.

    What places the pointer comes before the Details: the Decision at the `table`, if there is one, or, where a win
    needs a minimum of fan, the Analysis that goes by it.
    """
    position = with_void(position)
    analysis = with_legal_wins(analyse(position))
    if analysis.by_legal_wins:
        yield analysis
    if analysis.shanten == COMPLETE and (position.rules.scored or position.rules.minimum_fan):
        wins = wins_of(position, win)
        yield from (wins, wins.tsumo if win.tsumo else wins.ron)
    if table:
        (decision,) = advise([table], ladder)
        yield decision
        analysis = pointing_at(analysis, decision.best_discard)
    details = {analysis.best.tile: detail_of(position, analysis.best)}
    yield Details(dict(details))
    searchable = can_search(position)
    if analysis.shanten > TENPAI:
        position = replace(position, riichi=False)
    quick_first = searchable and _kernel_loaded().is_set()
    if quick_first:
        yield from outlook_stages(position, search.Depth.QUICK, stop=stop)
    for row in analysis.rows:
        if stop[0]:
            return
        if row.tile not in details:
            details[row.tile] = detail_of(position, row)
    yield Details(details)
    if stop[0]:
        return
    yield (lesson := lesson_of(position))
    # Only the row under the pointer is let delay the full search.
    yield _reach_left(position, lesson, [analysis.best] if quick_first else analysis.rows, stop)
    if searchable and not quick_first:
        yield from outlook_stages(position, search.Depth.QUICK, stop=stop)
    if searchable:
        yield from outlook_stages(position, search.Depth.FULL, stop=stop)
    if quick_first:
        yield _reach_left(position, lesson, analysis.rows, stop)


def _reach_left(position: Position, lesson: Lesson, rows: Sequence[Acceptance], stop: Stop) -> ReachLeft:
    return ReachLeft(
        {
            row.tile: tuple(reach_after(lesson.reach, after_discard(position, row.tile))) if row.tile else lesson.reach
            for row in rows
            if not stop[0]
        }
    )


def wins_of(position: Position, win: WinConditions) -> Wins:
    def attempt(*, tsumo: bool) -> Score | FanScore | NoScore:
        try:
            return (score if position.rules.scored else score_fan)(position, replace(win, tsumo=tsumo))
        except HandError as error:
            return NoScore(str(error), isinstance(error, NoYaku), isinstance(error, Furiten))

    return Wins(win.tile, attempt(tsumo=False), attempt(tsumo=True))


def lesson_of(position: Position) -> Lesson:
    return Lesson(tuple(within_reach(position)), tuple(helpful_calls(position)), tuple(compare_voids(position)))


def can_search(position: Position) -> bool:
    return position.rules.scored and not position.hand.unnamed_sets


def outlook_stages(position: Position, depth: search.Depth, *, stop: Stop) -> Iterator[OutlookStage]:
    """The Outlook, after a Compiling if the first run has to wait for one. The wait can be stopped."""
    loaded = _kernel_loaded()
    if not loaded.is_set() and not search.is_compiled():
        yield Compiling()
    while not loaded.wait(_POLL_SECONDS):
        if stop[0]:
            return
    if found := search.search(position, depth, stop=stop):
        yield found


def prepare_for_a_hand(*, stop: Stop) -> Iterator[HandStage]:
    """Load the adviser and start loading the search, so that they are ready by the time that a hand is typed."""
    advise([])
    _kernel_loaded()
    return iter(())


@cache
def _kernel_loaded() -> threading.Event:
    """The first call starts the load on a thread, so that other jobs go on during a compile."""
    loaded = threading.Event()

    def load() -> None:
        try:
            search.warm_up()
        finally:
            loaded.set()

    threading.Thread(target=load, daemon=True).start()
    return loaded


def detail_of(position: Position, row: Acceptance) -> Detail:
    ahead = look_ahead(position, row)
    after, parts = after_discard(position, row.tile) if row.tile else position, split(position, row.tile)
    if not can_search(position):
        return Detail(ahead, {}, None, fan_waits(after) if after.can_score else (), parts)
    points = {}
    for step in (*ahead.advances, *ahead.widens):
        if step.then.shanten == TENPAI and step.then.tile:
            drawn = replace(after, hand=after.hand.draw(PLAIN[step.kind]))
            value = mean_tsumo_points(after_discard(drawn, drawn.hand.held(step.then.tile.kind)))
            if value is not None:
                points[step.kind] = value
    return Detail(ahead, points, wait_values(after) if row.shanten == TENPAI else None, (), parts)
