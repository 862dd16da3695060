import pickle
from dataclasses import replace
from itertools import islice

import pytest

from mjtui.analysis.explanation import Point, Reason, explain
from mjtui.analysis.plans import folds, heading_for
from mjtui.core.rules import TENHOU, TENHOU3
from mjtui.render.explanation import SENTENCES, explanation_words
from scripts.check_explanations import self_played, untruths
from tests.core.scenes import RIICHI, after, dealt, draw, offered, ranked


@pytest.mark.parametrize(("rules", "positions"), [(TENHOU, 220), (TENHOU3, 80)], ids=["four", "three"])
def test_every_cited_fact_holds_and_favours_the_better_move(rules, positions):
    points = set()
    for decision in islice(self_played(rules, 1), positions):
        for option in decision.options[:4]:
            found = explain(decision, option)
            assert not list(untruths(decision, option, found)), f"{decision.view.hand}: {explanation_words(found)}"
            points.add(found.reason.point)
    assert len(points) >= 8
    assert b"numpy" not in pickle.dumps(decision)


def test_the_check_catches_a_wrong_figure_a_wrong_price_and_the_wrong_side():
    decision = ranked(after("123456789m1123p", "9s"), "cut 9s", "cut 1p")
    best, second = decision.options[:2]
    found = explain(decision, best, second)
    assert (found.reason.point, list(untruths(decision, best, found))) == (Point.MORE_WINNING_TILES, [])
    for wrong in (
        replace(found, reason=Reason(Point.MORE_WINNING_TILES, 8, 3)),
        replace(found, prices=(found.prices[0]._replace(points=100),)),
        replace(found, better=found.worse, worse=found.better),
    ):
        assert list(untruths(decision, best, wrong))


def test_every_point_has_a_whole_sentence():
    assert set(SENTENCES) == set(Point)
    assert all(one.endswith(".") and one.split()[0] not in ("No", "So", "We") for one in SENTENCES.values())


def test_a_fold_gives_up_the_hand():
    def is_fold(hand, drawn, move):
        decision = ranked(after(hand, drawn, RIICHI), move)
        return folds(decision, decision.best)

    assert is_fold("2356m3478p345s77z", "9m", "cut 4s")
    assert not is_fold("2356m3478p345s77z", "9m", "cut 5m")
    assert not is_fold("2356m345778p4s77z", "6p", "cut 4s")  # the widest discard happens to be safe
    assert not is_fold("234567m11m468s77z", "7z", "cut 4s")  # and this one is tenpai


def heading(view, move):
    return heading_for(view, ranked(view, move).best)


def test_a_pair_of_value_tiles_is_a_yaku_to_open_for_and_a_lone_one_is_not():
    assert "yakuhai" in heading(offered("2378m11456p46s77z", "7z"), "pon 77z")
    view = offered("68m111p789p11s45s7z", "7m")
    chi = ranked(view, "chi 68m").best
    hopeful = replace(chi.estimate, yaku_shares={"yakuhai": 0.2, "tanyao": 0.0})
    assert heading_for(view, replace(chi, estimate=hopeful)) == ()


def test_open_tanyao_counts_only_where_the_rules_have_it():
    assert heading(offered("35m22468p4556s88s", "4m"), "chi 35m") == ("tanyao",)
    closed_only = replace(TENHOU, open_tanyao=False)
    assert "tanyao" not in heading(offered("35m22468p4556s88s", "4m", rules=closed_only), "chi 35m")


def test_thirteen_orphans_is_named_and_no_lesser_yaku_is():
    assert heading(draw(dealt("19m19p19s123456z2m"), "5m"), "cut 5m") == ("thirteen orphans",)
