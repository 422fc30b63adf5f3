"""Processes that compile for a house bot.

Numba does one thing at a time and holds the GIL, so a house bot that compiled by itself could not
play meanwhile.
"""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import NamedTuple

from playout.games import file_references, find_game, load_game
from playout.spec import SEARCHING_KINDS, Spec
from playout.stdin import take_stdin
from playout_bots.players.kinds import make_bot


class Target(NamedTuple):
    game: str
    kind: str


def targets_in(games: Sequence[str]) -> list[Target]:
    """The likeliest to be wanted first."""
    return [Target(game, kind) for kind in SEARCHING_KINDS for game in games]


def prepare(spec: Spec, game: str) -> None:
    with contextlib.closing(make_bot(spec)) as bot:
        bot.prepare(find_game(game).setup())


def command_for(targets: Sequence[Target]) -> list[str]:
    """It writes a line after each target, and ends when its standard input is closed."""
    words = (f"{kind}={file_references().get(game, game)}" for game, kind in targets)
    return [sys.executable, "-P", "-m", __name__, *words]


class Compilers:
    """One for each target that a match has asked for, so that it waits for no other."""

    def __init__(self) -> None:
        self._processes: dict[Target, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()

    def begin(self, target: Target) -> None:
        with self._lock:
            if target not in self._processes:
                process = self._processes[target] = subprocess.Popen(
                    command_for([target]), stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
                )
                threading.Thread(target=_see_out, args=(process,), daemon=True).start()

    def is_at_work(self, target: Target) -> bool:
        return target in self._processes and self._processes[target].returncode is None

    def wait_for(self, target: Target) -> None:
        if target in self._processes:
            self._processes[target].wait()


def _see_out(process: subprocess.Popen[bytes]) -> None:
    with process:  # Leaving closes its standard input.
        process.wait()


def _compile_for_parent(words: Sequence[str]) -> None:
    def follow_parent() -> None:
        os.read(lifeline, 1)
        os._exit(0)

    lifeline = take_stdin()
    threading.Thread(target=follow_parent, daemon=True).start()
    parent = os.dup(1)
    os.dup2(2, 1)  # Whatever a user's game prints must not count as a line.
    for word in words:
        kind, _, reference = word.partition("=")
        with contextlib.suppress(Exception):
            prepare(Spec(kind, {}), load_game(reference).id)
        os.write(parent, b"\n")


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        _compile_for_parent(sys.argv[1:])
