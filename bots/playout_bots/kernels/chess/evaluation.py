"""A quiet position's score for the side to move, in hundredths of a pawn."""

from playout_bots.kernels.chess import tunables
from playout_bots.kernels.chess.board import Board, turned
from playout_bots.kernels.chess.endings import adjusted_lead, is_mop_up, mop_up
from playout_bots.kernels.chess.nets.layers import Net
from playout_bots.kernels.chess.nets.value import net_score
from playout_bots.kernels.chess.stack import routine


@routine
def evaluate(net: Net, board: Board) -> int:
    other = turned(board)
    if is_mop_up(board):
        score = float(mop_up(board))
    elif is_mop_up(other):
        score = -float(mop_up(other))
    else:
        score = net_score(net, board)
        score = adjusted_lead(board, score) if score > 0 else -adjusted_lead(other, -score)
    # A lead fades as the fifty-move draw nears, which makes the leader push on.
    return int(score * (1 - board.quiet / tunables.FADE_PLIES))
