"""Keeping each game against the advisers on disk, in a file of its own."""

import json
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any

from mjtui.core.errors import MjtuiError, SettingsError, printable
from mjtui.core.rules import PRESETS
from mjtui.logs.saved_table import read_rules, rules_record
from mjtui.logs.source import read_bytes
from mjtui.store.config import Config
from mjtui.store.files import Written, latest_first, write_own
from mjtui.store.paths import games_dir
from mjtui.store.south4 import decode_drill, encode_drill
from mjtui.store.state import DAMAGE
from mjtui.study.south4.choices import GO_ON
from mjtui.study.south4.drill import Drill

FORMAT = "mjtui-game"
VERSION = 1
_SUFFIX = ".json"


@dataclass(frozen=True, slots=True)
class SavedGame:
    drill: Drill
    over: bool
    file: Written


def saved_games() -> list[Path]:
    """The one begun last comes first."""
    return latest_first(games_dir(), _SUFFIX)


def read_game(path: Path) -> SavedGame:
    """Raises SettingsError, leaving the file where it is, if it cannot be used."""
    try:
        data = read_bytes(path)
        record = json.loads(data)
        if record["version"] != VERSION:
            raise SettingsError("it comes from a newer mjtui")
        return SavedGame(_decode(record), bool(record["over"]), Written(path, data))
    except (MjtuiError, *DAMAGE) as error:
        cause = error if isinstance(error, MjtuiError) else "it is damaged"
        raise SettingsError(f"cannot use {printable(path.name)} ({cause})") from None


class GameFiles:
    """The file of each game that this run has opened or played, made with its first move."""

    def __init__(self) -> None:
        self._games: dict[str, SavedGame] = {}

    def open(self, path: Path) -> Drill:
        saved = read_game(path)
        drill = saved.drill.as_new_attempt()
        self._games[drill.attempt] = replace(saved, drill=drill)
        return drill

    def name_of(self, drill: Drill) -> str | None:
        saved = self._games.get(drill.attempt)
        return saved.file.path.name if saved else None

    def save(self, drill: Drill, *, over: bool) -> None:
        """Moves that were taken back stay in the file until another is made in their place.

        If that would undo the end of a round, or another mjtui has written to the file, the game goes on in a new one.
        """
        saved = self._games.get(drill.attempt)
        if not drill.choices or (saved and _holds(saved, drill, over=over)):
            return
        last = saved.file if saved and not _loses_an_ending(saved, drill) else None
        text = json.dumps(_encode(drill, over=over)) + "\n"
        self._games[drill.attempt] = SavedGame(drill, over, write_own(games_dir(), _SUFFIX, text, last))


def _holds(saved: SavedGame, drill: Drill, *, over: bool) -> bool:
    """Whether the file already says all that is known of this game."""
    if drill.choices != saved.drill.choices:
        return drill.choices == saved.drill.choices[: len(drill.choices)]
    return saved.over or (not over and len(drill.replies) <= len(saved.drill.replies))


def _loses_an_ending(saved: SavedGame, drill: Drill) -> bool:
    shared = sum(takewhile(bool, map(eq, saved.drill.choices, drill.choices)))
    return saved.over or str(GO_ON) in saved.drill.choices[shared:]


def _encode(drill: Drill, *, over: bool) -> dict[str, object]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules_record(drill.rules),
        "over": over,
        "drill": encode_drill(drill, Config()),
    }


def _decode(record: dict[str, Any]) -> Drill:
    rules = read_rules(record["rules"])
    return decode_drill(record["drill"], Config(rule_sets={**PRESETS, rules.name: rules}))
