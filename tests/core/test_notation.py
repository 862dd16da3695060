import pytest
from hypothesis import given
from hypothesis import strategies as st

from mjtui.core.errors import MjtuiError, NotationError, printable
from mjtui.core.hand import Hand
from mjtui.core.notation import MAX_LENGTH, parse_hand, scan
from tests.strategies import hands

CLEAN = "123m406p789s1122z"


@pytest.mark.parametrize(
    "typed",
    [
        "123M406P789S1122Z",
        " 1122z, 789s 406p\t321m\r\n",
        "１２３ｍ４０６ｐ７８９ｓ１１２２ｚ",
        "\ufeff1m2m3m4p0p6p7s8s9s1z1z2z2z",
        "123m406p789s東東南南",
        "🀇🀈🀉406p🀖🀗🀘🀀🀀🀁🀁",
        "https://tenhou.net/2/?q=123m406p789s1122z",
    ],
)
def test_a_hand_reads_the_same_however_it_is_typed(typed):
    assert str(parse_hand(typed)) == CLEAN


@pytest.mark.parametrize("meld", ["(456m1)", "(406p0)", "(p1z1)", "(p0m2r)", "(k2z)", "(k7p3)", "(s3z3)"])
def test_every_kind_of_meld_prints_as_it_is_written(meld):
    assert str(parse_hand(f"{meld}123789s1199p")) == f"1199p123789s{meld}"


@pytest.mark.parametrize(
    ("typed", "cause", "position"),
    [
        ("11111m", "fifth 1m", 4),
        ("123m8z", "8z is no tile", 4),
        ("123m456", "needs a suit", 4),
        ("00m11z", "second 0m", 1),
        ("1m(135m0)", "chi", 2),
        ("1m(s3z)", "needs a source", 2),
        ("1m(p1z1", "no closing", 2),
        ("123m!", "is no tile", 4),
        ("123456789m123456p", "15 tiles", 15),
    ],
)
def test_a_fault_is_named_with_its_place(typed, cause, position):
    with pytest.raises(NotationError, match=cause) as raised:
        parse_hand(typed)
    assert raised.value.position == position


def test_a_short_hand_implies_its_sets_unless_melds_say_otherwise():
    assert parse_hand("1123p").unnamed_sets == 3
    with pytest.raises(NotationError, match="needs 10 or 11"):
        parse_hand("1123p(p7z1)")


def test_text_past_the_limit_is_refused_unread():
    with pytest.raises(NotationError, match="limit"):
        scan("1m" + " " * MAX_LENGTH)


@given(hands())
def test_the_printed_form_reads_back(hand):
    assert parse_hand(str(hand)).concealed == hand.concealed


@given(st.text(max_size=40) | st.text("0123456789mpsz()kr ,東🀇", max_size=40))
def test_fuzz_any_text_is_a_hand_or_one_clean_line(text):
    try:
        assert isinstance(parse_hand(text), Hand)
    except MjtuiError as error:
        assert str(error) == printable(str(error))
