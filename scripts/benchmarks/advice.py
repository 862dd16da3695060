"""One piece of advice of each sort, danger included."""

from collections.abc import Iterator

from mjtui.analysis.adviser import advise, calls_worth_making
from mjtui.core.game import moves
from mjtui.core.game.events import Discard
from scripts.benchmarks import Figure, Options, median_ms, positions


def run(options: Options) -> Iterator[Figure]:
    views = [view for view in positions(options.logs) if not view.me.riichi]
    to_discard = [view for view in views if view.must_discard]
    offers = [view for view in views if moves.claims(view)]
    between = [one for one in views if isinstance(one.last, Discard) and one.last.seat == one.seat]
    advise(to_discard[:1])
    for name, some in (("a discard", to_discard), ("a call", offers)):
        took = median_ms(lambda view: advise([view]), some)
        yield Figure(name, took, "ms", at_most=25, note=f"median of {len(some)}")
    took = median_ms(calls_worth_making, between)
    yield Figure("the tiles worth calling", took, "ms", at_most=10, note=f"median of {len(between)}")
    yield Figure("a discard among many", median_ms(advise, [to_discard]) / len(to_discard), "ms")
