from dataclasses import replace
from random import Random

import pytest

from mjtui.core.errors import MjtuiError
from mjtui.core.game.endings import abortion
from mjtui.core.game.play import play_on
from mjtui.core.hand import surplus_tile
from mjtui.core.shanten.distance import waits
from mjtui.entry.typed_table import view_of
from mjtui.store.games import GameFiles, read_game, saved_games
from mjtui.study.play.game import game_from, scene_of
from mjtui.study.play.unseen import dealt_around
from tests.entry.test_sketch import PONDS, described, views


def test_the_unseen_tiles_fit_what_is_shown_and_the_round_can_be_played_out():
    rng, riichi = Random(1), 0
    for view in views()[::17]:
        play = dealt_around(view, rng)
        hidden = [tile for seat in view.opponents for tile in play.views[seat].hand.concealed]
        hidden += [*play.wall, *play.indicators[len(view.indicators) :], *play.ura]
        tiles = [*view.position().visible, *hidden]
        assert (len(tiles), surplus_tile(tiles)) == (sum(view.rules.copies), None)
        assert (play.views[view.seat].hand, play.table.wall) == (view.hand, view.wall)
        for seat in view.opponents:
            if view.players[seat].riichi:
                waiting, riichi = waits(play.views[seat].hand, view.rules), riichi + 1
                assert waiting and not waiting & view.players[seat].safe
        following = play_on(play, lambda _, choices: choices[0]).outcome.following
        assert not following.surplus
    assert riichi > 5


def test_a_riichi_whose_tile_is_on_offer_is_paid_for_once():
    view = view_of(described(hand="23406m345p468s77z", left="7sr"))
    play = play_on(dealt_around(view, Random(1)), lambda one, choices: None if one.must_discard else choices[0])
    assert (play.table.sticks, play.table.players[0].score) == (1, 24000)


def test_a_game_from_a_position_is_saved_and_comes_back():
    sketch = described(**PONDS, ladder="majsoul")
    scene = scene_of(game_from(sketch, 7))
    assert (scene.view, scene.game.ladder) == (view_of(sketch), sketch.ladder)
    moved = scene_of(scene.game.after(scene.choices[0]))
    GameFiles().save(moved.game, over=False)
    assert scene_of(read_game(saved_games()[0]).game).view == moved.view
    assert scene_of(game_from(sketch, 8)).play.wall != scene.play.wall


def test_a_wall_that_the_unseen_tiles_cannot_fill_is_refused():
    with pytest.raises(MjtuiError, match="too few tiles are unseen"):
        game_from(described(**PONDS, wall="70"), 1)


def test_the_wall_that_is_dealt_ends_though_the_ponds_have_gaps():
    view = view_of(described(hand="234567m234p4589s7z", turn="18"))
    assert not any(replace(one, wall=0).wall_remains for one in dealt_around(view, Random(1)).views)


@pytest.mark.parametrize("ponds", [{}, {"discards": "1z", "right": "1z", "across": "1z", "left": "1z", "turn": "5"}])
def test_ponds_with_gaps_are_no_abort_for_four_winds(ponds):
    assert abortion(view_of(described(hand="234567m234p4589s", **ponds))) is None
