"""Appending to the event log in SQLite, where no other server writes."""

import itertools
import sqlite3
from collections.abc import Sequence
from typing import Any

from playout_server.store.changes import Appended, Change, Row, Rows
from playout_server.store.event_log import EventLog
from playout_server.store.sqlite.database import SqliteDatabase

ROWS_AT_ONCE = 32

# `{}` stands for many rows. JSON arrives as bytes, and is stored as text that SQL can query.
# Any failure undoes the whole transaction, so `OR FAIL` spares a journal for the one statement.
NEWEST = "SELECT max(cursor, (SELECT coalesce(max(cursor), 0) FROM events)) FROM server"
OPEN = "INSERT OR FAIL INTO matches (id, game, unlisted, terms) VALUES {}"
BEGIN = "INSERT OR FAIL INTO unfinished SELECT number FROM matches WHERE id IN (VALUES {})"
LOG = """INSERT OR FAIL INTO events
    SELECT column1, (SELECT number FROM matches WHERE id = column2), column3,
    CASE substr(column4, 1, 1) WHEN x'7b' THEN CAST(column4 AS TEXT) ELSE column4 END, column5
    FROM (VALUES {})"""
KEEP = "INSERT OR FAIL INTO searches VALUES {}"
CLOSE = """INSERT OR FAIL INTO results
    SELECT column1, number, game, unlisted, column3, column4, column5
    FROM (VALUES {}) CROSS JOIN matches ON id = column2"""
END = "DELETE FROM unfinished WHERE match IN (SELECT number FROM matches WHERE id IN (VALUES {}))"
CREDIT = "INSERT OR FAIL INTO played VALUES {}"
LIST = "INSERT OR FAIL INTO sides VALUES {}"
CHARGE = """INSERT INTO usage
    SELECT column2, column3 + (
        SELECT sum(length(CAST(frame AS BLOB)) + coalesce(length(stats), 0))
        FROM matches JOIN events ON match = number LEFT JOIN searches USING (cursor)
        WHERE id = column1
    ) FROM (VALUES {}) WHERE true
    ON CONFLICT (player) DO UPDATE SET bytes = bytes + excluded.bytes RETURNING player, bytes"""


class SqliteEventLog(EventLog):
    _database: SqliteDatabase

    async def append(self, changes: Sequence[Change], seen: int) -> Appended:
        if changes:
            rows = await Rows.of(changes, self._packer)
            self._usage.update(await self._database.write(_append, rows))
        return Appended()


def _append(connection: sqlite3.Connection, rows: Rows) -> list[tuple[str, int]]:
    """Returns the new totals of the players whose matches have ended."""
    (newest,) = connection.execute(NEWEST).fetchone()
    events: list[Row] = []
    searches: list[Row] = []
    places: dict[str, int] = {}
    for cursor, (match, seq, at, frame, search) in enumerate(rows.events, newest + 1):
        events.append((cursor, match, seq or -cursor, frame, at))
        places[match] = cursor
        if search:
            searches.append((cursor, search))
    ended = [(places[match], match, closed) for match, closed in rows.results]
    _execute(connection, OPEN, [row[:4] for row in rows.matches])
    _execute(connection, BEGIN, [row[:1] for row in rows.matches])
    _execute(connection, LOG, events)
    _execute(connection, KEEP, searches)
    _execute(connection, CLOSE, [(at, m, c.rated, c.tournament, c.snapshot) for at, m, c in ended])
    _execute(connection, END, [(match,) for _, match, _ in ended])
    _execute(connection, CREDIT, [(player, at) for at, _, c in ended for player in c.players])
    _execute(connection, LIST, [(at, *side) for at, _, closed in ended for side in closed.sides])
    charges: list[Row] = [(match, c.creator, len(c.snapshot)) for _, match, c in ended]
    return sorted(_execute(connection, CHARGE, charges))


def _execute(connection: sqlite3.Connection, statement: str, rows: list[Row]) -> list[Any]:
    """Many rows to a statement: `executemany` would queue for the GIL after each one."""
    found = []
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        values = list(itertools.chain.from_iterable(some))
        found += connection.execute(statement.format(marks), values).fetchall()
    return found
