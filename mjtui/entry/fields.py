"""A sketch's fields as text, for the editor, the options of `advise` and `danger`, and the copied line."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace

from mjtui.core.errors import MjtuiError, quoted
from mjtui.core.game.apply import MAX_POND
from mjtui.core.game.settlement import Standings
from mjtui.core.hand import Meld, without
from mjtui.core.ladders import EAST_ONLY, HANCHAN, parse_length, parse_standing
from mjtui.core.notation import hand_of, parse_tile, parse_tiles, parse_wind, scan
from mjtui.core.numbers import MAX_TEXT, parse_choice, parse_scores, parse_whole
from mjtui.core.position import MAX_COUNTERS, check_indicators
from mjtui.core.rules import PRESETS, Rules, derive_rules, find_rules
from mjtui.core.scoring.payments import STICK
from mjtui.core.text import folded
from mjtui.core.tiles import WIND_LETTERS, WIND_NAMES, labels
from mjtui.entry import edits
from mjtui.entry.pond_text import parse_pond, pond_text
from mjtui.entry.setup import parse_round
from mjtui.entry.sketch import Marks, Side, Sketch, side_name
from mjtui.entry.turns import turns_of

OPPONENTS = ("right", "across", "left")
_RIICHI = re.compile(r"([^\W\d]+)[ :]*([0-9]+)?|[^\s,;/、]+")
_OTHER_NAMES = {"you": "me", "j": "me", "l": "right", "k": "across", "h": "left"}


@dataclass(frozen=True, slots=True)
class Field:
    write: Callable[[Sketch], str]
    read: Callable[[Sketch, str], Sketch]
    holds_tiles: bool = False


def fields_for(rules: Rules) -> list[str]:
    return [name for name in FIELDS if rules.players == 4 or not name.startswith("across")]


def text_of(sketch: Sketch, name: str) -> str:
    return FIELDS[name].write(sketch)


def edited(sketch: Sketch, texts: Mapping[str, str]) -> Sketch:
    """With each of those fields read from its text. Whether a table can be like that is for `view_of` to say."""
    for name, field in FIELDS.items():
        if name in texts:
            try:
                sketch = field.read(sketch, texts[name])
            except MjtuiError as error:
                raise MjtuiError(str(error) if str(error).startswith(f"{name} ") else f"{name}: {error}") from None
    return sketch


# The game


def rules_text(rules: Rules) -> str:
    """A preset's name, and any switches that differ from it, so that house rules need no config to be read.

    >>> rules_text(derive_rules("club", PRESETS["majsoul"], {"red_fives": False}))
    'majsoul red_fives:false'
    """

    def spelt_from(base: Rules) -> list[str]:
        changes = {key: value for key, value in asdict(rules).items() if value != getattr(base, key)}
        switches = (f"{key}:{str(value).lower()}" for key, value in changes.items() if key not in ("name", "title"))
        return [base.name, *switches]

    kin = [one for one in PRESETS.values() if (one.players, one.scored) == (rules.players, rules.scored)]
    shortest = min(map(spelt_from, kin), key=len)
    return " ".join(shortest)


def _read_rules(sketch: Sketch, text: str) -> Sketch:
    name, *switches = re.split(r"[\s/]+", folded(text[: 10 * MAX_TEXT]))
    rules = find_rules(name)
    if not rules.scored:
        raise MjtuiError(f"danger and advice need riichi rules, not {rules.title} rules")
    if switches:
        changes = {key: _switch(value) for key, _, value in (one.partition(":") for one in switches)}
        rules = derive_rules("house", rules, changes)
    sides = sketch.sides
    if rules.players < len(sides) and (sides[2].pond or sides[2].melds):
        raise MjtuiError("with three players nobody sits across: empty that pond and its melds first")
    if rules.players != len(sides):
        sides = (*sides[:2], Side(0), sides[-1]) if rules.players == 4 else (*sides[:2], sides[-1])
    after = replace(sketch, rules=rules, sides=sides)
    same_points = (rules.players, rules.start_points) == (sketch.rules.players, sketch.rules.start_points)
    return after if same_points else _read_scores(after, "")


def _switch(text: str) -> object:
    return json.loads(text) if re.fullmatch("true|false|0|[1-9][0-9]{0,8}", text) else text


def _read_ladder(sketch: Sketch, text: str) -> Sketch:
    return replace(sketch, ladder=str(parse_standing(text, sketch.rules.players)) if text.strip() else "")


def _read_round(sketch: Sketch, text: str) -> Sketch:
    """A wind alone is its first round."""
    if not re.search(r"[^\d\s].*\d", text):
        return replace(sketch, round_wind=parse_wind(text), dealer=0)
    wind, dealer, honba = parse_round(text, sketch.rules.players)
    return replace(sketch, round_wind=wind, dealer=dealer, honba=honba or sketch.honba)


def _write_scores(sketch: Sketch) -> str:
    return " ".join(str(side.score) for side in sketch.sides) if sketch.scores_known else ""


def _read_scores(sketch: Sketch, text: str) -> Sketch:
    rules, known = sketch.rules, bool(text.strip())
    scores = parse_scores(text) if known else tuple(rules.start_points - STICK * side.riichi for side in sketch.sides)
    if len(scores) != rules.players:
        raise MjtuiError(f"give {rules.players} scores, yours first, not {len(scores)}")
    if known and (standings := Standings(rules, scores, 0, sticks=sketch.sticks)).surplus:
        raise MjtuiError(standings.warnings[0])
    sides = tuple(replace(side, score=score) for side, score in zip(sketch.sides, scores, strict=True))
    return replace(sketch, sides=sides, scores_known=known)


def _read_wall(sketch: Sketch, text: str) -> Sketch:
    return replace(sketch, wall=parse_whole(text, "wall", 0, sketch.rules.live_wall) if text.strip() else None)


# The hand


def _write_hand(sketch: Sketch) -> str:
    return " ".join([*(tile.label for tile in sketch.tiles), *map(str, sketch.sides[0].melds)])


def _read_hand(sketch: Sketch, text: str) -> Sketch:
    """If it has room for no draw, its last tile stands for the one that was named."""
    found = scan(text, sketch.rules)
    if found.unfinished:
        raise found.unfinished
    hand, after = hand_of(found), edits.with_melds(sketch, 0, tuple(found.melds))
    if hand.must_discard and sketch.draw:
        return replace(after, tiles=tuple(found.tiles[:-1]), draw=found.tiles[-1])
    return replace(after, tiles=tuple(found.tiles))


def _read_draw(sketch: Sketch, text: str) -> Sketch:
    draw = parse_tile(text) if text.strip() else None
    if draw and len(sketch.tiles) % 3 == 2:
        return replace(sketch, tiles=without(sketch.tiles, [draw]), draw=draw)
    return replace(sketch, draw=draw)


def _read_dora(sketch: Sketch, text: str) -> Sketch:
    check_indicators(indicators := parse_tiles(text, sketch.rules))
    return replace(sketch, indicators=indicators)


# The seats


def side_named(sketch: Sketch, word: str) -> int:
    """By where it sits, by the Table's letter for that, or by its wind."""
    players = len(sketch.sides)
    names = {side_name(at, players): at for at in range(players)}
    for wind in range(players):
        names[WIND_NAMES[wind].lower()] = names[WIND_LETTERS[wind].lower()] = (wind - sketch.seat_wind) % players
    if (at := names.get(_OTHER_NAMES.get(word, word))) is None:
        raise MjtuiError(f"{quoted(word)} is no seat here: use {', '.join(list(names)[:players])} or a wind")
    return at


