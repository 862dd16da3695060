"""A table for a hand that was typed alone, so that it can be advised on."""

from collections.abc import Sequence
from dataclasses import replace

from mjtui.core.errors import HandError
from mjtui.core.game.events import Discard, Draw, PondTile
from mjtui.core.game.view import Phase, Player, TableView
from mjtui.core.position import Position
from mjtui.core.shanten.distance import COMPLETE, TENPAI, shanten
from mjtui.core.tiles import NORTH, PLAIN, WIND_NAMES, Tile, count_kinds, mask_of

USUAL_TURN = 6
"""The turn that advice assumes where none is given. The first has yaku and an abort of its own."""
_SETS_AND_PAIR = 13


def table_to_advise(position: Position, discards: Sequence[Tile], *, turn_given: bool) -> TableView | None:
    """The table at which a discard is advised on. None under Chinese rules, between turns, or for a short hand."""
    if not (position.rules.scored and position.hand.must_discard) or position.hand.unnamed_sets:
        return None
    view = table_for(position if turn_given else replace(position, turn=USUAL_TURN), discards)
    return _in_riichi(view, position.hand.drawn) if position.riichi else view


def _in_riichi(view: TableView, drawn: Tile | None) -> TableView:
    """The draw has to go if that keeps the hand tenpai. If only another discard does, the riichi is being declared."""
    if shanten(view.hand, view.rules) > TENPAI:
        return view
    me = replace(view.me, riichi=True)
    if drawn and me.pond and shanten(view.hand.discard(drawn), view.rules) == TENPAI:
        me = replace(me, pond=(*me.pond[:-1], replace(me.pond[-1], riichi=True)))
        view = replace(view, hand=replace(view.hand, drawn=drawn))
    return replace(view, players=(*view.players[: view.seat], me, *view.players[view.seat + 1 :]))


def table_for(position: Position, discards: Sequence[Tile] = (), *, east_only: bool = False) -> TableView:
    """East deals, nobody's score is known, and the others' discards were not entered.

    `discards` are the own pond, and are among the position's seen tiles.
    """
    hand, rules, seat = position.hand, position.rules, position.seat_wind
    if len(hand.concealed) + 3 * len(hand.melds) < _SETS_AND_PAIR:
        raise HandError("advice needs the whole hand: 13 or 14 tiles, with any melds written out, as in (p5z1)")
    if seat >= rules.players:
        raise HandError(f"a table of {rules.players} has no {WIND_NAMES[seat]} seat")
    turns = max(position.turn - hand.must_discard, len(discards))
    before = [
        turns + (other < seat) * hand.must_discard - (other > seat) * (not hand.must_discard)
        for other in range(rules.players)
    ]
    players = [Player(rules.start_points, (PondTile(None),) * max(count, 0)) for count in before]
    own = (*[PondTile(None)] * (turns - len(discards)), *map(PondTile, discards))
    meld_turns = (turns,) * len(hand.melds)
    players[seat] = replace(players[seat], pond=own, melds=hand.melds, meld_turns=meld_turns, norths=position.norths)
    visible = (*hand.tiles, *position.seen, *position.indicators, *[PLAIN[NORTH]] * position.norths)
    drawn = hand.drawn or hand.concealed[-1]
    # Only a win turns on which tile came last. Otherwise the order of typing must not sway the advice.
    is_complete = shanten(hand, rules) == COMPLETE
    return TableView(
        rules=rules,
        seat=seat,
        hand=replace(hand, drawn=drawn if is_complete else None),
        players=tuple(players),
        round_wind=position.round_wind,
        dealer=0,
        honba=position.honba,
        sticks=position.sticks,
        indicators=position.indicators,
        wall=max(rules.live_wall - sum(len(player.pond) for player in players) - hand.must_discard, 0),
        turn=seat if hand.must_discard else (seat + 1) % rules.players,
        phase=Phase.DISCARD if hand.must_discard else Phase.DRAW,
        last=Draw(seat, drawn) if hand.must_discard else Discard(seat, None),
        unseen=tuple(max(copies - count, 0) for copies, count in zip(rules.copies, count_kinds(visible), strict=True)),
        seen_reds=mask_of(tile.kind for tile in visible if tile.red),
        east_only=east_only,
        scores_known=False,
    )
