"""Keeps a mirror of the matches on a broker, and reconnects by itself."""

import asyncio
import contextlib
import dataclasses
from collections.abc import Callable
from typing import NoReturn

from playout.errors import PlayoutError, quoted
from playout.mqtt.broker import Broker
from playout.mqtt.connection import BrokerConnection, BrokerError, BrokerRefusalError, pause_after
from playout.mqtt.mirror import Mirror, MirroredMatch, News
from playout.mqtt.topics import (
    ANY,
    SERVERS,
    Publication,
    ServerStatus,
    match_topic,
    read_packet,
    server_topic,
)

KEY_USER = "spectator"
"""The broker's user whose password is the server's key."""

ARRIVAL_SECONDS = 3.0
"""How long a match that was asked for may still be on its way."""

DOUBT_SECONDS = 30.0
"""After an outage, how long the server has to publish a match again."""


class ServerAwayError(BrokerError):
    """The broker is reached, but every server that published there has left it."""


class KeyRequiredError(BrokerError):
    """A server on the broker has a key, and we lack it."""

    code = "bad_key"


class Subscriber:
    def __init__(
        self,
        broker: Broker,
        key: str | None,
        on_news: Callable[[News, bytes], None],
        on_state: Callable[[BrokerError | None], None],
    ) -> None:
        """`on_state` hears each new reason why the mirror is not current, and None once it is."""
        self.broker = broker
        self.mirror = Mirror(on_news)
        self.connected = False
        self.failure: BrokerError | None = BrokerError("")
        """Why the mirror is not current. Its text is empty before the first attempt."""
        self._key = key
        self._on_state = on_state
        self._servers: dict[str, ServerStatus] = {}
        self._locked_out = asyncio.Event()

    async def run(self) -> NoReturn:
        login = self.broker
        while True:
            try:
                await self._listen(login)
            except BrokerError as failure:
                self.connected = False
                # The key goes only to a broker that will not do without.
                if isinstance(failure, BrokerRefusalError) and self._key and not login.user:
                    login = dataclasses.replace(login, user=KEY_USER, password=self._key)
                    continue
                self._report(failure)
                login = self.broker
                await pause_after(failure)

    async def find(self, match: str) -> MirroredMatch:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(ARRIVAL_SECONDS):
                while match not in self.mirror.matches:
                    await asyncio.sleep(0.05)
        if copy := self.mirror.matches.get(match):
            return copy
        message = (
            f"The broker has no match {quoted(match)}: it carries only unfinished, listed ones."
        )
        raise PlayoutError(message, "unknown_match")

    async def _listen(self, login: Broker) -> NoReturn:
        self._locked_out.clear()
        for status in self._servers.values():
            status.online = False  # Until it says otherwise: the broker may have forgotten it.
        async with BrokerConnection(login, read_packet, self._take) as connection:
            self.mirror.doubt()
            # In this order, so that we know of a key before we hear of the matches behind it.
            await connection.subscribe(server_topic(ANY), qos=0)
            await connection.subscribe(match_topic(ANY, ANY), qos=1)
            # Retained messages follow the acknowledgement; one more round trip lets them begin.
            await connection.unsubscribe(SERVERS)
            self.connected = True
            self._review_servers()
            verdict = asyncio.get_running_loop().call_later(DOUBT_SECONDS, self.mirror.drop_doubted)
            try:
                await connection.wait_for(self._locked_out)
            finally:
                verdict.cancel()
        problem = "its server has another key" if self._key else "its server requires a key"
        raise KeyRequiredError(f"{problem}; give that as --key")

    def _take(self, message: Publication | ServerStatus) -> None:
        if isinstance(message, ServerStatus):
            self._servers[message.server] = message
            # A server that has gone keeps nobody out, unless it has left matches behind.
            if message.online:
                self._check_key(message)
            self._review_servers()
            return
        if message.stamp and (status := self._servers.get(message.stamp.server)):
            self._check_key(status)
        if not self._locked_out.is_set():
            self.mirror.take(message)

    def _check_key(self, status: ServerStatus) -> None:
        if not status.admits(self._key):
            self._locked_out.set()
            self.mirror.clear()

    def _review_servers(self) -> None:
        if self.connected and not self._locked_out.is_set():
            all_gone = self._servers and not any(each.online for each in self._servers.values())
            self._report(ServerAwayError("its server is away") if all_gone else None)

    def _report(self, failure: BrokerError | None) -> None:
        if str(failure) != str(self.failure):
            self.failure = failure
            self._on_state(failure)
