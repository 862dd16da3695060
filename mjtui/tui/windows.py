"""Textual's Windows driver, without the kitty keyboard protocol."""

import re

from textual.driver import Driver

_KITTY_ON_OR_OFF = re.compile(r"\x1b\[[<>]\d*u")


def console_driver() -> type[Driver]:
    """The driver's class. Its base can be imported only on Windows."""
    from textual.drivers.windows_driver import WindowsDriver

    class ConsoleDriver(WindowsDriver):
        """The stock one asks for the protocol even while its parser is off, and Ctrl+Q then types `[113;5u`."""

        def write(self, data: str) -> None:
            if not _KITTY_ON_OR_OFF.fullmatch(data):
                super().write(data)

    return ConsoleDriver
