"""Reading Tenhou XML against jansou's reader, and `mjtui stats` over ten times as many games."""

import gzip
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import psutil
from jansou.io.mjlog import parse_mjlog

from mjtui.logs import parse_log
from mjtui.logs.source import unpack
from scripts.benchmarks import Figure, Options

COPIES = 10
_FIRST_SCORE = re.compile(rb'(<INIT[^>]*\bten=")[0-9]+')


def run(options: Options) -> Iterator[Figure]:
    if options.logs:
        games = [unpack(path.read_bytes()) for path in sorted(options.logs.rglob("*")) if path.is_file()]
    else:
        games = [files("mjtui.logs").joinpath("demo.xml").read_bytes()] * 200
    yield from _reading(games)
    with tempfile.TemporaryDirectory() as folder:
        _write_copies(games, Path(folder))
        yield from _stats(Path(folder), len(games))


def _reading(games: Sequence[bytes]) -> Iterator[Figure]:
    """The readers take turns game by game, so that a busy machine slows both alike."""
    ours = theirs = 0.0
    for game in games:
        ours += _cpu_seconds(parse_log, game)
        theirs += _cpu_seconds(parse_mjlog, game)
    yield Figure("XML read", 1000 * ours / len(games), "ms a game", note=f"CPU time, mean of {len(games):,}")
    yield Figure("against jansou's reader", theirs / ours, "times as fast", at_least=1)


def _cpu_seconds(read: Callable[[bytes], object], game: bytes) -> float:
    started = time.process_time()
    read(game)
    return time.process_time() - started


def _write_copies(games: Sequence[bytes], folder: Path) -> None:
    """A game given twice counts once, so each copy starts on another score."""
    for copy in range(COPIES):
        (folder / str(copy)).mkdir()
        for number, game in enumerate(games):
            distinct = _FIRST_SCORE.sub(rb"\g<1>%d" % (COPIES * number + copy), game, count=1)
            (folder / str(copy) / f"{number}.mjlog").write_bytes(gzip.compress(distinct, 1))


def _stats(folder: Path, count: int) -> Iterator[Figure]:
    _, few_cpu, few_memory = _watch_stats(folder / "0", count)
    seconds, cpu, memory = _watch_stats(folder, COPIES * count)
    yield Figure(f"stats over {COPIES * count:,} games", seconds, "s", note=f"{cpu:.1f} s of CPU")
    yield Figure(f"CPU time against {count:,} games", cpu / few_cpu, "times", at_most=1.1 * COPIES)
    yield Figure("largest process", memory, "MB", at_most=200, note=f"{few_memory:.0f} MB over {count:,} games")


def _watch_stats(folder: Path, count: int) -> tuple[float, float, float]:
    """Wall time, CPU time of all its processes, and the most megabytes that any one of them held."""
    command = [sys.executable, "-m", "mjtui", "stats", str(folder), "--seat", "0", "--json"]
    started, cpu_before, peak = time.perf_counter(), _children_cpu(), 0
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                peak = max(peak, *(one.memory_info().rss for one in (parent, *parent.children(recursive=True))))
            time.sleep(0.05)
        output.seek(0)
        counted = sum(json.load(output)["games_by_size"].values())
    if counted != count:
        raise SystemExit(f"stats counted {counted:,} of {count:,} games")
    return time.perf_counter() - started, _children_cpu() - cpu_before, peak / 1e6


def _children_cpu() -> float:
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system
