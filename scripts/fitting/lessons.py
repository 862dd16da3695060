"""A batch of samples as the network's inputs and answers, and the loss between them."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from mjtui.analysis.model.arrays import KIND, Array, bits, one_hot
from mjtui.analysis.model.encoder import encode_moves
from mjtui.analysis.model.layers import Network, Tensor
from mjtui.analysis.model.network import (
    ABORTED,
    DISTANCES,
    DRAWN,
    ENDINGS,
    TYPICAL_POINTS,
    OutcomeInputs,
    PolicyInputs,
    distance_logits,
    forecast,
    place_logits,
    policy_logits,
    read_opponents,
    read_waits,
)
from mjtui.analysis.model.ponds import Signs, encode_ponds
from mjtui.analysis.model.sizes import SIZES
from mjtui.analysis.model.snapshot import PLACES, Verb
from mjtui.analysis.model.standings import encode_standings
from mjtui.core.tiles import WHITE
from scripts.fitting.compiled import compiled_slopes
from scripts.fitting.hiding import hide, partial_entries
from scripts.fitting.samples import NOBODY, PRICE_STEP

BATCH = 256
PARTIAL_SHARE = 0.14
"""Of the samples, those shown with less than the whole table entered."""
_WAITS_SHARE = 0.25
"""Of the opponents, those whose waits are learnt: the tenpai ones first, and then those who are near."""
_OWN_SIZE_WEIGHT = 3


class TableLesson(NamedTuple):
    """All but the policy's part, so that its shapes are the same for any number of moves."""

    overall: Tensor
    distance: Tensor
    """One-hot, and all zeros where there is nothing to learn."""
    signs: Signs
    shanten: Tensor
    contents: Tensor
    prices: Tensor
    outcome: OutcomeInputs
    ending: Tensor
    size: Tensor
    """By winner, ron or tsumo, and size."""
    tenpai: Tensor
    stick: Tensor
    standings: Tensor
    place: Tensor


class PolicyLesson(NamedTuple):
    shown: PolicyInputs
    played: Tensor
    """By move. Where several are set, the choice between them is not learnt."""


def lessons(net: Network, samples: Array, starts: Array, rng: np.random.Generator) -> tuple[PolicyLesson, TableLesson]:
    """`net` reads the opponents, whose danger is an input of the rest. `samples` must be in random order."""
    rows, moves, partial = np.arange(len(samples)), samples["moves"], int(PARTIAL_SHARE * len(samples))
    tables, prices, played = samples["table"].take(rows), _ron_prices(samples), moves[rows, samples["played"]]
    declined = ((moves["verb"] == Verb.RIICHI) & (moves["discard"] == tables["round"]["drawn"][:, None])).any(1)
    tables[:partial] = hide(tables[:partial], partial_entries(partial, rng), rng)
    ponds, signs = encode_ponds(tables)
    shown = encode_moves(tables, moves, ponds, read_opponents(net, tables, signs), compiled_slopes)

    # A hand that could have declared a turn ago mostly stays dama, which says nothing new of whether it should.
    same_tile = (moves["discard"] == played["discard"][:, None]) & (
        moves["red_discard"] == played["red_discard"][:, None]
    )
    is_discard = np.isin(moves["verb"], (Verb.CUT, Verb.RIICHI))
    chosen = one_hot(samples["played"], moves.shape[1]) | (declined[:, None] & same_tile & is_discard)

    them, hidden = tables["seats"][:, 1:], samples["hidden"]
    distance = np.minimum(hidden["shanten"], DISTANCES - 1)
    priority = them["present"] * (rng.random(them.shape) + np.array([2, 0.5, 0.3, 0.25])[distance])
    some = np.unravel_index(np.argsort(-priority, axis=None)[: int(_WAITS_SHARE * them.size)], them.shape)
    hand = hidden["hand"][some]

    counted = ~samples["won_on"] & ~np.isin(played["verb"], (Verb.CHI, Verb.PON, Verb.WIN, Verb.ABORT))
    return PolicyLesson(shown.policy, chosen), TableLesson(
        signs.overall,
        one_hot(distance, DISTANCES) & (them["present"] & ~them["riichi"])[..., None],
        Signs(*(part[some] for part in signs)),
        distance[some],
        np.stack([hand > 0, hand > 1, bits(hidden["accepts"][some])], axis=-1),
        prices[some],
        OutcomeInputs(*(part[rows, samples["played"]] for part in shown.outcome)),
        *_ending(samples["ending"], counted),
        encode_standings(starts["standings"], starts["seat"]),
        starts["place"].astype(np.int32),
    )


