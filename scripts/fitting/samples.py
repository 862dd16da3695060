"""Games to records on disk: each decision, what the others really held, and how the round and the game ended."""

import random
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import filterfalse
from pathlib import Path

import numpy as np

from mjtui.analysis.facts import WaitPrice
from mjtui.analysis.model.arrays import Array
from mjtui.analysis.model.sizes import SIZES, URA_CHANCES, nearest
from mjtui.analysis.model.snapshot import MOVE, PLACES, TABLE, move_records, place_of, snapshots
from mjtui.analysis.model.standings import STANDINGS, standings_records
from mjtui.core.errors import MjtuiError
from mjtui.core.game.events import NoWin, NoWinReason, RiichiStick, Win
from mjtui.core.game.settlement import final_places, standings_at
from mjtui.core.game.view import TableView
from mjtui.core.hand import source_of
from mjtui.core.ladders import EAST_ONLY
from mjtui.core.scoring.payments import MANGAN, base_points, payment
from mjtui.core.tiles import KINDS
from mjtui.logs import parse_log
from mjtui.logs.log import Log, Round, deal_of
from scripts.fitting.decisions import Held, Made, decisions
from scripts.fitting.games import is_held_out, seats_away

WIDTHS = (4, 9, 11, 12, 13, 18)
"""Decisions are stored and fitted in groups by their number of moves, so that little work goes to padding."""
FORCED_SHARE = 0.35
"""Of the discards in riichi, those kept. They teach only how rounds end."""
EAST_SHARE, EAST_SHARE_FOR_POLICY = 0.06, 0.3
"""Of the East-only games, those whose decisions teach the whole network, and those that teach the policy."""
NOBODY = -1
PRICE_STEP = 200

HIDDEN = np.dtype([("hand", "i1", (KINDS,)), ("prices", "u1", (KINDS,)), ("shanten", "i1"), ("accepts", "i8")])
"""An opponent's real hand. `prices` are those of a ron in PRICE_STEPs, furiten aside, and 0 where there is no yaku."""
ENDING = np.dtype(
    [("winner", "i1"), ("payer", "i1"), ("size", "i1"), ("aborted", "?"), ("stick", "?"), ("tenpai", "?", (PLACES,))]
)
"""Seats are counted as in a snapshot. `stick` says that the seat paid one in the round."""
START = np.dtype([("standings", STANDINGS), ("seat", "i1"), ("place", "i1")])


@cache
def sample_type(width: int) -> np.dtype[np.void]:
    return np.dtype(
        [
            ("table", TABLE),
            ("moves", MOVE, (width,)),
            ("played", "i1"),
            ("won_on", "?"),
            ("hidden", HIDDEN, (PLACES - 1,)),
            ("ending", ENDING),
        ]
    )


def write_part(folder: Path, games: Sequence[bytes], seed: int) -> None:
    """Store the games' samples, shuffled, as `USE-WIDTH.npy`, and the starts of their rounds as `train-starts.npy`.

    A USE is `train`, or `extra` for what only the policy learns from.
    """
    found: dict[str, list[Array]] = defaultdict(list)
    for game in filterfalse(is_held_out, games):
        rng = random.Random(zlib.crc32(game) ^ seed)
        try:
            log = parse_log(game)
            if not log.final_scores:
                continue
            found["train-starts"].append(_starts(log))
            lot = rng.random() if log.length == EAST_ONLY else 0
            if lot < EAST_SHARE_FOR_POLICY:
                for width, samples in samples_of(log, rng).items():
                    found[f"{'train' if lot < EAST_SHARE else 'extra'}-{width}"].append(samples)
        except MjtuiError as error:
            print(f"A game is left out: {error}", flush=True)
    unfinished = folder.with_suffix(".unfinished")
    unfinished.mkdir(parents=True, exist_ok=True)
    for name, parts in found.items():
        # As plain bytes, since NumPy copies nested records field by field.
        rows = np.concatenate([as_bytes(part) for part in parts])
        np.save(unfinished / name, rows[np.random.default_rng(seed).permutation(len(rows))])
    unfinished.rename(folder)


def as_bytes(records: Array) -> Array:
    """A row of bytes for each record."""
    return records.view(np.uint8).reshape(len(records), -1)


