"""Review's work for the worker process."""

from collections.abc import Iterator, Sequence

from mjtui.analysis.cancel import Stop
from mjtui.logs import Log, open_log
from mjtui.study.review.game import Game, Moment, open_game, pick_seat
from mjtui.study.review.rating import Rated, rate

_AT_ONCE = 32


def game_stages(source: str | Log, who: str | int | None, usual: str | None = None, *, stop: Stop) -> Iterator[Game]:
    """`who` is a name or a seat. Without one it is the log's own seat, or the first."""
    log = source if isinstance(source, Log) else open_log(source)
    yield open_game(log, pick_seat(log, who, usual) or 0)


def rating_stages(todo: Sequence[tuple[int, Moment]], ladder: str | None = None, *, stop: Stop) -> Iterator[Rated]:
    """The first moment is rated alone, since the player is looking at it."""
    yield from rate(todo[:1], ladder)
    for first in range(1, len(todo), _AT_ONCE):
        yield from rate(todo[first : first + _AT_ONCE], ladder)
