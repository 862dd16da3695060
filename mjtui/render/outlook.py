"""The search's answer as a table, in its own order: most points first."""

from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from mjtui.analysis.decision import Decision
from mjtui.analysis.discards import Analysis
from mjtui.analysis.search import Depth, Outlook, Prospect
from mjtui.render.hand import behind_cell
from mjtui.render.look import Look
from mjtui.render.text import percent, table
from mjtui.render.tiles import chip


def outlook_table(outlook: Outlook, analysis: Analysis, decision: Decision | None, look: Look) -> Table:
    """The pointer is on the analysis's best discard, which has a row even if the search left it out."""
    acceptances = {one.tile and one.tile.kind: one for one in analysis.rows}
    prospects = {one.tile: one for one in outlook.rows}
    tiles, rows = list(dict.fromkeys([*prospects, analysis.best.tile])), []
    for tile in tiles:
        acceptance = acceptances[tile and tile.kind]
        style = look.muted if acceptance.shanten > analysis.rows[0].shanten else ""
        figures = str(acceptance.shanten or "tenpai"), str(acceptance.live), *_figures(prospects.get(tile))
        behind = [behind_cell(decision, tile, look)] if decision else []
        rows.append([chip(tile, look) if tile else Text("-"), *behind, *(Text(one, style) for one in figures)])
    first = "Cut|Behind>" if decision else "Cut"
    titles = f"{first}|Shanten>|Tiles>|Tenpai>|Win>|EV alone>|When won>"
    return table(look, titles, rows, picked=tiles.index(analysis.best.tile))


def _figures(prospect: Prospect | None) -> list[str]:
    if prospect is None:
        return ["-"] * 4
    when_won = f"{prospect.points / prospect.win:,.0f}" if prospect.win else "-"
    return [percent(prospect.tenpai), percent(prospect.win), f"{prospect.points:,.0f}", when_won]


def outlook_notes(outlook: Outlook, look: Look) -> Iterator[Text]:
    quick = "; no shanten-back or hand change" if outlook.depth is Depth.QUICK else ""
    yield Text(f"Tenpai, Win and EV are for playing alone: {outlook.assumptions}{quick}.", look.muted)
    if outlook.left_out:
        yield Text(f"Left out to save time: {outlook.left_out}.", look.muted)
