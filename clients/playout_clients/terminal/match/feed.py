"""Where a viewer's frames come from."""

import contextlib
from collections.abc import AsyncIterator
from typing import Protocol

from playout.client.connection import Connection, DisconnectedError, Lost
from playout.errors import PlayoutError
from playout.protocol.frames import Event, ServerMessage
from playout.protocol.replies import Lobby, Snapshot, Synced, Welcome
from playout.protocol.requests import ListLobby, Unwatch, Watch

Frame = ServerMessage | Lost


class Feed(Protocol):
    """A source of frames that reconnects by itself and then carries on with what it followed."""

    def frames(self) -> AsyncIterator[Frame]:
        """`Lost` marks an outage, and any other frame its end. Events may come twice.

        An `Error` that names the followed match says that it is gone.
        """

    async def follow(self, match: str) -> None:
        """Brings a `Snapshot` of the match, old or new, and all events after it.

        It takes the place of the match followed so far. A `PlayoutError` says that there is none.
        """

    async def follow_lobby(self) -> None:
        """Brings a `Lobby` now, and whenever it changes."""


class SocketFeed:
    """Frames straight from a server, with each match's whole history."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._match: str | None = None
        self._seq = 0
        self._lobby = False

    async def frames(self) -> AsyncIterator[Frame]:
        lost = False
        async for frame in self._connection:
            if isinstance(frame, Lost):
                lost = True
            elif isinstance(frame, Welcome) and lost:
                lost = False
                await self._catch_up()
                if self._lobby:
                    await self.follow_lobby()
            elif isinstance(frame, Event) and frame.match == self._match:
                self._seq += frame.seq == self._seq + 1
            yield frame

    async def follow(self, match: str) -> None:
        if self._match not in (None, match):
            await self._connection.send(Unwatch(match=self._match))
        self._match, self._seq = match, 0
        try:
            await self._catch_up()
        except PlayoutError:
            self._match = None
            raise

    async def follow_lobby(self) -> None:
        self._lobby = True
        with contextlib.suppress(DisconnectedError):
            await self._connection.request(ListLobby(follow=True), Lobby)

    async def _catch_up(self) -> None:
        if (match := self._match) is None:
            return
        with contextlib.suppress(DisconnectedError):
            await self._connection.request(Watch(match=match, since=self._seq), Synced)
            # Stored events hold the clocks as they were; a snapshot holds them as they are.
            await self._connection.request(Watch(match=match), Snapshot)
