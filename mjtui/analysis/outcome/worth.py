"""From rows of figures to what they are worth to one seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mjtui.analysis.models.snapshot import Array, played_for
from mjtui.analysis.outcome.endings import DEAL_IN, FIRST, POINTS, WIN, aborted, figures_of, mean_figures
from mjtui.analysis.outcome.result import Expected, Goal
from mjtui.core.game.moves import Winning
from mjtui.core.game.settlement import Outcome, Standings
from mjtui.core.game.view import TableView
from mjtui.core.scoring.payments import STICK, Payment, base_points, payment

URA_CHANCES = (0.68, 0.24, 0.06, 0.02)
"""Of no ura dora, one, two and three."""
_ALWAYS_IN_DOUBT = 0.035
"""Of the stake. Where the places are all but settled, what is left of worth is rare events, which are roughly known."""


def in_doubt(goal: Goal, figures: Array) -> Array:
    """The standard deviation of what the final place will pay. The errors of worth grow and shrink with it."""
    pays = np.array(goal.by_place)
    places = figures[..., FIRST : FIRST + len(pays)]
    variance = (places * (pays - (places @ pays)[..., None]) ** 2).sum(-1)
    doubt: Array = np.sqrt(variance) + _ALWAYS_IN_DOUBT * goal.stake
    return doubt


def ron_ends_first(view: TableView, points: int) -> bool:
    """A ron of that price off anyone would end the game with the seat in first place."""
    standings = played_for(view)
    outcomes = (standings.after_win(view.seat, payer, Payment(points, ron=points)) for payer in view.opponents)
    return points > 0 and all(one.place(view.seat) == 1 and not one.goes_on for one in outcomes)


@dataclass(frozen=True)
class Valuer:
    view: TableView
    goal: Goal

    @cached_property
    def standings(self) -> Standings:
        return played_for(self.view)

    def of_results(self, results: Array) -> Array:
        return mean_figures(results, self.standings, self.view.seat)

    def of_abort(self) -> Array:
        figures: Array = figures_of([aborted(self.standings)], self.view.seat)[0]
        return figures

    def of_win(self, win: Winning) -> Array:
        outcomes = self.after_win(win)
        figures: Array = np.average(figures_of(outcomes, self.view.seat), 0, URA_CHANCES[: len(outcomes)])
        figures[WIN] = 1
        return figures

    def after_win(self, win: Winning) -> Sequence[Outcome]:
        """As it stands and, in riichi, with each number of ura dora."""
        view, score, payments = self.view, win.score, [win.score.payment]
        if view.me.riichi and not score.yakuman:
            how = {"dealer": view.seat == view.dealer, "tsumo": win.conditions.tsumo}
            bases = (base_points(score.han + ura, score.fu, view.rules) for ura in range(1, len(URA_CHANCES)))
            payments += [payment(base, view.rules, **how) for base in bases]
        return [self.standings.after_win(view.seat, win.payer, paid) for paid in payments]

    def worth(self, figures: Array) -> Array:
        """Later rounds are taken to leave the mean score as it is."""
        places, above = figures[..., FIRST : FIRST + len(self.goal.by_place)], figures[..., POINTS] - self._start
        worth: Array = places @ self.goal.by_place + self.goal.per_thousand * above / 1000
        return worth

    def share(self, figures: Array, beside: Array) -> Array:
        """The worth as a share of what is in doubt after the choice `beside` it."""
        return self.worth(figures) / in_doubt(self.goal, beside)

    def expected(self, figures: Array) -> Expected:
        me, row = self.view.me, figures.tolist()
        at_deal = me.score + STICK * (me.riichi and not me.declaring)
        places = tuple(row[FIRST : FIRST + len(self.goal.by_place)])
        return Expected(row[WIN], row[DEAL_IN], row[POINTS] - at_deal, places, float(self.worth(figures)))

    @property
    def _start(self) -> int:
        return self.view.rules.start_points
