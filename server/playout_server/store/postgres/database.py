"""A pool of connections to PostgreSQL, which mends itself when the database comes back."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode, urlsplit

import asyncpg

from playout.errors import PlayoutError
from playout.folders import read_secret
from playout_server.store.database import Database, Finished, Transaction
from playout_server.store.errors import StorageError
from playout_server.store.event_log import is_frame

log = logging.getLogger(__name__)

SCHEMAS = ("schema_1.sql",)
"""File n takes the schema from version n - 1 to n. Append; never edit one that has shipped."""
MOST_CONNECTIONS = 4
CONNECT_SECONDS, ANSWER_SECONDS = 3, 30
ONE_AT_A_TIME = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'PLAY')})"
SETTINGS = {
    "application_name": "playout",
    "synchronous_commit": "on",
    "jit": "off",
    # A server that freezes within a transaction must not hold the others up for long.
    "idle_in_transaction_session_timeout": "10s",
}
FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


@contextmanager
def _failing() -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        log.debug("The database failed: %r", error)
        cause = type(error).__name__
        raise StorageError(f"The server's database failed ({cause}); try again later.") from None


def _fit(arguments: Iterable[object]) -> list[object]:
    """PostgreSQL's text holds no NUL. Nothing stored has one, so this finds just as little."""
    return [each.replace("\0", "\ufffd") if isinstance(each, str) else each for each in arguments]


class _Transaction(Transaction):
    def __init__(self, connection: Any) -> None:
        self.connection = connection

    async def rows(self, query: str, *arguments: object) -> list[Any]:
        return list(await self.connection.fetch(query, *_fit(arguments)))

    async def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        await self.connection.executemany(statement, list(map(_fit, rows)))


class PostgresDatabase(Database):
    bytes_of = "{}"

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool
        self._one_transaction = asyncio.Lock()
        """Waiting here leaves the pool's other connections to the moves."""

    @classmethod
    async def open(cls, url: str, *, patient: bool = False) -> Self:
        """Makes the tables in an empty database, or brings them up to date.

        Unless it is `patient`, a database that is slow to answer counts as away.
        """
        where = url.rpartition("@")[2].partition("?")[0]
        try:
            address, password = _with_password_file(url)
            pool = await asyncpg.create_pool(
                address,
                password=password,
                min_size=0,
                max_size=MOST_CONNECTIONS,
                timeout=CONNECT_SECONDS,
                command_timeout=None if patient else ANSWER_SECONDS,
                server_settings=SETTINGS,
                reset=_keep_as_it_is,
            )
            await pool.execute("SELECT")
        except (*FAILURES, ValueError) as error:
            passing = isinstance(error, OSError | asyncpg.CannotConnectNowError)
            cause = str(error) or "it does not answer"
            message = f"Cannot reach the database at {where}: {cause.rstrip('.')}."
            raise PlayoutError(message, "database_away" if passing else "bad_database") from None
        database = cls(pool)
        try:
            await database._prepare(where)
        except BaseException:
            pool.terminate()
            raise
        return database

    async def rows(self, query: str, *arguments: object) -> list[Any]:
        with _failing():
            return await self._pool.fetch(query, *_fit(arguments))

    async def change(self, statement: str, *arguments: object) -> list[Any]:
        return await self.rows(statement, *arguments)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[_Transaction]:
        with _failing():
            async with self._one_transaction, self._pool.acquire() as held, held.transaction():
                await held.execute(ONE_AT_A_TIME)
                yield _Transaction(held)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Any]:
        """A connection that reads the database as it stood at one moment, and holds up nobody."""
        with _failing():
            async with self._pool.acquire() as held, held.transaction(isolation="repeatable_read"):
                yield held

    async def results(self, query: str, *arguments: object, limit: int) -> list[Finished]:
        rows = await self.rows(f"{query} LIMIT {limit}", *arguments)
        results = (Finished(place, snapshot.encode()) for place, snapshot in rows)
        return [result for result in results if is_frame(result.snapshot)]

    def damage(self, what: str) -> StorageError:
        return StorageError(f"The server's database is damaged ({what}); restore a backup.")

    def frame_argument(self, frame: bytes) -> bytes:
        return frame

    async def size(self) -> int:
        query = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
        return int(await self.value(query))

    async def reclaim(self, *, whole: bool) -> None:
        tables = "events, searches, matches, results, sides, played, reviews, players, names"
        with _failing():
            await self._pool.execute(f"VACUUM {'FULL' * whole} {tables}", timeout=86_400)

    async def aclose(self) -> None:
        self._pool.terminate()

    async def _prepare(self, where: str) -> None:
        async with self.transaction() as changes:
            is_ours = await changes.value("SELECT to_regclass('playout_schema') IS NOT NULL")
            version = await changes.value("SELECT * FROM playout_schema") if is_ours else 0
            if version > len(SCHEMAS):
                message = (
                    f"The database at {where} was written by a newer Playout. Upgrade Playout."
                )
                raise PlayoutError(message, "newer_database")
            try:
                for name in SCHEMAS[version:]:
                    await changes.connection.execute((files(__package__) / name).read_text())
            except asyncpg.PostgresError as error:
                message = f"Cannot make Playout's tables in the database at {where}: {error}."
                raise PlayoutError(message, "bad_database") from None


async def _keep_as_it_is(connection: object) -> None:
    """By default the pool spends a round trip on each connection that comes back."""


def _with_password_file(url: str) -> tuple[str, str | None]:
    """`?password-file=PATH` keeps a password out of the command line, as for the broker."""
    start, _, query = url.partition("?")
    if urlsplit(start).scheme not in ("postgresql", "postgres"):
        raise ValueError("an address reads postgresql://user@host:5432/name")
    fields = dict(parse_qsl(query))
    file = fields.pop("password-file", None)
    if file and not Path(file).exists():
        raise OSError(f"there is no {file} yet")
    return f"{start}?{urlencode(fields)}", read_secret(Path(file)) if file else None
