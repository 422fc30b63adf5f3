"""Carries the outbox to the broker whenever that can be reached. No match ever waits for it."""

import asyncio
import contextlib
import logging
from typing import NoReturn, Self

from playout.errors import PlayoutError
from playout.mqtt.broker import Broker
from playout.mqtt.connection import (
    RETRY_SECONDS,
    BrokerConnection,
    BrokerRefusalError,
    pause_after,
)
from playout.mqtt.topics import (
    ANY,
    SNAPSHOT,
    Heard,
    Publication,
    ServerStatus,
    key_check,
    match_topic,
    read_packet,
    server_topic,
)
from playout_server.feed.checkpoint import Checkpoint
from playout_server.feed.outbox import Outbox
from playout_server.feed.public_feed import PublicFeed
from playout_server.settings import Settings
from playout_server.store import Store

log = logging.getLogger(__name__)

GOODBYE_SECONDS = 2.0
HEAD_START_SECONDS = 2 * RETRY_SECONDS
"""After an outage readers are reconnecting too, and would miss what we catch up with."""


class Bridge:
    """Publishes for as long as its `async with` block lasts."""

    def __init__(
        self,
        broker: Broker,
        feed: PublicFeed,
        store: Store,
        checkpoint: Checkpoint,
        settings: Settings,
    ) -> None:
        self._broker = broker
        self._feed = feed
        self._checkpoint = checkpoint
        check = key_check(store.server_id, settings.key)
        self._status = ServerStatus(server=store.server_id, online=True, key_check=check)
        self._status_due = False
        self._trouble: str | None = None
        self._idle = asyncio.Event()
        self._stack = contextlib.ExitStack()
        self.outbox = Outbox(feed, store, self._checkpoint, settings.limits)
        self.connected = False
        self.published = 0

    async def __aenter__(self) -> Self:
        self._stack.enter_context(self._feed.subscribe(self.outbox.put))
        self._tasks = list(map(asyncio.create_task, (self._run(), self._checkpoint.keep_saving())))
        return self

    async def __aexit__(self, *_: object) -> None:
        if self.connected:
            self._idle.clear()
            self._renew_status()  # Its acknowledgement shows that the broker does not hang.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(GOODBYE_SECONDS):
                    await self._idle.wait()
                self._checkpoint.settle()
        self._stack.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        await self._checkpoint.save()

    async def _run(self) -> NoReturn:
        will = self._status.model_copy(update={"online": False}).packet()
        while True:
            try:
                async with BrokerConnection(
                    self._broker, read_packet, self._hear, will
                ) as connection:
                    await self._publish(connection)
            except Exception as error:
                self.connected = False
                self.outbox.rewind()
                self._report(error)
                await pause_after(error)

    async def _publish(self, connection: BrokerConnection[Heard]) -> NoReturn:
        if self._trouble:
            await asyncio.sleep(HEAD_START_SECONDS)
        # First of all, so that readers know of a key before they hear of a match.
        await connection.publish([self._status])
        await self._review_retained(connection)
        behind = self.outbox.behind
        log.info("Publishing to %s, with %d events to catch up on", self._broker, behind)
        self.connected, self._trouble = True, None
        while True:
            if self._status_due:
                self._status_due = False
                await connection.publish([self._status])
            if messages := await self.outbox.take():
                await connection.publish(messages)
                self.published += len(messages)
            self.outbox.confirm(messages)
            if not (messages or self._status_due or self.outbox.filled.is_set()):
                self._idle.set()
                await connection.wait_for(self.outbox.filled)

    async def _review_retained(self, connection: BrokerConnection[Heard]) -> None:
        """A broker that crashed may have lost snapshots, or brought back ones that were cleared."""
        self.outbox.refresh(self._feed.unfinished())
        with contextlib.suppress(BrokerRefusalError):
            await connection.subscribe(match_topic(ANY, SNAPSHOT), qos=0)
            await connection.unsubscribe(match_topic(ANY, SNAPSHOT))
            await connection.subscribe(server_topic(self._status.server), qos=0)

    def _hear(self, message: Heard) -> None:
        if isinstance(message, Publication):
            if message.retained:
                self.outbox.review(message)
        elif not message.online:  # The will of an earlier connection can come this late.
            self._renew_status()

    def _renew_status(self) -> None:
        self._status_due = True
        self.outbox.filled.set()

    def _report(self, error: Exception) -> None:
        if str(error) != self._trouble:
            self._trouble = str(error)
            log.warning(
                "Cannot publish to %s (%s). Matches go on, and MQTT will catch up",
                self._broker,
                error,
                exc_info=None if isinstance(error, PlayoutError) else error,
            )
