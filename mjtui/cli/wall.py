"""`mjtui wall`: rebuild a game's walls and check them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text

from mjtui.cli.command import Json, Launch, Option, Request, Subcommand
from mjtui.cli.convert import FILE
from mjtui.core.errors import MjtuiError
from mjtui.core.tiles import WIND_LETTERS
from mjtui.logs.locate import local_path
from mjtui.logs.rounds import MAX_ROUNDS
from mjtui.render.look import Look
from mjtui.render.text import fit, wrap
from mjtui.render.wall import (
    WallPen,
    check_notes,
    digest_lines,
    finding,
    round_status,
    round_title,
    stage_lines,
    verdict_line,
)
from mjtui.store.paths import cache_dir
from mjtui.study.wall import RoundWall, Verdict, WallAnswer, WallRequest, examine
from mjtui.study.wall.hashes import read_hash_list
from mjtui.study.wall.shuffle import looks_like_seed

WIDTH = 78


@dataclass(frozen=True)
class _Result:
    answer: WallAnswer
    detailed: Sequence[int]
    """The rounds to print in full."""
    stages: bool
    numbers: bool


def _wall_request(request: Request) -> WallRequest:
    if ("file" in request) == ("seed" in request):
        raise MjtuiError("give either a file or a seed")
    source, seed = request.text("file", ""), request.text("seed", "")
    if looks_like_seed(source) and not local_path(source):
        source, seed = "", source
    if not source and not seed.strip():
        raise MjtuiError("the file or seed is empty")
    rounds = request.whole("rounds", 1, MAX_ROUNDS, request.whole("round", 1, MAX_ROUNDS, 1))
    hashes = read_hash_list(request.text("hashes")) if "hashes" in request else None
    return WallRequest(source, seed, rounds, request.whole("players", 3, 4, 4), hashes)


def _run(request: Request) -> _Result:
    answer, stages = examine(_wall_request(request), cache_dir()), request.flag("stages")
    check = answer.check
    detailed: Sequence[int] = range(len(check.rounds))
    if "round" in request and check.rounds:
        detailed = [request.whole("round", 1, len(check.rounds)) - 1]
    elif check.from_log:
        detailed = detailed[:stages] if check.first_mismatch is None else [check.first_mismatch]
    return _Result(answer, detailed, stages, request.flag("numbers"))


def _launch(request: Request) -> Launch:
    asked = _wall_request(request)
    opening = (f"players {asked.players}", f"seed {asked.seed}") if asked.seed else (f"open {asked.source}",)
    return Launch("wall", (*opening, *(f"{key} {request.value(key)}" for key in ("hashes", "round") if key in request)))


def _round_json(wall: RoundWall, *, stages: bool) -> Json:
    def names(places: Sequence[int]) -> list[str]:
        return [str(wall.tiles[place]) for place in places]

    shuffle, layout, difference = wall.shuffle, wall.layout, wall.difference
    answer: Json = {
        "name": wall.name,
        "matches": wall.matches,
        "compared": len(wall.shown),
        "difference": difference and {"index": difference.index, "text": difference.text},
        "note": wall.note or None,
        "wall": shuffle and shuffle.wall,
        "dice": shuffle and shuffle.dice,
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
        answer["stages"] = {"key": shuffle.seed.key, "src": shuffle.outputs, "rnd": shuffle.numbers}
    return answer


def _to_json(result: _Result) -> Json:
    check, found = result.answer.check, result.answer.hash
    return {
        "verdict": check.verdict.value,
        "summary": check.summary,
        "rounds": [_round_json(wall, stages=result.stages) for wall in check.rounds],
        "hash": found and found.digest,
        "hash_state": found and found.state,
        "seat_order": found and found.seat_order,
        "seat_order_fits_names": found and found.order_fits_names,
        "problems": check.problems,
    }


def _round_text(wall: RoundWall, result: _Result, look: Look) -> Iterator[Text]:
    pen = WallPen(wall, look, result.numbers)
    yield Text()
    yield Text(round_title(wall), look.accent)
    if wall.layout:
        yield from pen.hands(result.answer.check.names, WIDTH)
        yield Text("Live wall, in drawing order", look.muted)
        yield from pen.live(WIDTH)
        yield from pen.dead()
    if found := finding(wall, look):
        yield from wrap(found, WIDTH)
    if wall.shuffle and result.stages:
        yield Text()
        yield from stage_lines(wall.shuffle, look, WIDTH)


def _to_text(result: _Result, look: Look) -> Iterator[Text]:
    check = result.answer.check
    yield from wrap(verdict_line(check, look), WIDTH)
    if check.from_log and any(wall.layout for wall in check.rounds):
        for number, wall in enumerate(check.rounds, 1):
            detail = f": {wall.difference.text}" if wall.difference else f" ({wall.note})" * bool(wall.note)
            yield Text.assemble(f"{number:>3}  ", fit(wall.name, 11), round_status(wall, look), detail)
    for index in result.detailed:
        yield from _round_text(check.rounds[index], result, look)
    notes = [line for text in check_notes(result.answer, None, look) for line in wrap(text, WIDTH)]
    if closing := [*digest_lines(result.answer), *notes]:
        yield from (Text(), *closing)


COMMAND = Subcommand(
    options=(
        FILE,
        Option("seed", "a Tenhou seed, in place of a replay"),
        Option("rounds", "how many rounds to rebuild from a seed (default 1)"),
        Option("players", "3 or 4, for a seed (default 4)", choices=("3", "4")),
        Option("hashes", "a pre-game hash list, saved before playing", is_path=True),
        Option("round", "print this round's tiles, counting from 1"),
        Option("numbers", "print Tenhou's tile ids", takes="nothing"),
        Option("stages", "print the key, generator output, hashed numbers and shuffle", takes="nothing"),
    ),
    examples=(
        "wall demo",
        "wall game.mjlog --round 3",
        "wall game.mjlog --hashes saved-list.txt",
        'wall --seed "$(cat seed.txt)" --rounds 4 --stages',
    ),
    run=_run,
    to_json=_to_json,
    to_text=_to_text,
    exit_code=lambda result: int(result.answer.check.verdict is Verdict.MISMATCH),
    launch=_launch,
)
