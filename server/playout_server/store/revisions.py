"""The few ways in which a finished match is changed afterwards, all of them the operator's."""

from collections.abc import Callable

from playout.protocol.replies import Snapshot
from playout_server.store.database import Database, Transaction
from playout_server.store.packing import Packer, unpack_match
from playout_server.store.sides import sides_of

Revise = Callable[[bytes], bytes]
"""Takes the JSON of a match's terms, of its last snapshot, or of one of its events."""


class Revisions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def matches_naming(self, player: str) -> list[str]:
        """The finished matches that it created, played, or was invited to."""
        query = """SELECT id FROM matches JOIN results ON match = number WHERE terms LIKE $1
            OR place IN (SELECT place FROM played WHERE player = $2)"""
        return [match for (match,) in await self._database.rows(query, f'%"{player}"%', player)]

    async def revise(self, match: str, revise: Revise) -> None:
        query = """SELECT number, place, terms, snapshot FROM matches
            JOIN results ON match = number WHERE id = $1"""
        async with self._database.transaction() as changes:
            for number, place, terms, snapshot in await changes.rows(query, match):
                revised = revise(terms.encode()).decode()
                await changes.rows(
                    "UPDATE matches SET terms = $2 WHERE number = $1", number, revised
                )
                await _replace_result(changes, place, revise(snapshot.encode()))
                await self._revise_events(changes, number, revise)

    async def _revise_events(self, changes: Transaction, match: int, revise: Revise) -> None:
        """All are packed anew, since a key frame may change."""
        query = f"""SELECT cursor, seq, {self._database.bytes_of.format("frame")} FROM events
            WHERE match = $1 AND seq > 0 ORDER BY seq"""
        rows, packer, updates = await changes.rows(query, match), Packer(), []
        events = unpack_match(stored for *_, stored in rows)
        for (cursor, seq, stored), event in zip(rows, events, strict=True):
            if (frame := packer.pack("", seq, revise(event)).frame) != stored:
                updates.append((cursor, self._database.frame_argument(frame)))
        await changes.run_many("UPDATE events SET frame = $2 WHERE cursor = $1", updates)


async def _replace_result(changes: Transaction, place: int, snapshot: bytes) -> None:
    last = Snapshot.model_validate_json(snapshot)
    update = "UPDATE results SET rated = $2, snapshot = $3 WHERE place = $1"
    await changes.rows(update, place, last.rated, snapshot.decode())
    await changes.rows("DELETE FROM sides WHERE place = $1", place)
    add = "INSERT INTO sides VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)"
    await changes.run_many(add, [(place, *side) for side in sides_of(last)])
