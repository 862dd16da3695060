"""The Rank screen."""

from mjtui.tui.screens.rank.page import RankPage

__all__ = ["RankPage"]
