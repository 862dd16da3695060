"""The slow analysis of one moment at a table, in the order that a player wants it. The worker process runs this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from mjtui.analysis.adviser import advise, calls_worth_making
from mjtui.analysis.cancel import Stop
from mjtui.analysis.decision import Decision
from mjtui.analysis.waits import WaitValues, after_discard, wait_values
from mjtui.core.game import moves
from mjtui.core.game.settlement import standings_of
from mjtui.core.game.view import TableView
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import Tile
from mjtui.study.south4.needs import Plan, plan_for
from mjtui.study.south4.stakes import Stakes, is_last_round, stakes_by_discard


@dataclass(frozen=True, slots=True)
class Tenpai:
    """What the waits are worth after each discard that leaves tenpai or, under None, as the hand stands."""

    values: Mapping[Tile | None, WaitValues]
    stakes: Mapping[Tile | None, Stakes]
    """In the last round only: the place that each win would bring."""
    plan: Plan | None
    """And what each place needs."""


@dataclass(frozen=True, slots=True)
class WorthCalling:
    """Between turns: the decision on each tile that should be called if it is thrown."""

    offers: Sequence[Decision]


MomentStage = Decision | Tenpai | WorthCalling


def moment_stages(view: TableView, ladder: str | None = None, *, stop: Stop) -> Iterator[MomentStage]:
    (decision,) = advise([view], ladder)
    yield decision
    yield _tenpai(view)
    if not decision.options:
        yield WorthCalling(calls_worth_making(view, ladder))


def tenpai_stages(view: TableView, *, stop: Stop) -> Iterator[Tenpai]:
    """For a moment whose decision is known already."""
    yield _tenpai(view)


def prepare(*, stop: Stop) -> Iterator[MomentStage]:
    """Load the advice while the deal is being typed."""
    import mjtui.analysis.adviser.deciding  # noqa: F401

    return iter(())


def last_round_plan(view: TableView) -> Plan | None:
    return plan_for(standings_of(view), view.seat) if is_last_round(view) else None


def _tenpai(view: TableView) -> Tenpai:
    position, plan = view.position(), last_round_plan(view)
    tiles: list[Tile | None] = [*moves.discards(view)] or [None]
    left = {tile: after_discard(position, tile) if tile else position for tile in tiles}
    values = {tile: wait_values(one) for tile, one in left.items() if waits(one.hand, view.rules)}
    return Tenpai(values, stakes_by_discard(view) if plan else {}, plan)
