"""The networks that imitate strong players: which tile to throw, whether with riichi, and which call to make."""

from typing import NamedTuple

import numpy as np

from mjtui.analysis.advice.features import choice_families, hand_families
from mjtui.analysis.advice.options import ACTIONS
from mjtui.analysis.choices.situation import Situation
from mjtui.analysis.choices.ways import Aim
from mjtui.analysis.models.network import Network, Tensor, namespace, relu
from mjtui.analysis.models.snapshot import DEPTH, IS_HONOUR, KIND, SUIT, Array, columns, neighbours, one_hot, padded
from mjtui.analysis.outcome.features import RIICHI_COLUMNS

DISCARD_MODEL, RIICHI_MODEL, CALL_MODEL = "discards", "riichi", "calls"
ILLEGAL = -1e4

_CALL_WIDTH, _RIICHI_WIDTH = 128, 64
_NEAR = neighbours(range(-2, 3))


class Size(NamedTuple):
    width: int
    blocks: int


FULL_SIZE = Size(128, 3)


class DiscardInputs(NamedTuple):
    """By decision, and all but `hand` by choice."""

    choices: Tensor
    hand: Tensor
    kinds: Tensor
    legal: Tensor


class CallInputs(NamedTuple):
    """By decision and option, the pass first."""

    hands: Tensor
    moves: Tensor
    legal: Tensor


def discard_inputs(now: Situation) -> DiscardInputs:
    choices, hand = (np.concatenate(families(now), axis=-1) for families in (choice_families, hand_families))
    return DiscardInputs(choices, hand, now.choices["kind"], now.legal)


def discard_logits(net: Network, shown: DiscardInputs) -> Tensor:
    """Forced discards and empty slots are kept from the networks, which take most of the time."""
    logits, counts = np.where(shown.legal, 0, ILLEGAL).astype(np.float32), shown.legal.sum(1)
    if (real := counts > 1).any():
        used = real, slice(counts.max())
        some = DiscardInputs(shown.choices[used], shown.hand[real], shown.kinds[used], shown.legal[used])
        (logits[used],) = net.mean(lambda one: (choice_logits(one, read_choices(one, some, FULL_SIZE), some.legal),))
    return logits


def choice_logits(net: Network, rows: Tensor, legal: Tensor) -> Tensor:
    return namespace(rows).where(legal, net.dense("choice.head", rows, 1)[..., 0], ILLEGAL)


def riichi_logits(net: Network, figures: Tensor) -> Tensor:
    """From the outcome network's figures, which hold no trace of an earlier turn's choice to stay quiet."""
    hidden = net.hidden("riichi.in", figures[..., :-RIICHI_COLUMNS], _RIICHI_WIDTH)
    hidden = hidden + net.hidden("riichi.middle", hidden, _RIICHI_WIDTH)
    return net.dense("riichi.head", hidden, 1)[..., 0]


def read_choices(net: Network, shown: DiscardInputs, size: Size) -> Tensor:
    """The same layers see every choice.

    Between them each choice hears from its neighbours in the suit, and all are pooled, the likelier ones weighing
    more, so that each is judged beside its rivals.
    """
    width, blocks = size
    xp = namespace(shown.choices)
    mask = shown.legal[..., None].astype(shown.choices.dtype)
    nearness = xp.asarray(_NEARNESS)[shown.kinds[:, :, None], shown.kinds[:, None]] * shown.legal[:, None]
    context = net.hidden("hand.in", shown.hand, width)
    rows = relu(net.dense("choice.in", shown.choices, width) + net.dense("hand.out", context, width)[:, None])
    for block in range(blocks):
        normal = _normalised(rows)
        attention = xp.exp(3 * xp.tanh(net.dense(f"{block}.rival_head", normal, 1))) * mask
        pooled = [(normal * weights).sum(axis=1) / weights.sum(axis=1) for weights in (mask, attention)]
        context = context + net.hidden(f"{block}.hand", xp.concatenate([context, *pooled], axis=-1), width)
        heard = xp.concatenate([normal, nearness @ normal[..., : width // 2]], axis=-1)
        shift = net.dense(f"{block}.shift", _normalised(context), 2 * width)[:, None]
        change = net.dense(f"{block}.choice", heard, 2 * width) + shift
        rows = rows + relu(change[..., :width]) * (1 + change[..., width:] / 2)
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
    return net.mean(lambda member: (call_logits_alone(member, shown),))[0]


def call_logits_alone(net: Network, shown: CallInputs) -> Tensor:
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


def _nearness() -> Array:
    """By two kinds: how much the first hears of the second. Honours are all equally near each other."""
    gap = np.abs(KIND[:, None] - KIND)
    weights = np.where(IS_HONOUR, 0.4, 0.6 * np.exp((1 - gap) / 2)) * (SUIT[:, None] == SUIT) * (gap > 0)
    return np.pad(weights, (0, 1)).astype(np.float32)


_NEARNESS = _nearness()
