"""Textual's Windows driver, with a stand-in for the console."""

import sys
from io import StringIO
from unittest.mock import Mock

import textual.drivers
from textual.app import App

from mjtui.tui.windows import console_driver


async def test_the_kitty_protocol_is_not_asked_for(monkeypatch):
    monkeypatch.setattr(textual.drivers, "win32", Mock(), raising=False)
    monkeypatch.setattr(sys, "__stdout__", sent := StringIO())
    driver = console_driver()(App())
    driver.start_application_mode()
    driver.close()
    assert "\x1b[?1049h" in sent.getvalue() and "\x1b[>" not in sent.getvalue()
