"""A seat that a program plays. docs/reference/exec.md describes what the two say."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic
from typing import Any, get_args

from playout.errors import PlayoutError, printable, quoted
from playout.game import Game
from playout.protocol.requests import Fault
from playout_bots.players.bot import Bot, Turn
from playout_bots.players.reports import checked
from playout_bots.programs.pool import ProgramPool
from playout_bots.programs.program import Program, ProgramError
from playout_bots.programs.transcript import GameOutput

GRACE_SECONDS = 0.05
"""Past the time for a move, for the pipes and for a bot that watches the clock to notice."""


class ProgramBot(Bot):
    def __init__(self, pool: ProgramPool) -> None:
        self._pool = pool
        self._program: Program | None = None
        self._output = GameOutput()
        self._is_thinking = False

    def prepare(self, start: Game) -> None:
        pool = self._pool
        self._program, is_new = pool.take()
        self._program.on_print = self._output.add if pool.transcript else _show
        self._program.printed = 0
        if is_new:
            self._program.begin()
        question = {
            "type": "start",
            "game": start.id,
            "seats": list(start.players()),
            "position": str(start),
        }
        with self._asking() as ask:
            try:
                ask(question, "ready", pool.start_seconds, _raise_error)
            except TimeoutError:
                message = f"It was not ready within {pool.start_seconds:g} s."
                pool.failure = ProgramError("timeout", message)
                raise pool.failure from None

    def choose(self, position: Game, turn: Turn) -> str:
        opponents = " and ".join(each.name for each in turn.opponents) or "nobody"
        self._output.title = f"Round {turn.round}, as {position.turn()} against {opponents}"
        question = {
            "type": "turn",
            "seat": position.turn(),
            "position": str(position),
            "legal": list(position.legal()),
            "view": position.view(),
            "moves": list(turn.moves),
            "move_time": turn.move_time,
            "time_left": turn.time_left,
            "increment": turn.increment,
            "round": turn.round,
        }
        limit = turn.move_time and turn.move_time + GRACE_SECONDS
        with self._asking() as ask:
            try:
                move = ask(question, "move", limit, partial(_hear, turn, monotonic()))
            except TimeoutError:
                raise ProgramError(
                    "timeout", f"It made no move within {turn.move_time:g} s."
                ) from None
            try:
                return position.read_move(str(move))
            except PlayoutError:
                raise ProgramError("illegal move", f"{quoted(move)} is not legal.") from None

    def close(self) -> None:
        if (program := self._program) is None:
            return
        self._program = None
        if self._is_thinking:
            program.close()
        elif not program.closed:
            program.send({"type": "end"})
            self._pool.give_back(program)
        if self._pool.transcript:
            self._pool.transcript.keep(self._output)

    @contextlib.contextmanager
    def _asking(self) -> Iterator[Callable[..., Any]]:
        """Any fault ends the process, and the next game gets a new one."""
        if (program := self._program) is None:
            raise ProgramError("crash", "Its game is over.")
        self._is_thinking = True
        if self._pool.freezes:
            program.set_frozen(False)
        try:
            yield program.ask
        except ProgramError as error:
            if self._program:  # Or else the game ended first, and it was cut off.
                self._output.fault = f"{error.reason}: {error}"
            program.close()
            raise
        if self._pool.freezes:
            program.set_frozen(True)
        self._is_thinking = False


def _raise_error(line: dict[str, Any]) -> None:
    if "error" in line:
        reason = line.get("reason")
        known: Fault = reason if reason in get_args(Fault) else "crash"  # type: ignore[assignment]
        raise ProgramError(known, printable(str(line["error"])[:1000]))


def _hear(turn: Turn, began: float, line: dict[str, Any]) -> None:
    _raise_error(line)
    if "stats" in line:
        stats = checked(line["stats"])
        stats.elapsed_ms = stats.elapsed_ms or round(1000 * (monotonic() - began), 3)
        turn.report(stats)


def _show(text: str) -> None:
    sys.stderr.write("\n".join(map(printable, text.split("\n"))))
