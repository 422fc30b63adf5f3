"""The SQL of the event log."""

import itertools
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import Any, Self

from playout_server.store.event_log import Change, Logged
from playout_server.store.sqlite.database import SqliteDatabase
from playout_server.store.sqlite.integrity import DamageError, is_frame
from playout_server.store.sqlite.packing import FRAME, STORED, Packer

Row = tuple[object, ...]

ROWS_AT_ONCE = 32

# `{}` stands for many rows. JSON arrives as bytes, and is stored as text that SQL can query.
# Any failure undoes the whole transaction, so `OR FAIL` spares a journal for the one statement.
OPEN = """INSERT OR FAIL INTO matches (id, game, unlisted, terms)
    SELECT column1, column2, column3, CAST(column4 AS TEXT) FROM (VALUES {})"""
BEGIN = "INSERT OR FAIL INTO unfinished SELECT number FROM matches WHERE id IN (VALUES {})"
LOG = f"""INSERT OR FAIL INTO events
    SELECT column1, (SELECT number FROM matches WHERE id = column2), column3,
    {STORED.format("column4")} FROM (VALUES {{}})"""
CLOSE = """INSERT OR FAIL INTO results
    SELECT column1, number, game, unlisted, column3, column4, CAST(column5 AS TEXT)
    FROM (VALUES {}) CROSS JOIN matches ON id = column2"""
END = "DELETE FROM unfinished WHERE match IN (SELECT number FROM matches WHERE id IN (VALUES {}))"
CREDIT = "INSERT OR FAIL INTO played VALUES {}"
LIST = "INSERT OR FAIL INTO sides VALUES {}"
CHARGE = """INSERT INTO usage
    SELECT column2, column3 + (
        SELECT sum(length(CAST(frame AS BLOB))) FROM matches JOIN events ON match = number
        WHERE id = column1
    ) FROM (VALUES {}) WHERE true
    ON CONFLICT (player) DO UPDATE SET bytes = bytes + excluded.bytes"""
USAGE = "SELECT player, bytes FROM usage"
TOTALS = USAGE + " WHERE player IN (VALUES {})"


class SqliteEventLog:
    def __init__(self, database: SqliteDatabase, usage: dict[str, int]) -> None:
        self._database = database
        self._usage = usage
        self._packer = Packer()

    @classmethod
    async def open(cls, database: SqliteDatabase) -> Self:
        return cls(database, dict(await database.rows(USAGE)))

    async def append(self, changes: Sequence[Change]) -> None:
        packer = self._packer
        packed = [await packer.pack(each) if packer.has_work(each) else each for each in changes]
        self._usage.update(await self._database.write(_append, packed))

    async def unfinished(self) -> list[tuple[str, bytes]]:
        return await self._database.rows(
            """SELECT id, CAST(terms AS BLOB) FROM unfinished CROSS JOIN matches ON number = match
            ORDER BY match"""
        )

    async def events(self, match: str, after: int, until: int) -> list[bytes]:
        query = f"""SELECT {FRAME} FROM matches JOIN events ON match = number
            WHERE id = ? AND seq > ? AND seq <= ? ORDER BY seq"""
        return await self._frames(f"an event of match {match}", query, match, after, until)

    async def finished(self, match: str) -> bytes | None:
        query = """SELECT CAST(snapshot AS BLOB) FROM matches JOIN results ON match = number
            WHERE id = ?"""
        return next(iter(await self._frames(f"the result of match {match}", query, match)), None)

    async def terms(self, match: str) -> bytes | None:
        query = "SELECT CAST(terms AS BLOB) FROM matches WHERE id = ?"
        terms: bytes | None = await self._database.value(query, match)
        return terms

    async def listed_events(self, after: int, until: int, limit: int) -> list[Logged]:
        query = f"""SELECT cursor, id, {FRAME} FROM events
            CROSS JOIN matches ON number = match
            WHERE cursor > ? AND cursor <= ? AND NOT unlisted ORDER BY cursor"""

        def read(connection: sqlite3.Connection) -> list[Logged]:
            with closing(connection.execute(query, (after, until))) as rows:
                events = (Logged(*row) for row in rows)
                return list(itertools.islice((e for e in events if is_frame(e.frame)), limit))

        return await self._database.read(read)

    def stored_bytes(self, player: str) -> int:
        return self._usage.get(player, 0)

    async def cursor(self) -> int:
        return int(await self._database.value("SELECT coalesce(max(cursor), 0) FROM events"))

    async def _frames(self, what: str, query: str, *arguments: object) -> list[bytes]:
        def read(connection: sqlite3.Connection) -> list[bytes]:
            frames = [frame for (frame,) in connection.execute(query, arguments)]
            if not all(map(is_frame, frames)):
                raise DamageError(self._database.path, f"{what} cannot be read")
            return frames

        return await self._database.read(read)


def _append(connection: sqlite3.Connection, changes: list[Change]) -> list[tuple[str, int]]:
    """Returns the new totals of the players whose matches have ended."""
    (cursor,) = connection.execute("SELECT coalesce(max(cursor), 0) FROM events").fetchone()
    opened: list[Row] = []
    events: list[Row] = []
    results: list[Row] = []
    played: list[Row] = []
    sides: list[Row] = []
    charges: list[Row] = []
    for match, first_seq, frames, opening, ending in changes:
        if opening:
            opened.append((match, *opening))
        for seq, frame in enumerate(frames, first_seq):
            cursor += 1
            events.append((cursor, match, seq, frame))
        if ending:
            results.append((cursor, match, ending.rated, ending.tournament, ending.snapshot))
            played += [(player, cursor) for player in ending.players]
            sides += [(cursor, *side) for side in ending.sides]
            charges.append((match, ending.creator, len(ending.snapshot)))
    _execute(connection, OPEN, opened)
    _execute(connection, BEGIN, [row[:1] for row in opened])
    _execute(connection, LOG, events)
    _execute(connection, CLOSE, results)
    _execute(connection, END, [row[1:2] for row in results])
    _execute(connection, CREDIT, played)
    _execute(connection, LIST, sides)
    _execute(connection, CHARGE, charges)
    return _execute(connection, TOTALS, [row[1:2] for row in charges])


def _execute(connection: sqlite3.Connection, statement: str, rows: list[Row]) -> list[Any]:
    """Many rows to a statement: `executemany` would queue for the GIL after each one."""
    found = []
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        values = list(itertools.chain.from_iterable(some))
        found += connection.execute(statement.format(marks), values).fetchall()
    return found
