"""The felt of a board: the round, the ponds, and the own hand with the risk of each tile."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from mjtui.analysis.danger import THREAT, Danger
from mjtui.core.game.events import Call, North
from mjtui.core.game.view import Phase, TableView
from mjtui.core.shanten.distance import COMPLETE, TENPAI, waits
from mjtui.core.tiles import WIND_NAMES, Tile, kinds_in
from mjtui.entry.steps import letter_of
from mjtui.render.board import BoardState, thrown
from mjtui.render.clues import CLUE_TERMS
from mjtui.render.danger import RISKY
from mjtui.render.faces import Rack, rack_lines
from mjtui.render.fitting import left_and_right
from mjtui.render.look import DEEP_FELT, Look
from mjtui.render.options import OPTION_TERMS
from mjtui.render.ponds import (
    AROUND_HEIGHT,
    AROUND_WIDTH,
    CENTRE_WIDTH,
    ShownSeat,
    around,
    counter_words,
    round_name,
    seat_run,
)
from mjtui.render.small_tiles import TileSize, kinds_run, legend
from mjtui.render.text import percent, shanten_words
from mjtui.render.tiles import chips, useful_kinds, with_chips

BOARD_TERMS = (
    ("a grey tile, or 5m'", "a discard that came straight from the draw"),
    ("a pink tile, or 5m*", "the discard that declared riichi"),
    ("a dark tile, or 5m>", "a discard that was called"),
    ("0m 0p 0s", "the red fives"),
    *OPTION_TERMS,
    *CLUE_TERMS,
)

_SLIGHT = 0.02
"""A risk below this is shown as a good one."""
_MOST_PLAYERS = 4
_OFFERS: dict[type, str] = {Call: "{seat} adds {tile} to a pon", North: "{seat} pulls {tile}"}


class _Layout(NamedTuple):
    seat_height: int | None
    """The lines of each seat, or None where the ponds lie around the centre."""
    rack_height: int
    spare: int
    """The least that it leaves for the options: ten lines hold two sentences and five moves."""

    def height(self, players: int) -> int:
        ponds = AROUND_HEIGHT if self.seat_height is None else 1 + players * self.seat_height
        return ponds + 1 + self.rack_height


_LAYOUTS = (
    _Layout(None, 8, 11),
    _Layout(None, 5, 10),
    _Layout(2, 8, 12),
    _Layout(2, 6, 10),
    _Layout(1, 6, 10),
    _Layout(1, 5, 10),
    _Layout(1, 4, 10),
    _Layout(1, 2, 0),
)


def _layouts(width: int) -> list[_Layout]:
    """From the largest down. Only a wide board has room for the centre, or for the big faces."""
    return [one for one in _LAYOUTS if width >= AROUND_WIDTH or (one.seat_height and one.rack_height <= 6)]


def felt_height(width: int, height: int) -> int:
    """The felt's share of a board of that size. It is the same for three players, who have more of it each."""
    fitting = (one for one in _layouts(width) if one.height(_MOST_PLAYERS) + one.spare <= height)
    return next(fitting, _LAYOUTS[-1]).height(_MOST_PLAYERS)


def felt_lines(state: BoardState, look: Look, width: int, height: int) -> Iterator[Text]:
    view = state.view
    layout = next((one for one in _layouts(width) if one.height(len(view.players)) <= height), _LAYOUTS[-1])
    seats = [shown_seat(state, seat, look) for seat in (*view.opponents, view.seat)]
    if layout.seat_height is None:
        yield from around(seats, _centre(state, look), look, width)
    else:
        yield _round_line(state, look, width)
        for seat in seats:
            yield from seat_run(seat, look, width)[: layout.seat_height]
    yield left_and_right(status_words(state, look), _notes(state, look), width)
    yield from rack_lines(rack_of(state), look, width, layout.rack_height, risk_words(state, look))


# The seats


def shown_seat(state: BoardState, seat: int, look: Look) -> ShownSeat:
    view, entry = state.view, state.entry
    player, own = view.players[seat], seat == view.seat
    turn: int | None = view.seat if _may_claim(state) else view.turn
    if entry and entry.editing is None:
        turn = entry.pointer
    hand = state.hands.get(seat) if state.hands and not own else None
    last = player.pond[-1].tile if player.pond else None
    return ShownSeat(
        player,
        view.name_of(seat),
        key=letter_of(view, seat) if entry else "",
        score=f"{player.score:,}" if view.scores_known else "?",
        pointed=seat == turn and view.phase is not Phase.OVER,
        alert=_alert(state, seat, look),
        on_offer=view.offer == (seat, last) and _may_claim(state),
        own=own,
        revealed=hand.concealed if hand else (),
    )


def _may_claim(state: BoardState) -> bool:
    view = state.view
    if view.offer is None or view.offer[0] == view.seat or view.phase is not Phase.DRAW:
        return False
    return bool(state.question or state.played or state.rows)


def _alert(state: BoardState, seat: int, look: Look) -> str:
    view = state.view
    if state.hands and seat != view.seat and (hand := state.hands.get(seat)):
        kinds = [] if hand.must_discard else kinds_in(waits(hand, view.rules))
        named = chips(kinds, look, width=0).plain
        if named:
            return f"riichi on {named}" if view.players[seat].riichi else f"waits on {named}"
    if view.players[seat].riichi:
        return "RIICHI"
    reads = state.decision.danger.opponents if state.decision else ()
    return next((f"tenpai {percent(one.tenpai, 0)}" for one in reads if one.seat == seat and one.tenpai >= THREAT), "")


# The round


def round_title(view: TableView, look: Look) -> Text:
    when = "the end" if view.phase is Phase.OVER else f"turn {len(view.me.pond) + 1}"
    return Text.assemble((round_name(view), look.accent), f", {when}, {WIND_NAMES[view.wind_of(view.seat)]} seat")


