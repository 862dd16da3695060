"""The exact facts of every move that a seat has: how far the hand that it leaves is, and what each wait pays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from mjtui.analysis.discards import Acceptance, LiveCounter
from mjtui.core.game.apply import apply
from mjtui.core.game.choices import ABORT, RON, TSUMO, Choice, open_choices
from mjtui.core.game.events import Call
from mjtui.core.game.view import TableView
from mjtui.core.hand import Hand
from mjtui.core.position import Position, count_dora
from mjtui.core.rules import Rules
from mjtui.core.scoring.payments import base_points, payment
from mjtui.core.scoring.riichi import Score, score_wait
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten.distance import COMPLETE, TENPAI, measure_for
from mjtui.core.tiles import COPIES, PLAIN, Tile, count_kinds, kinds_in, mask_of

_BONUSES = ("dora", "red five", "north", "ura dora")
_RIICHI = ("riichi", "double riichi")


@dataclass(frozen=True, slots=True)
class WaitPrice:
    """What a ron on one wait pays, before honba, sticks and luck."""

    kind: int
    score: Score | None
    """With riichi if the hand is closed. None if it has no yaku."""
    dama: int
    """The points without riichi, or 0 if it then has no yaku."""
    tsumo_yakuman: bool
    """The tile makes a yakuman if it is drawn."""

    def points(self, *, riichi: bool) -> int:
        if riichi:
            return self.score.points if self.score else 0
        return self.dama

    def yaku(self, *, riichi: bool) -> tuple[str, ...]:
        """Their names, dora aside."""
        if not (self.score and self.points(riichi=riichi)):
            return ()
        left_out = _BONUSES if riichi else _BONUSES + _RIICHI
        return tuple(name for name, _ in self.score.yaku if name not in left_out)


class Facts(NamedTuple):
    """The hand of 3n+1 tiles that a move leaves. After a win, `shanten` is COMPLETE."""

    discard: Tile | None
    """The tile that the move throws, or that follows a chi or pon."""
    shanten: int
    accepts: int
    """The mask of kinds that lower shanten, including those that are all gone."""
    live: int
    """Their unseen copies."""
    dora: int
    """Dora, red fives and pulled norths."""
    closed: bool
    riichi: bool
    waits: tuple[WaitPrice, ...] = ()
    furiten: bool = False
    """In tenpai: it cannot ron, now or on a later turn."""

    @property
    def no_ron(self) -> int:
        """The mask of waits that have no yaku by ron."""
        return mask_of(wait.kind for wait in self.waits if not wait.points(riichi=self.riichi))


def moves_with_facts(view: TableView) -> list[tuple[Choice, Facts]]:
    """Each of `open_choices`. Of calls that differ only by a red five, just the one that melds it.

    A chi or pon has the facts of its widest discard.
    """
    choices = _distinct(open_choices(view))
    if not choices:
        return []
    thrown = _discard_facts(view, [choice.tiles[0] for choice in choices if choice.verb == "cut"])
    found = []
    for choice in choices:
        if choice.verb == "cut":
            facts = thrown[choice.tiles[0]]
        elif choice.verb == "riichi":
            facts = thrown[choice.tiles[0]]._replace(riichi=True)
        elif choice.events:
            facts = _call_facts(apply(view, choice.events[0]))
        elif choice in (RON, TSUMO):
            facts = Facts(None, COMPLETE, 0, 0, _dora_held(view), view.hand.is_closed, view.me.riichi)
        elif choice == ABORT:
            facts = min(thrown.values(), key=_slowness)._replace(discard=None)
        else:
            facts = standing_facts(view)
            if view.me.riichi and RON in choices:
                facts = facts._replace(furiten=True)
        found.append((choice, facts))
    return found


def standing_facts(view: TableView) -> Facts:
    """Of the seat's hand of 3n+1 tiles, as it is."""
    hand, me = view.hand, view.me
    missing, accepts = measure_for(hand, view.rules)(count_kinds(hand.concealed))
    live = LiveCounter(view.unseen).count(accepts)
    facts = Facts(None, missing - 1, accepts, live, _dora_held(view), hand.is_closed, me.riichi)
    return _with_waits(view, hand, facts) if facts.shanten == TENPAI else facts


def row_facts(position: Position, row: Acceptance) -> Facts:
    """Of a row of the plain discard table, by the distance that it plays for. The waits are not priced."""
    hand, aimed = position.hand, row.aimed
    left = hand.discard(row.tile) if row.tile else hand
    dora = count_dora(left.tiles, position.dora, position.norths, position.rules)
    return Facts(
        row.tile, aimed.shanten, aimed.mask, aimed.live, dora, hand.is_closed, position.riichi, furiten=row.furiten
    )


def call_key(choice: Choice) -> tuple[object, ...]:
    """The same for two calls that differ only by a red five, and else different for any two choices of a moment."""
    if choice.events and isinstance(call := choice.events[0], Call):
        return call.meld.kind, call.meld.tiles[0].kind
    return choice.verb, choice.tiles


