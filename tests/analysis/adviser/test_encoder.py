"""The weights are right only for the encoder that they were fitted with.

After changing it on purpose, refit, and store the new encodings with `python -m tests.analysis.adviser.test_encoder`.
"""

from pathlib import Path

import numpy as np

from mjtui.analysis.facts import moves_with_facts
from mjtui.analysis.model.encoder import encode_moves
from mjtui.analysis.model.network import HandOdds
from mjtui.analysis.model.ponds import encode_ponds
from mjtui.analysis.model.shapes import WAITS
from mjtui.analysis.model.snapshot import move_records, played_for, snapshots
from mjtui.analysis.model.standings import encode_standings, standings_records
from mjtui.core.game.apply import replay
from mjtui.core.game.choices import open_choices
from tests.logs.games import game

STORED = Path(__file__).parents[2] / "data" / "encodings.npz"
YAKUHAI_RATIO = 180
"""This column of `moves` divides two small differences of counts, so up to 3% of it is rounding."""


def positions():
    """From self-made games: a few of every kind of choice, the latest in their rounds."""
    by_kind = {}
    for log in map(game, ("four", "three", "demo")):
        for view in replay(log.events, 1, log.rules):
            if verbs := frozenset(choice.verb for choice in open_choices(view)):
                kind = log.rules.players, verbs, any(player.riichi for player in view.players)
                by_kind[kind] = max(by_kind.get(kind, view), view, key=lambda one: len(one.me.pond))
    return list(by_kind.values())


def encodings():
    views = positions()
    tables, listed = snapshots(views), [moves_with_facts(view) for view in views]
    moves = move_records(views, listed, max(map(len, listed)))
    ponds, signs = encode_ponds(tables)
    # A reading that needs no weights, so that a refit changes nothing here.
    shapes = signs.ways / (signs.ways.sum(2, keepdims=True) + 1)
    wins, distance = shapes @ WAITS, np.linspace(0, 0.6, 12).reshape(1, 3, 4).repeat(len(views), 0)
    shown = encode_moves(
        tables, moves, ponds, HandOdds(distance, shapes, wins, 3000 + 20_000 * wins, 4 * wins, 2 * wins)
    )
    legal = shown.policy.legal
    return {
        **signs._asdict(),
        **{name: getattr(shown.policy, name)[legal] for name in ("moves", "hands", "kinds")},
        **{name: getattr(shown.outcome, name)[legal] for name in ("anchors", "certainties")},
        "whole_hand": shown.policy.whole_hand,
        "standings": encode_standings(standings_records([*map(played_for, views)]), np.ones(len(views), int)),
    }


def test_the_encodings_are_those_stored():
    with np.load(STORED) as stored:
        for name, found in encodings().items():
            wanted = stored[name]
            if name == "moves":
                np.testing.assert_allclose(found[:, YAKUHAI_RATIO], wanted[:, YAKUHAI_RATIO], rtol=0.03, atol=5e-3)
                found, wanted = (np.delete(one, YAKUHAI_RATIO, axis=1) for one in (found, wanted))
            np.testing.assert_allclose(found, wanted, rtol=5e-3, atol=5e-3, err_msg=name)


if __name__ == "__main__":
    np.savez_compressed(STORED, **{name: found.astype(np.float16) for name, found in encodings().items()})
