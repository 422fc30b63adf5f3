"""The work that one server does for its whole site: tournaments, and the public MQTT feed."""

import asyncio
from contextlib import AsyncExitStack

from playout.mqtt.broker import Broker
from playout_server.contests.director import Director
from playout_server.feed.bridge import Bridge
from playout_server.feed.checkpoint import Checkpoint, InDatabase, InFile
from playout_server.state import ServerState


class Duties:
    """For a moment two servers may both be at it. That repeats a message, and doubles no game."""

    def __init__(self, state: ServerState, broker: Broker | None) -> None:
        self._state = state
        self._broker = broker
        self._director = Director(state)
        self._directing: asyncio.Task[object] | None = None
        self._publishing = AsyncExitStack()
        self._changing = asyncio.Lock()
        self.bridge: Bridge | None = None

    def assign(self, is_ours: bool) -> None:
        if is_ours != bool(self._directing) and not self._changing.locked():
            self._state.background.start(self.take_up() if is_ours else self.lay_down())

    async def take_up(self) -> None:
        state = self._state
        async with self._changing:
            if self._broker:
                self.bridge = await self._publishing.enter_async_context(
                    await self._bridge(self._broker)
                )
            self._directing = state.background.start(self._director.run())

    async def lay_down(self) -> None:
        async with self._changing:
            if self._directing:
                self._directing.cancel()
            self._directing = None
            await self._publishing.aclose()
            self.bridge = None

    async def _bridge(self, broker: Broker) -> Bridge:
        store, settings, feed = self._state.store, self._state.settings, self._state.feed
        bookmark = (
            InDatabase(store.settings) if store.presence else InFile(settings.data.mqtt_cursor)
        )
        return Bridge(broker, feed, store, await Checkpoint.load(bookmark, feed.cursor), settings)
