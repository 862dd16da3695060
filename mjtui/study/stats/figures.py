"""Rates and means with their 95% confidence intervals."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import inf, sqrt

from mjtui.study.stats.tally import Counts

Z = 1.959964
MIN_SAMPLE = 5
"""A mean of fewer values gets no interval."""

RATES = {
    "win_rate": ("wins", "rounds"),
    "deal_in_rate": ("deal_ins", "rounds"),
    "riichi_rate": ("riichi", "rounds"),
    "call_rate": ("called", "rounds"),
    "tsumo_share": ("tsumo", "wins"),
    "tenpai_at_draws": ("tenpai", "draws"),
    "bust_rate": ("busted", "place"),
}


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    interval: tuple[float, float] | None
    sample: int


def estimates(counts: Counts, players: int) -> dict[str, Estimate]:
    """Every figure that has a sample. The placement rates are `place1` and so on."""
    shares = RATES | {f"place{place}": (f"place{place}", "place") for place in range(1, players + 1)}
    found = {name: rate(counts[part], counts[whole]) for name, (part, whole) in shares.items() if counts[whole]}
    for name, low, high in (("place", 1, players), ("won", 0, inf), ("paid", 0, inf)):
        if counts[name]:
            found[f"mean_{name}"] = mean(counts[name], counts[f"{name}_sum"], counts[f"{name}_squares"], low, high)
    return found


def rate(hits: int, trials: int) -> Estimate:
    """With Wilson's interval, which holds near 0 and 1 and for few trials.

    >>> [round(end, 4) for end in rate(5, 20).interval]
    [0.1119, 0.4687]
    """
    centre = (hits + Z * Z / 2) / (trials + Z * Z)
    half = Z * sqrt(hits * (trials - hits) / trials + Z * Z / 4) / (trials + Z * Z)
    return Estimate(hits / trials, (centre - half if hits else 0.0, centre + half if hits < trials else 1.0), trials)


def mean(count: int, total: int, squares: int, low: float, high: float) -> Estimate:
    """With Student's interval, kept within the values that are possible."""
    value = total / count
    if count < MIN_SAMPLE:
        return Estimate(value, None, count)
    half = _student(count - 1) * sqrt((squares * count - total * total) / (count - 1)) / count
    return Estimate(value, (max(value - half, low), min(value + half, high)), count)


def _student(freedom: int) -> float:
    """The 97.5% point of t, by its Cornish-Fisher series.

    >>> round(_student(4), 2), round(_student(30), 3)
    (2.77, 2.042)
    """
    first, second = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
    third = (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384
    return Z + first / freedom + second / freedom**2 + third / freedom**3


@cache
def houou_averages(players: int) -> tuple[int, dict[str, float]]:
    """How many games they come from, and the figures. scripts/houou_averages.py writes the file."""
    table = json.loads(files("mjtui.study.stats").joinpath("houou.json").read_bytes())["players"][str(players)]
    return table["games"], table["figures"]
