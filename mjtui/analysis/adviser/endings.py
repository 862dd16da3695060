"""Every way that a round can end: its chance after a move, and what the rules make of it.

A row of figures holds the chances to win and to deal in, the score after the round, and each final place's chance.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from mjtui.analysis.model.arrays import Array
from mjtui.analysis.model.layers import Network, softmax
from mjtui.analysis.model.network import ABORTED, DRAWN, PAYER, WINNER, Forecast, place_logits
from mjtui.analysis.model.sizes import SIZES, URA_CHANCES, spread
from mjtui.analysis.model.snapshot import PLACES
from mjtui.analysis.model.standings import encode_standings, standings_records
from mjtui.core.game.moves import Winning
from mjtui.core.game.settlement import Outcome, Standings, final_places
from mjtui.core.hand import source_of
from mjtui.core.rules import Rules
from mjtui.core.scoring.payments import Payment, base_points, noten_deltas, payment, win_deltas

WIN, DEAL_IN, SCORE, FIRST = range(4)
FIGURES = FIRST + PLACES

_WINS = len(WINNER) * len(SIZES)
_READY = np.array(list(product((False, True), repeat=PLACES)))
RESULTS = _WINS + len(_READY) + 1
"""Each win in each size, then each way of being tenpai at a draw, and last an abort."""
_OWN_WIN = np.arange(RESULTS) < PLACES * len(SIZES)
_DEAL_INS = np.flatnonzero((PAYER == 0) & (WINNER > 0))
_AT_ONCE = (_DEAL_INS[:, None] * len(SIZES) + np.arange(len(SIZES))).ravel()


def chances(ahead: Forecast, declares: Array, rons: Array, bases: Array, fed: Array) -> Array:
    """By move, the chance of each result without a new riichi stick and then with one.

    By move and opponent, `rons` is the chance that the discard itself deals in, `bases` the mean size of that, and
    `fed` the chance of paying later for a yakuman that it is called for. The forecast tells what follows otherwise.
    """
    wins = ahead.endings[:, :DRAWN, None] * ahead.sizes[:, WINNER, (WINNER == PAYER).astype(int)]
    draws = np.where(_READY, ahead.tenpai[:, None], 1 - ahead.tenpai[:, None]).prod(2) * ahead.endings[:, DRAWN, None]
    passes = (1 - rons - fed).prod(1, keepdims=True)
    later = np.concatenate([wins.reshape(len(wins), -1), draws, ahead.endings[:, ABORTED:]], axis=1) * passes
    stick = np.where(declares[:, None], 1, np.where(_OWN_WIN, ahead.stick[:, :1], ahead.stick[:, 1:]))
    both = np.concatenate([later * (1 - stick), later * stick], axis=1)

    at_once = rons[..., None] * spread(bases)
    at_once[..., -1] += fed  # the largest size is a yakuman
    at_once *= ((1 - passes) / np.maximum((rons + fed).sum(1, keepdims=True), 1e-12))[..., None]
    both[:, _AT_ONCE] += at_once.reshape(len(both), -1)
    return both


def mean_figures(net: Network, results: Array, standings: Standings, seat: int) -> Array:
    """By move, from its `chances`."""
    results = results.astype(float)
    mean: Array = results @ settled(net, standings, seat) / results.sum(1, keepdims=True)
    return mean


def figures_of_win(net: Network, standings: Standings, seat: int, win: Winning, *, in_riichi: bool) -> Array:
    """In riichi, the mean over the usual numbers of ura dora."""
    score, payments = win.score, [win.score.payment]
    if in_riichi and not score.yakuman:
        bases = (base_points(score.han + ura, score.fu, standings.rules) for ura in range(1, len(URA_CHANCES)))
        dealer, tsumo = seat == standings.dealer, win.conditions.tsumo
        payments += [payment(base, standings.rules, dealer=dealer, tsumo=tsumo) for base in bases]
    outcomes = [standings.after_win(seat, win.payer, paid) for paid in payments]
    figures: Array = np.average(figures_after(net, outcomes, seat), 0, URA_CHANCES[: len(outcomes)])
    figures[WIN] = 1
    return figures


def figures_after(net: Network, outcomes: Sequence[Outcome], seat: int) -> Array:
    """The score and the places after each outcome of one round."""
    return _figures(net, outcomes, np.arange(len(outcomes)), np.array([one.scores for one in outcomes]), seat)


@lru_cache(maxsize=64)
def settled(net: Network, standings: Standings, seat: int) -> Array:
    """The figures of each result without a new riichi stick, and then with one. Those of an empty seat are zeros."""
    both, likes, scores = (standings, standings.with_riichi(seat)), [], []
    for one in both:
        results, deltas, kinds = _results(one.rules, one.dealer, seat, one.honba, one.sticks)
        scores.append(one.scores + deltas)
        # Who deals next turns only on these, so a few outcomes stand for all.
        likes += [Outcome(one, one.scores, stays, won) for won, stays in product((False, True), repeat=2)]
        likes.append(Outcome(one, one.scores, dealer_stays=True, aborted=True))
    figures = np.zeros((len(both), RESULTS, FIGURES))
    found = _figures(net, likes, np.append(kinds, kinds + len(likes) // 2), np.concatenate(scores), seat)
    figures[:, results] = found.reshape(len(both), -1, FIGURES)
    figures[..., WIN], figures[:, _AT_ONCE, DEAL_IN] = _OWN_WIN, 1
    return figures.reshape(-1, FIGURES)


def _figures(net: Network, likes: Sequence[Outcome], kinds: Array, scores: Array, seat: int) -> Array:
    """Each row of `scores` ends the round as `likes[kind]` does. Places are exact where the game is over."""
    following = standings_records([one.following for one in likes]).take(kinds)
    following["scores"][:, : scores.shape[1]] = scores
    figures = np.zeros((len(scores), FIGURES))
    figures[:, SCORE] = scores[:, seat]
    figures[:, FIRST:] = softmax(place_logits(net, encode_standings(following, np.full(len(scores), seat))))
    before = likes[0].before
    may_end = np.flatnonzero((scores.min(1) < 0) | (before.rounds_left <= 0))
    for rows in _alike(may_end, kinds, scores, before.rules):
        like = likes[kinds[rows[0]]]
        outcome = Outcome(like.before, tuple(scores[rows[0]].tolist()), like.dealer_stays, like.won, like.aborted)
        if not outcome.goes_on:
            last = outcome.place(seat)
            first = final_places(outcome.scores, outcome.rules)[seat] if outcome.shares(seat) else last
            figures[rows, FIRST:] = [(first <= place <= last) / (last - first + 1) for place in range(1, PLACES + 1)]
    return figures


def _alike(rows: Array, kinds: Array, scores: Array, rules: Rules) -> Iterable[list[int]]:
    """The rows in groups that end the game alike, since asking the rules about each is slow.

    Those of a group are of one kind, and their scores stand in the same order among themselves, zero and the target.
    """
    marks = np.concatenate([scores[rows], np.full((len(rows), 2), (0, rules.extension_target))], axis=1)
    orders = np.column_stack([kinds[rows], (marks[:, :, None] > marks[:, None]).sum(2)])
    groups = defaultdict(list)
    for row, order in zip(rows.tolist(), orders.tolist(), strict=True):
        groups[tuple(order)].append(row)
    return groups.values()


@lru_cache(maxsize=512)
def _results(rules: Rules, dealer: int, seat: int, honba: int, sticks: int) -> tuple[Array, Array, Array]:
    """For each result that can happen: its index, the changes of score, and its kind as `settled` counts them."""
    results, deltas, winners, payers, kinds = _plain_results(rules, dealer, seat)
    counters = np.zeros((PLACES + 1, PLACES + 1, rules.players), int)  # the last of each stands for nobody
    for winner, payer in product(range(rules.players), repeat=2):
        counters[winner, payer] = win_deltas(
            Payment(0), rules, winner=winner, payer=payer, dealer=dealer, honba=honba, sticks=sticks
        )
    return results, deltas + counters[winners, payers], kinds


@lru_cache(maxsize=64)
def _plain_results(rules: Rules, dealer: int, seat: int) -> tuple[Array, ...]:
    """As `_results` before honba and sticks, with each one's winner and payer, or -1."""
    seats = {source_of(seat, other, rules.players): other for other in range(rules.players)}
    rows = []
    for (place, winner), (paying_place, payer) in product(seats.items(), repeat=2):
        first, kind = (place * PLACES + paying_place) * len(SIZES), 2 + (winner == dealer)
        for size, base in enumerate(SIZES.tolist()):
            paid = payment(base, rules, dealer=winner == dealer, tsumo=winner == payer)
            deltas = win_deltas(paid, rules, winner=winner, payer=payer, dealer=dealer)
            rows.append((first + size, deltas, winner, payer, kind))
    for index, ready in enumerate(_READY[:, sorted(seats, key=seats.__getitem__)].tolist()):
        rows.append((_WINS + index, noten_deltas(tuple(ready), rules), -1, -1, int(ready[dealer])))
    rows.append((RESULTS - 1, (0,) * rules.players, -1, -1, 4))
    return tuple(map(np.array, zip(*rows, strict=True)))
