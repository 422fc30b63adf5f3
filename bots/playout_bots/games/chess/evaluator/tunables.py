"""Every number that shapes how `mcts` plays chess, but for the nets' weights.

Scores are in hundredths of a pawn.
"""

from typing import Any

EXCHANGE_VALUE = (100, 330, 330, 510, 980, 10_000)
"""From pawn to king. The policy was trained with these."""

# Endings.
WINNING_LEAD = 400
"""The least lead in material that wins without pawns."""
STOPPED_PAWN_DIVISOR, DRAWISH_DIVISOR, FORTRESS_DIVISOR = 4, 8, 32
FADE_PLIES = 300
"""A score shrinks by one part in this many for each quiet half-move."""
TABLE_WIN, TABLE_PLY = 900, 5
"""A win from the tables that is no proof scores the first, less the second for each ply to go."""
MOP_UP_ROOM = 6
MOP_UP_EDGE = 30
MOP_UP_APPROACH = 24
MOP_UP_CORNER = 60

# Quiescence, and its score as an expected result.
QUIESCENCE_DEPTH = 8
FORCED_REPLIES = 2
"""After a check with no more replies than this, look for a mate that captures nothing."""
QUIET_ANSWERS = 1
"""Once one answer to a check holds, try this many more that capture nothing."""
FUTILITY_MARGIN = 150
VALUE_SCALE = 200.0
"""The lead that is worth 85%."""

# Priors. A pair is for the root, and for far down the tree.
ROOT_NEARNESS = 0.6
"""How much of the difference between the two is left after each ply."""
FAR_DOWN = 16
TEMPERATURE = (1.9, 1.2)
CHECK = (0.07, 0.012)
"""Added to the share of each check."""
CAPTURE = 0.6
"""A capture gets this part of that."""

# Against a bare king, these are logits.
PRIOR_MATE = 12.0
PRIOR_THROWS_WIN = -10.0
PRIOR_MOST_PROGRESS = 500

# The search, as `Tuning` describes it.
SEARCH: dict[str, Any] = {
    "c": 0.76,
    "c_taper": 0.95,
    "first_play": 0.055,
    "quota": 0.1,
    "varied_plies": 8,
    "contempt": 0.02,
    "contempt_for_weaker": 0.15,
}
