"""The tabs. A page's module is imported when it is first opened."""

from dataclasses import dataclass
from importlib import import_module

from mjtui.tui.page import Page


@dataclass(frozen=True)
class Tab:
    name: str
    title: str
    key: str
    class_name: str

    def page_class(self) -> type[Page]:
        found: type[Page] = getattr(import_module(f"mjtui.tui.screens.{self.name}"), self.class_name)
        return found


TABS = {
    tab.name: tab
    for tab in (
        Tab("hand", "Hand", "f2", "HandPage"),
        Tab("table", "Table", "f3", "TablePage"),
        Tab("review", "Review", "f4", "ReviewPage"),
        Tab("stats", "Stats", "f5", "StatsPage"),
        Tab("south4", "South 4", "f6", "South4Page"),
        Tab("rank", "Rank", "f7", "RankPage"),
        Tab("wall", "Wall", "f8", "WallPage"),
    )
}
