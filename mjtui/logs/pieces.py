"""Games that were saved one round a file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from mjtui.core.game.settlement import settle
from mjtui.logs.log import Log, deal_of
from mjtui.logs.rounds import MAX_ROUNDS, Rounds, length_played


class Joints(NamedTuple):
    """One round follows another if it opens on the table that the other closed on."""

    opening: str
    closing: str
    content: str
    """The same for copies of a round."""


def joints_of(log: Log) -> Joints | None:
    """None unless the log is a single round with its result."""
    if len(log.rounds) != 1 or log.unfinished or len(log.walls) > 1 or log.format == "saved table":
        return None
    deal, following = deal_of(log.rounds[0]), settle(log.rounds[0], log.rules).following
    tables = [(log.names, one.round_wind, one.dealer, one.honba, one.scores) for one in (deal, following)]
    return Joints(*(sha256(repr(part).encode()).hexdigest()[:16] for part in (*tables, (tables, deal.hands))))


def chains(pieces: Iterable[tuple[str, Joints]]) -> Iterator[list[str]]:
    """The sources of each game's rounds, in order. Where two could come next, it is the first given."""
    unique = {joints.content: (source, joints) for source, joints in reversed(list(pieces))}
    by_opening = defaultdict[str, list[tuple[str, Joints]]](list)
    for source, joints in sorted(unique.values(), reverse=True):
        by_opening[joints.opening].append((source, joints))
    closings = {joints.closing for _, joints in unique.values()}
    for first in sorted(by_opening, key=lambda opening: (opening in closings, by_opening[opening][-1])):
        while by_opening[first]:
            chain, table = list[str](), first
            while by_opening.get(table) and len(chain) < MAX_ROUNDS:
                source, (_, table, _) = by_opening[table].pop()
                chain.append(source)
            yield chain


def joined(logs: Sequence[Log]) -> Log:
    """Each file may carry the whole game's result, or only its own, so the rules decide if the game is over."""
    if len(logs) == 1:
        return logs[0]
    rounds = Rounds(logs[0].rules, [events for log in logs for events in log.rounds])
    length = logs[0].length
    final_scores = rounds.final_scores(None, length)
    return replace(
        logs[0],
        rounds=tuple(rounds.whole),
        problems=tuple(rounds.problems),
        final_scores=final_scores,
        final_points=(),
        walls=tuple(wall for log in logs for wall in log.walls),
        length=length or length_played(rounds.whole, final_scores),
    )
