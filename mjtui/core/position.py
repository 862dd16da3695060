"""A hand in its surroundings: what every analysis starts from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mjtui.core.errors import HandError
from mjtui.core.hand import Hand, MeldKind, check_copies
from mjtui.core.rules import TENHOU, Rules
from mjtui.core.tiles import FIVES, NORTH, PLAIN, SUITS, WIND_NAMES, Tile, count_kinds, dora_after

LAST_TURN = 18
USUAL_TURN = 6
"""The turn that advice assumes where none is given. The first has yaku and an abort of its own."""
MAX_INDICATORS = 5
MAX_FLOWERS = 8
MAX_COUNTERS = 99  # honba or sticks


def check_indicators(indicators: tuple[Tile, ...]) -> None:
    if len(indicators) > MAX_INDICATORS:
        raise HandError(f"{len(indicators)} indicators: five at most")


def check_in_set(tiles: Iterable[Tile], rules: Rules) -> None:
    """A red five passes under any Japanese rules, where it may be a plain one."""
    for tile in tiles:
        if not rules.copies[tile.kind]:
            raise HandError(f"{rules.title} rules have no {PLAIN[tile.kind].label}")
        if tile.red and not rules.scored:
            raise HandError(f"{rules.title} rules have no red fives: type 5")


def count_dora(tiles: Iterable[Tile], dora: Sequence[int], norths: int, rules: Rules) -> int:
    """With red fives and pulled norths."""
    in_hand = sum(dora.count(tile.kind) + (tile.red and rules.red_fives) for tile in tiles)
    return in_hand + norths * (1 + dora.count(NORTH))


@dataclass(frozen=True, slots=True)
class Position:
    """Winds run from 0 for East. The dealer sits East."""

    hand: Hand
    rules: Rules = TENHOU
    seen: tuple[Tile, ...] = ()
    """Every visible tile but the hand, its melds, its pulled norths and the indicators."""
    indicators: tuple[Tile, ...] = ()
    seat_wind: int = 1
    round_wind: int = 0
    turn: int = 1
    """The turn of the discard about to be made or, with 3n+1 tiles, just made."""
    draws_left: int | None = None
    """Own draws still in the live wall, when the table is known."""
    riichi: bool = False
    norths: int = 0
    honba: int = 0
    sticks: int = 0
    passed: int = 0
    """The kinds, as a mask, that make a wait furiten."""
    void: int | None = None
    """The declared suit in Sichuan rules."""
    flowers: int = 0
    """Flowers and seasons set aside, under Chinese Official rules."""
    dealer: int = 0
    """Which deal of the round wind this is, from 0."""
    just_called: bool = False
    """The discard to be made follows the chi or pon of the last meld, and not a draw."""
    double_riichi: bool = False
    """The riichi, or one made with the discard that is due, is a double one."""
    unseen: tuple[int, ...] = field(init=False, compare=False, repr=False)
    """Copies of each kind that the player cannot see."""

    def __post_init__(self) -> None:
        visible = self.visible
        check_copies(visible, two_red_pins=self.rules.two_red_pins)
        unseen = tuple(copies - shown for copies, shown in zip(self.rules.copies, count_kinds(visible), strict=True))
        if min(unseen) < 0 or not self.rules.scored:
            check_in_set(visible, self.rules)
        object.__setattr__(self, "unseen", unseen)
        self._check_rules()

    def _check_rules(self) -> None:
        rules = self.rules
        if not rules.scored:
            self._check_nothing_is_japanese()
        if self.flowers and not rules.minimum_fan:
            raise HandError(f"{rules.title} rules count no flowers")
        if not rules.chi and any(meld.kind is MeldKind.CHI for meld in self.hand.melds):
            raise HandError(f"{rules.title} rules have no {'chi' if rules.scored else 'chow'}")
        if self.norths and rules.players != 3:
            raise HandError("norths are pulled only with three players")
        if self.seat_wind >= rules.players:
            raise HandError(f"three players have no {WIND_NAMES[self.seat_wind]} seat")
        check_indicators(self.indicators)
        if self.riichi and not self.hand.is_closed:
            raise HandError("riichi needs a closed hand")
        if self.void is not None and not rules.void_suit:
            raise HandError(f"{rules.title} rules have no void suit")
        melded_suits = {meld.tiles[0].kind // 9 for meld in self.hand.melds}
        if self.void in melded_suits:
            raise HandError(f"a meld is in the void suit, {SUITS[self.void]}")
        if rules.void_suit and len(melded_suits) == 3:
            raise HandError("melds in all three suits leave no suit to be void")

    def _check_nothing_is_japanese(self) -> None:
        foreign = {
            "dora": self.indicators,
            "riichi": self.riichi,
            "honba": self.honba,
            "riichi sticks": self.sticks,
        }
        if given := [name for name, value in foreign.items() if value]:
            raise HandError(f"{self.rules.title} rules have no {given[0]}: that is for riichi rules only")

    @property
    def can_score(self) -> bool:
        """The rules count han or fan, and every meld is written out."""
        return (self.rules.scored or bool(self.rules.minimum_fan)) and not self.hand.unnamed_sets

    @property
    def visible(self) -> tuple[Tile, ...]:
        return self.hand.tiles + self.seen + self.indicators + (PLAIN[NORTH],) * self.norths

    @property
    def unseen_reds(self) -> tuple[int, ...]:
        """The kinds whose red five may still be drawn."""
        shown = {tile.kind for tile in self.visible if tile.red}
        return tuple(kind for kind in FIVES if self.rules.red_fives and self.unseen[kind] and kind not in shown)

    @property
    def dora(self) -> tuple[int, ...]:
        """The kind that each indicator points to."""
        return tuple(dora_after(indicator.kind, self.rules.players) for indicator in self.indicators)
