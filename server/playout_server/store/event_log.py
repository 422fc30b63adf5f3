"""The numbered events of every match, and the results that they add up to.

Reading is the same in every database. Appending is where speed counts, and each has its own.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from playout.errors import PlayoutError
from playout.protocol.frames import read_server_message
from playout_server.store.changes import HOLD, Appended, Change, Entry
from playout_server.store.database import Database
from playout_server.store.packing import KEY_INTERVAL, PACKED, Packer, joined, unpack_frame

NO_BOUND = 2**62
FEW_ROWS = 8
"""More are unpacked off the event loop."""


def is_frame(stored: bytes) -> bool:
    try:
        return read_server_message(stored) is not None
    except PlayoutError:
        return False


def entries_query(frame_of: str) -> str:
    """For `entry_of`, with `PACKED` as its first argument. A hold's `seq` is below zero."""
    frame, key = frame_of.format("events.frame"), frame_of.format("earlier.frame")
    return f"""SELECT events.cursor, id, events.seq, events.at, {frame},
        CASE WHEN substr({frame}, 1, 1) = $1 THEN (
            SELECT {key} FROM events AS earlier WHERE earlier.match = events.match
            AND earlier.seq = events.seq - (events.seq - 1) % {KEY_INTERVAL}
        ) END,
        (SELECT stats FROM searches WHERE searches.cursor = events.cursor),
        CASE WHEN events.seq = 1 THEN terms END
        FROM events JOIN matches ON number = events.match"""


def entry_of(row: Sequence[Any]) -> Entry:
    cursor, match, seq, at, frame, key, search, terms = row
    return Entry(cursor, match, max(seq, HOLD), at, joined(unpack_frame(frame, key), search), terms)


class EventLog(ABC):
    """Frames, terms and snapshots are opaque JSON to it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._entries = entries_query(database.bytes_of)
        self._packer = Packer()
        self._usage: dict[str, int] = {}

    @abstractmethod
    async def append(self, changes: Sequence[Change], seen: int) -> Appended:
        """`seen` is the newest place that the changes were judged with. There may be none."""

    async def cursor(self) -> int:
        """The place of the newest entry, which may have been pruned."""
        query = "SELECT cursor, (SELECT coalesce(max(cursor), 0) FROM events) FROM server"
        return int(max((await self._database.rows(query))[0]))

    async def unfinished(self, cursor: int) -> list[str]:
        """The matches that had not ended at that place, oldest first."""
        query = """SELECT id FROM matches WHERE number IN (
            SELECT match FROM unfinished UNION SELECT match FROM results WHERE place > $1
        ) ORDER BY number"""
        return [match for (match,) in await self._database.rows(query, cursor)]

    async def entries(self, match: str, cursor: int = NO_BOUND) -> list[Entry]:
        """All that a match's log held at that place, the holds of its clock included."""
        condition = "id = $2 AND events.cursor <= $3 ORDER BY events.seq"
        return sorted(await self._sound_entries(match, condition, cursor))

    async def events(self, match: str, after: int, until: int) -> list[bytes]:
        """The frames with `after < seq <= until`."""
        condition = "id = $2 AND events.seq > $3 AND events.seq <= $4 ORDER BY events.seq"
        return [entry.frame for entry in await self._sound_entries(match, condition, after, until)]

    async def listed_events(self, after: int, until: int, limit: int) -> list[Entry]:
        """Events of listed matches with `after < cursor <= until`. Damaged ones are left out."""
        condition = """events.cursor > $2 AND events.cursor <= $3 AND events.seq > 0
            AND NOT unlisted ORDER BY events.cursor LIMIT $4"""
        entries, sound = await self._read(condition, after, until, limit)
        if len(sound) < len(entries) == limit:
            sound += await self.listed_events(entries[-1].cursor, until, limit - len(sound))
        return sound

    async def finished(self, match: str) -> bytes | None:
        """The last snapshot of a finished match."""
        query = "SELECT snapshot FROM matches JOIN results ON match = number WHERE id = $1"
        if (snapshot := await self._database.value(query, match)) is None:
            return None
        if not is_frame(stored := str(snapshot).encode()):
            raise self._database.damage(f"the result of match {match} cannot be read")
        return stored

    async def terms(self, match: str) -> bytes | None:
        terms = await self._database.value("SELECT terms FROM matches WHERE id = $1", match)
        return None if terms is None else str(terms).encode()

    def stored_bytes(self, player: str) -> int:
        """The size of the finished matches that a player created. It answers from memory."""
        return self._usage.get(player, 0)

    async def read_usage(self, least: int = 0) -> None:
        """Refreshes `stored_bytes`, which is then 0 for those with less."""
        rows = await self._database.rows("SELECT player, bytes FROM usage WHERE bytes >= $1", least)
        self._usage = dict(map(tuple, rows))

    async def _sound_entries(self, match: str, condition: str, *arguments: object) -> list[Entry]:
        entries, sound = await self._read(condition, match, *arguments)
        if len(sound) < len(entries):
            raise self._database.damage(f"an event of match {match} cannot be read")
        return entries

    async def _read(self, condition: str, *arguments: object) -> tuple[list[Entry], list[Entry]]:
        """The entries, and those of them that are not damaged."""

        def unpack() -> tuple[list[Entry], list[Entry]]:
            entries = list(map(entry_of, rows))
            return entries, [entry for entry in entries if is_frame(entry.frame)]

        rows = await self._database.rows(f"{self._entries} WHERE {condition}", PACKED, *arguments)
        return unpack() if len(rows) <= FEW_ROWS else await asyncio.to_thread(unpack)
