"""Views and their moves as NumPy records, so that one position and millions go through the same encoder.

Seats are counted from the viewer, as places: 0 is the own seat, then right, across and left. Three players leave
across empty.
"""

import struct
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from statistics import fmean

import numpy as np

from mjtui.analysis.facts import Facts, prices_by_copy
from mjtui.analysis.model.arrays import NO_KIND, Array
from mjtui.core.errors import HandError
from mjtui.core.game import moves
from mjtui.core.game.choices import RON, TSUMO, Choice
from mjtui.core.game.events import Call, PondTile
from mjtui.core.game.settlement import Standings, standings_of
from mjtui.core.game.view import Player, TableView
from mjtui.core.hand import Meld, MeldKind, source_of
from mjtui.core.tiles import KINDS, NORTH, count_kinds, mask_of

PLACES = 4
SLOTS = 24
"""The discards kept of each pond. A longer one loses its oldest."""
UNMARKED, FROM_HAND, FROM_DRAW = range(3)
POURED = -1
"""The order of a discard whose time is not known."""


class Verb(IntEnum):
    """What a move does. The five that lay a set also tell melds apart."""

    NOTHING = 0
    CHI = 1
    PON = 2
    OPEN_KAN = 3
    ADDED_KAN = 4
    CLOSED_KAN = 5
    NORTH = 6
    CUT = 7
    RIICHI = 8
    PASS = 9
    WIN = 10
    ABORT = 11


def _record(**fields: str) -> tuple[np.dtype[np.void], struct.Struct]:
    """One layout twice: struct writes a record far faster than NumPy does."""
    return np.dtype([(name, f"={code}") for name, code in fields.items()]), struct.Struct(
        f"={''.join(fields.values())}"
    )


_DISCARD, _discard = _record(kind="b", red="?", mark="b", riichi="?", called="?", order="b")
_MELD, _meld = _record(verb="b", low="b", called="b", red="?", turn="b")
_STATE, _state = _record(
    present="?", riichi="?", ippatsu="?", seat="b", wind="b", discards="b", norths="b", score="f", safe="q"
)
_ROUND, _round = _record(
    players="b",
    wind="b",
    honba="b",
    sticks="b",
    wall="b",
    left="b",  # the rounds after this one, repeats and any extension aside
    east_only="?",
    open_tanyao="?",
    drawn="b",
    offer="b",
    offered_by="b",
    held_reds="q",
    seen_reds="q",
)
TABLE = np.dtype(
    [
        ("ponds", _DISCARD, (PLACES, SLOTS)),
        ("melds", _MELD, (PLACES, 4)),
        ("seats", _STATE, (PLACES,)),
        ("round", _ROUND),
        *((name, "i1", (KINDS,)) for name in ("hand", "unseen", "dora")),
    ]
)
MOVE, _move = _record(
    verb="b",
    tile="b",  # the kind that is thrown, called, laid down or won on
    low="b",  # the lowest kind of a set
    discard="b",
    red_discard="?",
    shanten="b",
    accepts="q",
    dora="b",
    closed="?",
    riichi="?",
    furiten="?",
    ron_waits="q",  # those that have a yaku by ron
    tsumo_yakuman="?",
    dama_price="f",  # the means over the live waits
    riichi_price="f",
    least_price="f",  # with riichi if the hand is in it, or needs it
    most_price="f",
    place="b",  # after a win
    ends_game="?",
)

_MARKS = {None: UNMARKED, False: FROM_HAND, True: FROM_DRAW}
_MELD_VERBS = {kind: Verb[kind.name] for kind in MeldKind}
_VERBS = {"cut": Verb.CUT, "riichi": Verb.RIICHI, "pass": Verb.PASS, "north": Verb.NORTH, "abort": Verb.ABORT}
_NO_DISCARD = _discard.pack(NO_KIND, False, UNMARKED, False, False, POURED)
_NO_PLAYER = (_NO_DISCARD * SLOTS, bytes(4 * _meld.size), bytes(_state.size))
_NO_MOVE = _move.pack(Verb.NOTHING, NO_KIND, NO_KIND, NO_KIND, *[0] * (len(MOVE.names or ()) - 4))
_NO_PRICES = (0, False, 0, 0, 0, 0)
_MOST_COUNTERS, _LAST_ORDER = 20, 127


def snapshots(views: Sequence[TableView]) -> Array:
    """A TABLE for each view."""
    ponds: dict[int, bytes] = {}  # views of one round share most of theirs
    return np.frombuffer(bytearray().join(_table(view, ponds) for view in views), TABLE)


def move_records(views: Sequence[TableView], listed: Sequence[Sequence[tuple[Choice, Facts]]], width: int) -> Array:
    """By view, a MOVE for each of its moves, and then empty ones up to `width`."""
    packed = bytearray()
    for view, found in zip(views, listed, strict=True):
        packed += b"".join([_move_record(view, move, facts) for move, facts in found])
        packed += _NO_MOVE * (width - len(found))
    return np.frombuffer(packed, MOVE).reshape(len(views), width)


def played_for(view: TableView) -> Standings:
    """Scores that are only assumed say nothing of places, so the game is then taken to be in its first wind."""
    standings = standings_of(view)
    return standings if view.scores_known else replace(standings, round_wind=0, east_only=False)


def place_of(view: TableView, seat: int) -> int:
    """Where a snapshot keeps that seat."""
    return source_of(view.seat, seat, len(view.players))