def is_rare(samples: Array) -> Array:
    """Positions that matter more than their number would teach. Only what the player could see decides.

    They offer an abort, a dead wait, a game-ending win short of first place, riichi in the last round, or a tile that
    makes its thrower liable.
    """
    tables, moves = samples["table"], samples["moves"]
    live = np.where(tables["unseen"] > 0, 1 << KIND, 0).sum(1)
    by_move = (
        (moves["verb"] == Verb.ABORT)
        | ((moves["verb"] == Verb.CUT) & (moves["shanten"] == 0) & (moves["accepts"] & live[:, None] == 0))
        | (moves["ends_game"] & (moves["place"] > 1))
        | ((moves["verb"] == Verb.RIICHI) & (tables["round"]["left"] == 0)[:, None])
    )
    melds = tables["melds"][:, 1:]
    two_dragons = (((melds["verb"] > 0) & (melds["low"] >= WHITE)).sum(2) == 2).any(1)
    rare: Array = (by_move.any(1) & ~tables["seats"]["riichi"][:, 0]) | (two_dragons & tables["hand"][:, WHITE:].any(1))
    return rare


def _ron_prices(samples: Array) -> Array:
    """By sample, opponent and kind: what a ron would really cost, or 0 where none is open."""
    hidden = samples["hidden"]
    furiten = hidden["accepts"] & samples["table"]["seats"]["safe"][:, 1:] != 0
    return hidden["prices"] * ~furiten[..., None] * np.float32(PRICE_STEP)


def _ending(ending: Array, counted: Array) -> tuple[Array, Array, Array, Array]:
    winner, payer = ending["winner"].astype(int), ending["payer"]
    index = np.where(winner == NOBODY, np.where(ending["aborted"], ABORTED, DRAWN), winner * PLACES + payer)
    size = np.zeros((len(ending), PLACES, 2, len(SIZES)), np.float32)
    size[np.arange(len(ending)), winner, (winner == payer).astype(int), ending["size"]] = counted & (winner != NOBODY)
    ended = (one_hot(index, ENDINGS) & counted[:, None]).astype(np.float32)
    return ended, size, np.ascontiguousarray(ending["tenpai"]), np.ascontiguousarray(ending["stick"])


def policy_loss(net: Network, lesson: PolicyLesson) -> Tensor:
    logits = policy_logits(net, lesson.shown)
    return (jax.nn.logsumexp(logits, axis=1) - jax.nn.logsumexp(jnp.where(lesson.played, logits, -1e4), axis=1)).mean()


def table_loss(net: Network, lesson: TableLesson) -> Tensor:
    """The parts share no weights, so nothing turns on how they are weighed."""
    places = optax.softmax_cross_entropy_with_integer_labels(place_logits(net, lesson.standings), lesson.place).mean()
    return _distance_loss(net, lesson) + _waits_loss(net, lesson) + _outcome_loss(net, lesson) + places


def _distance_loss(net: Network, lesson: TableLesson) -> Tensor:
    logits, distance = distance_logits(net, lesson.overall), lesson.distance.astype(jnp.float32)
    ready = optax.sigmoid_binary_cross_entropy(logits[..., 0] - jax.nn.logsumexp(logits[..., 1:], -1), distance[..., 0])
    return (ready * distance.sum(-1) + 0.5 * optax.softmax_cross_entropy(logits, distance)).mean()


def _waits_loss(net: Network, lesson: TableLesson) -> Tensor:
    waits, wins = read_waits(net, lesson.signs), lesson.prices > 0
    on_waits = _log_loss(waits.wins, wins) * (lesson.shanten == 0)[:, None]
    # The gamma deviance makes the estimate a mean, where a squared log error would make it a median.
    price = (waits.log_points + lesson.prices / TYPICAL_POINTS * jnp.exp(-waits.log_points)) * wins
    contents = optax.sigmoid_binary_cross_entropy(waits.contents, lesson.contents)
    wanted = contents[..., 2] * (lesson.shanten <= 1)[:, None]
    return (on_waits + 0.3 * price + contents[..., :2].sum(-1) + wanted).sum(1).mean() / 20


def _outcome_loss(net: Network, lesson: TableLesson) -> Tensor:
    ahead, ending = forecast(net, lesson.outcome), lesson.ending
    counted, won = ending.sum(1), ending[:, :PLACES].sum(1)
    ended = -(ending * jnp.log(ahead.endings + 1e-7)).sum(1)
    own = _log_loss(ahead.endings[:, :PLACES].sum(1), won > 0) * counted
    by_winner = -(lesson.size * jnp.log(ahead.sizes + 1e-7)).sum((2, 3))
    sized = (by_winner.sum(1) + (_OWN_SIZE_WEIGHT - 1) * by_winner[:, 0]) / 2
    may_declare = lesson.outcome.certainties[:, 2] * counted
    declared = _log_loss(jnp.where(won > 0, ahead.stick[:, 0], ahead.stick[:, 1]), lesson.stick) * may_declare
    ready = _log_loss(ahead.tenpai, lesson.tenpai).sum(1) * ending[:, DRAWN]
    return (ended + own + sized + (declared + ready) / 2).mean()


def _log_loss(chances: Tensor, happened: Tensor) -> Tensor:
    return -jnp.log(jnp.where(happened, chances, 1 - chances) + 1e-6)
