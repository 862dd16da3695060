"""What some formats leave out, worked out from the round so far."""

from collections.abc import Sequence

from mjtui.core.errors import LogError
from mjtui.core.events import Call, Discard, Draw, Event, North
from mjtui.core.hand import Hand, Meld, MeldKind, without
from mjtui.core.rules import Rules
from mjtui.core.shanten import waits
from mjtui.core.tiles import NORTH, PLAIN, Tile
from mjtui.logs.log import deal_of


def last_tile(events: Sequence[Event]) -> Tile | None:
    """The tile that a win after these events is on."""
    for event in reversed(events):
        match event:
            case Draw(tile=tile) | Discard(tile=tile):
                return tile
            case Call(meld=meld, added=added):
                return added or meld.tiles[-1]
            case North():
                return PLAIN[NORTH]
    return None


def added_kan(events: Sequence[Event], seat: int, tile: Tile) -> Call:
    """The seat's earlier pon, with `tile` added."""
    for event in events:
        if isinstance(event, Call) and event.seat == seat:
            pon = event.meld
            if pon.kind is MeldKind.PON and pon.tiles[0].kind == tile.kind:
                return Call(seat, Meld(MeldKind.ADDED_KAN, (*pon.tiles, tile), pon.called, pon.source), added=tile)
    raise LogError(f"seat {seat} has no pon to add {tile} to")


def concealed_tiles(events: Sequence[Event], seat: int) -> tuple[Tile, ...] | None:
    """What the seat holds after these events, or None if its tiles are hidden."""
    dealt = deal_of(events).hands[seat]
    taken, spent = list(dealt or ()), list[Tile]()
    for event in events:
        match event:
            case Draw(actor, Tile() as tile) if actor == seat:
                taken.append(tile)
            case Discard(actor, Tile() as tile) if actor == seat:
                spent.append(tile)
            case Call(actor, meld, _, added) if actor == seat:
                spent += [added] if added else meld.own_tiles
            case North(actor) if actor == seat:
                spent.append(PLAIN[NORTH])
    return None if dealt is None else without(taken, spent)


def tenpai_at_end(events: Sequence[Event], rules: Rules) -> tuple[bool, ...] | None:
    """Who is tenpai when the wall has run out, or None if a hand is hidden."""
    hands = [concealed_tiles(events, seat) for seat in range(rules.players)]
    if any(hand is None or len(hand) % 3 != 1 for hand in hands):
        return None
    return tuple(bool(waits(Hand(hand or ()), rules)) for hand in hands)
