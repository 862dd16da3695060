"""`mjtui wall`: rebuild a game's walls and check them."""

from collections.abc import Iterator
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from mjtui.cli.command import Subcommand
from mjtui.launch import Launch, OpenWall
from mjtui.logs.locate import settled_source
from mjtui.logs.rounds import MAX_ROUNDS
from mjtui.queries.request import Request
from mjtui.queries.wall import WallKeys, run, to_json, wall_request
from mjtui.render.look import Look
from mjtui.render.wall import (
    WallPen,
    check_notes,
    digest_lines,
    finding,
    folder_line,
    game_line,
    recipe,
    round_status,
    round_title,
    stage_lines,
    verdict_line,
)
from mjtui.study.wall import Verdict, WallAnswer
from mjtui.study.wall.folder import FolderCheck
from mjtui.study.wall.result import WallCheck

WIDTH = 78


def _launch(request: Request) -> Launch:
    asked = wall_request(request)
    asked = replace(
        asked, source=asked.source and settled_source(asked.source), more=tuple(map(settled_source, asked.more))
    )
    return Launch(opening=OpenWall(asked, request.whole("round", 1, MAX_ROUNDS) - 1 if "round" in request else None))


def _rounds_in_full(request: Request, check: WallCheck) -> list[int]:
    """The round that was asked for, or else all those of a seed, or else the first that differs."""
    if "round" in request and check.rounds:
        return [request.whole("round", 1, len(check.rounds)) - 1]
    if not check.from_log:
        return list(range(len(check.rounds)))
    if check.first_mismatch is not None:
        return [check.first_mismatch]
    return [0] if request.flag("stages") and check.rounds else []


def _round_text(request: Request, check: WallCheck, index: int, look: Look) -> Iterator[RenderableType]:
    wall = check.rounds[index]
    pen = WallPen(wall, look, request.flag("numbers"))
    yield Text()
    yield Text(round_title(wall), look.accent)
    if wall.layout:
        yield from pen.hands(check.names, WIDTH)
        yield Text("Live wall, in drawing order", look.muted)
        yield from pen.live(WIDTH)
        yield from pen.dead()
    if found := finding(wall, look):
        yield found
    if wall.shuffle and request.flag("stages"):
        yield Text()
        yield recipe(wall, index, look)
        yield from (Text(), *stage_lines(wall.shuffle, look, WIDTH))


def _to_text(request: Request, result: WallAnswer | FolderCheck, look: Look) -> Iterator[RenderableType]:
    if isinstance(result, FolderCheck):
        # The worst last, where a long list leaves them in view.
        yield from (*(game_line(game, look) for game in reversed(result.games)), Text(), folder_line(result, look))
        return
    check = result.check
    yield verdict_line(check, look)
    if check.from_log and any(wall.layout for wall in check.rounds):
        for number, wall in enumerate(check.rounds, 1):
            line = Text.assemble(f"{number:>3}  ", wall.name.ljust(11), round_status(wall, look))
            if wall.difference:
                line.append(f": {wall.difference.text}")
            elif wall.note:
                line.append(f" ({wall.note})")
            yield line
    for index in _rounds_in_full(request, check):
        yield from _round_text(request, check, index, look)
    notes = check_notes(result, None, look)
    if closing := [*digest_lines(result), *notes]:
        yield from (Text(), *closing)


def _exit_code(result: WallAnswer | FolderCheck) -> int:
    verdict = result.verdict if isinstance(result, FolderCheck) else result.check.verdict
    return 1 if verdict is Verdict.MISMATCH else 0


COMMAND = Subcommand(
    keys=WallKeys,
    examples=(
        "wall demo",
        "wall ~/replays",
        "wall game.mjlog --round 3",
        "wall game.mjlog --hashes saved-list.txt",
        'wall --seed "$(cat seed.txt)" --rounds 4 --stages',
    ),
    run=run,
    to_json=to_json,
    to_text=_to_text,
    exit_code=_exit_code,
    launch=_launch,
)
