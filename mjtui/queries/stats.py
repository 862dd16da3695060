"""A player's figures over files and folders."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from decimal import Decimal
from functools import partial
from typing import Any, NotRequired, TypedDict, TypeVar

from mjtui.analysis.cancel import new_stop
from mjtui.core.errors import MjtuiError, printable, quoted
from mjtui.queries.request import Json, Request
from mjtui.render.ladders import stable_words
from mjtui.store.paths import cache_dir
from mjtui.study.rank.from_logs import course_of
from mjtui.study.rank.pace import pace_of
from mjtui.study.stats import Progress, Query, Report, stats_job
from mjtui.study.stats.figures import POINT_PARTS, Estimate, Gap
from mjtui.study.stats.gather import ask_library
from mjtui.study.stats.ledger import Entry
from mjtui.study.stats.query import FILTERS, RIVALS, with_filter
from mjtui.study.stats.report import game_rows

Answer = TypeVar("Answer")
Watch = Callable[[Progress], None]

_HEADLINE = ("rounds", "wins", "deal_ins", "riichi", "called", "tsumo", "draws", "tenpai", "busted")
_DETAIL = (
    *("riichi_wins", "called_wins", "dama_wins", "riichi_deal_ins", "called_deal_ins"),
    *("first_riichi", "ippatsu_wins", "dealer_rounds", "dealer_wins"),
)
_LISTED = ("date", "room", "length", "seat", "place", "score", "rank", "rate", "source")
_CSV_SUMS = {"won": "won_sum", "paid": "paid_sum"}


class FigureJson(TypedDict):
    value: float
    interval: list[float] | None
    sample: int
    houou: float | None


class GapJson(TypedDict):
    figure: str
    value: float
    other: float
    errors: float


class SideJson(TypedDict):
    games: int
    figures: dict[str, FigureJson]
    gaps: list[GapJson]


class TrendJson(TypedDict):
    window: int
    points: list[dict[str, Any]]


class StatsJson(TypedDict):
    player: str | None
    seat: int | None
    players: int
    room: str | None
    length: str | None
    games: int
    rounds: int
    wins: int
    deal_ins: int
    riichi: int
    called: int
    tsumo: int
    draws: int
    tenpai: int
    busted: int
    detail: dict[str, int]
    places: Sequence[int]
    unfinished: int
    undated: int
    figures: dict[str, FigureJson]
    stable_rank: str | None
    gaps: Sequence[GapJson]
    streaks: dict[str, int]
    trend: TrendJson
    games_by_size: dict[str, int]
    files: int
    duplicates: int
    skipped: Sequence[str]
    skipped_count: int
    damaged: Sequence[str]
    beside: NotRequired[SideJson]
    list: NotRequired[Sequence[Json]]
    csv: NotRequired[str]


@dataclass(frozen=True)
class Stats:
    report: Report
    detail: bool
    list_games: bool
    csv: Callable[[], Iterator[str]] | None
    """If it was asked for: its lines, made one at a time."""


def sources_of(request: Request, key: str = "files") -> tuple[str, ...]:
    sources = request.items(key) if key in request else list(request.config.logs)
    if strays := [source for source in sources if not isinstance(source, str)]:
        raise MjtuiError(f"{key} must be paths, not {quoted(strays[0])}")
    if not sources:
        raise MjtuiError(f"{key} is missing: name your replays or their folder, or set logs in the settings")
    return tuple(map(str, sources))


def query_of(request: Request, names: Iterable[str] = FILTERS) -> Query:
    query = Query(usual=request.config.player)
    for name in (name for name in names if name in request):
        if RIVALS.get(name, "") in request:
            raise MjtuiError(f"give a {name} or a {RIVALS[name]}, not both")
        query = with_filter(query, name, str(request.value(name)))
    return query


def awaited(stages: Iterable[Progress | Answer], watch: Watch | None) -> Answer:
    """The last stage of a job."""
    for stage in stages:
        if not isinstance(stage, Progress):
            answer = stage
        elif watch:
            watch(stage)
    return answer


def run(request: Request, watch: Watch | None = None, workers: int | None = None) -> Stats:
    sources, query = sources_of(request), query_of(request)
    report = awaited(stats_job(sources, cache_dir(), query, stop=new_stop(), workers=workers), watch)
    lines = partial(_csv, sources, report.query) if request.flag("csv") else None
    return Stats(report, request.flag("detail"), request.flag("games"), lines)


def _csv(sources: tuple[str, ...], query: Query) -> Iterator[str]:
    counted = (*_HEADLINE, *_DETAIL, *_CSV_SUMS.values(), "rank_points_sum")
    yield _csv_line(("player", *_LISTED, *_HEADLINE, *_DETAIL, *_CSV_SUMS, "rank_points"))
    for row in ask_library(sources, cache_dir(), lambda ledger: game_rows(ledger, query, *counted), new_stop(), 1):
        if not isinstance(row, Progress):
            entry, (*counts, parts) = row
            yield _csv_line((query.player, *_listed(entry).values(), *counts, Decimal(parts) / POINT_PARTS))


def _csv_line(cells: Iterable[object]) -> str:
    """A spreadsheet would run text that starts like a formula, so that gets an apostrophe. Numbers stay numbers."""
    line = io.StringIO()
    texts = (printable(cell.replace("\n", " ")).strip() if isinstance(cell, str) else cell for cell in cells)
    csv.writer(line).writerow(
        f"'{cell}" if isinstance(cell, str) and cell[:1] in set("=+-@＝＋－＠") else cell for cell in texts
    )
    return line.getvalue()


def _listed(entry: Entry) -> Json:
    return {name: getattr(entry, name) for name in _LISTED}


def _figures(figures: dict[str, Estimate], houou: dict[str, float]) -> dict[str, FigureJson]:
    return {
        name: FigureJson(
            value=one.value, interval=list(one.interval or ()) or None, sample=one.sample, houou=houou.get(name)
        )
        for name, one in figures.items()
    }


def _gaps(gaps: Iterable[Gap]) -> list[GapJson]:
    return [GapJson(figure=gap.figure, value=gap.value, other=gap.other, errors=gap.errors) for gap in gaps]


def to_json(stats: Stats) -> StatsJson:
    report, query, counts = stats.report, stats.report.query, stats.report.counts
    answer: StatsJson = {
        "player": query.player,
        "seat": query.seat,
        "players": report.players,
        "room": query.room,
        "length": query.length,
        "games": counts["games"],
        "rounds": counts["rounds"],
        "wins": counts["wins"],
        "deal_ins": counts["deal_ins"],
        "riichi": counts["riichi"],
        "called": counts["called"],
        "tsumo": counts["tsumo"],
        "draws": counts["draws"],
        "tenpai": counts["tenpai"],
        "busted": counts["busted"],
        "detail": {name: counts[name] for name in _DETAIL},
        "places": list(report.places),
        "unfinished": counts["games"] - sum(report.places),
        "undated": report.undated,
        "figures": _figures(report.figures, report.houou),
        "stable_rank": stable_words(course, pace_of(course)) if (course := course_of(report)) else None,
        "gaps": _gaps(report.gaps),
        "streaks": report.streaks,
        "trend": {"window": report.window, "points": [asdict(point) for point in report.trend]},
        "games_by_size": {str(size): games for size, games in report.games_by_size.items()},
        "files": report.files,
        "duplicates": report.duplicates,
        "skipped": report.skipped.listed,
        "skipped_count": report.skipped.count,
        "damaged": report.damaged.listed,
    }
    if beside := report.beside:
        figures = _figures(beside.figures, report.houou)
        answer["beside"] = {"games": beside.counts["games"], "figures": figures, "gaps": _gaps(beside.gaps)}
    if stats.list_games:
        answer["list"] = list(map(_listed, report.games))
    if stats.csv:
        answer["csv"] = "".join(stats.csv())
    return answer
