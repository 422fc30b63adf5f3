"""The board as the side to move sees it, and how a move changes it.

Every move turns the board over, so the mover always plays up the ranks and no code asks for a
colour. A board is a value: it lives in registers, and nothing is ever taken back.
"""

from typing import NamedTuple

from playout_bots.games.chess.kernel.attacks import (
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    RANK_1,
    diagonal_attacks,
    our_pawn_attacks,
    straight_attacks,
    their_pawn_attacks,
)
from playout_bots.games.chess.kernel.moves import (
    BISHOP,
    CASTLING,
    DOUBLE_STEP,
    EN_PASSANT,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    Move,
    parts,
)
from playout_bots.jit.bits import (
    Bitboard,
    Square,
    flipped,
    lowest,
    without_lowest,
)
from playout_bots.jit.native import inline
from playout_bots.jit.stack import routine

C1, D1, F1, G1 = 2, 3, 5, 6
MIRROR = 56
"""XOR this into a square to see it from the other side."""


class Board(NamedTuple):
    ours: Bitboard
    theirs: Bitboard
    pawns: Bitboard
    knights: Bitboard
    diagonals: Bitboard
    """Bishops and queens."""
    straights: Bitboard
    """Rooks and queens."""
    kings: Bitboard
    castling: Bitboard
    """The rooks that may still castle."""
    passing: Bitboard
    """Our pawns that can legally capture en passant, and the square that they would land on."""
    quiet: int
    """Half-moves since the last capture or pawn move."""


@inline
def piece_on(board: Board, square: Square) -> int:
    """The kind of piece on an occupied square."""
    diagonal, straight = board.diagonals >> square & 1, board.straights >> square & 1
    knight, king = board.knights >> square & 1, board.kings >> square & 1
    queen_extra = (QUEEN - BISHOP - ROOK) * (diagonal & straight)
    return PAWN + KNIGHT * knight + BISHOP * diagonal + ROOK * straight + queen_extra + KING * king


@routine
def attackers(board: Board, square: Square, occupied: Bitboard) -> Bitboard:
    """The pieces of both sides, among `occupied`, that attack a square."""
    return occupied & (
        their_pawn_attacks(1 << square) & board.pawns & board.ours
        | our_pawn_attacks(1 << square) & board.pawns & board.theirs
        | int(KNIGHT_ATTACKS[square]) & board.knights
        | int(KING_ATTACKS[square]) & board.kings
        | diagonal_attacks(square, occupied) & board.diagonals
        | straight_attacks(square, occupied) & board.straights
    )


@inline
def attacks_from(piece: int, square: Square, occupied: Bitboard) -> Bitboard:
    """What one of our pieces, other than the king, attacks from a square."""
    if piece == PAWN:
        return our_pawn_attacks(1 << square)
    if piece == KNIGHT:
        return int(KNIGHT_ATTACKS[square])
    diagonal = diagonal_attacks(square, occupied) if piece != ROOK else 0
    return diagonal | (straight_attacks(square, occupied) if piece != BISHOP else 0)


@inline
def in_check(board: Board) -> bool:
    king = lowest(board.kings & board.ours)
    return attackers(board, king, board.ours | board.theirs) & board.theirs != 0


@inline
def castled_squares(king: Square, rook: Square) -> tuple[Square, Square]:
    return (G1, F1) if rook > king else (C1, D1)


@routine
def passing_squares(board: Board, target: Square) -> Bitboard:
    """`Board.passing`, after one of their pawns has stepped over `target`."""
    king = lowest(board.kings & board.ours)
    occupied = (board.ours | board.theirs) ^ 1 << target ^ 1 << target - 8
    candidates = their_pawn_attacks(1 << target) & board.pawns & board.ours
    squares = 0
    while candidates:
        pawn = 1 << lowest(candidates)
        if not attackers(board, king, occupied ^ pawn) & board.theirs:
            squares |= pawn | 1 << target
        candidates = without_lowest(candidates)
    return squares


@inline
def turned(board: Board) -> Board:
    """The same pieces from the other side, with no capture en passant."""
    return Board(
        flipped(board.theirs),
        flipped(board.ours),
        flipped(board.pawns),
        flipped(board.knights),
        flipped(board.diagonals),
        flipped(board.straights),
        flipped(board.kings),
        flipped(board.castling),
        0,
        board.quiet,
    )


@inline
def _carried(pieces: Bitboard, origin: Square, target: Square) -> Bitboard:
    return pieces & ~(1 << origin | 1 << target) | (pieces >> origin & 1) << target


@routine
def after(board: Board, move: Move) -> Board:
    """The board after a legal move, as the other side sees it."""
    return after_in_line(board, move)


@inline
def after_in_line(board: Board, move: Move) -> Board:
    """For a loop that does little else, where the call would count."""
    origin, target, kind = parts(move)
    start, end = 1 << origin, 1 << target
    ours = board.ours ^ start | end
    theirs = board.theirs & ~end
    pawns = _carried(board.pawns, origin, target)
    knights = _carried(board.knights, origin, target)
    diagonals = _carried(board.diagonals, origin, target)
    straights = _carried(board.straights, origin, target)
    kings = _carried(board.kings, origin, target)
    castling = board.castling & ~(start | end | RANK_1 * (board.kings >> origin & 1))
    quiet = 0 if board.pawns & start | board.theirs & end else board.quiet + 1

    if kind == CASTLING:
        king, rook = castled_squares(origin, target)
        ours = ours ^ end | 1 << king | 1 << rook
        kings = kings ^ end | 1 << king
        straights |= 1 << rook
    elif kind == EN_PASSANT:
        theirs ^= end >> 8
        pawns ^= end >> 8
    elif KNIGHT <= kind <= QUEEN:
        pawns ^= end
        knights |= end * (kind == KNIGHT)
        diagonals |= end * ((kind == BISHOP) | (kind == QUEEN))
        straights |= end * (kind >= ROOK)

    seen = turned(
        Board(ours, theirs, pawns, knights, diagonals, straights, kings, castling, 0, quiet)
    )
    passing = passing_squares(seen, (target - 8) ^ MIRROR) if kind == DOUBLE_STEP else 0
    return Board(*seen[:-2], passing, quiet)
