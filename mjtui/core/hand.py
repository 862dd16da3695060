"""Melds and hands. Neither can be constructed in an impossible form."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from mjtui.core.errors import HandError
from mjtui.core.tiles import COPIES, EAST, FIVES, KINDS, PLAIN, SUITS, Tile, labels

RIGHT, ACROSS, LEFT = 1, 2, 3


class MeldKind(Enum):
    CHI = "chi"
    PON = "pon"
    OPEN_KAN = "open kan"
    CLOSED_KAN = "closed kan"
    ADDED_KAN = "added kan"


@dataclass(frozen=True, slots=True)
class Meld:
    """A set laid on the table. `source` is RIGHT, ACROSS or LEFT; a closed kan has none and no `called`."""

    kind: MeldKind
    tiles: tuple[Tile, ...]
    called: Tile | None = None
    source: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", tuple(sorted(self.tiles)))
        kinds = [tile.kind for tile in self.tiles]
        first = kinds[0] if kinds else EAST
        if self.kind is MeldKind.CHI:
            shaped = first < EAST and first % 9 < 7 and kinds == [first, first + 1, first + 2]
        else:
            shaped = kinds == [first] * (4 if self.is_kan else 3)
        if not shaped:
            raise HandError(f"{labels(self.tiles)} is no {self.kind.value}")
        if self.is_open and (self.called not in self.tiles or self.source not in (RIGHT, ACROSS, LEFT)):
            raise HandError(f"the {self.kind.value} of {labels(self.tiles)} lacks its called tile or source")

    @property
    def is_kan(self) -> bool:
        return self.kind not in (MeldKind.CHI, MeldKind.PON)

    @property
    def is_open(self) -> bool:
        return self.kind is not MeldKind.CLOSED_KAN

    @property
    def own_tiles(self) -> tuple[Tile, ...]:
        """The tiles that were not called."""
        return self.tiles if self.called is None else without(self.tiles, [self.called])

    def __str__(self) -> str:
        if self.kind is MeldKind.CHI:
            return f"({format_tiles(self.tiles)}{self.tiles.index(self.called)})"
        letter = {MeldKind.PON: "p", MeldKind.ADDED_KAN: "s"}.get(self.kind, "k")
        return f"({letter}{self.tiles[0]}{self.source or ''}{'r' if self.called and self.called.red else ''})"


@dataclass(frozen=True, slots=True)
class Hand:
    """3n+1 or 3n+2 concealed tiles, sorted, with `drawn` among them. A short hand implies its missing sets."""

    concealed: tuple[Tile, ...]
    melds: tuple[Meld, ...] = ()
    drawn: Tile | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "concealed", tuple(sorted(self.concealed)))
        size = len(self.concealed) + 3 * len(self.melds)
        if size % 3 == 0 or size > 14:
            raise HandError(f"{size} tiles: a hand has 13 or 14, less three for each claimed set")
        if self.drawn is not None and self.drawn not in self.concealed:
            raise HandError(f"the drawn {self.drawn.label} is not in the hand")
        check_copies(self.tiles, two_red_pins=True)  # a hand knows no rules: its Position does

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """Concealed and melded tiles."""
        return self.concealed + tuple(tile for meld in self.melds for tile in meld.tiles)

    @property
    def must_discard(self) -> bool:
        return len(self.concealed) % 3 == 2

    @property
    def unnamed_sets(self) -> int:
        """Claimed sets whose tiles were not given."""
        return 4 - len(self.concealed) // 3 - len(self.melds)

    @property
    def is_closed(self) -> bool:
        return not self.unnamed_sets and not any(meld.is_open for meld in self.melds)

    @property
    def before_draw(self) -> "Hand":
        """Without the drawn tile, if one is known."""
        return self.discard(self.drawn) if self.drawn else self

    def draw(self, tile: Tile) -> "Hand":
        return Hand((*self.concealed, tile), self.melds, tile)

    def discard(self, tile: Tile) -> "Hand":
        return Hand(without(self.concealed, [tile]), self.melds)

    def held(self, kind: int) -> Tile:
        """The tile of that kind to part with: a plain five before the red one."""
        return PLAIN[kind] if PLAIN[kind] in self.concealed else Tile(kind, red=True)

    def __str__(self) -> str:
        return format_tiles(self.concealed) + "".join(map(str, self.melds))


def without(tiles: Iterable[Tile], spent: Iterable[Tile]) -> tuple[Tile, ...]:
    """`tiles` less one copy of each spent tile."""
    left = list(tiles)
    for tile in spent:
        try:
            left.remove(tile)
        except ValueError:
            raise HandError(f"there is no {tile.label} in the hand") from None
    return tuple(left)


def surplus_tile(tiles: Iterable[Tile], *, two_red_pins: bool = False) -> tuple[int, str] | None:
    """The index of the first tile that no set could supply, and why."""
    counts, reds = [0] * KINDS, set()
    for index, tile in enumerate(tiles):
        counts[tile.kind] += 1
        if counts[tile.kind] > COPIES:
            return index, f"a fifth {PLAIN[tile.kind].label}: only four exist"
        if tile.red and not (two_red_pins and tile.kind == FIVES[1]):
            if tile.kind in reds:
                return index, f"a second {tile}: each suit has one red five"
            reds.add(tile.kind)
    return None


def check_copies(tiles: Iterable[Tile], *, two_red_pins: bool = False) -> None:
    if surplus := surplus_tile(tiles, two_red_pins=two_red_pins):
        raise HandError(surplus[1])


def format_tiles(tiles: Iterable[Tile]) -> str:
    """Tiles in mpsz, in the order given.

    >>> format_tiles([Tile(0), Tile(4, red=True), Tile(33)])
    '10m7z'
    """
    text = ""
    for tile in tiles:
        text = text.removesuffix(SUITS[tile.kind // 9]) + str(tile)
    return text


def source_of(caller: int, target: int, players: int) -> int:
    """Where `target` sits as seen by `caller`. With three players nobody sits across. The caller itself is 0."""
    steps = (target - caller) % players
    return LEFT if steps == players - 1 else steps


def target_of(caller: int, source: int, players: int) -> int:
    """The seat that `caller` sees at `source`: the reverse of `source_of`."""
    return (caller + (-1 if source == LEFT else source)) % players
