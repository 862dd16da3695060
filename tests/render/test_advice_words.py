from dataclasses import replace

import pytest
from rich.console import Console

from mjtui.analysis.advice import advise
from mjtui.render.advice import discard_table, verdict_lines
from mjtui.render.look import LOOKS
from mjtui.render.outcome import places_decide
from tests.analysis.test_advice import after
from tests.analysis.test_verdict import PINFU, in_last_round

LOOK = LOOKS["ascii"]


def printed(advice):
    console = Console(width=200)
    with console.capture() as captured:
        console.print(*verdict_lines(advice, LOOK), discard_table(advice, LOOK), sep="\n")
    return captured.get()


def test_the_last_round_is_told_in_ladder_points_and_earlier_ones_in_points():
    view = after(PINFU, "7z", dora="8p")
    early, last = advise(view), advise(in_last_round(view, 18000, 35000, 25500, 21500))
    assert " Points " in printed(early)
    assert "ladder" not in printed(early)
    assert " Worth " in printed(last)
    riichi = last.riichi
    assert f"({riichi.outcome.worth:+.1f} ladder points, {riichi.quiet_outcome.worth:+.1f} as dama)" in printed(last)


@pytest.mark.parametrize(("points", "worth", "by_place"), [(500, 2, False), (500, -2, True), (50, -0.1, False)])
def test_places_decide_where_clearly_more_points_are_worth_less(points, worth, by_place):
    advice = advise(after(PINFU, "7z", dora="8p"))
    one = advice.discards[0].outcome
    other = replace(one, points=one.points + points, worth=one.worth + worth)
    assert places_decide(advice, one, other) is places_decide(advice, other, one) is by_place


def test_a_dama_that_already_ends_first_says_so():
    view = after(PINFU, "7z", dora="8p")
    near, far = (advise(in_last_round(view, own, 30500, 20000, 20000)) for own in (31000, 26000))
    assert "any ron ends the game in 1st" in printed(near)
    assert "ends the game in 1st" not in printed(far)


def test_no_riichi_line_stands_under_advice_to_give_up_tenpai():
    advice = advise(after(PINFU, "7z", dora="8p"))
    backing_off = replace(advice, discards=(*advice.discards[1:], advice.discards[0]))
    assert "Declare riichi" in printed(advice)
    assert "Declare riichi" not in printed(backing_off)


def test_advice_that_another_row_beats_in_worth_says_that_it_is_more_usual():
    advice = advise(after(PINFU, "7z", dora="8p"))
    best, second, *_ = advice.discards
    richer = replace(second, outcome=replace(second.outcome, worth=best.outcome.worth + 1))
    assert "more usual" not in printed(advice).splitlines()[0]
    assert printed(replace(advice, discards=(best, richer))).splitlines()[0].endswith("; more usual")
