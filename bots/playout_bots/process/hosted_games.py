"""How the games of this process compare with those of its server, which a restart may change."""

import asyncio
import contextlib
import logging

from playout.client.connection import Connection
from playout.client.hosting import hosting_problems
from playout.errors import PlayoutError
from playout.games import file_references, game_ids, replaceable_ids
from playout.protocol.replies import Games
from playout.protocol.requests import ListGames

log = logging.getLogger("playout.bot")


def _may_differ() -> dict[str, str]:
    """A game from a file, or a shipped one that the server may have replaced."""
    return {game: game for game in replaceable_ids()} | file_references()


class HostedGames:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._compared = asyncio.Event()
        self._problems: dict[str, PlayoutError] = {}
        self._lacking: list[str] = []

    def forget(self) -> None:
        self._compared.clear()

    async def compare(self) -> None:
        """If the connection drops meanwhile, the next `welcome` brings another call."""
        with contextlib.suppress(PlayoutError):
            hosted = await self._connection.request(ListGames(), Games)
            self._problems = hosting_problems(hosted, _may_differ(), self._connection.url)
            self._compared.set()
            lacking = [each.game for each in hosted.games if each.game not in game_ids()]
            if lacking and lacking != self._lacking:
                log.info(
                    "This bot cannot play %s, which the server hosts: it lacks the rules. "
                    "Get the game's file, and add --game FILE.py:NAME.",
                    ", ".join(lacking),
                )
            self._lacking = lacking

    async def problem(self, game: str) -> PlayoutError | None:
        """Why this game cannot be played there."""
        if game in _may_differ():
            await self._compared.wait()
        return self._problems.get(game)

    async def require(self, game: str) -> None:
        if problem := await self.problem(game):
            raise problem
