"""Every hand worth reaching from the first one, found breadth first.

Hands of 3n+1 tiles *wait* and hands of 3n+2 are *full*. An edge joins a waiting hand to the full hand with one more
tile. Whichever end made it, it is both a draw for the one and a discard for the other.
"""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mjtui.core.outlook.kernel.hands import (
    ALL_KINDS,
    HAND_FIELDS,
    TILES,
    Record,
    Records,
    Shapes,
    change,
    copies_of_kind,
    copies_of_tile,
    tiles_of,
)
from mjtui.core.outlook.kernel.jit import compiled, inlined, lowest_bit
from mjtui.core.outlook.kernel.shanten import measure
from mjtui.core.tiles import COPIES

DRAW, DISCARD = 1, -1
NONE = -1
ROOT = 0

NODE = np.dtype(
    [
        ("fingerprint", np.int64),
        ("linked", np.int64),  # the mask of tiles whose edge is already made
        ("row", np.int32),  # a waiting hand's number among the waiting hands
        ("last_edge", np.int32),  # where a full hand's list of edges starts
        *HAND_FIELDS,
        ("step", np.int8),  # DRAW for a waiting hand, DISCARD for a full one
        ("moved", np.int8),  # how many of its tiles the root lacks
        ("shanten", np.int8),
    ],
    align=True,
)
EDGE = np.dtype([("row", np.int32), ("earlier", np.int32), ("tile", np.uint8)], align=True)
TALLY = np.dtype([(name, np.int64) for name in ("nodes", "rows", "edges", "slots", "overflowed")])

# A hand's fingerprint is the sum of its tiles' numbers. Two hands of a million share one in under 1e-7 of searches.
_TILE_NUMBERS = np.frombuffer(Random(0).randbytes(8 * TILES), np.int64)
_FIRST_SLOTS = 1 << 10
SLOTS_PER_NODE = 2


class Graph(NamedTuple):
    nodes: Records
    edges: Records
    slots: NDArray[np.int32]
    """A hash table from fingerprints to nodes, of which `tally.slots` are in use."""
    tenpai: NDArray[np.bool_]
    """By row."""
    tally: Record


class Reach(NamedTuple):
    """Which draws and discards the graph follows."""

    supply: NDArray[np.int64]
    """The copies of each tile that are concealed or unseen. A discard goes back among the unseen."""
    start: NDArray[np.int64]
    """The copies of each tile in the root."""
    shanten_back: bool
    hand_change: bool
    riichi: bool
    melded_against_waits: NDArray[np.int64]
    """The melded copies of each kind, under rules where a wait on a fifth copy is no wait; otherwise zeros."""
    narrow_from: int
    """From this shanten up, hands after the root try one discard only: the first good one in `spare_first`."""
    spare_first: NDArray[np.int64]


@compiled
def build_graph(graph: Graph, reach: Reach, shapes: Shapes, stop: NDArray[np.uint8]) -> None:
    """Grow the graph from its root until it is whole, out of room or stopped."""
    nodes, tally = graph.nodes, graph.tally
    root = nodes[ROOT]
    detours_below = 0
    visited = 0
    while visited < tally.nodes and not stop[0]:
        node = nodes[visited]
        node.shanten, good = measure(node, node.step, shapes)
        if visited == ROOT:
            detours_below = max(root.shanten, 0) + 1
        may_detour = node.moved + node.shanten < detours_below
        if node.step == DRAW:
            graph.tenpai[node.row] = node.shanten == 0 and _has_wait(node, good, reach)
            tiles = _draws(node, good, may_detour, graph.tenpai[node.row], reach)
        else:
            tiles = _discards(node, good, may_detour, visited == ROOT, reach)
        if tally.nodes + TILES > len(nodes) or tally.edges + TILES > len(graph.edges):
            tally.overflowed = True
            return
        if (tally.nodes + TILES) * SLOTS_PER_NODE > tally.slots:
            _grow_slots(graph, stop)
        tiles &= ~node.linked
        while tiles:
            _link(graph, node, lowest_bit(tiles), reach, shapes)
            tiles &= tiles - 1
        visited += 1


@inlined
def _has_wait(node: Record, waits: int, reach: Reach) -> bool:
    while waits:
        kind = lowest_bit(waits)
        waits &= waits - 1
        if copies_of_kind(node, kind) + reach.melded_against_waits[kind] < COPIES:
            return True
    return False


@inlined
def _draws(node: Record, good: int, may_detour: bool, tenpai: bool, reach: Reach) -> int:
    changes_hand = reach.hand_change and may_detour and not (tenpai and reach.riichi)
    # The distance tables do not see melds, so a hand that only seems tenpai has to try everything.
    return tiles_of(ALL_KINDS if changes_hand or (node.shanten == 0 and not tenpai) else good)


@inlined
def _discards(node: Record, good: int, may_detour: bool, is_root: bool, reach: Reach) -> int:
    if node.shanten < 0:
        return tiles_of(node.at_least[0]) if is_root else 0
    if reach.shanten_back and may_detour:
        return tiles_of(node.at_least[0])
    tiles = tiles_of(good)
    if node.shanten >= reach.narrow_from and not is_root:
        for order in range(TILES):
            tile: int = reach.spare_first[order]
            if tiles >> tile & 1 and copies_of_tile(node, tile):
                return 1 << tile
    return tiles


@inlined
def _link(graph: Graph, node: Record, tile: int, reach: Reach, shapes: Shapes) -> None:
    """Make the edge for drawing or discarding the tile, if there is such a tile, and the node at its other end."""
    nodes, tally, step = graph.nodes, graph.tally, node.step
    copies_when_waiting = copies_of_tile(node, tile) + min(step, 0)
    if not 0 <= copies_when_waiting < reach.supply[tile]:
        return
    fingerprint = node.fingerprint + step * _TILE_NUMBERS[tile]
    slot = _find_slot(graph, fingerprint)
    if graph.slots[slot] == NONE:
        graph.slots[slot] = tally.nodes
        nodes[tally.nodes] = node
        new = nodes[tally.nodes]
        change(new, tile, step, shapes)
        new.fingerprint, new.linked, new.row, new.last_edge, new.step = fingerprint, 0, tally.rows, NONE, -step
        new.moved += step * (copies_when_waiting >= reach.start[tile])
        tally.nodes += 1
        tally.rows += step == DISCARD
    other = nodes[graph.slots[slot]]
    other.linked |= 1 << tile
    waiting, full = (node, other) if step == DRAW else (other, node)
    edge = graph.edges[tally.edges]
    edge.row, edge.tile, edge.earlier = waiting.row, tile, full.last_edge
    full.last_edge = tally.edges
    tally.edges += 1


@inlined
def _find_slot(graph: Graph, fingerprint: int) -> int:
    """The slot that holds the hand, or else the empty one where it belongs."""
    last: int = graph.tally.slots - 1
    slot = fingerprint >> 32 & last
    while graph.slots[slot] != NONE and graph.nodes[graph.slots[slot]].fingerprint != fingerprint:
        slot = (slot + 1) & last
    return slot


@compiled
def _grow_slots(graph: Graph, stop: NDArray[np.uint8]) -> None:
    """The table starts small, so that a small search stays in the processor's cache."""
    tally = graph.tally
    tally.slots = min(max(4 * tally.slots, _FIRST_SLOTS), len(graph.slots))
    for slot in range(tally.slots):
        graph.slots[slot] = NONE
    for index in range(tally.nodes):
        if stop[0]:
            return
        graph.slots[_find_slot(graph, graph.nodes[index].fingerprint)] = index
