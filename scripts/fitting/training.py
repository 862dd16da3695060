"""Fitting the network with JAX and Optax, a share of the samples at a time, with a checkpoint after each.

One round's ending and one hand's wait recur in many samples, so all but the policy could be learnt by heart. The whole
network therefore sees the samples once, and the policy then goes on alone.
"""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from mjtui.analysis.model.arrays import Array
from mjtui.analysis.model.layers import FORMAT, Network, Tensor, load
from scripts.fitting.lessons import BATCH, PolicyLesson, TableLesson, is_rare, lessons, policy_loss, table_loss
from scripts.fitting.samples import WIDTHS, count_stored, load_samples, load_starts

Parameters = dict[str, Tensor]

SHARES = 48
"""One pass over the samples is taken in so many shares, which is what bounds the memory."""
RATE = 0.003
DECAY = {"policy": 0.04, "other": 0.12}
RARE_REPEATS = 4
_WARM_UP = 0.02
_SLICES = 4


class Stage(NamedTuple):
    name: str
    uses: tuple[str, ...]
    """The sets of samples that it takes one pass over."""
    batches_in_a_step: int
    """A batch holds decisions with a like number of moves, so a step mixes several."""
    policy_only: bool


STAGES = (
    Stage("network", ("train",), batches_in_a_step=3, policy_only=False),
    Stage("policy", ("train", "extra"), batches_in_a_step=6, policy_only=True),
)


class Unfitted(Network):
    """Makes each layer's parameters as the network first asks for them."""

    def __init__(self, seed: int) -> None:
        self.made: Parameters = {}
        self._rng = np.random.default_rng(seed)
        super().__init__(self.made)

    def dense(self, name: str, inputs: Tensor, width: int) -> Tensor:
        if f"{name}.bias" not in self.made:
            spread = (0.1 if "head" in name else 0.8) / np.sqrt(inputs.shape[-1])
            self.made[f"{name}.weight"] = self._rng.normal(0, spread, (inputs.shape[-1], width)).astype(np.float32)
            self.made[f"{name}.bias"] = np.zeros(width, np.float32)
        return super().dense(name, inputs, width)


def fit(cache: Path, seed: int) -> Parameters:
    """Each stage leaves weights in the cache that the adviser could use, and the next stage starts from those."""
    starts = load_starts(cache)
    parameters = _first_parameters(cache, starts, seed)
    print(f"{sum(one.size for one in parameters.values()):,} parameters")
    for number, stage in enumerate(STAGES):
        seeds = [(seed, number * SHARES + share) for share in range(SHARES)]
        if not (weights := cache / f"weights-{stage.name}.npz").exists():
            count = sum(count_stored(cache, f"{use}-{width}") for use in stage.uses for width in WIDTHS)
            print(f"Fitting the {stage.name} on {count:,} samples")
            save(weights, parameters | _fit_stage(stage, parameters, cache, starts, seeds))
        parameters = dict(load(weights).parameters)
    return parameters


def _fit_stage(stage: Stage, given: Parameters, cache: Path, starts: Array, seeds: list[tuple[int, int]]) -> Parameters:
    """Muon for the hidden weights and Adam for the rest, with a short warm-up and a linear fall to zero."""
    parameters = _of_policy(given) if stage.policy_only else given
    optimiser = _optimiser(parameters)

    @jax.jit
    def step(parameters: Parameters, state: Any, slopes: list[Parameters], rate: Tensor) -> tuple[Parameters, Any]:
        total = jax.tree.map(lambda *parts: sum(parts), *slopes)
        updates, state = optimiser.update(total, state, parameters)
        return jax.tree.map(lambda value, update: value + rate * update, parameters, updates), state

    checkpoint = cache / f"checkpoint-{stage.name}.npz"
    first, (parameters, state) = _resumed(checkpoint, (parameters, optimiser.init(parameters)))
    for share in range(first, SHARES):
        started, losses, rng = time.process_time(), [], np.random.default_rng(seeds[share])
        steps = list(_steps(stage, cache, share, rng))
        reader = Network(given | _on_host(parameters))
        for number, batches in enumerate(steps):
            slopes = []
            for batch in batches:
                some_starts = starts.take(rng.integers(len(starts), size=BATCH))
                by_policy, by_table = lessons(reader, batch, some_starts, rng)
                loss, of_policy = _policy_slopes(parameters, by_policy)
                slopes.append(of_policy if stage.policy_only else of_policy | _table_slopes(parameters, by_table))
                losses.append(loss)
            # One step behind, so that the next batch is encoded while JAX works on this one.
            reader = Network(given | _on_host(parameters))
            done = (share + (number + 0.5) / len(steps)) / SHARES
            parameters, state = step(
                parameters, state, slopes, RATE * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            )
        _store(checkpoint, *jax.tree.leaves((parameters, state)), shares_done=share + 1)
        spent = time.process_time() - started
        print(f"Share {share + 1} of {SHARES}: policy loss {np.mean(losses):.4f}, {spent:.0f} s of CPU", flush=True)
    return _on_host(parameters)


