"""Random endings for training games to start from, since few games last long enough for one."""

import numpy as np

from playout_bots.games.chess.kernel.board import Board, in_check, turned
from playout_bots.games.chess.kernel.exchange import VALUE
from playout_bots.games.chess.kernel.moves import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from playout_bots.jit.native import inline, jit
from playout_bots.kernels.trial import Trial, random_below

MEN = np.array([PAWN] * 9 + [KNIGHT, BISHOP, ROOK] * 2 + [BISHOP, ROOK, QUEEN])
"""Each man is drawn from these."""
FEWEST_MEN, MOST_MEN = 5, 13
LARGEST_LEAD = 550


@inline
def _with(board: Board, trial: Trial, piece: int, is_ours: int) -> Board:
    """One more man, on a free square."""
    place = 0
    while not place & ~(board.ours | board.theirs):
        place = 1 << (8 + random_below(trial, 48) if piece == PAWN else random_below(trial, 64))
    return Board(
        board.ours | place * is_ours,
        board.theirs | place * (1 - is_ours),
        board.pawns | place * (piece == PAWN),
        board.knights | place * (piece == KNIGHT),
        board.diagonals | place * (piece in (BISHOP, QUEEN)),
        board.straights | place * (piece in (ROOK, QUEEN)),
        board.kings | place * (piece == KING),
        0,
        0,
        0,
    )


@jit
def random_ending(trial: Trial) -> Board:
    """A legal position in which neither side is in check, or far ahead."""
    while True:
        board, lead = Board(0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 0
        for man in range(FEWEST_MEN + random_below(trial, MOST_MEN - FEWEST_MEN + 1)):
            piece = KING if man < 2 else int(MEN[random_below(trial, len(MEN))])
            is_ours = man if man < 2 else random_below(trial, 2)
            board = _with(board, trial, piece, is_ours)
            lead += int(VALUE[piece]) * (2 * is_ours - 1)
        if abs(lead) <= LARGEST_LEAD and not in_check(board) and not in_check(turned(board)):
            return board
