"""Chess for `classic`: uniformly random moves to the real end of the game."""

import numpy as np

from playout.games.chess.rules import QUIET_LIMIT
from playout_bots.games.chess.kernel.board import Board, after_in_line, attackers, in_check
from playout_bots.games.chess.kernel.draws import is_dead, is_drawn, key_of
from playout_bots.games.chess.kernel.generation import (
    MAX_SETS,
    NO_MOVES,
    MoveSet,
    Tally,
    count_moves,
    generate,
    generate_loosely,
    nth_move,
)
from playout_bots.games.chess.kernel.moves import BY_BLACK, EN_PASSANT, Move, parts
from playout_bots.games.chess.kernel.rules import (
    DRAW,
    LOSS,
    RULES,
    ChessKernel,
    Line,
    board_in,
    write_scores,
)
from playout_bots.jit.bits import lowest
from playout_bots.jit.native import inline
from playout_bots.jit.stack import stack_space
from playout_bots.kernels.evaluator import ENDED
from playout_bots.kernels.trial import Trial, note_move, random_below

BUCKETS, NEVER = 2048, np.int16(0)
"""A playout counts its keys in buckets, and looks for repetitions only in one that has three."""


class RandomLine(Line):
    __slots__ = ()


@inline
def _random_move(board: Board, sets: list[MoveSet], tally: Tally, trial: Trial) -> int:
    return nth_move(sets, tally, random_below(trial, tally.moves))


@inline
def _is_legal(board: Board, move: Move) -> bool:
    """Of a loose move. Castling and captures en passant are listed only if they are legal."""
    origin, target, kind = parts(move)
    king = lowest(board.kings & board.ours)
    occupied = (board.ours | board.theirs) ^ 1 << origin | 1 << target
    checkers = attackers(board, target if origin == king else king, occupied) & board.theirs
    return not checkers & ~(1 << target) or kind >= EN_PASSANT


def playout(line: RandomLine, trial: Trial) -> int:
    """A draw among the loose moves that proves illegal is made again among the legal ones.

    Each draw treats all legal moves alike, so together they do too.
    """
    board, seat, keys = board_in(line.now), line.now.seat, line.now.keys
    sets, counts = stack_space(NO_MOVES, MAX_SETS), stack_space(NEVER, BUCKETS)
    for bucket in range(BUCKETS):
        counts[bucket] = NEVER
    for quiet in range(board.quiet + 1):
        counts[keys[quiet] & BUCKETS - 1] += 1
    is_over = is_drawn(board, keys)
    while not is_over:
        tally = generate_loosely(board, sets)
        if not tally.moves:
            break
        move = _random_move(board, sets, tally, trial)
        if not _is_legal(board, move):
            tally = generate(board, sets)
            if not tally.moves:
                break
            move = _random_move(board, sets, tally, trial)
        note_move(trial, move | BY_BLACK * seat)
        board, seat = after_in_line(board, move), seat ^ 1
        key = key_of(board)
        keys[board.quiet] = key
        counts[key & BUCKETS - 1] += 1
        may_repeat = counts[key & BUCKETS - 1] > 2
        is_over = (
            is_drawn(board, keys) if may_repeat else board.quiet >= QUIET_LIMIT or is_dead(board)
        )
    write_scores(trial.scores, seat, LOSS if in_check(board) and not count_moves(board) else DRAW)
    return ENDED


class ClassicKernel(ChessKernel):
    Board = RandomLine
    code = RULES
    evaluator = (playout,)
    always_returns = True