def _write_riichi(sketch: Sketch) -> str:
    return ", ".join(f"{side_name(at, len(sketch.sides))} {turn}" for at, turn in edits.riichi_turns(sketch).items())


def _read_riichi(sketch: Sketch, text: str) -> Sketch:
    """Every seat in riichi. One without a number keeps its riichi tile, or else declared with its latest discard."""
    before, wanted = edits.riichi_turns(sketch), {}
    for named in _RIICHI.finditer(folded(text[:MAX_TEXT])):
        at = side_named(sketch, named[1] or named[0])
        if not (made := edits.discards_made(sketch, at)):
            raise MjtuiError(f"{named[1]} has made no discard yet")
        wanted[at] = parse_whole(named[2], f"the discard of {named[1]}", 1, made) if named[2] else before.get(at, made)
    for at in range(len(sketch.sides)):
        if wanted.get(at) != before.get(at):
            sketch = edits.with_riichi(sketch, at, wanted.get(at))
    return sketch


def _pond_field(who: str) -> Field:
    return Field(
        lambda sketch: pond_text(sketch.sides[side_named(sketch, who)].pond),
        lambda sketch, text: edits.with_pond(sketch, side_named(sketch, who), parse_pond(text, sketch.rules)),
        holds_tiles=True,
    )


