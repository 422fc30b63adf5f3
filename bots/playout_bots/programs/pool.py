"""The processes of one bot. Each plays one game at a time, and is kept for the next."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from playout_bots.programs.program import Program, ProgramError
from playout_bots.programs.transcript import Transcript

QUIT_SECONDS = 1.0


@dataclass
class ProgramPool:
    command: Sequence[str]
    folder: Path | None
    start_seconds: float
    """For the answer to `start`, which in a first game includes starting up."""
    environment: Mapping[str, str] = field(default_factory=dict)
    freezes: bool = False
    """Whether a process is held still whenever it is not asked anything."""
    transcript: Transcript | None = None
    """Without one, what it prints goes to standard error."""
    failure: ProgramError | None = field(default=None, init=False)
    """Once it has hung at a start, it forfeits without being waited for again."""
    _idle: list[Program] = field(default_factory=list, init=False)
    _all: list[Program] = field(default_factory=list, init=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False)

    def take(self) -> tuple[Program, bool]:
        """A process, and whether it is a new one."""
        with self._lock:
            if self.failure:
                raise self.failure
            if self._idle:
                return self._idle.pop(), False
            program = Program(self.command, self.folder, self.environment)
            self._all = [*(each for each in self._all if not each.closed), program]
            return program, True

    def give_back(self, program: Program) -> None:
        with self._lock:
            self._idle.append(program)

    def close(self) -> None:
        with self._lock:
            self.failure = self.failure or ProgramError("crash", "It is being stopped.")
        for program in self._all:
            program.close(QUIT_SECONDS if program in self._idle and not self.freezes else 0)
