"""Every number that shapes how `mcts` plays chess. Scores are in hundredths of a pawn."""

from typing import Any


def tapered(opening: int, ending: int) -> int:
    """Two scores in one integer, so that both are summed at once."""
    return (opening << 16) + ending


# Material, by piece from pawn to king.
MATERIAL = (tapered(90, 115), tapered(330, 320), tapered(345, 340), tapered(480, 560),
            tapered(1000, 1010), 0)  # fmt: skip
EXCHANGE_VALUE = (100, 330, 330, 510, 980, 10_000)
BISHOP_PAIR = tapered(28, 48)

# Placement. Centrality runs from -3 in a corner to 3 in the middle.
CENTRALITY = (0, tapered(9, 8), tapered(4, 4), 0, tapered(1, 6), tapered(-10, 13))
UNDEVELOPED = (0, tapered(-12, 0), tapered(-16, 0), 0, tapered(4, 0), 0)
PAWN_ADVANCE = tapered(2, 4)
CENTRE_PAWN = tapered(6, 0)
ROOK_CENTRE_FILE = tapered(4, 0)
ROOK_ON_SEVENTH = tapered(16, 16)
KING_ADVANCE = tapered(-18, 2)
KING_ON_WING = tapered(28, 0)

# Activity. Mobility counts for each safe square above or below the usual number.
MOBILITY = (0, tapered(5, 4), tapered(5, 4), tapered(3, 4), tapered(1, 3), 0)
USUAL_MOBILITY = (0, 4, 6, 6, 12, 0)
ROOK_ON_FREE_FILE = tapered(20, 8)
KING_SHELTER = tapered(13, 0)
KING_PRESSURE = tapered(3, 0)
"""For the attacks on squares beside the king, times the pieces that make them."""
TEMPO = 12

# Pawn structure. The tuples run by rank.
DOUBLED_PAWN = tapered(-10, -18)
ISOLATED_PAWN = tapered(-10, -10)
PASSED_PAWN = (0, tapered(0, 8), tapered(4, 14), tapered(10, 28), tapered(24, 52),
               tapered(48, 96), tapered(80, 150), 0)  # fmt: skip
PASSER_ESCORT = (0, 0, 0, tapered(0, 4), tapered(0, 9), tapered(0, 14), tapered(0, 18), 0)
"""For each step that our king is nearer than theirs."""

# Endings.
WINNING_LEAD = 400
"""The least lead in material that wins without pawns."""
DRAWISH_DIVISOR = 8
FADE_PLIES = 300
"""A score shrinks by one part in this many for each quiet half-move."""
MOP_UP_ROOM = 6
MOP_UP_EDGE = 30
MOP_UP_APPROACH = 24
MOP_UP_CORNER = 60

# Quiescence, and its score as an expected result.
QUIESCENCE_DEPTH = 8
FORCED_REPLIES = 2
"""After a check with no more replies than this, look for a mate that captures nothing."""
FUTILITY_MARGIN = 180
VALUE_SCALE = 420.0
"""The lead that is worth 85%."""

# Priors: each is added to a move's logit. Those named for a score are per pawn of it.
PRIOR_GAIN = 0.6
PRIOR_LOSS = 0.45
PRIOR_SCORE_LIMIT = 500
PRIOR_CAPTURE = 0.9
PRIOR_RESCUE = 0.4
PRIOR_THREAT = 0.6
PRIOR_PLACEMENT = 1.6
PRIOR_CHECK = 0.7
PRIOR_FORCING = 2.0
"""For a check, divided by the number of replies."""
PRIOR_MATE = 12.0
PRIOR_CASTLING = 1.2
PRIOR_UNDERPROMOTION = -3.5
"""Except to a knight that gives check."""
PRIOR_MOP_UP = 1.0
PRIOR_THROWS_WIN = -10.0
PRIOR_PASSER = 0.12
"""For each rank that a passed pawn has come."""

# The search, as `Tuning` describes it.
SEARCH: dict[str, Any] = {"c": 0.6, "c_taper": 0.95, "first_play": 0.01}
