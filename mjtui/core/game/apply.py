"""How events change a seat's view. Illegal events are refused, and what the seat could not see is dropped."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, assert_never

from mjtui.core.errors import HandError, IllegalEvent
from mjtui.core.game.events import (
    Call,
    Deal,
    Discard,
    Draw,
    Event,
    NewDora,
    North,
    NoWin,
    PondTile,
    Pour,
    Retype,
    Riichi,
    RiichiStick,
    Win,
)
from mjtui.core.game.view import Aside, Phase, Player, TableView, changed
from mjtui.core.hand import Hand, Meld, MeldKind, source_of, without
from mjtui.core.position import MAX_INDICATORS
from mjtui.core.rules import Rules
from mjtui.core.scoring.payments import STICK
from mjtui.core.shanten.distance import TENPAI, shanten, waits
from mjtui.core.tiles import FIVES, NORTH, PLAIN, WIND_NAMES, Tile

MAX_KANS = 4
MAX_POND = 40


def deal(event: Deal, seat: int, rules: Rules, *, east_only: bool = False) -> TableView:
    """The view of `seat` at the start of a round."""
    if not len(event.hands) == len(event.scores) == rules.players or not 0 <= event.dealer < rules.players:
        raise IllegalEvent(f"{rules.title} rules deal to {rules.players} players")
    tiles = event.hands[seat] if 0 <= seat < rules.players else None
    if tiles is None or len(tiles) != 13:
        raise IllegalEvent(f"the deal does not show 13 tiles for seat {seat}")
    try:
        hand = Hand(tiles)
    except HandError as error:
        raise IllegalEvent(str(error)) from None
    indicators = (event.indicator,) if event.indicator else ()
    view = TableView(
        rules=rules,
        seat=seat,
        hand=hand,
        players=tuple(map(Player, event.scores)),
        round_wind=event.round_wind,
        dealer=event.dealer,
        honba=event.honba,
        sticks=event.sticks,
        indicators=indicators,
        wall=rules.live_wall,
        turn=event.dealer,
        phase=Phase.DRAW,
        last=replace(event, hands=tuple(tiles if other == seat else None for other in range(rules.players))),
        unseen=rules.copies,
        seen_reds=0,
        east_only=east_only,
        scores_known=event.scores_known,
    )
    return _reveal(view, tiles + indicators)


def apply(view: TableView, event: Event) -> TableView:
    """Return the view after `event`, or raise IllegalEvent."""
    if not 0 <= getattr(event, "seat", 0) < len(view.players):
        raise IllegalEvent(f"a table of {len(view.players)} has no such seat")
    if view.phase is Phase.OVER and not isinstance(event, Deal | Win | NewDora):
        raise IllegalEvent("the round is over")
    try:
        return _dispatch(view, event)
    except HandError as error:
        raise IllegalEvent(str(error)) from None


def replay(events: Iterable[Event], seat: int, rules: Rules, *, east_only: bool = False) -> Iterator[TableView]:
    """The view after each event. The first must be a Deal."""
    view = None
    for event in events:
        if view is not None:
            view = apply(view, event)
        elif isinstance(event, Deal):
            view = deal(event, seat, rules, east_only=east_only)
        else:
            raise IllegalEvent("a round starts with its deal")
        yield view


def recounted(view: TableView, others: Iterable[Tile] = ()) -> TableView:
    """The view with its tiles counted afresh, once ponds, melds or the hand were replaced. `others` are seen too."""
    for player in view.players:
        require(len(player.melds) <= 4, "a fifth meld: four at most")
        has_chi = any(meld.kind is MeldKind.CHI for meld in player.melds)
        require(view.rules.chi or not has_chi, f"{view.rules.title} rules have no chi")
    require(view.kans <= MAX_KANS, "a fifth kan: four at most")
    view = changed(view, players=_with_calls_marked(view.players), unseen=view.rules.copies, seen_reds=0)
    return _reveal(view, (*view.hand.tiles, *view.seen, *view.indicators, *[PLAIN[NORTH]] * view.me.norths, *others))


def swap_call_kinds(meld: Meld) -> int:
    """The mask of kinds that may not be discarded straight after a chi or pon."""
    if meld.called is None or meld.is_kan:
        return 0
    called, low = meld.called.kind, meld.tiles[0].kind
    mask = 1 << called
    if meld.kind is MeldKind.CHI and called == low and low % 9 < 6:
        mask |= 1 << low + 3
    if meld.kind is MeldKind.CHI and called == low + 2 and low % 9 > 0:
        mask |= 1 << low - 1
    return mask


def kan_keeps_wait(view: TableView, kan: Meld) -> bool:
    hand = view.hand
    if hand.drawn is None or hand.drawn not in kan.tiles:
        return False
    after = Hand(without(hand.concealed, kan.tiles), (*hand.melds, kan))
    return waits(after, view.rules) == waits(hand.discard(hand.drawn), view.rules)


def _dispatch(view: TableView, event: Event) -> TableView:
    match event:
        case Draw():
            return _draw(view, event)
        case Discard():
            return _discard(view, event)
        case Call():
            return _claim(view, event) if event.target is not None else _own_kan(view, event)
        case Riichi():
            return _riichi(view, event)
        case RiichiStick():
            require(view.players[event.seat].riichi, "a stick is paid only for riichi")
            paid = _with_player(view, event.seat, score=view.players[event.seat].score - STICK)
            return changed(view, players=paid, sticks=view.sticks + 1)
        case NewDora():
            require(len(view.indicators) < MAX_INDICATORS, "a sixth dora indicator: five at most")
            return _reveal(changed(view, indicators=(*view.indicators, event.indicator)), [event.indicator])
        case North():
            return _north(view, event)
        case Win() | NoWin():
            return _result(view, event)
        case Pour():
            return _pour(view, event)
        case Retype():
            return _retype(view, event)
        case Deal():
            return deal(event, view.seat, view.rules, east_only=view.east_only)
        case _:
            assert_never(event)


def _draw(view: TableView, event: Draw) -> TableView:
    _require_turn(view, event.seat, Phase.DRAW)
    require(view.wall_remains, "the wall is empty")
    hand, shown, players = view.hand, [], _let_pass(view, event.seat, interrupts=view.replacement_due)
    if event.after_skip:
        # Calls reorder the turns, so any opponent free to change their hand may have done so unseen.
        players = tuple(
            one if one.riichi or seat == view.seat else changed(one, passed=0) for seat, one in enumerate(players)
        )
    if event.seat != view.seat:
        event = Draw(event.seat, None)
    elif event.tile is None:
        raise IllegalEvent("your own draw cannot be unknown")
    else:
        hand, shown = hand.draw(event.tile), [event.tile]
    after = changed(
        view,
        hand=hand,
        players=players,
        wall=max(view.wall - 1, 0),
        phase=Phase.DISCARD,
        last=event,
        offer=None,
        replacement=view.replacement_due,
    )
    return _reveal(after, shown)


def _discard(view: TableView, event: Discard) -> TableView:
    _require_turn(view, event.seat, Phase.DISCARD)
    player, tile, hand = view.players[event.seat], event.tile, view.hand
    require(len(player.pond) < MAX_POND, "no round lasts this long")
    if tile and view.forbidden >> tile.kind & 1:
        raise IllegalEvent(f"{tile} would be a swap-call, which is forbidden")
    declaring = player.declaring
    if event.seat == view.seat:
        if tile is None:
            raise IllegalEvent("your own discard cannot be unknown")
        hand = hand.discard(tile)
        if declaring and not waits(hand, view.rules):
            raise IllegalEvent(f"riichi needs tenpai, and {tile} breaks it")
        if player.riichi and not declaring and tile != view.hand.drawn:
            raise IllegalEvent(f"in riichi you must discard the drawn {view.hand.drawn}")
    if event.stray:
        gone = 1 << event.stray.kind
        players = tuple(changed(one, passed=one.passed | gone) if one.riichi else one for one in view.players)
        view = changed(view, players=players)
    entry = PondTile(tile, event.from_draw, declaring, order=sum(len(other.pond) for other in view.players))
    after = changed(
        view,
        hand=hand,
        players=_with_player(view, event.seat, pond=(*player.pond, entry), ippatsu=declaring),
        turn=(event.seat + 1) % len(view.players),
        phase=Phase.DRAW,
        last=event,
        offer=(event.seat, tile) if tile else None,
        forbidden=0,
    )
    return _reveal(after, [tile]) if tile and event.seat != view.seat else after


def _claim(view: TableView, event: Call) -> TableView:
    """Chi, pon or open kan."""
    meld, caller = event.meld, view.players[event.seat]
    if view.offer is None or view.offer != (event.target, meld.called) or not isinstance(view.last, Discard):
        raise IllegalEvent(f"{meld.called} is not the latest discard")
    target = view.offer[0]
    require(target != event.seat, "nobody calls their own discard")
    require(not caller.riichi, "a hand in riichi cannot call")
    require(view.wall_remains, "the last discard cannot be called")
    if meld.kind is MeldKind.CHI:
        require(view.rules.chi, f"{view.rules.title} rules have no chi")
        require(view.turn == event.seat, "only the next player can chi")
    pond = view.players[target].pond
    view = changed(view, players=_let_pass(view, event.seat, interrupts=True))
    view = changed(view, players=_with_player(view, target, pond=(*pond[:-1], replace(pond[-1], called=True))))
    return _lay(view, event, meld.own_tiles, (*caller.melds, meld))


def _own_kan(view: TableView, event: Call) -> TableView:
    _require_turn(view, event.seat, Phase.DISCARD)
    require(isinstance(view.last, Draw), "a kan follows a draw, not a call")
    meld, melds = event.meld, view.players[event.seat].melds
    view = _set_aside(view, event.seat, event.added or meld.tiles[-1])
    if meld.kind is MeldKind.CLOSED_KAN:
        after = _lay(view, event, meld.tiles, (*melds, meld))
        if event.seat == view.seat and view.me.riichi:
            require(kan_keeps_wait(view, meld), "in riichi a kan must use the drawn tile and keep the wait")
        return after
    if meld.kind is not MeldKind.ADDED_KAN or event.added is None:
        raise IllegalEvent(f"this {meld.kind.value} does not say whose tile it takes")
    pon = without(meld.tiles, [event.added])
    require(any(old.tiles == pon for old in melds), f"there is no pon to add {event.added} to")
    after = _lay(view, event, (event.added,), tuple(meld if old.tiles == pon else old for old in melds))
    return changed(after, offer=(event.seat, event.added))


def _set_aside(view: TableView, seat: int, kan: Tile | None) -> TableView:
    player = view.players[seat]
    return changed(view, players=_with_player(view, seat, asides=(*player.asides, Aside(len(player.pond), kan))))


def _lay(view: TableView, event: Call, spent: tuple[Tile, ...], melds: tuple[Meld, ...]) -> TableView:
    """Move `spent` out of the caller's hand, leaving them with `melds`."""
    player, is_kan, mine = view.players[event.seat], event.meld.is_kan, event.seat == view.seat
    require(len(melds) <= 4, "a fifth meld: four at most")
    require(not is_kan or view.kans < MAX_KANS, "a fifth kan: four at most")
    turns = (*player.meld_turns, len(player.pond))[: len(melds)]
    after = changed(
        view,
        hand=Hand(without(view.hand.concealed, spent), melds) if mine else view.hand,
        players=_with_player(view, event.seat, melds=melds, meld_turns=turns),
        turn=event.seat,
        phase=Phase.DRAW if is_kan else Phase.DISCARD,
        last=event,
        offer=None,
        forbidden=swap_call_kinds(event.meld),
    )
    if mine and all(after.forbidden >> tile.kind & 1 for tile in after.hand.concealed):
        raise IllegalEvent("that call would leave only swap-call discards")
    return after if mine else _reveal(after, spent)


