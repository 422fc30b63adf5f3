"""Who is away from each match, and the clocks that wait for them after a restart."""

import asyncio
from collections.abc import Callable, Sequence

from playout.protocol.base import Message
from playout.protocol.frames import encode
from playout.protocol.replies import Presence
from playout_server.live.clock import ServerClock
from playout_server.live.live_match import LiveMatch
from playout_server.live.matches import LiveMatches
from playout_server.live.players import OnlinePlayers, Player
from playout_server.referee.deadlines import absence_deadlines
from playout_server.settings import Limits


class Attendance:
    def __init__(
        self, matches: LiveMatches, online: OnlinePlayers, clock: ServerClock, limits: Limits
    ) -> None:
        self._matches = matches
        self._online = online
        self._clock = clock
        self._limits = limits
        self._stopped = False
        self.on_change: list[Callable[[LiveMatch], None]] = []
        """Told when a match's seats, its absences or the running of its clock may have changed."""
        matches.on_seating.append(self.update)
        matches.on_events.append(self._note_events)
        matches.on_clock.append(self.update)
        online.on_change.append(self._note_player)
        clock.on_stall.append(self._tell_of_stall)

    def stop(self) -> None:
        """Those who are cut off by a stop are not away."""
        self._stopped = True

    def update(self, live: LiveMatch) -> None:
        if self._stopped:
            return
        if live.stored.status == "live":
            self._update_absences(live)
            self._update_clock(live)
        for listener in self.on_change:
            listener(live)

    def expect_back(self, player: str) -> None:
        """Its server has gone. Call this just before it is taken offline."""
        for live in self._matches.seating(player):
            live.awaited.update(live.stored.seats_of(player))

    def notices(self, live: LiveMatch) -> list[Message]:
        """What a new follower is told besides the match itself."""
        if live.stored.outcome:
            return []
        away = (seat for seat in live.absences if seat not in live.unannounced)
        notices: list[Message] = [self._presence(live, seat) for seat in away]
        if live.stored.clocks and live.stored.held_for:
            notices.append(live.stored.clock_notice(self._clock.now()))
        return notices

    def _note_player(self, player: Player) -> None:
        for live in self._matches.seating(player.id):
            self.update(live)

    def _note_events(self, live: LiveMatch, _: Sequence[bytes]) -> None:
        if live.awaited or not live.stored.running:
            self.update(live)

    def _update_absences(self, live: LiveMatch) -> None:
        match = live.stored
        for seat, held in match.seats.items():
            absent = held is not None and held.player not in self._online.by_id
            if absent == (seat in live.absences):
                continue
            counted = absence_deadlines(match, live.absences, self._limits).keys()
            if absent:
                live.absences[seat] = self._clock.now()
                if seat in live.awaited or (held and held.house):
                    self._announce_later(live, seat)
            else:
                del live.absences[seat]
                live.unannounced.discard(seat)
            # A person's leaving or return stops or restarts the time that an absent bot has.
            others = counted ^ absence_deadlines(match, live.absences, self._limits).keys()
            for other in others - {seat}:
                live.absences[other] = self._clock.now()
            for changed in (others | {seat}) - live.unannounced:
                live.tell(encode(self._presence(live, changed)))

    def _announce_later(self, live: LiveMatch, seat: str) -> None:
        """A house bot stops just ahead of its server, and all need a moment after a restart."""

        def announce() -> None:
            if seat in live.unannounced and not self._stopped:
                live.unannounced.remove(seat)
                live.tell(encode(self._presence(live, seat)))

        live.unannounced.add(seat)
        asyncio.get_running_loop().call_later(self._limits.handover_seconds, announce)

    def _update_clock(self, live: LiveMatch) -> None:
        """No clock runs for the server's downtime, nor for a move that it could not store."""
        match, now = live.stored, self._clock.now()
        live.awaited = {seat for seat in live.awaited if not self._is_ready(live, seat)}
        if live.head is not match:
            return  # This is asked again when that change is stored.
        if match.turn in live.awaited:
            if match.running:
                self._matches.set_clock(live, match.with_clock(False, "restart", match.since, now))
        elif not match.running and match.held_for != "storage" and self._is_ready(live, match.turn):
            self._matches.set_clock(live, match.with_clock(True, match.held_for, now, now))

    def _is_ready(self, live: LiveMatch, seat: str | None) -> bool:
        holder = live.stored.seats.get(seat or "")
        player = self._online.by_id.get(holder.player) if holder else None
        return player is not None and player.ready

    def _presence(self, live: LiveMatch, seat: str) -> Presence:
        due = absence_deadlines(live.stored, live.absences, self._limits).get(seat)
        left = None if due is None else max(round(1000 * (due - self._clock.now())), 0)
        return Presence(match=live.id, seat=seat, present=seat not in live.absences, grace_ms=left)

    def _tell_of_stall(self) -> None:
        for live in self._matches.by_id.values():
            if live.followers and live.stored.clocks and live.stored.running:
                notice = live.stored.clock_notice(self._clock.now())
                live.tell(encode(notice.model_copy(update={"reason": "stall"})))