def wall_words(view: TableView, look: Look) -> list[Text]:
    """The counters and the wall, in ever fewer words. Gaps make the wall's count an estimate."""
    wall = f"~{view.wall}" if view.wall_is_estimate else str(view.wall)
    counters = list(counter_words(view))
    return [Text(", ".join((*counters, words)), look.muted) for words in (f"{wall} in the wall", f"{wall} left")]


def _dora(state: BoardState, look: Look, size: TileSize) -> Text:
    entry = state.entry
    line = Text.assemble(("dora ", look.muted), kinds_run(state.view.dora, look, size).names)
    if entry and entry.indicator_missing and not entry.wants_indicator:
        line.append("d adds the indicator", look.bad)
    return line


def _round_line(state: BoardState, look: Look, width: int) -> Text:
    title = round_title(state.view, look)
    lefts = [*(Text.assemble(title, "   ", counts) for counts in wall_words(state.view, look)), title]
    line = left_and_right(lefts, [_dora(state, look, TileSize.NARROW)], width, indent=2)
    line.pad_right(width - line.cell_len)
    return _on_deep_felt(line, look)


def _centre(state: BoardState, look: Look) -> list[Text]:
    sizes = (TileSize.WIDE, TileSize.NARROW) if look.inks else (TileSize.NARROW,)
    doras = [_dora(state, look, size) for size in sizes]
    dora = next((one for one in doras if one.cell_len <= CENTRE_WIDTH), doras[-1])
    inner = [round_title(state.view, look), wall_words(state.view, look)[0], Text(), dora]
    for line in inner:
        line.align("center", CENTRE_WIDTH)
    if not look.inks:
        return [Text(), *inner]
    top, bottom = (Text(half * CENTRE_WIDTH, DEEP_FELT) for half in "▄▀")
    return [top, *(_on_deep_felt(line, look) for line in inner), bottom]


def _on_deep_felt(line: Text, look: Look) -> Text:
    return Text.assemble(line, style=f"on {DEEP_FELT}") if look.inks else line


# The own hand


def status_words(state: BoardState, look: Look) -> list[Text]:
    """Any tile on offer and how far the hand is, in ever fewer words."""
    view = state.view
    distances = [Text()] if state.question and not state.question.helps else _distances(state, look)
    if not (view.offer and _may_claim(state)):
        return distances
    words = _OFFERS.get(type(view.last), "{seat} cut {tile}")
    offer = with_chips(words.format(seat=view.name_of(view.offer[0]), tile=view.offer[1].label), look) + "   "
    return [offer + distance for distance in distances]


def _distances(state: BoardState, look: Look) -> list[Text]:
    """The hand's shanten and, for the discard under the pointer, a step back or the waits."""
    view, tile = state.view, thrown(state.pointed)
    after, least = state.after(tile), state.analysis.rows[0].shanten
    if state.analysis.shanten == COMPLETE and view.hand.drawn:
        return [Text(shanten_words(COMPLETE), look.accent)]
    distance = Text.assemble((shanten_words(least), look.accent))
    if tile and after.shanten > least:
        return [distance + Text(f", {shanten_words(after.shanten)} after {tile.label}", look.muted), distance]
    if after.shanten != TENPAI:
        return [distance]
    tail = Text(f", {after.live} left")
    if after.furiten:
        tail.append(" FURITEN", look.bad)
    if after.no_yaku:
        tail.append(" NO YAKU", look.bad)
    listed = (useful_kinds(after.kinds, look, width, unseen=view.unseen) for width in (None, 0))
    return [*(Text.assemble(distance, " on ", tiles, tail) for tiles in listed), distance + tail]


def _notes(state: BoardState, look: Look) -> list[Text]:
    if state.hands is not None:
        notes = ["the advice never uses these hands"]
    elif state.entry:
        mode = "entering everyone" if state.entry.following else "entering your own hand"
        notes = [f"East game, {mode}" if state.view.east_only else mode]
        notes.insert(0, f"{legend(look)}      {notes[0]}")
    else:
        notes = [legend(look)]
    return [Text(note, look.muted) for note in (*notes, "")]


def rack_of(state: BoardState) -> Rack:
    """The gold tile is the one under the pointer or, once a move has been played, the best one."""
    view, hand = state.view, state.view.hand
    if state.entry and state.entry.typing_hand:
        return Rack(state.entry.typed_hand)
    picked, marks = thrown(state.pointed), {thrown(move): word for move, word in state.marks.items()}
    if state.played and state.decision and state.decision.options:
        picked = thrown((state.marked.given.advised if state.marked else state.decision.best).move)
        marks[picked] = "best"
    elif state.played:
        picked, marks = None, {thrown(state.played): "you"}
    by_tile: dict[Tile, str] = {tile: word for tile, word in marks.items() if tile}
    return Rack(hand.concealed, hand.drawn, hand.melds, view.dora, picked, by_tile)


def risk_words(state: BoardState, look: Look) -> dict[int, Text]:
    """By kind, for the tiles of the hand."""
    if state.decision is None or state.view.phase is Phase.OVER or (state.entry and state.entry.typing_hand):
        return {}
    return {tile.kind: _risk(state.decision.danger, tile.kind, look) for tile in state.view.hand.concealed}


def _risk(danger: Danger, kind: int, look: Look) -> Text:
    if danger.safe >> kind & 1:
        return Text("safe", look.good)
    chance = danger.deal_in[kind]
    if chance >= RISKY:
        return Text(percent(chance, 0), look.bad)
    return Text(percent(chance, 0), look.good if danger.threats and chance < _SLIGHT else look.muted)
