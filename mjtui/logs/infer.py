"""What some formats leave out, worked out from the round so far."""

import re
from collections.abc import Sequence
from dataclasses import replace

from mjtui.core.errors import LogError
from mjtui.core.game.events import Call, Discard, Draw, Event, North, NoWin, NoWinReason, RiichiStick, Win
from mjtui.core.hand import Hand, Meld, MeldKind, without
from mjtui.core.rules import Rules
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import COPIES, FIVES, NORTH, PLAIN, Tile, count_kinds
from mjtui.logs.log import Round, deal_of

_REASON_WORDS = {
    NoWinReason.EXHAUSTED: "fanpai|exhaust|荒牌",
    NoWinReason.NAGASHI_MANGAN: "流し満貫|nagashi|manganatdraw",
    NoWinReason.NINE_TERMINALS: "九種|kyushu|nineterminal",
    NoWinReason.FOUR_WINDS: "四風|sufon|sufu|fourwind",
    NoWinReason.FOUR_RIICHI: "四家立直|sucha|fourriichi",
    NoWinReason.FOUR_KANS: "四槓|四開槓|sukaikan|sukansan|fourkan",
    NoWinReason.TRIPLE_RON: "三家和|sancha|threeron|tripleron",
}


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


def hand_after(events: Sequence[Event], seat: int) -> Hand | None:
    """With its melds and any tile just drawn, or None if its tiles are hidden."""
    melds, drawn = list[Meld](), None
    for event in events:
        if isinstance(event, Draw | Discard | Call | North) and event.seat == seat:
            drawn = event.tile if isinstance(event, Draw) else None
        if type(event) is Call and event.seat == seat:
            replaced = event.added and event.added.kind
            melds = [one for one in melds if one.kind is not MeldKind.PON or one.tiles[0].kind != replaced]
            melds.append(event.meld)
    tiles = concealed_tiles(events, seat)
    return None if tiles is None else Hand(tiles, tuple(melds), drawn)


def unfinished(events: Round) -> Round | None:
    """The events, if they stop before a result. Nobody has passed on the last discard yet."""
    if len(events) < 2 or isinstance(events[-1], Win | NoWin):
        return None
    return events[:-1] if isinstance(events[-1], RiichiStick) else events


def reason_named(text: str) -> NoWinReason | None:
    """Each program has its own words for the draws that need naming.

    >>> [reason_named(text).name for text in ("Kyuushu Kyuuhai", "kyushu_kyuhai", "四開槓", "Three Ron Abortion")]
    ['NINE_TERMINALS', 'NINE_TERMINALS', 'FOUR_KANS', 'TRIPLE_RON']
    """
    word = re.sub(r"[\s_-]", "", text[:40].lower()).replace("uu", "u")
    return next((reason for reason, pattern in _REASON_WORDS.items() if re.match(pattern, word)), None)


def no_win(words: str, events: Sequence[Event], deltas: tuple[int, ...], rules: Rules) -> NoWin:
    """A draw, by the words for it or else by what was played and paid."""
    reason = reason_named(words) or NoWinReason.UNKNOWN
    if reason in (NoWinReason.UNKNOWN, NoWinReason.EXHAUSTED) and max(deltas) > rules.noten_pool:
        reason = NoWinReason.NAGASHI_MANGAN
    elif reason is NoWinReason.UNKNOWN and sum(isinstance(event, Draw) for event in events) >= rules.live_wall:
        reason = NoWinReason.EXHAUSTED
    played_out = reason in (NoWinReason.EXHAUSTED, NoWinReason.NAGASHI_MANGAN)
    return NoWin(reason, deltas, tenpai_at_end(events, deltas, rules) if played_out else None)


def tenpai_at_end(events: Sequence[Event], deltas: tuple[int, ...], rules: Rules) -> tuple[bool, ...] | None:
    """Who is tenpai when the wall has run out: by the noten payments, or else by the hands if all show."""
    if 0 < max(deltas) <= rules.noten_pool:
        return tuple(delta > 0 for delta in deltas)
    hands = [concealed_tiles(events, seat) for seat in range(rules.players)]
    if any(hand is None or len(hand) % 3 != 1 for hand in hands):
        return None
    return tuple(bool(waits(Hand(hand or ()), rules)) for hand in hands)


def with_reds_as_seen(rules: Rules, rounds: Sequence[Round]) -> Rules:
    """For formats that do not say: a round that shows four plain fives of a suit was played without red ones."""
    for events in rounds:
        dealt = [tile for hand in deal_of(events).hands for tile in hand or ()]
        tiles = dealt + [event.tile for event in events if type(event) is Draw and event.tile]
        if any(tile.red for tile in tiles):
            return rules
        if any(count_kinds(tiles)[five] == COPIES for five in FIVES):
            return replace(rules, red_fives=False)
    return rules


def only_seat_shown(rounds: Sequence[Round]) -> int | None:
    shown = {seat for events in rounds for seat, hand in enumerate(deal_of(events).hands) if hand}
    return shown.pop() if len(shown) == 1 else None
