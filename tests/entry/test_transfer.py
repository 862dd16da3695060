from dataclasses import replace
from itertools import product

import pytest

from mjtui.analysis.adviser import advise
from mjtui.core.errors import MjtuiError
from mjtui.core.game import moves
from mjtui.core.notation import parse_tiles
from mjtui.core.rules import MAJSOUL, TENHOU, TENHOU3
from mjtui.entry.fields import edited, text_of
from mjtui.entry.position_line import line_of, read_line
from mjtui.entry.transfer import copy_of, with_changes, with_position
from mjtui.entry.typed_table import table_to_advise, view_of
from mjtui.entry.worksheet import Worksheet, worksheet_at
from mjtui.store.tables import TableFile
from tests.entry.test_keyboard import DEAL, EAST, NORTH, SOUTH, WEST, pond, typed

TENPAI = "234567m234p5688s"


def test_my_discards_and_so_my_furiten_come_along():
    sheet = Worksheet(TENPAI, discards=parse_tiles("1z7s"), riichi=True)
    board = typed("")
    board = board.commit(with_position(board.timeline, sheet.position, sheet.discards))
    assert pond(board.timeline.view, SOUTH) == "1z 7sr"
    assert moves.refused_ron(typed("l4s", board=board).timeline.view)


def test_a_discard_made_on_hand_joins_the_round_in_progress():
    timeline = typed(f"{TENPAI} 1z 7s", seat=EAST).timeline
    sheet = Worksheet(TENPAI, discards=parse_tiles("7s"), indicators=parse_tiles("1z"), seat_wind=EAST)
    after = with_position(timeline, sheet.position, sheet.discards)
    assert (after.earlier, pond(after.view, EAST), after.view.furiten) == ((), "7s", True)


def test_a_hand_under_other_rules_can_be_undone_and_leaves_the_old_file_whole():
    file, board = TableFile(), typed(f"{DEAL} 9m 9m")
    file.save(board.timeline)
    old, data = file.path, file.path.read_bytes()
    sent = board.commit(with_position(board.timeline, Worksheet(TENPAI, MAJSOUL).position))
    file.save(sent.timeline)
    assert (file.path != old, old.read_bytes()) == (True, data)
    back = typed("\b 1s", board=sent)
    file.save(back.timeline)
    assert (file.path, TableFile().open(old)) == (old, typed("1s", board=board).timeline)


@pytest.mark.parametrize("rules", [TENHOU, TENHOU3])
def test_a_call_made_on_hand_is_the_last_thing_that_happened_at_its_table(rules):
    for seat, source, turn, own in product(range(rules.players), (1, 3), (2, 18), ("", "9m", "9m9p")):
        sheet = Worksheet(f"234567p278s17z(p7z{source})", rules, discards=parse_tiles(own), seat_wind=seat, turn=turn)
        sheet = replace(sheet, just_called=True)
        view = table_to_advise(sheet.position, sheet.discards)
        assert view.forbidden == 1 << 33 and len(view.me.pond) == max(turn - 1, len(sheet.discards))
        assert worksheet_at(view).just_called


def test_a_hand_that_has_just_called_goes_back_to_its_table_but_is_never_dealt_as_a_draw():
    timeline = typed("234m567p22456s77z 9p h3s c45").timeline
    position = worksheet_at(timeline.view).position
    assert with_position(timeline, position) == timeline
    with pytest.raises(MjtuiError, match="throw your tile first"):
        with_position(typed("").timeline, position)


@pytest.mark.parametrize("turn", [1, 2])
def test_hand_and_its_advice_agree_on_a_double_riichi(turn):
    position = Worksheet(f"{TENPAI}1z", turn=turn).position
    assert position.double_riichi == table_to_advise(position, ()).riichi_is_double == (turn == 1)


def test_the_advice_follows_the_switch_for_a_double_riichi():
    position = Worksheet(f"{TENPAI}1z", riichi=True, flags=frozenset(["double_riichi"])).position
    assert table_to_advise(position, ()).riichi_is_double


def test_a_double_riichi_goes_to_hand():
    assert worksheet_at(typed(f"{TENPAI} 1z 9m9mr", seat=EAST).timeline.view).position.double_riichi


