"""Chess for `mcts`: an evaluation in place of a playout, and priors to steer by."""

import math
from dataclasses import replace

import numpy as np

from playout.games.chess import Chess
from playout_bots.kernels.chess import tunables
from playout_bots.kernels.chess.board import in_check, turned
from playout_bots.kernels.chess.draws import is_drawn, repetitions
from playout_bots.kernels.chess.endings import is_mop_up
from playout_bots.kernels.chess.generation import MAX_SETS, NO_MOVES, generate
from playout_bots.kernels.chess.priors import logit
from playout_bots.kernels.chess.quiescence import expected_result
from playout_bots.kernels.chess.rules import (
    DRAW,
    LOSS,
    RULES,
    ChessKernel,
    Line,
    board_in,
    write_scores,
)
from playout_bots.kernels.chess.stack import stack_space
from playout_bots.kernels.interface import CUT_OFF, ENDED
from playout_bots.kernels.native import Array
from playout_bots.kernels.trial import Trial
from playout_bots.search.tuning import Tuning


class GuidedLine(Line):
    __slots__ = ()


def playout(line: GuidedLine, trial: Trial) -> int:
    board, keys = board_in(line.now), line.now.keys
    if generate(board, stack_space(NO_MOVES, MAX_SETS)).moves == 0:
        share, ending = LOSS if in_check(board) else DRAW, ENDED
    elif is_drawn(board, keys):
        share, ending = DRAW, ENDED
    elif repetitions(keys, board.quiet) and not (is_mop_up(board) or is_mop_up(turned(board))):
        # Whoever could bring a position back once can probably do so again; a bare king cannot.
        share, ending = DRAW, CUT_OFF
    else:
        share, ending = expected_result(board), CUT_OFF
    write_scores(trial.scores, line.now.seat, share)
    return ending


def priors(line: GuidedLine, moves: Array, count: int, weights: Array) -> None:
    board = board_in(line.now)
    total = 0.0
    for index in range(count):
        weights[index] = math.exp(logit(board, int(np.int64(moves[index]))))
        total += weights[index]
    for index in range(count):
        weights[index] /= total


class GuidedKernel(ChessKernel):
    Board = GuidedLine
    code = (*RULES, playout, priors)

    def tune(self, tuning: Tuning, position: Chess) -> Tuning:
        return replace(tuning, puct=True, **tunables.SEARCH)
