"""Which servers are running, who is connected to each, and what they tell one another.

Only PostgreSQL has these tables. On SQLite, the lock on the data folder is the one lease.
"""

from collections.abc import Sequence
from typing import NamedTuple

from playout_server.store.database import Database, Transaction

NOW = "extract(epoch FROM clock_timestamp())"
LEASE_SECONDS = 2.0
NOTICE_SECONDS = 300
GONE = '{"type":"server_gone"}'


class Posting(NamedTuple):
    frame: str
    player: str | None = None
    """The player whose coming or going this is."""
    present: bool = False


class Posted(NamedTuple):
    number: int
    server: str
    frame: str


class PresenceStore:
    def __init__(self, database: Database, server: str) -> None:
        self._database = database
        self.server = server

    async def now(self) -> float:
        """Unix time, on which all servers agree."""
        return float(await self._database.value(f"SELECT {NOW}"))

    async def join(self) -> bool:
        """Takes out a lease. Returns whether no other server has one."""
        others = f"SELECT true FROM leases WHERE expires > {NOW} AND server != $1"
        lease = f"""INSERT INTO leases VALUES ($1, {NOW}, {NOW} + $2::float8)
            ON CONFLICT (server) DO UPDATE SET expires = excluded.expires"""
        async with self._database.transaction() as changes:
            await changes.rows(lease, self.server, LEASE_SECONDS)
            return not await changes.rows(others, self.server)

    async def renew(self) -> dict[str, bool]:
        """Each server, oldest first, and whether its lease holds. Ours may have been ended."""
        query = f"""WITH own AS (UPDATE leases SET expires = {NOW} + $2::float8 WHERE server = $1)
            SELECT server, server = $1 OR expires > {NOW} FROM leases ORDER BY began, server"""
        return dict(map(tuple, await self._database.change(query, self.server, LEASE_SECONDS)))

    async def end_lease(self, server: str) -> None:
        """Our own, or another that has run out."""
        end = (
            f"DELETE FROM leases WHERE server = $1 AND (server = $2 OR expires < {NOW}) RETURNING 1"
        )
        async with self._database.transaction() as changes:
            if await changes.rows(end, server, self.server):
                await changes.rows("DELETE FROM presence WHERE server = $1", server)
                await _add(changes, server, [GONE])

    async def post(self, postings: Sequence[Posting]) -> None:
        latest = {posting.player: posting for posting in postings if posting.player}
        present = {player: each.frame for player, each in latest.items() if each.present}
        forget = "DELETE FROM presence WHERE server = $1 AND player = ANY ($2)"
        note = """INSERT INTO presence SELECT server, unnest($2::text[]), unnest($3::text[])
            FROM leases WHERE server = $1"""
        async with self._database.transaction() as changes:
            if latest:
                await changes.rows(forget, self.server, list(latest))
                await changes.rows(note, self.server, list(present), list(present.values()))
            await _add(changes, self.server, [posting.frame for posting in postings])

    async def everyone(self) -> tuple[int, list[Posted]]:
        """The number of the newest notice, and who was present then."""
        async with self._database.transaction() as queries:
            newest = await queries.value("SELECT coalesce(max(number), 0) FROM notices")
            rows = await queries.rows("SELECT server, frame FROM presence")
        return newest, [Posted(newest, *row) for row in rows]

    async def notices(self, after: int) -> list[Posted]:
        query = "SELECT number, server, frame FROM notices WHERE number > $1 ORDER BY number"
        return [Posted(*row) for row in await self._database.rows(query, after)]

    async def drop_old_notices(self) -> None:
        await self._database.change(
            f"""DELETE FROM notices WHERE at < {NOW} - {NOTICE_SECONDS}
            AND number < (SELECT max(number) FROM notices)"""
        )


async def _add(changes: Transaction, server: str, frames: list[str]) -> None:
    add = f"""INSERT INTO notices
        SELECT (SELECT coalesce(max(number), 0) FROM notices) + place, {NOW}, $1, frame
        FROM unnest($2::text[]) WITH ORDINALITY AS new (frame, place)"""
    await changes.rows(add, server, frames)
