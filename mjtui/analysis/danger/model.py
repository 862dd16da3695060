"""The two danger networks: how far an opponent is from tenpai, and what they wait on if they are there."""

from typing import NamedTuple

import numpy as np

from mjtui.analysis.danger.features import Signs, opponents, signs
from mjtui.analysis.danger.shapes import BY_ROLE, HANDS, ROLES, WAITS
from mjtui.analysis.models.network import Network, Tensor, load, namespace, relu, sigmoid, softmax
from mjtui.analysis.models.snapshot import SUIT, Array, neighbours, one_hot

MODEL = "danger"
DISTANCES = 4
"""Tenpai, 1-shanten, 2-shanten and further."""
TYPICAL_POINTS = 5000

_WINDOW = neighbours(range(-3, 5))
_SUIT_MEAN = (one_hot(SUIT, 4) / np.bincount(SUIT)).astype(np.float32).T
_WIDTH = 96


class WaitReading(NamedTuple):
    """Given tenpai."""

    shapes: Tensor
    """The chance of each wait shape."""
    wins: Tensor
    """The chance that a ron is open on each kind."""
    log_points: Tensor
    """By kind, in units of TYPICAL_POINTS."""
    contents: Tensor
    """By kind, logits of holding one, of holding two, and of wanting it. Learning these steadies the rest."""


class Estimate(NamedTuple):
    """By table and opponent: right, across, left."""

    distance: Array
    shapes: Array
    wins: Array
    """By kind, the chance of a ron if they are tenpai."""
    points: Array
    holds: Array
    """By kind, roughly how many they hold."""
    liable: Array
    """By kind, the chance that throwing it ends in paying for a yakuman that they call it for."""

    @property
    def deal_in(self) -> Array:
        chances: Array = self.distance[..., :1] * self.wins
        return chances

    @property
    def tenpai(self) -> Array:
        return self.distance[..., 0]


def distance_logits(net: Network, overall: Tensor) -> Tensor:
    hidden = net.hidden("tenpai.in", overall, 128)
    hidden = hidden + net.hidden("tenpai.middle", hidden, 128)
    return net.dense("tenpai.head", hidden, DISTANCES)


def read_distance(net: Network, overall: Tensor) -> Tensor:
    """The chance of each distance from tenpai."""
    return net.mean(lambda member: (softmax(distance_logits(member, overall)),))[0]


def read_waits(net: Network, shown: Signs) -> WaitReading:
    return WaitReading(*net.mean(lambda member: read_waits_alone(member, shown)))


def read_waits_alone(net: Network, shown: Signs) -> WaitReading:
    """Score each shape from the kinds it waits on, times the ways to hold it; the shapes then share one hand."""
    xp = namespace(shown.nearby)
    edged = xp.concatenate([shown.nearby, xp.zeros_like(shown.nearby[:, :1])], axis=1)
    windows = xp.take(edged, _WINDOW, axis=1).reshape(*shown.own.shape[:2], -1)
    context = net.hidden("waits.overall", shown.overall, 32)
    tiles = net.dense("waits.window", windows, _WIDTH) + net.dense("waits.own", shown.own, _WIDTH)
    tiles = relu(tiles + net.dense("waits.context", context, _WIDTH)[:, None])
    suits = _SUIT_MEAN @ tiles
    whole = net.hidden("waits.whole", xp.concatenate([suits.mean(axis=1), context], axis=1), _WIDTH)
    around = net.dense("waits.suit", suits, _WIDTH) + net.dense("waits.back", whole, _WIDTH)[:, None]
    tiles = tiles + relu(net.dense("waits.middle", tiles, _WIDTH) + xp.take(around, SUIT, axis=1))
    outputs = net.dense("waits.head", tiles, ROLES + 4)
    logits = outputs[..., :ROLES].reshape(len(outputs), -1) @ BY_ROLE.T
    rates = shown.ways * xp.exp(logits - logits.max(axis=1, keepdims=True))
    shapes = rates / ((rates @ HANDS)[:, None] + 1e-20)
    # Many-sided waits raise the number of shapes in a hand; furiten and hands with no yaku lower it.
    summary = net.dense("waits.whole_head", whole, 2)
    wins = -xp.expm1(-xp.exp(summary[:, :1]) * (shapes @ WAITS))
    return WaitReading(shapes, wins, outputs[..., ROLES] + summary[:, 1:], outputs[..., ROLES + 1 :])


def estimate(tables: Array, net: Network | None = None) -> Estimate:
    """Read the three opponents of each snapshot. An empty seat gets zeros."""
    net = net or load(MODEL)
    them = opponents(np.repeat(tables, 3), np.tile([1, 2, 3], len(tables)))
    shown = signs(them)
    distance = read_distance(net, shown.overall)
    distance[them.state["riichi"]] = np.arange(DISTANCES) == 0
    waits = read_waits(net, shown)
    present = them.state["present"][:, None]
    holds = sigmoid(waits.contents[..., :2]).sum(-1) * present
    parts = (distance * present, waits.shapes, waits.wins * present, TYPICAL_POINTS * np.exp(waits.log_points), holds)
    return Estimate(*(part.reshape(len(tables), 3, -1) for part in (*parts, np.zeros_like(holds))))
