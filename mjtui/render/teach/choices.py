"""Why a discard is best, and what a hand could aim for."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from mjtui.analysis.calls import HelpfulCall
from mjtui.analysis.compare import Comparison, Edge, compare, runner_up
from mjtui.analysis.discards import Acceptance, Analysis, needs_fan
from mjtui.analysis.reach import LegalDistance, Reach
from mjtui.analysis.voids import VoidChoice
from mjtui.analysis.waits import FanWait, WaitValue
from mjtui.core.position import Position
from mjtui.core.rules import Rules
from mjtui.core.scoring.mcr.fan import Fan
from mjtui.core.tiles import kinds_in
from mjtui.render.look import Look
from mjtui.render.teach.yaku import YAKU, yaku_title
from mjtui.render.text import plural, table
from mjtui.render.tiles import chip, chips, counted_chip
from mjtui.render.words import BONUSES, SUIT_NAMES, words_for

_FAN = {fan.english: fan for fan in Fan}


def away(row: Acceptance, rules: Rules) -> str:
    """The distance to play by, for a cell. `~` marks an estimate."""
    if row.legal and not row.legal.exact:
        return f"~{row.legal.shanten}"
    return str(row.aimed.shanten or words_for(rules).ready)


def aim_line(legal: LegalDistance | None, position: Position, look: Look) -> Text:
    """What a row plays for, where a win needs a minimum of fan."""
    minimum = position.rules.minimum_fan
    if legal is None:
        return Text(f"No near way to {minimum} fan is left.", look.bad)
    names = " + ".join(f"{fan.english} {fan.chinese}" for fan in legal.aim.main_fan(position))
    line = Text.assemble("Playing for ", (names, look.accent), ": needs ", chips(legal.aim.needs, look), ".")
    if legal.aim.self_draw_only:
        line.append(f" Only a self-draw makes {minimum} fan.", look.bad)
    if legal.shanten == 0 and (others := [kind for kind in legal.kinds if kind not in legal.aim.needs]):
        line = Text.assemble(line, " It can also win on ", chips(others, look), ".")
    if not legal.exact:
        line.append(" This far from ready, only the common patterns are tried.", look.muted)
    return line


def row_flag(row: Acceptance, rules: Rules) -> str:
    """What is wrong with a tenpai row, in a word or three; empty if nothing is."""
    words = words_for(rules)
    if row.legal and row.legal.aim.self_draw_only:
        return f"{words.tsumo} only"
    if row.no_yaku:
        return words.cannot_win
    if row.furiten:
        return "furiten"
    if row.no_ron == row.mask != 0:
        return f"{words.tsumo} only"
    return "some cannot win" if row.no_tsumo else ""


def warning_line(row: Acceptance, rules: Rules, look: Look) -> Text | None:
    """The same in a sentence."""
    lack = "a yaku" if rules.scored else f"the {rules.minimum_fan} fan that a win needs"
    if row.no_yaku:
        return Text(f"No wait has {lack}, so this hand cannot win as it is.", look.bad)
    if row.furiten:
        return Text("Furiten: you discarded one of your waits, so you can win only by tsumo.", look.bad)
    masks = ((row.no_tsumo, ""), (row.no_ron & ~row.no_tsumo, " unless you draw it yourself"))
    said = [
        Text.assemble("A win on ", chips(kinds_in(mask), look), f" lacks {lack}{tail}.") for mask, tail in masks if mask
    ]
    return Text(" ").join(said) or None


def _cut(row: Acceptance, look: Look) -> Text:
    return chip(row.tile, look) if row.tile else Text()


def _counted(kinds: Iterable[tuple[int, int]], look: Look) -> Text:
    return Text(" ").join(counted_chip(kind, copies, look) for kind, copies in kinds)


def comparison_line(found: Comparison, rules: Rules, look: Look) -> Text:
    better, worse, words = found.better, found.worse, words_for(rules)
    one, other = _cut(better, look), _cut(worse, look)
    trade = Text()
    if found.gains:
        trade = Text.assemble("; it keeps ", _counted(found.gains, look))
    if found.losses:
        trade = Text.assemble(
            trade, " and gives up " if found.gains else "; it gives up ", _counted(found.losses, look)
        )
    lack = "a yaku" if rules.scored else f"{rules.minimum_fan} fan"
    near, far = better.aimed, worse.aimed
    level = (near.shanten, near.live) == (far.shanten, far.live)
    mine, theirs = found.points or (0, 0)
    reasons: dict[Edge, tuple[Text | str, ...]] = {
        Edge.VOID: ("the tiles of the suit that you drop must go first",),
        Edge.NEARER_FAN: (
            f"with {lack} it is {words.distance(near.shanten)}, not {words.distance(far.shanten)}"
            if worse.legal
            else f"the latter has no near way to {lack}",
        ),
        Edge.ON_DISCARD: ("more of its tiles lead to a win that needs no self-draw",),
        Edge.NEAR_YAKU: (f"it cannot win yet, but no discard is nearer to {lack}",),
        Edge.CAN_WIN: (
            f"the latter is {words.ready}, but {'no wait has' if worse.no_yaku else 'fewer of its waits have'} {lack}",
        ),
        Edge.NOT_FURITEN: ("the latter is furiten, and could win only by tsumo",),
        Edge.ALIVE: ("the latter needs only tiles that are gone",),
        Edge.NEARER: (f"{words.distance(better.shanten)}, not {words.distance(worse.shanten)}",),
        Edge.MORE_TILES: (f"{near.live} tiles to {far.live}", trade),
        Edge.MORE_POINTS: (
            f"{mine:,} expected points to {theirs:,}, {'with as many tiles' if level else 'though it is slower'}",
            trade,
        ),
        Edge.KEEPS_DORA: ("as many tiles, and it keeps a dora",),
    }
    if found.edge is Edge.EQUAL:
        if not level:
            return Text.assemble("Cutting ", one, " or ", other, " leaves you as far from a hand that can win.")
        kept = Text.assemble("; the first", trade[4:]) if trade else ""
        return Text.assemble("Cutting ", one, " or ", other, f" leaves {plural(near.live, 'tile')}", kept, ".")
    return Text.assemble("Cutting ", one, " beats ", other, ": ", *reasons[found.edge], ".")


def why_line(analysis: Analysis, look: Look, picked: Acceptance | None = None) -> Text | None:
    """Why the best discard beats the `picked` one, or else the next."""
    position, best = analysis.position, analysis.best
    rival = picked if picked and picked != best else runner_up(analysis)
    return comparison_line(compare(position, best, rival, {}), position.rules, look) if rival else None


def goal_name(reach: Reach, rules: Rules) -> str:
    if rules.scored:
        return " + ".join(map(yaku_title, reach.goal.names))
    return " + ".join(f"{name} {_FAN[name].chinese}" for name in reach.goal.names)


def _needs(reach: Reach, look: Look) -> Text:
    steps = [(verb, tiles) for verb, tiles in (("get", reach.needs), ("drop", reach.drops)) if tiles]
    if not steps and reach.goal.groups and not reach.goal.families:
        return Text("in hand", look.good)
    steps = steps or [("draw", tuple(kinds_in(reach.useful)))]
    return Text(", ").join(
        Text.assemble((f"{verb} ", look.muted), chips(tiles, look)) for verb, tiles in steps if tiles
    )


def reach_table(reach: Sequence[Reach], position: Position, look: Look) -> Table:
    """The yaku, or the ways to enough fan, in the order given."""
    rules, words = position.rules, words_for(position.rules)
    worth = "Han" if rules.scored else "Fan"
    title = "Yaku" if rules.scored else f"Way to {rules.minimum_fan} fan"
    found = table(look, f"{title}|{worth}>|{words.away}>|Needs", ())
    if rules.scored and position.hand.is_closed and not position.riichi:
        found.add_row(yaku_title("riichi"), "1", "", Text("any tenpai, with no call", look.muted))
    for one in reach:
        value = "limit" if rules.scored and one.goal.worth >= 13 else str(one.goal.worth)
        steps = str(one.shanten) if one.shanten > 0 else words.distance(one.shanten)
        found.add_row(goal_name(one, rules), value, steps, _needs(one, look) if one.useful or one.shanten < 0 else "")
    return found


def _wins_with(wait: WaitValue | FanWait) -> str:
    if isinstance(wait, FanWait):
        if wait.ron.enough:
            return f"{wait.ron.fan} fan"
        return f"{wait.tsumo.fan} fan by self-draw" if wait.tsumo.enough else ""
    won = wait.ron or wait.tsumo
    return ", ".join(YAKU[name].english for name, _ in won.yaku if name not in BONUSES) if won else ""


def _remains(call: HelpfulCall, position: Position, look: Look) -> Text:
    rules, legal = position.rules, call.then.legal
    if legal and not call.waits:
        fans = " + ".join(fan.english for fan in legal.aim.main_fan(position))
        return Text(f"{fans}, by self-draw" if legal.aim.self_draw_only else fans)
    by_value: dict[str, list[int]] = {}
    for wait in call.waits:
        by_value.setdefault(_wins_with(wait), []).append(wait.tile.kind)
    said = [
        Text.assemble(value, *((" on ", chips(dict.fromkeys(kinds), look)) if len(by_value) > 1 else ()))
        for value, kinds in by_value.items()
        if value
    ]
    if call.reach:
        names, behind = call.reach.goal.names, call.reach.shanten - call.then.shanten
        name = " + ".join(YAKU[name].english for name in names)
        said.append(
            Text(f"{words_for(rules).cannot_win}; {name} is {behind} further", look.bad) if behind else Text(name)
        )
    elif call.then.no_yaku:
        said.append(Text(words_for(rules).cannot_win, look.bad))
    return Text("; ").join([*said, *[Text("furiten", look.bad)] * call.then.furiten])


def calls_table(calls: Sequence[HelpfulCall], position: Position, look: Look) -> Table:
    rules, words = position.rules, words_for(position.rules)
    distance = f"With {rules.minimum_fan} fan" if needs_fan(position) else words.away
    left = "Yaku left" if rules.scored else "Fan" if rules.minimum_fan else ""
    found = table(look, f"Call|With|Cut|{distance}>|Tiles>|{left}", ())
    for call in calls:
        meld, then = call.meld, call.then
        name = Text.assemble(f"{words.meld(meld.kind)} ", chips([meld.called] if meld.called else [], look))
        cells = chips(meld.own_tiles, look), _cut(then, look), away(then, rules), str(then.aimed.live)
        found.add_row(name, *cells, _remains(call, position, look))
    return found


def void_line(choices: Sequence[VoidChoice], declared: int | None) -> Text:
    """Names the suit to drop. Until one is declared, the advice is for the first choice."""
    if declared is not None:
        return Text(f"Dropping {SUIT_NAMES[declared]}")
    best = choices[0]
    equal = [one for one in choices[1:] if (one.then.shanten, one.then.live) == (best.then.shanten, best.then.live)]
    others = f" (as good: {', '.join(SUIT_NAMES[one.suit] for one in equal)})" if equal else ""
    return Text(f"Drop {SUIT_NAMES[best.suit]}{others}, as this advice assumes")


def void_table(choices: Sequence[VoidChoice], rules: Rules, look: Look) -> Table:
    words = words_for(rules)
    found = table(look, f"Suit to drop|{words.away}>|Tiles>|To discard", ())
    for one in choices:
        drops = chips(one.drops, look) if one.drops else Text("none held", look.good)
        found.add_row(SUIT_NAMES[one.suit], str(one.then.shanten or words.ready), str(one.then.live), drops)
    return found
