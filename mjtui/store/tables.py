"""Keeping a live table on disk, a file for each game."""

from dataclasses import dataclass
from pathlib import Path

from mjtui.core.errors import LogError, printable
from mjtui.entry.timeline import Timeline
from mjtui.logs.saved_table import dump_table, load_table
from mjtui.logs.source import as_text, read_bytes
from mjtui.store.files import Written, write_own
from mjtui.store.paths import tables_dir


@dataclass(frozen=True, slots=True)
class _Saved:
    timeline: Timeline
    file: Written


class TableFile:
    """Each game's file, made with its first entry. `path` is that of the game saved last."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self.problems: list[str] = []
        """What was lost of the game opened last."""
        self._games: dict[object, _Saved] = {}

    def open(self, path: Path) -> Timeline:
        """A table from elsewhere, or a damaged one, is carried on in a copy."""
        try:
            data = read_bytes(path)
            timeline, self.problems = load_table(as_text(data))
        except LogError as error:
            raise LogError(f"{printable(path.name)}: {error}") from None
        self.path = path if path.parent == tables_dir().absolute() and not self.problems else None
        if self.path:
            self._games[timeline.game] = _Saved(timeline, Written(path, data))
        return timeline

    def save(self, timeline: Timeline) -> None:
        """If another mjtui has written to the file meanwhile, this one's game goes on in a new file."""
        saved = self._games.get(timeline.game)
        changed = timeline is not saved.timeline if saved else timeline.steps or timeline.earlier
        if changed:
            file = write_own(tables_dir(), ".jsonl", dump_table(timeline), saved.file if saved else None)
            saved = self._games[timeline.game] = _Saved(timeline, file)
        self.path = saved.file.path if saved else None
