"""What a house bot works out for clients besides its moves: traces, par times and hints."""

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from playout.client.connection import Connection
from playout.errors import PlayoutError
from playout.game import Game
from playout.games import find_game
from playout.hooks import hooks_of, load_hook
from playout.protocol.frames import Failed, Job, JobAnswer
from playout.protocol.hints import Advise, Advised
from playout.protocol.lab import Trace
from playout.protocol.parts import Setup
from playout.protocol.puzzles import Solve, Solved
from playout.spec import SearchSettings
from playout_bots.players.bot import Turn
from playout_bots.players.kinds import search_bot_class
from playout_bots.process.scheduler import Scheduler

log = logging.getLogger("playout.bot")

HINT_MEGABYTES = 32
TRACES_AT_ONCE = 4

Answer = JobAnswer | Advised | Failed


class Jobs:
    """Hints share the searches' threads. Traces and solvers cannot pause, and have their own."""

    def __init__(
        self, connection: Connection, scheduler: Scheduler, tasks: asyncio.TaskGroup
    ) -> None:
        self._connection = connection
        self._scheduler = scheduler
        self._tasks = tasks
        self._running: dict[object, asyncio.Task[None]] = {}
        self._pools = {Trace: ThreadPoolExecutor(TRACES_AT_ONCE), Solve: ThreadPoolExecutor(1)}

    def start(self, job: Job | Advise) -> None:
        self._running[job.id] = self._tasks.create_task(self._do(job))

    def cancel(self, job_id: object) -> None:
        if task := self._running.pop(job_id, None):
            task.cancel()

    def cancel_all(self) -> None:
        for job_id in list(self._running):
            self.cancel(job_id)

    async def _do(self, job: Job | Advise) -> None:
        stop = threading.Event()
        try:
            result = await self._work_out(job, stop)
        finally:
            stop.set()
        self._running.pop(job.id, None)
        await self._connection.send(result)

    async def _work_out(self, job: Job | Advise, stop: threading.Event) -> Answer:
        if isinstance(job, Advise):
            async with self._scheduler.claim("hints") as claim:
                pause = partial(self._scheduler.pause, claim)
                return await asyncio.to_thread(answer, job, stop, pause)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pools[type(job)], answer, job, stop)


def answer(
    job: Job | Advise, stop: threading.Event | None = None, pause: Callable[[], None] | None = None
) -> Answer:
    """Blocks for a bounded time. After `stop`, the answer is worthless."""
    from playout_bots.lab import trace

    result: Answer
    try:
        if isinstance(job, Advise):
            result = Advised(move=best_move(_start(job), job.moves, stop, pause))
        else:
            result = trace(job, stop=stop) if isinstance(job, Trace) else _solve(job)
    except PlayoutError as error:
        result = Failed(code=error.code, message=str(error)[:500])
    except Exception:
        log.exception("A %s of %s failed", job.type, job.game)
        result = Failed(code="internal_error", message=f"The house bot failed at this {job.type}.")
    return result.model_copy(update={"id": job.id})


def best_move(
    start: Game,
    moves: Sequence[str],
    stop: threading.Event | None = None,
    pause: Callable[[], None] | None = None,
) -> str:
    """A hint: what `mcts` would play at full strength, without a clock."""
    turn = Turn(start, moves, stop=stop or threading.Event(), pause=pause, analysing=True)
    with closing(search_bot_class()("mcts", SearchSettings(memory=HINT_MEGABYTES))) as bot:
        return bot.choose(start.after(*moves), turn)


def _start(job: Setup) -> Game:
    return find_game(job.game).setup(job.position, job.options, job.seats)


def _solve(job: Solve) -> Solved:
    position = _start(job).after(*job.moves)
    if (solver := hooks_of(type(position)).solver) is None:
        raise PlayoutError(f"There is no solver for {job.game}.", "unknown_game")
    solved: Solved = load_hook(solver)(position)
    return solved
