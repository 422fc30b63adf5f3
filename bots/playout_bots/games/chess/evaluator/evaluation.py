"""A quiet position's score for the side to move, in hundredths of a pawn."""

from playout_bots.games.chess.evaluator import tunables
from playout_bots.games.chess.evaluator.endings import adjusted_lead, is_mop_up, mop_up
from playout_bots.games.chess.evaluator.memo import keep_score, recall_score
from playout_bots.games.chess.evaluator.nets.layers import Net
from playout_bots.games.chess.evaluator.nets.value import net_score
from playout_bots.games.chess.kernel.board import Board, turned
from playout_bots.games.chess.kernel.draws import key_of
from playout_bots.games.chess.tables.probe import DRAWN, Tables, is_in_tables, plies_to_mate
from playout_bots.jit.native import Array, inline
from playout_bots.jit.stack import routine


@routine
def _score(net: Net, tables: Tables, board: Board) -> float:
    other = turned(board)
    if is_mop_up(board):
        return float(mop_up(board))
    if is_mop_up(other):
        return -float(mop_up(other))
    if is_in_tables(board):
        plies = plies_to_mate(tables, board)
        lead = 0 if plies == DRAWN else tunables.TABLE_WIN - tunables.TABLE_PLY * plies
        return float(lead if plies & 1 else -lead)
    score = net_score(net, board)
    return adjusted_lead(board, score) if score > 0 else -adjusted_lead(other, -score)


@inline
def evaluate(net: Net, tables: Tables, memo: Array, board: Board) -> int:
    key = key_of(board)
    known, score = recall_score(memo, key)
    if not known:
        score = _score(net, tables, board)
        keep_score(memo, key, score)
    # A lead fades as the fifty-move draw nears, which makes the leader push on.
    return int(score * (1 - board.quiet / tunables.FADE_PLIES))
