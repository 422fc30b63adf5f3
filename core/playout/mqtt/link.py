"""One connection to a broker."""

import asyncio
import contextlib
import logging
import math
import random
import secrets
import socket
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from typing import Any

import aiomqtt
from aiomqtt.exceptions import MqttConnectError

from playout.errors import PlayoutError
from playout.mqtt.broker import Broker
from playout.mqtt.topics import QOS, Post, read_post, topic

KEEPALIVE_SECONDS = 10
"""A broker that is silent for twice as long counts as gone."""

RETRY_SECONDS = 1.0
REFUSED_RETRY_SECONDS = 5.0
OPENING_SECONDS = 1.0
"""How long a program that stops waits for a connection under way, to close it properly."""

# Failures reach the caller, who logs each once rather than at every attempt.
_library_log = logging.Logger("aiomqtt", logging.CRITICAL)


class BrokerError(PlayoutError):
    code = "broker_unreachable"


class BrokerRefusalError(BrokerError):
    code = "broker_refused"


class Link(aiomqtt.Client):
    """aiomqtt's client, with no queue to overflow and no wait that outlasts its socket.

    The overrides at the end reach into aiomqtt 2, which has no public way to do these things.
    """

    def __init__(self, broker: Broker, on_post: Callable[[Post], None]) -> None:
        super().__init__(
            broker.host,
            broker.port,
            username=broker.user,
            password=broker.read_password(),
            tls_context=broker.tls,
            # Whoever could guess the identifier could take the connection's place.
            identifier=f"playout{secrets.token_hex(8)}",
            keepalive=KEEPALIVE_SECONDS,
            # Or `thinking` would overtake the events that wait for room.
            max_inflight_messages=0,
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
            logger=_library_log,
        )
        self._on_post = on_post

    async def post(self, posts: Iterable[Post]) -> None:
        """Publishes in order, and returns when the broker has acknowledged all it must."""
        await self._unless_lost(
            self.publish(topic(match, channel), payload, QOS[channel], retained, timeout=math.inf)
            for match, channel, payload, retained in posts
        )

    async def listen(self, match: str, channel: str, qos: int) -> None:
        request = self.subscribe(topic(match, channel), qos, timeout=math.inf)
        ((answer,),) = await self._unless_lost([request])
        if answer.is_failure:
            raise BrokerRefusalError(f"it does not let us read {topic(match, channel)}")

    async def ignore(self, match: str, channel: str) -> None:
        await self._unless_lost([self.unsubscribe(topic(match, channel), timeout=math.inf)])

    async def wait_for(self, event: asyncio.Event) -> None:
        """Raises a `BrokerError` if the connection is lost first."""
        await self._unless_lost([event.wait()])

    async def _unless_lost(self, calls: Iterable[Coroutine[Any, Any, Any]]) -> list[Any]:
        tasks = [asyncio.create_task(call) for call in calls]
        work: asyncio.Future[Any] = asyncio.gather(*tasks)
        try:
            await asyncio.wait([work, self._disconnected], return_when=asyncio.FIRST_COMPLETED)
            if not work.done() or work.exception():
                raise BrokerError("the connection was lost")
            return [task.result() for task in tasks]
        finally:
            for task in tasks:
                task.cancel()
            work.add_done_callback(_overlook)

    def hang_up(self) -> None:
        """Says goodbye if that takes no waiting."""
        self._disconnected.add_done_callback(_overlook)
        self._connected.add_done_callback(_overlook)
        self._client.disconnect()
        self._client.loop_write()
        self._client._sock_close()
        # A thread that is still connecting must not call on a loop that may be closed by then.
        self._client.on_socket_open = self._client.on_socket_register_write = None
        self._client.on_socket_close = self._client.on_socket_unregister_write = None

    def _on_message(self, client: Any, userdata: Any, message: Any) -> None:
        if post := read_post(message.topic, message.payload, message.retain):
            self._on_post(post)

    def _on_disconnect(self, *details: Any, **more: Any) -> None:
        if not self._connected.done():
            self._connected.set_exception(aiomqtt.MqttError("it closed the connection at once"))
        if not self._connected.cancelled():
            super()._on_disconnect(*details, **more)

    def _on_socket_register_write(self, client: Any, userdata: Any, sock: Any) -> None:
        def register() -> None:
            # By now the socket may be closed, and its number another's.
            if sock.fileno() >= 0:
                self._loop.add_writer(sock.fileno(), client.loop_write)

        self._loop.call_soon_threadsafe(register)


def _overlook(future: asyncio.Future[Any]) -> None:
    """Keeps asyncio from logging a failure that was dealt with in another way."""
    if not future.cancelled():
        future.exception()


@contextlib.asynccontextmanager
async def connect(broker: Broker, on_post: Callable[[Post], None]) -> AsyncIterator[Link]:
    """A `BrokerError` says why there is no connection, or no longer."""
    try:
        link = Link(broker, on_post)
    except (PlayoutError, OSError) as error:
        raise BrokerError(f"there is no password: {str(error).rstrip('.')}") from None
    # In a task of its own, because aiomqtt can swallow a cancellation, and connects in a thread.
    opening = asyncio.ensure_future(link.__aenter__())
    opening.add_done_callback(_overlook)
    try:
        await asyncio.shield(opening)
        yield link
    except MqttConnectError as error:
        raise BrokerRefusalError(f"it refused us: {str(error.rc).lower()}") from None
    except aiomqtt.MqttError as error:
        raise BrokerError(_cause(error)) from None
    finally:
        if opening.done():
            link.hang_up()
        else:
            opening.add_done_callback(lambda _: link.hang_up())
            await asyncio.wait([opening], timeout=OPENING_SECONDS)


def _cause(error: aiomqtt.MqttError) -> str:
    """Without the numbers in `[Errno 111] Connection refused (_ssl.c:1006)`."""
    cause = str(error).rpartition("] ")[2].partition(" (_ssl")[0].rstrip(".")
    return cause[:1].lower() + cause[1:]


async def pause_after(failure: Exception) -> None:
    refused = isinstance(failure, BrokerRefusalError)
    await asyncio.sleep(
        (REFUSED_RETRY_SECONDS if refused else RETRY_SECONDS) * random.uniform(0.5, 1)
    )
