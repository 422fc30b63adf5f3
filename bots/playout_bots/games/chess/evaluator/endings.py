"""Endings that the nets have seen too few of: leads that cannot win, and mating a bare king."""

from playout_bots.games.chess.evaluator import tunables
from playout_bots.games.chess.kernel.attacks import FILE_A, FILE_H, KING_ATTACKS, LIGHT_SQUARES
from playout_bots.games.chess.kernel.board import Board, turned
from playout_bots.games.chess.kernel.exchange import VALUE
from playout_bots.games.chess.kernel.moves import BISHOP, KNIGHT, PAWN, QUEEN, ROOK
from playout_bots.games.chess.kernel.safety import their_attacks
from playout_bots.jit.bits import (
    Bitboard,
    count,
    lowest,
    shifted_down,
)
from playout_bots.jit.native import inline
from playout_bots.jit.stack import routine


@routine
def _material(board: Board, side: Bitboard) -> int:
    return int(
        VALUE[PAWN] * count(side & board.pawns)
        + VALUE[KNIGHT] * count(side & board.knights)
        + VALUE[BISHOP] * count(side & board.diagonals & ~board.straights)
        + VALUE[ROOK] * count(side & board.straights & ~board.diagonals)
        + VALUE[QUEEN] * count(side & board.straights & board.diagonals)
    )


@inline
def _can_force_mate(board: Board) -> bool:
    """Whether our pieces, without promoting, mate a bare king."""
    bishops = board.ours & board.diagonals
    light, dark = bishops & LIGHT_SQUARES != 0, bishops & ~LIGHT_SQUARES != 0
    knights = count(board.ours & board.knights)
    return board.ours & board.straights != 0 or light + dark + min(knights, 1) >= 2 or knights > 2


@inline
def is_mop_up(board: Board) -> bool:
    return not board.theirs & ~board.kings and _can_force_mate(board)


@inline
def _their_room(board: Board) -> int:
    """How many squares their king could walk to, if we stood still."""
    mirrored = turned(board)
    open_squares = ~their_attacks(mirrored, mirrored.theirs)
    room, grown = 0, mirrored.ours
    while grown != room:
        room = grown
        row = room | (room & ~FILE_H) << 1 | shifted_down(room & ~FILE_A, 1)
        grown |= (row | row << 8 | shifted_down(row, 8)) & open_squares
    return count(room)


@inline
def _cornering(board: Board) -> int:
    """For driving their king to the edge, and bringing our own king up."""
    king, their_king = lowest(board.kings & board.ours), lowest(board.kings & board.theirs)
    file, rank = their_king & 7, their_king >> 3
    from_centre = max(3 - file, file - 4) + max(3 - rank, rank - 4)
    apart = abs((king & 7) - file) + abs((king >> 3) - rank)
    return tunables.MOP_UP_EDGE * from_centre + tunables.MOP_UP_APPROACH * (14 - apart)


@routine
def mop_up(board: Board) -> int:
    """Our score against a bare king, which is to be fenced in as well."""
    score = _material(board, board.ours) + _cornering(board)
    score += tunables.MOP_UP_ROOM * (64 - _their_room(board))
    if not board.ours & board.straights and count(board.diagonals) == 1:
        # Bishop and knight mate only in a corner of the bishop's colour.
        file, rank = lowest(board.theirs) & 7, lowest(board.theirs) >> 3
        cornered = abs(file - rank) if board.diagonals & LIGHT_SQUARES else abs(7 - file - rank)
        score += tunables.MOP_UP_CORNER * cornered
    return score


@inline
def _is_wrong_corner(board: Board) -> bool:
    """Whether their king holds the corner of our rook's pawns, which no bishop of ours sees."""
    pawns = board.ours & board.pawns
    corner = 63 if pawns & FILE_H else 56
    colour = LIGHT_SQUARES if LIGHT_SQUARES >> corner & 1 else ~LIGHT_SQUARES
    helpers = board.knights | board.straights | board.diagonals & colour
    if not pawns or pawns & ~(FILE_A << (corner & 7)) or board.ours & helpers:
        return False
    return bool(board.kings & board.theirs & (KING_ATTACKS[corner] | 1 << corner))


@inline
def _is_last_pawn_stopped(board: Board) -> bool:
    """Whether their king stands in the way of our only pawn, and their pieces match ours."""
    pawn = board.ours & board.pawns
    if count(pawn) != 1 or not board.theirs & ~(board.pawns | board.kings):
        return False
    square, king = lowest(pawn), lowest(board.kings & board.theirs)
    is_ahead = king >> 3 > square >> 3 and abs((king & 7) - (square & 7)) <= 1
    ours, theirs = board.ours & ~board.pawns, board.theirs & ~board.pawns
    return is_ahead and _material(board, ours) <= _material(board, theirs)


@routine
def adjusted_lead(board: Board, lead: float) -> float:
    """What our lead is worth when pawns that could queen have run out."""
    if _is_wrong_corner(board):
        return lead / tunables.FORTRESS_DIVISOR
    if _is_last_pawn_stopped(board):
        return lead / tunables.STOPPED_PAWN_DIVISOR
    if not board.ours & board.pawns:
        pieces = _material(board, board.ours) - _material(board, board.theirs & ~board.pawns)
        if pieces < tunables.WINNING_LEAD or not _can_force_mate(board):
            return lead / tunables.DRAWISH_DIVISOR
    if not board.pawns:
        return lead + _cornering(board)
    return lead
