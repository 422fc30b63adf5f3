"""Centipawns as an expected score, and back."""

import math

TENFOLD = 400
"""The lead at which the odds are ten to one."""
LARGEST = 2000
FULL_DRAWS, BARE_DRAWS, DRAW_FADE = 0.4, 1.0, 2.0
"""The draws of an even position on a full and on an empty board, and how fast a lead ends them.

They are fitted to 148 games of self-play at 20 ms a move.
"""
WINNING_ODDS, STEEPNESS = 2.0, 4
"""The odds of a search's value at which strong play wins half its games, and how fast that rises.

They are fitted to Stockfish's win rates in 12 games of levels 2 to 4.
"""


def expected_score(value: float) -> float:
    """A small lead is still a draw, and a clear one is a win."""

    def wins(own: float, other: float) -> float:
        return own**STEEPNESS / (own**STEEPNESS + (WINNING_ODDS * other) ** STEEPNESS)

    return (1 + wins(value, 1 - value) - wins(1 - value, value)) / 2


def share_of(centipawns: int) -> float:
    return 1 / (1 + 10 ** (-max(-LARGEST, min(centipawns, LARGEST)) / TENFOLD))


def centipawns_of(share: float) -> int:
    share = max(share_of(-LARGEST), min(share, share_of(LARGEST)))
    return round(TENFOLD * math.log10(share / (1 - share)))


def permille_of(share: float, men: int) -> tuple[int, int, int]:
    """Wins, draws and losses that make this expected score, with so many men on the board."""
    even_draws = BARE_DRAWS + (FULL_DRAWS - BARE_DRAWS) * men / 32
    draws = min(even_draws * (4 * share * (1 - share)) ** DRAW_FADE, 2 * share, 2 - 2 * share)
    wins, losses = round(1000 * (share - draws / 2)), round(1000 * (1 - share - draws / 2))
    return wins, 1000 - wins - losses, losses
