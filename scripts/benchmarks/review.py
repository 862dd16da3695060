"""Reviewing one seat of a hanchan."""

import statistics
import tempfile
from collections.abc import Iterator

from mjtui.core.ladders import HANCHAN
from mjtui.logs import read_log
from mjtui.study.review import open_game, review
from scripts.benchmarks import Figure, Options, timings_ms
from scripts.terminal import Terminal, mjtui_command

GAMES, OPENINGS = 10, 5


def first_decision_seconds(source: str) -> float:
    """From Enter on the Review screen of a running app to the first move's reason."""
    with tempfile.TemporaryDirectory() as home, Terminal([*mjtui_command(), "--screen", "review"], home) as terminal:
        terminal.wait_for("Type demo")
        terminal.send(source)
        terminal.read(3)
        sent = terminal.send("\r")
        return terminal.wait_for("Behind") - sent


def run(options: Options) -> Iterator[Figure]:
    if options.logs is None:
        print("  skipped: it needs --logs")
        return
    logs = ((path, read_log(path)) for path in sorted(options.logs.resolve().rglob("*.mjlog"), reverse=True))
    whole = ((path, log) for path, log in logs if log.length == HANCHAN and log.rules.players == 4)
    games = [next(whole) for _ in range(GAMES)]
    seconds = [ms / 1000 for ms in timings_ms(lambda log: review(open_game(log, 0)), (log for _, log in games))]
    yield Figure("one seat of a hanchan", statistics.median(seconds), "s", note=f"median of {GAMES}")
    yield Figure("  at worst", max(seconds), "s", at_most=10)
    waits = [first_decision_seconds(str(path)) for path, _ in games[:OPENINGS]]
    yield Figure("first decision on screen", statistics.median(waits), "s", at_most=1)
