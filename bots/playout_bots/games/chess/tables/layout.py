"""Where each position of up to four men has its place in the tables.

The *attacker* is the side that tries to mate, and plays up the ranks. An *arrangement* is all of a
position but the defender's king, whose 64 squares are handled at once. A *man* is a kind times 64,
plus a square. An *ending* is a pair of kinds.
"""

from itertools import combinations_with_replacement

import numpy as np

from playout_bots.games.chess.kernel.moves import PAWN
from playout_bots.jit.bits import Bitboard, Square, flipped, shifted_down
from playout_bots.jit.native import Array, inline

MOST_MEN = 4
DEFENDING, ABSENT = 5, 10
"""A kind is a piece of the attacker's, a piece plus `DEFENDING`, or `ABSENT`."""
NOBODY = ABSENT * 64
MIRRORED, FLIPPED, TRANSPOSED = 1, 2, 4
"""A symmetry is a set of these, done in this order. Pawns allow only the first."""

Ending = tuple[int, int]
ENDINGS: list[Ending] = sorted(
    (
        (first, second)
        for first, second in combinations_with_replacement(range(ABSENT + 1), 2)
        if first < DEFENDING or second == ABSENT
    ),
    key=lambda ending: ending.count(ABSENT),
)
"""The largest first."""


def _image(square: Square, symmetry: int) -> Square:
    square ^= 7 * bool(symmetry & MIRRORED) ^ 56 * bool(symmetry & FLIPPED)
    return square >> 3 | (square & 7) << 3 if symmetry & TRANSPOSED else square


def _symmetry(king: Square, has_pawn: bool) -> int:
    return min(range(2 if has_pawn else 8), key=lambda symmetry: _image(king, symmetry))


HAS_PAWN = np.array([kind in (PAWN, DEFENDING + PAWN) for kind in range(ABSENT + 1)], np.int64)
SYMMETRY = np.array([[_symmetry(king, pawn) for king in range(64)] for pawn in (False, True)])
IMAGE = np.array(
    [[_image(man & 63, s) * (man < NOBODY) for man in range(NOBODY + 1)] for s in range(8)], np.int8
)
KINGS = [np.flatnonzero(symmetries == 0) for symmetries in SYMMETRY]
"""The squares that a symmetry brings the attacker's king to: 10, or with a pawn 32."""
KING_PLACE = np.array(
    [KINGS[pawn].searchsorted(IMAGE[SYMMETRY[pawn], range(64)]) for pawn in (0, 1)]
)


def kings_of(ending: Ending) -> Array:
    return KINGS[HAS_PAWN[list(ending)].max()]


START = np.zeros((ABSENT + 1, ABSENT + 1), np.int64)
*_starts, ARRANGEMENTS = np.cumsum([0, *(len(kings_of(each)) * 64 * 64 for each in ENDINGS)])
START[tuple(zip(*ENDINGS, strict=True))] = _starts

MOST_ROWS = 1_170_000
TABLES = np.dtype([("depths", np.uint8, (MOST_ROWS, 64)), ("rows", np.int32, ARRANGEMENTS)])
"""For the defender to move: 0 if it is not lost, or else 1 plus the moves until it is mated.

Arrangements in which it is never lost share row 0.
"""


@inline
def locate(king: Square, one: int, other: int) -> tuple[int, int]:
    """The number of an arrangement, and the symmetry under which it is kept."""
    first, second = min(one, other), max(one, other)
    has_pawn = HAS_PAWN[first >> 6] | HAS_PAWN[second >> 6]
    symmetry = SYMMETRY[has_pawn, king]
    place = (KING_PLACE[has_pawn, king] * 64 + IMAGE[symmetry, first]) * 64
    return START[first >> 6, second >> 6] + place + IMAGE[symmetry, second], symmetry


@inline
def _swapped(squares: Bitboard, lower: Bitboard, distance: int) -> Bitboard:
    """Each of the `lower` bits changes places with the one so far above it."""
    differing = (squares ^ shifted_down(squares, distance)) & lower
    return squares ^ differing ^ differing << distance


@inline
def restored(squares: Bitboard, symmetry: int) -> Bitboard:
    """Undoes a symmetry."""
    if symmetry & TRANSPOSED:
        squares = _swapped(squares, 0x00000000F0F0F0F0, 28)
        squares = _swapped(squares, 0x0000CCCC0000CCCC, 14)
        squares = _swapped(squares, 0x00AA00AA00AA00AA, 7)
    if symmetry & FLIPPED:
        squares = flipped(squares)
    if symmetry & MIRRORED:
        squares = _swapped(squares, 0x0F0F0F0F0F0F0F0F, 4)
        squares = _swapped(squares, 0x3333333333333333, 2)
        squares = _swapped(squares, 0x5555555555555555, 1)
    return squares
