"""Sum up the Houou games that a player's stats stand beside.

    python scripts/houou_averages.py FOLDER_OF_LOGS

Every seat of every Houou game in the folder counts. The result replaces mjtui/study/stats/houou.json.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from mjtui.analysis.cancel import new_stop
from mjtui.study.stats import Query
from mjtui.study.stats.gather import ask_library
from mjtui.study.stats.ledger import Ledger

TARGET = Path(__file__).parent.parent / "mjtui" / "study" / "stats" / "houou.json"


def totals(ledger: Ledger) -> Iterator[dict[int, dict[str, int]]]:
    found = {}
    for players in (4, 3):
        if not ledger.pick(Query(players=players, room="houou")):
            raise SystemExit(f"the folder holds no {players}-player Houou game")
        found[players] = dict(ledger.totals())
    yield found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("logs")
    with tempfile.TemporaryDirectory() as cache:
        *_, found = ask_library([parser.parse_args().logs], Path(cache), totals, new_stop())
    TARGET.write_text(json.dumps({"version": 3, "players": found}) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
