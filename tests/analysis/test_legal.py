from dataclasses import replace
from functools import cache
from random import Random

import pytest

from mjtui.analysis.calls import helpful_calls
from mjtui.analysis.discards import analyse, with_legal_wins
from mjtui.analysis.reach import legal_distances
from mjtui.analysis.waits import after_discard, fan_waits
from mjtui.core.hand import Hand, without
from mjtui.core.notation import parse_hand, parse_tiles
from mjtui.core.position import Position
from mjtui.core.rules import MCR
from mjtui.core.shanten.distance import shanten
from mjtui.core.tiles import PLAIN, labels
from mjtui.study.practice.hands import laid_out, random_groups

IRREGULAR = ["1122m5566p3399s77z", "147m258p369s12355m", "147m258p36s123456z", "19m19p19s12345677z"]


def at(text, seen="", **more):
    return Position(parse_hand(text), MCR, parse_tiles(seen), **more)


def near_a_win(seed):
    """A complete hand with up to three tiles changed, and up to half of the others seen."""
    rng, groups = Random(seed), None
    while not groups:
        groups = random_groups(rng, MCR, runs=0.75)
    hand = laid_out(rng, groups, MCR, called=rng.choice((0, 0, 1, 2, 3, 4)), kans=0.2)
    if rng.random() < 0.1:
        hand = parse_hand(rng.choice(IRREGULAR))
    wall = list(without(PLAIN * 4, hand.tiles))
    rng.shuffle(wall)
    kept = rng.sample(hand.concealed, max(len(hand.concealed) - rng.randint(1, 3), 0))
    tiles = (*kept, *(wall.pop() for _ in range(len(hand.concealed) - len(kept))))
    return Position(
        Hand(tiles, hand.melds), MCR, tuple(wall[: rng.randint(0, 60)]), (), rng.randrange(4), rng.randrange(4)
    )


@cache
def by_trial(position, draws, kept=frozenset()):
    """The kinds that lead in so many draws to a wait that the scorer passes: in any way, and on a discard.

    What is drawn is `kept`: the search does not count on drawing and throwing a wait's copies to make it the last tile.
    """
    if shanten(position.hand, MCR) > draws:
        return frozenset(), frozenset()
    if not draws:
        waits = [wait for wait in fan_waits(position) if wait.live]
        on_discard = frozenset(wait.tile.kind for wait in waits if wait.ron.enough)
        return on_discard | {wait.tile.kind for wait in waits if wait.tsumo.enough}, on_discard
    useful, on_discard = set(), set()
    for kind in (kind for kind, copies in enumerate(position.unseen) if copies):
        drawn = position.hand.draw(PLAIN[kind])
        keep = kept | {PLAIN[kind]}
        for tile in set(drawn.concealed) - keep if shanten(drawn, MCR) < draws else ():
            if kind not in on_discard and shanten(hand := drawn.discard(tile), MCR) < draws:
                after = replace(position, hand=hand, seen=tuple(sorted((*position.seen, tile))))
                for kinds, found in zip((useful, on_discard), by_trial(after, draws - 1, keep), strict=True):
                    kinds.update([kind] if found else [])
    return frozenset(useful), frozenset(on_discard)


def check_against_trial(seed):
    """The best discard and one other. Returns their distances, with None past two."""
    position = near_a_win(seed)
    rows, distances = with_legal_wins(analyse(position)).rows, []
    for row in (rows[0], Random(seed).choice(rows)):
        after, legal = after_discard(position, row.tile), row.legal
        draws = next((draws for draws in range(3) if by_trial(after, draws)[0]), None)
        distances.append(draws)
        if draws is None:
            assert legal is None or not legal.exact, seed
            continue
        useful, on_discard = by_trial(after, draws)
        live = sum(position.unseen[kind] for kind in on_discard)
        assert (legal.shanten, set(legal.kinds), legal.live_for_discard) == (draws, useful, live), seed
        assert legal_distances(after)[None][:4] == legal[:4], seed
    return distances


def test_the_distance_and_its_tiles_are_those_of_trying_every_draw_and_discard():
    assert {0, 1, 2} <= {draws for seed in range(8) for draws in check_against_trial(seed)}


def test_every_aim_is_a_win_made_of_the_hand_and_what_it_needs():
    for seed in range(20):
        dealt = Position(Hand(tuple(Random(seed).sample(PLAIN * 4, 14))), MCR)
        for position in (dealt, near_a_win(seed)):
            for kind, legal in legal_distances(position).items():
                aim, after = legal.aim, after_discard(position, PLAIN[kind])
                assert aim.score(position).enough and len(aim.needs) == legal.shanten + 1
                kept = without(aim.hand.concealed, [PLAIN[need] for need in aim.needs])
                assert len(without(after.hand.concealed, kept)) == legal.shanten
                assert all(aim.needs.count(need) <= position.unseen[need] for need in aim.needs)


def test_the_pointer_keeps_the_tile_that_a_mixed_straight_needs():
    plain = analyse(at("12355678m46p3479s"))
    best = with_legal_wins(plain).best
    assert (str(plain.best.tile), str(best.tile)) == ("9s", "3s")
    assert labels(PLAIN[kind] for kind in best.legal.aim.needs) == "5p 8s"


@pytest.mark.parametrize(
    ("text", "seen", "seat", "distance", "self_draw_only"),
    [
        ("234678m345p55s67s", "", 1, 0, True),  # all chows, all simples and a fully concealed hand
        ("234678m345p55s67s", "888s", 1, 0, False),  # and the last 8s
        ("123m78m55z(p2z1)(456m0)", "", 1, 0, False),  # a half flush and the seat wind
        ("45s77z(234m0)(p2p1)(678p0)", "", 1, 0, False),  # a chicken hand
    ],
)
def test_what_surrounds_the_hand_counts(text, seen, seat, distance, self_draw_only):
    legal = legal_distances(at(text, seen, seat_wind=seat))[None]
    assert (legal.shanten, legal.aim.self_draw_only) == (distance, self_draw_only)


def test_only_the_calls_that_bring_eight_fan_nearer_help():
    calls = {str(call.meld): call.then for call in helpful_calls(at("12355678m46p479s"))}
    assert set(calls) == {"(456p1)", "(789s1)"} and all(then.legal.shanten == 0 for then in calls.values())
