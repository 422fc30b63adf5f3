"""The store in PostgreSQL, which several servers can share."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from playout_server.names import new_id
from playout_server.store import Store
from playout_server.store.postgres.database import PostgresDatabase
from playout_server.store.postgres.event_log import PostgresEventLog
from playout_server.store.presence import PresenceStore


@asynccontextmanager
async def open_store(url: str) -> AsyncIterator[Store]:
    """Moves and leases have a pool of their own, so that no slow query holds them up."""
    async with (
        aclosing(await PostgresDatabase.open(url)) as database,
        aclosing(await PostgresDatabase.open(url)) as urgent,
    ):
        site = await database.value("SELECT id FROM server")
        yield Store(database, PostgresEventLog(urgent), site, PresenceStore(urgent, new_id()))
