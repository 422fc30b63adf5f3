"""What the nets are told of a position: a list of facts for each side, as that side sees it.

A net could work most of them out from the pieces alone, but only from far more games.
"""

from playout_bots.games.chess.evaluator.nets.numbering import Numbering
from playout_bots.games.chess.evaluator.nets.reach import (
    Reach,
    behind,
    beside,
    cheapest_attacker,
    files_of,
    king_zone,
    passed_pawns,
)
from playout_bots.games.chess.kernel.attacks import (
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    LIGHT_SQUARES,
    diagonal_attacks,
    straight_attacks,
)
from playout_bots.games.chess.kernel.board import Board, attacks_from, piece_on
from playout_bots.games.chess.kernel.moves import BISHOP, KNIGHT, ROOK
from playout_bots.games.chess.kernel.safety import checks_and_pins
from playout_bots.jit.bits import Square, count, lowest, without_lowest
from playout_bots.jit.native import inline
from playout_bots.jit.stack import routine

_rows = Numbering()
PAWN_ON = _rows.block(3, 3, 64)  # isolated, loose or connected; opposed, unopposed or passed
PIECE_ON = _rows.block(4, 2, 64)  # undefended or defended
KING_ON = _rows.block(2, 64)  # whether it may castle
ON_SQUARES = _rows.size
"""The facts below this end in a square, and so are mirrored with the board."""
DOUBLED = _rows.block(8)
PASSER_PATH = _rows.block(8, 3, 8)  # rank; free, watched or blocked; steps of their king
PASSER_ESCORT = _rows.block(8, 8)  # rank; steps of our king
MOBILITY = _rows.block(4, 28)
SIEGE = _rows.block(4, 4)  # squares attacked near their king
BISHOP_PAWNS = _rows.block(2, 9)  # whether they have a bishop on its colour; our pawns on it
ROOK_FILE = _rows.block(2)  # half open or open
THREATENED = _rows.block(6, 5, 3)  # by what; undefended, outnumbered or held
PINNED = _rows.block(5)
SHELTER = _rows.block(4, 4, 3)  # pawns one and two ranks ahead; files without a pawn of ours
KING_DANGER = _rows.block(6, 5)  # weak squares beside the king; squares to flee to
SAFE_CHECKS = _rows.block(16)  # which kinds of piece can check us without being taken
ARMY = _rows.block(3, 3, 3, 2, 4)  # knights, bishops, rooks, a queen, pawns
PASSER_RACE = _rows.block(8, 8)  # where they have no piece: rank; their king's way to the end
KINGS_APART = _rows.block(8, 8)  # where they have no piece: files and ranks
FEATURES = _rows.size
"""New facts go at the end, so that older nets still fit."""

MAX_FEATURES = 512
"""Room for any board: no square gives rise to more than seven facts."""


@inline
def _note(facts: list[int], length: int, fact: int, holds: int = 1) -> int:
    """Writes first and counts afterwards, which spares a branch that nobody could predict."""
    facts[length] = fact
    return length + holds


@inline
def _steps(one: Square, other: Square) -> int:
    return max(abs((one & 7) - (other & 7)), abs((one >> 3) - (other >> 3)))


@inline
def _pawns(board: Board, ours: Reach, facts: list[int], length: int) -> int:
    pawns = remaining = board.pawns & board.ours
    neighboured, connected = beside(files_of(pawns)), beside(pawns) | ours.pawns
    unopposed, passed = ~behind(board.pawns & board.theirs), passed_pawns(board)
    while remaining:
        square = lowest(remaining)
        company = (neighboured >> square & 1) + (connected >> square & 1)
        prospect = (unopposed >> square & 1) + (passed >> square & 1)
        length = _note(facts, length, PAWN_ON + (company * 3 + prospect) * 64 + square)
        remaining = without_lowest(remaining)
    doubled = pawns & behind(pawns)
    return _note(facts, length, DOUBLED + min(count(doubled), 7), doubled != 0)


@inline
def _passers(board: Board, ours: Reach, theirs: Reach, facts: list[int], length: int) -> int:
    king, their_king = lowest(board.kings & board.ours), lowest(board.kings & board.theirs)
    blocked = board.ours | board.theirs
    hindered = blocked | theirs.once & ~ours.once
    ahead = passed_pawns(board) << 8
    while ahead:
        square = lowest(ahead)
        rank, path = square >> 3, (hindered >> square & 1) + (blocked >> square & 1)
        fact = PASSER_PATH + (rank * 3 + path) * 8 + _steps(their_king, square)
        length = _note(facts, length, fact)
        length = _note(facts, length, PASSER_ESCORT + rank * 8 + _steps(king, square))
        ahead = without_lowest(ahead)
    return length


