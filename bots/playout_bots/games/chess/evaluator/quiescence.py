"""A position's worth once its captures have settled."""

import math

from playout_bots.games.chess.evaluator import tunables
from playout_bots.games.chess.evaluator.evaluation import evaluate
from playout_bots.games.chess.evaluator.memo import beside, expect, keep_score, recall_score
from playout_bots.games.chess.evaluator.nets.layers import Net
from playout_bots.games.chess.kernel.board import Board, after, in_check, piece_on
from playout_bots.games.chess.kernel.checks import mates_among, mates_at_once
from playout_bots.games.chess.kernel.draws import is_dead, key_of
from playout_bots.games.chess.kernel.exchange import exchange, spoils
from playout_bots.games.chess.kernel.generation import (
    MAX_SETS,
    NO_MOVES,
    MoveSet,
    Tally,
    generate,
    move_to,
)
from playout_bots.games.chess.kernel.moves import EN_PASSANT, KING, MAX_MOVES, PLAIN, QUEEN, parts
from playout_bots.games.chess.tables.probe import Tables
from playout_bots.jit.bits import lowest, without_lowest
from playout_bots.jit.native import Array, inline
from playout_bots.jit.stack import routine, stack_space

MATE = 30_000
MOVE_BITS = 16
NOT_GENERATED = Tally(0, 0)


@inline
def _insert(ranked: list[int], length: int, entry: int) -> None:
    place = length
    while place and ranked[place - 1] < entry:
        ranked[place] = ranked[place - 1]
        place -= 1
    ranked[place] = entry


@routine
def _forcing_moves(
    board: Board, sets: list[MoveSet], count: int, checked: bool, ranked: list[int]
) -> int:
    """List captures and queenings, or in check all moves. Returns how many.

    The order is the biggest gain first, and then the smallest piece. A move's rank stands in the
    bits above it.
    """
    length = 0
    for index in range(count):
        moves = sets[index]
        if checked or moves.kind == QUEEN or moves.kind == EN_PASSANT:
            targets = moves.targets
        else:
            targets = moves.targets & board.theirs * (moves.kind == PLAIN)
        while targets:
            move = move_to(moves, lowest(targets))
            rank = 8 * spoils(board, move) + KING - piece_on(board, parts(move)[0])
            _insert(ranked, length, rank << MOVE_BITS | move)
            length += 1
            targets = without_lowest(targets)
    return length


@routine
def settle(
    net: Net,
    tables: Tables,
    memo: Array,
    board: Board,
    sets: list[MoveSet],
    tally: Tally,
    alpha: int,
    beta: int,
    depth: int,
) -> int:
    """Alpha-beta over captures that don't lose material. A side not in check may stop instead.

    `sets` and `tally` are the legal moves, or room for them and `NOT_GENERATED`.
    """
    if is_dead(board):
        return 0
    checked = depth > 0 and in_check(board)
    best = standing = -MATE if checked else evaluate(net, tables, memo, board)
    if depth == 0 or best >= beta:
        return best
    tally = tally if tally.sets else generate(board, sets)
    if not tally.moves:
        return -MATE if checked else 0
    ranked, room = stack_space(0, MAX_MOVES), stack_space(NO_MOVES, MAX_SETS)
    length = _forcing_moves(board, sets, tally.sets, checked, ranked)
    quiet_answers = 0
    for index in range(length):
        move = ranked[index] & (1 << MOVE_BITS) - 1
        alpha = max(alpha, best)
        hope = standing + spoils(board, move) + tunables.FUTILITY_MARGIN
        if not checked and hope <= alpha:
            return max(best, hope)
        reply = after(board, move)
        expect(memo, key_of(reply))
        if not checked and exchange(board, move) < 0:
            continue
        quiet_answers += checked and best > -MATE and spoils(board, move) == 0
        if quiet_answers > tunables.QUIET_ANSWERS:
            break
        if checked and length <= tunables.FORCED_REPLIES and mates_at_once(reply):
            continue
        best = max(
            best, -settle(net, tables, memo, reply, room, NOT_GENERATED, -beta, -alpha, depth - 1)
        )
        if best >= beta:
            break
    return best


@inline
def settled_score(
    net: Net, tables: Tables, memo: Array, board: Board, sets: list[MoveSet], tally: Tally
) -> int:
    key = beside(key_of(board), board.quiet)
    known, score = recall_score(memo, key)
    if known:
        return int(score)
    if mates_among(board, sets, tally.sets):
        return MATE
    # The signs make variables of the constants, as `routine` asks.
    settled = settle(
        net, tables, memo, board, sets, tally, -MATE, +MATE, +tunables.QUIESCENCE_DEPTH
    )
    keep_score(memo, key, settled)
    return settled


@inline
def expected_result(score: float) -> float:
    """From 0 to 1, for the side to move.

    The curve flattens more slowly than a logistic one, so that a won game still has better moves.
    """
    return 0.5 + 0.5 * score / math.sqrt(score * score + tunables.VALUE_SCALE**2)
