"""What a subcommand declares, so that flags, `--json` and `--batch` all come from one description."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from rich.console import RenderableType

from mjtui.launch import Launch
from mjtui.queries.request import Request

Result = TypeVar("Result")


@dataclass(frozen=True)
class Option:
    """One key of a request. On the command line `double_riichi` is `--double-riichi`."""

    name: str
    help: str
    takes: Literal["value", "values", "nothing"] = "value"
    positional: bool = False
    choices: tuple[str, ...] = ()
    """Offered by shell completion. Checking is the request's job."""
    is_path: bool = False


@dataclass(frozen=True)
class Subcommand(Generic[Result]):
    examples: tuple[str, ...]
    """Command lines for `--help`, without the leading `mjtui`."""
    run: Callable[[Request], Result]
    to_json: Callable[..., Mapping[str, object]]
    to_text: Callable[..., Iterable[RenderableType]]
    """What to print. No line of text is wrapped or cut."""
    exit_code: Callable[[Result], int] = lambda _: 0
    launch: Callable[[Request], Launch] | None = None
    """Gives the subcommand an `--open` flag, which shows the same request in the app."""
    keys: type | None = None
    """The TypedDict that declares its request."""
    options: tuple[Option, ...] = ()
