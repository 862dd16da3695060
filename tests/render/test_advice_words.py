"""Each decision's order is set here, so that nothing rests on what the network prefers."""

from dataclasses import replace

import pytest

from mjtui.analysis.explanation import explain
from mjtui.core.rules import TENHOU, TENHOU3
from mjtui.entry.fields import edited
from mjtui.entry.sketch import Sketch
from mjtui.entry.typed_table import view_of
from mjtui.render.advice import advice_lines, win_warning
from mjtui.render.board import BoardState
from mjtui.render.danger import clue_text
from mjtui.render.explanation import explanation_words
from mjtui.render.look import MONO
from mjtui.render.options import PrintedOptions
from mjtui.render.review import grade_lines, verdict
from mjtui.render.text import printed
from mjtui.study.review.rating import ratings_of, worst_of
from tests.analysis.test_danger import pon
from tests.core.scenes import RIICHI, after, dealt, draw, in_last_round, kind, offered, play, ranked, throw

PINFU = "123m456p23789s99m"


def said(decision):
    return " ".join(line.plain for line in advice_lines(decision, MONO))


def why_not(decision):
    return explanation_words(explain(decision, decision.options[1]))


@pytest.mark.parametrize(
    ("view", "moves", "words"),
    [
        (
            after("23m456p78p3467s99m", "7z"),
            ("cut 7z", "cut 2m"),
            "Cut Rd. It leaves more useful tiles than cutting 2m: 31 against 23.",
        ),
        (
            after("111m456p789s45s99m", "7z", dora="6p"),
            ("riichi 7z",),
            "Riichi with Rd. It leaves you a yaku to ron with, and dama does not. A ron pays 2,000 on 3s 6s (riichi).",
        ),
        (
            after("23m123p123789s99p", "7z", dora="7z"),
            ("cut 7z",),
            "A ron pays 18,000 on 1m (pinfu, sanshoku, junchan), 1,500 on 4m (pinfu).",
        ),
        (
            after("234567m345p23s88s", "7z", RIICHI),
            ("cut 7z",),
            "Cut Rd and stay dama. Your wait on 1s 4s is in South's pond, so others may throw it unless you declare.",
        ),
        (
            in_last_round(after(PINFU, "7z", dora="8p"), 31000, 30500, 20000, 18500),
            ("cut 7z",),
            "Any ron already ends the game with you in 1st",
        ),
        (after("222m444p888s3366p", "7z"), ("cut 7z",), "A tsumo on 3p 6p is a yakuman."),
        (
            after("2356m3478p345s77z", "9m", RIICHI),
            ("cut 4s",),
            "Fold with 4s. It is safe against South, who threw 4s, while cutting ",
        ),
        (
            after("23406m345p468s77z", "8s", RIICHI),
            ("cut 4s", "cut 7z"),
            "Cut 4s. It is safe against South, who threw 4s, while cutting 8s risks ",
        ),
        (
            offered("2378m11456p46s77z", "7z"),
            ("pon 77z",),
            "It leaves you 1-shanten, while passing leaves you 2-shanten. The hand is heading for yakuhai.",
        ),
        (
            offered("23m11456p789s45s7z", "1m"),
            ("pass",),
            "Pass. The chi with 2m 3m leaves no yaku in sight, and a hand cannot win without one.",
        ),
        (offered("46m234567p23s55s7z", "5m"), ("chi 46m",), "on 4s (tanyao). There is no yaku for a ron on 1s."),
        (offered("46m234567p23s55s7z", "5m"), ("pass",), "Pass. The chi with 4m 6m leaves no yaku for a win on 1s."),
        (draw(dealt("19m19p19s123456z2m"), "5m"), ("cut 5m",), "The hand is heading for thirteen orphans."),
        (
            in_last_round(offered(PINFU, "4s", dora="8p"), 25000, 28000, 24000, 23000),
            ("ron",),
            "Ron for 1,000. Play goes on with you 2nd.",
        ),
    ],
)
def test_the_advice_names_the_fact_that_decides(view, moves, words):
    assert words in said(ranked(view, *moves))


@pytest.mark.parametrize(
    ("hand", "drawn", "moves", "words"),
    [
        (
            "123m789m340p1145s",
            "5p",
            ("cut 5p", "cut 0p"),
            "Cutting 5p leaves you more dora than cutting 0p: 3 against 2.",
        ),
        ("2378m11456p34s77z", "9s", ("cut 1p", "cut 7z"), "keeps your Rd together, and three of them are a yaku."),
        ("123m456p789s1113s", "9m", ("cut 9m", "cut 2m"), "leaves you tenpai, while cutting 2m leaves you 1-shanten."),
    ],
)
def test_a_lower_row_is_told_what_it_loses(hand, drawn, moves, words):
    assert words in why_not(ranked(after(hand, drawn), *moves))


def test_either_will_do_only_if_both_worth_and_risk_are_close():
    def words(gap, risk):
        decision = ranked(after("23m456p78p3467s9m5z", "6z"), "cut 5z", "cut 6z", gap=gap)
        best, second, *_ = decision.options
        level = replace(best.estimate, worth=second.estimate.worth, risk=0.004)
        best = replace(best, estimate=replace(best.estimate, risk=risk))
        return why_not(replace(decision, options=(best, replace(second, estimate=level))))

    assert words(0.1, 0.004) == "Cutting Wh is worth about the same as cutting Gr, so either will do."
    assert "either" not in words(0.1, 0.046) + words(5, 0.004)


