"""One player's decisions over many games, rated."""

from dataclasses import asdict

from mjtui.analysis.cancel import new_stop
from mjtui.logs.locate import is_one_game, settled_source, single_game
from mjtui.queries.moment import read_ladder
from mjtui.queries.request import Request, keys_of
from mjtui.queries.result import Json
from mjtui.queries.stats import WhichGamesKeys, query_of, sources_of
from mjtui.store.paths import cache_dir
from mjtui.study.review import Grade
from mjtui.study.review.library import Case, LibraryReview, library_job
from mjtui.study.review.rating import summed
from mjtui.study.stats.query import Query

_OF_MANY = tuple(keys_of(WhichGamesKeys))


def is_library(request: Request) -> bool:
    """Whether a review is of many games: those of a folder, of several files or of the settings."""
    if "file" not in request:
        return bool(request.config.logs)
    sources = sources_of(request, "file")
    if sources[1:] or any(name in request for name in _OF_MANY):
        return True
    return not is_one_game(settled_source(sources[0])) and single_game(sources[0]) is None


def library_query(request: Request) -> Query:
    return query_of(request, ("player", "seat", *_OF_MANY))


def run(request: Request) -> LibraryReview:
    asked = sources_of(request, "file"), cache_dir(), library_query(request), read_ladder(request)
    found = request.awaited(library_job(*asked, stop=new_stop(), workers=request.workers))
    assert isinstance(found, LibraryReview)
    return found


def _case_json(case: Case) -> Json:
    slip = {name: getattr(case.slip, name) for name in ("round", "turn", "played", "best", "habit", "worth_lost")}
    return {"source": case.game.source, "seat": case.game.seat, **slip, "grade": Grade(case.slip.grade).word}


def to_json(found: LibraryReview) -> Json:
    return {
        **{name: getattr(found.query, name) for name in ("player", "seat", *_OF_MANY)},
        "ladders": list(map(str, found.standings)),
        "agreement": found.agreement,
        "worth_lost": summed(game.worth_lost for game in found.games),
        "games": [game._asdict() for game in found.games],
        "summary": {area.value: asdict(loss) for area, loss in found.areas.items()},
        "habits": {habit.value: asdict(loss) for habit, loss in found.habits.items()},
        "costliest": list(map(_case_json, found.costliest())),
        "skipped": found.skipped.listed,
        "damaged": found.damaged.listed,
    }
