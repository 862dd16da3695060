"""Measure by self-play how far worth should outweigh what is usual, for `boldness` in analysis/advice/verdict.py.

    python scripts/tune_verdict.py LOGS --cache CACHE [--last] [--rounds 1800] [--jobs 2]

Rounds start from the scores of real ones in LOGS. CACHE keeps what was played, so a run can be stopped and go on.
"""

import argparse
import random
import sys
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from mjtui.analysis.models.network import one_thread
from mjtui.analysis.models.snapshot import Array
from mjtui.core.game.settlement import Standings, standings_at
from mjtui.core.ladders import EAST_ONLY
from mjtui.core.rules import TENHOU
from mjtui.logs import read_log
from mjtui.logs.log import deal_of
from scripts.fitting.samples import cached, replays
from scripts.fitting.trials import GOAL, GRID, KINDS, run_trials

AT_ONCE = 48
_GAMES_READ = 1000
_BANDS = (0, 0.02, 0.05, 0.1, np.inf)


def real_starts(logs: Path, *, last: bool) -> list[Standings]:
    paths = replays(logs)
    games = map(read_log, random.Random(0).sample(paths, min(len(paths), _GAMES_READ)))
    deals = (deal_of(one) for log in games if log.rules.players == 4 and log.length != EAST_ONLY for one in log.rounds)
    return [start for deal in deals if ((start := standings_at(deal, TENHOU)).rounds_left <= 0) == last]


def play(starts: list[Standings], cache: Path, first: int) -> Array:
    rounds = {number: random.Random(f"start {number}").choice(starts) for number in range(first, first + AT_ONCE)}
    with one_thread():
        return cached(cache / str(first), lambda: {"trials": run_trials(rounds)})["trials"]


def report(trials: Array, rounds: int) -> None:
    for index, kind in enumerate(KINDS):
        some = trials[trials["kind"] == index]
        foreseen, gained = (some[name] @ GOAL.by_place / some["doubt"] for name in ("foreseen", "gained"))
        print(f"{kind}: {len(some):,} trials")
        for low, high in pairwise(_BANDS):
            if (band := (foreseen >= low) & (foreseen < high)).any():
                said, real = 100 * foreseen[band].mean(), _mean_and_error(100 * gained[band])
                print(f"  {band.sum():>5,} promised {said:.2f}% of what was in doubt, and brought {real}")
        for boldness, chosen in zip(GRID, some["chosen"].T, strict=True):
            gains = (some["gained"] @ by_place * chosen * some["stands_for"] for by_place in (GOAL.by_place, range(4)))
            points, place = (_mean_and_error(np.bincount(some["round"], one, rounds) / 4) for one in gains)
            changed = (chosen * some["stands_for"]).sum() / rounds / 4
            print(f"  {boldness:>4}: a seat's round has {changed:.2f} changes, {points} ladder points, {place} places")


def _mean_and_error(values: Array) -> str:
    return f"{values.mean():+.3f} ± {values.std() / len(values) ** 0.5:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("logs", type=Path, help="a folder of replays")
    parser.add_argument("--cache", type=Path, required=True, help="a folder for the trials")
    parser.add_argument("--last", action="store_true", help="play last rounds, and not the earlier ones")
    parser.add_argument("--rounds", type=int, default=1800)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    starts, firsts = real_starts(options.logs, last=options.last), range(0, options.rounds, AT_ONCE)
    with get_context("spawn").Pool(options.jobs) as pool:
        played = pool.map(partial(play, starts, options.cache / ("last" if options.last else "early")), firsts, 1)
    report(np.concatenate(played), len(firsts) * AT_ONCE)


if __name__ == "__main__":
    main()
