"""One connection's requests: read, rationed, passed to an application, and answered in order."""

import asyncio
import json
import logging
from collections.abc import Awaitable
from contextlib import aclosing
from functools import partial
from typing import Generic

from websockets.frames import CloseCode

from playout.errors import PlayoutError
from playout.protocol.base import PROTOCOL, Message
from playout.protocol.frames import encode, read_client_message
from playout.protocol.replies import Error
from playout.protocol.requests import Hello, MatchRequest, Ready
from playout_server.messaging import (
    Deferred,
    InParts,
    InTurn,
    Outgoing,
    Reply,
    WithNotices,
)
from playout_server.net.application import Application, Caller, CatchUp, WriteQueue
from playout_server.net.peer import Peer
from playout_server.net.return_address import return_address
from playout_server.settings import Limits
from playout_server.token_bucket import TokenBucket

log = logging.getLogger(__name__)


MOST_DEBT_SECONDS = 0.25
"""How far past its rate a connection gets before the server stops reading from it."""


MAYBE_STALE = frozenset({
    "bad_since", "no_house_bot", "not_allowed", "not_finished", "not_invited", "not_seated",
    "not_started", "not_your_turn", "stale_offer", "unavailable", "unknown_match", "wrong_ply",
})  # fmt: skip
"""Refusals that may only mean that this server had not heard the news."""
MOST_TRIES = 20
"""At a change that other servers keep getting ahead of."""
_retries: set[asyncio.Future[None]] = set()


class SocketConnection:
    """The `Connection` that a WebSocket makes."""

    __slots__ = ("_channel", "_peer", "drained", "offer", "send")

    def __init__(self, peer: Peer) -> None:
        self._peer = peer
        self._channel = channel = peer.channel
        self.send, self.offer, self.drained = channel.send, channel.offer, channel.drained

    @property
    def open(self) -> bool:
        return self._channel.open

    @property
    def round_trip(self) -> float:
        return self._peer.round_trip

    def close(self, code: int, reason: str) -> None:
        self._peer.close(code, reason)


