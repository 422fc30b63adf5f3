"""What a house bot works out for clients besides its moves: hints, reviews, traces and more."""

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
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
from playout.protocol.reviews import Analyse, Analysed, Assess, Assessed
from playout.protocol.stats import Stats
from playout.spec import SearchSettings
from playout_bots.players.bot import Turn
from playout_bots.players.kinds import search_bot_class
from playout_bots.process.scheduler import Scheduler
from playout_bots.review import REVIEW_SPEC, Reviewer

log = logging.getLogger("playout.bot")

HINT_MEGABYTES, ANALYSIS_MEGABYTES = 32, 64
TRACES_AT_ONCE = 4

Answer = JobAnswer | Advised | Failed


class Jobs:
    """Searches share the moves' threads. Traces and solvers cannot pause, and have their own."""

    def __init__(
        self, connection: Connection, scheduler: Scheduler, tasks: asyncio.TaskGroup
    ) -> None:
        self._connection = connection
        self._scheduler = scheduler
        self._tasks = tasks
        self._running: dict[object, asyncio.Task[None]] = {}
        self._pools: dict[type, ThreadPoolExecutor] = {
            Trace: ThreadPoolExecutor(TRACES_AT_ONCE),
            Solve: ThreadPoolExecutor(1),
        }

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
        loop = asyncio.get_running_loop()
        if pool := self._pools.get(type(job)):
            return await loop.run_in_executor(pool, answer, job, stop)

        def show(stats: Stats) -> None:
            news = Analysed(id=job.id, stats=stats, more=True)
            asyncio.run_coroutine_threadsafe(self._connection.send(news), loop)

        async with self._scheduler.claim(job.type, background=isinstance(job, Assess)) as claim:
            pause = partial(self._scheduler.pause, claim)
            return await asyncio.to_thread(answer, job, stop, pause, show)


def answer(
    job: Job | Advise,
    stop: threading.Event | None = None,
    pause: Callable[[], None] | None = None,
    show: Callable[[Stats], None] | None = None,
) -> Answer:
    """Blocks for a bounded time. After `stop`, the answer is worthless."""
    from playout_bots.lab import trace

    result: Answer
    try:
        match job:
            case Advise():
                result = Advised(move=best_move(_start(job), job.moves, stop, pause))
            case Assess():
                result = _assess(job, stop or threading.Event(), pause)
            case Analyse():
                turn = Turn(_start(job), job.moves, on_report=show, pause=pause, analysing=True)
                result = _analyse(job, replace(turn, stop=stop or turn.stop))
            case Trace():
                result = trace(job, stop=stop)
            case Solve():
                result = _solve(job)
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


def _assess(job: Assess, stop: threading.Event, pause: Callable[[], None] | None) -> Assessed:
    with closing(search_bot_class()(REVIEW_SPEC)) as bot:
        reviewer = Reviewer(bot, _start(job), stop, pause)
        return Assessed(moves=list(reviewer.review(job.moves, len(job.moves) - job.last)))


def _analyse(job: Analyse, turn: Turn) -> Analysed:
    settings = SearchSettings(memory=ANALYSIS_MEGABYTES, movetime=job.movetime)
    with closing(search_bot_class()("mcts", settings)) as bot:
        return Analysed(stats=bot.think(turn.start.after(*job.moves), turn))


def _start(job: Setup) -> Game:
    return find_game(job.game).setup(job.position, job.options, job.seats)


def _solve(job: Solve) -> Solved:
    position = _start(job).after(*job.moves)
    if (solver := hooks_of(type(position)).solver) is None:
        raise PlayoutError(f"There is no solver for {job.game}.", "unknown_game")
    solved: Solved = load_hook(solver)(position)
    return solved
