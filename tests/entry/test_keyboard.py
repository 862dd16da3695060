from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mjtui.core.errors import MjtuiError, printable
from mjtui.core.game import moves
from mjtui.core.notation import parse_tile
from mjtui.core.rules import TENHOU, TENHOU3
from mjtui.core.tiles import count_kinds
from mjtui.entry import setup
from mjtui.entry.keyboard import Keyboard, press
from mjtui.entry.timeline import Timeline
from mjtui.logs import open_log, read_log
from mjtui.logs.saved_table import dump_table, load_table
from scripts.keystrokes import Style
from scripts.replay_keys import follow, pressed
from tests.conftest import DATA

DEAL = "23406m345p468s77z 3p"
NAMED = {"\n": "enter", "\b": "backspace", "←": "left", "→": "right", "⌫": "delete"}
EAST, SOUTH, WEST, NORTH = range(4)


def typed(keys, seat=SOUTH, rules=TENHOU, board=None):
    board = board or Keyboard.at(Timeline.fresh(rules, seat))
    for key in keys:
        board = press(board, NAMED.get(key, key))
    return board


def view_after(keys, **more):
    return typed(keys, **more).timeline.view


def pond(view, seat):
    return " ".join(f"{entry.tile or '-'}{'r' * entry.riichi}" for entry in view.players[seat].pond)


def is_safe(view, seat, tile):
    return bool(view.players[seat].safe >> parse_tile(tile).kind & 1)


@pytest.mark.parametrize("style", Style)
def test_whole_games_typed_as_keys_reproduce_their_tables(style, tmp_path):
    for log in (open_log("demo"), read_log(DATA / "three-players.xml")):
        followed = follow(log, 1, style)
        assert max(followed.turns) <= 40
        assert sum(followed.results) <= 8 * len(log.rounds)


def test_by_default_only_the_own_hand_is_entered_and_the_rest_are_gaps():
    view = view_after(f"{DEAL} 9m 9m 8s 4s")
    assert (str(view.hand), pond(view, SOUTH), pond(view, EAST)) == ("23406m345p688s77z", "9m 4s", "- -")
    assert view.missing == 4


def test_capitals_full_width_and_one_key_honours_spell_the_same_tiles():
    assert view_after("２３４０６Ｍ345P468Sxx 3P n N") == view_after(f"{DEAL} 4z 4z")


def test_a_poured_riichi_moves_the_pointer_and_only_later_tiles_count_as_passed():
    board = typed(f"{DEAL} h1p 9m 9m L1z9s5pr\n")
    assert (pond(board.timeline.view, WEST), board.following, board.pointer) == ("1z 9s 5pr", True, NORTH)
    view = typed("2s 7p 1m", board=board).timeline.view
    assert all(is_safe(view, WEST, tile) for tile in ("5p", "2s", "7p"))
    assert not any(is_safe(view, WEST, tile) for tile in ("1p", "9m"))


def test_a_riichi_moves_the_pointer_also_when_unseen_calls_have_shortened_the_pond():
    board = typed(f"{DEAL} 9m 9m 1m 1m 1z 1z K9s5pr\n")
    assert board.pointer == EAST
    assert typed(f"{DEAL} 9m 9m 1m 1m 1z 1z 2z 2z K9s5pr\n").pointer == EAST


@pytest.mark.parametrize("keys", ["l7z jo", "L1z\n"])
def test_a_tile_stops_being_safe_once_turns_may_have_gone_by_unseen(keys):
    assert is_safe(view_after(f"{DEAL} v 1z 9m 9m 7z jo"), NORTH, "9m")
    assert not is_safe(view_after(f"{DEAL} 9m 9m {keys}"), NORTH, "9m")


def test_a_skip_to_the_own_draw_keeps_only_what_passed_a_riichi():
    view = view_after(f"{DEAL} v 1zr 9m 9m 2z 3z j1m")
    assert (is_safe(view, EAST, "3z"), is_safe(view, WEST, "3z")) == (True, False)


def test_a_call_that_skips_the_first_draw_is_asked_for():
    with pytest.raises(MjtuiError, match="the call that skipped you"):
        typed(f"{DEAL} l7z")
    assert view_after(f"{DEAL} h4z lo l7z jo").must_discard


