"""One line for riichi or staying quiet, and for each call or the pass."""

from mjtui.core.advice.options import Move
from mjtui.core.advice.result import DiscardAdvice, Prospect
from mjtui.core.advice.why import shanten_words, tile_count
from mjtui.core.danger import Danger
from mjtui.core.events import North
from mjtui.core.shanten import TENPAI
from mjtui.core.view import TableView

_ENOUGH = 5200
_NARROW = 4
_FEW_DRAWS = 2


def why_riichi(row: DiscardAdvice, quiet_value: int) -> str:
    wait = f"{tile_count(row.live)}{', furiten' if row.prospect.furiten else ''}"
    if not quiet_value:
        return f"no yaku without it; {row.value:,} on {wait}"
    if row.value > quiet_value:
        return f"raises {quiet_value:,} to {row.value:,}, on {wait}"
    return f"adds ura dora to {quiet_value:,}, on {wait}"


def why_quiet(view: TableView, danger: Danger, row: DiscardAdvice, quiet_value: int) -> str:
    """The two weightiest facts that speak against riichi."""
    leading = all(view.me.score > view.players[seat].score for seat in view.opponents)
    facts = (
        (row.prospect.furiten, "furiten"),
        (quiet_value >= _ENOUGH, f"already worth {quiet_value:,}"),
        (view.draws_left <= _FEW_DRAWS, "the wall is nearly gone"),
        (leading and view.round_wind > 0, "you lead"),
        (danger.threats, "stays free to fold"),
        (row.live <= _NARROW, f"only {tile_count(row.live)}" if row.live else "the wait is dead"),
        (0 < quiet_value < _ENOUGH, f"wins {quiet_value:,} without it"),
    )
    return "; ".join([words for holds, words in facts if holds][:2]) or "the wait can still change"


def why_call(move: Move, after: Prospect, passing: Prospect) -> str:
    speed = _speed(after, passing)
    if after.no_yaku:
        return f"{speed}, but leaves no yaku"
    if isinstance(move, North):
        return f"a dora and a new draw; {speed}"
    if move and move.meld.is_kan:
        opens = "riichi" in passing.yaku and "riichi" not in after.yaku
        return f"a new draw and dora indicator; {speed}{', but gives up riichi' if opens else ''}"
    words = f"{speed} with {' and '.join(after.yaku[:2])}"
    if after.furiten:
        return f"{words}, but furiten"
    return f"{words}, but {after.value:,} instead of {passing.value:,}" if after.value < 0.8 * passing.value else words


def why_pass(danger: Danger, passing: Prospect, call: Prospect, *, best: bool) -> str:
    """Set against the best of the calls."""
    state = f"{shanten_words(passing.shanten)} with {tile_count(passing.live)}"
    if not best:
        return f"stays {state}"
    if call.no_yaku:
        return "calling leaves no yaku"
    if (call.shanten, -call.live) >= (passing.shanten, -passing.live):
        return f"calling is no faster: {state}"
    if danger.threats and call.shanten > TENPAI:
        return "calling is still short of tenpai against a threat"
    if call.value < passing.value:
        return f"keeps {passing.value:,}, where calling leaves {call.value:,}"
    return f"stays {state}, with more tiles to defend with"


def _speed(after: Prospect, passing: Prospect) -> str:
    if after.shanten < passing.shanten:
        return f"reaches {shanten_words(after.shanten)}"
    if after.shanten > passing.shanten:
        return f"back to {shanten_words(after.shanten)}"
    return f"still {shanten_words(after.shanten)}"
