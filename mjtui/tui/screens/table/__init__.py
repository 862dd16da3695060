"""The Table screen: following a live game."""

from mjtui.tui.screens.table.page import TablePage

__all__ = ["TablePage"]