def _riichi(view: TableView, event: Riichi) -> TableView:
    _require_turn(view, event.seat, Phase.DISCARD)
    player = view.players[event.seat]
    require(not player.riichi, "that hand is already in riichi")
    require(player.is_closed, "riichi needs a closed hand")
    require(event.seat != view.seat or shanten(view.hand, view.rules) <= TENPAI, "riichi needs tenpai")
    double = view.is_first_turn(event.seat)
    return changed(view, players=_with_player(view, event.seat, riichi=True, double_riichi=double))


def _north(view: TableView, event: North) -> TableView:
    require(view.rules.players == 3, "norths are pulled only with three players")
    _require_turn(view, event.seat, Phase.DISCARD)
    north, mine = PLAIN[NORTH], event.seat == view.seat
    require(not (mine and view.me.riichi) or view.hand.drawn == north, "in riichi only a drawn north is pulled")
    view = _set_aside(view, event.seat, None)
    after = changed(
        view,
        hand=view.hand.discard(north) if mine else view.hand,
        players=_with_player(view, event.seat, norths=view.players[event.seat].norths + 1),
        phase=Phase.DRAW,
        last=event,
        offer=(event.seat, north),
        forbidden=0,
    )
    return after if mine else _reveal(after, [north])


def _result(view: TableView, event: Win | NoWin) -> TableView:
    require(len(event.deltas) == len(view.players), "the result does not list every seat")
    players = tuple(changed(one, score=one.score + gain) for one, gain in zip(view.players, event.deltas, strict=True))
    sticks = 0 if isinstance(event, Win) else view.sticks
    return changed(view, players=players, sticks=sticks, phase=Phase.OVER, last=event)


