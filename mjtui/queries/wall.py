"""A game's walls, rebuilt and checked."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any, TypedDict

from mjtui.analysis.cancel import new_stop
from mjtui.core.errors import MjtuiError
from mjtui.core.tiles import WIND_LETTERS
from mjtui.logs.locate import local_path
from mjtui.logs.rounds import MAX_ROUNDS
from mjtui.queries.request import Key, Request
from mjtui.queries.result import Json, encode
from mjtui.queries.stats import sources_of
from mjtui.study.wall import RoundWall, Verdict, WallAnswer, WallRequest, wall_job
from mjtui.study.wall.folder import FolderCheck
from mjtui.study.wall.hashes import read_hash_list
from mjtui.study.wall.shuffle import looks_like_seed


class WallOptions(TypedDict, total=False):
    seed: Annotated[str, Key("a Tenhou seed, in place of a replay")]
    rounds: Annotated[int, Key("how many rounds to rebuild from a seed (default 1)")]
    players: Annotated[int, Key("3 or 4, for a seed (default 4)", ("3", "4"))]
    hashes: Annotated[str, Key("a pre-game hash list from before the game: a file, or its text", is_path=True)]
    stages: Annotated[bool, Key("explain the shuffle in five steps, then print every number")]


class WallKeys(WallOptions, total=False):
    file: Annotated[
        list[str], Key("replays, folders, zips, links or demo (default: the settings')", positional=True, is_path=True)
    ]
    round: Annotated[int, Key("print this round's tiles, counting from 1")]
    numbers: Annotated[bool, Key("print Tenhou's tile ids")]


class WallJson(TypedDict):
    verdict: str
    summary: str
    rounds: list[dict[str, Any]]
    hash: str | None
    hash_state: str | None
    seat_order: str | None
    seat_order_fits_names: bool | None
    problems: list[str]


class WallsJson(TypedDict):
    """Of several games."""

    verdict: str
    counts: dict[str, int]
    games: list[dict[str, Any]]


def wall_request(request: Request) -> WallRequest:
    if ("file" in request) == ("seed" in request) and ("seed" in request or not request.config.logs):
        raise MjtuiError("give either a file or a seed")
    seed = request.text("seed", "")
    source, *more = ("",) if "seed" in request else sources_of(request, "file")
    if looks_like_seed(source) and not local_path(source):
        source, seed = "", source
    if not source and not seed.strip():
        raise MjtuiError("the file or seed is empty")
    rounds = request.whole("rounds", 1, MAX_ROUNDS, request.whole("round", 1, MAX_ROUNDS, 1))
    hashes = read_hash_list(request.text("hashes")) if "hashes" in request else None
    return WallRequest(source, seed, rounds, request.whole("players", 3, 4, 4), hashes, tuple(more))


def run(request: Request) -> WallAnswer | FolderCheck:
    stages = wall_job(wall_request(request), stop=new_stop(), workers=request.workers)
    answer = request.awaited(stages)
    assert isinstance(answer, WallAnswer | FolderCheck)
    if isinstance(answer, WallAnswer) and answer.check.rounds:
        request.whole("round", 1, len(answer.check.rounds), 1)  # only now is it known how many there are
    return answer


def _round_json(wall: RoundWall, *, stages: bool) -> Json:
    def names(places: Sequence[int]) -> list[str]:
        return [str(wall.tiles[place]) for place in places]

    shuffle, layout, difference = wall.shuffle, wall.layout, wall.difference
    answer: Json = {
        "name": wall.name,
        "matches": wall.matches,
        "compared": len(wall.shown),
        "difference": {"index": difference.index, "text": difference.text} if difference else None,
        "note": wall.note or None,
        "wall": list(shuffle.wall) if shuffle else None,
        "dice": list(shuffle.dice) if shuffle else None,
        "digest": wall.digest,
    }
    if layout:
        answer |= {
            "hands": [names(places) for places in layout.hands],
            "draws": names(layout.live),
            "indicators": names(layout.indicators),
            "ura": names(layout.ura),
            "replacements": names(layout.replacements),
            "next": [{"wind": WIND_LETTERS[wind], "tile": str(wall.tiles[place])} for wind, place in wall.next_draws],
        }
    if shuffle and stages:
        answer["stages"] = {"key": list(shuffle.seed.key), "src": list(shuffle.outputs), "rnd": list(shuffle.numbers)}
    return answer


def to_json(request: Request, result: WallAnswer | FolderCheck) -> WallJson | WallsJson:
    if isinstance(result, FolderCheck):
        counts = {verdict: result.counts[verdict] for verdict in Verdict}
        games = (asdict(game) | {"verdict": game.verdict.value} for game in result.games)
        return encode(WallsJson, result, counts=counts, games=games)
    found = result.hash
    return encode(
        WallJson,
        result.check,
        rounds=[_round_json(wall, stages=request.flag("stages")) for wall in result.check.rounds],
        hash=found.digest if found else None,
        hash_state=found.state if found else None,
        seat_order=found.seat_order if found else None,
        seat_order_fits_names=found.order_fits_names if found else None,
    )
