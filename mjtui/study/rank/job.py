"""The calculator's work for the worker process."""

from collections.abc import Iterator

from mjtui.analysis.cancel import Stop
from mjtui.study.rank.journey import FOURTHS, NO_FIRST, Journey, WhatIf, streak
from mjtui.study.rank.pace import with_fewer_fourths
from mjtui.study.rank.setup import Course

_RUNS = ((FOURTHS, 3), (FOURTHS, 5), (NO_FIRST, 5), (NO_FIRST, 15))
JourneyStage = Journey | WhatIf


def journey_job(course: Course, *, stop: Stop) -> Iterator[JourneyStage]:
    # NumPy is slow to import, and the app's own process never needs it.
    from mjtui.study.rank.chain import solve

    journey, better = solve(course, stop), with_fewer_fourths(course)
    if stop[0]:
        return
    yield journey
    chances = {FOURTHS: course.likely_rates[-1], NO_FIRST: 1 - course.likely_rates[0]}
    improved = solve(better, stop) if better else None
    moved = solve(moving, stop) if (moving := course.moving_up()) else None
    if not stop[0]:
        streaks = tuple(streak(kind, chances[kind], games, course.horizon) for kind, games in _RUNS)
        yield WhatIf(streaks, improved, moved)
