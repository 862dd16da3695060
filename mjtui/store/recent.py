"""The replays, folders and links opened lately, and the saved live tables."""

from contextlib import suppress
from pathlib import Path

from mjtui.core.errors import SettingsError
from mjtui.store.files import latest_first
from mjtui.store.paths import tables_dir
from mjtui.store.state import load_state, save_state

MAX_RECENT = 20
MAX_SOURCE_LENGTH = 2000
"""A link that carries a whole game is longer, and is not kept."""


def recent_sources() -> list[str]:
    """The latest first. Raises SettingsError, once, if the list was damaged."""
    return load_state("recent", lambda data: list(map(str, data["sources"]))) or []


def remember(source: str) -> None:
    """Failing to note a file is no reason not to open it."""
    if len(source) <= MAX_SOURCE_LENGTH:
        with suppress(SettingsError):
            save_state("recent", {"sources": list(dict.fromkeys([source, *recent_sources()]))[:MAX_RECENT]})


def saved_tables() -> list[Path]:
    """The latest first: they are named by their starting time."""
    return latest_first(tables_dir(), ".jsonl")
