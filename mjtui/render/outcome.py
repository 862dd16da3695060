"""What choices are worth, in words: the push beside the fold, and what each place needs in the last round."""

from collections.abc import Iterator

from rich.text import Text

from mjtui.analysis.advice import Advice
from mjtui.analysis.outcome.result import Expected
from mjtui.core.ladders import parse_standing
from mjtui.render.look import Look
from mjtui.render.standing import ladder_points
from mjtui.render.text import ordinal, percent, plural
from mjtui.render.tiles import chip
from mjtui.study.south4.needs import Plan, priced_wins

_CLEAR_POINTS = 100


def signed(points: float) -> str:
    """
    >>> signed(618), signed(-1234), signed(-3)
    ('+620', '-1,230', '0')
    """
    return f"{rounded:+,}" if (rounded := int(round(points, -1))) else "0"


def places_decide(advice: Advice, one: Expected, other: Expected) -> bool:
    """Points would mislead: it is the last round, or the choice with clearly more of them is worth less."""
    gap = one.points - other.points
    return advice.last_round or (abs(gap) >= _CLEAR_POINTS and gap * (one.worth - other.worth) < 0)


def gain(advice: Advice, one: Expected, *, by_place: bool) -> str:
    standing = parse_standing(advice.goal.ladder)
    return ladder_points(standing.shown(one.worth), standing, "+") if by_place else signed(one.points)


def gain_words(advice: Advice, one: Expected, *, by_place: bool) -> str:
    return f"{gain(advice, one, by_place=by_place)} {'ladder ' * by_place}points"


def outcome_words(advice: Advice, one: Expected, *, by_place: bool) -> str:
    brings = gain_words(advice, one, by_place=by_place)
    return f"wins {percent(one.win, 0)}, deals in {percent(one.deal_in, 0)}, {brings}"


def push_and_fold_lines(advice: Advice, look: Look) -> Iterator[Text]:
    """One text of two lines, since neither says much without the other."""
    if not (both := advice.push_and_fold):
        return
    push, fold = both
    by_place = places_decide(advice, push.outcome, fold.outcome)
    names = "Push ", "Fold " if advice.folding or fold.shanten > push.shanten else "Safer "
    outcomes = (outcome_words(advice, row.outcome, by_place=by_place) for row in both)
    yield Text("\n").join(
        Text.assemble((name, look.muted), chip(row.tile, look), f": {words}")
        for name, row, words in zip(names, both, outcomes, strict=True)
    )


def widest_lines(advice: Advice, look: Look) -> Iterator[Text]:
    """The discard with the most tiles, where it is not the advice and no push is shown."""
    if advice.push_and_fold or not (widest := advice.widest):
        return
    best = advice.discards[0]
    more = f" leaves the most tiles, {widest.live} to {best.live}"
    if widest.shanten < best.shanten:
        more = f" is a step nearer, on {plural(widest.live, 'tile')}"
    by_place = places_decide(advice, widest.outcome, best.outcome)
    advised = gain(advice, best.outcome, by_place=by_place)
    brings = f"{gain_words(advice, widest.outcome, by_place=by_place)} against {advised}"
    yield Text.assemble(("Cutting ", look.muted), chip(widest.tile, look), (f"{more}: {brings}", look.muted))


def next_place_line(plan: Plan, look: Look) -> Text:
    """The cheapest wins that reach the next place up, or that hold first."""
    place, needs = next(iter(plan.needs.items()))
    wins = {payer: need.ordinary.value.payment for payer, need in needs.items() if need.ordinary}
    title = (f"{'To stay' if place == plan.place else 'For'} {ordinal(place)}: ", look.accent)
    least = {payer: priced_wins(plan.standings, plan.seat, payer)[0].value.payment for payer in needs}
    if wins == least:
        return Text.assemble(title, "any win")
    ways = [f"tsumo {wins.pop(plan.seat)}"] if plan.seat in wins else []
    if wins:
        cheapest, dearest = (pick(wins, key=lambda payer: wins[payer].points) for pick in (min, max))
        anyone = len(wins) == len(needs) - 1
        ways += [f"ron {wins[dearest]}"] * anyone
        ways += [f"ron {wins[cheapest]} off {plan.standings.wind_name(cheapest)}"] * (
            not anyone or wins[cheapest] != wins[dearest]
        )
    return Text.assemble(title, ", ".join(ways) or "out of reach")
