import re

import pytest
from rich.console import Console

from mjtui.analysis.blocks import split
from mjtui.analysis.discards import analyse
from mjtui.analysis.stages import wins_of
from mjtui.core.notation import parse_hand, parse_tiles
from mjtui.core.position import Position
from mjtui.core.rules import PRESETS, TENHOU
from mjtui.core.scoring.riichi import score
from mjtui.core.scoring.win import WinConditions
from mjtui.render.look import MONO
from mjtui.render.teach.blocks import split_line
from mjtui.render.teach.choices import why_line
from mjtui.render.teach.points import wins_table
from mjtui.render.teach.reference import reference_pages
from mjtui.render.teach.yaku import YAKU, YAKUMAN
from mjtui.render.words import example_hand
from tests.core.scoring import test_riichi as worked

JAPANESE = re.compile(r"(?i)\b(shanten|tenpai|riichi|dora|furiten|yaku|han|fu|chi|pon|kan|ron|tsumo|honba|red five)\b")


def text_of(renderable):
    console = Console(width=76)
    with console.capture() as captured:
        console.print(renderable)
    return captured.get()


def analysis_of(hand, **more):
    return analyse(Position(parse_hand(hand), **more))


@pytest.mark.parametrize(
    ("hand", "more", "words"),
    [
        ("123m456p789s11z457m", {}, "Cutting 7m beats 4m: 7 tiles to 4; it keeps 3m×3."),
        ("123m456p789s1145z7m", {}, "Cutting No or Wh leaves 24 tiles; the first keeps Wh×3 and gives up No×3."),
        ("123m456p789s11z45m4z", {}, "Cutting No beats 4m: tenpai, not 1-shanten."),
        ("123m789p4599s1p(p3z3)", {}, "Cutting 4s beats 1p: the latter is tenpai, but no wait has a yaku."),
        (
            "123p456p789s11z457m",
            {"passed": 1 << 2},
            "Cutting 4m beats 7m: the latter is furiten, and could win only by tsumo.",
        ),
        (
            "123m456p789s111z45z",
            {"indicators": parse_tiles("3z")},
            "Cutting Wh beats No: as many tiles, and it keeps a dora.",
        ),
    ],
)
def test_one_line_says_why_the_best_discard_beats_the_next(hand, more, words):
    analysis = analysis_of(hand, **more)
    picked = next(row for row in analysis.rows if row.tile.label == words.split()[3].rstrip(":"))
    assert why_line(analysis, MONO, picked).plain == words


def test_the_list_of_yaku_is_the_scorers():
    scored = {name for _, _, yaku, _, _ in worked.YAKU for name in yaku} | {name for _, _, name in worked.YAKUMAN}
    assert set(YAKU) == scored | {"renhou"}
    for hand, _, yaku, _, _ in worked.YAKU:
        closed = parse_hand(hand).is_closed
        assert yaku == {name: YAKU[name].closed if closed else YAKU[name].open for name in yaku}


@pytest.mark.parametrize("name", [name for name, yaku in YAKU.items() if yaku.example])
def test_each_example_has_its_yaku(name):
    hand = parse_hand(YAKU[name].example)
    won = score(Position(hand), WinConditions(hand.drawn))
    assert name in dict(won.yaku) and bool(won.yakuman) == (YAKU[name].closed == YAKUMAN)


def test_the_help_defines_the_terms_and_holds_the_points_table():
    pages = {title: text_of(page) for title, page in reference_pages(TENHOU, MONO).items()}
    assert all(re.search(rf"^{term} ", pages["Terms"], re.MULTILINE) for term in ("yaku", "han", "fu", "dora"))
    assert re.search(r"30 fu +1,000 300/500 +2,000 500/1000 +3,900 1000/2000 +7,700 2000/3900", pages["Points"])


def test_ron_and_tsumo_stand_side_by_side():
    position = Position(parse_hand("123m456p789s22z45s6s"))
    shown = text_of(wins_table(wins_of(position, WinConditions(position.hand.drawn)), TENHOU, MONO))
    assert re.search(r"no yaku +1,100 +1 han 30 fu", shown)


@pytest.mark.parametrize("name", PRESETS)
def test_the_example_hand_is_legal_under_its_rules(name):
    assert Position(parse_hand(example_hand(PRESETS[name])), PRESETS[name]).hand.must_discard


@pytest.mark.parametrize("name", ["hk", "mcr", "sichuan"])
def test_chinese_rules_get_no_japanese_word_in_the_help(name):
    assert not JAPANESE.findall("".join(map(text_of, reference_pages(PRESETS[name], MONO).values())))


def test_the_one_line_split_names_its_parts():
    line = split_line(split(Position(parse_hand("234m06p789s13s77z1z"))), MONO).plain
    assert line == "sets: 2m3m4m  7s8s9s  pair: RdRd  partial sets: 0p6p  1s3s  loose: Ea"
