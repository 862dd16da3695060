"""One moment at a table, for a small panel: what to throw, or what to watch for between turns."""

from collections.abc import Sequence
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from mjtui.analysis.danger import Danger, Read
from mjtui.analysis.decision import Decision
from mjtui.analysis.plans import folds, heading_for
from mjtui.core.game.view import TableView
from mjtui.core.shanten.distance import COMPLETE, TENPAI
from mjtui.core.tiles import Tile
from mjtui.render.advice import advice_lines, why_line
from mjtui.render.danger import chance_cell, grid_table, tenpai_words, tile_table, waits_text
from mjtui.render.discards import Discards, Rows
from mjtui.render.hand import useful_chips, wait_counts
from mjtui.render.look import Look
from mjtui.render.options import Choices, OptionTable
from mjtui.render.score import wait_table
from mjtui.render.south4 import need_lines
from mjtui.render.stakes import next_place_line, stakes_lines, stakes_summary
from mjtui.render.text import PENDING, shanten_words, table
from mjtui.render.tiles import chip, chips
from mjtui.study.moment import Tenpai

_SAFEST_SHOWN = 5


def status_lines(choices: Choices, picked: Tile | None, look: Look) -> list[Text]:
    """The hand's shanten and, for the picked discard, a step back or the waits; then the same in fewer words."""
    after, least = choices.after(picked), choices.analysis.rows[0].shanten
    complete = choices.analysis.shanten == COMPLETE and choices.view.hand.drawn is not None
    text = Text.assemble((shanten_words(COMPLETE if complete else least), look.accent))
    if picked and after.shanten > least:
        return [text + Text(f", {shanten_words(after.shanten)} after {picked.label}", look.muted), text]
    if after.shanten != TENPAI or complete:
        return [text]
    tail = Text.assemble(f", {after.live} left", (" FURITEN" * after.furiten + " NO YAKU" * after.no_yaku, look.bad))
    waits = (useful_chips(choices.analysis.position, after, look, width) for width in (None, 0))
    return [*(Text.assemble(text, " on ", tiles, tail) for tiles in waits), text + tail]


def offer_words(view: TableView, look: Look) -> Text:
    if view.offer is None:
        return Text()
    return Text.assemble(f"{view.name_of(view.offer[0])} cut ", chip(view.offer[1], look))


def discard_turn(choices: Choices, picked: Tile, tenpai: Tenpai | None, look: Look, footnote: str) -> Discards:
    """The advice over the rows, then the picked discard's waits."""
    decision = choices.decision
    if decision and decision.best.wins and picked == choices.tiles[0]:
        return Rows("Win", footnote, [*advice_lines(decision, look), Text("Down shows the discards.", look.muted)])
    above = [*_picked_lines(choices, picked, look), *place_lines(tenpai, picked, look)]
    title = "Discards: fold" if decision and folds(decision, decision.best) else "Discards"
    return OptionTable(choices, Rows(title, footnote, above, below=tenpai_lines(tenpai, picked, look)))


def between_turns(
    choices: Choices, tenpai: Tenpai | None, offers: Sequence[Decision], look: Look, frame: Rows
) -> Discards:
    """The most urgent first: a win or a call on offer, then safe tiles, waits and the `offers` worth calling."""
    decision, above = choices.decision, list(frame.above)
    below: list[RenderableType] = []
    if decision and decision.options:
        above += advice_lines(decision, look)
        if decision.best.wins:
            return replace(frame, above=above)
    if decision and decision.danger.threats and not choices.view.me.riichi:
        below += _safety_lines(choices.view, decision.danger, look)
    if not (tenpai and None in tenpai.values):
        below.append(wait_counts(choices.analysis.position, choices.after(None), look))
    below += tenpai_lines(tenpai, None, look)
    if offers:
        below.append(_worth_calling(offers, look))
    frame = replace(frame, above=above, below=below)
    return OptionTable(choices, frame) if decision and decision.options else frame


def place_lines(tenpai: Tenpai | None, discard: Tile | None, look: Look) -> list[Text]:
    """In the last round: which wins reach the next place or, before tenpai, what that takes."""
    if tenpai and discard in tenpai.stakes:
        return [stakes_summary(tenpai.stakes[discard], look)]
    return [next_place_line(tenpai.plan, look)] if tenpai and tenpai.plan else []


def tenpai_lines(tenpai: Tenpai | None, discard: Tile | None, look: Look) -> list[RenderableType]:
    """What each wait is worth; in the last round, the place that it brings, or before tenpai what each needs."""
    if tenpai and discard in tenpai.stakes:
        return stakes_lines(tenpai.stakes[discard], look)
    if tenpai and tenpai.plan:
        return need_lines(tenpai.plan, look)
    return [wait_table(tenpai.values[discard], look)] if tenpai and discard in tenpai.values else []


def danger_lines(view: TableView, danger: Danger, against: Read | None, look: Look) -> list[RenderableType]:
    """A line for each opponent, the chance of every tile against one or all, then the own tiles with reasons."""
    rows = (
        (
            Text(view.name_of(one.seat), look.accent),
            tenpai_words(one, look),
            f"costs {one.cost:,}",
            waits_text(one, look, 3),
        )
        for one in danger.opponents
    )
    opponents = table(look, "|||", rows, danger.opponents.index(against) if against else -1)
    return [opponents, grid_table(view, against or danger, look), tile_table(view, danger, look)]


def _picked_lines(choices: Choices, picked: Tile, look: Look) -> list[Text]:
    decision = choices.decision
    if decision is None:
        return [Text(PENDING if choices.pending else "", look.muted)]
    at = choices.tiles.index(picked)
    return [why_line(decision, decision.discards[at], look)] if at else list(advice_lines(decision, look))


def _safety_lines(view: TableView, danger: Danger, look: Look) -> list[Text]:
    held = sorted({tile.kind for tile in view.hand.concealed}, key=lambda kind: (danger.deal_in[kind], kind))
    lines = []
    for read in danger.threats:
        safe = [kind for kind in sorted(held) if read.is_safe(kind)]
        line = Text.assemble((f"{view.name_of(read.seat):<8}", look.accent), tenpai_words(read, look))
        line.append("   safe in your hand  " if safe else "   nothing in your hand is surely safe", look.muted)
        lines.append(line.append_text(chips(safe, look)))
    safest = Text.assemble(("Safest  ", look.muted))
    for kind in held[:_SAFEST_SHOWN]:
        chance = chance_cell(danger.deal_in[kind], look, safe=bool(danger.safe >> kind & 1))
        safest.append_text(Text.assemble(chip(kind, look), " ", chance, "   "))
    return [*lines, safest]


def _worth_calling(offers: Sequence[Decision], look: Look) -> Text:
    text = Text.assemble(("Call  ", look.muted))
    for offered in offers:
        assert offered.view.offer
        text.append_text(Text.assemble("  ", chip(offered.view.offer[1], look), f" {offered.best.move.verb}"))
        if not heading_for(offered.view, offered.best):
            text.append(" (no yaku)", look.bad)
    return text
