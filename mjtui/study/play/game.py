"""A numbered last round or whole game against the advisers, to the game's end."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from random import Random
from uuid import uuid4

from mjtui.analysis.adviser import advise
from mjtui.analysis.cancel import Stop
from mjtui.analysis.decision import Decision
from mjtui.core.chance import pick
from mjtui.core.errors import MjtuiError, quoted
from mjtui.core.game.choices import PASS, RON, Choice, open_choices
from mjtui.core.game.play import Play, dealt, play_on, shuffled, stacked
from mjtui.core.game.settlement import Standings, place_of, standings_of
from mjtui.core.game.view import TableView
from mjtui.core.numbers import MAX_TEXT, parse_whole
from mjtui.core.rules import Rules
from mjtui.core.text import folded
from mjtui.core.tiles import Tile
from mjtui.entry.position_line import line_of, read_line
from mjtui.entry.sketch import Sketch
from mjtui.entry.typed_table import view_of
from mjtui.logs.log import Log, Round
from mjtui.study.play.choices import GO_ON, advised
from mjtui.study.play.unseen import dealt_around
from mjtui.study.review.rating import Rating, ratings_of, worst_of
from mjtui.study.south4.needs import need_for
from mjtui.study.south4.situations import MAX_NUMBER, Situation, situations
from mjtui.study.south4.stakes import Stakes, stakes_by_discard

MAX_CHOICES = 5000
_STRETCH = 100
_MANGAN_HAN = 5


class GameKind(StrEnum):
    CLIMB = "climb"
    HOLD = "hold"
    ESCAPE = "escape"
    EAST = "east"
    HANCHAN = "hanchan"

    @property
    def is_whole(self) -> bool:
        """A whole game, where the others are a last round with a goal."""
        return self in (GameKind.EAST, GameKind.HANCHAN)


_sketch_of = lru_cache(maxsize=4)(read_line)
_PLACES = {GameKind.CLIMB: slice(1, None), GameKind.HOLD: slice(1), GameKind.ESCAPE: slice(-1, None)}


@dataclass(frozen=True, slots=True)
class SeededGame:
    """All that it takes to bring a game back."""

    rules: Rules
    number: int
    choices: tuple[str, ...] = ()
    replies: tuple[str, ...] = field(default=(), compare=False)
    """The advisers' moves, kept so that a stored game goes the same way after the models are refitted."""
    kind: GameKind = GameKind.CLIMB
    start: Situation | None = None
    """A real game's last round, in place of a seeded one."""
    position: str = ""
    """The line of a position to play on from, in place of the first deal."""
    attempt: str = ""
    """The same through every move of one game, so that two games on one deal keep a file each."""

    @property
    def name(self) -> str:
        """What `:play` takes to deal it again under the same rules."""
        return f"{self.number}" if self.kind is GameKind.CLIMB else f"{self.kind} {self.number}"

    @property
    def ladder(self) -> str:
        """What its position is played for, if it has one that says."""
        return _sketch_of(self.position).ladder if self.position else ""

    def typed(self, text: str, known: Mapping[str, Rules]) -> "SeededGame":
        """A new game from a kind, a number and a rule set in any order. A number alone is a climb.

        >>> from mjtui.core.rules import PRESETS, TENHOU
        >>> SeededGame(TENHOU, 1).typed("7 Hanchan", PRESETS).name
        'hanchan 7'
        """
        game, names = SeededGame(self.rules, self.number), {name for name, rules in known.items() if rules.scored}
        for word in folded(text[:MAX_TEXT]).split():
            if word in tuple(GameKind):
                game = replace(game, kind=GameKind(word))
            elif word in names:
                game = replace(game, rules=known[word])
            elif word[0].isdigit():
                game = replace(game, number=parse_whole(word, "a game's number", 1, MAX_NUMBER))
            else:
                raise MjtuiError(f"{quoted(word)} is not a number, a riichi rule set or one of {', '.join(GameKind)}")
        return game

    def as_new_attempt(self) -> "SeededGame":
        return replace(self, attempt=uuid4().hex)

    def after(self, choice: Choice) -> "SeededGame":
        return replace(self, choices=(*self.choices, str(choice)))


@dataclass(frozen=True, slots=True)
class Scene:
    """A game where it waits for the player, or at its end."""

    game: SeededGame
    situation: Situation
    earlier: tuple[Round, ...]
    play: Play
    choices: tuple[Choice, ...]
    """Empty once the game is over."""

    @property
    def view(self) -> TableView:
        return self.play.views[self.situation.seat]

    @property
    def offers_only_calls(self) -> bool:
        """Another player's tile can be called, but not won on."""
        return PASS in self.choices and RON not in self.choices

    @property
    def final_scores(self) -> tuple[int, ...] | None:
        return None if self.choices else self.play.outcome.final_scores

    @property
    def solved(self) -> bool:
        scores, situation = self.final_scores, self.situation
        return scores is not None and place_of(scores, situation.seat, self.game.rules) <= situation.goal

    @property
    def log(self) -> Log:
        """The rounds that are over, but for one that was joined midway."""
        seat, standings = self.situation.seat, self.situation.standings
        rounds = (*self.earlier, self.play.events) if self.play.over else self.earlier
        return Log(
            format=f"practice {self.game.name}",
            rules=self.game.rules,
            names=tuple("You" if other == seat else f"Adviser {other + 1}" for other in standings.seats),
            rounds=rounds[1:] if self.game.position else rounds,
            final_scores=self.final_scores,
            length="east" if standings.east_only else "hanchan",
            seat=seat,
        )


