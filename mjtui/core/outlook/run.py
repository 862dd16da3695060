"""One run of the kernel: its memory, and reading the answer out of it."""

from typing import NamedTuple

import numpy as np

from mjtui.core.cancel import Stop
from mjtui.core.outlook import inputs
from mjtui.core.outlook.kernel.choices import OPTION, Choices
from mjtui.core.outlook.kernel.graph import EDGE, NODE, NONE, ROOT, SLOTS_PER_NODE, TALLY, Graph
from mjtui.core.outlook.kernel.hands import Records
from mjtui.core.outlook.kernel.recurrence import VALUE
from mjtui.core.outlook.kernel.solve import solve
from mjtui.core.outlook.results import Model, Prospect
from mjtui.core.outlook.scopes import Scope
from mjtui.core.position import Position

_EDGES_PER_NODE = 4


class Solution(NamedTuple):
    rows: list[Prospect]
    draws: int
    nodes: int


def run_kernel(position: Position, model: Model, scope: Scope, budget: int, stop: Stop) -> Solution | None:
    """None if the graph needs more than `budget` nodes, or if stopped."""
    graph, values = new_graph(position, budget), np.empty(budget, VALUE)
    choices = Choices(np.empty(len(graph.edges), OPTION), np.empty(budget, np.int32))
    reach, shapes = inputs.reach_for(position, scope), inputs.shapes_for(position)
    scoring, play = inputs.scoring_for(position, model), inputs.play_for(position, model)
    solve(graph, choices, values, reach, shapes, scoring, play, np.frombuffer(stop, np.uint8))
    if stop[0] or graph.tally["overflowed"]:
        return None
    return Solution(_prospects(position, graph, values), play.draws, int(graph.tally["nodes"]))


def new_graph(position: Position, budget: int) -> Graph:
    """A graph of the root alone. The system lends memory only as it is touched, so a small search stays small."""
    nodes, tally = np.empty(budget, NODE), np.zeros(1, TALLY)[0]
    nodes[ROOT] = inputs.root_for(position)[0]
    tally["nodes"], tally["rows"] = 1, not position.hand.must_discard
    slots = np.empty(1 << (SLOTS_PER_NODE * budget).bit_length(), np.int32)
    return Graph(nodes, np.empty(_EDGES_PER_NODE * budget, EDGE), slots, np.empty(budget, np.bool_), tally)


def _prospects(position: Position, graph: Graph, values: Records) -> list[Prospect]:
    # Plain fives sort last, so under rules without red fives they name their kind whenever one is held.
    tiles = {inputs.tile_index(tile, position.rules): tile for tile in position.hand.concealed}
    rows = [] if position.hand.must_discard else [(None, ROOT)]
    at = graph.nodes[ROOT]["last_edge"]
    while at != NONE:
        row, at, tile = graph.edges[at].item()
        rows.append((tiles[tile], row))
    prospects = []
    for discard, row in rows:
        tenpai, win, points, *_ = values[row].item()
        prospects.append(Prospect(discard, min(tenpai, 1.0), min(win, 1.0), points))
    return prospects
