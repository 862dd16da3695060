"""Opening the app in this terminal."""

import os
import sys

from mjtui.core.errors import MjtuiError
from mjtui.launch import Launch
from mjtui.store.config import load_config


def run_app(launch: Launch) -> int:
    """Returns the exit code, or raises MjtuiError if the app ended with something unsaved."""
    # Under the kitty protocol, a phrase from a Japanese or Chinese input method arrives as stray keys.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    from mjtui.tui.app import Workbench  # Textual reads that variable when it is imported
    from mjtui.tui.keymap import check_keys

    sys.setswitchinterval(0.0005)  # a thread writes each frame, and should not wait 5 ms for the work that follows it
    config = load_config()
    app = Workbench(config, launch, notice=check_keys(config.keys))
    app.run()
    if app.unsaved:
        raise MjtuiError(f"left without saving: {'; '.join(dict.fromkeys(app.unsaved.values()))}")
    return app.return_code or 0
