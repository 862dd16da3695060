"""Making up wins for the scoring drill."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from mjtui.analysis.reach.goals import YakuPattern, fan_goals, yaku_goals
from mjtui.core.chance import mixed, pick, weighted
from mjtui.core.game.play import shuffled
from mjtui.core.hand import Hand, without
from mjtui.core.notation import parse_hand
from mjtui.core.position import Position
from mjtui.core.rules import Rules
from mjtui.core.scoring.mcr.patterns import FAMILIES, ONLY
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten.distance import Shape, waits
from mjtui.core.shanten.readings import Group
from mjtui.core.shanten.shapes import ALL_KINDS
from mjtui.core.tiles import (
    COPIES,
    FIVES,
    HONOUR_MASK,
    HONOURS,
    PLAIN,
    SUIT_MASKS,
    Tile,
    count_kinds,
    dora_after,
    kinds_in,
)
from mjtui.study.practice.hands import laid_out, random_groups

_ANY, _VALUE_TILE = "any", "value tile"
# Each aim's weight, set so that the yaku are as common as in real games: scripts/drill_frequencies.py compares them.
_CLOSED = {
    _ANY: 41,
    "tanyao": 4,
    _VALUE_TILE: 4,
    "chiitoitsu": 3.3,
    "sanshoku": 1.5,
    "ittsu": 0.5,
    "honitsu": 0.5,
    "chanta": 0.3,
}
_OPEN = {
    _VALUE_TILE: 27,
    "tanyao": 10,
    "honitsu": 4,
    "sanshoku": 1.5,
    "toitoi": 1.6,
    "ittsu": 0.5,
    "chanta": 0.7,
    "chinitsu": 0.5,
}
_RIICHI, _TSUMO, _IPPATSU, _RED_FIVE, _NEAR_DORA = 0.76, 0.41, 0.19, 0.28, 0.28
_USUAL_FAN = {
    "mixed shifted chows": 25,
    "all types": 12,
    "mixed triple chow": 11,
    "mixed straight": 9,
    "half flush": 8,
    "pure straight": 6,
    "all pungs": 6,
    "pure shifted chows": 5,
    "seven pairs": 3,
}
"""Any other way to the minimum weighs 1."""

_RARE_FAN = (
    "111222333444z55{0}",
    "1112345678999{0}5{0}",
    "22334455667788{0}",
    "12312355789789{0}",
    "22{1}333444555{0}(p6{0}1)",
    "55{2}123789{0}123{1}(789{1}0)",
    "33z67{2}8{2}(123{0}0)(345{1}0)(p8{0}1)",
)
"""Hands that chance all but never builds, for any order of the suits."""
_EVERY_HONOUR = Hand(PLAIN[-13:])
"""Goals are offered only for the honours that a hand holds."""

Win = tuple[Position, WinConditions]


def riichi_wins(rng: Random, rules: Rules, *, hard: bool) -> Iterator[Win]:
    """Endless tries at one kind of hand. Some have no yaku. A `hard` one is rich in triplets and kans."""
    is_open, aim = weighted(
        rng, {(False, aim): n for aim, n in _CLOSED.items()} | {(True, aim): n for aim, n in _OPEN.items()}
    )
    if hard or (aim == "sanshoku" and rules.players == 3):
        aim = _VALUE_TILE if is_open else _ANY
    riichi, tsumo = not is_open and rng.random() < _RIICHI, rng.random() < _TSUMO
    seat, prevalent = pick(rng, range(rules.players)), pick(rng, (0, 1))
    table = Position(_EVERY_HONOUR, rules, seat_wind=seat, round_wind=prevalent)
    goals = [goal for goal in yaku_goals(table) if aim in goal.names or (aim == _VALUE_TILE and len(goal.groups) == 1)]
    goals = [goal for goal in goals if goal.shape is Shape.REGULAR] or goals
    while True:
        goal = pick(rng, goals) if goals else YakuPattern((), 0)
        called = weighted(rng, {1: 50, 2: 38, 3: 11, 4: 1}) if is_open else 0
        if hand := _hand_for(rng, rules, goal, called, runs=0.45 if hard else 0.85, kans=0.3 if hard else 0.05):
            yield _with_luck(rng, replace(table, hand=hand, riichi=riichi and hand.is_closed), tsumo=tsumo)


def fan_wins(rng: Random, rules: Rules, *, hard: bool) -> Iterator[Win]:
    """Endless tries. Some have too few fan. A `hard` one may hold any fan at all."""
    table = Position(_EVERY_HONOUR, rules, seat_wind=pick(rng, range(4)), round_wind=pick(rng, range(4)))
    if hard and rng.random() < 0.07:
        rare = parse_hand(pick(rng, _RARE_FAN).format(*mixed(rng, "mps")))
        yield replace(table, hand=rare), WinConditions(rare.drawn or rare.concealed[0])
    by_name: dict[str, list[YakuPattern]] = {}
    for goal in fan_goals(table):
        by_name.setdefault(goal.names[0], []).append(goal)
    goals = by_name[weighted(rng, {name: 1 if hard else _USUAL_FAN.get(name, 1) for name in by_name})]
    if hard and rng.random() < 0.6:
        goals = [
            YakuPattern(
                (),
                0,
                kinds=pick(rng, [*ONLY.values(), *SUIT_MASKS, *(suit | HONOUR_MASK for suit in SUIT_MASKS), ALL_KINDS]),
            )
        ]
    while True:
        runs, kans = (pick(rng, (0.1, 0.5, 1)), pick(rng, (0, 0.2, 0.7))) if hard else (0.8, 0.05)
        if hand := _hand_for(
            rng, rules, pick(rng, goals), weighted(rng, {0: 3, 1: 3, 2: 3, 3: 2, 4: 0.3}), runs=runs, kans=kans
        ):
            luck = {
                pick(rng, ("last_tile", "rinshan", "chankan", "last_copy")): rng.random() < (0.25 if hard else 0.04)
            }
            win = WinConditions(pick(rng, hand.concealed), tsumo=rng.random() < 0.3, ura=(), **luck)
            yield replace(table, hand=replace(hand, drawn=win.tile), flowers=pick(rng, (0, 0, 1, 1, 2, 3))), win


def _hand_for(rng: Random, rules: Rules, goal: YakuPattern, called: int, *, runs: float, kans: float) -> Hand | None:
    if goal.shape is not Shape.REGULAR:
        return Hand(tuple(PLAIN[kind] for kind in _irregular(rng, rules, goal)))
    groups = random_groups(rng, rules, runs=runs, kinds=goal.kinds, given=goal.groups, allowed=goal.allowed)
    if not groups or (
        goal.families and not all(any(family >> group[0] & 1 for group in groups) for family in FAMILIES)
    ):
        return None
    if "honitsu" in goal.names and not any(group[0] in HONOURS for group in groups):
        return None
    order: Sequence[Group] = groups if len(goal.groups) == 1 else [*mixed(rng, groups[:-1]), groups[-1]]
    return laid_out(rng, order, rules, called=called, kans=kans)


def _irregular(rng: Random, rules: Rules, goal: YakuPattern) -> list[int]:
    kinds = mixed(rng, [kind for kind in kinds_in(goal.kinds) if rules.copies[kind]])
    if goal.kinds == ALL_KINDS:
        return kinds[:7] * 2
    return (kinds * 2)[:14]


def _with_luck(rng: Random, position: Position, *, tsumo: bool) -> Win:
    """A winning tile, the wider waits being the likelier; red fives; and the indicators."""
    rules, hand = position.rules, position.hand
    tile = weighted(rng, {tile: waits(hand.discard(tile), rules).bit_count() ** 1.5 for tile in hand.concealed})
    wall, held = without(shuffled(replace(rules, red_fives=False), rng), hand.tiles), count_kinds(hand.tiles)
    for five in FIVES if rules.red_fives else ():
        if held[five] == COPIES or rng.random() < _RED_FIVE * held[five]:
            hand = _with_red(hand, PLAIN[five])
    tile = hand.held(tile.kind)
    if rng.random() < _NEAR_DORA:  # players keep their dora
        wall = tuple(sorted(wall, key=lambda one: not held[dora_after(one.kind, rules.players)]))
    shown = 1 + sum(meld.is_kan for meld in hand.melds)
    ura, ippatsu = (wall[-shown:], rng.random() < _IPPATSU) if position.riichi else ((), False)
    position = replace(position, hand=replace(hand, drawn=tile), indicators=wall[:shown])
    return position, WinConditions(tile, tsumo, ippatsu=ippatsu, ura=ura)


def _with_red(hand: Hand, five: Tile) -> Hand:
    red = Tile(five.kind, red=True)
    if five in hand.concealed:
        return replace(hand, concealed=(*without(hand.concealed, [five]), red))
    melds = list(hand.melds)
    at, meld = next((at, meld) for at, meld in enumerate(melds) if five in meld.tiles)
    tiles = (*without(meld.tiles, [five]), red)
    melds[at] = replace(meld, tiles=tiles, called=meld.called if meld.called in (None, *tiles) else red)
    return replace(hand, melds=tuple(melds))
