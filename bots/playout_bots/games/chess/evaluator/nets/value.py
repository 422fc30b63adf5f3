"""The value net: a quiet position's score for the side to move."""

from playout_bots.games.chess.evaluator.nets.features import MAX_FEATURES
from playout_bots.games.chess.evaluator.nets.layers import QUANTUM, Net, output, survey, views
from playout_bots.games.chess.evaluator.nets.numbering import Numbering
from playout_bots.games.chess.kernel.board import Board
from playout_bots.jit.bits import count
from playout_bots.jit.native import inline
from playout_bots.jit.stack import routine, stack_space
from playout_bots.jit.vectors import Vector, dot_pair, row

_rows = Numbering()
QUEENS = _rows.block(2, 2)  # whether each side has one
CROWD = _rows.block(8)  # the pieces on the board, in fours
STAGE_FEATURES = _rows.size
FACTS_OF_A_STAGE = 2

UNITS = 16
"""Of the second layer, whose blend is added to what the views give directly."""

OUTPUT_SCORE = 200.0
"""An output of 1, in hundredths of a pawn."""


@inline
def describe_stage(board: Board, facts: list[int]) -> None:
    queens = board.diagonals & board.straights
    facts[0] = QUEENS + (queens & board.ours != 0) * 2 + (queens & board.theirs != 0)
    facts[1] = CROWD + min(count(board.ours | board.theirs) - 1 >> 2, 7)


@inline
def activation(net: Net, hidden: tuple[Vector, Vector], index: int, unit: float) -> float:
    total = dot_pair(hidden[0], row(net.units, 2 * index), hidden[1], row(net.units, 2 * index + 1))
    return float(max(total * unit + net.unit_biases[index], 0.0))


@inline
def weight_of(net: Net, stage: list[int], index: int) -> float:
    return float(net.blend[stage[0], index] + net.blend[stage[1], index])


@routine
def net_score(net: Net, board: Board) -> float:
    seen = survey(board, stack_space(0, MAX_FEATURES), stack_space(0, MAX_FEATURES))
    stage = stack_space(0, FACTS_OF_A_STAGE)
    describe_stage(board, stage)
    hidden = views(net, seen)
    total = output(net, hidden, stage, FACTS_OF_A_STAGE, QUANTUM)
    for index in range(UNITS):
        total += weight_of(net, stage, index) * activation(net, hidden, index, QUANTUM)
    return OUTPUT_SCORE * total
