"""Regenerate screenshots/ from the real app, or render one view to look at.

    python -m scripts.screenshots [NAME...]
    python -m scripts.screenshots --try out.png --size 120x40 23406m345p468s77z8s down ":dora 3p"

A step is a key's name (`down`, `f7`, `ctrl+o`), a `:` command, or text to type. Needs the Fira Code and
Noto Sans CJK fonts.
"""

import argparse
import asyncio
import html
import io
import os
import re
import tempfile
from collections.abc import Callable, Sequence
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import resvg_py
from PIL import Image
from rich.cells import cell_len

from mjtui.core.rules import TENHOU
from mjtui.render.look import LOOKS
from mjtui.store.paths import cache_dir
from mjtui.study.play.choices import advised
from mjtui.study.play.game import GameKind, SeededGame, scene_of
from scripts.demo.game import play_game
from scripts.pilot import CELL_WIDTH, TEXT_RUN, playing

FOLDER = Path(__file__).resolve().parent.parent / "screenshots"

# Rich's SVG export: the height of a cell, and how far a text's baseline lies below its top.
CELL_HEIGHT, BASELINE = 24.4, 18.5
KEY_MS, ANSWER_MS = 170, 1500
# Each block's top and height, as shares of a cell.
BLOCKS = {"▀": (0, 0.5)} | {block: (1 - size / 8, size / 8) for size, block in enumerate("▁▂▃▄▅▆▇█", 1)}


@dataclass(frozen=True)
class Shot:
    steps: Sequence[str] | Callable[[], Sequence[str]]
    """A function, if they are slow to find."""
    size: tuple[int, int] = (80, 24)
    look: str = "full"
    games: int = 0
    """How many self-made games to put in the folder `games` first."""
    animated: bool = False
    """A frame after every step, and not only the last."""


class Frame(NamedTuple):
    svg: str
    text: str


WIDE = (120, 40)
HAND = (":dora 3p", ":turn 6", "23406m345p468s77z8s")
TABLE = ("f3", "right", "23406m345p468s77z 3p", "n. 9m. 1p. 1s.", "L9s6z1p8p4sr", "enter", "9p 2z ko 1m 9m 8s")
REVIEW = ("f4", ":open demo", "down", "down")
RANK = ("f7", ":rank 4d", ":room tokujou", ":rates 27 26 24 23", ":rating 1850", ":table_rating 1900", ":sample 620")


def game_until_threat() -> list[str]:
    """A game played by the advice until an opponent is in riichi. Fixed moves would not survive a refit."""
    scene = scene_of(SeededGame(TENHOU, 7, kind=GameKind.EAST))
    while not scene.play.over:
        choice = advised(scene.view, scene.choices)
        if choice.verb == "cut" and len(scene.game.choices) > 8 and any(player.riichi for player in scene.view.players):
            return ["f6", ":play east 7", *(f":move {move}" for move in scene.game.choices), "ctrl+f"]
        scene = scene_of(scene.game.after(choice))
    raise AssertionError("nobody declares riichi")


TYPING = (*"34067m23455p2469s", "down", "up", *"9s3s6s8m")
"""The README's first example."""
SHOTS = {
    "typing": Shot(("j", *TYPING), animated=True),
    "hand-wide": Shot(HAND, WIDE),
    "hand-ascii": Shot(HAND, look="ascii"),
    "score": Shot((":dora 6m", "234567m234p5688s4s", "*", "!")),
    "table": Shot(TABLE),
    "review": Shot(REVIEW),
    "review-wide": Shot(REVIEW, WIDE),
    "what-if": Shot((*REVIEW, "ctrl+t", ":set draw 7m")),
    "stats": Shot(("f5", ":open games"), games=14),
    "play": Shot(game_until_threat, WIDE),
    "south4": Shot((":south4",)),
    "rank": Shot(RANK),
    "wall": Shot(("f8", ":open demo")),
    "practice": Shot(("f9", ":defence", ":seed 7", "right", "enter")),
    "chinese": Shot(("c", "2355s(123m0)(456p0)(p9s1)")),
}


async def capture(shot: Shot) -> list[Frame]:
    steps, frames = shot.steps() if callable(shot.steps) else shot.steps, []
    async with playing(size=shot.size, look=shot.look) as player:
        for part in [[step] for step in steps] if shot.animated else [steps]:
            await player.play(part)
            frames.append(Frame(player.app.export_screenshot(title="mjtui"), player.screen))
    return frames


def pin_to_cells(run: re.Match[str]) -> str:
    """Place each character on its own cell, and draw blocks as rectangles so that they join up."""
    x, y, shapes = float(run["x"]), float(run["y"]), []
    for char in html.unescape(run["text"]):
        width = CELL_WIDTH * cell_len(char)
        if char in BLOCKS:
            top, height = (share * CELL_HEIGHT for share in BLOCKS[char])
            box = f'x="{x}" y="{y - BASELINE + top}" width="{width + 0.3}" height="{height + 0.3}"'
            shapes.append(f'<rect class="{run["style"]}" {box} shape-rendering="crispEdges"/>')
        elif not char.isspace():
            font = ' style="font-family: Noto Sans CJK JP"' if width > CELL_WIDTH else ""
            place = f'x="{x + width / 2}" y="{y}" text-anchor="middle"'
            shapes.append(f'<text class="{run["style"]}"{font} {place}>{html.escape(char)}</text>')
        x += width
    return "".join(shapes)


def picture(svg: str) -> Image.Image:
    svg = TEXT_RUN.sub(lambda run: run[0] if run["style"].endswith("title") else pin_to_cells(run), svg)
    png = resvg_py.svg_to_bytes(svg_string=svg.replace("family: arial", "family: Fira Code"))
    return Image.open(io.BytesIO(bytes(png))).convert("RGB")


def require_fonts() -> None:
    """Without them, resvg draws the pictures with no text and gives no error."""
    for font, letter in (("Fira Code", "m"), ("Noto Sans CJK JP", "萬")):
        text = f'<text y="16" font-family="{font}" fill="white">{letter}</text>'
        if not picture(f'<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{text}</svg>').getbbox():
            raise SystemExit(f"the font {font} is not installed")


def render(shot: Shot, path: Path) -> None:
    with tempfile.TemporaryDirectory() as home, chdir(home if shot.games else "."):
        os.environ["MJTUI_HOME"] = home
        Path(home, "games").mkdir()
        for number in range(shot.games):
            Path(home, "games", f"{number:02}.xml").write_text(play_game(number, 4))
        frames = asyncio.run(capture(shot))
    first, *later = (picture(frame.svg) for frame in frames)
    if not shot.animated:
        first.save(path, optimize=True)
        return
    # A frame with an answer in it stays long enough to be read. The tests read the first one from the comment.
    answers = [frame for frame in frames if "Behind" in frame.text]
    times = [ANSWER_MS if frame in answers else KEY_MS for frame in frames[:-1]] + [2 * ANSWER_MS]
    comment = answers[0].text.encode()
    first.save(path, save_all=True, append_images=later, duration=times, loop=0, optimize=True, comment=comment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", help="the shots to make, or with --try the steps")
    parser.add_argument("--try", dest="trial", type=Path, metavar="PNG")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--look", default="full", choices=LOOKS)
    options = parser.parse_args()
    require_fonts()
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_dir() / "numba"))
    if options.trial:
        width, height = map(int, options.size.split("x"))
        render(Shot(options.words, (width, height), options.look), options.trial)
    else:
        for name in options.words or SHOTS:
            render(SHOTS[name], FOLDER / f"{name}.{'gif' if SHOTS[name].animated else 'png'}")


if __name__ == "__main__":
    main()
