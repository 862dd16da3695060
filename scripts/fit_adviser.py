"""Remake the adviser's weights from folders of games. docs/contributing/models.md gives the method.

A folder holds replays that show every hand, or xz archives with one game of Tenhou XML a line. The games are first
turned into samples in the cache. Run it again with the same cache to go on from where it stopped, and delete the
cache after changing snapshot.py or facts.py. After changing the encoder, also store its new output for the tests,
with `python -m tests.analysis.adviser.test_encoder`.

One game in 25, chosen by a hash of its content, is held out for `scripts.measure_adviser`. Every other game teaches
the places. The decisions are those of all the hanchan and, because they are played on a fast clock, of only a share of
the East-only games. The whole network takes one pass with 6% of those, and the policy then takes another with 30%.

A player's decisions are left out of any round in which they were disconnected, and a turn on which they stayed dama
again teaches only the tile. Four rare kinds of position are shown four times as often: an abort, a dead wait, a choice
of win or riichi that decides the game, and a liable tile. A live table is seldom entered in full, so 14% of the
positions are shown with less of it.

On Linux it runs faster with this setting, which keeps freed memory:
GLIBC_TUNABLES=glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=536870912
"""

import argparse
import gc
import json
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from mjtui.analysis.model import WEIGHTS
from mjtui.analysis.model.layers import one_thread
from scripts.fitting.games import read_games
from scripts.fitting.samples import write_part

GAMES_IN_A_PART = 400
_COLLECT_EVERY = 200_000
"""Allocations. Reading games makes millions of small objects and no cycles."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", type=Path, nargs="+", help="folders of replays that show every hand")
    parser.add_argument("--cache", type=Path, required=True, help="a folder for the samples and the checkpoint")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2, help="processes that read games")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    _claim(options.cache, {"games": [one.name for one in options.games], "seed": options.seed})
    _read(options.games, options.cache, options.seed, options.jobs)
    # JAX loads only now, so that the processes that read games do without it.
    from scripts.fitting.training import fit, save

    with one_thread():
        save(options.out, fit(options.cache, options.seed))


def _claim(cache: Path, settings: dict[str, object]) -> None:
    """A cache holds the samples of one set of games and settings."""
    record = cache / "settings.json"
    if record.exists() and json.loads(record.read_text()) != settings:
        raise SystemExit(f"{cache} was made with other games or settings: give another folder")
    cache.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps(settings))


def _read(folders: Sequence[Path], cache: Path, seed: int, jobs: int) -> None:
    started, running = time.monotonic(), set[Future[None]]()
    with ProcessPoolExecutor(jobs, get_context("spawn"), gc.set_threshold, (_COLLECT_EVERY,)) as pool:
        for number, games in enumerate(_in_parts(read_games(folders))):
            if (part := cache / f"part-{number:04}").exists():
                continue
            if len(running) > jobs:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    future.result()
            running.add(pool.submit(write_part, part, games, seed))
            print(f"Reading game {number * GAMES_IN_A_PART + 1:,} after {time.monotonic() - started:.0f} s", flush=True)
        for future in running:
            future.result()


def _in_parts(games: Iterator[bytes]) -> Iterator[list[bytes]]:
    while part := list(islice(games, GAMES_IN_A_PART)):
        yield part


if __name__ == "__main__":
    main()
