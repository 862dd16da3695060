"""Every way that a round can end, settled by the rules, and the mean over them for each choice.

A row of figures holds the chance to win, the chance to deal in, the points, and the chance of each final place.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from mjtui.analysis.choices.situation import Situation
from mjtui.analysis.models.network import Network, load
from mjtui.analysis.models.snapshot import Array
from mjtui.analysis.outcome.features import OutcomeInputs, outcome_inputs
from mjtui.analysis.outcome.model import ABORTED, DRAWN, MODEL, PAYER, PLACES, WINNER, Forecast, forecast
from mjtui.analysis.outcome.placement import places_after
from mjtui.analysis.outcome.sizes import SIZES, base_of, spread
from mjtui.core.game.settlement import Outcome, Standings
from mjtui.core.hand import source_of
from mjtui.core.scoring.payments import payment

WIN, DEAL_IN, POINTS, FIRST = range(4)
FIGURES = FIRST + PLACES

_WINS = len(WINNER) * len(SIZES)
_READY = np.array(list(product((False, True), repeat=PLACES)))
_RESULTS = _WINS + len(_READY) + 1
_OWN_WIN = np.arange(_RESULTS) < PLACES * len(SIZES)
_DEAL_INS = np.flatnonzero((PAYER == 0) & (WINNER > 0))
_TURN_PASSES = 0.95
"""A generous guess at the chance that none of the others wins between two draws of the seat."""


def chances(
    now: Situation, slots: Array, declares: Array, latest: Array, net: Network | None = None
) -> tuple[OutcomeInputs, Array]:
    """What the network saw; and by table and slot the chance of each result, without and with a new riichi stick.

    The danger model says whether the discard itself deals in. The network only has to tell what follows if not.
    """
    shown = outcome_inputs(now, slots, declares, latest)
    ahead = forecast(net or load(MODEL), OutcomeInputs(*(part.reshape(slots.size, -1) for part in shown)))
    # The network is shown what a ron pays, which for four concealed triplets says nothing of a tsumo.
    ahead.sizes[now.choices["tsumo_yakuman"][now.rows, slots].ravel(), 0, 1] = SIZES[-1] == SIZES
    stick = np.where(declares.reshape(-1, 1), 1, np.where(_OWN_WIN, ahead.stick[:, :1], ahead.stick[:, 1:]))
    later = (_results(ahead)[:, None] * np.stack([1 - stick, stick], axis=1)).reshape(*slots.shape, 2, _RESULTS)

    rons, prices, fed = (
        now.at_each_seat(one)[now.rows, slots] for one in (now.danger.deal_in, now.danger.points, now.danger.liable)
    )
    passes = (1 - rons - fed).prod(2, keepdims=True)
    at_once = rons[..., None] * spread(base_of(prices, now.tables["seats"]["wind"][:, None, 1:] == 0))
    at_once[..., -1] += fed  # the largest size is a yakuman
    at_once *= ((1 - passes) / np.maximum((rons + fed).sum(2, keepdims=True), 1e-12))[..., None]
    later *= passes[..., None]
    for index, ending in enumerate(_DEAL_INS):
        later[..., 0, ending * len(SIZES) : (ending + 1) * len(SIZES)] += at_once[..., index, :]
    return shown, _wins_bounded(later, now, slots, shown.possible[..., 0] > 0)


def _wins_bounded(results: Array, now: Situation, slots: Array, may_ron: Array) -> Array:
    """Two kinds of hand are too rare to have been learnt. A wait with no tile left wins only by changing, so it is
    never given a live one's chance; and a riichi that cannot ron has to draw its tile."""
    tenpai, live = now.shanten[now.rows, slots] == 0, now.live[now.rows, slots]
    if may_ron.all() and not (tenpai & (live == 0)).any():
        return results
    wins = results[..., _OWN_WIN].sum((2, 3))
    bound = np.where(may_ron, wins, np.minimum(wins, _drawn_in_time(now, live)))
    most = np.where(tenpai & (live > 0), bound, np.inf).min(1, keepdims=True) / 2
    bound = np.where(tenpai & (live == 0), np.minimum(bound, most), bound)
    scales = (one[..., None, None] for one in (bound / (wins + 1e-12), (1 - bound) / (1 - wins)))
    scaled: Array = results * np.where(_OWN_WIN, *scales)
    return scaled


def _drawn_in_time(now: Situation, live: Array) -> Array:
    """The chance of drawing one of so many tiles before the round ends."""
    hit = live / np.maximum(now.tables["unseen"].sum(1, keepdims=True), live + 1)
    draws = (now.tables["round"]["wall"] / now.tables["round"]["players"])[:, None]
    goes_on = _TURN_PASSES * (1 - hit)
    chance: Array = _TURN_PASSES * hit * (1 - goes_on**draws) / (1 - goes_on)
    return chance


@lru_cache(maxsize=32)
def settled(standings: Standings, seat: int) -> Array:
    """The figures of each result, with the score before it as part of the points."""
    rules, players = standings.rules, len(standings.scores)
    seats = {source_of(seat, other, players): other for other in standings.opponents(seat)} | {0: seat}
    paid = {
        (dealer, tsumo): [payment(base, rules, dealer=dealer, tsumo=tsumo) for base in SIZES.tolist()]
        for dealer, tsumo in product((False, True), repeat=2)
    }
    outcomes = {}
    for winner, payer in product(seats, repeat=2):
        for size, one in enumerate(paid[seats[winner] == standings.dealer, winner == payer]):
            row = (winner * PLACES + payer) * len(SIZES) + size
            outcomes[row] = standings.after_win(seats[winner], seats[payer], one)
    by_seat = sorted(seats, key=seats.__getitem__)
    for index, ready in enumerate(_READY[:, by_seat].tolist()):
        outcomes[_WINS + index] = standings.after_draw(tuple(ready))
    outcomes[_RESULTS - 1] = aborted(standings)
    figures = np.zeros((_RESULTS, FIGURES))
    figures[list(outcomes)] = figures_of(list(outcomes.values()), seat)
    figures[:, WIN], figures[:_WINS, DEAL_IN] = _OWN_WIN, np.repeat((PAYER == 0) & (WINNER > 0), len(SIZES))
    return figures


def aborted(standings: Standings) -> Outcome:
    return Outcome(standings, standings.scores, dealer_stays=True, aborted=True)


def figures_of(outcomes: Sequence[Outcome], seat: int) -> Array:
    figures = np.zeros((len(outcomes), FIGURES))
    figures[:, POINTS], figures[:, FIRST:] = [one.scores[seat] for one in outcomes], places_after(outcomes, seat)
    return figures


def mean_figures(results: Array, standings: Standings, seat: int) -> Array:
    """From `chances`, with the score after the round as the points."""
    both = np.concatenate([settled(standings, seat), settled(standings.with_riichi(seat), seat)])
    results = results.reshape(*results.shape[:-2], -1).astype(float)
    figures: Array = results @ both / results.sum(-1, keepdims=True)
    return figures


def _results(ahead: Forecast) -> Array:
    wins = ahead.endings[:, :DRAWN, None] * ahead.sizes[:, WINNER, (WINNER == PAYER).astype(int)]
    draws = np.where(_READY, ahead.tenpai[:, None], 1 - ahead.tenpai[:, None]).prod(2) * ahead.endings[:, DRAWN, None]
    return np.concatenate([wins.reshape(len(wins), -1), draws, ahead.endings[:, ABORTED:]], axis=1)
