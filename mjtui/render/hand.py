"""A hand's headline, what is said of its discards, and its unseen tiles."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from mjtui.analysis.decision import Decision
from mjtui.analysis.discards import Acceptance, Analysis
from mjtui.analysis.explanation import explain_rows
from mjtui.analysis.reach import LegalDistance
from mjtui.analysis.search import Outlook, Points
from mjtui.analysis.stages import NoScore, Wins
from mjtui.core.position import Position
from mjtui.core.rules import Rules
from mjtui.core.scoring.mcr.score import FanScore
from mjtui.core.shanten.distance import Shape
from mjtui.core.text import counted
from mjtui.core.tiles import KINDS, SUITS, kinds_in
from mjtui.render.advice import advice_lines, order_words, why_line
from mjtui.render.explanation import explanation_line
from mjtui.render.look import Look
from mjtui.render.options import away, solo_figures
from mjtui.render.standing import ladder_words
from mjtui.render.tiles import TOO_MANY_KINDS, chip, chips, counted_chip, label, useful_kinds, with_chips
from mjtui.render.words import words_for

PRINTED_WIDTH = 78


def by_points(rows: Sequence[Acceptance], points: Points) -> list[Acceptance]:
    """The most expected points first, and last the rows that the search left out."""
    return sorted(rows, key=lambda one: -points.get(one.tile, -1))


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


def why_lines(analysis: Analysis, decision: Decision | None, picked: Acceptance, look: Look) -> Iterator[Text]:
    """For the best row, what to do and why. For any other, why the best one beats it."""
    if decision is None:
        position, best = analysis.position, analysis.best
        if rival := next((one for one in (picked, *analysis.rows) if one != best), None):
            yield explanation_line(explain_rows(position, best, rival), words_for(position.rules), look)
    elif picked.tile == decision.best_discard:
        yield from advice_lines(decision, look)
    elif option := decision.discard_of(picked.tile):
        yield why_line(decision, option, look)
    elif analysis.position.just_called:
        yield Text("The rules forbid this discard straight after your call, since it would be a swap-call.")
    else:
        yield Text("Your riichi rules this discard out.")


def no_discard_note(decision: Decision | None, look: Look) -> Text | None:
    """For above the discards, where a win, a kan or the like is worth more than any of them."""
    if decision is None or decision.best.move.discards:
        return None
    instead = f"If you discard instead, the best tile is {decision.best_discard.label}."
    return Text(" ").join((with_chips(order_words(decision), look, look.accent), with_chips(instead, look)))


def advice_note(decision: Decision, look: Look) -> Text:
    turn, ladder = len(decision.view.me.pond) + 1, ladder_words(decision.goal.ladder)
    return Text(f"Behind is in ladder points, on turn {turn} and for {ladder}.", look.muted)


def headline(analysis: Analysis, look: Look) -> Text:
    """`complete`, `tenpai` or `N-shanten`, and the shape unless it is just the usual one."""
    text = Text.assemble((words_for(analysis.position.rules).distance(analysis.shanten), look.accent))
    if (legal := analysis.best.legal) and analysis.shanten >= 0 and legal.shanten > analysis.shanten:
        rules = analysis.position.rules
        text.append(f", {away(analysis.best, rules)} with {rules.minimum_fan} fan", look.accent)
    elif analysis.shapes != [Shape.REGULAR]:
        text.append(" " + " or ".join(shape.replace("_", " ") for shape in analysis.shapes), look.muted)
    return text


def wait_counts(position: Position, acceptance: Acceptance | LegalDistance, look: Look) -> Text:
    """Each wait or useful draw with its unseen copies."""
    text = Text.assemble(("Waits" if acceptance.shanten == 0 else "Useful", look.muted))
    if len(acceptance.kinds) >= TOO_MANY_KINDS:
        text.append("  ").append_text(useful_kinds(acceptance.kinds, look))
    else:
        for kind in acceptance.kinds:
            text.append("  ").append_text(counted_chip(kind, position.unseen[kind], look))
    total = "dead: every copy is gone" if acceptance.dead else counted(acceptance.live, "tile", "tiles")
    return text.append("  = ", look.muted).append(total, look.bad if acceptance.dead else look.accent)


def worth_line(outlook: Outlook | None, look: Look, *, pending: bool = False) -> Text:
    """The figures of playing alone, for a hand that has no discard to make."""
    named = zip(("Tenpai ", "   Win ", "   EV alone "), solo_figures(outlook, None, pending=pending), strict=True)
    return Text.assemble(*(part for word, figure in named for part in ((word, look.muted), figure)))


def step_back_note(analysis: Analysis, look: Look) -> Text | None:
    wider = analysis.step_back
    if wider is None or wider.tile is None:
        return None
    distance = words_for(analysis.position.rules).distance(wider.shanten)
    return Text.assemble(
        ("Stepping back is far wider: ", look.accent),
        "cut ",
        chip(wider.tile, look),
        f" for {wider.live} tiles at {distance}, not {analysis.best.live}",
    )


def unseen_lines(position: Position, useful: int, look: Look) -> Iterator[Text]:
    """Each suit's unseen copies under their numbers or names, with `+` on the kinds in the `useful` mask."""
    yield Text("   " + "".join(f"{rank:>3}" for rank in range(1, 10)), look.muted)
    for suit, letter in enumerate(SUITS[: 3 + position.rules.honours]):
        kinds, line = range(9 * suit, min(9 * suit + 9, KINDS)), Text.assemble((f" {letter} ", look.chips[suit]))
        if letter == "z":
            yield Text("   " + "".join(f" {label(kind, look)}" for kind in kinds), look.muted)
        for kind in kinds:
            if useful >> kind & 1:
                line.append(f"+{position.unseen[kind]}".rjust(3), look.accent)
            else:
                line.append(str(position.unseen[kind]).rjust(3))
        yield line


def no_win_note(wins: Wins, rules: Rules, look: Look) -> Text:
    """Why a complete shape must throw a tile all the same."""
    if isinstance(wins.tsumo, FanScore):
        return Text(f"The shape is complete, but a win needs {rules.minimum_fan} fan and this has too few.", look.bad)
    assert isinstance(wins.tsumo, NoScore)
    return Text(wins.tsumo.reason[:1].upper() + wins.tsumo.reason[1:], look.bad)
