"""One game of a run: the match or matches that it takes, and who won."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine
from typing import Any

from playout.errors import PlayoutError
from playout.protocol.replies import Snapshot
from playout.protocol.requests import Create
from playout.tournament.results import (
    NO_SHOW,
    WALKOVER,
    GameResult,
    Performance,
    ResultCollector,
    forfeiting_seat,
    result_of_match,
)
from playout.tournament.schedule import Fixture
from playout_clients.runner.lineup import Lineup
from playout_clients.runner.match_driver import MatchDriver, Progress
from playout_clients.runner.start import Start

SEAT_SECONDS = 50
"""For taking a seat. It is longer than a bot process gives `prepare`, which names the cause."""

TRIES = 3
"""At a match that fails for no fault of an entrant."""

FIRST_PAUSE, LONGEST_PAUSE = 0.25, 4

Seating = dict[str, int]
"""Seat → entrant."""


class AbsenceError(Exception):
    def __init__(self, entrants: set[int]) -> None:
        self.entrants = entrants


class GamePlayer:
    def __init__(
        self,
        start: Start,
        lineup: Lineup,
        driver: MatchDriver,
        earlier: ResultCollector,
        request_for: Callable[[int], Coroutine[Any, Any, Create]],
        tasks: asyncio.TaskGroup,
    ) -> None:
        """`request_for` gives a round's `create`, with no seats yet."""
        self._start = start
        self._lineup = lineup
        self._driver = driver
        self._earlier = earlier
        self._request_for = request_for
        self._tasks = tasks
        self._round = -1
        self._request: asyncio.Task[Create]
        self._solos: dict[int, asyncio.Task[Performance]] = {}

    async def play(self, fixture: Fixture) -> GameResult:
        """Fixtures must come in the order of their rounds."""
        if fixture.round != self._round:
            self._round, self._solos = fixture.round, {}
            self._request = self._tasks.create_task(self._request_for(fixture.round))
        request, solos, pair = self._request, self._solos, (fixture.first, fixture.second)
        if len(self._start.seats) > 1:
            return await self._meet(fixture, await request)
        # Each entrant plays a round's start once, however many others it is compared with.
        performances = []
        for entrant in pair:
            if entrant not in solos:
                solo = self._play_alone(entrant, fixture.round, request)
                solos[entrant] = self._tasks.create_task(solo)
            performances.append(await solos[entrant])
        return GameResult.between(*performances)

    async def _meet(self, fixture: Fixture, request: Create) -> GameResult:
        try:
            match = await self._play_match(request, fixture.seating(self._start.seats))
        except AbsenceError as absence:
            pair = (fixture.first, fixture.second)
            return GameResult.between(
                *(self._no_show(e) if e in absence.entrants else WALKOVER for e in pair)
            )
        return result_of_match(fixture, match)

    def _no_show(self, entrant: int) -> Performance:
        return NO_SHOW._replace(forfeit=self._lineup.faults.get(entrant, NO_SHOW.forfeit))

    async def _play_alone(
        self, entrant: int, round_number: int, request: asyncio.Task[Create]
    ) -> Performance:
        if earlier := self._earlier.solo(round_number, entrant):
            return earlier
        seats, local = self._start.seats, self._start.local
        try:
            match = await self._play_match(await request, {seats[0]: entrant})
        except AbsenceError:
            return self._no_show(entrant)
        return Performance.of(match, seats, type(local) if local else None)

    async def _play_match(self, request: Create, seating: Seating) -> Snapshot:
        """Tries until the match has scores, or until an entrant has stayed away for too long."""
        lineup, pause, failures = self._lineup, FIRST_PAUSE, 0
        seats = {seat: lineup.seated_as[entrant] for seat, entrant in seating.items()}
        request = request.model_copy(update={"seats": seats})
        while not (absent := lineup.withdrawn(seating.values())):
            try:
                progress = await self._see_through(request, seating)
            except PlayoutError as refusal:
                if refusal.code not in ("unavailable", "unknown_player"):
                    raise
                cause, away = str(refusal), await lineup.missing(seating.values())
            else:
                match = progress.latest
                assert match.outcome is not None
                self._take_attendance(match, seating)
                if match.outcome.scores:
                    return match
                cause = match.outcome.detail or match.outcome.reason
                away = self._decliner(progress, seating)
            if not away and (failures := failures + 1) == TRIES:
                raise PlayoutError(f"A match failed {TRIES} times in a row: {cause.rstrip('.')}.")
            if absent := {each for each, why in away.items() if self._is_overdue(each, why)}:
                break
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)
        raise AbsenceError(absent)

    async def _see_through(self, request: Create, seating: Seating) -> Progress:
        """Creates a match and waits for its end. If this is cancelled, it is called off."""
        match = (await self._driver.ask(request, Snapshot)).match
        progress = self._driver.matches[match]
        try:
            while not progress.ended.is_set():
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(SEAT_SECONDS):
                        await progress.ended.wait()
                if await self._withdraw_no_shows(progress.latest, seating):
                    await self._driver.call_off(match)
        except asyncio.CancelledError:
            await self._driver.call_off(match)
            raise
        del self._driver.matches[match]
        return progress

    async def _withdraw_no_shows(self, match: Snapshot, seating: Seating) -> bool:
        """Says whether the match waits for one, and should be called off."""
        lineup = self._lineup
        late = {seating[seat] for seat in match.reserved if not lineup.is_house(seating[seat])}
        if late and match.outcome is None:
            # Those that may be compiling are waited for until the server lets the match expire.
            connected = await lineup.connected()
            late -= lineup.own | {entrant for entrant, bot in connected.items() if not bot.ready}
        elif match.outcome and match.outcome.reason != "expired":
            return False
        for entrant in late - lineup.withdrawn(late):
            lineup.withdraw(entrant, "It did not take its seat.")
        return bool(late)

    def _take_attendance(self, match: Snapshot, seating: Seating) -> None:
        for seat in match.seats.keys() - match.reserved.keys():
            self._lineup.mark_present(seating[seat])
        is_abandoned = match.outcome and match.outcome.reason == "abandoned"
        if is_abandoned and (leaver := forfeiting_seat(match)):
            self._lineup.mark_gone(seating[leaver])

    def _decliner(self, progress: Progress, seating: Seating) -> dict[int, str]:
        entrant, outcome = seating.get(progress.declined or ""), progress.latest.outcome
        if entrant is None or outcome is None or self._lineup.is_house(entrant):
            return {}
        return {entrant: f"A seat was declined: {(outcome.detail or 'no reason').rstrip('.')}."}

    def _is_overdue(self, entrant: int, problem: str) -> bool:
        """One that is busy with another of the run's matches just has to be waited for."""
        is_busy = self._driver.is_playing(self._lineup.seated_as[entrant])
        return not is_busy and self._lineup.is_overdue(entrant, problem)
