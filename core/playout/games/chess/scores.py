"""Centipawns as an expected score, and back."""

import math

TENFOLD = 400
"""The lead at which the odds are ten to one."""
LARGEST = 2000


def share_of(centipawns: int) -> float:
    return 1 / (1 + 10 ** (-max(-LARGEST, min(centipawns, LARGEST)) / TENFOLD))


def centipawns_of(share: float) -> int:
    share = max(share_of(-LARGEST), min(share, share_of(LARGEST)))
    return round(TENFOLD * math.log10(share / (1 - share)))
