"""A bot from a Python file, run as a program: `python -m playout_bots.programs.entrant`.

Its standard streams are kept for the harness. So what it prints goes to standard error, and
`input()` fails at once.
"""

import contextlib
import inspect
import json
import logging
import os
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from playout.errors import IllegalMoveError, PlayoutError
from playout.game import Game
from playout.games import load_game
from playout.loading import LoadError, load_module, locate
from playout.protocol.stats import Stats
from playout.spec import Spec
from playout.stdin import take_stdin
from playout_bots.players.bot import STOP_SHARE, Bot, Turn
from playout_bots.players.file_bot import FileBot
from playout_bots.programs.pool import ProgramPool

REPORT_GAP = 0.07
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8"}

Say = Callable[[Mapping[str, Any]], None]


class Orders(NamedTuple):
    """What the process is started with, as JSON."""

    kind: str
    keys: dict[str, str]
    game: str
    options: dict[str, Any]
    megabytes: int


def pool_for(orders: Orders, start_seconds: float) -> ProgramPool:
    command = [sys.executable, "-P", "-u", "-B", "-m", __spec__.name, json.dumps(orders)]
    return ProgramPool(command, None, start_seconds, ONE_THREAD, freezes=True)


class Entrant:
    _bot: Bot
    _start: Game

    def __init__(self, orders: Orders, say: Say) -> None:
        self._orders = orders
        self._say = say
        self._game = load_game(orders.game)
        self._spec = Spec(_with_class(orders.kind), orders.keys)

    def hear(self, line: dict[str, Any]) -> None:
        if line["type"] == "start":
            self._start = self._game.setup(line["position"], self._orders.options, line["seats"])
            self._known = self._start, list[str]()
            self._bot = FileBot(self._spec)
            self._bot.prepare(self._start)
            self._say({"ready": True})
        elif line["type"] == "turn":
            self._move(line)
        else:
            self._bot.close()

    def _move(self, line: dict[str, Any]) -> None:
        times = {name: line[name] for name in ("move_time", "time_left", "increment", "round")}
        turn = Turn(self._start, line["moves"], on_report=self._report, **times)
        self._reported = monotonic()
        alarm = threading.Timer(STOP_SHARE * (turn.move_time or 0), turn.stop.set)
        if turn.move_time:
            alarm.start()
        try:
            move = self._bot.choose(self._position(line["moves"]), turn)
        finally:
            alarm.cancel()
        self._say({"move": move} | ({"stats": turn.stats.model_dump()} if turn.stats else {}))

    def _position(self, moves: list[str]) -> Game:
        position, played = self._known
        if moves[: len(played)] != played:
            position, played = self._start, []
        self._known = position.after(*moves[len(played) :]), list(moves)
        return self._known[0]

    def _report(self, stats: Stats) -> None:
        if monotonic() - self._reported >= REPORT_GAP:
            self._reported = monotonic()
            self._say({"stats": stats.model_dump()})


def _with_class(reference: str) -> str:
    """If none is named, the last bot that the file itself defines."""
    path, name = locate(reference)
    module = load_module(reference)
    bots = [
        key
        for key, member in vars(module).items()
        if inspect.isclass(member) and issubclass(member, Bot)
        if member.__module__ == module.__name__
    ]
    whole = [key for key in bots if not inspect.isabstract(getattr(module, key))]
    if not (name or bots):
        raise LoadError(f"{path.name} defines no subclass of playout_bots.Bot.")
    return f"{path}:{name or (whole or bots)[-1]}"


def _limit_memory(megabytes: int) -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _complaint(error: PlayoutError, folder: Path) -> dict[str, str]:
    """Its message is public, and so leaves the folder out."""
    if error.__cause__:
        traceback.print_exception(error.__cause__)
    reason = "illegal move" if isinstance(error, IllegalMoveError) else "crash"
    if isinstance(error.__context__, MemoryError):
        reason = "out of memory"
    return {"error": str(error).replace(f"{folder}{os.sep}", ""), "reason": reason}


def main(orders: Orders) -> None:
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    questions = os.fdopen(take_stdin(), encoding="utf-8")
    logging.basicConfig(format="%(message)s")
    _limit_memory(orders.megabytes)

    def say(answer: Mapping[str, Any]) -> None:
        print(json.dumps(answer), file=answers, flush=True)

    try:
        entrant = Entrant(orders, say)
        for line in questions:
            entrant.hear(json.loads(line))
    except PlayoutError as error:
        say(_complaint(error, locate(orders.kind)[0].parent))


if __name__ == "__main__":
    main(Orders(*json.loads(sys.argv[1])))
