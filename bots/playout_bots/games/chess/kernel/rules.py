"""Chess behind the kernel interface: what `classic` and `mcts` have in common."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from playout.games.chess import Chess, Placement
from playout.games.chess.hooks import ChessKeys
from playout.games.chess.rules import QUIET_LIMIT
from playout.protocol.stats import Stats
from playout.spec import SearchSettings
from playout_bots.games.chess.kernel.board import Board, after, in_check
from playout_bots.games.chess.kernel.draws import is_drawn, key_of
from playout_bots.games.chess.kernel.generation import count_moves, list_moves
from playout_bots.games.chess.kernel.moves import BY_BLACK, Move
from playout_bots.games.chess.kernel.translation import board_before, board_of, uci
from playout_bots.games.chess.references import References
from playout_bots.jit.native import Array, inline
from playout_bots.kernels.kernel import Kernel

WORDS = len(Board._fields)
STATE = np.dtype(
    [
        ("board", np.int64, WORDS),
        ("seat", np.int64),
        ("depth", np.int64),
        ("keys", np.int64, QUIET_LIMIT + 1),
    ]
)
LOSS, DRAW = 0.0, 0.5


class Line(NamedTuple):
    """One thread's line of play: two `STATE` records.

    Each kind of bot has a class of its own with these, and so compiles only the code that it uses.
    """

    root: Any
    now: Any


@inline
def board_in(state: Any) -> Board:
    word = state.board
    return Board(
        word[0], word[1], word[2], word[3], word[4], word[5], word[6], word[7], word[8], word[9]
    )


@inline
def put_board(words: Array, board: Board) -> None:
    for index in range(WORDS):
        words[index] = board[index]


@inline
def write_scores(scores: Array, seat: int, share: float) -> None:
    scores[seat], scores[seat ^ 1] = share, 1 - share


def rewind(line: Line) -> None:
    put_board(line.now.board, board_in(line.root))
    for quiet in range(board_in(line.root).quiet + 1):
        line.now.keys[quiet] = line.root.keys[quiet]
    line.now.seat, line.now.depth = line.root.seat, line.root.depth


@inline
def legal(line: Any, moves: Array) -> int:
    board = board_in(line.now)
    if is_drawn(board, line.now.keys):
        return 0
    count = list_moves(board, moves)
    for index in range(count):
        moves[index] |= BY_BLACK * line.now.seat
    return count


def mover(line: Line) -> int:
    return int(line.now.seat)


def play(line: Line, move: Move) -> None:
    board = after(board_in(line.now), int(np.int64(move)))
    put_board(line.now.board, board)
    line.now.keys[board.quiet] = key_of(board)
    line.now.seat ^= 1
    line.now.depth += 1


def score(line: Line, scores: Array) -> None:
    board = board_in(line.now)
    mated = in_check(board) and count_moves(board) == 0
    write_scores(scores, line.now.seat, LOSS if mated else DRAW)


RULES = (rewind, legal, mover, play, score)


@lru_cache(maxsize=4096)
def _key(placement: Placement) -> int:
    return key_of(board_before(placement))


def states_at(position: Chess, depth: int = 0) -> Any:
    """A root record and a working copy, with the keys of the positions that could come again."""
    quiet = min(position.board.halfmove_clock, QUIET_LIMIT)
    known = [*position.earlier, position.placement][-quiet - 1 :]
    keys = np.zeros(QUIET_LIMIT + 1, np.int64)
    keys[quiet + 1 - len(known) : quiet + 1] = [_key(placement) for placement in known]
    board = board_of(position.board)._replace(quiet=quiet)
    return np.array([(board, position.seats.index(position.turn()), depth, keys)] * 2, STATE)


class ChessKernel(Kernel):
    def __init__(self, kind: str, settings: SearchSettings) -> None:
        super().__init__(kind, settings)
        self._references = References(settings.read_keys(ChessKeys))

    def load(self, position: Chess) -> Any:
        return self.Board(*states_at(position))

    def name(self, move: Move) -> str:
        return uci(int(move))

    def shortlist(self, position: Chess, dice: Random | None) -> list[str]:
        return self._references.shortlist(position, dice)

    def annotate(self, stats: Stats, position: Chess, boards: Sequence[Any]) -> None:
        self._references.annotate(stats, position)
