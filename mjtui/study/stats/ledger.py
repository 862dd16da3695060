"""The library's database: every game that was read, tallied, under the file that it came from.

It holds nothing that the replays do not, so it is safe to delete. A question is asked of the files now in `scope`.
"""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from mjtui import __version__
from mjtui.core.errors import quoted
from mjtui.core.ladders import ROOMS
from mjtui.core.text import folded
from mjtui.logs.locate import source_label
from mjtui.logs.pieces import Joints
from mjtui.logs.source import File
from mjtui.study.stats.figures import COUNTED, Counts
from mjtui.study.stats.identity import split_marks
from mjtui.study.stats.query import Query
from mjtui.study.stats.tally import GameTally

FORMAT = 4
"""Raise it when a reader, the tally or a kept review changes what it finds."""
MAX_LISTED = 1000
"""Files named in each list of faults. Further ones are only counted."""
WHOLE = "\n"
"""Begins a path that is no file's, but a source for `open_log`: a link, or the files of a game's rounds."""

_COLUMNS = ", ".join(f"n_{name}" for name in COUNTED)
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, path BLOB UNIQUE, stamp TEXT);
CREATE TABLE IF NOT EXISTS found (id INTEGER PRIMARY KEY, file INTEGER REFERENCES files ON DELETE CASCADE, source BLOB,
    fault, opening, closing, content, key BLOB, digest BLOB, detail, players, service, room, length, date);
CREATE TABLE IF NOT EXISTS marks (game INTEGER PRIMARY KEY REFERENCES found ON DELETE CASCADE, sought BLOB, marks BLOB);
CREATE TABLE IF NOT EXISTS seats (id INTEGER PRIMARY KEY, game INTEGER REFERENCES found ON DELETE CASCADE,
    seat, own, name, folded, shared, outcomes, place, score, rank, rate, points, change);
CREATE TABLE IF NOT EXISTS counts (id INTEGER PRIMARY KEY REFERENCES seats ON DELETE CASCADE, {_COLUMNS});
CREATE TABLE IF NOT EXISTS reviews (digest BLOB, seat, ladder, models, result, PRIMARY KEY (digest, seat));
CREATE INDEX IF NOT EXISTS by_file ON found (file);
CREATE INDEX IF NOT EXISTS by_game ON seats (game);
CREATE TEMP TABLE scope (path BLOB UNIQUE, stamp TEXT);
CREATE TEMP TABLE picked (id INTEGER);
"""
_IN_SCOPE = "FROM scope CROSS JOIN files USING (path) CROSS JOIN found ON file = files.id"
_GAMES = f"""
CREATE TEMP TABLE games AS
    SELECT found.id AS game, MAX(detail) AS detail, scope.rowid AS read, players, room, length, date
    {_IN_SCOPE} WHERE key IS NOT NULL GROUP BY key
"""
_PLAYED = """
CREATE TEMP TABLE played AS
    SELECT id, game, read, players, room, length, date, seat, own, name, folded, shared
    FROM games CROSS JOIN seats USING (game);
CREATE INDEX temp.by_name ON played (name);
"""
_UNDATED_MATCH = """(:players IS NULL OR players = :players) AND (:room IS NULL OR room = :room)
    AND (:length IS NULL OR length = :length)"""
_DATES_MATCH = "(:since IS NULL OR date >= :since) AND (:until IS NULL OR date < :until || '~')"
_ENTRIES = "FROM picked CROSS JOIN seats USING (id) CROSS JOIN found ON found.id = game"


class Found(NamedTuple):
    """A game, a fault, both if part of the game was lost, or a single round that waits to be joined to its game."""

    source: str
    game: GameTally | None = None
    fault: str | None = None
    joints: Joints | None = None


class Entry(NamedTuple):
    """One seat's game. The rank, R and rank points are those it was begun with."""

    source: str
    seat: int
    date: str | None
    room: str | None
    length: str | None
    place: int | None
    score: int | None
    rank: str | None
    rate: float | None
    points: int | None
    change: int | None
    """What the game did to the rank points."""
    outcomes: str
    service: str | None
    digest: bytes


@dataclass
class Faults:
    """Files with what is wrong with each."""

    count: int
    listed: list[str]

    def add(self, line: str) -> None:
        self.count += 1
        if len(self.listed) < MAX_LISTED:
            self.listed.append(line)


def library_file(cache_dir: Path) -> Path:
    """Each release and format has its own, so that none misreads another's."""
    return cache_dir / f"library-{FORMAT}-{crc32((__version__ + _SCHEMA).encode()):08x}.sqlite"


