"""Getting back in step. The player is East."""

import pytest

from mjtui.core.errors import MjtuiError
from mjtui.entry.keyboard import CHECK_HAND
from mjtui.logs.saved_table import dump_table, load_table
from scripts.replay_keys import ENTER, pressed
from tests.entry.test_keyboard import EAST, NORTH, SOUTH, WEST, is_safe, pond, typed

START = "123m456p2789s115m 1p"


def careless(keys):
    return pressed(typed(START, seat=EAST), keys, strict=False)


def test_a_forgotten_discard_is_inserted_and_later_marks_follow_their_tiles():
    view = typed(f"{START} v 9p. e. w 6s 2s ←←← iu\n", seat=EAST).timeline.view
    assert [pond(view, seat) for seat in range(4)] == ["9p 2s", "1z", "2z", "3z"]
    assert str(view.hand) == "111235m456p6789s"


def test_an_inserted_discard_takes_the_place_of_a_later_gap():
    view = typed(f"{START} v 9p. e w - 6s 2s ←←←← iu\n", seat=EAST).timeline.view
    assert [pond(view, seat) for seat in range(4)] == ["9p 2s", "1z", "2z", "3z"]


def test_a_refusal_leaves_a_warning_until_it_is_dealt_with():
    board = careless("9p 8p")
    assert "'8p' was refused" in board.warning
    assert pressed(board, "2s 6s").warning == board.warning
    assert pressed(board, ENTER).warning == typed("\b", board=board).warning == ""


def test_one_key_makes_the_last_tile_my_draw_and_doubtful_tiles_become_gaps():
    board = careless("v 9p. e w 6s !")
    view = board.timeline.view
    assert (str(view.hand.drawn), board.warning) == ("6s", "")
    assert [pond(view, seat) for seat in (SOUTH, WEST, NORTH)] == ["-", "-", "-"]


def test_entries_refused_while_out_of_step_are_recovered():
    board = careless("v 9p. e w 6s 2s 7z 6z 5z 3p")
    assert board.warning
    view = pressed(board, "!").timeline.view
    assert (str(view.hand), str(view.hand.drawn)) == ("111235m3456p6789s", "3p")
    assert [pond(view, seat) for seat in range(4)] == ["9p 2s", "- 7z", "- 6z", "- 5z"]


def test_my_own_forgotten_discard_is_asked_for():
    board = careless("9p 6s !")
    assert board.pending == "!"
    view = pressed(board, "2s").timeline.view
    assert (str(view.hand), pond(view, EAST)) == ("111235m4569p6789s", "2s")


def test_the_draw_comes_before_the_key():
    with pytest.raises(MjtuiError, match="type your draw first"):
        pressed(careless("9p ."), "!")


def test_a_typing_error_need_not_be_explained_by_a_missing_discard():
    board = careless(f"v 9p 8p 9p e w 6s !{ENTER}")
    assert (str(board.timeline.view.hand.drawn), board.pending, board.warning) == ("6s", "", "")


UNDER_RIICHI = "9p. L1z9s5pr\r 2z 3z 4z ."
"""South is in riichi, and it is their turn."""


@pytest.mark.parametrize(
    ("keys", "passed"),
    [
        ("8m 3s 6s !", "8m 3s"),
        ("8m 6s !", "8m"),
        ("8m 3s 6s . 7z 6z 5z 3p !", "8m 3s 6s 7z 6z 5z"),
        ("8m 3s 6s ! . 7z 6z 3p !", "8m 3s 6s 7z 6z"),
    ],
)
def test_a_tile_of_doubtful_owner_stays_safe_against_a_riichi_alone(keys, passed):
    timeline = careless(f"{UNDER_RIICHI} {keys}").timeline
    view = timeline.view
    assert view.must_discard
    assert all(is_safe(view, SOUTH, tile) for tile in passed.split())
    assert not any(is_safe(view, seat, "8m") for seat in (WEST, NORTH))
    assert not is_safe(view, SOUTH, str(view.hand.drawn))
    assert load_table(dump_table(timeline)) == (timeline, [])


def test_a_doubtful_tile_from_before_the_riichi_is_not_safe():
    view = careless("v 9p. 8m 3sr 6s !").timeline.view
    (declarer,) = (seat for seat in view.opponents if view.players[seat].riichi)
    assert not is_safe(view, declarer, "8m")


def test_a_tile_that_may_have_been_my_draw_is_not_taken_for_safe():
    board = careless(f"{UNDER_RIICHI} 8m 3s 6p 2s 9s 7z 6z 3p !")
    assert board.warning == CHECK_HAND
    assert is_safe(board.timeline.view, SOUTH, "8m")
    assert not is_safe(board.timeline.view, SOUTH, "6p")
