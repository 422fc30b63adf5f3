"""Sees to it that no program outlives this process, however it ends.

A process that is killed tidies nothing up, and a program that hangs ignores the end of its input.
So this file also runs as a small process of its own. It is told of each program through a pipe,
and kills those that are left when the pipe closes.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading

_lock = threading.Lock()
_reaper: subprocess.Popen[bytes] | None = None


def watch(program: int) -> None:
    """Takes the id of a process that leads its own group."""
    _tell(program)


def kill(program: int) -> None:
    """Ends a watched process now, with whatever it started."""
    _kill_group(program)
    _tell(-program)


def dismiss() -> None:
    """Returns when all programs have been killed."""
    global _reaper
    with _lock:
        if _reaper is not None:
            _reaper.communicate()
            _reaper = None


def _tell(number: int) -> None:
    global _reaper
    with _lock:
        if _reaper is None and number > 0:
            _reaper = subprocess.Popen(
                [sys.executable, "-I", "-S", __file__],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )
        if _reaper is not None and _reaper.stdin is not None:
            with contextlib.suppress(OSError):
                _reaper.stdin.write(b"%d\n" % number)


def _kill_group(leader: int) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def _keep_watch() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    programs: set[int] = set()
    for number in map(int, sys.stdin):
        if number > 0:
            programs.add(number)
        else:
            programs.discard(-number)
    for program in programs:
        _kill_group(program)


if __name__ == "__main__":
    _keep_watch()
