"""Where the user's files live. MJTUI_HOME puts them all under one folder."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs


def config_file() -> Path:
    return _folder("", platformdirs.user_config_path) / "config.toml"


def state_dir() -> Path:
    return _folder("state", platformdirs.user_state_path)


def tables_dir() -> Path:
    return state_dir() / "tables"


def cache_dir() -> Path:
    return _folder("cache", platformdirs.user_cache_path)


def _folder(under_home: str, platform_path: Callable[[str], Path]) -> Path:
    home = os.environ.get("MJTUI_HOME")
    return Path(home).expanduser() / under_home if home else platform_path("mjtui")
