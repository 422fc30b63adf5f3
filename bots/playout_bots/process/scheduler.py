"""Shares a process's threads among its searches, in slices.

This is start-time fair queueing. Each flow, such as one player's matches, is charged for the
threads that it has used while others waited, and the flow that has used least goes next. Within a
flow the searches take turns. Background work, such as a review, gets only what no move wants.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Hashable
from dataclasses import dataclass, field
from time import monotonic

CLOCKED_WEIGHT = 8
"""A search on a match clock cannot make up for a pause, so it gets so many slices to one."""
QUEUE_SHARE = 0.01
"""After this share of its clock, a search takes a slice without waiting for a free thread."""


@dataclass(eq=False)
class Claim:
    """One search's right to the threads."""

    flow: Hashable
    threads: int
    time_left: float | None
    background: bool
    searched: float = 0
    """Seconds, up to the last pause."""
    since: float = 0
    granted: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def lap(self) -> float:
        """The seconds since the last lap or grant."""
        seconds = monotonic() - self.since
        self.since += seconds
        self.searched += seconds
        return seconds


class Scheduler:
    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._running: set[Claim] = set()
        self._waiting: list[Claim] = []
        self._virtual_time = 0.0
        self._finish_times: dict[Hashable, float] = {}

    @contextlib.asynccontextmanager
    async def claim(
        self,
        flow: Hashable,
        threads: int = 1,
        time_left: float | None = None,
        *,
        background: bool = False,
    ) -> AsyncIterator[Claim]:
        """Waits for the first slice. A search that never calls `pause` keeps it to its end."""
        self._loop = asyncio.get_running_loop()
        claim = Claim(flow, min(threads, self.threads), time_left, background)
        try:
            await self._acquire(claim)
            yield claim
        finally:
            claim.ended = True
            claim.granted.set()
            self._release(claim)
            self._grant()

    def pause(self, claim: Claim) -> None:
        """For the search's own thread, between slices. It blocks while others have their turns."""
        if claim.ended or (claim in self._running and not self._waiting):
            claim.lap()
        else:
            asyncio.run_coroutine_threadsafe(self._requeue(claim), self._loop).result()

    async def _requeue(self, claim: Claim) -> None:
        if not claim.ended:
            self._release(claim)
            await self._acquire(claim)

    async def _acquire(self, claim: Claim) -> None:
        claim.granted.clear()
        self._waiting.append(claim)
        self._grant()
        patience = None if claim.time_left is None else claim.time_left * QUEUE_SHARE
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await claim.granted.wait()
        if claim in self._waiting:
            self._waiting.remove(claim)
        claim.since = monotonic()

    def _release(self, claim: Claim) -> None:
        if claim in self._waiting:
            self._waiting.remove(claim)
            return
        self._running.discard(claim)
        weight = 1 if claim.time_left is None else CLOCKED_WEIGHT
        cost = claim.lap() * claim.threads / weight
        self._finish_times[claim.flow] = self._start_time(claim) + cost

    def _start_time(self, claim: Claim) -> float:
        return max(self._virtual_time, self._finish_times.get(claim.flow, 0))

    def _grant(self) -> None:
        while self._waiting:
            claim = min(self._waiting, key=lambda each: (each.background, self._start_time(each)))
            if sum(each.threads for each in (claim, *self._running)) > self.threads:
                return
            if not claim.background:
                self._virtual_time = self._start_time(claim)
            self._waiting.remove(claim)
            self._running.add(claim)
            claim.since = monotonic()
            claim.granted.set()
        self._finish_times.clear()  # Nobody waits, so nobody is owed anything.
