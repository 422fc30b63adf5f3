"""Appending to the event log in PostgreSQL, in one round trip that settles any race."""

from collections.abc import Sequence

from playout_server.store.changes import Appended, Change, Entry, Rows
from playout_server.store.event_log import NO_BOUND, EventLog, entry_of
from playout_server.store.packing import PACKED, split

ENDED = b'{"type":"ended"'


class PostgresEventLog(EventLog):
    async def append(self, changes: Sequence[Change], seen: int) -> Appended:
        if not changes:
            news = await self._news(seen, NO_BOUND)
            return Appended(news, (), news[-1].cursor if news else None)
        lost = [change.match for change in changes]
        try:
            before, refused = await self._write(await Rows.of(changes, self._packer), seen)
            news = await self._news(seen, before) if before > seen else []
            lost = refused
        finally:
            # Its key frame may be one that was never stored.
            for match in lost:
                self._packer.forget(match)
        return Appended(news, lost, before)

    async def _write(self, rows: Rows, seen: int) -> tuple[int, list[str]]:
        ended = rows.results
        [(before, lost)] = await self._database.change(
            "SELECT * FROM append($1, $2, $3, $4, $5)",
            seen,
            rows.matches,
            rows.events,
            [(m, c.rated, c.tournament, c.snapshot, c.creator, c.players) for m, c in ended],
            [(match, *side) for match, closed in ended for side in closed.sides],
        )
        return before, lost

    async def _news(self, after: int, until: int) -> list[Entry]:
        query = f"{self._entries} WHERE events.cursor > $2 AND events.cursor <= $3 ORDER BY 1"
        news = list(map(entry_of, await self._database.rows(query, PACKED, after, until)))
        for entry in news:
            self._packer.note(entry.match, entry.seq, split(entry.frame)[0])
            if entry.frame.startswith(ENDED):
                self._packer.forget(entry.match)
        return news