class Dispatcher(Generic[Caller]):
    def __init__(
        self,
        application: Application[Caller],
        writes: WriteQueue,
        limits: Limits,
        catch_up: CatchUp | None,
        peer: Peer,
    ) -> None:
        self._application = application
        self._writes = writes
        self._limits = limits
        self._catch_up = catch_up
        self._peer = peer
        self._connection = SocketConnection(peer)
        self._caller: Caller | None = None
        self._bucket: TokenBucket | None = TokenBucket(limits.messages_per_second)
        late = PlayoutError("A connection begins with 'hello'.", "hello_first")
        loop = asyncio.get_running_loop()
        self._hello_due = loop.call_later(limits.hello_seconds, peer.refuse, late)

    def receive(self, message: bytes) -> Awaitable[None] | None:
        debt = self._bucket.spend() if self._bucket else 0
        if debt > MOST_DEBT_SECONDS or self._writes.crowded:
            return self._dispatch_later(message, debt)
        return self._dispatch(message, debt > 0)

    def closed(self) -> None:
        self._hello_due.cancel()
        if self._caller is not None:
            self._application.leave(self._caller)

    async def _dispatch_later(self, message: bytes, debt: float) -> None:
        await asyncio.sleep(debt)
        await self._writes.settled()
        if pending := self._dispatch(message, debt > 0):
            await pending

    def _dispatch(self, message: bytes, too_fast: bool) -> Awaitable[None] | None:
        try:
            request = read_client_message(message)
        except PlayoutError as error:
            address = return_address(message)
            if error.code != "unknown_type" or address.id is not None:
                self._refuse(address, error)
            return None
        if self._caller is None and isinstance(request, Hello):
            return self._sign_in(request)
        return self._judge(request, too_fast)

    def _judge(self, request: Message, too_fast: bool, tries: int = 0) -> Awaitable[None] | None:
        try:
            response = self._application.handle(self._admit(request, too_fast), request)
        except Exception as error:
            return self._reconsider(request, error, tries)
        if response is None or isinstance(response, (Deferred, InTurn)):
            self._deliver(request, response, tries)
        elif isinstance(response, Awaitable):
            return self._await(request, response, tries)
        else:
            self._writes.after(lambda _: self._deliver(request, response))
        return None

    def _reconsider(self, request: Message, error: Exception, tries: int) -> Awaitable[None] | None:
        code = error.code if isinstance(error, PlayoutError) else None
        if self._catch_up and tries < (MOST_TRIES if code == "conflict" else code in MAYBE_STALE):
            return self._judge_again(request, self._catch_up, tries + 1)
        self._refuse(request, error)
        return None

    async def _judge_again(self, request: Message, catch_up: CatchUp, tries: int) -> None:
        try:
            await catch_up()
        except PlayoutError as error:
            self._refuse(request, error)
        else:
            if pending := self._judge(request, False, tries):
                await pending

    def _settle(self, request: Message, tries: int, result: Outgoing | PlayoutError) -> None:
        if not (isinstance(result, PlayoutError) and result.code == "conflict"):
            self._answer(request, result)
        elif pending := self._reconsider(request, result, tries):
            _retries.add(retry := asyncio.ensure_future(pending))
            retry.add_done_callback(_retries.discard)

    def _admit(self, request: Message, too_fast: bool) -> Caller:
        if self._caller is None:
            raise PlayoutError("Say 'hello' first.", "hello_first")
        if type(request) is Hello:
            raise PlayoutError("This connection has already said 'hello'.", "not_allowed")
        # Play is slowed down but never refused, since a refused move could lose a match.
        if too_fast and not isinstance(request, MatchRequest | Ready):
            rate = f"{self._limits.messages_per_second:,} messages a second"
            raise PlayoutError(f"One connection may send {rate}.", "rate_limited")
        return self._caller

    async def _sign_in(self, hello: Hello) -> None:
        try:
            if hello.protocol != PROTOCOL:
                raise PlayoutError(f"This server speaks protocol {PROTOCOL}.", "bad_protocol")
            caller, welcome, house = await self._application.sign_in(self._connection, hello)
        except Exception as error:
            self._answer(hello, _explained(error))
            self._peer.close(CloseCode.POLICY_VIOLATION)
            return
        self._caller = caller
        self._hello_due.cancel()
        if house:
            self._bucket = None
            self._peer.allow_messages_of(self._limits.house_message_bytes)
        self._answer(hello, welcome)
        self._application.enter(caller)

    async def _await(
        self, request: Message, response: Awaitable[Reply | InParts], tries: int
    ) -> None:
        await self._writes.settled()
        try:
            if isinstance(reply := await response, InParts):
                await self._send_parts(request, reply)
            else:
                self._deliver(request, reply, tries)
        except Exception as error:
            if pending := self._reconsider(request, error, tries):
                await pending

    async def _send_parts(self, request: Message, reply: InParts) -> None:
        async with aclosing(reply.parts) as parts:
            async for part in parts:
                self._answer(request, part)
                await self._connection.drained()
                await asyncio.sleep(0)

    def _deliver(self, request: Message, reply: Reply, tries: int = 0) -> None:
        if isinstance(reply, Deferred):
            reply.on_result = partial(self._settle, request, tries)
        elif isinstance(reply, InTurn):
            self._writes.after(lambda _: self._work_out(request, reply))
        elif isinstance(reply, WithNotices):
            self._answer(request, reply.answer)
            for notice in reply.notices:
                self._connection.send(notice)
        elif reply is not None:
            self._answer(request, reply)

    def _work_out(self, request: Message, turn: InTurn) -> None:
        try:
            self._deliver(request, turn.reply())
        except Exception as error:
            self._answer(request, _explained(error))

    def _refuse(self, request: Message, error: Exception) -> None:
        # The refusal may rest on a change that then fails to be stored.
        refusal = _explained(error)
        self._writes.after(lambda lost: self._answer(request, lost or refusal))

    def _answer(self, request: Message, answer: Outgoing | PlayoutError) -> None:
        if isinstance(answer, PlayoutError):
            match = getattr(request, "match", None)
            answer = Error(code=answer.code, message=str(answer), match=match)
        if request.id is not None:
            text = answer if isinstance(answer, bytes) else encode(answer)
            answer = b'{"id":%b,%b' % (json.dumps(request.id).encode(), text[1:])
        self._connection.send(answer)


def _explained(error: Exception) -> PlayoutError:
    """What the sender is told. A bug, in the server or in a game, costs only that one request."""
    if isinstance(error, PlayoutError):
        return error
    log.error("Failed to handle a request", exc_info=error)
    return PlayoutError("The server failed on this request; its log says why.", "internal_error")