class Ledger:
    def __init__(self, path: Path | None) -> None:
        """Without a path it is a private file, deleted on closing."""
        self._db = sqlite3.connect(path or "", timeout=30)
        self.files = 0
        self.unread = Faults(0, [])
        """Sources that gave no file."""

    def open(self) -> None:
        self._db.executescript(f"PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; {_SCHEMA}")

    def close(self) -> None:
        self._db.close()

    def include(self, files: Iterable[File]) -> None:
        with self._db:
            rows = ((os.fsencode(path), stamp) for path, stamp in files)
            self._db.executemany("INSERT OR IGNORE INTO scope VALUES (?, ?)", rows)

    def stale(self) -> tuple[int, Iterator[File]]:
        """The files in scope that are new or have changed, and how many."""
        select = "SELECT path, scope.stamp FROM scope LEFT JOIN files USING (path) WHERE files.stamp IS NOT scope.stamp"
        self._db.executescript(f"DROP TABLE IF EXISTS stale; CREATE TEMP TABLE stale AS {select} ORDER BY scope.rowid")

        def files() -> Iterator[File]:
            at = 0
            while row := self._db.execute("SELECT * FROM stale WHERE rowid = ?", (at := at + 1,)).fetchone():
                yield File(os.fsdecode(row[0]), row[1])

        return self._one("SELECT COUNT(*) FROM stale"), files()

    def store(self, batch: Iterable[tuple[File, list[Found]]]) -> None:
        with self._db:
            for file, contents in batch:
                self._db.execute("DELETE FROM files WHERE path = ?", (os.fsencode(file.path),))
                number = self._insert("files", os.fsencode(file.path), file.stamp)
                for found in contents:
                    self._store(number, found)

    def pieces(self) -> Iterator[tuple[str, str, Joints]]:
        """Each single round's source, its file's stamp and its joints."""
        select = f"SELECT source, scope.stamp, opening, closing, content {_IN_SCOPE} WHERE opening IS NOT NULL"
        return ((os.fsdecode(row[0]), row[1], Joints(*row[2:])) for row in self._db.execute(select))

    def settle(self, folders: Iterable[str]) -> None:
        """Forget what has left these folders, and keep the fullest copy of each game in scope."""
        gone = "FROM files WHERE path > ? AND path < ? AND path NOT IN (SELECT path FROM scope)"
        for start in (os.fsencode(lead + folder + os.sep) for folder in folders for lead in ("", WHOLE)):
            if self._db.execute(f"SELECT 1 {gone}", bounds := (start, start + b"\xff")).fetchone():
                self._db.execute(f"DELETE {gone}", bounds)
        self._db.execute(_GAMES)
        self._drop_parts()
        self._db.executescript(_PLAYED)

    def _drop_parts(self) -> None:
        """An excerpt or one seat's view counts as a copy of the fullest log that has one of its marks."""
        seekers = defaultdict[bytes, list[int]](list)
        for game, sought in self._db.execute("SELECT game, sought FROM games CROSS JOIN marks USING (game)"):
            for mark in split_marks(sought):
                seekers[mark].append(game)
        if not seekers:
            return
        fullest_first = "SELECT game FROM games ORDER BY detail DESC, game"
        passed, parts = set[int](), set[int]()
        for (game,) in self._db.execute(fullest_first):
            passed.add(game)
            (marks,) = self._db.execute("SELECT marks FROM marks WHERE game = ?", (game,)).fetchone()
            parts.update(part for mark in split_marks(marks) for part in seekers.get(mark, ()) if part not in passed)
        self._db.execute("CREATE INDEX temp.by_number ON games (game)")
        self._db.executemany("DELETE FROM games WHERE game = ?", [(game,) for game in parts])

    def duplicates(self) -> int:
        return self._one(f"SELECT COUNT(key) - (SELECT COUNT(*) FROM games) {_IN_SCOPE}")

    def faults(self, *, counted: bool) -> Faults:
        """Of the games that were counted in part, or else of the files that gave none."""
        faults = Faults(0, []) if counted else Faults(self.unread.count, self.unread.listed.copy())
        # The plus keeps SQLite from trying every game against every file.
        kept = "+found.id IN (SELECT game FROM games)" if counted else "key IS NULL"
        for (line,) in self._db.execute(f"SELECT fault {_IN_SCOPE} WHERE fault IS NOT NULL AND {kept}"):
            faults.add(line)
        return faults

    def regulars(self, query: Query, limit: int) -> list[tuple[str, int]]:
        """The names in most games. A tie goes to more games of any kind, then to whoever saved the logs."""
        select = f"""SELECT name, SUM({_UNDATED_MATCH} AND {_DATES_MATCH} AND NOT shared) AS matching FROM played
            WHERE name IS NOT NULL GROUP BY name
            ORDER BY matching DESC, COUNT(*) DESC, SUM(own) DESC, MIN(seat), name"""
        return [(name, games or 0) for name, games in self._db.execute(f"{select} LIMIT {limit}", asdict(query))]

    def usual_seat(self) -> int | None:
        """For games without names. None if there are no games."""
        row = self._db.execute("SELECT seat FROM played GROUP BY seat ORDER BY SUM(own) DESC, seat").fetchone()
        return int(row[0]) if row else None

    def all_are_own(self) -> bool:
        """Whether every game says whose it is, as a saved table or a link with a seat does."""
        return not self._one("SELECT COUNT(*) - (SELECT TOTAL(own) FROM played) FROM games")

    def game_count(self) -> int:
        return self._one("SELECT COUNT(*) FROM games")

    def spelling(self, typed: str) -> str | None:
        """The name as the logs have it, for one typed in any case or width."""
        select = "SELECT name FROM played WHERE folded = ? GROUP BY name ORDER BY name = ? DESC, COUNT(*) DESC"
        row = self._db.execute(select, (folded(typed), typed)).fetchone()
        return str(row[0]) if row else None

    def skipped_for(self, name: str | None) -> Faults:
        """The files that gave no game, and the games in which two seats have the name."""
        select = "SELECT DISTINCT source FROM played JOIN found ON found.id = game WHERE name = ? AND shared"
        skipped = self.faults(counted=False)
        for (source,) in self._db.execute(select, (name,)):
            skipped.add(f"{source_label(os.fsdecode(source))}: two seats are called {quoted(name)}, so give a seat")
        return skipped

    def games_by_size(self, query: Query) -> dict[int, int]:
        return dict(self._db.execute(f"SELECT players, COUNT(*) {_matching(query)} GROUP BY players", asdict(query)))

    def undated(self, query: Query) -> int:
        return self._one(f"SELECT COUNT(*) {_matching(query, 'date IS NULL')}", asdict(query))

    def rooms(self, query: Query) -> tuple[str, ...]:
        found = {room for (room,) in self._db.execute(f"SELECT DISTINCT room {_matching(query)}", asdict(query))}
        return tuple(room for room in ROOMS if room in found)

    def pick(self, query: Query) -> int:
        """Choose the games that `entries` and `totals` go over. Those without a date count as the oldest."""
        newest = f"SELECT id, date, read, game {_matching(query)} ORDER BY date DESC, read DESC, game DESC"
        oldest_first = f"SELECT id FROM ({newest} LIMIT {query.last or -1}) ORDER BY date, read, game"
        with self._db:
            self._db.execute("DELETE FROM picked")
            return self._db.execute(f"INSERT INTO picked {oldest_first}", asdict(query)).rowcount

    def narrow(self, start: int, stop: int) -> None:
        """Keep that slice of the picked games."""
        with self._db:
            self._db.execute("DELETE FROM picked WHERE rowid <= ? OR rowid > ?", (start, stop))

    def entries(self, *counted: str) -> Iterator[tuple[Entry, tuple[int, ...]]]:
        """Oldest first, each with those of its counts."""
        more = "".join(f", (SELECT n_{name} FROM counts WHERE id = picked.id)" for name in counted)
        width = len(Entry._fields)
        for row in self._db.execute(f"SELECT {', '.join(Entry._fields)}{more} {_ENTRIES} ORDER BY picked.rowid"):
            yield Entry(os.fsdecode(row[0]), *row[1:width]), row[width:]

    def totals(self) -> Counts:
        sums = ", ".join(f"TOTAL(n_{name})" for name in COUNTED)
        row = self._db.execute(f"SELECT {sums} FROM picked CROSS JOIN counts USING (id)").fetchone()
        return Counts(dict(zip(COUNTED, map(int, row), strict=True)))

    def review_of(self, entry: Entry, ladder: str, models: str) -> str | None:
        """What was kept for that seat of the game as it now stands, if it was rated for that ladder by those models."""
        select = "SELECT result FROM reviews WHERE digest = ? AND seat = ? AND ladder = ? AND models = ?"
        row = self._db.execute(select, (entry.digest, entry.seat, ladder, models)).fetchone()
        return str(row[0]) if row else None

    def keep_review(self, entry: Entry, ladder: str, models: str, result: str) -> None:
        with self._db:
            row = (entry.digest, entry.seat, ladder, models, result)
            self._db.execute("REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", row)

    def _store(self, file: int, found: Found) -> None:
        game = found.game
        about: tuple[object, ...] = (None,) * 8
        if game:
            where = (len(game.seats), game.service, game.room, game.length, game.date)
            about = (game.identity.key, game.identity.content, game.detail, *where)
        number = self._insert(
            "found", file, os.fsencode(found.source), found.fault, *(found.joints or [None] * 3), *about
        )
        if game is None:
            return
        self._insert("marks", game.identity.sought, game.identity.marks, row=number)
        for seat, one in enumerate(game.seats):
            shared = one.name is not None and sum(other.name == one.name for other in game.seats) > 1
            who = (seat, seat == game.own_seat, one.name, one.name and folded(one.name), shared)
            row = self._insert(
                "seats", number, *who, one.outcomes, one.place, one.score, one.rank, one.rate, one.points, one.change
            )
            self._insert("counts", *(one.counts.get(name, 0) for name in COUNTED), row=row)

    def _insert(self, table: str, *values: object, row: int | None = None) -> int:
        return self._db.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(values)})", (row, *values)).lastrowid or 0

    def _one(self, select: str, values: dict[str, Any] | None = None) -> int:
        return int(self._db.execute(select, values or {}).fetchone()[0])


def _matching(query: Query, dates: str = _DATES_MATCH) -> str:
    """With neither a player nor a seat, every seat matches."""
    who = "name = :player AND NOT shared" if query.player is not None else "(:seat IS NULL OR seat = :seat)"
    return f"FROM played WHERE {who} AND {_UNDATED_MATCH} AND {dates}"
