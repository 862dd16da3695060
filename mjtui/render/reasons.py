"""The words for every reason that danger and advice give."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from mjtui.analysis.advice import Prospect, reasons
from mjtui.analysis.advice.reasons import Caution, Keeps, Match, Point
from mjtui.analysis.advice.result import WinAdvice
from mjtui.analysis.danger import Clue, TileClue
from mjtui.core.game.events import North
from mjtui.core.shanten.distance import TENPAI
from mjtui.core.tiles import EAST, ORPHANS, PLAIN, WIND_NAMES, Tile
from mjtui.render.text import ordinal

CLUE_WIDTH = 20
_SHORT = 42
"""The columns that an 80-column table leaves for a reason."""
_KINDS_NAMED = 3
_NEXT_TO_NONE = 0.001
_NUMBERS = ("none", "one", "two", "three")
_CLUES = {
    Clue.NOT_IN_PLAY: "not in play",
    Clue.IN_POND: "in their pond",
    Clue.PASSED_RIICHI: "passed since riichi",
    Clue.JUST_PASSED: "just passed",
    Clue.ALL_SEEN: "{name}all seen",
    Clue.SOME_HELD: "{name}{copies} held",
    Clue.SOME_SEEN: "{name}{copies} seen",
    Clue.RIICHI_SUJI: "suji{of_riichi}",
    Clue.DOUBLE_SUJI: "double suji",
    Clue.SUJI: "suji",
    Clue.NO_CHANCE: "no chance",
    Clue.ONE_CHANCE: "one chance",
    Clue.HALF_SUJI: "half suji",
    Clue.EARLY_OUTSIDE: "early outside",
    Clue.LIVE: "live {tile}",
    Clue.NO_SUJI: "no suji",
    Clue.POND_UNKNOWN: "pond not entered",
    Clue.THEIR_SUIT: "suit of their melds",
    Clue.SINGLE_WAIT: "four melds: any tile",
    Clue.NO_YAKU: "no yaku on it",
    Clue.YAKUMAN: "yakuman, liable",
}
_BY_COPIES = frozenset({Clue.ALL_SEEN, Clue.SOME_HELD, Clue.SOME_SEEN, Clue.LIVE, Clue.NO_CHANCE, Clue.ONE_CHANCE})
_MATCHES = {
    Match.ABOUT_AS_GOOD: "about as good",
    Match.AS_SAFE: "as safe",
    Match.MUCH_THE_SAME: "much the same",
    Match.MUCH_WIDER: "much wider",
    Match.AS_MANY_TILES: "as many tiles",
    Match.SAME_SPEED: "same speed",
}


class _Sides(NamedTuple):
    """`gain` is said of the better discard and `loss` of the worse; the brief forms go before a "but"."""

    gain: str
    loss: str
    brief_gain: str = ""
    brief_loss: str = ""


def clue_words(found: TileClue) -> str:
    """In at most CLUE_WIDTH columns.

    >>> clue_words(TileClue(EAST, Clue.SOME_SEEN, 2)), clue_words(TileClue(EAST, Clue.SOME_SEEN, 2, dora=True))
    ('honour, two seen', 'dora, two seen')
    """
    tile = "honour" if found.kind >= EAST else "terminal"
    name, of_riichi = ("", "") if found.dora else (f"{tile}, ", " of riichi tile")
    words = _CLUES[found.clue].format(tile=tile, name=name, of_riichi=of_riichi, copies=_NUMBERS[found.copies])
    if not found.dora:
        return words
    return f"dora, {words}" if len(f"dora, {words}") <= CLUE_WIDTH else "dora"


def reason_words(reason: reasons.Reason, *, after_verb: bool = False) -> str:
    """One line, in lower case. `after_verb` leaves out what a verdict such as "Fold with 4s" has said already."""
    match reason:
        case reasons.Forced():
            return "in riichi" if reason.in_riichi else "the only legal discard"
        case reasons.Folds():
            return ("" if after_verb else "folding: ") + _fold(reason)
        case reasons.Preferred():
            return _preferred(reason)
        case reasons.Outdone():
            return _outdone(reason)
        case reasons.Declares():
            return _declares(reason) + _by_tsumo(reason.hand)
        case reasons.StaysQuiet():
            return _stays_quiet(reason) + _by_tsumo(reason.hand)
        case reasons.OtherTile():
            return f"{reason.best.label} is better than taking tenpai"
        case reasons.FeedsYakuman():
            feeds = f"may give {WIND_NAMES[reason.wind]} a yakuman, and you are liable if they call it"
            return "risky, as it " * reason.advised + feeds
        case reasons.WinsNow():
            return f"the hand wins for {reason.points:,}"
        case reasons.CallReason():
            if isinstance(reason.move, North) or reason.move.meld.is_kan:
                return _keep(reason) if reason.for_pass else _draw_again(reason)
            return _pass(reason) if reason.for_pass else _call(reason)
        case _:
            assert_never(reason)


def win_warning(taking: WinAdvice) -> str:
    """For a win that ends the game in last place, or in one that is worth trying to better."""
    place, later = taking.place, taking.playing_on.places
    ends = f"it ends the game in {'last' if taking.seals_last else ordinal(place)} place"
    if taking.declare:
        lucky = taking.ura_lifts
        return f"{ends}, but " + (f"ura dora escape it {lucky:.0%} of the time" if lucky else "playing on is no better")
    plan, higher = "riichi next turn" if taking.then_riichi else "playing on", f"{sum(later[: place - 1]):.0%}"
    if taking.seals_last:
        return f"{ends}{ura_words(taking)}; {plan} escapes that {higher} of the time"
    return f"{ends}{ura_words(taking)}; {plan} ends higher {higher} of the time, and lower {sum(later[place:]):.0%}"


def ura_words(taking: WinAdvice) -> str:
    return f" (ura dora lift you {taking.ura_lifts:.0%} of the time)" if taking.ura_lifts else ""


def _fold(fold: reasons.Folds) -> str:
    if fold.safe:
        words = _safe(fold.safe.winds, fold.safe.clue)
    elif fold.clue.reassures:
        words = f"{_clue_against(fold.wind, fold.clue)}, risks {fold.risk:.1%}"
    else:
        words = f"risks {fold.risk:.1%}" if fold.safer else f"the least risk, {fold.risk:.1%}"
    if not fold.safer:
        return words
    turns = f" for {fold.copies} turns" * (fold.copies > 1 and not fold.safe)
    return f"{words}{turns}; {fold.safer[0].label} is safer, at {fold.safer[1]:.1%}"


def _clue_against(wind: int, found: TileClue) -> str:
    """Copies seen are the same against everybody."""
    if found.clue is Clue.IN_POND:
        return _safe([wind], found)
    return clue_words(found) + ("" if found.clue in _BY_COPIES else f" ({WIND_NAMES[wind]})")


def _preferred(best: reasons.Preferred) -> str:
    kind = best.tile.kind
    lone = "lone honour" if kind >= EAST else "lone terminal" if kind in ORPHANS else "isolated"
    if best.edge is None:
        taste = f"{'about as good as' if best.is_close else 'more usual than'} {best.rival.label}"
        return f"{lone}; {taste}" if best.is_lone else taste
    pro = _sides(best.edge, best.tile, best.rival)
    if best.conceded:
        con = _sides(best.conceded, best.rival, best.tile)
        return _but(con.brief_loss or con.loss, pro.gain, pro.brief_gain)
    if best.safe:
        return f"{pro.brief_gain or pro.gain}, and {_safe(best.safe.winds, best.safe.clue)}"
    named = f"{lone}; {pro.gain}"
    return named if best.is_lone and len(named) <= _SHORT else pro.gain


def _outdone(other: reasons.Outdone) -> str:
    if other.granted is None or isinstance(other.granted, Match):
        granted = _MATCHES[other.granted] if other.granted else ""
    else:
        pro = _sides(other.granted, other.tile, other.best)
        granted = pro.brief_gain or pro.gain
    if other.edge is None:
        as_good = other.granted is Match.ABOUT_AS_GOOD
        return f"{granted} as {other.best.label}" if as_good else _but(granted, f"{other.best.label} is more usual")
    con = _sides(other.edge, other.best, other.tile)
    if other.step_back:
        return f"{_sides(other.step_back, other.best, other.tile).loss}, and {con.brief_loss}"
    return _but(granted, con.loss, con.brief_loss) if granted else con.loss


def _sides(edge: reasons.Edge, better: Tile, worse: Tile) -> _Sides:
    match edge:
        case reasons.Nearer(shanten, instead_of, useful):
            keeps, named = f"keeps {_shanten(shanten)}", shanten == TENPAI and 0 < len(useful) <= _KINDS_NAMED
            loss = "gives up tenpai" if shanten == TENPAI else f"back to {_shanten(instead_of)}"
            return _Sides(f"tenpai on {_labels(useful)}" if named else keeps, loss, keeps)
        case reasons.WiderWait(live, instead_of):
            if not instead_of:
                return _Sides("avoids a dead wait", "the wait is dead")
            brief = _tiles(live - instead_of, "more"), _tiles(live - instead_of, "fewer")
            gain = f"waits on {_tiles(live)}, not {instead_of}"
            return _Sides(gain, f"waits on {_tiles(instead_of)}, not {live}", *brief)
        case reasons.MoreTiles(more, kinds):
            wider, narrower = _tiles(more, "more"), _tiles(more, "fewer")
            loss = f"{narrower}: loses {_labels(kinds)}" if 0 < len(kinds) <= _KINDS_NAMED else narrower
            return _Sides(f"{wider} than {worse.label}", loss, wider, narrower)
        case reasons.BetterShape(lost):
            loss = f"{min(lost, 0.99):.0%} fewer ways to finish"
            return _Sides(f"a better shape than after {worse.label}", loss, "a better shape", "a worse shape")
        case reasons.KeepsYaku(yaku):
            return _Sides(f"keeps a yaku, {yaku}", "leaves no yaku", "keeps a yaku")
        case reasons.BetterFor(yaku):
            return _Sides(f"better for {yaku}", f"worse for {yaku}")
        case reasons.Dearer(value, less):
            return _Sides(
                f"worth {value:,}, not {less:,}", f"worth {less:,}, not {value:,}", "worth more", "worth less"
            )
        case reasons.LikelierWin(win, less):
            gain, loss = f"wins {win:.0%}, not {less:.0%}", f"wins {less:.0%}, not {win:.0%}"
            return _Sides(gain, loss, "wins more often", "wins less often")
        case reasons.BetterPlaces(place, chance, other):
            name = "first" if place == 1 else "last"
            gain, loss = f"ends {name} {chance:.1%}, not {other:.1%}", f"ends {name} {other:.1%}, not {chance:.1%}"
            return _Sides(gain, loss, "a better final place", "a worse final place")
        case reasons.Safer():
            return _safer(edge, better, worse)
        case Keeps():
            dora = "the red five" if worse.red else "a dora"
            return {
                Keeps.OUT_OF_FURITEN: _Sides("avoids furiten", "furiten"),
                Keeps.DORA: _Sides(f"keeps {dora}", f"gives up {dora}"),
                Keeps.VALUE_TILE: _Sides(f"keeps {worse.label}, a value tile", "gives up a value tile"),
                Keeps.LIKELIER_PAIR: _Sides(
                    f"fewer are left than of {worse.label}", f"likelier to pair than {better.label}"
                ),
                Keeps.SAFE_TILE: _Sides(f"keeps {worse.label} as a safe tile", "spends a safe tile"),
            }[edge]
        case _:
            assert_never(edge)


def _safer(edge: reasons.Safer, better: Tile, worse: Tile) -> _Sides:
    risks = f"risks {edge.rival_risk:.1%}"
    safe = _safe([edge.wind], edge.clue)
    if not edge.rival_clue.reassures:
        loss = f"{risks}: {_clue_against(edge.wind, edge.rival_clue)}"
    elif edge.surely_safe and edge.is_threat:
        loss = f"{risks}; {better.label} is {safe}"
    else:
        loss = risks + (f", not {edge.risk:.1%}" if edge.risk >= _NEXT_TO_NONE else f"; {better.label} is all but safe")
    if edge.surely_safe:
        return _Sides(safe, loss, safe, risks)
    if edge.clue.reassures:
        return _Sides(f"safer than {worse.label}: {_clue_against(edge.wind, edge.clue)}", loss, "safer", risks)
    return _Sides(f"risks {edge.risk:.1%}, and {worse.label} {edge.rival_risk:.1%}", loss, "safer", risks)


def _safe(winds: Sequence[int], found: TileClue) -> str:
    names = " and ".join(WIND_NAMES[wind] for wind in winds) if len(winds) < 3 else "all"
    return f"in {names}'s pond" if len(winds) == 1 and found.clue is Clue.IN_POND else f"safe against {names}"


def _declares(reason: reasons.Declares) -> str:
    hand, quiet = reason.hand, reason.quiet_value
    wait = _tiles(hand.live)
    if hand.furiten:  # the values are those of a ron
        return f"one han more and a chance of ura dora, on {wait}; furiten, so by tsumo only"
    if not quiet:
        return f"no yaku without it; {hand.value:,} on {wait}"
    if hand.value > quiet:
        return f"raises {quiet:,} to {hand.value:,}, on {wait}"
    return f"{quiet:,} either way, and a chance of ura dora, on {wait}"


def _stays_quiet(reason: reasons.StaysQuiet) -> str:
    hand, quiet = reason.hand, reason.quiet_value
    words = {
        Caution.FURITEN: "furiten",
        Caution.FIRST_ANYWAY: "any ron ends the game in 1st",
        Caution.DEAR_ALREADY: f"already worth {quiet:,}",
        Caution.FEW_DRAWS: "the wall is nearly gone",
        Caution.LEADING: "you lead",
        Caution.DEAD_WAIT: "the wait is dead",
        Caution.THREAT: "stays free to fold",
        Caution.NARROW_WAIT: f"only {_tiles(hand.live)}",
        Caution.HAS_YAKU: f"averages {quiet:,} as it is",
        Caution.MAY_CHANGE: "the hand can still change",
    }
    warning = "" if quiet or hand.furiten or not hand.live else " (no yaku: tsumo only)"
    return "; ".join(words[caution] for caution in reason.cautions) + warning


def _by_tsumo(hand: Prospect) -> str:
    return "; a tsumo is a yakuman" * hand.tsumo_yakuman


def _call(reason: reasons.CallReason) -> str:
    after, speed = reason.after, _speed(reason.after, reason.passing)
    yaku = " and ".join(after.yaku[:2])
    return {
        Point.GAINS: f"{speed} with {yaku}",
        Point.TENPAI_FOR_THE_DRAW: f"{'nearer ' * (after.shanten > TENPAI)}tenpai for the draw, but no yaku",
        Point.NO_YAKU: f"{speed}, but leaves no yaku",
        Point.FURITEN: f"{speed}, but furiten",
        Point.NO_YAKU_ON: f"{speed}, but no yaku on {_labels(reason.kinds)}",
        Point.YAKU_FAR_OFF: f"{speed}, but {yaku} is far off",
        Point.CHEAPER: f"{speed}, but worth {_points(after)}",
    }[reason.point]


def _pass(reason: reasons.CallReason) -> str:
    call, passing = reason.after, reason.passing
    still = f"calling is still {_shanten(call.shanten)}, on {_tiles(call.live)}"
    return {
        Point.GAINS: _stays(passing),
        Point.NO_YAKU: "calling leaves no yaku",
        Point.SLOWER: "calling is no faster",
        Point.FURITEN: "calling leaves furiten",
        Point.TOO_FAR_TO_FIGHT: "too far from tenpai to fight",
        Point.YAKU_FAR_OFF: "calling leaves no sure yaku",
        Point.CHEAPER: f"keeps {_points(passing)}; calling leaves {_points(call)}",
        Point.NO_NEARER: "calling is wider, but no nearer",
        Point.DEFENCE: "keeps more tiles to defend with",
        Point.NO_HURRY: still if call.shanten > TENPAI else f"calling waits on {_tiles(call.live)}; no hurry",
    }[reason.point]


def _draw_again(reason: reasons.CallReason) -> str:
    after, passing = reason.after, reason.passing
    gain = "a dora and a draw" if isinstance(reason.move, North) else "a draw and a new dora"
    slower = _shanten(after.shanten) if after.shanten > passing.shanten else _tiles(passing.live - after.live, "fewer")
    words = {
        Point.GAINS: f"{gain}, and no slower",
        Point.NO_RIICHI: f"{gain}, but no riichi",
        Point.SLOWER: f"{gain}, but {slower}",
    }
    return words.get(reason.point) or _call(reason)


def _keep(reason: reasons.CallReason) -> str:
    """For leaving a kan or a north in the hand."""
    call, passing, north = reason.after, reason.passing, isinstance(reason.move, North)
    slower = "a step" if call.shanten > passing.shanten else _tiles(passing.live - call.live)
    early = "too early to give everyone a new dora" if call.shanten > TENPAI else "a new dora would help the others too"
    return {
        Point.GAINS: _stays(passing),
        Point.SLOWER: f"the {'north' if north else 'kan'} would cost {slower}",
        Point.NO_RIICHI: "the kan would give up riichi",
        Point.DEFENCE: "keeps the north to defend with" if north else "a new dora would help the threat too",
        Point.NO_HURRY: "the north can be pulled later" if north else early,
    }[reason.point]


def _stays(passing: Prospect) -> str:
    return f"stays {_shanten(passing.shanten)} with {_tiles(passing.live)}"


def _speed(after: Prospect, passing: Prospect) -> str:
    if after.shanten != passing.shanten:
        return f"{'reaches' if after.shanten < passing.shanten else 'back to'} {_shanten(after.shanten)}"
    return f"{'a wider' if after.live > passing.live else 'still'} {_shanten(after.shanten)}"


def _but(granted: str, decisive: str, brief: str = "") -> str:
    whole = f"{granted}, but {decisive}"
    return f"{granted}, but {brief}" if brief and len(whole) > _SHORT else whole


def _points(prospect: Prospect) -> str:
    return f"{'~' if prospect.shanten > TENPAI else ''}{prospect.value:,}"


def _shanten(shanten: int) -> str:
    return "tenpai" if shanten == TENPAI else f"{shanten}-shanten"


def _tiles(count: int, word: str = "") -> str:
    return " ".join(filter(None, (str(count), word, "tile" if count == 1 else "tiles")))


def _labels(kinds: Sequence[int]) -> str:
    return " ".join(PLAIN[kind].label for kind in kinds)