@pytest.mark.parametrize(("call", "caller"), [("h4z lo", WEST), ("h4z koo d1s", NORTH), ("h4z lo 1s k1m c23", EAST)])
def test_the_tile_after_an_opponents_call_is_their_discard_also_in_own_hand_mode(call, caller):
    board = typed(f"{DEAL} {call}")
    assert board.pointer == caller
    board = typed("9p", board=board)
    assert (pond(board.timeline.view, caller).split()[-1], board.timeline.view.hand.drawn) == ("9p", None)
    assert str(typed("1p", board=board).timeline.view.hand.drawn) == "1p"
    assert str(view_after(f"{DEAL} {call} j1p").hand.drawn) == "1p"


def test_a_called_tile_stays_before_a_poured_riichi_however_many_gaps_were_counted():
    board = typed(f"{DEAL} 9m 9m 1m 1m 1z 1z l7z jo 8s L9s5pr\n")
    assert (pond(board.timeline.view, WEST), board.pointer) == ("9s 7z 5pr", NORTH)
    assert not is_safe(typed("2z", board=board).timeline.view, WEST, "8s")


@pytest.mark.parametrize(
    ("keys", "refused", "cause"),
    [
        ("9m", "1s", "1s"),
        ("v 3p 9m 9m 3p", "3p", "fifth 3p"),
        ("9m 9m", "r", "riichi needs tenpai"),
        ("h1m c23", "4m", "swap-call"),
        ("h9p", "jo", "you hold 0"),
        ("", "t", "draw first"),
        ("", "8z", "no tile"),
    ],
)
def test_an_impossible_entry_is_refused(keys, refused, cause):
    board = typed(f"{DEAL} {keys}")
    with pytest.raises(MjtuiError, match=cause):
        typed(refused, board=board)


@pytest.mark.parametrize(("keys", "cause"), [("3m123p", "no 3m"), ("11111p234567s", "fifth 1p"), ("8z19m", "no tile")])
def test_a_fault_in_the_deal_stays_until_it_is_mended(keys, cause):
    board = typed(f"{keys} 99m22448p167s44z", rules=TENHOU3)
    assert (board.timeline.view, cause in board.problem) == (None, True)
    assert typed("\b" * len(board.pending), board=board).problem == ""


def test_a_tile_for_a_seat_that_is_empty_goes_to_nobody():
    board = typed("19m345p468s44777z 3p k5", rules=TENHOU3)
    assert "nobody sits across" in board.problem
    with pytest.raises(MjtuiError, match="nobody sits across"):
        typed("p", board=board)


def test_a_pour_never_shortens_a_pond_nor_makes_its_last_tile_pass():
    board = typed(f"{DEAL} 9m 9m H1z9sr\n 1m 1m")
    with pytest.raises(MjtuiError, match="already has 2 tiles"):
        typed("H8m\n", board=board)
    assert not is_safe(view_after("L1s2s7p\n 1z", board=board), EAST, "7p")


def test_a_kan_asks_for_its_indicator():
    board = typed("1111m456p147s123z 9s 5z g1m")
    assert board.indicator_missing
    assert not typed("d3p", board=board).indicator_missing


def test_backspace_takes_back_a_key_then_an_entry_and_redo_restores_it():
    before = typed(f"{DEAL} 9m")
    assert typed("9m5\b\b", board=before).timeline == before.timeline
    assert typed("9m\b=", board=before).timeline == typed("9m", board=before).timeline


@pytest.mark.parametrize("since", ["123m45", f"{DEAL} 9m", "/lk", "q"])
def test_a_run_of_backspaces_stops_short_of_a_result_until_enter(since):
    settled = typed(f"{DEAL} 9m 9m /lk39\n")
    board = pressed(settled, since, strict=False)
    for _ in range(30):
        with suppress(MjtuiError):
            board = press(board, "backspace")
    assert (board.timeline, board.pending) == (settled.timeline, "")
    assert typed("\n\b", board=board).timeline == typed(f"{DEAL} 9m 9m").timeline


def test_a_result_just_entered_is_taken_back_with_the_entries_before_it():
    assert typed(f"{DEAL} 9m 9m /lk39\n\b\b").timeline == typed(f"{DEAL} 9m").timeline


def test_an_earlier_tile_is_fixed_in_place():
    keys = f"{DEAL} v 9s 1z 1z 9s 2z"
    assert pond(view_after(f"{keys} ,9s8s"), WEST) == "8s"
    assert pond(view_after(f"{keys} ,9s,8s"), EAST) == "8s"
    assert pond(view_after(f"{keys} ←← 7p\n"), WEST) == "7p"
    assert pond(view_after(f"{keys} ←← i7p\n"), NORTH) == "9s"
    assert pond(view_after(f"{keys} ←← ⌫"), WEST) == "2z"


