"""An open database: one thread writes, another reads, and the event loop waits for neither."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from playout_server.store.database import Database, Finished, Transaction
from playout_server.store.errors import StorageError
from playout_server.store.packing import text_unless_packed
from playout_server.store.sqlite.integrity import DamageError, is_damage, report_once, sound_results
from playout_server.store.sqlite.schema import connect, open_database

T = TypeVar("T")


class _ConnectionThread:
    """A connection, and the one thread that uses it."""

    def __init__(self, connection: sqlite3.Connection, path: Path, name: str) -> None:
        self.connection = connection
        self._path = path
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, work, self.connection, *arguments)
        except sqlite3.Error as error:
            if is_damage(error):
                report_once(self._path, str(error))
                raise DamageError(self._path, error) from None
            raise StorageError(f"The server's storage failed ({error}); try again later.") from None

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()


class _Transaction(Transaction):
    def __init__(self, writer: _ConnectionThread) -> None:
        self._writer = writer

    async def rows(self, query: str, *arguments: object) -> list[Any]:
        return await self._writer.run(_fetch, query, arguments)

    async def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        await self._writer.run(sqlite3.Connection.executemany, _marked(statement), rows)


class SqliteDatabase(Database):
    bytes_of = "CAST({} AS BLOB)"

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = _ConnectionThread(open_database(path), path, "store-write")
        self._reader = _ConnectionThread(connect(path, "ro"), path, "store-read")
        self._writing = asyncio.Lock()
        self._one_transaction = asyncio.Lock()
        """A crowd that signs in at once queues here, and so not ahead of the next moves."""

    async def write(self, work: Callable[..., T], *arguments: object) -> T:
        """Calls `work(connection, *arguments)` in one transaction."""
        async with self._writing:
            return await self._writer.run(_transact, work, *arguments)

    async def read(self, work: Callable[..., T], *arguments: object) -> T:
        """Calls `work(connection, *arguments)` on a connection that cannot write."""
        return await self._reader.run(work, *arguments)

    async def rows(self, query: str, *arguments: object) -> list[Any]:
        return await self.read(_fetch, query, arguments)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._one_transaction, self._writing:
            transaction = _Transaction(self._writer)
            try:
                await transaction.rows("BEGIN IMMEDIATE")
                yield transaction
                await transaction.rows("COMMIT")
            except BaseException:
                await asyncio.shield(self._writer.run(sqlite3.Connection.rollback))
                raise

    async def results(self, query: str, *arguments: object, limit: int) -> list[Finished]:
        def read(connection: sqlite3.Connection) -> list[Finished]:
            # Decoding would hide damaged bytes.
            decode, connection.text_factory = connection.text_factory, bytes
            try:
                with closing(connection.execute(_marked(query), arguments)) as rows:
                    return list(islice(sound_results(self.path, rows), limit))
            finally:
                connection.text_factory = decode

        return await self.read(read)

    def damage(self, what: str) -> StorageError:
        return DamageError(self.path, what)

    def frame_argument(self, frame: bytes) -> bytes | str:
        return text_unless_packed(frame)

    async def size(self) -> int:
        return sum(file.stat().st_size for file in self.path.parent.glob(f"{self.path.name}*"))

    async def reclaim(self, *, whole: bool) -> None:
        async with self._writing:
            for statement in ["VACUUM"] * whole + ["PRAGMA wal_checkpoint(TRUNCATE)"]:
                await self._writer.run(_fetch, statement, ())

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()


def _marked(query: str) -> str:
    return query.replace("$", "?")


def _fetch(connection: sqlite3.Connection, query: str, arguments: Sequence[object]) -> list[Any]:
    return connection.execute(_marked(query), arguments).fetchall()


def _transact(connection: sqlite3.Connection, work: Callable[..., T], *arguments: object) -> T:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        return work(connection, *arguments)
