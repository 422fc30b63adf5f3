"""From the expected score that moves give away to their marks, and to each seat's accuracy."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from playout.protocol.reviews import Mark, ReviewedMove

MARKS: dict[Mark, float] = {"??": 0.3, "?": 0.15, "?!": 0.07}
"""The least loss for each."""
HALVING_LOSS = 0.15
"""A move's accuracy is 1, halved for each loss of this much."""


def mark_for(loss: float) -> Mark | None:
    return next((mark for mark, least in MARKS.items() if loss >= least), None)


def accuracy_of(moves: Iterable[ReviewedMove]) -> dict[str, float]:
    by_seat = defaultdict(list)
    for move in moves:
        by_seat[move.seat].append(0.5 ** (move.loss / HALVING_LOSS))
    return {seat: round(fmean(accuracies), 4) for seat, accuracies in by_seat.items()}
