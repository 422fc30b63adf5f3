"""The outgoing half of a WebSocket, with a bounded backlog."""

import asyncio
import contextlib
import logging
import socket
from typing import NewType

log = logging.getLogger(__name__)

Wire = NewType("Wire", bytes)
"""A whole WebSocket frame. It is made once, and then sent to any number of channels."""

CONGESTED_BYTES = 2**17
FINAL_TEXT_FRAME = 0x81


def text_frame(payload: bytes) -> Wire:
    """RFC 6455, section 5.2. A server masks nothing, so every reader gets the same bytes."""
    size = len(payload)
    if size < 126:
        return Wire(b"%c%c%b" % (FINAL_TEXT_FRAME, size, payload))
    marker, width = (126, 2) if size < 2**16 else (127, 8)
    return Wire(b"%c%c%b%b" % (FINAL_TEXT_FRAME, marker, size.to_bytes(width), payload))


class Channel:
    """Sending never waits. A slow reader misses what is optional, and then its connection."""

    __slots__ = ("_limit", "_loop", "_queued", "_relief", "_size", "_transport", "open")

    def __init__(self, transport: asyncio.Transport, limit: int) -> None:
        self._transport = transport
        self._limit = limit
        self._loop = asyncio.get_running_loop()
        self._queued: list[bytes] = []
        self._size = 0
        self._relief: asyncio.Event | None = None
        self.open = True
        transport.set_write_buffer_limits(min(CONGESTED_BYTES, limit // 2))
        # Or the kernel would hold megabytes of stale frames before we noticed a slow reader.
        with contextlib.suppress(AttributeError, OSError):
            option = (socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, CONGESTED_BYTES)
            transport.get_extra_info("socket").setsockopt(*option)

    @property
    def congested(self) -> bool:
        return self._relief is not None

    def send(self, frame: Wire) -> None:
        """Frames of one turn of the event loop leave in one write."""
        if not self.open:
            return
        if not self._queued:
            self._loop.call_soon(self.flush)
        self._queued.append(frame)
        self._size += len(frame)
        if self._size > CONGESTED_BYTES:
            self.flush()

    def offer(self, frame: Wire) -> bool:
        """Sends a frame that may be missed, unless the reader is behind."""
        if self._relief is not None:
            return False
        self.send(frame)
        return True

    def flush(self) -> None:
        queued, self._queued, self._size = self._queued, [], 0
        if not queued or self._transport.is_closing():
            return
        if self._relief is not None and self._transport.get_write_buffer_size() > self._limit:
            log.info("Dropped a connection that fell %d bytes behind", self._limit)
            self.open = False
            self._transport.abort()
        else:
            self._transport.write(b"".join(queued))

    async def drained(self) -> None:
        """Waits until the reader has caught up, or is gone."""
        if self._relief is not None:
            await self._relief.wait()

    def pause(self) -> None:
        self._relief = self._relief or asyncio.Event()

    def resume(self) -> None:
        if self._relief is not None:
            self._relief.set()
            self._relief = None
