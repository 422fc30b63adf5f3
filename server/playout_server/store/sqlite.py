"""The store in SQLite: one thread writes, another reads, and the event loop waits for neither."""

import asyncio
import sqlite3
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from playout_server.names import name_key
from playout_server.store import rankings, writes
from playout_server.store.interface import Account, Change, Finished, Logged, Skill, StorageError
from playout_server.store.schema import connect, open_database

T = TypeVar("T")

NO_BOUND = 2**62


class _Lane:
    """A connection, and the one thread that uses it."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self.database = database
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StorageError(f"The server's storage failed ({error}); try again later.") from None

    async def close(self) -> None:
        await self.run(self.database.close)
        self._thread.shutdown()


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._writer = _Lane(open_database(path), "store-write")
        self._reader = _Lane(connect(path, "ro"), "store-read")
        self._one_newcomer = asyncio.Lock()

    async def _write(self, work: Callable[..., T], *arguments: object) -> T:
        database = self._writer.database

        def transact() -> T:
            with database:
                database.execute("BEGIN IMMEDIATE")
                return work(database, *arguments)

        return await self._writer.run(transact)

    async def _rows(self, query: str, *arguments: object) -> list[Any]:
        database = self._reader.database
        return await self._reader.run(lambda: database.execute(query, arguments).fetchall())

    async def _value(self, query: str, *arguments: object) -> Any:
        rows = await self._rows(query, *arguments)
        return rows[0][0] if rows else None

    async def append(self, changes: Sequence[Change]) -> None:
        await self._write(writes.append, changes)

    async def enrol(self, token_hash: bytes, player: str, name: str, kind: str) -> Account:
        # A crowd that arrives at once must not queue up ahead of the next moves.
        async with self._one_newcomer:
            return await self._write(writes.enrol, token_hash, player, name, kind)

    async def account(self, token_hash: bytes, name: str) -> tuple[Account, bool] | None:
        query = "SELECT id, name, kind, ? IN (asked, name) FROM players WHERE token_hash = ?"
        rows = await self._rows(query, name, token_hash)
        return (Account(*rows[0][:3]), bool(rows[0][3])) if rows else None

    async def named(self, name: str) -> Account | None:
        query = "SELECT id, players.name, kind FROM names JOIN players ON id = player WHERE key = ?"
        rows = await self._rows(query, name_key(name))
        return Account(*rows[0]) if rows else None

    async def unfinished(self) -> list[tuple[str, bytes]]:
        return await self._rows(
            """SELECT id, CAST(terms AS BLOB) FROM unfinished CROSS JOIN matches ON number = match
            ORDER BY match"""
        )

    async def events(self, match: str, after: int, until: int) -> list[bytes]:
        query = """SELECT CAST(frame AS BLOB) FROM matches JOIN events ON match = number
            WHERE id = ? AND seq > ? AND seq <= ? ORDER BY seq"""
        return [frame for (frame,) in await self._rows(query, match, after, until)]

    async def finished(self, match: str) -> bytes | None:
        query = """SELECT CAST(snapshot AS BLOB) FROM matches JOIN results ON match = number
            WHERE id = ?"""
        snapshot: bytes | None = await self._value(query, match)
        return snapshot

    async def terms(self, match: str) -> bytes | None:
        query = "SELECT CAST(terms AS BLOB) FROM matches WHERE id = ?"
        terms: bytes | None = await self._value(query, match)
        return terms

    async def history(
        self,
        game: str | None,
        player: str | None,
        before: int | None,
        limit: int,
        tournament: str | None = None,
    ) -> list[Finished]:
        source = "played JOIN results USING (place)" if player else "results"
        whose = "player = ?1" if player else "NOT unlisted"
        query = f"""SELECT place, CAST(snapshot AS BLOB) FROM {source}
            WHERE {whose} {"AND game = ?2" if game else ""} AND place < ?3
            {"AND tournament = ?5" if tournament else "AND ?5 IS NULL"}
            ORDER BY place DESC LIMIT ?4"""
        bound = NO_BOUND if before is None else before
        rows = await self._rows(query, player, game, bound, limit, tournament or None)
        return [Finished(*row) for row in rows]

    async def log(self, after: int, until: int, limit: int) -> list[Logged]:
        query = """SELECT cursor, id, CAST(frame AS BLOB) FROM events
            CROSS JOIN matches ON number = match
            WHERE cursor > ? AND cursor <= ? AND NOT unlisted ORDER BY cursor LIMIT ?"""
        return [Logged(*row) for row in await self._rows(query, after, until, limit)]

    async def cursor(self) -> int:
        return int(await self._value("SELECT coalesce(max(cursor), 0) FROM events"))

    async def rated_results(self, after: int, limit: int) -> list[Finished]:
        query = """SELECT place, CAST(snapshot AS BLOB) FROM results WHERE rated AND place > ?
            ORDER BY place LIMIT ?"""
        return [Finished(*row) for row in await self._rows(query, after, limit)]

    async def rated_place(self) -> int:
        return int(await self._value("SELECT coalesce(max(place), 0) FROM skills"))

    async def skills(self, keys: Collection[tuple[str, str]]) -> list[Skill]:
        return await self._reader.run(lambda: rankings.read_skills(self._reader.database, keys))

    async def best_skills(self, game: str, limit: int) -> list[Skill]:
        return await self._reader.run(
            lambda: rankings.best_skills(self._reader.database, game, limit)
        )

    async def save_skills(self, skills: Sequence[Skill]) -> None:
        await self._write(rankings.save_skills, skills)

    async def save_tournament(
        self, tournament: str, organiser: str, updated: float, frame: bytes
    ) -> bool:
        return await self._write(rankings.save_tournament, tournament, organiser, updated, frame)

    async def tournaments(self, only: str | None, limit: int) -> list[tuple[str, bytes]]:
        query = f"""SELECT organiser, CAST(frame AS BLOB) FROM tournaments
            WHERE {"?1 IS NULL" if only is None else "id = ?1"} ORDER BY updated DESC LIMIT ?2"""
        return await self._rows(query, only, limit)

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
