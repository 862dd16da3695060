"""Fit a network of mjtui.analysis.models with JAX and Optax, and store it."""

import argparse
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from mjtui.analysis.models.network import FOLDER, FORMAT, Network, Tensor
from mjtui.analysis.models.snapshot import Array

Parameters = dict[str, Tensor]
Batch = Sequence[Array]
Loss = Callable[[Network, Batch], Tensor]

CHUNK = 512
_REPORTS = 8


class Unfitted(Network):
    """Makes each layer's parameters as the network first asks for them."""

    def __init__(self, seed: int) -> None:
        self.made: Parameters = {}
        self._rng = np.random.default_rng(seed)
        super().__init__(self.made)

    def dense(self, name: str, inputs: Tensor, width: int) -> Tensor:
        fan_in = inputs.shape[-1]
        spread = (0.1 if _is_head(name) else 0.8) / np.sqrt(fan_in)
        self.made.setdefault(f"{name}.weight", self._rng.normal(0, spread, (fan_in, width)).astype(np.float32))
        self.made.setdefault(f"{name}.bias", np.zeros(width, np.float32))
        return super().dense(name, inputs, width)


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("logs", type=Path, help="a folder of replays that show every hand")
    parser.add_argument("--cache", type=Path, required=True, help="a folder for the decisions read from them")
    parser.add_argument("--out", type=Path, default=FOLDER, help="the folder that holds the models")
    parser.add_argument("--jobs", type=int, default=1, help="processes that read replays, or fit networks")
    parser.add_argument("--report", action="store_true", help="measure the stored model and fit nothing")
    return parser


def together(members: Iterable[Parameters]) -> Parameters:
    """Networks fitted apart, as `Network.members` reads them."""
    return {f"{number}/{name}": values for number, one in enumerate(members) for name, values in one.items()}


def fit(
    loss: Loss,
    batches: Iterator[Batch],
    steps: int,
    *,
    rate: float,
    decay: float,
    seed: int = 0,
) -> Parameters:
    """Muon for the hidden weights and Adam for the rest, with a short warm-up and a linear fall to zero."""
    unfitted, first = Unfitted(seed), next(batches)
    jax.eval_shape(lambda batch: loss(unfitted, _widened(batch)), first)
    schedule = optax.join_schedules(
        [optax.linear_schedule(0, rate, steps // 50 + 1), optax.linear_schedule(rate, 0, steps - steps // 50)],
        [steps // 50],
    )
    optimiser = optax.multi_transform(
        {
            "hidden": optax.contrib.muon(schedule, weight_decay=decay, consistent_rms=0.2),
            "other": optax.adamw(schedule, b2=0.99, weight_decay=decay / 4),
        },
        {name: "other" if _is_head(name) or name.endswith("bias") else "hidden" for name in unfitted.made},
    )

    @jax.jit
    def step(parameters: Parameters, state: Any, batch: Batch) -> tuple[Parameters, Any, Tensor]:
        value, slopes = jax.value_and_grad(lambda tried: loss(Network(tried), _widened(batch)))(parameters)
        updates, state = optimiser.update(slopes, state, parameters)
        return optax.apply_updates(parameters, updates), state, value

    parameters, state, recent = unfitted.made, optimiser.init(unfitted.made), []
    for done in range(1, steps + 1):
        parameters, state, value = step(parameters, state, next(batches))
        recent.append(float(value))
        if done % max(1, steps // _REPORTS) == 0:
            print(f"  step {done}/{steps}  loss {np.mean(recent):.4f}  {time.process_time():.0f} s of CPU", flush=True)
            recent = []
    return {name: np.asarray(values) for name, values in parameters.items()}


def shuffled(arrays: Batch, rows: Array, size: int, seed: int = 0) -> Iterator[Batch]:
    """Endless batches of those rows."""
    rng = np.random.default_rng(seed)
    while True:
        order = rng.permutation(rows)
        for start in range(0, max(1, len(order) - size + 1), size):
            yield [array[order[start : start + size]] for array in arrays]


def in_chunks(compute: Callable[[Array], Batch], rows: Array, dtype: type = np.float32) -> list[Array]:
    """`compute` over the rows a few at a time, its results joined."""
    joined: list[Array] = []
    for start in range(0, len(rows), CHUNK):
        parts = compute(rows[start : start + CHUNK])
        joined = joined or [np.empty((len(rows), *part.shape[1:]), dtype) for part in parts]
        for whole, part in zip(joined, parts, strict=True):
            whole[start : start + CHUNK] = part
    return joined


def save(path: Path, parameters: Mapping[str, Array]) -> Network:
    """Store at half precision, and return the network as it will be loaded."""
    halves: dict[str, Any] = {name: values.astype(np.float16) for name, values in parameters.items()}
    np.savez_compressed(path, format=FORMAT, **halves)
    print(f"{path.name}: {sum(values.size for values in halves.values()):,} parameters, {path.stat().st_size:,} bytes")
    return Network({name: values.astype(np.float32) for name, values in halves.items()})


def log_loss(chances: Array, happened: Array) -> float:
    return float(-np.log(np.clip(np.where(happened, chances, 1 - chances), 1e-6, 1)).mean())


def calibration(name: str, chances: Array, happened: Array, bands: Sequence[float]) -> None:
    for low, high in pairwise(bands):
        if (band := (chances >= low) & (chances < high)).any():
            said, real = chances[band].mean(), happened[band].mean()
            print(f"  {name} {low:.0%} to {high:.0%}: {band.sum():,} cases, said {said:.1%}, happened {real:.1%}")


def _widened(batch: Batch) -> Batch:
    return [part.astype(jnp.float32) if part.dtype == jnp.float16 else part for part in batch]


def _is_head(name: str) -> bool:
    return "head" in name
