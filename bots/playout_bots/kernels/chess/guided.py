"""Chess for `mcts`: a value net in place of a playout, and a policy net to steer by."""

from dataclasses import replace
from typing import Any, NamedTuple

from playout.files import expand_home
from playout.games.chess import Chess
from playout.spec import TOP_LEVEL, SearchSettings
from playout_bots.kernels.chess import tunables
from playout_bots.kernels.chess.board import in_check, turned
from playout_bots.kernels.chess.draws import is_drawn, repetitions
from playout_bots.kernels.chess.endings import is_mop_up
from playout_bots.kernels.chess.generation import count_moves
from playout_bots.kernels.chess.nets.weights import Nets, read_nets, shipped_nets
from playout_bots.kernels.chess.priors import write_priors
from playout_bots.kernels.chess.quiescence import expected_result
from playout_bots.kernels.chess.rules import (
    DRAW,
    LOSS,
    RULES,
    ChessKernel,
    board_in,
    states_at,
    write_scores,
)
from playout_bots.kernels.interface import CUT_OFF, ENDED
from playout_bots.kernels.native import Array
from playout_bots.kernels.trial import Trial
from playout_bots.search.tuning import Tuning


class GuidedLine(NamedTuple):
    root: Any
    now: Any
    nets: Nets


def playout(line: GuidedLine, trial: Trial) -> int:
    board, keys = board_in(line.now), line.now.keys
    if count_moves(board) == 0:
        share, ending = LOSS if in_check(board) else DRAW, ENDED
    elif is_drawn(board, keys):
        share, ending = DRAW, ENDED
    elif repetitions(keys, board.quiet) and not (is_mop_up(board) or is_mop_up(turned(board))):
        # Whoever could bring a position back once can probably do so again; a bare king cannot.
        share, ending = DRAW, CUT_OFF
    else:
        share, ending = expected_result(line.nets.value, board), CUT_OFF
    write_scores(trial.scores, line.now.seat, share)
    return ending


def priors(line: GuidedLine, moves: Array, count: int, weights: Array) -> None:
    write_priors(line.nets.policy, board_in(line.now), line.now.depth, moves, count, weights)


class GuidedKernel(ChessKernel):
    Board = GuidedLine
    code = (*RULES, playout, priors)

    def __init__(self, kind: str, settings: SearchSettings) -> None:
        super().__init__(kind, settings)
        self._nets = read_nets(expand_home(settings.nets)) if settings.nets else shipped_nets()

    def load(self, position: Chess) -> GuidedLine:
        # A level has too few simulations to doubt the policy, and would play the doubts as moves.
        weakened = self.settings.level not in (None, TOP_LEVEL)
        root, now = states_at(position, tunables.FAR_DOWN if weakened else 0)
        return GuidedLine(root, now, self._nets)

    def tune(self, tuning: Tuning, position: Chess) -> Tuning:
        return replace(tuning, puct=True, paced=True, **tunables.SEARCH)
