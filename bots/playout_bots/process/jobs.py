"""What a house bot works out for clients besides its moves: the lab's traces, and par times."""

import logging

from playout.errors import PlayoutError
from playout.games import find_game
from playout.games.escape import Escape
from playout.protocol.frames import Failed, Job, JobAnswer
from playout.protocol.lab import Trace
from playout.protocol.puzzles import Solve, Solved

log = logging.getLogger("playout.bot")


def answer(job: Job) -> JobAnswer | Failed:
    """Blocks for a bounded time."""
    from playout_bots.lab import trace

    result: JobAnswer | Failed
    try:
        result = trace(job) if isinstance(job, Trace) else _solve(job)
    except PlayoutError as error:
        result = Failed(code=error.code, message=str(error)[:500])
    except Exception:
        log.exception("A %s of %s failed", job.type, job.game)
        result = Failed(code="internal_error", message=f"The house bot failed at this {job.type}.")
    return result.model_copy(update={"id": job.id})


def _solve(job: Solve) -> Solved:
    from playout_bots.escape import solve

    position = find_game(job.game).setup(job.position, job.options, job.seats).after(*job.moves)
    if not isinstance(position, Escape):
        raise PlayoutError(f"There is no solver for {job.game}.", "unknown_game")
    return solve(position)
