from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from mjtui.analysis.blocks import split
from mjtui.analysis.calls import helpful_calls
from mjtui.analysis.discards import analyse
from mjtui.analysis.reach import reach_after, within_reach
from mjtui.analysis.voids import compare_voids, with_void
from mjtui.analysis.waits import after_discard
from mjtui.core.hand import Hand
from mjtui.core.notation import parse_hand, parse_tiles, scan
from mjtui.core.position import Position
from mjtui.core.rules import MCR, SICHUAN, TENHOU, TENHOU3
from mjtui.core.scoring.mcr.score import score_fan
from mjtui.core.scoring.riichi import NoYaku, score
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten.shapes import ALL_KINDS
from mjtui.core.tiles import HONOUR_MASK, ORPHAN_MASK, PLAIN, SUIT_MASKS, kinds_in, labels, ranks
from mjtui.entry.worksheet import Worksheet
from mjtui.render.teach.yaku import YAKU

MELDS = ["", "", "(123m0)", "(p3z1)", "(456p0)(p7z1)", "(789s0)(p2p1)"]
WALLS = [ALL_KINDS, ALL_KINDS, ORPHAN_MASK, HONOUR_MASK, SUIT_MASKS[2], SUIT_MASKS[0] | HONOUR_MASK, ranks(1, 2, 3, 9)]


def at(text, rules=TENHOU, seen="", **more):
    return Position(parse_hand(text), rules, parse_tiles(seen), **more)


def named(position):
    return {one.goal.names: one for one in within_reach(position)}


def dealt(rng, rules):
    """A hand from a wall of few kinds now and then, so that the rare yaku come up."""
    melds = tuple(scan(rng.choice(MELDS)).melds)
    kinds = kinds_in(rng.choice(WALLS))
    wall = [PLAIN[kind] for kind in kinds for _ in range(4 - sum(meld.tiles.count(PLAIN[kind]) for meld in melds))]
    tiles = rng.sample(wall, rng.choice((13, 14)) - 3 * len(melds) + 4)
    return Position(Hand(tuple(tiles[4:]), melds), rules, tuple(tiles[:4]))


def awarded(position, hand):
    """The names that the scorer gives on a discard, and by self-draw."""
    for tsumo in (False, True):
        won, win = replace(position, hand=hand, passed=0), WinConditions(hand.drawn, tsumo)
        with suppress(NoYaku):
            if position.rules.scored:
                yield {name for name, _ in score(won, win).yaku}
            elif (fans := score_fan(won, win)).enough:
                yield {fan.english for fan, _ in fans.fans}


@pytest.mark.parametrize(("rules", "variety"), [(TENHOU, 24), (MCR, 14)])
def test_the_scorer_awards_whatever_is_named_to_a_hand_at_that_distance(rules, variety):
    rng, names = Random(1), set()
    for _ in range(40):
        position = dealt(rng, rules)
        found = within_reach(position)
        cases = [(position, found)]
        if position.hand.must_discard:
            after = after_discard(position, rng.choice(position.hand.concealed))
            cases.append((after, reach_after(found, after)))
        for now, reach in ((now, reach) for now, reaches in cases for reach in reaches):
            names.add(reach.goal.names[0])
            lacking = Counter(reach.example.concealed) - Counter(now.hand.concealed)
            assert lacking.total() == reach.shanten + 1 and reach.example.melds == now.hand.melds
            assert all(lacking[PLAIN[kind]] for kind in reach.needs) and not set(reach.drops) & {*reach.example.tiles}
            assert any(won >= set(reach.goal.names) for won in awarded(now, reach.example)), (str(now.hand), reach)
    assert len(names) >= variety


@pytest.mark.parametrize("name", [name for name, yaku in YAKU.items() if yaku.example])
def test_every_yaku_of_the_tiles_is_named_for_a_hand_that_waits_on_it(name):
    hand = parse_hand(YAKU[name].example)
    found = within_reach(Position(hand.discard(hand.drawn)), detour=0)
    assert any(name in one.goal.names and one.shanten == 0 for one in found)


@pytest.mark.parametrize(
    ("text", "hidden"), [("111m999m111p99p11s", {"chanta", "junchan", "toitoi"}), ("111222333z44z55z", {"honitsu"})]
)
def test_no_yaku_is_named_that_a_yakuman_hides(text, hidden):
    assert not hidden & {names[0] for names in named(at(text))}


