"""The requests that a relay answers. To it, a caller is just a connection."""

from collections.abc import Callable
from typing import Any

from playout.errors import PlayoutError
from playout.mqtt.subscriber import KeyRequiredError, Subscriber
from playout.protocol import requests
from playout.protocol.base import Message
from playout.protocol.replies import Ok, Synced, Welcome
from playout_server.live.games import GameRegistry
from playout_server.live.workers import Workers
from playout_server.messaging import Connection, Reply, Response
from playout_server.names import clean_name, new_id
from playout_server.net.application import SignedIn
from playout_server.relay.subscriptions import Subscriptions
from playout_server.services.credentials import new_token, require_key
from playout_server.services.rules import RulesService
from playout_server.services.sessions import ping
from playout_server.services.watching import too_many_watches
from playout_server.settings import Settings


class RelayApplication:
    def __init__(
        self, subscriber: Subscriber, subscriptions: Subscriptions, settings: Settings
    ) -> None:
        self._subscriber = subscriber
        self._subscriptions = subscriptions
        self._settings = settings
        rules = RulesService(GameRegistry(settings.games), Workers())
        self._routes: dict[type[Message], Callable[[Connection, Any], Response]] = {
            requests.Ping: ping,
            requests.Watch: self._watch,
            requests.Unwatch: self._unwatch,
            requests.ListLobby: self._list_lobby,
            requests.ListGames: rules.list_games,
            requests.Inspect: rules.inspect,
        }

    async def sign_in(self, connection: Connection, hello: requests.Hello) -> SignedIn[Connection]:
        require_key(hello, self._settings.key)
        if isinstance(self._subscriber.failure, KeyRequiredError):
            raise PlayoutError("This relay lacks its server's key; ask its operator.", "bad_key")
        # A token means nothing here, but the client may need its own for the real server.
        name, token = clean_name(hello.name), hello.token or new_token()
        welcome = Welcome(player=new_id(), name=name, token=token, matches=[], read_only=True)
        return SignedIn(connection, welcome)

    def enter(self, caller: Connection) -> None:
        self._subscriptions.enter(caller)

    def handle(self, caller: Connection, request: Message) -> Response:
        if (answer := self._routes.get(type(request))) is None:
            text = "This is a relay, where you can only watch. Use the server's own address."
            raise PlayoutError(text, "read_only")
        return answer(caller, request)

    def leave(self, caller: Connection) -> None:
        self._subscriptions.leave(caller)

    def _list_lobby(self, caller: Connection, request: requests.ListLobby) -> Reply:
        return self._subscriptions.lobby.request(caller, request.follow)

    def _unwatch(self, caller: Connection, request: requests.Unwatch) -> Reply:
        self._subscriptions.unfollow(caller, request.match)
        return Ok()

    async def _watch(self, caller: Connection, request: requests.Watch) -> Reply:
        match, seen, limits = request.match, request.since, self._settings.limits
        watched = self._subscriptions.watched[caller]
        if match not in watched and len(watched) >= limits.watches:
            raise too_many_watches(limits)
        copy = await self._subscriber.find(match)
        if seen is not None:
            if seen > copy.state.seq:
                text = f"The relay has only {copy.state.seq} events of the match; watch it anew."
                raise PlayoutError(text, "bad_since")
            # The history goes out at the reader's pace, and may grow meanwhile.
            self._subscriptions.unfollow(caller, match)
            while caller.open and (missed := copy.after(seen)):
                seen, event = missed
                caller.send(event)
                await caller.drained()
        now = copy.now()
        if not now.outcome:
            self._subscriptions.follow(caller, match)
        if seen is None:
            return now
        return Synced(match=match, last=seen, clocks=None if now.outcome else now.clocks)
