"""Play a game between scripted players on walls from a real Tenhou-style seed, and write it as Tenhou XML.

python scripts/make_demo.py                      rewrites the demo game that ships
python scripts/make_demo.py --number 7 --players 3 --output game.xml
"""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from scripts.demo.game import play_game  # noqa: E402

DEMO_NUMBER = 8
"""A game that goes the full length, with riichi, calls, kans and draws."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--number", type=int, default=DEMO_NUMBER, help="picks the seed")
    parser.add_argument("--players", type=int, choices=(3, 4), default=4)
    parser.add_argument("--output", type=Path, default=ROOT / "mjtui" / "logs" / "demo.xml")
    arguments = parser.parse_args()
    arguments.output.write_text(play_game(arguments.number, arguments.players), encoding="ascii")


if __name__ == "__main__":
    main()
