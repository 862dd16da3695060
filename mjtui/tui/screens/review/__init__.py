"""The Review screen: a replay, rated."""

from mjtui.tui.screens.review.page import ReviewPage

__all__ = ["ReviewPage"]
