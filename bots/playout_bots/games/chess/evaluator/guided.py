"""Chess for `mcts`: a value net in place of a playout, and a policy net to steer by."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from playout.files import expand_home
from playout.games.chess import Chess
from playout.games.chess.hooks import ChessKeys
from playout.games.chess.rules import QUIET_LIMIT
from playout.spec import SearchSettings
from playout_bots.games.chess.evaluator import tunables
from playout_bots.games.chess.evaluator.endings import is_mop_up
from playout_bots.games.chess.evaluator.memo import Memo, expect, memo_within
from playout_bots.games.chess.evaluator.nets.weights import Nets, read_nets, shipped_nets
from playout_bots.games.chess.evaluator.priors import write_priors
from playout_bots.games.chess.evaluator.quiescence import expected_result, settled_score
from playout_bots.games.chess.kernel import rules
from playout_bots.games.chess.kernel.board import Board, in_check, turned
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
from playout_bots.games.chess.tables.probe import Tables, is_in_tables, plies_to_mate, solved_tables
from playout_bots.jit.memory import DEFAULT_MEMORY
from playout_bots.jit.native import Array, inline
from playout_bots.jit.stack import stack_space
from playout_bots.kernels.evaluator import CUT_OFF, ENDED, PROVEN
from playout_bots.kernels.trial import Trial
from playout_bots.kernels.tuning import Tuning


class GuidedLine(NamedTuple):
    root: Any
    now: Any
    nets: Nets
    memo: Memo
    tables: Tables
    is_perfect: bool
    """Whether the tables give proofs. A level gets only scores from them."""
    contempt: float


def evaluate(line: GuidedLine, trial: Trial) -> int:
    board, keys = board_in(line.now), line.now.keys
    expect(line.memo.scores, keys[board.quiet])
    sets = stack_space(NO_MOVES, MAX_SETS)
    tally = generate(board, sets)
    seen = repetitions(keys, board.quiet)
    repeated = DRAW + (-line.contempt if line.now.seat == line.root.seat else line.contempt)
    if tally.moves == 0:
        share, ending = LOSS if in_check(board) else DRAW, ENDED
    elif seen > 1 and line.contempt:
        share, ending = repeated, CUT_OFF  # A proof would make it worth a half.
    elif is_drawn(board, keys):
        share, ending = DRAW, ENDED
    elif line.is_perfect and _is_proven(line.tables, board, trial):
        share, ending = float(trial.plies & 1) if trial.plies else DRAW, PROVEN
    elif seen and not (is_mop_up(board) or is_mop_up(turned(board))):
        # Whoever could bring a position back once can probably do so again; a bare king cannot.
        share, ending = repeated, CUT_OFF
    else:
        score = settled_score(line.nets.value, line.tables, line.memo.scores, board, sets, tally)
        share, ending = expected_result(score), CUT_OFF
    write_scores(trial.scores, line.now.seat, share)
    return ending


@inline
def _is_proven(tables: Tables, board: Board, trial: Trial) -> bool:
    """Writes the plies to mate, or 0 for a draw. A mate that may come too late is no proof."""
    if not is_in_tables(board):
        return False
    trial.plies = max(plies_to_mate(tables, board), 0)
    return bool(board.quiet + trial.plies <= QUIET_LIMIT)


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
        file = settings.read_keys(ChessKeys).nets
        self._nets = read_nets(expand_home(file)) if file else shipped_nets()
        self._memo = memo_within(settings.memory or DEFAULT_MEMORY)
        self.table_bytes = sum(table.nbytes for table in self._memo)

    def load(self, position: Chess) -> GuidedLine:
        # A level has too few simulations to doubt the policy, and would play the doubts as moves.
        is_full = not self.settings.weaker_level
        root, now = states_at(position, 0 if is_full else tunables.FAR_DOWN)
        proves, contempt = is_full and self.settings.proofs, float(self.contempt)
        return GuidedLine(root, now, self._nets, self._memo, solved_tables(), proves, contempt)

    def forget(self) -> None:
        for table in self._memo:
            table.view(np.uint8).fill(0)

    def tune(self, tuning: Tuning, position: Chess) -> Tuning:
        return replace(tuning, puct=True, exact=False, paced=True, **tunables.SEARCH)
