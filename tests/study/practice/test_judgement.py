"""The drills on defence, calls and riichi, and how a run mixes and spaces the player's own mistakes."""

from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise
from types import SimpleNamespace

import pytest

from mjtui.analysis.cancel import new_stop
from mjtui.analysis.plans import push_and_fold
from mjtui.core.errors import MjtuiError
from mjtui.core.rules import TENHOU, TENHOU3
from mjtui.logs import open_log
from mjtui.render.look import MONO
from mjtui.render.teach.decision import decision_title
from mjtui.study.play import advisers
from mjtui.study.practice import drill as drills
from mjtui.study.practice import judgement, positions
from mjtui.study.practice import record as records
from mjtui.study.practice.decision import Problem
from mjtui.study.practice.drill import before
from mjtui.study.practice.judgement import Judgement, Lost, Prepared, judgement_stages
from mjtui.study.practice.mistakes import Mistake, Mistakes, mistakes_in
from mjtui.study.practice.record import Answered, Record
from mjtui.study.practice.topics import RightAnswer, Topic
from mjtui.study.review import open_game, review
from mjtui.study.review.rating import ratings_of
from scripts.check_drills import right_answers
from tests.core.scenes import after, ranked

CALLS = Judgement(TENHOU, Topic.CALLS)


@pytest.fixture
def calendar(monkeypatch):
    now = SimpleNamespace(day=1000)
    for module in (records, drills):
        monkeypatch.setattr(module, "today", lambda: now.day)
    return now


def seed_with(drill, answer):
    return next(seed for seed in range(1, 9) if drill.answer_for(seed) is answer)


def asked_keys(drill, count, record=None, right=lambda key: True):
    """The keys of a run, and its record. No question is looked at."""
    record, keys = record or Record(), []
    run = before(drill, 1).skipped(record)
    for _ in range(count):
        keys.append(run.key)
        run, answered = run.with_mark(SimpleNamespace(right=right(run.key), then=None))
        record = record.after(answered)
        run = run.next(record)
    return keys, record


def missed_calls(count):
    return tuple(Mistake(f"game{number} 1.2.3.call", "file", 0, 0, "tenhou", "call") for number in range(count))


@pytest.mark.parametrize(
    ("rules", "answer", "right"),
    [
        (TENHOU, RightAnswer.CALL, "call"),
        (TENHOU3, RightAnswer.PASS, "pass"),
        (TENHOU, RightAnswer.PUSH, "push"),
        (TENHOU, RightAnswer.FOLD, "fold"),
        (TENHOU, RightAnswer.UNSURE, "no sure tile"),
        (TENHOU, RightAnswer.RIICHI, "riichi"),
    ],
)
def test_a_seed_has_its_answer_and_no_other_and_its_key_brings_the_position_back(rules, answer, right):
    drill = Judgement(rules, answer.topic)
    problem = drill.ask(str(seed_with(drill, answer)))
    assert right_answers(problem) == right
    assert drill.ask(problem.key).view == problem.view


def test_the_tile_that_is_called_the_safest_has_the_least_risk():
    decision = Judgement(TENHOU, Topic.SAFEST).ask("217687").rating.decision
    assert decision.best.estimate.risk == min(one.estimate.risk for one in decision.discards)


def test_a_push_is_asked_for_only_if_the_odds_back_it():
    push, fold = push_and_fold(Judgement(TENHOU, Topic.PUSH_OR_FOLD).ask("7").rating.decision)
    assert push.estimate.expected > fold.estimate.expected


def test_a_position_is_tried_with_a_lead_and_its_key_brings_that_lead_back():
    spot, played = next(islice(positions.self_play(TENHOU3, "lead"), 8, None))
    for other, decision in positions.with_a_lead(TENHOU3, spot):
        view, scores = decision.view, [player.score for player in decision.view.players]
        assert view.me.score == max(scores) and sum(scores) + 1000 * view.sticks == 105_000
        assert view.hand == played.view.hand and positions.Spot.parse(str(other)).view(TENHOU3) == view


def test_passing_is_the_last_answer_before_a_pon_as_after_a_chi():
    assert [name[:4] for name in CALLS.ask("161314").answers] == ["pon ", "pass"]


def test_a_stored_question_needs_no_self_play_and_is_refused_if_the_advice_has_changed(monkeypatch):
    problem = CALLS.ask(str(seed_with(CALLS, RightAnswer.CALL)))
    monkeypatch.setattr(advisers, "advise", None)
    assert CALLS.ask(problem.key).view == problem.view
    monkeypatch.setattr(judgement, "clear_answer", lambda *_: RightAnswer.PASS)
    assert list(judgement_stages(CALLS, problem.key, (), stop=new_stop())) == [Lost("the advice on it has changed")]
    for damaged in (problem.key + ",riichi9z", "7.call", "7.call.x.9.", "game 1.2.3.call"):
        with pytest.raises(MjtuiError):
            CALLS.ask(damaged)


