"""The time that matches are played by: monotonic, and standing still whenever the server does."""

import asyncio
import math
import time
from collections.abc import Callable

TICK_SECONDS = 0.05
NOTICEABLE_SECONDS = 0.5
UNCONFIRMED_SECONDS = 1.0
SETTLE_SECONDS = 3.0
"""After a start or an outage, while clocks are being set right and players are coming back."""


class ServerClock:
    """It looks at the time on every tick. A gap of more than two ticks counts as one.

    So nobody is charged while the process is suspended, swapped out or held up by a slow game.
    Nor while a shared database is away: then the clock goes only as far as it is `confirm`ed.
    """

    def __init__(self) -> None:
        self._seen = time.monotonic()
        self._stalled = self._stalled_at_tick = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self.on_stall: list[Callable[[], None]] = []
        """Told after a stall that people would notice on their clocks."""
        self.site_offset = 0.0
        """From this machine's Unix time to the database's."""
        self.confirmed = math.inf
        """When the shared database last answered."""
        self._confirmed_at = time.time()
        self._sure_from = -math.inf
        self._outage = (0.0, 0.0)
        """When the last one began and ended, by the site's time."""

    def now(self) -> float:
        real = time.monotonic()
        if real - self._seen > 2 * TICK_SECONDS and self._timer:
            self._stalled += real - self._seen - TICK_SECONDS
        self._seen = real
        if (beyond := real - self._stalled - self.confirmed - UNCONFIRMED_SECONDS) > 0:
            self._stalled += beyond
            self._stalled_at_tick += beyond
        return real - self._stalled

    def site_time(self, moment: float) -> float:
        return self._site_now() - (self.now() - moment)

    def own_time(self, site_time: float) -> float:
        now, (began, ended) = self.now(), self._outage
        missed = max(ended - max(began, site_time), 0)
        return now - max(self._site_now() - site_time - missed, 0)

    @property
    def is_cut_off(self) -> bool:
        return self.now() - self.confirmed > UNCONFIRMED_SECONDS - TICK_SECONDS

    @property
    def is_sure(self) -> bool:
        """Whether a deadline that has passed by this clock has truly passed."""
        return self.now() >= self._sure_from and not self.is_cut_off

    def doubt(self, seconds: float) -> None:
        self._sure_from = max(self._sure_from, self.now() + seconds)

    def confirm(self, *, after_outage: bool) -> None:
        now = self.now()
        if after_outage:
            self.doubt(SETTLE_SECONDS)
            self._outage = (self._confirmed_at, self._site_now())
        self.confirmed, self._confirmed_at = now, self._site_now()

    def _site_now(self) -> float:
        return time.time() + self.site_offset

    def tick_while(self, needed: Callable[[], object]) -> None:
        """Stalls are noticed only during ticking, which an idle server can do without."""
        if self._timer is None:
            self._seen = time.monotonic()
            self._timer = asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick, needed)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _tick(self, needed: Callable[[], object]) -> None:
        self.now()
        self._timer = None
        if needed():
            self.tick_while(needed)
        stall, self._stalled_at_tick = self._stalled - self._stalled_at_tick, self._stalled
        if stall >= NOTICEABLE_SECONDS:
            for listener in self.on_stall:
                listener()
