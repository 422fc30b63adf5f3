"""Group commit. Changes gather while the last group is being written, and go to disk together.

Where several servers share the log, each group also brings back what the others have written.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence

from playout.errors import PlayoutError
from playout_server.store.changes import Appended, Change, Entry
from playout_server.store.errors import ConflictError, StorageError
from playout_server.store.event_log import EventLog

log = logging.getLogger(__name__)

Done = Callable[[PlayoutError | None], None]
"""Called once all before it is on disk, or with the reason why that never will be."""
Waiting = tuple[Change | None, Done]

CROWDED = 5000
BUSY, LINGER_SECONDS = 16, 0.008
"""After a group of this many changes the next one waits to fill up, as each commit has its cost."""
NEWS_WEIGHT = 4
"""Other servers' entries count for more, since all the others pay for each commit too."""


class GroupCommitter:
    """Callbacks run in the order in which they were given."""

    def __init__(self, events: EventLog) -> None:
        self._events = events
        self._waiting: list[Waiting] = []
        self._writer: asyncio.Task[None] | None = None
        self._busy = self._reads = False
        self.cursor = 0
        """The place of the newest entry that has been passed on."""
        self.failing = False
        """Whether the last commit failed."""
        self.on_news: Callable[[Sequence[Entry], Collection[str]], None] = lambda news, lost: None
        """Gets other servers' entries, and the matches whose waiting changes are void."""
        self.on_reached: Callable[[bool], None] = lambda wrote: None
        """Told whenever the database has answered, ahead of all that it said. If it had been
        `failing`, that is still set."""

    @property
    def crowded(self) -> bool:
        """The disk has fallen behind, so senders should wait."""
        return len(self._waiting) > CROWDED

    def append(self, change: Change | None, done: Done) -> None:
        self._waiting.append((change, done))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write())

    def after(self, done: Done) -> None:
        """Takes a place in the order without writing, so that an answer overtakes no event."""
        if self._writer is None:
            done(None)
        else:
            self._waiting.append((None, done))

    async def settled(self) -> None:
        """Waits until all that was appended so far has been stored or refused."""
        if self._writer is not None:
            reached = asyncio.Event()
            self.after(lambda _: reached.set())
            await reached.wait()

    def look_for_news(self) -> None:
        if not self._reads:
            self._reads = True
            self.append(None, lambda _: None)

    async def _write(self) -> None:
        while self._waiting:
            if self._busy:
                await asyncio.sleep(LINGER_SECONDS)
            group, reads, self._waiting, self._reads = self._waiting, self._reads, [], False
            changes = [change for change, _ in group if change]
            result = await self._commit(changes) if changes or reads else Appended()
            news = () if isinstance(result, StorageError) else result.news
            self._busy = len(changes) + len(news) * NEWS_WEIGHT >= BUSY
            if isinstance(result, StorageError):
                # What came in meanwhile was built on the changes that were just lost.
                group, self._waiting, self._reads = group + self._waiting, [], False
                for _, done in group:
                    _call(done, result)
            else:
                self._pass_on(group, result)
        self._writer = None

    def _pass_on(self, group: list[Waiting], appended: Appended) -> None:
        lost = {*appended.lost, *(entry.match for entry in appended.news)}
        if lost:
            self._waiting = [_voided(each, lost) for each in self._waiting]
            group = [_voided(each, lost) for each in group]
            _call(self.on_news, appended.news, lost)
        self.cursor = appended.cursor or self.cursor
        for change, done in group:
            if change:
                self.cursor += len(change.frames)
            _call(done, None)

    async def _commit(self, changes: list[Change]) -> Appended | StorageError:
        try:
            appended = await self._events.append(changes, self.cursor)
        except Exception as error:
            known = isinstance(error, StorageError)
            if not self.failing:
                log.error("Refusing moves until they can be stored: %s", error, exc_info=not known)
            self.failing = True
            return StorageError(str(error) if known else "The server's storage failed.")
        _call(self.on_reached, bool(changes))
        if self.failing:
            log.info("Storage works again")
        self.failing = False
        return appended


def _voided(waiting: Waiting, lost: Collection[str]) -> Waiting:
    change, done = waiting
    if change is None or change.match not in lost:
        return waiting
    return None, lambda failure: done(failure or ConflictError("The match has moved on."))


def _call(callback: Callable[..., None], *arguments: object) -> None:
    try:
        callback(*arguments)
    except Exception:
        log.exception("Failed to pass on a change")
