"""What the SQL of the stores runs on. It marks its arguments as `$1`, `$2` and so on."""

import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol

from playout_server.store.errors import StorageError


class Finished(NamedTuple):
    place: int
    """Rises in the order of finishing."""
    snapshot: bytes


class Queries(Protocol):
    async def rows(self, query: str, *arguments: object) -> list[Any]: ...

    async def value(self, query: str, *arguments: object) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(query, *arguments)
        return rows[0][0] if rows else None


class Transaction(Queries, Protocol):
    async def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None: ...


class Database(Queries, Protocol):
    """Its own `rows` and `value` only read."""

    bytes_of: str
    """SQL for the column `{}` of an event's frame, as bytes."""

    def damage(self, what: str) -> StorageError:
        """The error for a record that cannot be read."""

    def frame_argument(self, frame: bytes) -> bytes | str:
        """What to store for an event's frame."""

    async def size(self) -> int:
        """Its bytes on the disk."""

    async def reclaim(self, *, whole: bool) -> None:
        """Drops traces of what was deleted. If `whole`, it also gives the space back, slowly."""

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """No other overlaps with it, and it is on disk when the block ends."""

    async def results(self, query: str, *arguments: object, limit: int) -> list[Finished]:
        """The first results that can be read, of a query for places and snapshots."""

    async def change(self, statement: str, *arguments: object) -> list[Any]:
        """One statement that writes."""
        async with self.transaction() as transaction:
            return await transaction.rows(statement, *arguments)


class Conditions:
    """A `WHERE` clause that is put together piece by piece. `{}` marks an argument."""

    def __init__(self) -> None:
        self.arguments: list[object] = []
        self._clauses: list[str] = []

    def add(self, clause: str, *arguments: object) -> None:
        """Adds nothing if an argument is None."""
        if None not in arguments:
            marks = [f"${len(self.arguments) + 1 + index}" for index in range(len(arguments))]
            self._clauses.append(clause.format(*marks))
            self.arguments += arguments

    def __str__(self) -> str:
        return " AND ".join(self._clauses) or "TRUE"


def containing(text: str) -> str:
    """A pattern for `LIKE … ESCAPE '!'`. A NUL would end it early."""
    return "%" + re.sub("[!%_]", r"!\g<0>", text).replace("\0", "\ufffd") + "%"
