"""Actions. Each is a `:` command, and may have a key."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby

from mjtui.core.errors import MjtuiError, quoted


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    run: Callable[..., None]
    """Called with the typed text if there is an `argument`, and with nothing otherwise."""
    key: str = ""
    """A character, or a key's name such as `ctrl+z`."""
    argument: str = ""
    """What to type after the name, like `TILES`. In brackets it is optional; if not, the key asks for it."""
    hint: str = ""
    """A word for the key bar. Neighbours with the same word share it, as in `up/down pick`."""
    current: Callable[[], str] | None = None
    """The argument's present value, offered for editing when the key asks for it."""

    @property
    def needs_argument(self) -> bool:
        return bool(self.argument) and not self.argument.startswith("[")

    def call(self, argument: str = "") -> None:
        if self.argument:
            self.run(argument)
        elif argument:
            raise MjtuiError(f":{self.name} takes nothing after it")
        else:
            self.run()


def matching(commands: Iterable[Command], word: str) -> list[Command]:
    """The command of that name, or else all that start with it."""
    found = [command for command in commands if command.name.startswith(word.lower())]
    return [command for command in found if command.name == word.lower()][:1] or found


def run_line(commands: Iterable[Command], line: str) -> None:
    """Run what was typed after `:`. Any unambiguous start of a name will do."""
    word, _, argument = line.strip().partition(" ")
    if not word:
        return
    found = matching(commands, "quit" if word == "q" else word)  # as in vi, also where there is a quiz
    if not found:
        raise MjtuiError(f"no command {quoted(word)} here: ? lists them")
    if len(found) > 1:
        raise MjtuiError(f"{quoted(word)} could be {', '.join(command.name for command in found)}")
    found[0].call(argument.strip())


def command_hints(commands: Iterable[Command]) -> list[tuple[str, str]]:
    hinted = (command for command in commands if command.hint and command.key)
    return [
        ("/".join(key_label(command.key) for command in group), word)
        for word, group in groupby(hinted, key=lambda command: command.hint)
    ]


def key_label(key: str) -> str:
    """A key as the key bar writes it."""
    if key[1:].isdigit():
        return key.upper()
    return {" ": "space", "escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}.get(key, key.replace("ctrl+", "^"))
