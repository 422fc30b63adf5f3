"""Notices to the other servers and from them. They go through the database, so none is lost."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from pydantic import BaseModel, TypeAdapter, ValidationError

from playout_server.live.notices import AnyNotice
from playout_server.store.presence import Posted, Posting, PresenceStore

NOTICES: TypeAdapter[AnyNotice] = TypeAdapter(AnyNotice)


class Noticeboard:
    def __init__(self, store: PresenceStore, on_posted: Callable[[], None]) -> None:
        self._store = store
        self._on_posted = on_posted
        self._unposted: list[Posting] = []
        self._posting, self._reading = asyncio.Lock(), asyncio.Lock()
        self._number = self._reads_begun = self._reads_done = 0
        self.on_notice: Callable[[str, AnyNotice], None] = lambda server, notice: None
        self.on_gap: Callable[[], None] = lambda: None
        """This server was cut off for so long that it has missed some."""

    async def load(self) -> None:
        """Passes on the arrival of everyone who is present."""
        self._number, present = await self._store.everyone()
        for posted in present:
            self._pass_on(posted)

    def pin(self, notice: BaseModel, player: str | None = None, *, present: bool = False) -> None:
        self._unposted.append(Posting(notice.model_dump_json(), player, present))

    async def flush(self) -> None:
        """What fails to be posted stays pinned for the next time."""
        async with self._posting:
            if postings := self._unposted.copy():
                await self._store.post(postings)
                del self._unposted[: len(postings)]
                self._on_posted()

    async def post(self, notice: BaseModel) -> None:
        self.pin(notice)
        await self.flush()

    async def read(self) -> None:
        """All that were posted before the call. Those who call together share one query."""
        asked_after = self._reads_begun
        async with self._reading:
            if self._reads_done > asked_after:
                return
            self._reads_begun += 1
            notices = await self._store.notices(self._number)
            if notices and notices[0].number > self._number + 1:
                self.on_gap()
                await self.load()
            for posted in notices:
                if posted.number > self._number:
                    self._number = posted.number
                    self._pass_on(posted)
            self._reads_done = self._reads_begun

    def _pass_on(self, posted: Posted) -> None:
        if posted.server != self._store.server:
            with suppress(ValidationError):  # It is from a later release.
                self.on_notice(posted.server, NOTICES.validate_json(posted.frame))
