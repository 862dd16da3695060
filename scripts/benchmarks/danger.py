"""Reading three opponents, reasons included."""

from collections.abc import Iterator

from mjtui.analysis.danger import read_danger
from scripts.benchmarks import Figure, Options, median_ms, positions


def run(options: Options) -> Iterator[Figure]:
    views = [view for view in positions(options.logs) if view.must_discard]
    read_danger(views[0])
    yield Figure("three opponents", median_ms(read_danger, views), "ms", at_most=5, note=f"median of {len(views)}")
