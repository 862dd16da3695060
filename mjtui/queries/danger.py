"""Who is tenpai, the safe tiles, and the chance that each tile deals in."""

from collections.abc import Iterable
from typing import TypedDict, TypeVar

from mjtui.analysis.danger import Danger, Read, read_danger
from mjtui.core.game.view import TableView
from mjtui.core.tiles import PLAIN, kinds_in
from mjtui.queries.moment import read_moment
from mjtui.queries.request import Request
from mjtui.render.clues import clue_words

T = TypeVar("T")


class WaitJson(TypedDict):
    shape: str
    tiles: list[str]
    chance: float


class ReadJson(TypedDict):
    seat: int
    riichi: bool
    tenpai: float
    safe: list[str]
    deal_in: dict[str, float]
    why: dict[str, str]
    points: dict[str, int]
    cost: int
    waits: list[WaitJson]
    missing: int


class DangerJson(TypedDict):
    seat: int
    opponents: list[ReadJson]
    deal_in: dict[str, float]
    cost: dict[str, float]
    missing: int


def run(request: Request) -> tuple[TableView, Danger]:
    view, _ = read_moment(request)
    return view, read_danger(view)


def _by_tile(figures: Iterable[T]) -> dict[str, T]:
    return dict(zip(map(str, PLAIN), figures, strict=True))


def _names(kinds: Iterable[int]) -> list[str]:
    return [str(PLAIN[kind]) for kind in kinds]


def _read_json(read: Read) -> ReadJson:
    return {
        "seat": read.seat,
        "riichi": read.riichi,
        "tenpai": read.tenpai,
        "safe": _names(kinds_in(read.safe)),
        "deal_in": _by_tile(read.deal_in),
        "why": _by_tile(map(clue_words, read.reasons)),
        "points": _by_tile(read.points),
        "cost": read.cost,
        "waits": [{"shape": wait.shape, "tiles": _names(wait.kinds), "chance": wait.chance} for wait in read.waits],
        "missing": read.missing,
    }


def to_json(result: tuple[TableView, Danger]) -> DangerJson:
    view, danger = result
    return {
        "seat": view.seat,
        "opponents": [_read_json(read) for read in danger.opponents],
        "deal_in": _by_tile(danger.deal_in),
        "cost": _by_tile(danger.cost),
        "missing": danger.missing,
    }
