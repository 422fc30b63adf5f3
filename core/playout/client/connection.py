"""A connection to a server that comes back by itself."""

import asyncio
import contextlib
import itertools
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from playout.client.address import is_loopback, socket_url
from playout.client.tokens import TokenFile
from playout.errors import PlayoutError, printable
from playout.protocol.base import Message
from playout.protocol.frames import ServerMessage, encode, read_server_message
from playout.protocol.replies import Error, Welcome
from playout.protocol.requests import Hello

MAX_FRAME_BYTES = 2**24
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 5.0
STEADY_SECONDS = 5
"""A connection that lasts this long resets the backoff. One that is closed at once does not."""

REPLACED = 4000
"""The close code for a bot whose token has connected again elsewhere."""

SIGNED_OUT = 4001
"""The close code for a connection whose token is worthless from now on."""

COME_BACK = 1012
"""The close code for a connection whose player has another name or role from now on."""
PASSING_REFUSALS = {"rate_limited", "too_many_connections", "storage_failed", "shutting_down"}
"""Errors that a later try may not get."""

Answer = TypeVar("Answer", bound=Message)


class DisconnectedError(PlayoutError):
    """The server cannot be reached. A request that was under way may or may not have happened."""

    code = "disconnected"


@dataclass(frozen=True)
class Lost:
    """Stands among the frames where the connection dropped. A `Welcome` marks its return."""

    reason: str


class Connection:
    """Iterate over it for the server's frames, in order, answers to `request` included.

    After each `Welcome` but the first, `watch` again whatever may have changed meanwhile.
    """

    welcome: Welcome

    def __init__(
        self,
        url: str,
        hello: Hello,
        tokens: TokenFile | None = None,
        *,
        patient: bool = False,
        heartbeat: float = 10,
        before_hello: Callable[[Hello, tuple[str, int]], Hello] = lambda hello, peer: hello,
    ) -> None:
        """A `patient` connection waits for a server that is not there yet, and does not fail.

        A server that stays silent for two `heartbeat`s, in seconds, counts as gone.
        `before_hello` is given each new socket's peer. It returns the `hello` to send, or raises.
        """
        self.url = socket_url(url)
        self.hello = hello.model_copy(update={"token": tokens.read()}) if tokens else hello
        self._tokens = tokens
        self._patient = patient
        self._heartbeat = heartbeat
        self._before_hello = before_hello
        self._socket: ClientConnection | None = None
        self._frames: asyncio.Queue[ServerMessage | Lost | PlayoutError] = asyncio.Queue()
        self._waiting: dict[object, asyncio.Future[ServerMessage]] = {}
        self._ids = itertools.count(1)

    async def __aenter__(self) -> Self:
        socket = None if self._patient else await self._open()
        self._reader = asyncio.create_task(self._stay_connected(socket))
        return self

    async def __aexit__(self, *_: object) -> None:
        socket = self._socket
        self._reader.cancel()
        await asyncio.wait([self._reader])
        if socket is not None:
            await socket.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> ServerMessage | Lost:
        frame = await self._frames.get()
        if isinstance(frame, PlayoutError):
            raise frame
        return frame

    async def send(self, message: Message) -> bool:
        """Sends without waiting for an answer. False if there is no connection just now."""
        if self._socket is None:
            return False
        try:
            await self._socket.send(encode(message), text=True)
        except ConnectionClosed:
            return False
        return True

    async def request(self, message: Message, expected: type[Answer]) -> Answer:
        """The server's answer. A refusal is raised as a `PlayoutError` with its code."""
        request_id = f"request-{next(self._ids)}"
        waiter = self._waiting[request_id] = asyncio.get_running_loop().create_future()
        try:
            if not await self.send(message.model_copy(update={"id": request_id})):
                raise DisconnectedError("There is no connection to the server just now.")
            return _expect(await waiter, expected)
        finally:
            del self._waiting[request_id]

    async def _open(self) -> ClientConnection:
        try:
            async with asyncio.timeout(2 * self._heartbeat), contextlib.AsyncExitStack() as undo:
                socket = await connect(
                    self.url,
                    proxy=None if is_loopback(urlsplit(self.url).hostname or "") else True,
                    compression=None,
                    max_size=MAX_FRAME_BYTES,
                    ping_interval=self._heartbeat,
                    ping_timeout=self._heartbeat,
                    close_timeout=1,
                )
                undo.callback(socket.transport.abort)
                hello = self._before_hello(self.hello, socket.remote_address[:2])
                # A server that refuses us says why and closes, maybe before it has read this.
                with contextlib.suppress(ConnectionClosed):
                    await socket.send(encode(hello), text=True)
                self._accept(_expect(read_server_message(await socket.recv()), Welcome))
                undo.pop_all()
        except (OSError, WebSocketException) as error:
            cause = "connection refused" if isinstance(error, ConnectionRefusedError) else error
            message = f"No Playout server answers at {self.url} ({str(cause) or 'timed out'})."
            raise DisconnectedError(message) from None
        self._socket = socket
        return socket

    def _accept(self, welcome: Welcome) -> None:
        if self._tokens and welcome.token != self.hello.token:
            self._tokens.write(welcome.token)
        self.hello = self.hello.model_copy(update={"token": welcome.token, "code": None})
        self.welcome = welcome
        self._frames.put_nowait(welcome)

    async def _stay_connected(self, socket: ClientConnection | None) -> None:
        pause = FIRST_PAUSE
        while True:
            began = time.monotonic()
            try:
                socket = socket or await self._open()
                began = time.monotonic()
                await self._read(socket)
            except PlayoutError as error:
                self._drop(str(error))
                if not isinstance(error, DisconnectedError) and error.code not in PASSING_REFUSALS:
                    self._frames.put_nowait(error)
                    return
            if socket and time.monotonic() - began > STEADY_SECONDS:
                pause = FIRST_PAUSE
            socket = None
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, LONGEST_PAUSE)

    async def _read(self, socket: ClientConnection) -> None:
        try:
            while True:
                if frame := read_server_message(await socket.recv(decode=False)):
                    self._deliver(frame)
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == REPLACED:
                message = "Another program has connected with this player's token."
                raise PlayoutError(message, "replaced") from None
            if closed.rcvd and closed.rcvd.code == SIGNED_OUT:
                raise PlayoutError(printable(closed.rcvd.reason), "signed_out") from None
            raise DisconnectedError("The connection to the server was lost.") from None

    def _deliver(self, frame: ServerMessage) -> None:
        waiter = self._waiting.get(frame.id)
        if waiter is not None and not waiter.done():
            waiter.set_result(frame)
            if isinstance(frame, Error):
                return
        self._frames.put_nowait(frame)

    def _drop(self, reason: str) -> None:
        if self._socket is not None:
            self._socket.transport.abort()
            self._socket = None
        for waiter in self._waiting.values():
            if not waiter.done():
                waiter.set_exception(DisconnectedError(reason))
        self._frames.put_nowait(Lost(reason))


def _expect(frame: ServerMessage | None, expected: type[Answer]) -> Answer:
    if isinstance(frame, expected):
        return frame
    if isinstance(frame, Error):
        raise PlayoutError(printable(frame.message), frame.code)
    raise PlayoutError(
        f"The server did not answer with {expected.__name__.lower()}.", "bad_message"
    )
