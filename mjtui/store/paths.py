"""Where the user's files live."""

from pathlib import Path

from mjtui.core.disk import user_folder


def config_file() -> Path:
    return user_folder("config") / "config.toml"


def state_dir() -> Path:
    return user_folder("state")


def tables_dir() -> Path:
    return state_dir() / "tables"


def games_dir() -> Path:
    return state_dir() / "games"


def cache_dir() -> Path:
    return user_folder("cache")
