"""The distance to 8 fan for every discard, beside the plain analysis of the same hands."""

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from mjtui.analysis.discards import analyse, with_legal_wins
from mjtui.analysis.waits import after_discard
from mjtui.core.hand import Hand, without
from mjtui.core.position import Position
from mjtui.core.rules import MCR
from mjtui.core.tiles import PLAIN, Tile
from mjtui.study.practice.hands import laid_out, random_groups
from scripts.benchmarks import Figure, Options

DEALS, TURNS = 50, 12


def deal(rng: Random, melds: int) -> tuple[Position, list[Tile]]:
    """A hand that waits for its draw, with random melds and 20 tiles seen; and the wall."""
    while not (groups := random_groups(rng, MCR, runs=0.75)):
        pass
    laid = laid_out(rng, groups, MCR, called=melds).melds
    wall = list(without(PLAIN * 4, [tile for meld in laid for tile in meld.tiles]))
    rng.shuffle(wall)
    hand = Hand(tuple(wall.pop() for _ in range(13 - 3 * melds)), laid)
    return Position(hand, MCR, tuple(wall[-20:])), wall


def run(options: Options) -> Iterator[Figure]:
    rng, plain, legal = Random(1), [], []
    for number in range(DEALS):
        position, wall = deal(rng, (0, 0, 0, 0, 0, 1, 1, 2, 3, 4)[number % 10])
        for tile in wall[:TURNS]:
            position = replace(position, hand=position.hand.draw(tile))
            started = time.process_time()
            analysis = analyse(position)
            between = time.process_time()
            best = with_legal_wins(analysis).best
            plain.append((between - started) * 1000)
            legal.append((time.process_time() - between) * 1000)
            position = after_discard(position, best.tile)
    median = statistics.median(legal)
    yield Figure("distance to 8 fan, median", median, "ms", at_most=100, note=f"{len(legal)} decisions")
    yield Figure("worst", max(legal), "ms", at_most=1000)
    yield Figure("to the plain analysis", median / statistics.median(plain), "x")
