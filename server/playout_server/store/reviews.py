"""The review of each match that has had one."""

from playout_server.store.database import Database


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, match: str) -> str | None:
        """The `reviewed` message, as JSON."""
        query = "SELECT frame FROM reviews WHERE match = $1"
        frame: str | None = await self._database.value(query, match)
        return frame

    async def save(self, match: str, player: str, time: float, frame: bytes) -> None:
        """The first review of a match stands."""
        save = "INSERT INTO reviews VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"
        await self._database.change(save, match, player, time, frame.decode())

    async def count(self, player: str, since: float) -> int:
        """How many the player has had made."""
        query = "SELECT count(*) FROM reviews WHERE player = $1 AND made > $2"
        return int(await self._database.value(query, player, since))
