"""Takes up the matches that were unfinished when the last server stopped.

Reading their logs is quick, and is all that lists and spectators need. Replaying their moves
through the rules can take long, so it goes on while the server serves.
"""

import asyncio
import contextlib
import logging

from playout.errors import PlayoutError
from playout.game import Game
from playout_server.live.archive import read_entry
from playout_server.live.attendance import Attendance
from playout_server.live.clock import ServerClock
from playout_server.live.games import GameRegistry
from playout_server.live.live_match import LiveMatch
from playout_server.live.matches import LiveMatches
from playout_server.live.workers import Workers
from playout_server.referee import following
from playout_server.referee.match import Match, Terms
from playout_server.store.event_log import EventLog
from playout_server.store.group_commit import GroupCommitter

log = logging.getLogger(__name__)


class Recovery:
    def __init__(
        self,
        matches: LiveMatches,
        attendance: Attendance,
        writes: GroupCommitter,
        games: GameRegistry,
        workers: Workers,
        clock: ServerClock,
    ) -> None:
        self._matches = matches
        self._attendance = attendance
        self._writes = writes
        self._games = games
        self._workers = workers
        self._clock = clock
        self._replays: dict[LiveMatch, asyncio.Task[None]] = {}
        self._background: asyncio.Task[None] | None = None
        self.loaded = asyncio.Event()

    async def load(self, events: EventLog, cursor: int, *, interrupted: bool) -> None:
        """As they stood at that place in the log."""
        unfinished = await events.unfinished(cursor)
        restored = [match for id_ in unfinished if (match := await self._read(events, id_, cursor))]
        for match in restored:
            if not match.is_timed or match.status == "open":
                match.since = self._clock.now()
            self._matches.resume(match, interrupted=interrupted)
        if restored:
            log.info("Resumed %d unfinished matches", len(restored))
        self._background = asyncio.create_task(self._replay_all())
        self.loaded.set()

    async def replayed(self, live: LiveMatch) -> None:
        """Returns once the match can take commands, or has turned out not to go on."""
        if live.stored.positions is None and not live.stored.outcome:
            if live not in self._replays:
                self._replays[live] = asyncio.create_task(self._replay(live))
            await asyncio.shield(self._replays[live])

    async def stop(self) -> None:
        self.loaded.set()
        if self._background:
            self._background.cancel()
            await asyncio.gather(self._background, *self._replays.values(), return_exceptions=True)

    async def _read(self, events: EventLog, match: str, cursor: int) -> Match | None:
        try:
            if not (entries := await events.entries(match, cursor)):
                return None  # Another server has just begun it.
            terms = Terms.model_validate_json(entries[0].terms or "")
            self._games.find(terms.game)
            times = [self._clock.own_time(entry.at or 0) for entry in entries]
            return following.restore(terms, zip(map(read_entry, entries), times, strict=True))
        except Exception as error:
            _report(match, error)
            return None

    async def _replay_all(self) -> None:
        with contextlib.suppress(PlayoutError):  # The server is stopping.
            for live in sorted(self._matches.by_id.values(), key=lambda m: len(m.stored.moves)):
                await self.replayed(live)

    async def _replay(self, live: LiveMatch) -> None:
        game = self._games.find(live.stored.terms.game)
        try:
            match = await self._workers.run(len(live.stored.moves), _try_replay, game, live.stored)
            while live.head is not live.stored:
                await self._writes.settled()
        finally:
            del self._replays[live]
        if match is None:
            self._matches.suspend(live)
        elif not live.stored.outcome:
            live.stored = live.head = live.stored.copy()
            live.stored.positions = following.with_positions(live.stored, match)
            self._attendance.update(live)


def _try_replay(game: type[Game], restored: Match) -> Match | None:
    try:
        return following.replayed(game, restored)
    except Exception as error:
        _report(restored.id, error)
        return None


def _report(match: str, error: Exception) -> None:
    cause = str(error).partition("\n")[0]
    log.warning("Match %s stays stored, but cannot go on: %s", match, cause)