def save(path: Path, parameters: Parameters) -> None:
    """At half precision."""
    halves: dict[str, Any] = {name: values.astype(np.float16) for name, values in parameters.items()}
    _store(path, format=FORMAT, **halves)
    print(f"{path.name}: {path.stat().st_size:,} bytes")


@jax.jit
def _policy_slopes(parameters: Parameters, lesson: PolicyLesson) -> tuple[Tensor, Parameters]:
    """The batch is taken in slices that fit the processor's cache."""
    own = _of_policy(parameters)
    slopes = jax.value_and_grad(lambda tried, some: policy_loss(Network(tried), some) / _SLICES)

    def add(total: Any, some: PolicyLesson) -> tuple[Any, None]:
        return jax.tree.map(jnp.add, total, slopes(own, some)), None

    slices = jax.tree.map(lambda part: part.reshape(_SLICES, -1, *part.shape[1:]), lesson)
    return jax.lax.scan(add, (jnp.zeros(()), _zeros(own)), slices)[0]


@jax.jit
def _table_slopes(parameters: Parameters, lesson: TableLesson) -> Parameters:
    own = {name: values for name, values in parameters.items() if not name.startswith("policy")}
    return jax.grad(lambda tried: table_loss(Network(tried), lesson))(own)


def _steps(stage: Stage, cache: Path, share: int, rng: np.random.Generator) -> Iterator[list[Array]]:
    batches, at_once = [], stage.batches_in_a_step
    for width in WIDTHS:
        samples = load_samples(cache, stage.uses, width, (share, SHARES))
        times = np.where(is_rare(samples), RARE_REPEATS, 1)
        samples = samples.take(rng.permutation(np.repeat(np.arange(len(samples)), times)))
        batches += [samples[first : first + BATCH] for first in range(0, len(samples) - BATCH + 1, BATCH)]
    order = rng.permutation(len(batches))
    for first in range(0, len(order) - at_once + 1, at_once):
        yield [batches[index] for index in order[first : first + at_once]]


def _first_parameters(cache: Path, starts: Array, seed: int) -> Parameters:
    net, rng = Unfitted(seed), np.random.default_rng(seed)
    if not (steps := list(_steps(STAGES[0], cache, 0, rng))):
        raise SystemExit("there are too few games to fit on: it takes some hundreds")
    by_policy, by_table = lessons(net, steps[0][0], starts[:BATCH], rng)
    jax.eval_shape(lambda: policy_loss(net, by_policy) + table_loss(net, by_table))
    return net.made


def _optimiser(parameters: Parameters) -> optax.GradientTransformation:
    """For a rate of 1. The fit scales its updates."""

    def group(name: str) -> str:
        if "head" in name or name.endswith("bias"):
            return "ends"
        return "policy" if name.startswith("policy") else "other"

    hidden = {part: optax.contrib.muon(1.0, weight_decay=decay, consistent_rms=0.2) for part, decay in DECAY.items()}
    ends = optax.adamw(1.0, b2=0.99, weight_decay=0.01)
    return optax.multi_transform({**hidden, "ends": ends}, {name: group(name) for name in parameters})


def _zeros(parameters: Parameters) -> Parameters:
    return {name: jnp.zeros_like(values) for name, values in parameters.items()}


def _of_policy(parameters: Parameters) -> Parameters:
    return {name: values for name, values in parameters.items() if name.startswith("policy")}


def _on_host(parameters: Parameters) -> Parameters:
    return {name: np.asarray(values) for name, values in parameters.items()}


def _store(path: Path, *arrays: Any, **named: Any) -> None:
    """Whole or not at all, since a fit may be stopped at any moment."""
    unfinished = path.with_name("unfinished.npz")
    np.savez(unfinished, *arrays, **named)
    unfinished.replace(path)


def _resumed(checkpoint: Path, fresh: Any) -> tuple[int, Any]:
    if not checkpoint.exists():
        return 0, fresh
    with np.load(checkpoint) as stored:
        shape = jax.tree.structure(fresh)
        leaves = [stored[f"arr_{index}"] for index in range(shape.num_leaves)]
        return int(stored["shares_done"]), jax.tree.unflatten(shape, leaves)
