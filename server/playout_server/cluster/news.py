"""Brings this server's matches up to date with what other servers have logged."""

import logging
from collections.abc import Collection, Sequence
from itertools import groupby

from playout.protocol.replies import Clock
from playout_server.live.archive import read_entry
from playout_server.live.live_match import LiveMatch
from playout_server.live.notices import RecordsRevised
from playout_server.referee import following
from playout_server.referee.match import Match, Terms
from playout_server.state import ServerState
from playout_server.store.changes import HOLD, Entry

log = logging.getLogger(__name__)


FEW_MOVES, SHORT_POSITION = 16, 128


class NewsReader:
    def __init__(self, state: ServerState) -> None:
        self._state = state
        self._matches = state.matches
        state.notices.listen(RecordsRevised, lambda _: state.background.start(self._drop_pruned()))

    def read(self, news: Sequence[Entry], lost: Collection[str]) -> None:
        undone = [match for match in lost if self._matches.drop_pending(match)]
        for _, change in groupby(news, lambda entry: (entry.match, entry.at, entry.seq == HOLD)):
            entries = list(change)
            self._state.writes.cursor = entries[-1].cursor
            if live := self._find(entries[0]):
                try:
                    self._follow(live, entries)
                except Exception:
                    log.exception("Cannot follow match %s", live.id)
                    self._matches.suspend(live)
        # Whatever this server was about to do to a clock is void, and is thought over.
        for match in {*undone, *(entry.match for entry in news if entry.seq == HOLD)}:
            if live := self._matches.by_id.get(match):
                self._state.attendance.update(live)

    async def _drop_pruned(self) -> None:
        """A server that was cut off may hold a match that has ended since, and is gone."""
        held = [live for live in self._matches.by_id.values() if live.stored.seq]
        unfinished = set(await self._state.store.log.unfinished(self._state.writes.cursor))
        for live in held:
            if live.id not in unfinished and not live.stored.outcome:
                self._matches.suspend(live)

    def _find(self, entry: Entry) -> LiveMatch | None:
        """None for a match of a game that this server does not host."""
        if entry.terms is None:
            return self._matches.by_id.get(entry.match)
        terms = Terms.model_validate_json(entry.terms)
        if terms.game not in self._state.games.games:
            return None
        return self._matches.add(following.unborn(entry.match, terms))

    def _follow(self, live: LiveMatch, entries: list[Entry]) -> None:
        match = before = live.stored
        at, logged = self._state.clock.own_time(entries[0].at or 0), list(map(read_entry, entries))
        for entry in logged:
            match = following.follow(match, entry, at)
        if before.positions and not match.outcome:
            match.positions = following.with_positions(match, before)
        elif not (before.seq or match.outcome) and _is_quick_to_replay(match):
            game = self._state.games.find(match.terms.game)
            match.positions = following.replayed(game, match).positions
        live.head = match
        if events := [entry for entry in logged if not isinstance(entry, Clock)]:
            self._matches.announce(live, match, events, [entry.frame for entry in entries])
        else:
            self._matches.take_clock(live, match)
        if not (before.seq or match.positions):
            self._state.background.start(self._state.recovery.replayed(live))


def _is_quick_to_replay(match: Match) -> bool:
    return len(match.moves) <= FEW_MOVES and len(match.terms.start) <= SHORT_POSITION
