"""A match as a file."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass

from playout.protocol.replies import Exported
from playout.protocol.requests import Export
from playout.protocol.reviews import Reviewed
from playout.records import Record, export_parts
from playout_server.live.archive import Archive, read_event
from playout_server.live.matches import LiveMatches
from playout_server.live.players import Caller
from playout_server.live.workers import Workers
from playout_server.messaging import InParts
from playout_server.referee.match import Match
from playout_server.store.reviews import ReviewStore
from playout_server.visibility import visible_event


@dataclass
class ExportService:
    matches: LiveMatches
    archive: Archive
    reviews: ReviewStore
    workers: Workers

    async def export(self, caller: Caller, request: Export) -> InParts:
        return InParts(self._parts(request))

    async def _parts(self, request: Export) -> AsyncGenerator[Exported, None]:
        live = self.matches.by_id.get(request.match)
        match = live.stored if live else None
        last = match.seq if match else (await self.archive.last_snapshot(request.match)).seq
        events = await self.archive.events(request.match, last)
        review = None if match else await self.reviews.find(request.match)
        for part in await self.workers.run(len(events), _write, request, match, events, review):
            yield part


def _write(
    request: Export, match: Match | None, events: list[bytes], review: str | None
) -> list[Exported]:
    record = Record.of(read_event(request.match, visible_event(match, event)) for event in events)
    if review:
        record.add_review(Reviewed.model_validate_json(review).moves)
    return export_parts(record, request)
