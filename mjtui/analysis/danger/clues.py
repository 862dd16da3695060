"""Why a tile is as safe or as dangerous as it is. Every clue is a plain fact of the table."""

from collections.abc import Iterator, Sequence

from mjtui.analysis.danger.result import Clue, TileClue
from mjtui.analysis.model.shapes import SHAPES, TWO_SIDED
from mjtui.core.game.view import Player, TableView, riichi_index
from mjtui.core.tiles import COPIES, EAST, KINDS, WHITE, count_kinds, mask_of

_EARLY = 5
_SETS = 4
_SIDES = tuple(
    tuple((sum(shape.waits) - kind, *shape.held) for shape in SHAPES if shape.name == TWO_SIDED and kind in shape.waits)
    for kind in range(KINDS)
)
"""For each kind, the two-sided shapes that wait on it: their other wait, and the two tiles held."""


def clues(view: TableView, player: Player, *, cannot_win: Sequence[bool]) -> Iterator[TileClue]:
    """For each kind."""
    safe, held, dora = player.safe, count_kinds(view.hand.concealed), view.dora
    pond = mask_of(entry.tile.kind for entry in player.pond if entry.tile)
    outside, flush = _early_outside(player), _flush_suit(player)
    declared = next((entry.tile.kind for entry in player.pond if entry.riichi and entry.tile), None)
    liable = liable_kinds(player)
    unread = bool(player.pond) and not pond
    for kind in range(KINDS):
        if not view.rules.copies[kind]:
            yield TileClue(kind, Clue.NOT_IN_PLAY)
        elif safe >> kind & 1:
            passed = Clue.PASSED_RIICHI if player.riichi else Clue.JUST_PASSED
            yield TileClue(kind, Clue.IN_POND if pond >> kind & 1 else passed)
        elif len(player.melds) == _SETS and view.unseen[kind] and cannot_win[kind]:
            yield TileClue(kind, Clue.NO_YAKU)
        elif kind in liable and view.unseen[kind]:
            yield TileClue(kind, Clue.YAKUMAN)
        elif kind >= EAST or not view.rules.copies[kind // 9 * 9 + 1]:
            yield TileClue(kind, *_by_copies(view.unseen[kind], held[kind]), dora=kind in dora)
        else:
            clue = _by_sides(kind, safe, view.unseen, declared, early=bool(outside >> kind & 1))
            if len(player.melds) == _SETS:  # a single wait, so suji says nothing
                clue = Clue.SINGLE_WAIT
            elif clue is Clue.NO_SUJI:
                clue = Clue.POND_UNKNOWN if unread else Clue.THEIR_SUIT if kind // 9 == flush else clue
            yield TileClue(kind, clue, dora=kind in dora)


def liable_kinds(player: Player) -> list[int]:
    """The last dragon or wind, where the others are melded. Whoever feeds it pays for the yakuman."""
    melded = {meld.tiles[0].kind for meld in player.melds}
    lacking = (set(group) - melded for group in (range(EAST, WHITE), range(WHITE, KINDS)))
    return [kinds.pop() for kinds in lacking if len(kinds) == 1 and len(player.melds) < _SETS]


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