def updated(timeline, **texts):
    before = copy_of(timeline.view)
    view_of(after := edited(before, texts))
    return with_changes(timeline, before, after)


@pytest.mark.parametrize(("seat", "keys"), [(WEST, "8p . l3s"), (NORTH, "1p . ~9p L7zr\n ~1m 8s 3m 4s 8m")])
def test_a_copy_calls_no_tile_safe_that_the_table_doubts(seat, keys):
    view = typed(f"{DEAL} {keys}", seat=seat).timeline.view
    copy = view_of(read_line(line_of(copy_of(view))))
    assert not any(copy.players[one].safe & ~view.players[one].safe for one in view.opponents)


QUIET_TURNS = "13579m2468p1357z 3z 9s9s 8s8s 1s1s 2z2z"


@pytest.mark.parametrize(
    "keys",
    [
        pytest.param("3368m22448p167s1z 3p 2s1s 7m1z h9m 8p", id="own discards from the hand"),
        pytest.param(f"{QUIET_TURNS} L1m9p2s6mr\n 4z 6z 4s", id="a poured riichi"),
        pytest.param(f"{QUIET_TURNS} L1m9p2s6mr\n 4z 6z 4s4s 9m 1p 2p 5s", id="a discard after it"),
        pytest.param(f"{QUIET_TURNS} L1m9p2s6mr\n 4z. 6z 4s4s 9m 1p 2p 5s", id="marks after a pour"),
        pytest.param(f"{QUIET_TURNS} L1m6mr\n 4z 6z 4s4s 9m 1p 2p 5s", id="a pond that calls left short"),
    ],
)
def test_a_copy_gets_the_advice_of_the_table(keys):
    view = typed(keys, seat=EAST).timeline.view
    at_table, in_copy = advise([view, view_of(copy := copy_of(view))])
    assert view_of(read_line(line_of(copy))) == in_copy.view
    assert [one.move for one in in_copy.options] == [one.move for one in at_table.options]
    assert in_copy.danger.deal_in == pytest.approx(at_table.danger.deal_in, abs=1e-6)
    assert in_copy.best.estimate.policy == pytest.approx(at_table.best.estimate.policy, abs=1e-5)


def test_a_copy_stays_furiten():
    view = typed("123456789m11p45s 3z 9s9s l3s k6s", seat=EAST).timeline.view
    assert moves.refused_ron(view) and moves.refused_ron(view_of(copy_of(view)))


def test_a_short_pond_goes_back_to_the_table_without_gaps():
    timeline = typed(f"{QUIET_TURNS} L1m6mr\n 4z 6z 4s", seat=EAST).timeline
    assert text_of(copy_of(timeline.view), "right") == "1m? -? -? 6mr?"
    assert pond(updated(timeline, right="9m? -? -? 6mr?").view, SOUTH) == "9m 6mr"


def test_melds_that_were_left_out_come_from_a_copy_and_are_saved():
    timeline = typed("23406m345p468s77z 3p 9m 9m 1z 1z").timeline
    after = updated(timeline, across_melds="(p1z2)", left="2z6zr", hand="23406m345p46s (p7z1)", scores="31 24 25 19")
    view = after.view
    assert ([str(meld) for meld in view.players[3].melds], str(view.hand)) == (["(p1z2)"], "23406m345p46s(p7z1)")
    assert (view.me.pond[-1].called, view.unseen[27], view.players[0].riichi, view.me.score) == (True, 1, True, 31000)
    (file := TableFile()).save(after)
    assert TableFile().open(file.path).view == view
    assert not updated(after, across_melds="").view.players[3].melds


@pytest.mark.parametrize(
    ("texts", "complaint"),
    [
        ({"turn": "9"}, "but not turn"),
        ({"discards": "1m"}, "your own pond"),
        ({"riichi": "left"}, "needs the tile"),
        ({}, "nothing here differs"),
        ({"sticks": "1"}, "but not sticks"),
    ],
)
def test_a_change_that_the_table_cannot_take_is_refused(texts, complaint):
    with pytest.raises(MjtuiError, match=complaint):
        updated(typed(f"{DEAL} 9m 9m 9m").timeline, **texts)