@inline
def _pieces(board: Board, ours: Reach, theirs: Reach, facts: list[int], length: int) -> int:
    pawns, zone = board.pawns & board.ours, king_zone(lowest(board.kings & board.theirs))
    safe = ~(pawns | board.kings & board.ours | theirs.pawns)
    our_files, their_files = files_of(pawns), files_of(board.pawns & board.theirs)
    remaining = board.ours & ~(board.pawns | board.kings)
    while remaining:
        square = lowest(remaining)
        piece = piece_on(board, square)
        kind, attacks = piece - KNIGHT, attacks_from(piece, square, board.ours | board.theirs)
        defended, blows = ours.once >> square & 1, min(count(attacks & zone), 4)
        length = _note(facts, length, PIECE_ON + (kind * 2 + defended) * 64 + square)
        length = _note(facts, length, MOBILITY + kind * 28 + count(attacks & safe))
        length = _note(facts, length, SIEGE + kind * 4 + blows - 1, blows > 0)

        colour = LIGHT_SQUARES if LIGHT_SQUARES >> square & 1 else ~LIGHT_SQUARES
        opposed = board.theirs & board.diagonals & ~board.straights & colour != 0
        fact = BISHOP_PAWNS + opposed * 9 + min(count(pawns & colour), 8)
        length = _note(facts, length, fact, piece == BISHOP)
        on_free_file = (piece == ROOK) & ~our_files >> square
        length = _note(facts, length, ROOK_FILE + (~their_files >> square & 1), on_free_file)
        remaining = without_lowest(remaining)
    return length


@inline
def _threats(board: Board, ours: Reach, theirs: Reach, facts: list[int], length: int) -> int:
    held = ours.pawns | ours.twice | ours.once & ~theirs.twice
    remaining = board.ours & theirs.once
    while remaining:
        square = lowest(remaining)
        threat = piece_on(board, square) * 5 + cheapest_attacker(theirs, square)
        cover = (ours.once >> square & 1) + (held >> square & 1)
        length = _note(facts, length, THREATENED + threat * 3 + cover)
        remaining = without_lowest(remaining)
    _, straight_pins, diagonal_pins = checks_and_pins(board, lowest(board.kings & board.ours))
    remaining = board.ours & (straight_pins | diagonal_pins)
    while remaining:
        length = _note(facts, length, PINNED + piece_on(board, lowest(remaining)))
        remaining = without_lowest(remaining)
    return length


@inline
def _king(board: Board, ours: Reach, theirs: Reach, facts: list[int], length: int) -> int:
    place, pawns = board.kings & board.ours, board.pawns & board.ours
    king, occupied = lowest(place), board.ours | board.theirs
    length = _note(facts, length, KING_ON + (board.castling & board.ours != 0) * 64 + king)

    span = place | beside(place)
    near, far = count(span << 8 & pawns), count(span << 16 & pawns)
    bare = min(count(span & ~files_of(pawns)), 2)
    length = _note(facts, length, SHELTER + (near * 4 + far) * 3 + bare)

    ring = KING_ATTACKS[king]
    weak, flights = count(ring & theirs.once & ~ours.twice), ring & ~(board.ours | theirs.once)
    length = _note(facts, length, KING_DANGER + min(weak, 5) * 5 + min(count(flights), 4))

    safe = ~board.theirs & (~ours.once | ring & ~ours.twice & theirs.twice)
    diagonal, straight = diagonal_attacks(king, occupied), straight_attacks(king, occupied)
    checks = (
        (KNIGHT_ATTACKS[king] & safe & theirs.knights != 0)
        + (diagonal & safe & theirs.bishops != 0) * 2
        + (straight & safe & theirs.rooks != 0) * 4
        + ((diagonal | straight) & safe & theirs.queens != 0) * 8
    )
    return _note(facts, length, SAFE_CHECKS + checks, checks != 0)


@inline
def _army(board: Board, facts: list[int], length: int) -> int:
    diagonals, straights = board.ours & board.diagonals, board.ours & board.straights
    army = min(count(board.ours & board.knights), 2) * 3 + min(count(diagonals & ~straights), 2)
    army = (army * 3 + min(count(straights & ~diagonals), 2)) * 2 + (diagonals & straights != 0)
    return _note(facts, length, ARMY + army * 4 + min(count(board.ours & board.pawns), 3))


@inline
def _races(board: Board, facts: list[int], length: int) -> int:
    king, their_king = lowest(board.kings & board.ours), lowest(board.kings & board.theirs)
    files, ranks = abs((king & 7) - (their_king & 7)), abs((king >> 3) - (their_king >> 3))
    length = _note(facts, length, KINGS_APART + files * 8 + ranks)
    passers = passed_pawns(board)
    while passers:
        square = lowest(passers)
        length = _note(facts, length, PASSER_RACE + (square & 56) + _steps(their_king, square | 56))
        passers = without_lowest(passers)
    return length


@routine
def describe(board: Board, ours: Reach, theirs: Reach, facts: list[int]) -> int:
    """Lists the facts about our side, and returns how many."""
    length = _pawns(board, ours, facts, 0)
    length = _passers(board, ours, theirs, facts, length)
    length = _pieces(board, ours, theirs, facts, length)
    length = _threats(board, ours, theirs, facts, length)
    if not board.theirs & ~(board.pawns | board.kings):
        length = _races(board, facts, length)
    return _king(board, ours, theirs, facts, _army(board, facts, length))


@inline
def mirror_of(board: Board) -> int:
    """XOR this into a square to put our king on the queen's wing, which halves what is to learn."""
    return 7 * (lowest(board.kings & board.ours) >> 2 & 1)


@inline
def mirrored(fact: int, mirror: int) -> int:
    return fact ^ mirror if fact < ON_SQUARES else fact
