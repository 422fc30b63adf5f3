"""The store in SQLite."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playout_server.store import Store
from playout_server.store.sqlite.database import SqliteDatabase
from playout_server.store.sqlite.event_log import SqliteEventLog


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    database = SqliteDatabase(path)
    try:
        log = SqliteEventLog(database)
        await log.read_usage()
        yield Store(database, log, await database.value("SELECT id FROM server"))
    finally:
        await database.close()
