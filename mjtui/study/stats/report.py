"""One player's figures, drawn from the ledger."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from mjtui.core.errors import MjtuiError, printable, quoted
from mjtui.study.stats.figures import Estimate, estimates, houou_averages
from mjtui.study.stats.ledger import Entry, Faults, Ledger, Query
from mjtui.study.stats.tally import DEAL_IN, WIN, Counts

MAX_REGULARS = 50
TREND_POINTS = 240
MAX_WINDOW = 100
UNSMOOTHED_GAMES = 40
STREAKS = ("firsts", "lasts", "without_last", "wins", "deal_ins", "without_win")
"""The first three count games, and the others rounds."""


@dataclass(frozen=True, slots=True)
class TrendPoint:
    game: int
    date: str | None
    place: float
    """The mean over the trend's window, up to this game."""


@dataclass(frozen=True, kw_only=True)
class Report:
    query: Query
    """With the player and the table size filled in."""
    players: int
    counts: Counts
    places: tuple[int, ...]
    """Of finished games only."""
    figures: dict[str, Estimate]
    houou: dict[str, float]
    houou_games: int
    streaks: dict[str, int]
    trend: tuple[TrendPoint, ...]
    window: int
    latest: Entry | None
    """The newest game: its dan and rate are those it was begun with."""
    games_by_size: dict[int, int]
    rooms: tuple[str, ...]
    """Where the player has games, whatever the filters."""
    regulars: tuple[tuple[str, int], ...]
    files: int
    duplicates: int
    skipped: Faults
    damaged: Faults


@dataclass(slots=True)
class _Streaks:
    longest: dict[str, int] = field(default_factory=lambda: dict.fromkeys(STREAKS, 0))
    current: Counts = field(default_factory=Counts)

    def step(self, **goes_on: bool) -> None:
        for name, going in goes_on.items():
            self.current[name] = (self.current[name] + 1) * going
            self.longest[name] = max(self.longest[name], self.current[name])


def report(ledger: Ledger, query: Query) -> Report:
    """Raises MjtuiError if no game was read, or if the player is in none. Filters may leave no games."""
    tables = replace(query, player=None, seat=None)
    regulars = ledger.regulars(tables, MAX_REGULARS) or ledger.regulars(Query(), MAX_REGULARS)
    if not regulars:
        raise MjtuiError(_nothing_read(ledger))
    query = _with_player(ledger, query, regulars)
    sizes = ledger.games_by_size(replace(query, players=None))
    players = query.players or max(sizes, key=lambda size: (sizes[size], size), default=4)
    query = replace(query, players=players)
    counts, streaks, latest = Counts(), _Streaks(), None
    for latest in ledger.entries(query):
        counts.update(latest.counts)
        if place := latest.place:
            streaks.step(firsts=place == 1, lasts=place == players, without_last=place < players)
        for outcome in latest.outcomes:
            streaks.step(wins=outcome == WIN, deal_ins=outcome == DEAL_IN, without_win=outcome != WIN)
    finished = counts["place"]
    window = 1 if finished <= UNSMOOTHED_GAMES else min(10 * (finished // 100 + 1), MAX_WINDOW)
    houou_games, houou = houou_averages(players)
    return Report(
        query=query,
        players=players,
        counts=counts,
        places=tuple(counts[f"place{place}"] for place in range(1, players + 1)),
        figures=estimates(counts, players),
        houou=houou,
        houou_games=houou_games,
        streaks=streaks.longest,
        trend=_trend(ledger.entries(query), finished, window),
        window=window,
        latest=latest,
        games_by_size=sizes,
        rooms=ledger.rooms(Query(query.player, query.seat)),
        regulars=tuple(regulars),
        files=ledger.files,
        duplicates=ledger.duplicates,
        skipped=ledger.skipped,
        damaged=ledger.damaged,
    )


def _nothing_read(ledger: Ledger) -> str:
    if not ledger.skipped.count:
        return "there are no files in that folder"
    first = ledger.skipped.listed[0]
    return first if ledger.files == 1 else f"none of the {ledger.files:,} files holds a game to count; {first}"


def _with_player(ledger: Ledger, query: Query, regulars: list[tuple[str, int]]) -> Query:
    if query.player is None:
        return query if query.seat is not None else replace(query, player=regulars[0][0])
    if name := ledger.spelling(printable(query.player)):
        return replace(query, player=name)
    names = ", ".join(quoted(name) for name, _ in regulars[:4])
    raise MjtuiError(f"no player called {quoted(query.player)}: those in most games are {names}")


def _trend(entries: Iterable[Entry], finished: int, window: int) -> tuple[TrendPoint, ...]:
    recent, points, step = deque[int](maxlen=window), [], finished // TREND_POINTS + 1
    for number, entry in enumerate((entry for entry in entries if entry.place), 1):
        recent.append(entry.place or 0)
        if number >= window and (finished - number) % step == 0:
            points.append(TrendPoint(number, entry.date, sum(recent) / window))
    return tuple(points)
