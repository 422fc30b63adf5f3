"""The spectator channel of all listed matches, for bridges to other systems."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from playout.protocol.frames import encode
from playout_server.live.clock import ServerClock
from playout_server.live.live_match import LiveMatch
from playout_server.live.matches import LiveMatches
from playout_server.store.event_log import EventLog
from playout_server.store.group_commit import GroupCommitter
from playout_server.visibility import is_listed, visible_event


class Published(NamedTuple):
    """A frame as any spectator may see it."""

    cursor: int | None
    """An event's place in the log of all matches, kept across restarts. None for `thinking`."""
    match: str
    frame: bytes


class PublicFeed:
    def __init__(
        self, matches: LiveMatches, events: EventLog, writes: GroupCommitter, clock: ServerClock
    ) -> None:
        self._writes = writes
        self._clock = clock
        self._matches = matches
        self._events = events
        self._subscribers: list[Callable[[Published], None]] = []
        matches.on_events.append(self._pass_on_events)
        matches.on_thinking.append(self.pass_on_thinking)

    @property
    def cursor(self) -> int:
        """The place of the newest entry that has been announced, listed or not."""
        return self._writes.cursor

    @contextmanager
    def subscribe(self, subscriber: Callable[[Published], None]) -> Iterator[None]:
        """The subscriber is called on the event loop, in order. It must not block or raise."""
        self._subscribers.append(subscriber)
        try:
            yield
        finally:
            self._subscribers.remove(subscriber)

    async def read(self, after: int, limit: int = 256) -> list[Published]:
        """The next events after a cursor. Fewer than `limit` means that there were no more."""
        logged = await self._events.listed_events(after, self.cursor, limit)
        return [Published(e.cursor, e.match, self._visible(e.match, e.frame)) for e in logged]

    def unfinished(self) -> list[str]:
        return [match for match, live in self._matches.by_id.items() if is_listed(live.stored)]

    def snapshot(self, match: str) -> bytes | None:
        """A listed, unfinished match as it stands."""
        live = self._matches.by_id.get(match)
        if live is None or not is_listed(live.stored):
            return None
        return encode(live.stored.snapshot(self._clock.now()))

    def pass_on_thinking(self, live: LiveMatch, frame: bytes) -> None:
        self._publish(live, None, frame)

    def _visible(self, match: str, stored: bytes) -> bytes:
        live = self._matches.by_id.get(match)
        return visible_event(live.stored if live else None, stored)

    def _pass_on_events(self, live: LiveMatch, frames: Sequence[bytes]) -> None:
        if self._subscribers:
            for cursor, frame in enumerate(frames, self.cursor - len(frames) + 1):
                self._publish(live, cursor, frame)

    def _publish(self, live: LiveMatch, cursor: int | None, frame: bytes) -> None:
        if is_listed(live.stored):
            for subscriber in self._subscribers:
                subscriber(Published(cursor, live.id, frame))
