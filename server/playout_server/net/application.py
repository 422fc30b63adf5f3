"""What the dispatcher needs of a server or a relay."""

from collections.abc import Awaitable, Callable
from typing import Generic, NamedTuple, Protocol, TypeVar

from playout.errors import PlayoutError
from playout.protocol.base import Message
from playout.protocol.replies import Welcome
from playout.protocol.requests import Hello
from playout_server.messaging import Connection, Response

Caller = TypeVar("Caller")
CatchUp = Callable[[], Awaitable[None]]
"""Learns all that the other servers of a site have done so far."""


class WriteQueue(Protocol):
    """The changes on their way to the disk, which no answer may overtake."""

    @property
    def crowded(self) -> bool: ...

    def after(self, done: Callable[[PlayoutError | None], None]) -> None: ...

    async def settled(self) -> None: ...


class NoWrites:
    """The queue of an application that stores nothing."""

    crowded = False

    def after(self, done: Callable[[PlayoutError | None], None]) -> None:
        done(None)

    async def settled(self) -> None:
        pass


class SignedIn(NamedTuple, Generic[Caller]):
    caller: Caller
    welcome: Welcome
    house: bool = False
    """A house bot has no rate limit, and may send larger messages."""


class Application(Protocol[Caller]):
    """What a server or a relay makes of its clients' requests."""

    async def sign_in(self, connection: Connection, hello: Hello) -> SignedIn[Caller]: ...

    def enter(self, caller: Caller) -> None:
        """Called straight after the `welcome` is sent."""

    def handle(self, caller: Caller, request: Message) -> Response: ...

    def leave(self, caller: Caller) -> None: ...
