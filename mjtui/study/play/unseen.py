"""Dealing what a seat cannot see, so that its table can be played on."""

from collections import Counter
from math import comb, prod
from random import Random

from mjtui.core.chance import mixed
from mjtui.core.errors import MjtuiError
from mjtui.core.game.apply import recounted
from mjtui.core.game.events import Discard, Draw
from mjtui.core.game.play import Play
from mjtui.core.game.settlement import standings_of
from mjtui.core.game.view import Phase, TableView, changed
from mjtui.core.hand import Hand
from mjtui.core.position import MAX_INDICATORS
from mjtui.core.scoring.payments import STICK
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import EAST, FIVES, KINDS, Tile

_TRIES = 200
_RUNS: list[tuple[int, ...]] = [(kind, kind + 1, kind + 2) for kind in range(EAST) if kind % 9 < 7]
_TRIPLETS: list[tuple[int, ...]] = [(kind,) * 3 for kind in range(KINDS)]
_PAIRS: list[tuple[int, ...]] = [(kind,) * 2 for kind in range(KINDS)]
_STRAYS_AT_DEAL, _TURNS_FOR_A_STEP = 6, 3


def dealt_around(view: TableView, rng: Random) -> Play:
    """A round that stands as the view shows it. Its events begin here, with a deal that only gives the scores.

    A riichi is tenpai on tiles that it has neither thrown nor let pass. Any other hand is a complete one with some
    tiles exchanged at random, fewer the more turns and melds it has had; it is no reading of the pond.
    """
    view = changed(_before_the_stick(view), wall_given=view.wall_given or view.wall_is_estimate)
    pool = _unseen_tiles(view, rng)
    needed = sum(_hand_size(view, seat) for seat in view.opponents) + view.wall + 2 * MAX_INDICATORS
    if len(pool) + len(view.indicators) < needed:
        raise MjtuiError("too few tiles are unseen for the other hands and this wall: lower the wall or the seen tiles")
    hands = {view.seat: view.hand}
    for seat in sorted(view.opponents, key=lambda seat: not view.players[seat].riichi):
        hands[seat] = _riichi_hand(view, seat, pool, rng) if view.players[seat].riichi else _hand(view, seat, pool, rng)
        for tile in hands[seat].concealed:
            pool.remove(tile)
    pool = mixed(rng, pool)
    dead = (*view.indicators, *(pool.pop() for _ in range(2 * MAX_INDICATORS - len(view.indicators))))
    last = Draw(view.last.seat, None) if isinstance(view.last, Draw) else view.last
    views = tuple(
        view if seat == view.seat else recounted(changed(view, seat=seat, hand=hands[seat], last=last))
        for seat in range(len(view.players))
    )
    start = standings_of(view).deal(None, (None,) * len(views))
    return Play(views, (start,), tuple(pool), dead[:MAX_INDICATORS], dead[MAX_INDICATORS:])


def _before_the_stick(view: TableView) -> TableView:
    """In play a riichi is paid for only once its tile has gone by, and a replay may show it paid sooner."""
    last, players = view.last, list(view.players)
    is_paid = view.sticks >= sum(player.riichi for player in players)
    if not (isinstance(last, Discard) and players[last.seat].pond[-1].riichi and is_paid):
        return view
    players[last.seat] = changed(players[last.seat], score=players[last.seat].score + STICK)
    return changed(view, players=tuple(players), sticks=view.sticks - 1)


def _unseen_tiles(view: TableView, rng: Random) -> list[Tile]:
    reds = [kind for kind in FIVES if view.rules.red_fives and not view.seen_reds >> kind & 1]
    tiles = [Tile(kind, kind in reds and not copy) for kind in range(KINDS) for copy in range(view.unseen[kind])]
    return mixed(rng, tiles)


def _hand_size(view: TableView, seat: int) -> int:
    waiting = 13 - 3 * len(view.players[seat].melds)
    return waiting + 1 if (view.turn, view.phase) == (seat, Phase.DISCARD) else waiting


def _riichi_hand(view: TableView, seat: int, pool: list[Tile], rng: Random) -> Hand:
    player, size = view.players[seat], _hand_size(view, seat)
    for _ in range(_TRIES):
        tiles = _complete(pool, size // 3, rng)
        if len(tiles) > size:
            hand = Hand(tuple(tiles[:size]), player.melds)
            if (waiting := waits(hand, view.rules)) and not waiting & player.safe:
                return hand
    raise MjtuiError(f"the unseen tiles gave no hand that {view.name_of(seat)}'s riichi could be waiting with")


def _hand(view: TableView, seat: int, pool: list[Tile], rng: Random) -> Hand:
    player, size = view.players[seat], _hand_size(view, seat)
    strays = max(_STRAYS_AT_DEAL - len(player.pond) // _TURNS_FOR_A_STEP - len(player.melds), 1)
    kept = _complete(pool, size // 3, rng)[: max(size + 1 - strays, 0)]
    rest = mixed(rng, (Counter(pool) - Counter(kept)).elements())
    return Hand((*kept, *rest)[:size], player.melds)


def _complete(pool: list[Tile], sets: int, rng: Random) -> list[Tile]:
    """A pair and that many sets in random order, each as likely as the copies left allow. Short if they run out."""
    left, tiles = list(pool), []
    for shapes in (_PAIRS, *[_RUNS + _TRIPLETS] * sets):
        copies = Counter(tile.kind for tile in left)
        weights = [_ways(shape, copies) for shape in shapes]
        if not any(weights):
            break
        for kind in rng.choices(shapes, weights)[0]:
            tiles.append(next(tile for tile in left if tile.kind == kind))
            left.remove(tiles[-1])
    return mixed(rng, tiles)


def _ways(shape: tuple[int, ...], copies: Counter[int]) -> int:
    return prod(comb(copies[kind], count) for kind, count in Counter(shape).items())