def melded(melds: Array) -> Array:
    """The copies of each kind in each row of melds."""
    tiles: Array = SET_TILES[melds["verb"], melds["low"]].sum(-2, dtype=np.int8)
    return tiles


def is_open(melds: Array) -> Array:
    """For each row of melds."""
    opened: Array = ((melds["verb"] > 0) & (melds["verb"] != Verb.CLOSED_KAN)).any(-1)
    return opened


def _set_tiles() -> Array:
    alike = np.eye(KINDS, dtype=np.int8)
    run = alike + np.roll(alike, 1, axis=1) + np.roll(alike, 2, axis=1)
    return np.stack([0 * alike, run, 3 * alike, 4 * alike, 4 * alike, 4 * alike])


SET_TILES = _set_tiles()
"""By Verb up to CLOSED_KAN, lowest kind and kind."""


def _table(view: TableView, ponds: dict[int, bytes]) -> bytes:
    rules, hand = view.rules, view.hand
    if not rules.scored:
        raise HandError(f"danger and advice need riichi rules, not {rules.title} rules")
    players = [_NO_PLAYER] * PLACES
    for seat, player in enumerate(view.players):
        if id(player.pond) not in ponds:
            ponds[id(player.pond)] = _pond(player.pond[-SLOTS:])
        players[place_of(view, seat)] = ponds[id(player.pond)], _melds(player), _seat(player, seat, view.wind_of(seat))
    this_round = _round.pack(
        len(view.players),
        view.round_wind,
        min(view.honba, _MOST_COUNTERS),
        min(view.sticks, _MOST_COUNTERS),
        view.wall,
        max(played_for(view).rounds_left, 0),
        view.east_only,
        rules.open_tanyao,
        hand.drawn.kind if hand.drawn else NO_KIND,
        view.offer[1].kind if view.offer else NO_KIND,
        place_of(view, view.offer[0]) if view.offer else 0,
        mask_of([tile.kind for tile in hand.concealed if tile.red]) if rules.red_fives else 0,
        view.seen_reds if rules.red_fives else -1,
    )
    dora = bytearray(KINDS)
    for kind in view.dora:
        dora[kind] += 1
    by_place = [part for parts in zip(*players, strict=True) for part in parts]
    return b"".join([*by_place, this_round, bytes(count_kinds(hand.concealed)), bytes(view.unseen), dora])


def _pond(pond: Sequence[PondTile]) -> bytes:
    entries = [
        _discard.pack(
            entry.tile.kind if entry.tile else NO_KIND,
            entry.tile and entry.tile.red,
            _MARKS[entry.from_draw],
            entry.riichi,
            entry.called,
            POURED if entry.order is None else min(entry.order, _LAST_ORDER),
        )
        for entry in pond
    ]
    return b"".join(entries) + _NO_DISCARD * (SLOTS - len(pond))


def _melds(player: Player) -> bytes:
    if not player.melds:
        return _NO_PLAYER[1]
    return b"".join(map(_meld_record, player.melds, player.meld_turns)).ljust(4 * _meld.size, b"\0")


def _meld_record(meld: Meld, turn: int) -> bytes:
    called, red = meld.called.kind if meld.called else NO_KIND, any(tile.red for tile in meld.tiles)
    return _meld.pack(_MELD_VERBS[meld.kind], meld.tiles[0].kind, called, red, turn)


def _seat(player: Player, seat: int, wind: int) -> bytes:
    discards = min(len(player.pond), SLOTS)
    return _state.pack(
        True,
        player.riichi and not player.declaring,
        player.ippatsu,
        seat,
        wind,
        discards,
        player.norths,
        player.score,
        player.safe,
    )


def _move_record(view: TableView, move: Choice, facts: Facts) -> bytes:
    thrown = facts.discard
    discard = thrown.kind if thrown else NO_KIND
    verb, tile, low, place, ends_game = _VERBS.get(move.verb), discard, NO_KIND, 0, False
    prices: tuple[float, ...] = _prices(view, facts) if facts.waits else _NO_PRICES
    if facts.riichi and view.me.declaring:
        verb = Verb.RIICHI
    elif verb is Verb.PASS and view.offer:
        tile = view.offer[1].kind
    elif verb is Verb.NORTH:
        tile = NORTH
    elif verb is None and move in (RON, TSUMO) and (won := moves.winning(view)):
        outcome = played_for(view).after_win(view.seat, won.payer, won.score.payment)
        verb, tile, place, ends_game = Verb.WIN, won.conditions.tile.kind, outcome.place(view.seat), not outcome.goes_on
        prices = (0, False, *[won.score.points] * 4)
    elif verb is None:
        call = move.events[0]
        assert isinstance(call, Call)
        verb, low = _MELD_VERBS[call.meld.kind], call.meld.tiles[0].kind
        tile = call.meld.called.kind if call.meld.called else low
    return _move.pack(
        verb,
        tile,
        low,
        discard,
        thrown and thrown.red,
        facts.shanten,
        facts.accepts,
        facts.dora,
        facts.closed,
        facts.riichi,
        facts.furiten,
        *prices,
        place,
        ends_game,
    )


def _prices(view: TableView, facts: Facts) -> tuple[int, bool, float, float, float, float]:
    dama, declared = (prices_by_copy(facts.waits, view.unseen, riichi=riichi) for riichi in (False, True))
    likely = declared if facts.riichi or not any(dama) else dama
    tsumo_yakuman = all(wait.tsumo_yakuman for wait in facts.waits)
    return facts.accepts & ~facts.no_ron, tsumo_yakuman, fmean(dama), fmean(declared), min(likely), max(likely)
