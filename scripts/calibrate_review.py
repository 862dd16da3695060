"""How often strong players get each grade, over the games that the adviser was not fitted on.

python -m scripts.calibrate_review FOLDER [--games N]
"""

import argparse
from collections import Counter
from itertools import islice
from pathlib import Path

from mjtui.logs import read_log
from mjtui.study.review import Grade, Kind, open_game, review
from scripts.fitting.games import is_held_out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=60)
    options = parser.parse_args()
    held_out = (path for path in sorted(options.folder.rglob("*.mjlog")) if is_held_out(path.read_bytes()))
    paths = list(islice(held_out, options.games))
    counts = {kind: Counter[Grade]() for kind in Kind}
    lost = []
    for number, path in enumerate(paths):
        log = read_log(path)
        found = review(open_game(log, number % log.rules.players))
        lost.append(found.total.worth_lost)
        for move in found.decisions():
            counts[move.rating.kind][move.rating.grade] += 1
    print(f"One seat of each of {len(paths)} games")
    for kind, grades in counts.items():
        shares = "  ".join(f"{grade.word} {grades[grade] / grades.total():.2%}" for grade in Grade)
        print(f"{kind:<8}{grades.total():>6,}  {shares}")
    print(f"{sum(grades[Grade.BLUNDER] for grades in counts.values()) / len(paths):.2f} blunders a game")
    print(f"{sum(lost) / len(lost):.1f} ladder points lost a game")


if __name__ == "__main__":
    main()
