"""Work that no request waits for."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from playout.errors import PlayoutError

log = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._note_end)
        if self._stopped:
            task.cancel()
        return task

    async def stop(self) -> None:
        self._stopped = True
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _note_end(self, task: asyncio.Task[object]) -> None:
        """A store that fails says so itself."""
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, PlayoutError):
            log.error("Failed in the background", exc_info=error)
