import pytest
from hypothesis import given
from hypothesis import strategies as st

from mjtui.core.errors import MjtuiError, NotationError, printable
from mjtui.core.hand import Hand
from mjtui.core.notation import MAX_LENGTH, parse_hand, scan
from mjtui.core.rules import MCR, TENHOU, find_rules
from mjtui.entry.worksheet import Worksheet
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
        "123m4r56p789s1122z",
        "123m 4p 5pr 6p 789s Ea Ea So So",
        "123m45pr6p789sEaeaSOso",
        "123m45r6p789s1122z",
        "123万4赤56筒789索東東南南",
        "一二三萬 四筒 赤五筒 六筒 七八九條 东风 东风 南风 南风",
        "123萬子4红56饼789条1122z",
        "123m④r5p⑥789s1122z",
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
        ("123m1b", "bamboo or dots", 5),
        ("123w456p", "characters .wan. or West", 3),
        ("123t", "dots .tong. or bamboo", 3),
        ("345mr567p", "either five", 4),
        ("1r23m", "marks a red five", 1),
        ("一二三456索", "needs a suit", 0),
        ("123mEE", "two letters, as in Ea", 4),
        ("123mW W", "We or Wh", 4),
        ("11111z", "fifth Ea", 4),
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


@given(
    st.text(max_size=40) | st.text("0123456789mpsz()[]krdeawbtfjc ,東🀇赤五萬吃碰杠幺鸡", max_size=40),
    st.sampled_from([TENHOU, MCR]),
)
def test_fuzz_any_text_is_a_hand_or_one_clean_line(text, rules):
    try:
        assert isinstance(parse_hand(text, rules=rules), Hand)
    except MjtuiError as error:
        assert str(error) == printable(str(error))


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("5mRd", "5m7z"),
        ("5mrRd", "0m7z"),
        ("r5mr5p", "0m0p"),
        ("5mr 5p", "0m5p"),
        ("5m r5p", "5m0p"),
        ("红中红5万", "0m7z"),
        ("We Wh Gr No", "3456z"),
        ("1m(pRd1)(4r56萬1)(k東)(sSo2)", "1m(p7z1)(406m1)(k1z)(s2z2)"),
    ],
)
def test_red_marks_and_honour_names_do_not_run_together(typed, printed):
    assert str(parse_hand(typed)) == printed


@pytest.mark.parametrize(
    "typed", ["1m Ea So We No Wh Gr Rd r5p", "234m345mr456p678s22p", "一二三萬赤5筒红中发财", "12r5m(pEa1)5sRd"]
)
def test_no_key_on_the_way_to_a_good_text_is_an_error(typed):
    for end in range(len(typed)):
        assert scan(typed[:end]).size <= scan(typed).size


@pytest.mark.parametrize("half", ["E", "w", "r", "赤5", "一二", "4r"])
def test_a_half_typed_tile_is_unfinished(half):
    found = scan(f"11p{half}")
    assert found.unfinished.position == 3 and len(found.tiles) == 2


@pytest.mark.parametrize("key", "euwnbfx")
def test_a_one_key_honour_of_the_table_is_refused_wherever_it_stands(key):
    for typed in (f"123m{key}", f"123m{key}{key}", f"{key}123m", f"123{key}4m"):
        with pytest.raises(NotationError):
            parse_hand(typed)


CHINESE = [
    ("EEESSWNPFC", "1112234567z"),
    ("13m456p789sWWWCC2m", "123m456p789s33377z"),
    ("W1 W2 W3 B4 T7 F1 F4 J1 J2 J3", "123m4p7s14567z"),
    ("W1W2W3B4", "123m4p"),
    ("W1 123p", "1m123p"),
    ("FF123mWW", "123m3366z"),  # no codes
    ("123w456b7tE", "123m456p7s1z"),
    ("1s23w4t", "23m4p1s"),
    ("WWEE", "1133z"),
    ("We We", "33z"),
    ("WE EA", "13z"),
    ("幺鸡二条三条幺万", "1m123s"),
]
MELDS = [
    ("[345m]", "(345m0)"),
    ("[345m,2]", "(345m1)"),
    ("【EEE,3】", "(p1z1)"),
    ("[W1 W2 W3]", "(123m0)"),
    ("[2222s]", "(k2s)"),
    ("[2222s,1]", "(k2s3)"),
    ("[CCCC,6]", "(s7z2)"),
    ("碰111万", "(p1m3)"),
    ("碰红中", "(p7z3)"),
    ("碰 东东东", "(p1z3)"),
    ("吃四万三万五万", "(345m1)"),
    ("杠幺鸡", "(k1s3)"),
    ("暗杠5555筒", "(k5p)"),
    ("补杠北", "(s4z3)"),
]


@pytest.mark.parametrize(
    ("typed", "printed"), [*CHINESE, *((f"{typed}666m678p6789s", f"666m678p6789s{meld}") for typed, meld in MELDS)]
)
def test_chinese_spellings_are_read(typed, printed):
    assert str(parse_hand(typed, rules=find_rules("国标"))) == printed


@pytest.mark.parametrize(
    ("typed", "cause", "position"),
    [
        ("1mWE", "West, or West and East", 2),
        ("FF1w2w3w", "needs its number", 0),
        ("123t", "dots .tong. or bamboo", 3),
        ("W1 J4", "J4 is no tile", 3),
        ("W1 H2", "flower", 3),
        ("1m[135m]", "is no chi", 2),
        ("1m[11m]", "is no meld", 2),
        ("1m[111m,5]", "last digit", 2),
        ("1m[111p", "no closing ]", 2),
        ("1m碰123万", "is no pon", 2),
        ("1m吃3万", "needs its tiles", 2),
    ],
)
def test_a_doubtful_chinese_spelling_is_refused_with_its_place(typed, cause, position):
    with pytest.raises(NotationError, match=cause) as raised:
        parse_hand(typed, rules=MCR)
    assert raised.value.position == position


@pytest.mark.parametrize("typed", ["W1W2 B4 T7 F1 J1", "[345m,1]EEE123pC", "碰111万吃三万四万五万", "Ea Wh So"])
def test_no_key_on_the_way_to_a_good_chinese_text_is_an_error(typed):
    for end in range(len(typed)):
        assert scan(typed[:end], MCR).size <= scan(typed, MCR).size


@pytest.mark.parametrize(("keys", "thrown"), [("W ", "3z"), ("Wh", "5z"), ("W1", "1m"), ("C", "7z")])
def test_a_letter_throws_its_tile_only_once_it_can_be_no_other(keys, thrown):
    sheet = Worksheet("123m456p789sWWPPC", MCR)
    for key in keys[:-1]:
        assert sheet.discard_typed(sheet.text + key) is None
        sheet = sheet.retyped(sheet.text + key)
    assert str(sheet.discard_typed(sheet.text + keys[-1])) == thrown


def test_a_hand_in_letters_outlasts_a_change_to_riichi_rules():
    assert str(Worksheet("W1 W2 W3 EE", MCR).under(TENHOU).position.hand) == "123m11z"
