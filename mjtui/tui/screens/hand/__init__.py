"""The Hand screen: type tiles, and see the answer with the last key."""

from mjtui.tui.screens.hand.page import HandPage

__all__ = ["HandPage"]
