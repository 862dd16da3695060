"""From han and fu to who pays what."""

from dataclasses import dataclass

from mjtui.core.rules import Rules

MANGAN, YAKUMAN = 2000, 8000
STICK = 1000

_LIMITS = ((11, 6000), (8, 4000), (6, 3000), (5, MANGAN))
_LIMIT_NAMES = {MANGAN: "mangan", 3000: "haneman", 4000: "baiman", 6000: "sanbaiman", YAKUMAN: "yakuman"}
_KIRIAGE_FROM = 1920


@dataclass(frozen=True, slots=True)
class Payment:
    """What a hand costs each payer, before honba and sticks. A dealer's tsumo has no `from_dealer`."""

    points: int
    """The winner's take."""
    ron: int = 0
    from_dealer: int = 0
    from_each: int = 0
    """What each non-dealer pays on a tsumo."""

    def __str__(self) -> str:
        if self.ron:
            return f"{self.ron:,}"
        return f"{self.from_each}/{self.from_dealer}" if self.from_dealer else f"{self.from_each} all"


def base_points(han: int, fu: int, rules: Rules) -> int:
    """The unit that every payment is a multiple of."""
    if han >= 13 and rules.counted_yakuman:
        return YAKUMAN
    for least_han, base in _LIMITS:
        if han >= least_han:
            return base
    base = fu << (han + 2)
    return MANGAN if base >= (_KIRIAGE_FROM if rules.kiriage else MANGAN) else base


def limit_name(base: int) -> str | None:
    if base > YAKUMAN:
        return f"{base // YAKUMAN}x yakuman"
    return _LIMIT_NAMES.get(base)


def payment(base: int, rules: Rules, *, dealer: bool, tsumo: bool) -> Payment:
    """With three players, the absent fourth's share of a tsumo is lost or, without `tsumo_loss`, split.

    >>> from mjtui.core.rules import TENHOU
    >>> print(payment(base_points(3, 30, TENHOU), TENHOU, dealer=False, tsumo=True))
    1000/2000
    """
    if not tsumo:
        ron = _round_up(base * (6 if dealer else 4))
        return Payment(ron, ron=ron)
    single, double = _round_up(base), _round_up(2 * base)
    if rules.players == 3 and not rules.tsumo_loss:
        half = _round_up((double if dealer else single) // 2)
        single, double = single + half, double + half
    if dealer:
        return Payment(double * (rules.players - 1), from_each=double)
    return Payment(double + single * (rules.players - 2), from_dealer=double, from_each=single)


def win_deltas(
    paid: Payment, rules: Rules, *, winner: int, payer: int, dealer: int, honba: int = 0, sticks: int = 0
) -> tuple[int, ...]:
    """Each seat's change of score. `payer` is the winner on a tsumo."""
    bonus = honba * rules.honba_points
    deltas = [0] * rules.players
    if payer != winner:
        deltas[payer] = -paid.ron - bonus
    else:
        for seat in set(range(rules.players)) - {winner}:
            deltas[seat] = -(paid.from_dealer if seat == dealer else paid.from_each) - bonus // (rules.players - 1)
    deltas[winner] = sticks * STICK - sum(deltas)
    return tuple(deltas)


def noten_deltas(tenpai: tuple[bool, ...], rules: Rules) -> tuple[int, ...]:
    """Each seat's change of score when the wall runs out."""
    ready = sum(tenpai)
    if ready in (0, len(tenpai)):
        return (0,) * len(tenpai)
    gain, loss = rules.noten_pool // ready, rules.noten_pool // (len(tenpai) - ready)
    return tuple(gain if is_ready else -loss for is_ready in tenpai)


def _round_up(points: int) -> int:
    return -(-points // 100) * 100
