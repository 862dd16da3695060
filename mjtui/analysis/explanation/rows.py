"""Why one row of the plain discard table beats another: for short hands, Chinese rules and the efficiency drill."""

from collections.abc import Iterator

from mjtui.analysis.discards import Acceptance, is_void
from mjtui.analysis.explanation.exact import exact_reasons
from mjtui.analysis.explanation.reasons import Explanation, Point, Reason
from mjtui.analysis.facts import row_facts
from mjtui.analysis.search import Points
from mjtui.core.game.choices import Choice
from mjtui.core.position import Position


def explain_rows(
    position: Position, better: Acceptance, worse: Acceptance, points: Points | None = None
) -> Explanation:
    """The weightiest fact that favours the first discard. Give `points` where it is they that rank the two."""
    assert better.tile and worse.tile
    reason = min(_reasons(position, better, worse, points or {}), key=lambda reason: reason.point)
    return Explanation(Choice("cut", (better.tile,)), Choice("cut", (worse.tile,)), reason)


def _reasons(position: Position, better: Acceptance, worse: Acceptance, points: Points) -> Iterator[Reason]:
    """There is always one."""
    if is_void(better, position) and not is_void(worse, position):
        yield Reason(Point.DROPPED_SUIT)
    if better.tile in points and worse.tile in points:
        our_points, their_points = round(points[better.tile]), round(points[worse.tile])
        if our_points > their_points:
            yield Reason(Point.MORE_POINTS_ALONE, our_points, their_points)
    if better.legal and not worse.legal:
        yield Reason(Point.NO_WAY_TO_FAN, position.rules.minimum_fan)
    elif (near := better.legal) and (far := worse.legal):
        if near.shanten < far.shanten:
            yield Reason(Point.NEARER_WITH_FAN, near.shanten, far.shanten)
        elif near.live_for_discard > far.live_for_discard:
            yield Reason(Point.MORE_ON_A_DISCARD, near.live_for_discard, far.live_for_discard)
    ours, theirs = row_facts(position, better), row_facts(position, worse)
    yield from exact_reasons(ours, theirs, position.unseen, margin=1)
    yield Reason(Point.AS_WIDE if (ours.shanten, ours.live) == (theirs.shanten, theirs.live) else Point.EITHER)
