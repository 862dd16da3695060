"""The lines that never move: tabs on top, the prompt and the keys at the bottom."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from mjtui.render.look import Look
from mjtui.render.text import spread
from mjtui.tui.commands import Command, key_label
from mjtui.tui.page import Prompt
from mjtui.tui.tabs import TABS

_BRAND = " mjtui "
_ALWAYS_HINTED = 2  # help and quit


def tab_line(current: str, keys: dict[str, str], look: Look, width: int) -> tuple[Text, dict[str, range]]:
    """The line, and the columns of each tab. Narrow terminals drop the keys."""
    line, columns = Text.assemble((_BRAND, look.accent)), {}
    for tab in TABS.values():
        start, key = line.cell_len, f" {key_label(keys.get(tab.name, tab.key))}" if width >= 78 else ""
        if tab.name == current:
            line.append(f"{key} {tab.title} ", look.tab)
        else:
            line.append(key, look.muted).append(f" {tab.title} ")
        columns[tab.name] = range(start, line.cell_len)
    return line, columns


def typed_text(prompt: Prompt, look: Look, width: int) -> Text:
    """The label and the line with its cursor, scrolled so that the cursor shows."""
    if prompt.line is None:
        return Text()
    text, cursor = prompt.line.text + " ", prompt.line.cursor
    room = max(width - len(prompt.label) - 4, 4)
    first = max(cursor - room, 0)
    while cell_len(text[first:cursor]) > room:
        first += 1
    shown = Text(text[first : first + room + 1])
    if prompt.fault is not None and prompt.fault >= first:
        shown.stylize(f"underline {look.bad}", prompt.fault - first, prompt.fault - first + 1)
    shown.stylize("reverse", cursor - first, cursor - first + 1)
    return Text.assemble((f" {prompt.label} ", look.accent), shown)


def prompt_line(typed: Text, note: Text | str, look: Look, width: int) -> Text:
    return spread(typed, Text.assemble(" ", note, " ", style=look.muted), width)


def key_line(hints: Sequence[tuple[str, str]], look: Look, width: int) -> Text:
    """As many hints as fit, but always the last two."""
    shown = list(hints)
    while len(shown) > _ALWAYS_HINTED and sum(len(key) + len(word) + 3 for key, word in shown) > width + 1:
        del shown[-_ALWAYS_HINTED - 1]
    line = Text(" ")
    for key, word in shown:
        line.append(key, look.accent).append(f" {word}  ", look.muted)
    return line


def completion_line(candidates: Sequence[Command], look: Look) -> Text:
    """What the `:` line could mean so far."""
    if len(candidates) == 1:
        usage = f" :{candidates[0].name} {candidates[0].argument}".rstrip()
        return Text.assemble((usage, look.accent), (f"  {candidates[0].help}", look.muted))
    return Text.assemble((" " + "  ".join(command.name for command in candidates), look.muted))
