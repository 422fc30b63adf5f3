"""Keeps every running tournament going. One server of a site does this for all."""

import asyncio
import logging
from contextlib import suppress
from typing import NoReturn

from playout.errors import PlayoutError
from playout_server.contests.record import ContestRecord
from playout_server.contests.steward import PUBLISH_SECONDS, Steward
from playout_server.live.live_match import LiveMatch
from playout_server.live.notices import ContestChanged, RecordsRevised
from playout_server.state import ServerState
from playout_server.store.errors import StorageError

log = logging.getLogger(__name__)

PAUSE_SECONDS = 0.02
"""Games that end at about the same time are seen to in one step."""


class Director:
    def __init__(self, state: ServerState) -> None:
        self._state = state
        self._stewards: dict[str, Steward] = {}
        self._troubles: dict[str, str] = {}
        self._due = asyncio.Event()
        self._relist = self._recount = False
        state.matches.on_seating.append(self._note_seating)
        state.notices.listen(ContestChanged, lambda _: self._wake(recount=False))
        state.notices.listen(RecordsRevised, lambda _: self._wake(recount=True))

    async def run(self) -> NoReturn:
        self._wake(recount=True)
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(PUBLISH_SECONDS if self._is_busy() else None):
                    await self._due.wait()
            self._due.clear()
            with suppress(StorageError):
                await self._list_running()
            for tournament in list(self._stewards):
                await self._step(tournament)
            await asyncio.sleep(PAUSE_SECONDS)

    def _is_busy(self) -> bool:
        return bool(self._stewards) or self._relist

    def _wake(self, *, recount: bool) -> None:
        self._relist, self._recount = True, self._recount or recount
        self._due.set()

    def _note_seating(self, live: LiveMatch) -> None:
        if live.stored.outcome and live.stored.terms.hosted:
            self._due.set()

    async def _list_running(self) -> None:
        if self._recount:
            self._stewards, self._recount = {}, False
        if not self._relist:
            return
        self._relist, store = False, self._state.store
        try:
            for tournament in await store.contests.running():
                if tournament not in self._stewards:
                    record = await ContestRecord.find(store, tournament)
                    if record.plan.game in self._state.games.games:
                        self._stewards[tournament] = Steward(record, self._state)
                    else:
                        log.warning("Tournament %s waits for its game to be hosted", tournament)
        except StorageError:
            self._relist = True
            raise

    async def _step(self, tournament: str) -> None:
        """One whose game fails is tried again, and holds up no other."""
        steward = self._stewards[tournament]
        try:
            if await steward.step():
                self._due.set()
            if steward.record.status != "running":
                del self._stewards[tournament]
        except Exception as error:
            if self._troubles.get(tournament) != str(error):
                self._troubles[tournament] = str(error)
                unexpected = not isinstance(error, PlayoutError)
                log.warning("Tournament %s waits: %s", tournament, error, exc_info=unexpected)
