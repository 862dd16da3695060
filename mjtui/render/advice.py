"""Advice as text: the verdict in a line, then every discard and call with its figures and reason."""

from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from mjtui.analysis.advice import Advice, CallAdvice, DiscardAdvice, RiichiAdvice
from mjtui.analysis.advice.prospect import THIRTEEN_ORPHANS
from mjtui.analysis.advice.reasons import FeedsYakuman
from mjtui.analysis.advice.result import AbortAdvice, WinAdvice
from mjtui.core.game.events import Call, North
from mjtui.render.danger import chance_cell
from mjtui.render.look import Look
from mjtui.render.outcome import gain, gain_words, places_decide, push_and_fold_lines, widest_lines
from mjtui.render.reasons import reason_words, ura_words, win_warning
from mjtui.render.text import ordinal, percent, table
from mjtui.render.tiles import chip, chips


def verdict_line(advice: Advice, look: Look) -> Text:
    """The one thing to do now."""
    if advice.win and advice.taking:
        name, points = "tsumo" if advice.win.conditions.tsumo else "ron", f" for {advice.win.score.points:,}"
        warning = (f": {win_warning(advice.taking)}" * advice.taking.doubtful, look.bad)
        place = "" if advice.taking.doubtful else _place_after(advice, advice.taking)
        verb = name.capitalize() if advice.wins else f"Pass up the {name}"
        return Text.assemble((verb, look.accent), points * advice.wins, place, warning)
    if advice.abort and advice.aborts:
        return Text.assemble(("Abort the round", look.accent), f": {_abort_words(advice, advice.abort)}")
    return _move_line(advice, look)


def verdict_lines(advice: Advice, look: Look) -> Iterator[Text]:
    """The verdict, and what it was weighed against."""
    yield verdict_line(advice, look)
    if advice.wins or advice.aborts:
        return
    if advice.win and advice.taking:
        won = gain(advice, advice.taking.outcome, by_place=True)
        worths = f"{gain_words(advice, advice.taking.playing_on, by_place=True)}, and the win {won}"
        yield Text(f"Playing on is worth {worths}" + "; you can then win only by tsumo" * advice.taking.in_riichi)
        if advice.discards or advice.calls:
            yield _move_line(advice, look)
    if advice.abort:
        yield Text.assemble(("Play on", look.accent), f": {_abort_words(advice, advice.abort)}")
    for row in advice.discards[1:]:
        if isinstance(row.why, FeedsYakuman):
            yield Text.assemble(("Beware: ", look.bad), chip(row.tile, look), f" {reason_words(row.why)}")
    yield from push_and_fold_lines(advice, look)
    if advice.riichi and advice.riichi.tile == advice.discards[0].tile:
        yield riichi_line(advice, advice.riichi, look)
    if advice.calls and advice.discards and not advice.calls[0].move:
        declined = call_words(advice.calls[1], look).plain.removeprefix("pull the ")
        yield Text.assemble(("No ", look.accent), declined, _because(advice, advice.calls))
    yield from widest_lines(advice, look)


def _place_after(advice: Advice, taking: WinAdvice) -> str:
    if taking.ends_game:
        return f", and you finish {ordinal(taking.place)}{ura_words(taking)}"
    return f", and play goes on with you {ordinal(taking.place)}" * advice.last_round


def _abort_words(advice: Advice, abort: AbortAdvice) -> str:
    best = advice.discards[0]
    plan = THIRTEEN_ORPHANS if THIRTEEN_ORPHANS in best.prospect.yaku else "the hand"
    return f"{abort.kinds} kinds of terminals and honours allow an abort; {plan} wins {percent(best.outcome.win, 0)}"


def _move_line(advice: Advice, look: Look) -> Text:
    if advice.calls and (advice.calls[0].move or not advice.discards):
        return Text.assemble(call_words(advice.calls[0], look, verdict=True), _because(advice, advice.calls))
    if not advice.discards:
        return Text("Nothing to decide now", look.muted)
    best = advice.discards[0]
    verb = "Riichi with " if advice.riichi and advice.riichi.declare else "Fold with " if advice.folding else "Cut "
    return Text.assemble((verb, look.accent), chip(best.tile, look), _because(advice, advice.discards))


