"""Compute the Houou averages that a player's stats stand beside.

    python scripts/houou_averages.py FOLDER_OF_LOGS

Every seat of every Houou game in the folder counts. The result replaces mjtui/study/stats/houou.json.
"""

import argparse
import json
import tempfile
from collections import deque
from contextlib import closing
from pathlib import Path

from mjtui.study.stats.figures import estimates
from mjtui.study.stats.gather import fill_ledger
from mjtui.study.stats.ledger import Ledger, Query
from mjtui.study.stats.tally import Counts

TARGET = Path(__file__).parent.parent / "mjtui" / "study" / "stats" / "houou.json"


def averages(ledger: Ledger, players: int) -> dict[str, object]:
    counts = Counts()
    for entry in ledger.entries(Query(players=players, room="houou")):
        counts.update(entry.counts)
    if not counts:
        raise SystemExit(f"the folder holds no {players}-player Houou game")
    figures = {name: round(estimate.value, 4) for name, estimate in estimates(counts, players).items()}
    return {"games": counts["games"] // players, "rounds": counts["rounds"] // players, "figures": figures}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("logs", type=Path)
    with closing(Ledger()) as ledger, tempfile.TemporaryDirectory() as cache:
        deque(fill_ledger(ledger, [str(parser.parse_args().logs)], Path(cache)), maxlen=0)
        table = {"version": 1, "players": {players: averages(ledger, players) for players in (4, 3)}}
    TARGET.write_text(json.dumps(table, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
