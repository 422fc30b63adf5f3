"""Chess for a low level while the nets compile: material, the centre and loose pieces."""

import math
from dataclasses import replace

import chess

from playout.game import Game
from playout.games.chess import Chess
from playout_bots.games.chess.evaluator import tunables
from playout_bots.games.chess.evaluator.nets.policy import softmax
from playout_bots.games.chess.evaluator.quiescence import expected_result
from playout_bots.games.chess.kernel.rules import write_scores
from playout_bots.jit.native import Array
from playout_bots.kernels.evaluator import CUT_OFF, ENDED
from playout_bots.kernels.interpreted import InterpretedBoard, InterpretedKernel
from playout_bots.kernels.trial import Trial
from playout_bots.kernels.tuning import Tuning

VALUE = dict(zip(chess.PIECE_TYPES, tunables.EXCHANGE_VALUE, strict=True))
CENTRING = {chess.PAWN: 20, chess.KNIGHT: 20, chess.BISHOP: 15, chess.ROOK: 3, chess.QUEEN: 3}
CASTLING = 60
TEMPERATURE = 25
"""A move that gains this much more is e times as likely."""


def _placed(piece: int, square: chess.Square) -> float:
    file, rank = chess.square_file(square), chess.square_rank(square)
    return CENTRING.get(piece, -15) * math.sqrt(min(file, 7 - file) * min(rank, 7 - rank))


def _at_risk(board: chess.Board, square: chess.Square) -> int:
    """What the piece there loses if the other side takes it."""
    piece = board.piece_at(square)
    if not piece or piece.piece_type == chess.KING:
        return 0
    takers = [
        VALUE[board.piece_type_at(at) or 1] for at in board.attackers(not piece.color, square)
    ]
    revenge = min(takers, default=0) * board.is_attacked_by(piece.color, square)
    return max(VALUE[piece.piece_type] - revenge, 0) if takers else 0


def _gain(board: chess.Board, move: chess.Move) -> float:
    piece, taken = board.piece_type_at(move.from_square) or 1, board.piece_type_at(move.to_square)
    gain = _placed(piece, move.to_square) - _placed(piece, move.from_square)
    gain += VALUE.get(taken or 0, 0) + VALUE.get(move.promotion or 0, 0)
    gain += CASTLING * board.is_castling(move) + _at_risk(board, move.from_square)
    reply = board.copy(stack=False)
    reply.push(move)
    return VALUE[chess.KING] if reply.is_checkmate() else gain - _at_risk(reply, move.to_square)


class StandInBoard(InterpretedBoard):
    now: Chess

    def playout(self, trial: Trial) -> int:
        if self.now.outcome():
            self.score(trial.scores)
            return ENDED
        board = self.now.board
        lead = sum(
            (VALUE[man.piece_type] + _placed(man.piece_type, square))
            * (1 if man.color == board.turn else -1)
            for square, man in board.piece_map().items()
        )
        lead += max(
            _at_risk(board, at) for at in chess.SquareSet(board.occupied_co[not board.turn])
        )
        write_scores(trial.scores, self.mover(), expected_result(lead))
        return CUT_OFF

    def priors(self, moves: Array, count: int, weights: Array) -> None:
        named = (chess.Move.from_uci(self.kernel.name(move)) for move in moves[:count])
        weights[:count] = [_gain(self.now.board, move) for move in named]
        softmax(weights, count, TEMPERATURE)


class StandInKernel(InterpretedKernel):
    def load(self, position: Game) -> StandInBoard:
        return StandInBoard(self, position)

    def tune(self, tuning: Tuning, position: Game) -> Tuning:
        return replace(tuning, puct=True, exact=False, c=tunables.SEARCH["c"])
