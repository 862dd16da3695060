"""The one way from a described position to a table: its ponds are played through, and then the hand is put in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mjtui.core.errors import HandError, IllegalEvent
from mjtui.core.game.apply import apply, recounted, require
from mjtui.core.game.events import Call, Deal, Discard, Draw, Event, North, PondTile, Riichi
from mjtui.core.game.view import Aside, Phase, Player, TableView, changed, riichi_index
from mjtui.core.hand import Hand, Meld, MeldKind, without
from mjtui.core.position import Position, check_indicators
from mjtui.core.shanten.distance import COMPLETE, TENPAI, shanten
from mjtui.core.tiles import WIND_NAMES, Tile
from mjtui.entry.sketch import GAP, SKIPPED, SetAside, Side, Sketch, Thrown, sketch_for
from mjtui.entry.turns import Act, CalledFor, Turns, turns_of

_SETS_AND_PAIR = 13
_ONLOOKER = -1
"""The seat from which the ponds are played through, since the own draws are not known."""
_UNTIMED = -1


def view_of(sketch: Sketch) -> TableView:
    """The table that a sketch describes. Raises MjtuiError, with the cause, if there can be none."""
    _check(sketch)
    turns = turns_of(sketch)
    view = _played_through(sketch, turns)
    players = list(view.players)
    for at, side in enumerate(sketch.sides):
        players[sketch.seat_of(at)] = _as_described(players[sketch.seat_of(at)], side, turns.lacking(at))
    view = changed(view, seat=sketch.seat_of(0), players=tuple(players), indicators=sketch.indicators)
    view = _with_turn_taken(view, sketch) if view.hand.must_discard else _with_last_discard_on_offer(view)
    if view.me.riichi:
        waiting = view.hand.before_draw
        require(shanten(waiting, view.rules) == TENPAI, "your riichi needs tenpai, without the tile that you drew")
    return recounted(view if sketch.wall is None else changed(view, wall=sketch.wall, wall_given=True), sketch.seen)


def gets_advice(position: Position) -> bool:
    """A hand typed alone gets none under Chinese rules, between turns, or if it is short."""
    return position.rules.scored and position.hand.must_discard and not position.hand.unnamed_sets


def table_to_advise(position: Position, discards: Sequence[Tile]) -> TableView | None:
    """For a hand typed alone, if it gets advice."""
    if not gets_advice(position):
        return None
    view = view_of(sketch_for(position, discards))
    return _in_riichi(view, position.hand.drawn, double=position.double_riichi) if position.riichi else view


def _in_riichi(view: TableView, drawn: Tile | None, *, double: bool) -> TableView:
    """The draw has to go if that keeps the hand tenpai. If only another discard does, the riichi is being declared."""
    if shanten(view.hand, view.rules) > TENPAI:
        return view
    me = replace(view.me, riichi=True, double_riichi=double)
    if drawn and me.pond and shanten(view.hand.discard(drawn), view.rules) == TENPAI:
        me = replace(me, pond=(*me.pond[:-1], replace(me.pond[-1], riichi=True)))
        view = replace(view, hand=replace(view.hand, drawn=drawn))
    return _with_player(view, view.seat, me)


def _check(sketch: Sketch) -> None:
    rules = sketch.rules
    if not rules.scored:
        raise HandError(f"danger and advice need riichi rules, not {rules.title} rules")
    if len(sketch.tiles) + 3 * len(sketch.sides[0].melds) < _SETS_AND_PAIR:
        raise HandError("advice needs the whole hand: 13 or 14 tiles, with any melds written out, as in (p5z1)")
    if sketch.seat_wind >= rules.players:
        raise HandError(f"a table of {rules.players} has no {WIND_NAMES[sketch.seat_wind]} seat")
    if sketch.dealer >= rules.players:
        raise HandError(f"a table of {rules.players} has no round {sketch.dealer + 1}")
    check_indicators(sketch.indicators)


# The ponds


def _played_through(sketch: Sketch, turns: Turns) -> TableView:
    view = _before_play(sketch, turns)
    marked = [sketch.is_marked(at) for at in range(len(sketch.sides))]
    for at, act in turns.acts:
        seat, side = sketch.seat_of(at), sketch.sides[at]
        try:
            for event in _events(view, seat, act, side, is_marked=marked[at]):
                # An edit can bring a discard next to a call, and only the present move need mind the swap-call rule.
                view = apply(changed(view, forbidden=0) if view.forbidden else view, event)
        except IllegalEvent as error:
            whose = f"{WIND_NAMES[view.wind_of(seat)]}'s" if at else "your"
            raise IllegalEvent(f"at {whose} discard {len(view.players[seat].pond) + 1}: {error}") from None
        player = view.players[seat]
        if act == SKIPPED:
            view = _with_player(changed(view, last=Draw(seat, None)), seat, changed(player, pond=player.pond[:-1]))
        elif isinstance(view.last, Discard) and (turns.lacking(at) or (isinstance(act, Thrown) and act.untimed)):
            # As in a pour, nobody is known to have let this tile pass, nor its thrower any before it.
            pond = (*player.pond[:-1], replace(player.pond[-1], order=None))
            view = _with_player(view, seat, changed(player, pond=pond, passed=0, ippatsu=False))
    return view


def _before_play(sketch: Sketch, turns: Turns) -> TableView:
    """A meld that has no place in the order of play lies there from the start."""
    rules, players = sketch.rules, [Player(0)] * len(sketch.sides)
    for at, side in enumerate(sketch.sides):
        kans = {act.kan.kind for act in side.pond if isinstance(act, SetAside) and act.kan}
        laid = tuple(
            _as_first_laid(meld, side)
            for index, meld in enumerate(side.melds)
            if (at, CalledFor(index)) not in turns.acts and (meld.is_open or meld.tiles[0].kind not in kans)
        )
        players[sketch.seat_of(at)] = Player(side.score, melds=laid, meld_turns=(_UNTIMED,) * len(laid))
    scores, no_hands = tuple(player.score for player in players), (None,) * len(players)
    return TableView(
        rules=rules,
        seat=_ONLOOKER,
        hand=Hand(sketch.concealed, sketch.sides[0].melds),
        players=tuple(players),
        round_wind=sketch.round_wind,
        dealer=sketch.dealer,
        honba=sketch.honba,
        sticks=sketch.sticks,
        indicators=(),
        wall=rules.live_wall,
        turn=sketch.dealer,
        phase=Phase.DRAW,
        last=Deal(sketch.round_wind, sketch.dealer, sketch.honba, sketch.sticks, scores, None, no_hands),
        unseen=rules.copies,
        seen_reds=0,
        east_only=sketch.east_only,
        scores_known=sketch.scores_known,
    )


def _as_first_laid(meld: Meld, side: Side) -> Meld:
    """An added kan as its pon."""
    if meld.kind is not MeldKind.ADDED_KAN:
        return meld
    spare = without(meld.tiles, [meld.called] if meld.called else [])
    added = next((tile for tile in spare if SetAside(tile) in side.pond), spare[-1])
    return replace(meld, kind=MeldKind.PON, tiles=without(meld.tiles, [added]))


def _events(view: TableView, seat: int, act: Act, side: Side, *, is_marked: bool) -> Iterator[Event]:
    if isinstance(act, CalledFor):
        assert view.offer
        yield Call(seat, _as_first_laid(side.melds[act.meld], side), view.offer[0])
        return
    draws = view.phase is Phase.DRAW
    if draws:
        yield _draw(view, seat)
    if isinstance(act, SetAside):
        yield _kan(seat, act.kan, side) if act.kan else North(seat)
        return
    thrown, from_draw = act or GAP, None
    if thrown.riichi:
        yield Riichi(seat)
    if thrown.tile and draws and (thrown.from_draw or view.players[seat].riichi):
        from_draw = True
    elif thrown.tile and ((is_marked and not thrown.untimed) or not draws):
        from_draw = False
    yield Discard(seat, thrown.tile, from_draw)


def _draw(view: TableView, seat: int) -> Draw:
    """A gap may hide a call, and so other turns."""
    return Draw(seat, None, after_skip=isinstance(view.last, Discard) and view.last.tile is None)


def _kan(seat: int, tile: Tile, side: Side) -> Call:
    for meld in side.melds:
        if tile in meld.tiles and meld.kind in (MeldKind.CLOSED_KAN, MeldKind.ADDED_KAN):
            return Call(seat, meld, added=tile if meld.is_open else None)
    raise IllegalEvent(f"g{tile} is a closed or added kan, but the melds have none of {tile.label}")


def _as_described(player: Player, side: Side, lacking: int) -> Player:
    """With its melds in their own order, and any discards that the pond lacks put first."""
    pond = player.pond
    if lacking:
        pond = (*[PondTile(None)] * lacking, *pond[:-lacking])
    times = list(zip(player.melds, player.meld_turns, strict=True))
    meld_turns = []
    for meld in side.melds:
        found = next(one for one in times if one[0] in (meld, _as_first_laid(meld, side)))
        times.remove(found)
        meld_turns.append(len(pond) if found[1] == _UNTIMED else found[1] + lacking)
    player = changed(player, pond=pond, melds=side.melds, meld_turns=tuple(meld_turns))
    if not lacking:
        return player
    asides = tuple(Aside(aside.turn + lacking, aside.kan) for aside in player.asides)
    return changed(player, asides=asides, double_riichi=False, ippatsu=riichi_index(pond) == len(pond) - 1)


def _with_player(view: TableView, seat: int, player: Player) -> TableView:
    return changed(view, players=(*view.players[:seat], player, *view.players[seat + 1 :]))


# The present moment


def _with_last_discard_on_offer(view: TableView) -> TableView:
    """A short pond was played through with its gaps last, and now ends with a tile."""
    if not isinstance(view.last, Discard):
        return view
    seat, last = view.last.seat, view.players[view.last.seat].pond[-1]
    if last.tile is None or last.called:
        return view
    return changed(view, last=Discard(seat, last.tile, last.from_draw), offer=(seat, last.tile))


def _with_turn_taken(view: TableView, sketch: Sketch) -> TableView:
    """After the own call that the ponds end with, or else after a draw."""
    hand, rules, drawn = view.hand, view.rules, sketch.concealed[-1]
    if view.phase is Phase.DISCARD:
        left = [tile for tile in hand.concealed if not view.forbidden >> tile.kind & 1]
        require(bool(left), "your call would leave only swap-call discards")
        return view
    view = apply(changed(view, seat=_ONLOOKER), _draw(view, view.seat))
    # Only a win or a riichi turns on which tile came last. Otherwise the order of typing must not sway the advice.
    is_named = sketch.draw or sketch.sides[0].riichi or shanten(hand, rules) == COMPLETE
    hand = replace(hand, drawn=drawn if is_named else None)
    return changed(view, seat=view.turn, hand=hand, last=Draw(view.turn, drawn))
