"""An outside engine's process, which is never trusted to answer, or to stop talking.

python-chess's driver is not used here: it buffers output without limit, and waits for ever for a
search that has no time limit.
"""

import contextlib
import queue
import re
import subprocess
import threading
from collections.abc import Iterator
from pathlib import Path
from time import monotonic
from typing import IO

from playout.errors import PlayoutError, quoted
from playout.spec import SpecError
from playout_bots.games.chess.uci.settings import EngineSettings
from playout_bots.programs import reaper

MAX_LINE_BYTES = 2**14
MAX_WAITING_LINES = 256
MAX_OPTIONS = 4096
QUIT_SECONDS = 1.5
"""For an engine to save what it has learned, and leave."""
OPTION = re.compile(r"option\s+name\s+(.+?)\s+type\s+(\w+)(.*)")


class EngineError(PlayoutError):
    code = "engine_failed"


_running: set["Engine"] = set()


def close_all_engines() -> None:
    _close(list(_running))
    reaper.dismiss()


def _close(engines: list["Engine"]) -> None:
    """Sends `quit`, and after a moment kills whatever is left."""
    deadline = monotonic() + QUIT_SECONDS
    for engine in engines:
        engine.ask_to_quit()
    for engine in engines:
        engine.kill_at(deadline)


class Engine:
    def __init__(self, settings: EngineSettings) -> None:
        """Starts the engine and sets its options."""
        self.name = Path(settings.command[0]).name
        self._lines: queue.Queue[str | None] = queue.Queue(MAX_WAITING_LINES)
        self._orders: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._complaint = ""
        self.closed = False
        pipe = subprocess.PIPE
        try:
            self._process = process = subprocess.Popen(
                settings.command,
                cwd=settings.dir,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,
            )
        except OSError as error:
            raise EngineError(f"Cannot start {self.name}: {error.strerror}.") from None
        reaper.watch(process.pid)
        _running.add(self)
        pumps = {self._write: process.stdin, self._read: process.stdout, self._note: process.stderr}
        for pump, stream in pumps.items():
            threading.Thread(target=pump, args=(stream,), daemon=True).start()
        with self.closed_on_failure():
            self._configure(settings)

    def send(self, line: str) -> None:
        self._orders.put(line)

    def receive(self, seconds: float) -> str:
        """The next line, or an empty one if none comes in time."""
        try:
            line = self._lines.get(timeout=seconds)
        except queue.Empty:
            line = None if self.closed or self._process.poll() is not None else ""
            if line is None:  # Its last words may still be on their way.
                with contextlib.suppress(queue.Empty):
                    line = self._lines.get(timeout=0.5)
        if line is None:
            raise self._death()
        return line

    def ask(self, question: str, answer: str, seconds: float) -> Iterator[str]:
        """The lines that come before the answer."""
        self.send(question)
        deadline = monotonic() + seconds
        while (line := self.receive(0.1)) != answer:
            if monotonic() > deadline:
                raise EngineError(f"{self.name} did not answer {question} within {seconds:g} s.")
            yield line

    def synchronise(self, seconds: float) -> None:
        """Waits until the engine is ready, and drops whatever it had still to say."""
        for _ in self.ask("isready", "readyok", seconds):
            pass

    @contextlib.contextmanager
    def closed_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if not self.closed:
            _close([self])

    def ask_to_quit(self) -> None:
        self.closed = True
        self._orders.put("quit")
        self._orders.put(None)

    def kill_at(self, deadline: float) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(deadline - monotonic())
        reaper.kill(self._process.pid)  # With any children, even if it has left.
        self._process.wait()
        _running.discard(self)

    def _configure(self, settings: EngineSettings) -> None:
        offered: dict[str, re.Match[str]] = {}
        for line in self.ask("uci", "uciok", settings.timeout / 1000):
            if (option := OPTION.match(line)) and len(offered) < MAX_OPTIONS:
                offered[option[1].casefold()] = option
        for name, value in settings.options:
            if name.casefold() not in offered:
                known = ", ".join(option[1] for option in offered.values())[:600] or "none"
                raise SpecError(f"{self.name} has no option {quoted(name)}; it has {known}.")
            self.send(_set_option(*offered[name.casefold()].groups(), value=value))
        self.synchronise(settings.timeout / 1000)

    def _death(self) -> EngineError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        status = self._process.returncode
        fate = "closed its output" if status is None else f"died with status {status}"
        last_words = f", saying {quoted(self._complaint, 200)}" if self._complaint else ""
        return EngineError(f"{self.name} {fate}{last_words}.")

    def _write(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(OSError), stream:
            for line in iter(self._orders.get, None):
                stream.write(f"{line}\n".encode())
                stream.flush()

    def _read(self, stream: IO[bytes]) -> None:
        for line in _lines_of(stream):
            self._hand_over(line)
        self._hand_over(None)

    def _hand_over(self, line: str | None) -> None:
        """An engine that floods is made to wait, so it fills no memory."""
        while not self.closed:
            with contextlib.suppress(queue.Full):
                return self._lines.put(line, timeout=0.5)
        return None

    def _note(self, stream: IO[bytes]) -> None:
        for line in _lines_of(stream):
            self._complaint = line or self._complaint


def _lines_of(stream: IO[bytes]) -> Iterator[str]:
    with stream:
        while line := stream.readline(MAX_LINE_BYTES):
            yield line.decode("utf-8-sig", errors="replace").strip()


def _set_option(name: str, kind: str, details: str, *, value: str) -> str:
    """Engines ignore a bad value in silence, so it is checked against what they declared."""
    if kind == "button":
        return f"setoption name {name}"
    if kind == "spin":
        bounds = dict(re.findall(r"\b(min|max)\s+(-?\d{1,20})", details))
        low, high = int(bounds.get("min", -(2**63))), int(bounds.get("max", 2**63))
        if not (re.fullmatch(r"-?[0-9]{1,20}", value) and low <= int(value) <= high):
            raise SpecError(f"{name} is a whole number from {low} to {high}, not {quoted(value)}.")
    elif kind in ("check", "combo"):
        choices = ["true", "false"] if kind == "check" else re.split(r"\s+var\s+", details)[1:]
        spellings = {choice.casefold(): choice for choice in choices}
        if value.casefold() not in spellings:
            raise SpecError(f"{name} is one of {', '.join(choices)}, not {quoted(value)}.")
        value = spellings[value.casefold()]
    return f"setoption name {name} value {value}"
