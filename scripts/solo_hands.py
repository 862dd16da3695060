"""Play seeded Chinese Official hands alone, always throwing `best`, and count those that reach a legal win.

    python -m scripts.solo_hands [--hands 2000] [COMMAND...]

Each COMMAND is an mjtui, so that an older install can play the same walls. The hand is never opened, and wins only on
its own draws. This tree's scorer judges every win.
"""

import argparse
import json
import math
import shlex
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from mjtui.analysis.waits import after_discard
from mjtui.core.game.play import shuffled
from mjtui.core.hand import Hand, format_tiles
from mjtui.core.notation import parse_tile
from mjtui.core.position import Position
from mjtui.core.rules import MCR
from mjtui.core.scoring.mcr.score import score_fan_wait
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import WIND_LETTERS, Tile

DEALT, DRAWS = 13, 20


def play(seed: int, pointer: Callable[[Position], Tile]) -> bool:
    """Whether the hand wins. The seeds take each seat in each round in turn."""
    wall = shuffled(MCR, Random(f"solo {seed}"))
    position = Position(Hand(tuple(wall[:DEALT])), MCR, seat_wind=seed % 4, round_wind=seed // 4 % 4)
    for tile in wall[DEALT : DEALT + DRAWS]:
        complete = waits(position.hand, MCR) >> tile.kind & 1
        if complete and score_fan_wait(position, WinConditions(tile, tsumo=True)).enough:
            return True
        drawn = replace(position, hand=position.hand.draw(tile))
        position = after_discard(drawn, pointer(drawn))
    return False


def ask(mjtui: "subprocess.Popen[str]", position: Position) -> Tile:
    assert mjtui.stdin and mjtui.stdout
    request = {
        "hand": str(position.hand),
        "seen": format_tiles(position.seen),
        "seat": WIND_LETTERS[position.seat_wind],
        "round": WIND_LETTERS[position.round_wind],
    }
    print(json.dumps(request), file=mjtui.stdin, flush=True)
    return parse_tile(json.loads(mjtui.stdout.readline())["best"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commands", nargs="*", metavar="COMMAND", default=[shlex.join([sys.executable, "-m", "mjtui"])])
    parser.add_argument("--hands", type=int, default=2000)
    arguments = parser.parse_args()
    first: list[bool] = []
    for command in arguments.commands:
        words = [*shlex.split(command), "hand", "--batch", "--rules", MCR.name]
        with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as mjtui:
            won = [play(seed, partial(ask, mjtui)) for seed in range(arguments.hands)]
        print(f"{command}: {sum(won):,} of {len(won):,} win ({sum(won) / len(won):.1%})", flush=True)
        if first:
            gained = sum(now and not before for now, before in zip(won, first, strict=True))
            lost = sum(before and not now for now, before in zip(won, first, strict=True))
            gain = (gained - lost) / len(won)
            margin = 1.96 * math.sqrt(((gained + lost) / len(won) - gain**2) / len(won))
            print(
                f"  beside the first: {gained} gained, {lost} lost; {100 * gain:+.1f} ± {100 * margin:.1f} points (95%)"
            )
        first = first or won


if __name__ == "__main__":
    main()
