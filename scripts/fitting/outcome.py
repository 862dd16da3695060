"""Fitting the outcome network, and the riichi network that shares its inputs."""

from functools import partial
from typing import NamedTuple

import jax.numpy as jnp
import numpy as np
import optax

from mjtui.analysis.advice.model import riichi_logits
from mjtui.analysis.models.network import Network, Tensor, sigmoid
from mjtui.analysis.models.snapshot import Array, one_hot
from mjtui.analysis.outcome.features import OutcomeInputs
from mjtui.analysis.outcome.model import ABORTED, DRAWN, ENDINGS, PLACES, forecast, forecast_alone
from mjtui.analysis.outcome.sizes import SIZES
from scripts.fitting.fates import NOBODY
from scripts.fitting.samples import Samples
from scripts.fitting.training import Batch, Parameters, fit, in_chunks, log_loss, shuffled, together

MEMBERS = 3
EPOCHS = (0.7, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3)
"""Of each network in turn. The last ones are the members."""
TEACHERS = 3
BATCH, DECAY = 1024, 0.3
RIICHI_EPOCHS, RIICHI_BATCH = 12, 256
TRUST = 0.65
"""The share of a moment's target that is the forecast at the seat's next moment, and not what came of that."""
PARTS = (*OutcomeInputs._fields, "fate", "held_out", "complete")
_SIZE_WEIGHTS = np.array([1.5, 0.5, 0.5, 0.5], np.float32)
"""By winner. A choice changes the size of the own win, and hardly those of the others."""


def joined(*parts: Samples) -> Samples:
    return {name: np.concatenate([part[name] for part in parts]) for name in PARTS}


class Fared(NamedTuple):
    """How a round went on, as chances of the whole, so that what happened and what was forecast can be averaged."""

    endings: Tensor
    sizes: Tensor
    """By winner, ron or tsumo, and size."""
    tenpai: Tensor
    """By seat: a draw, with that seat in tenpai."""
    stick: Tensor
    """The own riichi with the own win, and without it."""


def loss(net: Network, batch: Batch) -> Tensor:
    shown, fared = OutcomeInputs(*batch[: -len(Fared._fields)]), Fared(*batch[-len(Fared._fields) :])
    ahead, wins = forecast_alone(net, shown), fared.endings[:, :PLACES].sum(1)
    ended = -(fared.endings * jnp.log(ahead.endings + 1e-7)).sum(1)
    own = _log_loss(ahead.endings[:, :PLACES].sum(1), wins, 1)
    sized = -(fared.sizes * jnp.log(ahead.sizes + 1e-7)).sum((2, 3)) @ _SIZE_WEIGHTS
    declared = _log_loss(ahead.stick, fared.stick, jnp.stack([wins, 1 - wins], axis=1)).sum(1) * shown.possible[:, 2]
    ready = _log_loss(ahead.tenpai, fared.tenpai, fared.endings[:, DRAWN, None]).sum(1)
    return (ended + own + sized + 0.5 * (declared + ready)).mean()


def fit_outcome(shown: Samples) -> Parameters:
    """A first network learns from how each round ended. Each later one learns from that and from the forecasts of the
    ones before it a turn on, which leaves out much of the luck that lies between a choice and the end."""
    fate = shown["fate"]
    rows = np.flatnonzero(~shown["held_out"] & fate["known"] & ~fate["at_once"])
    print(f"outcome: {len(rows):,} samples", flush=True)
    inputs, happened = OutcomeInputs(*(shown[name] for name in OutcomeInputs._fields)), _happened(fate)
    targets, fitted = happened, list[Parameters]()
    for seed, epochs in enumerate(EPOCHS):
        if fitted:
            teacher = Network(together(fitted[-TEACHERS:]))
            said = in_chunks(partial(_foreseen, teacher, inputs), np.arange(len(fate)), np.float16)
            targets = _looking_ahead(shown, happened, Fared(*said))
        batches, steps = shuffled([*inputs, *targets], rows, BATCH, seed), int(epochs * len(rows) / BATCH) + 1
        fitted.append(fit(loss, batches, steps, rate=0.004, decay=DECAY, seed=seed))
    return together(fitted[-MEMBERS:])


