"""What the view's seat may do now. Every event offered here is one that `apply` accepts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import combinations, product

from mjtui.core.game.apply import MAX_KANS, kan_keeps_wait, swap_call_kinds
from mjtui.core.game.events import Call, Discard, Draw, North
from mjtui.core.game.settlement import standings_of
from mjtui.core.game.view import Phase, TableView
from mjtui.core.hand import Meld, MeldKind, source_of, without
from mjtui.core.scoring.riichi import NoYaku, Score, score, score_wait
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten import shapes
from mjtui.core.shanten.distance import COMPLETE, TENPAI, shanten, waits
from mjtui.core.tiles import COPIES, EAST, NORTH, ORPHANS, PLAIN, Tile, count_kinds, kinds_in, mask_of


@dataclass(frozen=True, slots=True)
class Winning:
    """A tsumo or ron that can be declared. `payer` is the winner on a tsumo."""

    payer: int
    conditions: WinConditions
    score: Score


class FuritenKind(Enum):
    OWN_DISCARD = "own discard"
    RIICHI = "passed in riichi"
    TEMPORARY = "passed this turn"


@dataclass(frozen=True, slots=True)
class RefusedRon:
    """The tile on offer completes the hand, but furiten forbids the ron."""

    tile: Tile
    kind: FuritenKind
    waits: int
    """The mask of the waits that were thrown or let go by."""
    tsumo: Score | None
    """What the same tile would be worth if drawn; None with no yaku."""


def discards(view: TableView) -> tuple[Tile, ...]:
    """The different tiles that may be thrown, sorted. A red five and a plain one are two."""
    if not view.must_discard:
        return ()
    if view.me.declaring:
        return _keeping_tenpai(view)
    if view.me.riichi and view.hand.drawn:
        return (view.hand.drawn,)
    return tuple(tile for tile in dict.fromkeys(view.hand.concealed) if not view.forbidden >> tile.kind & 1)


def riichi_discards(view: TableView) -> tuple[Tile, ...]:
    """The discards that riichi may be declared with."""
    rules, me = view.rules, view.me
    if not (view.must_discard and rules.scored and me.is_closed) or me.riichi:
        return ()
    least_wall = 0 if rules.riichi_on_last_tile else 1 if rules.riichi_without_draw else rules.players
    allowed = view.wall >= least_wall and shanten(view.hand, rules) <= TENPAI
    return _keeping_tenpai(view) if allowed and standings_of(view).can_riichi(view.seat) else ()


def claims(view: TableView) -> tuple[Call, ...]:
    """Every chi, pon and open kan of the discard on offer."""
    if view.offer is None or view.phase is not Phase.DRAW or not isinstance(view.last, Discard):
        return ()
    target, tile = view.offer
    return () if target == view.seat else claims_on(view, target, tile)


def claims_on(view: TableView, target: int, tile: Tile) -> tuple[Call, ...]:
    """The calls that would be open if `target` threw `tile` now."""
    if view.me.riichi or not view.wall_remains:
        return ()
    source, concealed = source_of(view.seat, target, len(view.players)), view.hand.concealed
    may_chi = view.rules.chi and (target + 1) % len(view.players) == view.seat
    return tuple(
        Call(view.seat, meld, target)
        for meld in dict.fromkeys(melds_with(concealed, tile, source, may_chi=may_chi))
        if not (meld.is_kan and view.kans >= MAX_KANS)
        and not all(swap_call_kinds(meld) >> left.kind & 1 for left in without(concealed, meld.own_tiles))
    )


def melds_with(concealed: tuple[Tile, ...], tile: Tile, source: int, *, may_chi: bool) -> Iterator[Meld]:
    """Each chi, pon and open kan that these tiles make with a discard. Those that take a red five come first."""
    if may_chi and tile.kind < EAST:
        near = [own for own in concealed if own.kind // 9 == tile.kind // 9 and 0 < abs(own.kind - tile.kind) <= 2]
        for pair in combinations(near, 2):
            low, middle, high = sorted((pair[0].kind, pair[1].kind, tile.kind))
            if middle - low == high - middle == 1:
                yield Meld(MeldKind.CHI, (*pair, tile), tile, source)
    alike = tuple(own for own in concealed if own.kind == tile.kind)
    for pair in combinations(alike, 2):
        yield Meld(MeldKind.PON, (*pair, tile), tile, source)
    if len(alike) == 3:
        yield Meld(MeldKind.OPEN_KAN, (*alike, tile), tile, source)


def kans(view: TableView) -> tuple[Call, ...]:
    """Closed and added kans."""
    hand = view.hand
    if not (_has_drawn(view) and view.wall_remains and view.kans < MAX_KANS):
        return ()
    found, counts = [], count_kinds(hand.tiles)
    for kind in dict.fromkeys(tile.kind for tile in hand.concealed if counts[tile.kind] == COPIES):
        alike = tuple(tile for tile in hand.concealed if tile.kind == kind)
        if len(alike) == COPIES:
            kan = Meld(MeldKind.CLOSED_KAN, alike)
            if not view.me.riichi or _allowed_in_riichi(view, kan):
                found.append(Call(view.seat, kan))
        for pon in hand.melds:
            if pon.kind is MeldKind.PON and pon.tiles[0].kind == kind:
                kan = replace(pon, kind=MeldKind.ADDED_KAN, tiles=pon.tiles + alike)
                found.append(Call(view.seat, kan, added=alike[0]))
    return tuple(found)


def can_pull_north(view: TableView) -> bool:
    if view.rules.players != 3 or not (_has_drawn(view) and view.wall_remains):
        return False
    return view.hand.drawn == PLAIN[NORTH] if view.me.riichi else PLAIN[NORTH] in view.hand.concealed


def can_abort(view: TableView) -> bool:
    """Nine terminals."""
    first_draw = _has_drawn(view) and view.is_first_turn(view.seat)
    return view.rules.abortive_draws and first_draw and orphan_kinds(view) >= 9


def orphan_kinds(view: TableView) -> int:
    return len({tile.kind for tile in view.hand.concealed} & set(ORPHANS))


def winning(view: TableView, ura: tuple[Tile, ...] = ()) -> Winning | None:
    """The tsumo or ron that is open, if it has a yaku and is not furiten. `ura` counts only in riichi."""
    hand, me = view.hand, view.me
    if not view.rules.scored:
        return None
    if _has_drawn(view) and hand.drawn and shanten(hand, view.rules) == COMPLETE:
        payer, tile, position = view.seat, hand.drawn, view.position()
    elif (offer := _offer(view)) and offer[0] != view.seat and view.phase is Phase.DRAW:
        payer, tile = offer
        if not waits(hand, view.rules) >> tile.kind & 1 or view.furiten:
            return None
        position = replace(view.position(), hand=hand.draw(tile), seen=())
    else:
        return None
    tsumo = payer == view.seat
    rinshan = tsumo and view.replacement
    conditions = WinConditions(
        tile,
        tsumo=tsumo,
        double_riichi=me.double_riichi,
        ippatsu=me.ippatsu and not rinshan,
        rinshan=rinshan,
        chankan=isinstance(view.last, Call),
        last_tile=not view.wall_remains and not rinshan and not isinstance(view.last, Call | North),
        first_turn=view.is_first_turn(view.seat) and (tsumo or view.seat != view.dealer),
        ura=ura if me.riichi else (),
    )
    try:
        return Winning(payer, conditions, score(position, conditions))
    except NoYaku:
        return None


def refused_ron(view: TableView) -> RefusedRon | None:
    offer, me = _offer(view), view.me
    if not offer or offer[0] == view.seat or view.phase is not Phase.DRAW or not view.furiten:
        return None
    tile, waiting = offer[1], waits(view.hand, view.rules)
    if not (view.rules.scored and waiting >> tile.kind & 1):
        return None
    thrown = waiting & mask_of(entry.tile.kind for entry in me.pond if entry.tile)
    kind = FuritenKind.OWN_DISCARD if thrown else FuritenKind.RIICHI if me.riichi else FuritenKind.TEMPORARY
    tsumo = score_wait(view.position(), WinConditions(tile, tsumo=True, double_riichi=me.double_riichi))
    return RefusedRon(tile, kind, thrown or waiting & me.passed, tsumo)


def _keeping_tenpai(view: TableView) -> tuple[Tile, ...]:
    return tuple(tile for tile in dict.fromkeys(view.hand.concealed) if waits(view.hand.discard(tile), view.rules))


def _allowed_in_riichi(view: TableView, kan: Meld) -> bool:
    if not kan_keeps_wait(view, kan):
        return False
    kind = kan.tiles[0].kind
    if not view.rules.riichi_kan_keeps_shape or kind >= EAST:
        return True
    # The three must be a set in every reading: no wait may complete a hand that has one of them in a run.
    waiting = view.hand.discard(view.hand.drawn or kan.tiles[0])
    runs = [range(low, low + 3) for low in range(kind - 2, kind + 1) if low // 9 == (low + 2) // 9]
    for wait, run in product(kinds_in(waits(waiting, view.rules)), runs):
        rest = [count + (at == wait) - (at in run) for at, count in enumerate(count_kinds(waiting.concealed))]
        if min(rest) >= 0 and shapes.regular(rest, view.rules.copies, sum(rest) // 3)[0] == 0:
            return False
    return True


def _offer(view: TableView) -> tuple[int, Tile] | None:
    """The tile that could be won on, and whose it is. Only thirteen orphans may rob a closed kan."""
    last = view.last
    if isinstance(last, Call) and not last.meld.is_open and view.rules.orphans_rob_closed_kan:
        return (last.seat, last.meld.tiles[0]) if orphan_kinds(view) >= len(ORPHANS) - 1 else None
    return view.offer


def _has_drawn(view: TableView) -> bool:
    return view.must_discard and isinstance(view.last, Draw) and not view.me.declaring
