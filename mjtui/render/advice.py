"""The advice in words: what to do, why, and what to beware of."""

from collections.abc import Iterator
from dataclasses import replace

from rich.text import Text

from mjtui.analysis.decision import Decision, Option
from mjtui.analysis.explanation import Point, explain
from mjtui.analysis.explanation.table import liability
from mjtui.analysis.plans import folds
from mjtui.core.tiles import labels
from mjtui.render.explanation import explanation_line, explanation_sentences, explanation_words, reason_words
from mjtui.render.look import Look
from mjtui.render.text import ordinal, percent
from mjtui.render.tiles import with_chips
from mjtui.render.words import JAPANESE

_ORDERS = {
    "cut": "Cut {tiles}.",
    "riichi": "Riichi with {tiles}.",
    "chi": "Chi with {tiles}, then cut {discard}.",
    "pon": "Pon, then cut {discard}.",
    "kan": "Kan {tiles}.",
    "north": "Pull the north.",
    "pass": "Pass.",
    "abort": "Abort the round.",
    "ron": "Ron for {points:,}.",
    "tsumo": "Tsumo for {points:,}.",
}


def order_words(decision: Decision) -> str:
    """The one thing to do now."""
    best, win = decision.best, decision.win
    sentence = _ORDERS[best.move.verb]
    if folds(decision, best):
        sentence = "Fold with {tiles}."
    elif best.move.verb == "cut" and decision.twin_of(best):
        sentence = "Cut {tiles} and stay dama."
    discard = best.facts.discard.label if best.facts.discard else ""
    order = sentence.format(tiles=labels(best.move.tiles), discard=discard, points=win.score.points if win else 0)
    if win is None or best.wins:
        return order
    if win.conditions.tsumo:
        return f"Pass up the tsumo. {order}"
    return f"Pass up the ron. {order}" if best.move.events else "Pass up the ron."


def advice_lines(decision: Decision, look: Look) -> Iterator[Text]:
    """What to do and why, and then the waits or the yaku. Any tile that would make the player liable is named."""
    if not decision.options:
        yield Text("There is nothing to decide now.", look.muted)
        return
    order = with_chips(order_words(decision), look, look.accent)
    if decision.best.wins:
        warning = win_warning(decision)
        yield Text(" ").join(filter(None, (order, Text(warning, look.bad) if warning else _after_win(decision))))
        return
    why = explain(decision, decision.best)
    warnings = [note for note in why.notes if note.point is Point.LIABLE]
    notes = tuple(note for note in why.notes if note not in warnings)
    reason, *rest = explanation_sentences(replace(why, notes=notes), move_is_said=True)
    yield Text.assemble(order, " ", with_chips(reason, look))
    yield from (with_chips(reason_words(warning), look, look.bad) for warning in warnings)
    if rest:
        yield with_chips(" ".join(rest), look)
    said = (why.better, why.worse) if why.reason.point is Point.NOT_LIABLE else (why.better,)
    for option in decision.discards:
        if option.move not in said and (liable := liability(decision, option, Point.LIABLE)):
            yield with_chips(reason_words(liable), look, look.bad)


def why_line(decision: Decision, option: Option, look: Look) -> Text:
    return explanation_line(explain(decision, option), JAPANESE, look)


def offer_line(offered: Decision, look: Look) -> Text:
    """For one of `calls_worth_making`."""
    assert offered.view.offer
    why = explanation_words(explain(offered, offered.best), move_is_said=True)
    return with_chips(f"If {offered.view.offer[1].label} is thrown: {order_words(offered)} {why}", look)


def win_warning(decision: Decision) -> str:
    """For a win that ends the game in last place, or that the advice passes up. Empty for any other."""
    win = decision.winning_option
    assert win
    if win is not decision.best:
        return explanation_words(explain(decision, win))
    place = decision.place_after_win
    seals_last = decision.win_ends_game and place == len(win.estimate.places)
    if not seals_last:
        return ""
    if lucky := sum(win.estimate.places[: place - 1]):
        return f"It ends the game in last place, unless ura dora lift you, at a chance of about {percent(lucky, 0)}."
    return "It ends the game in last place, but playing on is no better."


def _after_win(decision: Decision) -> Text:
    place = decision.place_after_win
    if not decision.win_ends_game:
        return Text(f"Play goes on with you {ordinal(place)}." if decision.last_round else "")
    if lucky := sum(decision.best.estimate.places[: place - 1]):
        return Text(f"You finish {ordinal(place)}, unless ura dora lift you, at a chance of about {percent(lucky, 0)}.")
    return Text(f"You finish {ordinal(place)}.")