def _pour(view: TableView, event: Pour) -> TableView:
    require(event.seat != view.seat, "your own pond is already known")
    if event.melds is not None:
        view = _with_melds(view, event.seat, event.melds)
    player = view.players[event.seat]
    require(len(event.pond) <= MAX_POND, "no pond is this long")
    riichi = any(entry.riichi for entry in event.pond)
    require(not riichi or player.is_closed, "riichi needs a closed hand")
    # A poured pond has no timing. What was seen to pass still holds only if the riichi was already known.
    passed = player.passed if riichi and player.riichi else 0
    players = _with_player(view, event.seat, pond=event.pond, riichi=riichi, passed=passed, ippatsu=False)
    offer = view.offer
    if offer and offer[0] == event.seat and isinstance(view.last, Discard):
        offer = offer if event.pond and event.pond[-1].tile == offer[1] else None
    return recounted(changed(view, players=players, offer=offer))


def _retype(view: TableView, event: Retype) -> TableView:
    require(event.seat == view.seat, "only your own hand can be retyped")
    melds = event.melds or view.hand.melds
    wanted = len(view.hand.concealed) - 3 * (len(melds) - len(view.hand.melds))
    require(len(event.tiles) == wanted, f"{len(event.tiles)} tiles: your hand holds {wanted} now")
    hand = Hand(event.tiles, melds, event.tiles[-1] if view.hand.drawn else None)
    return recounted(changed(_with_melds(view, view.seat, melds), hand=hand))


