"""What every drill offers, and a run through one: question, answer, and on to the next."""

from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from mjtui.analysis.search import Points
from mjtui.study.practice.record import Answered, Record

MAX_SEED = 999_999


class Marked(Protocol):
    @property
    def right(self) -> bool: ...

    @property
    def then(self) -> str | None:
        """The key of a question that follows from this answer."""


Q_co = TypeVar("Q_co", covariant=True)
M_co = TypeVar("M_co", bound=Marked, covariant=True)
M = TypeVar("M", bound=Marked)


class Drill(Protocol[Q_co, M_co]):
    """A question's key is its seed, and then the answers that led to it. It always gives the same question."""

    @property
    def name(self) -> str:
        """Names its record, and holds every option that changes a question or its mark."""

    def ask(self, key: str) -> Q_co:
        """Raises MjtuiError for a key that names no question."""

    def mark(self, key: str, answer: str, points: Points) -> M_co:
        """Raises MjtuiError for text that is no answer. `points` is for a drill that grades by the search."""


@dataclass(frozen=True)
class Run(Generic[Q_co, M_co]):
    drill: Drill[Q_co, M_co]
    seed: int
    """Of the latest new question."""
    key: str
    again: bool = False
    """The question is one that was missed, and nothing follows from it."""
    marks: tuple[M_co, ...] = ()
    """Of the questions that led here, and of this one once it is answered."""
    answered: bool = False

    @property
    def question(self) -> Q_co:
        return self.drill.ask(self.key)

    @property
    def following(self) -> str | None:
        """The key that the answer just given leads on to."""
        return self.marks[-1].then if self.answered and not self.again else None

    def answer(self, text: str, points: Points | None = None) -> tuple["Run[Q_co, M_co]", Answered]:
        return self.with_mark(self.drill.mark(self.key, text, points or {}))

    def with_mark(self: "Run[Q_co, M]", marked: M) -> tuple["Run[Q_co, M]", Answered]:
        """Answered, by an answer that is marked already."""
        return replace(self, marks=(*self.marks, marked), answered=True), Answered(
            self.drill.name, self.key, marked.right
        )

    def resumed(self, key: str) -> "Run[Q_co, M_co]":
        """At a question that follows from this one, with the answers on the way marked again, without any points."""
        seed, *answers = key.split()
        keys = [" ".join([seed, *answers[:count]]) for count in range(len(answers))]
        marks = tuple(self.drill.mark(at, answer, {}) for at, answer in zip(keys, answers, strict=True))
        return replace(self, key=key, marks=marks)

    def next(self, record: Record) -> "Run[Q_co, M_co]":
        """What follows from the answer, or else a missed question that is due, or else the next seed's.

        A question missed twice is followed by a new one, so that old ones never shut the new ones out.
        """
        if self.following:
            return replace(self, key=self.following, answered=False)
        stuck = self.again and not (self.answered and self.marks[-1].right)
        if record.due and not stuck:
            return Run(self.drill, self.seed, record.due, again=True)
        return start(self.drill, self.seed % MAX_SEED + 1)


def start(drill: Drill[Q_co, M_co], seed: int) -> Run[Q_co, M_co]:
    return Run(drill, seed, str(seed))
