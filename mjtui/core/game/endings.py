"""How a round ends and who pays what: wins, liability, aborts and draws."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from mjtui.core.game.apply import MAX_KANS
from mjtui.core.game.events import Discard, NoWin, NoWinReason, Win
from mjtui.core.game.moves import Winning
from mjtui.core.game.settlement import Standings, standings_of, summed
from mjtui.core.game.view import TableView
from mjtui.core.hand import Meld, MeldKind, target_of
from mjtui.core.scoring.payments import MANGAN, STICK, YAKUMAN, noten_deltas, payment, win_deltas
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import EAST, ORPHANS, PLAIN, WHITE


@dataclass(frozen=True, slots=True)
class Claim:
    """A win to be paid, in base points. `payer` is the winner on a tsumo."""

    seat: int
    payer: int
    base: int
    in_riichi: bool = False
    liable: int = 0
    """Pao: the seat that fed a yakuman's last set. It answers for `liable_base`."""
    liable_base: int = 0


def paid_wins(standings: Standings, claims: Sequence[Claim]) -> list[Win | NoWin]:
    """The results when these seats win on one tile. The nearest in turn takes the sticks."""
    rules, each = standings.rules, standings.rules.honba_to_each_winner
    if len(claims) == 3 and rules.triple_ron_aborts:
        return [NoWin(NoWinReason.TRIPLE_RON, (0,) * rules.players)]
    claims = sorted(claims, key=lambda one: (one.seat - one.payer) % rules.players)[: 3 if rules.multiple_ron else 1]
    own_sticks = [int(each and claim.in_riichi) for claim in claims[1:]]
    wins: list[Win | NoWin] = []
    for claim, sticks in zip(claims, (standings.sticks - sum(own_sticks), *own_sticks), strict=True):
        taken = [sticks * STICK * (seat == claim.seat) for seat in standings.seats]
        deltas = summed(_payments(standings, claim, standings.honba if each or not wins else 0), taken)
        points = _paid(standings, claim.seat, claim.payer, claim.base)[claim.seat]
        wins.append(Win(claim.seat, claim.payer, deltas, points=points))
    return wins


def claim_of(view: TableView, won: Winning) -> Claim:
    rules, melds = view.rules, view.hand.melds
    claim = Claim(view.seat, won.payer, won.score.base, view.me.riichi)
    sets: dict[str, tuple[int, list[Meld]]] = {
        "daisangen": (3, [meld for meld in melds if meld.tiles[0].kind >= WHITE]),
        "daisuushii": (4, [meld for meld in melds if EAST <= meld.tiles[0].kind < WHITE]),
        "suukantsu": (4, [meld for meld in melds if meld.is_kan and rules.pao_four_kans]),
    }
    for name, (count, laid) in sets.items():
        if len(laid) == count and laid[-1].is_open and (name != "suukantsu" or laid[-1].kind is MeldKind.OPEN_KAN):
            feeder = target_of(view.seat, laid[-1].source, rules.players)
            own_base = min(YAKUMAN * dict(won.score.yaku).get(name, 1), claim.base)
            return replace(claim, liable=feeder, liable_base=claim.base if rules.pao_covers_all else own_base)
    return claim


def abortion(view: TableView) -> NoWinReason | None:
    """Why the round is void, once nobody has won on the latest discard."""
    players = view.players
    if not (view.rules.abortive_draws and isinstance(view.last, Discard)):
        return None
    kans = [sum(meld.is_kan for meld in player.melds) for player in players]
    if sum(kans) == MAX_KANS > max(kans):
        return NoWinReason.FOUR_KANS
    if sum(player.riichi for player in players) == 4:
        return NoWinReason.FOUR_RIICHI
    thrown = [entry.tile for player in players for entry in player.pond]
    if len(players) == 4 and view.uninterrupted and any(thrown == [wind] * 4 for wind in PLAIN[EAST:WHITE]):
        return NoWinReason.FOUR_WINDS
    return None


def exhaustion(views: Sequence[TableView]) -> NoWin:
    """The wall has run out. `views` holds each seat's own."""
    nagashi = [
        view.seat
        for view in views
        if view.rules.nagashi_mangan
        and all(one.tile and one.tile.kind in ORPHANS and not one.called for one in view.me.pond)
    ]
    return paid_draw(standings_of(views[0]), tuple(bool(waits(view.hand, view.rules)) for view in views), nagashi)


def paid_draw(standings: Standings, tenpai: tuple[bool, ...], nagashi: Sequence[int] = ()) -> NoWin:
    if nagashi:
        deltas = summed(*(_paid(standings, seat, seat, MANGAN) for seat in nagashi))
        return NoWin(NoWinReason.NAGASHI_MANGAN, deltas, tenpai)
    return NoWin(NoWinReason.EXHAUSTED, noten_deltas(tenpai, standings.rules), tenpai)


def _payments(standings: Standings, claim: Claim, honba: int) -> tuple[int, ...]:
    paid, fed = partial(_paid, standings, claim.seat), claim.liable_base
    if not fed:
        return paid(claim.payer, claim.base, honba)
    rest = paid(claim.payer, claim.base - fed)
    if claim.payer == claim.seat:
        return summed(rest, paid(claim.liable, fed, honba))
    on_feeder = honba * standings.rules.pao_pays_honba
    return summed(rest, paid(claim.liable, fed // 2, on_feeder), paid(claim.payer, fed // 2, honba - on_feeder))


def _paid(standings: Standings, winner: int, payer: int, base: int, honba: int = 0) -> tuple[int, ...]:
    paid = payment(base, standings.rules, dealer=winner == standings.dealer, tsumo=payer == winner)
    return win_deltas(paid, standings.rules, winner=winner, payer=payer, dealer=standings.dealer, honba=honba)