def test_a_tile_that_makes_the_player_liable_is_always_named():
    view = pon(throw(play(dealt("234567m345p34s88s", dora="8p"), "1z"), "5z"), 2, "9m")
    view = draw(throw(pon(throw(view, "6z"), 2, "1m"), "9p"), "7z")
    for moves in (("cut 7z", "cut 8s"), ("cut 8s", "cut 7z"), ("cut 8s", "cut 3s")):
        assert said(ranked(view, *moves)).count("Rd may give West a yakuman") == 1
    assert list(advice_lines(ranked(view, "cut 7z", "cut 8s"), MONO))[1].plain.startswith("Beware that Rd")


def test_a_win_that_seals_last_place_is_warned_of_whether_it_is_taken_or_not():
    view = in_last_round(offered(PINFU, "4s", dora="8p"), 10000, 35000, 30000, 25000)
    assert said(ranked(view, "ron")) == "Ron for 1,000. It ends the game in last place, but playing on is no better."
    why = "The ron would end the game with you 4th."
    assert said(ranked(view, "pass")) == f"Pass up the ron. {why} You are then furiten until your next turn."
    assert win_warning(ranked(view, "pass")) == why


def test_a_kan_on_the_own_turn_is_held_against_the_discard_and_not_against_a_pass():
    decision = ranked(after("1111m234p22567s8p", "9s"), "cut 9s", "kan 1m")
    kan, cut = (ratings_of(decision, option.move)[0] for option in decision.options[1::-1])
    assert verdict(kan, MONO).plain.startswith("You chose to kan 1m, not to cut 9s")
    assert verdict(cut, MONO).plain.startswith("You chose to discard: best")


def test_a_tile_in_the_riichi_pond_is_said_to_be_so_whoever_else_might_win_on_it():
    danger = ranked(view := after("2356m3478p345s77z", "9m", RIICHI)).danger
    riichi, other, last = danger.opponents
    danger = replace(danger, opponents=(riichi, replace(other, deal_in=(0.01,) * 34), last), deal_in=(0.01,) * 34)
    assert clue_text(view, danger, kind("4s"), MONO).plain == "South: in their pond"


def test_the_table_has_every_option_by_worth_with_how_far_it_is_behind():
    decision = ranked(view := after(PINFU, "7z"), "riichi 7z", "cut 9m", "cut 7z", gap=1.25)
    table = PrintedOptions(BoardState(view, decision).table, decision.best.move, MONO)
    heading, *rows = (line.plain.split() for line in printed([table], MONO, 80))
    assert heading == ["Move", "Behind", "Shanten", "Tiles", "Win", "Risk", "Accepts"]
    assert [rows[0][:4], rows[1][:2], rows[2][:3]] == [
        [">", "Rd", "riichi", "best"],
        ["9m", "1.2"],
        ["Rd", "dama", "2.5"],
    ]
    assert len(rows) == len(decision.options)


def test_a_sliver_of_risk_decides_nothing_while_nobody_threatens():
    decision = ranked(after("2356m3478p345s77z", "9m"), "cut 9m", "cut 2m")
    best, second = (
        replace(one, estimate=replace(one.estimate, risk=risk), facts=one.facts._replace(shanten=2, live=live))
        for one, risk, live in zip(decision.options, (0.003, 0.011), (13, 11), strict=False)
    )
    assert "13 against 11" in why_not(replace(decision, options=(best, second)))


def test_with_three_players_no_run_can_use_9m_either():
    view = draw(dealt("9m22478p1356677s", rules=TENHOU3, dora="4p"), "2z")
    assert "no run can use" not in why_not(ranked(view, "cut 2z", "cut 9m"))
    assert "run" in why_not(ranked(draw(dealt("9m22478p1356677s", dora="4p"), "2z"), "cut 2z", "cut 9m"))


def test_a_verdict_names_the_advice_that_it_is_charged_against():
    decision = ranked(after("1111m234p22567s8p", "9s"), "kan 1m", "cut 9s", "cut 8p", "cut 2s")
    worst = worst_of(ratings_of(decision, decision.options[3].move))
    assert verdict(worst, MONO).plain == "You cut 2s, not 9s, and the kan of 1m was best: blunder ??"
    assert grade_lines(worst, MONO)[0].plain.endswith("(lost 15.0 ladder points)")


def test_a_step_back_is_held_against_the_fastest_discard():
    decision = ranked(after("123456789m11p13s", "5s"), "cut 3s", "cut 1p", "cut 5s")
    assert str(explain(decision, decision.best).worse) == "cut 5s"


def test_avoiding_furiten_is_no_reason_for_a_hand_that_cannot_ron():
    decision = ranked(view_of(edited(Sketch.blank(TENHOU), {"hand": "123m456p45s11z(789s0)", "left": "3s"})), "pass")
    assert "avoids furiten" not in said(decision)
