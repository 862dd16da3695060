"""The network. It reads the opponents, and then tells what strong players choose, how the round ends and the places."""

from typing import NamedTuple

import numpy as np

from mjtui.analysis.model.arrays import IS_HONOUR, KIND, SUIT, Array
from mjtui.analysis.model.layers import Network, Tensor, namespace, normalised, relu, sigmoid, softmax
from mjtui.analysis.model.ponds import Signs
from mjtui.analysis.model.shapes import BY_ROLE, HANDS, ROLES, WAITS
from mjtui.analysis.model.sizes import SIZES
from mjtui.analysis.model.snapshot import PLACES
from mjtui.core.tiles import KINDS

DISTANCES = 4
"""Tenpai, 1-shanten, 2-shanten and further."""
TYPICAL_POINTS = 5000
WINNER, PAYER = np.divmod(np.arange(PLACES * PLACES), PLACES)
"""Of each ending that is a win, by place. The winner pays on a tsumo."""
DRAWN, ABORTED = len(WINNER), len(WINNER) + 1
ENDINGS = ABORTED + 1

_WIDTH, _NARROW = 128, 64
_POLICY_BLOCKS = 3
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
"""By each of the first four certainties, the endings that need it."""
_OWN_FUTURE = np.arange(6) < 3
_OWN_BELOW_YAKUMAN = ((np.arange(PLACES) == 0)[:, None, None] & (SIZES[-1] > SIZES)).astype(np.float32)


class WaitOdds(NamedTuple):
    """Of an opponent, given that they are tenpai."""

    shapes: Tensor
    """The chance of each wait shape."""
    wins: Tensor
    """The chance that a ron is open on each kind."""
    log_points: Tensor
    """By kind, in units of TYPICAL_POINTS."""
    contents: Tensor
    """By kind, logits of holding one, of holding two, and of wanting it. These hold short of tenpai too."""


class HandOdds(NamedTuple):
    """By table and opponent: right, across, left."""

    distance: Array
    shapes: Array
    wins: Array
    """By kind, the chance of a ron if they are tenpai."""
    points: Array
    holds: Array
    """By kind, roughly how many they hold."""
    wants: Array

    @property
    def tenpai(self) -> Array:
        return self.distance[..., 0]

    @property
    def deal_in(self) -> Array:
        chances: Array = self.distance[..., :1] * self.wins
        return chances

    @property
    def risk(self) -> Array:
        """By table and kind, the chance that anybody would ron it."""
        chances: Array = 1 - (1 - self.deal_in).prod(1)
        return chances

    @property
    def price(self) -> Array:
        """Of a ron, over all their waits."""
        wins = self.wins + 1e-9
        prices: Array = (wins * self.points).sum(2) / wins.sum(2)
        return prices


class PolicyInputs(NamedTuple):
    """By table, and all but `whole_hand` by move."""

    moves: Tensor
    hands: Tensor
    whole_hand: Tensor
    kinds: Tensor
    legal: Tensor


class OutcomeInputs(NamedTuple):
    hands: Tensor
    table: Tensor
    anchors: Tensor
    """By place and size, side by side: the chances of what a ron of theirs would be as things stand."""
    certainties: Tensor
    """Whether the own ron, the own tsumo and a later riichi can happen, whether there is a fourth player, and whether
    the own ron and the own tsumo are yakuman."""

    def ending_now(self, is_last: Array) -> "OutcomeInputs":
        """With no own win or riichi to come, where the move is the last of the round."""
        return self._replace(certainties=self.certainties * ~(is_last[:, None] & _OWN_FUTURE))


class Forecast(NamedTuple):
    """How the round will end, given that the discard being made is not won on."""

    endings: Tensor
    sizes: Tensor
    """By winner, ron or tsumo, and size."""
    tenpai: Tensor
    """By place, if the wall runs out."""
    stick: Tensor
    """The chance of declaring riichi later: if the seat goes on to win, and if not."""


def read_opponents(net: Network, tables: Array, signs: Signs) -> HandOdds:
    """An empty seat gets zeros."""
    them = tables["seats"][:, 1:]
    distance = softmax(distance_logits(net, signs.overall))
    distance[them["riichi"]] = np.arange(DISTANCES) == 0
    waits, present = read_waits(net, signs), them["present"][..., None]
    contents = sigmoid(waits.contents) * present[..., None]
    points = TYPICAL_POINTS * np.exp(waits.log_points.clip(-3, 3))
    holds = contents[..., 0] + contents[..., 1]
    return HandOdds(distance * present, waits.shapes, waits.wins * present, points, holds, contents[..., 2])


def distance_logits(net: Network, overall: Tensor) -> Tensor:
    hidden = net.hidden("tenpai.in", overall, _WIDTH)
    hidden = hidden + net.hidden("tenpai.middle", hidden, _WIDTH)
    return net.dense("tenpai.head", hidden, DISTANCES)


