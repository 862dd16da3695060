"""Seeded last rounds, whose scores come from playing out the earlier rounds by chance.

Only `Random.random` and `choices` are used: Python keeps their sequence from one version to the next.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from mjtui.core.chance import pick
from mjtui.core.errors import MjtuiError
from mjtui.core.game.settlement import Outcome, Standings, standings_at
from mjtui.core.game.values import hand_values
from mjtui.core.rules import TENHOU, TENHOU3, Rules
from mjtui.core.scoring.payments import STICK
from mjtui.core.tiles import Tile
from mjtui.logs.log import Log, deal_of

MAX_NUMBER = 999_999
_DRAW_CHANCE, _TSUMO_CHANCE, _TENPAI_CHANCE, _RIICHI_CHANCE = 0.16, 0.41, 0.44, 0.45
_LOSING_RIICHI_CHANCE = 0.1
_VALUE_WEIGHTS = {
    "1/30": 12,
    "1/40": 4,
    "2/30": 15,
    "2/40": 8,
    "2/50": 3,
    "3/30": 14,
    "3/40": 9,
    "3/50": 3,
    "4/30": 8,
    "mangan": 17,
    "haneman": 6,
    "baiman": 1,
}


@dataclass(frozen=True, slots=True)
class Situation:
    standings: Standings
    seat: int
    goal: int
    tiles: tuple[Tile, ...] = ()
    """From a replay: the seat's deal and then the indicator."""

    @classmethod
    def of(cls, standings: Standings, seat: int) -> "Situation":
        """The goal is the next place up or, for the leader, to stay there."""
        return cls(standings, seat, max(standings.place(seat) - 1, 1))

    def under(self, rules: Rules) -> "Situation":
        return replace(self, standings=replace(self.standings, rules=rules))


def situations(rng: Random, rules: Rules, places: slice = slice(1, None)) -> Iterator[Situation]:
    """Endless, for a seat among those `places`. They use Tenhou's payments, so no house rule upsets them."""
    while True:
        for standings in _deals(rng, _usual(rules)):
            if not standings.rounds_left:
                yield Situation.of(standings, pick(rng, standings.ranking[places]))


def any_round(rng: Random, rules: Rules) -> Standings:
    """Some deal of a hanchan before its last round, where the scores alone seldom decide a move."""
    earlier = [standings for standings in _deals(rng, _usual(rules)) if standings.rounds_left]
    return replace(pick(rng, earlier), rules=rules)


def last_round_of(log: Log, seat: int) -> Situation:
    """The first deal of the game's last round or, if it ended early, its last deal."""
    rounds = [deal_of(events) for events in log.rounds]
    if not rounds or not rounds[-1].scores_known:
        raise MjtuiError("the scores of this game's last round are not known")
    starts = {deal: standings_at(deal, log.rules, east_only=log.length == "east") for deal in rounds}
    deal = next((deal for deal in rounds if starts[deal].rounds_left <= 0 and deal.scores_known), rounds[-1])
    hand = deal.hands[seat]
    return replace(Situation.of(starts[deal], seat), tiles=(*hand, deal.indicator) if hand and deal.indicator else ())


def _usual(rules: Rules) -> Rules:
    usual = TENHOU3 if rules.players == 3 else TENHOU
    return replace(usual, start_points=max(rules.start_points, usual.start_points))


def _deals(rng: Random, rules: Rules) -> Iterator[Standings]:
    """Each deal of one game, up to its last round or until somebody runs out of points."""
    standings = Standings.opening(rules)
    while standings.rounds_left >= 0 and min(standings.scores) >= STICK:
        yield standings
        standings = (_drawn(rng, standings) if rng.random() < _DRAW_CHANCE else _won(rng, standings)).following


def _drawn(rng: Random, standings: Standings) -> Outcome:
    tenpai = tuple(rng.random() < _TENPAI_CHANCE for _ in standings.seats)
    for seat in standings.seats:
        if tenpai[seat] and rng.random() < _RIICHI_CHANCE:
            standings = standings.with_riichi(seat)
    return standings.after_draw(tenpai)


def _won(rng: Random, standings: Standings) -> Outcome:
    winner = pick(rng, standings.seats)
    payer = winner if rng.random() < _TSUMO_CHANCE else pick(rng, standings.opponents(winner))
    for seat in standings.opponents(winner):
        if rng.random() < _LOSING_RIICHI_CHANCE:
            standings = standings.with_riichi(seat)
    values = hand_values(standings.rules, dealer=winner == standings.dealer, tsumo=payer == winner)
    (value,) = rng.choices(values, [_VALUE_WEIGHTS.get(value.name, 0) for value in values])
    return standings.after_win(winner, payer, value.payment)
