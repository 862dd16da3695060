"""What a round's result makes of a game: the scores, who deals next, whether it is over, and the places."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from mjtui.core.game.events import Deal, Event, NoWin, RiichiStick, Win
from mjtui.core.game.view import TableView
from mjtui.core.rules import Rules
from mjtui.core.scoring.payments import STICK, Payment, noten_deltas, win_deltas
from mjtui.core.tiles import WIND_NAMES, Tile


class Ending(StrEnum):
    OVER = "over"
    BUST = "bust"
    """Over because a score is below zero."""
    REPEAT = "repeat"
    """The dealer deals again."""
    NEXT = "next"
    EXTENSION = "extension"
    """It would be over, but nobody has the target score, so the deal passes on."""


@dataclass(frozen=True, slots=True)
class Standings:
    """A game before a round's result. Seats count from the game's first dealer."""

    rules: Rules
    scores: tuple[int, ...]
    dealer: int
    honba: int = 0
    sticks: int = 0
    round_wind: int = 1
    east_only: bool = False
    known: bool = True
    """False at a live table while `scores` are only the last ones known."""

    @classmethod
    def opening(cls, rules: Rules, *, east_only: bool = False) -> "Standings":
        return cls(rules, (rules.start_points,) * rules.players, 0, round_wind=0, east_only=east_only)

    @property
    def seats(self) -> range:
        return range(len(self.scores))

    @property
    def rounds_left(self) -> int:
        """Dealers to come after this one: 0 in the last round, and less in the extension."""
        return (2 - self.east_only - self.round_wind) * len(self.scores) - self.dealer - 1

    @property
    def ranking(self) -> list[int]:
        return sorted(self.seats, key=lambda seat: -self.scores[seat])

    def place(self, seat: int) -> int:
        return place_of(self.scores, seat, self.rules)

    def wind_name(self, seat: int) -> str:
        return WIND_NAMES[(seat - self.dealer) % len(self.scores)]

    def opponents(self, seat: int) -> list[int]:
        """From East on."""
        return sorted(set(self.seats) - {seat}, key=lambda other: (other - self.dealer) % len(self.scores))

    def deal(self, indicator: Tile | None, hands: tuple[tuple[Tile, ...] | None, ...]) -> Deal:
        return Deal(self.round_wind, self.dealer, self.honba, self.sticks, self.scores, indicator, hands, self.known)

    def can_riichi(self, seat: int) -> bool:
        return self.scores[seat] >= STICK or self.rules.riichi_without_points

    def with_riichi(self, seat: int) -> "Standings":
        scores = tuple(score - STICK * (other == seat) for other, score in enumerate(self.scores))
        return replace(self, scores=scores, sticks=self.sticks + 1)

    def after_win(self, winner: int, payer: int, paid: Payment) -> "Outcome":
        """`payer` is the winner on a tsumo."""
        deltas = win_deltas(
            paid, self.rules, winner=winner, payer=payer, dealer=self.dealer, honba=self.honba, sticks=self.sticks
        )
        return Outcome(self, summed(self.scores, deltas), winner == self.dealer, won=True)

    def after_draw(self, tenpai: tuple[bool, ...]) -> "Outcome":
        return Outcome(self, summed(self.scores, noten_deltas(tenpai, self.rules)), tenpai[self.dealer])

    def after(self, results: Sequence[Win | NoWin]) -> "Outcome":
        """One NoWin, or a Win for each winner."""
        scores, last = summed(self.scores, *(result.deltas for result in results)), results[-1]
        if isinstance(last, Win):
            return Outcome(self, scores, any(getattr(one, "seat", None) == self.dealer for one in results), won=True)
        ready = last.tenpai[self.dealer] if last.tenpai else last.deltas[self.dealer] > 0
        return Outcome(self, scores, ready or last.reason.aborts, aborted=last.reason.aborts)

    @property
    def surplus(self) -> int:
        """What the scores and sticks come to, beyond the points that the game began with."""
        return sum(self.scores) + self.sticks * STICK - len(self.scores) * self.rules.start_points

    @property
    def warnings(self) -> list[str]:
        """Why these scores cannot come from a game under these rules."""
        found = []
        if self.surplus:
            due = len(self.scores) * self.rules.start_points
            counted = "scores and sticks" if self.sticks else "scores"
            stick = ": is a riichi stick missing?" if -self.surplus in (STICK, 2 * STICK, 3 * STICK) else ""
            found.append(f"the {counted} add up to {due + self.surplus:,}, not {due:,}{stick}")
        if self.rules.busting and min(self.scores) < 0:
            found.append(f"a score below zero would have ended a {self.rules.title} game")
        return found


@dataclass(frozen=True, slots=True)
class Outcome:
    before: Standings
    """With the round's riichi sticks paid."""
    scores: tuple[int, ...]
    """Just after the payment. Sticks that stay on the table are in nobody's score."""
    dealer_stays: bool
    won: bool = False
    aborted: bool = False

    @property
    def rules(self) -> Rules:
        return self.before.rules

    @property
    def ending(self) -> Ending:
        rules, left = self.rules, self.before.rounds_left
        if rules.busting and min(self.scores) < 0:
            return Ending.BUST
        reached = max(self.scores) >= rules.extension_target
        if self.dealer_stays:
            may_end = left <= 0 and reached and rules.leading_dealer_ends and not self.aborted
            return Ending.OVER if may_end and self.place(self.before.dealer) == 1 else Ending.REPEAT
        if left > 0:
            return Ending.NEXT
        return Ending.OVER if reached or left <= -rules.players else Ending.EXTENSION

    @property
    def goes_on(self) -> bool:
        return self.ending not in (Ending.OVER, Ending.BUST)

    @property
    def following(self) -> Standings:
        """The next round, if there is one."""
        now = self.before
        passed, dealer = divmod(now.dealer + (not self.dealer_stays), len(now.scores))
        honba = 0 if self.won and not self.dealer_stays else now.honba + 1
        sticks = 0 if self.won else now.sticks
        wind = (now.round_wind + passed) % 4
        return Standings(now.rules, self.scores, dealer, honba, sticks, wind, now.east_only, now.known)

    @property
    def final_scores(self) -> tuple[int, ...]:
        """If the game ends here. Leaders who share first place split the sticks, in whole hundreds."""
        leaders = [seat for seat, place in enumerate(final_places(self.scores, self.rules)) if place == 1]
        left, scores = self.following.sticks * STICK * self.rules.sticks_to_first, list(self.scores)
        for hundred in range(left // 100):
            scores[leaders[hundred % len(leaders)]] += 100
        return tuple(scores)

    def place(self, seat: int) -> int:
        return place_of(self.scores, seat, self.rules)

    def shares(self, seat: int) -> bool:
        """The seat is tied, under rules that split the places."""
        return self.rules.ties_shared and self.scores.count(self.scores[seat]) > 1


def place_of(scores: Sequence[int], seat: int, rules: Rules) -> int:
    """The place that a seat has to itself. A tie goes to the earlier seat or, where it is shared, to neither.

    >>> from mjtui.core.rules import TENHOU, WRC2025
    >>> [place_of((30000, 30000, 20000, 20000), 0, rules) for rules in (TENHOU, WRC2025)]
    [1, 2]
    """
    own = scores[seat]
    return sum(
        score > own or (score == own and (other <= seat or rules.ties_shared)) for other, score in enumerate(scores)
    )


def final_places(scores: Sequence[int], rules: Rules) -> tuple[int, ...]:
    """As a result sheet has them: seats that share a tie all get its better place."""
    tied = [rules.ties_shared * (scores.count(score) - 1) for score in scores]
    return tuple(place_of(scores, seat, rules) - others for seat, others in enumerate(tied))


def final_points(scores: Sequence[int], rules: Rules) -> tuple[float, ...]:
    """Each seat's result in thousands, with uma and oka. Seats that share a tie split their places' bonuses.

    >>> from mjtui.core.rules import TENHOU
    >>> final_points((41200, 28800, 21000, 9000), TENHOU)
    (51.2, 8.8, -19.0, -41.0)
    """
    middle = [rules.uma_second, -rules.uma_second] if rules.players == 4 else [0]
    bonuses, places = [rules.uma_first + rules.oka, *middle, -rules.uma_first], final_places(scores, rules)
    stake = rules.start_points + rules.oka / rules.players
    shares = [sum(bonuses[place - 1 :][: places.count(place)]) / places.count(place) for place in places]
    return tuple(round((score - stake + share) / 1000, 1) for score, share in zip(scores, shares, strict=True))


def standings_of(view: TableView) -> Standings:
    scores = tuple(player.score for player in view.players)
    return Standings(view.rules, scores, view.dealer, view.honba, view.sticks, view.round_wind, view.east_only)


def standings_at(deal: Deal, rules: Rules, *, east_only: bool = False) -> Standings:
    return Standings(rules, deal.scores, deal.dealer, deal.honba, deal.sticks, deal.round_wind, east_only)


def settle(events: Sequence[Event], rules: Rules, *, east_only: bool = False) -> Outcome:
    """The outcome of a round, given from its Deal to its result."""
    assert isinstance(events[0], Deal)
    standings = standings_at(events[0], rules, east_only=east_only)
    for event in events:
        if type(event) is RiichiStick:
            standings = standings.with_riichi(event.seat)
    return standings.after([event for event in events[-rules.players :] if isinstance(event, Win | NoWin)])


def summed(*columns: Sequence[int]) -> tuple[int, ...]:
    """Scores and changes of score, added seat by seat."""
    return tuple(map(sum, zip(*columns, strict=True)))
