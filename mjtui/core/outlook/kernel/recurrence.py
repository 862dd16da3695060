"""The value of each waiting hand, from the last draw back to the next one.

With one more draw to come, a hand is worth what it was, plus the gain of each draw times its chance.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mjtui.core.outlook.kernel.choices import Choices
from mjtui.core.outlook.kernel.hands import Record, Records
from mjtui.core.outlook.kernel.jit import compiled, inlined

_FIGURES = ("tenpai", "win", "points")
VALUE = np.dtype([(name, np.float64) for name in (*_FIGURES, *(f"{name}_gain" for name in _FIGURES), "useful")])
"""Gains are summed over the copies of a turn's draws, and `useful` counts the copies that change anything."""


class Play(NamedTuple):
    draws: int
    unseen: int
    """The tiles that the next draw comes from. Each later draw has one fewer."""
    one_line: bool
    """Follow the line of play that is worth most points, rather than maximise each figure on its own."""
    binding: bool
    """A tenpai hand is in riichi, and may neither change its wait nor pass a win."""


@compiled
def evaluate(
    values: Records,
    tenpai: NDArray[np.bool_],
    rows: int,
    choices: Choices,
    count: int,
    play: Play,
    stop: NDArray[np.uint8],
) -> None:
    """Fill the first `rows` values from the first `count` choices."""
    for row in range(rows):
        if stop[0]:
            return
        value = values[row]
        value.tenpai, value.win, value.points = tenpai[row], 0.0, 0.0
        value.tenpai_gain = value.win_gain = value.points_gain = value.useful = 0.0
    for draw in range(play.draws - 1, -1, -1):
        start = 0
        for choice in range(count):
            if stop[0]:
                return
            end = choices.ends[choice] + 0
            if play.one_line:
                _gain_by_one_line(values, choices.options, start, end, play.binding)
            else:
                _gain_by_each_figure(values, choices.options, start, end)
            start = end
        for row in range(rows):
            _take_gains(values[row], tenpai[row], play.unseen - draw)


@inlined
def _gain_by_one_line(values: Records, options: Records, start: int, end: int, binding: bool) -> None:
    best_row = options[start].row
    for at in range(start + 1, end):
        value, best = values[options[at].row], values[best_row]
        # Tenpai decides when no win is in reach.
        if value.points > best.points or (value.points == best.points and value.tenpai > best.tenpai):
            best_row = options[at].row
    best = values[best_row]
    for at in range(start, end):
        option = options[at]
        value = values[option.row]
        if option.points and (binding or option.points >= best.points):
            _gain(value, option.copies, 1.0, 1.0, option.points)
            value.useful += option.copies
        else:
            _gain(value, option.copies, best.tenpai, best.win, best.points)
            value.useful += option.copies * (option.row != best_row)


@inlined
def _gain_by_each_figure(values: Records, options: Records, start: int, end: int) -> None:
    tenpai = win = points = 0.0
    for at in range(start, end):
        value = values[options[at].row]
        tenpai, win, points = max(tenpai, value.tenpai), max(win, value.win), max(points, value.points)
    for at in range(start, end):
        option = options[at]
        _gain(values[option.row], option.copies, tenpai, 1.0 if option.points else win, max(points, option.points))


@inlined
def _gain(value: Record, copies: int, tenpai: float, win: float, points: float) -> None:
    value.tenpai_gain += copies * (tenpai - value.tenpai)
    value.win_gain += copies * (win - value.win)
    value.points_gain += copies * (points - value.points)


@inlined
def _take_gains(value: Record, is_tenpai: bool, unseen: int) -> None:
    # Tiles that were drawn and thrown stay in the supply, so the useful copies can outnumber the unseen tiles.
    chance = 1.0 / max(unseen, value.useful)
    value.tenpai = 1.0 if is_tenpai else value.tenpai + value.tenpai_gain * chance
    value.win += value.win_gain * chance
    value.points += value.points_gain * chance
    value.tenpai_gain = value.win_gain = value.points_gain = value.useful = 0.0
