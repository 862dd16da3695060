"""Undo and redo over any immutable state."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from mjtui.core.errors import MjtuiError

MAX_STEPS = 1000

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class History(Generic[T]):
    """The latest MAX_STEPS states. Undo and redo only move the cursor."""

    states: tuple[T, ...]
    cursor: int = 0

    @property
    def now(self) -> T:
        return self.states[self.cursor]

    def last_of_each(self, group: Callable[[T], Hashable]) -> list[T]:
        """The latest state of each group, up to and ending with the present one."""
        return list({group(state): state for state in self.states[: self.cursor + 1]}.values())

    def push(self, state: T) -> "History[T]":
        """Make `state` the next step, dropping any that were undone."""
        if state == self.now:
            return self
        states = (*self.states[: self.cursor + 1], state)[-MAX_STEPS:]
        return History(states, len(states) - 1)

    def amend(self, state: T) -> "History[T]":
        """Replace the present step."""
        return History((*self.states[: self.cursor], state), self.cursor)

    def undo(self) -> "History[T]":
        if not self.cursor:
            raise MjtuiError("nothing to undo")
        return History(self.states, self.cursor - 1)

    def redo(self) -> "History[T]":
        if self.cursor + 1 == len(self.states):
            raise MjtuiError("nothing to redo")
        return History(self.states, self.cursor + 1)
