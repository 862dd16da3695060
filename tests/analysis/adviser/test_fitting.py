"""The fit's fast paths, each against its owner."""

from random import Random

import numpy as np
import pytest

from mjtui.analysis.model.snapshot import snapshots
from mjtui.analysis.model.ways import count_ways
from mjtui.core.game.apply import replay
from mjtui.core.game.choices import open_choices
from mjtui.core.game.events import Call, Discard
from mjtui.logs import parse_log
from scripts.fitting.compiled import compiled_slopes
from scripts.fitting.decisions import decisions
from scripts.fitting.games import seats_away
from scripts.fitting.hiding import Entry, hide
from scripts.fitting.samples import samples_of
from tests.logs.games import game, xml


@pytest.mark.parametrize("name", ["four", "three"])
def test_each_decision_is_seen_as_its_own_seat_would_see_it(name):
    log = game(name)
    for events in log.rounds[:4]:
        views = [view for seat in range(log.rules.players) for view in replay(events, seat, log.rules)]
        real = {table.tobytes() for table in snapshots([view for view in views if open_choices(view)])}
        made = list(decisions(log, events))
        assert {table.tobytes() for table in snapshots([one.view for one in made])} <= real
        played = [event for one in made for event in one.moves[one.played][0].events]
        for kind in (Discard, Call):
            assert [one.seat for one in played if type(one) is kind] == [
                one.seat for one in events if type(one) is kind
            ]


def test_a_seat_is_away_from_its_disconnection_to_its_return():
    head, *rounds = xml().split("<INIT")
    rounds[1], rounds[3] = rounds[1] + '<BYE who="2" />', rounds[3] + '<UN n2="C" />'
    assert seats_away(parse_log("<INIT".join([head, *rounds]).encode()))[:5] == [set(), {2}, {2}, {2}, set()]


def test_the_compiled_count_is_the_plain_one_and_a_typed_hand_hides_the_table():
    tables = samples_of(game(), Random(0))[11]["table"][:40]
    plain, compiled = count_ways(tables).after, count_ways(tables, compiled_slopes).after
    assert (np.abs(plain - compiled) <= 1e-3 * plain.max(2, keepdims=True)).all()
    typed = hide(tables, np.full(len(tables), Entry.TYPED_HAND), np.random.default_rng(0))
    quiet = ~tables["seats"]["riichi"].any(1)
    assert quiet.any() and (typed["ponds"]["kind"][quiet] == 34).all() and not typed["seats"]["safe"][quiet].any()
    assert (typed["unseen"] >= tables["unseen"]).all()
