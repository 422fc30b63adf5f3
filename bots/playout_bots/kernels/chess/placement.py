"""What a piece is worth on each square, in the opening and in the ending."""

import numpy as np

from playout_bots.kernels.chess import tunables
from playout_bots.kernels.chess.attacks import FILE_A
from playout_bots.kernels.chess.bits import Bitboard, Square, count, signed
from playout_bots.kernels.chess.board import Board
from playout_bots.kernels.chess.moves import KING, PAWN, ROOK
from playout_bots.kernels.native import inline

FULL_PHASE = 24
CASTLED_FILES = (0, 1, 2, 6, 7)


def _worth(piece: int, square: Square) -> int:
    file, rank = square % 8, square // 8
    from_side, from_end = min(file, 7 - file), min(rank, 7 - rank)
    score = tunables.MATERIAL[piece] + tunables.CENTRALITY[piece] * (from_side + from_end - 3)
    score += tunables.UNDEVELOPED[piece] * (rank == 0)
    if piece == PAWN:
        score += tunables.PAWN_ADVANCE * (rank - 1)
        score += tunables.CENTRE_PAWN * max(from_side - 1, 0) * min(rank - 1, 2)
    elif piece == ROOK:
        score += tunables.ROOK_CENTRE_FILE * from_side + tunables.ROOK_ON_SEVENTH * (rank == 6)
    elif piece == KING:
        score += tunables.KING_ADVANCE * rank + tunables.KING_ON_WING * (file in CASTLED_FILES)
    return score


def _passage(square: Square) -> Bitboard:
    file, rank = square % 8, square // 8
    files = sum(FILE_A << near for near in range(max(file - 1, 0), min(file + 2, 8)))
    return signed(files << 8 * (rank + 1))


PLACEMENT = np.array([[_worth(piece, square) for square in range(64)] for piece in range(6)])
PASSAGE = np.array([_passage(square) for square in range(64)])
"""The squares ahead on the same file and the two beside it."""


@inline
def phase_of(board: Board) -> int:
    """From `FULL_PHASE` down to 0 as pieces leave. A minor piece is 1, a rook 2, a queen 4."""
    queens = board.diagonals & board.straights
    minors = count(board.knights | board.diagonals)
    return min(minors + 2 * count(board.straights) + count(queens), FULL_PHASE)


@inline
def blend(score: int, phase: int) -> int:
    """A `tapered` score's worth at this phase."""
    opening = score + 0x8000 >> 16
    ending = score - (opening << 16)
    return int((opening * phase + ending * (FULL_PHASE - phase)) / FULL_PHASE)


@inline
def distance(one: Square, other: Square) -> int:
    """In king moves."""
    return max(abs((one & 7) - (other & 7)), abs((one >> 3) - (other >> 3)))
