import random

import numpy as np

from mjtui.core.game.play import dealt, shuffled
from mjtui.core.game.referee import check_round
from mjtui.core.game.settlement import Standings
from mjtui.core.rules import TENHOU
from scripts.fitting.imitators import play_out
from scripts.fitting.trials import GOAL, run_trials

LAST_ROUND = Standings(TENHOU, (31000, 28000, 22000, 19000), 3)


def test_imitators_play_legal_rounds_and_each_as_it_would_alone():
    deals = [dealt(LAST_ROUND, shuffled(TENHOU, random.Random(seed))) for seed in range(2)]
    ends = {index: play.events for index, play, _ in play_out(deals) if play.over}
    for events in ends.values():
        check_round(events, TENHOU)
    *_, (_, alone, _) = play_out(deals[1:])
    assert (len(ends), ends[1]) == (2, alone.events)


def test_a_trial_is_of_a_choice_that_is_less_usual_and_promises_more():
    trials = run_trials({0: LAST_ROUND})
    assert len(trials)
    assert (trials["foreseen"] @ GOAL.by_place > 0).all()
    assert (trials["usual"] <= 0).all()
    assert np.allclose(trials["gained"].sum(1), 0, atol=1e-5)
