"""A position, put in the kernel's terms."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mjtui.analysis.search.distances import BASE, HONOURS_START, distances
from mjtui.analysis.search.kernel.graph import DISCARD, DRAW, NODE
from mjtui.analysis.search.kernel.hands import HAND, KIND_OF, TILES
from mjtui.analysis.search.kernel.moves import REACH
from mjtui.analysis.search.kernel.points import FU_STEP, MAX_FU, MAX_HAN, MAX_YAKUMAN, SCORING
from mjtui.analysis.search.kernel.records import Record, record
from mjtui.analysis.search.kernel.recurrence import PLAY
from mjtui.analysis.search.kernel.shanten import SHAPES
from mjtui.analysis.search.kernel.yaku import SETTING
from mjtui.analysis.search.results import Model
from mjtui.analysis.search.scopes import Scope
from mjtui.core.hand import Hand, MeldKind
from mjtui.core.position import LAST_TURN, Position
from mjtui.core.rules import Rules
from mjtui.core.scoring.payments import STICK, YAKUMAN, base_points, payment
from mjtui.core.tiles import COPIES, EAST, FIVES, KINDS, NORTH, ORPHANS, Tile, count_kinds, dora_after, mask_of

_CENTRALITY = [0 if kind >= EAST else 1 + min(kind % 9, 8 - kind % 9) for kind in range(KINDS)]


def tile_index(tile: Tile, rules: Rules) -> int:
    return KINDS + tile.kind // 9 if tile.red and rules.red_fives else tile.kind


def shapes_for(position: Position) -> Record:
    return _shapes(position.rules.players, len(position.hand.melds))


@lru_cache
def _shapes(players: int, melds: int) -> Record:
    tables = distances()
    shapes, profiles = (
        record(SHAPES, profile=tables.profile, digit=_digits(players), no_melds=not melds),
        len(tables.merged),
    )
    shapes["merged"][:profiles, :profiles] = tables.merged
    shapes["missing"][:profiles] = tables.missing[4 - melds]
    return shapes


@lru_cache
def _digits(players: int) -> NDArray[np.int64]:
    digits = BASE ** (np.arange(KINDS) % 9)
    if players == 3:  # 1m and 9m make no runs, so they are coded as two honours
        digits[1:9] = [0] * 7 + [BASE]
    return digits


def root_for(position: Position) -> Record:
    hand, rules = position.hand, position.rules
    counts, digits = count_kinds(hand.concealed), _digits(rules.players).tolist()
    at_least, codes = [0] * COPIES, [HONOURS_START if rules.players == 3 else 0, 0, 0, HONOURS_START]
    for kind in {tile.kind for tile in hand.concealed}:
        codes[kind // 9] += counts[kind] * digits[kind]
        for copy in range(counts[kind]):
            at_least[copy] |= 1 << kind
    reds = mask_of(tile.kind // 9 for tile in hand.concealed if tile.red and rules.red_fives)
    held = record(HAND, at_least=at_least, codes=codes, reds=reds)
    return record(NODE, hand=held, step=DISCARD if hand.must_discard else DRAW)


def reach_for(position: Position, scope: Scope, budget: int) -> Record:
    hand, rules, dora = position.hand, position.rules, position.dora
    start = np.bincount([tile_index(tile, rules) for tile in hand.concealed], minlength=TILES)
    unseen = [*position.unseen, *[0] * len(FIVES)]
    for kind in position.unseen_reds:
        unseen[kind] -= 1
        unseen[KINDS + kind // 9] = 1
    melded = count_kinds(tile for meld in hand.melds for tile in meld.tiles if rules.melds_block_waits)
    keep = [(dora.count(kind) + (tile >= KINDS), _CENTRALITY[kind]) for tile, kind in enumerate(KIND_OF.tolist())]
    return record(
        REACH,
        supply=start + unseen,
        start=start,
        shanten_back=scope.shanten_back,
        hand_change=scope.hand_change,
        detours=scope.detours,
        riichi=hand.is_closed,
        blocked=melded,
        narrow_from=scope.narrow_from,
        spare_first=sorted(range(TILES), key=keep.__getitem__),
        sample_from=scope.sample_from,
        budget=budget,
    )


def play_for(position: Position, model: Model) -> Record:
    unseen, draws = sum(position.unseen), LAST_TURN - position.turn
    if model is Model.SIMULATOR:
        unseen -= position.turn
    elif position.draws_left is None:
        # Each past turn showed a tile, which may be among those given as seen.
        unseen -= max(position.turn - len(position.seen), 0)
    else:
        draws = position.draws_left
    at_table = model is Model.TABLE
    return record(
        PLAY,
        draws=max(min(draws, unseen), 0),
        unseen=unseen,
        one_line=at_table,
        binding=at_table and position.hand.is_closed,
    )


def scoring_for(position: Position, model: Model) -> Record:
    hand = position.hand
    rules = position.rules if model is Model.TABLE else _simulator_rules(position.rules)
    by_han, by_yakuman = _takes(rules, dealer=position.seat_wind == 0)
    bonus = float(position.honba * rules.honba_points + position.sticks * STICK)
    melded = [tile for meld in hand.melds for tile in meld.tiles]
    laid_out = count_kinds(melded)
    laid_out[NORTH] += position.norths
    dora, reds = position.dora, sum(tile.red and rules.red_fives for tile in melded)
    unseen = max(sum(position.unseen) - (not hand.must_discard), 0)
    # A real table has an indicator, and so an ura indicator, even if none was given.
    ura = min(max(len(dora), int(model is Model.TABLE)), unseen) if hand.is_closed else 0
    return record(
        SCORING,
        setting=_setting(position, rules),
        by_han=by_han + bonus,
        by_yakuman=by_yakuman + bonus,
        minimum_han=rules.minimum_han,
        dora=[dora.count(kind) for kind in range(KINDS)],
        laid_out_han=sum(laid_out[kind] for kind in dora) + reds + position.norths,
        laid_out=laid_out,
        laid_out_kinds=mask_of(kind for kind, copies in enumerate(laid_out) if copies),
        ura_indicators=ura,
        indicator_of=_indicators(rules),
        supply=np.add(position.unseen, count_kinds(hand.concealed)),
        unseen=unseen,
    )


@lru_cache
def _simulator_rules(rules: Rules) -> Rules:
    return replace(
        rules, kiriage=False, counted_yakuman=True, double_yakuman=True, stacked_yakuman=True, double_wind_fu=4
    )


@lru_cache
def _takes(rules: Rules, *, dealer: bool) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    def take(base: int) -> float:
        return float(payment(base, rules, dealer=dealer, tsumo=True).points)

    all_fu = range(0, MAX_FU + 1, FU_STEP)
    by_han = [[take(base_points(han, fu, rules)) for fu in all_fu] for han in range(MAX_HAN + 1)]
    most = MAX_YAKUMAN if rules.stacked_yakuman else 1
    return np.array(by_han), np.array([take(YAKUMAN * min(multiple, most)) for multiple in range(MAX_YAKUMAN + 1)])


@lru_cache
def _indicators(rules: Rules) -> NDArray[np.int64]:
    pointing_to = {dora_after(kind, rules.players): kind for kind in range(KINDS) if rules.copies[kind]}
    return np.array([pointing_to.get(kind, kind) for kind in range(KINDS)])


def _setting(position: Position, rules: Rules) -> Record:
    hand, melds = position.hand, position.hand.melds
    return record(
        SETTING,
        closed=hand.is_closed,
        melded_kinds=mask_of(tile.kind for meld in melds for tile in meld.tiles),
        melded_runs=mask_of(meld.tiles[0].kind for meld in melds if meld.kind is MeldKind.CHI),
        melded_triplets=mask_of(meld.tiles[0].kind for meld in melds if meld.kind is not MeldKind.CHI),
        kans=sum(meld.is_kan for meld in melds),
        closed_kans=sum(not meld.is_open for meld in melds),
        meld_fu=_meld_fu(hand),
        seat_wind=1 << EAST + position.seat_wind,
        round_wind=1 << EAST + position.round_wind,
        double_wind_fu=rules.double_wind_fu,
        open_tanyao=rules.open_tanyao,
        double_yakuman=rules.double_yakuman,
    )


def _meld_fu(hand: Hand) -> int:
    return sum(
        (8 if meld.is_kan else 2) * (1 if meld.is_open else 2) * (2 if meld.tiles[0].kind in ORPHANS else 1)
        for meld in hand.melds
        if meld.kind is not MeldKind.CHI
    )
