"""A bot in a process of its own, restarted if it dies, and stopped with its parent."""

import asyncio
import contextlib
import json
import logging
import os
import signal
import sys
from collections import deque
from collections.abc import Sequence
from time import monotonic
from typing import Self

from playout.errors import PlayoutError
from playout.spec import FILE_KIND
from playout_clients.local.lifetime import own_command

log = logging.getLogger("playout.bot")

FIRST_PAUSE, LONGEST_PAUSE = 0.1, 30.0
STOP_SECONDS = 3
HELD_LINES = 200
KILLED = getattr(signal, "SIGKILL", signal.SIGTERM)

OWN_FLAGS = {
    "PLAYOUT_GAME",
    "PLAYOUT_THREADS",
    "PLAYOUT_MEMORY",
    "PLAYOUT_SEATS",
    "PLAYOUT_SECRET_FILE",
}
"""Twins of flags of `playout bot`. They were set for another command than this parent's child."""

CRASHING = "_PLAYOUT_CRASHING"
"""Set for a user's bot that has just ended its own process twice, and would do so for ever."""


class BotProcess:
    def __init__(self, arguments: Sequence[object], key: str | None) -> None:
        """The `arguments` are those of `playout bot`. A user's own spec comes last, after `--`."""
        self._from_file = "--" in arguments and bool(FILE_KIND.fullmatch(str(arguments[-1])))
        self._held: deque[str] = deque(maxlen=HELD_LINES)
        self._command = own_command("bot", "--supervised", *arguments)
        self._environment = {k: v for k, v in os.environ.items() if k not in OWN_FLAGS}
        self._environment |= {"PLAYOUT_KEY": key} if key else {}
        self._name: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    async def __aenter__(self) -> Self:
        self._supervisor = asyncio.create_task(self._supervise())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._supervisor.cancel()
        await asyncio.wait([self._supervisor])
        sys.stderr.writelines(self._held)

    async def ready(self) -> str:
        """The bot's name on the server, once it has connected and compiled."""
        return await asyncio.shield(self._name)

    async def _supervise(self) -> None:
        pause, crashes = FIRST_PAUSE, 0
        while True:
            began = monotonic()
            status = await self._run_once(crashing=crashes >= 2)
            if self._name.done() and self._name.exception():
                return
            if not self._name.done() and status >= 0:
                self._name.set_exception(PlayoutError(f"A bot stopped with status {status}."))
                return
            if monotonic() - began > LONGEST_PAUSE:
                pause, crashes = FIRST_PAUSE, 0
            crashes += self._from_file and -status not in (signal.SIGTERM, KILLED)
            log.warning("A bot process stopped with status %d; starting it again.", status)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    async def _run_once(self, *, crashing: bool) -> int:
        relayed = self._from_file and sys.stderr.isatty()
        process = await asyncio.create_subprocess_exec(
            *self._command,
            env=self._environment | ({CRASHING: "1"} if crashing else {}),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE if relayed else None,
            start_new_session=True,  # Ctrl-C goes to the parent, which stops things in order.
        )
        assert process.stdout is not None
        relay = asyncio.create_task(self._relay(process.stderr))
        try:
            async for line in process.stdout:
                self._hear(json.loads(line))
            return await process.wait()
        finally:
            await _stop(process)
            await asyncio.wait([relay], timeout=1)
            relay.cancel()

    async def _relay(self, stream: asyncio.StreamReader | None) -> None:
        """What a user's bot prints goes above a progress bar, and after a full-screen app."""
        while stream and (data := await stream.read(2**16)):
            text = data.decode(errors="replace")
            if type(sys.stderr).__module__.startswith("textual"):
                self._held.extend(text.splitlines(keepends=True))
            else:
                sys.stderr.write("".join(self._held) + text)
                self._held.clear()

    def _hear(self, news: dict[str, str]) -> None:
        if self._name.done():
            if "error" in news:
                log.error("%s", news["error"])
        elif "error" in news:
            self._name.set_exception(PlayoutError(news["error"]))
        else:
            self._name.set_result(news["name"])


async def _stop(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        process.terminate()
        try:
            await asyncio.wait_for(process.wait(), STOP_SECONDS)
        except TimeoutError:
            process.kill()
            await process.wait()
