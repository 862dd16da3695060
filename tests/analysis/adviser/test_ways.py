from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
import pytest

from mjtui.analysis.model.arrays import NO_KIND
from mjtui.analysis.model.snapshot import snapshots
from mjtui.analysis.model.ways import HAN_FACTOR, Route, count_ways, slopes
from mjtui.core.game import moves
from mjtui.core.game.apply import apply
from mjtui.core.tiles import count_kinds
from tests.core.scenes import dealt, draw, kind, play, throw

SETS = [(one,) * 3 for one in range(34)] + [(low, low + 1, low + 2) for low in range(25) if low % 9 < 7]


def ways_after(view):
    return count_ways(snapshots([view])).after[0]


def shares(view):
    whole = ways_after(view)[NO_KIND]
    return whole / whole[Route.ANY]


def called(view, tile, discard):
    view = throw(view, tile)
    return throw(apply(view, moves.claims(view)[0]), discard)


def test_the_count_is_the_sum_over_every_winning_hand():
    view = called(dealt("2233z19m3445p579s", dealer=3), "2z", "1m")
    view = draw(play(called(play(view, "-", "-"), "3z", "9m"), "6s", "6s", "2p"), "4p")

    def weight(one, lacking):
        return 0.02**lacking * (0.6 if lacking and view.me.safe >> one & 1 else 1)

    def by_hand(held):
        total = 0
        for sets in combinations_with_replacement(SETS, 2):
            for pair in range(34):
                tiles = [*sets[0], *sets[1], pair, pair]
                lacking = {one: max(tiles.count(one) - held[one], 0) for one in tiles}
                if max(map(tiles.count, tiles)) <= 4:
                    total += prod(comb(view.unseen[one], count) * weight(one, count) for one, count in lacking.items())
        return total

    ways = ways_after(view)
    assert ways[NO_KIND, Route.ANY] == pytest.approx(by_hand(count_kinds(view.hand.concealed)), rel=1e-4)
    for name in ("4p", "9s"):
        left = count_kinds(view.hand.discard(view.hand.held(kind(name))).concealed)
        assert ways[kind(name), Route.ANY] == pytest.approx(by_hand(left), rel=1e-4)


def test_it_tells_apart_floaters_that_acceptance_does_not():
    after = ways_after(draw(dealt("123m13579p1146s7z"), "5m"))[:, Route.ANY]
    assert after[kind("7z")] > after[kind("5m")]


@pytest.mark.parametrize(
    ("hand", "aim"),
    [
        ("234m45688p23467s", Route.TANYAO),
        ("1123456899p333z", Route.FLUSH),
        ("123m789p1289s333z", Route.CHANTA),
        ("345m345p35s789m33z", Route.SANSHOKU),
        ("12346789m555p33z", Route.ITTSU),
        ("111m999p555s3344z", Route.TOITOI),
        ("1199m1199p1144s3z", Route.SEVEN_PAIRS),
        ("123m456p1145s777z", Route.YAKUHAI),
    ],
)
def test_each_yaku_has_most_of_the_ways_of_a_hand_built_for_it(hand, aim):
    assert shares(dealt(hand, dora="6z"))[aim] > 0.3
    assert shares(dealt("123m456p11789s45s", dora="6z"))[aim] < 0.02


def test_a_meld_rules_out_the_yaku_that_it_breaks():
    found = shares(called(dealt("23m45688p23467s7z", dealer=3), "1m", "7z"))
    assert np.all(found[[Route.TANYAO, Route.TOITOI, Route.SEVEN_PAIRS]] == 0)


def test_a_dora_counts_by_how_likely_it_is_to_be_in_the_winning_hand():
    def han(indicator, thrown):
        ways = ways_after(draw(dealt("123m456p2378s99m3z", dora=indicator), "9p"))[kind(thrown)]
        return np.log(ways[Route.VALUE] / ways[Route.ANY]) / np.log(HAN_FACTOR)

    none = han("3z", "9p")
    assert han("1m", "9p") - none == pytest.approx(1, abs=0.05)
    assert 0 < han("2z", "9p") - none < 0.4
    assert han("2z", "3z") - none == pytest.approx(0, abs=0.02)


def test_the_ways_through_yakuhai_do_not_show_rounding():
    tables = snapshots([draw(dealt("1133m5577p2288s9s"), "9s")])
    tables["unseen"][:, kind("1z") :] = (3, 3, 3, 3, 0, 0, 0)
    precise = count_ways(tables, lambda weights, start: slopes(weights.astype(float), start.astype(float)))
    np.testing.assert_allclose(count_ways(tables).after, precise.after, rtol=0.05)
