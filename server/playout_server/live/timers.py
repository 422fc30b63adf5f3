"""Ends each match at its deadline: a clock, an absence or an empty seat."""

import asyncio
from collections.abc import Sequence

from playout_server.live.attendance import Attendance
from playout_server.live.clock import ServerClock
from playout_server.live.live_match import LiveMatch
from playout_server.live.matches import LiveMatches
from playout_server.live.players import OnlinePlayers
from playout_server.referee import deadlines
from playout_server.referee.transition import Transition
from playout_server.settings import Limits

RETRY_SECONDS = 1
"""How soon a verdict that could not be stored is tried again."""
BUSY_SECONDS = 0.01
"""How soon a match is looked at again while a move or a newcomer is on its way to the disk."""


class MatchTimers:
    def __init__(
        self,
        matches: LiveMatches,
        attendance: Attendance,
        online: OnlinePlayers,
        clock: ServerClock,
        limits: Limits,
    ) -> None:
        self._matches = matches
        self._online = online
        self._clock = clock
        self._limits = limits
        self._shortest_turn = min(limits.move_seconds, limits.bot_move_seconds)
        self._stopped = False
        self.doubt_seconds = 0.0
        attendance.on_change.append(self._set_alarm)
        matches.on_events.append(self._note_events)

    def stop(self) -> None:
        self._stopped = True
        for live in self._matches.by_id.values():
            self._clear_alarm(live)

    def lag(self, live: LiveMatch, round_trip: float = float("inf")) -> float:
        """The time that a move is not charged: the server's own delay, and the network's."""
        return live.delay + min(round_trip, self._limits.lag_seconds) + self._doubt(live)

    def _doubt(self, live: LiveMatch) -> float:
        """The mover's own server keeps its time. Another first makes sure that that one lives."""
        if not self.doubt_seconds or not (mover := live.head.mover()):
            return 0
        player = self._online.by_id.get(mover.player)
        is_doubtful = player and (not player.callers or self._clock.now() < player.settles)
        return self.doubt_seconds if is_doubtful else 0

    def check_flag(self, live: LiveMatch, lag: float) -> None:
        """Lets a flag that has fallen count before a command does."""
        if (verdict := deadlines.flag(live.head, lag, self._clock.now())) and self._clock.is_sure:
            self._enforce(live, verdict)

    def _note_events(self, live: LiveMatch, _: Sequence[bytes]) -> None:
        if live.stored.is_timed:
            self._set_alarm(live)

    def _set_alarm(self, live: LiveMatch) -> None:
        if live.stored.outcome or live.stored.positions is None or self._stopped:
            self._clear_alarm(live)
            return
        due = deadlines.next_deadline(live.stored, live.absences, self.lag(live), self._limits)
        # An alarm that rings too early just sets the next one, so most moves touch no timer.
        # Without a clock none needs to, if it rings before the shortest turn could run out.
        due = min(due, self._clock.now() + self._shortest_turn)
        if due < live.alarm_time:
            self._ring_at(live, due)

    def _ring_at(self, live: LiveMatch, due: float) -> None:
        self._clear_alarm(live)
        live.alarm_time = due
        wait = max(due - self._clock.now(), 0.001)
        live.alarm = asyncio.get_running_loop().call_later(wait, self._ring, live)

    def _clear_alarm(self, live: LiveMatch) -> None:
        if live.alarm:
            live.alarm.cancel()
        live.alarm, live.alarm_time = None, float("inf")

    def _ring(self, live: LiveMatch) -> None:
        now = self._clock.now()
        if live.head.since != live.stored.since or live.head.seats is not live.stored.seats:
            self._ring_at(live, now + BUSY_SECONDS)
            return
        self._ring_at(live, now + RETRY_SECONDS)
        if not self._clock.is_sure:
            return
        if verdict := deadlines.enforce(
            live.head, live.absences, self.lag(live), self._limits, now
        ):
            self._enforce(live, verdict)
        else:
            self._clear_alarm(live)
            self._set_alarm(live)

    def _enforce(self, live: LiveMatch, verdict: Transition) -> None:
        """A bot that went down with its tournament loses nothing."""
        terms = live.head.terms
        is_stopped = terms.tournament and terms.creator not in self._online.by_id
        if is_stopped and live.absences and not live.head.binding:
            verdict = Transition(live.head, verdict.now).call_off("abandoned")
        self._matches.commit(live, verdict)
