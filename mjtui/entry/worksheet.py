"""The Hand screen's state: a hand as it is being typed, and its surroundings."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from mjtui.core.errors import HandError, MjtuiError, NotationError
from mjtui.core.hand import LEFT, Hand, Meld, MeldKind, check_copies, format_tiles, without
from mjtui.core.notation import Scan, fold, hand_of, in_common_notation, may_go_on, scan, scan_before_fault
from mjtui.core.position import LAST_TURN, USUAL_TURN, Position, check_in_set
from mjtui.core.rules import TENHOU, Rules
from mjtui.core.scoring.win import WinConditions
from mjtui.core.shanten.distance import TENPAI, shanten
from mjtui.core.shanten.readings import run
from mjtui.core.shanten.shapes import RUN_STARTS
from mjtui.core.tiles import NORTH, PLAIN, Tile, kinds_in, mask_of

if TYPE_CHECKING:  # the first frame does not need the table
    from mjtui.core.game.view import TableView

TILE_LISTS = {"dora": "indicators", "seen": "seen", "discards": "discards", "ura": "ura"}
"""The fields that hold tiles, by what the player calls them."""


@dataclass(frozen=True)
class Worksheet:
    """Any text is allowed: a half-typed hand has no `position`, and an impossible one has a `problem`."""

    text: str = ""
    rules: Rules = TENHOU
    seen: tuple[Tile, ...] = ()
    discards: tuple[Tile, ...] = ()
    indicators: tuple[Tile, ...] = ()
    ura: tuple[Tile, ...] = ()
    claimed: int | None = None
    void: int | None = None
    seat_wind: int = 1
    round_wind: int = 0
    dealer: int = 0
    """Which deal of the round wind this is, from 0."""
    turn: int = USUAL_TURN
    thrown: bool = False
    """`turn`'s discard is made, so the next draw starts a new turn."""
    just_called: bool = False
    """The last step was the chi or pon of the last meld."""
    riichi: bool = False
    flags: frozenset[str] = frozenset()
    """The switches of WinConditions that are on."""
    norths: int = 0
    honba: int = 0
    sticks: int = 0
    flowers: int = 0
    was_whole: bool = False
    """The text has spelt a whole hand, so the settings belong to that hand and not to the next."""

    @property
    def typed(self) -> Scan:
        """The tiles spelt so far; with a fault in the text, those before it."""
        return self._reading[0]

    @property
    def position(self) -> Position | None:
        return self._reading[1]

    @property
    def problem(self) -> MjtuiError | None:
        return self._reading[2]

    @property
    def lacking(self) -> int:
        """Tiles still to type before the hand has 13."""
        return max(13 - len(self.typed.tiles) - 3 * max(self.claimed or 0, len(self.typed.melds)), 0)

    @property
    def shown_turn(self) -> int:
        return min(self.turn + (self.thrown and len(self.typed.tiles) % 3 == 2), LAST_TURN)

    @property
    def win(self) -> WinConditions:
        """The conditions as set, on the tile typed last. After a discard that tile is a draw, and so a tsumo."""
        tile = self.typed.tiles[-1] if self.typed.tiles else PLAIN[0]
        return WinConditions(
            tile, ura=self.ura, **dict.fromkeys(self.flags | ({"tsumo"} if self.thrown else set()), True)
        )

    @cached_property
    def _reading(self) -> tuple[Scan, Position | None, MjtuiError | None]:
        try:
            found = self._scan()
        except NotationError as error:
            return scan_before_fault(self.text, self.rules), None, error
        try:
            return found, self._position(found), None
        except MjtuiError as error:
            return found, None, error

    def _scan(self) -> Scan:
        """A fifteenth tile is typed to throw it, so a letter that may start another tile waits for the next key."""
        if may_go_on(self.text, self.rules) and (before := scan(self.text[:-1], self.rules)).size == 14:
            cause = f"{self.text[-1]} may be the start of another tile: add a space to throw the honour"
            return replace(before, unfinished=NotationError(cause, len(self.text) - 1))
        return scan(self.text, self.rules)

    def _position(self, found: Scan) -> Position | None:
        others = self.seen + self.discards + self.indicators + self.ura + (PLAIN[NORTH],) * self.norths
        check_copies((*(tile for tile, _ in found.placed), *others), two_red_pins=self.rules.two_red_pins)
        check_in_set((tile for tile, _ in found.placed), self.rules)
        count, sets = len(found.tiles), max(self.claimed or 0, len(found.melds))
        short = count + 3 * sets < 13
        if short and (count % 3 == 0 or found.melds or self.claimed is not None):
            return None
        hand = hand_of(found, None if self.claimed is None else sets)
        is_first_discard = self.turn == 1 and hand.must_discard and not (sets or self.norths or self.discards)
        return Position(
            hand,
            self.rules,
            self.seen + self.discards,
            self.indicators,
            self.seat_wind,
            self.round_wind,
            min(self.turn + (self.thrown and hand.must_discard), LAST_TURN),
            riichi=self.riichi and not short,
            norths=self.norths,
            honba=self.honba,
            sticks=self.sticks,
            passed=mask_of(tile.kind for tile in self.discards),
            void=self.void,
            flowers=self.flowers,
            dealer=self.dealer,
            just_called=self.just_called and hand.must_discard and bool(hand.melds),
            double_riichi="double_riichi" in self.flags or (is_first_discard and not self.thrown),
        )

    def retyped(self, text: str) -> "Worksheet":
        """With an edited text. Deleting all of a hand starts a new one."""
        was_whole = self.was_whole or not self.lacking or bool(self.discards)
        if was_whole and not text.strip():
            return self.cleared()
        return replace(self, text=text, was_whole=was_whole, just_called=False)

    def replaced(self, text: str) -> "Worksheet":
        """With another hand. Only settings made before any hand was there are kept for it."""
        return self.retyped("").retyped(text)

    def without_unfinished(self) -> "Worksheet":
        return replace(self, text=self.text[: self.typed.unfinished.position]) if self.typed.unfinished else self

    def discard_typed(self, text: str) -> Tile | None:
        """The tile that `text` adds to a hand that must discard, if the hand holds it: typing it throws it."""
        whole = self.without_unfinished().text
        added = scan_before_fault(text[len(whole) :], self.rules).tiles if text.startswith(whole) else []
        if len(added) != 1 or may_go_on(text[len(whole) :], self.rules):
            return None
        if self.lacking or not (self.position and self.position.hand.must_discard):
            return None
        tile = added[0] if added[0].red else self.position.hand.held(added[0].kind)
        return tile if tile in self.typed.tiles else None

    def cleared(self) -> "Worksheet":
        """A new hand at the same table."""
        return Worksheet(rules=self.rules, seat_wind=self.seat_wind, round_wind=self.round_wind, dealer=self.dealer)

    def under(self, rules: Rules) -> "Worksheet":
        """With other rules, less the settings that those have no place for."""
        last = rules.players - 1
        sheet = replace(
            self,
            rules=rules,
            void=self.void if rules.void_suit else None,
            norths=self.norths if rules.players == 3 else 0,
            flowers=self.flowers if rules.minimum_fan else 0,
            seat_wind=min(self.seat_wind, last),
            dealer=min(self.dealer, last),
        )
        if rules.scored:
            return replace(sheet, text=self._common_text(), flags=self.flags - {"last_copy"})
        seen, discards = (
            tuple(PLAIN[tile.kind] for tile in tiles) for tiles in (self.seen + self.indicators, self.discards)
        )
        flags = self.flags - {"double_riichi", "ippatsu", "first_turn"}
        return replace(
            sheet, seen=seen, discards=discards, indicators=(), ura=(), riichi=False, flags=flags, honba=0, sticks=0
        )

    def _common_text(self) -> str:
        """The text, without any spelling that only Chinese rules read."""
        if isinstance(self.problem, NotationError):
            return self.text
        common = in_common_notation(self.text, self.rules)
        return self.text if common == fold(self.text) else common

    def with_plain_fives(self) -> "Worksheet":
        """For a change to rules that refuse red ones."""
        red = {at for tile, at in self.typed.placed if tile.red}
        return replace(
            self, text="".join("5" if at in red and char in "0０" else char for at, char in enumerate(self.text))
        )

    def throw(self, tile: Tile) -> "Worksheet":
        hand = self.whole_hand()
        if not hand.must_discard:
            raise HandError("add your draw first")
        left = hand.discard(tile)
        discards, turn = (*self.discards, tile), self.shown_turn
        after = replace(self, text=str(left), discards=discards, turn=turn, thrown=True, just_called=False)
        if self.riichi and shanten(left, self.rules) != TENPAI:
            return replace(after, riichi=False, ura=(), flags=self.flags - {"double_riichi", "ippatsu"})
        return after

    def whole_hand(self) -> Hand:
        """The hand, or else an error that says why there is none."""
        if fault := self.problem or self.typed.unfinished:
            raise fault
        return self.position.hand if self.position else hand_of(self.typed, self.claimed)

    def with_tile(self, tile: Tile) -> "Worksheet":
        return self._spelling([*self.typed.tiles, tile], self.typed.melds)

    def without_tile(self, tile: Tile) -> "Worksheet":
        """Without the copy typed last or, if none is concealed, without a meld that holds it."""
        tiles, melds = self.typed.tiles, self.typed.melds
        if tile not in tiles and (holding := [meld for meld in melds if tile in meld.tiles]):
            index = melds.index(holding[-1])
            return self._spelling(tiles, melds[:index] + melds[index + 1 :])
        return self._spelling(without(tiles[::-1], [tile])[::-1], melds)

    def with_chi(self, tiles: tuple[Tile, ...]) -> "Worksheet":
        """The first of the three tiles is the called one."""
        return self._with_meld(Meld(MeldKind.CHI, tiles, tiles[0] if tiles else None, LEFT))

    def chis_on(self, called: Tile) -> list[tuple[Tile, ...]]:
        """The runs that a chi of this tile could make, the called tile first."""
        found, held = [], {tile.kind: tile for tile in sorted(self.typed.tiles)}
        for low in kinds_in(RUN_STARTS):
            own = [held.get(kind, PLAIN[kind]) for kind in run(low) if kind != called.kind]
            if len(own) == 2 and (self.lacking >= 2 or all(tile.kind in held for tile in own)):
                found.append((called, *own))
        if not found:
            raise HandError(f"the hand has no two tiles that make a run with {called.label}")
        return found

    def with_pon(self, tile: Tile) -> "Worksheet":
        return self._with_meld(Meld(MeldKind.PON, (tile, *self._alike(tile, 2)), tile, LEFT))

    def with_kan(self, tile: Tile) -> "Worksheet":
        """Added to a pon if there is one, open if exactly three are held, and otherwise closed."""
        tiles, melds = self.typed.tiles, self.typed.melds
        held = [own for own in tiles if own.kind == tile.kind]
        for pon in melds:
            if pon.kind is MeldKind.PON and pon.tiles[0].kind == tile.kind:
                kan = Meld(MeldKind.ADDED_KAN, (*pon.tiles, *(held or [tile])), pon.called, pon.source)
                return self._spelling(without(tiles, held), [kan if meld is pon else meld for meld in melds])
        if len(held) == 3:
            return self._with_meld(Meld(MeldKind.OPEN_KAN, (tile, *held), tile, LEFT))
        return self._with_meld(Meld(MeldKind.CLOSED_KAN, tuple(held or (tile, *[PLAIN[tile.kind]] * 3))))

    def _alike(self, tile: Tile, count: int) -> tuple[Tile, ...]:
        held = sorted(own for own in self.typed.tiles if own.kind == tile.kind)
        return tuple(held[:count] if len(held) >= count else [PLAIN[tile.kind]] * count)

    def _with_meld(self, meld: Meld) -> "Worksheet":
        """A whole hand gives up its own tiles for the meld; a hand still being entered just gains it."""
        tiles = self.typed.tiles
        try:
            left = without(tiles, meld.own_tiles)
        except HandError:
            if self.lacking < 2:
                raise
            left = tuple(tiles)
        after = self._spelling(left, [*self.typed.melds, meld])
        return replace(after, just_called=not (self.lacking or meld.is_kan))

    def _spelling(self, tiles: Iterable[Tile], melds: Iterable[Meld]) -> "Worksheet":
        """The text rewritten to spell these tiles, the last one staying last."""
        if isinstance(self.problem, NotationError) and len(self.typed.placed) < 15:
            raise self.problem  # rewriting would drop whatever follows the fault
        order = list(tiles)
        text = format_tiles([*sorted(order[:-1]), *order[-1:]]) + "".join(map(str, melds))
        return self.retyped(text)


def worksheet_at(view: "TableView") -> Worksheet:
    """A seat's hand, to go on working with."""
    position, hand = view.position(), view.hand
    discards = [entry.tile for entry in view.me.pond if entry.tile]
    text = f"{hand.discard(hand.drawn)}{hand.drawn}" if hand.drawn else str(hand)
    seen, own = list(position.seen), []
    for tile in discards:
        if tile in seen:
            seen.remove(tile)
            own.append(tile)
    return Worksheet(
        text,
        position.rules,
        tuple(seen),
        tuple(own),
        position.indicators,
        void=position.void,
        seat_wind=position.seat_wind,
        round_wind=position.round_wind,
        dealer=position.dealer,
        turn=max(LAST_TURN - view.draws_left, 1),  # so that the search counts the same draws
        thrown=bool(discards) and not hand.must_discard,
        just_called=position.just_called,
        riichi=position.riichi,
        flags=frozenset(["double_riichi"] if position.riichi and position.double_riichi else []),
        norths=position.norths,
        honba=position.honba,
        sticks=position.sticks,
    )
