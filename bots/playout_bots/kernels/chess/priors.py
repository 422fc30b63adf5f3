"""How promising each move looks before any search."""

from playout_bots.kernels.chess import tunables
from playout_bots.kernels.chess.attacks import KING_ATTACKS
from playout_bots.kernels.chess.bits import Square, lowest, without_lowest
from playout_bots.kernels.chess.board import Board, after, attacks_from, in_check, piece_on, turned
from playout_bots.kernels.chess.endings import is_mop_up, mop_up
from playout_bots.kernels.chess.exchange import VALUE, exchange, loss_on
from playout_bots.kernels.chess.generation import MAX_SETS, NO_MOVES, generate
from playout_bots.kernels.chess.moves import CASTLING, KING, KNIGHT, PAWN, QUEEN, Move, parts
from playout_bots.kernels.chess.placement import PASSAGE, PLACEMENT, blend, phase_of
from playout_bots.kernels.chess.safety import their_attacks
from playout_bots.kernels.chess.stack import routine, stack_space
from playout_bots.kernels.native import inline


@inline
def _in_pawns(score: int) -> float:
    return min(score, tunables.PRIOR_SCORE_LIMIT) / 100


@inline
def _answers(reply: Board) -> int:
    return generate(reply, stack_space(NO_MOVES, MAX_SETS)).moves


@inline
def _check_logit(reply: Board) -> float:
    if not in_check(reply):
        return 0.0
    answers = _answers(reply)
    return (
        tunables.PRIOR_CHECK + tunables.PRIOR_FORCING / answers if answers else tunables.PRIOR_MATE
    )


@inline
def _mop_up_logit(board: Board, reply: Board) -> float:
    """One try of a move that throws the win away would drown the small steps of progress."""
    if not _answers(reply):
        return tunables.PRIOR_MATE if in_check(reply) else tunables.PRIOR_THROWS_WIN
    occupied = reply.ours | reply.theirs
    if KING_ATTACKS[lowest(reply.ours)] & reply.theirs & ~their_attacks(reply, occupied):
        return tunables.PRIOR_THROWS_WIN
    progress = mop_up(turned(reply)) - mop_up(board)
    return tunables.PRIOR_MOP_UP * _in_pawns(progress)


@inline
def _threatens(board: Board, piece: int, target: Square) -> bool:
    """Whether the piece would attack a dearer one from there."""
    victims = attacks_from(piece, target, board.ours | board.theirs) & board.theirs & ~board.kings
    while victims:
        if VALUE[piece_on(board, lowest(victims))] > VALUE[piece]:
            return True
        victims = without_lowest(victims)
    return False


@routine
def logit(board: Board, move: Move) -> float:
    """The logarithm of a legal move's share of the search, give or take a constant."""
    origin, target, kind = parts(move)
    reply = after(board, move)
    if is_mop_up(board):
        return _mop_up_logit(board, reply)
    score = _check_logit(reply)
    if kind == CASTLING:
        return score + tunables.PRIOR_CASTLING
    if KNIGHT <= kind < QUEEN and not (kind == KNIGHT and in_check(reply)):
        return score + tunables.PRIOR_UNDERPROMOTION

    piece = piece_on(board, origin)
    placement = blend(PLACEMENT[piece, target] - PLACEMENT[piece, origin], phase_of(board))
    score += tunables.PRIOR_PLACEMENT * placement / 100
    score += tunables.PRIOR_CAPTURE * (board.theirs >> target & 1)
    gain = exchange(board, move)
    if gain < 0:
        return score - tunables.PRIOR_LOSS * _in_pawns(-gain)

    score += tunables.PRIOR_GAIN * _in_pawns(gain)
    if piece != KING:
        peril = loss_on(board, origin, VALUE[piece], board.ours | board.theirs)
        score += tunables.PRIOR_RESCUE * _in_pawns(peril)
        score += tunables.PRIOR_THREAT * _threatens(board, piece, target)
    if piece == PAWN and not PASSAGE[target] & board.pawns & board.theirs:
        score += tunables.PRIOR_PASSER * (target >> 3)
    return score