def _with_melds(view: TableView, seat: int, melds: tuple[Meld, ...]) -> TableView:
    """Melds that were not entered at the time are taken to be made now."""
    player = view.players[seat]
    turns = (*player.meld_turns, *[len(player.pond)] * len(melds))[: len(melds)]
    return changed(view, players=_with_player(view, seat, melds=melds, meld_turns=turns))


def _let_pass(view: TableView, mover: int, *, interrupts: bool) -> tuple[Player, ...]:
    """Nobody won on the tile on offer, and `mover` takes a turn. A call interrupts every ippatsu."""
    # A poured tile may have been thrown at any time, so its passing proves nothing.
    poured = view.offer and isinstance(view.last, Discard) and view.players[view.offer[0]].pond[-1].order is None
    gone = 1 << view.offer[1].kind if view.offer and not poured else 0
    players = []
    for seat, player in enumerate(view.players):
        passed = 0 if seat == mover and not player.riichi else player.passed | gone
        ippatsu = player.ippatsu and not interrupts
        unchanged = passed == player.passed and ippatsu == player.ippatsu
        players.append(player if unchanged else changed(player, passed=passed, ippatsu=ippatsu))
    return tuple(players)


def _with_player(view: TableView, seat: int, **changes: Any) -> tuple[Player, ...]:
    return (*view.players[:seat], changed(view.players[seat], **changes), *view.players[seat + 1 :])


def _reveal(view: TableView, tiles: Iterable[Tile]) -> TableView:
    unseen, reds = list(view.unseen), view.seen_reds
    for tile in tiles:
        if not view.rules.copies[tile.kind]:
            raise IllegalEvent(f"{view.rules.title} rules have no {tile}")
        if not unseen[tile.kind]:
            raise IllegalEvent(f"a fifth {PLAIN[tile.kind]}: only four exist")
        if tile.red and reds >> tile.kind & 1 and not (view.rules.two_red_pins and tile.kind == FIVES[1]):
            raise IllegalEvent(f"a second {tile}: each suit has one red five")
        unseen[tile.kind] -= 1
        reds |= tile.red << tile.kind
    return changed(view, unseen=tuple(unseen), seen_reds=reds) if tiles else view


def _with_calls_marked(players: Sequence[Player]) -> tuple[Player, ...]:
    """Each open meld takes its tile from a pond that shows it: one marked as called, or else the latest."""
    found = []
    for seat, player in enumerate(players):
        pond = [replace(entry, called=False) if entry.called else entry for entry in player.pond]
        likeliest = sorted(range(len(pond)), key=lambda at: (player.pond[at].called, at), reverse=True)
        for caller, one in enumerate(players):
            for meld in one.melds:
                if meld.called and meld.source == source_of(caller, seat, len(players)):
                    at = next((at for at in likeliest if pond[at].tile == meld.called and not pond[at].called), None)
                    if at is not None:
                        pond[at] = replace(pond[at], called=True)
        found.append(changed(player, pond=tuple(pond)))
    return tuple(found)


def _require_turn(view: TableView, seat: int, phase: Phase) -> None:
    if view.turn != seat or view.phase is not phase:
        who = "your" if view.turn == view.seat else f"{WIND_NAMES[view.wind_of(view.turn)]}'s"
        raise IllegalEvent(f"it is {who} turn to {view.phase.value}")


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise IllegalEvent(otherwise)
