"""A table for a hand that was typed alone, so that it can be advised on."""

from collections.abc import Sequence
from dataclasses import replace

from mjtui.core.errors import HandError
from mjtui.core.game.events import Discard, Draw, PondTile
from mjtui.core.game.view import Phase, Player, TableView
from mjtui.core.position import Position
from mjtui.core.shanten.distance import COMPLETE, shanten
from mjtui.core.tiles import NORTH, PLAIN, WIND_NAMES, Tile, count_kinds, mask_of

_SETS_AND_PAIR = 13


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
