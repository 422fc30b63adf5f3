"""Which moves give check, found without making the others."""

from playout_bots.kernels.chess.attacks import (
    BETWEEN,
    DIAGONAL_RAYS,
    STRAIGHT_RAYS,
    their_pawn_attacks,
)
from playout_bots.kernels.chess.bits import Bitboard, count, lowest, without_lowest
from playout_bots.kernels.chess.board import Board, after, attacks_from, in_check, piece_on
from playout_bots.kernels.chess.generation import MAX_SETS, NO_MOVES, count_moves, generate, move_to
from playout_bots.kernels.chess.moves import DOUBLE_STEP, KING, PAWN, PLAIN, Move, parts
from playout_bots.kernels.chess.stack import routine, stack_space
from playout_bots.kernels.native import inline


@inline
def _checking_squares(board: Board, piece: int) -> Bitboard:
    """Where such a piece of ours would attack their king from."""
    king = board.kings & board.theirs
    if piece == PAWN:
        return their_pawn_attacks(king)
    return 0 if piece == KING else attacks_from(piece, lowest(king), board.ours | board.theirs)


@inline
def discoverers(board: Board) -> Bitboard:
    """Our pieces that alone stand between another of ours and their king."""
    king = lowest(board.kings & board.theirs)
    sliders = STRAIGHT_RAYS[king] & board.straights | DIAGONAL_RAYS[king] & board.diagonals
    sliders &= board.ours
    found = 0
    while sliders:
        between = BETWEEN[king, lowest(sliders)] & (board.ours | board.theirs)
        found |= between if count(between) == 1 else 0
        sliders = without_lowest(sliders)
    return found & board.ours


@inline
def may_check(board: Board, shields: Bitboard, move: Move) -> bool:
    """For a move that only shifts a piece. `shields` are the `discoverers`."""
    origin, target, _ = parts(move)
    direct = _checking_squares(board, piece_on(board, origin))
    return (direct >> target | shields >> origin) & 1 != 0


@routine
def mates_at_once(board: Board) -> bool:
    sets, shields = stack_space(NO_MOVES, MAX_SETS), discoverers(board)
    for index in range(generate(board, sets).sets):
        group = sets[index]
        targets, pawns = group.targets, group.source < 0
        plain = group.kind == PLAIN or group.kind == DOUBLE_STEP
        if plain and not shields & (board.pawns if pawns else 1 << group.source):
            targets &= _checking_squares(board, PAWN if pawns else piece_on(board, group.source))
        while targets:
            reply = after(board, move_to(group, lowest(targets)))
            if in_check(reply) and count_moves(reply) == 0:
                return True
            targets = without_lowest(targets)
    return False
