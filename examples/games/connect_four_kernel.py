"""The rules of Connect Four once more, on bitboards, for the search to compile.

Cell (x, y) is bit 7x + y. The spare bit on top of each column keeps lines from wrapping round.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from connect_four import DISCS, HEIGHT, WIDTH, ConnectFour

from playout_bots.kernels import (
    ENDED,
    Array,
    Kernel,
    Trial,
    Tuning,
    inline,
    note_move,
    random_below,
)

STRIDE = HEIGHT + 1
COLUMN = (1 << HEIGHT) - 1
BOTTOM = sum(1 << STRIDE * x for x in range(WIDTH))
FULL = BOTTOM * COLUMN

STATE = np.dtype([("last", np.int64), ("taken", np.int64), ("seat", np.int64)])
"""The discs of the seat that has just moved, all discs, and the seat to move."""


class Board(NamedTuple):
    root: Any
    now: Any


@inline
def four_along(discs: int, step: int) -> int:
    pairs = discs & discs >> step
    return pairs & pairs >> 2 * step


@inline
def has_four(discs: int) -> bool:
    straight = four_along(discs, 1) | four_along(discs, STRIDE)
    return straight | four_along(discs, STRIDE - 1) | four_along(discs, STRIDE + 1) != 0


@inline
def landing(taken: int, column: int) -> int:
    """Adding a column's bottom bit carries up to its first free cell. A full column gives 0."""
    return (taken + BOTTOM) & COLUMN << STRIDE * column


def rewind(board: Board) -> None:
    board.now.last, board.now.taken = board.root.last, board.root.taken
    board.now.seat = board.root.seat


def legal(board: Board, moves: Array) -> int:
    if has_four(board.now.last):
        return 0
    count = 0
    for column in range(WIDTH):
        moves[count] = column
        count += landing(board.now.taken, column) != 0
    return count


def mover(board: Board) -> Any:
    return board.now.seat


def play(board: Board, move: int) -> None:
    now = board.now
    now.taken |= landing(now.taken, int(move))
    now.last ^= now.taken
    now.seat ^= 1


@inline
def score(board: Board, scores: Array) -> None:
    to_move = 0.0 if has_four(board.now.last) else 0.5
    scores[board.now.seat], scores[board.now.seat ^ 1] = to_move, 1 - to_move


def playout(board: Board, trial: Trial) -> int:
    """Uniform like the default, but with no list of moves: a full column is just drawn again."""
    last, taken, seat = board.now.last, board.now.taken, board.now.seat
    over = taken == FULL or has_four(last)
    while not over:
        column = random_below(trial, WIDTH)
        cell = landing(taken, column)
        if cell:
            note_move(trial, column)
            taken |= cell
            last ^= taken
            seat ^= 1
            over = taken == FULL or has_four(last)
    board.now.last, board.now.seat = last, seat
    score(board, trial.scores)
    return ENDED


class ConnectFourKernel(Kernel):
    Board = Board
    code = (rewind, legal, mover, play, score, playout)

    def load(self, position: ConnectFour) -> Any:
        discs = [sum(1 << STRIDE * x + y for x, y in position.cells(disc)) for disc in DISCS]
        seat = DISCS.index(position.turn())
        state = (discs[1 - seat], discs[0] | discs[1], seat)
        return Board(*np.array([state, state], STATE))

    def name(self, move: int) -> str:
        return str(move + 1)

    def tune(self, tuning: Tuning, position: ConnectFour) -> Tuning:
        return replace(tuning, moves_ahead=10)
