"""The kernel's entry point."""

import numpy as np
from numpy.typing import NDArray

from mjtui.core.outlook.kernel.choices import Choices, list_choices
from mjtui.core.outlook.kernel.graph import Graph, Reach, build_graph
from mjtui.core.outlook.kernel.hands import Records, Shapes
from mjtui.core.outlook.kernel.jit import entry_point
from mjtui.core.outlook.kernel.points import Scoring
from mjtui.core.outlook.kernel.recurrence import Play, evaluate


@entry_point
def solve(
    graph: Graph,
    choices: Choices,
    values: Records,
    reach: Reach,
    shapes: Shapes,
    scoring: Scoring,
    play: Play,
    stop: NDArray[np.uint8],
) -> None:
    """Grow `graph` from its root and fill `values`, unless the graph overflows or `stop` is set."""
    build_graph(graph, reach, shapes, stop)
    if not graph.tally.overflowed:
        count = list_choices(choices, graph, reach, scoring, play.binding, stop)
        evaluate(values, graph.tenpai, graph.tally.rows, choices, count, play, stop)
