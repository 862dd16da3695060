"""Why a tile is as safe or as dangerous as it is. Every clue is a plain fact of the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from mjtui.core.game.view import Player, TableView, riichi_index
from mjtui.core.tiles import COPIES, EAST, KINDS, WHITE, mask_of

_EARLY = 5
_SETS = 4
_SIDES = tuple(
    tuple((kind + 3 * step, kind + step, kind + 2 * step) for step in (-1, 1) if 0 <= kind % 9 + 3 * step < 9)
    for kind in range(EAST)
)
"""For each numbered kind, the two-sided shapes that wait on it: their other wait, and the two tiles held."""


class Clue(Enum):
    """The plain fact of the table that says most about one tile."""

    NOT_IN_PLAY = auto()
    IN_POND = auto()
    PASSED_RIICHI = auto()
    JUST_PASSED = auto()
    ALL_SEEN = auto()
    SOME_HELD = auto()
    SOME_SEEN = auto()
    RIICHI_SUJI = auto()
    DOUBLE_SUJI = auto()
    SUJI = auto()
    NO_CHANCE = auto()
    ONE_CHANCE = auto()
    HALF_SUJI = auto()
    EARLY_OUTSIDE = auto()
    LIVE = auto()
    NO_SUJI = auto()
    POND_UNKNOWN = auto()
    THEIR_SUIT = auto()
    SINGLE_WAIT = auto()
    NO_YAKU = auto()
    YAKUMAN = auto()
    LAST_WIND = auto()


class TileClue(NamedTuple):
    """Why one kind is as safe or as dangerous as it is against one opponent."""

    kind: int
    clue: Clue
    copies: int = 0
    """Those held or seen, for SOME_HELD and SOME_SEEN."""
    dora: bool = False


@dataclass(frozen=True, slots=True)
class Clues:
    """The clue of each kind against one seat. Few are ever shown, so each is found when it is asked for."""

    view: TableView
    seat: int
    cannot_win: tuple[bool, ...]
    """By kind."""

    def __iter__(self) -> Iterator[TileClue]:
        return (self[kind] for kind in range(KINDS))

    def is_liable(self, kind: int) -> bool:
        """Whether the kind may complete the sets of their yakuman."""
        return kind in liable_kinds(self.view.players[self.seat]) and self[kind].clue is Clue.YAKUMAN

    def __getitem__(self, kind: int) -> TileClue:
        view, player = self.view, self.view.players[self.seat]
        pond = [entry.tile.kind for entry in player.pond if entry.tile]
        if not view.rules.copies[kind]:
            return TileClue(kind, Clue.NOT_IN_PLAY)
        if kind in pond:
            return TileClue(kind, Clue.IN_POND)
        if player.passed >> kind & 1:
            return TileClue(kind, Clue.PASSED_RIICHI if player.riichi else Clue.JUST_PASSED)
        if len(player.melds) == _SETS and view.unseen[kind] and self.cannot_win[kind]:
            return TileClue(kind, Clue.NO_YAKU)
        if view.unseen[kind] and kind in liable_kinds(player):
            return TileClue(kind, Clue.YAKUMAN)
        if view.unseen[kind] and len(player.melds) == _SETS and kind in last_wind(player):
            return TileClue(kind, Clue.LAST_WIND)
        dora = kind in view.dora
        if kind >= EAST or not view.rules.copies[kind // 9 * 9 + 1]:
            held = sum(tile.kind == kind for tile in view.hand.concealed)
            return TileClue(kind, *_by_copies(view.unseen[kind], held), dora=dora)
        if len(player.melds) == _SETS:  # a single wait, so suji says nothing
            return TileClue(kind, Clue.SINGLE_WAIT, dora=dora)
        declared = next((entry.tile.kind for entry in player.pond if entry.riichi and entry.tile), None)
        clue = _by_sides(kind, player.safe, view.unseen, declared, early=bool(_early_outside(player) >> kind & 1))
        if clue is Clue.NO_SUJI and player.pond and not pond:
            clue = Clue.POND_UNKNOWN
        elif clue is Clue.NO_SUJI and kind // 9 == _flush_suit(player):
            clue = Clue.THEIR_SUIT
        return TileClue(kind, clue, dora=dora)


def liable_kinds(player: Player) -> list[int]:
    """The last dragon or wind, where the others are melded. Whoever feeds it pays for the yakuman."""
    return [*last_wind(player), *_last_of(range(WHITE, KINDS), player)] if 1 < len(player.melds) < _SETS else []


def last_wind(player: Player) -> list[int]:
    """Where the other three are melded. It makes a yakuman even as their pair."""
    return _last_of(range(EAST, WHITE), player)


def _last_of(group: range, player: Player) -> list[int]:
    lacking = set(group).difference(meld.tiles[0].kind for meld in player.melds)
    return [*lacking] if len(lacking) == 1 else []


def _by_copies(unseen: int, held: int) -> tuple[Clue, int]:
    """For a tile that no run can use. Copies on the table are seen, apart from those in the own hand."""
    out = COPIES - unseen - held
    if not unseen:
        return Clue.ALL_SEEN, 0
    if held > 1 and not out:
        return Clue.SOME_HELD, held
    return Clue.SOME_SEEN if out else Clue.LIVE, out


def _by_sides(kind: int, safe: int, unseen: tuple[int, ...], declared: int | None, *, early: bool) -> Clue:
    sides = _SIDES[kind]
    # The copies left of the scarcer tile, for each two-sided wait that would not be furiten.
    chances = [min(unseen[low], unseen[high]) for other, low, high in sides if not safe >> other & 1]
    if not chances:
        if any(other == declared for other, _, _ in sides):
            return Clue.RIICHI_SUJI
        return Clue.DOUBLE_SUJI if len(sides) == 2 else Clue.SUJI
    if max(chances) <= 1:
        return Clue.ONE_CHANCE if max(chances) else Clue.NO_CHANCE
    if len(chances) < len(sides):
        return Clue.HALF_SUJI
    return Clue.EARLY_OUTSIDE if early else Clue.NO_SUJI


def _early_outside(player: Player) -> int:
    """The ones, twos, eights and nines that lie beyond a tile thrown in the first turns, well before any riichi."""
    declared = riichi_index(player.pond)
    mask = 0
    for entry in player.pond[: max(min(_EARLY, declared - 2), 0)]:
        if entry.tile and entry.tile.kind < EAST:
            one, rank = entry.tile.kind // 9 * 9, entry.tile.kind % 9
            beyond = [low for low in (0, 1) if 0 < rank - low <= 2] + [high for high in (7, 8) if 0 < high - rank <= 2]
            mask |= mask_of(one + other for other in beyond)
    return mask


def _flush_suit(player: Player) -> int | None:
    suits = {meld.tiles[0].kind // 9 for meld in player.melds if meld.tiles[0].kind < EAST}
    return suits.pop() if len(suits) == 1 and len(player.melds) > 1 else None