def test_a_fix_that_breaks_a_later_entry_is_refused_and_names_it():
    with pytest.raises(MjtuiError, match=r"entry 4 \(9m\) would be impossible"):
        typed(f"{DEAL} 9m 9m ,9m,1m")


def test_the_dealer_may_type_fourteen_tiles():
    view = view_after("23406m345p468s771z 3p 1z", seat=EAST)
    assert (str(view.hand), view.indicators) == ("23406m345p468s77z", (parse_tile("3p"),))


def test_norths_are_pulled_with_three_players():
    view = view_after("19m345p468s44777z 3p 9p t 9s t 1p", rules=TENHOU3)
    assert (view.me.norths, view.must_discard) == (2, True)


def test_the_next_round_keeps_the_seat_and_moves_the_wind():
    moved, stayed = (typed(f"{DEAL} {key}").timeline for key in "><")
    assert (moved.wind, moved.setting.honba, stayed.wind, stayed.setting.honba) == (EAST, 0, SOUTH, 1)


@pytest.mark.parametrize(
    "text", ["31000 20000 24000 24000", "31,000, 20,000, 24,000, 24,000", "31000,20000,24000,24000"]
)
def test_scores_are_typed_as_the_game_shows_them_now(text):
    timeline = setup.with_round(typed(f"{DEAL} H1zr\n").timeline, "south 3")
    assert [one.score for one in setup.with_scores(timeline, text).view.players] == [24000, 24000, 31000, 20000]


WORDS = [
    "1m",
    "2m",
    "4m",
    "0m",
    "5m",
    "3p",
    "5p",
    "4s",
    "8s",
    "9s",
    "c23",
    "c35",
    *"ex.r-hjkloagdtv=;,iLKH<1m!y/~",
    *NAMED,
]


@given(st.lists(st.sampled_from(WORDS) | st.characters(), max_size=60), st.sampled_from([TENHOU, TENHOU3]))
def test_fuzz_any_keys_leave_a_possible_table_that_saves_and_loads(words, rules):
    board = typed("99m3450p23468s77z 3p", rules=rules)
    for key in "".join(words):
        try:
            board = press(board, NAMED.get(key, key))
        except MjtuiError as error:
            assert str(error) == printable(str(error))
            board = board.after_refusal(NAMED.get(key, key), error)
        assert board.pointer is None or board.pointer < rules.players
    timeline = board.timeline
    assert load_table(dump_table(timeline)) == (timeline, [])
    if view := timeline.view:
        shown = count_kinds(view.position().visible)
        assert [left + seen for left, seen in zip(view.unseen, shown, strict=True)] == list(rules.copies)


def test_pointing_at_a_seat_does_not_lift_my_furiten():
    view = view_after("123m567m234p4599s 1z w. l3s k6s", seat=EAST)
    assert moves.winning(view) is None
    assert moves.refused_ron(view).kind is moves.FuritenKind.TEMPORARY


@pytest.mark.parametrize(
    ("keys", "hand"),
    [
        ("234m34r5m456p678s2p", "233440m2456p678s"),
        ("234m345mr 456p678s2p", "233440m2456p678s"),
        ("456p678s2p234m345mr", "233440m2456p678s"),
        ("234萬34赤5萬456筒678索2p", "233440m2456p678s"),
        ("一二三万456p789s東東南風西風", "123m456p789s1123z"),
        ("123m456p789s Ea So Rd Wh", "123m456p789s1257z"),
        ("123m456p789s no gr Wh We", "123m456p789s3456z"),
        ("123m456p789s ew eb", "123m456p789s1135z"),
    ],
)
def test_a_deal_is_read_as_people_write_hands(keys, hand):
    board = typed(f"{keys} 9p")
    assert (str(board.timeline.view.hand), board.timeline.view.indicators) == (hand, (parse_tile("9p"),))
    assert typed("\b\b", board=board).timeline.view is None


@pytest.mark.parametrize(
    "keys", ["123w456p789s1122z", "123m456p1b2b3b1122z", "123m456p789s we 11z", "123m45q6p789s1122z"]
)
def test_a_deal_that_could_be_two_hands_is_neither(keys):
    board = typed(keys)
    assert (board.timeline.view, bool(board.problem)) == (None, True)
