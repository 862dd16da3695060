"""The games of some folders: replay files, and xz archives with one game of Tenhou XML a line."""

import lzma
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from mjtui.logs.log import Log, TenhouRound

HELD_OUT_ONE_IN = 25
_COMINGS_AND_GOINGS = re.compile(r'<BYE who="(\d)"|<UN n(\d)="[^"]*" ?/>')


def read_games(folders: Sequence[Path]) -> Iterator[bytes]:
    """In name order, one at a time."""
    paths = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    if not paths:
        raise SystemExit(f"no games in {', '.join(map(str, folders))}")
    for path in paths:
        if path.suffix == ".xz":
            with lzma.open(path) as lines:
                yield from lines
        else:
            yield path.read_bytes()


def is_held_out(game: bytes) -> bool:
    """Whole games are kept for validation, chosen by content so that every seed and script agrees."""
    return zlib.crc32(game) % HELD_OUT_ONE_IN == 0


def seats_away(log: Log) -> list[set[int]]:
    """By round, the seats that were disconnected at some time in it. The server then throws their draws."""
    markups = [wall.markup for wall in log.walls if isinstance(wall, TenhouRound)]
    if len(markups) != len(log.rounds):
        return [set() for _ in log.rounds]
    away, by_round = set[int](), []
    for markup in markups:
        by_round.append(set(away))
        for gone, back in _COMINGS_AND_GOINGS.findall(markup):
            if gone:
                away.add(int(gone))
                by_round[-1].add(int(gone))
            else:
                away.discard(int(back))
    return by_round
