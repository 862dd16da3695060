"""The public Python API. Everything else in the package is internal and may change.

Tiles go in and come out as mpsz text, and each result is the object that its subcommand's `--json` prints.
Bad input raises MjtuiError. The user's config file is never read.
"""

import json
from os import PathLike, fspath
from typing import Any, NotRequired, TypedDict, Unpack

from mjtui.cli.command import Request
from mjtui.cli.parser import load_subcommand
from mjtui.core.errors import MjtuiError
from mjtui.core.notation import parse_hand
from mjtui.store.config import Config

__all__ = ["MjtuiError", "analyse", "parse", "read_log", "score", "value"]


class _Surroundings(TypedDict, total=False):
    rules: str
    dora: str
    seen: str


class AnalyseOptions(_Surroundings, total=False):
    claimed: int
    void: str


class _TableOptions(_Surroundings, total=False):
    seat: str
    round: str
    riichi: bool
    norths: int
    honba: int
    sticks: int


class ScoreOptions(_TableOptions, total=False):
    ura: str
    tsumo: bool
    double_riichi: bool
    ippatsu: bool
    rinshan: bool
    chankan: bool
    last_tile: bool
    first_turn: bool


class ValueOptions(_TableOptions, total=False):
    turn: int
    model: str
    depth: str


class ParsedHand(TypedDict):
    hand: str
    concealed: list[str]
    melds: list[str]


class DiscardRow(TypedDict):
    tile: str
    shanten: int
    accepts: dict[str, int]
    accept_count: int
    dead: bool


class Analysis(TypedDict):
    """`accepts` and `accept_count` are for 3n+1 tiles, `discards` and `best` for 3n+2."""

    hand: str
    shanten: int
    by_shape: dict[str, int]
    accepts: NotRequired[dict[str, int]]
    accept_count: NotRequired[int]
    discards: NotRequired[list[DiscardRow]]
    best: NotRequired[str]


class Yaku(TypedDict):
    name: str
    han: NotRequired[int]
    yakuman: NotRequired[int]


class Score(TypedDict):
    yaku: list[Yaku]
    han: int
    fu: int
    yakuman: int
    limit: str | None
    points: int
    payments: dict[str, int]
    total: int


class ValueRow(TypedDict):
    tile: str
    tenpai: float
    win: float
    points: float


class Value(TypedDict):
    """`discards` is for 3n+2 tiles; 3n+1 have the three figures themselves."""

    hand: str
    draws: int
    assumptions: str
    left_out: str | None
    discards: NotRequired[list[ValueRow]]
    tenpai: NotRequired[float]
    win: NotRequired[float]
    points: NotRequired[float]


class Replay(TypedDict):
    format: str
    rules: str
    events: list[dict[str, Any]]
    problems: list[str]


def parse(hand: str) -> ParsedHand:
    """A hand in its printed form, and its parts.

    >>> parse("９8 7M 11Z 234s 406p (p7z2)")["hand"]
    '789m406p234s11z(p7z2)'
    """
    found = parse_hand(hand)
    return {"hand": str(found), "concealed": list(map(str, found.concealed)), "melds": list(map(str, found.melds))}


def analyse(hand: str, **options: Unpack[AnalyseOptions]) -> Analysis:
    """Shanten, and the waits or the discard table.

    >>> analyse("123456789m1123p", seen="4p")["accepts"]
    {'1p': 2, '4p': 3}
    """
    found: Analysis = _answer("hand", hand=hand, **options)
    return found


def score(hand: str, win: str, **options: Unpack[ScoreOptions]) -> Score:
    """A complete hand, which includes the winning tile `win`.

    >>> score("234567m234p45688s", "4s", riichi=True)["points"]
    3900
    """
    found: Score = _answer("score", hand=hand, win=win, **options)
    return found


def value(hand: str, **options: Unpack[ValueOptions]) -> Value:
    """The chances of tenpai and a win, and the expected points. The first call of an install compiles the search.

    >>> value("123456789m1123p9s", turn=6)["discards"][0]["tile"]
    '9s'
    """
    found: Value = _answer("value", hand=hand, **options)
    return found


def read_log(source: str | PathLike[str]) -> Replay:
    """A replay as mjai events. A Tenhou link or id is downloaded, and `demo` is the demo game.

    >>> read_log("demo")["events"][0]["type"]
    'start_game'
    """
    found: Replay = _answer("convert", file=fspath(source))
    return found


def _answer(subcommand: str, **values: object) -> Any:
    command = load_subcommand(subcommand)
    if unknown := values.keys() - {option.name for option in command.options}:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    # Through JSON, so that no internal type reaches the caller.
    return json.loads(json.dumps(command.to_json(command.run(Request(values, Config(), batch=True)))))
