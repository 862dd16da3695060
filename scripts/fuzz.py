"""A longer run of the fuzz tests, with fresh randomness, then the refusals past each limit.

python -m scripts.fuzz [--examples N] [--keys N]
"""

import argparse
import gzip
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scripts.terminal import mjtui_command

MEGABYTE = 1 << 20
MEMORY_CAP, SECONDS_CAP = 400 * MEGABYTE, 3


def hostile_files() -> dict[str, bytes]:
    return {
        "a gzip of 1 GB": gzip.compress(bytes(MEGABYTE)) * 1024,
        "a file of 100 MB": b"<mjloggm>" + b" " * 100 * MEGABYTE,
        "JSON nested 200,000 deep": b"[" * 200_000,
        "5 million empty JSON lists": b"[" + b"[]," * 5_000_000 + b"[]]",
        "7 million JSON numbers": b"[" + b"1," * 7_000_000 + b"1]",
        "a number of 1 million digits": b'{"type":' + b"9" * 1_000_000 + b"}",
        "2 million XML tags": b"<mjloggm>" + b"<T1/>" * 2_000_000,
        "XML entities": b'<!DOCTYPE a [<!ENTITY a "&a;&a;">]><mjloggm>&a;</mjloggm>',
        "nested protobuf": b"\x03\x00\x00" + b"\x0b" * 5 * MEGABYTE,
    }


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def is_refused(name: str, *arguments: str) -> bool:
    started = time.perf_counter()
    done = subprocess.run([*mjtui_command(), *arguments], capture_output=True, text=True, preexec_fn=cap_memory)
    seconds = time.perf_counter() - started
    refused = done.returncode == 2 and done.stderr.count("\n") == 1 and seconds < SECONDS_CAP
    print(f"{'ok  ' if refused else 'FAIL'} {name}, {seconds:.2f} s: {done.stderr.strip()[-90:]}")
    return refused


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--examples", type=int, default=3000, help="for each parser test (0: only the refusals)")
    parser.add_argument("--keys", type=int, default=3000, help="random keys on each screen")
    options = parser.parse_args()
    failed = False
    if options.examples:
        seed = random.randrange(1_000_000)
        print(f"MJTUI_RANDOM_SEED={seed}")
        counts = {"MJTUI_EXAMPLES": options.examples, "MJTUI_RANDOM_KEYS": options.keys, "MJTUI_RANDOM_SEED": seed}
        env = {**os.environ, **{name: str(count) for name, count in counts.items()}}
        command = [sys.executable, "-m", "pytest", "-q", "-k", "fuzz", "--hypothesis-profile", "long"]
        failed = bool(subprocess.run(command, env=env).returncode)
    print(f"Refusals, within {MEMORY_CAP // MEGABYTE} MB of address space and {SECONDS_CAP} s:")
    refusals = [is_refused("a hand of 100 kB", "hand", "1m" * 50_000)]
    with tempfile.TemporaryDirectory() as folder:
        for name, data in hostile_files().items():
            Path(folder, "log").write_bytes(data)
            refusals.append(is_refused(name, "convert", f"{folder}/log"))
    return failed or not all(refusals)


if __name__ == "__main__":
    sys.exit(main())
