"""What a screen remembers between runs: one small JSON file each, so that one bad file costs one screen."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from mjtui.core.errors import MjtuiError, SettingsError
from mjtui.store.files import set_aside, write_atomically
from mjtui.store.paths import state_dir

STATE_VERSION = 1
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
"""What a decoder raises on data of the wrong shape."""

T = TypeVar("T")


def save_state(name: str, data: Mapping[str, object]) -> None:
    write_atomically(state_dir() / f"{name}.json", json.dumps({"version": STATE_VERSION, **data}) + "\n")


def update_state(name: str, change: Callable[[dict[str, Any]], Mapping[str, object]]) -> None:
    """Save `change` of what the file holds now, which another screen or another mjtui may have written."""
    save_state(name, change(load_state(name, dict) or {}))


def load_state(name: str, decode: Callable[[dict[str, Any]], T]) -> T | None:
    """The decoded state, or None if none was saved.

    A file that `decode` chokes on is set aside, and SettingsError says so.
    """
    path = state_dir() / f"{name}.json"
    try:
        data = json.loads(path.read_bytes())
        if data.pop("version") != STATE_VERSION:
            raise SettingsError("it comes from a newer mjtui")
        return decode(data)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise SettingsError(f"cannot read {path.name}: {error.strerror}") from None
    except (MjtuiError, *DAMAGE) as error:
        cause = error if isinstance(error, MjtuiError) else "it is damaged"
        raise SettingsError(f"cannot use {path.name} ({cause}); {set_aside(path)}") from None
