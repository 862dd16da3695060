"""Opening the app in this terminal."""

from collections.abc import Sequence

from mjtui.render.look import pick_look
from mjtui.store.config import load_config
from mjtui.tui.app import Workbench
from mjtui.tui.keymap import check_keys


def run_app(screen: str | None, commands: Sequence[str], look: str | None) -> int:
    config = load_config()
    app = Workbench(pick_look(look or config.look), config, screen or "hand", commands)
    check_keys(app)
    app.run()
    return app.return_code or 0
