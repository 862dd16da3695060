"""The graph flattened into what the recurrence reads on every turn: for each full hand, the waiting hands beside it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mjtui.core.outlook.kernel.graph import DISCARD, NONE, Graph, Reach
from mjtui.core.outlook.kernel.hands import KIND_OF, Records, copies_of_tile
from mjtui.core.outlook.kernel.jit import compiled
from mjtui.core.outlook.kernel.points import Scoring, ura_chances, win_points

OPTION = np.dtype(
    [
        ("row", np.int32),  # a waiting hand: it may draw into this full hand, and the full hand may discard into it
        ("copies", np.int32),  # of the tile that it has to draw
        ("points", np.float64),  # if that draw wins
    ]
)


class Choices(NamedTuple):
    options: Records
    ends: NDArray[np.int32]
    """Where each full hand's options end, and the next one's begin."""


@compiled
def list_choices(
    choices: Choices, graph: Graph, reach: Reach, scoring: Scoring, binding: bool, stop: NDArray[np.uint8]
) -> int:
    """Fill `choices` and return their number. With a `binding` riichi, a tenpai hand draws nothing but its wins."""
    count = filled = 0
    for index in range(graph.tally.nodes):
        node = graph.nodes[index]
        if stop[0]:
            break
        if node.step != DISCARD or node.last_edge == NONE:
            continue
        complete = node.shanten < 0
        if complete:
            ura_chances(node, scoring)
        elif graph.edges[node.last_edge].earlier == NONE:
            continue  # the tile drawn could only be thrown again
        at = node.last_edge
        while at != NONE:
            edge, option = graph.edges[at], choices.options[filled]
            option.row = edge.row
            option.copies = reach.supply[edge.tile] - copies_of_tile(node, edge.tile) + 1
            option.points = win_points(node, KIND_OF[edge.tile], scoring) if complete else 0.0
            if binding and graph.tenpai[edge.row] and not complete:
                option.copies = 0
            at = edge.earlier
            filled += 1
        choices.ends[count] = filled
        count += 1
    return count
