"""The top line of every screen, and the tabs of a screen's own pages."""

from collections.abc import Mapping

from rich.cells import cell_len
from rich.text import Text
from textual import getters
from textual.content import Content
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Tab, Tabs

from mjtui.render.text import clickable
from mjtui.tui.app import Workbench
from mjtui.tui.keymap import keymap_for
from mjtui.tui.tabs import TABS, tab_of
from mjtui.tui.widgets.readout import strip_of


class TabBar(Widget):
    """One line. Textual's `Tabs` is thirteen widgets here, and made the first frame a tenth slower."""

    app = getters.app(Workbench)

    def on_mount(self) -> None:
        self.auto_links = False
        for name in ("look", "app_focus"):
            self.watch(self.app, name, self._redraw, init=False)

    def _redraw(self) -> None:
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return strip_of(self._line(self.size.width), self, self.size.width)

    def _line(self, width: int) -> Text:
        look = self.app.look
        if not self.app.app_focus:
            return Text("NO KEYBOARD FOCUS: click here before typing".center(width), f"reverse {look.bad}")
        brand = clickable(" mjtui ", "app.settings", look.accent)
        # A narrow terminal drops the name, then the gaps, then the keys.
        lines = (brand + self._titles(" "), self._titles(" "), self._titles(""), self._titles("", keys=False))
        return next((line for line in lines if line.cell_len <= width), lines[-1])

    def _titles(self, gap: str, *, keys: bool = True) -> Text:
        look, current, line = self.app.look, tab_of(self.app.current_mode), Text()
        given = keymap_for(current, self.app.config.keys)
        for tab, (title, usual) in TABS.items():
            key = f"{usual.upper()} " if keys and tab not in given else ""
            if tab == current:
                line += clickable(f"{gap}{key}{title} ", f"app.show({tab!r})", look.tab)
            else:
                line += clickable(Text.assemble((gap + key, look.muted), f"{title} "), f"app.show({tab!r})")
        return line


class PageTabs(Tabs, can_focus=False, inherit_bindings=False):
    """A click on a tab only runs its action. It is for the screen to say which one is `shown`."""

    shown: var[int] = var(0, init=False)

    def __init__(self, actions: Mapping[str, str], shown: int = 0) -> None:
        """`actions` holds each tab's title, with what a click on it does."""
        self._actions = {f"page{at}": action for at, action in enumerate(actions.values())}
        tabs = (Tab(Content(title), id=name) for title, name in zip(actions, self._actions, strict=True))
        super().__init__(*tabs, active=f"page{shown}")
        self.styles.width = sum(cell_len(f" {title} ") for title in actions)

    def watch_shown(self, shown: int) -> None:
        self.active = f"page{shown}"

    async def on_tab_clicked(self, event: Tab.Clicked) -> None:
        event.prevent_default()
        await self.run_action(self._actions[event.tab.id or ""])
