"""Verified copies from SQLite to PostgreSQL, and back. A backup of either is an SQLite file."""

import hashlib
import json
import sqlite3
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import aclosing, closing
from pathlib import Path
from typing import Any

from playout.errors import PlayoutError
from playout.folders import DataFolder
from playout_server.folder import occupy, saved_secret
from playout_server.store.packing import PACKED
from playout_server.store.postgres.database import PostgresDatabase
from playout_server.store.settings import FEED_CURSOR, HOUSE_SECRET
from playout_server.store.sqlite import backup
from playout_server.store.sqlite.integrity import DamageError, Progress, find_damage
from playout_server.store.sqlite.schema import open_database, version_of

ROWS_AT_ONCE = 2000
FIRST_START = ("server", "settings")
"""A server that has merely been started has written to these."""
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
COLUMNS = """SELECT column_name, data_type FROM information_schema.columns
    WHERE table_schema = current_schema() AND table_name = $1"""
PATIENT = "SET LOCAL idle_in_transaction_session_timeout = 0"


async def migrate(
    data: DataFolder, url: str, progress: Progress, replace: bool = False
) -> dict[str, int]:
    """Returns each table's rows. It is one transaction, so a failure changes nothing."""
    if not version_of(data.database):
        raise PlayoutError(f"There is nothing to migrate in {data.path}.", "bad_folder")
    with occupy(data), closing(open_database(data.database)) as source:
        async with aclosing(await PostgresDatabase.open(url, patient=True)) as target:
            if damage := find_damage(source, progress):
                raise DamageError(data.database, damage)
            async with target.transaction() as changes:
                await changes.connection.execute(PATIENT)
                secret = saved_secret(data)
                return await _copy_all(source, changes.connection, secret, replace, progress)


async def restore(original: Path, url: str, replace: bool, progress: Progress) -> None:
    """By way of a copy, since a backup from an earlier release is upgraded first."""
    with tempfile.TemporaryDirectory(prefix="playout-") as folder:
        backup.restore(original, copy := DataFolder(Path(folder)), progress=progress)
        await migrate(copy, url, progress, replace)


async def back_up(url: str, target: Path, replace: bool, progress: Progress) -> Path:
    """As the site stood at one moment. Like any backup, it leaves the house secret out."""
    with (
        backup.drafting_backup(target, replace, progress) as (copy, draft),
        closing(open_database(draft)) as written,
    ):
        async with (
            aclosing(await PostgresDatabase.open(url, patient=True)) as source,
            source.snapshot() as connection,
        ):
            await connection.execute(PATIENT)
            if not await connection.fetchval("SELECT true FROM players LIMIT 1"):
                raise PlayoutError("There is nothing to back up in that database.", "bad_database")
            written.execute("BEGIN")
            for (table,) in written.execute(TABLES).fetchall():
                await _copy_back(connection, written, table, progress)
        written.execute("DELETE FROM settings WHERE name IN (?, ?)", (HOUSE_SECRET, FEED_CURSOR))
        written.executescript("PRAGMA journal_mode = DELETE")
    return copy


async def _copy_back(
    source: Any, target: sqlite3.Connection, table: str, progress: Progress
) -> None:
    names = [row[1] for row in target.execute(f"PRAGMA table_info({table})")]
    marks = ["?"] * len(names)
    if table == "events":
        text = f"CASE substr(?4, 1, 1) WHEN x'{PACKED.hex()}' THEN ?4 ELSE CAST(?4 AS TEXT) END"
        marks[names.index("frame")] = text
    target.execute(f"DELETE FROM {table}")
    total, done = await source.fetchval(f"SELECT count(*) FROM {table}"), 0
    rows = await source.cursor(f"SELECT {', '.join(names)} FROM {table} ORDER BY 1")
    while batch := await rows.fetch(ROWS_AT_ONCE):
        target.executemany(f"INSERT INTO {table} VALUES ({', '.join(marks)})", map(tuple, batch))
        progress(f"{table} copied", done := done + len(batch), total)


async def _copy_all(
    source: sqlite3.Connection, target: Any, secret: str, replace: bool, progress: Progress
) -> dict[str, int]:
    tables = [name for (name,) in source.execute(TABLES)]
    if await target.fetchval("SELECT true FROM leases WHERE expires > extract(epoch FROM now())"):
        raise PlayoutError("A server is running on that database; stop it first.", "bad_database")
    for table in () if replace else tables:
        if table not in FIRST_START and await target.fetchval(f"SELECT true FROM {table} LIMIT 1"):
            raise PlayoutError(f"That database is not empty: it holds {table}.", "bad_database")
    secret = secret or await target.fetchval(
        "SELECT value FROM settings WHERE name = $1", HOUSE_SECRET
    )
    await target.execute(f"TRUNCATE {', '.join(tables)}")
    counts = {table: await _copy(source, target, table, progress) for table in tables}
    await target.execute(
        """UPDATE server SET cursor = greatest(cursor, (SELECT max(cursor) FROM events));
        SELECT setval('matches_number_seq', coalesce(max(number), 1)) FROM matches; ANALYZE"""
    )
    unfinished = source.execute(
        "SELECT number, terms FROM unfinished JOIN matches ON number = match"
    )
    rematches = {json.loads(terms).get("rematch_of"): number for number, terms in unfinished}
    await target.executemany(
        "UPDATE unfinished SET rematch_of = $1 WHERE match = $2", rematches.items()
    )
    if secret:
        await target.execute("INSERT INTO settings VALUES ($1, $2)", HOUSE_SECRET, secret)
    return counts


async def _copy(source: sqlite3.Connection, target: Any, table: str, progress: Progress) -> int:
    names = [row[1] for row in source.execute(f"PRAGMA table_info({table})")]
    types = dict(map(tuple, await target.fetch(COLUMNS, table)))
    (total,) = source.execute(f"SELECT count(*) FROM {table}").fetchone()
    query = f"SELECT {', '.join(names)} FROM {table}"
    rows, done, expected = source.execute(query), 0, 0
    while batch := rows.fetchmany(ROWS_AT_ONCE):
        records = [
            [_as(types[name], v) for name, v in zip(names, row, strict=True)] for row in batch
        ]
        await target.copy_records_to_table(table, records=records, columns=names)
        done, expected = done + len(batch), expected + _checksum(records)
        progress(f"{table} copied", done, total)
    copies, done = await target.cursor(query), 0
    while batch := await copies.fetch(ROWS_AT_ONCE):
        done, expected = done + len(batch), expected - _checksum(batch)
        progress(f"{table} verified", done, total)
    if expected or done != total:
        raise PlayoutError(f"The copy of {table} differs, so nothing was kept.", "storage_failed")
    return int(total)


def _as(column_type: str, value: Any) -> object:
    if column_type == "boolean":
        return bool(value)
    return value.encode() if column_type == "bytea" and isinstance(value, str) else value


def _checksum(rows: Iterable[Sequence[object]]) -> int:
    """It does not depend on their order."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)
