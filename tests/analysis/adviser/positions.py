"""Self-made positions for the adviser's tests. The viewer is seat 0, and deals unless it is the last round."""

from dataclasses import replace

from mjtui.analysis.adviser import advise
from tests.core.scenes import dealt, draw, play, throw

QUIET = ("1z 2z 3z 4z",) * 4
RIICHI = ("1z 2z 3z 4z 1p 1p", "1z 2z 3z 9p 1s 4sr", "1z 2z 3z 4z 1p 9p", "1z 2z 3z 4z 1s 9p")
PINFU = "123m456p23789s99m"


def after(hand, tile, ponds=QUIET, **table):
    return draw(play(dealt(hand, **table), *ponds), tile)


def offered(hand, tile, **table):
    """The player on the left throws `tile` on the fifth turn."""
    return throw(play(play(dealt(hand, **table), *QUIET), "9p", "9p", "9p"), tile)


def in_last_round(view, *scores):
    """The scores start with the viewer's own. The seat on the left deals."""
    players = tuple(replace(player, score=score) for player, score in zip(view.players, scores, strict=True))
    return replace(view, players=players, round_wind=1, dealer=3)


def decided(view, ladder=None):
    return advise([view], ladder)[0]


def option(decision, move):
    return next(one for one in decision.options if str(one.move) == move)
