"""Signing in, coming online and leaving."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from playout.client.connection import REPLACED
from playout.protocol.parts import Occupant
from playout.protocol.replies import Ok, Welcome
from playout.protocol.requests import Hello, Ping, Ready
from playout_server.live.clock import ServerClock
from playout_server.live.invitations import Invitations
from playout_server.live.matches import LiveMatches
from playout_server.live.notices import Dismissal
from playout_server.live.players import Caller, OnlinePlayers, Player
from playout_server.live.recovery import Recovery
from playout_server.live.site_rules import Rulebook
from playout_server.messaging import Connection
from playout_server.names import plain
from playout_server.permissions import Role
from playout_server.services.credentials import digest, role_by_secret
from playout_server.services.identity import Identities
from playout_server.settings import Limits

log = logging.getLogger(__name__)

GOODBYE_SECONDS = 0.1
"""One who has asked for its own dismissal gets the answer first."""


def ping(caller: object, request: Ping) -> Ok:
    return Ok()


@dataclass
class SessionService:
    identities: Identities
    online: OnlinePlayers
    matches: LiveMatches
    invitations: Invitations
    recovery: Recovery
    rulebook: Rulebook
    clock: ServerClock
    limits: Limits
    house_secret: str
    on_leave: list[Callable[[Caller], None]]
    """Each drops what it holds for a caller."""

    async def hello(self, connection: Connection, hello: Hello) -> tuple[Caller, Welcome]:
        by_secret = role_by_secret(hello, self.house_secret)
        account, token = await self.identities.identify(hello, by_secret)
        is_guest = not (by_secret or account.admitted) and account.role == "player"
        role_name = self.rulebook.rules.guests if is_guest else account.role
        role, house = by_secret or Role(role_name), by_secret is Role.HOUSE_BOT
        who = Occupant(name=account.name, kind=hello.kind, player=account.player, house=house)
        player = Player(who.player, who, hello.games, hello.capacity, hello.ready, None)
        if hello.kind == "bot":
            who.spec = plain(hello.spec) if hello.spec and by_secret else None
            player.owner, player.since = hello.owner, self.clock.site_time(self.clock.now())
        welcome = Welcome(
            player=player.id,
            name=who.name,
            token=token,
            matches=[],
            operator=role is Role.OPERATOR,
            role="operator" if role is Role.OPERATOR else role_name,
            fixed_name=account.fixed_name,
            rules=self.rulebook.rules,
            house_movetime=self.limits.house_movetime if house else None,
        )
        return Caller(connection, player, role, digest(token), is_guest), welcome

    async def seats_of(self, player: str) -> list[str]:
        """A player's return starts its clocks, so those matches must be ready for its moves."""
        for live in self.matches.seating(player):
            if live.stored.is_timed and live.stored.status == "live":
                await self.recovery.replayed(live)
        return [live.id for live in self.matches.seating(player)]

    def enter(self, caller: Caller) -> None:
        """A person may have many connections. A bot has one, and its newest takes over."""
        player = caller.player
        earlier = self.online.by_id.get(player.id)
        if earlier and earlier.callers and player.occupant.kind == "human":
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
        if player.occupant.kind == "bot" and self.online.is_online(player):
            log.info("Bot %r left", player.occupant.name)
        self.online.review(player)

    def ready(self, caller: Caller, request: Ready) -> None:
        if not caller.player.ready:
            caller.player.ready = True
            self.online.changed(caller.player)

    def dismiss(self, notice: Dismissal) -> None:
        player = self.online.by_id.get(notice.player)
        for caller in player.callers if player else ():
            if (device := caller.device.hex()) != notice.but and notice.only in (None, device):
                caller.role = Role.SPECTATOR
                asyncio.get_running_loop().call_later(
                    GOODBYE_SECONDS, caller.connection.close, notice.code, notice.reason
                )

    def _detach(self, caller: Caller) -> None:
        caller.player.callers.discard(caller)
        for forget in self.on_leave:
            forget(caller)
