"""The legal moves, as a few sets of target squares.

Counting moves, or picking the k-th one, takes population counts of those sets and no list.
"""

from typing import NamedTuple

from playout_bots.games.chess.kernel.attacks import (
    BETWEEN,
    FILE_A,
    FILE_H,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    RANK_1,
    RANK_3,
    RANK_5,
    RANK_6,
    RANK_8,
    diagonal_attacks,
    straight_attacks,
    their_pawn_attacks,
)
from playout_bots.games.chess.kernel.board import Board, castled_squares
from playout_bots.games.chess.kernel.moves import (
    CASTLING,
    DOUBLE_STEP,
    EN_PASSANT,
    KNIGHT,
    PLAIN,
    QUEEN,
    Move,
    move_of,
)
from playout_bots.games.chess.kernel.safety import checks_and_pins, their_attacks
from playout_bots.jit.bits import (
    Bitboard,
    Square,
    count,
    lowest,
    nth,
    without_lowest,
)
from playout_bots.jit.native import Array, inline
from playout_bots.jit.stack import routine, stack_space

MAX_SETS = 64


class MoveSet(NamedTuple):
    targets: Bitboard
    source: int
    """The origin square; or for pawns, which move as a group, the negative step back to it."""
    kind: int
    first: int
    """How many moves the earlier sets hold."""


class Tally(NamedTuple):
    sets: int
    moves: int


NO_MOVES = MoveSet(0, 0, PLAIN, 0)


@inline
def _add(sets: list[MoveSet], tally: Tally, targets: Bitboard, source: int, kind: int) -> Tally:
    sets[tally.sets] = MoveSet(targets, source, kind, tally.moves)
    return Tally(tally.sets + 1, tally.moves + count(targets))


@inline
def _add_king(board: Board, sets: list[MoveSet], king: Square, straight_pins: Bitboard) -> Tally:
    others = (board.ours | board.theirs) ^ 1 << king
    danger = their_attacks(board, others)
    tally = _add(sets, Tally(0, 0), KING_ATTACKS[king] & ~board.ours & ~danger, king, PLAIN)
    rooks = board.castling & RANK_1 & ~straight_pins
    while rooks:
        rook = lowest(rooks)
        king_end, rook_end = castled_squares(king, rook)
        walk = 1 << king | BETWEEN[king, king_end] | 1 << king_end
        path = walk | BETWEEN[rook, rook_end] | 1 << rook_end
        if not walk & danger | path & (others ^ 1 << rook):
            tally = _add(sets, tally, 1 << rook, king, CASTLING)
        rooks = without_lowest(rooks)
    return tally


@inline
def _add_pawns(
    board: Board,
    sets: list[MoveSet],
    tally: Tally,
    allowed: Bitboard,
    straight_pins: Bitboard,
    diagonal_pins: Bitboard,
) -> Tally:
    empty = ~(board.ours | board.theirs)
    pawns = board.pawns & board.ours
    free = pawns & ~(straight_pins | diagonal_pins)
    ahead = (free << 8 | (pawns & straight_pins) << 8 & straight_pins) & empty
    double = (ahead & RANK_3) << 8 & empty & allowed
    ahead &= allowed
    pinned, prey = pawns & diagonal_pins, board.theirs & allowed
    left = (free << 7 | pinned << 7 & diagonal_pins) & ~FILE_H & prey
    right = (free << 9 | pinned << 9 & diagonal_pins) & ~FILE_A & prey

    tally = _add(sets, tally, ahead & ~RANK_8, -8, PLAIN)
    tally = _add(sets, tally, double, -16, DOUBLE_STEP)
    tally = _add(sets, tally, left & ~RANK_8, -7, PLAIN)
    tally = _add(sets, tally, right & ~RANK_8, -9, PLAIN)
    if (ahead | left | right) & RANK_8:
        for piece in range(KNIGHT, QUEEN + 1):
            tally = _add(sets, tally, ahead & RANK_8, -8, piece)
            tally = _add(sets, tally, left & RANK_8, -7, piece)
            tally = _add(sets, tally, right & RANK_8, -9, piece)
    passers = board.passing & RANK_5
    while passers:
        tally = _add(sets, tally, board.passing & RANK_6, lowest(passers), EN_PASSANT)
        passers = without_lowest(passers)
    return tally


