"""What every benchmark area shares."""

import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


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
