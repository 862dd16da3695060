"""What every benchmark area shares."""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from mjtui.core.game.apply import replay
from mjtui.core.game.view import TableView
from mjtui.logs import read_log
from mjtui.logs.locate import DEMO, open_log

T = TypeVar("T")
_GAMES = 4


@dataclass(frozen=True)
class Options:
    logs: Path | None
    """A folder of real Tenhou logs. Without one, an area uses what it can make itself, or says what it skipped."""


@dataclass(frozen=True)
class Figure:
    """One measurement. `at_most` and `at_least` are its target."""

    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    note: str = ""

    def __str__(self) -> str:
        target = ""
        if self.at_most is not None:
            target = f"  [{'ok' if self.value <= self.at_most else 'MISSED'}: at most {self.at_most:g}]"
        if self.at_least is not None:
            target = f"  [{'ok' if self.value >= self.at_least else 'MISSED'}: at least {self.at_least:g}]"
        return f"{self.name}: {self.value:,.2f} {self.unit}{f' ({self.note})' if self.note else ''}{target}"


def timings_ms(function: Callable[[T], object], inputs: Iterable[T]) -> list[float]:
    """The wall time of one call on each input."""
    timings = []
    for argument in inputs:
        started = time.perf_counter()
        function(argument)
        timings.append((time.perf_counter() - started) * 1000)
    return timings


def median_ms(function: Callable[[T], object], inputs: Iterable[T]) -> float:
    return statistics.median(timings_ms(function, inputs))


def positions(logs: Path | None) -> Iterator[TableView]:
    """The first seat's views in a few four-player games of the folder, or in the demo game."""
    paths = sorted(path for path in logs.rglob("*") if "gm-00a9" in path.name)[-_GAMES:] if logs else []
    for log in map(read_log, paths) if paths else [open_log(DEMO)]:
        yield from replay(log.events, 0, log.rules)
