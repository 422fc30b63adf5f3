"""The incoming half of a WebSocket: messages in order, read no faster than they are handled."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable
from typing import Protocol

from playout_server.net.channel import Channel

log = logging.getLogger(__name__)

TURN_SECONDS = 0.005
"""How long one connection may keep the event loop."""


class Receiver(Protocol):
    def receive(self, message: bytes) -> Awaitable[None] | None:
        """Handles a message. The next one waits for whatever is returned."""

    def closed(self) -> None:
        """Called once, after the last message has been handled."""


class Inbox:
    __slots__ = ("_channel", "_ended", "_messages", "_receiver", "_transport", "waiting")

    def __init__(self, transport: asyncio.Transport, channel: Channel, receiver: Receiver) -> None:
        self._transport = transport
        self._channel = channel
        self._receiver = receiver
        self._messages: deque[bytes] = deque()
        self._ended = False
        self.waiting: asyncio.Task[None] | None = None

    def put(self, messages: list[bytes]) -> None:
        if self._ended:
            return
        self._messages += messages
        if self.waiting is None:
            self._handle()
        if self._messages and not self._transport.is_closing():
            self._transport.pause_reading()

    def discard(self) -> None:
        self._messages.clear()

    def end(self) -> None:
        """Nothing more will come. What a client sent just before it left still counts."""
        if not self._ended:
            self._ended = True
            if self.waiting is None:
                self._receiver.closed()

    def _handle(self) -> None:
        messages, turn_ends = self._messages, time.monotonic() + TURN_SECONDS
        while messages:
            pause: Awaitable[None] | None
            if self._channel.congested:
                pause = self._channel.drained()
            else:
                pause = self._receiver.receive(messages.popleft())
                if pause is None and messages and time.monotonic() > turn_ends:
                    pause = asyncio.sleep(0)
            if pause is not None:
                self.waiting = asyncio.create_task(self._go_on_after(pause))
                return

    async def _go_on_after(self, pause: Awaitable[None]) -> None:
        try:
            await pause
        except Exception:
            log.exception("Failed to handle a message")
        self.waiting = None
        self._handle()
        if not self._messages and not self._transport.is_closing():
            self._transport.resume_reading()
        if self._ended and self.waiting is None:
            self._receiver.closed()
