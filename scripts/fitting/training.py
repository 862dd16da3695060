"""Fitting the network with JAX and Optax, a share of the samples at a time, with a checkpoint after each."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from mjtui.analysis.model.arrays import Array
from mjtui.analysis.model.layers import FORMAT, Network, Tensor
from scripts.fitting.lessons import BATCH, PolicyLesson, TableLesson, is_rare, lessons, policy_loss, table_loss
from scripts.fitting.samples import WIDTHS, count_stored, load_samples, load_starts

Parameters = dict[str, Tensor]

SHARES = 48
"""One pass over the samples is taken in so many shares, which is what bounds the memory."""
BATCHES_IN_A_STEP = 3
"""A batch holds decisions with a like number of moves, so a step mixes several."""
RATE = 0.003
DECAY = {"policy": 0.04, "other": 0.12}
"""One round's ending and one hand's wait recur in many samples, so all but the policy could be learnt by heart."""
RARE_REPEATS = 4
_WARM_UP = 0.02
_SLICES = 4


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


def fit(cache: Path, passes: float, seed: int) -> Parameters:
    """Muon for the hidden weights and Adam for the rest, with a short warm-up and a linear fall to zero."""
    starts, shares = load_starts(cache, "train"), max(round(passes * SHARES), 1)
    samples = sum(count_stored(cache, f"train-{width}") for width in WIDTHS)
    parameters = _first_parameters(cache, starts, seed)
    optimiser = _optimiser(parameters)

    @jax.jit
    def step(parameters: Parameters, state: Any, slopes: list[Parameters], rate: Tensor) -> tuple[Parameters, Any]:
        total = jax.tree.map(lambda *parts: sum(parts), *slopes)
        updates, state = optimiser.update(total, state, parameters)
        return jax.tree.map(lambda value, update: value + rate * update, parameters, updates), state

    checkpoint = cache / f"checkpoint-{shares}.npz"
    first, (parameters, state) = _resumed(checkpoint, (parameters, optimiser.init(parameters)))
    print(f"{samples:,} samples, {passes} passes, {sum(one.size for one in parameters.values()):,} parameters")
    for share in range(first, shares):
        started, losses, rng = time.process_time(), [], np.random.default_rng([seed, share])
        steps = list(_steps(cache, share, rng))
        reader = _on_host(parameters)
        for number, batches in enumerate(steps):
            slopes = []
            for batch in batches:
                some_starts = starts.take(rng.integers(len(starts), size=BATCH))
                by_policy, by_table = lessons(reader, batch, some_starts, rng)
                loss, of_policy = _policy_slopes(parameters, by_policy)
                slopes.append(of_policy | _table_slopes(parameters, by_table))
                losses.append(loss)
            # One step behind, so that the next batch is encoded while JAX works on this one.
            reader = _on_host(parameters)
            done = (share + (number + 0.5) / len(steps)) / shares
            parameters, state = step(
                parameters, state, slopes, RATE * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            )
        _keep(checkpoint, share + 1, (parameters, state))
        spent = time.process_time() - started
        print(f"Share {share + 1} of {shares}: policy loss {np.mean(losses):.4f}, {spent:.0f} s of CPU", flush=True)
    return {name: np.asarray(values) for name, values in parameters.items()}


def save(path: Path, parameters: Parameters) -> None:
    """At half precision."""
    halves: dict[str, Any] = {name: values.astype(np.float16) for name, values in parameters.items()}
    np.savez(path, format=FORMAT, **halves)
    print(f"{path.name}: {path.stat().st_size:,} bytes")


@jax.jit
def _policy_slopes(parameters: Parameters, lesson: PolicyLesson) -> tuple[Tensor, Parameters]:
    """The batch is taken in slices that fit the processor's cache."""
    own = {name: values for name, values in parameters.items() if name.startswith("policy")}
    slopes = jax.value_and_grad(lambda tried, some: policy_loss(Network(tried), some) / _SLICES)

    def add(total: Any, some: PolicyLesson) -> tuple[Any, None]:
        return jax.tree.map(jnp.add, total, slopes(own, some)), None

    slices = jax.tree.map(lambda part: part.reshape(_SLICES, -1, *part.shape[1:]), lesson)
    return jax.lax.scan(add, (jnp.zeros(()), _zeros(own)), slices)[0]


@jax.jit
def _table_slopes(parameters: Parameters, lesson: TableLesson) -> Parameters:
    own = {name: values for name, values in parameters.items() if not name.startswith("policy")}
    return jax.grad(lambda tried: table_loss(Network(tried), lesson))(own)


def _steps(cache: Path, share: int, rng: np.random.Generator) -> Iterator[list[Array]]:
    batches = []
    for width in WIDTHS:
        samples = load_samples(cache, "train", width, (share % SHARES, SHARES))
        times = np.where(is_rare(samples), RARE_REPEATS, 1)
        samples = samples.take(rng.permutation(np.repeat(np.arange(len(samples)), times)))
        batches += [samples[first : first + BATCH] for first in range(0, len(samples) - BATCH + 1, BATCH)]
    order = rng.permutation(len(batches))
    for first in range(0, len(order) - BATCHES_IN_A_STEP + 1, BATCHES_IN_A_STEP):
        yield [batches[index] for index in order[first : first + BATCHES_IN_A_STEP]]


def _first_parameters(cache: Path, starts: Array, seed: int) -> Parameters:
    net, rng = Unfitted(seed), np.random.default_rng(seed)
    if not (steps := list(_steps(cache, 0, rng))):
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


def _on_host(parameters: Parameters) -> Network:
    return Network({name: np.asarray(values) for name, values in parameters.items()})


def _keep(checkpoint: Path, shares_done: int, progress: Any) -> None:
    unfinished = checkpoint.with_name("unfinished.npz")
    np.savez(unfinished, *jax.tree.leaves(progress), shares_done=shares_done)
    unfinished.replace(checkpoint)


def _resumed(checkpoint: Path, fresh: Any) -> tuple[int, Any]:
    if not checkpoint.exists():
        return 0, fresh
    with np.load(checkpoint) as stored:
        shape = jax.tree.structure(fresh)
        leaves = [stored[f"arr_{index}"] for index in range(shape.num_leaves)]
        return int(stored["shares_done"]), jax.tree.unflatten(shape, leaves)