def read_waits(net: Network, signs: Signs) -> WaitOdds:
    """Score each shape from the kinds it waits on, times the ways to hold it; the shapes then share one hand."""
    xp, each = namespace(signs.suits), signs.overall.shape[:-1]

    def turned(by_rank: Tensor) -> Tensor:
        return xp.where(signs.mirrored[..., None, None], by_rank[..., ::-1, :], by_rank)

    context = net.hidden("waits.overall", signs.overall, _NARROW // 2)
    suits = net.hidden(
        "waits.in", xp.concatenate([turned(signs.suits).reshape(*each, 4, -1), signs.suit_facts], -1), _WIDTH
    )
    whole = net.hidden("waits.whole", xp.concatenate([suits.mean(axis=-2), context], axis=-1), _NARROW)
    suits = suits + relu(
        net.dense("waits.middle", suits, _WIDTH) + net.dense("waits.back", whole, _WIDTH)[..., None, :]
    )
    by_rank = net.dense("waits.head", suits, 9 * (len(ROLES) + 4)).reshape(*each, 4, 9, -1)
    outputs = turned(by_rank).reshape(*each, 36, -1)[..., :KINDS, :]
    logits = (outputs[..., : len(ROLES)].reshape(-1, BY_ROLE.shape[1]) @ BY_ROLE.T).reshape(*each, -1)
    rates = signs.ways * xp.exp(logits - logits.max(axis=-1, keepdims=True))
    shapes = rates / ((rates @ HANDS)[..., None] + 1e-20)
    # Many-sided waits raise the number of shapes in a hand; furiten and hands with no yaku lower it.
    summary = net.dense("waits.whole_head", whole, 2)
    wins = -xp.expm1(-xp.exp(summary[..., :1]) * (shapes.reshape(-1, len(WAITS)) @ WAITS).reshape(*each, -1))
    return WaitOdds(shapes, wins, outputs[..., len(ROLES)] + summary[..., 1:], outputs[..., len(ROLES) + 1 :])


def policy_logits(net: Network, shown: PolicyInputs) -> Tensor:
    """The same layers see every move.

    Between them each move hears from those on neighbouring tiles, and all are pooled, the likelier ones weighing
    more, so that each is judged beside its rivals.
    """
    xp = namespace(shown.moves)
    mask = shown.legal.astype(shown.moves.dtype)[:, None]
    nearness = xp.asarray(_NEARNESS)[shown.kinds[:, :, None], shown.kinds[:, None]] * mask
    context = net.hidden("policy.whole", shown.whole_hand, _WIDTH)
    rows = net.dense("policy.moves", shown.moves, _WIDTH) + net.dense("policy.hands", shown.hands, _WIDTH)
    rows = relu(rows + net.dense("policy.context", context, _WIDTH)[:, None])
    for block in range(_POLICY_BLOCKS):
        name, normal = f"policy.{block}", normalised(rows)
        attention = xp.exp(3 * xp.tanh(net.dense(f"{name}.rival_head", normal, 1)))[:, None, :, 0] * mask
        weights = xp.concatenate([mask, attention], axis=1)
        pooled = (weights / weights.sum(axis=2, keepdims=True) @ normal).reshape(len(rows), -1)
        context = context + net.hidden(f"{name}.whole", xp.concatenate([context, pooled], axis=-1), _WIDTH)
        heard = xp.concatenate([normal, nearness @ normal[..., :_NARROW]], axis=-1)
        shift = net.dense(f"{name}.shift", normalised(context), 2 * _WIDTH)[:, None]
        change = net.dense(f"{name}.move", heard, 2 * _WIDTH) + shift
        rows = rows + relu(change[..., :_WIDTH]) * (1 + change[..., _WIDTH:] / 2)
    return xp.where(shown.legal, net.dense("policy.head", rows, 1)[..., 0], -1e4)


def forecast(net: Network, shown: OutcomeInputs) -> Forecast:
    """A size is scored both as it is and by its distance from the anchors, which are exact for a tenpai hand."""
    xp, count = namespace(shown.hands), len(shown.hands)
    hidden = net.hidden("outcome.in", xp.concatenate([shown.hands, shown.table], axis=-1), _WIDTH)
    for block in range(2):
        hidden = hidden + net.hidden(f"outcome.{block}", hidden, _WIDTH)
    possible, yakuman = shown.certainties[:, : len(_NEEDS)], shown.certainties[:, None, len(_NEEDS) :, None]
    endings = net.dense("outcome.ending_head", hidden, ENDINGS) + _NEVER * ((1 - possible) @ _NEEDS)
    both = net.dense("outcome.size_head", hidden, PLACES * 2 * (len(SIZES) + _STEPS)).reshape(count, PLACES, 2, -1)
    offsets = (shown.anchors.reshape(-1, len(SIZES)) @ _OFFSETS).reshape(count, PLACES, _STEPS, -1)
    sizes = both[..., _STEPS:] + xp.log(softmax(both[..., :_STEPS]) @ offsets + 1e-9)
    sizes = sizes + 2 * _NEVER * yakuman * _OWN_BELOW_YAKUMAN
    rest = sigmoid(net.dense("outcome.rest_head", hidden, PLACES + 2))
    return Forecast(softmax(endings), softmax(sizes), rest[:, :PLACES], rest[:, PLACES:] * possible[:, 2:3])


def place_logits(net: Network, shown: Tensor) -> Tensor:
    hidden = net.hidden("places.in", shown, _NARROW)
    hidden = hidden + net.hidden("places.middle", hidden, _NARROW)
    return net.dense("places.head", hidden, PLACES) + _NEVER * shown[:, -1:] * (np.arange(PLACES) == PLACES - 1)


def _nearness() -> Array:
    """By two kinds: how much the first hears of the second. Honours are all equally near each other."""
    gap = np.abs(KIND[:, None] - KIND)
    weights = np.where(IS_HONOUR, 0.4, 0.6 * np.exp((1 - gap) / 2)) * (SUIT[:, None] == SUIT) * (gap > 0)
    return np.pad(weights, (0, 1)).astype(np.float32)


_NEARNESS = _nearness()
