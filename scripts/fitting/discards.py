"""Fitting and measuring the discard network."""

from collections.abc import Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import jax.numpy as jnp
import numpy as np
import optax

from mjtui.analysis.advice.features import FAMILIES, choice_families, hand_families
from mjtui.analysis.advice.model import (
    FULL_SIZE,
    DiscardInputs,
    Size,
    choice_logits,
    discard_inputs,
    discard_logits,
    read_choices,
)
from mjtui.analysis.choices.situation import Situation
from mjtui.analysis.danger.model import estimate
from mjtui.analysis.models.network import Network, Tensor, softmax
from mjtui.analysis.models.snapshot import Array
from mjtui.analysis.outcome.features import OutcomeInputs, outcome_inputs
from scripts.fitting.hiding import Entry, hide, random_entries
from scripts.fitting.samples import Samples, cached, stored
from scripts.fitting.training import Batch, Parameters, fit, in_chunks, log_loss, shuffled, together

MEMBERS = 4
EPOCHS = 7
BATCH = 1024
SHOWN_AGAIN = 0.15
HORIZONS = (1, 2, 5)
"""The fit also learns which tiles go in the next turns, which says more of a hand than one discard does."""
_SIZES = (10, 12, 14)
"""A batch is drawn in parts by the number of choices, so that little of it is padding."""
_PARTS = (*DiscardInputs._fields, "played", "fates")
_BY_CHOICE = ("choices", "kinds", "legal", "fates")
_STEP = 1 / 256
"""Parameters are rounded to this, which halves the file and changes 1 first choice in 500."""
_NOT_OPEN = -1
_FATE_HEAD = "fate.head"
_CACHE_FOLDER = "discards"


def situation(samples: Samples, rows: Array, danger: Network, entries: Array) -> Situation:
    rng = np.random.default_rng(rows[0])
    tables = hide(samples["table"][rows], entries, rng.integers(1, 4, len(rows)), rng)
    return Situation(tables, samples["choices"][rows], estimate(tables, danger))


def load_inputs(samples: Samples, danger: Network, cache: Path) -> Samples:
    """Every decision with the whole table entered, then some of the training ones again with less of it."""

    def make() -> Samples:
        held_out, rng = np.array(samples["label"]["held_out"]), np.random.default_rng(0)
        again = np.flatnonzero(~held_out & (rng.random(len(held_out)) < SHOWN_AGAIN))
        rows = np.concatenate([np.arange(len(held_out)), again])
        entries = np.concatenate([np.full(len(held_out), Entry.EVERYTHING), random_entries(len(again), 0, rng)])
        label, played = samples["label"][rows], played_slots(samples, rows)

        def compute(some: Array) -> Batch:
            now = situation(samples, rows[some], danger, entries[some])
            left = outcome_inputs(now, played[some, None], label["riichi"][some, None], np.zeros_like(some))
            return [*discard_inputs(now), *(part[:, 0] for part in left)]

        choices, hand, kinds, legal, *left = in_chunks(compute, np.arange(len(rows)), np.float16)
        parts = (choices, hand, kinds.astype(np.int8), legal > 0, played, _fates(samples)[rows])
        return dict(zip((*_PARTS, *OutcomeInputs._fields), (*parts, *left), strict=True)) | {
            "held_out": held_out[rows],
            "complete": entries == Entry.EVERYTHING,
            "four": samples["table"]["round"]["players"][rows] == 4,
            "fate": samples["fate"][rows],
            "may_riichi": samples["choices"]["may_riichi"][rows, played],
            "declared": label["riichi"],
        }

    return cached(cache / _CACHE_FOLDER, make)


def _fates(samples: Samples) -> Array:
    """By decision, choice and horizon: whether that kind went within so many more discards, where the round tells."""
    hands, thrown, kinds = samples["fate"]["hand"], samples["label"]["kind"], samples["choices"]["kind"]
    order = np.argsort(hands, kind="stable")
    gone, fates = kinds[order] == thrown[order, None], np.empty((*kinds.shape, len(HORIZONS)), np.int8)
    for ahead in range(1, max(HORIZONS) + 1):
        later = np.roll(order, -ahead)
        known = (hands[later] == hands[order])[:, None]
        gone |= known & (kinds[order] == thrown[later, None])
        if ahead in HORIZONS:
            fates[order, :, HORIZONS.index(ahead)] = np.where(known, gone, _NOT_OPEN)
    return fates


def played_slots(samples: Samples, rows: Array) -> Array:
    kinds, legal = samples["choices"]["kind"][rows], samples["choices"]["legal"][rows]
    played: Array = (legal & (kinds == samples["label"]["kind"][rows, None])).argmax(1).astype(np.int32)
    return played


