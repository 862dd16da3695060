import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from mjtui.analysis.adviser import advise
from mjtui.analysis.danger import Clue, read_danger
from mjtui.analysis.danger.bounds import apply_bounds
from mjtui.analysis.danger.reading import read_tables
from mjtui.analysis.model import WEIGHTS
from mjtui.core.errors import HandError
from mjtui.core.game.apply import apply
from mjtui.core.game.events import Call, PondTile, Pour
from mjtui.core.game.moves import winning
from mjtui.core.hand import Meld, MeldKind, source_of
from mjtui.core.notation import parse_tile, parse_tiles
from mjtui.core.rules import MCR, TENHOU, TENHOU3
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import PLAIN, kinds_in
from mjtui.render.clues import CLUE_WIDTH, clue_words
from tests.core.scenes import dealt, draw, kind, play, self_play, throw

HAND = "13579m8888p19s67z"


@pytest.fixture(scope="module")
def riichi():
    """South has declared, with 2s early and 4m, 4p and 6s later. Dora is 3s."""
    own, south, west, north = (
        "1z 1z 2z 2z 3z 3z 5z",
        "2s 1z 9m 4m 4p 6sr 9m",
        "4z 4z 2z 3z 1p 1p 5m",
        "7s 7s 9p 1p 7z 4z 9m",
    )
    return play(dealt(HAND, dora="2s"), own, south, west, north)


def advised_events(view):
    return next(option.move.events for option in advise([view])[0].options if not option.wins)


def pon(view, seat, discard):
    target, tile = view.offer
    meld = Meld(MeldKind.PON, (PLAIN[tile.kind], PLAIN[tile.kind], tile), tile, source_of(seat, target, 4))
    return throw(apply(view, Call(seat, meld, target)), discard)


@pytest.mark.parametrize(
    ("tile", "reason"),
    [
        ("4m", "in their pond"),
        ("5m", "passed since riichi"),
        ("1m", "suji"),
        ("8m", "suji"),
        ("9s", "suji of riichi tile"),
        ("5s", "half suji"),
        ("7p", "suji"),
        ("2p", "no suji"),
        ("8s", "no suji"),
        ("1s", "early outside"),
        ("3s", "dora, suji"),
        ("6z", "live honour"),
        ("7z", "honour, one seen"),
        ("2z", "honour, three seen"),
    ],
)
def test_reasons(riichi, tile, reason):
    assert clue_words(read_danger(riichi).opponents[0].reasons[kind(tile)]) == reason


@pytest.mark.parametrize(("hand", "reason"), [("13579m888p199s67z", Clue.ONE_CHANCE), (HAND, Clue.NO_CHANCE)])
def test_a_wall_of_eights_shields_the_nine(hand, reason):
    view = play(dealt(hand), "1z", "2zr", "3z", "3z")
    assert read_danger(view).reason(kind("9p")).clue is reason


def test_the_clue_is_against_whoever_makes_the_risk(riichi):
    danger = read_danger(riichi)
    assert not any(danger.main_risk(one).is_safe(one) for one in range(34) if danger.deal_in[one] > 0.002)


def test_the_chances_rank_as_players_know_them(riichi):
    read = read_danger(riichi).opponents[0]
    ranked = [read.deal_in[kind(tile)] for tile in ("4m", "2z", "1m", "5p")]
    assert read.tenpai == 1
    assert 0 == ranked[0] < ranked[1] < ranked[2] < ranked[3]
    assert 0.07 < ranked[3] < 0.25
    assert 1 < sum(read.deal_in) < 2.5
    assert 3000 < read.cost < 9000
    assert read.points[kind("3s")] > read.points[kind("3p")]
    assert not any(read.is_safe(one) for wait in read.waits for one in wait.kinds)


def test_calls_raise_the_chance_of_tenpai_and_point_to_a_suit():
    view = play(dealt(HAND), "1z 2z 3z 4z", "4m 5s 6m 3s", "1z 2z 3z 4z", "1z 2z 3z 4z")
    before = read_danger(view).opponents[0]
    for tile, discard in (("5z", "7m"), ("1p", "4s"), ("9p", "2p")):
        view = play(pon(throw(view, tile), 1, discard), "-", "-")
    after = read_danger(view).opponents[0]
    assert before.tenpai < 0.2 < 0.5 < after.tenpai
    assert after.deal_in[kind("6p")] > after.deal_in[kind("6s")]
    assert after.reasons[kind("4p")].clue is Clue.THEIR_SUIT


def test_a_poured_pond_makes_only_its_own_tiles_safe():
    view = play(dealt(HAND, dora=None), "1z 2z 3z 4z 2m", *["- - - - -"] * 3)
    tiles = parse_tiles("1z9s4p7s5m")
    pond = tuple(PondTile(tile, riichi=tile == parse_tile("7s")) for tile in tiles)
    danger = read_danger(draw(apply(view, Pour(2, pond)), "5p"))
    right, across, _ = danger.opponents
    assert kinds_in(across.safe) == sorted(tile.kind for tile in tiles)
    assert across.deal_in[kind("2m")] > 0.01
    assert (right.missing, across.missing, danger.missing) == (5, 0, 10)
    assert 0 < right.tenpai < 0.2
    assert right.reasons[kind("5p")].clue is Clue.POND_UNKNOWN
    assert danger.threats == (across,)


