"""Measuring the outcome model and the verdict on the held-out games."""

from functools import partial

import numpy as np

from mjtui.analysis.advice.model import discard_inputs, discard_logits
from mjtui.analysis.models.network import Network
from mjtui.analysis.models.snapshot import Array
from mjtui.analysis.outcome.endings import DEAL_IN, FIRST, POINTS, WIN, chances, mean_figures
from mjtui.analysis.outcome.worth import in_doubt
from mjtui.core.game.settlement import Standings
from mjtui.core.rules import TENHOU
from scripts.fitting.discards import played_slots, situation
from scripts.fitting.samples import Samples
from scripts.fitting.training import Batch, calibration, in_chunks
from scripts.fitting.trials import GOAL, GRID

_BANDS = {"win": (0, 0.05, 0.15, 0.3, 0.5, 1), "deal-in": (0, 0.03, 0.08, 0.15, 0.25, 1)}
_PLACE_BANDS = (0, 0.05, 0.2, 0.4, 0.7, 1)
_POINT_BANDS = (-50_000, -1500, -500, 500, 2000, 50_000)


def measure(samples: Samples, danger: Network, discards: Network, outcome: Network) -> Samples:
    """Four players, outside riichi. Every discard's figures, with riichi only where the player declared it."""
    tables, label = samples["table"], samples["label"]
    rows = np.flatnonzero(label["held_out"] & (tables["round"]["players"] == 4) & ~tables["seats"]["riichi"][:, 0])
    logits, figures = in_chunks(partial(_rate, samples, danger, discards, outcome), rows)
    return {"rows": rows, "logits": logits, "figures": figures, "played": played_slots(samples, rows)}


def report(samples: Samples, found: Samples) -> None:
    fate, played, figures = samples["fate"][found["rows"]], found["played"], found["figures"]
    said = figures[np.arange(len(played)), played]
    calibration("win", said[:, WIN], fate["winner"] == 0, _BANDS["win"])
    calibration("deal-in", said[:, DEAL_IN], (fate["payer"] == 0) & (fate["winner"] > 0), _BANDS["deal-in"])
    calibration("place", said[:, FIRST:].ravel(), np.eye(4)[fate["place"]].ravel(), _PLACE_BANDS)
    band = np.searchsorted(_POINT_BANDS, said[:, POINTS])
    for one in np.unique(band):
        means = (f"{points[band == one].mean():+,.0f}" for points in (said[:, POINTS], fate["points"]))
        print(f"  points to {_POINT_BANDS[one]:,}: {(band == one).sum():,} cases, said {', happened '.join(means)}")
    usual = figures[np.arange(len(played)), found["logits"].argmax(1), None]
    shares = figures[..., FIRST:] @ GOAL.by_place / in_doubt(GOAL, usual)
    last = samples["table"]["round"]["left"][found["rows"]] <= 0
    for boldness in (0, *GRID):
        agrees = (found["logits"] + boldness * shares).argmax(1) == played
        both = f"{agrees[last].mean():.2%} in last rounds and {agrees[~last].mean():.2%} before"
        print(f"  boldness {boldness}: the played tile is first in {both}")


def _rate(samples: Samples, danger: Network, discards: Network, outcome: Network, rows: Array) -> Batch:
    now = situation(samples, rows, danger, np.zeros_like(rows))
    slots = np.tile(np.arange(now.legal.shape[1]), (len(rows), 1))
    declares = now.choices["may_riichi"] & samples["label"]["riichi"][rows, None]
    _, results = chances(now, slots, declares, np.zeros_like(rows), outcome)
    figures = np.zeros((*slots.shape, FIRST + 4))
    for row in np.argsort(now.tables["seats"]["seat"][:, 0], kind="stable"):
        seats, table = now.tables["seats"][row], now.tables["round"][row]
        scores, seat = tuple(seats["score"][np.argsort(seats["seat"])].astype(int).tolist()), int(seats["seat"][0])
        dealer, honba, sticks, wind, left = (int(table[name]) for name in ("dealer", "honba", "sticks", "wind", "left"))
        standings = Standings(TENHOU, scores, dealer, honba, sticks, wind, east_only=wind == 0 and left < len(scores))
        figures[row] = mean_figures(results[row], standings, seat)
        figures[row, :, POINTS] -= scores[seat]
    return discard_logits(discards, discard_inputs(now)), figures
