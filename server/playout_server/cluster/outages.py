"""While the database or the broker is away, players are told. Nobody loses time for it."""

from playout.protocol.frames import encode
from playout.protocol.replies import Outage
from playout_server.live.live_match import LiveMatch
from playout_server.live.players import Caller
from playout_server.state import ServerState


class Outages:
    def __init__(self, state: ServerState) -> None:
        self._state = state
        self._told = Outage(away=[])

    def review(self, *, broker_away: bool) -> None:
        outage = Outage(away=["database"] * self._is_cut_off() + ["broker"] * broker_away)
        if outage != self._told:
            self._told, frame = outage, encode(outage)
            for caller in self._state.online.callers():
                caller.connection.send(frame)

    def tell(self, newcomer: Caller) -> None:
        if self._told.away:
            newcomer.connection.send(self._told)

    def note_database(self) -> None:
        """It has answered."""
        clock, was_away = self._state.clock, self._is_cut_off()
        last_heard = clock.confirmed
        clock.confirm(after_outage=was_away)
        for live in self._state.matches.by_id.values() if was_away else ():
            self._give_time_back(live, last_heard)

    def _is_cut_off(self) -> bool:
        return self._state.writes.failing or self._state.clock.is_cut_off

    def _give_time_back(self, live: LiveMatch, since: float) -> None:
        """The mover's own server sees to that, if it has one."""
        state, match = self._state, live.stored
        if not (match.is_timed and match.status == "live" and live.head is match):
            return
        mover = match.mover()
        player = state.online.by_id.get(mover.player) if mover else None
        if (player is None or player.callers) and (match.running or match.held_for == "storage"):
            mended = match.with_clock(match.running, "storage", since, state.clock.now())
            state.matches.set_clock(live, mended)
