"""A quiet position's score for the side to move, in hundredths of a pawn."""

import numpy as np

from playout_bots.kernels.chess import tunables
from playout_bots.kernels.chess.attacks import (
    FILE_A,
    KING_ATTACKS,
    their_pawn_attacks,
)
from playout_bots.kernels.chess.bits import count, lowest, without_lowest
from playout_bots.kernels.chess.board import Board, attacks_from, piece_on, turned
from playout_bots.kernels.chess.endings import adjusted_lead, is_mop_up, mop_up
from playout_bots.kernels.chess.moves import KING, PAWN, ROOK
from playout_bots.kernels.chess.placement import PASSAGE, PLACEMENT, blend, distance, phase_of
from playout_bots.kernels.chess.stack import routine
from playout_bots.kernels.native import inline

MOBILITY = np.array(tunables.MOBILITY)
USUAL_MOBILITY = np.array(tunables.USUAL_MOBILITY)
PASSED_PAWN = np.array(tunables.PASSED_PAWN)
PASSER_ESCORT = np.array(tunables.PASSER_ESCORT)


@inline
def _pawns(board: Board) -> int:
    king, their_king = lowest(board.kings & board.ours), lowest(board.kings & board.theirs)
    pawns = remaining = board.pawns & board.ours
    score = 0
    while remaining:
        square = lowest(remaining)
        file = FILE_A << (square & 7)
        score += PLACEMENT[PAWN, square]
        if not PASSAGE[square & 7] & ~file & pawns:
            score += tunables.ISOLATED_PAWN
        if PASSAGE[square] & file & pawns:
            score += tunables.DOUBLED_PAWN
        elif not PASSAGE[square] & board.pawns & board.theirs:
            lead = distance(their_king, square + 8) - distance(king, square + 8)
            score += PASSED_PAWN[square >> 3] + PASSER_ESCORT[square >> 3] * lead
        remaining = without_lowest(remaining)
    return score


@inline
def _pieces(board: Board) -> int:
    safe = ~board.ours & ~their_pawn_attacks(board.pawns & board.theirs)
    king_zone = KING_ATTACKS[lowest(board.kings & board.theirs)]
    remaining = board.ours & ~(board.pawns | board.kings)
    score = besiegers = blows = 0
    while remaining:
        square = lowest(remaining)
        piece = piece_on(board, square)
        attacks = attacks_from(piece, square, board.ours | board.theirs)
        score += PLACEMENT[piece, square]
        score += MOBILITY[piece] * (count(attacks & safe) - USUAL_MOBILITY[piece])
        if piece == ROOK and not FILE_A << (square & 7) & board.pawns & board.ours:
            score += tunables.ROOK_ON_FREE_FILE
        besiegers += attacks & king_zone != 0
        blows += count(attacks & king_zone)
        remaining = without_lowest(remaining)
    if count(board.ours & board.diagonals & ~board.straights) >= 2:
        score += tunables.BISHOP_PAIR
    return score + tunables.KING_PRESSURE * besiegers * blows


@routine
def _our_side(board: Board) -> int:
    king = lowest(board.kings & board.ours)
    front = PASSAGE[king] & (KING_ATTACKS[king] | KING_ATTACKS[king] << 8)
    shelter = tunables.KING_SHELTER * min(count(front & board.pawns & board.ours), 3)
    return int(PLACEMENT[KING, king]) + shelter + _pawns(board) + _pieces(board)


@routine
def evaluate(board: Board) -> int:
    other = turned(board)
    if is_mop_up(board):
        score = mop_up(board)
    elif is_mop_up(other):
        score = -mop_up(other)
    else:
        score = blend(_our_side(board) - _our_side(other), phase_of(board))
        score = adjusted_lead(board, score) if score > 0 else -adjusted_lead(other, -score)
        score += tunables.TEMPO
    # A lead fades as the fifty-move draw nears, which makes the leader push on.
    return int(score * (1 - board.quiet / tunables.FADE_PLIES))
