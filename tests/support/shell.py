"""Command lines, typed into a terminal of 80 by 24."""

import contextlib
import os
import re
import select
import signal
import subprocess
import termios
import time

from support.commands import PATIENCE

ESCAPES = re.compile(r"\x1b\[[0-9;?<>=$]*[a-zA-Z]")


class Job:
    """A command line under way. Leaving its context stops it, as a user would have to."""

    def __init__(self, line, folder, environment):
        self._terminal, inside = os.openpty()
        termios.tcsetwinsize(inside, (24, 80))
        self._printed = b""
        self._process = subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", line],
            cwd=folder,
            env=environment,
            stdin=inside,
            stdout=inside,
            stderr=inside,
            start_new_session=True,
        )
        os.close(inside)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self._signal(signal.SIGTERM)
            self.wait()
        finally:
            self._signal(signal.SIGKILL)
            os.close(self._terminal)

    @property
    def text(self):
        return ESCAPES.sub("", self._printed.decode(errors="replace"))

    def wait(self, cue=None):
        """Its exit status, or None if it shows the cue first."""
        deadline = time.monotonic() + PATIENCE
        while not (cue and re.search(cue, self.text)):
            assert time.monotonic() < deadline, f"It neither ends nor gets ready:\n{self.text}"
            has_ended = self._process.poll() is not None
            if not self._read() and has_ended:
                return self._process.returncode
        return None

    def _read(self):
        try:
            if select.select([self._terminal], [], [], 0.05)[0]:
                self._printed += (data := os.read(self._terminal, 2**16))
                return bool(data)
        except OSError:  # Nothing has the other end open any more.
            time.sleep(0.01)
        return False

    def _signal(self, number):
        if self._process.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._process.pid, number)
