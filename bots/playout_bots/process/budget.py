"""The threads and memory that one process shares among its seats."""

import asyncio
import contextlib
import threading
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

SHORTEST_SEARCH = 0.02
"""Seconds for which a search is left alone, however urgently another waits."""

LARGEST_SHARE = 256
"""Megabytes for a tree whose spec names no `memory`, when there is room."""


@dataclass(eq=False)
class _Claim:
    threads: int
    stop: threading.Event
    awaited: bool
    granted: asyncio.Event = field(default_factory=asyncio.Event)
    since: float = 0


class Threads:
    """Searches take turns at the threads, in order of arrival, those that a person awaits first."""

    def __init__(self, total: int) -> None:
        self.total = total
        self._running: list[_Claim] = []
        self._waiting: list[_Claim] = []

    @contextlib.asynccontextmanager
    async def claim(
        self,
        threads: int,
        stop: threading.Event,
        patience: float | None = None,
        *,
        awaited: bool = False,
    ) -> AsyncIterator[None]:
        """Waits for threads.

        After `patience` seconds the claim goes first and has older searches cut short through
        their `stop`, so that no seat loses on time for standing in line.
        """
        claim = _Claim(min(threads, self.total), stop, awaited)
        self._waiting.append(claim)
        self._waiting.sort(key=lambda waiting: not waiting.awaited)
        try:
            self._grant()
            while not claim.granted.is_set():
                try:
                    await asyncio.wait_for(claim.granted.wait(), patience)
                except TimeoutError:
                    self._hurry(claim)
                    patience = SHORTEST_SEARCH
            yield
        finally:
            (self._running if claim.granted.is_set() else self._waiting).remove(claim)
            self._grant()

    def _grant(self) -> None:
        free = self.total - sum(claim.threads for claim in self._running)
        while self._waiting and self._waiting[0].threads <= free:
            claim = self._waiting.pop(0)
            free -= claim.threads
            claim.since = time.monotonic()
            claim.granted.set()
            self._running.append(claim)

    def _hurry(self, claim: _Claim) -> None:
        if claim.granted.is_set():
            return
        self._waiting.remove(claim)
        self._waiting.insert(0, claim)
        self._grant()
        oldest = next((other for other in self._running if not other.stop.is_set()), None)
        if oldest and claim in self._waiting and time.monotonic() - oldest.since >= SHORTEST_SEARCH:
            oldest.stop.set()


class Memory:
    """Megabytes for trees. Early seats get large shares, and the last still gets a small one."""

    def __init__(self, total: int, seats: int) -> None:
        self.total = total
        self.seats = min(seats, total)
        self._smallest = max(1, total // (4 * self.seats))
        self._shares: list[int] = []

    @property
    def spare(self) -> int:
        """The most that one more seat may have."""
        seats_after = self.seats - len(self._shares) - 1
        if seats_after < 0:
            return 0
        return self.total - sum(self._shares) - self._smallest * seats_after

    def usual_share(self) -> int:
        sharers = min(16, max(1, self.seats - len(self._shares)))
        extra = max(0, self.spare - self._smallest) // sharers
        return min(LARGEST_SHARE, self._smallest + extra)

    def take(self, megabytes: int) -> None:
        self._shares.append(megabytes)

    def give_back(self, megabytes: int) -> None:
        self._shares.remove(megabytes)
