"""Making up complete hands."""

from collections.abc import Sequence
from random import Random

from mjtui.core.chance import pick
from mjtui.core.hand import LEFT, Hand, Meld, MeldKind
from mjtui.core.rules import Rules
from mjtui.core.shanten.readings import Group, run
from mjtui.core.shanten.shapes import ALL_KINDS, ANY, Allowed
from mjtui.core.tiles import COPIES, PLAIN, kinds_in, mask_of

_TWINS = 0.3
"""The same run twice is rarer than chance would make it, since fewer copies are left for the second."""


def random_groups(
    rng: Random,
    rules: Rules,
    *,
    runs: float,
    kinds: int = ALL_KINDS,
    given: Sequence[Group] = (),
    allowed: Allowed = ANY,
) -> list[Group] | None:
    """The `given` sets, others up to four of which the share `runs` are runs, and the pair. None if they cannot be."""
    kinds &= mask_of(kind for kind, copies in enumerate(rules.copies) if copies)
    chains = [run(low) for low in kinds_in(allowed.runs) if not mask_of(run(low)) & ~kinds]
    triplets = [(kind,) * 3 for kind in kinds_in(kinds & allowed.triplets)]
    if not (chains or triplets):
        return None
    groups = [*given]
    while len(groups) < 4:
        group = pick(rng, chains if chains and (rng.random() < runs or not triplets) else triplets)
        if group not in groups or rng.random() < _TWINS:
            groups.append(group)
    groups.append((pick(rng, kinds_in(kinds & allowed.pairs)),) * 2)
    held = sum(groups, ())
    return groups if all(held.count(kind) <= rules.copies[kind] for kind in held) else None


def laid_out(rng: Random, groups: Sequence[Group], rules: Rules, *, called: int, kans: float = 0) -> Hand:
    """The first `called` sets melded, where the rules allow it, and the share `kans` of the triplets made kans."""
    held, concealed, melds = sum(groups, ()), list(groups[-1]), []
    for at, group in enumerate(groups[:-1]):
        tiles, alike = tuple(PLAIN[kind] for kind in group), group[0] == group[1]
        if alike and held.count(group[0]) < COPIES and rng.random() < kans:
            kan = (*tiles, tiles[0])
            melds.append(Meld(MeldKind.OPEN_KAN, kan, kan[0], LEFT) if at < called else Meld(MeldKind.CLOSED_KAN, kan))
        elif at < called and (alike or (rules.chi and group == run(group[0]))):
            melds.append(Meld(MeldKind.PON if alike else MeldKind.CHI, tiles, pick(rng, tiles), LEFT))
        else:
            concealed += group
    return Hand(tuple(PLAIN[kind] for kind in concealed), tuple(melds))
