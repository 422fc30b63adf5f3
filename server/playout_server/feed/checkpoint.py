"""How far the log has been published, kept across outages and restarts."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Protocol, Self

from playout.files import write_text
from playout_server.store.errors import StorageError
from playout_server.store.settings import FEED_CURSOR, SettingStore

log = logging.getLogger(__name__)

SAVE_SECONDS = 1.0
REPEAT_SECONDS = 3.0
"""A broker that fails may still hold what it acknowledged this long before it last did so."""


class Bookmark(Protocol):
    """Where the cursor is kept. A failure to keep it is no more than logged."""

    async def read(self) -> str | None: ...

    async def write(self, cursor: str) -> None: ...


class InFile:
    def __init__(self, path: Path) -> None:
        self._path = path

    async def read(self) -> str | None:
        return self._path.read_text()

    async def write(self, cursor: str) -> None:
        await asyncio.to_thread(write_text, self._path, cursor)


class InDatabase:
    """So that another server can go on from there."""

    def __init__(self, settings: SettingStore) -> None:
        self._settings = settings

    async def read(self) -> str | None:
        return await self._settings.get(FEED_CURSOR)

    async def write(self, cursor: str) -> None:
        await self._settings.put(FEED_CURSOR, cursor)


class Checkpoint:
    """It is saved now and then, not at each event: an old one only causes duplicates."""

    def __init__(self, bookmark: Bookmark, cursor: int) -> None:
        self._bookmark = bookmark
        self.cursor = cursor
        self._saved: int | None = None
        self._moved = asyncio.Event()
        self._recent: deque[tuple[float, int]] = deque()
        """The latest acknowledgements: when each came, and the cursor before it."""

    @classmethod
    async def load(cls, bookmark: Bookmark, newest: int) -> Self:
        """Without a saved place, publishing begins at the present."""
        checkpoint = cls(bookmark, newest)
        with suppress(OSError, ValueError):
            checkpoint.cursor = min(max(int(await bookmark.read() or ""), 0), newest)
        await checkpoint.save()
        return checkpoint

    @property
    def delivered(self) -> int:
        """The cursor up to which readers have the events too."""
        return self._recent[0][1] if self._recent else self.cursor

    def advance(self, cursor: int, *, acknowledged: bool) -> None:
        """Only an acknowledgement shows that the broker was at work, and so ages earlier ones."""
        if acknowledged:
            now = time.monotonic()
            self._recent.append((now, self.cursor))
            while self._recent and self._recent[0][0] <= now - REPEAT_SECONDS:
                self._recent.popleft()
        self.cursor = cursor
        self._moved.set()

    def rewind(self) -> None:
        self.cursor = self.delivered
        self.settle()

    def settle(self) -> None:
        """Nothing up to the cursor is to be repeated."""
        self._recent.clear()

    async def keep_saving(self) -> NoReturn:
        while True:
            await self._moved.wait()
            await asyncio.sleep(SAVE_SECONDS)
            self._moved.clear()
            await self.save()

    async def save(self) -> None:
        if (cursor := self.delivered) != self._saved:
            try:
                await self._bookmark.write(str(cursor))
                self._saved = cursor
            except (OSError, StorageError) as error:
                log.debug("Cannot note how far MQTT has come: %s", error)