@pytest.mark.parametrize("rules", [TENHOU, TENHOU3], ids=lambda rules: rules.name)
def test_at_every_moment_a_tile_that_can_be_won_on_is_neither_safe_nor_given_no_chance(rules):
    checked = 0
    for views in self_play(rules, 3, advised_events):
        danger = read_danger(views[0])
        assert all(0 <= chance < 1 for chance in danger.deal_in)
        for read in danger.opponents:
            theirs = views[read.seat]
            assert max(len(clue_words(one)) for one in read.reasons) <= CLUE_WIDTH
            assert all(rules.copies[one] or not read.deal_in[one] for one in range(34))
            if won := winning(theirs):
                assert won.conditions.tsumo or not read.is_safe(won.conditions.tile.kind)
            if not theirs.hand.must_discard and not theirs.furiten:
                for one in kinds_in(waits(theirs.hand, rules)):
                    checked += 1
                    assert read.deal_in[one] > 0
    assert checked


def called(*tiles, dora="2s", discards="7m 4s 2p 3m", first="1z"):
    """South has a pon of each tile, all from the dealer."""
    view = play(dealt(HAND, dora=dora), "1z", "4m", first, first)
    for tile, discard in zip(tiles, discards.split(), strict=False):
        view = play(pon(throw(view, tile), 1, discard), "-", "-")
    return read_danger(view).opponents[0]


def test_a_price_is_never_below_what_the_melds_show():
    assert min(called("3s").points) >= 7700
    assert called("3s", "5z").points[kind("2m")] >= 7700
    assert min(called("2z", "3z", "4z").points) < 32000 == called("2z", "3z", "4z").points[kind("1z")]


@pytest.mark.parametrize(("red_fives", "least"), [(True, 2000), (False, 1000)])
def test_a_melded_red_five_raises_the_least_price_only_where_it_counts(red_fives, least):
    view = play(dealt(HAND, dora="2s", rules=replace(TENHOU, red_fives=red_fives)), "1z", "4m", "1z", "1z")
    view = pon(throw(view, "0s"), 1, "7m")
    _, _, reading = read_tables([view])
    reading.points[:] = 0
    apply_bounds(reading, 0, view)
    assert reading.points[0, 0].min() == least


def test_the_last_dragon_is_dear_and_flagged():
    read = called("5z", "6z")
    assert read.reasons[kind("7z")].clue is Clue.YAKUMAN
    assert read.points[kind("7z")] == (8000 + 32000) / 2


@pytest.mark.parametrize(("fourth", "clue"), [((), Clue.YAKUMAN), (("2m",), Clue.LAST_WIND)])
def test_the_last_wind_is_their_likeliest_wait(fourth, clue):
    read, east = called("2z", "3z", "4z", *fourth, first="9p"), kind("1z")
    assert (read.reasons[east].clue, read.points[east]) == (clue, 32000)
    assert read.deal_in[east] == max(read.deal_in) > 0.2 * read.tenpai
    assert read.waits[0].kinds == (east,)
    assert read.cost > 0.9 * 32000 * read.waits[0].chance


def test_four_melds_are_tenpai_at_an_exact_price():
    read = called("2m", "6p", "4z", "7s")
    assert read.tenpai == 1
    assert (read.points[kind("5p")], read.points[kind("3s")]) == (2600, 8000)


def test_shape_only_rules_are_refused():
    with pytest.raises(HandError, match="riichi rules"):
        read_danger(dealt(HAND, rules=MCR))


def test_the_result_crosses_processes_and_its_types_need_no_numpy(riichi):
    danger = read_danger(riichi)
    assert pickle.loads(pickle.dumps(danger)) == danger
    assert b"numpy" not in pickle.dumps(danger)
    modules = "mjtui.analysis.danger, mjtui.analysis.adviser, mjtui.render.danger, mjtui.render.advice"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'numpy' not in sys.modules"], check=True)


def test_the_parameters_are_small_plain_arrays():
    assert WEIGHTS.stat().st_size < 8_000_000
    with np.load(WEIGHTS, allow_pickle=False) as stored:
        assert all(np.isfinite(stored[name]).all() for name in stored.files)


def test_the_honba_are_part_of_what_a_deal_in_costs():
    view = play(dealt("123m456p78999s46s"), "7z 1z", "9m 2pr", "6z 1z", "6z 2z")
    plain, dear = (read_danger(replace(view, honba=honba)) for honba in (0, 20))
    five = kind("5m")
    assert dear.opponents[0].points[five] - plain.opponents[0].points[five] == pytest.approx(6000, abs=1000)
    assert dear.cost[five] == pytest.approx(sum(read.deal_in[five] * read.points[five] for read in dear.opponents))
