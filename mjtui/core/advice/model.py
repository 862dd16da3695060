"""The two advice networks: which tile to throw and whether with riichi, and which call to make."""

from typing import NamedTuple

import numpy as np

from mjtui.core.advice.features import Situation, choice_families, hand_families
from mjtui.core.advice.options import ACTIONS
from mjtui.core.advice.ways import Aim
from mjtui.core.models.network import Network, Tensor, namespace, relu
from mjtui.core.models.snapshot import DEPTH, Array, columns, neighbours, one_hot, padded

DISCARD_MODEL, CALL_MODEL = "discards", "calls"
ILLEGAL = -1e4

_CALL_WIDTH = 128
_NEAR = neighbours(range(-2, 3))


class Size(NamedTuple):
    width: int
    blocks: int


FULL_SIZE = Size(128, 3)


class CallInputs(NamedTuple):
    """By decision and option, the pass first."""

    hands: Tensor
    moves: Tensor
    legal: Tensor


def discard_inputs(now: Situation) -> tuple[Array, Array, Array]:
    return np.concatenate(choice_families(now), axis=-1), np.concatenate(hand_families(now), axis=-1), now.legal


def discard_logits(
    net: Network, choices: Tensor, hand: Tensor, legal: Tensor, size: Size = FULL_SIZE
) -> tuple[Tensor, Tensor]:
    return choice_logits(net, read_choices(net, choices, hand, legal, size), legal)


def choice_logits(net: Network, rows: Tensor, legal: Tensor) -> tuple[Tensor, Tensor]:
    """By choice: of throwing that tile, and of declaring riichi with it."""
    outputs = net.dense("choice.head", rows, 2)
    return namespace(rows).where(legal, outputs[..., 0], ILLEGAL), outputs[..., 1]


def read_choices(net: Network, choices: Tensor, hand: Tensor, legal: Tensor, size: Size) -> Tensor:
    """The same layers see every choice.

    Between them the choices are pooled, the likelier ones weighing more, so that each is judged beside its rivals.
    """
    width, blocks = size
    xp = namespace(choices)
    mask = legal[..., None].astype(choices.dtype)
    context = net.hidden("hand.in", hand, width)
    rows = relu(net.dense("choice.in", choices, width) + net.dense("hand.out", context, width)[:, None])
    for block in range(blocks):
        normal = _normalised(rows)
        attention = xp.exp(3 * xp.tanh(net.dense(f"{block}.rival_head", normal, 1))) * mask
        pooled = [(normal * weights).sum(axis=1) / weights.sum(axis=1) for weights in (mask, attention)]
        context = context + net.hidden(f"{block}.hand", xp.concatenate([context, *pooled], axis=-1), width)
        shift = net.dense(f"{block}.shift", _normalised(context), 2 * width)[:, None]
        rows = rows + relu(net.dense(f"{block}.choice", normal, width) + shift[..., :width]) * (
            1 + shift[..., width:] / 2
        )
    return rows


def option_inputs(after: Situation, options: Array) -> tuple[Array, Array]:
    """For each option: the hand that it leads to, and the move itself."""
    tables, rows, tile = after.tables, np.arange(len(options)), options["tile"]
    pick = after.ways_after[..., Aim.VALUE].argmax(1)
    near = (padded(by_kind)[rows[:, None], _NEAR[tile]] for by_kind in (tables["hand"] / 2, tables["unseen"] / 4))
    moves = columns(
        (len(options),),
        one_hot(options["action"], len(ACTIONS)),
        one_hot(DEPTH[tile], 6),
        one_hot(options["source"], 4),
        one_hot(tile - options["low"], 3),
        DEPTH[options["low"]] / 4,
        tables["dora"][rows, tile] + options["red"],
        after.yakuhai[rows, tile],
        one_hot(tables["unseen"][rows, tile], 3),
        *near,
        after.ways.uses[rows, tile],
        after.accepts[rows, pick, tile],
        after.own_pond[rows, tile],
        after.accepted(after.own_pond)[rows, pick] > 0,
        after.choices["with_yaku"][rows, pick] != 0,
        np.sqrt(after.deal_in[rows, pick]) * 5,
        after.dora_kept[rows, pick] / 2,
    )
    return np.concatenate(hand_families(after), axis=-1), moves


def call_logits(net: Network, shown: CallInputs) -> Tensor:
    """Each call is judged by its own figures and by how they differ from the pass's, whose logit is 0."""
    xp = namespace(shown.hands)
    both = xp.concatenate([shown.hands, shown.moves], axis=-1)
    rows = relu(
        net.dense("call.in", both[:, 1:], _CALL_WIDTH) + net.dense("call.gain", both[:, 1:] - both[:, :1], _CALL_WIDTH)
    )
    for block in range(2):
        rows = rows + net.hidden(f"call.{block}", _normalised(rows), _CALL_WIDTH)
    logits = net.dense("call.head", rows, 1)[..., 0]
    return xp.where(shown.legal, xp.concatenate([xp.zeros_like(logits[:, :1]), logits], axis=1), ILLEGAL)


def _normalised(rows: Tensor) -> Tensor:
    return rows * ((rows * rows).mean(axis=-1, keepdims=True) + 1e-3) ** -0.5
