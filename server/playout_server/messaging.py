"""What passes between the network and the services. Neither knows more of the other than this."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from playout.errors import PlayoutError
from playout.protocol.base import Message

Outgoing = Message | bytes
"""A message, or its JSON if that is at hand already: from the log, or made once for many."""


class Connection(Protocol):
    """A client, as far as services can tell."""

    @property
    def open(self) -> bool: ...

    @property
    def round_trip(self) -> float:
        """Seconds, as last measured."""

    def send(self, message: Outgoing) -> None:
        """Never waits."""

    def offer(self, message: Outgoing) -> bool:
        """Sends a message that may be missed, unless the reader is behind."""

    async def drained(self) -> None:
        """Waits until the reader has caught up, or is gone."""

    def close(self, code: int, reason: str) -> None: ...


class WithNotices(NamedTuple):
    """An answer, and the messages that follow it at once."""

    answer: Outgoing
    notices: Sequence[Outgoing]


class InParts(NamedTuple):
    """A long answer as several messages, sent at the reader's pace. Only a coroutine returns it."""

    parts: AsyncGenerator[Outgoing, None]


class InTurn(NamedTuple):
    """A reply that is worked out once all earlier changes are stored and announced."""

    reply: Callable[[], "Reply"]


class Deferred:
    """An answer that is yet to come, from the disk or a bot. Later requests do not wait for it.

    Unlike a future it calls back at once, so that an answer keeps its place among the events.
    """

    __slots__ = ("on_result",)

    def __init__(self) -> None:
        self.on_result: Callable[[Outgoing | PlayoutError], None] | None = None

    def resolve(self, result: Outgoing | PlayoutError) -> None:
        if self.on_result:
            self.on_result(result)

    async def wait(self) -> Outgoing:
        future: asyncio.Future[Outgoing | PlayoutError] = asyncio.Future()
        self.on_result = lambda result: None if future.done() else future.set_result(result)
        if isinstance(result := await future, PlayoutError):
            raise result
        return result


Reply: TypeAlias = Outgoing | WithNotices | InTurn | Deferred | None
"""What a service returns. It refuses by raising a `PlayoutError`."""

Response: TypeAlias = Reply | Awaitable[Reply | InParts]
"""The connection's next request waits for an awaitable."""


def shutting_down() -> PlayoutError:
    return PlayoutError("The server is stopping.", "shutting_down")
