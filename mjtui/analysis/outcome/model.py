"""The outcome network: how the round will end, given that the discard being made is not won on."""

from typing import NamedTuple

import numpy as np

from mjtui.analysis.models.network import Network, Tensor, namespace, sigmoid, softmax
from mjtui.analysis.outcome.features import OutcomeInputs
from mjtui.analysis.outcome.sizes import SIZES

MODEL = "outcome"
PLACES = 4
WINNER, PAYER = np.divmod(np.arange(PLACES * PLACES), PLACES)
"""Of each ending that is a win, as a snapshot counts seats. The winner pays on a tsumo."""
DRAWN, ABORTED = len(WINNER), len(WINNER) + 1
ENDINGS = ABORTED + 1

_WIDTH = 128
_NEVER = -30.0
_BELOW, _ABOVE = 4, 8
_STEPS = _BELOW + _ABOVE + 1
_GAPS = (np.arange(len(SIZES)) - np.arange(len(SIZES))[:, None]).clip(-_BELOW, _ABOVE) + _BELOW
_OFFSETS = (_GAPS[:, None] == np.arange(_STEPS)[:, None]).astype(np.float32).reshape(len(SIZES), -1)
"""By anchor, then side by side by step and size: whether the size lies that many steps from the anchor."""
_NEEDS = np.pad(
    np.stack([(WINNER == 0) & (PAYER > 0), (WINNER == 0) & (PAYER == 0), WINNER < 0, (WINNER == 2) | (PAYER == 2)]),
    ((0, 0), (0, 2)),
).astype(np.float32)
"""By each of `OutcomeInputs.possible`, the endings that need it."""


class Forecast(NamedTuple):
    endings: Tensor
    sizes: Tensor
    """By winner, ron or tsumo, and size."""
    tenpai: Tensor
    """By seat, if the wall runs out."""
    stick: Tensor
    """The chance of declaring riichi later: if the seat goes on to win, and if not."""


def forecast(net: Network, shown: OutcomeInputs) -> Forecast:
    return Forecast(*net.mean(lambda member: forecast_alone(member, shown)))


def forecast_alone(net: Network, shown: OutcomeInputs) -> Forecast:
    """A size is scored both as it is and by its distance from the anchors, which are exact for a tenpai hand."""
    xp = namespace(shown.figures)
    hidden = net.hidden("in", shown.figures, _WIDTH)
    for block in range(2):
        hidden = hidden + net.hidden(f"block{block}", hidden, _WIDTH)
    endings = net.dense("ending.head", hidden, ENDINGS) + _NEVER * ((1 - shown.possible) @ _NEEDS)
    both = net.dense("size.head", hidden, PLACES * 2 * (len(SIZES) + _STEPS)).reshape(len(hidden), PLACES, 2, -1)
    offsets = (shown.anchors.reshape(-1, len(SIZES)) @ _OFFSETS).reshape(len(hidden), PLACES, _STEPS, -1)
    sizes = both[..., _STEPS:] + xp.log(softmax(both[..., :_STEPS]) @ offsets + 1e-9)
    rest = sigmoid(net.dense("rest.head", hidden, PLACES + 2))
    return Forecast(softmax(endings), softmax(sizes), rest[:, :PLACES], rest[:, PLACES:] * shown.possible[:, 2:3])
