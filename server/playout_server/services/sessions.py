"""Signing in, coming online and leaving."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from playout.client.connection import REPLACED
from playout.errors import PlayoutError, quoted
from playout.protocol.parts import Occupant
from playout.protocol.replies import Ok, Welcome
from playout.protocol.requests import Hello, Ping, Ready
from playout_server.live.invitations import Invitations
from playout_server.live.matches import LiveMatches
from playout_server.live.players import Caller, OnlinePlayers, Player
from playout_server.live.recovery import Recovery
from playout_server.messaging import Connection
from playout_server.names import clean_name, guest_name, new_id, plain
from playout_server.permissions import Role, may_use_house_names
from playout_server.services.credentials import digest, new_token, role_of
from playout_server.settings import Settings
from playout_server.store.accounts import Account, Accounts

log = logging.getLogger(__name__)


def ping(caller: object, request: Ping) -> Ok:
    return Ok()


@dataclass
class SessionService:
    accounts: Accounts
    online: OnlinePlayers
    matches: LiveMatches
    invitations: Invitations
    recovery: Recovery
    settings: Settings
    house_secret: str
    on_leave: list[Callable[[Caller], None]]
    """Each drops what it holds for a caller."""

    async def hello(self, connection: Connection, hello: Hello) -> tuple[Caller, Welcome]:
        role = role_of(hello, self.house_secret, self.settings.key)
        name = clean_name(hello.name)
        account, token = await self._account(
            hello, name if may_use_house_names(role) else guest_name(name)
        )
        await self._await_recovery(account.player)
        house = role is Role.HOUSE_BOT
        who = Occupant(name=account.name, kind=hello.kind, player=account.player, house=house)
        if hello.kind == "bot" and hello.spec and may_use_house_names(role):
            who.spec = plain(hello.spec)
        owner = hello.owner if hello.kind == "bot" else None
        player = Player(who.player, who, hello.games, hello.capacity, hello.ready, owner)
        welcome = Welcome(
            player=player.id,
            name=who.name,
            token=token,
            matches=[live.id for live in self.matches.seating(player.id)],
            operator=role is Role.OPERATOR,
            house_movetime=self.settings.limits.house_movetime if house else None,
        )
        return Caller(connection, player, role, digest(token)), welcome

    def enter(self, caller: Caller) -> None:
        """A person may have many connections. A bot has one, and its newest takes over."""
        player = caller.player
        earlier = self.online.by_id.get(player.id)
        if earlier and player.occupant.kind == "human":
            self.online.rename(earlier, player.occupant)
            player = caller.player = earlier
        elif earlier:
            for old in list(earlier.callers):
                self._detach(old)
                old.connection.close(REPLACED, "This player has connected again elsewhere.")
        player.callers.add(caller)
        for live in self.matches.seating(player.id):
            live.follow(caller)
        for offer in self.invitations.offers_to(player.id):
            caller.connection.send(offer)
        self.online.add(player)
        if player.occupant.kind == "bot":
            log.info("Bot %r connected", player.occupant.name)

    def leave(self, caller: Caller) -> None:
        player = caller.player
        self._detach(caller)
        if not player.callers and self.online.is_online(player):
            self.online.remove(player)
            if player.occupant.kind == "bot":
                log.info("Bot %r left", player.occupant.name)

    def ready(self, caller: Caller, request: Ready) -> None:
        if not caller.player.ready:
            caller.player.ready = True
            self.online.changed(caller.player)

    def _detach(self, caller: Caller) -> None:
        caller.player.callers.discard(caller)
        for forget in self.on_leave:
            forget(caller)

    async def _account(self, hello: Hello, name: str) -> tuple[Account, str]:
        if hello.code is not None:
            token = new_token()
            if not (account := await self.accounts.redeem(digest(hello.code), digest(token))):
                raise PlayoutError("That code is wrong, used or out of date.", "bad_code")
            name = account.name
        elif hello.token and (account := await self.accounts.holder_of(digest(hello.token))):
            token = hello.token
        else:
            token = new_token()
            return await self.accounts.enrol(digest(token), new_id(), name, hello.kind), token
        if account.kind != hello.kind:
            message = (
                f"{quoted(account.name)} is a {account.kind}, and stays one. "
                f"To play as a {hello.kind}, choose another name."
            )
            raise PlayoutError(message, "wrong_kind")
        if name not in (account.name, account.asked) and not hello.keep_name:
            account = await self.accounts.rename(account.player, name)
        return account, token

    async def _await_recovery(self, player: str) -> None:
        """A player's return starts its clocks, so those matches must be ready for its moves."""
        await self.recovery.loaded.wait()
        for live in self.matches.seating(player):
            if live.stored.clocks and live.stored.status == "live":
                await self.recovery.replayed(live)