def _happened(fate: Array) -> Fared:
    no_win = np.where(fate["aborted"], ABORTED, DRAWN)
    ending = np.where(fate["winner"] == NOBODY, no_win, fate["winner"] * PLACES + fate["payer"])
    how = one_hot(fate["winner"], PLACES)[..., None] & one_hot(fate["winner"] == fate["payer"], 2)[:, None]
    parts = (
        one_hot(ending, ENDINGS),
        how[..., None] & one_hot(fate["size"], len(SIZES))[:, None, None],
        fate["tenpai"] & (ending == DRAWN)[:, None],
        fate["stick"][:, None] & one_hot(fate["winner"] != 0, 2),
    )
    return Fared(*(part.astype(np.float16) for part in parts))


def _foreseen(net: Network, inputs: OutcomeInputs, rows: Array) -> Fared:
    shown = OutcomeInputs(*(part[rows].astype(np.float32) for part in inputs))
    ahead = forecast(net, shown)
    by_payer = ahead.endings[:, :DRAWN].reshape(-1, PLACES, PLACES)
    wins, tsumo = by_payer.sum(2), by_payer.diagonal(axis1=1, axis2=2)
    stick = np.where(shown.figures[:, -1:] > 0, 1, ahead.stick)
    return Fared(
        ahead.endings,
        ahead.sizes * np.stack([wins - tsumo, tsumo], axis=2)[..., None],
        ahead.tenpai * ahead.endings[:, DRAWN, None],
        stick * np.stack([wins[:, 0], 1 - wins[:, 0]], axis=1),
    )


def _looking_ahead(shown: Samples, happened: Fared, said: Fared) -> Fared:
    """TD(lambda) returns. Each moment looks to the seat's next one that was shown whole."""
    fate, whole = shown["fate"], np.flatnonzero(shown["complete"])
    moments = _moments(fate)
    whole = whole[np.argsort(moments[whole])]
    later = whole[np.searchsorted(moments[whole], moments, side="right") % len(whole)]
    waiting = (fate["hand"] == fate["hand"][later]) & ~fate["at_once"][later]
    targets = Fared(*(part.copy() for part in happened))
    while len(now := np.flatnonzero(waiting & ~waiting[later])):
        for target, forecasts in zip(targets, said, strict=True):
            target[now] = TRUST * forecasts[later[now]].astype(np.float32) + (1 - TRUST) * target[later[now]]
        waiting[now] = False
    return targets


def _moments(fate: Array) -> Array:
    """A number for each moment, in order within a seat's round."""
    numbers: Array = fate["hand"] * 1024 + fate["event"]
    return numbers


def first_chances(shown: Samples, *, held_out: bool) -> Array:
    """The discards that allowed riichi, but for those of a hand that had let it go the turn before."""
    fate = shown["fate"]
    order = np.lexsort((fate["event"], fate["hand"]))
    order = order[shown["complete"][order]]
    again = (fate["hand"][order[1:]] == fate["hand"][order[:-1]]) & shown["may_riichi"][order[:-1]]
    moment = _moments(fate)
    stale = np.isin(moment, moment[order[1:][again]])
    return np.flatnonzero(shown["may_riichi"] & ~stale & (shown["held_out"] == held_out))


def fit_riichi(shown: Samples) -> Parameters:
    def riichi_loss(net: Network, batch: Batch) -> Tensor:
        return optax.sigmoid_binary_cross_entropy(riichi_logits(net, batch[0]), batch[1]).mean()

    rows = first_chances(shown, held_out=False)
    print(f"riichi: {len(rows):,} samples", flush=True)
    arrays, steps = [shown["figures"][rows], shown["declared"][rows]], RIICHI_EPOCHS * len(rows) // RIICHI_BATCH + 1
    batches = (shuffled(arrays, np.arange(len(rows)), RIICHI_BATCH, seed) for seed in range(MEMBERS))
    return together(fit(riichi_loss, one, steps, rate=0.005, decay=0.8, seed=seed) for seed, one in enumerate(batches))


def report_riichi(net: Network, shown: Samples) -> None:
    rows = first_chances(shown, held_out=True)
    figures, declared = shown["figures"][rows].astype(np.float32), shown["declared"][rows]
    chance = sigmoid(net.mean(lambda member: (riichi_logits(member, figures),))[0])
    print(
        f"of {len(rows):,} first chances to riichi {((chance > 0.5) == declared).mean():.1%} agree,"
        f" always-riichi {declared.mean():.1%}; log loss {log_loss(chance, declared):.4f}"
    )


def _log_loss(chance: Tensor, happened: Tensor, out_of: Tensor) -> Tensor:
    chance = jnp.clip(chance, 1e-6, 1 - 1e-6)
    return -(happened * jnp.log(chance) + (out_of - happened) * jnp.log1p(-chance))
