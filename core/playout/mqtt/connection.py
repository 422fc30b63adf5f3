"""One connection to a broker.

aiomqtt runs on a selector event loop in a thread of its own. It needs `add_reader`, which the
usual loop on Windows lacks, and what a broken connection leaves behind ends with that loop.
"""

import asyncio
import contextlib
import logging
import math
import random
import secrets
import socket
import threading
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Generic, Protocol, Self, TypeVar

import aiomqtt
from aiomqtt.exceptions import MqttConnectError

from playout.errors import PlayoutError
from playout.mqtt.broker import Broker
from playout.mqtt.topics import Packet

KEEPALIVE_SECONDS = 10
"""A broker that is silent for twice as long counts as gone."""

ANSWER_SECONDS = 5.0
RETRY_SECONDS = 1.0
REFUSED_RETRY_SECONDS = 5.0
GOODBYE_SECONDS = 1.0
UNREAD_MESSAGES = 1000
"""With so many waiting for the caller's loop, the rest are left with the broker."""

# Failures reach the caller, who logs each once rather than at every attempt.
_library_log = logging.Logger("aiomqtt", logging.CRITICAL)

T = TypeVar("T")
M = TypeVar("M")


class Sendable(Protocol):
    def packet(self) -> Packet: ...


class BrokerError(PlayoutError):
    code = "broker_unreachable"


class BrokerRefusalError(BrokerError):
    code = "broker_refused"


class BrokerConnection(Generic[M]):
    """Lasts for its `async with` block. Every wait ends in a `BrokerError` once it is lost."""

    _client: aiomqtt.Client

    def __init__(
        self,
        broker: Broker,
        read: Callable[[str, bytes, bool], M | None],
        on_message: Callable[[M], None],
        will: Packet | None = None,
    ) -> None:
        """`read` takes a topic, its payload and whether that was retained, in another thread.

        The `will` is published when the connection ends, however that happens.
        """
        self._read = read
        self._broker = broker
        self._on_message = on_message
        self._will = will
        self._room = threading.Semaphore(UNREAD_MESSAGES)
        self._callers_loop = asyncio.get_running_loop()
        self._opened = asyncio.Event()
        self._lost: asyncio.Future[BrokerError] = self._callers_loop.create_future()
        self._closing = asyncio.Event()
        """Unlike the other two, this belongs to the thread's loop."""

    async def __aenter__(self) -> Self:
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda *_: None)  # aiomqtt trips over closed sockets.
        threading.Thread(target=self._run, name="mqtt", daemon=True).start()
        async with contextlib.AsyncExitStack() as undo:
            undo.push_async_exit(self)
            await self.wait_for(self._opened)
            undo.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._on_message = lambda _: None
        self._loop.call_soon_threadsafe(self._closing.set)
        await asyncio.wait([self._lost], timeout=GOODBYE_SECONDS)

    async def publish(self, messages: Iterable[Sendable]) -> None:
        """Publishes in order, and returns when the broker has acknowledged all it must."""
        packets, publish = [message.packet() for message in messages], self._client.publish
        await self._call(lambda: asyncio.gather(*(publish(*p, timeout=math.inf) for p in packets)))

    async def subscribe(self, topic: str, qos: int) -> None:
        [answer] = await self._call(lambda: self._client.subscribe(topic, qos, timeout=math.inf))
        if getattr(answer, "is_failure", False):
            raise BrokerRefusalError(f"it does not let us read {topic}")

    async def unsubscribe(self, topic: str) -> None:
        await self._call(lambda: self._client.unsubscribe(topic, timeout=math.inf))

    async def wait_for(self, event: asyncio.Event) -> None:
        await self._unless_lost(asyncio.ensure_future(event.wait()))

    async def _call(self, request: Callable[[], Awaitable[T]]) -> T:
        async def in_thread() -> T:
            return await request()

        answer = asyncio.run_coroutine_threadsafe(in_thread(), self._loop)
        try:
            return await self._unless_lost(asyncio.wrap_future(answer))
        except aiomqtt.MqttError:
            raise BrokerError("the connection was lost") from None

    async def _unless_lost(self, work: asyncio.Future[T]) -> T:
        either: list[asyncio.Future[Any]] = [work, self._lost]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise self._lost.result()
            return work.result()
        finally:
            work.cancel()

    def _deliver(self, message: M) -> None:
        self._room.release()
        self._on_message(message)

    # The rest runs in the thread.

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            try:
                runner.run(self._stay_connected())
                failure = BrokerError("the connection was lost")
            except Exception as error:
                failure = _explain(error)
            self._tell_caller(self._lost.set_result, failure)
            runner.run(self._closing.wait())

    async def _stay_connected(self) -> None:
        async with _new_client(self._broker, self._receive, self._will) as self._client:
            self._tell_caller(self._opened.set)
            # No message is ever queued, so the iterator ends only with the connection.
            ends = [self._closing.wait(), anext(self._client.messages)]
            await asyncio.wait(
                map(asyncio.ensure_future, ends), return_when=asyncio.FIRST_COMPLETED
            )
            # A broker discards the will of a client that says goodbye.
            if self._will and self._closing.is_set():
                await self._client.publish(*self._will)

    def _receive(self, message: aiomqtt.Message) -> None:
        if read := self._read(message.topic.value, message.payload, message.retain):
            self._room.acquire()
            self._tell_caller(self._deliver, read)

    def _tell_caller(self, callback: Callable[..., object], *arguments: object) -> None:
        with contextlib.suppress(RuntimeError):  # The program has ended meanwhile.
            self._callers_loop.call_soon_threadsafe(callback, *arguments)


def _new_client(
    broker: Broker, receive: Callable[[aiomqtt.Message], None], will: Packet | None
) -> aiomqtt.Client:
    class Unqueued(asyncio.Queue[aiomqtt.Message]):
        """aiomqtt fills its queue faster than its iterator empties it, and without a bound."""

        def put_nowait(self, message: aiomqtt.Message) -> None:
            receive(message)

    return aiomqtt.Client(
        broker.host,
        broker.port,
        username=broker.user,
        password=broker.read_password(),
        tls_context=broker.tls,
        # Whoever could guess the identifier could take the connection's place.
        identifier=f"playout{secrets.token_hex(8)}",
        will=aiomqtt.Will(*will) if will else None,
        keepalive=KEEPALIVE_SECONDS,
        timeout=ANSWER_SECONDS,
        # Or `thinking` would overtake the events that wait for room.
        max_inflight_messages=0,
        queue_type=Unqueued,
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        logger=_library_log,
    )


def _explain(error: Exception) -> BrokerError:
    if isinstance(error, MqttConnectError):
        return BrokerRefusalError(f"it refused us: {str(error.rc).lower()}")
    if isinstance(error, PlayoutError):
        return BrokerError(f"there is no password: {str(error).rstrip('.')}")
    # Without the numbers in `[Errno 111] Connection refused (_ssl.c:1006)`.
    cause = str(error).rpartition("] ")[2].partition(" (_ssl")[0].rstrip(".")
    if cause == "Operation timed out":
        return BrokerError("it does not answer, or expects another of mqtt:// and mqtts://")
    return BrokerError(cause[:1].lower() + cause[1:])


async def pause_after(failure: Exception) -> None:
    refused = isinstance(failure, BrokerRefusalError)
    await asyncio.sleep(
        (REFUSED_RETRY_SECONDS if refused else RETRY_SECONDS) * random.uniform(0.5, 1)
    )
