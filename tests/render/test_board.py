import re
from dataclasses import replace
from functools import reduce

import pytest

from mjtui.core.game.apply import apply
from mjtui.core.game.choices import Choice
from mjtui.core.game.events import Discard, PondTile, Riichi
from mjtui.core.game.view import Player
from mjtui.core.notation import parse_hand, parse_tile
from mjtui.core.tiles import PLAIN
from mjtui.logs import read_log
from mjtui.render.board import BoardState, Question
from mjtui.render.danger import tile_table
from mjtui.render.felt import felt_height, felt_lines
from mjtui.render.look import FULL, MONO
from mjtui.render.moment import advice_page
from mjtui.render.ponds import ShownSeat, around, seat_run
from mjtui.render.text import printed
from mjtui.study.moment import tenpai_stages
from mjtui.study.review.game import open_game
from tests.conftest import DATA
from tests.core.scenes import RIICHI, after, dealt, draw, offered, ranked

LETTERS = replace(FULL, kanji=False)
HAND = "123m406p23789s99m"


def felt(state, look=LETTERS, size=(80, 21)):
    width, height = size[0], felt_height(*size)
    lines = list(felt_lines(state, look, width, height))
    assert len(lines) <= height and all(line.cell_len <= width for line in lines)
    return [line.plain for line in lines]


def tiles_in(line):
    return re.findall(r"\d[mps]|Ea|So|We|No|Wh|Gr|Rd", re.sub(r"East|South|West|North", "", line))


def on_the_table(player):
    return [tile.label for tile in (*(one.tile for one in player.pond), *(t for m in player.melds for t in m.tiles))]


@pytest.mark.parametrize("look", [LETTERS, MONO], ids=["full", "mono"])
@pytest.mark.parametrize("name", ["four-players.xml", "three-players.xml"])
def test_every_discard_is_in_view_at_the_end_of_each_round(name, look):
    game = open_game(read_log(DATA / name), 0)
    ends = [moment for moment in game.moments if moment.ends_round]
    assert ends
    for moment in ends:
        view = moment.view
        ponds = [[one.tile.label for one in view.players[seat].pond] for seat in (*view.opponents, view.seat)]
        for pond, line in zip(ponds, felt(BoardState(view), look)[1:], strict=False):
            assert tiles_in(line)[: len(pond)] == pond
        for size in ((120, 37), (120, 32), (100, 30), (80, 20)):
            shown = tiles_in("\n".join(felt(BoardState(view), look, size)))
            assert all(shown.count(tile) >= sum(pond.count(tile) for pond in ponds) for tile in shown)
            felt(BoardState(view, hands=game.hands_at(moment)), look, size)


def crowded(discards):
    melds = parse_hand("1z(p5z1)(p6z2)(123s0)(p9p3)").melds
    player = Player(25000, tuple(PondTile(tile) for tile in PLAIN[:discards]), melds)
    return ShownSeat(player, "North", "k", "25,000", pointed=False, alert="tenpai 99%")


def test_nineteen_discards_and_four_melds_fit_in_a_line_and_around_the_centre():
    seat = crowded(19)
    tiles = on_the_table(seat.player)
    assert tiles_in(seat_run(seat, LETTERS, 80).names.plain) == tiles
    lines = around([seat, seat, seat, replace(seat, player=Player(0))], [], LETTERS, 120)
    assert sorted(tiles_in("\n".join(line.plain for line in lines))) == sorted(tiles * 3)


def test_a_line_that_cannot_hold_all_keeps_the_melds_and_the_latest_discards():
    seat = crowded(26)
    line = seat_run(seat, LETTERS, 80).names
    assert line.cell_len == 80 and "…" in line.plain
    assert tiles_in(line.plain)[-30:] == on_the_table(seat.player)[-30:]


