"""Layers that are written once: NumPy runs them in the app, and the fit runs the same code under JAX."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from mjtui.analysis.model import WEIGHTS
from mjtui.core.errors import SettingsError

FORMAT = 3

Tensor = Any
"""An array of NumPy or of JAX."""


class Network:
    """Named layers over fitted parameters."""

    def __init__(self, parameters: Mapping[str, Tensor]) -> None:
        self.parameters = parameters

    def dense(self, name: str, inputs: Tensor, width: int) -> Tensor:
        rows = inputs.reshape(-1, inputs.shape[-1]) @ self.parameters[f"{name}.weight"]
        rows += self.parameters[f"{name}.bias"]
        return rows.reshape(*inputs.shape[:-1], width)

    def hidden(self, name: str, inputs: Tensor, width: int) -> Tensor:
        return relu(self.dense(name, inputs, width))


def relu(values: Tensor) -> Tensor:
    return namespace(values).maximum(values, 0)


def sigmoid(values: Tensor) -> Tensor:
    return 0.5 + 0.5 * namespace(values).tanh(0.5 * values)


def softmax(values: Tensor) -> Tensor:
    shifted = namespace(values).exp(values - values.max(axis=-1, keepdims=True))
    return shifted / shifted.sum(axis=-1, keepdims=True)


def normalised(rows: Tensor) -> Tensor:
    return rows / namespace(rows).sqrt((rows * rows).mean(axis=-1, keepdims=True) + 1e-3)


def namespace(values: Tensor) -> Any:
    return values.__array_namespace__()


@cache
def load(path: Path = WEIGHTS) -> Network:
    with np.load(path, allow_pickle=False) as stored:
        if stored["format"] != FORMAT:
            raise SettingsError(
                f"the adviser's weights have format {stored['format']}, and this version reads {FORMAT}"
            )
        return Network({key: stored[key].astype(np.float32) for key in stored.files if key != "format"})


def one_thread() -> AbstractContextManager[object]:
    """Products this small are slower on several threads, and spinning threads take the core that draws the screen."""
    limiter: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limiter


@cache
def _thread_pools() -> Any:
    return ThreadpoolController()
