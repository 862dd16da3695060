"""The encoder's part for a game between two rounds, from which the network tells the final places."""

from collections.abc import Sequence

import numpy as np

from mjtui.analysis.model.arrays import Array, columns, one_hot
from mjtui.analysis.model.snapshot import PLACES
from mjtui.core.game.settlement import Standings

STANDINGS = np.dtype(
    [
        ("scores", "f4", (PLACES,)),
        *((name, "i4") for name in ("players", "dealer", "honba", "sticks", "left", "target")),
    ]
)
_ABSENT = -1e6


def standings_records(standings: Sequence[Standings]) -> Array:
    rows = [
        (
            (*one.scores, _ABSENT)[:PLACES],
            *(len(one.scores), one.dealer, one.honba, one.sticks, one.rounds_left, one.rules.extension_target),
        )
        for one in standings
    ]
    return np.array(rows, STANDINGS)


def encode_standings(games: Array, seats: Array) -> Array:
    """The opponents are listed by score. The last column says whether there are three players."""
    rows, every = np.arange(len(games))[:, None], np.arange(PLACES)
    scores = games["scores"] - every.astype(np.float32)  # ties go to the earlier seat
    order = np.argsort(np.where(every == seats[:, None], -np.inf, -scores), axis=1)
    scores, left = scores[rows, order], games["left"].clip(0)[:, None]
    gaps, until_deal = scores[:, 1:] - scores[:, :1], (order - games["dealer"][:, None]) % games["players"][:, None]
    deals = (left - until_deal) // games["players"][:, None] + 1
    lowest = np.where(scores > _ABSENT / 2, scores, np.inf).min(1)
    return columns(
        (len(games),),
        *(np.tanh(gaps / np.sqrt(left + 1, dtype=np.float32) / scale) for scale in (3000, 10_000)),
        np.tanh(gaps / 30_000),
        np.sign(gaps) / (left + 1),
        until_deal == 0,
        deals / 2,
        one_hot(left[:, 0], 3),
        left / 4,
        games["left"] < 0,
        np.tanh((scores.max(1) - games["target"]) / 5000),
        *(np.exp(-score.clip(0) / 8000) for score in (scores[:, 0], lowest)),
        np.tanh(games["honba"] / 3),
        np.tanh(games["sticks"] / 2),
        games["players"] == 3,
    )