def prices_by_copy(waits: Iterable[WaitPrice], unseen: Sequence[int], *, riichi: bool) -> list[int]:
    """What each live copy of the waits that can win pays; or each of their kinds, if none is left; or just 0."""
    winners = {wait.kind: points for wait in waits if (points := wait.points(riichi=riichi))}
    live = [points for kind, points in winners.items() for _ in range(unseen[kind])]
    return live or list(winners.values()) or [0]


def mean_price(waits: Iterable[WaitPrice], unseen: Sequence[int], *, riichi: bool) -> float:
    return fmean(prices_by_copy(waits, unseen, riichi=riichi))


def _distinct(choices: Sequence[Choice]) -> Sequence[Choice]:
    """A red five is best melded, since there it can never be thrown."""
    if not any(choice.verb in ("chi", "pon") for choice in choices):
        return choices
    best: dict[tuple[object, ...], Choice] = {}
    for choice in choices:
        if call_key(choice) not in best or any(tile.red for tile in choice.tiles):
            best[call_key(choice)] = choice
    return list(best.values())


def _discard_facts(view: TableView, tiles: Sequence[Tile], *, priced: bool = True) -> dict[Tile, Facts]:
    if not tiles:
        return {}
    hand, dora, live = view.hand, view.dora, LiveCounter(view.unseen).count
    counts, measure = count_kinds(hand.concealed), measure_for(hand, view.rules)
    held, closed, riichi, reds_count = _dora_held(view), hand.is_closed, view.me.riichi, view.rules.red_fives
    found = {}
    for tile in tiles:
        counts[tile.kind] -= 1
        missing, accepts = measure(counts)
        counts[tile.kind] += 1
        kept = held - dora.count(tile.kind) - (tile.red and reds_count)
        facts = Facts(tile, missing - 1, accepts, live(accepts), kept, closed, riichi)
        found[tile] = _with_waits(view, hand.discard(tile), facts) if priced and missing == 1 else facts
    return found


def _call_facts(after: TableView) -> Facts:
    if not after.must_discard:
        return standing_facts(after)
    tiles = [tile for tile in dict.fromkeys(after.hand.concealed) if not after.forbidden >> tile.kind & 1]
    widest = min(_discard_facts(after, tiles, priced=False).values(), key=_slowness)
    assert widest.discard
    return _with_waits(after, after.hand.discard(widest.discard), widest) if widest.shanten == TENPAI else widest


def _slowness(facts: Facts) -> tuple[int, int, int]:
    return facts.shanten, -facts.live, -facts.dora


def _dora_held(view: TableView) -> int:
    return count_dora(view.hand.tiles, view.dora, view.me.norths, view.rules)


def _with_waits(view: TableView, hand: Hand, facts: Facts) -> Facts:
    me, winds = view.me, (view.wind_of(view.seat), view.round_wind)
    waits = _wait_prices(hand, facts.accepts, view.rules, view.indicators, winds, me.norths, view.riichi_is_double)
    # What was let go without riichi is forgotten at the next turn.
    gone = me.safe if me.riichi else mask_of(entry.tile.kind for entry in me.pond if entry.tile)
    if facts.discard:
        gone |= 1 << facts.discard.kind
    return facts._replace(waits=waits, furiten=bool(facts.accepts & gone))


@lru_cache(maxsize=512)
def _wait_prices(
    hand: Hand,
    waits: int,
    rules: Rules,
    indicators: tuple[Tile, ...],
    winds: tuple[int, int],
    norths: int,
    double: bool,
) -> tuple[WaitPrice, ...]:
    position = Position(hand, rules, (), indicators, *winds, riichi=hand.is_closed, norths=norths)
    # A wait whose four copies are all in the hand or among the indicators cannot be scored.
    shown = count_kinds(position.visible)
    return tuple(_wait_price(position, kind, double=double) for kind in kinds_in(waits) if shown[kind] < COPIES)


def _wait_price(position: Position, kind: int, *, double: bool) -> WaitPrice:
    ron = tsumo = score_wait(position, WinConditions(PLAIN[kind], double_riichi=double))
    # Only a fourth concealed triplet makes a yakuman of a tsumo alone, and scoring is slow.
    if ron and "sanankou" in dict(ron.yaku):
        tsumo = score_wait(position, WinConditions(PLAIN[kind], tsumo=True, double_riichi=double))
    return WaitPrice(kind, ron, _dama_points(position, ron), bool(tsumo and tsumo.yakuman))


def _dama_points(position: Position, score: Score | None) -> int:
    if score is None:
        return 0
    if score.yakuman or not position.riichi:
        return score.points
    without_riichi = {name: han for name, han in score.yaku if name not in _RIICHI}
    if sum(han for name, han in without_riichi.items() if name not in _BONUSES) < position.rules.minimum_han:
        return 0
    base = base_points(sum(without_riichi.values()), score.fu, position.rules)
    return payment(base, position.rules, dealer=position.seat_wind == 0, tsumo=False).points
