"""Tables for the tests of moves, danger and advice, played out through real events. The viewer is seat 0."""

import random
from dataclasses import replace
from itertools import zip_longest

from mjtui.analysis.adviser import advise
from mjtui.core.game import moves
from mjtui.core.game.apply import apply, deal
from mjtui.core.game.events import Call, Deal, Discard, Draw, NewDora, Riichi, RiichiStick
from mjtui.core.game.view import Phase
from mjtui.core.notation import parse_tile, parse_tiles
from mjtui.core.rules import TENHOU
from mjtui.core.tiles import FIVES, Tile

QUIET = ("1z 2z 3z 4z", "1z 2z 3z 4z", "1z 2z 3z 4z", "1z 2z 3z 4z")
RIICHI = ("1z 2z 3z 4z 1p 1p", "1z 2z 3z 9p 1s 4sr", "1z 2z 3z 4z 1p 9p", "1z 2z 3z 4z 1s 9p")


def dealt(hand, *, rules=TENHOU, dora="9s", dealer=0, scores=None, round_wind=0):
    hands = (parse_tiles(hand), *[None] * (rules.players - 1))
    scores = scores or (rules.start_points,) * rules.players
    return deal(Deal(round_wind, dealer, 0, 0, scores, dora and parse_tile(dora), hands), 0, rules)


def play(view, *ponds):
    """Go round, each seat from the one whose turn it is throwing its next tile. `-` is a gap and `r` declares."""
    for turns in zip_longest(*(pond.split() for pond in ponds)):
        for word in filter(None, turns):
            view = throw(view, word)
    return view


def throw(view, word):
    """The seat whose turn it is draws and discards; the viewer throws the tile drawn."""
    seat, tile = view.turn, None if word == "-" else parse_tile(word.removesuffix("r"))
    if view.phase is Phase.DRAW:
        view = apply(view, Draw(seat, tile))
    if word.endswith("r"):
        return apply(apply(apply(view, Riichi(seat)), Discard(seat, tile)), RiichiStick(seat))
    return apply(view, Discard(seat, tile))


def draw(view, tile):
    return apply(view, Draw(view.seat, parse_tile(tile)))


def after(hand, tile, ponds=QUIET, **table):
    """The viewer draws `tile` once those ponds are thrown."""
    return draw(play(dealt(hand, **table), *ponds), tile)


def offered(hand, tile, **table):
    """The player on the left throws `tile` on the fifth turn."""
    return throw(play(play(dealt(hand, **table), *QUIET), "9p", "9p", "9p"), tile)


def in_last_round(view, *scores):
    """The scores start with the player's own. The seat on the left deals."""
    players = tuple(replace(player, score=score) for player, score in zip(view.players, scores, strict=True))
    return replace(view, players=players, round_wind=1, dealer=3)


def ranked(view, *moves, gap=5.0):
    """The view's decision with those moves first, each `gap` behind the last, whatever the network prefers."""
    (decision,) = advise([view])
    by_name = {str(option.move): option for option in decision.options}
    order = [*(by_name.pop(move) for move in moves), *by_name.values()]
    options = (replace(one, estimate=replace(one.estimate, worth=-gap * at)) for at, one in enumerate(order))
    return replace(decision, options=tuple(options))


def kind(name):
    return parse_tile(name).kind


def self_play(rules, seed, decide):
    """Every seat's view at each step of one round in which nobody declares a win. `decide` gives a view's events."""
    rng = random.Random(seed)
    wall = [Tile(kind, not copy and kind in FIVES) for kind, count in enumerate(rules.copies) for copy in range(count)]
    rng.shuffle(wall)
    hands = tuple(tuple(wall.pop() for _ in range(13)) for _ in range(rules.players))
    start = Deal(0, 0, 0, 0, (rules.start_points,) * rules.players, wall.pop(), hands)
    views = [deal(start, seat, rules) for seat in range(rules.players)]
    while views[0].wall or views[0].phase is Phase.DISCARD:
        yield views
        mover = views[views[0].turn]
        claims = (decide(view) for view in views if moves.claims(view))
        events = decide(mover) if mover.must_discard else next(filter(None, claims), [Draw(mover.seat, wall.pop())])
        if isinstance(events[0], Call) and events[0].meld.is_kan:
            events = [*events, NewDora(wall.pop())]
        for event in events:
            views = [apply(view, event) for view in views]