@routine
def generate(board: Board, sets: list[MoveSet]) -> Tally:
    """Write the legal moves into room for `MAX_SETS`. A set may be empty."""
    king = lowest(board.kings & board.ours)
    answers, straight_pins, diagonal_pins = checks_and_pins(board, king)
    tally = _add_king(board, sets, king, straight_pins)
    return _add_men(board, sets, tally, answers & ~board.ours, straight_pins, diagonal_pins)


@inline
def generate_loosely(board: Board, sets: list[MoveSet]) -> Tally:
    """The legal moves, and some that would leave our king in check."""
    if board.castling & RANK_1:
        return generate(board, sets)
    king, their_king = lowest(board.kings & board.ours), lowest(board.kings & board.theirs)
    danger = KING_ATTACKS[their_king] | their_pawn_attacks(board.pawns & board.theirs)
    tally = _add(sets, Tally(0, 0), KING_ATTACKS[king] & ~(board.ours | danger), king, PLAIN)
    return _add_men(board, sets, tally, ~board.ours, 0, 0)


@inline
def _add_men(
    board: Board,
    sets: list[MoveSet],
    tally: Tally,
    allowed: Bitboard,
    straight_pins: Bitboard,
    diagonal_pins: Bitboard,
) -> Tally:
    occupied = board.ours | board.theirs
    if board.pawns & board.ours:
        tally = _add_pawns(board, sets, tally, allowed, straight_pins, diagonal_pins)
    pieces = board.knights & board.ours & ~(straight_pins | diagonal_pins)
    while pieces:
        origin = lowest(pieces)
        tally = _add(sets, tally, KNIGHT_ATTACKS[origin] & allowed, origin, PLAIN)
        pieces = without_lowest(pieces)
    pieces = board.diagonals & board.ours & ~straight_pins
    while pieces:
        origin = lowest(pieces)
        room = allowed & diagonal_pins if diagonal_pins >> origin & 1 else allowed
        tally = _add(sets, tally, diagonal_attacks(origin, occupied) & room, origin, PLAIN)
        pieces = without_lowest(pieces)
    pieces = board.straights & board.ours & ~diagonal_pins
    while pieces:
        origin = lowest(pieces)
        room = allowed & straight_pins if straight_pins >> origin & 1 else allowed
        tally = _add(sets, tally, straight_attacks(origin, occupied) & room, origin, PLAIN)
        pieces = without_lowest(pieces)
    return tally


@inline
def move_to(moves: MoveSet, target: Square) -> Move:
    origin = target + moves.source if moves.source < 0 else moves.source
    return move_of(origin, target, moves.kind)


@inline
def nth_move(sets: list[MoveSet], tally: Tally, index: int) -> Move:
    found = 0
    for later in range(1, tally.sets):  # Counting has no branch that the draw decides.
        found += sets[later].first <= index
    moves = sets[found]
    return move_to(moves, nth(moves.targets, index - moves.first))


@inline
def list_moves(board: Board, moves: Array) -> int:
    """Writes the legal moves one by one, and returns how many."""
    sets = stack_space(NO_MOVES, MAX_SETS)
    length = 0
    for index in range(generate(board, sets).sets):
        targets = sets[index].targets
        while targets:
            moves[length] = move_to(sets[index], lowest(targets))
            length += 1
            targets = without_lowest(targets)
    return length


@inline
def count_moves(board: Board) -> int:
    return generate(board, stack_space(NO_MOVES, MAX_SETS)).moves
