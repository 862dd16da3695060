"""Telling which logs are of one game: copies in any format, excerpts, and one seat's view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256

from mjtui.core.game.events import Discard, Draw
from mjtui.logs.log import Log, Round, deal_of

_MARK_BYTES = 8
_TELLING_DISCARDS = 8
"""Two games may well open with the same few discards."""
_TELLING_OWN_DISCARDS = 3


@dataclass(frozen=True, slots=True)
class Identity:
    key: bytes
    """The same for all copies that begin with the same round and show the same hands, in any format."""
    content: bytes
    """Changes with anything that a review depends on."""
    marks: bytes
    """Fingerprints, end to end, that a part of this game would have too."""
    sought: bytes
    """Those by which a fuller log of this game is known. Empty if there can be none."""


def shows_every_hand(log: Log) -> bool:
    return bool(log.rounds) and all(all(deal_of(events).hands) for events in log.rounds)


def identity_of(log: Log, rounds: Sequence[Round]) -> Identity:
    """`rounds` are those of the log that have a result."""
    public, own = [_digest(log.game_id)] if log.game_id else [], []
    for events in rounds:
        deal, discards = deal_of(events), _discards(events)
        if len(discards) >= _TELLING_DISCARDS:
            public.append(_digest((deal.round_wind, deal.dealer, discards)))
        for seat, hand in enumerate(_starting_hands(events)):
            first = [kind for one, kind in discards if one == seat][:_TELLING_OWN_DISCARDS]
            if hand:
                own.append(_digest((hand, first)))
    opening = deal_of(rounds[0])
    from_start = (opening.round_wind, opening.dealer, opening.honba) == (0, 0, 0)
    if from_start and log.final_scores and not log.problems and shows_every_hand(log):
        sought = []
    else:
        # A table may have followed one pond alone. Other logs go by all the ponds, since bots replay the same walls.
        sought = public + own if log.sheet else public
    # Results alone are told apart only by all of them together.
    first_round = (opening.scores, _starting_hands(rounds[0]), _discards(rounds[0])) if any(opening.hands) else rounds
    content = _digest((log.rules, log.length, log.rounds))
    return Identity(_digest(first_round), content, b"".join(public + own), b"".join(sought))


def split_marks(marks: bytes) -> Iterator[bytes]:
    return (marks[at : at + _MARK_BYTES] for at in range(0, len(marks), _MARK_BYTES))


def _discards(events: Round) -> list[tuple[int, int]]:
    return [(event.seat, event.tile.kind) for event in events if type(event) is Discard and event.tile]


def _starting_hands(events: Round) -> list[list[int]]:
    """Sorted kinds. The dealer's has its 14th tile, because formats differ on which one was drawn."""
    deal = deal_of(events)
    hands = [[tile.kind for tile in hand or ()] for hand in deal.hands]
    draw = next((event for event in events if type(event) is Draw and event.seat == deal.dealer), None)
    if draw and draw.tile and hands[deal.dealer]:
        hands[deal.dealer].append(draw.tile.kind)
    return [sorted(hand) for hand in hands]


def _digest(value: object) -> bytes:
    return sha256(repr(value).encode()).digest()[:_MARK_BYTES]
