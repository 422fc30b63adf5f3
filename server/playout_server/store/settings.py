"""What holds for the whole site, by name; and the log of what its staff have done."""

import time

from playout.protocol.admin import Act
from playout_server.store.database import Database

HOUSE_SECRET, RULES, FEED_CURSOR = "house secret", "rules", "mqtt cursor"
ACTS_A_PAGE = 100


class SettingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> str | None:
        query = "SELECT value FROM settings WHERE name = $1"
        value: str | None = await self._database.value(query, name)
        return value

    async def put(self, name: str, value: str) -> None:
        put = "INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2"
        await self._database.change(put, name, value)

    async def settle(self, name: str, proposed: str) -> str:
        """The value that was proposed first."""
        add = "INSERT INTO settings VALUES ($1, $2) ON CONFLICT DO NOTHING"
        await self._database.change(add, name, proposed)
        return await self.get(name) or proposed


class ActStore:
    """It keeps players by their ids, so that a name that is removed is gone from it too."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, actor: str, action: str, player: str | None, detail: str) -> None:
        async with self._database.transaction() as changes:
            number = await changes.value("SELECT coalesce(max(number), 0) + 1 FROM acts")
            row = (number, time.time(), actor, action, player, detail)
            await changes.rows("INSERT INTO acts VALUES ($1, $2, $3, $4, $5, $6)", *row)

    async def page(self, before: int | None) -> list[Act]:
        """Newest first."""
        query = f"""SELECT number, at, (SELECT name FROM players WHERE id = actor), action, player,
            (SELECT name FROM players WHERE id = player), detail
            FROM acts WHERE number < $1 ORDER BY number DESC LIMIT {ACTS_A_PAGE}"""
        rows = await self._database.rows(query, 2**62 if before is None else before)
        return [Act(**dict(zip(Act.model_fields, row, strict=True))) for row in rows]
