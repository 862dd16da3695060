"""The South 4 screen."""

from mjtui.tui.screens.south4.page import South4Page

__all__ = ["South4Page"]
