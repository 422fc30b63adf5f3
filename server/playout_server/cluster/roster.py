"""Who is connected to the other servers, and telling them who is connected to this one."""

import asyncio
from collections import Counter

from playout.client.connection import REPLACED
from playout_server.cluster.noticeboard import Noticeboard
from playout_server.live.notices import Arrived, Left
from playout_server.live.players import Player
from playout_server.state import ServerState

ENTER_SECONDS = 0.01


class Roster:
    def __init__(self, state: ServerState, board: Noticeboard) -> None:
        self._state = state
        self._online = state.online
        self._board = board
        self._announced: dict[str, Arrived] = {}
        self._arriving = Counter[str]()
        state.online.on_change.append(self.note)

    async def announce(self, player: Player) -> None:
        """Before its welcome, so that every server can find a player who knows that it is here."""
        if player.id in self._online.elsewhere:
            player.settles = self._state.clock.now() + self._state.timers.doubt_seconds
        self._pin_arrival(player)
        self._arriving[player.id] += 1
        try:
            await self._board.flush()
        finally:
            # By then it has entered, or never will.
            asyncio.get_running_loop().call_later(ENTER_SECONDS, self._has_arrived, player)

    def announce_all(self) -> None:
        for player, arrival in self._announced.items():
            self._board.pin(arrival, player, present=True)

    def note(self, changed: Player) -> None:
        player = self._online.by_id.get(changed.id)
        if self._state.stopping or changed.id in self._arriving:
            return
        if player and player.callers:
            is_news = self._pin_arrival(player)
        elif is_news := bool(self._announced.pop(changed.id, None)):
            self._board.pin(Left(player=changed.id), changed.id)
        if is_news:
            self._state.background.start(self._board.flush())

    def take_arrival(self, server: str, arrival: Arrived) -> None:
        far = Player(arrival.occupant.player, **{k: v for k, v in arrival if k != "type"})
        self._online.elsewhere.setdefault(far.id, {})[server] = far
        known = self._online.by_id.get(far.id)
        if known is None or not known.callers:
            self._online.add(max(self._online.elsewhere[far.id].values(), key=lambda p: p.since))
        elif far.since > known.since:
            for caller in list(known.callers):
                caller.connection.close(REPLACED, "This player has connected again elsewhere.")

    def take_leave(self, server: str, player: str) -> None:
        servers = self._online.elsewhere.get(player, {})
        if servers.pop(server, None):
            if not servers:
                del self._online.elsewhere[player]
            self._online.review(self._online.by_id[player])

    def drop_server(self, gone: str | None) -> None:
        """Or all others. Its players' clocks wait for them."""
        for player, servers in list(self._online.elsewhere.items()):
            for server in [server for server in servers if gone in (server, None)]:
                if len(servers) == 1 and not self._online.by_id[player].callers:
                    self._state.attendance.expect_back(player)
                self.take_leave(server, player)

    def _has_arrived(self, player: Player) -> None:
        self._arriving[player.id] -= 1
        if not self._arriving[player.id]:
            del self._arriving[player.id]
        self.note(player)

    def _pin_arrival(self, player: Player) -> bool:
        arrival = Arrived.model_validate(player, from_attributes=True)
        if is_news := self._announced.get(player.id) != arrival:
            self._announced[player.id] = arrival
            self._board.pin(arrival, player.id, present=True)
        return is_news