@dataclass(frozen=True, slots=True)
class Hints:
    stakes: Mapping[Tile | None, Stakes]
    decision: Decision


@dataclass(frozen=True, slots=True)
class Graded:
    """The player's latest choice, held against the advice."""

    rating: Rating


PlayStage = Scene | Graded | Hints


def play_stages(
    game: SeededGame, graded: bool = False, ladder: str | None = None, passes: bool = False, *, stop: Stop
) -> Iterator[PlayStage]:
    """For the worker. Choices that no longer replay are dropped from the scene's game.

    With `passes`, the game goes on past every offer of a call alone, and those passes are not graded.
    """
    scene = scene_of(game)
    while passes and scene.offers_only_calls:
        scene = scene_of(scene.game.after(PASS))
    yield scene
    if graded and (worst := _latest_rating(scene.game, ladder, passes=passes)):
        yield Graded(worst)
    if not scene.play.over:
        yield Hints(stakes_by_discard(scene.view), advise([scene.view], ladder)[0])


def _latest_rating(game: SeededGame, ladder: str | None, *, passes: bool) -> Rating | None:
    for made in reversed(range(len(game.choices))):
        before = scene_of(replace(game, choices=game.choices[:made]))
        choice = next(one for one in before.choices if str(one) == game.choices[made])
        if choice == GO_ON:
            break
        if not (passes and before.offers_only_calls and choice == PASS):
            return worst_of(ratings_of(advise([before.view], ladder)[0], choice))
    return None


def scene_of(game: SeededGame) -> Scene:
    # A scene is built on the one before, so a long game is reached in stretches that the stack can hold.
    for made in range(0, len(game.choices), _STRETCH):
        _scene_of(replace(game, choices=game.choices[:made]))
    return _scene_of(game)


@lru_cache(maxsize=2 * _STRETCH)
def _scene_of(game: SeededGame) -> Scene:
    if not game.choices:
        situation = situation_of(game)
        return _scene(game, situation, (), deal_for(game, situation.standings, 0), (), None)
    before = _scene_of(replace(game, choices=game.choices[:-1]))
    choice = next((one for one in before.choices if before.game.after(one) == game), None)
    if choice is None:
        return before
    situation, earlier = before.situation, before.earlier
    if choice != GO_ON:
        return _scene(game, situation, earlier, before.play, before.game.replies, choice)
    fresh = deal_for(game, before.play.outcome.following, len(earlier) + 1)
    return _scene(game, situation, (*earlier, before.play.events), fresh, before.game.replies, None)


def game_from(sketch: Sketch, number: int) -> SeededGame:
    """A whole game that goes on from that position. Raises MjtuiError if the unseen tiles cannot be dealt."""
    kind = GameKind.EAST if sketch.east_only else GameKind.HANCHAN
    game = SeededGame(sketch.rules, number, kind=kind, position=line_of(sketch))
    deal_for(game, situation_of(game).standings, 0)
    return game


def situation_of(game: SeededGame) -> Situation:
    def is_close(one: Situation) -> bool:
        """A mangan tsumo reaches the goal or, against a lead, takes it away."""
        chaser = one.standings.ranking[1] if game.kind is GameKind.HOLD else one.seat
        win = need_for(one.standings, chaser, chaser, one.goal).ordinary
        return win is not None and win.value.han <= _MANGAN_HAN

    if game.start:
        return game.start
    if game.position:
        view = view_of(_sketch_of(game.position))
        return Situation(standings_of(view), view.seat, goal=1)
    rng, rules = Random(f"drill {game.number}"), game.rules
    if game.kind.is_whole:
        standings = Standings.opening(rules, east_only=game.kind is GameKind.EAST)
        return Situation(standings, pick(rng, standings.seats), goal=1)
    return next(filter(is_close, situations(rng, rules, _PLACES[game.kind]))).under(rules)


def deal_for(game: SeededGame, standings: Standings, rounds_before: int) -> Play:
    rng = Random(f"wall {game.number} {rounds_before}")
    if game.position and not rounds_before:
        return dealt_around(view_of(_sketch_of(game.position)), rng)
    tiles = shuffled(game.rules, rng)
    if game.start and game.start.tiles and not rounds_before:
        tiles = stacked(tiles, game.start.seat, game.start.tiles[:-1], game.start.tiles[-1])
    return dealt(standings, tiles)


def _scene(
    game: SeededGame,
    situation: Situation,
    earlier: tuple[Round, ...],
    play: Play,
    replies: tuple[str, ...],
    own: Choice | None,
) -> Scene:
    """After the player's choice, advisers play until the player has another. They follow any stored replies."""
    made, waiting = list(replies), [own]

    def decide(view: TableView, choices: Sequence[Choice]) -> Choice | None:
        if view.seat == situation.seat:
            return waiting.pop() if waiting else None
        stored = game.replies[len(made) : len(made) + 1]
        choice = next((one for one in choices if str(one) in stored), None) or advised(view, choices)
        made.append(str(choice))
        return choice

    play = play_on(play, decide, first=situation.seat)
    left = open_choices(play.views[situation.seat])
    if play.over and play.outcome.goes_on:
        left = (GO_ON,)
    return Scene(replace(game, replies=tuple(made)), situation, earlier, play, left)
