"""The drills on defence, calls and riichi: positions from the adviser's games, and the player's own mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from mjtui.analysis.adviser import advise
from mjtui.analysis.cancel import Stop, new_stop
from mjtui.analysis.decision import Decision
from mjtui.analysis.plans import push_and_fold
from mjtui.core.chance import mixed
from mjtui.core.errors import MjtuiError
from mjtui.core.rules import Rules
from mjtui.study.practice.decision import MarkedDecision, Problem
from mjtui.study.practice.mistakes import Mistake, Mistakes, answer_of
from mjtui.study.practice.positions import Spot, self_play, with_a_lead
from mjtui.study.practice.topics import RightAnswer, Topic, clear_answer
from mjtui.study.review.rating import Kind, ratings_of

BALANCED_OVER = 8
"""Each run of this many seeds, from seed 1, has both of a topic's answers equally often."""
_KINDS = {Topic.CALLS: Kind.CALL, Topic.RIICHI: Kind.RIICHI}
_ADVICE_CHANGED = "the advice on it has changed"


@dataclass(frozen=True, slots=True)
class Judgement:
    """A key is a seed, the key of one of the `own` mistakes, or the `key` of a problem that a seed gave.

    A seed's position depends on the adviser, so only the last two are fit to store. Asking is slow.
    """

    rules: Rules
    topic: Topic
    own: tuple[Mistake, ...] = ()
    """Of this topic, in the order to ask them."""
    listed = None

    @property
    def name(self) -> str:
        return f"{self.topic} {self.rules.name}"

    def answer_for(self, seed: int) -> RightAnswer:
        run, at = divmod(seed - 1, BALANCED_OVER)
        rng = Random(f"answers {self.topic} {run}")
        return mixed(rng, self.topic.answers * (BALANCED_OVER // 2))[at]

    def is_own(self, key: str) -> bool:
        return any(one.key == key for one in self.own)

    def stand_ins(self, seed: int) -> list[str]:
        """Those with the seed's answer, so that a player who always errs one way still gets both answers."""
        answer = self.answer_for(seed)
        return [one.key for one in self.own if one.answer == answer]

    def ask(self, key: str) -> Problem:
        """Raises MjtuiError for a stored question that is no longer what it was."""
        if key.isdecimal():
            problem = self.search(int(key)).run(new_stop())
            assert problem  # nothing stops it
            return problem
        return self._own_problem(key) if self.is_own(key) else self._stored_problem(key)

    def mark(self, key: str, answer: str) -> MarkedDecision:
        return self.ask(key).mark(answer)

    def search(self, seed: int) -> "_Hunt":
        return _search(self.rules, seed, self.answer_for(seed))

    def _stored_problem(self, key: str) -> Problem:
        try:
            _, answer, spot = key.split(".", 2)
            view = Spot.parse(spot).view(self.rules)
        except ValueError:
            raise MjtuiError("it is no longer among your mistakes") from None
        (decision,) = advise([view], self.rules.service)
        if clear_answer(decision, self.topic) != answer:
            raise MjtuiError(_ADVICE_CHANGED)
        return _problem(decision, self.topic, key)

    def _own_problem(self, key: str) -> Problem:
        """A wrong tile against a threat stays a question of which tile to cut: the best need not be the safest."""
        mistakes = Mistakes(self.own)
        problem, answer = mistakes.ask(key), mistakes.find(key).answer
        rating = problem.rating
        if problem.mistake is None or answer_of(rating) != answer:
            raise MjtuiError(_ADVICE_CHANGED)
        pairs = {RightAnswer.PUSH: (rating.advised, rating.option), RightAnswer.FOLD: (rating.option, rating.advised)}
        return replace(problem, push_and_fold=pairs.get(RightAnswer(answer)))


@dataclass(frozen=True, slots=True)
class Lost:
    """A stored question that cannot be asked any more."""

    why: str


@dataclass(frozen=True, slots=True)
class Prepared:
    """The key that stores the question of each seed that is ready."""

    keys: dict[int, str]


def judgement_stages(
    drill: Judgement, key: str, ahead: Sequence[int], *, stop: Stop
) -> Iterator[Problem | Lost | Prepared]:
    """For the worker: the question, and then those of the seeds `ahead`, which it keeps until they are asked for."""
    keys = {}
    if not key.isdecimal():
        try:
            yield drill.ask(key)
        except MjtuiError as error:
            yield Lost(str(error))
    elif problem := drill.search(int(key)).run(stop):
        yield problem
        keys[int(key)] = str(problem.key)
        yield Prepared(dict(keys))
    for seed in ahead:
        if problem := drill.search(seed).run(stop):
            keys[seed] = str(problem.key)
            yield Prepared(dict(keys))


class _Hunt:
    """For a position with that answer. If it is stopped, it goes on later from where it was."""

    def __init__(self, rules: Rules, seed: int, answer: RightAnswer) -> None:
        self._seed, self._answer = seed, answer
        self._decisions = _candidates(rules, seed, answer)
        self._found: Problem | None = None

    def run(self, stop: Stop) -> Problem | None:
        """None if it was stopped."""
        topic = self._answer.topic
        while not (self._found or stop[0]):
            if (following := next(self._decisions, None)) is None:
                raise MjtuiError("the advisers' games under these rules give no such question")
            spot, decision = following
            if clear_answer(decision, topic) is self._answer:
                self._found = _problem(decision, topic, f"{self._seed}.{self._answer}.{spot}")
        return self._found


_search = lru_cache(maxsize=2 * BALANCED_OVER)(_Hunt)


def _candidates(rules: Rules, seed: int, answer: RightAnswer) -> Iterator[tuple[Spot, Decision]]:
    """A clear dama comes up once in some twenty rounds. A lead late in the game may make one of another tenpai."""
    for spot, decision in self_play(rules, f"{answer.topic}-{seed}"):
        yield spot, decision
        if answer is RightAnswer.DAMA and decision.view.round_wind and decision.twin_of(decision.best):
            yield from with_a_lead(rules, spot)


def _problem(decision: Decision, topic: Topic, key: str) -> Problem:
    kind = _KINDS.get(topic, Kind.DISCARD)
    rating = next(one for one in ratings_of(decision, decision.best.move) if one.kind is kind)
    pair = push_and_fold(decision) if topic is Topic.PUSH_OR_FOLD else None
    return Problem(rating, pair, asks_safest=topic is Topic.SAFEST, key=key)