def samples_of(log: Log, rng: random.Random) -> dict[int, Array]:
    """By width."""
    by_width: dict[int, list[tuple[Made, bytes]]] = defaultdict(list)
    for events, away in zip(log.rounds, seats_away(log), strict=True):
        endings, hidden = [_ending(log, events, seat) for seat in range(log.rules.players)], {}
        for made in decisions(log, events):
            view, count = made.view, len(made.moves)
            if view.seat in away or count > WIDTHS[-1] or (count == 1 and rng.random() > FORCED_SHARE):
                continue
            others = [bytes(HIDDEN.itemsize)] * (PLACES - 1)
            for seat in view.opponents:
                if hidden.get(seat, (None,))[0] is not made.held[seat]:
                    hidden[seat] = made.held[seat], _hidden(made.held[seat])
                others[place_of(view, seat) - 1] = hidden[seat][1]
            labels = b"".join([bytes([made.played, made.won_on]), *others, endings[view.seat]])
            by_width[next(width for width in WIDTHS if count <= width)].append((made, labels))
    tables = {width: snapshots([made.view for made, _ in found]) for width, found in by_width.items()}
    return {width: _joined(tables[width], found, width) for width, found in by_width.items()}


def _joined(tables: Array, found: Sequence[tuple[Made, bytes]], width: int) -> Array:
    moves = move_records([made.view for made, _ in found], [made.moves for made, _ in found], width)
    labels = np.frombuffer(b"".join(labels for _, labels in found), np.uint8).reshape(len(found), -1)
    return np.concatenate([as_bytes(tables), as_bytes(moves), labels], axis=1).view(sample_type(width))[:, 0]


def _hidden(held: Held) -> bytes:
    prices = bytearray(KINDS)
    for wait in held.facts.waits:
        points = _riichi_points(held.view, wait) if held.view.me.riichi else wait.dama
        prices[wait.kind] = min(round(points / PRICE_STEP), 255)
    return bytes(held.counts) + prices + struct.pack("=bq", held.facts.shanten, held.facts.accepts)


def _riichi_points(view: TableView, wait: WaitPrice) -> float:
    """With ippatsu where it applies, and averaged over the usual number of ura dora."""
    score = wait.score
    if score is None or score.yakuman:
        return wait.points(riichi=True)
    han, dealer = score.han + view.me.ippatsu, view.seat == view.dealer
    return sum(
        chance * payment(base_points(han + ura, score.fu, view.rules), view.rules, dealer=dealer, tsumo=False).points
        for ura, chance in enumerate(URA_CHANCES)
    )


def _ending(log: Log, events: Round, seat: int) -> bytes:
    def place(other: int) -> int:
        return source_of(seat, other, log.rules.players)

    winner, payer, size, aborted, tenpai = NOBODY, NOBODY, 0, False, [False] * PLACES
    results = events[-log.rules.players :]
    if wins := sorted((event for event in results if isinstance(event, Win)), key=lambda win: win.seat != seat):
        win = wins[0]
        mangan = payment(MANGAN, log.rules, dealer=win.seat == deal_of(events).dealer, tsumo=win.seat == win.payer)
        base = (win.points or win.deltas[win.seat]) / mangan.points * MANGAN
        winner, payer, size = place(win.seat), place(win.payer), int(nearest(np.array(min(base, SIZES[-1]))))
    elif isinstance(result := events[-1], NoWin):
        aborted = result.reason is not NoWinReason.EXHAUSTED
        for other, ready in enumerate(result.tenpai or ()):
            tenpai[place(other)] = ready
    stick = any(type(event) is RiichiStick and event.seat == seat for event in events)
    return np.array((winner, payer, size, aborted, stick, tenpai), ENDING).tobytes()


def _starts(log: Log) -> Array:
    assert log.final_scores
    players, east_only = log.rules.players, log.length == EAST_ONLY
    records = standings_records([standings_at(deal_of(one), log.rules, east_only=east_only) for one in log.rounds])
    starts = np.zeros((len(records), players), START)
    starts["standings"], starts["seat"] = records[:, None], np.arange(players)
    starts["place"] = np.array(final_places(log.final_scores, log.rules)) - 1
    return starts.ravel()


def load_samples(cache_folder: Path, uses: Sequence[str], width: int, share: tuple[int, int]) -> Array:
    """One of so many equal shares of them."""
    return _load(cache_folder, [f"{use}-{width}" for use in uses], sample_type(width), share)


def load_starts(cache_folder: Path) -> Array:
    return _load(cache_folder, ["train-starts"], START, (0, 1))


def count_stored(cache_folder: Path, name: str) -> int:
    return sum(map(len, _stored(cache_folder, name)))


def _load(cache_folder: Path, names: Sequence[str], record: np.dtype[np.void], share: tuple[int, int]) -> Array:
    index, shares = share
    parts = [
        np.array(rows[len(rows) * index // shares : len(rows) * (index + 1) // shares])
        for name in names
        for rows in _stored(cache_folder, name)
    ]
    return np.concatenate([np.empty((0, record.itemsize), np.uint8), *parts]).view(record)[:, 0]


def _stored(cache_folder: Path, name: str) -> Iterator[Array]:
    return (np.load(path, mmap_mode="r") for path in sorted(cache_folder.glob(f"part-????/{name}.npy")))