def loss(net: Network, batch: Batch, size: Size = FULL_SIZE, masks: Batch = (1, 1), foresight: float = 0.3) -> Tensor:
    losses = []
    for start in range(0, len(batch), len(_PARTS)):
        choices, hand, kinds, legal, played, fates = batch[start : start + len(_PARTS)]
        rows = read_choices(net, DiscardInputs(choices * masks[0], hand * masks[1], kinds, legal), size)
        logits = choice_logits(net, rows, legal)
        foreseen = optax.sigmoid_binary_cross_entropy(net.dense(_FATE_HEAD, rows, len(HORIZONS)), fates == 1)
        losses.append(
            optax.softmax_cross_entropy_with_integer_labels(logits, played)
            + foresight * (foreseen * (fates != _NOT_OPEN) * legal[..., None]).sum((1, 2)) / len(HORIZONS)
        )
    return jnp.concatenate(losses).mean()


def batches(shown: Samples, seed: int = 0) -> Iterator[Batch]:
    groups = np.where(_trained_on(shown), np.searchsorted(_SIZES, shown["legal"].sum(1)), -1)
    streams = []
    for group, size in enumerate(_SIZES):
        arrays = [shown[part][:, :size] if part in _BY_CHOICE else shown[part] for part in _PARTS]
        share = (groups == group).sum() / (groups >= 0).sum()
        streams.append(shuffled(arrays, np.flatnonzero(groups == group), round(BATCH * share), seed))
    return ([array for part in parts for array in part] for parts in zip(*streams, strict=True))


def fit_discards(cache: Path, epochs: float, jobs: int) -> Parameters:
    """Every member, on the inputs that `load_inputs` left in `cache`."""
    with get_context("spawn").Pool(jobs) as pool:
        return together(pool.map(partial(_fit_member, cache, epochs), range(MEMBERS), chunksize=1))


def _fit_member(cache: Path, epochs: float, seed: int) -> Parameters:
    shown = stored(cache / _CACHE_FOLDER)
    count = _trained_on(shown).sum()
    print(f"discards, member {seed}: {count:,} samples", flush=True)
    steps = int(epochs * count / BATCH) + 1
    fitted = fit(loss, batches(shown, seed), steps, rate=0.007, decay=0.15, seed=seed)
    return {name: np.round(one / _STEP) * _STEP for name, one in fitted.items() if not name.startswith(_FATE_HEAD)}


def _trained_on(shown: Samples) -> Array:
    rows: Array = ~shown["held_out"] & (shown["legal"].sum(1) > 1)
    return rows


def compare_families(shown: Samples, samples: Samples, danger: Network) -> None:
    """Fit a small network for one pass, with one more family each time."""
    size, first = Size(64, 1), np.arange(1)
    one = situation(samples, first, danger, first)
    widths = [[block.shape[-1] for block in families(one)] for families in (choice_families, hand_families)]
    rows = np.flatnonzero(shown["held_out"] & shown["four"] & (shown["legal"].sum(1) > 1))
    for last, family in enumerate(FAMILIES):
        masks = [(np.repeat(np.arange(len(FAMILIES)), each) <= last).astype(np.float32) for each in widths]
        steps = (~shown["held_out"]).sum() // BATCH + 1
        net = Network(fit(partial(loss, size=size, masks=masks), batches(shown), steps, rate=0.012, decay=0.05))
        print(f"with {family}: the played tile is first in {agreement(net, shown, rows, size, masks):.1%}", flush=True)


def agreement(net: Network, shown: Samples, rows: Array, size: Size, masks: Batch) -> float:
    def first(some: Array) -> Batch:
        choices, hand, kinds, legal = (shown[part][some] for part in DiscardInputs._fields)
        read = read_choices(net, DiscardInputs(choices * masks[0], hand * masks[1], kinds, legal), size)
        return [choice_logits(net, read, legal).argmax(1) == shown["played"][some]]

    return float(in_chunks(first, rows)[0].mean())


def report(net: Network, danger: Network, samples: Samples) -> None:
    players = samples["table"]["round"]["players"]
    free = ~samples["table"]["seats"]["riichi"][:, 0]
    for count in np.unique(players)[::-1]:
        rows = np.flatnonzero(samples["label"]["held_out"] & (players == count) & free)
        for entry in (Entry.EVERYTHING, Entry.FOLLOWED_FROM_RIICHI, Entry.RIICHI_PONDS):
            print(f"{count} players, {entry.name.lower()}: {_measure(net, danger, samples, rows, entry)}", flush=True)


def _measure(net: Network, danger: Network, samples: Samples, rows: Array, entry: Entry) -> str:
    def run(some: Array) -> Batch:
        now = situation(samples, some, danger, np.full(len(some), entry))
        return discard_logits(net, discard_inputs(now)), np.where(now.fastest, now.live, -1).argmax(1)

    logits, widest = in_chunks(run, rows)
    played, index = played_slots(samples, rows), np.arange(len(rows))
    place = (logits > logits[index, played][:, None]).sum(1)
    weight = softmax(logits)[index, played]
    return (
        f"of {len(rows):,} discards the played tile is first in {(place == 0).mean():.1%},"
        f" in the top three in {(place < 3).mean():.1%}, the widest in {(widest == played).mean():.1%};"
        f" log loss {log_loss(weight, weight > -1):.4f}, weight under 2% in {(weight < 0.02).mean():.2%}"
    )
