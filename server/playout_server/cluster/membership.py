"""This server as one of a site: its lease, and keeping up with the others."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from playout.client.connection import COME_BACK
from playout.mqtt.broker import Broker
from playout_server.cluster.bus import Bus
from playout_server.cluster.forwarding import Forwarding
from playout_server.cluster.news import NewsReader
from playout_server.cluster.noticeboard import Noticeboard
from playout_server.cluster.outages import Outages
from playout_server.cluster.roster import Roster
from playout_server.live.notices import AnyNotice, Arrived, Left, RecordsRevised, ServerGone
from playout_server.live.players import Caller, Player
from playout_server.state import ServerState
from playout_server.store.errors import StorageError
from playout_server.store.presence import LEASE_SECONDS, PresenceStore

log = logging.getLogger(__name__)

RENEW_SECONDS = LEASE_SECONDS / 5
POLL_SECONDS, POLL_WITHOUT_BROKER_SECONDS = 0.25, 0.05
CHORE_SECONDS = 10
GOODBYE_SECONDS = 2
LOGGED, POSTED = "logged", "posted"


class Membership:
    def __init__(self, state: ServerState, presence: PresenceStore, broker: Broker | None) -> None:
        self._state = state
        self._presence = presence
        self._board = Noticeboard(presence, lambda: self._nudge(POSTED))
        self._roster = Roster(state, self._board)
        self._outages = Outages(state)
        self._bus = broker and Bus(
            broker, state.store.server_id, presence.server, state.house_secret
        )
        self._on_duty: Callable[[bool], None] = lambda is_ours: None
        state.timers.doubt_seconds = 2 * LEASE_SECONDS
        state.notices.tell_others = self._board.post
        state.writes.on_news, state.writes.on_reached = NewsReader(state).read, self._note_database
        self._board.on_notice, self._board.on_gap = self._take_notice, self._start_afresh
        if self._bus:
            Forwarding(state, self._bus, presence.server)

    async def join(self) -> bool:
        """Returns whether no other server is running."""
        await self._set_clock()
        if is_alone := await self._presence.join():
            await self._end_leases(await self._presence.renew())
        await self._board.load()
        self._state.background.start(self._hold_lease())
        return is_alone

    def keep_up(self, on_duty: Callable[[bool], None]) -> None:
        """Call this once the matches have been read. The oldest server is the one on duty."""
        state, self._on_duty = self._state, on_duty
        state.clock.confirm(after_outage=False)
        state.background.start(self._poll())
        state.background.start(self._do_chores())
        if self._bus:
            self._bus.listeners[LOGGED] = lambda *_: state.writes.look_for_news()
            self._bus.listeners[POSTED] = lambda *_: self._read_notices()
            state.background.start(self._bus.run())

    async def leave(self) -> None:
        """The others hold its players' clocks at once, and need not wait for the lease to lapse."""
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                await self._presence.end_lease(self._presence.server)

    async def catch_up(self) -> None:
        """With all that any server had acknowledged before the call."""
        await self._board.read()
        self._state.writes.look_for_news()
        await self._state.writes.settled()

    async def announce(self, player: Player) -> None:
        await self._roster.announce(player)

    def greet(self, caller: Caller) -> None:
        self._outages.tell(caller)

    async def _hold_lease(self) -> NoReturn:
        steady_since = time.monotonic()
        while True:
            began = time.monotonic()
            try:
                leases = await self._renew()
                if time.monotonic() - began > LEASE_SECONDS / 2:
                    steady_since = time.monotonic()
                # After an outage all leases have lapsed, and the others need a moment to renew.
                if time.monotonic() - steady_since > LEASE_SECONDS / 2:
                    await self._end_leases(leases)
                await self._board.flush()
            except StorageError:
                steady_since = time.monotonic()
            await asyncio.sleep(RENEW_SECONDS)

    async def _renew(self) -> dict[str, bool]:
        presence, state = self._presence, self._state
        if presence.server not in (leases := await presence.renew()):
            log.warning("The other servers took this one for dead, and it joins them again")
            await presence.join()
            self._roster.announce_all()
            return await self._renew()
        if len(leases) > state.servers == 1 and not self._bus:
            log.warning("Without --mqtt, searches and house bots' jobs stay on their own server")
        if not all(leases.values()):
            state.clock.doubt(LEASE_SECONDS / 2)
        state.servers = len(leases)
        self._on_duty(next(iter(leases)) == presence.server)
        return leases

    async def _end_leases(self, leases: dict[str, bool]) -> None:
        for server in (server for server, holds in leases.items() if not holds):
            log.warning("Server %s has gone silent. Its players' clocks wait for them", server)
            await self._presence.end_lease(server)
            self._nudge(POSTED)

    async def _poll(self) -> NoReturn:
        state, bus = self._state, self._bus
        reading: asyncio.Task[object] | None = None
        while True:
            if reading is None or reading.done():
                reading = state.background.start(self._board.read())
            state.writes.look_for_news()
            is_told = state.servers == 1 or (bus and bus.connected)
            await asyncio.sleep(POLL_SECONDS if is_told else POLL_WITHOUT_BROKER_SECONDS)
            self._outages.review(broker_away=bool(bus and bus.failing and state.servers > 1))

    async def _do_chores(self) -> NoReturn:
        while True:
            with suppress(StorageError):
                await self._state.store.log.read_usage(self._state.quota.limit)
                await self._presence.drop_old_notices()
                await self._set_clock()
            await asyncio.sleep(CHORE_SECONDS)

    async def _set_clock(self) -> None:
        asked = time.time()
        site_time, answered = await self._presence.now(), time.time()
        if answered - asked < POLL_WITHOUT_BROKER_SECONDS or not self._state.clock.site_offset:
            self._state.clock.site_offset = site_time - (asked + answered) / 2

    def _read_notices(self) -> None:
        self._state.background.start(self._board.read())

    def _nudge(self, kind: str) -> None:
        if self._bus and self._state.servers > 1:
            self._bus.send(kind)

    def _note_database(self, wrote: bool) -> None:
        self._outages.note_database()
        if wrote:
            self._nudge(LOGGED)

    def _take_notice(self, server: str, notice: AnyNotice) -> None:
        if isinstance(notice, Arrived):
            self._roster.take_arrival(server, notice)
        elif isinstance(notice, Left):
            self._roster.take_leave(server, notice.player)
        elif isinstance(notice, ServerGone):
            self._roster.drop_server(server)
        else:
            self._state.notices.deliver(notice)

    def _start_afresh(self) -> None:
        state = self._state
        self._roster.drop_server(None)
        state.notices.deliver(RecordsRevised())
        state.background.start(state.rulebook.load())
        for caller in state.online.callers():
            caller.connection.close(COME_BACK, "This server has been cut off; connect again.")
