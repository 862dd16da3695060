"""Measure speed and memory, each as a ratio to a peer in the same run where there is one.

    python scripts/bench.py [--logs FOLDER] [AREA...]

Each module of scripts/benchmarks/ is an area, and exports `run(options)`, which yields Figures.
"""

import argparse
import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from mjtui.store.paths import cache_dir
from scripts import benchmarks


def main() -> None:
    areas = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"any of {', '.join(areas)} (default: all)")
    parser.add_argument("--logs", type=Path, help="a folder of Tenhou logs, for the areas that replay real games")
    arguments = parser.parse_args()
    if unknown := set(arguments.areas) - set(areas):
        parser.error(f"no area called {unknown.pop()}")
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_dir() / "numba"))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for area in arguments.areas or areas:
        print(f"{area}:")
        for figure in import_module(f"scripts.benchmarks.{area}").run(benchmarks.Options(arguments.logs)):
            print(f"  {figure}", flush=True)


if __name__ == "__main__":
    main()
