"""Reading matches back from the store."""

import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from playout.errors import PlayoutError, quoted
from playout.protocol.frames import Event, read_server_message
from playout.protocol.parts import MatchSummary
from playout.protocol.replies import Clock, Snapshot
from playout_server.referee.following import Logged
from playout_server.referee.match import Terms
from playout_server.store.changes import HOLD, Entry
from playout_server.store.database import Finished
from playout_server.store.errors import StorageError
from playout_server.store.event_log import EventLog

log = logging.getLogger(__name__)

Stored = TypeVar("Stored", bound=BaseModel)

PAGE = 100
"""Events in one read, which is all that other readers of the store wait for."""
ALL_EVENTS = 2**62


def unknown_match(match: str) -> PlayoutError:
    return PlayoutError(f"There is no match {quoted(match)} on this server.", "unknown_match")


def _damaged(match: str) -> StorageError:
    return StorageError(f"The record of match {quoted(match)} is damaged; restore a backup.")


def read_event(match: str, stored: bytes) -> Event:
    with suppress(PlayoutError):
        if isinstance(event := read_server_message(stored), Event):
            return event
    raise _damaged(match)


def read_entry(entry: Entry) -> Logged:
    if entry.seq == HOLD:
        return Clock.model_validate_json(entry.frame)
    return read_event(entry.match, entry.frame)


def summaries(results: Iterable[Finished]) -> list[tuple[int, MatchSummary]]:
    """Each with its place. A damaged result is left out, so that it hides no other."""
    readable = []
    for place, snapshot in results:
        try:
            readable.append((place, Snapshot.model_validate_json(snapshot).summary()))
        except ValidationError:
            log.warning("The result at place %d of the database is damaged, and left out", place)
    return readable


class Archive:
    def __init__(self, events: EventLog) -> None:
        self._events = events

    async def is_finished(self, match: str) -> bool:
        return await self._events.finished(match) is not None

    async def last_snapshot(self, match: str) -> Snapshot:
        """A match that has left memory."""
        return _read(Snapshot, match, await self._events.finished(match))

    async def terms(self, match: str) -> Terms:
        return _read(Terms, match, await self._events.terms(match))

    async def page(self, match: str, after: int, until: int) -> list[bytes]:
        """The first of the events with `after < seq <= until`."""
        return await self._events.events(match, after, min(after + PAGE, until))

    async def pages_backwards(self, match: str, last: int) -> AsyncIterator[list[bytes]]:
        for until in range(last, 0, -PAGE):
            yield await self.page(match, max(until - PAGE, 0), until)

    async def events(self, match: str, until: int = ALL_EVENTS) -> list[bytes]:
        events: list[bytes] = []
        while len(events) % PAGE == 0 and (page := await self.page(match, len(events), until)):
            events += page
        return events


def _read(model: type[Stored], match: str, stored: bytes | None) -> Stored:
    if stored is None:
        raise unknown_match(match)
    try:
        return model.model_validate_json(stored)
    except ValidationError:
        raise _damaged(match) from None
