"""One connection's messages: checked, rationed, and passed to their handlers."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from playout.errors import PlayoutError
from playout.protocol import frames, hints, lab, puzzles, requests, standings, uploads
from playout.protocol.base import Message
from playout_server.arena.arena import Arena
from playout_server.arena.players import Client, refusal
from playout_server.handlers import (
    creating,
    greeting,
    hinting,
    importing,
    playing,
    queries,
    ranking,
    watching,
)
from playout_server.handlers.call import Call, Pending, explained, shutting_down
from playout_server.net.channel import text_frame
from playout_server.net.peer import Peer
from playout_server.net.throttle import Allowance, nested_beyond

HANDLERS: dict[type[Message], Callable[[Call[Any]], Pending]] = {
    requests.Hello: greeting.hello_again,
    requests.Ready: greeting.ready,
    requests.Ping: greeting.ping,
    requests.Create: creating.create,
    requests.Rematch: creating.rematch,
    requests.Join: playing.join,
    requests.Decline: playing.decline,
    requests.Move: playing.move,
    requests.Think: playing.think,
    requests.Resign: playing.resign,
    requests.Abort: playing.abort,
    requests.Draw: playing.draw,
    requests.Takeback: playing.takeback,
    hints.Hint: hinting.hint,
    requests.Watch: watching.watch,
    requests.Unwatch: watching.unwatch,
    requests.Export: watching.export,
    requests.ListGames: queries.games,
    requests.ListLobby: queries.lobby,
    requests.ListHistory: queries.history,
    requests.Inspect: queries.inspect,
    uploads.Upload: importing.upload,
    standings.Adjudicate: playing.adjudicate,
    standings.Publish: ranking.publish,
    standings.ListTournaments: ranking.tournaments,
    standings.ListRatings: ranking.leaderboard,
    lab.Trace: queries.job,
    puzzles.Solve: queries.job,
    lab.Traced: queries.job_answer,
    puzzles.Solved: queries.job_answer,
    hints.Advised: queries.job_answer,
    frames.Failed: queries.job_answer,
}

MOST_DEBT_SECONDS = 0.25
"""How far past its rate a connection gets before the server stops reading from it."""


class Session:
    def __init__(self, arena: Arena, peer: Peer) -> None:
        self._arena = arena
        self._peer = peer
        self._client: Client | None = None
        self._allowance: Allowance | None = Allowance(arena.limits.messages_per_second)
        late = PlayoutError("A connection begins with 'hello'.", "hello_first")
        loop = asyncio.get_running_loop()
        self._hello_due = loop.call_later(arena.limits.hello_seconds, peer.refuse, late)

    def receive(self, message: bytes) -> Pending:
        debt = self._allowance.spend() if self._allowance else 0
        if debt > MOST_DEBT_SECONDS or self._arena.journal.crowded:
            return self._handle_later(message, debt)
        return self._handle(message, debt > 0)

    def closed(self) -> None:
        self._hello_due.cancel()
        if self._client:
            self._arena.leave(self._client)

    async def _handle_later(self, message: bytes, debt: float) -> None:
        await asyncio.sleep(debt)
        await self._arena.journal.settled()
        if pending := self._handle(message, debt > 0):
            await pending

    def _handle(self, message: bytes, too_fast: bool) -> Pending:
        try:
            request = self._read(message, too_fast)
        except PlayoutError as error:
            address = return_address(message)
            if error.code != "unknown_type" or address.id is not None:
                self._refuse(address, error)
            return None
        if self._client is None:
            return self._greet(request)
        call = Call(self._arena, self._client, request)
        try:
            pending = HANDLERS[type(request)](call)
        except Exception as error:
            call.refuse(error)
            return None
        return pending and _guarded(call, pending)

    def _read(self, message: bytes, too_fast: bool) -> frames.ClientMessage:
        limits = self._arena.limits
        if self._arena.stopping:
            raise shutting_down()
        request = frames.read_client_message(message)
        if nested_beyond(message, limits.nesting):
            raise PlayoutError(f"A message nests at most {limits.nesting} deep.", "too_deep")
        # Play is slowed down but never refused, since a refused move could lose a match.
        if too_fast and not isinstance(request, requests.MatchRequest | requests.Ready):
            text = f"One connection may send {limits.messages_per_second:,} messages a second."
            raise PlayoutError(text, "rate_limited")
        return request

    async def _greet(self, request: Message) -> None:
        if not isinstance(request, requests.Hello):
            self._refuse(request, PlayoutError("Say 'hello' first.", "hello_first"))
            return
        try:
            self._client = await greeting.hello(self._arena, self._peer, request)
        except Exception as error:
            self._send(refusal(request, explained(error)))
            self._peer.close(greeting.REFUSED)
            return
        self._hello_due.cancel()
        if self._client.player.occupant.house:
            self._allowance = None
            self._peer.allow_messages_of(self._arena.limits.house_message_bytes)

    def _refuse(self, request: Message, error: PlayoutError) -> None:
        self._arena.journal.after(lambda _: self._send(refusal(request, error)))

    def _send(self, message: Message) -> None:
        self._peer.channel.send(text_frame(frames.encode(message)))


async def _guarded(call: Call[Message], pending: Awaitable[None]) -> None:
    try:
        await pending
    except Exception as error:
        call.refuse(error)


class _ReturnAddress(Message):
    match: str | None = None


def return_address(message: bytes) -> _ReturnAddress:
    """The `id` and `match` of a message, as far as they can be made out."""
    address = _ReturnAddress()
    with contextlib.suppress(ValueError):
        if isinstance(fields := from_json(message), dict):
            with contextlib.suppress(ValidationError):
                address.id = Message.model_validate({"id": fields.get("id")}).id
            address.match = requests.MatchRequest.model_validate(
                {"match": fields.get("match")}
            ).match
    return address