def test_a_search_that_is_stopped_goes_on_later_and_the_seeds_ahead_are_kept(monkeypatch):
    stop, real, calls = new_stop(), advisers.advise, []

    def advise_and_stop(views, ladder):
        if views:
            calls.append(views)
            stop[0] = 1
        return real(views, ladder)

    monkeypatch.setattr(advisers, "advise", advise_and_stop)
    assert not list(judgement_stages(CALLS, "20", (21,), stop=stop)) and len(calls) == 1
    *_, prepared = judgement_stages(CALLS, "20", (21,), stop=new_stop())
    assert calls[0] not in calls[1:]
    monkeypatch.setattr(advisers, "advise", None)
    assert prepared == Prepared({seed: CALLS.ask(str(seed)).key for seed in (20, 21)})


def test_a_player_who_only_misses_calls_still_has_to_pass_half_of_the_time(calendar):
    keys, _ = asked_keys(replace(CALLS, own=missed_calls(50)), 48)
    own = [not key.isdecimal() for key in keys]
    answers = Counter(CALLS.answer_for(int(key)) if key.isdecimal() else RightAnswer.CALL for key in keys)
    assert answers == {RightAnswer.CALL: 24, RightAnswer.PASS: 24}
    assert sum(own) >= 12 and (True, True) not in pairwise(own) and len(set(keys)) == 48


def test_an_own_mistake_comes_back_after_more_and_more_days(calendar):
    drill, record, days = replace(CALLS, own=missed_calls(1)), Record(), []
    for day in range(35):
        calendar.day = 1000 + day
        keys, record = asked_keys(drill, 8, record)
        days += [day for key in keys if drill.is_own(key)]
    assert days == [0, 1, 4, 11, 32]


def test_a_wrong_answer_starts_the_rests_afresh_and_an_early_one_does_not_lengthen_them():
    record = Record()
    for right, day in ((True, 10), (True, 11), (True, 12)):
        record = record.after(Answered("drill", "key", right, once=True, day=day))
    assert record.rests == {"key": (2, 14)}
    for right in (False, True):
        record = record.after(Answered("drill", "key", right, once=True, day=20))
    assert record.rests == {"key": (1, 21)}


def test_two_questions_from_one_hand_never_follow_each_other(calendar):
    names = ("g 1.1", "g 1.2", "g 1.3", "g 2.1", "h 1.1", "h 1.2")
    drill = Mistakes(tuple(Mistake(name, "file", 0, 0, "tenhou") for name in names))
    solving, _ = asked_keys(drill, 12)
    failing, _ = asked_keys(drill, 24, right=lambda key: not key.startswith("g 1"))
    assert set(solving) == set(names)
    assert all(one[:3] != other[:3] for keys in (solving, failing) for one, other in pairwise(keys))


def test_an_own_mistake_of_defence_is_asked_as_a_new_position_is():
    found = (one for seat in range(4) for one in mistakes_in(review(open_game(open_log("demo"), seat)), "demo"))
    mistake = next(one for one in found if one.answer in Topic.PUSH_OR_FOLD.answers)
    drill = Judgement(TENHOU, Topic.PUSH_OR_FOLD, (mistake,))
    problem = drill.ask(mistake.key)
    push, fold = problem.push_and_fold
    assert right_answers(problem) == mistake.answer and push.estimate.risk > fold.estimate.risk
    (other,) = {*Topic.PUSH_OR_FOLD.answers} - {mistake.answer}
    with pytest.raises(MjtuiError, match="has changed"):
        replace(drill, own=(mistake._replace(answer=other),)).ask(mistake.key)


def test_to_make_no_kan_is_to_discard_and_not_to_pass():
    decision = ranked(after("1111m234p22567s8p", "9s"), "kan 1m", "cut 9s")
    problem = Problem(ratings_of(decision, decision.best.move)[0])
    assert list(problem.answers) == ["kan 1m", "discard"]
    assert "You chose discard, and the best answer is kan 1m" in decision_title(problem.mark("discard"), MONO).plain


def test_the_best_tile_is_not_called_the_best_answer_beside_a_better_kan():
    decision = ranked(after("1111m234p22567s8p", "9s"), "kan 1m", "cut 9s")
    marked = Problem(ratings_of(decision, decision.options[2].move)[1]).mark("9s")
    assert decision_title(marked, MONO).plain.endswith("9s, the best tile, though the kan of 1m is better.")
