"""What the tables say of a position."""

from functools import cache
from typing import Any, TypeAlias

from playout_bots.games.chess.kernel.board import MIRROR, Board, after, piece_on
from playout_bots.games.chess.kernel.generation import list_moves
from playout_bots.games.chess.kernel.moves import MAX_MOVES
from playout_bots.games.chess.tables.layout import (
    DEFENDING,
    IMAGE,
    MOST_MEN,
    NOBODY,
    TABLES,
    locate,
)
from playout_bots.games.chess.tables.retrograde import solve
from playout_bots.jit.bits import count, lowest, without_lowest
from playout_bots.jit.kept import kept_record
from playout_bots.jit.native import inline
from playout_bots.jit.stack import routine, stack_space

Tables: TypeAlias = Any
"""A record of `TABLES`."""
DRAWN = -1


@cache
def solved_tables() -> Tables:
    return kept_record(TABLES, solve, "the endings of up to four men")


@inline
def is_in_tables(board: Board) -> bool:
    return count(board.ours | board.theirs) <= MOST_MEN and not board.castling


@routine
def _plies_until_mated(tables: Tables, board: Board) -> int:
    """Or `DRAWN`, if the mover is not lost. To take en passant would leave them a bare king."""
    men, first, second = (board.ours | board.theirs) & ~board.kings, NOBODY, NOBODY
    if board.passing or not men & board.theirs:
        return DRAWN
    while men:
        square = lowest(men)
        kind = piece_on(board, square) + DEFENDING * (board.ours >> square & 1)
        first, second, men = kind * 64 + (square ^ MIRROR), first, without_lowest(men)
    index, symmetry = locate(lowest(board.kings & board.theirs) ^ MIRROR, first, second)
    king = IMAGE[symmetry, lowest(board.kings & board.ours) ^ MIRROR]
    return max(2 * (int(tables.depths[tables.rows[index], king]) - 1), DRAWN)


@routine
def plies_to_mate(tables: Tables, board: Board) -> int:
    """Odd if the mover wins, even if it loses, or `DRAWN`. The fifty-move rule is left aside."""
    plies = _plies_until_mated(tables, board)
    if plies == DRAWN:
        moves = stack_space(0, MAX_MOVES)
        for index in range(list_moves(board, moves)):
            reply = _plies_until_mated(tables, after(board, moves[index]))
            if reply != DRAWN and (plies == DRAWN or reply < plies):
                plies = reply + 1
    return plies
