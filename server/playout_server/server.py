"""Starting and stopping."""

import asyncio
import contextlib
import logging
from functools import partial
from typing import TYPE_CHECKING, Self

from websockets.http11 import Request, Response

from playout.mqtt.broker import Broker
from playout_server import folder
from playout_server.application import ServerApplication
from playout_server.duties import Duties
from playout_server.feed.bridge import Bridge
from playout_server.monitoring.match_log import MatchLog
from playout_server.monitoring.server import server_metrics
from playout_server.net.dispatcher import Dispatcher
from playout_server.net.http import response
from playout_server.net.listener import Listener
from playout_server.settings import Settings
from playout_server.state import ServerState
from playout_server.storage import open_storage
from playout_server.store.errors import postgres_required

if TYPE_CHECKING:
    from playout_server.cluster.membership import Membership

log = logging.getLogger(__name__)

FIRST_VISIT_SECONDS = 30


class Server:
    """Serves for as long as its `async with` block lasts."""

    url: str
    state: ServerState
    listener: Listener

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @property
    def bridge(self) -> Bridge | None:
        return self._duties.bridge

    async def __aenter__(self) -> Self:
        settings, data = self.settings, self.settings.data
        broker = Broker.parse(settings.mqtt) if settings.mqtt else None
        async with contextlib.AsyncExitStack() as stack:
            store, secret, has_folder = await stack.enter_async_context(open_storage(settings))
            self.state = state = ServerState(settings, store, secret)
            state.matches.on_events.append(MatchLog().note)
            member = _membership(state, broker)
            self._duties = duties = Duties(state, broker)
            # The feed starts last, when the live matches are known, but stops after the port.
            stack.push_async_callback(duties.lay_down)
            self.url = await self._listen(member)
            stack.push_async_callback(self.listener.stop)
            if member:
                stack.push_async_callback(member.leave)
            # Before the sockets close, so that what is being stored is still acknowledged.
            stack.push_async_callback(state.stop)
            await state.recover(interrupted=member is None or await member.join())
            if member:
                member.keep_up(duties.assign)
            else:
                await duties.take_up()
            if has_folder:
                folder.publish_address(data, self.url)
            self._first_visit_due = asyncio.get_running_loop().time() + FIRST_VISIT_SECONDS
            self._stack = stack.pop_all()
        log.info("Serving %s at %s", "a site on PostgreSQL" if member else data.path, self.url)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()
        log.info("Stopped")

    async def wait_idle(self) -> None:
        """Returns when no WebSocket is open, once one has been or none has come in time."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout_at(self._first_visit_due):
                await self.listener.visited.wait()
        while self.listener.sockets:
            await self.listener.vacant.wait()

    async def _listen(self, member: "Membership | None") -> str:
        state, settings = self.state, self.settings
        application = ServerApplication(state, member)
        catch_up = member.catch_up if member else None
        dispatcher = partial(Dispatcher, application, state.writes, settings.limits, catch_up)
        self.listener = Listener(dispatcher, settings)
        self.listener.routes["/healthz"] = self._health
        self.listener.routes["/metrics"] = server_metrics(state, self.listener, self._duties)
        return await self.listener.start(settings.host, settings.port)

    def _health(self, _: Request) -> Response:
        state = self.state
        if state.stopping:
            return response(503, b"stopping\n")
        if not state.recovery.loaded.is_set():
            return response(503, b"starting\n")
        if state.writes.failing:
            return response(503, b"storage is failing\n")
        if self.settings.expect_house and not any(bot.ready for bot in state.house.bots):
            return response(503, b"waiting for a house bot\n")
        return response(200, b"ok\n")


def _membership(state: ServerState, broker: Broker | None) -> "Membership | None":
    if state.store.presence is None:
        return None
    with postgres_required():
        from playout_server.cluster.membership import Membership
    return Membership(state, state.store.presence, broker)
