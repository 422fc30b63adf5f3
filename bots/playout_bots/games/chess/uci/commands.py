"""What a GUI's `position` and `go` lines mean."""

import contextlib
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from playout.errors import PlayoutError
from playout.games.chess import Chess
from playout.games.chess.reading import without_stale_rights
from playout.games.chess.rules import QUIET_LIMIT
from playout.protocol.parts import Occupant
from playout_bots.players.bot import Turn

NUMBERS = ("wtime", "btime", "winc", "binc", "movestogo", "movetime", "nodes", "depth", "mate")
KEYWORDS = (*NUMBERS, "infinite", "ponder", "searchmoves")
INTEGER = re.compile(r"([-+]?[0-9]{1,18})(\.[0-9]*)?")


class Line(NamedTuple):
    """A game so far, with its moves as the GUI wrote them."""

    start: Chess
    moves: tuple[str, ...]
    position: Chess

    @classmethod
    def at(cls, start: Chess) -> Self:
        return cls(start, (), start)

    def read(self, words: list[str]) -> Self:
        """The line that `position` names. What it shares with this one is not played again."""
        split = words.index("moves") if "moves" in words else len(words)
        match words[:split]:
            case ["startpos"]:
                start = Chess.setup()
            case ["fen", *fen]:
                start = Chess.setup(without_stale_rights(" ".join(fen).strip('";')))
            case _:
                raise PlayoutError("A position is startpos or fen FEN, and then perhaps moves.")
        texts = tuple(words[split + 1 :])
        goes_on = str(start) == str(self.start) and texts[: len(self.moves)] == self.moves
        start, moves, position = self if goes_on else self.at(start)
        for text in texts[len(moves) :]:
            # Not `after`: a GUI may play on past a draw that nobody has claimed.
            move = position.read_move(text)
            moves, position = (*moves, move), position.play(move)
        return type(self)(start, moves, position)

    def playable(self) -> Chess:
        """The position without any history that has drawn it, since the GUI plays on."""
        if self.position.outcome() is None:
            return self.position
        board = self.position.board.copy()
        board.halfmove_clock %= QUIET_LIMIT
        return Chess(board)


@dataclass
class Go:
    line: Line
    lines: int
    """How many variations to show."""
    overhead: int
    """Milliseconds that each move loses on its way."""
    limits: dict[str, int] = field(default_factory=dict)
    only: list[str] = field(default_factory=list)
    infinite: bool = False
    ponder: bool = False
    ignored: list[str] = field(default_factory=list)
    began: float = field(default_factory=time.perf_counter)
    stop: threading.Event = field(default_factory=threading.Event)
    release: threading.Event = field(default_factory=threading.Event)
    """Ends the endless part of `infinite` or `ponder`."""
    answered: bool = False
    is_analysis: bool = False
    opponents: Sequence[Occupant] = ()

    @classmethod
    def read(cls, words: list[str], line: Line, lines: int, overhead: int) -> Self:
        go = cls(line, lines, overhead, infinite="infinite" in words, ponder="ponder" in words)
        keyword = ""
        for word in words:
            if word in KEYWORDS:
                keyword = word
            elif keyword in NUMBERS and (number := INTEGER.fullmatch(word)):
                go.limits[keyword], keyword = max(0, int(number[1])), ""
            elif keyword == "searchmoves" and (move := _legal(line.position, word)):
                go.only.append(move)
            else:
                go.ignored.append(word)
        return go

    @property
    def endless(self) -> bool:
        return self.infinite or self.ponder

    def clock(self) -> tuple[float | None, float]:
        """The seconds left, if there is a clock, and the increment."""
        side = self.line.position.turn()[0]
        left = self.limits.get(f"{side}time")
        increment = self.limits.get(f"{side}inc", 0)
        if left is None:
            return None, 0
        spent = time.perf_counter() - self.began + self.overhead / 1000
        return max(0, left / 1000 - spent), max(0, increment - self.overhead) / 1000

    def turn(self) -> Turn:
        """As a bot gets it."""
        analysing = self.is_analysis or self.infinite or "mate" in self.limits
        turn = Turn(self.line.start, self.line.moves, *self.clock(), stop=self.stop)
        return replace(turn, analysing=analysing, opponents=self.opponents)

    def hit(self) -> None:
        """The opponent has played the move that was pondered on, so the clock runs from now."""
        if self.ponder and not self.infinite and not self.release.is_set():
            self.began = time.perf_counter()
            self.release.set()

    def halt(self) -> None:
        self.stop.set()
        self.release.set()


def _legal(position: Chess, text: str) -> str | None:
    with contextlib.suppress(PlayoutError):
        return position.read_move(text)
    return None