def test_each_tile_has_its_risk_under_it():
    decision = ranked(view := after(HAND, "7z", RIICHI))
    *_, names, _, _, risks = felt(BoardState(view, decision))
    for found in re.finditer(r"\w\w", names):
        kind = next(tile.kind for tile in view.hand.concealed if tile.label == found[0])
        shown = risks[found.start() - 1 : found.end() + 1].strip()
        assert (shown == "safe") == bool(decision.danger.safe >> kind & 1)
        assert shown == "safe" or abs(int(shown.strip("<%")) - 100 * decision.danger.deal_in[kind]) <= 1


def test_a_question_gives_nothing_away():
    decision = ranked(view := after(HAND, "7z", RIICHI))
    move = Choice("cut", (parse_tile("7z"),))

    def seen(**known):
        state = BoardState(view, question=Question("Which tile?"), **known).shown()
        page = advice_page(state, MONO)
        return felt(state), page.title, page.footnote, page.lead, page.table, page.below

    assert (
        seen(decision=decision, played=move, tenpai=next(tenpai_stages(view, stop=[0])), hands={1: view.hand}) == seen()
    )
    assert not re.search("%|best|tenpai|shanten", str(seen()))


def test_a_red_five_has_one_name():
    decision = ranked(view := after(HAND, "7z", RIICHI), "cut 0p")
    state = BoardState(view, decision)
    page = advice_page(state, MONO)
    dangers = printed([tile_table(view, decision.danger, MONO)], MONO, 80)
    for lines in (felt(state), [page.lead[0].plain], [line.plain for line in dangers]):
        assert "0p" in "".join(lines) and "5p" not in "".join(lines)


def test_a_win_that_is_advised_has_no_table_until_the_pointer_moves():
    decision = ranked(view := after(HAND, "1s"), "tsumo")
    state = BoardState(view, decision)
    assert advice_page(state, MONO).table is None
    assert advice_page(replace(state, played=Choice("tsumo")), MONO).table is None
    assert advice_page(replace(state, pointer=state.stepped(1)), MONO).table


def test_a_question_that_helps_says_what_the_picked_discard_would_spoil():
    view, question = after(HAND, "7z"), Question("Your move", helps=True)
    state = BoardState(view, pointer=Choice("cut", (parse_tile("1m"),)), question=question).shown()
    assert "tenpai, 1-shanten after 1m" in "".join(felt(state))


@pytest.mark.parametrize("look", [LETTERS, MONO], ids=["full", "mono"])
def test_a_threat_stays_in_view_beside_a_long_pond_and_melds(look):
    for discards in range(1, 19):
        for melds in range(4):
            seat = crowded(discards)
            seat = replace(seat, key="", player=replace(seat.player, melds=seat.player.melds[:melds]))
            line = seat_run(seat, look, 80).names
            assert "99%" in line.plain and line.cell_len == 80
            assert tiles_in(line.plain) == on_the_table(seat.player)


def test_a_tile_on_offer_is_the_players_move():
    state = BoardState(view := offered("2378m11456p46s77z", "7z"), ranked(view))
    across = replace(view, offer=(2, view.offer[1]), turn=3)
    assert [line[:5] for line in felt(BoardState(across, state.decision)) if line[0] == ">"] == ["> You"]
    page = advice_page(state, MONO)
    assert (page.title, list(page.below)) == ("Call or pass", [])


def test_a_review_says_fold_where_the_table_would():
    decision = ranked(view := after("2356m3478p345s77z", "9m", RIICHI), "cut 4s")
    assert advice_page(BoardState(view, decision), MONO).lead[0].plain.startswith("Fold with 4s.")
    pushed = BoardState(view, decision, played=Choice("cut", (parse_tile("5m"),)))
    assert advice_page(pushed, MONO).title.plain.startswith("You cut 5m instead of folding with 4s")


@pytest.mark.parametrize("declared", [False, True])
def test_the_waits_are_priced_with_a_double_riichi(declared):
    view = draw(dealt("123456789m11p45s", dora="3z"), "9s")
    if declared:
        view = reduce(apply, (Riichi(0), Discard(0, parse_tile("9s"))), view)
    (tenpai,) = tenpai_stages(view, stop=None)
    wait = tenpai.values[None if declared else parse_tile("9s")].waits[0]
    assert (wait.ron if declared else wait.riichi_ron).points == 12000
