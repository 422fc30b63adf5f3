"""A bot process's end of the connection: it hands each frame to the seats or to the jobs."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from playout.client.connection import Connection, DisconnectedError, Lost
from playout.errors import PlayoutError
from playout.protocol.frames import Cancel, Event, Job, ServerMessage
from playout.protocol.hints import Advise
from playout.protocol.replies import Offer, Snapshot, Welcome
from playout.protocol.requests import Ready, Watch
from playout_bots.process.bot_factory import BotFactory
from playout_bots.process.hosted_games import HostedGames
from playout_bots.process.jobs import Jobs
from playout_bots.process.scheduler import Scheduler
from playout_bots.process.seats import Seats

log = logging.getLogger("playout.bot")

MOST_THREADS = 4096
"""Made only when needed: a search keeps its own while it is paused."""
SWEEP_SECONDS = 10
FINISH_SECONDS = 5
"""How long the other matches of a stuck bot get, before its process ends."""

Forfeits = Literal["nothing", "held", "all"]
"""What a process gives up unplayed, because the bot ended the processes before it."""


def allow_many_threads() -> None:
    """Once, for an event loop that hosts bots."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(MOST_THREADS))


class StuckBotError(Exception):
    """A bot's thread cannot be stopped, so the process must make way for a new one."""


class Host:
    def __init__(
        self, connection: Connection, factory: BotFactory, forfeits: Forfeits = "nothing"
    ) -> None:
        self._connection = connection
        self._factory = factory
        self._forfeits = forfeits
        self._found_in: Collection[str] = ()
        self._tasks = tasks = asyncio.TaskGroup()
        self._hosted = HostedGames(connection)
        scheduler = Scheduler(factory.threads)
        self._seats = Seats(connection, factory, scheduler, self._hosted, tasks, self._is_doomed)
        self._jobs = Jobs(connection, scheduler, tasks)
        self._welcomed = asyncio.Event()
        self._online = True

    async def run(self, games: Sequence[str], on_ready: Callable[[], None]) -> None:
        """Plays until it is cancelled. `on_ready` is called once it is connected and compiled."""
        async with self._tasks:
            self._tasks.create_task(self._get_ready(games, on_ready))
            self._tasks.create_task(self._free_idle_trees())
            self._tasks.create_task(self._end_when_stuck())
            async for frame in self._connection:
                self._handle(frame)

    async def _get_ready(self, games: Sequence[str], on_ready: Callable[[], None]) -> None:
        await self._factory.warm_up(games)
        await self._welcomed.wait()
        problems = [problem for game in games if (problem := await self._hosted.problem(game))]
        # The house goes on with its other games, and declines these.
        if problems and (len(problems) == len(games) or not self._factory.is_house):
            raise problems[0]
        for problem in problems:
            log.error("%s", problem)
        self._connection.hello.ready = True
        await self._connection.send(Ready())
        on_ready()

    async def _free_idle_trees(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self._factory.memory.free_idle()

    async def _end_when_stuck(self) -> None:
        await self._seats.stuck.wait()
        await self._seats.finish(FINISH_SECONDS)
        raise StuckBotError

    def _handle(self, frame: ServerMessage | Lost) -> None:
        if isinstance(frame, Event):
            self._seats.follow(frame)
        elif isinstance(frame, Offer):
            self._seats.consider(frame)
        elif isinstance(frame, Welcome):
            self._greet(frame)
        elif isinstance(frame, Job | Advise) and self._factory.is_house:
            self._jobs.start(frame)
        elif isinstance(frame, Cancel):
            self._jobs.cancel(frame.id)
        elif isinstance(frame, Lost) and self._online:
            self._online = False
            self._jobs.cancel_all()
            log.warning("%s Trying again.", frame.reason)

    def _greet(self, welcome: Welcome) -> None:
        log.info("Connected to %s as %s", self._connection.url, welcome.name)
        self._online = True
        if not self._welcomed.is_set():
            self._found_in = set(welcome.matches)
        self._welcomed.set()
        self._hosted.forget()
        self._tasks.create_task(self._hosted.compare())
        if self._connection.hello.ready:
            self._tasks.create_task(self._connection.send(Ready()))
        for match in {*welcome.matches, *self._seats.matches}:
            self._tasks.create_task(self._catch_up(match))

    def _is_doomed(self, match: str) -> bool:
        return self._forfeits == "all" or (self._forfeits == "held" and match in self._found_in)

    async def _catch_up(self, match: str) -> None:
        try:
            await self._connection.request(Watch(match=match), Snapshot)
        except DisconnectedError:
            pass
        except PlayoutError as refusal:
            log.warning("Leaving match %s: %s", match, refusal)
            self._seats.leave(match)