def test_an_open_hand_with_no_yaku_is_told_the_nearest():
    first = within_reach(at("123m789p4599s(p3z3)"))[0]
    assert (first.goal.names, first.shanten, labels(first.drops)) == (("chanta",), 2, "4s 5s")


def test_a_reach_names_the_tiles_that_its_own_sets_lack_unless_they_are_gone():
    hand = "234m23p234s78s99m1z"
    assert named(at(hand))["sanshoku",].needs == (12,)
    assert ("sanshoku",) not in named(at(hand, seen="4444p1111p"))


def test_a_meld_rules_out_what_it_does_not_fit():
    assert ("tanyao",) in named(at("234567p2245s(234m0)"))
    assert ("tanyao",) not in named(at("234567p2245s(123m0)"))


def test_a_call_is_listed_with_the_yaku_that_remains():
    calls = {str(call.meld): call for call in helpful_calls(at("234m567p45s99m77z1z"))}
    assert set(calls) == {"(p7z3)", "(p9m3)", "(345s0)", "(456s2)"}
    assert all(str(call.then.tile) == "1z" for call in calls.values())
    assert [wait.ron.yaku for wait in calls["(p7z3)"].waits] == [(("red dragon", 1),)] * 2
    assert calls["(p9m3)"].then.no_yaku and calls["(p9m3)"].reach.goal.names == ("red dragon",)
    assert [bool(wait.ron) for wait in calls["(345s0)"].waits] == [False, True]


def test_no_call_is_listed_that_the_rules_bar():
    assert {call.meld.kind.value for call in helpful_calls(at("234567p45s99m771z", TENHOU3))} == {"pon"}
    assert not helpful_calls(at("234m567p456s99m77z", riichi=True))


def test_waits_under_the_minimum_cannot_win():
    assert analyse(at("2355s(123m0)(456p0)(p9s1)", MCR)).best.no_yaku


def test_the_pointer_takes_the_wait_with_enough_fan():
    analysis = analyse(at("679s55m(123m0)(456p0)(234s0)", MCR))
    assert (str(analysis.rows[0].tile), str(analysis.best.tile)) == ("9s", "6s")  # for a mixed straight


def test_the_three_suits_are_compared():
    choices = compare_voids(at("123m456m789m11p23s", SICHUAN))
    assert [("mps"[choice.suit], choice.then.shanten) for choice in choices] == [("p", 2), ("s", 2), ("m", 9)]
    assert not compare_voids(at("123m456m789m11p23s"))


def test_the_void_suit_goes_first_and_none_of_it_is_useful():
    position = with_void(at("19m2468p1357s99s5p7p", SICHUAN))
    analysis = analyse(position)
    assert [str(row.tile) for row in analysis.rows[:2]] == ["1m", "9m"] and analysis.best == analysis.rows[0]
    assert not any(row.mask & SUIT_MASKS[0] for row in analysis.rows)
    parts = split(position, analysis.best.tile)
    assert labels(parts.void) == "9m" and not set(parts.void) & set(parts.loose)


def test_a_void_tile_goes_first_even_into_a_dead_wait():
    assert str(analyse(at("123456789p11s79s5m", SICHUAN, seen="8888s", void=0)).best.tile) == "5m"


def test_the_reach_follows_the_discard():
    position = at("1409m1378p1068s5z7p")
    reach = within_reach(position)
    kept, thrown = (
        {one.goal.names for one in reach_after(reach, after_discard(position, PLAIN[kind]))} for kind in (0, 31)
    )
    assert ("white dragon",) in kept - thrown


@pytest.mark.parametrize(("text", "rules", "cause"), [("123m406p", MCR, "red fives"), ("12m1z", SICHUAN, "no Ea")])
def test_a_tile_that_the_rules_lack_is_refused_as_it_is_typed(text, rules, cause):
    assert cause in str(Worksheet(text, rules).problem)


@pytest.mark.parametrize(
    ("text", "names", "shanten"),
    [
        ("[345m][111m]67p2388s7z", ("mixed shifted chows", "pung of terminals or honours", "no honours"), 2),
        ("[777z][666z]123m56p199s", ("two dragon pungs", "outside hand"), 1),
        ("[123m][456p][789m][222s]5s", ("melded hand", "two terminal chows", "no honours"), 0),
    ],
)
def test_the_ways_to_8_fan_begin_with_the_one_that_the_pointer_plays_for(text, names, shanten):
    first = within_reach(at(text, MCR))[0]
    assert (first.goal.names, first.shanten) == (names, shanten)
