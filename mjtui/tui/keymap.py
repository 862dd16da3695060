"""Checking the config's [keys] against the commands that exist."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from textual.keys import Keys

from mjtui.core.errors import SettingsError, quoted
from mjtui.tui.tabs import TABS

if TYPE_CHECKING:
    from mjtui.tui.app import Workbench

_TYPED = frozenset("0123456789mpsz:")


def check_keys(workbench: "Workbench") -> None:
    """This loads the screens that the config speaks of: all of them, for a command named without one."""
    for name, key in workbench.config.keys.items():
        screen, _, command = name.rpartition(".")
        if screen and screen not in TABS:
            raise SettingsError(f"config.toml: keys.{quoted(screen)} is no screen: they are {', '.join(TABS)}")
        if command not in _command_names(workbench, screen):
            raise SettingsError(f"config.toml: unknown key {quoted(name)} in [keys]: ? in the app lists the commands")
        if len(key) > 1 and key not in {known.value for known in Keys}:
            raise SettingsError(f"config.toml: {quoted(key)} is no key: write a character, or a name like ctrl+g or f9")
        if key and key.lower() in _TYPED:
            raise SettingsError(f"config.toml: keys.{name} cannot be {quoted(key)}, which is needed for typing")
        if key and (other := _clash(workbench, screen, command, key)):
            raise SettingsError(f"config.toml: keys.{name} cannot be {quoted(key)}, which is the key of {other}")


def _clash(workbench: "Workbench", screen: str, command: str, key: str) -> str | None:
    everywhere = workbench.with_keys(workbench.global_commands)
    for tab in [screen] if screen else TABS:
        commands = [*workbench.with_keys(workbench.tab_page(tab).every_command(), tab), *everywhere]
        names = {one.name for one in commands if one.key == key}
        if command in names and len(names) > 1:
            return f"{tab}.{min(names - {command})}"
    return None


def _command_names(workbench: "Workbench", screen: str) -> Iterator[str]:
    if not screen:
        yield from (command.name for command in workbench.global_commands)
    for name in [screen] if screen else TABS:
        yield from (command.name for command in workbench.tab_page(name).every_command())
