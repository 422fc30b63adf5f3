"""Keeps a mirror of the matches on a broker, and reconnects by itself."""

import asyncio
import contextlib
import dataclasses
from collections.abc import Callable
from typing import NoReturn

from playout.errors import PlayoutError, quoted
from playout.mqtt.broker import Broker
from playout.mqtt.link import BrokerError, BrokerRefusalError, connect, pause_after
from playout.mqtt.mirror import Copy, Mirror, News
from playout.mqtt.topics import ANY

KEY_USER = "spectator"
"""The broker's user whose password is the server's key."""

ARRIVAL_SECONDS = 3.0
"""How long a match that was asked for may still be on its way."""

DOUBT_SECONDS = 30.0
"""After an outage, how long the server has to publish a match again."""


class Subscriber:
    def __init__(
        self,
        broker: Broker,
        key: str | None,
        on_news: Callable[[News, bytes], None],
        on_state: Callable[[BrokerError | None], None],
    ) -> None:
        """`on_state` hears of each new cause of an outage, and None when it is over."""
        self.broker = broker
        self.mirror = Mirror(on_news)
        self.connected = False
        self._key = key
        self._on_state = on_state

    async def run(self) -> NoReturn:
        login, reported = self.broker, None
        while True:
            try:
                await self._listen(login)
            except BrokerError as failure:
                was_connected, self.connected = self.connected, False
                # The key goes only to a broker that will not do without.
                if isinstance(failure, BrokerRefusalError) and self._key and not login.user:
                    login = dataclasses.replace(login, user=KEY_USER, password=self._key)
                    continue
                if was_connected or str(failure) != reported:
                    reported = str(failure)
                    self._on_state(failure)
                login = self.broker
                await pause_after(failure)

    async def find(self, match: str) -> Copy:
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

    async def _listen(self, login: Broker) -> None:
        async with connect(login, self.mirror.take) as link:
            self.mirror.doubt()
            await link.listen(ANY, ANY, qos=1)
            self.connected = True
            self._on_state(None)
            verdict = asyncio.get_running_loop().call_later(DOUBT_SECONDS, self.mirror.drop_doubted)
            try:
                await link.wait_for(asyncio.Event())
            finally:
                verdict.cancel()
