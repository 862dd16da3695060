"""What a screen can be asked to show, by `--open` or by another screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # the first frame needs none of these
    from mjtui.core.ladders import Ladder
    from mjtui.entry.worksheet import Worksheet
    from mjtui.logs import Log
    from mjtui.study.rank.form import Form as RankForm
    from mjtui.study.south4.form import Form as South4Form
    from mjtui.study.stats import Query
    from mjtui.study.wall import WallRequest


class OpenHand(NamedTuple):
    sheet: Worksheet
    screen: str = "hand"


class OpenTable(NamedTuple):
    sheet: Worksheet
    screen: str = "table"


class OpenReview(NamedTuple):
    source: str | Log
    who: str | int | None = None
    moment: int = 0
    screen: str = "review"


class OpenStats(NamedTuple):
    sources: tuple[str, ...]
    query: Query
    review: bool = False
    """Go on to the review of all these games."""
    screen: str = "stats"


class OpenSouth4(NamedTuple):
    form: South4Form
    screen: str = "south4.calculator"


class OpenQuiz(NamedTuple):
    number: int | None
    screen: str = "south4.quiz"


class OpenDrill(NamedTuple):
    name: str
    """Empty for the drill in progress."""
    replay: tuple[Log, int] | None = None
    """A game and a seat, whose last round is to be played."""
    screen: str = "south4.play"


class OpenRank(NamedTuple):
    form: RankForm | Ladder
    """A ladder opens its tables."""
    screen: str = "rank"


class OpenWall(NamedTuple):
    request: WallRequest
    round: int | None = None
    screen: str = "wall"


Opening = OpenHand | OpenTable | OpenReview | OpenStats | OpenSouth4 | OpenQuiz | OpenDrill | OpenRank | OpenWall


class OpenedReplay(NamedTuple):
    """The one open replay. Review, Stats and Wall each take up the latest when they are next shown."""

    source: str
    who: str | int | None = None


class Launch(NamedTuple):
    """How to start the app. Without a tab or an opening, it starts where it was left."""

    tab: str | None = None
    opening: Opening | None = None
    look: str | None = None
