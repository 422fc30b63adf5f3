"""Whether a server hosts the games that a command has brought along."""

import shlex
from collections.abc import Mapping

from playout.client.connection import Connection
from playout.errors import PlayoutError
from playout.protocol.replies import Games
from playout.protocol.requests import ListGames


async def require_hosted(connection: Connection, references: Mapping[str, str]) -> None:
    """`references` maps each game's id to its `path/to/file.py:Name`."""
    if not references:
        return
    hosted = {game.game for game in (await connection.request(ListGames(), Games)).games}
    for game, reference in references.items():
        if game not in hosted:
            advice = f"restart it with --game {shlex.quote(reference)}"
            message = f"The server at {connection.url} does not host {game}; {advice}"
            raise PlayoutError(message, "unknown_game")