def _because(advice: Advice, rows: Sequence[DiscardAdvice | CallAdvice]) -> str:
    """The reason for the first, and that habit decided where the figures would say otherwise."""
    words = reason_words(rows[0].why, after_verb=True)
    return f": {words}" + "; more usual" * (advice.by_habit(rows) and "usual" not in words)


def riichi_line(advice: Advice, riichi: RiichiAdvice, look: Look) -> Text:
    name, instead, usual = "Declare riichi", "as dama", riichi.usual
    chosen, other = riichi.outcome, riichi.quiet_outcome
    if not riichi.declare:
        name, instead, usual, chosen, other = "Stay dama", "with riichi", 1 - usual, other, chosen
    by_place = places_decide(advice, chosen, other)
    points = f" ({gain_words(advice, chosen, by_place=by_place)}, {gain(advice, other, by_place=by_place)} {instead})"
    habit = f"; {percent(usual, 0)} of strong players do so" * (chosen.worth < other.worth and usual > 1 - usual)
    return Text.assemble((name, look.accent), (points, look.muted), f": {reason_words(riichi.why)}{habit}")


def call_words(call: CallAdvice, look: Look, *, verdict: bool = False) -> Text:
    """`chi 3m 5m, cut 9p`: the move, the tiles it takes from the hand, and the discard after it."""
    name = "pull the north" if isinstance(call.move, North) else call.name
    text = Text.assemble((name.capitalize(), look.accent) if verdict else name)
    if isinstance(call.move, Call):
        meld = call.move.meld
        text.append(" ").append_text(chips(meld.tiles[:1] if meld.is_kan else meld.own_tiles, look))
    if call.discard:
        text.append(", cut ").append_text(chip(call.discard, look))
    return text


def discard_table(advice: Advice, look: Look) -> Table:
    cells = (
        [chip(one.tile, look), *_figures(advice, one, look), chance_cell(one.deal_in, look), reason_words(one.why)]
        for one in advice.discards
    )
    return table(look, f"Cut|Weight>|Shanten>|Tiles>|Win>|{_gain_title(advice)}>|Risk>|Why", cells, picked=0)


def call_table(advice: Advice, look: Look) -> Table:
    cells = ([call_words(call, look), *_figures(advice, call, look), reason_words(call.why)] for call in advice.calls)
    grid = table(look, f"Call|Weight>|Shanten>|Tiles>|Win>|{_gain_title(advice)}>|Why", cells, picked=0)
    grid.columns[0].no_wrap = True
    return grid


def worth_calling_table(advice: Advice, look: Look) -> Table:
    cells = (
        [_called(call, look) + call_words(call, look), *_figures(advice, call, look)[1:], reason_words(call.why)]
        for call in advice.worth_calling
    )
    return table(look, f"Worth calling|Shanten>|Tiles>|Win>|{_gain_title(advice)}>|Why", cells, picked=-1)


def legend(advice: Advice, look: Look) -> Text:
    gains = "Worth is in ladder points" if advice.last_round else "Win and Points are for the whole round"
    return Text(f"{gains}. Risk is of dealing in with that tile.", look.muted)


def _gain_title(advice: Advice) -> str:
    return "Worth" if advice.last_round else "Points"


def _called(call: CallAdvice, look: Look) -> Text:
    tile = call.move.meld.called if isinstance(call.move, Call) else None
    return Text.assemble(chip(tile, look), ": ") if tile else Text()


def _figures(advice: Advice, choice: DiscardAdvice | CallAdvice, look: Look) -> list[Text | str]:
    prospect = choice.prospect
    flaw = "no yaku" if prospect.no_yaku else "furiten" * prospect.furiten
    return [
        percent(choice.weight, 0),
        Text(flaw, look.bad)
        if flaw
        else Text(str(prospect.shanten or "tenpai"), "" if prospect.shanten else look.good),
        str(prospect.live),
        percent(choice.outcome.win, 0),
        gain(advice, choice.outcome, by_place=advice.last_round),
    ]
