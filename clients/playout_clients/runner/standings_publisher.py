"""Announces a run to the server, and has the server keep its standings current."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Literal

from playout.client.connection import Connection
from playout.errors import PlayoutError
from playout.protocol.replies import Ok
from playout.protocol.standings import Publish
from playout.tournament.results import entrant_key
from playout.tournament.scoreboard import Scoreboard

GAP = 0.5
"""Seconds between two updates, at least."""

FAREWELL_SECONDS = 5


class StandingsPublisher:
    def __init__(self, connection: Connection, announcement: Publish, board: Scoreboard) -> None:
        self._connection = connection
        self._announcement = announcement
        self._board = board
        self.news = asyncio.Event()

    @contextlib.asynccontextmanager
    async def publishing(self) -> AsyncIterator[None]:
        await self._publish("running")
        updates = asyncio.create_task(self._update())
        try:
            yield
        finally:
            updates.cancel()
            with contextlib.suppress(PlayoutError, TimeoutError):
                async with asyncio.timeout(FAREWELL_SECONDS):
                    await self._publish("finished" if self._board.is_over else "stopped")

    async def _update(self) -> None:
        while await self.news.wait():
            self.news.clear()
            try:
                await self._publish("running")
            except PlayoutError:
                self.news.set()
            await asyncio.sleep(GAP)

    async def _publish(self, status: Literal["running", "stopped", "finished"]) -> None:
        board = self._board
        news = {
            "status": status,
            "played": board.played,
            "standings": [] if self._server_can_count() else board.ranking(),
            "sprt": board.sprt_state(),
        }
        await self._connection.request(self._announcement.model_copy(update=news), Ok)

    def _server_can_count(self) -> bool:
        """Not a game that never began, nor those of two entrants that are one house bot."""
        entrants = self._announcement.entrants
        all_differ = len(set(map(entrant_key, entrants))) == len(entrants)
        return all_differ and not self._board.unplayed
