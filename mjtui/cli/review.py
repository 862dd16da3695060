"""`mjtui review`: one seat's decisions in a replay or a folder of them, rated."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rich.console import RenderableType

from mjtui.cli.command import Subcommand
from mjtui.launch import Launch, OpenReview, OpenStats
from mjtui.logs.locate import settled_source
from mjtui.queries import library, review
from mjtui.queries.request import Request
from mjtui.queries.stats import sources_of
from mjtui.render.library import library_lines
from mjtui.render.look import Look
from mjtui.render.review import report_lines
from mjtui.study.review import Review
from mjtui.study.review.library import LibraryReview


def _one_file(request: Request) -> Request:
    return replace(request, values={**request.values, "file": sources_of(request, "file")[0]})


def _run(request: Request) -> Review | LibraryReview:
    return library.run(request) if library.is_library(request) else review.run(_one_file(request))


def _to_json(request: Request, found: Review | LibraryReview) -> Mapping[str, object]:
    return review.to_json(found) if isinstance(found, Review) else library.to_json(found)


def _to_text(request: Request, found: Review | LibraryReview, look: Look) -> Iterable[RenderableType]:
    return report_lines(found, look) if isinstance(found, Review) else library_lines(found, look)


def _launch(request: Request) -> Launch:
    sources = tuple(map(settled_source, sources_of(request, "file")))
    if library.is_library(request):
        return Launch(opening=OpenStats(sources, library.library_query(request), review=True))
    seat = review.open_seat(_one_file(request))[1] if "player" in request or "seat" in request else None
    return Launch(opening=OpenReview(sources[0], seat))


COMMAND = Subcommand(
    keys=review.ReviewKeys,
    examples=(
        "review demo --seat 0",
        "review game.mjlog --player NAME > report.txt",
        "review ~/replays --last 50 --open",
    ),
    run=_run,
    to_json=_to_json,
    to_text=_to_text,
    launch=_launch,
)
