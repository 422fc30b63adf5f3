"""Someone else's process, which is never trusted to answer, or to stop talking."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from time import monotonic
from typing import IO, Any

from playout.errors import PlayoutError, quoted
from playout.protocol.requests import Fault
from playout_bots.programs import reaper

MAX_LINE_BYTES = 2**18
MAX_WAITING_LINES = 16
MAX_PRINTED_BYTES = 2**20
"""In one game. More is a flood."""
ANSWER_FIELDS = {"ready", "move", "stats", "error"}
POLL_SECONDS = 0.02
MOST_CREDIT = 0.4
"""Seconds, of the time in which a program was kept from running."""


class ProgramError(PlayoutError):
    """It costs the game. The message may be shown to anyone."""

    code = "bot_failed"

    def __init__(self, reason: Fault, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class Program:
    def __init__(
        self, command: Sequence[str], folder: Path | None, environment: Mapping[str, str]
    ) -> None:
        self.on_print: Callable[[str], None] = lambda text: None
        """Gets all that it writes besides its answers, from other threads."""
        self.printed = 0
        self.closed = False
        self._last_words = ""
        self._answers: queue.Queue[dict[str, Any] | None] = queue.Queue(MAX_WAITING_LINES)
        self._orders: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                command,
                cwd=folder,
                env=os.environ | dict(environment),
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,
            )
        except OSError as error:
            message = f"Cannot start {Path(command[0]).name}: {error.strerror}."
            raise ProgramError("crash", message) from None
        reaper.watch(self._process.pid)
        self._listener = threading.Thread(target=self._listen, daemon=True)

    def begin(self) -> None:
        """Call it once `on_print` is set."""
        self._listener.start()
        for pump in (self._write, self._read):
            threading.Thread(target=pump, daemon=True).start()

    def send(self, message: Mapping[str, Any]) -> None:
        self._orders.put(json.dumps(message).encode() + b"\n")

    def ask(
        self,
        question: Mapping[str, Any],
        wanted: str,
        seconds: float | None,
        on_line: Callable[[dict[str, Any]], None] = lambda line: None,
    ) -> Any:
        """The field `wanted` of the first line that has it. Raises a `TimeoutError` if late."""
        began, waited = monotonic(), self._seconds_kept_waiting()
        self.send(question)
        while True:
            line = self._receive()
            late = 0 if seconds is None else monotonic() - began - seconds
            if late > 0 and late > min(self._seconds_kept_waiting() - waited, MOST_CREDIT):
                raise TimeoutError
            on_line(line)
            if wanted in line:
                return line[wanted]

    def set_frozen(self, frozen: bool) -> None:
        """While it is frozen, it takes no processor time from its opponent."""
        if sys.platform != "win32" and not self.closed:
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGSTOP if frozen else signal.SIGCONT)

    def close(self, patience: float = 0) -> None:
        """Closes its input, and after so many seconds ends it with all that it has started."""
        if self.closed:
            return
        self.closed = True
        self._orders.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        reaper.kill(self._process.pid)
        self._process.wait()
        self._listener.join(POLL_SECONDS * 10)

    def _receive(self) -> dict[str, Any]:
        """Empty if nothing comes for a moment."""
        line: dict[str, Any] | None = {}
        try:
            line = self._answers.get(timeout=POLL_SECONDS)
        except queue.Empty:
            # A child of its own may hold its output open.
            line = None if self.closed or self._process.poll() is not None else {}
        if self.printed > MAX_PRINTED_BYTES:
            raise ProgramError("flood", f"It printed over {MAX_PRINTED_BYTES:,} bytes in one game.")
        if line is None:
            self.close(patience=POLL_SECONDS * 5)
            last_words = f", saying {quoted(self._last_words, 120)}" if self._last_words else ""
            raise ProgramError(
                "crash", f"It ended with status {self._process.returncode}{last_words}."
            )
        return line

    def _seconds_kept_waiting(self) -> float:
        """For a processor, on a busy machine. Only Linux tells."""
        with contextlib.suppress(OSError, IndexError):
            return int(Path(f"/proc/{self._process.pid}/schedstat").read_text().split()[1]) / 1e9
        return 0

    def _write(self) -> None:
        stream = _open(self._process.stdin)
        with contextlib.suppress(OSError), stream:
            for line in iter(self._orders.get, None):
                stream.write(line)
                stream.flush()

    def _read(self) -> None:
        with _open(self._process.stdout) as stream:
            while self.printed <= MAX_PRINTED_BYTES and (line := stream.readline(MAX_LINE_BYTES)):
                if answer := _answer_in(line):
                    self._hand_over(answer)
                else:
                    self._print(line)
        self._hand_over(None)

    def _hand_over(self, answer: dict[str, Any] | None) -> None:
        """A program that streams faster than it is read is made to wait."""
        while not self.closed:
            with contextlib.suppress(queue.Full):
                return self._answers.put(answer, timeout=0.5)
        return None

    def _listen(self) -> None:
        with _open(self._process.stderr) as stream:
            while self.printed <= MAX_PRINTED_BYTES and (data := os.read(stream.fileno(), 2**16)):
                self._print(data)

    def _print(self, data: bytes) -> None:
        text = data.decode(errors="replace")
        self.printed += len(data)
        self._last_words = text.strip().rpartition("\n")[2] or self._last_words
        self.on_print(text)


def _open(stream: IO[bytes] | None) -> IO[bytes]:
    assert stream is not None
    return stream


def _answer_in(line: bytes) -> dict[str, Any] | None:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(line), dict) and fields.keys() & ANSWER_FIELDS:
            return fields
    return None
