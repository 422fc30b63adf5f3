"""Chess for `mcts`: a value net in place of a playout, and a policy net to steer by."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from playout.files import expand_home
from playout.games.chess import Chess
from playout.hooks import NetKeys
from playout.spec import SearchSettings
from playout_bots.games.chess.evaluator import tunables
from playout_bots.games.chess.evaluator.endings import is_mop_up
from playout_bots.games.chess.evaluator.memo import Memo, expect, memo_within
from playout_bots.games.chess.evaluator.nets.weights import Nets, read_nets, shipped_nets
from playout_bots.games.chess.evaluator.priors import write_priors
from playout_bots.games.chess.evaluator.quiescence import expected_result, settled_score
from playout_bots.games.chess.kernel import rules
from playout_bots.games.chess.kernel.board import in_check, turned
from playout_bots.games.chess.kernel.draws import is_drawn, repetitions
from playout_bots.games.chess.kernel.generation import MAX_SETS, NO_MOVES, generate
from playout_bots.games.chess.kernel.rules import (
    DRAW,
    LOSS,
    RULES,
    ChessKernel,
    board_in,
    states_at,
    write_scores,
)
from playout_bots.jit.memory import DEFAULT_MEMORY
from playout_bots.jit.native import Array
from playout_bots.jit.stack import stack_space
from playout_bots.kernels.evaluator import CUT_OFF, ENDED
from playout_bots.kernels.trial import Trial
from playout_bots.kernels.tuning import Tuning


class GuidedLine(NamedTuple):
    root: Any
    now: Any
    nets: Nets
    memo: Memo


def evaluate(line: GuidedLine, trial: Trial) -> int:
    board, keys = board_in(line.now), line.now.keys
    expect(line.memo.scores, keys[board.quiet])
    sets = stack_space(NO_MOVES, MAX_SETS)
    tally = generate(board, sets)
    if tally.moves == 0:
        share, ending = LOSS if in_check(board) else DRAW, ENDED
    elif is_drawn(board, keys):
        share, ending = DRAW, ENDED
    elif repetitions(keys, board.quiet) and not (is_mop_up(board) or is_mop_up(turned(board))):
        # Whoever could bring a position back once can probably do so again; a bare king cannot.
        share, ending = DRAW, CUT_OFF
    else:
        score = settled_score(line.nets.value, line.memo.scores, board, sets, tally)
        share, ending = expected_result(score), CUT_OFF
    write_scores(trial.scores, line.now.seat, share)
    return ending


def legal(line: GuidedLine, moves: Array) -> int:
    expect(line.memo.logits, line.now.keys[board_in(line.now).quiet])  # `priors` comes next.
    return rules.legal(line, moves)


def priors(line: GuidedLine, moves: Array, count: int, weights: Array) -> None:
    board, depth = board_in(line.now), line.now.depth
    write_priors(line.nets.policy, line.memo.logits, board, depth, moves, count, weights)


class GuidedKernel(ChessKernel):
    Board = GuidedLine
    code = (*RULES, legal)
    evaluator = (evaluate, priors)
    always_returns = True

    def __init__(self, kind: str, settings: SearchSettings) -> None:
        super().__init__(kind, settings)
        file = settings.read_keys(NetKeys).nets
        self._nets = read_nets(expand_home(file)) if file else shipped_nets()
        self._memo = memo_within(settings.memory or DEFAULT_MEMORY)
        self.table_bytes = sum(table.nbytes for table in self._memo)

    def load(self, position: Chess) -> GuidedLine:
        # A level has too few simulations to doubt the policy, and would play the doubts as moves.
        root, now = states_at(position, tunables.FAR_DOWN if self.settings.weaker_level else 0)
        return GuidedLine(root, now, self._nets, self._memo)

    def forget(self) -> None:
        for table in self._memo:
            table.view(np.uint8).fill(0)

    def tune(self, tuning: Tuning, position: Chess) -> Tuning:
        return replace(tuning, puct=True, exact=False, paced=True, **tunables.SEARCH)
