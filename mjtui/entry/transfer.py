"""Bringing work from other screens to the live table: a hand, or changes that were made to a copy of the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from mjtui.core.errors import HandError, MjtuiError
from mjtui.core.game.view import TableView
from mjtui.core.hand import Hand
from mjtui.core.position import Position
from mjtui.core.shanten.distance import waits
from mjtui.core.tiles import Tile
from mjtui.entry.fields import text_of
from mjtui.entry.setup import with_scores
from mjtui.entry.sketch import SKIPPED, SetAside, Side, Sketch, Thrown, sketch_of
from mjtui.entry.steps import letter_of
from mjtui.entry.timeline import Timeline
from mjtui.entry.turns import turns_of
from mjtui.entry.typed_table import view_of

_NOT_FROM_A_COPY = ("rules", "length", "round", "honba", "seat", "dora", "seen", "turn", "wall")


def with_position(timeline: Timeline, position: Position, discards: Sequence[Tile] = ()) -> Timeline:
    """Retype the hand if it belongs to the round in progress, and otherwise deal it in a round of its own.

    Under other rules that round begins another game.
    """
    hand, view = position.hand, timeline.view
    if hand.unnamed_sets:
        raise HandError("the table needs the whole hand, with every meld written out")
    if position.just_called:
        if view and view.hand == replace(hand, drawn=None):
            return timeline
        raise HandError("throw your tile first: the table cannot take a hand between a call and its discard")
    waiting = hand.before_draw.concealed
    melds, tiles = "".join(map(str, hand.melds)), "".join(map(str, waiting))
    draw = [f"j{hand.drawn}"] if hand.drawn else []
    discards = discards or [*{tile.kind: tile for tile in position.seen if position.passed >> tile.kind & 1}.values()]
    if (
        view
        and (view.indicators or view.hand == hand)
        and (view.indicators, view.rules) == (position.indicators, position.rules)
    ):
        new = [*(Counter(discards) - Counter(entry.tile for entry in view.me.pond if entry.tile)).elements()]
        new = [tile for tile in new if not view.me.safe >> tile.kind & 1 or view.must_discard > hand.must_discard]
        if view.hand == hand and not new:
            return timeline
        if not view.hand.must_discard:
            return timeline.extend([f";{melds}{tiles}", *_thrown(new), *draw])
        if new:
            return timeline.extend([f";{melds}{tiles}{new[0]}", str(new[0]), *_thrown(new[1:]), *draw])
        if hand.must_discard:
            return timeline.push(f";{melds}{tiles}{hand.drawn or ''}")
    same_game = timeline.rules == position.rules and (timeline.steps or timeline.earlier) and not timeline.ending
    game = timeline if same_game else Timeline.fresh(position.rules, position.dealer + position.seat_wind)
    game = game.next_round(dealer_stays=True) if game.steps else game
    dealer = (game.seat - position.seat_wind) % position.rules.players
    setting = replace(
        game.setting, round_wind=position.round_wind, dealer=dealer, honba=position.honba, sticks=position.sticks
    )
    setting = replace(setting, known=setting.known and setting == game.setting)
    # A deal is 13 concealed tiles, so melds are dealt loose and then laid down.
    dealt = tiles + "".join(str(tile) for meld in hand.melds for tile in meld.tiles[:3])
    # That step also keeps the next tile typed from being taken for a first indicator.
    laid = [f";{melds}{tiles}"] if melds or not position.indicators else []
    turns = [*["j4z", "t"] * position.norths, *_thrown(discards)]
    if discards and position.riichi and waits(Hand(waiting, hand.melds), position.rules):
        turns[-1] += "r"
    steps = [dealt, *laid, *(f"d{tile}" for tile in position.indicators), *turns, *draw]
    return replace(game, setting=setting).extend(steps)


def copy_of(view: TableView) -> Sketch:
    """Ponds with gaps can suggest another order of play. A tile that only this would make safe is marked as untimed.

    A winning tile that the seat let go keeps its time, since the furiten rests on it.
    """
    sketch = _with_skipped_turns(sketch_of(view))
    copy, doubted = view_of(sketch), 0
    for seat in view.opponents:
        doubted |= copy.players[seat].safe & ~view.players[seat].safe
    if not (waiting := view.hand.before_draw).must_discard:
        doubted &= ~(waits(waiting, view.rules) & view.me.passed)

    def marked(one: Thrown | SetAside) -> Thrown | SetAside:
        if isinstance(one, Thrown) and one.tile and doubted >> one.tile.kind & 1:
            return replace(one, untimed=True)
        return one

    return replace(sketch, sides=tuple(replace(side, pond=tuple(map(marked, side.pond))) for side in sketch.sides))


def _with_skipped_turns(sketch: Sketch) -> Sketch:
    """Unseen calls leave a poured pond short of the others, though it lacks no discard."""
    turns = turns_of(sketch)
    for at, side in enumerate(sketch.sides):
        if poured := [index for index, one in enumerate(side.pond) if isinstance(one, Thrown) and one.untimed]:
            pond = (*side.pond[: poured[-1]], *[SKIPPED] * turns.lacking(at), *side.pond[poured[-1] :])
            sketch = sketch.with_side(at, replace(side, pond=pond))
    return sketch


def with_changes(timeline: Timeline, before: Sketch, after: Sketch) -> Timeline:
    """With entries for what was changed in a copy: the hand, anybody's melds, the others' ponds and the scores."""
    view = timeline.view
    if view is None or copy_of(view) != before:
        raise MjtuiError("the Table has changed since this copy was made: press Ctrl+T there for a new one")
    other = [name for name in _NOT_FROM_A_COPY if text_of(before, name) != text_of(after, name)]
    if _earlier_sticks(before) != _earlier_sticks(after):
        other.append("sticks")
    if other:
        raise MjtuiError(f"the Table takes the hand, melds, ponds and scores from here, but not {other[0]}")
    steps = []
    if (sorted(before.tiles), before.draw, before.sides[0].melds) != (
        sorted(after.tiles),
        after.draw,
        after.sides[0].melds,
    ):
        steps.append(";" + "".join(map(str, (*after.sides[0].melds, *after.concealed))))
    for seat, old, new in zip(view.opponents, before.sides[1:], after.sides[1:], strict=True):
        letter = letter_of(view, seat).upper()
        if new.melds != old.melds:
            steps.append(letter + ("".join(map(str, new.melds)) or "()"))
        if _discards_of(new) != _discards_of(old):
            steps.append(letter + _poured(new))
    for step in steps:
        timeline = timeline.push(step)
    assert timeline.view
    if [*map(_discards_of, sketch_of(timeline.view).sides)] != [*map(_discards_of, after.sides)]:
        raise MjtuiError("your own pond, a riichi or a called tile is mended at the Table, with left and right")
    scores = text_of(after, "scores")
    if scores and scores != text_of(sketch_of(timeline.view), "scores"):
        return with_scores(timeline, scores, timeline.seat)
    if not steps:
        raise MjtuiError("nothing here differs from the Table in hand, melds, ponds or scores: Esc goes back to it")
    return timeline


def _earlier_sticks(sketch: Sketch) -> int:
    return sketch.sticks - sum(side.riichi for side in sketch.sides)


def _discards_of(side: Side) -> list[tuple[Tile | None, bool]]:
    """What the player would check a pond by: its known tiles, and where its riichi is."""
    return [(one.tile, one.riichi) for one in side.discards if one.tile or one.riichi]


def _poured(side: Side) -> str:
    if any(one.riichi and one.tile is None for one in side.discards):
        raise MjtuiError("the Table needs the tile of each riichi: put it in that pond, with r after it")
    text = ""
    for one in side.discards:
        if one.tile:
            text += f"{one.tile}{'.' if one.from_draw else ''}{'r' if one.riichi else ''}"
        elif one != SKIPPED:
            text += "-"
    return text


def _thrown(discards: Sequence[Tile]) -> list[str]:
    """Hand does not know what was drawn, so each discard is entered as the draw of its turn."""
    return [step for tile in discards for step in (f"j{tile}", ".")]
