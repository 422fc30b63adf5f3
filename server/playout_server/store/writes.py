"""The SQL of each write. The caller holds the transaction."""

import itertools
import sqlite3
from collections.abc import Sequence

from playout_server.names import name_key, with_suffix
from playout_server.store.interface import Account, Change

Row = tuple[object, ...]

ROWS_AT_ONCE = 32

# `{}` stands for many rows. Frames arrive as bytes, and are stored as text that SQL can query.
# Any failure undoes the whole transaction, so `OR FAIL` spares a journal for the one statement.
OPEN = """INSERT OR FAIL INTO matches (id, game, unlisted, terms)
    SELECT column1, column2, column3, CAST(column4 AS TEXT) FROM (VALUES {})"""
BEGIN = "INSERT OR FAIL INTO unfinished SELECT number FROM matches WHERE id IN (VALUES {})"
LOG = """INSERT OR FAIL INTO events
    SELECT column1, (SELECT number FROM matches WHERE id = column2), column3, column4
    FROM (VALUES {})"""
CLOSE = """INSERT OR FAIL INTO results
    SELECT column1, number, game, unlisted, column3, column4, CAST(column5 AS TEXT)
    FROM (VALUES {}) CROSS JOIN matches ON id = column2"""
END = "DELETE FROM unfinished WHERE match IN (SELECT number FROM matches WHERE id IN (VALUES {}))"
CREDIT = "INSERT OR FAIL INTO played VALUES {}"


def append(database: sqlite3.Connection, changes: Sequence[Change]) -> None:
    (cursor,) = database.execute("SELECT coalesce(max(cursor), 0) FROM events").fetchone()
    opened: list[Row] = []
    events: list[Row] = []
    results: list[Row] = []
    played: list[Row] = []
    for match, first_seq, frames, opening, closing in changes:
        if opening:
            opened.append((match, *opening))
        for seq, frame in enumerate(frames, first_seq):
            cursor += 1
            events.append((cursor, match, seq, frame.decode()))
        if closing:
            results.append((cursor, match, closing.rated, closing.tournament, closing.snapshot))
            played += [(player, cursor) for player in closing.players]
    _execute(database, OPEN, opened)
    _execute(database, BEGIN, [row[:1] for row in opened])
    _execute(database, LOG, events)
    _execute(database, CLOSE, results)
    _execute(database, END, [row[1:2] for row in results])
    _execute(database, CREDIT, played)


def _execute(database: sqlite3.Connection, statement: str, rows: list[Row]) -> None:
    """Many rows to a statement: `executemany` would queue for the GIL after each one."""
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        database.execute(statement.format(marks), list(itertools.chain.from_iterable(some)))


def enrol(
    database: sqlite3.Connection, token_hash: bytes, player: str, asked: str, kind: str
) -> Account:
    name = _claim_name(database, player, asked)
    database.execute(
        """INSERT INTO players VALUES (?, ?, ?, ?, ?) ON CONFLICT (id)
        DO UPDATE SET name = excluded.name, kind = excluded.kind, asked = excluded.asked""",
        (player, token_hash, name, kind, asked),
    )
    return Account(player, name, kind)


def _claim_name(database: sqlite3.Connection, player: str, asked: str) -> str:
    key = name_key(asked)
    owned = "SELECT key, name FROM names WHERE player = ?1 AND (key = ?2 OR asked_key = ?2)"
    if row := database.execute(owned, (player, key)).fetchone():
        return asked if row[0] == key else str(row[1])
    highest = "SELECT coalesce(max(suffix), 0) FROM names WHERE asked_key = ?"
    (suffix,) = database.execute(highest, (key,)).fetchone()
    while True:
        suffix += 1
        name = with_suffix(asked, suffix)
        claim = (name_key(name), player, name, key, suffix)
        if database.execute("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?, ?)", claim).rowcount:
            return name