def _melds_field(who: str) -> Field:
    return Field(
        lambda sketch: " ".join(map(str, sketch.sides[side_named(sketch, who)].melds)),
        lambda sketch, text: edits.with_melds(sketch, side_named(sketch, who), _parse_melds(text, sketch.rules)),
        holds_tiles=True,
    )


def _parse_melds(text: str, rules: Rules) -> tuple[Meld, ...]:
    found = scan(text, rules)
    if found.unfinished:
        raise found.unfinished
    if found.tiles:
        raise MjtuiError("each meld goes in brackets: (p5z2) is a pon from across, (456m0) a chi, (k5z) a closed kan")
    return tuple(found.melds)


FIELDS: Mapping[str, Field] = {
    "rules": Field(lambda sketch: rules_text(sketch.rules), _read_rules),
    "length": Field(
        lambda sketch: EAST_ONLY if sketch.east_only else HANCHAN,
        lambda sketch, text: replace(sketch, east_only=parse_length(text) == EAST_ONLY),
    ),
    "ladder": Field(lambda sketch: sketch.ladder, _read_ladder),
    "round": Field(lambda sketch: f"{WIND_LETTERS[sketch.round_wind]}{sketch.dealer + 1}", _read_round),
    "honba": Field(
        lambda sketch: str(sketch.honba),
        lambda sketch, text: replace(sketch, honba=parse_whole(text, "honba", 0, MAX_COUNTERS)),
    ),
    "seat": Field(
        lambda sketch: WIND_LETTERS[sketch.seat_wind],
        lambda sketch, text: replace(sketch, seat_wind=parse_wind(text)),
    ),
    "hand": Field(_write_hand, _read_hand, holds_tiles=True),
    "draw": Field(lambda sketch: sketch.draw.label if sketch.draw else "", _read_draw),
    "dora": Field(lambda sketch: labels(sketch.indicators), _read_dora, holds_tiles=True),
    "seen": Field(
        lambda sketch: labels(sketch.seen),
        lambda sketch, text: replace(sketch, seen=parse_tiles(text, sketch.rules)),
        holds_tiles=True,
    ),
    "turn": Field(
        lambda sketch: str(turns_of(sketch).turn),
        lambda sketch, text: edits.with_turn(sketch, parse_whole(text, "turn", 1, MAX_POND)),
    ),
    **{f"{who}_melds": _melds_field(who) for who in OPPONENTS},
    "discards": _pond_field("me"),
    **{who: _pond_field(who) for who in OPPONENTS},
    "marks": Field(
        lambda sketch: sketch.marks.value,
        lambda sketch, text: replace(sketch, marks=Marks(parse_choice(text, "marks", tuple(Marks)))),
    ),
    "riichi": Field(_write_riichi, _read_riichi),
    "sticks": Field(
        lambda sketch: str(sketch.sticks),
        lambda sketch, text: edits.with_sticks(sketch, parse_whole(text, "sticks", 0, MAX_COUNTERS)),
    ),
    "scores": Field(_write_scores, _read_scores),
    "wall": Field(lambda sketch: "" if sketch.wall is None else str(sketch.wall), _read_wall),
}
"""In the order in which they are read, since some build on those before them."""
